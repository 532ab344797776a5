"""A class vote: everyone clicks a prediction, and the projector shows the guesses, unnamed, and then the truth."""

from collections import Counter

from game.drawing.canvas import Point
from game.drawing.hexes.chart import Chart
from game.drawing.hexes.guesses import draw_guess, draw_last_move
from game.drawing.hexes.physics import Physics
from game.drawing.labels import square
from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.engine.view import Onlooker
from game.rules.vector.board import VectorBoard
from game.rules.vector.movement import check_plot, lay_plot
from game.rules.vector.orders import PlotOrder
from game.school.classroom import Phase, Vote
from game.school.entries import RIGHT
from game.school.lesson import last_move
from game.space.hexes import Hex
from game.ui.watch import Watch
from game.window.app import App
from game.window.controls import Controls, DrawnScreen, Spot
from game.window.school.predicting import BUILDING_SECONDS


class VoteMap:
    def __init__(self, vote: Vote) -> None:
        self.vote = vote
        account = vote.battle.account(Onlooker.PUBLIC)
        self.chart = chart = Chart(Playback(account, VectorBoard, len(account)))
        chart.markers_hidden = True
        chart.camera.closest_framing = 70
        self.physics = Physics(chart)
        self.plotted: VectorBoard = vote.battle.fork(0).board
        plot = check_plot(self.plotted, 0, PlotOrder.parse(self.plotted, vote.order))
        lay_plot(self.plotted, plot)
        has_turned = self.plotted.fleet.facing.item(0) != vote.battle.board.fleet.facing.item(0)
        nose = ", and its nose has already turned" if has_turned else ""
        self.question = f"The ship's plot is “{vote.order}”{nose}. Where will it be a turn from now?"
        if vote.lesson.ridden is not None:
            self.question = f"Seen from the grid. {self.question}"
        self._built = 0.0

    def update(self, seconds: float) -> bool:
        if self.vote.phase is not Phase.TRUTH or self._built >= 1:
            return False
        self._built = min(1, self._built + seconds / BUILDING_SECONDS)
        return True

    def draw(self, ui: Controls, rect: Rect, pupil: str | None = None) -> None:
        """A pupil sees their own guess. The projector has everyone's, once the vote is closed."""
        vote = self.vote
        chart = self.chart
        camera = chart.camera
        board = chart.playback.board
        theme = ui.theme
        camera.rect = rect
        tally = vote.tally() if pupil is None and vote.phase is not Phase.VOTING else Counter()
        camera.frame([(place, 0) for place in (*vote.lesson.around_the_ship(board), *tally)], at_once=True)
        with ui.clipped(rect):
            chart.draw_ground(ui)
            draw_last_move(ui, camera, board.fleet.position_of(0), last_move(vote.battle))
            chart.draw_ships(ui, self.plotted)
            if pupil in vote.guesses:
                draw_guess(ui, chart, vote.guesses[pupil].clicked, "your guess", theme.thrust)
            self._draw_tally(ui, tally)
            if vote.phase is Phase.TRUTH:
                self.physics.draw_triangle(ui, self.plotted, 0, self._built)
            if self._built >= 1:
                draw_guess(ui, chart, self.plotted.fleet.marker_of(0), "it goes here", theme.accent)

    def _draw_tally(self, ui: Controls, tally: Counter[Hex]) -> None:
        camera = self.chart.camera
        for place, count in tally.items():
            at = camera.point(place, 1)
            radius = max(11, camera.zoom * 0.46 * (count / max(tally.values())) ** 0.5)
            ui.circle(at, radius, ui.theme.side(1))
            ui.text(str(count), at, max(14, radius), ui.theme.ground, "bold", "center")
            self.chart.labels.taken.append(square(at, radius))


class Voting(DrawnScreen):
    """A pupil's screen."""

    def __init__(self, app: App, vote: Vote, pupil: str) -> None:
        super().__init__(app)
        self.vote = vote
        self.pupil = pupil
        self.map = VoteMap(vote)
        self._phase = Watch(lambda: vote.phase)

    def update(self, seconds: float) -> bool:
        news = self._phase.changed()
        return self.map.update(seconds) or news

    def _cast(self, point: Point) -> None:
        self.vote.cast(self.pupil, self.map.chart.camera.hex_under(point, 1))

    def _advice(self) -> str:
        guess = self.vote.guesses.get(self.pupil)
        if self.vote.phase is Phase.VOTING:
            return (
                "Your vote is in. Click again to change it." if guess else "Click a hex. The projector shows no names."
            )
        return guess.explanation if guess and self.vote.phase is Phase.TRUTH else "The vote is closed."

    def draw(self, ui: Controls) -> None:
        area = ui.area
        theme = ui.theme
        board = Rect(0, 90, area.w, area.h - 90)
        ui.spot(Spot(board, "board", click=self._cast))
        self.map.draw(ui, board, self.pupil)
        ui.box(Rect(0, 0, area.w, 90), theme.panel)
        ui.text(self.map.question, (24, 14), 19, face="bold", width=area.w - 48)
        guess = self.vote.guesses.get(self.pupil)
        colour = theme.dim
        if guess and self.vote.phase is Phase.TRUTH:
            colour = theme.accent if guess.verdict == RIGHT else theme.danger
        ui.text(self._advice(), (24, 52), 15, colour, width=area.w - 48)
