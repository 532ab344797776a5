"""A race for up to six at one screen, against the ghost of the best run so far."""

from msgspec.structs import replace

from game.content.catalogue import load_scenario
from game.drawing.canvas import between
from game.drawing.sprites import draw_hull
from game.engine import events
from game.play.battle import Battle
from game.school import logbook
from game.window.app import App
from game.window.controls import Controls
from game.window.screens.battle import BattleScreen
from game.window.vector.mode import VectorMode


def class_race(pupils: int) -> Battle:
    """All start from one hex, and nobody has tactics points, so only the flying differs."""
    race = load_scenario("race")
    side = race.sides[0]
    sides = [
        replace(side, name=f"Pupil {n}", ships=[replace(side.ships[0], name=f"Racer {n}", crew={"tactics": 0})])
        for n in range(1, pupils + 1)
    ]
    return Battle(replace(race, title="Class race", sides=sides))


class Race(BattleScreen):
    delegated = False

    def __init__(self, app: App, pupils: int) -> None:
        super().__init__(app, class_race(pupils))
        self.ghost = logbook.best_race()

    def conclude(self) -> None:
        result = self.battle.result
        account = self.playback.account
        if (
            result
            and result.winner is not None
            and self.battle.board.goals[result.winner].state == "met"
            and not any(isinstance(event, events.Referee) for event in account)
        ):
            moves = [event for event in account if isinstance(event, events.Move)]
            track = [moves[0].start[result.winner], *(move.end[result.winner] for move in moves)]
            name = self.battle.board.sides[result.winner]
            logbook.note(
                logbook.Entry(
                    learner=name, lesson="Class race", kind="race", outcome="passed", turn=len(moves), track=track
                )
            )

    def rematch(self) -> None:
        self.app.close_from(self)
        self.app.open(Race(self.app, len(self.battle.seats)))

    def draw_on_board(self, ui: Controls) -> None:
        assert isinstance(self.mode, VectorMode)
        chart = self.mode.chart
        track = self.ghost.track if self.ghost else []
        if self.ghost and track:
            moved = min(len(self.playback.recent(events.Move, len(track))), len(track) - 1)
            points = chart.camera.points(track[: moved + 1])
            at = between(points[max(0, moved - 1)], points[moved], chart.now + 1)
            with ui.clipped(chart.camera.rect):
                ui.lines([*points[:-1], at], ui.theme.faint)
                draw_hull(ui, at, "station", 0, 9, ui.theme.faint)
                ui.text(f"best: {self.ghost.turn} turns", (at[0], at[1] + 22), 11, ui.theme.dim, anchor="midtop")
