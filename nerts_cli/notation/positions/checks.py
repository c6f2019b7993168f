"""Refuses what no real table could show. Counts that do not add up are left to `completing`."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from nerts_cli.engine.cards import DECK_SIZE, Card, builds_on, previous_in_suit, suit_of
from nerts_cli.engine.rules import MAX_PLAYERS
from nerts_cli.errors import InputError
from nerts_cli.notation.cards import SUIT_NAMES, show_card
from nerts_cli.notation.positions.draft import DraftPosition, Part
from nerts_cli.notation.positions.keys import FEWEST_PILES, LONGEST_NERTS
from nerts_cli.notation.positions.lines import LineError
from nerts_cli.notation.positions.values import EXAMPLE
from nerts_cli.notation.words import counted, listed


class CardTwice(LineError):
    """One player has `card` twice."""

    def __init__(self, card: Card, hand: Part, first: str, key: str) -> None:
        where = key if first == key else f"{key} and in {first}{{aside}}"
        cause = f"{show_card(card)} is there twice, in {where}."
        super().__init__(hand.lines[key], cause, hand.lines[first])
        self.card = card


def check_piles(draft: DraftPosition) -> None:
    """Takes the number of work piles from the lines, and requires the player's own cards."""
    given = [(key, hand) for hand in draft.hands for key in hand.rows if key.startswith("pile")]
    last, line = max(((int(key[-1]), hand.lines[key]) for key, hand in given), default=(0, 0))
    usual = draft.rules.work_piles
    piles = usual if "work-piles" in draft.table.values else max(last, FEWEST_PILES)
    if last > piles:
        raise LineError(line, f"there is no pile {last}: work-piles is {piles}.")
    if piles != usual:
        draft.rules = replace(draft.rules, work_piles=piles)
        draft.guess(line, f"the last pile is taken to mean {piles} work piles each, not {usual}")
    needed = ["nerts", *(f"pile {n + 1}" for n in range(piles))]
    if missing := [key for key in needed if key not in draft.hands[0].rows]:
        example = "'nerts: 7H +8'" if missing[0] == "nerts" else f"'{missing[0]}: -' for a space"
        advice = f". {EXAMPLE}" if len(missing) > 2 else f": add a line such as {example}."
        cause = f"Your {listed(missing)} {'are' if missing[1:] else 'is'} missing{advice}"
        raise InputError("\n".join([cause, *[*draft.skipped.values()][:5]]))  # it may be among them


def check_hand(hand: Part) -> None:
    """Checks that one player's cards come from one deck, and lie in legal piles."""
    places: dict[Card, str] = {}
    held = 0
    for key, cards in hand.rows.items():
        line = hand.lines[key]
        for card in filter(None, cards):
            if first := places.get(card):
                raise CardTwice(card, hand, first, key)
            places[card] = key
        for under, card in pairwise(cards if key.startswith("pile") else ()):
            if not card & builds_on(under):
                cause = f"{show_card(card)} cannot lie on {show_card(under)}"
                rule = "Give every card: work piles go down by one, in alternating colours."
                raise LineError(line, f"{key} is a broken sequence: {cause}. {rule}")
        if key == "nerts" and len(cards) > LONGEST_NERTS:
            raise LineError(
                line, f"a Nerts pile has at most {LONGEST_NERTS} cards, not {len(cards)}."
            )
        held += len(cards)
        if held > DECK_SIZE:
            total = sum(map(len, hand.rows.values()))
            raise LineError(line, f"this player has {total} cards, and a deck has {DECK_SIZE}.")


def check_decks(draft: DraftPosition) -> int:
    """Checks that there are decks enough for the cards, and returns the number of players.

    That is as stated, or else the fewest whose decks hold all these cards.
    """
    decks = len(draft.hands) if draft.rivals is None else draft.rivals + 1
    if decks < len(draft.hands):
        given = counted(len(draft.hands) - 1, "rival")
        if line := draft.table.lines.get("rivals"):
            raise LineError(line, f"rivals is {decks - 1}, but cards follow for {given}.")
        raise InputError(f"--opponents {decks - 1} does not fit a position with cards for {given}.")
    most = decks if draft.rivals_stated else MAX_PLAYERS
    limit = f"{'only' if draft.rivals_stated else 'at most'} {counted(most, 'deck')} in play"
    advice = " Say how many rivals there are, as in 'rivals: 3'."
    advice = advice if draft.rivals is None and most < MAX_PLAYERS else ""

    suits: Counter[int] = Counter()
    copies: Counter[Card] = Counter()
    tops = [(top, draft.table.lines[key]) for key, row in draft.table.rows.items() for top in row]
    for card, line in tops:
        suits[suit := suit_of(card)] += 1
        if suits[suit] > most:
            cause = f"{suits[suit]} foundations of {SUIT_NAMES[suit]}, with {limit}."
            raise LineError(line, cause + advice)
        while card:
            copies[card] += 1
            card = previous_in_suit(card)
    for hand in draft.hands:
        for key, cards in hand.rows.items():
            for card in filter(None, cards):
                copies[card] += 1
                if copies[card] > most:
                    times = "twice" if copies[card] == 2 else f"{copies[card]} times"
                    cause = (
                        f"{show_card(card)} is there {times}, counting the cards "
                        f"in the foundations, with {limit}."
                    )
                    raise LineError(hand.lines[key], cause + advice)
    return max([decks, *copies.values()])
