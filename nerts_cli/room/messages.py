"""Every message between the host and a guest. They are sent as JSON.

Neither side trusts the other, so each field has limits, which decoding enforces.

Do not rename a field: the page reads them by name (`net/page/messages.js`), and a `SentRound` is
stored in the file that `--resume` reads.
"""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from nerts_cli.engine.cards import DECK_SIZE
from nerts_cli.engine.rules import MAX_PLAYERS, RANGES, Rules
from nerts_cli.engine.view import LONGEST_NAME
from nerts_cli.match.game import MOST_ROUNDS
from nerts_cli.notation.paces import FASTEST_PACE_MS, SLOWEST_PACE_MS

PROTOCOL = 3  # raise it with any change here that the other side could not follow
MOST_PEOPLE = 24  # a pair on every seat, and as many watchers as seats
MOST_EVENTS = 200_000
SEED_BITS = 53  # more would not survive JSON in most programs
_MOST_NERTS_CARDS = RANGES["nerts_size"][1]
_CARD = "[A2-9TJQK][SCHD]"

Card: TypeAlias = Annotated[str, Meta(pattern=rf"\A{_CARD}\Z")]
Top: TypeAlias = Annotated[str, Meta(pattern=rf"\A({_CARD})?\Z")]  # "" for an empty pile
Cards: TypeAlias = Annotated[list[Card], Meta(max_length=DECK_SIZE)]
Move: TypeAlias = Annotated[str, Meta(pattern=rf"\A({_CARD}>[F1-6]|turn|wait|stuck|call)\Z")]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=DECK_SIZE)]
Seat: TypeAlias = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
Number: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]
Rounds: TypeAlias = Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
Points: TypeAlias = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Pace: TypeAlias = Annotated[int, Meta(ge=FASTEST_PACE_MS, le=SLOWEST_PACE_MS)]
Handicap: TypeAlias = Annotated[int, Meta(ge=-_MOST_NERTS_CARDS, le=_MOST_NERTS_CARDS)]
Seed: TypeAlias = Annotated[int, Meta(ge=0, lt=2**SEED_BITS)]
Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=2 * LONGEST_NAME + 1)]  # or a pair's
Words: TypeAlias = Annotated[str, Meta(max_length=400)]  # from the host; a guest makes it safe
Typed: TypeAlias = Annotated[str, Meta(max_length=400, pattern=r"\A[^\n]*\Z")]  # from a guest
Token: TypeAlias = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{22,64}\Z")]
Source: TypeAlias = Literal["nerts", "waste"]
Phase: TypeAlias = Literal["lobby", "countdown", "playing", "paused", "waiting", "sheet"]


class Message(Struct, frozen=True, tag=str.lower):
    """Any message. Its JSON `type` is its class's name in lower case, unless it sets a `tag`."""


# From a guest: a hello, and then requests.


class Version(Struct):
    """The part of a `Hello` that every release can read."""

    protocol: int


class Hello(Message, frozen=True):
    """Asks to join the table, or to come back to it. It is a connection's first message."""

    protocol: int
    key: Typed  # the link's secret
    token: Token  # the guest makes it up, and is known by it from then on
    name: Typed = ""  # needed only the first time
    page: bool = False  # from the phone's page, which is sent words in place of events


class RoomRequest(Message, frozen=True):
    """Anything that a guest asks for once it has joined. A later state carries the `Answer`."""

    id: Number  # repeated in its `Answer`


class AskForState(RoomRequest, frozen=True, tag="look"):
    """Asks for the current state, and changes nothing."""


class Ready(RoomRequest, frozen=True):
    """Says that the sender is ready for the next deal, or no longer is."""

    ready: bool


class Pause(RoomRequest, frozen=True):
    """Asks to pause the round, or to play on."""

    paused: bool


class Leave(RoomRequest, frozen=True):
    """Says that the sender is leaving, so that nobody waits for them. Their points are kept."""


class Rename(RoomRequest, frozen=True):
    """Asks to change the sender's own name."""

    name: Typed


class PlayMove(RoomRequest, frozen=True, tag="play"):
    """Asks to make a move with the cards of the sender's seat."""

    move: Move
    seen: Number  # how many of the round's events the sender had seen when they chose it


class Order(RoomRequest, frozen=True):
    """A request that only the host may make."""


class Add(Order, frozen=True):
    """Asks to add a virtual rival. With an empty `name`, the room chooses one."""

    name: Typed
    style: Typed
    pace_ms: Pace
    handicap: Handicap


class Remove(Order, frozen=True):
    """Asks to take a member or a virtual rival off the table."""

    name: Typed


class Admit(Order, frozen=True):
    """Asks to let in a newcomer who is waiting at the door."""

    name: Typed


class Release(Order, frozen=True):
    """Asks to disconnect a member, so that they can come back by name on another phone."""

    name: Typed


class Pair(Order, frozen=True):
    """Asks to have two members share one chair from the next deal."""

    name: Typed
    partner: Typed  # if empty, `name` gets a chair of their own


class SetHandicap(Order, frozen=True, tag="handicap"):
    """Asks to deal a chair more Nerts cards than the rules say, or fewer if it is negative."""

    name: Typed
    handicap: Handicap


class Marks(Order, frozen=True):
    """Asks to turn the marks on playable cards on or off, for everybody."""

    marks: bool


class Start(Order, frozen=True):
    """Asks to deal to all who are here, ready or not."""


Orders: TypeAlias = Add | Remove | Admit | Release | Pair | SetHandicap | Marks | Start
FromGuest: TypeAlias = AskForState | Ready | Pause | Leave | Rename | PlayMove | Orders


# From the host: a refusal, or else a welcome, and then states and records.
# Seats are numbered as they were dealt, and are not turned to put the receiver first.


class Refusal(Message, frozen=True):
    """Tells a guest why it is not let in, or is being sent away. The connection then closes."""

    why: Literal["version", "link", "name", "full", "wait", "left", "removed", "elsewhere"]
    text: Words


class Welcome(Message, frozen=True):
    """Tells a guest that it has joined, with its name and the rules. It also follows a `Rename`."""

    name: Name
    rules: Rules
    pile_name: Words
    guide: dict[Words, Words]  # the rules in force, by topic
    lost: Words  # for a page to show if the host goes silent


class SentLayout(Struct, frozen=True):
    """One seat's face-up cards and pile sizes. It has no field for a face-down card.

    While the whole table is face down, the tops and the piles are empty, and only sizes are sent.
    """

    nerts: Top
    nerts_size: Count
    piles: Annotated[list[Cards], Meta(max_length=RANGES["work_piles"][1])]  # each base first
    waste: Top
    waste_size: Count
    stock_size: Count


class SentPlayer(Struct, frozen=True):
    """One seat of a `SentTable`: its cards, its score, and whether it is covered or stuck."""

    name: Name
    cards: SentLayout
    dealt: Annotated[int, Meta(ge=1, le=_MOST_NERTS_CARDS)]  # the Nerts pile's size at the deal
    score: Points
    total: Points  # before this round
    pace_ms: Pace
    idle: Number  # as in `Hand`
    covered: bool  # a virtual rival is playing this seat
    was_covered: bool  # one has made a move for them in this round
    cover_moved_last: bool
    said_stuck: bool
    seems_stuck: bool  # it is time to suggest that they say so
    stands_stuck: bool  # they said so last, and nothing has changed for them since
    is_waited_for: bool  # every other seat is stuck


class SentFoundation(Struct, frozen=True):
    """One foundation, given by its top card."""

    top: Card
    by: Seat | None = None  # who played it, if that was just now


class SentTable(Struct, frozen=True):
    """The latest round as it looks now. Every guest is sent the same one."""

    game: Seed
    round: Rounds
    players: Annotated[list[SentPlayer], Meta(min_length=1, max_length=MAX_PLAYERS)]
    foundations: Annotated[list[SentFoundation], Meta(max_length=4 * MAX_PLAYERS)]
    turn_by: Literal[1, 3]
    clock_ms: Number
    events: Number  # how many the round has had
    remedied: bool  # all were stuck just now, and the rules' remedy was applied
    round_over: bool
    out: Seat | None  # who went out
    game_over: bool
    winner: Seat | None


class SentEvent(Struct, frozen=True, array_like=True):
    """One move of a round: an `Event` of `match/record.py`, as it is sent."""

    time_ms: Number
    seat: Seat
    move: Move
    landed: bool
    source: Source | None
    remedied: bool


Events: TypeAlias = Annotated[list[SentEvent], Meta(max_length=MOST_EVENTS)]


class SentChair(Struct, frozen=True):
    """One chair: a place in the next deal."""

    name: Name
    people: Annotated[list[Name], Meta(max_length=2)]  # none for a virtual rival
    nerts_size: Count
    last_seat: Seat | None  # in the latest round, unless it is new since then


class SentGuest(Struct, frozen=True):
    """One member of the room. The host is the first."""

    name: Name
    present: bool
    left: bool  # of their own accord; anybody else who is not present is away
    ready: bool
    credit_ms: Number  # the lag that races allow for
    seat: Seat | None  # in the latest round
    total: Points | None  # over their finished rounds of this game, if they have any


class Answer(Struct, frozen=True):
    """Tells what came of the request with this `id`. A move is `beaten` if it lost a race."""

    id: Number = 0
    outcome: Literal["done", "illegal", "beaten", "refused"] = "done"
    text: Words = ""


class RoomState(Message, frozen=True, tag="state"):
    """Tells a guest how the room stands. It follows each change, and comes every second."""

    phase: Phase
    banner: Words  # why the cards are face down
    most_rounds: Rounds | None
    marks: bool
    chairs: Annotated[list[SentChair], Meta(max_length=MAX_PLAYERS)]
    guests: Annotated[list[SentGuest], Meta(max_length=MOST_PEOPLE)]
    table: SentTable | None  # from the first deal on
    seat: Seat | None  # none for a watcher
    answer: Answer  # to the last request
    wins: Annotated[dict[Name, Number], Meta(max_length=MOST_PEOPLE + MAX_PLAYERS)]  # games won
    knocking: Annotated[list[Name], Meta(max_length=MOST_PEOPLE)]  # waiting to join; for the host
    closed: bool  # by the host, so that this state is the last
    events: Events  # only for a terminal: the round's events that it has not yet been sent

    @property
    def is_face_down(self) -> bool:
        """Whether a round is under way with its clock stopped. Then nothing here names a card."""
        return bool(self.table and not self.table.round_over and self.phase != "playing")


class SentSeat(Struct, frozen=True):
    """One seat of a `SentRound`: who played it, and the deck that they were dealt."""

    name: Name
    people: Annotated[list[Name], Meta(max_length=2)]
    style: Words  # of a virtual rival
    pace_ms: Pace
    handicap: Handicap
    total: Points  # before this round
    deck: Cards
    # The indexes in the events at which a virtual rival took the seat over, or gave it back.
    handovers: Annotated[list[Number], Meta(max_length=MOST_EVENTS)] = []


class SentRound(Message, frozen=True, tag="record"):
    """A whole round, with every deck and event. A terminal is sent it once the round is over."""

    game: Seed
    seed: Seed
    round: Rounds
    most_rounds: Rounds | None
    seats: Annotated[list[SentSeat], Meta(min_length=1, max_length=MAX_PLAYERS)]
    events: Events = []
    clock_ms: Number = 0


FromHost: TypeAlias = Refusal | Welcome | RoomState | SentRound
