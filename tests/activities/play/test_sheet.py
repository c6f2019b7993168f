"""The score sheet, and the review that opens from it."""

import copy
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nerts_cli.engine.rules import PRESETS, Rules
from nerts_cli.terminal.look import Look
from nerts_cli.terminal.narration import Narrator
from nerts_cli.terminal.page import draw_grid, draw_page
from nerts_cli.terminal.screen import draw_frame
from nerts_cli.ui.frame import Bar, Grid, Page, read_page
from tests.contexts import screen
from tests.players import MERGE, Player
from tests.terminal.test_keyboard import Typist

LAST_CARD = "nerts: AH; piles: KS / 8S / 2C / 4C"
KING_AND_OUT = """rules: racing-demon; foundations: QH; nerts: KH; piles: KS / 8S / 2C / 4C
[rival Ada]; nerts: 7H +8; piles: KS / KC / 2C / 4C"""
LOOKS = [Look(), Look(few_colours=True), Look(colour=False), Look(ascii=True)]
RIGHT, LEFT, ESC = "\x1b[C", "\x1b[D", "\x1b"
SHEET = """\
 NERTS   round 4   2:13   total -1 of 100                    medium, 3 s a move

                                 Ada went out.

                             You are 25 behind Bo.


        cards up    Nerts pile  round  race to 100                      total
   Bo        +11  -14 (7 left)     -3  ■■■■■■■×······················│     24
   Ada       +18      went out    +18  »»»»»»························│     20
   You       +16  -12 (6 left)     +4  ······························│     -1
   Cy        +10  -16 (8 left)     -6  ······························│    -10

   Lesson: At 1:02, J♢ fitted on Q♠, and that would have freed your K♡.



   Seed 3.

────────────────────────────────────────────────────────────────────────────────
 8♠ to a foundation.
 You beat Cy to 6♢.
 Enter next round   r review   retry the same deal again   quit"""
SAID = [
    "You went out! You are 31 ahead of Ada.",
    "You scored 25: 10 for cards up, 10 for going out and 5 for 1 King. Total: 25 of 100.",
    "Ada scored minus 6: 3 for cards up and minus 9 for 9 off-pile cards left. Total: minus 6"
    " of 100.",
    "Lesson: Well played.",
    "Seed 3.",
    "Enter: next round, r: review, retry: the same deal again, quit.",
]


def teaching(lesson):
    def reviewer(*_):
        yield
        return lesson

    return reviewer


def after(rounds, lesson="At 1:02, J♦ fitted on Q♠, and that would have freed your K♥.", **flags):
    player = Player(turns=True, reviewer=teaching(lesson), **flags)
    player.finish_round()
    while len(player.activity.game.score_sheet()) < rounds and not player.activity.game.over:
        player.type("")
        player.finish_round()
    return player


def test_the_sheet_as_it_is_drawn():
    lines = draw_frame(after(4).activity.frame(), Look(colour=False), 24)
    assert "\n".join(line.plain.rstrip() for line in lines) == SHEET


def test_each_score_is_read_out_as_a_sum():
    player = Player(KING_AND_OUT, screen=False, reviewer=teaching("Well played."), my_pace=0.1)
    player.type("n")
    assert Narrator().news(player.stack.frame())[1:] == SAID


@pytest.mark.slow(except_first=1)
@pytest.mark.parametrize(
    "rules",
    [*PRESETS.values(), Rules(penalty=100, call_bonus=1000, king_bonus=1000, target=100_000)],
)
def test_eight_players_fit_in_every_look_and_each_row_adds_up(rules):
    player = after(2, "A long lesson. " * 13, opponents=7, rules=rules, my_pace=1)
    game, frame = player.activity.game, player.stack.frame()
    for look in LOOKS:
        lines = [line.plain for line in draw_frame(frame, look, 24)]
        text = " ".join(lines)
        assert len(lines) < 24 and text.count("lesson") == 13 and "Seed 3." in text
        assert text.isascii() or not look.ascii
    rows = {line.split()[0]: line.split() for line in player.screen.splitlines() if "│" in line}
    names = ["You", *(hand.name for hand in game.round.view(0).rivals)]
    assert sorted(rows) == sorted(names)
    for seat, name in enumerate(() if rules.first_out else names):
        *parts, score, total = (int(cell) for cell in rows[name] if cell.lstrip("+-").isdigit())
        assert (sum(parts), score) == (game.round.scores()[seat],) * 2
        assert total == game.totals()[seat]


@pytest.mark.parametrize("opponents", range(8))
def test_nothing_moves_when_the_lesson_arrives(opponents):
    activity = Player(LAST_CARD, opponents=opponents, reviewer=teaching("Good. " * 20)).activity
    activity.submit("n, out")
    waiting = screen(activity).splitlines()
    while activity.thinking:
        activity.think()
    moved = [b for a, b in zip(waiting, screen(activity).splitlines(), strict=True) if a != b]
    assert len(moved) == 2 and all("Good." in line for line in moved)


@given(st.integers(-60, 160), st.integers(-60, 60))
def test_a_bar_shows_any_gain_or_loss_and_is_full_only_at_the_target(total, gained):
    grid = Grid((("Ada", Bar(total, 100, gained=gained)),), ("", "race"))
    row = draw_grid(grid, Look(colour=False))[1].plain
    assert len(row) == 74 and row.endswith("│")
    assert ("»" in row) == (gained > 0 and total > 0)
    assert ("×" in row) == (gained < 0 and total - gained > 0 and total < 100)
    assert (not set(row) & set("·×")) == (total >= 100)


def test_commands_are_drawn_as_keys_without_their_backticks():
    page = Page("Try `nerts learn`.", ("Or `nerts play`, with 7♥.", Grid((("a", "`b c`"),))))
    lines = draw_page(page, Look())
    keys = [line.plain[s.start : s.end] for line in lines for s in line.spans if s.style == "key"]
    assert {"nerts learn", "nerts play", "b c"} <= set(keys)
    assert "`" not in "".join(line.plain for line in lines) + Player(deal=False).screen
    assert "`nerts learn`" in draw_page(page, Look(styled=False))[1].plain


def at_the_sheet(**flags):
    """The player passed over a merge before Ada went out."""
    player = Player(f"{MERGE}; [rival Ada]; pace: 30; nerts: AS", turns=True, my_pace=3, **flags)
    while not player.round.over:
        player.type("turn")
    return player


def test_a_key_opens_the_review_with_its_arrows_and_comes_back_to_the_same_sheet():
    player = at_the_sheet()
    typist, record = Typist(player.activity), copy.deepcopy(player.activity.game.record)
    sheet = replace(player.stack.frame(), notes=(), retell=True)
    for way_back in ("q\r", ESC):
        typist.press("r\r")
        player.think()
        assert "q score sheet" in player.words
        typist.press(RIGHT + RIGHT + RIGHT + LEFT)
        assert "move 2 of" in player.words and "q score sheet" in player.words
        typist.press("play\r")
        assert "type q and then retry" in player.words
        typist.press(way_back)
        assert player.stack.frame() == sheet and player.activity.game.record == record
    typist.press(f"et{LEFT}{LEFT}r\x05ry\r")
    assert "The same deal again." in player.words


def test_line_by_line_the_review_is_said_and_then_the_sheet_again():
    player, narrator = at_the_sheet(screen=False), Narrator()
    sheet = read_page(player.stack.frame().body)
    assert "r: review" in narrator.news(player.stack.frame())[-1]
    assert player.type("review") and "q: score sheet" in narrator.news(player.stack.frame())[-1]
    assert player.type("q") and narrator.news(player.stack.frame())[:-1] == sheet


def test_quit_in_the_review_leaves_the_game():
    player = at_the_sheet()
    assert player.type("r") and player.type("quit") and player.activity.done


def test_there_is_no_review_while_a_hidden_card_matters():
    player = Player(MERGE)
    assert not player.type("review") and "once it is over" in player.words
    player = at_the_sheet()
    assert player.type("r, retry") and not player.round.over and "move 1 of" not in player.words


@pytest.mark.parametrize("rounds", [1, 2])
def test_only_a_game_of_several_rounds_speaks_of_the_target(rounds):
    player = Player(LAST_CARD, turns=True)
    player.activity.game.record.max_rounds = rounds
    player.type("n")
    shown = screen(player.activity)
    player.type("out")
    shown += screen(player.activity) + " ".join(read_page(player.activity.frame().body))
    assert ("100" in shown, "You win the round!" in shown) == (rounds > 1, rounds == 1)
