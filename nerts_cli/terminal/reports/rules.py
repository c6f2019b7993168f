"""`nerts rules`."""

from rich.table import Table
from rich.text import Text

from nerts_cli.app.rules import explain
from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.notation.rules import format_switches
from nerts_cli.notation.words import listed
from nerts_cli.terminal.printing import instructions, report_console
from nerts_cli.training.house_advice import advice_for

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
