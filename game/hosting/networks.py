"""The networks that this computer is on, as its system lists them. Nothing is sent to find them."""

import ipaddress
import re
from enum import IntEnum
from typing import NamedTuple

# Systems do not say what an interface is for, so its names and the shape of its address have to.
_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|feth|gpd|cscotun|nordlynx)|vpn|tunnel|wireguard|wintun|tailscale|zerotier|hamachi"
    r"|anyconnect|pangp|fortinet|juniper|zscaler|warp|mullvad|proton",
    re.IGNORECASE,
)
_INSIDE = re.compile(
    r"^(lo\d*$|docker|br-|veth(?!ernet)|virbr|vmnet|vboxnet|vnic|lx[cd]br|incusbr|podman|cni|flannel)"
    r"|virtualbox|vmware|loopback|vethernet \((wsl|default switch|docker|nat)",
    re.IGNORECASE,
)


class NetworkKind(IntEnum):
    """The lower the number, the likelier it is that guests are on such a network."""

    LOCAL = 0  # a home's, a school's or a hotspot's
    PUBLIC = 1
    SELF_ASSIGNED = 2  # nothing hands out addresses, as on a bare switch
    TUNNEL = 3
    INSIDE = 4  # it leads only to virtual machines or containers


class Network(NamedTuple):
    address: str  # this computer's
    name: str  # of the interface, such as Wi-Fi or eth0
    kind: NetworkKind

    def __str__(self) -> str:
        return f"{self.address} ({self.name})"


def _kind_of(ip: ipaddress.IPv4Address | ipaddress.IPv6Address, prefix: int, names: list[str]) -> NetworkKind:
    if any(map(_INSIDE.search, names)):
        return NetworkKind.INSIDE
    if any(map(_TUNNEL.search, names)) or (ip.version == 4 and prefix > 30):  # it has no room for neighbours
        return NetworkKind.TUNNEL
    if ip.is_link_local:
        return NetworkKind.SELF_ASSIGNED
    return NetworkKind.PUBLIC if ip.is_global else NetworkKind.LOCAL


def networks() -> list[Network]:
    """Return the likeliest first. Loopback is left out, and so is link-local IPv6, which no browser can open."""
    import ifaddr  # only a computer that can host need have it

    found: dict[str, Network] = {}
    for adapter in ifaddr.get_adapters():
        for each in adapter.ips:
            ip = ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
            if ip.is_loopback or ip.is_unspecified or (ip.version == 6 and ip.is_link_local):
                continue
            kind = _kind_of(ip, each.network_prefix, [each.nice_name, adapter.nice_name])
            found.setdefault(str(ip), Network(str(ip), each.nice_name, kind))
    return sorted(found.values(), key=lambda each: (each.kind >= NetworkKind.TUNNEL, ":" in each.address, each.kind))
