"""Opens a new table or resumes a saved one, with its room, its file and its server."""

from collections.abc import Callable
from random import SystemRandom

from nerts_cli import clock
from nerts_cli.activities.shared_table.invitation import Invitation, Links
from nerts_cli.errors import InputError
from nerts_cli.net.addresses import EVERYWHERE, HERE, is_everywhere, listen, reached_at
from nerts_cli.net.client import Client
from nerts_cli.net.links import Site, parse_tunnel
from nerts_cli.net.server import Server
from nerts_cli.net.table_file import (
    UNREADABLE,
    AddressFlags,
    SavedTable,
    TableSaver,
    parse_table_file,
    unfinished_table,
)
from nerts_cli.room.room import Room
from nerts_cli.room.saved import SavedRoom
from nerts_cli.store.shared_tables import TableFile, free_tables

USUAL_PORT = 6378


class Hosting:
    """A table that this machine is hosting. Its server listens from creation until `close`."""

    def __init__(
        self,
        room: Room,
        where: AddressFlags,
        file: TableFile,
        now_ms: Callable[[], int] = clock.wall_ms,
        old_origins: tuple[str, ...] = (),
    ) -> None:
        tunnel = parse_tunnel(where.url) if where.url is not None else None
        bind = where.bind if where.bind is not None else HERE if tunnel else EVERYWHERE
        listener = listen(bind, USUAL_PORT if where.port is None else where.port)
        address, port, *_ = listener.getsockname()
        self._room, self._file, self._saver = room, file, TableSaver(file)
        self.site = Site("http", HERE if is_everywhere(address) else address, port)
        hosts = reached_at(address)
        sites = [*filter(None, [tunnel]), *(Site("http", host, port) for host in hosts)]
        sites = sites or [self.site]
        origins, key = tuple(site.origin for site in sites), room.saved.key
        # A browser stores its token by address, so at a new one a member is known by name alone.
        if has_moved := not {*old_origins} <= {*origins}:
            for member in room.company.members[1:]:
                member.moved = True
        self.invitation = Invitation(
            links=tuple(
                Links(each.link(key), each.link(room.company.host.token)) for each in sites
            ),
            listening=f"{'every address' if is_everywhere(address) else address}, port {port}",
            reach="tunnel" if tunnel else "network" if hosts else "machine",
            is_saved=lambda: self._saver.is_saved,
            has_moved=has_moved,
        )
        where = AddressFlags(where.bind, port, where.url)

        def keep() -> None:
            self._saver.save(SavedTable(where, room.to_save(), origins))

        self.server = Server(room, listener, [*sites, self.site], keep, now_ms)

    @staticmethod
    def open(saved: SavedRoom, where: AddressFlags) -> "Hosting":
        file = TableFile.new()
        try:
            return Hosting(Room(saved, SystemRandom()), where, file)
        except InputError:
            file.close(for_good=True)
            raise

    @staticmethod
    def resume(where: AddressFlags, now_ms: Callable[[], int] = clock.wall_ms) -> "Hosting":
        """Reopens a saved table with the same address and secrets, so open pages find it again.

        An unfinished game comes before any later table at which nothing was dealt.
        """
        unfinished = unfinished_table()
        if not (file := unfinished[0] if unfinished else next(free_tables(), None)):
            raise InputError("there is no table to resume. `nerts host` opens a new one.")
        try:
            table = parse_table_file(file.path.read_bytes())
            room = Room(table.standing, SystemRandom())
        except UNREADABLE:
            file.close()
            raise InputError(
                f"{file.path} cannot be read, so that table cannot be resumed. "
                "Its finished rounds are in your history, and `nerts host` opens a new one."
            ) from None
        given = {name: value for name, value in vars(where).items() if value is not None}
        try:
            return Hosting(
                room, AddressFlags(**vars(table.where) | given), file, now_ms, table.origins
            )
        except InputError:
            file.close()
            raise

    def sit_down(self) -> Client:
        """Connects the host's own terminal, which is a guest like any other."""
        saved = self._room.saved
        return Client(self.site, saved.key, saved.company.host.token, "")

    def close(self) -> None:
        """Stops the server. The file is deleted if nothing was dealt and the host is alone."""
        try:
            self.server.close()
        finally:
            is_unused = not self._room.hosted and len(self._room.company.members) == 1
            self._file.close(for_good=is_unused)
