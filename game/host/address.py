"""Where a host listens, and the links that lead there."""

import ipaddress
import socket
from typing import Annotated
from urllib.parse import urlsplit

from msgspec import Meta, Struct

from game.errors import Refusal

LOOPBACK = "127.0.0.1"
PORT = 7470


def address_on_the_network() -> str | None:
    """This computer's, on the network that it would use to reach others. Nothing is sent to find it."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))  # an address that is kept for examples
            address: str = probe.getsockname()[0]
    except OSError:
        return None
    return address


class Address(Struct, frozen=True):
    bind: str
    port: Annotated[int, Meta(ge=0, le=65535)] = PORT
    url: str = ""  # of a proxy or a tunnel that guests come through

    def __post_init__(self) -> None:
        if not 0 <= self.port <= 65535:
            raise Refusal("A port is from 0 to 65535.")
        try:
            ipaddress.ip_address(self.bind)
        except ValueError as error:
            raise Refusal(f"'{self.bind}' is not an IP address, such as {LOOPBACK}.") from error
        if self.url and not _is_web_address(self.url):
            raise Refusal(f"'{self.url}' is not a web address, such as https://example.org/sideslip/.")

    @property
    def is_loopback(self) -> bool:
        return ipaddress.ip_address(self.bind).is_loopback

    def link(self, key: str = "") -> str:
        if self.url:
            return f"{self.url.rstrip('/')}/{key}"
        everywhere = ipaddress.ip_address(self.bind).is_unspecified
        host = (address_on_the_network() or LOOPBACK) if everywhere else self.bind
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/{key}"

    def reach_in_words(self) -> str:
        """Who can get as far as asking for a page."""
        if self.url:
            return f"Guests come through {self.url}, which must lead to port {self.port} at {self.bind}."
        if self.is_loopback:
            return f"Only this computer can reach port {self.port}."
        return f"Anyone on this computer's network can reach port {self.port}, and what travels is not encrypted."


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    plain = url.isprintable() and " " not in url and len(url) <= 200 and not (parts.query or parts.fragment)
    return plain and parts.scheme in ("http", "https") and bool(parts.hostname)


def usual_address() -> Address:
    return Address(address_on_the_network() or LOOPBACK)
