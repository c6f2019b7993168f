"""Builds the messages for each visit. The table is built once for all, and only from a view."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property

from nerts_cli.engine.view import View
from nerts_cli.match.record import Event, RoundRecord
from nerts_cli.people.names import key_of
from nerts_cli.room import messages
from nerts_cli.room.hosted_round import FACE_DOWN, HostedRound
from nerts_cli.room.lessons import PhoneLessons
from nerts_cli.room.notes import LOST
from nerts_cli.room.phone import for_phone
from nerts_cli.room.room import Room
from nerts_cli.room.sent_cards import face_down_layout_of, foundations_of, layout_of
from nerts_cli.room.visit import NO_EVENTS, Visit
from nerts_cli.ui.words.rules import in_brief

_LIT_MS = 1500  # how long a foundation shows who played on it
_NEWS_MS = 5000  # how long the table says that all were stuck


class Updates:
    """The messages for the room as it is now. It caches, so make another after any change."""

    def __init__(self, room: Room, lessons: PhoneLessons) -> None:
        self._room, self._lessons = room, lessons

    def to(self, visit: Visit) -> Iterator[messages.FromHost]:
        """Yields the messages that this visit is due, and notes that it has had them."""
        if visit.dismissal:
            yield visit.dismissal
            return
        if not visit.welcomed:
            visit.welcomed, rules = True, self._room.saved.rules
            guide = in_brief(rules, self._room.saved.most_rounds)
            yield messages.Welcome(visit.member.name, rules, rules.pile_name, guide, LOST)
        if not visit.is_phone:
            yield from self._record(visit)
        yield self._state(visit)

    def _record(self, visit: Visit) -> Iterator[messages.SentRound]:
        """Yields the last finished round, once, if the member played. Its cards are no secret."""
        room = self._room
        hosted = room.hosted if room.hosted and room.hosted.round.over else room.finished
        if hosted and visit.record_told != hosted.dealt.seed:
            visit.record_told = hosted.dealt.seed
            if hosted.seat_of(visit.member.name) is not None:
                yield hosted.record()

    def _state(self, visit: Visit) -> messages.RoomState:
        room, saved, hosted = self._room, self._room.saved, self._room.hosted
        state = messages.RoomState(
            phase=room.phase,
            banner=room.banner,
            most_rounds=saved.most_rounds,
            marks=saved.marks,
            chairs=self._chairs,
            guests=self._guests,
            table=self._table,
            seat=self._seat_of(visit.member.name),
            answer=self._answer(visit),
            wins=self._wins,
            knocking=room.door.knocking if visit.member is room.company.host else [],
            closed=room.closed,
            events=self._events(visit),
        )
        if visit.is_phone:
            return for_phone(state, visit, saved.rules, hosted, self._lessons)
        return state

    def _events(self, visit: Visit) -> list[messages.SentEvent]:
        hosted = self._room.hosted
        if visit.is_phone or not hosted or hosted.is_face_down:
            visit.events_told = NO_EVENTS  # a terminal forgets them, and is told them all again
            return []
        seed, told = visit.events_told
        visit.events_told = (hosted.dealt.seed, len(hosted.events))
        return hosted.events[told if seed == hosted.dealt.seed else 0 :]

    def _answer(self, visit: Visit) -> messages.Answer:
        """Returns the last answer, but with no card named in it while the table is face down."""
        answer, hosted = visit.answer, self._room.hosted
        if hosted and hosted.is_face_down and answer.outcome in ("illegal", "beaten"):
            return messages.Answer(answer.id, answer.outcome, FACE_DOWN)
        return answer

    def _seat_of(self, name: str) -> int | None:
        return self._room.hosted.seat_of(name) if self._room.hosted else None

    @cached_property
    def _chairs(self) -> list[messages.SentChair]:
        hosted, chairs = self._room.hosted, []
        for chair in self._room.company.next_chairs:
            seat = self._seat_of(chair.players[0])
            was_so = hosted and seat is not None and hosted.dealt.seats[seat].name == chair.name
            size = chair.seating.nerts_size(self._room.saved.rules)
            chairs.append(
                messages.SentChair(chair.name, [*chair.people], size, seat if was_so else None)
            )
        return chairs

    @cached_property
    def _guests(self) -> list[messages.SentGuest]:
        room, points = self._room, self._room.saved.points_after(self._room.hosted)
        return [
            messages.SentGuest(
                name=member.name,
                present=(visit := room.visit_of(member)) is not None,
                left=member.left,
                ready=member in room.ready,
                credit_ms=visit.credit_ms if visit else 0,
                seat=self._seat_of(member.name),
                total=points.get(key_of(member.name)),
            )
            for member in room.company.members
        ]

    @cached_property
    def _wins(self) -> dict[str, int]:
        wins = self._room.saved.wins_after(self._room.hosted)
        return {
            name: wins[key] for name in self._room.company.names if (key := key_of(name)) in wins
        }

    @cached_property
    def _view(self) -> View:
        """The first seat's view, whose seats are as dealt. Without recall, all see the same."""
        assert self._room.hosted
        return self._room.hosted.round.cards(0)

    @cached_property
    def _table(self) -> messages.SentTable | None:
        if not (hosted := self._room.hosted):
            return None
        played, view = hosted.round.record, self._view
        return messages.SentTable(
            game=hosted.dealt.game,
            round=hosted.dealt.round,
            players=list(_players(hosted, view)),
            foundations=[]
            if hosted.is_face_down
            else foundations_of(view, _lately(played, _LIT_MS)),
            turn_by=1 if view.turn_by == 1 else 3,
            clock_ms=played.clock_ms,
            events=len(played.events),
            remedied=any(event.remedied for event in _lately(played, _NEWS_MS)),
            round_over=hosted.round.over,
            out=hosted.round.out,
            game_over=hosted.ends_game,
            winner=hosted.winner,
        )


def _players(hosted: HostedRound, view: View) -> Iterator[messages.SentPlayer]:
    round, scores = hosted.round, hosted.round.scores()
    for seat, (hand, dealt) in enumerate(zip(view.hands, hosted.dealt.seats, strict=True)):
        yield messages.SentPlayer(
            name=dealt.name,
            cards=face_down_layout_of(hand) if hosted.is_face_down else layout_of(hand),
            dealt=len(round.record.deal.hands[seat].nerts),
            score=scores[seat],
            total=dealt.total,
            pace_ms=dealt.pace_ms,
            idle=hand.idle,
            covered=round.record.is_covered(seat),
            was_covered=seat in hosted.covers,
            cover_moved_last=hosted.covers.get(seat, False),
            said_stuck=hand.stuck,
            seems_stuck=round.seems_stuck(seat),
            stands_stuck=round.stands_stuck(seat),
            is_waited_for=round.waits_for(seat),
        )


def _lately(played: RoundRecord, span_ms: int) -> Sequence[Event]:
    since_ms = played.clock_ms - span_ms
    return played.events[bisect_right(played.events, since_ms, key=lambda event: event.time_ms) :]
