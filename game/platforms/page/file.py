"""The guests' page: one file, with its style, its script and its letters inside it."""

import base64
import hashlib
from functools import cache
from string import Template
from typing import NamedTuple

from game.drawing.fonts import latin_part_of
from game.folders import ASSETS

_FOLDER = ASSETS / "pages" / "screen"
_SCRIPTS = ("painter", "channel", "tips", "boards", "elements", "focus", "main")


class PageFile(NamedTuple):
    content: bytes
    policy: str  # lets nothing run but the page's own script


def _read(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _font_rule(weight: int, font: bytes) -> str:
    source = f"url(data:font/ttf;base64,{base64.b64encode(font).decode()})"
    return f"@font-face {{ font-family: Sideslip; font-weight: {weight}; src: {source} }}\n"


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


@cache
def page_file() -> PageFile:
    style = _font_rule(400, latin_part_of("regular")) + _font_rule(700, latin_part_of("bold")) + _read("page.css")
    script = "\n".join(['"use strict";', *(_read(f"{name}.js") for name in _SCRIPTS)])
    sources = f"script-src {_digest(script)}; style-src {_digest(style)}; connect-src 'self' ws: wss:"
    policy = f"default-src 'none'; {sources}; img-src data:; font-src data:; frame-ancestors 'none'"
    return PageFile(Template(_read("page.html")).substitute(style=style, script=script).encode(), policy)
