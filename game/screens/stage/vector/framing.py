"""What the map's camera keeps in view, until the player takes it over."""

from functools import partial

from game.drawing.canvas import Point
from game.drawing.hexes.chart import Chart
from game.engine import events
from game.rules.vector.board import VectorBoard
from game.rules.vector.landmarks import next_place
from game.rules.vector.preview import corners_of_reach, rim_of_reach
from game.screens.stage.mode import Prompt
from game.screens.stage.vector.plotting import Plotting
from game.space.hexes import Hex, corners

READABLE = 28  # while a ship plots, the view lets distant things go rather than make hexes smaller
TAPPABLE = 22  # or this, on a small map
SMALL_MAP = 480
LEGIBLE = 7  # and at other times, rather than make them smaller than this
ELBOW_ROOM = 2  # hexes round the lit ones, which are kept in view if they can be
FINGER = 40  # the size of hex that a learner's finger can hit
NEIGHBOURS = 12  # that are kept in view if they can be, when not every ship can

Places = list[tuple[Hex, int]]
"""Each is a hex, with the number of moves that will have been made by its time."""


def _round(place: Hex, time: int) -> Places:
    """Return the hexes that a counter at a place spills into."""
    return [(corner, time) for corner in corners(place, 1)]


class Framing:
    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.whole_view: Places = []  # these stay in view
        self.also_in_view: Places = []  # these matter more than any of those, for now
        self.suits_fingers = False  # whether large hexes matter more than the whole view, on a touch screen
        self._framed: object = None
        self._afresh = True  # whether the next framing is the best one, and not the least that will do
        self._framed_in: Point | None = None  # the size that the map then had
        self._followed: list[int] = []  # the ship that last had a decision, and its target

    @property
    def board(self) -> VectorBoard:
        return self.chart.playback.board

    def take_over(self) -> None:
        """Have the camera back from the player."""
        self.chart.camera.automatic = True
        self._framed = None
        self._afresh = True

    def forget(self) -> None:
        self._followed = []
        self.take_over()

    def frame(self, prompt: Prompt | None, touch: bool) -> None:
        """Look to the view at each decision and each move, but never while a player is making up their mind."""
        chart = self.chart
        camera = chart.camera
        occasion = (prompt, camera.rect.size, chart.riding, chart.playback.recent(events.Move, 1), self.also_in_view)
        waiting = prompt is None and isinstance(self._framed, tuple) and self._framed[1:] == occasion[1:]
        if not camera.automatic or occasion == self._framed or waiting:
            return
        self._framed = occasion
        self._afresh |= self._framed_in != camera.rect.size
        self._framed_in = camera.rect.size
        if self.whole_view:
            self._hold_still(prompt, touch)
            return
        if prompt and (focus := prompt.focus()):
            self._followed = focus[:2]
        followed = [index for index in self._followed if index in self.board.in_the_fight()]
        if isinstance(prompt, Plotting):
            self._frame_a_plot(prompt, followed)
        else:
            self._frame_the_ships(followed)
        self._afresh = False

    def _frame_the_ships(self, followed: list[int]) -> None:
        """Their markers are let go before the hexes become hard to read."""
        chart = self.chart
        camera = chart.camera
        places = chart.places()
        if followed and camera.fit(places)[1] < READABLE:
            places = [(place, time) for place, time in places if not time]
        if followed and camera.fit(places)[1] < LEGIBLE:
            places = self._as_many_as_fit([], followed, LEGIBLE)
        if self._afresh:
            camera.frame(places, at_once=chart.still)
        else:
            camera.keep_in_view(places, READABLE, at_once=chart.still)

    def _frame_a_plot(self, prompt: Plotting, followed: list[int]) -> None:
        """All the lit hexes are in view. The view leans toward the rest, as far as that allows."""
        chart = self.chart
        camera = chart.camera
        lit = [(place, 1) for place in rim_of_reach(self.board, prompt.index)]
        needed = self._places_for_a_plot(prompt.index) if chart.markers_hidden else lit
        everything = needed + chart.places()
        wanted = READABLE if min(camera.rect.size) >= SMALL_MAP else TAPPABLE
        if camera.fit(everything)[1] >= wanted:
            if self._afresh:
                camera.frame(everything, at_once=chart.still)
            else:
                camera.keep_in_view(everything, wanted, at_once=chart.still)
            return
        zoom = min(wanted, camera.fit(needed, tightly=True)[1])
        middle, _ = camera.fit(self._as_many_as_fit(needed, followed, zoom))
        fleet = self.board.fleet
        goal = next_place(self.board, prompt.index)
        targets = [corner for index in followed[1:] for corner in _round(fleet.marker_of(index), 1)]
        places = [(goal, 0)] if goal else []
        places += [corner for index in followed[1:] for corner in _round(fleet.position_of(index), 0)] + targets
        places += [(corner, 1) for place, _ in lit for corner in corners(place, ELBOW_ROOM)]
        places += _round(fleet.position_of(prompt.index), 0)
        if camera.fit(needed + targets, tightly=True)[1] >= zoom:
            places += targets
        places += [((q, r - ELBOW_ROOM), 1) for (q, r), _ in lit]  # the key to the shades is at the top
        camera.pan_to(places + needed, middle, zoom, chart.still)

    def _hold_still(self, prompt: Prompt | None, touch: bool) -> None:
        """The view changes only if a ship strays out of it, so that motion looks like motion."""
        camera = self.chart.camera
        moved = len(self.chart.playback.recent(events.Move, self.board.turn))
        whole = [
            (place, moves - moved)
            for place, moves in self.whole_view
            if moves - moved >= -self.chart.trail or self.chart.riding is None
        ]
        needed = [(self.board.fleet.position_of(0), 0), *self.also_in_view]
        if isinstance(prompt, Plotting):
            needed += self._places_for_a_plot(prompt.index)
        if touch and self.suits_fingers and not self.board.result and camera.fit(whole + needed)[1] < FINGER:
            self._frame_for_fingers(whole + needed, self._afresh)
        elif self._afresh:
            camera.frame(whole + needed, at_once=True)
        elif not all(camera.rect.inflate(-24, -24).holds(camera.point(*place)) for place in needed):
            camera.frame(whole + needed, at_once=self.chart.still)
        self._afresh = False

    def _frame_for_fingers(self, whole: Places, afresh: bool) -> None:
        """A small map gives up some of the whole view for larger hexes, but keeps the ships and their goals."""
        chart = self.chart
        camera = chart.camera
        reach = [(place, 1) for place in corners_of_reach(self.board, 0)]
        own = self._places_of([0]) + self.also_in_view
        zoom = min(FINGER, *(camera.fit(places, tightly=True)[1] for places in (reach + own, chart.places())))
        places = [(self.board.fleet.behind(0), -1), *reach, *chart.places(), *own]
        if afresh:
            camera.pan_to(places, camera.fit(whole)[0], zoom, at_once=True)
        else:
            camera.pan_to(places, camera.middle, zoom, at_once=chart.still)

    def _as_many_as_fit(self, needed: Places, followed: list[int], least_zoom: float) -> Places:
        """The first of the followed ships is kept, then the others, and then its neighbours from the nearest."""
        places = needed + self._places_of(followed[:1])
        neighbours = sorted(self.board.in_the_fight(), key=partial(self.board.range, followed[0]))[:NEIGHBOURS]
        for index in (*followed[1:], *neighbours):
            if self.chart.camera.fit(wider := places + self._places_of([index]))[1] >= least_zoom:
                places = wider
        return places

    def _places_of(self, ships: list[int]) -> Places:
        fleet = self.board.fleet
        return [place for index in ships for place in ((fleet.position_of(index), 0), (fleet.marker_of(index), 1))]

    def _places_for_a_plot(self, index: int) -> Places:
        """While a learner predicts, the view must not give the marker away."""
        fleet = self.board.fleet
        q, r = fleet.marker_of(index)
        from_q, from_r = fleet.position_of(index)
        hidden = self.chart.markers_hidden
        places = [(place, 1) for place in corners_of_reach(self.board, index, 1 if hidden else 0)]
        places.append(((from_q, from_r), 0))
        return [*places, ((2 * from_q - q, 2 * from_r - r), -1)] if hidden else places
