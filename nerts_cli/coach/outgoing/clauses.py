"""Each fact as a clause."""

from collections.abc import Iterable

from nerts_cli.coach.outgoing import facts
from nerts_cli.coach.outgoing.facts import Fact
from nerts_cli.coach.words.phrases import nerts_card, rival_name
from nerts_cli.engine.cards import (
    Card,
    holders_of,
    is_red,
    lowest,
    next_in_suit,
    previous_in_suit,
    rank_of,
)
from nerts_cli.engine.view import View
from nerts_cli.notation.cards import show_card, show_rank
from nerts_cli.notation.words import counted, listed

# To follow the plan's instruction.
_PURPOSES: dict[type[Fact], str] = {
    facts.Race: " ahead of {rival}'s {card}",
    facts.Awaits: " for {rival}'s {card} to go up, so that {next} can follow",
    facts.ScoresToward: ", which builds toward your {pile} card {card}",
    facts.ReadyToFollow: ", where it is ready to follow {previous} up",
    facts.MakesSpace: ", ready for a {pile} card",
    facts.KeepsSpace: " and keep the space for the next one",
    facts.WinsSpaceBack: ", so you have a space again",
    facts.ScoresBeforeCall: ", and score before you call",
    facts.UncoversWaste: " to uncover the next waste card",
    facts.ShiftsStock: " so that your next pass turns up other cards",
    facts.MayScoreMore: " and play on, since more of your cards may reach the foundations",
    facts.NothingMoves: ", since nothing useful can move",
    facts.Jammed: ", since nothing can move and your stock has no play left in it",
    facts.Spoiled: "; your move spoiled that",
    facts.TurnedOver: "; turning covered {card}",
}
# To follow "which" or "your move".
_DRAWBACKS: dict[type[Fact], str] = {
    facts.FeedsNerts: "opens a foundation for {rival}'s {pile} card {card}",
    facts.Feeds: "opens a foundation for {rival}'s {card}",
    facts.Opens: "opens a foundation for any rival's {next}",
    facts.BuriesWanted: "buries {card} just when a foundation wants it",
    facts.BuriesNext: "buries {card} when it is one card from a foundation",
    facts.Covers: "covers {card} and makes that pile harder to empty",
    facts.IgnoresEnd: "scores no foundation card while {rival} is about to go out",
    facts.KingInSpace: "fills the space with {card}, a King that no pile can take",
    facts.LeadsNowhere: "brings neither your {pile} card nor a merge within reach",
    facts.TakesHolder: "takes away a card that you could build on",
    facts.PutsOff: "puts off {card}, whose place a rival may take",
}


def purposes(view: View, found: Iterable[Fact]) -> str:
    return "".join(_purpose(view, fact) for fact in found)


def drawback(view: View, fact: Fact) -> str:
    match fact:
        case facts.TakesLink(card, fitting=fitting):
            return f"takes away the {show_card(card)} that {show_card(fitting)} fits on"
        case facts.CoversBase(pile=pile):
            return f"makes your one-card pile {pile + 1} harder to clear"
        case facts.Slow(moves=moves):
            return f"takes {moves} moves" if moves > 1 else "takes longer than a turn"
    return fill(_DRAWBACKS[type(fact)], view, fact)


def fill(template: str, view: View, fact: Fact) -> str:
    """Names the fact's `card` and `rival`, the `next` and `previous` in suit, and the `pile`."""
    cards = {"card": fact.card, "next": next_in_suit(fact.card)}
    cards["previous"] = previous_in_suit(fact.card)
    names = {key: show_card(card) for key, card in cards.items() if card}
    if isinstance(fact, facts.Shown | facts.IgnoresEnd):
        names["rival"] = rival_name(view, fact.rival)
    return template.format(pile=view.rules.pile_name, **names)


def _purpose(view: View, fact: Fact) -> str:
    name = view.rules.pile_name
    match fact:
        case facts.PlaysNerts(left=left):
            return f", which leaves {left}" if left else f", which empties your {name} pile"
        case facts.Scores(uncovers=uncovers):
            gain, link = ("", "to") if view.rules.first_out else (" for a point", "and")
            return f"{gain} {link} uncover {show_card(uncovers)}" if uncovers else gain
        case facts.Nears(card, short=short, pile=pile):
            needs = f"needs only {_holder_of(card) if short == 1 else 'two more cards'}"
            if pile is None:
                return f", so that your {nerts_card(view, card)} {needs}"
            return f", so that pile {pile + 1} {needs} to move"
        case facts.RivalsHold(count=count):
            held = f" while your rivals still hold {counted(count, f'{name} card')}"
            return held if count else ", since your pile is empty"
        case facts.NeedsPlace(card):
            places = [_holder_of(card)] if holders_of(card) else []
            places += [f"{show_card(previous_in_suit(card))} on a foundation", "a space"]
            return f"; your {nerts_card(view, card)} needs {listed(places, 'or')}"
    return fill(_PURPOSES[type(fact)], view, fact)


def _holder_of(lower: Card) -> str:
    """The kind of card that `lower` fits on: "a black 8"."""
    holder = lowest(holders_of(lower))
    return f"a {'red' if is_red(holder) else 'black'} {show_rank(rank_of(holder))}"
