"""Where a host listens, and the links that lead there."""

import ipaddress
from functools import cached_property
from typing import Annotated
from urllib.parse import urlsplit

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.errors import Refusal
from game.hosting.networks import networks

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
PORT = 7470


class Address(Struct, frozen=True, dict=True):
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

    @property
    def is_everywhere(self) -> bool:
        return ipaddress.ip_address(self.bind).is_unspecified

    @cached_property
    def _in_links(self) -> str:
        """A host that listens everywhere puts its likeliest address in the links."""
        if not self.is_everywhere:
            return self.bind
        is_ipv6 = ":" in self.bind
        listened_at = (each.address for each in networks() if (":" in each.address) == is_ipv6)
        return next(listened_at, "::1" if is_ipv6 else LOOPBACK)

    def link(self, key: str = "") -> str:
        if self.url:
            return f"{self.url.rstrip('/')}/{key}"
        host = self._in_links
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}/{key}"

    def is_own_page(self, origins: list[str], hosts: list[str]) -> bool:
        """Judge a request by its headers. A browser says which site's page is asking, and other programs do not."""
        ours = [*hosts, urlsplit(self.url).netloc or None]
        return all(origin.partition("://")[2] in ours for origin in origins)

    def reach_in_words(self) -> str:
        """Say who can get as far as asking for a page."""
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


def usual_address(earlier: Address | None = None) -> Address:
    """Return the earlier address if this computer still has it, and otherwise its likeliest one, at the same port."""
    if earlier and (earlier.is_loopback or earlier.is_everywhere):
        return earlier
    present = [each.address for each in networks()]
    if earlier and str(ipaddress.ip_address(earlier.bind)) in present:
        return earlier
    return replace(earlier or Address(LOOPBACK), bind=present[0] if present else LOOPBACK)


def news_of_a_move(earlier: Address | None, address: Address) -> list[str]:
    """Return a sentence for the host if the links that guests have will no longer lead here."""
    if earlier is None or earlier.link() == address.link():
        return []
    return [f"The links now begin {address.link()}, and not {earlier.link()}, so send them out again."]
