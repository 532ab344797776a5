"""What the teacher shows the class: a vote, a race or one pupil's flight."""

import math
from functools import partial

from game.drawing.hexes.chart import Chart
from game.drawing.hexes.scenery import draw_landmarks, name_places
from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.engine.view import Onlooker
from game.folders import asset
from game.play.battle import Battle
from game.rules.vector.board import VectorBoard
from game.school.classroom import Classroom, Phase, Vote
from game.school.desks import Desk
from game.school.entries import RIGHT
from game.school.race import Race, course
from game.ui.watch import Watch
from game.window.app import App
from game.window.classroom.vote import VoteMap
from game.window.controls import Controls, Row, Style
from game.window.modes import open_mode
from game.window.school.race import MOST_NAMED, colour_of, draw_rival, whole_course
from game.window.screens.dialogs import Question
from game.window.vector.mode import VectorMode

PANEL = 340


class Show:
    """It fills the teacher's screen beneath a bar, which has its title and its buttons."""

    def __init__(self, room: Classroom) -> None:
        self.room = room

    def update(self, seconds: float) -> bool:
        return False

    def draw(self, ui: Controls, rect: Rect, bar: Row) -> None:
        raise NotImplementedError


def _split(ui: Controls, rect: Rect) -> tuple[Rect, Rect]:
    """The map, and the inside of a panel beside it."""
    row = Row(rect)
    panel = row.take_last(PANEL, 0)
    ui.box(panel, ui.theme.panel)
    return row.rest, panel.inflate(-32, -24)


def _draw_title(ui: Controls, bar: Row, title: str) -> None:
    ui.text(title, bar.rest.midleft, 20, face="bold", anchor="midleft", width=bar.rest.w)


def draw_pause_button(ui: Controls, bar: Row, room: Classroom) -> None:
    label = "Let them go on" if room.paused else "Pause everyone"
    style: Style = "primary" if room.paused else "plain"
    ui.button(bar.take_last(130), label, partial(room.pause, not room.paused), key="Space", style=style, name="Pause")


class VoteShow(Show):
    def __init__(self, room: Classroom, vote: Vote) -> None:
        super().__init__(room)
        self.vote = vote
        self.map = VoteMap(vote)

    def update(self, seconds: float) -> bool:
        return self.map.update(seconds)

    def draw(self, ui: Controls, rect: Rect, bar: Row) -> None:
        vote = self.vote
        room = self.room
        ui.button(bar.take_last(120), "End the vote", room.end_vote, key="Esc")
        onward = partial(ui.button, bar.take_last(170), key="Enter", style="primary", name="Onward")
        if vote.phase is Phase.VOTING:
            onward("Show the guesses", partial(setattr, vote, "phase", Phase.GUESSES))
        elif vote.phase is Phase.GUESSES:
            onward("Show the truth", partial(setattr, vote, "phase", Phase.TRUTH))
        elif vote.has_a_next_turn:
            onward("The next turn", partial(room.start_vote, vote.lesson, vote.turn + 1))
        _draw_title(ui, bar, f"{vote.lesson.title}, turn {vote.turn}")
        board, panel = _split(ui, rect)
        self.map.draw(ui, board)
        top = ui.text(self.map.question, panel.topleft, 22, face="bold", width=panel.w, wrap=True).bottom + 14
        present = sum(desk.present or desk.learner in vote.guesses for desk in room.all_desks())
        top = ui.text(f"{len(vote.guesses)} of {present} have voted", (panel.x, top), 20, ui.theme.thrust).bottom + 14
        if vote.phase is Phase.TRUTH:
            with ui.clipped(panel):
                self._draw_verdicts(ui, panel, top)

    def _draw_verdicts(self, ui: Controls, panel: Rect, top: float) -> None:
        for verdict, count in self.vote.verdicts().most_common():
            colour = ui.theme.accent if verdict == RIGHT else ui.theme.ink
            top = ui.text(f"{count}: {verdict}", (panel.x, top), 18, colour, "bold").bottom
            explanation = asset("predictions")[verdict]
            top = ui.text(explanation, (panel.x, top), 14, ui.theme.dim, width=panel.w, wrap=True).bottom + 8


class RaceShow(Show):
    def __init__(self, room: Classroom, race: Race, app: App) -> None:
        super().__init__(room)
        self.app = app
        self.race = race
        self.chart = Chart(Playback(Battle(course()).account(Onlooker.PUBLIC), VectorBoard))

    def draw(self, ui: Controls, rect: Rect, bar: Row) -> None:
        race = self.race
        room = self.room
        if race.over:
            ui.button(bar.take_last(160), "Back to the class", partial(room.set_task, None), key="Esc")
            ui.button(bar.take_last(120), "Race again", room.start_race)
        else:
            asking = Question(
                self.app, "End the race?", "Those who are still flying will not finish.", "End it", race.end
            )
            ui.button(bar.take_last(130), "End the race", partial(self.app.open, asking))
            draw_pause_button(ui, bar, room)
        left = math.ceil(room.race_seconds_left)
        _draw_title(ui, bar, race.verdict() if race.over else f"{course().title}: {left // 60}:{left % 60:02} to go")
        board, _ = _split(ui, rect)
        chart = self.chart
        chart.camera.rect = board
        chart.camera.frame(whole_course(), at_once=True)
        with ui.clipped(board):
            chart.draw_ground(ui)
            draw_landmarks(ui, chart.camera, chart.playback.board, 0, None)
            name_places(ui, chart.camera, chart.playback.board, 0, chart.labels)
            for line, (_, racer) in reversed(list(enumerate(race.standings()))):
                name = racer.name if line < MOST_NAMED and len(racer.track) > 1 else ""
                draw_rival(ui, chart, racer.track, len(racer.track), name, colour_of(ui.theme, race, racer))


class FlightShow(Show):
    """It follows the pupil as they fly, and on to their next flight."""

    def __init__(self, room: Classroom, desk: Desk) -> None:
        super().__init__(room)
        self.desk = desk
        self._open_the_flight()

    def _open_the_flight(self) -> None:
        assert self.desk.flight
        self.battle = self.desk.flight
        self._step = Watch(lambda: self.battle.step)
        account = self.battle.account(Onlooker.PUBLIC)
        self.mode = open_mode(self.battle.rules.name, account, len(account))
        if isinstance(self.mode, VectorMode):
            self.mode.for_flying_alone()
            self.mode.graphs_share = 0.42
            self.mode.chart.trail = self.battle.board.turn_limit
            self.mode.whole_view = self.desk.lesson.extent if self.desk.lesson else []

    def update(self, seconds: float) -> bool:
        playback = self.mode.playback
        if self.battle is not self.desk.flight:
            self._open_the_flight()
            return True
        news = self._step.changed()
        if news and playback.shown >= len(playback.account):  # a move has been taken back
            playback.seek(len(playback.account))
        if isinstance(self.mode, VectorMode) and self.desk.lesson:
            self.mode.chart.markers_hidden = self.desk.lesson.is_predicted(self.battle)
        begun = playback.advance(seconds)
        return self.mode.scene.update(seconds, begun) or bool(begun) or not playback.caught_up or news

    def draw(self, ui: Controls, rect: Rect, bar: Row) -> None:
        ui.button(bar.take_last(160), "Back to the class", partial(setattr, self.room, "projected", None), key="Esc")
        ui.button(bar.take_last(130), "From the start", partial(self.mode.playback.seek, 0))
        _draw_title(ui, bar, f"{self.desk.learner}: {self.battle.scenario.title}")
        self.mode.draw(ui, rect, None)
