"""The levels, which say how good the rivals are. Each sets both their style and their pace."""

from dataclasses import dataclass

CUSTOM = "custom"  # a style or pace set by hand, or a table of unlike rivals


@dataclass(frozen=True)
class Level:
    """A named strength of rivals."""

    name: str
    style: str  # a key of `STYLES`
    pace_ms: int


LEVELS = {
    level.name: level
    for level in (
        Level("beginner", "careless", 7000),
        Level("easy", "casual", 4500),
        Level("medium", "steady", 3000),
        Level("hard", "choosy", 1800),
        Level("expert", "sharp", 1000),
    )
}
