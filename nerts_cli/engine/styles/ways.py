"""A card's way up: the cards that must go to a foundation before it. The guide's tests are here."""

from nerts_cli.engine.cards import Cards, builds_on, next_in_suit, previous_in_suit
from nerts_cli.engine.layout import Layout
from nerts_cli.engine.styles.style import Sight


def in_sight(wanted: Cards, showing: Cards) -> Cards:
    """The cards whose way up can be seen: at most two must go first, and those are `showing`."""
    next_up = next_in_suit(wanted & showing)
    return wanted | next_up | next_in_suit(next_up & showing)


def nearly_up(wanted: Cards) -> Cards:
    """The cards that have at most two cards to go up before them, wherever those are."""
    return in_sight(wanted, -1)


def spared(layout: Layout, wanted: Cards, showing: Cards) -> Cards:
    """The lone cards not to cover even for a space. A last Nerts card, or a jam, cannot wait."""
    can_wait = layout.nerts_left > 1 and not layout.stalled(1)
    return layout.bases & layout.tops & (in_sight(wanted, showing) if can_wait else wanted)


def left_clear(layout: Layout, wanted: Cards) -> Cards:
    """The lone cards not to cover for a mere build: at most three must go up before each."""
    return layout.bases & layout.tops & (wanted | next_in_suit(nearly_up(wanted)))


def needed(cards: Cards, wanted: Cards) -> Cards:
    """The cards that must go up before each of `cards`: the nearest three at most."""
    last = previous_in_suit(cards & ~wanted)
    before = previous_in_suit(last & ~wanted)
    return last | before | previous_in_suit(before & ~wanted)


def pointless(sight: Sight) -> Cards:
    """The waste card, where points do not count and no uncovered card of the player's needs it."""
    layout = sight.layout
    if not sight.first_out or not len(sight.rivals) or layout.stalled(1):
        return 0
    return layout.waste & ~needed(layout.nerts | layout.tops, sight.foundations.wanted)


def ready(rival: Layout, wanted: Cards) -> Cards:
    """The cards that a rival may send up next: a Nerts play, or a merge for one, comes first."""
    fitting = builds_on(rival.tops)
    is_busy = rival.spaces > 0 or (rival.nerts & (wanted | fitting) | rival.bases & fitting) != 0
    return rival.nerts if rival.nerts and is_busy else rival.exposed()


def worth_waiting(sight: Sight) -> bool:
    """Whether the waste card's way up can be seen, and a rival is about to start on it."""
    layout, wanted = sight.layout, sight.foundations.wanted
    if not layout.waste & nearly_up(wanted) & ~wanted & ~pointless(sight) or layout.stalled(1):
        return False
    showing = layout.exposed() & ~wanted
    for rival in sight.rivals:
        showing |= ready(rival, wanted)
    return layout.waste & in_sight(wanted, showing) != 0
