"""The styles, or ways of playing. Each picks a move from what lies face up, and sees no more.

- `style`: the base class, and the `Sight` that a style is given
- `habits`: the usual advice, followed well or with lapses
- `pouncer`: the usual advice, with races first
- `guide`: the numbered rules that the coach teaches
- `sharp`: the strongest style, which scores moves by `features` and `weights`
- `choices`: lists the sensible moves
- `outlook`: what the rivals show
- `ways`: how near a card is to going up
"""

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
