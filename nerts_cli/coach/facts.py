"""The facts: claims about the cards that explain a plan. Each can tell when it is out of date.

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
    """A rival's cards that are worth more than a point: the Nerts card, and any lone card."""
    return rival.nerts_top | sum(pile[0] for pile in rival.piles if len(pile) == 1)


@dataclass(frozen=True)
class Fact:
    """A claim about `card`. Each subclass is one kind of claim, which `words.clauses` can word."""

    card: Card = NO_CARD  # the player's own, unless a fact says otherwise

    def holds(self, now: View) -> bool:
        """Whether it is still true, where the rivals have played on and the player has not."""
        return True


@dataclass(frozen=True, kw_only=True)
class Near(Fact):
    """`short` cards must go up before `card` can, once the plan is made."""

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
    """A rival shows `card`, the player has it too, and only one foundation takes it."""

    def holds(self, now: View) -> bool:
        foundations = Foundations(now.foundations)
        has_one_place = self.card & foundations.wanted & ~foundations.wanted_twice()
        return super().holds(now) and bool(has_one_place)


@dataclass(frozen=True, kw_only=True)
class LastPoint(Fact):
    """`card` should go up before the `last` Nerts card, whose move ends the round."""

    last: Card


@dataclass(frozen=True, kw_only=True)
class PlaysNerts(Fact):
    """The plan plays the Nerts card, which leaves `left` cards in that pile."""

    left: int


class KeepsSpace(Fact):
    """The Nerts card has another place, so the space is kept."""


class WinsSpaceBack(Fact):
    """`card` fills a space, and a later move of the plan makes a space again."""


class MakesSpace(Fact):
    """Moving `card` makes a space, though no Nerts card takes it yet."""


@dataclass(frozen=True, kw_only=True)
class Scores(Fact):
    """The plan sends `card` up, which `uncovers` the next card of its work pile, if any."""

    uncovers: Card


@dataclass(frozen=True, kw_only=True)
class Nears(Fact):
    """A build leaves `card`, the Nerts card or a pile's base, `short` cards from following it."""

    short: int


@dataclass(frozen=True, kw_only=True)
class MayCover(Fact):
    """`card` is nearly up, but the guide still allows covering it to gain a place."""

    unseen: Cards  # those that must go up first and are not showing; none if it is not alone


class Stalled(Fact):
    """The card moves because a whole pass through the stock has brought no play."""


class Awaits(Shown):
    """A rival's `card` is about to go up, and the waste card can follow it or the next card."""


class Busy(Shown):
    """The waste card needs a rival's `card`, but they have a Nerts play or a merge to make."""


# The end of the round


@dataclass(frozen=True, kw_only=True)
class RivalsHold(Fact):
    """The rivals hold `count` Nerts cards, which a call would cost them.

    `card` could go up first.
    """

    count: int

    def holds(self, now: View) -> bool:
        return self.count == sum(len(rival.nerts) for rival in now.rivals)


@dataclass(frozen=True, kw_only=True)
class Ending(Fact):
    """What a call would do to the game, after the last Nerts card if `card` is that."""

    held: tuple[tuple[int, int], ...]  # the rivals' `counts` at the time

    @staticmethod
    def counts(view: View) -> tuple[tuple[int, int], ...]:
        """Each rival's numbers of Nerts cards and of all cards, on which the scores depend."""
        return tuple((len(rival.nerts), len(rival.cards)) for rival in view.rivals)

    def holds(self, now: View) -> bool:
        return now.rules.first_out or self.held == self.counts(now)


@dataclass(frozen=True, kw_only=True)
class WinsGame(Ending):
    """Ending the round now wins the game, with `total` points."""

    total: int


@dataclass(frozen=True, kw_only=True)
class LosesGame(Ending):
    """Ending the round now hands the game to `rival`, by `theirs` points to `mine`."""

    rival: int
    theirs: int
    mine: int


class Jammed(Fact):
    """No card can usefully move, not even this Nerts card, and turning has brought no play."""


# What is wrong with a plan


@dataclass(frozen=True, kw_only=True)
class Flaw(Fact):
    """Harm that a plan does, which can be pointed to on the cards."""

    by: Card = NO_CARD  # the card whose move does the harm
    after: Card = NO_CARD  # the card that the plan moves first, if that is another


@dataclass(frozen=True, kw_only=True)
class Covers(Near, Flaw):
    """The plan builds on `card`, which can go up now, or is alone and nearly up."""

    seen: bool = False  # every card that must go up before it is showing
    gains: bool = False  # the move would make a space, or a place for the Nerts card

    def holds(self, now: View) -> bool:
        missing = missing_for(self.card, _wanted(now))
        return super().holds(now) and not (self.seen and missing & ~showing(now))


class Pointless(Flaw):
    """The plan sends up the waste card, though points do not count and no top card needs it."""


class LeadsNowhere(Flaw):
    """The plan builds a waste card on `card`, and no Nerts card or pile could follow it."""


@dataclass(frozen=True, kw_only=True)
class HelpsRival(Near, Shown, Flaw):
    """The plan brings a rival's `card` nearer to going up.

    That is their Nerts card, a lone card, or a card that the player wants to send up next too.
    """

    short: int = 0

    def holds(self, now: View) -> bool:
        return super().holds(now) and short_of(self.card, _wanted(now)) > self.short


@dataclass(frozen=True, kw_only=True)
class TakesLink(Flaw):
    """The plan sends up a work pile's top, which the player's `fitting` card could have gone on."""

    fitting: Card
    space: bool  # `fitting` is the Nerts card, and it will have a space to fall back on


# What to watch for


class Want(Fact):
    """Something to watch for, which would let `card` move."""


class WantsPlace(Want):
    """The Nerts card needs a space or a card to go on, and no way to either is near."""


@dataclass(frozen=True, kw_only=True)
class WantsUp(Near, Want):
    """The Nerts card needs the `short` cards before it to go up."""


@dataclass(frozen=True, kw_only=True)
class WantsBridge(Want):
    """`card`, the Nerts card or a pile's base, needs `short` waste cards built on `onto`."""

    onto: Card
    short: int


@dataclass(frozen=True, kw_only=True)
class WantsOut(Want):
    """The pile whose bottom card is `card` can be played out once the `missing` cards go up."""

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
