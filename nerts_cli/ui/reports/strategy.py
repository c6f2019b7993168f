"""The strategy guide, from the same text as the manual."""

from importlib.resources import files

from rich.markdown import Markdown

from nerts_cli.ui.board import WIDTH
from nerts_cli.ui.look import Look


def show_strategy() -> None:
    look = Look.detect()
    guide = files("nerts_cli.docs").joinpath("strategy.md").read_text(encoding="utf-8")
    # The method is for readers of the repository, who can run it.
    for_players = guide.split("\n## Method")[0]
    text = look.spell(look.paint(for_players)).plain
    console = look.console()
    console.print(Markdown(text, hyperlinks=False), width=min(console.width, WIDTH))
