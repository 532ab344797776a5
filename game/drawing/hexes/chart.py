"""The map: trails, vectors, markers and counters. Live play, replays and pictures all draw through it."""

import math
from collections.abc import Collection, Sequence
from itertools import pairwise

from game.drawing.beams import jolted
from game.drawing.canvas import Canvas, Point, between, short_of, toward
from game.drawing.hexes.armour import draw_armour, name_armour
from game.drawing.hexes.camera import Camera, outermost
from game.drawing.hexes.counters import draw_manoeuvre, draw_ship, fanned, parted
from game.drawing.hexes.edges import point_to
from game.drawing.hexes.grid import draw_grid, ring
from game.drawing.hexes.scenery import draw_landmarks, draw_missiles, name_places
from game.drawing.hexes.terrain import draw_terrain
from game.drawing.labels import Labels, square
from game.drawing.nameplates import Nameplate, draw_plates, news_lines
from game.drawing.playback import Playback
from game.drawing.sprites import draw_badge
from game.drawing.theme import Colour, Theme
from game.engine import events
from game.engine.board import Status
from game.records.motion import moves_since_placed
from game.rules.vector.board import VectorBoard
from game.rules.vector.landmarks import landmarks, next_place
from game.rules.vector.sheet import VectorShip
from game.space.hexes import Hex, centre, corners, length

TRAIL = 6
TRAVEL = 0.72  # the share of a move's animation in which counters travel; the markers then go on ahead
CROWD = 40
MOST_POINTERS = 12  # to ships that are out of view
FLEET = 4  # from so many ships, those that do not matter now recede
RECEDED = 0.55  # of their colour
BUTTONS = 40  # the height that is kept for them at the foot of the map


def _eased(share: float) -> float:
    share = min(1, max(0, share))
    return share * share * (3 - 2 * share)


class Chart:
    def __init__(self, playback: Playback[VectorBoard]) -> None:
        self.playback = playback
        self.camera = Camera()
        self.riding: int | None = None  # the ship whose frame of motion the view is locked to
        self.trail = TRAIL
        self._whole_tracks = False
        self._everywhere: list[tuple[Hex, int]] = []
        self.markers_hidden = False  # while a learner predicts
        self.steady = False  # whether ships are drawn where steady burns would have brought them, and not kicks
        self.still = False  # reduced motion
        self.counters: dict[int, Point] = {}  # where each was last drawn
        self.markers: dict[int, Point] = {}
        self._at_the_edge: dict[int, Point] = {}  # the badges of ships that are out of view
        self.focus: Sequence[int] | None = None  # the ships that matter to the decision in hand
        self.labels = Labels()

    @property
    def radius(self) -> float:
        """The radius of a ship's counter on the screen."""
        return min(30, max(self.camera.zoom * 0.62, 14 if len(self.playback.board.ships) <= CROWD else 9))

    @property
    def _progress(self) -> float:
        playing = self.playback.playing
        return self.playback.progress if isinstance(playing, events.Move) and not self.still else 1

    @property
    def now(self) -> float:
        """The time that the counters are drawn at: -1 as a move begins, and 0 at rest."""
        return _eased(self._progress / TRAVEL) - 1

    @property
    def ridden(self) -> int | None:
        """The ship that the view rides, unless it has yet to come onto the board."""
        return self.riding if self.riding is not None and self.riding < len(self.playback.board.ships) else None

    def follow(self) -> None:
        """Set the camera's frame of motion from the ship that it rides."""
        camera = self.camera
        board = self.playback.board
        camera.origins = {}
        camera.drift = (0, 0)
        if (ship := self.ridden) is not None:
            camera.origins[0] = centre(*board.fleet.position_of(ship))
            camera.drift = centre(*board.fleet.velocity_of(ship))
            camera.origins[-1] = centre(*board.fleet.behind(ship))
            for age, move in enumerate(reversed(self.playback.recent(events.Move, self.trail)), 1):
                if ship < len(move.start):
                    camera.origins[-age] = centre(*move.start[ship])

    def show_all(self, whole_tracks: bool) -> None:
        """Keep every place in view that a ship reached while it was in the fight."""
        self._everywhere = self.places()
        out = set[int]()
        self._everywhere += [(corner, 0) for mark in landmarks(self.playback.board) for corner in corners(*mark)]
        self._everywhere += [(each.position, 0) for each in self.playback.board.terrain]
        for event in self.playback.account:
            if isinstance(event, events.Out):
                out.add(event.ships[0])
            elif isinstance(event, events.Move):
                for places in (event.start, event.end):
                    self._everywhere += [(place, 0) for n, place in enumerate(places) if n not in out]
        self._everywhere = outermost(self._everywhere)
        self._whole_tracks = whole_tracks
        self.trail = self.playback.board.turn + 1 if whole_tracks else TRAIL

    def places(self) -> list[tuple[Hex, int]]:
        """Return what automatic framing keeps in view."""
        if self._everywhere:
            return list(self._everywhere)
        board = self.playback.board
        ships = board.in_the_fight() if board.result is None else []
        ships = ships or [n for n, ship in enumerate(board.ships) if ship.on_the_board] or [0]
        places = [(board.fleet.position_of(n), 0) for n in ships] + [(board.fleet.marker_of(n), 1) for n in ships]
        places += [(each.position, 0) for each in board.terrain if each.kind == "planet"]
        visits = (goal.objective for goal in board.goals if goal.objective.kind == "visit")
        places += [(place, 0) for visit in visits for place in visit.places]
        ahead = {next_place(board, n) for n in ships}
        return places + [(corner, 0) for mark in landmarks(board) if mark[0] in ahead for corner in corners(*mark)]

    def ships_at(self, point: Point) -> list[int]:
        """Return the ships whose counter or marker is under a point, nearest first."""
        near = [(math.dist(at, point) / self.radius, index) for index, at in self.counters.items()]
        near += [(math.dist(at, point) / 9, index) for index, at in self.markers.items()]
        return list(dict.fromkeys(index for distance, index in sorted(near) if distance < 1.2))

    def _lagging(self, places: Sequence[Sequence[float]], time: int, board: VectorBoard) -> Sequence[Sequence[float]]:
        """Return where ships are drawn at a time. In its turn, a steady burn covers half of a kick's ground."""
        if not self.steady:
            return places
        lagging = []
        for index, place in enumerate(places):
            moves = moves_since_placed(self.playback.account, self.playback.shown, index)
            burns = [*(move.thrust[index] for move in moves), board.fleet.thrust[index].tolist()]
            so_far = burns[: max(0, len(moves) + time)]
            lagging.append([place[axis] - sum(burn[axis] for burn in so_far) / 2 for axis in (0, 1)])
        return lagging

    def point_of(self, board: VectorBoard, index: int) -> Point:
        """Return where a ship is, between moves."""
        return self.camera.point(self._lagging(board.fleet.position.tolist(), 0, board)[index])

    def draw_ground(self, canvas: Canvas, steady: bool = False) -> None:
        """If it is `steady`, labels stay where they were for as long as they can, as they do during a move."""
        board = self.playback.board
        camera = self.camera
        self.labels.begin(camera.rect.resized(h=camera.rect.h - BUTTONS), steady=steady or self._progress < 1)
        self._at_the_edge = {}
        draw_grid(canvas, camera, self.now, self.still)
        if board.boundary is not None:
            points = camera.points(ring(board.boundary), self.now)
            for start, end in pairwise([*points, points[0]]):
                canvas.dashed(start, end, canvas.theme.wash(canvas.theme.danger, 0.55), 1, 14)

    def _bright_ships(self, board: VectorBoard) -> Collection[int]:
        playing = self.playback.playing
        if len(board.ships) < FLEET:
            return range(len(board.ships))
        if isinstance(playing, events.Attack):
            return playing.ships
        return range(len(board.ships)) if self.focus is None else self.focus

    def _colour_of(self, theme: Theme, ship: VectorShip, bright: bool) -> Colour:
        if not ship.fighting:
            return theme.faint
        return theme.side(ship.side) if bright else theme.wash(theme.side(ship.side), RECEDED)

    def draw_ships(self, canvas: Canvas, board: VectorBoard, selected: int | None = None) -> None:
        """Draw the counters and markers of `board`, which may hold a plot that is not yet committed."""
        camera = self.camera
        draw_terrain(canvas, camera, board.terrain, self.now)
        draw_landmarks(canvas, camera, board, self.now, selected)
        shown = [index for index, ship in enumerate(board.ships) if ship.on_the_board or ship.status is Status.ESCAPED]
        moves = self.playback.recent(events.Move, self.trail if len(shown) <= CROWD else 1)
        past = [camera.points(self._lagging(move.start, n, board), n) for n, move in enumerate(moves, -len(moves))]
        counters = camera.points(self._lagging(board.fleet.position.tolist(), 0, board))
        markers = camera.points(self._lagging(board.fleet.marker.tolist(), 1, board), 1)
        if self._progress < 1:
            onward = _eased((self._progress - TRAVEL) / (1 - TRAVEL))
            markers = [between(here, ahead, onward) for here, ahead in zip(counters, markers, strict=True)]
            counters = [between(start, end, self.now + 1) for start, end in zip(past[-1], counters, strict=False)]
        bright = self._bright_ships(board)
        for index in sorted(shown, key=bright.__contains__):
            if self._whole_tracks or len(board.ships) <= CROWD:
                trail = [*(points[index] for points in past if index < len(points)), counters[index]]
                self._draw_trail(canvas, board, index, trail, index in bright)
            if board.ships[index].fighting and not (self.markers_hidden and index == 0):
                self._draw_vector(canvas, board, index, counters[index], markers[index], index in bright)
        moving = {n: markers[n] for n in shown if board.ships[n].fighting and markers[n] != counters[n]}
        self.markers = fanned(moving, 8)
        if self.markers_hidden:
            self.markers.pop(0, None)
        self.counters = parted({index: counters[index] for index in shown}, self.radius)
        self._draw_markers(canvas, board, bright)
        self.labels.taken.take(*[square(at, 10) for at in draw_missiles(canvas, camera, board, self.now)])
        seen = camera.rect.inflate(4 * self.radius, 4 * self.radius)
        for index, at in sorted(self.counters.items(), key=lambda item: board.ships[item[0]].fighting):
            if seen.holds(at):
                self._draw_counter(canvas, board, index, counters[index], index in bright, index == selected)

    def _draw_trail(self, canvas: Canvas, board: VectorBoard, index: int, trail: list[Point], bright: bool) -> None:
        """A fleet's trails are short, and a ship that recedes has none."""
        theme = canvas.theme
        ship = board.ships[index]
        colour = theme.side(ship.side)
        if self._whole_tracks:
            canvas.lines(trail, theme.wash(colour, 0.8))
            for point in trail[:-1]:
                canvas.circle(point, 2, colour)
        elif bright and ship.fighting:
            trail = trail if len(board.ships) < FLEET else trail[-3:]
            for age, (start, end) in enumerate(pairwise(trail), 1):
                faded = theme.wash(colour, 0.1 + 0.3 * age / len(trail))
                canvas.line(start, end, faded)
                canvas.circle(start, 2, faded)

    def _draw_vector(
        self, canvas: Canvas, board: VectorBoard, index: int, counter: Point, marker: Point, bright: bool
    ) -> None:
        """With this turn's thrust the vector makes a triangle, whose faint side is the old vector."""
        theme = canvas.theme
        is_slight = len(board.ships) > CROWD and not (bright and self.focus)
        if is_slight and not (canvas.clip.holds(counter) or canvas.clip.holds(marker)):
            return
        colour = theme.wash(self._colour_of(theme, board.ships[index], bright), 0.85)
        if is_slight:
            canvas.lines([counter, marker], theme.wash(colour, 0.6), smooth=False)
            return
        canvas.dashed(counter, marker, colour, 1.7 if bright else 1)
        if bright:
            self.labels.avoided += [square(between(counter, marker, share), 5) for share in (0.3, 0.5, 0.7)]
        x, y = centre(board.fleet.thrust.item(index, 0), board.fleet.thrust.item(index, 1))
        if x or y:
            pitch = self.camera.zoom / 2 if self.steady else self.camera.zoom
            start = marker[0] - x * pitch, marker[1] - y * pitch
            tip = short_of(start, marker, min(8, math.dist(start, marker) / 3))
            canvas.line(counter, start, theme.wash(colour, 0.4))
            canvas.arrow(start, tip, theme.thrust if bright else theme.wash(theme.thrust, 0.4), 2 if bright else 1)
            canvas.circle(start, 3.5, colour)

    def _draw_markers(self, canvas: Canvas, board: VectorBoard, bright: Collection[int]) -> None:
        small = max(6.5, self.radius * 0.45)
        seen = self.camera.rect.inflate(4 * small, 4 * small)
        for index, at in self.markers.items():
            if seen.holds(at):
                ship = board.ships[index]
                heading = 60 * board.fleet.facing.item(index)
                colour = self._colour_of(canvas.theme, ship, index in bright)
                canvas.pointer(toward(at, heading, small + 10), heading, 11, colour)
                draw_badge(canvas, at, index, ship.side, small, hollow=True, colour=colour)
                self.labels.taken.take(square(at, small + 4))

    def _draw_counter(
        self, canvas: Canvas, board: VectorBoard, index: int, true_place: Point, bright: bool, selected: bool
    ) -> None:
        """A counter that has been pushed aside by its neighbours is tied to its true place."""
        ship = board.ships[index]
        theme = canvas.theme
        radius = self.radius
        at = self.counters[index]
        colour = self._colour_of(theme, ship, bright)
        crowded = len(board.ships) > CROWD
        is_armoured = self._shows_armour(board, index) and bright
        self.labels.add_ship(at, radius * (1.3 if is_armoured else 1.1))
        if self.labels.lit and square(at, radius).overlaps_any(self.labels.lit):
            canvas.circle(at, radius * 1.2, theme.ground)
        if selected and not is_armoured:
            canvas.circle(at, radius + 5, theme.wash(theme.ink, 0.45), 1)
        if not crowded and math.dist(at, true_place) > radius / 3:
            canvas.line(at, true_place, colour)
            canvas.circle(true_place, 2.5, colour)
        facing = board.fleet.facing.item(index)
        heading = 60.0 * facing
        move = self.playback.playing
        if isinstance(move, events.Move) and self._progress < TRAVEL and index in move.steps and not crowded:
            heading = draw_manoeuvre(canvas, ship, at, facing, radius, move.steps[index], self._progress / TRAVEL)
        if not self.still:
            at = jolted(self.playback, index, at, radius)
        draw_ship(canvas, ship, at, round(heading / 3) * 3, radius, colour, None if crowded else self._clock)
        if is_armoured:
            plating = theme.wash(theme.ink if selected else colour, 0.6)
            draw_armour(canvas, ship, at, round(heading / 3) * 3, radius, plating)

    def _shows_armour(self, board: VectorBoard, index: int) -> bool:
        """It shows on a ship that has an armed enemy, and in a fleet only on the deciding ship and its target."""
        matters = len(board.ships) < FLEET or index in (self.focus or ())[:2]
        if self._whole_tracks or not (matters and board.ships[index].fighting):
            return False
        return any(board.ships[enemy].design.armed for enemy in board.enemies(index))

    def name_armour(self, canvas: Canvas, board: VectorBoard) -> None:
        """Give each face's thickness. A fleet has no room for the figures."""
        for index in self.counters if len(board.ships) < FLEET else ():
            if self._shows_armour(board, index) and self._progress == 1:
                heading = 60 * board.fleet.facing.item(index)
                name_armour(canvas, self.labels, board.ships[index], self.counters[index], heading, self.radius)

    @property
    def _clock(self) -> float:
        """The moves that have been made, and a share of any that is playing."""
        board = self.playback.board
        moves = self.playback.recent(events.Move, 1)
        return 0 if self.still else (moves[0].turn if moves else board.turn - 1) + self.now

    def draw_names(self, canvas: Canvas, board: VectorBoard, with_news: bool = True) -> None:
        """Draw each ship's plate, with its news. In a crowd, only those that matter now have one."""
        bright = self._bright_ships(board)
        news = self.playback.news.news if with_news and not self._whole_tracks else {}
        places = {index: at for index, at in self.counters.items() if self.camera.rect.holds(at)}
        places |= {index: at for index, at in self._at_the_edge.items() if index in (self.focus or ())}
        named = list(places)
        if self.markers_hidden:
            named = [index for index in named if index != 0]  # its plate would be in the way of the triangle
        if len(board.ships) > CROWD:
            named = [index for index in named if index in bright] if len(bright) <= CROWD else []
        named = [index for index in named if board.ships[index].fighting or index in news or len(board.ships) < FLEET]
        plates = []
        for index in sorted(named, key=lambda index: (index not in bright, index not in news)):
            lines = news_lines(news.get(index), canvas.theme, 4 if index in bright else 2)
            plates.append(Nameplate(canvas, board.ships[index], index, lines, index in bright))
        numbered = places.keys() - self._at_the_edge.keys() if len(board.ships) > 2 else set()
        draw_plates(canvas, self.labels, plates, places, self.radius * 1.3 + 2, numbered)
        name_places(canvas, self.camera, board, self.now, self.labels)

    def draw_pointers(self, canvas: Canvas, selected: int) -> None:
        """Mark the nearest ships that are off the map's edge, where they can be picked, and the objective."""
        board = self.playback.board
        rect = self.camera.rect
        focus = self.focus or ()
        away = [index for index, at in self.counters.items() if not rect.holds(at) and board.ships[index].fighting]
        middle = rect.center
        away.sort(key=lambda index: (index not in focus, math.dist(middle, self.counters[index])))
        for index in away[:MOST_POINTERS]:
            ship = board.ships[index]
            colour = canvas.theme.side(ship.side)
            if edge := point_to(canvas, self.labels, rect, self.counters[index], colour):
                draw_badge(canvas, edge, index, ship.side, 9)
                self.markers[index] = self._at_the_edge[index] = edge
        place = next_place(board, selected)
        if place and (edge := point_to(canvas, self.labels, rect, self.camera.point(place), canvas.theme.accent)):
            q, r = board.fleet.position_of(selected)
            canvas.circle(edge, 7, canvas.theme.accent, 2)
            self.labels.tag(canvas, f"Goal, {length(place[0] - q, place[1] - r)} hexes", edge, 12, canvas.theme.accent)
