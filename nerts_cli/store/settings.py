"""The player's defaults: what each setting means, and the values that it takes."""

from collections.abc import Callable, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from nerts_cli.engine.rules import MAX_PLAYERS, PRESETS, STANDARD, SWITCHES, WORDS, Rules, field_of
from nerts_cli.errors import InputError
from nerts_cli.match.levels import LEVELS
from nerts_cli.match.record import SORTED, TABLES
from nerts_cli.match.seating import check_rivals, parse_handicap
from nerts_cli.notation.paces import parse_pace
from nerts_cli.notation.rules import find_preset, parse_number, parse_switch, with_switches
from nerts_cli.notation.words import did_you_mean, listed, quote
from nerts_cli.store.folders import settings_path
from nerts_cli.store.settings_file import edit_settings_file, read_settings_file

Value = str | int | float | bool | list[str]


@dataclass(frozen=True)
class Settings:
    """The value of every setting."""

    rules: Rules = STANDARD  # the preset, with any switches that are set
    opponents: int = 3
    against: Sequence[str] = ()  # each rival as typed; they take the place of `opponents`
    handicap: int = 0
    level: str = "auto"
    pace: float | None = None  # in seconds, as is `my_pace`
    style: str | None = None
    my_pace: float | None = None
    coach: str = "off"
    recall: bool = False
    marks: bool = True
    quick: bool = False
    turns: bool = False
    plain: bool = False
    four_colour: bool = False
    ascii: bool = False
    fold: bool = False
    table: str = SORTED
    mouse: bool = False
    deck: bool = False
    # By their keys, those that the file or a flag gives, and so are not merely the defaults.
    chosen: frozenset[str] = field(default=frozenset(), compare=False)

    def rules_over(self, usual: Rules) -> Rules:
        """Returns the `usual` rules, changed by any preset or switch that has been chosen."""
        if "rules" in self.chosen or self.rules.name != STANDARD.name:
            return self.rules
        return with_switches(
            usual, {k: self.rules.value_of(k) for k in self.chosen if k in SWITCHES}
        )


def load_settings() -> Settings:
    """Reads the settings. For a broken file it raises `InputError`, and says how to mend it."""
    values, problems = check_settings(read_settings_file())
    for key, problem in problems.items():
        mend = f"`nerts config {key} VALUE` or " if key in KEYS else ""
        raise InputError(
            f"{settings_path()}: {problem}\nMend it with {mend}`nerts config unset {key}`."
        )
    return settings_of(values)


def settings_of(values: Mapping[str, Value]) -> Settings:
    switches = {key: value for key, value in values.items() if key in SWITCHES}
    fields: dict[str, Any] = {
        key.replace("-", "_"): value for key, value in values.items() if key not in SWITCHES
    }
    fields["rules"] = with_switches(find_preset(fields.get("rules", STANDARD.name)), switches)
    return Settings(**fields, chosen=frozenset(values))


def value_of(settings: Settings, key: str) -> Value | None:
    if key == "rules":
        return settings.rules.name
    if key in SWITCHES:
        return settings.rules.value_of(key)
    value: Value | None = getattr(settings, key.replace("-", "_"))
    return value


def check_settings(written: Mapping[str, object]) -> tuple[dict[str, Value], dict[str, str]]:
    """Returns the good values by their proper keys, and the problem with each of the rest."""
    values: dict[str, Value] = {}
    problems: dict[str, str] = {}
    for name, value in written.items():
        try:
            name = find_key(name)
            if name in values:
                raise InputError(f"{name} is set twice.")
            values[name] = parse_setting(name, value)
        except InputError as error:
            problems[name] = str(error)
    return values, problems


def tidy_key(name: str) -> str:
    return name.strip().lower().replace("_", "-").lstrip("-").replace("color", "colour")


def find_key(name: str) -> str:
    """Returns the proper key for a setting's name as typed, or raises `InputError`."""
    if (key := tidy_key(name)) not in KEYS:
        raise InputError(
            f"There is no setting called {quote(name)}.{did_you_mean(key, KEYS)} "
            "`nerts config` lists them."
        )
    return key


def parse_setting(key: str, value: object) -> Value:
    if key == "against" and isinstance(value, dict):  # a table in the file, with a line for each
        value = [f"{name}={kind}" for name, kind in value.items()]
    if key == "against" and isinstance(value, list):
        return check_rivals([str(each) for each in value])
    return KEYS[key].parse(key, str(value).strip())


def choices_of(key: str) -> Sequence[str]:
    """Returns the words that a setting takes: none for a number, or for an unknown key."""
    if key == "style":
        from nerts_cli.engine.styles import STYLES

        return [*STYLES]
    if key in KEYS and KEYS[key].parse is _yes_or_no:
        return ["true", "false"]
    own = {
        "level": ["auto", *LEVELS],
        "coach": ["off", "nudge", "tutor"],
        "table": [*TABLES],
        "rules": [*PRESETS],
    }
    return own.get(key) or WORDS.get(field_of(key), ())


def _one_of(key: str, text: str, choices: Sequence[str]) -> str:
    if text.lower() not in choices:
        raise InputError(
            f"{key} must be {listed(choices, 'or')}, not {quote(text)}."
            + did_you_mean(text, choices)
        )
    return text.lower()


def _yes_or_no(key: str, text: str) -> bool:
    other_words = {"on": "true", "yes": "true", "1": "true"}
    other_words |= {"off": "false", "no": "false", "0": "false"}
    return _one_of(key, other_words.get(text.lower(), text), choices_of(key)) == "true"


def _seconds(key: str, text: str) -> float:
    return parse_pace(text, key) / 1000


def _choice(key: str, text: str) -> str:
    return _one_of(key, text, choices_of(key))


@dataclass(frozen=True)
class Setting:
    """What one setting means, and how its value is read."""

    meaning: str
    parse: Callable[[str, str], Value]


KEYS = {
    "opponents": Setting(
        f"how many rivals, from 0 to {MAX_PLAYERS - 1}",
        lambda key, text: parse_number(key, text, 0, MAX_PLAYERS - 1),
    ),
    "against": Setting(
        "your own rivals, as in Mum=hard Sam=easy-3", lambda _, text: check_rivals([text])
    ),
    "handicap": Setting("more Nerts cards for you, or fewer", lambda _, text: parse_handicap(text)),
    "level": Setting(", ".join(["auto", *LEVELS]), _choice),
    "pace": Setting("rivals' seconds a move, instead of the level's", _seconds),
    "style": Setting("rivals' judgement, instead of the level's", _choice),
    "my-pace": Setting("your seconds a move in turn-based play", _seconds),
    "coach": Setting("advice unasked: off, nudge or tutor", _choice),
    "recall": Setting("hints remember the order of your stock", _yes_or_no),
    "marks": Setting("mark the cards that can be played", _yes_or_no),
    "quick": Setting("two keys a move, Space to turn, no Enter", _yes_or_no),
    "turns": Setting("the clock moves only when you act", _yes_or_no),
    "plain": Setting("line by line, for screen readers", _yes_or_no),
    "four-colour": Setting("a colour for each suit", _yes_or_no),
    "ascii": Setting("letters instead of suit symbols", _yes_or_no),
    "fold": Setting("show rivals as a count and a top card", _yes_or_no),
    "table": Setting("sorted, or real: no aids, and slips cost time", _choice),
    "mouse": Setting("play by clicking, as well as by typing", _yes_or_no),
    "deck": Setting("play the workout's round with real cards", _yes_or_no),
    "rules": Setting(listed(list(PRESETS), "or"), lambda _, text: find_preset(text).name),
    **{name: Setting(switch.meaning, parse_switch) for name, switch in SWITCHES.items()},
}


def set_setting(name: str, *words: str) -> str:
    """Writes a setting to the file, and returns its proper key."""
    key = find_key(name)
    _change(key, parse_setting(key, [*words] if key == "against" else " ".join(words)))
    return key


def unset_setting(name: str) -> str:
    """Removes a line from the file, even one that names no setting, and returns its key."""
    key = tidy_key(name)
    if key in map(tidy_key, read_settings_file()):
        _change(key, None)
        return key
    return find_key(name)


def _change(key: str, value: Value | None) -> None:
    def edit(document: MutableMapping[str, Any]) -> None:
        spellings = [name for name in document if tidy_key(name) == key]
        if value is not None:
            # In its old place and spelling, so that its comment stays with it.
            document[spellings.pop(0) if spellings else key] = value
        for name in spellings:
            del document[name]

    edit_settings_file(edit)
