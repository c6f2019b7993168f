"""Bad input is refused with its line and cause."""

import contextlib
import io
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nerts_cli.engine.playout import Playout
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.worlds import Worlds
from nerts_cli.errors import InputError
from nerts_cli.files import decode
from nerts_cli.notation.positions import MAX_BYTES, parse_position, read_position

GOOD = "nerts: TS +6\npile 1: QC JH\npile 2: 9C\npile 3: -\npile 4: 5H\n"


def refusal(text):
    with pytest.raises(InputError) as caught:
        parse_position(text)
    return str(caught.value)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("waste: 9X", "'9X' is not a card"),
        ("waste: 11H", "'11H' is not a card"),
        ("waste: 1H", "'1H' is not a card"),
        ("waste: 10? +4", "'10?' is not a card"),
        ("waste: 9D 5", "neither a card nor a clear count"),
        ("waste: 9D +4 (3 left)", "gives 5 cards, but says there are 3"),
        ("waste: 9C", "9♣ is there twice, in waste and in pile 2 (line 3)"),
        ("stock: 2D 2D", "2♦ is there twice"),
        ("stock: +42", "has 53 cards"),
        ("stock: +" + "9" * 500, "more cards than the 52"),
        ("stock: -5", "cannot have -5 cards"),
        ("pile 5: 8D 7H", "7♥ cannot lie on 8♦"),
        ("pile 5: 8D 6S", "broken sequence"),
        ("pile 5: AD KS", "broken sequence"),
        ("pile 5: ?", "face up"),
        ("pile 7: 8D", "no pile 7"),
        ("pile 0: 8D", "no pile 0"),
        ("pile 2: 8D", "given twice, here and on line 3"),
        ("work-piles: 4\npile 5: 8D", "work-piles is 4"),
        ("wsate: 9D", "Did you mean 'waste'?"),
        ("stcok: 24", "Did you mean 'stock'?"),
        ("stcok 24", "Did you mean 'stock'?"),
        ("colour: blue", "'colour' is not a part of a position"),
        ("9D 8S", "cannot tell what '9D 8S' says"),
        ("pile 5 XX", "cannot tell"),
        ("waste 9X", "'9X' is not a card"),
        ("Gran has the 7H on top", "cannot tell"),
        ("rules: famly", "Did you mean 'family'?"),
        ("stacks: some", "stacks must be any or whole"),
        ("penalty: 1e9", "whole number"),
        ("nerts left: 9", "but the nerts line gives 7"),
        ("pace: 0", "pace must be"),
        ("pace: nan", "pace must be"),
        ("pace: -3", "pace must be"),
        ("idle: -1", "idle must be"),
        ("turn-by: 2", "1 or 3"),
        ("rivals: 8", "from 0 to 7"),
        ("[rival]\n" * 7 + "[rival]", "at most 8 players"),
        ("[rival]\n[rival]\nrivals: 1", "cards follow for 2 rivals"),
        ("[rival]\nnerts: +21", "at most 20"),
        ("foundations: ?", "top card of each"),
        ("rivals: 1\nfoundations: AS 2S 3S", "3 foundations of spades, with only 2 decks"),
        ("foundations:" + " AD" * 9, "9 foundations of diamonds, with at most 8 decks"),
        ("rivals: 0\nfoundations: 3D\nwaste: 2D", "2♦ is there twice"),
    ],
)
def test_the_line_and_the_cause(lines, cause):
    message = refusal(GOOD + lines)
    assert message.startswith(f"line {6 + lines.count(chr(10))}: ")
    assert cause in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("hello there", "No position found"),
        (GOOD.replace("pile 3: -\n", ""), "Your pile 3 is missing"),
        (GOOD.replace("nerts: TS +6\n", ""), "Your nerts is missing"),
        (GOOD.replace("TS +6", "9"), "line 1: give the Nerts card"),
        (GOOD + "pile 6: 2D", "Your pile 5 is missing"),
        (GOOD + "work-piles: 5", "Your pile 5 is missing"),
        (GOOD + "pace: " + "1" * 60_000, "line 6: it is longer than 1000 characters"),
        (GOOD + "#" * MAX_BYTES, "the limit is 64 KB"),
    ],
    ids=lambda text: text[-20:],
)
def test_faults_of_the_whole_text(text, cause):
    assert cause in refusal(text)


def test_control_codes_are_never_passed_on():
    assert "\x1b" not in refusal(GOOD + "waste: \x1b]0;9D")
    assert parse_position(GOOD + "[rival \x1b\x07Ada]").view.rivals[0].name == "Ada"


def test_files_that_cannot_be_used(tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "picture").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR")
    causes = {"absent": "Cannot read", "": "directory", "empty": "is empty", "picture": "binary"}
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            read_position(tmp_path / name)


def test_standard_input_is_not_read_far_past_the_limit(monkeypatch):
    stream = io.BytesIO(b"# more\n" * MAX_BYTES)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(stream))
    with pytest.raises(InputError, match="too large"):
        read_position("-")
    assert stream.tell() == MAX_BYTES + 1


SCRAPS = st.sampled_from(
    [
        *("\nwaste: ", "\nstock: ", "\nfoundations: ", "\n[rival]\n", "\nnerts: ", "\npile 5: "),
        *("\nrivals: ", "\npace: ", "\nidle: ", "\nturn-by: 1", "\nrules: family", "\npiles: "),
        *"AS 2S KD 7h 10♥ ? +3 +30 - 0 1 4 ( ) [ ] | : = # , / left ² ٣ İ".split(),  # noqa: SIM905
        *" \n\t",
    ]
)


@settings(max_examples=400)
@given(st.lists(SCRAPS | st.text(max_size=2), max_size=10), st.integers(0, 2 * len(GOOD)))
def test_any_text_is_refused_or_can_be_played_out(scraps, at):
    try:
        view = parse_position(GOOD[:at] + "".join(scraps) + GOOD[at:]).view
    except InputError:
        return
    table = Worlds(view, 0).sample()
    assert all(all(hand.cards) for hand in table.reveal().hands)
    paces = [hand.pace_ms for hand in view.hands]
    Playout(table, [STYLES["steady"]] * len(paces), paces).run_until(10_000 * max(paces))
    assert table.over


@given(st.binary(max_size=40))
def test_any_bytes_are_refused_or_become_text(data):
    with contextlib.suppress(InputError):
        assert "\0" not in decode(data)


@pytest.mark.parametrize("cards", ["2S 5H", "AH 3H", "AH x2", "AH 2D"])
def test_a_numbered_foundation_is_never_read_as_several(cards):
    assert "line 6: a numbered foundation is one pile" in refusal(f"{GOOD}foundation 1: {cards}")


@pytest.mark.parametrize("cards", ["9h x8", "9H ×12", "9♥ (x8)", "8x 9h", "9h x1"])
@pytest.mark.parametrize("key", ["waste", "stock", "[rival]\nnerts"])
def test_times_a_number_is_told_how_to_write_a_count(key, cards):
    assert "is no clear count: '+8' is eight more cards" in refusal(f"{GOOD}{key}: {cards}")


@pytest.mark.parametrize(
    ("cards", "word"),
    [
        ("5h, two aces of clubs", "'aces'"),
        ("5h, two AC", "'TWO'"),
        ("5h; three ace of clubs", "'THREE'"),
        ("aces", "'aces'"),
        ("5h kings", "'kings'"),
    ],
)
def test_cards_counted_in_words_are_neither_a_pile_nor_spades(cards, word):
    assert f"line 6: {word}" in refusal(f"{GOOD}foundations: {cards}")
