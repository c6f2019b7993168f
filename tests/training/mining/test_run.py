from dataclasses import replace
from datetime import date

import pytest

from nerts_cli.engine import COMPILED
from nerts_cli.engine.cards import card_of, rank_of, suit_of
from nerts_cli.notation.positions import parse_position
from nerts_cli.training.mining.chances import Chance
from nerts_cli.training.mining.choosing import Seen
from nerts_cli.training.mining.run import Miner
from nerts_cli.training.puzzles import Catalogue, Day, Kind, shipped
from nerts_cli.training.puzzles.lines import entry_of
from nerts_cli.training.puzzles.schedule import Schedule

ROUNDS = 8 if COMPILED else 1


def files(folder):
    return {path.name: path.read_text() for path in folder.iterdir()}


def test_a_seed_finds_the_same_combinations_on_any_number_of_cores():
    found = Miner(seed=1).combinations(ROUNDS)
    assert found
    assert found == Miner(seed=1, jobs=2).combinations(ROUNDS)
    assert found != Miner(seed=2).combinations(ROUNDS)
    # What was proved is what the text gives.
    assert [entry_of(puzzle).load() for puzzle in found] == found


@pytest.mark.many_playouts
def test_judgements_come_in_pairs_that_look_alike_with_opposite_answers():
    pairs = Miner(seed=1).judgements(16)
    assert pairs
    for exception, usual in pairs:
        assert (exception.best.empties, usual.best.empties) == (False, True)
        assert Chance(exception.view).shape == Chance(usual.view).shape
        assert [len(c.plan) for c in exception.choices] == [len(c.plan) for c in usual.choices]
        assert [entry_of(exception).load(), entry_of(usual).load()] == [exception, usual]


def test_mining_again_keeps_every_puzzle_and_day(tmp_path, monkeypatch):
    monkeypatch.setattr(Miner, "judgements", lambda *_: [])
    some = shipped().select(Kind.COMBINATION)[:120] + shipped().select(Kind.JUDGEMENT)[:20]
    Catalogue(tmp_path).save(some, None)
    assert Miner(seed=3).mine(Catalogue(tmp_path), ROUNDS)
    before = files(tmp_path)
    assert Miner(seed=2).mine(Catalogue(tmp_path), ROUNDS)
    more = files(tmp_path)
    assert Miner(seed=2).mine(Catalogue(tmp_path), ROUNDS) == []
    assert files(tmp_path) == more
    assert more["schedule.txt"] == before["schedule.txt"]
    assert set(before["combinations.txt"].splitlines()) < set(more["combinations.txt"].splitlines())


@pytest.mark.many_playouts
def test_recheck_corrects_and_retires_and_leaves_past_days_alone(tmp_path):
    puzzles = [entry.load() for entry in shipped().select(Kind.JUDGEMENT)[:100]]
    usual = [puzzle for puzzle in puzzles if puzzle.best.empties and len(puzzle.choices) == 2]
    sound, spare, past, future = sorted(usual, key=lambda puzzle: -puzzle.runner_up.loss)[:4]
    losses = [choice.loss for choice in reversed(sound.choices)]
    wrong = [replace(c, loss=loss) for c, loss in zip(sound.choices, losses, strict=True)]
    # With the same plan twice, there is no clear answer.
    unclear = [replace(p, choices=(*p.choices, p.best)) for p in (past, future)]
    first = date(2026, 12, 1)
    days = tuple(Day("a", "b", puzzle.id) for puzzle in (past, sound, future))
    puzzles = [replace(sound, choices=tuple(wrong)), spare, *unclear]
    Catalogue(tmp_path).save(map(entry_of, puzzles), Schedule(first, days))

    retired = Miner(seed=0).recheck(Catalogue(tmp_path), today=first)

    now = Catalogue(tmp_path)
    assert {puzzle.id for puzzle in retired} == {past.id, future.id}
    assert now.find(past.id).retired
    assert now.find(sound.id).best.plan == sound.best.plan
    assert [day.judgement for day in now.schedule.days] == [past.id, sound.id, spare.id]


def test_other_suits_and_piles_do_not_make_another_puzzle():
    puzzle = shipped().select(Kind.JUDGEMENT)[0].load()

    def swapped(cards):
        return tuple(card and card_of(rank_of(card), suit_of(card) ^ 2) for card in cards)

    me = puzzle.view.me
    hand = replace(me, nerts=swapped(me.nerts), piles=tuple(map(swapped, me.piles[::-1])))
    twin = replace(puzzle, id="other", view=replace(puzzle.view, hands=(hand,)))
    assert not Seen([puzzle]).admit(twin)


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
