"""The ladder: ten tables, each harder than the last, of rivals with habits that can be used."""

from dataclasses import dataclass

TARGET = 30  # points, which takes about two rounds


@dataclass(frozen=True)
class Character:
    name: str
    style: str  # a key of `STYLES`
    habit: str
    use: str  # what the player can do about it
    time_share: float = 1  # of the rung's pace, which a move takes them
    handicap: int = 0


@dataclass(frozen=True)
class Rung:
    number: int
    name: str
    pace_ms: int
    # In turns nobody is hurried, so the player is given a pace, and only judgement can climb.
    turn_pace_ms: int
    rivals: tuple[Character, ...]  # the first is the one to watch

    @property
    def level(self) -> str:
        """As stored with each round, which is how a match is known for one of the ladder's."""
        return f"rung {self.number}"

    def pace_of(self, rival: Character) -> int:
        return round(self.pace_ms * rival.time_share / 50) * 50


DOT = Character("Dot", "careless", "daydreams past her plays", "Take the place that she misses.")
PHIL = Character(
    "Phil",
    "waste-filler",
    "fills spaces from his waste",
    "Give yours to your Nerts card.",
)
NORM = Character("Norm", "no-merge", "never merges two piles", "Merge, and you go out first.")
ZIP = Character(
    "Zip", "careless", "is fast and careless", "Follow the cards that he sends up.", time_share=0.7
)
STAN = Character("Stan", "steady", "plays whatever fits", "Be ready with the card after his.")
KIT = Character("Kit", "pouncer", "pounces on every race", "Open it and take it in one line.")
SID = Character(
    "Sid",
    "steady",
    "starts four cards ahead",
    "Rounds are short: Nerts card first.",
    time_share=1.25,
    handicap=-4,
)
PIA = Character("Pia", "choosy", "builds only for her Nerts card", "Keep your piles as short.")
MAX, VIV, REX = (
    Character(name, "sharp", habit, use)
    for name, habit, use in (
        ("Max", "overlooks nothing", "Take a shared card before a safe one."),
        ("Viv", "waits for a place to open", "Open none for the card in her waste."),
        ("Rex", "plays as the coach would", "Only speed is left."),
    )
)

RUNGS = tuple(
    Rung(number, *rung)
    for number, rung in enumerate(
        (
            ("First Deal", 9000, 6000, (PHIL, DOT, NORM)),
            ("Sunday Tea", 7000, 5000, (NORM, DOT, STAN)),
            ("The Hare", 5500, 4200, (ZIP, NORM, PHIL)),
            ("The Cat", 4300, 3600, (KIT, DOT, NORM)),
            ("Head Start", 3400, 3000, (SID, ZIP, NORM)),
            ("Family Night", 2700, 2500, (STAN, KIT, ZIP)),
            ("Short Piles", 2100, 2000, (PIA, SID, STAN)),
            ("The Club", 1600, 1600, (KIT, PIA, ZIP)),
            ("The Final", 1300, 1300, (MAX, KIT, PIA)),
            ("The Experts", 1000, 1000, (MAX, VIV, REX)),
        ),
        start=1,
    )
)


def rung_at(level: str) -> Rung | None:
    """The rung that a stored round was played on, if any."""
    return next((rung for rung in RUNGS if rung.level == level), None)


def rung_after(won: int) -> Rung:
    """The one to play with so many won. The top one can be played again."""
    return RUNGS[min(won, len(RUNGS) - 1)]
