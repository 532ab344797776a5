"""Reads a Cepheus ship from a paragraph, a stat block, a table or a twodsix export, accounting for all the text."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
import tomlkit

from game.content.importing import crew, figures, mounts, twodsix
from game.content.importing.findings import Findings, number
from game.content.importing.passages import NUMBER, Passage, mend, passages
from game.content.reading import read_text, typed
from game.errors import BadFile, Refusal
from game.rules.bands.cepheus.classes import CepheusClass

LONGEST_TEXT = 20_000
LARGEST_EXPORT = 10_000_000
_READERS = (
    figures.read_what_it_lacks,
    crew.read_crew,
    figures.read_fittings,
    figures.read_figures,
    figures.read_ammunition,
    mounts.read_craft,
    mounts.read_mounts,
)
_FIGHTING_WORDS = (
    r"turret|barbette|spinal|\blasers?\b|\bguns?\b|cannon|plasma|railgun|torpedo|missile|\bsand|canister|\bscreens?\b|damper"
    r"|armou?r(?!y|ies)|hang[ae]r|hull points|back-?up|\bmarines\b|\btroops\b|\bcrew (?:of|is)\b|black globe"
    r"|^(?:weapons?|armaments?|ammunition|[mj]-? ?drive|sensors|electronics|computer|(?:small )?craft|crew)\b[^~]*$"
)
_ONLY_IF = r"\bif\b|\bcould\b|\b(?:can|may|might) be\b|\boption|\bvariant|\bsome (?:owners|models|versions)"
_UNLESS_GIVEN = {
    "jump": "Could not read the jump figure, so the ship cannot jump.",
    "armour": "Could not read the armour figure, so the ship has none.",
    "computer": "Could not read the computer figure, so it is a Model 1.",
    "electronics": "Could not read the sensors, so they are standard (−4).",
    "fuel": "Could not read the fuel figure, so there is enough for one jump.",
    "cargo": "Could not read the cargo figure, so there is no hold.",
    "mounts": "Could not read any weapons, so the ship is unarmed.",
    "crew": "Could not read the crew, so it has a pilot, a navigator, an engineer and a gunner for each mount.",
}


@dataclass
class Reading:
    passages: list[Passage]  # each with what it gave
    doubts: list[str]  # what was not understood, and what was assumed
    ship: dict[str, Any]  # the keys of its file
    design: CepheusClass | None
    trouble: str = ""  # why there is no design

    @property
    def passed_over(self) -> list[Passage]:
        """Those that were taken to have no bearing on a fight."""
        return [each for each in self.passages if not (each.gave or each.doubted)]

    @property
    def file(self) -> str:
        return "".join(f"# {' '.join(doubt.split())}\n" for doubt in self.doubts) + tomlkit.dumps(self.ship)


def as_text(pasted: str) -> str:
    """An export becomes a stat block, which can be read and corrected like any other text."""
    return twodsix.stat_block(pasted) if pasted.lstrip().startswith("{") else pasted


def text_in(path: Path) -> str:
    pasted = read_text(path, LARGEST_EXPORT)
    try:
        text = as_text(pasted)
    except Refusal as trouble:
        raise BadFile(f"{path}: {trouble}") from trouble
    if len(text) > LONGEST_TEXT:
        raise BadFile(f"{path}: a ship's description is at most {LONGEST_TEXT:,} characters.")
    return text


def _take_title(text: str) -> tuple[Passage | None, list[str]]:
    """The ship's name, from before the rest or from within it; and the lines of the rest."""
    first, _, rest = text.strip().partition("\n")
    if before := re.match(r"\s*TL ?\d+\s(.{1,70}?)[.:]?\s+(?=Using an?\s)", text, re.IGNORECASE | re.DOTALL):
        return Passage(" ".join(before[1].split()), ""), text[before.end() :].split("\n")
    heading = re.fullmatch(r"(?:TL ?\d+ +|(?:name|class)[:\t] *)?([^:\t|.]{1,70})\s*", first, re.IGNORECASE)
    if heading and not re.search(r"\b(?:using|is|has)\b", first, re.IGNORECASE) and not rest.lstrip()[:1].islower():
        return Passage(heading[1].strip(), heading[1].lower().replace(",", "").replace("-ton", " ton")), rest.split(
            "\n"
        )
    within = re.search(
        r"(?:hull|\)), the (.{1,60}?) (?:is|has|was|can|\w+s) |^The (.{1,60}?) is an? ", " ".join(text.split())
    )
    return Passage(within[1] or within[2], "") if within else None, text.split("\n")


def _read_title(title: Passage, found: Findings) -> None:
    name = re.sub(r"\s*\([^)]*tons?\b[^)]*\)", "", title.text, flags=re.IGNORECASE)[:60].strip() or title.text[:60]
    found.figure(title, "title", name)
    for each in title.take(rf"{NUMBER} ?d?tons?\b"):
        found.figure(title, "tons", number(each[1]))


def _read(passage: Passage, found: Findings) -> None:
    if name := found.ship.get("title"):
        passage.left = passage.left.replace(f"the {name.lower()}", "it")
    if passage.has(_ONLY_IF) and not passage.has("using an? "):
        if passage.has(_FIGHTING_WORDS + "|stealth|reflec"):
            found.doubt(f"This is only a possibility, and is left out: '{passage.text}'")
        return
    doubts = len(found.doubts)
    for reader in _READERS:
        reader(passage, found)
    if "tons" not in found.ship:
        for each in passage.take(rf"\bis an? (?:[a-z]+ )?{NUMBER} ton\b|^(?:an?|the) {NUMBER} ton\b")[:1]:
            found.figure(passage, "tons", number(each[1] or each[2]))
    if len(found.doubts) == doubts and (word := re.search(_FIGHTING_WORDS, passage.left)):
        what = f"'{word[0]}' in " if passage.gave else ""
        found.doubt(f"Could not read {what}'{passage.text}'")


def _note_what_is_assumed(found: Findings) -> None:
    ship = found.ship
    if ship.get("tons", 100) < 100:
        found.lacks.add("jump")
    if "title" not in ship:
        found.doubt("Could not read the ship's name.")
    if missing := [key.capitalize() for key in ("hull", "structure") if key not in ship]:
        found.doubt(f"Could not read {' or '.join(missing)}, so that follows from the tonnage.")
    for key, doubt in _UNLESS_GIVEN.items():
        if key not in ship and key not in found.lacks:
            found.doubt(doubt)
    if "crew" in ship and "pilot" not in ship["crew"]:
        found.doubt("The crew has no pilot, so someone else flies the ship, at −2.")
    weapons = {weapon for mount in ship.get("mounts", ()) for weapon in mount["weapons"]}
    for store, users in (("missiles", {"missile rack", "missile bank"}), ("sand", {"sandcaster"})):
        if weapons & users and store not in ship and store not in found.lacks:
            found.doubt(f"Could not read how much it carries in {store}, so it has none to fire.")


def _design(ship: dict[str, Any]) -> CepheusClass:
    if "tons" not in ship:
        raise Refusal("cannot find the ship's tonnage, as in 'Using a 200-ton hull' or 'Hull: 200 tons'.")
    if "thrust" not in ship:
        raise Refusal("cannot find the ship's Thrust, as in '2-G acceleration' or 'Thrust: 2'.")
    return typed(ship, CepheusClass, "the ship as it was read")


def read_ship(text: str) -> Reading:
    title, lines = _take_title(mend(text))
    read = passages(lines)
    if (hulls := sum(len(re.findall(r"using an? [^.]{1,40}?hull|^hull: \d+ ?tons", each.left)) for each in read)) > 1:
        return Reading([], [], {}, None, f"there are {hulls} ships here. Import one at a time.")
    found = Findings()
    if title:
        _read_title(title, found)
    for passage in read:
        doubts = len(found.doubts)
        _read(passage, found)
        passage.doubted = len(found.doubts) > doubts
    _note_what_is_assumed(found)
    stores = {
        key: dict(value) if isinstance(value, dict) else value for key, value in found.ship.items() if value != []
    }
    ship = msgspec.to_builtins({"title": "Imported ship", "rules": "cepheus"} | stores)
    reading = Reading([title, *read] if title else read, found.doubts, ship, None)
    try:
        reading.design = _design(ship)
    except Refusal as trouble:
        reading.trouble = str(trouble)
    return reading
