"""The strategy guide, from the same text as the manual."""

from importlib.resources import files

from rich.markdown import Markdown
from rich.segment import Segment
from rich.text import Text
from rich.theme import Theme

from nerts_cli.app.frame import WIDTH
from nerts_cli.store.settings import load_settings
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.printing import print_lines


def show_strategy(plain: bool = False) -> None:
    settings = load_settings()
    look = Look.detect(settings.ascii)
    guide = files("nerts_cli.docs").joinpath("strategy.md").read_text(encoding="utf-8")
    console = look.console(width=WIDTH)
    console.push_theme(Theme({"markdown.code": console.get_style("key")}, inherit=False))
    lines = console.render_lines(Markdown(look.safe(guide), code_theme="ansi_dark"), pad=False)
    texts = map(_text, lines)
    print_lines((Text(text.plain) for text in texts) if plain or settings.plain else texts, look)


def _text(line: list[Segment]) -> Text:
    return Text.assemble(*((segment.text, segment.style or "") for segment in line))
