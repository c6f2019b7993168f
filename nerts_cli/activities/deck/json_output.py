"""`nerts deck --json`: the object that answers each line."""

from nerts_cli.activities.deck.activity import DeckActivity, DeckState
from nerts_cli.activities.play.json_output import message_of
from nerts_cli.engine.moves import moved_card
from nerts_cli.match.dealing import named
from nerts_cli.match.viewer import VIEWER
from nerts_cli.notation.cards import format_card
from nerts_cli.ui.stack import Stack


def answer(stack: Stack, accepted: bool) -> dict[str, object]:
    deck = stack.first
    assert isinstance(deck, DeckActivity)
    game, is_scored = deck.saved.game, deck.state is DeckState.SCORED
    piles = [*filter(None, game.round.foundations)] if game.record.rounds else []
    piles.sort(key=lambda pile: pile[0].time_ms)  # a later Ace may have filled an earlier place
    return {
        "ok": accepted,
        "message": message_of(stack),
        "players": named([seating.name for seating in game.seats], [VIEWER]),
        "foundations": [format_card(moved_card(pile[-1].move)) for pile in piles],
        "stopped": is_scored or deck.state is DeckState.STOPPED,
        "round_over": is_scored,
        "scores": game.round.scores() if is_scored else None,
        "game_over": deck.is_over,
    }
