import pytest

from nerts_cli.store import folders
from nerts_cli.store.database import open_store
from nerts_cli.ui.words.notices import take_warnings
from tests.store.histories import living_in, seeds
from tests.store.playing import stored_game


@pytest.fixture
def mac(tmp_path, monkeypatch):
    """The folders that older and newer versions of platformdirs choose, with XDG variables set."""
    monkeypatch.setattr(folders, "_IS_MAC", True)
    monkeypatch.delenv("NERTS_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, str(tmp_path / "xdg"))
    return tmp_path / "Library" / "Application Support" / "nerts", tmp_path / "xdg" / "nerts"


def test_a_new_history_is_where_every_shell_finds_it(mac):
    assert folders.database_path().parent == folders.settings_path().parent == mac[0]


@pytest.mark.parametrize("place", [0, 1])
def test_data_stays_where_it_was_made(mac, place):
    with living_in(mac[place]) as file:
        stored_game(moves=1)
        folders.settings_path().touch()
    assert (folders.database_path(), folders.settings_path().parent) == (file, mac[place])
    with open_store() as store:
        assert (seeds(store), take_warnings(store)) == ([1], [])


def test_two_histories_become_one_with_one_message(mac):
    for seed, home in enumerate(mac):
        with living_in(home):
            stored_game(moves=1, seed=seed)
    for messages in (1, 0):
        with open_store() as store:
            assert (seeds(store), len(take_warnings(store))) == ([0, 1], messages)
