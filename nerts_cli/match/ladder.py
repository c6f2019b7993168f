"""The ladder: ten tables, each harder than the last, of rivals with habits that can be used."""

from dataclasses import dataclass

# Slow rivals make long rounds, so the low rungs are played to fewer points.
_TARGETS = {1: 10, 5: 20, 8: 30}  # from that rung on


@dataclass(frozen=True)
class Character:
    """A named rival on the ladder, with a habit that the player can learn to use."""

    name: str
    style: str  # a key of `STYLES`
    habit: str
    use: str  # what the player can do about it
    time_share: float = 1  # their pace, as a multiple of the rung's
    handicap: int = 0


@dataclass(frozen=True, order=True)
class Rung:
    """One table of the ladder: its rivals and their pace."""

    number: int
    name: str
    pace_ms: int
    # In turns nobody is hurried, so the player is given a pace, and only judgement can climb.
    turn_pace_ms: int
    rivals: tuple[Character, ...]  # the first is the one to watch

    @property
    def level(self) -> str:
        """The level name that is stored with each round, and marks it as one of the ladder's."""
        return f"rung {self.number}"

    @property
    def target(self) -> int:
        return _TARGETS[max(first for first in _TARGETS if first <= self.number)]

    def pace_of(self, rival: Character) -> int:
        return int(round(self.pace_ms * rival.time_share, -2))


GUS = Character(
    "Gus",
    "steady",
    "takes his time",
    "When you both show the same card, the place is yours.",
    time_share=1.4,
)
DOT = Character(
    "Dot",
    "careless",
    "daydreams past one play in four",
    "A place that she could have taken may still be open.",
)
NORM = Character(
    "Norm",
    "no-merge",
    "never merges two piles",
    "Merge yours: each space is one Nerts card fewer.",
)
ZIP = Character(
    "Zip",
    "careless",
    "is fast and careless",
    "He sends cards up and forgets his merges: follow his cards.",
    time_share=0.7,
)
STAN = Character(
    "Stan",
    "steady",
    "plays whatever fits",
    "When he shows a card that can go up, get the next one ready.",
)
KIT = Character(
    "Kit",
    "pouncer",
    "pounces on every race",
    "Open a place and take it in one go, or she gets there first.",
    time_share=1.25,
)
SID = Character(
    "Sid",
    "steady",
    "starts with four fewer Nerts cards",
    "He can end a round early, so put your Nerts card first.",
    time_share=1.25,
    handicap=-4,
)
PIA = Character(
    "Pia",
    "choosy",
    "turns past needless builds",
    "Copy her: build only toward your Nerts card or a merge.",
)
MAX = Character(
    "Max", "sharp", "weighs every move", "You will not outthink him, so play each chain in one go."
)
VIV = Character(
    "Viv",
    "sharp",
    "waits a beat for a place to open",
    "Do the same when a rival shows the card before yours.",
)
REX = Character(
    "Rex", "sharp", "builds only with a reason", "Before you build, ask which card it will free."
)

# The paces are set by the benchmark, to give steps of one size both live and in turns.
RUNGS = tuple(
    Rung(number, *rung)
    for number, rung in enumerate(
        (
            ("First Deal", 8000, 6800, (GUS, DOT, NORM)),
            ("Sunday Tea", 7100, 5400, (NORM, DOT, STAN)),
            ("The Hare", 5500, 4400, (ZIP, GUS, NORM)),
            ("The Cat", 4600, 4200, (KIT, DOT, NORM)),
            ("Head Start", 3500, 3100, (SID, ZIP, NORM)),
            ("Family Night", 2700, 2600, (STAN, KIT, ZIP)),
            ("Short Piles", 2200, 2200, (PIA, SID, STAN)),
            ("The Club", 1700, 1900, (KIT, PIA, ZIP)),
            ("The Final", 1250, 1500, (MAX, KIT, PIA)),
            ("The Experts", 1000, 1250, (MAX, VIV, REX)),
        ),
        start=1,
    )
)


def rung_at(level: str) -> Rung | None:
    """The rung that a stored round was played on, if any."""
    return next((rung for rung in RUNGS if rung.level == level), None)


def rung_for(pace_ms: int) -> Rung:
    """The highest rung whose rivals are no quicker than `pace_ms`, or else the first."""
    return next((rung for rung in reversed(RUNGS) if rung.pace_ms >= pace_ms), RUNGS[0])


def rung_after(won: int) -> Rung:
    """The rung to play after winning `won` of them. The top one can be played again."""
    return RUNGS[min(won, len(RUNGS) - 1)]
