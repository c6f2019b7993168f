"""A game's review in words, for the screen and for printing."""

from statistics import fmean

from nerts_cli.activities.review.rounds import GameReview, ReviewedRound, RoundFinding
from nerts_cli.coach.review.findings import Finding
from nerts_cli.coach.review.focus import HABIT_ROUNDS
from nerts_cli.coach.weighing import point
from nerts_cli.coach.words import reviews as words
from nerts_cli.engine import COMPILED
from nerts_cli.match.record import REAL
from nerts_cli.notation.words import counted
from nerts_cli.training.next_practice import MISTAKES_COMMAND, pace_was_given
from nerts_cli.ui.frame import Grid, Note, Page, clock
from nerts_cli.ui.words.moves import to_type

_LISTED = 5


def overview(game: GameReview) -> Page:
    listing = (listed(game, 0, _LISTED),) if game.findings else ()
    return Page(heading(game, _LISTED), (*listing, parts(game), advice(game)))


def heading(game: GameReview, shown: int) -> str:
    about = f"Game {game.id}, {counted(len(game.rounds), 'round')}"
    if len(game.rounds) == 1 and (number := game.rounds[0].subject.number) > 1:
        about = f"Game {game.id}, round {number}"
    if any(each.subject.person.table == REAL for each in game.rounds):
        about += " at a real table"
    if any(each.review.luck is None for each in game.rounds):
        about += " so far"
    found = len(game.findings)
    if found > shown:
        return f"{about}: the {shown} costliest of {found} mistakes"
    return f"{about}: {counted(found, 'mistake') if found else 'no clear mistake'}"


def listed(game: GameReview, start: int, stop: int) -> Grid:
    rows = []
    for rank, found in enumerate(game.findings[start:stop], start + 1):
        cost = words.amount(game.rules, found.finding.gap.loss)
        rows.append((str(rank), cost, words.label(found.finding), when(found)))
    return Grid(tuple(rows))


def when(found: RoundFinding) -> str:
    return f"{found.round.name}, {clock(found.finding.time_ms)}"


def finding_notes(finding: Finding) -> tuple[Note, ...]:
    cost = words.amount(finding.view.rules, finding.gap.loss)
    return (
        Note(words.why(finding), "warning", f"Cost {cost}:"),
        Note(to_type(finding.better.moves, finding.view), "good", "The better move:"),
    )


def parts(game: GameReview) -> Grid:
    """A table of what judgement, speed and luck each cost."""
    losses, rules = game.losses, game.rules
    reviews = [each.review for each in game.rounds]
    speeds = [each.review.speed for each in game.rounds if _own_pace(each)]
    unit, rate = point(rules), " a round" * (losses.rounds > 1)

    def cost(points: float) -> str:
        amount = words.amount(rules, abs(points) * unit / losses.rounds)
        return f"{'cost' if points >= 0 else 'gained'} {amount}{rate}"

    lost, decisions = sum(review.loss for review in reviews) / unit, losses.judgement.decisions
    judgement = "cost nothing" if cost(lost) == cost(0) else cost(lost)
    rows = {"Judgement": f"{judgement}; you made {counted(decisions, 'decision')}"}
    if not decisions:
        rows["Judgement"] = "every move was forced"
    if plays := words.overlooked(reviews):
        share = sum(review.overlooked_loss for review in reviews) / unit
        is_nil = cost(share) == cost(0)
        rows["Overlooked"] = f"{plays} {'cost next to nothing' if is_nil else cost(share)}"
    if losses.spaces_due:
        rows["Spaces"] = f"you made {losses.spaces_made} of {losses.spaces_due} worth making"
    if any(speed.cost.error for speed in speeds) and not words.is_level(speeds, rules):
        slowness = sum(speed.cost.loss for speed in speeds) / unit
        rows["Speed"] = f"{cost(slowness)}: {words.pace(speeds)}"
    elif any(each.subject.played.live for each in game.rounds):
        rows["Speed"] = words.pace(speeds)
    else:
        rows["Speed"] = "cost nothing: in turns, the clock waits for you"
    if reactions := words.reactions(speeds, rules):
        rows["Reactions"] = reactions
    if misfits := sum(each.subject.played.misfits(each.subject.seat) for each in game.rounds):
        rows["Misfits"] = f"{counted(misfits, 'move')} did not fit, at a beat each"
    if lucks := [review.luck for review in reviews if review.luck is not None]:
        deals = "deals were" if rate else "deal was"
        rows["Luck"] = f"the {deals} worth {words.amount(rules, fmean(lucks), '+')}{rate}"
    if not COMPILED:
        rows["Rough"] = "without the compiled engine, only large mistakes show"
    if rules.first_out:
        rows["Unit"] = "each % is added to, or taken from, your chance to go out first"
    return Grid(tuple(rows.items()))


def _own_pace(reviewed: ReviewedRound) -> bool:
    return not pace_was_given(reviewed.review, reviewed.subject.played)


def advice(game: GameReview) -> str:
    if practice := game.practice:
        source = "" if game.losses_to_learn_from is game.losses else ", as your recent rounds show"
        work = f"Work on {practice.name}{source}. {practice.why}"
        return f"{work}\nPractise with `{practice.command}`."
    if game.findings:
        return f"No habit to work on: that takes the same mistake in {HABIT_ROUNDS} rounds."
    return "Nothing stands out to work on: no habit of yours cost much."


def by_round(game: GameReview) -> Grid:
    def figure(loss: float | None) -> str:
        return "" if loss is None else words.figure(game.rules, loss, "+")

    rows = []
    for each in game.rounds:
        review, played = each.review, each.subject.played
        margin = played.latest_table().margin(each.subject.seat)
        result = f"{margin:+z.1f}" if not game.rules.first_out else "won" if margin else "lost"
        speed = -review.speed.cost.loss if _own_pace(each) else 0.0
        figures = map(figure, (-review.loss, speed, review.luck))
        rows.append((each.name, "open" if review.luck is None else result, *figures))
    return Grid(tuple(rows), ("", "result", "judgement", "speed", "luck"))


def closing(game: GameReview) -> list[str]:
    """The sentences that end a review, on what to practise."""
    sentences = [advice(game)]
    if game.clear_mistakes and not (game.practice and game.practice.command == MISTAKES_COMMAND):
        clear = counted(game.clear_mistakes, "puzzle")
        sentences.append(f"This game gives you {clear} in `{MISTAKES_COMMAND}`.")
    return sentences
