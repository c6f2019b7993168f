"""The strategy guide, from the same text as the manual."""

import re
from collections.abc import Iterator
from importlib.resources import files

from rich.text import Text

from nerts_cli.store.settings import load_settings
from nerts_cli.ui.board.cards import line, rule
from nerts_cli.ui.look import Look
from nerts_cli.ui.page import Grid, Page, draw_grid, read_page, wrapped

_MARGIN = 1
_BLOCK = re.compile(r"```.*?```|\S.*?(?=\n\n|\Z)", re.DOTALL)
_MARKED = re.compile(r"(\*\*.+?\*\*|`.+?`)")


def show_strategy(plain: bool = False) -> None:
    settings = load_settings()
    look, plain = Look.detect(settings.ascii), plain or settings.plain
    guide = files("nerts_cli.docs").joinpath("strategy.md").read_text(encoding="utf-8")
    # The method is for readers of the repository, who can run it.
    for_players = guide.split("\n## Method")[0].strip()
    console = look.console()
    for number, block in enumerate(_BLOCK.findall(for_players)):
        for each in [Text()] * bool(number) + list(_lines(block, look, plain)):
            each.rstrip()
            console.print(look.spell(each), soft_wrap=True)


def _lines(block: str, look: Look, plain: bool) -> Iterator[Text]:
    """A heading, an example, a table or a paragraph: the guide has nothing else."""
    if block.startswith("#"):
        title = block.lstrip("# ")
        yield look.paint(title) if plain else rule(title)
    elif block.startswith("```"):
        for each in block.splitlines()[1:-1]:
            drawn = look.paint(each, "muted")
            drawn.highlight_regex("#.*", "good")
            yield line((_MARGIN + 2, drawn))
    elif block.startswith("|"):
        headings, _, *rows = (
            tuple(cell.strip() for cell in row.strip("|").split("|")) for row in block.splitlines()
        )
        grid = Grid(tuple(rows), headings)
        read = map(look.paint, read_page(Page(f"{headings[0]}:", (grid,))))
        yield from read if plain else (line((_MARGIN, row)) for row in draw_grid(grid, look))
    else:
        parts = _MARKED.split(" ".join(block.split()))
        styles = {"*": "strong", "`": "key"}
        painted = (look.paint(part.strip("*"), styles.get(part[:1], "plain")) for part in parts)
        yield from wrapped(Text().join(painted), look, _MARGIN)
