import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from nerts_cli.errors import InputError
from nerts_cli.files import decode

CARDS = st.lists(st.sampled_from([rank + suit for rank in "A234JQ" for suit in "♠♣♥♦"])).map(
    " ".join
)
ANY_TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@settings(max_examples=200)
@given(text=CARDS | ANY_TEXT)
@example(text="nerts: J♠ +8\npile 1: 3♠\npile 2: 2♦\npile 3: 4♠\npile 4: Q♠\n")
@example(text="# coding: cp1252\n\x1b[31mZoë\x1a")
def test_valid_utf_8_and_marked_text_are_never_guessed_at(text, encoding):
    assert decode(text.encode(encoding)) == text


@given(st.lists(st.sampled_from(["Zoë", "café", "–", "•", "Mum’s", "7H", "\n"])).map(" ".join))
def test_what_is_not_utf_8_is_windows_1252(text):
    assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_letter_at_the_end_of_a_long_file_decides(encoding):
    assert decode(b"a" * 11_000_000 + "é".encode(encoding))[-2:] == "aé"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le"])
def test_wide_text_without_its_mark_is_told_the_cause(encoding):
    with pytest.raises(InputError, match="without its byte-order mark"):
        decode("nerts: 7♥ +8".encode(encoding))
