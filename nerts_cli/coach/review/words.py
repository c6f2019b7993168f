"""Findings and reviews in plain words."""

from collections.abc import Sequence
from statistics import median

from nerts_cli.coach import phrases
from nerts_cli.coach.drawbacks import drawback
from nerts_cli.coach.facts import Facts
from nerts_cli.coach.plans import Plan, list_plans
from nerts_cli.coach.purposes import purpose
from nerts_cli.coach.review.findings import Finding
from nerts_cli.coach.review.focus import SPEED, Focus
from nerts_cli.coach.review.speed import Speed
from nerts_cli.coach.themes import Theme
from nerts_cli.engine.cards import Cards, each, next_in_suit
from nerts_cli.engine.moves import CALL, STUCK, TURN, WAIT
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.view import Hand
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.commands import describe_move
from nerts_cli.notation.words import counted, listed

_DONE = {TURN: "turned the stock", WAIT: "waited", STUCK: "said stuck", CALL: "called"}
SPEED_LESSON = "Look at your Nerts card after every move, and play a ready chain as one line."


def amount(rules: Rules, loss: float, sign: str = "") -> str:
    """ "2.4 points", or under first-out "10%": so much of the chance to go out."""
    if rules.first_out:
        return f"{100 * loss:{sign}z.0f}%"
    return f"{loss:{sign}z.1f} points"


def played(finding: Finding) -> str:
    """ "turned the stock, and left this open for 9 moves"."""
    move, view = finding.played.moves[0], finding.view
    deed = _DONE.get(move) or describe_move(move, view)
    if finding.passed > 1:
        return f"{deed}, and passed this chance over for {finding.passed} moves"
    return deed


def better(finding: Finding) -> str:
    plan = finding.better
    instruction = phrases.instruction(finding.view, plan)
    return instruction + leaving(plan.left_alone, finding.for_ms)


def leaving(cards: Cards, for_ms: int) -> str:
    """ ", and leave 7♥ alone for 18 s", or nothing."""
    names = listed([show_card(card) for card in each(cards)])
    return f", and leave {names} alone for {max(1, round(for_ms / 1000))} s" if cards else ""


def why(finding: Finding) -> str:
    """One sentence about these very cards, or failing that the theme's lesson."""
    view, plan, wrong = finding.view, finding.better, finding.played
    facts = Facts(view, tuple(list_plans(view)))
    nerts = phrases.nerts_card(view, view.me.nerts_top) if view.me.nerts else ""
    if finding.theme is Theme.SAVE_SPACE and not wrong.steps[0].card & view.me.nerts_top:
        return f"{show_card(wrong.steps[0].card)} took the space that your {nerts} could have had."
    if plan.steps and (racer := facts.racer(plan.steps[0])):
        card = show_card(plan.steps[0].card)
        return f"{_name(racer)} showed {card} too, and only one foundation took it."
    if plan.plays_nerts and not _plays_nerts_too(facts, wrong):
        stood = "had no other place" if plan.makes_space_for_nerts else "could go"
        behind = len(view.me.nerts) - 1
        rest = f"with {behind} more beneath it" if behind else "and it was your last"
        return f"Your {nerts} {stood}, {rest}{_spoiled(facts, finding)}."
    if wrong.steps and (objection := _objection(facts, wrong, declined=not plan.steps)):
        return f"Your move {objection}."
    if len(plan.steps) == 1 and plan.steps[0].scores:
        card = show_card(plan.steps[0].card)
        return f"{card} could go up{purpose(facts, plan)}{_spoiled(facts, finding)}."
    return finding.theme.lesson


def pace(speed: Speed) -> str:
    """ "4.1 s a move against 3 s"."""
    against = f" against {seconds(speed.rivals_pace_ms)}" if speed.rivals_pace_ms else ""
    return f"{seconds(speed.pace_ms)} a move{against}"


def reactions(speeds: Sequence[Speed], rules: Rules) -> str:
    """How long chances stood before they were taken, and the races lost; live play only."""
    waits = {
        f"play a ready {rules.pile_name} card": [ms for s in speeds for ms in s.nerts_ms],
        "make a space": [ms for s in speeds for ms in s.space_ms],
    }
    parts = [f"{seconds(median(ms))} to {deed}" for deed, ms in waits.items() if ms]
    races = sum(speed.races_lost for speed in speeds)
    if parts or races:
        parts.append(f"{counted(races, 'race') if races else 'no race'} lost")
    return ", ".join(parts)


def seconds(ms: float) -> str:
    return f"{round(ms / 1000, 1 if ms >= 950 else 2):g} s"


def name(focus: Focus) -> str:
    return focus.label if isinstance(focus, Theme) else SPEED


def lesson(focus: Focus) -> str:
    return focus.lesson if isinstance(focus, Theme) else SPEED_LESSON


def _objection(facts: Facts, wrong: Plan, declined: bool) -> str:
    """What is wrong with the move itself. Slight faults count only if turning was better."""
    first = wrong.steps[0]
    if facts.waiter(wrong) or facts.buried(wrong):
        return drawback(facts, wrong)
    if not declined:
        return ""
    follower = next_in_suit(first.card)
    for rival in facts.view.rivals if first.scores else ():
        if follower & (rival.waste_top | sum(map(sum, rival.piles))):
            return f"opens a foundation for {phrases.name_of(rival)}'s {show_card(follower)}"
    return drawback(facts, wrong)


def _plays_nerts_too(facts: Facts, wrong: Plan) -> bool:
    same = [plan for plan in facts.plans if plan.moves[0] == wrong.moves[0]]
    return any(plan.plays_nerts for plan in (wrong, *same))


def _spoiled(facts: Facts, finding: Finding) -> str:
    plan, wrong = finding.better, finding.played
    if wrong.steps and not facts.survives(plan, wrong):
        return "; your move spoiled that"
    waste = finding.view.me.waste_top
    if wrong.moves[0] == TURN and any(step.card == waste for step in plan.steps):
        return f"; turning covered {show_card(waste)}"
    return ""


def _name(rival: Hand) -> str:
    return rival.name or "A rival"
