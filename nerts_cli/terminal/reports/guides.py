"""Prints the rules in force and the strategy guide."""

from importlib.resources import files

from rich.markdown import Markdown
from rich.segment import Segment
from rich.table import Table
from rich.text import Text
from rich.theme import Theme

from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.notation.rules import format_switches
from nerts_cli.notation.words import listed
from nerts_cli.store.settings import load_settings
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.printing import instructions, print_lines, report_console
from nerts_cli.training.house_advice import advice_for
from nerts_cli.ui.frame import WIDTH
from nerts_cli.ui.words.rules import explain

_WIDEST = 100


def show_rules(rules: Rules) -> None:
    changed = [f"{switch} {value}" for switch, value in format_switches(rules).items()]
    table = Table.grid(padding=(0, 2))
    table.add_column(style="cyan", overflow="fold")
    table.add_column(overflow="fold")
    for topic, words in (explain(rules) | {"Best play": advice_for(rules)}).items():
        table.add_row(topic, instructions(words))
    console = report_console()
    console.width = min(console.width, _WIDEST)
    title = f"The {rules.name} rules" + (f", with {listed(changed)}" if changed else "")
    console.print(Text(title, "bold"), "", table, "", sep="\n")
    switches = (f"{switch}={value}" for switch, value in format_switches(rules, every=True).items())
    console.print(f"Switches: {' '.join(switches)}", style="dim")
    others = ", ".join(name for name in PRESETS if name != rules.name)
    console.print(f"Other rules: {others}.")
    console.print(instructions("Make one your default with `nerts config rules NAME`."))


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
