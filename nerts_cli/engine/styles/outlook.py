"""What the rivals show, gathered into sets, and what they are about to do with it."""

from typing import Final, final

from librt.vecs import vec
from mypy_extensions import i64

from nerts_cli.engine.cards import DECK, DECK_SIZE, Cards, next_in_suit
from nerts_cli.engine.layout import Layout

_FEW_LEFT: Final = 3


@final
class Outlook:
    """The face-up cards of all the rivals together. `look` refills it."""

    def __init__(self) -> None:
        self.exposed: Cards = 0
        self.built: Cards = 0
        self.nerts: Cards = 0
        self.last_nerts: Cards = 0  # the Nerts cards of rivals who have few left
        self.waste: Cards = 0
        self.lone: Cards = 0  # alone in a work pile
        self.played_by_any: Cards = 0
        self.played_by_all: Cards = 0
        self.fewest_left: i64 = 0

    def look(self, rivals: vec[Layout]) -> None:
        self.exposed = self.built = self.nerts = self.last_nerts = self.waste = self.lone = 0
        self.played_by_any, self.played_by_all = 0, DECK
        self.fewest_left = DECK_SIZE
        for rival in rivals:
            self.exposed |= rival.exposed()
            self.built |= rival.built
            self.nerts |= rival.nerts
            self.last_nerts |= rival.nerts * i64(rival.nerts_left <= _FEW_LEFT)
            self.waste |= rival.waste
            self.lone |= rival.tops & rival.bases
            self.played_by_any |= rival.home
            self.played_by_all &= rival.home
            self.fewest_left = min(self.fewest_left, rival.nerts_left)

    def going_up(self, wanted: Cards) -> Cards:
        """The rivals' cards that can go to a foundation now, or straight after one another."""
        going = wanted & self.exposed
        going |= next_in_suit(going) & self.exposed
        return going | next_in_suit(going) & self.exposed

    def imminent(self, wanted: Cards) -> Cards:
        """The cards that will have a foundation once the rivals have played those `going_up`."""
        return next_in_suit(self.going_up(wanted)) & ~wanted
