"""The screens of `nerts deck`: laying out, the table in play, and the question afterwards."""

from nerts_cli.activities.play import frames
from nerts_cli.activities.play.welcome import stand_ins_for, whose_rules
from nerts_cli.engine.cards import DECK_SIZE
from nerts_cli.engine.rules import Rules
from nerts_cli.match.deck import DeckGame
from nerts_cli.match.seat_view import SeatView
from nerts_cli.notation.commands import Verb
from nerts_cli.notation.commands.vocabulary import WAYS_OUT, Key, enter_key
from nerts_cli.notation.words import counted
from nerts_cli.ui.frame import Frame, Grid, Note, Page
from nerts_cli.ui.scene import Scene
from nerts_cli.ui.words.score_sheet import ending

REMEDIES = {
    "rotate": "Put your waste back on your stock, and move the stock's top card to the bottom.",
    "shuffle": "Shuffle your waste and your stock together.",
    "single": "Turn your stock one card at a time, until somebody plays.",
}
_KEYS = (("7h", "goes up"), ("u", "back"), ("n Enter", "out"), ("s Enter", "stuck"))


def keys_in_full(rules: Rules) -> tuple[Key, ...]:
    return (
        ("7h  as  td", "7♥, A♠ or 10♦ goes up: no Enter. Or click its foundation"),
        ("u", "take that card back"),
        ("n Enter", f"you go out, with no {rules.pile_name} cards left"),
        ("s Enter", "you are stuck"),
    )


def layout(game: DeckGame, own: Rules) -> Frame:
    """Shows how to lay the cards out. `own` are the rules in the player's settings."""
    rules, (me, *rivals) = game.record.rules, game.seats
    size = me.nerts_size(rules)
    steps = (
        f"{counted(size, 'card')} face down are your {rules.pile_in_full}. Turn its top card up.",
        f"{rules.work_piles} cards face up in a row begin your work piles.",
        f"The other {DECK_SIZE - size - rules.work_piles} are your stock, "
        f"turned {'three' if rules.flip == '3' else 'one'} at a time.",
    )
    names = [rival.name for rival in rivals]
    against = stand_ins_for(names) if all(names) else counted(len(rivals), "rival")
    moved = "Only whole piles move. " if rules.stacks == "whole" else ""
    spaces = f"A space takes only your {rules.pile_name} card. " if rules.spaces == "nerts" else ""
    blocks = (
        Grid(tuple((str(number), step) for number, step in enumerate(steps, 1))),
        f"The screen is the middle of the table, with {against}. {whose_rules(rules, own)}"
        f"{moved}{spaces}Type each card of yours that goes up, and put it aside. "
        "A bell means that you should look at the screen.",
        Grid(keys_in_full(rules)),
    )
    page = Page("Shuffle a real deck, and lay it out beside the keyboard.", blocks)
    keys = (enter_key("start the countdown"), *WAYS_OUT)
    return Frame(page, ("your own deck", f"{rules.name} rules"), keys=keys)


def middle(game: DeckGame, seen: SeatView, rival: str, banner: str, remedy: str) -> Frame:
    """Shows the foundations and the rivals' counts during a round."""
    tops = tuple(pile[-1] if pile else None for pile in game.round.foundations)
    plays = tuple(event for event in seen.events if event.scored)
    scene = frames.lit(Scene(seen.view, plays=plays, banner=banner, middle=tops), seen)
    alerts = {
        Note(remedy, "warning"): remedy,
        Note("Your rivals are stuck. Play on, or say that you are too."): seen.is_waited_for,
        Note("You are stuck until a card of yours goes up.", "muted"): seen.view.me.stuck,
    }
    shown = tuple(note for note, holds in alerts.items() if holds)
    keys = (*_KEYS, ("p Enter", "pause"), Verb.QUIT.key())
    return Frame(scene, frames.title(seen, rival), frames.corner(seen), keys, alerts=shown[:1])


def question(seen: SeatView) -> Frame:
    """Asks how many Nerts cards the player has left."""
    asked = f"Stop! How many cards are left in your {seen.rules.pile_in_full}?"
    page = Page(ending(seen), ("Type the number, and press Enter.",), outcome=asked)
    title = frames.title(seen)[:2]  # the total is not known yet
    return Frame(page, title, frames.corner(seen), (Verb.QUIT.key(),))
