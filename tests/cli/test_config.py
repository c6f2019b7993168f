import pytest

from nerts_cli.store.settings import KEYS, Settings, load_settings
from tests.store.commands import nerts


@pytest.mark.parametrize(
    "typed", ["my-pace 2.5", "set my_pace 2.5s", "my-pace=2.5", "SET My-Pace = 2.5"]
)
def test_the_ways_to_set(typed):
    assert nerts("config", *typed.split()).out == "my-pace is now 2.5.\n"
    assert load_settings().my_pace == 2.5


@pytest.mark.parametrize("typed", ["target", "get target", "show target"])
def test_the_ways_to_read_give_the_bare_value_in_force(typed):
    nerts("config", "rules", "peanuts")
    assert nerts("config", *typed.split()).out == "150\n"


@pytest.mark.parametrize("verb", ["unset", "reset"])
def test_the_ways_back_to_the_default(verb):
    nerts("config", "marks", "off")
    assert "default: true" in nerts("config", verb, "marks").out
    assert load_settings() == Settings()


def test_the_list_has_every_setting_on_one_line_and_the_path(nerts_home, monkeypatch):
    monkeypatch.setenv("NERTS_HOME", str(nerts_home / "[red]é"))
    nerts("config", "rules", "racing", "demon")
    lines = nerts("config").out.splitlines()
    for key, about in KEYS.items():
        assert any(line.startswith(f"{key} ") and about.meaning in line for line in lines)
    assert any("racing-demon *" in line for line in lines)
    assert any(line.endswith("settings.toml") and "[red]" in line for line in lines)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("oponents 2", "Did you mean 'opponents'"),
        ("coach nudeg", "Did you mean 'nudge'"),
        ("rules famly", "Did you mean 'family'"),
        ("penalty -1", "from 0 to 100"),
        ("pace 3601", "from 0.01 to 3600"),
        ("my-pace -2", "my-pace must be"),
        ("set level", "its value"),
        ("reset", "which setting"),
        ("unset levle", "Did you mean 'level'"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(nerts_home, typed, said):
    result = nerts("config", *typed.split())
    assert (result.code, result.out) == (2, "")
    assert said in result.err
    assert not (nerts_home / "settings.toml").exists()


def test_two_bad_values_are_shown_and_mended_one_at_a_time(nerts_home):
    nerts_home.mkdir()
    (nerts_home / "settings.toml").write_text("level = 3\nopponents = 99\n")
    shown = nerts("config")
    assert (shown.code, shown.out.count("(bad)")) == (2, 2)
    assert "opponents must be" in nerts("config", "level", "easy").err
    assert nerts("config", "opponents", "2").err == ""
    assert load_settings() == Settings(level="easy", opponents=2)


def test_choosing_rules_tells_of_switches_that_stay():
    nerts("config", "target", "50")
    assert "still apply: target 50" in nerts("config", "rules", "peanuts").words


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("le", "level"),
        ("level e", "easy expert"),
        ("set stuck s", "single shuffle score"),
        ("marks ", "true false"),
        ("unset tar", "target"),
        ("target ", ""),
    ],
)
def test_the_shell_completes_settings_and_then_their_values(monkeypatch, typed, offered):
    monkeypatch.setenv("_NERTS_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"nerts config {typed}")
    monkeypatch.setenv("COMP_CWORD", str(2 + typed.count(" ")))
    assert nerts().words == offered
