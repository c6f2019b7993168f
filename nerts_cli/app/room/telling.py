"""What each visit is sent. The table is made once for all, and only from a view."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from nerts_cli.app.game.news import REMEDIES
from nerts_cli.app.room import messages
from nerts_cli.app.room.pictures import face_down_layout_of, foundations_of, layout_of
from nerts_cli.app.room.play import FACE_DOWN, Play
from nerts_cli.app.room.room import Room
from nerts_cli.app.room.sheets import Sheets
from nerts_cli.app.room.visit import NO_EVENTS, Visit
from nerts_cli.app.rules import in_brief
from nerts_cli.app.scene import Scene
from nerts_cli.engine.moves import moved_card
from nerts_cli.engine.view import View
from nerts_cli.match.record import Event, RoundRecord
from nerts_cli.notation.cards import format_card

_LIT_MS = 1500
_NEWS_MS = 5000


class Telling:
    """Of the room as it is now. Make another once that has changed."""

    def __init__(self, room: Room, sheets: Sheets) -> None:
        self._room, self._sheets = room, sheets

    def to(self, visit: Visit) -> Iterator[messages.Told]:
        """All that it has not had."""
        if visit.dismissal:
            yield visit.dismissal
            return
        if not visit.welcomed:
            visit.welcomed, rules = True, self._room.standing.rules
            yield messages.Welcome(visit.member.name, rules, rules.pile_name, in_brief(rules))
        if not visit.page:
            yield from self._record(visit)
        yield self._state(visit)

    def _record(self, visit: Visit) -> Iterator[messages.Record]:
        """Of the last round to have ended, whose cards no longer matter."""
        room = self._room
        play = room.play if room.play and room.play.round.over else room.finished
        if play and visit.record_told != play.dealt.seed:
            visit.record_told = play.dealt.seed
            if play.seat_of(visit.member.name) is not None:
                yield play.record()

    def _state(self, visit: Visit) -> messages.State:
        room, standing, play = self._room, self._room.standing, self._room.play
        seat = play.seat_of(visit.member.name) if play else None
        shared = (room.phase, room.banner, standing.most_rounds, standing.marks)
        state = (*shared, self._chairs, self._guests, self._table, seat, self._answer(visit))
        if not play or play.is_face_down:
            visit.events_told = NO_EVENTS  # a terminal forgets them, and is told them all again
            return messages.State(*state)
        if not visit.page:
            seed, told = visit.events_told
            visit.events_told = (play.dealt.seed, len(play.events))
            return messages.State(*state, play.events[told if seed == play.dealt.seed else 0 :])
        if play.round.over:
            sheet, lesson = self._sheets.of(play, seat)
            return messages.State(*state, sheet=sheet, lesson=lesson)
        return messages.State(*state, playable=[] if seat is None else self._playable(seat))

    def _answer(self, visit: Visit) -> messages.Answer:
        """That to a move which was illegal or beaten names cards, and every state repeats it."""
        answer, play = visit.answer, self._room.play
        if play and play.is_face_down and answer.outcome in ("illegal", "beaten"):
            return messages.Answer(answer.id, answer.outcome, FACE_DOWN)
        return answer

    def _playable(self, seat: int) -> list[str]:
        own = replace(self._view, hands=(self._view.hands[seat],))
        marked = Scene(own, marks=self._room.standing.marks).marked
        return sorted({format_card(moved_card(move)) for move in marked})

    @cached_property
    def _chairs(self) -> list[messages.Chair]:
        rules = self._room.standing.rules
        return [
            messages.Chair(chair.name, list(chair.people), chair.seating.nerts_size(rules))
            for chair in self._room.company.chairs
        ]

    @cached_property
    def _guests(self) -> list[messages.Guest]:
        room, guests = self._room, []
        for member in room.company.members:
            visit, ready = room.visit_of(member), member in room.ready
            credit_ms = visit.credit_ms if visit else 0
            guests.append(messages.Guest(member.name, visit is not None, ready, credit_ms))
        return guests

    @cached_property
    def _view(self) -> View:
        """The first seat's, which is in true seats. Without recall, every seat sees the same."""
        assert self._room.play
        return self._room.play.round.view(0)

    @cached_property
    def _table(self) -> messages.Table | None:
        if not (play := self._room.play):
            return None
        played, view = play.round.record, self._view
        remedied = any(event.remedied for event in _lately(played, _NEWS_MS))
        return messages.Table(
            game=play.dealt.game,
            round=play.dealt.round,
            players=list(_players(play, view)),
            foundations=[] if play.is_face_down else foundations_of(view, _lately(played, _LIT_MS)),
            turn_by=1 if view.turn_by == 1 else 3,
            clock_ms=played.clock_ms,
            events=len(played.events),
            news=REMEDIES[view.rules.stuck] if remedied else "",
            round_over=play.round.over,
            out=play.round.out,
            game_over=play.game.over,
            winner=play.game.winner,
        )


def _players(play: Play, view: View) -> Iterator[messages.Player]:
    round, scores = play.round, play.round.scores()
    for seat, (hand, dealt) in enumerate(zip(view.hands, play.dealt.seats, strict=True)):
        yield messages.Player(
            name=dealt.name,
            cards=face_down_layout_of(hand) if play.is_face_down else layout_of(hand),
            dealt=len(round.record.deal.hands[seat].nerts),
            score=scores[seat],
            total=dealt.total,
            pace_ms=dealt.pace_ms,
            idle=hand.idle,
            covered=round.record.is_covered(seat),
            said_stuck=hand.stuck,
            seems_stuck=round.seems_stuck(seat),
            stands_stuck=round.stands_stuck(seat),
            is_waited_for=round.waits_for(seat),
        )


def _lately(played: RoundRecord, span_ms: int) -> Sequence[Event]:
    since_ms = played.clock_ms - span_ms
    return played.events[bisect_right(played.events, since_ms, key=lambda event: event.time_ms) :]
