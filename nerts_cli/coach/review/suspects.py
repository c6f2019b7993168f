"""Picks the suspects: the moves that differ from the hint in a way that can be named.

Skipping a merge once costs next to nothing, since a playout makes it one move later. So a chance
that the player left open is one suspect, measured as keeping off it for as long as they did.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from nerts_cli.coach.choosing import contenders
from nerts_cli.coach.plans import LONGEST_PLAN, Plan, plan_of
from nerts_cli.coach.review.differences import PAUSES, difference_of
from nerts_cli.coach.review.hints import Hints, PossibleHint
from nerts_cli.coach.review.moments import Moment, within_reach
from nerts_cli.coach.situation import Situation
from nerts_cli.coach.steps import is_open
from nerts_cli.coach.themes import Theme
from nerts_cli.coach.weighing import LEAST_WORLDS, Gap, Thinking, leader, play_out, point
from nerts_cli.engine.dice import subseed
from nerts_cli.engine.moves import Move, duration_ms, moved_card
from nerts_cli.engine.trial import Candidate, Trial

_SCREENING_SEED, _MEASURING_SEED = 1, 2
# A move that the hint itself weighs must look this many points worse for the hint to be asked.
_SUSPECT_POINTS = 0.4
# More worlds than these would settle nothing that matters.
_MOST_WORLDS = 1200
# Rare, large swings make the error of fewer worlds than this too small, so it is widened.
_TRUSTED_WORLDS = 100


@dataclass(frozen=True)
class Suspect:
    """A move that may be a mistake, with the hint's better plan. Its loss is not yet measured."""

    moment: Moment
    played: Plan  # its `left_alone` is a chance that was left open
    line: Plan  # the plan that the move began, which counts instead if it does better
    better: Plan
    theme: Theme
    missed: bool  # as in `Difference`
    passed: int = 1  # the player's moves for which the better plan stood open
    for_ms: int = 0  # how long the player left that chance open
    possible_hints: tuple[PossibleHint, ...] = ()  # it counts only if none of these gave the move

    def kept_off(self, passed: int, for_ms: int) -> "Suspect":
        """The suspect as leaving the better plan's card alone, for `passed` moves and `for_ms`."""
        cards = moved_card(self.better.moves[0]) & ~self.moment.view.me.waste_top
        played = replace(self.played, left_alone=cards)
        return replace(self, played=played, line=played, passed=passed, for_ms=for_ms)

    def cost(self, playouts: int, seed: int = _MEASURING_SEED) -> Thinking[Gap]:
        """Measures the move's loss against the better plan.

        The worlds had no part in choosing that plan, so the loss may be below zero.
        """
        readings = dict.fromkeys((self.played, self.line))
        played = [Candidate(plan.moves, plan.left_alone, self.for_ms) for plan in readings]
        view = within_reach(self.moment.view)
        better = self.better.candidate(view)
        worlds = max(LEAST_WORLDS, min(playouts // (len(played) + 1), _MOST_WORLDS))
        yield from play_out(
            Trial(view, subseed(seed, self.moment.event)), [better, *played], worlds
        )
        loss, error = leader(played).loss_to(better)
        return Gap(loss, error * max(1, _TRUSTED_WORLDS / better.worlds) ** 0.5)


def suspects_of(moments: Sequence[Moment], hints: Hints, screening: int) -> Thinking[list[Suspect]]:
    """Lists a round's suspects. `screening` is the playouts for a first look at one move."""
    suspects: list[Suspect] = []
    closing: dict[int, int] = {}  # the last step of each chance that is already a suspect

    def is_new(suspect: Suspect | None, step: int) -> bool:
        if not suspect:
            return False
        return not (suspect.missed and step <= closing.get(_chance_key(suspect.better), -1))

    for step, moment in enumerate(moments):
        yield
        later, plans = moments[step:], contenders(moment.view)
        unsure = [suspect for plan in plans if (suspect := _timed_suspect(later, plan))]
        if not (unsure := [suspect for suspect in unsure if is_new(suspect, step)]):
            continue
        is_weighed = any(plan.moves[0] == moment.move for plan in plans)
        if is_weighed and not (yield from _any_looks_costly(unsure, screening)):
            continue
        if (possible_hints := (yield from hints.possible_hints(moments[: step + 1]))) is None:
            continue
        better = yield from hints.on(moment.view)
        later = later[: (yield from _while_advised(later, better, hints))]
        if (suspect := _timed_suspect(later, better)) and is_new(suspect, step):
            suspects.append(replace(suspect, possible_hints=possible_hints))
            if suspect.missed:
                closing[_chance_key(better)] = step + len(_standing(later, better)) - 1
    return suspects


def suspect_for(moments: Sequence[Moment], better: Plan) -> Suspect | None:
    """The suspect for the first of these moves, if it differs from `better`.

    None too where the difference came of a rival's move that was too late to act on.
    """
    moment = moments[0]
    if not (difference := difference_of(moment.here, moment.move, better)):
        return None
    if moment.earlier != moment.view and is_open(moment.earlier, [moment.move]):
        could = is_open(moment.earlier, better.moves)
        then = could and difference_of(Situation.of(moment.earlier), moment.move, better)
        if not then or then.theme is not difference.theme:
            return None
    played = plan_of(moment.view, [moment.move])
    line = (_line_to_nerts(moments) or moment.here.whole_plan(played)) if played.steps else played
    return Suspect(moment, played, line, better, difference.theme, difference.missed)


def _timed_suspect(moments: Sequence[Moment], better: Plan) -> Suspect | None:
    """`suspect_for`, with the time for which a chance was left open.

    None if it was only put off.
    """
    suspect = suspect_for(moments, better)
    if not (suspect and suspect.missed):
        return suspect
    passed = _standing(moments, better)
    pauses = sum(each.move in PAUSES for each in passed)
    after = moments[len(passed) :][:1]
    taken = any(_chance_key(each.move) == _chance_key(better) for each in after)
    if taken and pauses <= 1 and is_open(after[0].view, better.moves):
        return None
    # At the player's pace: a long think over one move counts against speed instead.
    for_ms = sum(duration_ms(each.move, each.view.me.pace_ms) for each in passed)
    return suspect.kept_off(len(passed), for_ms) if pauses > 1 else suspect


def _standing(moments: Sequence[Moment], better: Plan) -> Sequence[Moment]:
    """The first move, and the next ones while the chance stood and was not taken."""
    chance = _chance_key(better)
    for step, moment in enumerate(moments[1:], start=1):
        stands = chance not in PAUSES and any(_chance_key(p) == chance for p in moment.here.plans)
        if not stands or chance in (_chance_key(moment.move), _chance_key(moments[0].move)):
            return moments[:step]
    return moments


def _while_advised(moments: Sequence[Moment], better: Plan, hints: Hints) -> Thinking[int]:
    """How many of the moves come before one at which the hint, too, passed the chance over."""
    if not (suspect := _timed_suspect(moments, better)) or not suspect.missed:
        return len(moments)
    for step, moment in enumerate(_standing(moments, better)[1:], start=1):
        yield
        may = moment.move in PAUSES and any(not p.steps for p in contenders(moment.view))
        if may and (yield from hints.on(moment.view)).moves[0] in PAUSES:
            return step
    return len(moments)


def _any_looks_costly(unsure: Sequence[Suspect], playouts: int) -> Thinking[bool]:
    for suspect in unsure:
        gap = yield from suspect.cost(playouts, _SCREENING_SEED)
        if gap.is_clear(_SUSPECT_POINTS * point(suspect.moment.view.rules), errors=1):
            return True
    return False


def _line_to_nerts(moments: Sequence[Moment]) -> Plan | None:
    """The player's own way to the Nerts card, which a playout might not think of."""
    view = moments[0].view
    moves = [moment.move for moment in moments[:LONGEST_PLAN]]
    cards = [moved_card(move) for move in moves]
    if not view.me.nerts or view.me.nerts_top not in cards[1:]:
        return None
    length = cards.index(view.me.nerts_top) + 1
    known = all(cards[:length]) and is_open(view, moves[:length])
    return plan_of(view, moves[:length]) if known else None


def _chance_key(of: Plan | Move) -> int:
    """What makes two moves, at different moments, the same chance: the card, or the action."""
    move = of.moves[0] if isinstance(of, Plan) else of
    return moved_card(move) or move
