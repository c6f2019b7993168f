"""In `--help`, the commands that a player needs come first, and the tools stand apart."""

from typing import Any

from typer.core import TyperGroup

_TOOLS = ("arena", "solve", "mine")
_INDENTS = 6  # before a name, after it, and at the right


class Commands(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        usual = {name: each for name, each in self.commands.items() if name not in _TOOLS}
        tools = {name: each for name, each in self.commands.items() if name in _TOOLS}
        for name, group in usual.items():
            if isinstance(group, TyperGroup):
                tools |= {f"{name} {n}": each for n, each in group.commands.items() if n in _TOOLS}
        for heading, commands in (("Commands", usual), ("Tools for studying the game", tools)):
            room = formatter.width - _INDENTS - max(map(len, commands))
            with formatter.section(heading):
                formatter.write_dl([(n, c.get_short_help_str(room)) for n, c in commands.items()])
