"""The house rules: the switches that differ between tables, and the presets that set them."""

from dataclasses import dataclass
from typing import Annotated

from nerts_cli.errors import InputError

MAX_PLAYERS = 8


class Words:
    """A switch that takes one of some words. `meaning` uses each of them."""

    def __init__(self, meaning: str, *words: str) -> None:
        self.meaning = meaning
        self.values = words
        self.allowed = " or ".join(words)


class Number:
    """A switch that takes a whole number."""

    def __init__(self, meaning: str, least: int, most: int) -> None:
        self.values = range(least, most + 1)
        self.allowed = f"from {least} to {most}"
        self.meaning = f"{meaning}: {least} to {most}"


@dataclass(frozen=True)
class Rules:
    """A preset's name and every switch. Raises `InputError` for a value that is not allowed.

    This is the one list of switches: each is a flag, a setting and a position key by being here.
    The fields' names and words are stored with every game, so they never change.
    """

    name: str = "standard"
    stacks: Annotated[
        str, Words("what moves between work piles: any run, whole piles", "any", "whole")
    ] = "any"
    call: Annotated[
        str, Words("calling Nerts: optional, or auto at your last card", "optional", "auto")
    ] = "optional"
    scoring: Annotated[
        str, Words("what wins the game: points, or being first-out", "points", "first-out")
    ] = "points"
    penalty: Annotated[int, Number("points lost for each Nerts card left", 0, 100)] = 2
    call_bonus: Annotated[int, Number("points for going out", 0, 1000)] = 0
    king_bonus: Annotated[int, Number("points for each King on a foundation", 0, 1000)] = 0
    target: Annotated[int, Number("points that win the game", 1, 100_000)] = 100
    stuck: Annotated[
        str,
        Words(
            "if all stuck: rotate, single, shuffle or score", "rotate", "single", "shuffle", "score"
        ),
    ] = "rotate"
    nerts_size: Annotated[int, Number("cards in the Nerts pile", 1, 20)] = 13
    work_piles: Annotated[int, Number("work piles", 4, 6)] = 4
    spaces: Annotated[
        str, Words("what a space takes: any card, or nerts cards", "any", "nerts")
    ] = "any"
    flip: Annotated[str, Words("cards in a turn of the stock: 3 or 1", "3", "1")] = "3"

    def __post_init__(self) -> None:
        for name, switch in SWITCHES.items():
            if (value := self.value_of(name)) not in switch.values:
                raise InputError(f"{name} must be {switch.allowed}, not {value!r}")

    def value_of(self, switch: str) -> str | int:
        value: str | int = getattr(self, field_of(switch))
        return value

    @property
    def first_out(self) -> bool:
        return self.scoring == "first-out"

    @property
    def pile_name(self) -> str:
        """What this table calls the Nerts pile."""
        return "off-pile" if self.name == "racing-demon" else "Nerts"

    @property
    def pile_in_full(self) -> str:
        """The pile's name where no word such as `card` follows: "Nerts pile" or "off-pile"."""
        return self.pile_name if self.pile_name.endswith("pile") else f"{self.pile_name} pile"


def field_of(switch: str) -> str:
    return switch.replace("-", "_")


# By the names that people type, such as "call-bonus".
SWITCHES: dict[str, Words | Number] = {
    field.replace("_", "-"): annotation.__metadata__[0]
    for field, annotation in Rules.__annotations__.items()
    if field != "name"
}
# By the names of the fields.
WORDS = {field_of(name): s.values for name, s in SWITCHES.items() if isinstance(s, Words)}
RANGES = {
    field_of(name): (s.values[0], s.values[-1])
    for name, s in SWITCHES.items()
    if isinstance(s, Number)
}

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
