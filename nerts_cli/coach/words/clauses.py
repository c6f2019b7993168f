"""Words each fact as a clause of a hint."""

from nerts_cli.coach import facts
from nerts_cli.coach.facts import Fact, missing_for, short_of
from nerts_cli.coach.flaws import flaws
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.reasons import Reason
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import view_after
from nerts_cli.coach.words.phrases import nerts_card, rival_name, with_pile
from nerts_cli.engine.cards import (
    Card,
    Cards,
    builds_on,
    each,
    holders_of,
    is_red,
    lowest,
    previous_in_suit,
    rank_of,
)
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.styles.ways import needed
from nerts_cli.engine.view import Hand, View
from nerts_cli.notation.cards import show_card, show_rank
from nerts_cli.notation.words import capitalised, counted, listed

_NUMBERS = dict(enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight"), 1))
_OF_SPACE = (facts.MakesSpace, facts.WinsSpaceBack)
_COURT = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}


def ending(view: View, plan: Plan, why: Reason) -> str:
    """The rest of a hint after the plan's instruction: the reason, and any space gained."""
    later = view_after(view, plan.moves).me if plan.emptying else view.me
    has_more = later.nerts and later.piles.count(()) > view.me.piles.count(())
    if not has_more or any(isinstance(fact, _OF_SPACE) for fact in why):
        return because(view, plan, why)
    if plan.steps[-1].empties:
        return f", which makes a space{because(view, plan, why)}"
    return f"{because(view, plan, why)} You gain a space too."


def because(view: View, plan: Plan, why: Reason) -> str:
    """The reason that follows the instruction: `ending`, without any space gained on the way."""
    wanted = Foundations(view.foundations).wanted
    match why:
        case []:
            return "."
        case [facts.Want(), *_]:
            return f". {_watch_for(view, why)}."
        case [facts.LosesGame() as fact]:
            return f". Play on: {warning(view, fact)}."
        case [facts.Covers(after=0) as fact] if fact.gains and fact.short:
            return f". {refusal(view, fact)}"
        case [facts.Pointless(card)]:
            needs = f"neither your {view.rules.pile_name} card nor a pile's top needs it soon"
            return f". Do not send {show_card(card)} up: points do not count here, and {needs}."
        case [facts.Covers(card, by=by, after=0)] if any(
            step.scores and step.card == card for step in plan.steps
        ):
            return f". Do not bury {show_card(card)} under {mine(view, by)}."
        case [facts.Flaw(by=by) as fact] if by & plan.cards or _takes_link(plan, fact):
            return f". {_other_way(view, plan, fact)} would {harm(view, fact)}."
        case [facts.HelpsRival(after=0) as fact] if fact.by & wanted:
            kept = f"Keep {mine(view, fact.by)} back{_price(view, fact.by)}"
            return f". {kept}: sending it up would {harm(view, fact)}."
        case [facts.HelpsRival(after=0) as fact]:
            kept = f"Do not wait to send {show_card(fact.by)} up{_price(view, fact.by)}"
            return f". {kept}: it would {harm(view, fact)}."
        case [facts.Flaw() as fact]:
            return f". {capitalised(warning(view, fact))}."
    return f"{_purpose(view, plan, why[0]) or _pause(view, why[0])}."


def refusal(view: View, fact: facts.Covers) -> str:
    """Says not to cover a lone card: the move to forgo, the cards to wait for, and the gain."""
    card, by, nerts = show_card(fact.card), show_card(fact.by), view.me.nerts_top
    deed, space = f"move {with_pile(view, fact.by)} onto {card} for a space yet", "the same space"
    if fact.by == nerts:
        deed, space = f"put {mine(view, nerts)} on {card}", "a space"
    elif fact.by == view.me.waste_top and nerts & builds_on(fact.by):
        deed, space = f"build {by} on {card} as a bridge for your {show_card(nerts)}", "a space"
    elif fact.by == view.me.waste_top:
        deed = f"build {by} on {card} as a bridge to a space"
    gain = space if view.rules.first_out else f"a point and {space}"
    return f"Do not {deed}. {capitalised(_way_up(view, fact.card, 'follows'))}, for {gain}."


def _way_up(view: View, card: Card, follows: str, first: facts.Shown | None = None) -> str:
    """Words a way up that can be seen: "Ada's 2♦ is about to go up, and your 3♦ follows it"."""
    way = each(missing_for(card, Foundations(view.foundations).wanted))
    named = [theirs(view, first) if first and first.card == c else _whose(view, c) for c in way]
    are, them = ("are", "them") if named[1:] else ("is", "it")
    return f"{listed(named)} {are} about to go up, and your {show_card(card)} {follows} {them}"


def _whose(view: View, card: Card) -> str:
    """Names a card: "your 7♠" or "Ada's 7♠" if it is showing, and otherwise "7♠"."""
    if card & view.me.exposed:
        return f"your {show_card(card)}"
    shown = Situation(view).shown(card, facts.Shown)
    return theirs(view, shown) if shown else show_card(card)


def _all_whose(view: View, cards: Cards) -> str:
    return listed([_whose(view, card) for card in each(cards)])


def why_may_cover(fact: facts.MayCover | None) -> str:
    """A sentence on why a card that is nearly up may be covered, or nothing without a `fact`."""
    if not fact:
        return ""
    unseen = [*map(show_card, each(fact.unseen))]
    why = f"{listed(unseen)} {'are' if unseen[1:] else 'is'} not showing" if unseen else ""
    return f" Do not wait for {show_card(fact.card)} to go up: {why or 'it is not alone'}."


def _price(view: View, card: Card) -> str:
    """What the player gives up by keeping `card` down."""
    me, wanted = view.me, Foundations(view.foundations).wanted
    lost = [
        *["a point"] * (not view.rules.first_out),
        *["a space"] * ((card,) in me.piles),
        *[f"a {view.rules.pile_name} play"] * (card == me.nerts_top),
    ]
    own = each(me.exposed & ~card)
    waiting = [c for c in own if card & needed(c, wanted)][:1]
    waiting += [pile[-2] for pile in me.piles if pile[1:] and pile[-1] == card and not lost]
    prices = [f"costs {listed(lost)}"] * bool(lost)
    prices += [f"holds up your {show_card(each_card)}" for each_card in waiting[:1]]
    return f", though that {(', and ' if lost[1:] else ' and ').join(prices)}" if prices else ""


def kept_back(view: View, plan: Plan, why: Reason) -> str:
    """A sentence on the open plays that `plan` keeps back and `why` does not mention.

    Without it, the hint would seem not to have seen them.
    """
    if plan.plays_nerts or any(isinstance(fact, facts.Ending) for fact in why):
        return ""
    named = sum(fact.by | fact.after for fact in why if isinstance(fact, facts.Flaw))
    here, cards, kept = Situation.of(view), plan.left_alone & ~plan.cards & ~named, {}
    for other in here.plans:
        if other.steps and (card := other.steps[0].card & cards):
            kept[card] = f"{mine(view, card)} {_kept_from(view, flaws(here, other))}"
    return f" {'Also keep' if named else 'Keep'} {listed([*kept.values()])}." if kept else ""


def _kept_from(view: View, found: list[facts.Flaw]) -> str:
    match found:
        case [facts.HelpsRival() as fact, *_]:
            return f"back from {theirs(view, fact)}"
        case [facts.Covers(card, after=0), *_]:
            return f"off {show_card(card)}"
    return "back for now"


def _places(view: View, hand: Hand) -> Cards:
    """The cards that could go up, or onto a pile of that hand."""
    tops = sum(pile[-1] for pile in hand.piles if pile)
    return Foundations(view.foundations).wanted | builds_on(tops)


def _takes_link(plan: Plan, fact: facts.Flaw) -> bool:
    return isinstance(fact, facts.TakesLink) and any(s.onto == fact.by for s in plan.steps)


def _other_way(view: View, plan: Plan, fact: facts.Flaw) -> str:
    """Words the harmful move of a card that `plan` uses too: "Sending 7♥ up instead"."""
    card = show_card(fact.by)
    if isinstance(fact, facts.HelpsRival) and not view.rules.first_out:
        return f"Sending {card} up instead, for a point,"
    if isinstance(fact, facts.HelpsRival | facts.TakesLink | facts.Pointless):
        return f"Sending {card} up instead"
    if any(step.card == fact.by and step.onto for step in plan.steps):
        return f"On the other pile, {card}"
    merges = any(pile[:1] == (fact.by,) for pile in view.me.piles)
    return f"Merging {card} instead" if merges else f"Putting {card} on a pile instead"


def warning(view: View, fact: facts.Flaw | facts.LosesGame) -> str:
    """Words a move and its harm: "9♦ would bury 10♣, which can go up now"."""
    if isinstance(fact, facts.LosesGame):
        deed = f"going out with {show_card(fact.card)}" if fact.card else "calling now"
        return f"{deed} would {harm(view, fact)}"
    card = show_card(fact.by)
    if isinstance(fact, facts.LeadsNowhere):
        nerts = view.me.nerts_top
        none = f"neither your {nerts_card(view, nerts)} nor a pile" if nerts else "no pile"
        return f"{card} fits on {show_card(fact.card)}, but {none} could ever follow it"
    if isinstance(fact, facts.HelpsRival | facts.TakesLink | facts.Pointless):
        deed = f"sending {card} up"
    elif isinstance(fact, facts.Covers) and fact.gains and fact.by == view.me.waste_top:
        deed = f"the bridge {card}"
    elif any(pile[:1] == (fact.by,) for pile in view.me.piles):
        deed = f"merging {card}"
    else:
        deed = mine(view, fact.by)
    start = f"once {show_card(fact.after)} has moved, " if fact.after else ""
    return f"{start}{deed} would {harm(view, fact)}"


def harm(view: View, fact: facts.Flaw | facts.LosesGame) -> str:
    """Words the harm alone, to follow "would": "bury 10♣, which can go up now"."""
    if isinstance(fact, facts.LosesGame):
        return f"hand {rival_name(view, fact.rival)} the game, {fact.theirs} to {fact.mine}"
    card = show_card(fact.card)
    match fact:
        case facts.Covers():
            lone = "your lone " if (fact.card,) in view.me.piles else ""
            when = f"after {before(fact)}, and leave a space" if fact.short else "now"
            return f"bury {lone}{card}, which can go up {when}"
        case facts.Pointless():
            return "bring none of your uncovered cards near to going up"
        case facts.HelpsRival():
            return _helps_rival(view, fact)
        case facts.TakesLink(fitting=fitting, space=True):
            return f"leave {mine(view, fitting)} to use up a space"
        case facts.TakesLink(fitting=fitting):
            return f"leave {mine(view, fitting)} with nothing to go on"
    return f"cover {card} for nothing"


def _helps_rival(view: View, fact: facts.HelpsRival) -> str:
    rival, card, hand = rival_name(view, fact.rival), show_card(fact.card), view.rivals[fact.rival]
    if fact.card == hand.nerts_top:
        named = f"{rival}'s {'last ' if len(hand.nerts) == 1 else ''}{nerts_card(view, fact.card)}"
    elif (fact.card,) in hand.piles:
        named = f"{rival}'s lone {card}"
    else:
        return f"open a place for {rival}'s {card}, which could beat yours to it"
    return (
        f"leave {named} needing only {before(fact)}" if fact.short else f"open a place for {named}"
    )


def _purpose(view: View, plan: Plan, fact: Fact) -> str | None:
    pile, several = view.rules.pile_name, len(plan.steps) > 1
    match fact:
        case facts.Race():
            return f". It is a race: {theirs(view, fact)} wants the same place"
        case facts.LastPoint(last=last):
            return f": playing your last {nerts_card(view, last)} ends the round"
        case facts.WinsGame(card, total=total):
            points = "" if view.rules.first_out else f", with {total} points"
            calls = card and view.rules.call != "auto" and not view.rules.first_out
            return f". {'Then call: that' if calls else 'That'} wins you the game{points}"
        case facts.PlaysNerts(left=0):
            return f". That empties your {view.rules.pile_in_full}"
        case facts.PlaysNerts(left=left):
            return "" if several else f", which leaves {left}"
        case facts.KeepsSpace():
            return f". That keeps the space for your next {pile} card"
        case facts.WinsSpaceBack():
            return ", and you have a space again"
        case facts.MakesSpace(card):
            deed = "That" if card == plan.steps[-1].card else f"Playing {show_card(card)}"
            return f". {deed} makes a space{_for_nerts(view, plan)}"
        case facts.Scores():
            return _scoring(view, plan, fact)
        case facts.Nears():
            return _nearing(view, plan.steps[0].card, fact)
        case facts.Stalled():
            return " after all: your stock has gone round with no play"
    return None


def _for_nerts(view: View, plan: Plan) -> str:
    later = view_after(view, plan.moves)
    nerts, places = view.me.nerts_top, _places(later, later.me)
    if nerts and not nerts & places and all(view.me.piles):
        return f" for your {nerts_card(view, nerts)}"
    return f" for your next {view.rules.pile_name} card" if view.me.nerts[1:] else ""


def _scoring(view: View, plan: Plan, fact: facts.Scores) -> str:
    if not view.rules.first_out:
        scored = sum(step.scores for step in plan.steps)
        points = f", for {scored} points" if scored > 1 else " for a point"
        return points + (" before you call" if view.rivals and not view.me.nerts else "")
    if fact.uncovers:
        return f". That uncovers {show_card(fact.uncovers)}, and a shorter pile plays out sooner"
    now, then = (Foundations(v.foundations).wanted for v in (view, view_after(view, plan.moves)))
    own = [c for c in each(view.me.exposed & ~plan.cards) if plan.cards & needed(c, now)]
    if not own:
        return ". That changes the cards that your stock turns up"
    card = min(own, key=lambda card: short_of(card, then))
    if not (short := short_of(card, then)):
        return f". That opens a place for {mine(view, card, 'your ')}"
    return f". Then {mine(view, card, 'your ')} needs only {before(facts.Near(card, short=short))}"


def _nearing(view: View, built: Card, fact: facts.Nears) -> str:
    is_nerts = fact.card == view.me.nerts_top
    card = mine(view, fact.card) if is_nerts else with_pile(view, fact.card)
    follow = "follow" if is_nerts else "merge onto it"
    if not fact.short:
        return f". Then {card} can {follow}"
    more = f"{_NUMBERS.get(fact.short, fact.short)} more cards"
    links = _links(built, fact.short) if fact.short <= 2 else more
    return f". Add {links}, and {card} can {'follow' if is_nerts else 'merge'}"


def _pause(view: View, fact: Fact) -> str:
    match fact:
        case facts.Awaits():
            return f" a beat: {_way_up(view, view.me.waste_top, 'can follow', fact)}"
        case facts.Busy(rival=rival):
            waste = show_card(view.me.waste_top)
            hand, play = view.rivals[rival], f"a {view.rules.pile_name} play"
            has_place = not all(hand.piles) or hand.nerts_top & _places(view, hand)
            busy = f"{rival_name(view, rival)} has {play if has_place else 'a merge'} to make first"
            return f". Do not wait to follow {theirs(view, fact)} with {waste}: {busy}"
        case facts.RivalsHold(card) if fact.count and view.rules.penalty:
            held = counted(fact.count, f"{view.rules.pile_name} card")
            who = (
                "your rivals still hold"
                if view.rivals[1:]
                else f"{rival_name(view, 0)} still holds"
            )
            unplayed = f" without stopping for {show_card(card)}," if card else ""
            return f" now,{unplayed} while {who} {held}"
        case facts.RivalsHold():
            return f": your {view.rules.pile_in_full} is empty"
        case facts.Jammed(card):
            waiting = f"your {nerts_card(view, card)} has no place, and " if card else ""
            return f": {waiting}turning has stopped bringing plays"
        case facts.Coming(card, scores=scores):
            use = "it can go up" if scores else "building it is better than being stuck"
            return f". {show_card(card)} is coming round in your stock, and {use}"
        case facts.Unseen():
            return ". Your stock still has cards to show you"
    return ""


def _watch_for(view: View, wants: Reason) -> str:
    first, nerts = wants[0], view.me.nerts_top
    match first:
        case facts.WantsOut(card, missing=missing):
            pile = next(pile for pile in view.me.piles if card in pile)
            out = f"your {' '.join(map(show_card, pile))} can go up and leave a space"
            return f"Watch for {_all_whose(view, missing)}: then {out}"
        case facts.WantsPlace(card):
            holder = f", or {_kind(lowest(holders_of(card)))} to go on" if holders_of(card) else ""
            return f"Your {nerts_card(view, nerts)} needs a space{holder}"
        case facts.WantsBridge(card) if card != nerts:
            return f"Watch for {_want(view, first)}: then {with_pile(view, card)} can merge"
    return f"Your {nerts_card(view, nerts)} wants {', or '.join(_want(view, w) for w in wants)}"


def _want(view: View, fact: Fact) -> str:
    if isinstance(fact, facts.WantsBridge):
        return f"{_links(fact.onto, fact.short)} to put on {show_card(fact.onto)}"
    assert isinstance(fact, facts.Near)
    way = missing_for(fact.card, Foundations(view.foundations).wanted)
    return f"{_all_whose(view, way)} to go up"


def before(fact: facts.Near) -> str:
    """The cards that must go up first: "8♣ and 9♣"."""
    cards = [fact.card]
    for _ in range(fact.short):
        cards.append(previous_in_suit(cards[-1]))
    return listed([show_card(card) for card in cards[:0:-1]])


def _links(top: Card, length: int) -> str:
    """The next cards that build on `top`: "a red 8 and a black 7"."""
    kinds = []
    for _ in range(length):
        top = lowest(builds_on(top))
        kinds.append(_kind(top))
    return listed(kinds)


def _kind(card: Card) -> str:
    rank = _COURT.get(rank_of(card), show_rank(rank_of(card)))
    return f"a {'red' if is_red(card) else 'black'} {rank}"


def theirs(view: View, fact: facts.Shown) -> str:
    """Names a rival's card: "Ada's 7♥", or "Ada's Nerts card 7♥"."""
    is_nerts = fact.card == view.rivals[fact.rival].nerts_top
    card = nerts_card(view, fact.card) if is_nerts else show_card(fact.card)
    return f"{rival_name(view, fact.rival)}'s {card}"


def mine(view: View, card: Card, owner: str = "") -> str:
    """Names the player's card: "your Nerts card 7♥", or else "7♥" after `owner`."""
    is_nerts = card == view.me.nerts_top
    return f"your {nerts_card(view, card)}" if is_nerts else owner + show_card(card)
