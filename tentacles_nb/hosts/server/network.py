"""Listening on a port, and telling people where."""

import errno
import ipaddress
import socket
import sys

import psutil
from tornado.netutil import bind_sockets

PORTS_TRIED = 20
TAKEN = {errno.EADDRINUSE}
if sys.platform == "win32":  # It refuses the ports that it has reserved, as Hyper-V does.
    TAKEN |= {errno.EACCES, errno.WSAEACCES, errno.WSAEADDRINUSE}


def listen(host: str, port: int) -> list[socket.socket]:
    """Bind the first free port from `port` up; 0 takes any."""
    last = min(port + PORTS_TRIED - 1, 65535)
    for candidate in range(port, last + 1):
        try:
            return bind_sockets(candidate, host)
        except OSError as error:
            if error.errno not in TAKEN:
                raise OSError(
                    f"can't listen on {host}, port {candidate}: {error.strerror}"
                ) from error
    raise OSError(f"ports {port} to {last} are all taken; choose another with --port")


def is_loopback(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback


def is_wildcard(address: str) -> bool:
    return ipaddress.ip_address(address).is_unspecified


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, those that a home router would give first."""
    states = psutil.net_if_stats()
    found = [
        ipaddress.ip_address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == socket.AF_INET and name in states and states[name].isup
    ]
    usable = [str(ip) for ip in found if not ip.is_loopback and not ip.is_link_local]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def origin(address: str, port: int) -> str:
    return f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
