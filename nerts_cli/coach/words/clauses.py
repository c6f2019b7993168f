"""Each fact as a clause."""

from nerts_cli.coach import facts
from nerts_cli.coach.facts import Fact, short_of
from nerts_cli.coach.flaws import flaws
from nerts_cli.coach.plans import Plan
from nerts_cli.coach.reasons import Reason
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import view_after
from nerts_cli.coach.words.phrases import nerts_card, rival_name
from nerts_cli.engine.cards import (
    Card,
    Cards,
    builds_on,
    count,
    each,
    is_red,
    lowest,
    next_in_suit,
    previous_in_suit,
    rank_of,
)
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.styles.guide import EARLY
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import show_card, show_rank
from nerts_cli.notation.words import capitalised, counted, listed

_NUMBERS = dict(enumerate(("one", "two", "three", "four", "five", "six", "seven", "eight"), 1))
NEAR_IF_LONE = 3  # cards to go up before it, as in rule 9
_MOST_NAMED = 3
_COURT = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}


def ending(view: View, plan: Plan, why: Reason) -> str:
    """All that follows the plan's instruction, to the full stop."""
    wanted = Foundations(view.foundations).wanted
    match why:
        case []:
            return "."
        case [facts.Want(), *_]:
            return f". {_watch_for(view, why)}."
        case [facts.LosesGame() as fact]:
            return f". Play on: {warning(view, fact)}."
        case [facts.Covers(after=0) as fact] if given_up := _given_up(view, plan, fact):
            return f". Give up {given_up}: {warning(view, fact)}."
        case [facts.Covers(card, by=by, after=0)] if any(
            step.scores and step.card == card for step in plan.steps
        ):
            return f". Do not bury {show_card(card)} under {mine(view, by)}."
        case [facts.Covers(card, by=by, after=0)] if (
            plan.emptying and by == view.me.nerts_top and not plan.plays_nerts
        ):
            return f". That makes a space, so {mine(view, by)} need not bury {show_card(card)}."
        case [facts.Flaw(by=by) as fact] if by & plan.cards or _takes_link(plan, fact):
            return f". {_other_way(view, plan, fact)} would {harm(view, fact, 'next')}."
        case [facts.Feeds(after=0) as fact] if fact.by & wanted:
            return f". Keep {mine(view, fact.by)} back: sending it up would {harm(view, fact)}."
        case [facts.Covers(by=by, after=0) as fact] if plan.steps:
            return f". Keep {mine(view, by)} back: it would {harm(view, fact, 'next')}."
        case [facts.Flaw() as fact]:
            return f". {capitalised(warning(view, fact))}."
    return f"{_purpose(view, plan, why[0]) or _pause(view, why[0])}."


def _given_up(view: View, plan: Plan, fact: facts.Covers) -> str:
    """What a bridge or a merge would have gained, if `plan` does without it."""
    nerts, bases = view.me.nerts_top, sum(pile[0] for pile in view.me.piles if pile)
    if plan.plays_nerts or plan.emptying or not (fact.bridge or fact.by & bases):
        return ""
    takes_nerts = fact.bridge and nerts & builds_on(fact.by)
    gain = f"a place for your {show_card(nerts)}" if takes_nerts else "a space"
    return f"{gain} this early" if len(view.me.nerts) >= EARLY else gain


def kept_back(view: View, plan: Plan, why: Reason) -> str:
    """Of the plays that stand open and that `why` does not speak of, or they would seem unseen."""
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
        case [facts.Feeds() as fact, *_]:
            return f"back from {theirs(view, fact)}"
        case [facts.Covers(card, after=0), *_]:
            return f"off {show_card(card)}"
    return "back for now"


def _places(view: View) -> Cards:
    """The cards that could go up, or onto a pile."""
    tops = sum(pile[-1] for pile in view.me.piles if pile)
    return Foundations(view.foundations).wanted | builds_on(tops)


def _takes_link(plan: Plan, fact: facts.Flaw) -> bool:
    return isinstance(fact, facts.TakesLink) and any(s.onto == fact.by for s in plan.steps)


def _other_way(view: View, plan: Plan, fact: facts.Flaw) -> str:
    """The harmful move of a card that `plan` uses too."""
    card = show_card(fact.by)
    if isinstance(fact, facts.Feeds | facts.TakesLink):
        return f"Sending {card} up instead"
    if any(step.card == fact.by and step.onto for step in plan.steps):
        return f"On the other pile, {card}"
    merges = any(pile[:1] == (fact.by,) for pile in view.me.piles)
    return f"Merging {card} instead" if merges else f"Putting {card} on a pile instead"


def warning(view: View, fact: facts.Flaw | facts.LosesGame) -> str:
    """Such as "9♦ would bury 10♣, which can go up now"."""
    if isinstance(fact, facts.LosesGame):
        deed = f"going out with {show_card(fact.card)}" if fact.card else "calling now"
        return f"{deed} would {harm(view, fact)}"
    card = show_card(fact.by)
    if isinstance(fact, facts.LeadsNowhere):
        nerts = view.me.nerts_top
        none = f"neither your {nerts_card(view, nerts)} nor a pile" if nerts else "no pile"
        return f"{card} fits on {show_card(fact.card)}, but {none} could ever follow it"
    if isinstance(fact, facts.Feeds | facts.TakesLink):
        waits = not (fact.after or fact.by & Foundations(view.foundations).wanted)
        deed = f"waiting to send {card} up" if waits else f"sending {card} up"
    elif isinstance(fact, facts.Covers) and fact.bridge:
        deed = f"the bridge {card}"
    elif any(pile[:1] == (fact.by,) for pile in view.me.piles):
        deed = f"merging {card}"
    else:
        deed = mine(view, fact.by)
    start = f"once {show_card(fact.after)} has moved, " if fact.after else ""
    return f"{start}{deed} would {harm(view, fact)}"


def harm(view: View, fact: facts.Flaw | facts.LosesGame, when: str = "now") -> str:
    """To follow "would". Beside a plan that moves other cards first, `when` is "next"."""
    if isinstance(fact, facts.LosesGame):
        return f"hand {rival_name(view, fact.rival)} the game, {fact.theirs} to {fact.mine}"
    card = show_card(fact.card)
    match fact:
        case facts.Covers(short=0) if is_under(view, fact.card):
            return f"bury {card} deeper just when a foundation wants it"
        case facts.Covers() if is_under(view, fact.card):
            return f"bury {card} deeper, with only {before(fact)} to go up before it"
        case facts.Covers() if fact.short > NEAR_IF_LONE:
            return f"bury your lone {card}, and a pile of one is the quickest to clear"
        case facts.Covers():
            lone = "your lone " if (fact.card,) in view.me.piles else ""
            return f"bury {lone}{card}, which {_can_go_up(fact, when)}"
        case facts.Feeds():
            return _feeding(view, fact)
        case facts.TakesLink(fitting=fitting, space=True):
            return f"leave {mine(view, fitting)} to use up a space"
        case facts.TakesLink(fitting=fitting):
            return f"leave {mine(view, fitting)} with nothing to go on"
    return f"cover {card} for nothing"


def is_under(view: View, card: Card) -> bool:
    return any(card in pile[:-1] for pile in view.me.piles)


def _feeding(view: View, fact: facts.Feeds) -> str:
    rival, card, hand = rival_name(view, fact.rival), show_card(fact.card), view.rivals[fact.rival]
    if fact.card != hand.nerts_top:
        if (fact.card,) not in hand.piles:
            return f"open a place for {rival}'s {card}, which could beat yours to it"
        if not fact.short:
            return f"let {rival} play {card} out and make a space"
        return f"bring {rival} within {_cards(fact.short)} of playing {card} out for a space"
    named = f"{rival}'s {'last ' if len(hand.nerts) == 1 else ''}{nerts_card(view, fact.card)}"
    if not fact.short:
        return f"open a place for {named}"
    return f"bring {named} within {_cards(fact.short)} of going up"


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
            if plan.steps[-1].empties and not plan.steps[0].fills_space:
                return ", which makes a space"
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
    nerts, places = view.me.nerts_top, _places(view_after(view, plan.moves))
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
    own = each((view.me.nerts_top | sum(map(sum, view.me.piles))) & ~plan.cards)
    nearer = next((card for card in own if short_of(card, then) < short_of(card, now)), None)
    return f". That brings {mine(view, nearer, 'your ')} nearer to going up" if nearer else ""


def _nearing(view: View, built: Card, fact: facts.Nears) -> str:
    card, is_nerts = mine(view, fact.card), fact.card == view.me.nerts_top
    follow = "follow" if is_nerts else "merge onto it"
    if not fact.short:
        return f". Then {card} can {follow}"
    if fact.short <= 2:
        links = _links(built, fact.short)
        return f". Add {links}, and {card} can {'follow' if is_nerts else 'merge'}"
    return f". Further down that pile, {card} could {'follow' if is_nerts else 'merge'}"


def _pause(view: View, fact: Fact) -> str:
    match fact:
        case facts.Awaits(card):
            follows = f"your {show_card(next_in_suit(card))} can follow it"
            short = short_of(card, Foundations(view.foundations).wanted)
            after = f" after {before(facts.Near(card, short=short))}" if short else ""
            return f" a beat: {theirs(view, fact)} is about to go up{after}, and {follows}"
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
            nearest = f"The pile nearest to playing out is {' '.join(map(show_card, pile))}"
            if count(missing) > _MOST_NAMED:
                return f"{nearest}, and {_cards(count(missing))} must go up first"
            return f"{nearest}: watch for {listed([*map(show_card, each(missing))])}"
        case facts.WantsBridge(card) if card != nerts:
            return f"Watch for {_want(first)}: then {show_card(card)} can merge"
    return f"Your {nerts_card(view, nerts)} wants {', or '.join(map(_want, wants))}"


def _want(fact: Fact) -> str:
    if isinstance(fact, facts.WantsBridge):
        return f"{_links(fact.onto, fact.short)} on {show_card(fact.onto)}"
    assert isinstance(fact, facts.Near)
    return f"{before(fact)} to go up"


def _can_go_up(fact: facts.Near, now: str) -> str:
    if fact.short > 2:
        return f"is {_cards(fact.short)} from going up"
    return f"can go up after {before(fact)}" if fact.short else f"can go up {now}"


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
        rank = _COURT.get(rank_of(top), show_rank(rank_of(top)))
        kinds.append(f"a {'red' if is_red(top) else 'black'} {rank}")
    return listed(kinds)


def _cards(number: int) -> str:
    return counted(number, "card").replace(str(number), _NUMBERS.get(number, str(number)))


def theirs(view: View, fact: facts.Shown) -> str:
    is_nerts = fact.card == view.rivals[fact.rival].nerts_top
    card = nerts_card(view, fact.card) if is_nerts else show_card(fact.card)
    return f"{rival_name(view, fact.rival)}'s {card}"


def mine(view: View, card: Card, owner: str = "") -> str:
    is_nerts = card == view.me.nerts_top
    return f"your {nerts_card(view, card)}" if is_nerts else owner + show_card(card)
