import codecs
import sys
from dataclasses import fields, replace

import pytest

from nerts_cli.engine.rules import PRESETS
from nerts_cli.errors import InputError
from nerts_cli.notation.rules import SWITCHES
from nerts_cli.store.settings import KEYS, Settings, load_settings, set_setting, unset_setting


@pytest.fixture
def file(nerts_home):
    nerts_home.mkdir()
    return nerts_home / "settings.toml"


def test_without_a_file_there_are_defaults_and_nothing_is_made(nerts_home):
    assert load_settings() == Settings()
    assert not nerts_home.exists()


def test_every_field_and_switch_has_a_key():
    keys = {field.name.replace("_", "-") for field in fields(Settings) if field.compare}
    assert set(KEYS) == keys | {*SWITCHES}


def test_switches_change_the_preset_wherever_they_stand(file):
    file.write_text('target = 50\nrules = "Peanuts"\nmy_pace = 2\nfour-color = "yes"')
    rules = replace(PRESETS["peanuts"], target=50)
    assert load_settings() == Settings(rules=rules, my_pace=2.0, four_colour=True)


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('levle = "easy"', "Did you mean 'level'"),
        ('level = "esay"', "Did you mean 'easy'"),
        ("opponents = 8", "from 0 to 7"),
        ("opponents = true", "whole number"),
        ("pace = nan", "seconds"),
        ("pace = 0", "seconds"),
        ("marks = 7", "true or false"),
        ("work-piles = [4]", "from 4 to 6"),
        ("my-pace = 1\nmy_pace = 2", "set twice"),
        ('[play]\nlevel = "easy"', "no setting called 'play'"),
    ],
)
def test_a_bad_value_is_named_and_can_be_removed(file, line, said):
    file.write_text(f"fold = true\n{line}\n")
    with pytest.raises(InputError, match=said) as raised:
        load_settings()
    assert str(file) in str(raised.value)
    unset_setting(line.split()[0].strip("[]"))
    assert load_settings() == Settings(fold=True)


def test_a_change_keeps_comments_and_mends_a_bad_value(file):
    file.write_text('# mine\nlevel = "esay"  # for now\nopponents = 2\n')
    set_setting("LEVEL", "Easy")
    assert file.read_text() == '# mine\nlevel = "easy"  # for now\nopponents = 2\n'


@pytest.mark.parametrize(
    ("mark", "encoding", "kept"),
    [
        (b"", "utf-8", "utf-8"),
        (b"", "utf-16-le", "utf-16-le"),
        (codecs.BOM_UTF8, "utf-8", "utf-8-sig"),
        (codecs.BOM_UTF16_LE, "utf-16-le", "utf-16"),
        (codecs.BOM_UTF16_BE, "utf-16-be", "utf-16"),
    ],
)
def test_a_file_from_any_editor_is_read_and_keeps_its_encoding(file, mark, encoding, kept):
    file.write_bytes(mark + "# é\r\nopponents = 2\r\n".encode(encoding))
    assert load_settings().opponents == 2
    set_setting("opponents", "5")
    assert file.read_bytes() == "# é\r\nopponents = 5\r\n".encode(kept)


def test_settings_are_read_without_the_slow_decoder(file, monkeypatch):
    monkeypatch.setitem(sys.modules, "charset_normalizer", None)
    file.write_text("# é\nopponents = 2\n", encoding="utf-16")
    assert load_settings().opponents == 2


@pytest.mark.parametrize(
    "data",
    [b"level = easy", b"# caf\xe9", b"\0" * 12, b"fold = true\0", b"fold = 1\nfold = 2"],
)
def test_a_broken_file_is_neither_ignored_nor_overwritten(file, data):
    file.write_bytes(data)
    for action in (load_settings, lambda: set_setting("fold", "no"), lambda: unset_setting("fold")):
        with pytest.raises(InputError, match=r"settings\.toml"):
            action()
    assert file.read_bytes() == data


def test_a_failed_write_leaves_the_old_file(file, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    file.write_text("opponents = 2\n")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match="No space"):
        set_setting("opponents", "5")
    assert file.read_text() == "opponents = 2\n"
    assert not list(file.parent.glob("*.tmp"))


def test_a_home_that_is_a_file_gives_defaults_and_refuses_changes(nerts_home):
    nerts_home.write_text("mine")
    assert load_settings() == Settings()
    with pytest.raises(InputError, match="Cannot write"):
        set_setting("fold", "true")
