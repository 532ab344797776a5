"""The class race, as one racer flies it. The others are shown where they were on the same turn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.drawing.canvas import Canvas, between
from game.drawing.hexes.chart import Chart
from game.drawing.theme import Colour, Theme, theme
from game.engine import events
from game.records.motion import Motion
from game.school.desks import Desk
from game.school.lesson import scale_of
from game.school.race import Race, Racer, course
from game.screens.app import App
from game.screens.school.flight import FlightScreen
from game.screens.stage.layout import Panel
from game.space.hexes import DIRECTIONS, Hex
from game.ui.easel import Easel
from game.ui.nodes import Action, Node
from game.ui.room import Room
from game.ui.watch import Watch
from game.ui.widgets import Child, column, heading, row, text

MOST_NAMED = 8  # rivals on the map
RIVAL_COLOURS = len(theme("dark").sides) - 1
MOST_LISTED = 40  # in the standings


def whole_course() -> list[tuple[Hex, int]]:
    side = course().sides[0]
    places = [side.ships[0].position, *side.objectives[0].places]
    return [((q + 3 * dq, r + 3 * dr), 0) for q, r in places for dq, dr in DIRECTIONS]


def _side_of(race: Race, racer: Racer) -> int:
    """Return the side whose colour a rival wears."""
    return 1 + list(race.racers).index(racer.name) % RIVAL_COLOURS


def colour_of(theme: Theme, race: Race, racer: Racer) -> Colour:
    return theme.side(_side_of(race, racer))


def draw_rival(canvas: Canvas, chart: Chart, track: Sequence[Hex], moves: float, name: str, colour: Colour) -> None:
    """Draw a rival where it was after so many moves, or at the end of its track if it has made fewer."""
    moves = min(moves, len(track) - 1)
    points = chart.camera.points(track[: int(moves) + 2])
    at = between(points[int(moves)], points[-1], moves % 1)
    canvas.lines([*points[: int(moves) + 1], at], canvas.theme.wash(colour, 0.4))
    canvas.circle(at, 4, colour)
    if name:
        chart.labels.note(canvas, name, at, 7, colour, 12)


def standings(race: Race, own: Racer | None = None, size: float = 14) -> Node:
    """Each of the leaders has a line, and `own` always does."""
    lines = [
        row(
            text(str(place), "dim", size=size, align="end", width=1.5 * size),
            text(racer.name, 0 if racer is own else _side_of(race, racer), size=size, face="bold", grow=1),
            text(racer.progress(), "dim" if racer.seconds is None else None, size=size, align="end"),
            align="start",
        )
        for line, (place, racer) in enumerate(race.standings())
        if line < MOST_LISTED or racer is own
    ]
    return column(lines, gap=2)


class RaceScreen(FlightScreen):
    hinted = False
    card_title = "Race"

    def __init__(self, app: App, desk: Desk, race: Race, pass_on: Callable[[], bool] | None = None) -> None:
        """At one screen, `pass_on` is called after each move, and returns whether another racer has taken it."""
        self.race = race
        self.racer = race.enter(desk.learner)
        super().__init__(app, self.racer.battle, desk)
        assert self.map
        self.map.framing.whole_view = whole_course()
        self.map.framing.suits_fingers = True
        self.map.shows_physics = False
        self.skip()
        self.pass_on = pass_on
        self.again: Action | None = None  # another race
        self.map.overlays.append(self._draw_rivals)
        self._changes = Watch(lambda: race.version)
        self._has_moved = False

    def update(self, seconds: float) -> bool:
        news = self._changes.changed()
        if self.race.over and not self.over:
            self.prompt = None
            self.over = True
            self.stage.drawer_open = False
        return super().update(seconds) or news

    def take_next_decision(self, deadline: float) -> bool:
        has_moved = self._has_moved
        self._has_moved = False
        if has_moved and self.pass_on and self.pass_on():
            return False
        return super().take_next_decision(deadline)

    def give(self, order: str) -> None:
        if not self.race.over:
            super().give(order)
            self.race.log(self.racer)
            self._has_moved = True

    def undo_barred(self) -> str | None:
        return "In a race, a move stands."

    def motions(self) -> list[tuple[str, Motion]]:
        """Return the motion of each racer who plays at this screen."""
        return [(racer.name, racer.motion) for racer in (self.race.racers.values() if self.pass_on else [self.racer])]

    def conclude(self) -> None:
        if self.pass_on:
            self.race.end()

    def _draw_rivals(self, easel: Easel) -> None:
        assert self.map
        chart = self.map.chart
        race = self.race
        moves = len(self.playback.recent(events.Move, self.battle.board.turn)) + chart.now
        with easel.clipped(chart.camera.rect):
            if race.best:
                draw_rival(easel, chart, race.best.track, moves, "the best so far" if moves else "", easel.theme.faint)
            for place, (_, racer) in enumerate(race.standings()):
                if racer is not self.racer:
                    name = racer.name if place < MOST_NAMED and moves else ""
                    draw_rival(easel, chart, racer.track, moves, name, colour_of(easel.theme, race, racer))

    def card(self) -> Child:
        """Once the racer has finished, the result has the standings."""
        about = [text(course().briefing), text(scale_of(self.battle.board), "dim")]
        if self.over:
            return heading(course().title, 2, "accent"), about
        places = standings(self.race, self.racer)
        return heading(f"{self.racer.name} to fly", 2, 0), about, heading("Standings", 3, "accent"), places

    def panel(self, room: Room) -> Panel:
        panel = super().panel(room)
        if room.wide or self.over:
            return panel
        task = "Fly through the gates in order."
        places = {racer: place for place, racer in self.race.standings()}
        if self.pass_on:
            task = f"{self.racer.name} to fly. {task}"
        elif self.racer.has_moved and self.racer in places:
            task = f"You are in place {places[self.racer]} of {len(places)}."
        return panel._replace(body=[text(task), panel.body])

    def result(self) -> Panel:
        """It keeps up with those who are still flying."""
        race = self.race
        places = standings(race, None if self.pass_on else self.racer, 15)
        ways: dict[str, Action] = {"Race again": self.again} if self.again else {"Finish": self.leave}
        return self.ending(race.verdict() if race.over else "Others are still flying", places, ways)


def race_at_one_screen(app: App, desk: Desk, names: list[str]) -> None:
    """The racers take turns, a move at a time."""
    race = Race(desk.logbook)
    screens: list[RaceScreen] = []

    def pass_on(number: int) -> bool:
        others = (screens[(number + step) % len(screens)] for step in range(1, len(screens)))
        following = next((screen for screen in others if screen.battle.result is None), None)
        if following:
            app.close_from(screens[number])
            app.open(following)
        return following is not None

    def again(number: int) -> None:
        app.close_from(screens[number])
        race_at_one_screen(app, desk, names)

    for number, name in enumerate(names):
        screens.append(RaceScreen(app, replace(desk, learner=name), race, partial(pass_on, number)))
        screens[-1].again = partial(again, number)
    app.open(screens[0])
