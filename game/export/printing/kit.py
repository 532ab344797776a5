"""Lays the print kit out, with counters that fit its hexes."""

import io

import msgspec
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, KeepTogether, PageBreak, Spacer, Table

from game.content.catalogue import AnyScenario
from game.engine.ruleset import PlayedOn
from game.engine.scenario import MOST_SHIPS
from game.engine.sheets import Tally
from game.engine.supplies import Grid
from game.export import Paper
from game.export.printing.boxes import Boxes, damage_boxes
from game.export.printing.counters import counter_rows, token_row
from game.export.printing.layout import PADDING, RULED, column_widths, new_document
from game.export.printing.maps import hex_sheets, track_sheets
from game.export.printing.paragraphs import BODY, HEADING, paragraph
from game.export.printing.sheets import sheet_grids
from game.people.person import CHARACTERISTICS
from game.play.battle import Battle
from game.waiting import report_progress


def _table(grid: Grid, width: float) -> list[Flowable]:
    """Columns share the width by the length of their text."""
    if len(grid) <= 1:
        return []
    longest = [
        max(90 if isinstance(cell, Boxes) else len(str(cell)) for cell in column) for column in zip(*grid, strict=True)
    ]
    weights = [min(each, 90) + 4 for each in longest]
    cells = [[cell if isinstance(cell, Boxes) else paragraph(str(cell), BODY) for cell in row] for row in grid]
    padding = [(f"{side}PADDING", (0, 0), (-1, -1), 2) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
    style = [*RULED, ("VALIGN", (0, 0), (-1, -1), "TOP"), *padding]
    return [Table(cells, column_widths(weights, width), style=style, spaceAfter=2.5 * mm)]


def _together(title: str, grids: list[Grid], width: float) -> Flowable:
    return KeepTogether([paragraph(title, HEADING), *(part for grid in grids for part in _table(grid, width))])


def _record_sheet(battle: Battle, index: int, width: float) -> Flowable:
    sheet = battle.rules.sheet(battle.board, index)
    return _together(f"{index + 1}. {sheet.name}: {sheet.kind}", sheet_grids(sheet), width)


def _card(battle: Battle, index: int, number: int, width: float) -> Flowable:
    person = battle.rules.upkeep.people(battle.board, index)[number]
    wounds = [
        Tally(name.capitalize(), score, wound)
        for name, wound, score in zip(CHARACTERISTICS, person.wounds, person.scores, strict=False)
        if score
    ]
    grids = [
        [["Characteristics", "Skills"], [person.characteristics_in_words(), person.skills_in_words()]],
        *battle.rules.handouts.station_card(battle.board, index, number),
        damage_boxes("Wounds", wounds),
    ]
    return _together(f"{person.name}: {person.post} aboard {battle.board.ships[index].name}", grids, width)


def _pages_of(battle: Battle, side: int, width: float) -> list[Flowable]:
    """Return a side's sheets, and then its characters' cards, whichever ship they are aboard. Each begins a page."""
    board = battle.board
    upkeep = battle.rules.upkeep
    sheets = [_record_sheet(battle, index, width) for index, ship in enumerate(board.ships) if ship.side == side]
    cards = [
        part
        for index, ship in enumerate(board.ships)
        for number, person in enumerate(upkeep.people(board, index))
        if person.named and person.state != "dead" and upkeep.side_of(ship, person) == side
        for part in (_card(battle, index, number, width), Spacer(0, 6 * mm))
    ]
    return [part for pages in (sheets, cards[:-1]) if pages for part in (PageBreak(), *pages)]


def _unload_craft(battle: Battle) -> None:
    """Put carried craft on the board after the ships, so that each has a counter and a sheet."""
    board = battle.board
    rules = battle.rules
    for index, ship in enumerate(list(board.ships)):
        stores = rules.upkeep.stores(ship)
        for kind in ship.design.craft:
            count = int(stores[kind].now) if kind in stores else 0
            keys = {"name": f"Carried by {index + 1}", "class": kind} | rules.referee.whereabouts(board, index)
            for _ in range(min(count, MOST_SHIPS - len(board.ships))):
                rules.add_ship(
                    board, ship.side, msgspec.convert(keys, rules.referee.entry), battle.scenario.classes[kind]
                )


def print_kit(scenario: AnyScenario, paper: Paper) -> bytes:
    file = io.BytesIO()
    document = new_document(file, scenario.title, paper)
    battle = Battle(scenario, begin=False)
    board = battle.board
    handouts = battle.rules.handouts
    on_hexes = battle.rules.played_on is PlayedOn.HEXES
    width = document.width - 2 * PADDING
    height = document.height - 2 * PADDING - 2  # a little spare, so that a map surely fits its page
    story = [
        paragraph(scenario.title, HEADING),
        paragraph(scenario.briefing, BODY),
        Spacer(0, 3 * mm),
    ]
    story += _table([["On the board"], *([line] for line in board.surroundings())], width)
    sheets = hex_sheets if on_hexes else track_sheets
    maps = sheets(Battle(scenario, begin=False).board, (width, height))  # drawn later, and without the craft
    _unload_craft(battle)
    story += counter_rows(board.ships, width, with_markers=on_hexes)
    if on_hexes:
        story.append(token_row(sum(ship.missiles for ship in board.ships), width))
    for page in maps:
        story += [PageBreak(), page]
    for side in range(len(board.sides)):
        story += _pages_of(battle, side, width)
    story += [
        PageBreak(),
        paragraph("Rules summary", HEADING),
        *(KeepTogether(_table(grid, width)) for grid in handouts.summary()),
    ]
    parts = len(story)  # building takes each from the list as it is laid out
    document.afterPage = lambda: report_progress("Laying out the pages", parts - len(story), parts)
    document.build(story)
    return file.getvalue()
