from collections import Counter
from dataclasses import replace
from datetime import date

import pytest

from nerts_cli.engine import COMPILED
from nerts_cli.engine.cards import card_of, rank_of, suit_of
from nerts_cli.engine.moves import TURN
from nerts_cli.notation.positions import parse_position
from nerts_cli.training.mining.chances import Chance
from nerts_cli.training.mining.choosing import Originals
from nerts_cli.training.mining.days import suits_a_daily
from nerts_cli.training.mining.mix import mixed_in
from nerts_cli.training.mining.run import Miner
from nerts_cli.training.puzzles import Catalogue, Day, PuzzleKind, RightPlay, shipped
from nerts_cli.training.puzzles.judgements.grading import grade
from nerts_cli.training.puzzles.lines import entry_of
from nerts_cli.training.puzzles.schedule import Schedule

ROUNDS = 8 if COMPILED else 1


def judgements():
    return [entry.load() for entry in shipped().select(PuzzleKind.JUDGEMENT)[:100]]


def files(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_a_seed_finds_the_same_combinations_on_any_number_of_cores():
    found = Miner(seed=1).combinations(ROUNDS)
    assert found
    assert found == Miner(seed=1, jobs=2).combinations(ROUNDS)
    assert found != Miner(seed=2).combinations(ROUNDS)
    # What was proved is what the text gives.
    assert [entry_of(puzzle).load() for puzzle in found] == found


@pytest.mark.slow
@pytest.mark.many_playouts
def test_a_seed_finds_sound_judgements_that_the_text_gives_back():
    found = Miner(seed=1).judgements(6)
    assert found
    assert [entry_of(puzzle).load() for puzzle in found] == found
    assert all(grade(p, (*p.best, TURN)).wrong_move is None and not p.retired for p in found)


def test_exceptions_are_taken_only_as_far_as_the_usual_answer_hides_them():
    one = next(p for p in judgements() if p.lesson is RightPlay.EMPTY and suits_a_daily(p))
    found = [replace(one, lesson=lesson) for lesson in RightPlay for _ in range(20)]
    assert Counter(p.lesson for p in mixed_in(found, [])) == {"empty": 20, "order": 10, "keep": 5}
    assert mixed_in(found[20:], []) == []


def test_mining_again_keeps_every_puzzle_and_day(tmp_path, monkeypatch):
    monkeypatch.setattr(Miner, "judgements", lambda *_: [])
    some = (
        shipped().select(PuzzleKind.COMBINATION)[:120] + shipped().select(PuzzleKind.JUDGEMENT)[:20]
    )
    Catalogue(tmp_path).save(some, None)
    assert Miner(seed=3).mine(Catalogue(tmp_path), ROUNDS)
    before = files(tmp_path)
    assert Miner(seed=2).mine(Catalogue(tmp_path), ROUNDS)
    more = files(tmp_path)
    assert Miner(seed=2).mine(Catalogue(tmp_path), ROUNDS) == []
    assert files(tmp_path) == more
    assert more["schedule.txt"] == before["schedule.txt"]
    assert set(before["combinations.txt"].splitlines()) < set(more["combinations.txt"].splitlines())


@pytest.mark.slow
@pytest.mark.many_playouts
def test_recheck_corrects_and_retires_and_leaves_past_days_alone(tmp_path):
    usual = [p for p in judgements() if p.lesson is RightPlay.EMPTY and suits_a_daily(p)]
    sound, spare, past, future = sorted(usual, key=lambda p: -max(c.loss for c in p.choices))[:4]
    wrong = replace(sound, best=(), lesson=RightPlay.KEEP, wrong_moves=())

    def with_a_rival_out(puzzle):
        me, rival, *others = puzzle.view.hands
        out = replace(rival, nerts=(), stock=rival.stock + (0,) * len(rival.nerts))
        rules = replace(puzzle.view.rules, call="optional")
        return replace(puzzle, view=replace(puzzle.view, rules=rules, hands=(me, out, *others)))

    first = date(2026, 12, 1)
    days = tuple(Day("a", "b", puzzle.id) for puzzle in (past, sound, future))
    puzzles = [wrong, spare, *map(with_a_rival_out, (past, future))]
    Catalogue(tmp_path).save(map(entry_of, puzzles), Schedule(first, days))

    retired = Miner(seed=1).recheck(Catalogue(tmp_path), today=first)

    now = Catalogue(tmp_path)
    assert {puzzle.id for puzzle in retired} == {past.id, future.id}
    assert now.find(past.id).retired
    assert set(now.find(sound.id).choices) == set(sound.choices)
    assert replace(now.find(sound.id), choices=sound.choices) == sound
    assert [day.judgement for day in now.schedule.days] == [past.id, sound.id, spare.id]


def test_other_suits_and_piles_do_not_make_another_puzzle():
    puzzle = shipped().select(PuzzleKind.JUDGEMENT)[0].load()

    def swapped(cards):
        return tuple(card and card_of(rank_of(card), suit_of(card) ^ 2) for card in cards)

    me = puzzle.view.me
    hand = replace(me, nerts=swapped(me.nerts), piles=tuple(map(swapped, me.piles[::-1])))
    twin = replace(puzzle, id="other", view=replace(puzzle.view, hands=(hand,)))
    assert not Originals([puzzle]).admit(twin)


@pytest.mark.parametrize(
    ("asks", "nerts", "pile"),
    [
        (True, "QC", "7H"),
        (False, "2H", "7H"),  # it has a place already
        (False, "QC", "7C"),  # nothing merges
    ],
)
def test_a_question_needs_a_nerts_card_with_no_place_and_a_way_to_make_one(asks, nerts, pile):
    text = f"nerts: {nerts} +5\npile 1: 8S\npile 2: {pile}\npile 3: 3C\npile 4: 5S"
    assert Chance(parse_position(text).view).is_a_question() == asks
