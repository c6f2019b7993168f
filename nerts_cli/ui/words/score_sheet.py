"""The score sheet that follows each round: who went out, each score, the race, and one lesson."""

from typing import NamedTuple

from nerts_cli.engine.cards import ACE, KING, KINGS, card_of, count
from nerts_cli.engine.rules import Rules
from nerts_cli.engine.standings import leader
from nerts_cli.match.seat_view import SeatView
from nerts_cli.match.viewer import VIEWER
from nerts_cli.notation.words import counted, listed, shortened, signed, spelled
from nerts_cli.ui.frame import Bar, Cell, Grid, Note, Page
from nerts_cli.ui.scene import SUITS
from nerts_cli.ui.words.ladder import LadderMatch

_NAME_WIDTH = 16
_BONUS_WIDTH = 4  # which each column of bonuses takes from the names


class _Score(NamedTuple):
    """One player's round."""

    seat: int
    name: str
    up: int
    left: int  # in the Nerts pile
    dealt: int  # to the Nerts pile
    out: bool
    kings: int
    points: int
    total: int


def score_sheet(
    seen: SeatView, lesson: str = "", ladder_match: LadderMatch | None = None, rival: str = ""
) -> Page:
    """The page after a round. With a `rival`, the goal was to finish ahead of that rival."""
    rules, scores = seen.rules, _scores(seen)
    cells, said = (_first_out_cells, _said_first_out) if rules.first_out else (_cells, _said)
    rows = [cells(score, rules) for score in scores]
    headings = tuple(heading for heading in rows[0] if any(row[heading] for row in rows))
    sentences = [said(score, rules) for score in scores]
    if seen.max_rounds == 1 and not rules.first_out:  # there is no race, and so no total
        headings = headings[: headings.index("round") + 1]
    elif not rules.first_out:
        totals = (f"Total: {spelled(score.total)} of {rules.target}." for score in scores)
        sentences = [" ".join(both) for both in zip(sentences, totals, strict=True)]
    grid = Grid(
        tuple(tuple(row[heading] for heading in headings) for row in rows),
        headings,
        chosen=None if seen.watching else [score.seat for score in scores].index(VIEWER),
        sentences=tuple(sentences),
    )
    outlook = ladder_match.outlook(seen) if ladder_match else None
    taught = Note(lesson, "coach", "Lesson:") if lesson else None
    rank = KING if _is_own(seen, seen.winner) else ACE if _is_own(seen, seen.out) else 0
    heading = ending(seen)
    outcome = ladder_match.outcome(seen) if ladder_match and seen.game_over else _outcome(seen)
    if (lead := lead_over(seen, rival)) is not None:
        heading, outcome, rank = _against(seen, rival, lead), heading, KING * (lead > 0)
    return Page(
        heading,
        (grid, *filter(None, (outlook, taught)), Note(_about(seen), "muted")),
        cards=tuple(card_of(rank, suit) for suit in SUITS if rank),
        outcome=outcome,
    )


def lead_over(seen: SeatView, rival: str) -> int | None:
    """The round's lead over a rival, in points or first-out cards. None if they are absent."""
    hands = seen.view.hands
    if not (seat := next((s for s in range(1, len(hands)) if rival and hands[s].name == rival), 0)):
        return None
    if seen.rules.first_out:
        return len(hands[seat].nerts) - len(hands[VIEWER].nerts)
    return seen.scores[VIEWER] - seen.scores[seat]


def _against(seen: SeatView, rival: str, lead: int) -> str:
    name = shortened(rival, _NAME_WIDTH)
    by = counted(abs(lead), "card" if seen.rules.first_out else "point")
    if lead > 0:
        return f"You finished {by} ahead of {name}!"
    return f"You finished {f'{by} behind' if lead else 'level with'} {name}."


def _scores(seen: SeatView) -> list[_Score]:
    """Everyone's scores, with the leader first."""
    scores = [
        _Score(
            seat=seat,
            name=_name(seen, seat),
            up=count(hand.home),
            left=len(hand.nerts),
            dealt=max(len(hand.nerts), seen.nerts_sizes[seat]),
            out=seen.out == seat,
            kings=count(hand.home & KINGS),
            points=seen.scores[seat],
            total=seen.totals[seat],
        )
        for seat, hand in enumerate(seen.view.hands)
    ]
    return sorted(scores, key=lambda score: (-score.total, score.left))


def _about(seen: SeatView) -> str:
    facts = {
        f"Seed {seen.seed}.": seen.seed is not None,
        "A real table.": seen.real,
        "This round was assisted.": seen.assisted,
    }
    return " ".join(fact for fact, holds in facts.items() if holds)


def ending(seen: SeatView) -> str:
    out = seen.out
    if out is None:
        who = "Everyone was" if seen.view.rivals else "You were"
        return f"{who} stuck, so round {seen.round_number} is over."
    return f"{_name(seen, out)} went out{'!' if _is_own(seen, out) else '.'}"


def _outcome(seen: SeatView) -> str:
    """A sentence on where the round leaves the game."""
    rules, (mine, *theirs) = seen.rules, seen.totals
    game = "round" if seen.max_rounds == 1 else "game"
    if seen.watching and not (seen.game_over or rules.first_out):
        ahead = leader(seen.totals)
        return "The lead is shared." if ahead is None else f"{_name(seen, ahead)} leads."
    if not (theirs or rules.first_out or seen.watching):
        if seen.game_over:
            return f"The {game} is over, with {counted(mine, 'point')}."
        return f"You have {mine} of {counted(rules.target, 'point')}."
    if _is_own(seen, seen.winner):
        return f"You win the {game}!"
    if seen.winner is not None:
        return f"{_name(seen, seen.winner)} wins the {game}."
    if seen.game_over:
        return f"The {game} is a tie."
    if rules.first_out:
        return "It is dealt again."
    best = max(theirs)
    if max(mine, best) >= rules.target:
        return "The lead is tied: one more round."
    rival = _name(seen, 1 + theirs.index(best))
    if mine == best:
        return f"You share the lead with {rival}."
    return f"You are {abs(mine - best)} {'ahead of' if mine > best else 'behind'} {rival}."


def _cells(score: _Score, rules: Rules) -> dict[str, Cell]:
    """One player's row, by heading. Read from the left, the cells add up."""
    penalty = f"{-rules.penalty * score.left} ({score.left} left)"
    tone = "gain" if score.points > 0 else "loss" if score.points else "plain"
    return {
        "": short_name(score.name, rules),
        "cards up": signed(score.up) or "0",
        rules.pile_in_full: penalty if score.left else _emptied(score),
        "out": signed(rules.call_bonus * score.out),
        "Kings": signed(rules.king_bonus * score.kings),
        "round": Note(signed(score.points) or "0", tone),
        f"race to {rules.target}": Bar(score.total, rules.target, gained=score.points),
        "total": str(score.total),
    }


def _first_out_cells(score: _Score, rules: Rules) -> dict[str, Cell]:
    played = score.dealt - score.left
    return {
        "": short_name(score.name, rules),
        "cards up": str(score.up),
        rules.pile_in_full: f"{score.left} left" if score.left else _emptied(score),
        "race to go out": Bar(played, score.dealt, gained=played * score.out),
    }


def _emptied(score: _Score) -> Cell:
    return Note("went out", "gain") if score.out else "empty"


def _said(score: _Score, rules: Rules) -> str:
    parts = [f"{score.up} for {'a card' if score.up == 1 else 'cards'} up"]
    if score.left:
        parts.append(f"{spelled(-rules.penalty * score.left)} for {_left(score, rules)}")
    if score.out and rules.call_bonus:
        parts.append(f"{rules.call_bonus} for going out")
    if score.kings and rules.king_bonus:
        parts.append(f"{rules.king_bonus * score.kings} for {counted(score.kings, 'King')}")
    return f"{score.name} scored {spelled(score.points)}: {listed(parts)}."


def _said_first_out(score: _Score, rules: Rules) -> str:
    return f"{score.name}: {_left(score, rules)}, and {counted(score.up, 'card')} up."


def _left(score: _Score, rules: Rules) -> str:
    return f"{counted(score.left, f'{rules.pile_name} card')} left"


def short_name(name: str, rules: Rules) -> str:
    width = _NAME_WIDTH - _BONUS_WIDTH * (bool(rules.call_bonus) + bool(rules.king_bonus))
    return shortened(name, width)


def _name(seen: SeatView, seat: int) -> str:
    return "You" if _is_own(seen, seat) else seen.view.hands[seat].name


def _is_own(seen: SeatView, seat: int | None) -> bool:
    return seat == VIEWER and not seen.watching


def round_and_goal(rules: Rules, number: int, most: int | None, total: int) -> tuple[str, str]:
    if rules.first_out:
        return f"round {number}", "first out wins"
    if most == 1:
        return "one round", "best score wins"
    return f"round {number}{f' of {most}' if most else ''}", f"total {total} of {rules.target}"
