"""Where the hall's phones can reach this computer, found from its network interfaces and never by connecting out."""

import os
import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr
import psutil
from django.conf import settings
from django.http import HttpRequest

from tournament.core import hall_switch

# Set by `serve` for its workers.
PORT_VARIABLE = "TOUYOU_SERVED_PORT"
_THIS_COMPUTER = ("127.0.0.1", "localhost", "::1")

# Virtual machines, containers and VPNs give a laptop addresses that no phone can reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|u?tun|tap|wg|zt|ppp)"
    r"|vmware|virtualbox|hyper-v|vpn|tunnel|wintun|wireguard|tailscale|zerotier",
    re.IGNORECASE,
)
# A laptop's own hotspot or bridge may be the hall's network, but more often it was only left on.
_SHARING = re.compile(r"^(bridge|ap)\d|wi-?fi direct|hosted network|virtual wifi", re.IGNORECASE)
_WINDOWS_HOTSPOT = IPv4Address("192.168.137.1")
# The likeliest first: small routers and hotspots hand out 192.168, campuses 10.
_LOCAL_NETWORKS = [IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8"), IPv4Network("172.16.0.0/12")]


def link_for_others(request: HttpRequest, path: str) -> str:
    """Return a full address to pass on.

    The organizer's own browser is often at 127.0.0.1, which nobody else can use.
    """
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    own = request.build_absolute_uri(path)
    addresses = hall_addresses() if serves_the_hall() else []
    if addresses and (is_private_to_this_computer(own) or addresses[0] == chosen_address()):
        return origin_at(addresses[0]) + path
    return own


def is_private_to_this_computer(link: str) -> bool:
    return urlsplit(link).hostname in _THIS_COMPUTER


def is_loopback(address: str) -> bool:
    return address in _THIS_COMPUTER


def is_from_this_computer(request: HttpRequest) -> bool:
    return request.META.get("REMOTE_ADDR") in (*_THIS_COMPUTER, *hall_addresses())


def has_hall_switch() -> bool:
    """Whether the hall is opened from the pages: this is `serve`, and has no public address."""
    return bool(os.environ.get(PORT_VARIABLE)) and not settings.PUBLIC_URL


def serves_the_hall() -> bool:
    return has_hall_switch() and hall_switch.is_on()


def hall_address() -> str:
    """Return the origin that phones open, or an empty string if the hall is closed or there is no network."""
    addresses = hall_addresses() if serves_the_hall() else []
    return origin_at(addresses[0]) if addresses else ""


def port() -> int:
    return int(os.environ[PORT_VARIABLE])


def origin_at(address: str) -> str:
    """Return this server's origin at one of its addresses."""
    return f"http://{address}:{port()}"


def origin_of(link: str) -> str:
    parts = urlsplit(link)
    return f"{parts.scheme}://{parts.netloc}"


def interfaces() -> list[tuple[str, str]]:
    """Pairs of a connected interface's name and one of its IPv4 addresses."""
    disconnected = {name for name, status in psutil.net_if_stats().items() if not status.isup}
    # On Windows the adapter's name is its make, which tells a virtual one. The address bears the name that psutil uses.
    return [
        (adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and ip.nice_name not in disconnected
    ]


def is_virtual(interface: str) -> bool:
    return bool(_VIRTUAL.search(interface))


def hall_addresses() -> list[str]:
    """This computer's addresses: the chosen one if it still has it, then the likeliest to reach the hall."""
    chosen = chosen_address()
    return sorted(best_first(interfaces()), key=lambda address: address != chosen)


def chosen_address() -> str:
    """Return the address that the organizer chose, or an empty string if there is none."""
    try:
        return _choice_file().read_text(encoding="ascii", errors="replace").strip()
    except FileNotFoundError:
        return ""


def remember_address(address: str) -> None:
    _choice_file().write_text(address, encoding="ascii")


def _choice_file() -> Path:
    # Not in the database: the choice belongs to this computer, and must not follow a backup to another.
    return Path(settings.DATA_DIR) / "hall-address"


def best_first(pairs: Iterable[tuple[str, str]]) -> list[str]:
    """The usable addresses among pairs of interface name and address."""
    ranked = sorted(
        (is_virtual(name), _is_sharing(name, address), _remoteness(address), address)
        for name, text in pairs
        if not ((address := IPv4Address(text)).is_loopback or address.is_link_local or address.is_unspecified)
    )
    return list(dict.fromkeys(str(address) for *_, address in ranked))


def _is_sharing(interface: str, address: IPv4Address) -> bool:
    return address == _WINDOWS_HOTSPOT or bool(_SHARING.search(interface))


def _remoteness(address: IPv4Address) -> int:
    return next((place for place, network in enumerate(_LOCAL_NETWORKS) if address in network), len(_LOCAL_NETWORKS))
