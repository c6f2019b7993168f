"""Proves the judgements that ship: their answers, their words and their mix."""

import re
from collections import Counter, defaultdict
from datetime import date
from itertools import pairwise
from random import Random

import pytest

from nerts_cli.coach.plans import habit_move, plan_of, sensible
from nerts_cli.coach.steps import Source, practice_table, view_after
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import point
from nerts_cli.engine import COMPILED
from nerts_cli.engine.cards import each, next_in_suit, rank_of, suit_of
from nerts_cli.engine.moves import TURN, WAIT, moved_card
from nerts_cli.notation.cards import parse_card, show_card
from nerts_cli.training.mining.chances import Chance, is_forced
from nerts_cli.training.mining.confirming import measure_choices
from nerts_cli.training.mining.days import suits_a_daily
from nerts_cli.training.mining.measuring import measure_against
from nerts_cli.training.mining.mix import agrees_with_hint
from nerts_cli.training.mining.rejecting import lines_by_the_rules, looks_unfair
from nerts_cli.training.puzzles import PuzzleKind, RightPlay, shipped
from nerts_cli.training.puzzles.judgements.grading import grade, verdict_on_space
from nerts_cli.training.puzzles.judgements.right_words import describe_choice, explanation
from nerts_cli.training.puzzles.judgements.wrong_words import why_wrong
from nerts_cli.training.puzzles.wrong_moves import Buries, Delays, race_for
from tests.coach.witness import Cards, Witness, face
from tests.training.puzzles.loaded import all_of, in_use_of, sample

pytestmark = pytest.mark.slow

CARD = r"(?:10|[2-9AJQK])[♠♣♥♦]"


@pytest.fixture(scope="module")
def every():
    return all_of(PuzzleKind.JUDGEMENT)


@pytest.fixture(scope="module")
def in_use():
    return in_use_of(PuzzleKind.JUDGEMENT)


def test_the_mix_follows_the_game(in_use):
    lessons = Counter(puzzle.lesson for puzzle in in_use)
    assert lessons[RightPlay.EMPTY] > len(in_use) / 2
    assert lessons[RightPlay.ORDER] >= 150
    assert 150 <= lessons[RightPlay.KEEP] <= len(in_use) / 5
    assert sum(len(puzzle.view.rivals) == 1 for puzzle in in_use) >= 100
    assert sum(puzzle.view.rules.name == "family" for puzzle in in_use) >= 100
    assert sum(Theme.MERGE in puzzle.themes for puzzle in in_use) >= 100


def test_each_asks_a_fair_question_and_has_a_clear_answer(in_use):
    for puzzle in in_use:
        view, table = puzzle.view, practice_table(puzzle.view)
        layout = table.seats[0].layout
        assert layout.nerts not in map(moved_card, layout.card_moves(table.foundations))
        assert all(rival.nerts for rival in view.rivals)
        assert not any(card for h in view.hands for card in h.nerts[1:] + h.waste[1:] + h.stock)
        assert Theme.KEEP_PILES in puzzle.themes
        assert 2 <= len({choice.plan for choice in puzzle.choices}) == len(puzzle.choices) <= 5
        right, *wrong = sorted(puzzle.choices, key=lambda choice: choice.loss)
        assert right.loss == 0
        assert all(c.loss >= max(0.75 * point(view.rules), 4 * c.error) for c in wrong)
        assert all(c.empties == bool(plan_of(view, c.plan).emptying) for c in puzzle.choices)


def test_none_has_a_verdict_that_a_player_would_dispute(in_use):
    assert not [puzzle.id for puzzle in sample(in_use, len(in_use), 40) if looks_unfair(puzzle)]
    # Two faulted races, a turn past a point, and a move faulted with no cause in sight.
    disputed = ("j237b2", "j2kwnv", "jq2aw5", "jdp332")
    assert all(looks_unfair(shipped().find(name)) for name in disputed)


def test_the_best_line_solves_every_one_and_is_what_its_lesson_says(every):
    for puzzle in every:
        plan = plan_of(puzzle.view, puzzle.best)
        assert grade(puzzle, (*puzzle.best, TURN)).wrong_move is None
        assert (puzzle.lesson is RightPlay.KEEP) == (plan.emptying is None)
        assert plan.plays_nerts == (puzzle.lesson is not RightPlay.KEEP)
        assert not any(c.is_wrong for c in puzzle.choices if c.plan == (puzzle.best or (TURN,)))
        if puzzle.lesson is RightPlay.ORDER:
            assert plan.steps[0].scores and not plan.steps[0].empties


def test_each_measured_plan_is_graded_as_it_was_measured(every):
    for puzzle in every:
        for choice in (c for c in puzzle.choices if WAIT not in c.plan):
            if choice.is_wrong:
                assert grade(puzzle, (*choice.plan, TURN)).wrong_move, puzzle.id
            else:
                verdict = grade(puzzle, choice.plan)
                assert verdict is None or verdict.wrong_move is None, puzzle.id


def test_each_cause_is_true_of_the_table_and_is_named(in_use):
    for puzzle in (p for p in in_use if p.lesson is not RightPlay.EMPTY):
        (*earlier, move), wrong_move = verdict_on_space(puzzle)
        view = view_after(puzzle.view, earlier)
        (step,), card = plan_of(view, [move]).steps, wrong_move.card
        places = [top for top in view.foundations if suit_of(top) == suit_of(card) and top < card]
        shown = {card for rival in view.rivals for card in each(rival.exposed)}
        first = puzzle.best and race_for(puzzle.view, moved_card(puzzle.best[0]))
        assert show_card(card) in explanation(puzzle) or first
        if isinstance(wrong_move, Buries):
            assert card in view.me.piles[step.to_pile]
            short = rank_of(card) - 1 - max(map(rank_of, places), default=0)
            assert not short or (short <= 3 and (card,) in view.me.piles)
        else:
            assert isinstance(wrong_move, Delays)
            assert card in shown and [next_in_suit(top) for top in places].count(card) == 1


def assert_is_true(words, puzzle, view):
    """Each card that the words give to somebody is theirs, and shows."""
    assert not re.search(r"\d\.\d|%|±|playout|(?<!not )alone", words), words
    for card in re.findall(f"your (?:Nerts card )?({CARD})", words):
        assert parse_card(card) in view.me.cards, words
    for number, nerts, card in re.findall(rf"rival ?(\d?)'s (Nerts card )?({CARD})", words):
        rivals = [view.rivals[int(number) - 1]] if number else view.rivals
        assert any(parse_card(card) & (r.nerts_top if nerts else r.exposed) for r in rivals), words
    for card, below in re.findall(f"({CARD})[a-z ,]* go up after ({CARD})", words):
        assert card[-1] == below[-1] and parse_card(below) < parse_card(card), words


def test_every_explanation_is_short_true_and_names_its_moves(every):
    for puzzle in every:
        words = explanation(puzzle)
        assert len(words) <= 210, words
        assert_is_true(words, puzzle, puzzle.view)
        assert all(show_card(moved_card(move)) in words for move in filter(moved_card, puzzle.best))
        assert all("alone" not in describe_choice(puzzle, choice) for choice in puzzle.choices)


def test_every_wrong_line_is_refuted_in_cards(in_use):
    for puzzle in sample(in_use, 400, 40):
        verdicts = {grade(puzzle, line) for line in Chance(puzzle.view).lines}
        wrong = [verdict for verdict in verdicts if verdict.wrong_move]
        assert wrong, puzzle.id
        for verdict in wrong:
            words = why_wrong(puzzle, verdict)
            assert_is_true(words, puzzle, puzzle.view)
            assert re.search(CARD, words) and "worse" not in words, (puzzle.id, words)


def test_any_legal_line_gets_a_verdict_and_words(every):
    random = Random(1)
    for puzzle in sample(every, 400, 40):
        line = ()
        while not (verdict := grade(puzzle, line)):
            table = practice_table(view_after(puzzle.view, line))
            line += (random.choice([TURN, *table.seats[0].layout.card_moves(table.foundations)]),)
        assert verdict.line == line and len(line) < 20
        if verdict.wrong_move:
            assert_is_true(why_wrong(puzzle, verdict), puzzle, puzzle.view)


def test_a_sample_holds_in_fresh_worlds(in_use):
    """If a change of playout style fails this, run `nerts puzzle mine puzzles --recheck`."""
    for puzzle in sample(in_use, 30, 2):
        again = measure_choices(puzzle.view, puzzle.choices, 20261201, 1500 if COMPILED else 600)
        for was, now in zip(puzzle.choices, again, strict=True):
            assert bool(was.loss) == bool(now.loss)
            assert abs(was.loss - now.loss) <= 4 * (was.error**2 + now.error**2) ** 0.5


@pytest.mark.many_playouts
def test_lines_that_solve_lose_little_and_the_others_lose(in_use):
    for puzzle in sample(in_use, 20, 0):
        chance = Chance(puzzle.view)
        best = chance.candidate(puzzle.best + (TURN,) * (puzzle.lesson is RightPlay.KEEP))
        others = [chance.candidate(line) for line in chance.lines]
        gaps = measure_against(puzzle.view, best, others, 7, 600, "sharp")
        for line, gap in zip(chance.lines, gaps, strict=True):
            if grade(puzzle, line).wrong_move:
                assert gap.loss + 3 * gap.error > 0.3
            else:
                assert gap.loss - 3 * gap.error < 0.6


@pytest.mark.many_playouts
def test_the_hint_starts_as_the_answer_does(in_use):
    """If a change to the coach fails this, run `nerts puzzle mine puzzles --recheck`."""
    assert sum(map(agrees_with_hint, sample(in_use, 100, 0))) >= 97


def starts(puzzle):
    return plan_of(puzzle.view, Chance(puzzle.view).ways[0]).steps[0]


FEATURES = {
    "themes": lambda p: p.themes,
    "race": lambda p: Theme.RACE in p.themes,
    "rating": lambda p: p.rating // 100,
    "rules": lambda p: p.view.rules,
    "rivals": lambda p: len(p.view.rivals),
    "moves open": lambda p: len(sensible(practice_table(p.view))),
    "waste": lambda p: starts(p).source is Source.WASTE,
    "Nerts card": lambda p: rank_of(p.view.me.nerts_top),
    "Nerts cards left": lambda p: len(p.view.me.nerts),
    "the leading rival": lambda p: min(len(rival.nerts) for rival in p.view.rivals),
}


def best_guess(puzzles, feature, answer):
    answers = defaultdict(Counter)
    for puzzle in puzzles:
        answers[feature(puzzle)][answer(puzzle)] += 1
    return sum(max(counts.values()) for counts in answers.values()) / len(puzzles)


@pytest.mark.parametrize("feature", FEATURES)
def test_no_single_feature_gives_the_lesson_away(in_use, feature):
    """The best guess for each of its values does hardly better than always saying `empty`."""
    blind = best_guess(in_use, lambda p: None, lambda p: p.lesson)
    assert best_guess(in_use, FEATURES[feature], lambda p: p.lesson) <= blind + 0.03


def test_the_coming_days_have_the_same_mix_in_no_pattern(in_use):
    suited = [puzzle for puzzle in in_use if suits_a_daily(puzzle)]
    schedule, lessons = shipped().schedule, {puzzle.id: puzzle.lesson for puzzle in suited}
    coming = schedule.days[(date(2026, 12, 31) - schedule.first).days :]
    daily = [lessons[day.judgement] for day in coming]
    shares = {lesson: count / len(suited) for lesson, count in Counter(lessons.values()).items()}
    for lesson, share in shares.items():
        assert daily.count(lesson) / len(daily) == pytest.approx(share, abs=0.02)
    repeats = sum(a == b for a, b in pairwise(daily)) / len(daily)
    assert repeats == pytest.approx(sum(share**2 for share in shares.values()), abs=0.08)


def test_the_guide_solves_every_one_whichever_way_its_choices_go(in_use):
    for puzzle in sample(in_use, len(in_use), 40):
        line = ()
        while not (verdict := grade(puzzle, line)):
            line += (habit_move(view_after(puzzle.view, line), "guide"),)
        assert verdict.wrong_move is None and WAIT not in line, puzzle.id
        assert not any(grade(puzzle, each).wrong_move for each in lines_by_the_rules(puzzle.view))


def test_a_space_over_a_card_that_is_nearly_up_is_made_or_refused_by_the_test(in_use):
    answers = Counter()
    for puzzle in (p for p in in_use if p.lesson is not RightPlay.ORDER):
        first, view = starts(puzzle), puzzle.view
        if not first.onto or len(sensible(practice_table(view))) > 1 or not view.me.nerts[1:]:
            continue
        cards, said = Cards(view), explanation(puzzle)
        if cards.short(face(first.onto)) in (1, 2):
            unseen = Witness(view, (TURN,)).unseen(face(first.onto), cards)
            is_lone = (first.onto,) in view.me.piles
            answers[is_lone and not unseen, puzzle.lesson] += 1
            assert ("about to go up" in said) == (is_lone and not unseen), said
            assert ("not showing" in said) == (is_lone and bool(unseen)), said
            assert ("not alone" in said) == (not is_lone and not unseen), said
    assert set(answers) == {(True, RightPlay.KEEP), (False, RightPlay.EMPTY)}
    assert min(answers.values()) >= 80


def test_a_race_that_starts_the_answer_is_named(in_use):
    for puzzle in in_use:
        steps = plan_of(puzzle.view, puzzle.best).steps
        if steps and steps[0].scores and race_for(puzzle.view, steps[0].card):
            assert re.search("takes its place|the race|about to go up", explanation(puzzle))


def test_those_with_one_move_have_the_lowest_ratings(in_use):
    forced, others = ([p.rating for p in in_use if is_forced(p.view) == b] for b in (True, False))
    assert max(forced) < min(others)


def test_saving_a_pile_top_first_is_explained_but_not_asked_since_the_card_lacks_it(every):
    saving = [puzzle for puzzle in every if "would bury it" in explanation(puzzle)]
    assert len(saving) >= 20 and all(puzzle.retired for puzzle in saving)


def test_a_last_nerts_card_that_must_wait_is_told_what_goes_up_first():
    assert "4 cards can go up first" in explanation(shipped().find("jxrtsa"))
