"""A fault's label, and what it cost: the hint's facts, told of a move that has been made."""

from nerts_cli.coach import facts
from nerts_cli.coach.review.faults import Fault
from nerts_cli.coach.review.findings import Finding
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import Source, Step
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.words.clauses import NEAR_IF_LONE, before, is_under, mine, theirs
from nerts_cli.coach.words.phrases import rival_name
from nerts_cli.engine.cards import next_in_suit, previous_in_suit
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.moves import TURN, WAIT
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.words import counted, listed

# A theme's own label names the right play, and beside a cost it would read as the fault.
_LABELS = {
    Theme.NERTS_FIRST: "a missed {} play",
    Theme.MERGE: "a missed merge",
    Theme.PLAY_OUT: "a pile not played out",
    Theme.BRIDGE: "a missed bridge",
    Theme.SPLIT: "a missed split",
    Theme.KEEP_LINK: "a card sent up too soon",
    Theme.NO_BURY: "a buried card",
    Theme.SAVE_SPACE: "a wasted space",
    Theme.RACE: "a race not run",
    Theme.BUILD: "a missed build",
    Theme.TURN: "a needless build",
    Theme.HOLD_BACK: "a gift to a rival",
    Theme.CALL: "a late call",
}


def label(finding: Finding, fault: Fault) -> str:
    view = finding.view
    if fault.theme is Theme.CALL and not fault.missed:
        return "an early finish"
    if isinstance(fault.fact, facts.Awaits):
        return "a turn too soon"
    if fault.theme is Theme.SCORE:
        is_waste = finding.better.steps[0].source is Source.WASTE
        return f"a {'waste card' if is_waste else 'pile top'} not sent up"
    return _LABELS[fault.theme].format(view.rules.pile_name)


def cost(finding: Finding, fault: Fault) -> str:
    if fault.missed:
        return _missed(finding, fault) + _lost(finding, fault)
    if isinstance(fault.fact, facts.Flaw):
        return f"{mine(finding.view, fault.fact.by)} {_flaw(finding.view, fault.fact)}"
    return _harm(finding, fault)


def _flaw(view: View, fact: facts.Flaw) -> str:
    card = show_card(fact.card)
    match fact:
        case facts.Covers(short=0) if is_under(view, fact.card):
            return f"buried {card} deeper, just when a foundation wanted it"
        case facts.Covers() if is_under(view, fact.card):
            return f"buried {card} deeper, and {card} {_could_go_up(fact)}"
        case facts.Covers() if fact.short <= NEAR_IF_LONE:
            return f"buried {card}, which {_could_go_up(fact)}"
        case facts.TakesLink(fitting=fitting):
            return f"was the only card that {mine(view, fitting)} fitted on"
        case facts.Feeds(rival=rival, short=short):
            named, is_nerts = theirs(view, fact), fact.card == view.rivals[rival].nerts_top
            if not is_nerts and (fact.card,) not in view.rivals[rival].piles:
                return f"opened a place for {named}, which could beat yours to it"
            space = "" if is_nerts else ", which would leave them a space"
            if short and _rivals_show_the_way(view, fact):
                return f"let {before(fact)} follow it up, and then {named}{space}"
            if short:
                cards = "one card" if short == 1 else "two cards"
                return f"brought {named} within {cards} of going up{space}"
            return f"opened a place for {named}{space}"
    return f"buried {card}, and a pile of one card is the quickest to play out"


def _rivals_show_the_way(view: View, fact: facts.Feeds) -> bool:
    """Whether every card that must go up before theirs lies ready in front of a rival."""
    card = fact.card
    for _ in range(fact.short):
        card = previous_in_suit(card)
        if not card & facts.shown_by_rivals(view):
            return False
    return True


def _harm(finding: Finding, fault: Fault) -> str:
    view, better = finding.view, finding.better
    if isinstance(end := fault.fact, facts.LosesGame):
        deed = f"going out with {show_card(end.card)}" if end.card else "calling"
        return f"{deed} handed {rival_name(view, end.rival)} the game, {end.theirs} to {end.mine}"
    if not finding.played.steps:
        return f"{_sent(better.steps)} could have gone up first"
    step = finding.played.steps[0]
    card, nerts = mine(view, step.card), mine(view, view.me.nerts_top)
    if fault.theme is Theme.TURN:
        covered = f"{card} covered {show_card(step.onto)}"
        return f"{covered}, and neither {nerts} nor a pile could ever follow {card}"
    own = next((each for each in better.steps if each.source is Source.NERTS), None)
    if own and step.source is Source.NERTS:
        first = (
            "" if own is better.steps[0] else f" once {show_card(better.steps[0].card)} had moved"
        )
        return f"{card} could have {_gone(own)}{first}, and left the space for the next one"
    places = [each.steps[0] for each in Situation.of(view).plans if each.steps]
    waiting = all(each.fills_space for each in places if each.source is Source.NERTS)
    if waiting and view.me.piles.count(()) == 1:
        return f"{card} took the space that {nerts} could have had"
    return f"{card} took a space that one of your next {view.rules.pile_name} cards could have had"


def _missed(finding: Finding, fault: Fault) -> str:
    view, plan, pile = finding.view, finding.better, finding.view.rules.pile_name
    match fault.fact:
        case facts.Race(card, rival=rival) if fault.theme is Theme.RACE:
            racing = f"you were racing {rival_name(view, rival)}"
            return f"{racing} for the only place that took {show_card(card)}"
        case facts.Awaits(card, rival=rival):
            named = f"{rival_name(view, rival)} was about to send {show_card(card)} up"
            return f"{named}, and your {show_card(next_in_suit(card))} could have followed"
        case facts.WinsGame():
            return "calling would have won you the game"
        case facts.Nears(card):
            toward = (
                mine(view, card) if card == view.me.nerts_top else f"a merge with {show_card(card)}"
            )
            return f"{show_card(plan.steps[0].card)} would have built down toward {toward}"
    if not plan.steps:
        held = counted(sum(len(hand.nerts) for hand in view.rivals), f"{pile} card")
        return f"you could have called with {held} still out, and each move gave time to play them"
    first = plan.steps[0]
    match fault.theme:
        case Theme.BRIDGE:
            follower = next(step for step in plan.steps if step.onto == first.card)
            way = " to merge" if follower.source is Source.PILE else ""
            return f"{show_card(first.card)} was the bridge for {mine(view, follower.card)}{way}"
        case Theme.SPLIT:
            covered = f"stayed buried under {show_card(first.card)}"
            held_up = f", and held up {mine(view, view.me.nerts_top)}" if plan.plays_nerts else ""
            return f"{show_card(first.uncovers)} could have gone up, but {covered}{held_up}"
        case Theme.SCORE if not (plan.plays_nerts or (plan.emptying and view.me.nerts)):
            return f"{_sent(plan.steps)} could have gone up{_risk(finding, fault)}"
    return _nerts_waited(finding)


def _risk(finding: Finding, fault: Fault) -> str:
    """To a point that was left standing."""
    view, card = finding.view, finding.better.steps[0].card
    if isinstance(fault.fact, facts.Race):
        return f" ahead of {theirs(view, fault.fact)}"
    is_safe = card & Foundations(view.foundations).wanted_twice() or not view.rivals
    if is_safe or finding.better.cards & view.me.waste_top:
        return ""
    return f", and any rival's {show_card(card)} could take the place"


def _nerts_waited(finding: Finding) -> str:
    """For a Nerts play, or for a space."""
    view, plan = finding.view, finding.better
    first, emptying = plan.steps[0], plan.emptying
    nerts = mine(view, view.me.nerts_top) if view.me.nerts else ""
    if first.source is Source.NERTS:
        under = len(view.me.nerts) - 1
        rest = f"with {under} more waiting under it" if under else "and it was your last"
        return f"{nerts} could have {_gone(first)}, {rest}"
    if not emptying:
        return f"{_sent(plan.steps[:-1])} could have gone up, and opened a place for {nerts}"
    until = plan.steps[: plan.steps.index(emptying) + 1]
    if all(step.scores for step in until):
        way = f"{_sent(until)} could have gone up"
    else:
        card = show_card(emptying.card)
        done = "gone up" if emptying.scores else f"merged onto {show_card(emptying.onto)}"
        start = "" if emptying is first else f"after {_moved(until[:-1])}, "
        way = f"{start}{card} could have {done}"
    if plan.makes_space_for_nerts and all(view.me.piles):
        last = "" if view.me.nerts[1:] else ", your last,"
        return f"{way}, and {nerts}{last} was waiting for the space"
    if plan.plays_nerts:
        return f"{way}, making a space and a place for {nerts}"
    if nerts and not any(
        each.steps and each.steps[0].source is Source.NERTS for each in Situation.of(view).plans
    ):
        return f"{way}, making a space for {nerts}"
    later = f" for your next {view.rules.pile_name} card" if view.me.nerts[1:] else ""
    return f"{way}, making a space{later}"


def _lost(finding: Finding, fault: Fault) -> str:
    """How the move ended the chance, if it did."""
    view, plan, played = finding.view, finding.better, finding.played
    waste = view.me.waste_top
    if played.moves[0] == TURN and (plan.moves[0] == WAIT or plan.cards & waste):
        alone = fault.theme is Theme.SCORE and plan.cards in (0, waste)
        just_named = alone or (fault.theme is Theme.RACE and plan.steps[0].card == waste)
        return f"; turning buried {'it' if just_named else show_card(waste)}"
    if played.steps and fault.theme is Theme.RACE:
        return ", so that had to go first"
    if not (played.steps and plan.steps) or Situation(view).survives(plan, played):
        return ""
    step = played.steps[0]
    if step.card & plan.cards:
        went = f"went {'up' if step.scores else 'elsewhere'} instead"
        return (
            f", but {went}"
            if fault.theme is Theme.BRIDGE and step.card == waste
            else f"; {show_card(step.card)} {went}"
        )
    if step.onto:
        return f"; {show_card(step.card)} buried {show_card(step.onto)}"
    return f"; moving {show_card(step.card)} spoiled that"


def _could_go_up(fact: facts.Near) -> str:
    return f"needed only {before(fact)} to go up first" if fact.short else "could have gone up"


def _gone(step: Step) -> str:
    if step.scores:
        return "gone up"
    return f"gone on {show_card(step.onto)}" if step.onto else "taken the space"


def _moved(steps: tuple[Step, ...]) -> str:
    cards = listed([show_card(card) for card in dict.fromkeys(step.card for step in steps)])
    return f"{cards} had {'gone up' if all(step.scores for step in steps) else 'moved'}"


def _sent(steps: tuple[Step, ...]) -> str:
    return listed([show_card(step.card) for step in steps if step.scores])
