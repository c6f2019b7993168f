"""What the coach can claim of a plan. Each fact is about cards, and knows when it is out of date.

Rivals are numbered as in `View.rivals`.
"""

from dataclasses import dataclass

from nerts_cli.engine.cards import NO_CARD, Card, Cards, previous_in_suit
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.view import View


def short_of(card: Card, wanted: Cards) -> int:
    """How many cards must go up before this one can."""
    return 0 if card & wanted else 1 + short_of(previous_in_suit(card), wanted)


@dataclass(frozen=True)
class Fact:
    card: Card = NO_CARD  # the player's own, unless a fact says otherwise

    def holds(self, now: View) -> bool:
        """Whether it is still true, where the rivals have played on and the player has not."""
        return True


@dataclass(frozen=True, kw_only=True)
class Near(Fact):
    """So many cards must go up before `card`, once the plan is made."""

    short: int

    def holds(self, now: View) -> bool:
        return super().holds(now) and short_of(self.card, _wanted(now)) >= self.short


@dataclass(frozen=True, kw_only=True)
class Shown(Fact):
    """`card` is a rival's, with nothing on it."""

    rival: int

    def holds(self, now: View) -> bool:
        return super().holds(now) and bool(self.card & now.rivals[self.rival].exposed)


# What a plan is for


class Race(Shown):
    """The player has the same card, and only one foundation takes it."""

    def holds(self, now: View) -> bool:
        return super().holds(now) and _has_one_place(self.card, now)


@dataclass(frozen=True, kw_only=True)
class GoesFirst(Fact):
    """Only one foundation takes it, and the `other` card's move will still be there."""

    other: Card

    def holds(self, now: View) -> bool:
        return _has_one_place(self.card, now)


@dataclass(frozen=True, kw_only=True)
class LastPoint(Fact):
    """It goes up before the `last` Nerts card, whose move ends the round."""

    last: Card


@dataclass(frozen=True, kw_only=True)
class PlaysNerts(Fact):
    left: int


class KeepsSpace(Fact):
    """The Nerts card goes somewhere else."""


class WinsSpaceBack(Fact):
    """A pile moves onto the card that filled it."""


@dataclass(frozen=True, kw_only=True)
class BorrowsSpace(Fact):
    """A waste card takes a space, and the Nerts card or a whole pile can follow it at once."""

    follower: Card


class MakesSpace(Fact):
    """By moving this card, though no Nerts card takes the space yet."""


@dataclass(frozen=True, kw_only=True)
class Scores(Fact):
    uncovers: Card


class Frees(Fact):
    """The card that goes up uncovers this one, which can go up too."""

    def holds(self, now: View) -> bool:
        return bool(self.card & _wanted(now))


class BringsUp(Near):
    """The card that goes up brings this one nearer."""


@dataclass(frozen=True, kw_only=True)
class Nears(Fact):
    """A build leaves the Nerts card, or a pile's base, so many cards short of following."""

    short: int


class StaysInReach(Near):
    """A waste card is built, where turning would cover it."""


class Spares(Fact):
    """A waste card is built on this card's twin, so the piles take all they did, and more."""


class Reveals(Near):
    """With the waste card gone, turning shows this known card, which it otherwise would not."""


class Stalled(Fact):
    """The card moves because a whole pass through the stock has brought no play."""


class Awaits(Shown):
    """It is about to go up, and the player's waste card can follow it."""


# The end of the round


@dataclass(frozen=True, kw_only=True)
class RivalsHold(Fact):
    """So many Nerts cards, which a call would charge them for. `card` could go up first."""

    count: int

    def holds(self, now: View) -> bool:
        return self.count == sum(len(rival.nerts) for rival in now.rivals)


@dataclass(frozen=True, kw_only=True)
class Ending(Fact):
    """What a call would do to the game, after the last Nerts card if `card` is that."""

    held: tuple[tuple[int, int], ...]  # the rivals' `counts` at the time

    @staticmethod
    def counts(view: View) -> tuple[tuple[int, int], ...]:
        """All that the rivals' scores hang on."""
        return tuple((len(rival.nerts), len(rival.cards)) for rival in view.rivals)

    def holds(self, now: View) -> bool:
        return now.rules.first_out or self.held == self.counts(now)


@dataclass(frozen=True, kw_only=True)
class WinsGame(Ending):
    total: int


@dataclass(frozen=True, kw_only=True)
class LosesGame(Ending):
    rival: int
    theirs: int
    mine: int


class Jammed(Fact):
    """No card can usefully move, not even this Nerts card, and turning has brought no play."""


# What is wrong with a plan


@dataclass(frozen=True, kw_only=True)
class Flaw(Fact):
    by: Card = NO_CARD  # the card whose move does the harm
    after: Card = NO_CARD  # the card that the plan moves first, if that is another


@dataclass(frozen=True, kw_only=True)
class Covers(Near, Flaw):
    """It covers the top of a work pile."""


class PilesOn(Covers):
    """It builds on the pile that this card is already under."""


@dataclass(frozen=True, kw_only=True)
class Hides(Near, Flaw):
    """With the waste card gone, turning no longer shows this known card."""


class CoversLone(Flaw):
    """It builds on a card that is a pile by itself."""


class LeadsNowhere(Flaw):
    """It builds a waste card on this one, and neither the Nerts card nor a pile could follow."""


@dataclass(frozen=True, kw_only=True)
class Feeds(Near, Shown, Flaw):
    """It brings a rival's card nearer to going up."""

    short: int = 0

    def holds(self, now: View) -> bool:
        return super().holds(now) and short_of(self.card, _wanted(now)) > self.short


class FeedsNerts(Feeds):
    """It is their Nerts card."""


class FeedsLone(Feeds):
    """It is a pile by itself, and would leave them a space."""


class FeedsRace(Feeds):
    """The player means to follow with the same card, and may be beaten to it."""


@dataclass(frozen=True, kw_only=True)
class TakesLink(Flaw):
    """It sends up a work pile's top that another of the player's cards fits on."""

    fitting: Card
    space: bool  # that is the Nerts card, and it will have a space to fall back on


@dataclass(frozen=True, kw_only=True)
class WaitsInVain(Shown, Flaw):
    """It waits for a place for the waste card, and a rival has the same card ready."""


@dataclass(frozen=True, kw_only=True)
class WaitsLong(Near, Flaw):
    """It waits for a place for the waste card, which several cards must go up to make."""


# What to watch for


class Want(Fact):
    """For the sake of `card`."""


@dataclass(frozen=True, kw_only=True)
class WantsUp(Near, Want):
    """The cards before the Nerts card, or before a lone card, to go up."""


@dataclass(frozen=True, kw_only=True)
class WantsBridge(Want):
    """So many waste cards to build on `onto`, for the Nerts card or a pile's base to follow."""

    onto: Card
    short: int


@dataclass(frozen=True, kw_only=True)
class WantsAny(Want):
    """Nothing is near for the Nerts card. These can go up."""

    cards: tuple[Card, ...]

    def holds(self, now: View) -> bool:
        return all(card & _wanted(now) for card in self.cards)


@dataclass(frozen=True, kw_only=True)
class Coming(Fact):
    """Turning will bring this card up again, and it has a place."""

    scores: bool

    def holds(self, now: View) -> bool:
        return self.scores == bool(self.card & _wanted(now))


@dataclass(frozen=True, kw_only=True)
class Ahead(Fact):
    """It can go up, and is so many turns away: worth more than a stop for the `passed` card."""

    turns: int
    passed: Card

    def holds(self, now: View) -> bool:
        return bool(self.card & _wanted(now))


class Unseen(Fact):
    """Turning will bring up cards that the player has not seen."""


def _wanted(now: View) -> Cards:
    return Foundations(now.foundations).wanted


def _has_one_place(card: Card, now: View) -> bool:
    foundations = Foundations(now.foundations)
    return bool(card & foundations.wanted & ~foundations.wanted_twice())
