"""Prints the results of `nerts arena`."""

from rich.table import Table

from nerts_cli.engine.rules import Rules
from nerts_cli.match.arena import Results
from nerts_cli.terminal.look import Look


def show_results(results: Results, rules: Rules, rounds: int) -> None:
    look = Look.detect()
    table = Table(box=None, header_style="muted")
    table.add_column("player")
    for heading in ("wins" if rules.first_out else "margin", "95% interval", "out first"):
        table.add_column(heading, justify="right")
    for seat in results.seats:
        shown = ".1%" if rules.first_out else ".2f"
        margin = f"{seat.margin:{'' if rules.first_out else '+'}{shown}}"
        interval = look.safe(f"± {seat.interval_95:{shown}}")
        table.add_row(look.safe(seat.name), margin, interval, f"{seat.out_first:.1%}")
    console = look.console()
    console.print(table)
    played = f"{rounds:,} round{'s' * (rounds > 1)}"
    summary = f" {played} of {rules.name}, {results.rounds_per_s:,.0f} a second."
    if not rules.first_out:
        summary += "\n Margin is a round's score less the mean of the rivals' scores."
    console.print(summary, style="muted")
