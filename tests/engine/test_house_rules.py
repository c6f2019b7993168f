"""Spaces for the Nerts card only, turning by ones, shuffling, and every mixture of the switches."""

from itertools import product

import pytest

from nerts_cli.coach.advice import advise
from nerts_cli.engine.dice import Dice
from nerts_cli.engine.playout import Playout
from nerts_cli.engine.rules import WORDS, Rules
from nerts_cli.engine.solver import solve
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.styles.style import Sight
from nerts_cli.engine.table import Table
from nerts_cli.notation.commands import Illegal
from nerts_cli.notation.positions import format_position, parse_position
from tests.engine.test_properties import assert_whole
from tests.tables import allows, hand_of, moves_of, names, play, table_of, view_of

SPACE = "waste: 9D; piles: KS QH / 8S / - / 4C"
JAMMED = "nerts: QC +3; stock: 9D 9H 5S 5C 3D 3H 9S 9C 6D; piles: KS / KC / 2H / 2D"
MIXTURES = [dict(zip(WORDS, words, strict=True)) for words in product(*WORDS.values())]


@pytest.mark.parametrize(("command", "allowed"), [("n3", 1), ("w3", 0), ("13", 0), ("qh3", 0)])
def test_under_spaces_nerts_a_space_is_for_the_nerts_card_while_there_is_one(command, allowed):
    assert allows(table_of(f"spaces: nerts; nerts: 7C +3; {SPACE}"), command) == allowed
    assert allows(table_of(f"nerts: 7C +3; {SPACE}"), command)
    assert allows(table_of(f"spaces: nerts; nerts: -; {SPACE}"), command) == (command != "n3")


def test_a_refusal_names_the_house_rule():
    with pytest.raises(Illegal, match="Under these rules, a space takes only your Nerts card"):
        moves_of("w3", view_of(f"spaces: nerts; nerts: 7C +3; {SPACE}"))
    with pytest.raises(Illegal, match="only a whole pile can move"):
        moves_of("qh2", view_of("stacks: whole; nerts: 7C; piles: KS QH / KC / 3S / 4C"))


def test_the_solver_keeps_to_the_house_rules():
    bridge = "nerts: JC TD 9S; waste: QH; piles: 3S / 3C / 5S / -"
    assert solve(view_of(f"{bridge}; spaces: nerts")).moves[0] == moves_of("n4", view_of(bridge))[0]
    deep = "foundations: 8D; nerts: TD; stock: 5S 9D 5C 3S 3H 4H; piles: KH / KD / 7H / 7D"
    assert [solve(view_of(f"{deep}; flip: {flip}")).cleared for flip in (3, 1)] == [0, 1]


def test_under_flip_1_every_card_comes_up_and_a_play_does_not_end_that():
    table = table_of("flip: 1; nerts: QC +3; stock: AS 5C 3D; piles: KS / KC / 7H / 7D")
    play(table, "turn, w, turn")
    assert names(hand_of(table).waste) == "5C" and not table.remedies
    assert "turn-by" not in format_position(table.view(0))


def test_a_shuffle_follows_the_seed_forgets_the_order_and_ends_after_three():
    def shuffled(seed):
        table = table_of(f"stuck: shuffle; {JAMMED}")
        table.seats[0].is_person = True
        table.dice.reseed(seed)
        play(table, "turn, stuck")
        return table

    table, stock = shuffled(1), hand_of(table_of(JAMMED)).stock
    assert sorted(hand_of(table).stock) == sorted(stock) and not hand_of(table).waste
    assert hand_of(table).stock == hand_of(shuffled(1)).stock != hand_of(shuffled(2)).stock
    assert not any(table.view(0, recall=True).me.stock)
    play(table, "stuck, stuck")
    assert not table.over
    play(table, "stuck")
    assert table.over


def test_a_shuffle_puts_any_card_anywhere_about_equally():
    table, tops = table_of(f"stuck: shuffle; {JAMMED}"), []
    for seed in range(900):
        copy = table.copy()
        copy.seats[0].shuffle(Dice(seed))
        tops.append(hand_of(copy).stock[0])
    assert len(set(tops)) == 9 and all(65 < tops.count(card) < 135 for card in set(tops))


@pytest.mark.parametrize("part", range(4))
def test_under_every_mixture_of_switches_all_play_is_legal_and_rounds_end(part):
    styles = list(STYLES.values())
    for seed, switches in list(enumerate(MIXTURES))[part::4]:
        rules = Rules(work_piles=4 + seed % 3, **switches)
        seated = [styles[(seed + seat) % len(styles)] for seat in range(1 + seed % 4)]
        table = Table(rules, len(seated))
        table.nerts_sizes[0] = 1 + seed % 20
        table.deal(Dice(seed))
        playout = Playout(table, seated, [3000] * len(seated))
        playout.start(seed)
        for step in range(20_000):
            seat = playout.next_seat()
            move = seated[seat].choose(Sight(table, seat, Dice(step)))
            assert table.allows(seat, move), switches
            if step % 60 == 20:
                view = table.view(0)
                again = parse_position(format_position(view)).view
                assert (again.rules, again.packet) == (rules, view.packet)
                for option in advise(view, 20).options:
                    trial = table.copy()
                    for each in option.plan.moves:
                        assert trial.allows(0, each), switches
                        trial.play(0, each)
            playout.play(seat, move)
            if table.over:
                break
        assert table.over, switches
        assert_whole(table)
