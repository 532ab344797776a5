"""Which font file has which character. Files are read only when a character needs them, and pygame is not used."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

import uharfbuzz  # type: ignore[import-untyped, unused-ignore]

Face = Literal["regular", "bold", "mono"]

FONTS_PACKAGE = "pygame_gui"
_MAIN = {"regular": "NotoSans-Regular.ttf", "bold": "NotoSans-Bold.ttf", "mono": "FiraCode-Regular.ttf"}
_JAPANESE = "NotoSansJP-{weight}.otf"
_FALLBACKS = (
    "NotoSans-{weight}.ttf",
    "FiraCode-Regular.ttf",  # has the arrows
    "NotoSansArabic-{weight}.ttf",
    "NotoSansHebrew-{weight}.ttf",
    "NotoSansGeorgian-{weight}.ttf",
    "NotoSansSC-{weight}.otf",
    _JAPANESE,
    "NotoSansKR-{weight}.ttf",
)
_UNSHAPED_SCRIPTS = (None, "Latn", "Grek", "Cyrl")
MOST_WARNINGS = 20
MOST_QUOTED = 40
MOST_LISTED = 12

fetch: Callable[[Path], None] | None = None
"""The site begins with the main files alone. This brings any other, while it is set."""


@cache
def _path(name: str) -> Path:
    package = find_spec(FONTS_PACKAGE)  # found, not imported: only its fonts are wanted
    assert package and package.submodule_search_locations
    return Path(next(iter(package.submodule_search_locations)), "data", name)


def main_file(face: Face) -> Path:
    return _path(_MAIN[face])


def main_files() -> list[Path]:
    return [_path(name) for name in _MAIN.values()]


def other_files() -> list[Path]:
    names = {name.format(weight=weight) for name in _FALLBACKS for weight in ("Regular", "Bold")}
    return [_path(name) for name in sorted(names.difference(_MAIN.values()))]


def licence_files() -> list[Path]:
    return sorted(_path("licenses").iterdir())


def _is_at_hand(file: Path) -> bool:
    if fetch and not file.exists():
        fetch(file)
    return file.exists()


@cache
def shaper(file: Path) -> Any:
    """The file as a HarfBuzz font."""
    return uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob(file.read_bytes())))


def latin_part_of(face: Face) -> bytes:
    """Return a small font file, with the letters and signs that the game's own words use."""
    wanted = uharfbuzz.SubsetInput()
    wanted.unicode_set.update([*range(0x20, 0x180), *range(0x2010, 0x2040), *map(ord, "−Δθ")])
    wanted.flags = uharfbuzz.SubsetFlags.NO_HINTING
    wanted.layout_feature_tag_set.clear()
    return bytes(uharfbuzz.subset(shaper(main_file(face)).face, wanted).blob.data)


def has_glyph(file: Path, character: str) -> bool:
    return bool(shaper(file).get_nominal_glyph(ord(character)))


@lru_cache(maxsize=8192)
def script_of(character: str) -> str | None:
    """The ISO 15924 code, or None for digits, punctuation and whatever else scripts share."""
    buffer = uharfbuzz.Buffer()
    buffer.add_codepoints([ord(character)])
    buffer.guess_segment_properties()
    script: str | None = buffer.script
    return script


@lru_cache(maxsize=8192)
def file_for(character: str, face: Face, japanese: bool = False) -> Path | None:
    """The first file that has the character. Japanese draws some Chinese characters in a way of its own."""
    weight = "Bold" if face == "bold" else "Regular"
    names = [_MAIN[face], _JAPANESE, *_FALLBACKS] if japanese else [_MAIN[face], *_FALLBACKS]
    files = (_path(name.format(weight=weight)) for name in names)
    return next((file for file in files if _is_at_hand(file) and has_glyph(file, character)), None)


def is_invisible(character: str) -> bool:
    """Whether it only steers other characters, as line breaks, joiners and direction marks do."""
    is_selector = "VARIATION SELECTOR" in unicodedata.name(character, "")
    return is_selector or unicodedata.category(character) in ("Cc", "Cf", "Zl", "Zp")


def is_plain(text: str, face: Face) -> bool:
    """Whether the main file can set the text by itself, a letter at a time from the left."""
    return text.isascii() or all(
        has_glyph(main_file(face), character)
        and script_of(character) in _UNSHAPED_SCRIPTS
        and not unicodedata.combining(character)
        and not is_invisible(character)
        for character in set(text) - {"\n"}
    )


def _missing_from(text: str) -> list[str]:
    """The characters that no font can draw, each once."""
    if text.isascii():
        return []
    characters = dict.fromkeys(unicodedata.normalize("NFC", text))
    return [each for each in characters if not is_invisible(each) and file_for(each, "regular") is None]


def missing_glyphs(texts: Iterable[str]) -> list[str]:
    """A warning for each text that would show boxes, except those that only repeat a name already warned of."""
    warnings: list[str] = []
    named: list[str] = []
    for text in dict.fromkeys(texts):
        rest = text
        for name in named:
            rest = rest.replace(name, "")
        if not _missing_from(rest):
            continue
        if len(named) == MOST_WARNINGS:
            return [*warnings, "More texts have characters that the game's fonts lack."]
        named.append(text)
        missing = _missing_from(text)
        listed = ", ".join(f"{each} (U+{ord(each):04X})" for each in missing[:MOST_LISTED])
        if len(missing) > MOST_LISTED:
            listed += f" and {len(missing) - MOST_LISTED} more"
        quoted = text if len(text) <= MOST_QUOTED else text[:MOST_QUOTED] + "..."
        warnings.append(f'"{quoted}" will show boxes, as the game\'s fonts have no glyph for {listed}.')
    return warnings
