"""What no real table could show. Counts that merely do not add up are left to `completing`."""

from collections import Counter

from nerts_cli.engine.cards import DECK_SIZE, Card, previous_in_suit, suit_of
from nerts_cli.engine.rules import MAX_PLAYERS
from nerts_cli.errors import InputError
from nerts_cli.notation.cards import SUIT_NAMES, show_card
from nerts_cli.notation.positions.draft import LONGEST_NERTS, Draft, HandDraft
from nerts_cli.notation.positions.lines import LineError
from nerts_cli.notation.words import counted


def check_hand(hand: HandDraft) -> None:
    """One player's cards must come from one deck."""
    places: dict[Card, str] = {}
    held = 0
    for key, cards in hand.rows.items():
        line = hand.lines[key]
        for card in filter(None, cards):
            if first := places.get(card):
                where = key if first == key else f"{key} and in {first} (line {hand.lines[first]})"
                raise LineError(line, f"{show_card(card)} is there twice, in {where}.")
            places[card] = key
        if key == "nerts" and len(cards) > LONGEST_NERTS:
            raise LineError(
                line, f"a Nerts pile has at most {LONGEST_NERTS} cards, not {len(cards)}."
            )
        held += len(cards)
        if held > DECK_SIZE:
            total = sum(map(len, hand.rows.values()))
            raise LineError(line, f"this player has {total} cards, and a deck has {DECK_SIZE}.")


def check_decks(draft: Draft) -> int:
    """The number of players: as stated, or else the fewest whose decks hold all these cards."""
    decks = len(draft.hands) if draft.rivals is None else draft.rivals + 1
    if decks < len(draft.hands):
        given = counted(len(draft.hands) - 1, "rival")
        if line := draft.lines.get("rivals"):
            raise LineError(line, f"rivals is {decks - 1}, but cards follow for {given}.")
        raise InputError(f"--opponents {decks - 1} does not fit a position with cards for {given}.")
    most = decks if draft.rivals_stated else MAX_PLAYERS
    limit = f"{'only' if draft.rivals_stated else 'at most'} {counted(most, 'deck')} in play"
    advice = " Say how many rivals there are, as in 'rivals: 3'."
    advice = advice if draft.rivals is None and most < MAX_PLAYERS else ""

    suits: Counter[int] = Counter()
    copies: Counter[Card] = Counter()
    for card, line in draft.foundations:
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
