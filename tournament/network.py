"""Where the hall's phones can reach this computer, found from its network interfaces and never by connecting out."""

import os
import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

# Set by `serve --lan` for its workers.
HALL_PORT_VARIABLE = "TOUYOU_HALL_PORT"
_THIS_COMPUTER = ("127.0.0.1", "localhost", "::1")

# Virtual machines, containers and VPNs give a laptop addresses that no phone can reach.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|u?tun|tap|wg|zt|ppp)"
    r"|vmware|virtualbox|hyper-v|vpn|tunnel|wintun|wireguard|tailscale|zerotier",
    re.IGNORECASE,
)
# The likeliest first: small routers and hotspots hand out 192.168, campuses 10.
_LOCAL_NETWORKS = [IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8"), IPv4Network("172.16.0.0/12")]


def link_for_others(request: HttpRequest, path: str) -> str:
    """A full address to pass on. The organizer's own browser is often at 127.0.0.1, which is no use to anyone else."""
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    own = request.build_absolute_uri(path)
    port = os.environ.get(HALL_PORT_VARIABLE)
    if port and is_private_to_this_computer(own) and (addresses := hall_addresses()):
        return f"http://{addresses[0]}:{port}{path}"
    return own


def is_private_to_this_computer(link: str) -> bool:
    return urlsplit(link).hostname in _THIS_COMPUTER


def hall_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to reach the hall first; none if it is on no network."""
    adapters = ifaddr.get_adapters()
    return best_first((each.nice_name, ip.ip) for each in adapters for ip in each.ips if isinstance(ip.ip, str))


def best_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """The usable addresses among pairs of interface name and address."""
    ranked = sorted(
        (bool(_VIRTUAL.search(name)), _remoteness(address), address)
        for name, text in interfaces
        if not ((address := IPv4Address(text)).is_loopback or address.is_link_local or address.is_unspecified)
    )
    return list(dict.fromkeys(str(address) for *_, address in ranked))


def _remoteness(address: IPv4Address) -> int:
    return next((place for place, network in enumerate(_LOCAL_NETWORKS) if address in network), len(_LOCAL_NETWORKS))
