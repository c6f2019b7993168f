"""One player's result in a round with real cards."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from nerts_cli.engine.cards import DECK, DECK_SIZE, KINGS, count, each
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.table import NOBODY, Table
from nerts_cli.engine.view import Hand
from nerts_cli.errors import InputError
from nerts_cli.notation.words import counted

_KINGS = count(KINGS)


@dataclass(frozen=True)
class Entry:
    """One player's result in a round. The fields' names are stored, so they never change."""

    dealt: int  # cards in the Nerts pile at the start
    points: int = 0  # under first-out, 1 for going out
    up: int | None = None  # this and `left` are known unless only the score was given
    left: int | None = None
    kings: int | None = None
    out: bool = False
    pace_ms: int | None = None  # this and `style` are a virtual rival's, or were seen when hosted
    style: str | None = None


def entry_of(hand: Hand, dealt: int, points: int, out: bool) -> Entry:
    """Returns the entry for a hand as its round ended."""
    return Entry(dealt, points, count(hand.home), len(hand.nerts), count(hand.home & KINGS), out)


def scored(entry: Entry, rules: Rules) -> Entry:
    """Returns the entry with the points that a game would give for its counts, if it has them."""
    if entry.up is None and not rules.first_out:
        return entry
    up, table = entry.up or 0, Table(rules, 1)
    kings = max(entry.kings or 0, up + _KINGS - DECK_SIZE)
    layout = table.seats[0].layout
    layout.home = sum(each(KINGS)[:kings] + each(DECK & ~KINGS)[: up - kings])
    layout.nerts_left = entry.left or 0
    table.out = 0 if entry.out else NOBODY
    return replace(entry, points=table.score(0))


def check_entry(name: str, entry: Entry, rules: Rules) -> None:
    """Raises `InputError`, with the player's name, for a result that no round could have."""
    if problem := _problem(entry, rules):
        raise InputError(f"{name}: {problem}.")


def may_have_gone_out(entries: Mapping[str, Entry], rules: Rules) -> list[str]:
    """Returns the players who may have gone out.

    They have an empty Nerts pile. If one does and that need not end the round, so may anybody
    whose pile is not known.
    """
    empty = [name for name, entry in entries.items() if entry.left == 0]
    unsure = bool(empty) and rules.call != "auto"
    return [name for name, e in entries.items() if name in empty or (unsure and e.left is None)]


def _problem(entry: Entry, rules: Rules) -> str:
    up, left, kings, pile = entry.up, entry.left, entry.kings, f"{rules.pile_name} card"
    if up is None or left is None:
        least = scored(Entry(entry.dealt, up=0, left=entry.dealt), rules).points
        most = scored(Entry(entry.dealt, up=DECK_SIZE, left=0, out=True), rules).points
        is_score = least <= entry.points <= most
        return "" if is_score else f"a round scores from {least} to {most}, not {entry.points}"
    if min(up, left, kings or 0) < 0:
        return "a count of cards cannot be below 0"
    if left > entry.dealt:
        return f"{counted(left, pile)} left is more than the {entry.dealt} that were dealt"
    if up + left > DECK_SIZE:
        return f"{up} cards up{f' and {left} left' if left else ''} is more than a deck of 52"
    if kings is not None and not up + _KINGS - DECK_SIZE <= kings <= min(up, _KINGS):
        return f"{counted(up, 'card')} up cannot hold {counted(kings, 'King')}"
    return f"nobody goes out with {counted(left, pile)} left" if entry.out and left else ""
