"""The band track as a scene: ships in their spaces, rings of range round the open one, and all that flies between."""

from typing import Any

from game.drawing.beams import draw_playing, jolted
from game.drawing.canvas import Canvas, Point, between
from game.drawing.exhaust import VENTING, draw_plumes, draw_venting
from game.drawing.flights import draw_flights
from game.drawing.lanes import NAMED_ROW, RULER, draw_spaces, lay_out
from game.drawing.light import draw_glow
from game.drawing.nameplates import HEAD_OF_PLATE, LINE, LONGEST, Line, Nameplate, news_lines
from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.drawing.scene import Scene
from game.drawing.sprites import draw_badge, draw_hull, scars_of
from game.drawing.starfield import draw_starfield
from game.engine import events
from game.rules.bands.track import BandBoard
from game.words import sentence_case

NAMED = 80  # the width from which a card has its ship's name
BESIDE = 124  # and from which its hull stands beside that


def _hull_is_above(card: Rect) -> bool:
    return card.w >= NAMED and card.h >= (132 if card.w >= 200 else 84)


def _shows_its_hull(card: Rect) -> bool:
    return card.w >= BESIDE or _hull_is_above(card)


def _hull_in(card: Rect) -> tuple[Point, float]:
    """Return a ship's middle and radius. On a card that is too small for a hull, its badge stands for it."""
    if _hull_is_above(card):
        radius = min(52, card.w * 0.3, card.h * 0.21)
        return (card.centerx, card.y + radius + 4), radius
    radius = min(26, card.h / 2, card.w / 9) if _shows_its_hull(card) else min(8, card.h / 2, card.w / 2)
    return (card.x + radius + min(2, card.w / 2 - radius), card.centery), radius


class Track(Scene[BandBoard[Any]]):
    def __init__(self, playback: Playback[Any]) -> None:
        super().__init__(playback)
        self.in_rows = False  # whether the spaces were last drawn one above another
        self.spaces: dict[int, Rect] = {}
        self.cards: dict[int, Rect] = {}  # where each ship was last drawn
        self.hulls: dict[int, tuple[Point, float]] = {}  # each one's middle and radius
        self.still = False
        self.drafted_targets: dict[int, int | None] = {}  # of a ship whose orders are being made

    def _slide_the_mover(self, board: BandBoard[Any]) -> None:
        event = self.playback.playing
        if isinstance(event, events.Range) and not self.still and (start := self.spaces.get(event.start)):
            mover = event.ships[0]
            if mover in self.cards:
                end = self.spaces[board.ships[mover].space]
                x, y = between(end.center, start.center, (1 - self.playback.progress) ** 2)
                self.cards[mover] = self.cards[mover].move(x - end.centerx, y - end.centery)

    def draw(self, canvas: Canvas, rect: Rect, selected: int = 0) -> None:
        """Each space is named for its range from the selected ship."""
        board = self.playback.board
        self.in_rows, self.spaces, self.cards = lay_out(board, rect)
        self._slide_the_mover(board)
        self.hulls = {index: _hull_in(card) for index, card in self.cards.items()}
        target = self.drafted_targets.get(selected, board.target_of(selected))
        if target not in self.cards or selected not in self.cards or not board.ships[selected].fighting:
            target = None
        draw_starfield(canvas, rect)
        with canvas.clipped(rect):
            home = board.ships[selected]
            aimed_at = None if target is None else board.ships[target].space
            taken = draw_spaces(canvas, board, self.spaces, home, self.in_rows, aimed_at)
            if target is not None and not self.in_rows:
                taken.append(self._draw_ruler(canvas, board, rect, selected, target))
            for index in self.cards:
                self._draw_ship(canvas, index, index == selected)
            alarms = board.alarms()
            taken += [self._draw_particulars(canvas, index, alarms.get(index)) for index in self.cards]
            draw_flights(canvas, board, self.hulls, taken, selected)
            playing = self.playback.playing
            radii = [self.hulls[index][1] for index in (playing.ships[:2] if playing else ()) if index in self.hulls]
            middles = {index: at for index, (at, _) in self.hulls.items()}
            draw_playing(canvas, self.playback, middles, min([30, *radii]), self.still)

    def _draw_ruler(self, canvas: Canvas, board: BandBoard[Any], rect: Rect, viewpoint: int, target: int) -> Rect:
        """It runs from the open ship to its target. Return where its words are."""
        theme = canvas.theme
        ends = [(self.cards[index].centerx, rect.bottom - RULER / 2) for index in (viewpoint, target)]
        middle = between(ends[0], ends[1], 0.5)
        if board.gap(viewpoint, target):
            for end in ends:
                canvas.arrow(middle, end, theme.faint, 1)
        words = sentence_case(board.range_in_words(viewpoint, target))
        place = Rect.at(middle, canvas.plate(words, 12), "center").moved_into(rect)
        return canvas.tag(words, place.center, theme.dim)

    def _draw_ship(self, canvas: Canvas, index: int, open_sheet: bool) -> None:
        playback = self.playback
        ship = playback.board.ships[index]
        theme = canvas.theme
        at, radius = self.hulls[index]
        colour = theme.side(ship.side) if ship.fighting else theme.faint
        heading = ship.nose + (90 if self.in_rows else 0) + (0 if ship.fighting else 35 + 23 * (index % 4))
        if open_sheet:
            draw_glow(canvas, at, radius * 1.9, colour, 0.3)
        if not _shows_its_hull(self.cards[index]):
            return
        driven = ship.fighting and ship.has_drive
        if driven and radius > 9:
            moving = isinstance(playback.playing, events.Range) and playback.playing.ships[0] == index
            draw_plumes(canvas, at, ship.design.silhouette, heading, radius, 2 if moving else 0.45)
        if not self.still:
            at = jolted(playback, index, at, radius)
        draw_hull(canvas, at, ship.design.silhouette, heading, radius, colour, scars_of(ship.health), driven)
        if ship.fighting and ship.health < VENTING and radius > 9:
            draw_venting(canvas, at, -20, radius * 0.7, index / 7, burning=ship.health < VENTING / 2)

    def _draw_particulars(self, canvas: Canvas, index: int, alarm: str | None) -> Rect:
        """Draw its name and hull bar, then what fits of its news, its alarm and how it stands. Return their place."""
        board = self.playback.board
        ship = board.ships[index]
        theme = canvas.theme
        card = self.cards[index]
        (x, y), radius = self.hulls[index]
        if card.w < NAMED or card.h < HEAD_OF_PLATE:
            draw_badge(canvas, (x, y), index, ship.side, radius, out=not ship.fighting)
            if ship.fighting:
                bar = Rect(x + radius + 3, y - 2, min(40, card.right - x - radius - 3), 4)
                canvas.bar(bar, ship.health if bar.w > 0 else 0, theme.side(ship.side))
            return card
        place = card
        if _hull_is_above(card):
            width = min(LONGEST, card.w)
            top = y + radius * 0.8 + 8
            place = Rect(card.centerx - width / 2, top, width, card.bottom - top)
        elif _shows_its_hull(card):
            place = Rect(x + radius + 3, card.y, card.right - x - radius - 3, card.h)
        lines = self._lines(canvas, index, alarm, int((place.h - HEAD_OF_PLATE - 2) // LINE), place.w)
        plate = place.resized(h=min(place.h, HEAD_OF_PLATE + LINE * len(lines) + 2))
        if not _hull_is_above(card):
            plate = plate.move(0, card.centery - plate.centery)
        Nameplate(canvas, ship, index, lines, bright=True).draw(plate)
        if alarm and not any(line.words == alarm for line in lines):
            canvas.box(plate, None, theme.thrust, 5)
        return plate

    def _lines(self, canvas: Canvas, index: int, alarm: str | None, room: int, width: float) -> list[Line]:
        board = self.playback.board
        ship = board.ships[index]
        theme = canvas.theme
        lines = news_lines(self.playback.news.news.get(index), theme, max(min(room, 1), room - 2), width)
        if not ship.fighting:
            lines = lines or [Line(sentence_case(ship.fate), theme.dim)]
        elif room > len(lines):
            lines += [Line(alarm, theme.thrust)] if alarm else []
            lines += [Line(note, theme.dim) for note in board.card(index) if note]
        return lines[: max(0, room)]

    def mark_the_target(self, canvas: Canvas, target: int | None) -> None:
        if target is not None and target in self.cards:
            canvas.box(self.cards[target].inflate(3, 3), None, canvas.theme.accent, 7)

    def mark_the_way(self, canvas: Canvas, index: int, way: int) -> None:
        """Draw an arrow from a ship, toward the space that it is making for."""
        card = self.cards[index]
        (x, y), _ = self.hulls[index]
        if self.in_rows:
            y = card.bottom if way > 0 else card.y
            canvas.arrow((x, y), (x, y + way * NAMED_ROW), canvas.theme.thrust)
        else:
            x = card.right + 4 if way > 0 else card.x - 4
            canvas.arrow((x, y), (x + way * 40, y), canvas.theme.thrust)

    def ship_at(self, point: Point) -> int | None:
        return next((index for index, card in self.cards.items() if card.holds(point)), None)

    def space_at(self, point: Point) -> int | None:
        return next((space for space, lane in self.spaces.items() if lane.holds(point)), None)
