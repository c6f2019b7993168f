"""All that a text states about a position, each part with the line that it came from."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from nerts_cli.engine.cards import Card, builds_on
from nerts_cli.engine.rules import MAX_PLAYERS, RANGES, Rules
from nerts_cli.engine.view import UNKNOWN
from nerts_cli.errors import InputError
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.paces import parse_pace
from nerts_cli.notation.positions.entries import ME, NEW_RIVAL, SAME_RIVAL
from nerts_cli.notation.positions.keys import is_hand_key
from nerts_cli.notation.positions.lines import LineError, Lines
from nerts_cli.notation.positions.values import parse_row, split_piles
from nerts_cli.notation.rules import SWITCHES, find_preset, parse_number, with_switches
from nerts_cli.notation.words import listed, quote

FEWEST_PILES, MOST_PILES = RANGES["work_piles"]
LONGEST_NERTS = RANGES["nerts_size"][1]
LONGEST_NAME = 24
MOST_IDLE = 1_000_000


@dataclass
class HandDraft:
    name: str = ""
    rows: dict[str, tuple[Card, ...]] = field(default_factory=dict)  # by key, as `pile 1`
    pace_ms: int | None = None
    idle: int = 0
    nerts_left: int | None = None  # a count on a line of its own
    lines: dict[str, int] = field(default_factory=dict)  # by key


@dataclass
class Draft:
    rules: Rules
    notes: list[str]
    hands: list[HandDraft] = field(default_factory=lambda: [HandDraft()])
    foundations: list[tuple[Card, int]] = field(default_factory=list)  # each with its line
    rivals: int | None = None
    turn_by: int = 3
    switches: dict[str, str] = field(default_factory=dict)
    lines: dict[str, int] = field(default_factory=dict)  # by key

    @property
    def rivals_stated(self) -> bool:
        return self.rivals is not None or len(self.hands) > 1


def read_draft(text: str, rules: Rules) -> Draft:
    lines = Lines(text)
    if not lines.entries:
        found = "No position found" if text.strip() else "The position is empty"
        raise InputError(f"{found}: it needs lines such as 'nerts: 7H +8' and 'pile 1: KS QH'.")
    draft = Draft(rules, lines.notes)
    hand = draft.hands[0]
    for number, (key, value) in lines.entries:
        try:
            if key in (ME, NEW_RIVAL, SAME_RIVAL):
                hand = _turn_to(draft, key, value)
            elif key == "piles":
                _state_piles(draft, hand, value, number)
            elif is_hand_key(key):
                _state_of_hand(draft, hand, key, value, number)
            else:
                _state_of_table(draft, key, value, number)
        except InputError as error:
            raise LineError(number, error) from None
    draft.rules = with_switches(draft.rules, draft.switches)
    _settle_piles(draft)
    for hand in draft.hands:
        _settle_nerts(hand)
    return draft


def _turn_to(draft: Draft, key: str, name: str) -> HandDraft:
    if key == ME:
        return draft.hands[0]
    name = " ".join(re.findall(r"[\w.'-]+", name))[:LONGEST_NAME].strip(" .'-_")
    if key == SAME_RIVAL:
        for hand in draft.hands[:0:-1]:
            if name.lower() in ("", hand.name.lower()):
                return hand
    if len(draft.hands) == MAX_PLAYERS:
        raise InputError(f"too many rivals: a table has at most {MAX_PLAYERS} players.")
    draft.hands.append(HandDraft(name))
    return draft.hands[-1]


def _claim(lines: dict[str, int], key: str, number: int, advice: str = "") -> None:
    if key in lines:
        raise InputError(f"{key} is given twice, here and on line {lines[key]}.{advice}")
    lines[key] = number


def _state_of_table(draft: Draft, key: str, value: str, number: int) -> None:
    if key in ("foundations", "rules") and not value:  # a heading for the lines below
        return
    _claim(draft.lines, "rivals" if key == "players" else key, number)
    if key.startswith("foundation"):
        tops = parse_row(value).cards
        if UNKNOWN in tops:
            raise InputError("give the top card of each foundation, as in '2S 5H AD'.")
        draft.foundations += [(top, number) for top in tops]
    elif key == "rules":
        draft.rules = find_preset(value)
    elif key == "rivals":
        alone = value.lower() in ("no", "none", "-")
        draft.rivals = 0 if alone else parse_number(key, value, 0, MAX_PLAYERS - 1)
    elif key == "players":
        draft.rivals = parse_number(key, value, 1, MAX_PLAYERS) - 1
    elif key in SWITCHES:
        with_switches(draft.rules, {key: value})  # a bad value is refused while its line is known
        draft.switches[key] = value
    elif value in ("1", "3"):
        draft.turn_by = int(value)
    else:
        raise InputError(f"turn-by must be 1 or 3, not {quote(value)}.")


def _state_of_hand(draft: Draft, hand: HandDraft, key: str, value: str, number: int) -> None:
    _claim(hand.lines, key, number, " A rival's cards go under a line '[rival]'.")
    mine = hand is draft.hands[0]
    if key == "pace":
        hand.pace_ms = parse_pace(value)
    elif key == "nerts left":
        hand.nerts_left = parse_number(key, value, 0, LONGEST_NERTS)
    elif key == "idle":
        hand.idle = parse_number(key, value, 0, MOST_IDLE)
    elif key == "nerts" and (not value or (mine and value.isdigit() and value.strip("0"))):
        raise InputError("give the Nerts card and how many lie under it, as in '7H +8'.")
    elif value.lower() not in ("unknown", "not known"):
        cards, doubt = parse_row(value)
        if key.startswith("pile"):
            cards = _as_pile(key, cards, mine, value)
        hand.rows[key] = cards
        if doubt:
            draft.notes.append(f"On line {number}, {doubt}.")


def _state_piles(draft: Draft, hand: HandDraft, value: str, number: int) -> None:
    piles = split_piles(value)
    if piles and not FEWEST_PILES <= len(piles) <= MOST_PILES:
        raise InputError(
            f"give {FEWEST_PILES} to {MOST_PILES} work piles with / between them, "
            "as in 'KS QH / 8S / - / 5D 4C'."
        )
    for place, pile in enumerate(piles, 1):
        _state_of_hand(draft, hand, f"pile {place}", pile, number)


def _as_pile(key: str, cards: tuple[Card, ...], mine: bool, value: str) -> tuple[Card, ...]:
    """A work pile base first, whichever way it was written."""
    if not 1 <= int(key.split()[1]) <= MOST_PILES:
        raise InputError(f"there is no {key}: work piles are numbered from 1 to {MOST_PILES}.")
    if UNKNOWN in cards and (mine or len(cards) > 1 or value.isdigit()):
        raise InputError(f"{key} lies face up: give each of its cards, as in 'KS QH', or '-'.")
    if cards and cards[0] < cards[-1]:
        cards = cards[::-1]
    for under, card in pairwise(cards):
        if card != under and not card & builds_on(under):  # a card twice has its own error
            raise InputError(
                f"{key} is a broken sequence: {show_card(card)} cannot lie on {show_card(under)}. "
                "Work piles go down by one, in alternating colours."
            )
    return cards


def _settle_nerts(hand: HandDraft) -> None:
    if (left := hand.nerts_left) is None:
        return
    cards, line = hand.rows.get("nerts", ()), hand.lines["nerts left"]
    if len(cards) > left or (UNKNOWN in cards and len(cards) != left):
        raise LineError(line, f"nerts left is {left}, but the nerts line gives {len(cards)}.")
    hand.rows["nerts"] = cards + (UNKNOWN,) * (left - len(cards))
    hand.lines.setdefault("nerts", line)


def _settle_piles(draft: Draft) -> None:
    """Takes the number of work piles from the lines, and requires the player's own cards."""
    given = [
        (int(key.split()[1]), hand.lines[key])
        for hand in draft.hands
        for key in hand.rows
        if key.startswith("pile")
    ]
    highest, line = max(given, default=(0, 0))
    if "work-piles" not in draft.switches:
        draft.rules = replace(draft.rules, work_piles=max(highest, FEWEST_PILES))
    elif highest > draft.rules.work_piles:
        raise LineError(
            line, f"there is no pile {highest}: work-piles is {draft.rules.work_piles}."
        )
    needed = ["nerts", *(f"pile {n + 1}" for n in range(draft.rules.work_piles))]
    if missing := [key for key in needed if key not in draft.hands[0].rows]:
        example = "'nerts: 7H +8'" if missing[0] == "nerts" else f"'{missing[0]}: -' for a space"
        verb = "is" if len(missing) == 1 else "are"
        raise InputError(f"Your {listed(missing)} {verb} missing: add a line such as {example}.")
