"""The page: one file, with its style, its script and its letters inside it."""

import base64
import hashlib
from string import Template
from typing import NamedTuple

from game.drawing.fonts import latin_part_of
from game.folders import ASSETS

_PAGES = ASSETS / "pages"
_SCRIPTS = ("painter", "channel", "tips", "boards", "elements", "focus")


class PageFile(NamedTuple):
    content: bytes
    policy: str  # lets nothing run but the page's own script


def _read(name: str) -> str:
    return (_PAGES / name).read_text(encoding="utf-8")


def _font_rule(weight: int, font: bytes) -> str:
    source = f"url(data:font/ttf;base64,{base64.b64encode(font).decode()})"
    return f"@font-face {{ font-family: Sideslip; font-weight: {weight}; src: {source} }}\n"


def _digest(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"


def page_file(folder: str, allowed: str, constants: str = "") -> PageFile:
    """The `folder` has its frame and its line to the game, and `allowed` is what that line needs of the policy."""
    fonts = _font_rule(400, latin_part_of("regular")) + _font_rule(700, latin_part_of("bold"))
    style = fonts + _read("screen/page.css")
    names = [*(f"screen/{name}.js" for name in _SCRIPTS), f"{folder}/line.js", "screen/main.js"]
    script = "\n".join(['"use strict";', constants, *map(_read, names)])
    policy = f"default-src 'none'; script-src {_digest(script)}; style-src {_digest(style)}; font-src data:; {allowed}"
    page = Template(_read(f"{folder}/index.html")).substitute(style=style, script=script, policy=policy)
    return PageFile(page.encode(), policy)
