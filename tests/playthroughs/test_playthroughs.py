import pytest

from tests.playthroughs.recording import RECORDINGS, play_again


@pytest.mark.many_playouts
@pytest.mark.parametrize("path", RECORDINGS, ids=lambda path: path.stem)
def test_the_same_typing_gets_the_same_answers(path):
    recording = path.read_text("utf-8")
    assert play_again(recording).splitlines() == recording.splitlines()
