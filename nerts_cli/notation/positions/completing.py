"""Makes a whole view from a draft, with a sensible assumption for all that was left out."""

from dataclasses import dataclass, field, replace

from nerts_cli.engine.cards import DECK_SIZE, count, rank_of
from nerts_cli.engine.foundations import Foundations
from nerts_cli.engine.rules import MAX_PLAYERS
from nerts_cli.engine.view import DEFAULT_PACE_MS, UNKNOWN, Hand, View
from nerts_cli.engine.worlds import Worlds
from nerts_cli.notation.cards import show_card
from nerts_cli.notation.positions.draft import DraftPosition, Part
from nerts_cli.notation.words import counted, listed


@dataclass(frozen=True)
class Position:
    """A position that was read from text: its view, and what had to be assumed or skipped."""

    view: View
    assumed: tuple[str, ...] = ()  # about the table
    rivals_stated: bool = True  # by `rivals:` or a `[rival]` section
    paces_stated: bool = True  # for at least one player; the others go at the same pace
    skipped: tuple[str, ...] = field(default=(), compare=False)  # a title changes no position
    recall: bool = True  # whether the coach may play by the known order of waste and stock

    @property
    def assumptions(self) -> tuple[str, ...]:
        """Plain sentences for the player: the words passed over, and all that was assumed."""
        return self.skipped + self.assumed


def complete(draft: DraftPosition, players: int) -> Position:
    unseen = min(players, MAX_PLAYERS) - len(draft.hands)
    drafts = draft.hands + [Part() for _ in range(unseen)]
    paces = [hand.values["pace"] for hand in drafts if "pace" in hand.values]
    pace_ms = drafts[0].values.get("pace", sum(paces) // len(paces) if paces else DEFAULT_PACE_MS)
    nerts_left = max(1, len(drafts[0].rows["nerts"]))
    hands = tuple(_hand(hand, draft.rules.work_piles, nerts_left, pace_ms) for hand in drafts)
    tops = Foundations([top for row in draft.table.rows.values() for top in row]).tops()
    view = View(draft.rules, hands, tuple(tops), draft.table.values.get("turn-by", 3))
    if stockless := [seat for seat, hand in enumerate(drafts) if "stock" not in hand.rows]:
        view = _with_stocks(view, _share_foundations(view, stockless))
    assumed = (*draft.guesses, *_about_me(draft, view), *_about_table(draft, view))
    skipped, recall = tuple(draft.skipped.values()), draft.table.values.get("recall", True)
    return Position(view, assumed, draft.rivals_stated, bool(paces), skipped, recall)


def _hand(draft: Part, piles: int, nerts_left: int, pace_ms: int) -> Hand:
    """The stated cards, and unknown ones for a Nerts pile or work piles that were left out."""
    rows = dict(draft.rows)
    keys = [f"pile {number}" for number in range(1, piles + 1)]
    room = DECK_SIZE - sum(map(len, rows.values()))
    for key, size in {"nerts": nerts_left, **dict.fromkeys(keys, 1)}.items():
        if key not in rows:
            rows[key] = (UNKNOWN,) * min(size, room)
            room -= len(rows[key])
    return Hand(
        nerts=rows["nerts"],
        piles=tuple(rows[key] for key in keys),
        waste=rows.get("waste", ()),
        stock=rows.get("stock", ()),
        idle=draft.values.get("idle", 0),
        pace_ms=draft.values.get("pace", pace_ms),
        name="" if draft.numbered else draft.name,
        style=draft.values.get("style", ""),
        total=draft.values.get("total"),
    )


def _share_foundations(view: View, seats: list[int]) -> dict[int, int]:
    """How many foundation cards each of `seats` has played: more for a shorter Nerts pile."""
    room = {seat: DECK_SIZE - len(view.hands[seat].cards) for seat in seats}
    gone = {seat: max(0, view.rules.nerts_size - len(view.hands[seat].nerts)) for seat in seats}
    none = dict.fromkeys(seats, 0)

    def owned(shares: dict[int, int]) -> int:
        world = Worlds(_with_stocks(view, shares), 0).sample()
        return sum(count(seat.layout.home) for seat in world.seats)

    by_others = owned(none)
    # Even shares nearly always work. If not, a share grows only while it finds a card to own.
    for careful in (False, True):
        shares, growing = dict(none), list(seats)
        while growing and (total := by_others + sum(shares.values())) < _on_foundations(view):
            seat = min(growing, key=lambda seat: (shares[seat] + 1) / (gone[seat] + 2))
            more = shares | {seat: shares[seat] + 1}
            if shares[seat] == room[seat] or (careful and owned(more) == total):
                growing.remove(seat)
            else:
                shares = more
        if owned(shares) == by_others + sum(shares.values()):
            break
    return shares


def _with_stocks(view: View, shares: dict[int, int]) -> View:
    """Whatever a player neither shows nor has played is in their stock."""
    hands = list(view.hands)
    for seat, share in shares.items():
        size = DECK_SIZE - len(hands[seat].cards) - share
        hands[seat] = replace(hands[seat], stock=(UNKNOWN,) * size)
    return replace(view, hands=tuple(hands))


def _on_foundations(view: View) -> int:
    return sum(map(rank_of, view.foundations))


def _about_me(draft: DraftPosition, view: View) -> list[str]:
    me, rows = view.me, draft.hands[0].rows
    said = []
    if me.nerts and not me.nerts_top:
        said.append("Your Nerts card is not given, so no move can use it.")
    elif len(me.nerts) == 1:
        card = show_card(me.nerts_top)
        said.append(f"{card} is your last Nerts card; if more lie under it, add a count, like +8.")
    if "waste" not in rows:
        said.append("Your waste is not given: assumed empty.")
    if "stock" not in rows:
        said.append(f"Your stock is not given: assumed {counted(len(me.stock), 'unknown card')}.")
    return said


def _about_table(draft: DraftPosition, view: View) -> list[str]:
    said = []
    if not draft.table.rows:
        said.append("No foundations are given: assumed none.")
    for seat, hand in enumerate(draft.hands[1:], 1):
        who = hand.name if hand.name[:1].isalpha() else f"rival {seat}"
        said += _about_rival(hand, view.hands[seat], who)
    if unseen := len(view.hands) - len(draft.hands):
        rivals = counted(unseen, "unseen rival")
        said.append(f"Assumed {rivals}, with about your progress and pace.")
    if view.totals and any(hand.total is None for hand in view.hands):
        said.append("Not every total is given: the others are assumed 0.")
    if view.rules.call == "auto" and not all(hand.nerts for hand in view.hands):
        said.append("A Nerts pile is empty, so under these rules the round is already over.")
    played = _on_foundations(view)
    if played and view.rivals and any("stock" not in hand.rows for hand in draft.hands):
        said.append("Who played the foundation cards is not given: they are shared out.")
    missing = sum(DECK_SIZE - len(hand.cards) for hand in view.hands) - played
    if missing > 0:
        said.append(f"The counts leave {counted(missing, 'card')} over: assumed out of play.")
    elif missing < 0:
        extra = counted(-missing, "card")
        said.append(f"The counts are {extra} too high for these foundations: taken as given.")
    return said


def _about_rival(draft: Part, hand: Hand, who: str) -> list[str]:
    said = []
    if "nerts" not in draft.rows:
        said.append(f"Assumed that {who} has {counted(len(hand.nerts), 'Nerts card')} left.")
    elif len(hand.nerts) == 1:
        said.append(f"Taken as the last Nerts card of {who}: {show_card(hand.nerts_top)}.")
    left_out = [] if "stock" in draft.rows else ["stock"]
    if sum(key.startswith("pile") for key in draft.rows) < len(hand.piles):
        left_out.insert(0, "work piles")
    if left_out:
        waste = "" if "waste" in draft.rows else ", and an empty waste"
        said.append(f"Assumed unknown cards for the {listed(left_out)} of {who}{waste}.")
    elif "waste" not in draft.rows:
        said.append(f"Assumed that the waste of {who} is empty.")
    return said
