import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nerts_cli.engine.moves import CALL, STUCK, TURN, WAIT, to_foundation, to_pile
from nerts_cli.engine.table import Table
from nerts_cli.notation.cards import parse_card
from nerts_cli.notation.commands import (
    Ambiguous,
    Illegal,
    Malformed,
    Refused,
    Request,
    Verb,
    describe_move,
    format_move,
    format_plan,
    parse_line,
    resolve,
)
from tests.tables import mid_round, moves_of, rule_sets, view_of

TABLE = "foundations: 6H AS; nerts: 7H +3; waste: 2S +2; piles: 9H 8S / TC / - / 8C 7D 6S"
VIEW = view_of(TABLE)


@pytest.mark.parametrize(
    ("line", "short"),
    [
        *[(line, "turn") for line in ("", "  ", "TURN", "draw", "t u r n", "turn the stock")],
        *[(line, "n") for line in ("N", "nf", "7h", "7♥️ f", "nerts to foundation", "7h on 6h")],
        *[(line, "n1") for line in ("n 1", "7H1", "move 7h to pile 1", "7h onto 8s", "nerts 1")],
        *[(line, "n3") for line in ("n->3", "n to a space", "seven of hearts to 3", "ｎ３")],
        *[(line, "w") for line in ("w", "2 s", "waste to foundation", "play the waste card")],
        *[
            (line, "12")
            for line in ("1 2", "9h2", "pile 1 to pile 2", "9h from 1 to 2", "1 to 10c")
        ],
        *[
            (line, "12 n1")
            for line in ("12,n1", "12 n1", "12n1", "1 2 n 1", "12 then n1", "12;n1,")
        ],
        ("n 12", "n 12"),
        ("waste 2s to 3", "w3"),
        ("pile 4 7d to 3", "7d3"),
        ("w 7h", "w n"),
        ("8c3", "43"),
        ("7d3", "7d3"),
        ("41", "41"),
        ("10c3", "23"),
        ("wait, stuck", "wait stuck"),
    ],
)
def test_what_a_line_means(line, short):
    assert format_plan(moves_of(line, VIEW), VIEW) == short.split()


def test_the_moves_are_the_engines():
    seven, eight = parse_card("7D"), parse_card("8C")
    assert moves_of("41", VIEW) == [to_pile(seven, 0)]
    assert moves_of("43", VIEW) == [to_pile(eight, 2)]
    assert moves_of("w", VIEW) == [to_foundation(parse_card("2S"))]


@pytest.mark.parametrize(
    ("lines", "command"),
    [
        ("? hint HINT?", Verb.HINT),
        ("why why? ??", Verb.WHY),
        ("u undo", Verb.UNDO),
        ("p pause", Verb.PAUSE),
        ("look", Verb.LOOK),
        ("help", Verb.HELP),
        ("quit", Verb.QUIT),
        ("nerts Peanuts! pounce out stop", Request(CALL)),
    ],
)
def test_words(lines, command):
    assert all(parse_line(line) == [command] for line in lines.split())


@pytest.mark.parametrize(
    ("line", "kind", "words"),
    [
        ("hnit", Malformed, "Did you mean 'hint'?"),
        ("stuk", Malformed, "Did you mean 'stuck'?"),
        ("kx", Malformed, "is not a card"),
        ("n9", Malformed, "no pile 9"),
        ("n to", Malformed, "what goes where"),
        (",", Malformed, "not a command"),
        ("n" * 3000, Malformed, "too long"),
        ("n12", Ambiguous, "comma"),
        ("n to pile", Ambiguous, "type n1 or n3"),
        ("n2", Illegal, "7♥ needs a black 8, not 10♣. For a work pile, type n1."),
        ("1", Illegal, "8♠ needs 7♠ on a foundation."),
        ("9h", Illegal, "9♥ is under 8♠. For a work pile, type 12."),
        ("42", Illegal, "10♣ takes a red 9, and the 8♣ pile has none."),
        ("11", Illegal, "on that pile already"),
        ("3", Illegal, "Pile 3 is empty."),
        ("n5", Illegal, "no pile 5"),
        ("kd", Illegal, "no K♦ face up"),
        ("w to nerts", Illegal, "Nothing is ever played onto your Nerts pile."),
        ("nerts", Illegal, "still has 4 cards"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_refusals_name_the_cause(line, kind, words):
    with pytest.raises(kind) as caught:
        moves_of(line, VIEW)
    assert words in str(caught.value)


def test_a_bare_source_never_falls_back_to_a_work_pile():
    with pytest.raises(Illegal, match="type n1"):
        moves_of("n", view_of(TABLE.replace("6H AS", "-")))


@pytest.mark.parametrize("line", ["41", "7d3"])
def test_a_split_is_refused_under_whole(line):
    with pytest.raises(Illegal, match="only a whole pile can move"):
        moves_of(line, view_of(f"{TABLE}; stacks: whole"))


def test_turning_with_no_cards_is_waiting():
    assert moves_of("turn", view_of("nerts: 7H; stock: -; piles: - - - -")) == [WAIT]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("n1", "7♥ onto 8♠ (pile 1)"),
        ("n", "7♥ to a foundation"),
        ("43", "8♣-6♠ into the space (pile 3)"),
        ("", "turn the stock"),
    ],
)
def test_descriptions(line, words):
    assert describe_move(*moves_of(line, VIEW), VIEW) == words


@given(st.integers(0, 999), rule_sets(), st.integers(0, 200))
def test_every_legal_move_is_read_back(seed, rules, steps):
    table = mid_round(seed, 2, rules, steps)
    view = table.view(0)
    for move in [*table.seats[0].layout.card_moves(table.foundations), TURN, WAIT, STUCK]:
        assert moves_of(format_move(move, view.me), view) == [move]


SCRAPS = st.sampled_from(
    [*"nwf1234567ahst♥ ,?", "10", "to", "pile", "space", "nerts", "from", "7h"]
)


@settings(max_examples=400)
@given(st.lists(SCRAPS | st.text(max_size=1), max_size=6).map("".join))
def test_any_line_is_refused_or_legal(line):
    try:
        moves = [resolve(c, VIEW) for c in parse_line(line) if isinstance(c, Request)]
    except Refused as refusal:
        assert str(refusal).isprintable()
    else:
        assert all(Table.of(VIEW).allows(0, move) for move in moves)
