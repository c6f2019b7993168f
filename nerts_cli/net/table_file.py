"""Saves a table to its file and reads it back, for `--resume`.

The first line is the table without the round's events and clock. Each later line adds to those, so
that a move costs no more to save late in a round than early.
"""

from dataclasses import dataclass, replace

from msgspec import DecodeError, json, structs

from nerts_cli.people.names import key_of, members
from nerts_cli.room import messages
from nerts_cli.room.hosted_round import HostedRound
from nerts_cli.room.saved import SavedRoom
from nerts_cli.store.shared_tables import TableFile, close_tables, free_tables

UNREADABLE = (OSError, ValueError, DecodeError)
_PROGRESS = json.Decoder(tuple[messages.Number, messages.Events])


@dataclass(frozen=True)
class AddressFlags:
    """The `--bind`, `--port` and `--url` flags. One left out has its saved or usual value."""

    bind: str | None = None
    port: int | None = None
    url: str | None = None


@dataclass(frozen=True)
class SavedTable:
    """What a table's file holds. Fields are stored by name at every depth, so rename none."""

    where: AddressFlags
    standing: SavedRoom  # the room, under the name that the files of release 2.0.0 give it
    origins: tuple[str, ...] = ()  # the addresses at which it could be reached


class TableSaver:
    """Writes a table to its file after each change. `is_saved` says whether that last worked."""

    def __init__(self, file: TableFile) -> None:
        self._file, self.is_saved = file, True
        self._outline, self._clock_ms, self._events = b"", 0, 0

    def save(self, table: SavedTable) -> None:
        """Appends the new events and the clock, or rewrites the file if anything else changed."""
        record = table.standing.record
        clock_ms, events = (record.clock_ms, record.events) if record else (0, [])
        bare = record and structs.replace(record, events=[], clock_ms=0)
        outline = json.encode(replace(table, standing=replace(table.standing, record=bare)))
        if outline != self._outline or not self.is_saved:
            self.is_saved = self._file.write(
                b"%s\n%s\n" % (outline, json.encode((clock_ms, events)))
            )
        elif (clock_ms, len(events)) != (self._clock_ms, self._events):
            self.is_saved = self._file.append(
                json.encode((clock_ms, events[self._events :])) + b"\n"
            )
        self._outline, self._clock_ms, self._events = outline, clock_ms, len(events)


def parse_table_file(contents: bytes) -> SavedTable:
    """Parses a table's file, leaving out a last line that a crash cut short.

    Raises one of `UNREADABLE`.
    """
    first, *later = contents.split(b"\n")
    table = json.decode(first, type=SavedTable)
    if record := table.standing.record:
        for clock_ms, events in map(_PROGRESS.decode, later[:-1]):
            record.events.extend(events)
            table.standing.record = structs.replace(record, clock_ms=clock_ms)
    return table


def unfinished_table() -> tuple[TableFile, SavedTable] | None:
    """Returns the last table at which cards were dealt, if its game is not over.

    The caller closes the file.
    """
    for file in free_tables():
        try:
            saved = (table := parse_table_file(file.path.read_bytes())).standing
            if saved.record and not HostedRound(saved.record, saved.rules, ()).ends_game:
                return file, table
        except UNREADABLE:
            file.close()
            return None
        file.close()
        if saved.record:
            break
    return None


def forget_at_tables(name: str) -> str:
    """Deletes every saved table that has this person's name, and returns what to tell the user."""

    def has_name(contents: bytes) -> bool:
        try:
            saved = parse_table_file(contents).standing
        except UNREADABLE:
            return True  # it may have the name, and cannot be resumed anyway
        dealt = saved.record.seats if saved.record else ()
        names = [*saved.points, *saved.removed, *saved.company.names]
        names += [seat.name for seat in dealt]
        return key_of(name) in {key_of(person) for each in names for person in members(each)}

    closed, in_use = close_tables(has_name)
    if in_use:
        return "The table that you are hosting still has the name. Quit it, and do this again."
    return "A table that you hosted had the name, so it is no longer kept." if closed else ""
