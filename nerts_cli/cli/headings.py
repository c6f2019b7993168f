"""Lists the commands and flags in `--help` under headings, with the usual ones first."""

from typing import Any

from typer.core import TyperCommand, TyperGroup

_TOOLS = "Tools for studying the game"
_HEADINGS = {
    "Play": ("play", "hint", "deck"),
    "Train": ("puzzle", "train", "learn", "review", "stats"),
    "With your family": ("score", "people", "host", "join"),
    "Rules, settings and data": ("rules", "config", "history", "export", "import", "restore"),
    _TOOLS: ("solve", "arena"),
}
_PUZZLE_HEADINGS = {
    "Puzzles": ("daily", "drill", "mistakes", "rush", "show"),
    "Drills for seeing plays sooner": ("spot", "flip", "watch"),
    _TOOLS: ("export", "mine"),
}
_INDENTS = 6  # before a name, after it, and at the right


class Commands(TyperGroup):
    """The help of `nerts` and `nerts puzzle`. A command that has no heading is listed last."""

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        left = dict(self.commands)
        room = formatter.width - _INDENTS - max(map(len, left))
        headings = _PUZZLE_HEADINGS if self.name == "puzzle" else _HEADINGS
        for heading, names in (headings | {"Other commands": tuple(left)}).items():
            if rows := [(n, left.pop(n).get_short_help_str(room)) for n in names if n in left]:
                with formatter.section(heading):
                    formatter.write_dl(rows)


class Command(TyperCommand):
    """Help that groups flags by `rich_help_panel`, which Typer's plain help would ignore."""

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Arguments": [], "Options": []}
        for parameter in self.get_params(ctx):
            if row := parameter.get_help_record(ctx):
                usual = "Arguments" if parameter.param_type_name == "argument" else "Options"
                heading = getattr(parameter, "rich_help_panel", None) or usual
                sections.setdefault(heading, []).append(row)
        for heading, rows in sections.items():
            if rows:
                with formatter.section(heading):
                    formatter.write_dl(rows)
