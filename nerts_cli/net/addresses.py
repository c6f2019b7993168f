"""Where this machine can be found, as its own network adapters say. Nothing is sent."""

import errno
import re
import socket
from ipaddress import ip_address

import ifaddr

from nerts_cli.errors import InputError
from nerts_cli.notation.words import quote

EVERYWHERE, HERE = "0.0.0.0", "127.0.0.1"
# A phone on the same Wi-Fi cannot reach a VPN, a container or a virtual machine.
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|zt|br-|bridge|veth|virbr|vmnet|vbox|lx[cd])|docker|tailscale|vpn|virtual|vmware",
    re.IGNORECASE,
)


def own_addresses() -> list[str]:
    """The likeliest to be on the family's network first."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not is_local(ip.ip) and not ip_address(ip.ip).is_link_local
    ]
    return [address for *_, address in sorted(found)]


def is_local(address: str) -> bool:
    return ip_address(address).is_loopback


def listen(address: str, port: int) -> socket.socket:
    """Raises `InputError`, which says what to do."""
    if not 0 <= port < 2**16:
        raise InputError(f"--port must be from 0 to {2**16 - 1}, not {port}.")
    try:
        ip = ip_address(HERE if address == "localhost" else address)
        family = socket.AF_INET6 if ip.version == 6 else socket.AF_INET
        return socket.create_server((str(ip), port), family=family)
    except (ValueError, OSError) as error:
        if isinstance(error, OSError) and error.errno in (errno.EADDRINUSE, errno.EACCES):
            cause = "is in use" if error.errno == errno.EADDRINUSE else "is not yours to use"
            raise InputError(f"Port {port} {cause}. Add --port 0 to take any free one.") from None
        known = ", ".join([*own_addresses(), HERE])
        raise InputError(
            f"--bind takes one of this machine's addresses, not {quote(address)}. It has {known}."
        ) from None
