"""Stepping through a reviewed game on the board."""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property, partial
from typing import NamedTuple, TypeAlias

from nerts_cli.activities.review import pages
from nerts_cli.activities.review.rounds import GameReview, ReviewedRound
from nerts_cli.coach.review.moments import Moment, moments_of, seen_tables
from nerts_cli.coach.weighing import finish
from nerts_cli.coach.words import reviews as words
from nerts_cli.engine.moves import moved_card
from nerts_cli.notation.commands import Refused
from nerts_cli.notation.commands.vocabulary import Key, Verb, enter_key
from nerts_cli.notation.words import counted
from nerts_cli.store.reviews.games import RoundToReview
from nerts_cli.ui.activity import Activity, Context, Verbs
from nerts_cli.ui.frame import Frame, Note, Page, clock
from nerts_cli.ui.scene import Scene

# Starts a game before an event of a round. It is handed in, since a game opens reviews itself.
PlayOn: TypeAlias = Callable[[Context, RoundToReview, int], Activity]

ARROWS = {"right": "forward", "left": "back", "down": "next", "up": "previous"}
_CLOSE = Verb.CLOSE.key("quit")
_ONE_KEY = {
    verb.words[0]
    for verb in (Verb.FORWARD, Verb.BACK, Verb.NEXT_MISTAKE, Verb.PREVIOUS_MISTAKE, Verb.HINT)
}


class ReviewState(Enum):
    OVERVIEW = auto()
    MOMENT = auto()


class MoveToShow(NamedTuple):
    """One of the player's moves, which the review shows as the table was just before it."""

    round: ReviewedRound
    moment: Moment
    number: int  # of the move in its round, from 1
    of: int


class ReviewBrowser(Activity):
    """The review on the screen: an overview, and the table at each of the player's moves."""

    state: ReviewState
    keys = ARROWS
    meanings = {Verb.HINT: Verb.HELP.does}  # noqa: RUF012

    def __init__(self, context: Context, game: GameReview, play_on: PlayOn) -> None:
        super().__init__(context)
        self._game, self._play_on = game, play_on
        self._saved: Page | None = None  # the farewell of a game that was played on from here
        self._at = 0  # an index into `_moves`
        self._to_overview()

    def shown(self) -> Frame:
        return (
            self._table(self._moves[self._at])
            if self.state is ReviewState.MOMENT
            else self._overview()
        )

    def verbs(self) -> Verbs:
        return {
            Verb.NEXT_MISTAKE: self.enter,
            Verb.PREVIOUS_MISTAKE: lambda: self._show(self._rank - 1),
            Verb.FORWARD: partial(self._step, 1),
            Verb.BACK: partial(self._step, -1),
            Verb.OVERVIEW: self._to_overview,
            Verb.PLAY_ON: self._play,
            Verb.HINT: self.help,
            Verb.CLOSE: self.quit,
        }

    def help_lines(self) -> tuple[Key, ...]:
        return (
            ("Enter  down  up", "the next mistake; the same; the one before"),
            ("right  left", "your next move; the move before"),
            ("3  round 2", "the third mistake; the start of that round"),
        )

    def shortcut(self, typed: str) -> tuple[str, str] | None:
        return (typed, "") if typed in _ONE_KEY else None

    def handle_word(self, word: str) -> bool:
        if numbered := re.fullmatch(r"(r|round)?([0-9]{1,6})", word):
            (self._to_round if numbered[1] else self._to_finding)(int(numbered[2]))
        return numbered is not None

    def wanted(self) -> str:
        return "Type help to list the commands of a review."

    def farewell(self) -> Page | None:
        if self._saved or not self.on_screen:
            return self._saved
        advice, *puzzles = pages.closing(self._game)
        return Page(advice, tuple(puzzles))

    @cached_property
    def _moves(self) -> list[MoveToShow]:
        moves = []
        for each in self._game.rounds:
            played, seat = each.subject.played, each.subject.seat
            moments = moments_of(
                played, seat, finish(seen_tables(played, seat, each.subject.totals))
            )
            moves += [
                MoveToShow(each, m, number, len(moments)) for number, m in enumerate(moments, 1)
            ]
        return moves

    def enter(self) -> None:
        if not self._game.findings:
            self._step(1)
        elif self._rank + 1 < len(self._game.findings):
            self._show(self._rank + 1)
        else:
            self._to_overview()
            self.say("That was the last mistake. Type q to close the review.", "muted")

    def _to_finding(self, number: int) -> None:
        if not 1 <= number <= len(self._game.findings):
            raise Refused(f"This game has {counted(len(self._game.findings), 'mistake')}.")
        self._show(number - 1)

    def _show(self, rank: int) -> None:
        if rank < 0:
            return self._to_overview()
        self._rank = rank
        self._at = next(i for i, move in enumerate(self._moves) if rank in self._ranks_at(move))
        return self.go(ReviewState.MOMENT, retell=True)

    def _to_overview(self) -> None:
        self._rank = -1  # the finding that was shown last
        self.go(ReviewState.OVERVIEW)

    def _to_round(self, number: int) -> None:
        starts = [i for i, s in enumerate(self._moves) if s.round.subject.number == number]
        if not starts:
            raise Refused(f"You made no move in a round {number}.")
        self._at = starts[0]
        self.go(ReviewState.MOMENT, retell=True)

    def _step(self, by: int) -> None:
        if not self._moves:
            raise Refused("You made no move in this game.")
        to = 0 if self.state is ReviewState.OVERVIEW else self._at + by
        if not 0 <= to < len(self._moves):
            raise Refused(f"That is your {'first' if to < 0 else 'last'} move.")
        self._at = to
        self.go(ReviewState.MOMENT)

    def _play(self) -> None:
        if self.state is ReviewState.OVERVIEW:
            raise Refused("Go to a moment first: press Enter, or step with the . key.")
        move = self._moves[self._at]
        game = self._play_on(self.context, move.round.subject, move.moment.event)
        self.open(game, self._come_back)

    def _come_back(self, game: Activity) -> None:
        self._saved = game.farewell() or self._saved
        self.say("Back in the review.", "muted")

    def _ranks_at(self, move: MoveToShow) -> list[int]:
        return [
            rank
            for rank, (reviewed, finding) in enumerate(self._game.findings)
            if reviewed is move.round and finding.event == move.moment.event
        ]

    def _overview(self) -> Frame:
        see = (enter_key("see the mistakes"),) if self._game.findings else ()
        keys = (*see, Verb.FORWARD.key("step through your moves"), Verb.HELP.key(), _CLOSE)
        return Frame(pages.overview(self._game), ("review",), keys=keys)

    def _table(self, move: MoveToShow) -> Frame:
        moment = move.moment
        title = (move.round.name, clock(moment.time_ms), f"move {move.number} of {move.of}")
        onward = (enter_key("next mistake"),) if self._game.findings else ()
        step = (f"{Verb.BACK.words[0]} {Verb.FORWARD.words[0]}", "step")
        keys = (
            *onward,
            step,
            Verb.PLAY_ON.key("from here"),
            Verb.OVERVIEW.key("overview"),
            Verb.HINT.key("help"),
            _CLOSE,
        )
        fold = self.context.settings.fold
        if ranks := self._ranks_at(move):
            rank = self._rank if self._rank in ranks else ranks[0]
            finding = self._game.findings[rank].finding
            scene = Scene(
                finding.view, hinted=finding.better.moves, wrong=finding.played.moves, folded=fold
            )
            corner = f"{rank + 1} of {len(self._game.findings)}: {words.label(finding)}"
            return Frame(scene, title, corner, keys, notes=pages.finding_notes(finding))
        hinted = (moment.move,) if moved_card(moment.move) else ()
        note = Note(f"You {words.deed(moment.move, moment.view)}.")
        return Frame(
            Scene(moment.view, hinted=hinted, folded=fold), title, keys=keys, notes=(note,)
        )
