"""The class race, as one racer flies it. The others are shown where they were on the same turn."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from game.drawing.canvas import Canvas, between
from game.drawing.hexes.chart import Chart
from game.drawing.rect import Rect
from game.drawing.theme import Colour, Theme
from game.engine import events
from game.records.motion import Motion
from game.school.desks import Desk
from game.school.lesson import scale_of
from game.school.race import Race, Racer, course
from game.space.hexes import DIRECTIONS, Hex
from game.ui.watch import Watch
from game.window.app import App
from game.window.controls import Action, Controls, DrawnDialog
from game.window.school.flight import Flight

MOST_NAMED = 8  # rivals on the map


def whole_course() -> list[tuple[Hex, int]]:
    side = course().sides[0]
    places = [side.ships[0].position, *side.objectives[0].places]
    return [((q + 3 * dq, r + 3 * dr), 0) for q, r in places for dq, dr in DIRECTIONS]


def colour_of(theme: Theme, race: Race, racer: Racer) -> Colour:
    return theme.side(1 + list(race.racers).index(racer.name) % (len(theme.sides) - 1))


def draw_rival(canvas: Canvas, chart: Chart, track: Sequence[Hex], moves: float, name: str, colour: Colour) -> None:
    """Draw a rival where it was after so many moves, or at the end of its track if it has made fewer."""
    moves = min(moves, len(track) - 1)
    points = chart.camera.points(track[: int(moves) + 2])
    at = between(points[int(moves)], points[-1], moves % 1)
    canvas.lines([*points[: int(moves) + 1], at], canvas.theme.wash(colour, 0.4))
    canvas.circle(at, 4, colour)
    if name:
        chart.labels.note(canvas, name, at, 7, colour, 12)


def draw_standings(canvas: Canvas, rect: Rect, race: Race, size: float, own: Racer | None = None) -> float:
    """Draw as many places as fit, always including that of `own`. Return the bottom."""
    theme = canvas.theme
    pitch = size * 1.5
    standings = race.standings()
    shown = standings[: max(1, int(rect.h // pitch))]
    mine = next((each for each in standings if each.racer is own), None)
    if mine and mine not in shown:
        shown[-1] = mine
    for line, (place, racer) in enumerate(shown):
        y = rect.y + pitch * line
        colour = theme.side(0) if racer is own else colour_of(theme, race, racer)
        canvas.text(str(place), (rect.x + 1.4 * size, y), size, theme.dim, anchor="topright")
        progress = canvas.text(
            racer.progress(),
            (rect.right, y),
            size,
            theme.dim if racer.seconds is None else theme.ink,
            anchor="topright",
        )
        canvas.text(racer.name, (rect.x + 2 * size, y), size, colour, "bold", width=progress.x - rect.x - 2.4 * size)
    return rect.y + pitch * len(shown)


class RaceScreen(Flight):
    hinted = False

    def __init__(self, app: App, desk: Desk, race: Race, pass_on: Callable[[], bool] | None = None) -> None:
        """At one screen, `pass_on` is called after each move, and returns whether another racer has taken it."""
        self.race = race
        self.racer = race.enter(desk.learner)
        super().__init__(app, self.racer.battle, desk)
        assert self.map
        self.map.whole_view = whole_course()
        self.map.shows_physics = False
        self.playback.seek(len(self.playback.account))
        self.pass_on = pass_on
        self.again: Action | None = None  # another race
        self.stage.card = self._draw_card
        self._changes = Watch(lambda: race.version)
        self._has_moved = False

    def update(self, seconds: float) -> bool:
        news = self._changes.changed()
        if self.race.over and not self.over:
            self.prompt = None
            self.over = True
            self.show_result()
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
        """The motion of each racer who plays at this screen."""
        return [(each.name, each.motion) for each in (self.race.racers.values() if self.pass_on else [self.racer])]

    def conclude(self) -> None:
        if self.pass_on:
            self.race.end()

    def show_result(self) -> None:
        self.app.open(RaceResult(self.app, self))

    def draw_on_board(self, ui: Controls) -> None:
        assert self.map
        chart = self.map.chart
        race = self.race
        moves = len(self.playback.recent(events.Move, self.battle.board.turn)) + chart.now
        with ui.clipped(chart.camera.rect):
            if race.best:
                draw_rival(ui, chart, race.best.track, moves, "the best so far" if moves else "", ui.theme.faint)
            for place, (_, racer) in enumerate(race.standings()):
                if racer is not self.racer:
                    name = racer.name if place < MOST_NAMED and moves else ""
                    draw_rival(ui, chart, racer.track, moves, name, colour_of(ui.theme, race, racer))

    def _draw_card(self, ui: Controls, rect: Rect) -> float:
        theme = ui.theme
        y = ui.text(f"{self.racer.name} to fly", rect.topleft, 20, theme.side(0), "bold", width=rect.w).bottom + 4
        y = ui.text(course().briefing, (rect.x, y), 13, width=rect.w, wrap=True).bottom + 4
        y = ui.text(scale_of(self.battle.board), (rect.x, y), 12, theme.dim, width=rect.w, wrap=True).bottom + 10
        y = ui.text("STANDINGS", (rect.x, y), 11, theme.accent, "bold").bottom + 4
        return draw_standings(ui, Rect(rect.x, y, rect.w, rect.bottom - y - 110), self.race, 13, self.racer)


class RaceResult(DrawnDialog):
    """It keeps up with those who are still flying."""

    def __init__(self, app: App, screen: RaceScreen) -> None:
        super().__init__(app)
        self.screen = screen
        self._changes = Watch(lambda: screen.race.version)

    def update(self, seconds: float) -> bool:
        return self._changes.changed()

    def draw(self, ui: Controls) -> None:
        screen = self.screen
        race = screen.race
        title = race.verdict() if race.over else "Others are still flying"
        body, row = self.frame(ui, title, 560, min(360, 24 * len(race.standings())), "See the board")
        draw_standings(ui, body, race, 16, None if screen.pass_on else screen.racer)
        ways = ({"Race again": screen.again} if screen.again else {}) | screen.ways_to_look_back()
        for label, action in ways.items():
            ui.button(row.take(ui.measure(label)[0] + 30), label, action)


def race_at_one_screen(app: App, desk: Desk, names: list[str]) -> None:
    """The racers take turns, a move at a time."""
    race = Race(desk.logbook)
    screens: list[RaceScreen] = []

    def pass_on(number: int) -> bool:
        others = (screens[(number + step) % len(screens)] for step in range(1, len(screens)))
        following = next((each for each in others if each.battle.result is None), None)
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
