"""Reads a position for `nerts hint`, from text, flags or the current game, and words its advice."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from nerts_cli.coach.advice import Advice, deliberate
from nerts_cli.coach.weighing import Thinking, finish
from nerts_cli.coach.words.hints import alternative, explain
from nerts_cli.engine.moves import TURN
from nerts_cli.engine.rules import MAX_PLAYERS, RANGES
from nerts_cli.engine.view import View
from nerts_cli.errors import InputError
from nerts_cli.notation.commands import format_plan
from nerts_cli.notation.positions import Position, parse_position
from nerts_cli.notation.rules import parse_number
from nerts_cli.store.settings import Settings
from nerts_cli.ui.frame import Note
from nerts_cli.ui.words.moves import to_type

if TYPE_CHECKING:
    from nerts_cli.store.database import Store

_DIGITS = 4
_EXAMPLE = '  nerts hint --nerts qc+8 --pile "ks qh" --pile 8s --pile 7h --pile -'
NO_POSITION = (
    "No round is in progress. Give a position as a file, on standard input or as flags:\n"
    + _EXAMPLE
)
NO_KEYBOARD = (
    "--new asks for the cards at a keyboard, and has no JSON. Give a script's position as a file,"
    f" on standard input or as flags:\n{_EXAMPLE}"
)


def flag_lines(
    rows: Mapping[str, str | None], piles: Sequence[str], rivals: Sequence[str]
) -> list[tuple[str, str]]:
    """Turns the flags into the lines of a position, each with the flag that it came from."""
    lines = [(f"--{key}", f"{key}: {cards}") for key, cards in rows.items() if cards is not None]
    lines += [(f"--pile {n}", f"pile {n}: {cards}") for n, cards in enumerate(piles, 1)]
    for number, cards in enumerate(rivals, 1):
        lines += [(f"--rival {number}", "[rival]"), (f"--rival {number}", f"nerts: {cards}")]
    return [(flag, " ".join(line.split())) for flag, line in lines]


class PositionReader:
    """Reads positions under the command's settings and flags."""

    def __init__(
        self, settings: Settings, with_flags: Callable[[View], View], opponents: str | None
    ) -> None:
        """`with_flags` lays the command's rule flags over the rules that a position states."""
        self.settings, self._with_flags = settings, with_flags
        self.opponents = (
            None if opponents is None else parse_number("opponents", opponents, 0, MAX_PLAYERS - 1)
        )
        self.from_game = False  # whether the position came from the current game

    def parse(self, text: str, names: Sequence[str] = ()) -> Position:
        position = parse_position(
            text, rules=self.settings.rules, rivals=self.opponents, names=names
        )
        return replace(position, view=self._with_flags(position.view))

    def from_flags(self, lines: list[tuple[str, str]]) -> Position:
        fewest = RANGES["work_piles"][0]
        if not {"--nerts", f"--pile {fewest}"} <= {flag for flag, _ in lines}:
            raise InputError(
                f"Give --nerts, and --pile for each of at least {fewest} work piles, "
                f"with - for a space:\n{_EXAMPLE}"
            )
        return self.parse("\n".join(line for _, line in lines), [flag for flag, _ in lines])

    def from_store(self, store: "Store") -> Position | None:
        """Returns the round in progress, if there is one, and marks it as assisted."""
        from nerts_cli.match.game import Game
        from nerts_cli.store.games import latest_game_id, load_game, mark_helped, own_seat

        game_id = latest_game_id(store)
        if game_id is None or (game := Game(load_game(store, game_id))).round.over:
            return None
        self.from_game = True
        mark_helped(store, game_id, len(game.record.rounds))
        help_is = (
            "With this help, the match wins no rung" if game.record.rung else "It counts as help"
        )
        note = (
            f"This is round {game.round_number} of your current game, at its last move. {help_is}."
        )
        view = game.round.view(own_seat(store, game_id), recall=True)
        return Position(view, (note,), recall=self.settings.recall)


@dataclass(frozen=True)
class Budget:
    """How many playouts the coach may spend on a hint, and with which seed."""

    playouts: int
    seed: int

    def advise(self, position: Position, priced: bool = True) -> Advice:
        """Works the advice out at once. With `priced`, every alternative gets its cost."""
        view, recall = position.view, position.recall
        return finish(deliberate(view, self.playouts, self.seed, recall=recall, priced=priced))

    def deliberate(self, view: View) -> Thinking[Advice]:
        """Works the advice out a slice at a time, as a background job."""
        return deliberate(view, self.playouts, self.seed)

    def as_json(self, position: Position) -> dict[str, object]:
        return as_json(self.advise(position), position.assumptions)


def as_json(advice: Advice, assumptions: Sequence[str] = ()) -> dict[str, object]:
    options = [
        {
            "plan": format_plan(option.plan.moves, advice.view),
            "loss": round(option.loss, _DIGITS),
            "error": round(option.error, _DIGITS),
        }
        for option in advice.options
    ]
    plan = format_plan(advice.best.plan.moves, advice.view)
    return {
        "move": plan[0],
        "plan": plan,
        "reason": explain(advice),
        "theme": advice.best.theme,
        "unit": advice.unit,
        "playouts": advice.playouts,
        "options": options,
        "assumptions": assumptions,
    }


def hint_note(advice: Advice, view: View, quick: bool = False, playing: bool = True) -> Note:
    """Returns a note on what to type, and why. Unless `playing`, it names no key to press."""
    moves = advice.best.plan.moves
    if moves == (TURN,) and playing:
        return Note(explain(advice), "coach", f"Press {'Space' if quick else 'Enter'}:")
    return Note(explain(advice), "coach", f"Type {to_type(moves, view, quick)}:")


def alternative_notes(
    advice: Advice, view: View, most: int | None = None, quick: bool = False
) -> list[Note]:
    """Returns a note for each other plan, best first, with what it costs and why."""
    if not (others := advice.options[1:][:most]):
        return [Note("There is no other sensible move.", "muted")]
    leads = [f"Or {to_type(option.plan.moves, view, quick)}:" for option in others]
    width = max(map(len, leads))
    return [
        Note(alternative(advice, option), "key", lead.ljust(width))
        for option, lead in zip(others, leads, strict=True)
    ]
