"""A finding's label, and its lesson in the words that one would use across the table."""

from nerts_cli.coach import facts
from nerts_cli.coach.plans import plan_of
from nerts_cli.coach.review.differences import Difference
from nerts_cli.coach.review.findings import Finding
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import Source
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.words.chances import describe_chance
from nerts_cli.coach.words.named_cards import NamedCards
from nerts_cli.coach.words.phrases import rival_name
from nerts_cli.engine.cards import NO_CARD, each, previous_in_suit
from nerts_cli.engine.moves import CALL, STUCK, TURN, WAIT, Move
from nerts_cli.notation.words import counted, listed

# As it was done, and as it should have been.
_ACTIONS = {
    TURN: ("flipped the stock", "flip the stock"),
    WAIT: ("waited", "wait"),
    STUCK: ("said that you were stuck", "say that you were stuck"),
    CALL: ("called Nerts", "call Nerts"),
}
# A theme's own label names the right play, and beside a cost it would read as the mistake.
_LABELS = {
    Theme.NERTS_FIRST: "a missed {} play",
    Theme.MERGE: "a missed merge",
    Theme.PLAY_OUT: "a pile not played out",
    Theme.BRIDGE: "a waste card not used",
    Theme.SPLIT: "a missed split",
    Theme.KEEP_LINK: "a card sent up too soon",
    Theme.NO_BURY: "a buried card",
    Theme.SAVE_SPACE: "a wasted space",
    Theme.RACE: "a race not run",
    Theme.BUILD: "a missed build",
    Theme.TURN: "a needless build",
    Theme.CALL: "a late call",
}


def label(finding: Finding, difference: Difference) -> str:
    """A few words that name the mistake, such as "a missed merge"."""
    view = finding.view
    if difference.theme is Theme.CALL and not difference.missed:
        return "an early finish"
    if isinstance(difference.fact, facts.Awaits):
        return "a flip too soon"
    if difference.theme is Theme.SCORE:
        is_waste = finding.better.steps[0].source is Source.WASTE
        return f"a {'waste card' if is_waste else 'pile top'} not sent up"
    return _LABELS[difference.theme].format(view.rules.pile_name)


def deed(say: NamedCards, move: Move) -> str:
    """Words a move in the past tense: "sent 7♥ up"."""
    if move in _ACTIONS:
        return _ACTIONS[move][0]
    (step,) = plan_of(say.view, [move]).steps
    if step.merges:
        return f"moved {say.moved(step)} onto {say.card(step.onto)}"
    card = say.mine(step.card, owner="")
    if step.scores:
        return f"sent {card} up"
    if step.fills_space:
        return f"put {card} in {'the' if say.view.me.piles.count(()) == 1 else 'a'} space"
    return f"put {card} on {say.card(step.onto)}"


def lesson(say: NamedCards, finding: Finding) -> list[str]:
    """Explains a finding in two or three sentences, each without its capital and its full stop."""
    difference = finding.difference
    if difference and difference.missed:
        return _missed(say, finding, difference)
    lines = [f"you {deed(say, finding.played.moves[0])}"]
    if difference:
        lines.append(_harm(say, finding, difference))
    return lines if _harm_shows_the_way(finding) else [*lines, _better(say, finding)]


def _harm_shows_the_way(finding: Finding) -> bool:
    """Whether the better plan is only to put a card in the place that the move took away."""
    difference, steps = finding.difference, finding.better.steps
    if not difference or len(steps) != 1:
        return False
    if isinstance(link := difference.fact, facts.TakesLink):
        return (steps[0].card, steps[0].onto) == (link.fitting, link.card)
    return (
        difference.theme is Theme.SAVE_SPACE and finding.better.plays_nerts and steps[0].fills_space
    )


def _missed(say: NamedCards, finding: Finding, difference: Difference) -> list[str]:
    plan, move, waste = finding.better, finding.played.moves[0], say.view.me.waste_top
    if isinstance(race := difference.fact, facts.Race) and difference.theme is Theme.RACE:
        both = f"{say.mine(race.card)} can go up, but so can {say.theirs(race)}"
        time = f"which gave {rival_name(say.view, race.rival)} time to beat you to it"
        return [f"{both}, and there is room for only one", f"you {deed(say, move)} first, {time}"]
    is_buried = move == TURN and (plan.moves == (WAIT,) or plan.cards & waste)
    if plan.steps:
        missed = describe_chance(say, plan, it=waste if is_buried else NO_CARD)
    elif isinstance(difference.fact, facts.Awaits):
        missed = _awaited(say, difference.fact)
    else:
        missed = _call(say, difference)
    if is_buried:
        return [f"you flipped past {say.card(waste)}", missed]
    done = "kept flipping the stock" if move == TURN and finding.passed > 1 else deed(say, move)
    return [missed, f"you {done} instead"]


def _awaited(say: NamedCards, fact: facts.Awaits) -> str:
    waste = say.mine(say.view.me.waste_top)
    return f"{say.theirs(fact)} is about to go up, and {waste} could then go up too"


def _call(say: NamedCards, difference: Difference) -> str:
    rules, rivals = say.view.rules, say.view.rivals
    can = f"your {rules.pile_in_full} is empty, so you can call Nerts"
    if isinstance(difference.fact, facts.WinsGame):
        return f"{can} and win the game"
    if not (held := sum(len(hand.nerts) for hand in rivals)):
        return can
    who = "the others still have" if rivals[1:] else f"{rival_name(say.view, 0)} still has"
    return f"{can} while {who} {counted(held, f'{rules.pile_name} card')} to play"


def _better(say: NamedCards, finding: Finding) -> str:
    plan, here = finding.better, Situation(say.view)
    if plan.steps:
        return f"you had a better move: {describe_chance(say, plan)}"
    opener = previous_in_suit(say.view.me.waste_top)
    awaited = here.is_waiting(plan) and opener & here.wanted and here.shown(opener, facts.Awaits)
    if awaited:
        return f"it was better to wait: {_awaited(say, awaited)}"
    return f"it was better to {_ACTIONS[plan.moves[0]][1]}"


def _harm(say: NamedCards, finding: Finding, difference: Difference) -> str:
    view = say.view
    match difference.fact:
        case facts.LosesGame(rival=rival, theirs=theirs, mine=mine):
            return f"that handed {rival_name(view, rival)} the game, {theirs} to {mine}"
        case facts.Covers() as fact:
            return f"that buried {_buried(say, fact)}"
        case facts.TakesLink(fitting=fitting):
            return f"that was the only card that {say.mine(fitting)} fitted on"
    if difference.theme is Theme.CALL:
        return "that ended the round with points still to take"
    if difference.theme is Theme.TURN:
        return "that helped nothing else to move, and made the pile harder to clear"
    return _space(say, finding)


def _buried(say: NamedCards, fact: facts.Covers) -> str:
    card, view = say.card(fact.card), say.view
    if not fact.short:
        return f"{card}, just when there was a place for it to go up"
    if not fact.seen:
        return f"{card}, when it was only {counted(fact.short, 'card')} from going up"
    here = Situation(view)
    way = each(facts.missing_for(fact.card, here.wanted))
    shown = [None if c & view.me.exposed else here.shown(c, facts.Shown) for c in way]
    cards = [say.theirs(s) if s else say.card(c) for c, s in zip(way, shown, strict=True)]
    return f"{card}, which could have gone up after {listed(cards)} and left you a space"


def _space(say: NamedCards, finding: Finding) -> str:
    view = say.view
    firsts = [each.steps[0] for each in Situation.of(view).plans if each.steps]
    waiting = all(step.fills_space for step in firsts if step.source is Source.NERTS)
    if waiting and view.me.piles.count(()) == 1 and not finding.played.plays_nerts:
        return f"{say.mine(view.me.nerts_top)} needed that space"
    return f"that used up a space that a later {view.rules.pile_name} card could have had"
