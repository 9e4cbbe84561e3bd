"""Where the server listens, and the address that the players' links start with."""

import errno
import os
import socket
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import unquote, urlsplit

from technoir_tui.errors import TechnoirError

HOST, PORT = "127.0.0.1", 7077
_SILENT_PEER_MS = 30_000
# How the adapters of containers, virtual machines and VPNs are commonly named.
_VIRTUAL = ("br-", "bridge", "docker", "lxc", "lxd", "podman", "vbox", "veth", "virbr", "vmnet")
_TUNNELS = ("ppp", "tailscale", "tap", "tun", "utun", "wg", "zt")


@dataclass(frozen=True)
class Listener:
    socket: socket.socket
    base: str  # without a closing slash
    others: tuple[str, ...] = ()  # like it, on the machine's other networks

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
    first, *others = [base] if base else bases_for(host, *bound.getsockname()[:2])
    return Listener(bound, first, tuple(others))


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
    unfit = set(url) & set(" ?#") or set(unquote(url)) & set("{}")
    if unfit or not sound or not url.isprintable():
        raise TechnoirError("--url is where the players reach you, as in https://game.example.org")
    return parts.geturl().rstrip("/")


def bases_for(host: str, bound_to: str, port: int) -> list[str]:
    """Nobody can open a link to 0.0.0.0, so that gives way to this machine's own addresses."""
    bound = ip_address(bound_to)
    hosts = _own_addresses(bound.version) if bound.is_unspecified else [host]
    return [f"http://[{each}]:{port}" if ":" in each else f"http://{each}:{port}" for each in hosts]


def _own_addresses(version: int) -> list[str]:
    """The likeliest to be on the home network comes first."""
    import ifaddr

    adapters = {
        ip_address(str(each.ip if each.is_IPv4 else each.ip[0])): adapter.name
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
    }
    usable = {
        str(address): adapter
        for address, adapter in adapters.items()
        if address.version == version and not (address.is_loopback or address.is_link_local)
    }

    def doubt(address: str) -> tuple[bool, bool, bool]:
        is_virtual = usable[address].startswith(_VIRTUAL + _TUNNELS)
        # Home routers mostly hand out these two ranges.
        return is_virtual, not address.startswith("192.168."), not address.startswith("10.")

    return sorted(usable, key=doubt) or [socket.gethostname()]
