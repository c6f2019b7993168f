"""The pages before and beside a game: the welcome, the offer to resume, and help."""

from nerts_cli.engine.cards import card_of
from nerts_cli.engine.rules import Rules
from nerts_cli.match.game import Game
from nerts_cli.match.record import PLAYER
from nerts_cli.notation.words import counted
from nerts_cli.ui.page import Grid, Page

Keys = tuple[tuple[str, str], ...]

_RUN = tuple(card_of(rank, suit) for rank, suit in ((13, 0), (12, 2), (11, 1), (10, 3), (9, 0)))


def clock(time_ms: int) -> str:
    return f"{time_ms // 60_000}:{time_ms // 1000 % 60:02}"


def playing_keys(rules: Rules, quick: bool) -> Keys:
    if quick:
        moves = (("Space", "turn"), ("nn ww 11", "to foundation"), ("n2 31", "to pile"))
    else:
        sources = f"n w 1-{rules.work_piles}"
        moves = (("Enter", "turn"), (sources, "to foundation"), ("n2 31", "to pile"))
    return (*moves, ("?", "hint"), ("help", ""), ("quit", ""))


def welcome(game: Game, quick: bool, newcomer: bool) -> Page:
    rules, rivals = game.record.rules, game.record.players - 1
    goal = "The first one out wins." if rules.first_out else f"The game is to {rules.target}."
    heading = f"Race {counted(rivals, 'rival')} to empty" if rivals else "Play alone, and empty"
    pile = rules.pile_name if rules.pile_name.endswith("pile") else f"{rules.pile_name} pile"
    blocks: list[str | Grid] = [
        "Foundations are shared, and go up in suit from the Ace. Your work piles go down, red on "
        f"black on red, and a space takes any card. {goal}",
        Grid((*_moves(rules, quick), ("?", "a hint, with its reason"))),
    ]
    if newcomer:
        blocks.append("New to Nerts? `nerts learn` teaches it in ten minutes.")
    return Page(f"{heading} your {pile}.", tuple(blocks), _RUN)


def offer(game: Game) -> Page:
    record, round = game.record, game.round
    left = counted(len(round.view().me.nerts), f"{record.rules.pile_name} card")
    where = (
        "is over" if round.over else f"stopped at {clock(round.record.clock_ms)}, with {left} left"
    )
    rivals = counted(record.players - 1, "rival") if record.players > 1 else "no rivals"
    about = f"Round {game.round_number} {where}. It has {rivals} and {record.rules.name} rules."
    if game.score_sheet() and not record.rules.first_out:
        about += f" You have {game.totals()[PLAYER]} of {record.rules.target} points."
    if not round.record.live:
        about += " The clock moves only when you act."
    choices = Grid((("Enter", "resume it, paused"), ("new", "start a new game instead")))
    return Page("You have an unfinished game.", (about, choices), _RUN)


def help_page(rules: Rules, quick: bool) -> Page:
    rows = (
        *_moves(rules, quick),
        ("7h  7h2", "a card by name, to a foundation or to pile 2"),
        ("31, n3", "several moves in a row"),
        ("nerts", f"end the round, with no {rules.pile_name} cards left"),
        ("stuck  wait", "say that you have no play; let time pass"),
        ("?  why", "a hint; its alternatives"),
        ("u  retry", "undo your last move; play this deal again"),
        ("p  look", "pause; show the whole table again"),
        ("marks  fold", "mark playable cards or not; fold the rivals or not"),
        ("quit", "leave; `nerts play` offers to resume"),
    )
    return Page("What to type", (Grid(rows), "`nerts rules` explains the game itself."))


def _moves(rules: Rules, quick: bool) -> Keys:
    return (
        ("Space" if quick else "Enter", "turn the stock"),
        (
            "nn  ww  33" if quick else "n  w  3",
            f"the {rules.pile_name} card, waste card or pile 3's top to a foundation",
        ),
        ("n2  w4", f"the {rules.pile_name} card to pile 2; the waste card to pile 4"),
        ("31", "pile 3, or the part of it that fits, onto pile 1"),
    )
