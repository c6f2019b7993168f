"""Stores a shared table's finished rounds, in this player's games and on a score sheet."""

from collections.abc import Iterator
from dataclasses import replace

from nerts_cli.activities.shared_table.received import FinishedRound
from nerts_cli.match.game import Game, GameRecord
from nerts_cli.people.entries import Entry, entry_of
from nerts_cli.people.habits import style_seen
from nerts_cli.people.names import ME, someone
from nerts_cli.store.games import has_round
from nerts_cli.store.saving import SavedGame, hosted_game, start_game
from nerts_cli.store.sheets import add_hosted_round
from nerts_cli.ui.activity import Context

# A round says something of a person only if they made this share of their seat's moves, or more.
_OWN_SHARE = 0.8


class History:
    """The stored game to which a shared table's rounds are added.

    A change of players, or a round that this player missed, begins another part of the game, from
    the totals so far. `store/parts.py` joins the parts again.
    """

    def __init__(self, context: Context) -> None:
        self._store, self._now = context.store, context.now
        self._saved: SavedGame | None = None

    def keep(self, finished: FinishedRound) -> SavedGame | None:
        """Stores a round. Returns the stored game that ends with it, unless that is in use."""
        game, seat = finished.game, finished.seat
        (played,) = game.rounds
        if not (self._saved and self._saved.record.seed == game.seed):
            self.close()
            self._saved = hosted_game(self._store, game.seed)
        saved = self._saved
        if saved and saved.record.rounds[-1].seed == played.seed:
            return saved
        if has_round(self._store, game.seed, played.seed):
            return None
        if saved and saved.seat == seat and _goes_on(saved.record, game):
            saved.record.rounds.append(played)
            saved.save(Game(saved.record))
        else:
            self.close()
            self._saved = start_game(self._store, game, seat)
        assert self._saved
        entries = dict(_entries(finished))
        add_hosted_round(self._store, self._saved.started, self._now(), game.rules, entries)
        return self._saved

    def close(self) -> None:
        self._store.catch_up()
        if self._saved:
            self._saved.close()
            self._saved = None


def _goes_on(stored: GameRecord, fresh: GameRecord) -> bool:
    so_far, is_alike = Game(stored), (stored.rules, stored.seats) == (fresh.rules, fresh.seats)
    is_next = stored.first_round + len(stored.rounds) == fresh.first_round
    return (
        is_alike and is_next and not so_far.over and tuple(so_far.totals()) == fresh.opening_totals
    )


def _entries(finished: FinishedRound) -> Iterator[tuple[str, Entry]]:
    (played,) = finished.game.rounds
    table = played.latest_table()
    for seat, (people, hand) in enumerate(zip(finished.people, table.reveal().hands, strict=True)):
        dealt = len(played.deal.hands[seat].nerts)
        entry = entry_of(hand, dealt, table.score(seat), table.out == seat)
        own = sum(1 for _ in played.own_events(seat)) if people else 0
        if own and own >= _OWN_SHARE * sum(event.seat == seat for event in played.events):
            seen = replace(entry, pace_ms=played.pace_ms(seat), style=style_seen(played, seat))
            yield "/".join(ME if name == finished.own_name else name for name in people), seen
        else:
            yield someone(seat + 1), entry
