"""What the coach can claim of a plan. Each fact is about cards, and knows when it is out of date.

Rivals are numbered as in `View.rivals`.
"""

from dataclasses import dataclass

from nerts_cli.engine.cards import NO_CARD, Card, next_in_suit, previous_in_suit
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.view import NEARLY_OUT, View


@dataclass(frozen=True)
class Fact:
    card: Card = NO_CARD  # the player's own, unless a fact says otherwise

    def holds(self, now: View) -> bool:
        """Whether it is still true, where the rivals have played on and the player has not."""
        return not self.card or self.card in now.me.cards


# The rivals


@dataclass(frozen=True, kw_only=True)
class Shown(Fact):
    """`card` is a rival's, with nothing on it."""

    rival: int

    def holds(self, now: View) -> bool:
        return bool(self.card & now.rivals[self.rival].exposed)


class Race(Shown):
    """The player has the same card, and only one foundation takes it."""

    def holds(self, now: View) -> bool:
        foundations = Foundations(now.foundations)
        contested = foundations.wanted & ~foundations.wanted_twice()
        return super().holds(now) and bool(self.card & contested)


class Feeds(Shown):
    """It has no foundation, and the plan gives it one."""

    def holds(self, now: View) -> bool:
        return super().holds(now) and not _is_wanted(self.card, now)


class FeedsNerts(Feeds):
    """It is their Nerts card, too."""


class Awaits(Shown):
    """The player's waste card can follow it up."""


@dataclass(frozen=True, kw_only=True)
class IgnoresEnd(Fact):
    """The plan scores nothing, and a rival is nearly out."""

    rival: int

    def holds(self, now: View) -> bool:
        return len(now.rivals[self.rival].nerts) <= NEARLY_OUT


@dataclass(frozen=True, kw_only=True)
class RivalsHold(Fact):
    """So many Nerts cards, which a call would charge them for."""

    count: int

    def holds(self, now: View) -> bool:
        return self.count == sum(len(rival.nerts) for rival in now.rivals)


# What a plan is for


@dataclass(frozen=True, kw_only=True)
class PlaysNerts(Fact):
    left: int


@dataclass(frozen=True, kw_only=True)
class Scores(Fact):
    uncovers: Card


@dataclass(frozen=True, kw_only=True)
class Nears(Fact):
    """A build leaves the Nerts card, or a pile's base, so many cards short of a place."""

    short: int
    pile: int | None  # none for the Nerts card


class ScoresToward(Fact):
    """The card sent up is a little below this Nerts card, in its suit."""


class ReadyToFollow(Fact):
    """It is built where it can go up once the card before it has."""

    def holds(self, now: View) -> bool:
        return super().holds(now) and _is_wanted(previous_in_suit(self.card), now)


class NeedsPlace(Fact):
    """The Nerts card can go nowhere."""

    def holds(self, now: View) -> bool:
        return super().holds(now) and not _is_wanted(self.card, now)


class MakesSpace(Fact):
    """For a later Nerts card."""


class KeepsSpace(Fact):
    """The Nerts card goes somewhere else."""


class WinsSpaceBack(Fact):
    """A pile moves onto the Nerts card that filled it."""


class ScoresBeforeCall(Fact):
    """The Nerts pile is empty, but there is a point in hand."""


class UncoversWaste(Fact):
    """Another waste card lies under the one that is built."""


class ShiftsStock(Fact):
    """With one card fewer, the next pass turns up others."""


class MayScoreMore(Fact):
    """The player could call, and plays on."""


class NothingMoves(Fact):
    """No card move is worth a thought."""


class Jammed(Fact):
    """Nor has the stock a play left in it."""


# What is wrong with a plan


class Drawback(Fact):
    """A fault in the plan itself, whatever the rivals show."""


class BuriesWanted(Drawback):
    """It covers a card that a foundation wants."""

    def holds(self, now: View) -> bool:
        return super().holds(now) and _is_wanted(self.card, now)


class BuriesNext(Drawback):
    """It covers a card that is one away from a foundation."""

    def holds(self, now: View) -> bool:
        return super().holds(now) and _is_wanted(previous_in_suit(self.card), now)


class Covers(Drawback):
    """It builds on this card."""


class PilesOn(Drawback):
    """It builds on the pile that this card is already under."""


@dataclass(frozen=True, kw_only=True)
class CoversBase(Drawback):
    """It builds on a card that is a pile by itself."""

    pile: int


@dataclass(frozen=True, kw_only=True)
class TakesLink(Drawback):
    """It sends up a work pile's top that another of the player's cards fits on."""

    fitting: Card


class TakesHolder(Drawback):
    """It sends up a work pile's top, though nothing on show fits on that."""


class Opens(Drawback):
    """It sends this card up, and so gives anyone's next card of the suit a place."""

    def holds(self, now: View) -> bool:
        return super().holds(now) and not _is_wanted(next_in_suit(self.card), now)


@dataclass(frozen=True, kw_only=True)
class StartsRun(Drawback):
    """It sends this card up, so rivals may run the suit past a higher one of the player's."""

    shown: Shown | None  # a rival's copy of that higher card

    def holds(self, now: View) -> bool:
        return super().holds(now) and (not self.shown or self.shown.holds(now))


class PutsOff(Drawback):
    """It delays a card whose foundation a rival may take."""

    def holds(self, now: View) -> bool:
        return super().holds(now) and _is_wanted(self.card, now)


class BlocksSpace(Drawback):
    """It fills a space with this card."""


class KingInSpace(Drawback):
    """It fills a space with a card that no pile can ever take."""


class LeadsNowhere(Drawback):
    """It builds a waste card that brings neither the Nerts card nor a merge near."""


@dataclass(frozen=True, kw_only=True)
class Slow(Drawback):
    moves: int


class SlowInRace(Slow, PutsOff):
    """And meanwhile a foundation wants this card."""


class SlowNearPlace(Slow):
    """And meanwhile a foundation is about to want this card."""


@dataclass(frozen=True, kw_only=True)
class Hurts(Fact):
    """It gets between this card and a foundation."""

    how: Fact
    through: Card  # the card itself, or one that lies on it and must go first

    def holds(self, now: View) -> bool:
        return super().holds(now) and self.how.holds(now)


# What a move missed


class TookSpace(Fact):
    """It went where the Nerts card could have."""


@dataclass(frozen=True, kw_only=True)
class NertsWaited(Fact):
    needed_space: bool


@dataclass(frozen=True, kw_only=True)
class CouldScore(Fact):
    cards: tuple[Card, ...]
    directly: bool  # with no other move


@dataclass(frozen=True, kw_only=True)
class CouldUncover(Fact):
    beneath: Card
    scores: bool


class CouldMove(Fact):
    """For the purpose that is given with it."""


class Spoiled(Fact):
    """The better plan was no longer open after the move."""


class TurnedOver(Fact):
    """Turning covered a waste card that the better plan needed."""


def _is_wanted(card: Card, now: View) -> bool:
    return bool(card & Foundations(now.foundations).wanted)
