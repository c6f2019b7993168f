"""Where the position for a hint comes from: a file, flags, a pipe, the current game, or asking."""

import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from nerts_cli.engine.rules import RANGES
from nerts_cli.engine.view import View
from nerts_cli.errors import InputError
from nerts_cli.notation.positions import Position, parse_position, read_text
from nerts_cli.store.settings import Settings, parse_setting

_EXAMPLE = '  nerts hint --nerts qc+8 --pile "ks qh" --pile 8s --pile 7h --pile -'
_NO_POSITION = (
    "No round is in progress. Give a position as a file, on standard input or as flags:\n"
    + _EXAMPLE
)


def flag_lines(
    rows: Mapping[str, str | None], piles: Sequence[str], rivals: Sequence[str]
) -> list[tuple[str, str]]:
    """The lines of a position, each with the flag that it came from."""
    lines = [(f"--{key}", f"{key}: {cards}") for key, cards in rows.items() if cards is not None]
    lines += [(f"--pile {n}", f"pile {n}: {cards}") for n, cards in enumerate(piles, 1)]
    for number, cards in enumerate(rivals, 1):
        lines += [(f"--rival {number}", "[rival]"), (f"--rival {number}", f"nerts: {cards}")]
    return [(flag, " ".join(line.split())) for flag, line in lines]


class Reader:
    def __init__(
        self, settings: Settings, with_flags: Callable[[View], View], opponents: str | None
    ) -> None:
        """`with_flags` lays the command's rule flags over the rules that a position states."""
        self._settings, self._with_flags = settings, with_flags
        self._opponents = None if opponents is None else int(parse_setting("opponents", opponents))
        self.from_game = False  # whether `find` took the position from the current game

    def parse(self, text: str) -> Position:
        position = parse_position(text, rules=self._settings.rules, rivals=self._opponents)
        return replace(position, view=self._with_flags(position.view))

    def from_flags(self, lines: list[tuple[str, str]]) -> Position:
        fewest = RANGES["work_piles"][0]
        if not {"--nerts", f"--pile {fewest}"} <= {flag for flag, _ in lines}:
            raise InputError(
                f"Give --nerts, and --pile for each of at least {fewest} work piles, "
                f"with - for a space:\n{_EXAMPLE}"
            )
        try:
            return self.parse("\n".join(line for _, line in lines))
        except InputError as error:
            flags = {f"line {number}": flag for number, (flag, _) in enumerate(lines, 1)}
            named = re.sub(r"line \d+", lambda line: flags.get(line[0], line[0]), str(error))
            raise InputError(named) from None

    def find(self, file: str | None, asks: bool) -> Position:
        if file is not None:
            return self.parse(read_text(file))
        at_keyboard = sys.stdin is not None and sys.stdin.isatty()
        if not at_keyboard and (piped := read_text("-")).strip():
            return self.parse(piped)
        if position := self._current_game():
            self.from_game = True
            return position
        if at_keyboard and asks:
            from nerts_cli.ui.hint.interview import interview

            if position := interview(self.parse, self._settings.rules.work_piles):
                return position
        raise InputError(_NO_POSITION)

    def _current_game(self) -> Position | None:
        from nerts_cli.match.game import Game
        from nerts_cli.store.database import open_store
        from nerts_cli.store.games import has_played, load_game
        from nerts_cli.ui.reports.printing import warn

        store = open_store()
        game = Game(load_game(store)) if has_played(store) else None
        warn(store.take_warnings())
        if game is None or game.round.over:
            return None
        note = f"This is round {game.round_number} of your current game, at its last move."
        return Position(game.round.view(self._settings.recall), (note,))
