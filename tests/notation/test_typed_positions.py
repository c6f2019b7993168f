"""However a position is typed or pasted, it is the same position."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nerts_cli.files import decode
from nerts_cli.notation.positions import parse_position

LINES = [
    "foundations: 3C 6D AH",
    "nerts: TS +6",
    "waste: JD +4",
    "stock: +21",
    "pile 1: QC JH",
    "pile 2: 9C",
    "pile 3: -",
    "pile 4: 5H 4S 3D",
    "[rival]",
    "nerts: 7D +3",
]
TIDY = "\n".join(LINES) + "\n"
POSITION = parse_position(TIDY)


def changed(old, new):
    assert old in TIDY
    return TIDY.replace(old, new)


def wrapped(form):
    return "\n".join(form.format(line, n) for n, line in enumerate(LINES, 1))


SPELLINGS = {
    "nerts: TS +6": [
        *("NERTS:ts+6", "Nertz = 10s (7 left)", "Pounce pile: 10 ♠ and 6 more", "nerts 10s +6"),
        *("off-pile: ten of spades, 7 cards", "Nerts - ♠10 +6", "nerts\tTS\t+6", "nerts,TS,+6"),
        *("nerts: TS ? ? ? ? ? ?", "My nerts card is 10S, 6 under it", "nerts: S10 + 6"),
        *("ｎｅｒｔｓ：　１０Ｓ　＋６", "nerts:\u00a0T♠\ufe0f\u200b +6", "Nerts:\n  TS +6"),
        *("Nerts\nTS +6", "nerts: 10:spades: +6", "nerts: TS +6  # lucky", "nerts: TS +6 // hm"),
        *('"nerts","TS +6"', "nerts -> TS +6", "nerts: 7 left, TS on top", "nerts: TS (+6)"),
        *("\x1b[1mnerts:\x1b[0m TS +6", "nerts:&nbsp;TS +6<br>", "nerts: 🂪 +6", "nerts: TS +6."),
        *("Nerts (7 left): TS", "nerts pile top card: TS +6", "Nerts left: 7\nNerts card: 10S"),
    ],
    "stock: +21": ["stock: 21", "Deck: 21 cards", "draw pile: 21 left", "stock 21"],
    "pile 1: QC JH": [
        *("pile 1: JH QC", "pile1: qc,jh", "Work pile #1: Q♣-J♥", "1: Q♧ J♡", "1. QC JH"),
        *("1) QC > JH", "column one: jack of hearts on queen of clubs", "P1 = [QC, JH]"),
        *("first pile: QCJH", "pile_1: Q♣ J❤️", "Work piles:\n1: QC JH", "pile 1 QC JH"),
        *("Pile 1 – QC JH", "tableau 1: qc / jh", "pile 1: Q C J H", "Pile #1 - QC JH"),
    ],
    "pile 3: -": [
        *("pile 3:", "pile 3: empty", "pile 3: (none)", "pile 3: —", "Pile 3 is empty"),
        *("pile 3 -", "3: -", "pile 3,", "pile 3\t", "3. -", "pile 3"),
    ],
    "foundations: 3C 6D AH": [
        *("Center: ah; 6d; 3c", "lake = A♥ 6♦ 3♣", "Foundations:\n- 3C\n- 6D\n- AH"),
        *("foundation 1: 3C\nfoundation 2: 6D\nfoundation 3: AH", "[foundations]\n3C 6D AH"),
    ],
    "[rival]": [
        *(
            "[ Opponent ]",
            "[rival 1]",
            "Rivals:",
            "Opponents\n[rival]",
            "Opponent's cards:",
            "RIVAL:",
            "Rival",
            "--- rival ---",
            "## Rival",
            "**Opponent:**",
        ),
        *("\\[rival\\]", "(rival)", "# Rival\n[rival]", "[rival] # she is fast"),
    ],
    "[rival]\nnerts: 7D +3": ["rival nerts: 7D +3", "[rival] nerts: 7D +3", "Rival: nerts 7D +3"],
    "pile 1: QC JH\npile 2: 9C\npile 3: -\npile 4: 5H 4S 3D": [
        "piles: QC JH / 9C / - / 5H 4S 3D",
        "Work piles: QC JH, 9C, empty, 3D 4S 5H",
        "1: QC JH  2: 9C  3: -  4: 5H 4S 3D",
        "pile 1: QC JH; pile 2: 9C; pile 3: -; pile 4: 5H 4S 3D",
        "| Pile 1 | Pile 2 | Pile 3 | Pile 4 |\n|---|---|---|---|\n| QC JH | 9C | | 5H 4S 3D |",
        "Work piles:\n- QC JH\n- 9C\n- empty\n- 5H 4S 3D",
    ],
}


@pytest.mark.parametrize(("old", "new"), [(o, n) for o, news in SPELLINGS.items() for n in news])
def test_other_spellings(old, new):
    assert parse_position(changed(old, new)) == POSITION


@pytest.mark.parametrize(
    "form",
    [
        *("- {}", "* {}", "+ {}", "• {}", "{1}. {0}", "{1}) {0}", "> {}", "> > - {}", "**{}**"),
        *("`{}`", "    {}  ", "\t{}\t", "{}\n", '"{}"', "{},,", "{};", "- [ ] {}", "_{}_", "{}\\"),
        *("[21:04] Gran: {}", "[03/04/2026, 21:04:59] Gran Ada: {}", "<gran> {}", "Gran: {}"),
        *("3/4/26, 9:04\u202fPM - Gran: {}", "21:04 <gran> {}", "Gran (9:04 pm): {}"),
        *("[9:10 PM, 4/3/2026] +44 7700 900123: {}", "Gran — Today at 9:04 PM\n{}"),
    ],
)
def test_pasted_lines(form):
    assert parse_position(wrapped(form)) == POSITION


def test_a_markdown_table():
    rows = [f"| {line.replace(':', ' |')} |" for line in LINES]
    assert parse_position("\n".join(["| Part | Cards |", "|:--|--:|", *rows])) == POSITION


@pytest.mark.parametrize(
    "words",
    [
        *("Sunday at Gran's, round 2", "Nerts", "Nerts night", "# Nerts 2026", "Title: my game"),
        *("What should I do, as I am behind?", "Round: 4", "```text", "=====", "# pile 1: KS"),
        *("Nerts - Friday night", "Date: 2026-04-03", "# rivals are fast", "Stuck again"),
    ],
)
def test_titles_and_comments_change_nothing(words):
    assert parse_position(f"{words}\n{TIDY}\n{words}") == POSITION


@pytest.mark.parametrize("title", ["Nerts: Friday night", "Round 3: Friday", "As promised"])
def test_titles_that_resemble_data(title):
    assert parse_position(f"{title}\n{TIDY}") == POSITION


@pytest.mark.parametrize("remark", ["Gran: what do I do now?", "the stock is nearly gone", "17"])
def test_a_remark_that_might_be_data_is_mentioned(remark):
    position = parse_position(f"{TIDY}{remark}")
    assert position.view == POSITION.view
    assert f"Line 11 is taken as a remark: {remark!r}." in position.assumptions


@pytest.mark.parametrize("heading", ["[rival Ada]", "Opponent: Ada", "## Rival Ada", "[Ada]"])
def test_a_rival_may_have_a_name(heading):
    (rival,) = parse_position(changed("[rival]", heading)).view.rivals
    assert (rival.name, rival.nerts) == ("Ada", POSITION.view.rivals[0].nerts)


def test_the_rival_may_come_first():
    assert parse_position("\n".join([*LINES[8:], "[me]", *LINES[:8]])) == POSITION


def test_a_bracketed_count_is_the_total_and_the_answer_says_so():
    position = parse_position(changed("TS +6", "TS (7)"))
    assert position.view == POSITION.view
    assert "On line 2, (7) is taken as 7 cards in all." in position.assumptions


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [("", "utf-8"), *(("\ufeff", f"utf-{n}") for n in ("8", "16-le", "16-be", "32-le", "32-be"))],
)
def test_encodings_and_line_endings(encoding, ending, mark):
    text = mark + changed("QC JH", "Q♣ J♥").replace("\n", ending)
    assert parse_position(decode(text.encode(encoding))) == POSITION


def test_windows_1252():
    text = changed("[rival]", "[rival Zoë]").replace("pile 3: -", "• pile\u00a03: –")
    view = parse_position(decode(text.encode("cp1252"))).view
    assert (view.me, view.rivals[0].name) == (POSITION.view.me, "Zoë")


@given(st.permutations(LINES[:8]), st.sampled_from([str.upper, str.lower, str.title]))
def test_any_order_and_case(lines, case):
    assert parse_position(case("\n".join([*lines, *LINES[8:]]))) == POSITION


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("suits", ["♠♣♥♦", "♤♧♡♢", [suit + "\ufe0f" for suit in "♠♣♥♦"]])
def test_short_texts_full_of_suits_are_decoded(suits, encoding):
    for size in range(1, len(LINES)):
        text = "\n".join(LINES[:size]).translate(dict(zip(b"SCHD", suits, strict=True)))
        assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("cards", ["AC 2C 3C", "3C 2C AC", "2C, 3C (top)", "AC-3C", "3C"])
def test_a_numbered_foundation_is_one_pile(cards):
    numbered = f"Foundation 1: {cards}\nfoundation 2: 6D\nfoundation 3: AH\nfoundation 4: -"
    assert parse_position(changed("foundations: 3C 6D AH", numbered)) == POSITION
