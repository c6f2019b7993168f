"""The host's own screen: a guest's screen, with the invitation and the host's orders."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Literal

from nerts_cli.activities.people.known import People, load_people
from nerts_cli.activities.shared_table import orders
from nerts_cli.activities.shared_table.guest_screen import GuestScreen
from nerts_cli.activities.shared_table.invitation import Invitation, Links
from nerts_cli.activities.shared_table.orders import rival_for
from nerts_cli.activities.shared_table.received import HostConnection
from nerts_cli.engine.view import LONGEST_NAME
from nerts_cli.errors import InputError
from nerts_cli.match.seating import parse_handicap
from nerts_cli.notation.commands import Refused, Verb
from nerts_cli.notation.commands.vocabulary import ACTIONS, WAYS_OUT, Key, enter_key
from nerts_cli.people.names import ME, key_of
from nerts_cli.room import messages
from nerts_cli.room.notes import awaited, is_ready, some_of
from nerts_cli.ui.activity import Context
from nerts_cli.ui.frame import Frame, Note, Page

_LONELY_MS = 30_000  # if nobody has joined by then, something is probably in their way
_NEWS_MS = 8000  # how long news of a guest is shown, before whom the table waits for
_LONGEST_ORDER = 4 * LONGEST_NAME
_KEYS = tuple((word, "") for word in ("add", "pair", "handicap", "remove", "phone"))


class HostScreen(GuestScreen):
    meanings = {**GuestScreen.meanings, Verb.QUIT: "close the table"}  # noqa: RUF012

    def __init__(
        self,
        context: Context,
        connection: HostConnection,
        invitation: Invitation,
        teaches: bool = True,
    ) -> None:
        self.invitation = invitation
        self._showing: Literal["", "lobby", "phone"] = "lobby" if invitation.has_moved else ""
        self._address = 0  # which of the invitation's links is on show
        self._here = _staying(connection.received.state)
        self._news = Note("")
        self._news_ms: int | None = None  # when it was first on show
        self._opened_ms: int | None = None
        super().__init__(context, connection, teaches)

    @cached_property
    def _people(self) -> People:
        return load_people(self.store)

    @property
    def links(self) -> Links:
        return self.invitation.links[self._address]

    def handle_line(self, line: str) -> bool:
        order, _, rest = " ".join(line.split()).partition(" ")
        if order.lower() not in orders.WORDS:
            return False
        if len(rest) > _LONGEST_ORDER:
            raise Refused(f"That is too long: the most is {_LONGEST_ORDER} characters.")
        try:
            self._order(order.lower(), rest)
        except InputError as error:
            raise Refused(str(error)) from None
        return True

    def tick(self, now_ms: int) -> None:
        self._opened_ms = now_ms if self._opened_ms is None else self._opened_ms
        super().tick(now_ms)
        self._news_ms = now_ms if self._news_ms is None else self._news_ms
        if now_ms - self._news_ms > _NEWS_MS:
            self._drop_news()

    def listen(self) -> None:
        super().listen()
        if self.room.phase in ("countdown", "playing"):
            self._showing = ""
        if news := " ".join(_comings_and_goings(self._here, self.room)):
            self._drop_news()
            self._news, self._news_ms = Note(news, "good"), None
            self.notes.append(self._news)
        self._here = _staying(self.room)

    def table_alerts(self) -> Iterator[Note]:
        room = self.room
        for name in room.knocking[:1]:
            yield Note(f"{name} asks to join. Type `admit {name}` if you agree.", "warning")
        yield from super().table_alerts()
        away = [each.name for each in awaited(room) if not each.present and each.name != self.name]
        if room.phase not in ("lobby", "sheet"):
            return
        if away:
            yield Note(f"Type `start` to deal without {some_of(away)}, or `remove {away[0]}`.")
        elif is_ready(room, self.name):
            yield Note("Type `start` to deal without waiting.", "muted")

    def shown(self) -> Frame:
        frame = self.lobby() if self._showing else super().shown()
        if self._showing == "phone":
            words = "This code is your own seat, so keep it to yourself. Leave this window open."
            page = Page("Scan this to play on your phone.", (words,), link=self.links.own)
            frame = replace(frame, body=page, keys=(("Enter", "back"), *WAYS_OUT))
        elif self.is_dealt and not (self.in_round or self._showing):
            frame = replace(frame, keys=(*frame.keys[:-1], ("lobby", ""), *WAYS_OUT))
        elif self.room.phase == "paused" and not self._showing:
            frame = replace(frame, keys=(*frame.keys[:1], ("remove", "somebody"), *WAYS_OUT))
        if not self.invitation.is_saved():
            warning = Note("The table cannot be saved, so --resume will not find it.", "warning")
            frame = replace(frame, alerts=(*frame.alerts, warning))
        return frame

    def lobby(self) -> Frame:
        frame, waited_ms = super().lobby(), (self.now_ms or 0) - (self._opened_ms or 0)
        assert isinstance(frame.body, Page)
        lonely = len(self.room.guests) == 1 and waited_ms >= _LONELY_MS
        blocks = (*frame.body.blocks, *self._fair_offer(), *self.invitation.notes(lonely))
        back = enter_key("back") if self.in_round else frame.keys[0]
        page = Page("Scan the code with a phone's camera.", blocks, link=self.links.guests)
        return replace(frame, body=page, keys=(back, *_KEYS, *WAYS_OUT))

    def enter(self) -> None:
        if self._showing == "phone" or (self._showing and self.in_round):
            self._show("")
        elif self.on_screen and len(self.room.chairs) == 1 and not self.is_dealt:
            raise Refused("Nobody has joined yet. Type add for a virtual rival.")
        else:
            super().enter()

    def help(self) -> None:
        self.actions = ACTIONS if self.at_table else ()  # the orders need their room
        super().help()

    def help_lines(self) -> tuple[Key, ...]:
        return super().help_lines() if self.at_table else orders.HELP

    def parting(self) -> str:
        goes_on = (self.is_dealt or len(self.room.guests) > 1) and self.invitation.is_saved()
        return "`nerts host --resume` brings the table back." if goes_on else ""

    def _order(self, order: str, rest: str) -> None:
        names = [each.name for each in self.room.guests]
        match order:
            case "add":
                rival = rival_for(rest or "auto", self.context)
                seat = (rival.name, rival.style, rival.pace_ms or 0, rival.handicap)
                self.ask(lambda id: messages.Add(id, *seat))
            case "remove" | "release" | "admit" if not rest:
                raise Refused(f"Say whom, as in: {order} Sam")
            case "remove":
                self.ask(lambda id: messages.Remove(id, self._named(rest)))
                return self.say(f"{rest} is off the table.")
            case "admit":
                return self.ask(lambda id: messages.Admit(id, rest))
            case "address":
                return self._next_address()
            case "release":
                self.ask(lambda id: messages.Release(id, self._named(rest)))
                return self.say(f"The next phone to join as {rest} gets that seat.")
            case "pair":
                one, other = map(self._named, orders.two_names(rest, [*names, ME]))
                self.ask(lambda id: messages.Pair(id, one, other))
            case "handicap":
                name, cards = orders.name_and_number(rest)
                self._set_handicap(self._named(name), parse_handicap(cards))
            case "fair":
                self._make_fair()
            case "start":
                return self.ask(messages.Start)
            case "marks":
                return self._switch_marks()
            case _:
                return self._show("phone" if order == "phone" else "lobby")
        if self.in_round and self._showing != "lobby":  # a score sheet says what has changed
            self.say("Done. It holds from the next deal.")
        return None

    def _drop_news(self) -> None:
        if self.on_screen:
            self.notes = [note for note in self.notes if note is not self._news]

    def _named(self, name: str) -> str:
        return self.name if key_of(name) == ME else name

    def _set_handicap(self, name: str, handicap: int) -> None:
        self.ask(lambda id: messages.SetHandicap(id, name, handicap))

    def _fair_piles(self) -> dict[str, int]:
        """The pile sizes for a close game, by chair. It is empty if the people are unknown."""
        chairs = {
            "/".join(ME if name == self.name else name for name in chair.name.split("/")): chair
            for chair in self.room.chairs
        }
        fair = self._people.fair_piles([*chairs], self.rules)
        return {chairs[name].name: size for name, size in fair.items()}

    def _fair_offer(self) -> Iterator[Note]:
        fair = self._fair_piles()
        if any(fair[chair.name] != chair.nerts_size for chair in self.room.chairs if fair):
            yield Note("Type `fair` for a close game.")

    def _make_fair(self) -> None:
        self._people = load_people(self.store)  # with the rounds just played
        if not (fair := self._fair_piles()):
            raise Refused(
                "Too few of these people are known yet. `nerts people` lists those who are."
            )
        for name, size in fair.items():
            self._set_handicap(name, size - self.rules.nerts_size)

    def _show(self, page: Literal["", "lobby", "phone"]) -> None:
        if page and self.room.phase == "playing":
            raise Refused("Pause the round first: type p.")
        self._showing = "" if page == self._showing else page
        self.appear(retell=True)

    def _next_address(self) -> None:
        if not (links := self.invitation.links)[1:]:
            raise Refused(
                "The table has no other address. For one, host again with another --bind."
            )
        if not self._showing and self.is_dealt:
            self._show("lobby")
        self._address = (self._address + 1) % len(links)
        self.say(f"This is link {self._address + 1} of {len(links)}. Those who are in stay in.")

    def _switch_marks(self) -> None:
        self.ask(lambda id: messages.Marks(id, not self.room.marks))
        self.say(f"Playable cards are {'marked' if self.room.marks else 'not marked'}, for all.")


def _staying(state: messages.RoomState | None) -> list[str]:
    return [guest.name for guest in state.guests if not guest.left] if state else []


def _comings_and_goings(before: list[str], state: messages.RoomState) -> Iterator[str]:
    now = _staying(state)
    come = [name for name in now if name not in before]
    names = {guest.name for guest in state.guests}
    old = [name for name in before if name not in names]
    if len(come) == len(old) == 1 and now.index(come[0]) == before.index(old[0]):
        yield f"{old[0]} is now called {come.pop()}."
    left = [guest.name for guest in state.guests if guest.left and guest.name in before]
    for who, did in ((come, "joined"), (left, "left")):
        if who:
            yield f"{some_of(who)} {'have' if who[1:] else 'has'} {did}."
