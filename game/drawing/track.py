"""The band track: a column for each space, with ships as cards and salvos counting down beside their targets."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from pygame import FRect

from game.drawing.beams import draw_shot
from game.drawing.canvas import Canvas, Point
from game.drawing.playback import Playback
from game.drawing.scene import Scene
from game.drawing.sprites import draw_badge, draw_hull
from game.drawing.theme import mix
from game.engine import events
from game.rules.bands.track import BandBoard

HEAD = 30
TALLEST_CARD = 104
FEWEST_SPACES = 7


class Track(Scene[BandBoard[Any]]):
    def __init__(self, playback: Playback[Any]) -> None:
        super().__init__(playback)
        self.cards: dict[int, FRect] = {}  # where each ship was last drawn
        self.columns: dict[int, FRect] = {}
        self.still = False

    def _lay_out(self, board: BandBoard[Any], rect: FRect) -> None:
        """The occupied spaces are the widest, and a crowded one takes more than one file of cards."""
        stacks: dict[int, list[int]] = defaultdict(list)
        for index, ship in sorted(enumerate(board.ships), key=lambda each: each[1].side):
            if ship.on_the_board:
                stacks[ship.space].append(index)
        first = min(stacks, default=0)
        last = max(stacks, default=0)
        spare = max(2, FEWEST_SPACES - (last - first + 1))
        spaces = range(first - spare // 2, last + spare - spare // 2 + 1)
        room = rect.h - HEAD - 12
        files = {space: math.ceil(len(stack) / max(1, room // 34)) for space, stack in stacks.items()}
        weights = [2.1 * files[space] ** 0.7 if space in files else 1 for space in spaces]
        self.columns = {}
        self.cards = {}
        x = rect.x
        for space, weight in zip(spaces, weights, strict=True):
            self.columns[space] = column = FRect(x, rect.y, rect.w * weight / sum(weights), rect.h)
            x = column.right
            if stack := stacks.get(space):
                rows = math.ceil(len(stack) / files[space])
                width, height = min(200, (column.w - 8) / files[space]), min(TALLEST_CARD, room / rows)
                left, top = column.centerx - width * files[space] / 2, rect.y + HEAD + 6 + (room - rows * height) / 2
                for number, index in enumerate(stack):
                    file, row = divmod(number, rows)
                    self.cards[index] = FRect(left + file * width, top + row * height, width, height).inflate(-4, -4)
        event = self.playback.playing
        if isinstance(event, events.Range) and not self.still and (start := self.columns.get(event.start)):
            mover = event.ships[0]
            if mover in self.cards:
                self.cards[mover].x += (start.centerx - self.columns[board.ships[mover].space].centerx) * (
                    1 - self.playback.progress
                ) ** 2

    def draw(self, canvas: Canvas, rect: FRect, selected: int = 0) -> None:
        with canvas.clipped(rect):
            self._draw(canvas, rect, selected)

    def _draw(self, canvas: Canvas, rect: FRect, viewpoint: int) -> None:
        """Draw the track, with each column named for its range from the `viewpoint` ship."""
        board = self.playback.board
        theme = canvas.theme
        self._lay_out(board, rect)
        canvas.box(rect, theme.ground)
        home = board.ships[viewpoint]
        for space, column in self.columns.items():
            gap = abs(space - home.space)
            canvas.box(
                column, theme.wash(theme.side(home.side), 0.07) if not gap else theme.wash(theme.grid, 0.35 * (gap % 2))
            )
            canvas.line(column.topleft, column.bottomleft, theme.grid)
            beyond = gap - len(board.BANDS) + 1
            name = board.BANDS[gap].capitalize() if beyond <= 0 else f"{board.BANDS[-1].capitalize()} +{beyond}"
            name = name if canvas.measure(name, 12, "bold")[0] < column.w - 4 else str(gap)
            canvas.text(name, (column.centerx, column.y + 16), 12, theme.dim, "bold", "center", column.w - 4)
        canvas.line((rect.x, rect.y + HEAD), (rect.right, rect.y + HEAD), theme.grid)
        alarms = board.alarms()
        for index, card in self.cards.items():
            self._draw_card(
                canvas, card, index, index == viewpoint, board.card(index) if card.h > 40 else (), alarms.get(index)
            )
        centres: dict[int, Point] = {index: card.center for index, card in self.cards.items()}
        draw_shot(canvas, self.playback, centres, 16, self.still)

    def _draw_card(
        self, canvas: Canvas, card: FRect, index: int, open_sheet: bool, notes: Sequence[str], alarm: str | None
    ) -> None:
        ship = self.playback.board.ships[index]
        theme = canvas.theme
        colour = theme.side(ship.side) if ship.fighting else theme.faint
        canvas.box(card, mix(theme.panel, colour, 0.08), colour if open_sheet else theme.edge, 6)
        radius = min(20, card.h / 2 - 2, card.w / 6)
        top = card.y + min(6, (card.h - 26) / 2)
        if card.w < 70:
            draw_badge(canvas, card.center, index, ship.side, min(9, card.w / 2), out=not ship.fighting)
            return
        draw_hull(
            canvas,
            (card.x + radius + 5, top + max(13, radius)),
            ship.design.silhouette,
            ship.nose,
            radius,
            colour,
        )
        left = card.x + 2 * radius + 12
        draw_badge(canvas, (left + 7, top + 9), index, ship.side, 7, out=not ship.fighting)
        canvas.text(
            ship.name,
            (left + 19, top + 9),
            13,
            theme.ink if ship.fighting else theme.dim,
            anchor="midleft",
            width=card.right - left - 22,
        )
        canvas.bar(FRect(left, top + 20, card.right - left - 8, 4), ship.health, colour)
        lines = [(note, theme.dim) for note in notes if note] if ship.fighting else [(ship.fate, theme.danger)]
        room = int((card.bottom - top - 26) // 15)
        if alarm and room:
            lines.insert(min(room - 1, len(lines)), (alarm, theme.danger))
        elif alarm:
            canvas.tag("!", (card.right - 3, card.y + 3), theme.danger, 10, "topright")
        for number, (text, ink) in enumerate(lines[:room]):
            x = left if number == 0 and radius > 12 else card.x + 8
            canvas.text(
                text,
                (x, top + 26 + 15 * number),
                11,
                ink,
                "bold" if text == alarm else "regular",
                width=card.right - x - 4,
            )

    def ship_at(self, point: Point) -> int | None:
        return next((index for index, card in self.cards.items() if card.collidepoint(point)), None)

    def space_at(self, point: Point) -> int | None:
        return next((space for space, column in self.columns.items() if column.collidepoint(point)), None)
