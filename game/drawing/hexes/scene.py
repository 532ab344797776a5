"""The hex map with its ships and effects, framed to hold all that matters."""

from game.drawing.canvas import Canvas
from game.drawing.hexes.chart import Chart
from game.drawing.hexes.effects import Effects
from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.drawing.scene import Scene
from game.engine.events import Event
from game.rules.vector.board import VectorBoard


class HexScene(Scene[VectorBoard]):
    def __init__(self, playback: Playback[VectorBoard]) -> None:
        super().__init__(playback)
        self.chart = Chart(playback)
        self.effects = Effects(self.chart)

    def update(self, seconds: float, begun: list[Event]) -> bool:
        gliding = self.chart.camera.glide(seconds)
        return self.effects.update(seconds, begun) or gliding

    def overview(self, *, whole_tracks: bool) -> None:
        self.chart.show_all(whole_tracks)

    def draw(self, canvas: Canvas, rect: Rect, selected: int = 0) -> None:
        chart = self.chart
        chart.camera.rect = rect
        chart.follow()
        chart.camera.frame(chart.places(), at_once=True)
        with canvas.clipped(rect):
            chart.draw_ground(canvas)
            chart.draw_ships(canvas, self.playback.board)
            self.effects.draw(canvas)
            chart.draw_names(canvas, self.playback.board)
