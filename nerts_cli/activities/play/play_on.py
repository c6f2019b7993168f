"""Playing on from a move of a reviewed round."""

from dataclasses import replace

from nerts_cli.activities.play.activity import GameActivity
from nerts_cli.activities.play.setup import Setup, with_no_seats
from nerts_cli.match.viewer import turned, with_players
from nerts_cli.store.reviews.games import RoundToReview
from nerts_cli.ui.activity import Context


def play_on(context: Context, subject: RoundToReview, event: int) -> GameActivity:
    """Starts a game from the true table before that event, for the rest of the round."""
    played, seat = subject.played, subject.seat
    truth = replace(played, events=played.events[:event]).latest_table().reveal()
    start = with_players(replace(truth, hands=turned(truth.hands, seat)), played, seat)
    settings = replace(
        with_no_seats(context.settings),
        rules=start.rules,
        table=played.people[seat].table,
        style=played.style,
        turns=not played.live,
        my_pace=None,
    )
    setup = Setup(rounds=1, start=start, own_paces=True, new=True, assisted=True)
    return GameActivity(replace(context, settings=settings), setup)
