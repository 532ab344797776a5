"""Reads a Cepheus ship from a paragraph, a stat block or a table, and accounts for every passage."""

from dataclasses import dataclass
from typing import Any

import tomlkit

from game.content.catalogue import berth
from game.content.importing.asides import set_aside_other_subjects, set_aside_other_times, set_aside_what_craft_have
from game.content.importing.condition import read_condition, settle_condition
from game.content.importing.crew import read_crew, settle_crew
from game.content.importing.facts import Mounts
from game.content.importing.figures import read_figures, read_name
from game.content.importing.findings import Findings
from game.content.importing.layout import passages_of
from game.content.importing.mounting import settle_mounts
from game.content.importing.passages import Passage
from game.content.importing.phrases import withdraw_part_read
from game.content.importing.remainder import name_rows_that_gave_nothing, name_the_rest, read_denials, set_aside_rows
from game.content.importing.sections import part_sections
from game.content.importing.stores import SOFTWARE, read_backups, read_craft, read_stores
from game.content.importing.weapons import read_weapons
from game.content.reading import typed
from game.errors import BadFile
from game.rules.bands.cepheus.classes import CepheusClass
from game.words import sentence

LONGEST_TEXT = 20_000
LARGEST_EXPORT = 20_000_000

# Each takes its words before the next looks: "a backup jump drive" is no drive, and "turret gunners" are no turret.
_READERS = (
    set_aside_rows, set_aside_other_subjects, read_name, set_aside_other_times, read_denials, read_backups, read_crew,
    read_craft, set_aside_what_craft_have, read_figures, read_stores, read_weapons, read_condition,
)  # fmt: skip
_REQUIRED = {"tons": "tonnage, as in '200-ton hull' or 'Tons: 200'", "thrust": "Thrust, as in '2-G' or 'Thrust: 2'"}
_DEFAULTS = {
    "hull": "one for each 50 tons",
    "structure": "one for each 50 tons",
    "armour": "0",
    "jump": "0",
    "fuel": "enough for one jump",
    "cargo": "0",
    "computer": "Model 1",
}


@dataclass(frozen=True)
class Reading:
    passages: list[Passage]
    notes: list[str]  # what was assumed, and what is odd
    ship: dict[str, Any]  # the data of a ship file
    design: CepheusClass | None
    trouble: str  # why there is no design

    @property
    def understood(self) -> list[Passage]:
        return [passage for passage in self.passages if passage.gave]

    @property
    def of_no_bearing(self) -> list[Passage]:
        return [passage for passage in self.passages if not (passage.gave or passage.unread)]

    @property
    def unread(self) -> list[str]:
        return [message for passage in self.passages for message in passage.unread]

    def as_toml(self) -> str:
        """The ship file, headed by whatever needs checking."""
        return "".join(f"# {note}\n" for note in self.unread + self.notes) + tomlkit.dumps(self.ship)


def read_ship(text: str) -> Reading:
    parted = part_sections(text)
    passages = passages_of("\n".join(parted.own))
    found = Findings(notes=parted.notes)
    for passage in passages:
        for read in _READERS:
            read(passage, found)
        withdraw_part_read(passage)
        found.accept(passage)
        name_the_rest(passage)
    name_rows_that_gave_nothing(passages, found)
    ship = _ship(found)
    design = None
    trouble = _missing(passages, ship)
    if not trouble:
        try:
            design = _design(ship, found)
            found.notes += design.warnings()
        except BadFile as mistake:
            trouble = str(mistake)
    return Reading(passages + parted.left_out, found.notes, ship, design, trouble)


def _missing(passages: list[Passage], ship: dict[str, Any]) -> str:
    if not passages:
        return "there is no text to read."
    ships = sum(
        passage.says(r"using an? \d+[- ]?ton|^(hull|tons|tonnage)\b.*\d ?-?tons|^tons:") for passage in passages
    )
    if ships > 1 and sum(passage.says(r"\d[- ]?g\b|^thrust|^m-drive") for passage in passages) > 1:
        return f"there are {ships} ships here. Import one at a time."
    return next((f"cannot find the ship's {what}." for key, what in _REQUIRED.items() if key not in ship), "")


def _design(ship: dict[str, Any], found: Findings) -> CepheusClass:
    """Other rules allow more software than can run, and other damage, so neither of those alone refuses a ship."""
    extras = {key: ship.pop(key) for key in ("software", "condition") if key in ship}
    design = typed(ship, CepheusClass, "the ship breaks the rules")
    for key, value in extras.items():
        try:
            extended = typed(ship | {key: value}, CepheusClass, f"The {key} is left out")
            if key == "condition":
                berth(extended)
        except BadFile as mistake:
            found.notes.append(str(mistake))
        except ValueError as mistake:
            found.notes.append(sentence(f"The {key} is left out: {mistake}"))
        else:
            ship[key] = value
            design = extended
    return design


def _ship(found: Findings) -> dict[str, Any]:
    figures = found.figures
    if figures.get("hull", 0) > max(2, figures.get("tons", 0) / 10) and "tons" in figures:
        found.notes.append(f"Hull {figures.pop('hull')} is on another game's scale, and is left out.")
    mounts, mount_hits = settle_mounts(found)
    _note_what_is_missing(found, mounts)
    optional = {
        "sand": found.tallies["sand"].total(),
        "fittings": list(+found.tallies["fittings"]),
        **{key: dict(+found.tallies[key]) for key in ("missiles", "screens", "backups", "craft")},
        "software": {key: figures.pop(key) for key in SOFTWARE if key in figures},
        "crew": settle_crew(found, mounts),
        "mounts": [{"count": each.count, "kind": each.kind, "weapons": list(each.weapons)} for each in mounts],
        "condition": settle_condition(found, mount_hits),
    }
    ship = {"title": "Imported ship", "rules": "cepheus"} | figures
    if ship.get("jump") == 0:
        del ship["jump"]
    return ship | {key: value for key, value in optional.items() if value}


def _note_what_is_missing(found: Findings, mounts: list[Mounts]) -> None:
    notes = found.notes
    if "title" not in found.figures:
        notes.append("Could not read the ship's name. It is called 'Imported ship'.")
    for key, default in _DEFAULTS.items():
        if key not in found.figures:
            notes.append(f"Could not read the {key} figure. It is taken as {default}.")
    if "electronics" not in found.figures:
        notes.append("Could not read the sensors. They are taken as standard (−4).")
    if not (mounts or found.said_unarmed):
        notes.append("Could not read any weapons. The ship is unarmed.")
    weapons = {weapon for mount in mounts for weapon in mount.weapons}
    if weapons & {"missile rack", "missile bank"} and not found.tallies["missiles"]:
        notes.append("Could not read the number of missiles. The ship has none to launch.")
    if "sandcaster" in weapons and not found.tallies["sand"]:
        notes.append("Could not read the number of sand canisters. The ship has none to fire.")
