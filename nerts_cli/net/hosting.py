"""Opens a table, or brings one back: its room, its file and its server."""

from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import ip_address
from random import SystemRandom

from msgspec import DecodeError, json

from nerts_cli import clock
from nerts_cli.app.guest.lobby import Invitation
from nerts_cli.app.room.room import Room, Standing
from nerts_cli.errors import InputError
from nerts_cli.net.addresses import EVERYWHERE, HERE, is_local, listen, own_addresses
from nerts_cli.net.client import Client
from nerts_cli.net.links import Site, parse_tunnel
from nerts_cli.net.server import Server
from nerts_cli.people.names import key_of, members
from nerts_cli.store.tables import KeptTable, close_tables

USUAL_PORT = 6378


@dataclass(frozen=True)
class Where:
    """As the flags have it. What they leave out is as it was, or else as usual."""

    bind: str | None = None
    port: int | None = None
    url: str | None = None


@dataclass(frozen=True)
class _Kept:
    where: Where
    standing: Standing


class Hosting:
    """It listens from when it is made until `close`."""

    def __init__(
        self, room: Room, where: Where, file: KeptTable, now_ms: Callable[[], int] = clock.now_ms
    ) -> None:
        tunnel = parse_tunnel(where.url) if where.url is not None else None
        bind = where.bind if where.bind is not None else HERE if tunnel else EVERYWHERE
        listener = listen(bind, USUAL_PORT if where.port is None else where.port)
        address, port, *_ = listener.getsockname()
        self._room, self._file, self._where = room, file, Where(where.bind, port, where.url)
        is_any = ip_address(address).is_unspecified
        own = "::1" if is_any and ":" in address else HERE if is_any else address
        hosts = [*(own_addresses() if address == EVERYWHERE else ()), own]
        self.site = Site("http", own, port)
        sites = [*filter(None, [tunnel]), *(Site("http", host, port) for host in hosts)]
        self.invitation = Invitation(
            link=sites[0].link(room.standing.key),
            own_link=sites[0].link(room.company.host.token),
            listening=f"{'every address' if is_any else address}, port {port}",
            reach="tunnel" if tunnel else "machine" if is_local(hosts[0]) else "network",
            others=tuple(each for each in own_addresses() if each != hosts[0]),
            is_kept=lambda: self._is_kept,
        )
        self._is_kept = True
        self.server = Server(room, listener, sites, self._keep, now_ms)

    @staticmethod
    def open(standing: Standing, where: Where) -> "Hosting":
        file = KeptTable.new()
        try:
            return Hosting(Room(standing, SystemRandom()), where, file)
        except InputError:
            file.close(for_good=True)
            raise

    @staticmethod
    def resume(where: Where, now_ms: Callable[[], int] = clock.now_ms) -> "Hosting":
        """At the same address with the same secrets, so that the open pages find it again."""
        if not (file := KeptTable.latest()):
            raise InputError("there is no table to resume. `nerts host` opens a new one.")
        try:
            kept = json.decode(file.path.read_bytes(), type=_Kept)
            room = Room(kept.standing, SystemRandom())
        except (OSError, ValueError, DecodeError):
            file.close()
            raise InputError(
                f"{file.path} cannot be read, so that table cannot be resumed. "
                "Its finished rounds are in your history, and `nerts host` opens a new one."
            ) from None
        given = {name: value for name, value in vars(where).items() if value is not None}
        try:
            return Hosting(room, Where(**vars(kept.where) | given), file, now_ms)
        except InputError:
            file.close()
            raise

    def sit_down(self) -> Client:
        """The host's terminal is a guest like any other."""
        standing = self._room.standing
        return Client(self.site, standing.key, standing.company.host.token, "")

    def close(self) -> None:
        try:
            self.server.close()
        finally:
            is_unused = not self._room.play and len(self._room.company.members) == 1
            self._file.close(for_good=is_unused)

    def _keep(self) -> None:
        self._is_kept = self._file.write(json.encode(_Kept(self._where, self._room.to_keep())))


def forget_at_tables(name: str) -> str:
    """Gives up any table that is kept with that person's name. Returns what there is to say."""

    def has_name(kept: bytes) -> bool:
        try:
            standing = json.decode(kept, type=_Kept).standing
        except (ValueError, DecodeError):
            return True  # it may, and it cannot be resumed
        company, dealt = standing.company, standing.record.seats if standing.record else ()
        names = [*standing.points, *(member.name for member in company.members)]
        names += [chair.name for chair in company.chairs] + [seat.name for seat in dealt]
        return key_of(name) in {key_of(person) for each in names for person in members(each)}

    closed, in_use = close_tables(has_name)
    if in_use:
        return "The table that you are hosting still has the name. Quit it, and do this again."
    return "A table that you hosted had the name, so it is no longer kept." if closed else ""
