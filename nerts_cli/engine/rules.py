"""The switches that differ between tables, and the named sets of them."""

from dataclasses import dataclass

from nerts_cli.errors import InputError

MAX_PLAYERS = 8

WORDS = {
    "stacks": ("any", "whole"),
    "call": ("optional", "auto"),
    "scoring": ("points", "first-out"),
    "stuck": ("rotate", "single", "score"),
}
RANGES = {
    "penalty": (0, 100),
    "call_bonus": (0, 1000),
    "king_bonus": (0, 1000),
    "target": (1, 100_000),
    "nerts_size": (1, 20),
    "work_piles": (4, 6),
}


@dataclass(frozen=True)
class Rules:
    """A preset's name and every switch. Raises `InputError` for a value that is not allowed."""

    name: str = "standard"
    stacks: str = "any"
    call: str = "optional"
    scoring: str = "points"
    penalty: int = 2
    call_bonus: int = 0
    king_bonus: int = 0
    target: int = 100
    stuck: str = "rotate"
    nerts_size: int = 13
    work_piles: int = 4

    def __post_init__(self) -> None:
        for switch, words in WORDS.items():
            if (word := getattr(self, switch)) not in words:
                raise InputError(f"{switch} must be {' or '.join(words)}, not {word!r}")
        for switch, (least, most) in RANGES.items():
            if not least <= (number := getattr(self, switch)) <= most:
                key = switch.replace("_", "-")
                raise InputError(f"{key} must be from {least} to {most}, not {number}")

    @property
    def first_out(self) -> bool:
        return self.scoring == "first-out"

    @property
    def pile_name(self) -> str:
        """What this table calls the Nerts pile."""
        return "off-pile" if self.name == "racing-demon" else "Nerts"


STANDARD = Rules()
PRESETS = {
    rules.name: rules
    for rules in (
        STANDARD,
        Rules("family", call="auto", scoring="first-out", stuck="single"),
        Rules("peanuts", stacks="whole", target=150),
        Rules("racing-demon", call="auto", penalty=1, call_bonus=10, king_bonus=5),
    )
}
OTHER_NAMES = dict.fromkeys(("nerts", "nertz", "pounce", "nuts", "grouch", "squeal"), STANDARD)
