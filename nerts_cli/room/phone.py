"""Adds words and buttons to the state that a phone is sent. Its page has few words of its own."""

from collections.abc import Iterator

from msgspec import Struct, structs

from nerts_cli.engine.rules import Rules
from nerts_cli.notation.words import capitalised, told_apart
from nerts_cli.room import messages
from nerts_cli.room.hosted_round import HostedRound
from nerts_cli.room.lessons import PhoneLesson, PhoneLessons
from nerts_cli.room.lobby import lobby
from nerts_cli.room.notes import awaited, host_of, is_ready, is_seated, notes, some_of
from nerts_cli.room.score_sheet import sheet
from nerts_cli.room.sent_cards import seat_view
from nerts_cli.room.visit import Visit
from nerts_cli.ui.frame import Note, Page
from nerts_cli.ui.words.news import REMEDIES, when_empty, when_stuck
from nerts_cli.ui.words.score_sheet import round_and_goal

_NAME_WIDTH = 11  # beside a rival's cards, at a full table


class Button(Struct, frozen=True):
    """A button on the phone, with the request that a tap on it sends."""

    label: str
    request: messages.RoomRequest  # the page gives it its `id`
    is_main: bool = False


class PhoneState(messages.RoomState, frozen=True, tag="state"):
    """A `RoomState` with all that a phone shows beside the cards. The page reads these by name."""

    setbacks: list[messages.Answer]  # the last few answers that were not "done"
    title: str
    names: list[str]  # by seat, and short
    notes: list[Note]  # the most pressing first
    page: Page | None = None  # this and the rest are for between rounds
    lesson: PhoneLesson | None = None
    buttons: list[Button] = []  # noqa: RUF012


def for_phone(
    state: messages.RoomState,
    visit: Visit,
    rules: Rules,
    hosted: HostedRound | None,
    lessons: PhoneLessons,
) -> PhoneState:
    """Returns `state` with the words, buttons and lesson for this visit's phone."""
    name, table, seat = visit.member.name, state.table, state.seat
    names = told_apart([each.name for each in table.players] if table else [], _NAME_WIDTH)
    said = [*notes(state, name), *_alerts(state, rules, name)]
    said.sort(key=lambda note: note.tone == "muted")
    setbacks = [] if state.is_face_down else [*visit.setbacks]  # they name cards
    title = _title(state, rules)
    shown = PhoneState(
        **structs.asdict(state), setbacks=setbacks, title=title, names=names, notes=said
    )
    buttons = [] if state.closed else [*_buttons(state, name)]
    if not (hosted and table):
        return structs.replace(shown, page=lobby(state, rules, name), buttons=buttons)
    if table.round_over:
        homes = [hand.home for hand in hosted.round.cards(seat or 0).hands]
        page = sheet(seat_view(state, rules, homes), state, name)
        lesson = None if seat is None else lessons.of(hosted, seat)
        return structs.replace(shown, page=page, lesson=lesson, buttons=buttons)
    return shown


def _title(state: messages.RoomState, rules: Rules) -> str:
    if not (table := state.table):
        return capitalised(f"{rules.name} rules")
    if table.game_over:
        return "Game over"
    me = table.players[state.seat or 0]
    total = me.total + me.score * table.round_over
    which, goal = round_and_goal(rules, table.round, state.most_rounds, total)
    return capitalised(which if state.seat is None else f"{which} · {goal}")


def _alerts(state: messages.RoomState, rules: Rules, name: str) -> Iterator[Note]:
    """The phone's counterpart of `news.alerts`. The page itself marks a rival who is nearly out."""
    if not (table := state.table) or table.round_over or state.seat is None:
        return
    me = table.players[state.seat]
    if table.remedied:
        yield Note(REMEDIES[rules.stuck], "warning")
    if not me.cards.nerts_size:
        yield when_empty(rules.pile_name, "Tap Nerts!")
    yield from when_stuck(
        me.seems_stuck, me.is_waited_for, me.stands_stuck, me.said_stuck, "tap Stuck"
    )
    for guest in state.guests:
        if guest.seat == state.seat and guest.present and guest.name != name:
            yield Note(f"You and {guest.name} are both playing these cards.", "muted")


def _buttons(state: messages.RoomState, name: str) -> Iterator[Button]:
    if is_ready(state, name):
        yield Button("Not ready after all", messages.Ready(0, False))
    elif is_seated(state, name):
        again = state.table and state.table.game_over
        yield Button(
            "Ready for another game" if again else "I’m ready", messages.Ready(0, True), True
        )
    if name == host_of(state) and is_ready(state, name) and state.phase != "countdown":
        away = [guest.name for guest in awaited(state) if not guest.present]
        yield Button(f"Deal without {some_of(away)}" if away else "Deal now", messages.Start(0))
    for other in state.knocking[:1]:
        yield Button(f"Let {other} join", messages.Admit(0, other))
