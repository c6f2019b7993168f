"""Finds this machine's addresses from its network adapters, sending nothing, and listens on one."""

import errno
import re
import socket
from ipaddress import ip_address

import ifaddr

from nerts_cli.errors import InputError
from nerts_cli.net.links import is_local_name
from nerts_cli.notation.words import quote

EVERYWHERE, HERE = "0.0.0.0", "127.0.0.1"
# A phone cannot reach a VPN, a container, a virtual machine or the loopback adapter.
_VIRTUAL = re.compile(
    r"^(lo\d*$|u?tun|tap|ppp|ipsec|wg|zt|br-|bridge|cni|veth|virbr|vmnet|vbox|lx[cd])"
    r"|docker|podman|nordlynx|wireguard|tailscale|zerotier|vpn|tunnel|loopback|virtual|vmware",
    re.IGNORECASE,
)
_WIRED_OR_WIRELESS = re.compile(r"^(en|eth|wl)|wi-?fi|wireless|ethernet", re.IGNORECASE)


def own_addresses() -> list[str]:
    """Returns this machine's IPv4 addresses, the likeliest to be on the family's network first."""
    found = [
        (
            bool(_VIRTUAL.search(adapter.nice_name)),
            not _WIRED_OR_WIRELESS.search(adapter.nice_name),
            not ip.ip.startswith("192.168."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_local(ip.ip) and not ip_address(ip.ip).is_link_local
    ]
    return [address for *_, address in sorted(found)]


def reached_at(address: str) -> list[str]:
    """Returns the hosts at which other machines can reach a listener on `address`.

    A listener on every address gets a `.local` name too, since some browsers take only a name.
    """
    if not is_everywhere(address):
        return [] if is_local(address) else [address]
    name = f"{socket.gethostname().partition('.')[0].lower()}.local"
    return [*own, name] if (own := own_addresses()) and is_local_name(name) else own


def is_local(address: str) -> bool:
    return ip_address(address).is_loopback


def is_everywhere(address: str) -> bool:
    return ip_address(address).is_unspecified


def listen(address: str, port: int) -> socket.socket:
    """Opens a listening socket. Raises `InputError`, which says what to do."""
    if not 0 <= port < 2**16:
        raise InputError(f"--port must be from 0 to {2**16 - 1}, not {port}.")
    try:
        ip = ip_address(HERE if address == "localhost" else address)
        family = socket.AF_INET6 if ip.version == 6 else socket.AF_INET
        takes_both = ip.version == 6 and ip.is_unspecified
        return socket.create_server((str(ip), port), family=family, dualstack_ipv6=takes_both)
    except (ValueError, OSError) as error:
        if isinstance(error, OSError) and error.errno in (errno.EADDRINUSE, errno.EACCES):
            cause = "is in use" if error.errno == errno.EADDRINUSE else "is not yours to use"
            raise InputError(f"Port {port} {cause}. Add --port 0 to take any free one.") from None
        known = ", ".join([*own_addresses(), HERE])
        raise InputError(
            f"--bind takes one of this machine's addresses, not {quote(address)}. It has {known}."
        ) from None
