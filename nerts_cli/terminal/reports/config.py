"""What `nerts config` prints."""

from rich.table import Table
from rich.text import Text

from nerts_cli.errors import InputError
from nerts_cli.notation.rules import SWITCHES
from nerts_cli.store.folders import database_path, settings_path
from nerts_cli.store.settings import KEYS, Value, check_settings, find_key, settings_of, value_of
from nerts_cli.store.settings_file import read_settings_file
from nerts_cli.terminal.printing import instructions, printable, report_console, warn


def show_settings() -> None:
    """Shows what it can of a file with bad values, and then raises `InputError` for those."""
    values, problems = check_settings(read_settings_file())
    settings = settings_of(values)
    table = Table(box=None, pad_edge=False, header_style="bold")
    table.add_column("setting", style="cyan", overflow="fold")
    table.add_column("value", overflow="fold")
    table.add_column("meaning", overflow="fold")
    for key, about in KEYS.items():
        value = Text(_format(value_of(settings, key)))
        if key in problems:
            value = Text("(bad)", "red")
        elif key in values:
            value = Text(f"{value.plain} *", "bold green")
        if key == "rules":
            table.add_row()
        table.add_row(key, value, about.meaning)
    console = report_console()
    console.print(table)
    how = "Change one with `nerts config level easy`; `nerts config unset level` undoes it."
    console.print(instructions(f"\n{how}"))
    if values:
        console.print("A * marks what you have set.")
    console.print(f"Settings: {printable(settings_path())}", soft_wrap=True)
    console.print(f"Games:    {printable(database_path())}", soft_wrap=True)
    if problems:
        raise InputError("\n".join(_located(problems)))


def show_setting(name: str) -> None:
    """Prints one setting's bare value, for scripts."""
    key = find_key(name)
    values, problems = check_settings(read_settings_file())
    if key in problems:
        raise InputError(*_located({key: problems[key]}))
    print(_format(value_of(settings_of(values), key)))
    warn(_located(problems))


def show_change(key: str) -> None:
    """Says what a setting is, after it has been set or unset."""
    values, problems = check_settings(read_settings_file())
    if key not in KEYS:
        said = f"Removed {printable(key)}."
    else:
        value = _format(value_of(settings_of(values), key))
        said = (
            f"{key} is now {value}." if key in values else f"{key} is back to its default: {value}."
        )
    switches = [f"{name} {value}" for name, value in values.items() if name in SWITCHES]
    if key == "rules" and switches:
        said += f" Switches that you have set still apply: {', '.join(switches)}."
    report_console().print(said)
    warn(_located(problems))


def _located(problems: dict[str, str]) -> list[str]:
    return [f"{settings_path()}: {problem}" for problem in problems.values()]


def _format(value: Value | None) -> str:
    if value is None or value in ((), []):
        return "unset"
    if isinstance(value, list):
        return printable(", ".join(value))
    return f"{value:g}" if isinstance(value, float) else str(value).lower()
