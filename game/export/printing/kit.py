"""Lays the print kit out, with counters that fit its hexes."""

import io

import msgspec
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, PageBreak, Spacer, Table

from game.content.catalogue import AnyScenario
from game.engine.ruleset import PlayedOn
from game.engine.scenario import MOST_SHIPS
from game.engine.supplies import Grid
from game.export import Paper
from game.export.printing.boxes import Boxes, damage_boxes
from game.export.printing.counters import Token, counter_rows, token_of, token_rows
from game.export.printing.decks import deck_plans
from game.export.printing.layout import PADDING, RULED, column_widths, new_document
from game.export.printing.maps import hex_sheets, track_sheets
from game.export.printing.paging import Block, in_pages
from game.export.printing.paragraphs import BODY, HEADING, paragraph
from game.export.printing.people import figures_of, wounds_of
from game.export.printing.sheets import sheet_grids
from game.play.battle import Battle
from game.rules.boarding.interior import Fighter
from game.rules.boarding.parties import TROOPS, empty_deck
from game.waiting import report_progress

MOST_PEOPLE = 60  # of one ship, who have counters
MOST_MISSILE_COUNTERS = 24  # of one ship


def _length(cell: object) -> int:
    """In letters, of which a box is as wide as three."""
    return 3 * cell.count + 12 if isinstance(cell, Boxes) else len(str(cell))


def _table(grid: Grid, width: float) -> list[Flowable]:
    """Columns share the width by the length of their text."""
    if len(grid) <= 1:
        return []
    weights = [min(max(map(_length, column)), 90) + 4 for column in zip(*grid, strict=True)]
    cells = [[cell if isinstance(cell, Boxes) else paragraph(str(cell), BODY) for cell in row] for row in grid]
    padding = [(f"{side}PADDING", (0, 0), (-1, -1), 2) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
    style = [*RULED, ("VALIGN", (0, 0), (-1, -1), "TOP"), *padding]
    return [Table(cells, column_widths(weights, width), style=style, spaceAfter=2.5 * mm)]


def _titled(title: str, grids: list[Grid], width: float) -> Block:
    return [paragraph(title, HEADING), *(part for grid in grids for part in _table(grid, width))]


def _record_sheet(battle: Battle, index: int, width: float) -> Block:
    sheet = battle.rules.sheet(battle.board, index)
    return _titled(f"{index + 1}. {sheet.name}: {sheet.kind}", sheet_grids(sheet), width)


def _card(battle: Battle, index: int, number: int, width: float) -> Block:
    board = battle.board
    handouts = battle.rules.handouts
    person = battle.rules.upkeep.people(board, index)[number]
    grids: list[Grid] = [
        [["Characteristics", "Skills"], [person.characteristics_in_words(), person.skills_in_words()]],
        *handouts.station_card(board, index, number),
    ]
    if fighters := handouts.fighters(board, index):
        figures = handouts.fighting_figures(fighters[number])
        grids.append([list(figures), list(figures.values())])
    grids.append(damage_boxes("Wounds", [each for each in handouts.wound_tallies(person) if each.full]))
    return _titled(f"{person.name}: {person.post} aboard {board.ships[index].name}", grids, width)


def _people_for_a_boarding(battle: Battle) -> list[list[Fighter]]:
    """Return each ship's living people, characters and then marines first. With neither, nobody would fight aboard."""
    board = battle.board
    crews = [
        [person for person in battle.rules.handouts.fighters(board, index) if person.state != "dead"]
        for index in range(len(board.ships))
    ]
    if not any(person.named or person.post in TROOPS for crew in crews for person in crew):
        return [[] for _ in crews]
    return [sorted(crew, key=lambda person: (not person.named, person.post not in TROOPS)) for crew in crews]


def _nameless(battle: Battle, index: int, people: list[Fighter], width: float) -> Block:
    if not people:
        return []
    ship = battle.board.ships[index]
    handouts = battle.rules.handouts
    who = "Marines and crew" if people[0].post in TROOPS else "Crew"
    grids = [figures_of(people, empty_deck(ship), handouts), wounds_of(people, handouts)]
    return _titled(f"{who} aboard {ship.name}: {battle.board.sides[people[0].side]}", grids, width)


def _papers_of(battle: Battle, side: int, crews: list[list[Fighter]], width: float) -> list[Block]:
    """Return a side's sheets, and then its people's figures and cards, whichever ship they are aboard."""
    board = battle.board
    upkeep = battle.rules.upkeep
    blocks = []
    for index, ship in enumerate(board.ships):
        if ship.side == side:
            blocks.append(_record_sheet(battle, index, width))
        nameless = [person for person in crews[index] if person.side == side and not person.named]
        blocks.append(_nameless(battle, index, nameless, width))
    return blocks + [
        _card(battle, index, number, width)
        for index, ship in enumerate(board.ships)
        for number, person in enumerate(upkeep.people(board, index))
        if person.named and person.state != "dead" and upkeep.side_of(ship, person) == side
    ]


def _counters(battle: Battle, crews: list[list[Fighter]], width: float) -> list[Block]:
    """Return rows of counters, for the ships, their missiles and their people."""
    board = battle.board
    on_hexes = battle.rules.played_on is PlayedOn.HEXES
    tokens = [Token(["Turn"], bold=True)] if on_hexes else []
    for index, ship in enumerate(board.ships):
        missiles = battle.rules.handouts.missile_counters(board, index)[:MOST_MISSILE_COUNTERS]
        tokens += [Token(lines, (index, ship.side)) for lines in missiles]
    for index, crew in enumerate(crews):
        tokens += [token_of(person, index, person.side) for person in crew[:MOST_PEOPLE]]
    rows = [*counter_rows(board.ships, width, with_markers=on_hexes), *token_rows(tokens, width)]
    if any(len(crew) > MOST_PEOPLE for crew in crews):
        rows.append(paragraph(f"Only {MOST_PEOPLE} people of a ship have counters: its fighters come first.", BODY))
    return [[row] for row in rows]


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
    opening = [paragraph(scenario.title, HEADING), paragraph(scenario.briefing, BODY), Spacer(0, 3 * mm)]
    opening += _table([["On the board"], *([line] for line in board.surroundings())], width)
    sheets = hex_sheets if on_hexes else track_sheets
    maps = sheets(Battle(scenario, begin=False).board, (width, height))  # drawn later, and without the craft
    crews = _people_for_a_boarding(battle)
    plans = deck_plans([ship for ship, crew in zip(board.ships, crews, strict=True) if crew], (width, height))
    _unload_craft(battle)
    crews += [[] for _ in board.ships[len(crews) :]]  # a craft's pilot needs no paper of their own
    first_table, *tables = (_table(grid, width) for grid in handouts.summary())
    sections = [
        [opening, *_counters(battle, crews, width)],
        *(_papers_of(battle, side, crews, width) for side in range(len(board.sides))),
        [[paragraph("Rules summary", HEADING), *first_table], *tables],
        *([[plan]] for plan in plans),
    ]
    story = in_pages(sections, (width, height))
    for page in maps:
        story += [PageBreak(), page]
    parts = len(story)  # building takes each from the list as it is laid out
    document.afterPage = lambda: report_progress("Laying out the pages", parts - len(story), parts)
    document.build(story)
    return file.getvalue()
