"""No table makes the coach work much longer than usual, in all or between two pauses."""

from dataclasses import replace

import pytest

from nerts_cli.coach import weighing
from nerts_cli.coach.advice import DEFAULT_PLAYOUTS, advise, deliberate
from nerts_cli.coach.review import speed, suspects
from nerts_cli.coach.review.moments import EVENTS_A_SLICE, MOST_TABLES_A_MOVE, seen_tables
from nerts_cli.coach.review.rounds import review_round
from nerts_cli.coach.tutor import RoundWatcher, nudge
from nerts_cli.coach.weighing import SLICE_MOVES, USUAL_MOVES, finish
from nerts_cli.engine.cards import DECK
from nerts_cli.engine.moves import TURN
from nerts_cli.engine.rules import PRESETS, STANDARD, Rules
from nerts_cli.engine.trial import LONGEST_PLAYOUT, Trial
from nerts_cli.match.dealing import completed_deal
from nerts_cli.match.record import Event, HumanSeat, RoundRecord
from nerts_cli.match.round import Round
from nerts_cli.notation.paces import FASTEST_PACE_MS as FAST
from nerts_cli.notation.paces import SLOWEST_PACE_MS as SLOW
from tests.reviews import IN_TURNS, LIVE, MERGE, scripted
from tests.tables import moves_of, view_of

PLAYOUTS = DEFAULT_PLAYOUTS // 5
OPEN = "nerts: QC +8; waste: 2D +5; piles: KS / 8S / 7H / 3C"
# No Ace is out, and the rival's piles take next to nothing.
JAMMED = f"{OPEN}; [rival]; nerts: KC +12; piles: 2S / 2C / 2H / 2D"
TABLES = {
    "slow rivals": (f"rivals: 3; {OPEN}", STANDARD, [FAST, SLOW, SLOW, SLOW]),
    "a slow player": (JAMMED, STANDARD, [SLOW, FAST]),
    "a slow rival": (JAMMED, PRESETS["family"], [1000, SLOW]),
    "eight, at both extremes": (f"rivals: 7; {OPEN}", STANDARD, [3000, FAST, *[SLOW] * 6]),
    "eight, with long piles": (f"rivals: 7; {OPEN}", Rules(nerts_size=20), [3000] * 8),
}


def paced(position, rules, paces_ms):
    view = view_of(position, rules)
    hands = zip(view.hands, paces_ms, strict=True)
    return replace(view, hands=tuple(replace(hand, pace_ms=ms) for hand, ms in hands))


@pytest.fixture
def slices(monkeypatch):
    """Thinks to the end, and gives the moves that were played in each slice."""
    counts = []

    class Counted:
        def __init__(self, *arguments):
            self.trial = Trial(*arguments)
            self.next_world, self.playout = self.trial.next_world, self.trial.playout

        def play(self, candidate):
            counts[-1] += self.trial.play(candidate)
            return self.playout.moves

    for module in (weighing, suspects, speed):
        monkeypatch.setattr(module, "Trial", Counted)

    def think(thinking):
        counts[:] = [0]
        for _ in thinking:
            counts.append(0)
        return counts

    return think


def assert_bounded(counts, playouts):
    assert 0 < sum(counts) < 7 * USUAL_MOVES * playouts
    assert max(counts) <= SLICE_MOVES + LONGEST_PLAYOUT


@pytest.mark.many_playouts
@pytest.mark.parametrize("table", TABLES)
def test_a_hint_a_nudge_and_the_tutor(slices, table):
    view = paced(*TABLES[table])
    assert_bounded(slices(deliberate(view, PLAYOUTS)), PLAYOUTS)
    played = RoundRecord(completed_deal(view, 0), 0, "test", "steady", False, {0: HumanSeat()})
    Round(played).submit(0, TURN)
    assert_bounded(slices(RoundWatcher().blunder(played, 0)), 3 * DEFAULT_PLAYOUTS)
    assert max(slices(nudge(view, DECK))) <= SLICE_MOVES + LONGEST_PLAYOUT


@pytest.mark.many_playouts
@pytest.mark.parametrize("pace_ms", [FAST, SLOW])
def test_a_review(slices, pace_ms):
    game = scripted(MERGE, *["turn"] * 5, pacing=replace(IN_TURNS, paces_ms={0: pace_ms}))
    assert_bounded(slices(review_round(game.round.record, 0, playouts=3000)), 3000)


@pytest.mark.many_playouts
def test_a_review_looks_at_few_of_the_tables_in_a_jam():
    game = scripted(MERGE, pacing=LIVE)
    for _ in range(3):
        game.round.record.events += [Event(0, 1, TURN, landed=False)] * 10_000
        game.round.submit(0, TURN)
    assert len(finish(seen_tables(game.round.record, 0))) == 3 * MOST_TABLES_A_MOVE
    assert (
        len(list(seen_tables(game.round.record, 0)))
        >= 30_000 // EVENTS_A_SLICE + 3 * MOST_TABLES_A_MOVE
    )


@pytest.mark.many_playouts
def test_the_advice_is_still_sound_against_a_rival_who_hardly_moves():
    position = "foundations: 4H; nerts: QC +8; waste: 5H +5; piles: KS / 8S / 2S / 3C; rivals: 1"
    view = paced(position, STANDARD, [1000, SLOW])
    advice = advise(view)
    assert list(advice.best.plan.moves) == moves_of("w", view)
    assert 200 < advice.playouts < DEFAULT_PLAYOUTS
