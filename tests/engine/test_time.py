"""What each action costs, as a part of the pace."""

from statistics import fmean

from nerts_cli.engine.dice import Dice
from nerts_cli.engine.moves import STUCK, TURN, WAIT, duration_ms, to_foundation
from nerts_cli.engine.playout import Playout
from nerts_cli.engine.styles import STYLES
from nerts_cli.engine.trial import Candidate, Trial
from tests.tables import cards, dealt, moves_of, view_of


def test_durations():
    move = to_foundation(*cards("AS"))
    assert [duration_ms(m, 3000) for m in (move, TURN, WAIT, STUCK)] == [3000, 1800, 1800, 1800]
    assert duration_ms(move, 3000, chained=True) == 1500


def test_times_vary_around_the_pace():
    dice = Dice(1)
    times = [dice.around(1000) for _ in range(5000)]
    assert 500 <= min(times) < 520 < 1480 < max(times) <= 1500
    assert abs(fmean(times) - 1000) < 15


def test_half_the_pace_is_twice_the_actions():
    actions = [0, 0]
    for seed in range(10):
        playout = Playout(dealt(seed, 2), [STYLES["steady"]] * 2, [1000, 2000])
        playout.start(seed)
        while not playout.table.over:
            actions[playout.next_seat()] += 1
            playout.step()
    assert 1.8 < actions[0] / actions[1] < 2.2


def test_two_cards_in_sequence_are_safer_as_a_chain():
    view = view_of(
        "foundations: AH; nerts: 3H +8; waste: 2H +5; piles: KS / 8S / 5C / JC;"
        "[rival]; nerts: 3H +8; piles: KC / KS / KH / KD"
    )
    chained, one_by_one = (Candidate(moves_of(line, view)) for line in ("w, n", "w"))
    Trial(view, 1).run([chained, one_by_one], 300)
    gain, error = one_by_one.loss_to(chained)
    assert gain > 3 * error > 0
