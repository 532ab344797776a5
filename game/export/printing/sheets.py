"""A record sheet as tables for paper: its figures, then boxes for its damage and its stores."""

from msgspec.structs import replace

from game.engine.sheets import Entry, Section, Sheet, Tally
from game.engine.supplies import Grid
from game.export.printing.boxes import box_grid, damage_boxes
from game.words import sentence


def _sentences(*parts: str) -> str:
    return ". ".join(part for part in parts if part)


def _figures(section: Section) -> Grid:
    """Of the entries that have no boxes, those with a detail get a row each, and the others share one."""
    entries = [entry for entry in section.entries if not entry.tallies]
    rows = [[entry.name, sentence(_sentences(entry.value, entry.detail))] for entry in entries if entry.detail]
    if brief := [f"{entry.name}: {entry.value}" for entry in entries if not entry.detail]:
        rows.insert(0, [section.title, sentence(_sentences(*brief))])
    return rows


def _tallies(entry: Entry) -> list[Tally]:
    """Each has the entry's detail before its own note."""
    return [replace(each, note=_sentences(entry.detail, each.note)) for each in entry.tallies]


def sheet_grids(sheet: Sheet) -> list[Grid]:
    figures: Grid = [["Starts", sheet.placing]]
    tallies: list[Tally] = []
    for section in sheet.sections:
        figures += _figures(section)
        tallies += [tally for entry in section.entries for tally in _tallies(entry)]
    return [
        figures,
        damage_boxes("Damage", [each for each in tallies if not each.store]),
        box_grid("Stores", "Cross off what is used", [each for each in tallies if each.store]),
    ]
