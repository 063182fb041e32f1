"""Where the pages are served, and what their links begin with."""

import errno
import os
import socket
from contextlib import ExitStack
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

from msgspec import Struct

from tracker.engine.errors import Forbidden, Unreadable
from tracker.engine.words import quoted, whole_number

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642
_PORT_VARIABLE, _URL_VARIABLE = "FIRSTSTRIKE_PORT", "FIRSTSTRIKE_URL"


class Listening(Struct, frozen=True):
    sockets: list[socket.socket]
    url: str  # it ends in a slash, and a link is this and a token
    notice: str  # who can reach it


def listen(
    host: str = LOOPBACK, port: int | None = None, lan: bool = False, url: str | None = None
) -> Listening:
    """Open the port. With `lan`, it is opened on the local network's address as well.

    `url` is the address of a proxy in front of it.
    """
    url = _proxy_url(url or os.environ.get(_URL_VARIABLE))
    if port is None and (word := os.environ.get(_PORT_VARIABLE)):
        port = whole_number(word, 0, 65535, _PORT_VARIABLE)
    hosts = list(dict.fromkeys([host, *([lan_address()] if lan else [])]))
    sockets = _bound(hosts, port)
    address, bound = sockets[-1].getsockname()[:2]
    notice = "Only this machine can reach these links."
    if not ip_address(address).is_loopback:
        notice = "Anybody on the network who has a link can use it, and it is not encrypted."
    elif url:
        notice = f"Your proxy must pass these links on to {address}:{bound}."
    if port is None and bound != USUAL_PORT:
        notice += f" Port {USUAL_PORT} is in use, so they have {bound}."
    if ip_address(address).is_unspecified and not url:
        address = lan_address(or_else=LOOPBACK)
    shown = f"[{address}]" if ":" in address else address
    return Listening(sockets, url or f"http://{shown}:{bound}/", notice)


def _proxy_url(url: str | None) -> str | None:
    try:
        parts = urlsplit(url or "")
        sound = (
            parts.scheme in ("http", "https")
            and parts.netloc
            and not (parts.query or parts.fragment)
        )
    except ValueError:
        sound = False
    if url and not sound:
        raise Unreadable(f"{quoted(url)} is not an address such as https://table.example.org.")
    return url and url.rstrip("/") + "/"


def _bound(hosts: list[str], port: int | None) -> list[socket.socket]:
    """All on one port. With none asked for, it is the usual one, or any if that is in use."""
    sockets, number = [], USUAL_PORT if port is None else port
    with ExitStack() as opened:
        for host in hosts:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            try:
                sockets.append(
                    opened.enter_context(socket.create_server((host, number), family=family))
                )
            except (OSError, TypeError) as error:  # a name that cannot be encoded is a TypeError
                code = getattr(error, "errno", None)
                if port is None and code == errno.EADDRINUSE:
                    return _bound(hosts, 0)
                cause = os.strerror(code) if code and code > 0 else "there is no such address"
                raise Forbidden(
                    f"Cannot listen on {quoted(host)}, port {number}: {cause}."
                ) from None
            number = sockets[-1].getsockname()[1]
        opened.pop_all()
    return sockets


def lan_address(or_else: str | None = None) -> str:
    """This machine's address on a private network; a home's 192.168 before a container's 172."""
    import ifaddr

    every = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
    addresses = (IPv4Address(each) for each in every if isinstance(each, str))
    private = [a for a in addresses if a.is_private and not (a.is_loopback or a.is_link_local)]
    if private:
        return str(min(private, key=lambda each: {192: 0, 10: 1}.get(each.packed[0], 2)))
    if or_else:
        return or_else
    raise Forbidden("This machine has no address on a local network.")
