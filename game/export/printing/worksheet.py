"""A lesson on paper: a sheet for the pupil, and then the same sheet filled in."""

import io
from collections.abc import Callable

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, PageBreak, Spacer, Table

from game.drawing.canvas import Canvas
from game.drawing.graphs import distance, figure, graphs_of
from game.drawing.rect import Rect
from game.engine import events
from game.errors import Refusal
from game.export import Paper
from game.export.printing.diagram import draw_diagram
from game.export.printing.layout import PADDING, RULED, column_widths, new_document
from game.export.printing.painter import Picture
from game.export.printing.paragraphs import HEADING, paragraph
from game.records.motion import motion_of
from game.school.lesson import Lesson
from game.space.hexes import FACINGS

TEXT = ParagraphStyle("text", fontName="regular", fontSize=9.5, leading=12.5, spaceAfter=5)
CELL = ParagraphStyle("cell", fontName="regular", fontSize=8.5, leading=10.5)
ACROSS = 700  # a picture's width, in the canvas's units


def _picture(width: float, height: int, draw: Callable[[Canvas], object]) -> Flowable:
    return Picture((ACROSS, height), draw, width / ACROSS)


def _table(rows: list[list[str]], weights: list[float], width: float, given: int, solved: bool) -> Flowable:
    """On the pupil's sheet only the first so many columns are filled in, but for the headings and the first row."""
    cells = [
        [paragraph(cell if solved or number < 2 or column < given else "", CELL) for column, cell in enumerate(row)]
        for number, row in enumerate(rows)
    ]
    return Table(cells, column_widths(weights, width), style=RULED, repeatRows=1)


def _flying(lesson: Lesson, width: float, solved: bool) -> list[Flowable]:
    start = lesson.begin().board
    flight = lesson.best_flight()
    moves = [event for event in flight.history.events if isinstance(event, events.Move)]
    motion = motion_of(moves, 0, (0, 0), start.hex_metres, start.turn_seconds)
    unit = figure(start.hex_metres / start.turn_seconds)
    scale = (
        f"{lesson.scale} So a hex a turn is {unit} m/s. The ship starts facing {FACINGS[start.fleet.facing[0]]}, "
        "and a grey arrow is a last move. Port turns the nose 60° to the left, and starboard to the right. "
        f"Each point of burn or slip changes the velocity by {unit} m/s as the turn begins."
    )
    if lesson.ridden is not None:
        scale += f" On this sheet, everything is seen from the grid, and not from {start.ships[lesson.ridden].name}."
    rows = [
        [
            "Turn",
            "Plot",
            "Velocity east (m/s)",
            "Velocity north (m/s)",
            "Speed (m/s)",
            "Mean acceleration (m/s²)",
            "From start",
        ]
    ]
    turns = zip(
        ["before the first", *lesson.best_orders],
        motion.velocities,
        [None, *motion.accelerations()],
        motion.positions(),
        strict=True,
    )
    for turn, (order, velocity, acceleration, position) in enumerate(turns):
        figures = [figure(each) for each in (velocity.real, velocity.imag, abs(velocity))]
        rows.append(
            [
                str(turn),
                order,
                *figures,
                "" if acceleration is None else figure(abs(acceleration)),
                distance(abs(position)),
            ]
        )

    def draw_graphs(canvas: Canvas) -> None:
        area = canvas.area
        for number, graph in enumerate(graphs_of(motion, canvas.theme)[:2]):
            graph.draw(canvas, Rect(area.w / 2 * number, 0, area.w / 2 - 16, area.h), 11, blank=not solved)

    return [
        paragraph(scale, TEXT),
        paragraph(
            "1. For each plot in the table, draw the old velocity and then the change, head to tail.",
            TEXT,
        ),
        _picture(width, 300, lambda canvas: draw_diagram(canvas, start, moves, solved)),
        Spacer(0, 3 * mm),
        paragraph("2. Fill in the table. West and south are negative, and the last column is a straight line.", TEXT),
        _table(rows, [1, 3.4, 2, 2, 1.6, 2.6, 1.9], width, 2, solved),
        Spacer(0, 3 * mm),
        paragraph("3. Draw the east and north parts of the position and of the velocity.", TEXT),
        _picture(width, 180, draw_graphs),
    ]


def _fighting(lesson: Lesson, width: float, solved: bool) -> list[Flowable]:
    """Its dice always fall the same way, so the hints give one answer."""
    battle = lesson.begin()
    rows = [["Turn", "Range", "Orders"]]
    for order in lesson.best_orders:
        target = battle.board.target_of(0)
        rows.append([str(battle.board.turn), "" if target is None else battle.board.range_in_words(0, target), order])
        battle.act(order)
        battle.play()
    if not solved:
        rows += [["", "", ""]] * 4  # a pupil may take longer
    return [
        paragraph("As you play, write down the range and your orders.", TEXT),
        _table(rows, [1, 2, 7], width, 0, solved),
    ]


def _sheet(lesson: Lesson, width: float, solved: bool) -> list[Flowable]:
    rule = "_" * 100
    return [
        paragraph(f"{lesson.title}: answers" if solved else lesson.title, HEADING),
        *([] if solved else [paragraph(f"Name {'_' * 50}   Date {'_' * 20}", TEXT)]),
        paragraph(lesson.scenario.briefing, TEXT),
        *(_flying if lesson.flown else _fighting)(lesson, width, solved),
        Spacer(0, 3 * mm),
        paragraph(f"What does this show? {lesson.notes.takeaway if solved else rule}", TEXT),
    ]


def worksheet(lesson: Lesson, paper: Paper) -> bytes:
    if not lesson.best_orders:
        raise Refusal(f"The objective of {lesson.title} cannot be met, so there are no answers to print.")
    file = io.BytesIO()
    document = new_document(file, lesson.title, paper)
    width = document.width - 2 * PADDING
    document.build([*_sheet(lesson, width, solved=False), PageBreak(), *_sheet(lesson, width, solved=True)])
    return file.getvalue()
