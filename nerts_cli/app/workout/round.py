"""The workout's round: a game of one round, whose score sheet leads on to its lesson."""

from dataclasses import replace

from nerts_cli.app.activity import Context, Verbs
from nerts_cli.app.frame import Frame
from nerts_cli.app.game.activity import GameActivity, State
from nerts_cli.app.game.setup import Setup
from nerts_cli.app.review.last_round import review_last_round
from nerts_cli.app.review.summary import summarise
from nerts_cli.engine.moves import TURN
from nerts_cli.notation.commands import Request, Verb
from nerts_cli.notation.commands.vocabulary import enter_key
from nerts_cli.store.games import has_played
from nerts_cli.store.progress import bookmarks


class WorkoutRound(GameActivity):
    def __init__(self, context: Context, seed: int, game: int | None) -> None:
        """`game` is the id of the one that was begun earlier today, if any."""
        knows_the_table = has_played(context.store) or bookmarks(context.store)
        setup = Setup(seed, rounds=1, resume=game is not None, game=game, new=True)
        # Behind a screen, the review that the next step needs is made while the sheet is read.
        super().__init__(
            context, setup, summarise if context.on_screen else None, review_last_round
        )
        if self.state is State.WELCOME and knows_the_table:
            self.enter()
            self.changed()

    @property
    def game_id(self) -> int | None:
        return self._saved.id

    @property
    def finished(self) -> bool:
        return any(played.latest_table().over for played in self.game.record.rounds)

    def shown(self) -> Frame:
        frame = super().shown()
        if self.state is not State.SHEET:
            return frame
        return replace(frame, keys=(enter_key("see its lesson"), *frame.keys[1:]))

    def verbs(self) -> Verbs:
        onward = {Verb.NEXT: self.quit, Verb.NEW: self.quit} if self.state is State.SHEET else {}
        return super().verbs() | onward

    def enter(self) -> None:
        (self.quit if self.state is State.SHEET else super().enter)()

    def play(self, requests: list[Request]) -> None:
        if self.state is State.SHEET and requests == [Request(TURN)]:
            return self.quit()
        return super().play(requests)

    def wanted(self) -> str:
        over = "The round is over. Press Enter for its one lesson."
        return over if self.state is State.SHEET else super().wanted()
