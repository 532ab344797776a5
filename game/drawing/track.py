"""The band track as a scene: ships in their spaces, rings of range round the open one, and all that flies between."""

import math
from collections import defaultdict
from typing import Any

from game.drawing.beams import draw_playing, jolt
from game.drawing.canvas import Canvas, Point, bearing, between, toward
from game.drawing.exhaust import VENTING, draw_missile, draw_plumes, draw_venting
from game.drawing.light import draw_glow
from game.drawing.nameplates import HEAD_OF_PLATE, LINE, LONGEST, Line, Nameplate, news_lines
from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.drawing.scene import Scene
from game.drawing.sprites import draw_badge, draw_hull, scars_of
from game.drawing.starfield import draw_starfield
from game.drawing.theme import mix
from game.engine import events
from game.rules.bands.track import BandBoard
from game.words import sentence_case

HEAD = 30
RULER = 26  # the height kept for the range, at the foot
TALLEST_CARD = 250
ROOMY = 132  # the height from which a ship stands above its name, and not beside it
WRECK = 0.55  # of the height that a ship in the fight has
MOST_FLIGHTS = 40
FEWEST_SPACES = 7


def _hull_in(card: Rect) -> tuple[Point, float]:
    """A ship's middle and radius."""
    if card.h >= ROOMY:
        radius = min(52, card.w * 0.3, card.h * 0.21)
        return (card.centerx, card.y + radius + 4), radius
    radius = max(4, min(26, card.h / 2, card.w / 6 if card.w >= 70 else card.w / 2.4))
    return (card.x + radius + 4 if card.w >= 70 else card.centerx, card.centery), radius


class Track(Scene[BandBoard[Any]]):
    def __init__(self, playback: Playback[Any]) -> None:
        super().__init__(playback)
        self.cards: dict[int, Rect] = {}  # where each ship was last drawn
        self.columns: dict[int, Rect] = {}
        self.hulls: dict[int, tuple[Point, float]] = {}  # each one's middle and radius
        self.still = False
        self.drafted_targets: dict[int, int | None] = {}  # of a ship whose orders are being made

    def _lay_out(self, board: BandBoard[Any], rect: Rect) -> None:
        """The occupied spaces are the widest, and a crowded one takes more than one file of cards."""
        stacks: dict[int, list[int]] = defaultdict(list)
        for index, ship in sorted(enumerate(board.ships), key=lambda each: each[1].side):
            if ship.on_the_board:
                stacks[ship.space].append(index)
        first = min(stacks, default=0)
        last = max(stacks, default=0)
        spare = max(2, FEWEST_SPACES - (last - first + 1))
        spaces = range(first - spare // 2, last + spare - spare // 2 + 1)
        room = rect.h - HEAD - RULER
        files = {space: math.ceil(len(stack) / max(1, room // 34)) for space, stack in stacks.items()}
        live = {ship.space for ship in board.ships if ship.fighting}
        weights = [(3.8 if space in live else 2) * files[space] ** 0.7 if space in files else 1 for space in spaces]
        self.columns = {}
        self.cards = {}
        x = rect.x
        for space, weight in zip(spaces, weights, strict=True):
            self.columns[space] = column = Rect(x, rect.y, rect.w * weight / sum(weights), rect.h)
            x = column.right
            if stack := stacks.get(space):
                width = min(270, (column.w - 6) / files[space])
                rows = math.ceil(len(stack) / files[space])
                for file in range(files[space]):
                    left = column.centerx + width * (file - files[space] / 2)
                    self._stack(board, stack[file * rows : (file + 1) * rows], Rect(left, rect.y + HEAD, width, room))
        event = self.playback.playing
        if isinstance(event, events.Range) and not self.still and (start := self.columns.get(event.start)):
            mover = event.ships[0]
            if mover in self.cards:
                way_back = start.centerx - self.columns[board.ships[mover].space].centerx
                self.cards[mover] = self.cards[mover].move(way_back * (1 - self.playback.progress) ** 2, 0)

    def _stack(self, board: BandBoard[Any], ships: list[int], file: Rect) -> None:
        shares = [1 if board.ships[index].fighting else WRECK for index in ships]
        unit = min(TALLEST_CARD, file.h / max(1, sum(shares)))
        top = file.centery - unit * sum(shares) / 2
        for index, share in zip(ships, shares, strict=True):
            self.cards[index] = Rect(file.x, top, file.w, unit * share).inflate(-4, -3)
            top += unit * share

    def draw(self, canvas: Canvas, rect: Rect, selected: int = 0) -> None:
        """Each space is named for its range from the selected ship."""
        board = self.playback.board
        self._lay_out(board, rect)
        self.hulls = {index: _hull_in(card) for index, card in self.cards.items()}
        draw_starfield(canvas, rect)
        with canvas.clipped(rect):
            self._draw_ranges(canvas, board, selected)
            self._draw_ruler(canvas, board, rect, selected)
            self._draw_flights(canvas, board)
            alarms = board.alarms()
            for index in self.cards:
                self._draw_ship(canvas, index, index == selected)
                self._draw_particulars(canvas, index, alarms.get(index))
            playing = self.playback.playing
            radii = [self.hulls[index][1] for index in (playing.ships[:2] if playing else ()) if index in self.hulls]
            middles = {index: at for index, (at, _) in self.hulls.items()}
            draw_playing(canvas, self.playback, middles, min([30, *radii]), self.still)

    def _draw_ranges(self, canvas: Canvas, board: BandBoard[Any], viewpoint: int) -> None:
        theme = canvas.theme
        home = board.ships[viewpoint]
        colour = theme.wash(mix(theme.faint, theme.side(home.side), 0.3), 0.42)
        for space, column in self.columns.items():
            gap = abs(space - home.space)
            bulge = -16 if space <= home.space else 16
            heights = [step / 8 - 1 for step in range(17)]
            canvas.lines(
                [(column.x - bulge * y * y + bulge / 2, column.centery + y * column.h / 2) for y in heights], colour
            )
            beyond = gap - len(board.BANDS) + 1
            name = board.BANDS[gap].capitalize() if beyond <= 0 else f"{board.BANDS[-1].capitalize()} +{beyond}"
            size = 12 if canvas.measure(name, 12, "bold")[0] < column.w - 4 else 9.5
            middle = column.centerx - (bulge / 2 if gap else 0)
            canvas.text(name, (middle, column.y + 16), size, theme.dim, "bold", "center", column.w + 4)

    def _draw_ruler(self, canvas: Canvas, board: BandBoard[Any], rect: Rect, viewpoint: int) -> None:
        """From the open ship to its target."""
        target = self.drafted_targets.get(viewpoint, board.target_of(viewpoint))
        if target is None or viewpoint not in self.cards or not board.ships[viewpoint].fighting:
            return
        theme = canvas.theme
        y = rect.bottom - RULER / 2
        ends = [(self.cards[index].centerx, y) for index in (viewpoint, target)]
        middle = between(ends[0], ends[1], 0.5)
        if board.gap(viewpoint, target):
            for end in ends:
                canvas.arrow(middle, end, theme.faint, 1)
        canvas.tag(sentence_case(board.range_in_words(viewpoint, target)), middle, theme.dim, 11)

    def _draw_flights(self, canvas: Canvas, board: BandBoard[Any]) -> None:
        """Each flies in an arc, so that those going the other way pass clear of it."""
        theme = canvas.theme
        for number, flight in enumerate(board.flights()[:MOST_FLIGHTS]):
            if flight.owner not in self.hulls or flight.target not in self.hulls:
                continue
            (start, _), (end, radius) = self.hulls[flight.owner], self.hulls[flight.target]
            degrees = bearing(start, end)
            length = math.dist(start, end)
            bend = toward(between(start, end, 0.5), degrees - 90, 0.22 * length + 30 + 12 * (number % 3))
            flown = min(flight.flown, max(0.5, 1 - (radius + 34) / length))
            shares = [flown - min(flown, 0.3) * (1 - step / 6) for step in range(7)]
            trail = [between(between(start, bend, share), between(bend, end, share), share) for share in shares]
            colour = theme.side(board.ships[flight.owner].side)
            heading = bearing(trail[-2], trail[-1])
            for wing in range(1, min(flight.many, 3)):
                beside = toward(trail[-1], heading + 180 + (40 if wing % 2 else -40), 15)
                draw_missile(canvas, [beside], heading, colour, 5)
            draw_missile(canvas, trail, heading, colour, 6.5)
            canvas.text(flight.note, toward(trail[-1], degrees - 90, 19), 11, colour, "bold", "center")

    def _draw_ship(self, canvas: Canvas, index: int, open_sheet: bool) -> None:
        playback = self.playback
        ship = playback.board.ships[index]
        theme = canvas.theme
        at, radius = self.hulls[index]
        colour = theme.side(ship.side) if ship.fighting else theme.faint
        heading = ship.nose if ship.fighting else ship.nose + 35 + 23 * (index % 4)
        if open_sheet:
            draw_glow(canvas, at, radius * 1.9, colour, 0.3)
        driven = ship.fighting and ship.has_drive
        if driven and radius > 9:
            moving = isinstance(playback.playing, events.Range) and playback.playing.ships[0] == index
            draw_plumes(canvas, at, ship.design.silhouette, heading, radius, 2 if moving else 0.45)
        if not self.still:
            x, y = jolt(playback, index, radius)
            at = at[0] + x, at[1] + y
        draw_hull(canvas, at, ship.design.silhouette, heading, radius, colour, scars_of(ship.health), driven)
        if ship.fighting and ship.health < VENTING and radius > 9:
            draw_venting(canvas, at, -20, radius * 0.7, index / 7, burning=ship.health < VENTING / 2)

    def _draw_particulars(self, canvas: Canvas, index: int, alarm: str | None) -> None:
        """Its name and hull bar, then as much as fits of its news, what is coming at it and how it stands."""
        board = self.playback.board
        ship = board.ships[index]
        theme = canvas.theme
        card = self.cards[index]
        (x, y), radius = self.hulls[index]
        if card.w < 70:
            draw_badge(canvas, (card.right - 7, card.y + 7), index, ship.side, 6, out=not ship.fighting)
            return
        width = min(LONGEST, card.w - 12)
        place = Rect(card.centerx - width / 2, y + radius * 0.8 + 8, width, 0)
        if card.h < ROOMY:
            place = Rect(x + radius + 5, card.y + 1, card.right - x - radius - 7, 0)
        room = int((card.bottom - place.y - HEAD_OF_PLATE) // LINE)
        lines = news_lines(self.playback.news.news.get(index), theme, max(min(room, 1), room - 2))
        if not ship.fighting:
            lines = lines or [Line(sentence_case(ship.fate), theme.dim)]
        elif room > len(lines):
            lines += [Line(alarm, theme.thrust)] if alarm else []
            lines += [Line(note, theme.dim) for note in board.card(index) if note]
        lines = lines[:room]
        place = place.resized(h=HEAD_OF_PLATE + LINE * len(lines) + 2)
        if card.h < ROOMY:
            place = place.move(0, card.centery - place.centery)
        Nameplate(canvas, ship, index, lines, bright=True).draw(place)

    def ship_at(self, point: Point) -> int | None:
        return next((index for index, card in self.cards.items() if card.holds(point)), None)

    def space_at(self, point: Point) -> int | None:
        return next((space for space, column in self.columns.items() if column.holds(point)), None)
