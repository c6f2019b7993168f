"""Ways of playing. A style picks a move from what lies face up, and never sees the rest."""

from nerts_cli.engine.styles.guide import Guide
from nerts_cli.engine.styles.habits import Flawed, Habits
from nerts_cli.engine.styles.pouncer import Pouncer
from nerts_cli.engine.styles.sharp import Sharp
from nerts_cli.engine.styles.style import Style
from nerts_cli.engine.styles.weights import Weights

STYLES: dict[str, Style] = {
    "waste-filler": Flawed(fills_from_waste=100),
    "careless": Flawed(overlooks=25, misses_merges=85, fills_from_waste=20),
    "no-merge": Flawed(misses_merges=100),
    "casual": Flawed(overlooks=10, misses_merges=60),
    "steady": Habits(picky=False),
    "pouncer": Pouncer(),
    "choosy": Habits(picky=True),
    "guide": Guide(),
    "sharp": Sharp(Weights()),
}
