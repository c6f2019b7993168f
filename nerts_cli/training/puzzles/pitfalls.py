"""What can go wrong with a move in a judgement, as facts about the cards.

`met` lists every pitfall that a move runs into. Which of them matter is measured when the puzzle
is mined, and stored with it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nerts_cli.coach.steps import Source, Step, practice_table, view_after
from nerts_cli.engine.cards import NO_CARD, Card, Cards, each, next_in_suit, previous_in_suit
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.moves import Move, moved_card, to_foundation
from nerts_cli.engine.solver import solve
from nerts_cli.engine.view import View

Line = tuple[Move, ...]

_LONGEST_RUN = 5  # a card further up its suit than this is too far off to be raced for
_MOST_MISSING = 2  # cards between a buried one and its foundation, for the harm to show


@dataclass(frozen=True)
class Pitfall:
    card: Card = NO_CARD  # the player's own, as is `other`
    other: Card = NO_CARD


class Misses(Pitfall):
    """The stock is turned while the Nerts card could be given a place."""


class Spoils(Pitfall):
    """The Nerts card could be given a place before the move, and cannot after it."""


class Buries(Pitfall):
    """The move builds on the pile that holds `card`."""


class Delays(Pitfall):
    """`card` has just one place to go up to, and the line starts with something else."""


class Opens(Pitfall):
    """`card` goes up and opens its suit to the rivals, who may run it past `other`."""


class Passes(Pitfall):
    """The line ends while `card` could go up."""


class Empties(Pitfall):
    """Moving `card` empties a pile."""


class Detour(Pitfall):
    """`card` moves onto `other`, or else up or into a space."""


class TakesSpace(Pitfall):
    """The waste `card` fills a space, and nothing can follow it there."""


class Dawdles(Pitfall):
    """The line has far more moves than it needs."""


def met(view: View, line: Sequence[Move]) -> Iterator[Pitfall]:
    """What the last move of a legal line runs into."""
    before, move = view_after(view, line[:-1]), line[-1]
    table = practice_table(before)
    layout, foundations = table.seats[0].layout, table.foundations
    ready = layout.exposed() & foundations.wanted
    if len(line) == 1:
        lone = each(ready & ~foundations.wanted_twice())
        yield from (Delays(card) for card in lone if move != to_foundation(card))
    if moved_card(move) in (NO_CARD, layout.nerts):
        yield from (Passes(card) for card in each(ready & ~layout.nerts))
    if not moved_card(move):
        if way_for_nerts(before):
            yield Misses()
        return
    step = Step.of(layout, move)
    yield Detour(step.card, step.onto)
    if step.to_pile is not None:
        # A card that the line has just built is not buried, unless it could have gone up.
        at_stake = sum(map(sum, view.me.piles)) | foundations.wanted
        yield from (Buries(card) for card in each(layout.piles[step.to_pile] & at_stake))
    elif _opens(before, step.card, layout.exposed() | step.uncovers):
        higher = each(_run_above(step.card) & (layout.built | layout.exposed()))
        yield from (Opens(step.card, card) for card in (NO_CARD, *higher))
    if step.empties:
        yield Empties(step.card)
    is_for_later = step.source is not Source.NERTS and way_for_nerts(before)
    if is_for_later and not way_for_nerts(view_after(view, line)):
        yield Spoils()


def is_plain(view: View, pitfall: Pitfall | None) -> bool:
    """Whether a player can see this cause on the table."""
    match pitfall:
        case Buries(card):
            return len(missing_below(view, card)) <= _MOST_MISSING
        case Delays(card):
            return racer(view, card) is not None
        case Opens(card):
            return bool(fed_by(view, card))
    return False


def way_for_nerts(view: View) -> Line:
    """A shortest line that plays the Nerts card, with the cards that show. It may have none."""
    return tuple(solve(view, turns=False).moves)


def points_passed(view: View, line: Line) -> Cards:
    """The cards that could go up after `line`, but for those that would lead to a space."""
    later = view_after(view, line)
    kept = sum(set(map(moved_card, way_for_nerts(later))))
    return later.me.exposed & Foundations(later.foundations).wanted & ~kept


def racer(view: View, card: Card) -> int | None:
    """A rival who shows `card` too: for choice, one whose Nerts card it is."""
    showing = [number for number, rival in enumerate(view.rivals) if rival.exposed & card]
    return min(showing, key=lambda number: view.rivals[number].nerts_top != card, default=None)


def is_racing(view: View, card: Card) -> bool:
    """Whether `card` has just one place to go up to, and a rival shows it too."""
    foundations = Foundations(view.foundations)
    has_one_place = card & foundations.wanted & ~foundations.wanted_twice()
    return bool(has_one_place) and racer(view, card) is not None


def races_nerts(view: View, card: Card) -> bool:
    return any(rival.nerts_top == card for rival in view.rivals)


def fed_by(view: View, card: Card) -> list[tuple[int, Card]]:
    """The cards that rivals show and could send up one after another on `card`, and whose."""
    fed = []
    while (rival := racer(view, card := next_in_suit(card))) is not None:
        fed.append((rival, card))
    return fed


def missing_below(view: View, card: Card) -> list[Card]:
    """The cards that must go up before `card` can, lowest first."""
    wanted, missing = Foundations(view.foundations).wanted, list[Card]()
    while not card & wanted:
        card = previous_in_suit(card)
        missing.insert(0, card)
    return missing


def _opens(view: View, card: Card, ready: Cards) -> bool:
    """Not so where the next card has a place already, or is the player's to follow with at once."""
    follower = next_in_suit(card) & ~Foundations(view.foundations).wanted
    return bool(follower) and (not follower & ready or racer(view, follower) is not None)


def _run_above(card: Card) -> Cards:
    run = 0
    for _ in range(_LONGEST_RUN):
        run = next_in_suit(run | card)
    return run
