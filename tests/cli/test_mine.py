from nerts_cli.training.mining.run import Miner
from nerts_cli.training.puzzles import Catalogue
from tests.store.commands import nerts


def test_it_fills_the_folder_named_and_shows_progress(tmp_path, monkeypatch):
    monkeypatch.setattr(Miner, "judgements", lambda *_: [])
    result = nerts("puzzle", "mine", tmp_path / "new", "--rounds", 5, "--jobs", 1)
    assert result.out.startswith("Added 4 puzzles.")
    assert "combinations: 12 of 12" in result.err
    assert len(Catalogue(tmp_path / "new").select()) == 4


def test_it_needs_to_be_told_where():
    assert nerts("puzzle", "mine").code == 2


def test_a_folder_that_cannot_be_used_fails_before_any_work(tmp_path):
    (tmp_path / "file").touch()
    result = nerts("puzzle", "mine", tmp_path / "file")
    assert result.code == 2
    assert result.err.startswith("nerts: Cannot write to")
    assert "no judgements" in nerts("puzzle", "mine", tmp_path, "--recheck").err
