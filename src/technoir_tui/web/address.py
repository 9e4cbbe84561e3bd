"""Where the server listens, and the address that the players' links start with."""

import errno
import os
import socket
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from technoir_tui.errors import TechnoirError

HOST, PORT = "127.0.0.1", 7077
_SILENT_PEER_MS = 30_000


@dataclass(frozen=True)
class Listener:
    socket: socket.socket
    base: str  # without a closing slash

    @property
    def exposed(self) -> bool:
        """Whether the links lead across a network in plain HTTP."""
        address = urlsplit(self.base)
        return address.scheme == "http" and address.hostname not in (HOST, "::1", "localhost")


def listen(host: str | None, port: int | None, url: str | None) -> Listener:
    """Take the port now, so that a refusal comes before anything else starts."""
    base = _checked(url) if url else ""
    host, port = (host or HOST).strip("[]"), PORT if port is None else port
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        bound = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        raise TechnoirError(_cannot_listen(host, port, error)) from None
    # Connections inherit these. The second drops a phone that left the network without a word.
    bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        bound.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _SILENT_PEER_MS)
    return Listener(bound, base or base_for(host, *bound.getsockname()[:2]))


def _cannot_listen(host: str, port: int, error: Exception) -> str:
    number = error.errno if isinstance(error, OSError) else None
    if number == errno.EADDRINUSE:
        return f"Port {port} is taken on {host}. End what uses it, or choose another with --port."
    if number == errno.EACCES:
        return f"Port {port} needs special rights. Choose one above 1023 with --port."
    why = f" ({os.strerror(number)})" if number and number > 0 else ""
    return f"{host} is no address of this machine{why}. For all of them, use --host 0.0.0.0."


def _checked(url: str) -> str:
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        sound = False
    if not sound or not url.isprintable() or set(url) & set(" ?#{}"):
        raise TechnoirError("--url is where the players reach you, as in https://game.example.org")
    return parts.geturl().rstrip("/")


def base_for(host: str, bound_to: str, port: int) -> str:
    """Nobody can open a link to 0.0.0.0, so that gives way to this machine's own address."""
    if ip_address(bound_to).is_unspecified:
        host = _own_address(ip_address(bound_to).version)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _own_address(version: int) -> str:
    import ifaddr

    own = [each for adapter in ifaddr.get_adapters() for each in adapter.ips]
    addresses = (ip_address(str(each.ip if each.is_IPv4 else each.ip[0])) for each in own)
    usable = [
        str(each)
        for each in addresses
        if each.version == version and not (each.is_loopback or each.is_link_local)
    ]
    # Home routers hand out the first two; containers and VPNs mostly use the rest.
    usable.sort(key=lambda each: (not each.startswith("192.168."), not each.startswith("10.")))
    return usable[0] if usable else socket.gethostname()
