"""Every word of a position is understood, refused with its line, or named as an assumption."""

import random
import re
from dataclasses import replace

import pytest

from nerts_cli.engine.rules import PRESETS, STANDARD
from nerts_cli.errors import InputError
from nerts_cli.notation.positions import format_position, parse_position
from tests.notation.test_typed_positions import SPELLINGS, TIDY, changed, wrapped
from tests.tables import mid_round, names

NERTS, PILES = "nerts: TS +6\n", "piles: QC JH / 9C / 8D / 5H\n"
MINE = NERTS + PILES


def about_lines(position):
    return " ".join(each for each in position.assumptions if re.search(r"[Ll]ine \d", each))


def refusal(text):
    with pytest.raises(InputError) as caught:
        parse_position(text)
    return str(caught.value)


TEXTS = [
    *(changed(old, new) for old, news in SPELLINGS.items() for new in news),
    *(wrapped(form) for form in ("{1}. {0}", "[21:04] Gran: {}", "<gran> {}", "- **{}**")),
    f"Friday night\n```text\n{TIDY}```\npace: 2 seconds a move\nrules: family\n4 players",
    MINE + "stream: 20\nlake: AD-3D, 2S x2\nwaste: 9D 4S (top)\nrival: 6H +2\nBo's pace: 2",
]
WORDS = ["zebra", "flip", "not", "Gran", "maybe", "red", "Ünal", "twice", "2nd", "except", "но"]


@pytest.mark.parametrize("seed", range(8))
def test_no_word_is_dropped_in_silence(seed):
    dice = random.Random(seed)
    for _ in range(400):
        text, word = dice.choice(TEXTS), dice.choice([*WORDS, "KD", "17"])
        lines = text.splitlines()
        at = dice.randrange(len(lines) + 1)
        if at == len(lines) or dice.random() < 0.2:
            lines.insert(at, word)
        else:
            line = lines[at]
            comment = re.search(r"#(?!\d)|//|$", line).start()
            cut = dice.choice([0, *(gap.end() for gap in re.finditer(r"\s|$", line[:comment]))])
            lines[at] = f"{line[:cut]} {word} {line[cut:]}"
        typed = "\n".join(lines)
        if re.search(r"(?i)(rival|opponent)[^\w\n]*17", typed):
            continue  # understood, as that rival's number
        try:
            position = parse_position(typed)
        except InputError as error:
            assert re.search(rf"^line \d+: |Line {at + 1} is taken", str(error)), typed
            continue
        named = word in about_lines(position) or f"Line {at + 1} " in about_lines(position)
        assert named or position.view != parse_position(text).view, typed


@pytest.mark.parametrize(("old", "news"), SPELLINGS.items())
def test_other_spellings_are_wholly_understood(old, news):
    assert [new for new in news if about_lines(parse_position(changed(old, new)))] == []


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (MINE + "we turn singly", "Line 3 is taken as a remark: 'we turn singly'."),
        ("Stuck again\n" + MINE, "Line 1 is taken as a remark: 'Stuck again'."),
        (f"Gran: {NERTS}Gran: {PILES}", "Line 1 is taken as sent by 'Gran'."),
        (MINE + "waste: 9D // 4S", "Line 3 is taken as a remark: '// 4S'."),
        (MINE + "Score: 5.", "Line 3 is taken as a remark: 'Score: 5.'."),
        (MINE + "Stock", "Line 3 names stock, but gives no value."),
        ("Sunday night, round 2\n" + MINE + "# we turn singly", ""),
    ],
)
def test_what_is_passed_over_is_named(text, said):
    assert about_lines(parse_position(text)) == said


@pytest.mark.parametrize(
    ("typed", "waste", "guessed"),
    [
        *((each, "4S KD 2C", False) for each in ("2C KD 4S (top)", "2C KD 4S on top", "4S KD 2C")),
        *((each, "4S 2C", False) for each in ("4S (top) 2C", "2C, top 4S", "top: 4S, 2C")),
        *((each, "4S 2C", False) for each in ("4S on top of 2C", "2C 4S (bottom first)")),
        *((each, "4S ? ?", False) for each in ("+2 4S", "2 more under 4S", "3 cards, top 4S")),
        *((each, "4S ? ?", False) for each in ("4S, three left", "? ? 4S (top)", "4S ? x2")),
        ("2C 4S (top) +1", "4S 2C ?", False),
        ("? 4S", "? 4S", False),
        ("none yet", "", False),
        ("+1 2C 4S", "4S 2C ?", True),
        ("4S 2C showing", "4S 2C", True),
    ],
)
def test_which_card_is_on_top(typed, waste, guessed):
    position = parse_position(f"{MINE}waste: {typed}")
    assert names(position.view.me.waste) == waste
    assert about_lines(position) == "On line 3, 4♠ is taken as the top card." * guessed


def test_a_count_before_a_card_of_the_stock_lies_over_it():
    assert names(parse_position(MINE + "stock: +2 4S").view.me.stock) == "? ? 4S"


@pytest.mark.parametrize(
    ("typed", "tops", "said"),
    [
        *((each, "4S 4S 2H", "") for each in ("4S x2, 2H", "2H, 2 × 4♠", "4S (x2) hearts 2")),
        *((each, "4S", "") for each in ("A-4S", "spades A-4", "spades up to 4", "4:spades:")),
        *((each, "4S", "built up to 4♠") for each in ("AS-4S", "A♠️ to 4♠️", "AS-2S-3S-4S")),
        *((each, "3S 2S AS", "3 in all") for each in ("AS 2S 3S", "3S 2S AS")),
        ("2S-4S", "4S 2S", "2 in all"),
        ("AS-4D", "AS 4D", ""),
        ("3💎 2❤️", "2H 3D", ""),
        ("\nspades: 4\nhearts: A", "4S AH", ""),
    ],
)
def test_foundations(typed, tops, said):
    position = parse_position(f"{MINE}foundations: {typed}")
    assert names(position.view.foundations) == tops
    assert said in about_lines(position) and bool(said) == bool(about_lines(position))


@pytest.mark.parametrize("mark", "/|;,")
@pytest.mark.parametrize("form", ["{1} {0}", "{0} {1}", "{1} {0} {1}"])
def test_a_separator_at_either_end_is_no_pile(form, mark):
    piles = form.format(f"QC JH {mark} 9C {mark} 8D {mark} 5H", mark)
    assert parse_position(f"{NERTS}piles: {piles}") == parse_position(MINE)


def test_a_separator_at_the_end_is_a_space_where_a_pile_is_lacking():
    for text in (NERTS + "piles: QC / 9C / 8D /", MINE[:-1] + " /\nwork-piles: 5"):
        position = parse_position(text)
        assert position.view.me.piles[-1] == ()
        assert about_lines(position) == "On line 2, the / at the end is taken as a space."


def test_a_fifth_pile_is_named_unless_the_rules_have_it():
    text = MINE + "pile 5: 2D\n"
    assert (
        about_lines(parse_position(text))
        == "On line 3, the last pile is taken to mean 5 work piles each, not 4."
    )
    assert not about_lines(parse_position(text + "work-piles: 5"))
    assert not about_lines(parse_position(text, rules=replace(STANDARD, work_piles=5)))


@pytest.mark.parametrize(
    ("typed", "tidy"),
    [
        ("stream: +20", "stock: +20"),
        ("Stream: 20 cards\nwaste: 4S", "stock: +20\nwaste: 4S"),
        ("stream: 4S", "waste: 4S"),
        ("stream: +3\nstock: +20", "waste: +3\nstock: +20"),
        ("flipped\n4S", "waste: 4S"),
        ("waste 4S, lake AD", "waste: 4S\nfoundations: AD"),
        ("Rules:\nracing demon", "rules: racing-demon"),
        ("[Opponent: 1]\nnerts: 6H", "[rival]\nnerts: 6H"),
        ("## Rival\nrivals: 2\nnerts: 6H", "rivals: 2\n[rival]\nnerts: 6H"),
        ("Gran: Opponents\nGran: nerts: 6H", "[rival]\nnerts: 6H"),
        ("opponent 1: 6H", "[rival]\nnerts: 6H"),
    ],
)
def test_other_words_for_the_same_table(typed, tidy):
    assert parse_position(MINE + typed).view == parse_position(MINE + tidy).view


def test_a_line_after_a_rival_s_own_is_said_to_be_theirs():
    position = parse_position(MINE + "rival nerts: 6H +2\nwaste: 4S")
    assert about_lines(position) == "On line 4, waste is taken as a rival's too."


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("waste: 2C 4S (top) KD", "first or last"),
        ("waste: 2C (top) 4S (top)", "first or last"),
        ("pile 5: KD to JD", "Give every card"),
        ("pace: 20 per minute", "seconds a move"),
        ("[rival Ada has 6H +2]", "cannot tell"),
    ],
)
def test_what_is_ambiguous_is_refused(line, cause):
    assert re.match(f"line 3: .*{cause}", refusal(MINE + line))


@pytest.mark.parametrize(
    "prose",
    [
        "I have the ten of spades on my Nerts pile, and two red kings.",
        "My nerts card is 10S but nothing else will move",
        "what should I do with a red nine?",
    ],
)
def test_prose_is_refused_with_an_example_that_can_be_read(prose):
    _, example = refusal(prose).split("like this:\n")
    assert not about_lines(parse_position(example))


def test_what_the_program_writes_needs_no_remark():
    for seed in range(60):
        rules = random.Random(seed).choice([*PRESETS.values(), replace(STANDARD, work_piles=6)])
        view = mid_round(seed, 1 + seed % 8, rules, steps=3 * seed).view(0)
        assert not about_lines(parse_position(format_position(view)))
