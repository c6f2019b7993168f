"""Stepping through a reviewed game on the board."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from nerts_cli.coach.review.moments import Moment, moments_of, seen_tables
from nerts_cli.coach.words import reviews as words
from nerts_cli.engine.moves import moved_card
from nerts_cli.notation.commands import Refused
from nerts_cli.notation.words import counted, did_you_mean, plain, quote
from nerts_cli.ui.activity import Activity
from nerts_cli.ui.board import Scene
from nerts_cli.ui.frame import Frame, Note
from nerts_cli.ui.game.pages import clock
from nerts_cli.ui.page import Grid, Page
from nerts_cli.ui.review import pages
from nerts_cli.ui.review.game import GameReview, Reviewed

ARROWS = {"right": "forward", "left": "back", "down": "next", "up": "previous"}
_KEYS = {".": "forward", ",": "back", "]": "next", "[": "previous", "?": "help"}
_SHORT = {word[0]: word for word in ("forward", "back", "next", "previous", "overview", "quit")}
_HELP = (
    ("Enter  ]  down", "the next mistake, costliest first"),
    ("[  up", "the one before"),
    ("3", "the third"),
    (".  right", "your next move"),
    (",  left", "the move before"),
    ("round 2", "the start of that round"),
    ("play", "play on from here, as a new assisted game"),
    ("o  q", "back to the overview; quit"),
)


class Stop(NamedTuple):
    """A place to stand: just before one of the player's moves."""

    round: Reviewed
    moment: Moment
    number: int  # of the move in its round, from 1
    of: int


class Browser(Activity):
    def __init__(self, game: GameReview, fold: bool = False) -> None:
        self.play_from: Stop | None = None  # set, with `done`, by `play`
        self._game, self._fold = game, fold
        self._at: int | None = None  # among the stops; none on the overview
        self._rank = -1  # the finding that was shown last
        self._helping = self._retell = False
        self._notes: tuple[Note, ...] = ()

    def frame(self) -> Frame:
        if self._helping:
            page = Page("What to type", (Grid(_HELP),))
            return Frame("review: help", page, keys=(("Enter", "go back"),), retell=True)
        frame = self._overview() if self._at is None else self._table(self._stops[self._at])
        return replace(frame, notes=(*self._notes, *frame.notes), retell=self._retell)

    def shortcut(self, typed: str) -> tuple[str, str] | None:
        return (typed, "") if typed in _KEYS else None

    def submit(self, line: str) -> bool:
        word = "".join(plain(line).lower().split())
        was_helping, self._helping, self._retell, self._notes = self._helping, False, False, ()
        try:
            if word or not was_helping:
                self._obey(_KEYS.get(word) or _SHORT.get(word, word), line)
        except Refused as refusal:
            self._notes = (Note(str(refusal), "muted"),)
            return False
        return True

    @cached_property
    def _stops(self) -> list[Stop]:
        stops = []
        for each in self._game.rounds:
            played = each.subject.played
            moments = list(moments_of(played, list(seen_tables(played))))
            stops += [Stop(each, m, number, len(moments)) for number, m in enumerate(moments, 1)]
        return stops

    def _obey(self, word: str, line: str) -> None:
        actions: dict[str, Callable[[], None]] = {
            "forward": lambda: self._step(1),
            "back": lambda: self._step(-1),
            "next": self._next,
            "previous": lambda: self._show(self._rank - 1),
            "overview": self._to_overview,
            "play": self._play,
            "help": lambda: setattr(self, "_helping", True),
            "look": lambda: setattr(self, "_retell", True),
            "quit": lambda: setattr(self, "done", True),
        }
        if action := actions.get(word or "next"):
            action()
        elif numbered := re.fullmatch(r"(r|round)?([0-9]{1,6})", word):
            (self._to_round if numbered[1] else self._to_finding)(int(numbered[2]))
        else:
            guess = did_you_mean(word, actions) or " Type help to list them."
            raise Refused(f"{quote(line)} is not a command.{guess}")

    def _next(self) -> None:
        if not self._game.findings:
            self._step(1)
        elif self._rank + 1 < len(self._game.findings):
            self._show(self._rank + 1)
        else:
            self._to_overview()
            self._notes = (Note("That was the last mistake. Type q to quit.", "muted"),)

    def _to_finding(self, number: int) -> None:
        if not 1 <= number <= len(self._game.findings):
            raise Refused(f"This game has {counted(len(self._game.findings), 'mistake')}.")
        self._show(number - 1)

    def _show(self, rank: int) -> None:
        if rank < 0:
            return self._to_overview()
        self._rank, self._retell = rank, True
        self._at = next(i for i, stop in enumerate(self._stops) if rank in self._ranks_at(stop))
        return None

    def _to_overview(self) -> None:
        self._at, self._rank = None, -1

    def _to_round(self, number: int) -> None:
        starts = [i for i, s in enumerate(self._stops) if s.round.subject.number == number]
        if not starts:
            raise Refused(f"You made no move in a round {number}.")
        self._at, self._retell = starts[0], True

    def _step(self, by: int) -> None:
        if not self._stops:
            raise Refused("You made no move in this game.")
        to = 0 if self._at is None else self._at + by
        if not 0 <= to < len(self._stops):
            raise Refused(f"That is your {'first' if to < 0 else 'last'} move.")
        self._at = to

    def _play(self) -> None:
        if self._at is None:
            raise Refused("Go to a moment first: press Enter, or step with the . key.")
        self.play_from, self.done = self._stops[self._at], True

    def _ranks_at(self, stop: Stop) -> list[int]:
        return [
            rank
            for rank, (reviewed, finding) in enumerate(self._game.findings)
            if reviewed is stop.round and finding.event == stop.moment.event
        ]

    def _overview(self) -> Frame:
        see = (("Enter", "see the mistakes"),) if self._game.findings else ()
        keys = (*see, (".", "step through your moves"), ("help", ""), ("q", "quit"))
        return Frame("review", pages.overview(self._game), keys=keys)

    def _table(self, stop: Stop) -> Frame:
        moment = stop.moment
        title = f"{stop.round.name}   {clock(moment.time_ms)}   move {stop.number} of {stop.of}"
        onward = (("Enter", "next mistake"),) if self._game.findings else ()
        keys = (*onward, (", .", "step"), ("play", "from here"), ("o", "overview"), ("?", "help"))
        keys += (("q", "quit"),)
        if ranks := self._ranks_at(stop):
            rank = self._rank if self._rank in ranks else ranks[0]
            finding = self._game.findings[rank].finding
            scene = Scene(finding.view, hinted=finding.better.moves, folded=self._fold)
            corner = f"{rank + 1} of {len(self._game.findings)}: {words.fault(finding)}"
            return Frame(title, scene, pages.finding_notes(finding), keys, corner)
        hinted = (moment.move,) if moved_card(moment.move) else ()
        note = Note(f"You {words.deed(moment.move, moment.view)}.")
        return Frame(title, Scene(moment.view, hinted=hinted, folded=self._fold), (note,), keys)
