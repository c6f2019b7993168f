"""All that passes between the host and a guest, as JSON. Neither trusts the other, so each field
has its limits, and whatever decodes is within them. `net/page/messages.js` describes the same.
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
Top: TypeAlias = Annotated[str, Meta(pattern=rf"\A({_CARD})?\Z")]  # empty where the pile is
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
Words: TypeAlias = Annotated[str, Meta(max_length=400)]  # the host's, which a guest makes safe
Typed: TypeAlias = Annotated[str, Meta(max_length=400, pattern=r"\A[^\n]*\Z")]  # a guest's
Token: TypeAlias = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{22,64}\Z")]
Source: TypeAlias = Literal["nerts", "waste"]
Phase: TypeAlias = Literal["lobby", "countdown", "playing", "paused", "waiting", "sheet"]


class Message(Struct, frozen=True, tag=str.lower):
    """Its `type` is the name of its class in lower case, unless it has a `tag` of its own."""


# From a guest: a hello, and then requests.


class Version(Struct):
    """As much of a hello as every release can read."""

    protocol: int


class Hello(Message, frozen=True):
    protocol: int
    key: Typed  # from the link
    token: Token  # the guest makes it up, and is known by it from then on
    name: Typed = ""  # needed only the first time
    page: bool = False  # it wants words, where a terminal wants events


class RoomRequest(Message, frozen=True):
    id: Number  # for its `Answer`


class AskForState(RoomRequest, frozen=True, tag="look"):
    pass


class Ready(RoomRequest, frozen=True):
    ready: bool


class Pause(RoomRequest, frozen=True):
    paused: bool


class Leave(RoomRequest, frozen=True):
    pass


class Rename(RoomRequest, frozen=True):
    name: Typed


class PlayMove(RoomRequest, frozen=True, tag="play"):
    move: Move
    seen: Number  # the `events` of the table on which it was chosen


class Order(RoomRequest, frozen=True):
    """Only from the host."""


class Add(Order, frozen=True):
    name: Typed
    style: Typed
    pace_ms: Pace
    handicap: Handicap


class Remove(Order, frozen=True):
    name: Typed


class Admit(Order, frozen=True):
    name: Typed


class Release(Order, frozen=True):
    name: Typed


class Pair(Order, frozen=True):
    name: Typed
    partner: Typed  # none gives `name` a seat alone


class SetHandicap(Order, frozen=True, tag="handicap"):
    name: Typed
    handicap: Handicap


class Marks(Order, frozen=True):
    marks: bool


class Start(Order, frozen=True):
    """Deals to all who are here, ready or not."""


Orders: TypeAlias = Add | Remove | Admit | Release | Pair | SetHandicap | Marks | Start
FromGuest: TypeAlias = AskForState | Ready | Pause | Leave | Rename | PlayMove | Orders


# From the host: a refusal, or else a welcome, and then states and records. Seats are true seats.


class Refusal(Message, frozen=True):
    why: Literal["version", "link", "name", "full", "wait", "left", "removed", "elsewhere"]
    text: Words


class Welcome(Message, frozen=True):
    name: Name
    rules: Rules
    pile_name: Words
    guide: dict[Words, Words]  # the rules in force, by topic
    lost: Words  # for a page to show if the host goes silent


class SentLayout(Struct, frozen=True):
    """What shows of one seat's cards. There is no room here for one that is face down.

    While the whole table is, the tops and the piles are empty, and only the sizes are told.
    """

    nerts: Top
    nerts_size: Count
    piles: Annotated[list[Cards], Meta(max_length=RANGES["work_piles"][1])]  # each base first
    waste: Top
    waste_size: Count
    stock_size: Count


class SentPlayer(Struct, frozen=True):
    name: Name
    cards: SentLayout
    dealt: Annotated[int, Meta(ge=1, le=_MOST_NERTS_CARDS)]
    score: Points
    total: Points  # before this round
    pace_ms: Pace
    idle: Number
    covered: bool  # by a virtual rival
    was_covered: bool  # one has made a move for them in this round
    cover_moved_last: bool
    said_stuck: bool
    seems_stuck: bool
    stands_stuck: bool
    is_waited_for: bool


class SentFoundation(Struct, frozen=True):
    top: Card
    by: Seat | None = None  # who played it, if that was just now


class SentTable(Struct, frozen=True):
    """The same for everybody."""

    game: Seed
    round: Rounds
    players: Annotated[list[SentPlayer], Meta(min_length=1, max_length=MAX_PLAYERS)]
    foundations: Annotated[list[SentFoundation], Meta(max_length=4 * MAX_PLAYERS)]
    turn_by: Literal[1, 3]
    clock_ms: Number
    events: Number
    remedied: bool  # all were stuck just now
    round_over: bool
    out: Seat | None
    game_over: bool
    winner: Seat | None


class SentEvent(Struct, frozen=True, array_like=True):
    time_ms: Number
    seat: Seat
    move: Move
    landed: bool
    source: Source | None
    remedied: bool


Events: TypeAlias = Annotated[list[SentEvent], Meta(max_length=MOST_EVENTS)]


class SentChair(Struct, frozen=True):
    """A seat in the next deal."""

    name: Name
    people: Annotated[list[Name], Meta(max_length=2)]  # none for a virtual rival
    nerts_size: Count
    last_seat: Seat | None  # in the latest round, unless it is new since then


class SentGuest(Struct, frozen=True):
    name: Name
    present: bool
    left: bool  # of their own accord; anybody else who is not present is away
    ready: bool
    credit_ms: Number
    seat: Seat | None  # in the latest round
    total: Points | None  # over their finished rounds of this game, if they have any


class Answer(Struct, frozen=True):
    id: Number = 0
    outcome: Literal["done", "illegal", "beaten", "refused"] = "done"
    text: Words = ""


class RoomState(Message, frozen=True, tag="state"):
    """It follows every change, and comes at least once a second."""

    phase: Phase
    banner: Words  # why the cards are face down
    most_rounds: Rounds | None
    marks: bool
    chairs: Annotated[list[SentChair], Meta(max_length=MAX_PLAYERS)]
    guests: Annotated[list[SentGuest], Meta(max_length=MOST_PEOPLE)]
    table: SentTable | None  # from the first deal on
    seat: Seat | None  # none for a watcher
    answer: Answer  # to the last request
    wins: Annotated[dict[Name, Number], Meta(max_length=MOST_PEOPLE + MAX_PLAYERS)]  # games
    knocking: Annotated[list[Name], Meta(max_length=MOST_PEOPLE)]  # only the host is told
    closed: bool  # by the host, so that this state is the last
    events: Events  # for a terminal: the last of the table's, those that it has not had

    @property
    def is_face_down(self) -> bool:
        """A round is dealt and its clock stands still, so nothing here names a card."""
        return bool(self.table and not self.table.round_over and self.phase != "playing")


class SentSeat(Struct, frozen=True):
    """One seat of a `SentRound`."""

    name: Name
    people: Annotated[list[Name], Meta(max_length=2)]
    style: Words  # of a virtual rival
    pace_ms: Pace
    handicap: Handicap
    total: Points  # before this round
    deck: Cards
    handovers: Annotated[list[Number], Meta(max_length=MOST_EVENTS)] = []


class SentRound(Message, frozen=True, tag="record"):
    """A round with every card face up. A terminal is sent it once the round is over."""

    game: Seed
    seed: Seed
    round: Rounds
    most_rounds: Rounds | None
    seats: Annotated[list[SentSeat], Meta(min_length=1, max_length=MAX_PLAYERS)]
    events: Events = []
    clock_ms: Number = 0


FromHost: TypeAlias = Refusal | Welcome | RoomState | SentRound
