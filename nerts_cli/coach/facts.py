"""What the coach can claim of a plan. Each fact is about cards, and knows when it is out of date.

Rivals are numbered as in `View.rivals`.
"""

from dataclasses import dataclass
from functools import reduce
from operator import or_

from nerts_cli.engine.cards import NO_CARD, Card, Cards, previous_in_suit
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.view import Hand, View


def short_of(card: Card, wanted: Cards) -> int:
    """How many cards must go up before this one can."""
    return 0 if card & wanted else 1 + short_of(previous_in_suit(card), wanted)


def missing_for(cards: Cards, wanted: Cards) -> Cards:
    """The other cards that must go up before all of these can."""
    missing, waiting = 0, cards & ~wanted
    while waiting:
        waiting = previous_in_suit(waiting)
        missing |= waiting
        waiting &= ~wanted
    return missing & ~cards


def shown_by_rivals(view: View) -> Cards:
    return reduce(or_, (rival.exposed for rival in view.rivals), 0)


def showing(view: View) -> Cards:
    """Everybody's uncovered cards."""
    return view.me.exposed | shown_by_rivals(view)


def at_stake(rival: Hand) -> Cards:
    """The cards worth more than a point to them: the Nerts card, and any that is alone."""
    return rival.nerts_top | sum(pile[0] for pile in rival.piles if len(pile) == 1)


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
        foundations = Foundations(now.foundations)
        has_one_place = self.card & foundations.wanted & ~foundations.wanted_twice()
        return super().holds(now) and bool(has_one_place)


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


class MakesSpace(Fact):
    """By moving this card, though no Nerts card takes the space yet."""


@dataclass(frozen=True, kw_only=True)
class Scores(Fact):
    uncovers: Card


@dataclass(frozen=True, kw_only=True)
class Nears(Fact):
    """A build leaves the Nerts card, or a pile's base, so many cards short of following."""

    short: int


@dataclass(frozen=True, kw_only=True)
class MayCover(Fact):
    """It is nearly up, but the guide's test lets a space come first."""

    unseen: Cards  # of its way up; none if it is not alone


class Stalled(Fact):
    """The card moves because a whole pass through the stock has brought no play."""


class Awaits(Shown):
    """It is about to go up, and the player's waste card can follow, at once or after one more."""


class Busy(Shown):
    """The waste card's way up can be seen, but this card of it must wait for a Nerts play."""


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
    """It builds on this card, which can go up now, or is alone and nearly up."""

    seen: bool = False  # every card that must go up before it is showing
    gains: bool = False  # the move would make a space, or a place for the Nerts card

    def holds(self, now: View) -> bool:
        missing = missing_for(self.card, _wanted(now))
        return super().holds(now) and not (self.seen and missing & ~showing(now))


class Pointless(Flaw):
    """It sends up this waste card, where points do not count and no uncovered card needs it."""


class LeadsNowhere(Flaw):
    """It builds a waste card on this one, and neither the Nerts card nor a pile could follow."""


@dataclass(frozen=True, kw_only=True)
class Feeds(Near, Shown, Flaw):
    """It brings a rival's card nearer: their Nerts card, a lone card, or the player's next too."""

    short: int = 0

    def holds(self, now: View) -> bool:
        return super().holds(now) and short_of(self.card, _wanted(now)) > self.short


@dataclass(frozen=True, kw_only=True)
class TakesLink(Flaw):
    """It sends up a work pile's top that another of the player's cards fits on."""

    fitting: Card
    space: bool  # that is the Nerts card, and it will have a space to fall back on


# What to watch for


class Want(Fact):
    """For the sake of `card`."""


class WantsPlace(Want):
    """A space, or a card for the Nerts card to go on: no way to either is near."""


@dataclass(frozen=True, kw_only=True)
class WantsUp(Near, Want):
    """The cards before the Nerts card, to go up."""


@dataclass(frozen=True, kw_only=True)
class WantsBridge(Want):
    """So many waste cards to build on `onto`, for the Nerts card or a pile's base to follow."""

    onto: Card
    short: int


@dataclass(frozen=True, kw_only=True)
class WantsOut(Want):
    """These cards to go up, so that the pile whose bottom card is `card` can be played out."""

    missing: Cards

    def holds(self, now: View) -> bool:
        pile = next(pile for pile in now.me.piles if self.card in pile)
        return self.missing == missing_for(sum(pile), _wanted(now))


@dataclass(frozen=True, kw_only=True)
class Coming(Fact):
    """Turning will bring this card up again, and it has a place."""

    scores: bool

    def holds(self, now: View) -> bool:
        return self.scores == bool(self.card & _wanted(now))


class Unseen(Fact):
    """Turning will bring up cards that the player has not seen."""


def _wanted(now: View) -> Cards:
    return Foundations(now.foundations).wanted
