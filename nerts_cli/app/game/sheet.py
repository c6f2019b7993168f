"""The score sheet that follows each round."""

from collections.abc import Sequence

from nerts_cli.app.frame import Bar, Grid, Page
from nerts_cli.app.scene import SUITS
from nerts_cli.engine.cards import KING, card_of, count
from nerts_cli.match.game import Game
from nerts_cli.match.record import PLAYER

_BAR_WIDTH = 8
_NAME_WIDTH = 7
_KINGS = tuple(card_of(KING, suit) for suit in SUITS)


def score_sheet(game: Game, review: Sequence[str] = ()) -> Page:
    record = game.round.record
    rules = game.record.rules
    about = f"Seed {game.record.seed}." + (" This round was assisted." if record.assisted else "")
    if not game.over and not rules.first_out:
        about = f"The game is to {rules.target}. {about}"
    blocks: tuple[str | Grid, ...] = (_grid(game), *(["\n".join(review)] if review else []), about)
    return Page(
        f"{_ending(game)} {_standing(game)}".strip(),
        blocks,
        _KINGS if game.winner == PLAYER else (),
    )


def _ending(game: Game) -> str:
    out = game.round.out
    if out is None:
        who = "You were" if game.record.players == 1 else "Everyone was"
        return f"{who} stuck, so round {game.round_number} is over."
    return f"{_name(game, out)} went out{'!' if out == PLAYER else '.'}"


def _standing(game: Game) -> str:
    rules, totals = game.record.rules, game.totals()
    if not game.over:
        if rules.first_out:
            return "It is dealt again."
        return "The lead is tied: one more round." if max(totals) >= rules.target else ""
    if game.record.players == 1 and not rules.first_out:
        return f"The game is over, with {totals[PLAYER]} points."
    if game.winner is None:
        return "The game is a tie."
    return (
        "You win the game!"
        if game.winner == PLAYER
        else f"{_name(game, game.winner)} wins the game."
    )


def _grid(game: Game) -> Grid:
    rules, hands = game.record.rules, game.round.view().hands
    *earlier, scores = game.score_sheet()
    totals = game.totals()
    home = [count(hand.home) for hand in hands]
    left = [len(hand.nerts) for hand in hands]
    columns: dict[str, Sequence[int | str | Bar]] = {
        "cards up": home,
        f"{rules.pile_name} left": left,
    }
    order = sorted(range(len(hands)), key=lambda seat: left[seat])
    if not rules.first_out:
        order.sort(key=lambda seat: -totals[seat])
        bonus = [s - h + rules.penalty * n for s, h, n in zip(scores, home, left, strict=True)]
        if any(bonus):
            columns["bonus"] = bonus
        if earlier:
            columns["before"] = [total - score for total, score in zip(totals, scores, strict=True)]
        columns["this round"] = [f"{score:+}" for score in scores]
        columns["total"] = totals
        columns[""] = [Bar(total, rules.target, _BAR_WIDTH) for total in totals]
    rows = tuple(
        (_short(_name(game, seat)), *(_cell(cells[seat]) for cells in columns.values()))
        for seat in order
    )
    return Grid(rows, ("", *columns), order.index(PLAYER))


def _cell(figure: int | str | Bar) -> str | Bar:
    return figure if isinstance(figure, Bar) else str(figure)


def _short(name: str) -> str:
    return name if len(name) <= _NAME_WIDTH else name[: _NAME_WIDTH - 1] + "…"


def _name(game: Game, seat: int) -> str:
    return "You" if seat == PLAYER else game.round.record.deal.hands[seat].name
