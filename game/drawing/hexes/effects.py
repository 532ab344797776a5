"""Beams, hits and debris. They are for show, and never touch the battle."""

from dataclasses import dataclass

from game.drawing.beams import draw_playing
from game.drawing.canvas import Canvas
from game.drawing.hexes.chart import Chart
from game.drawing.hexes.debris import Debris, break_up
from game.engine import events
from game.engine.events import Event

DEBRIS_SECONDS = 2.2
TURNS_PER_SECOND = 0.6
MOST_WRECKS = 6


@dataclass
class Wreck:
    debris: Debris
    side: int
    age: float = 0  # in seconds


class Effects:
    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.wrecks: list[Wreck] = []

    def update(self, seconds: float, begun: list[Event]) -> bool:
        chart = self.chart
        showing = bool(self.wrecks)
        for event in begun if chart.camera.zoom and not chart.still else ():
            if isinstance(event, events.Out) and event.wrecked and len(self.wrecks) < MOST_WRECKS:
                board = chart.playback.board
                debris = break_up(board, event.ships[0], chart.radius / chart.camera.zoom)
                self.wrecks.append(Wreck(debris, board.ships[event.ships[0]].side))
        if seconds:
            for wreck in self.wrecks:
                wreck.age += seconds
                wreck.debris.move(seconds * TURNS_PER_SECOND)
        self.wrecks = [wreck for wreck in self.wrecks if wreck.age < DEBRIS_SECONDS]
        return showing

    def draw(self, canvas: Canvas) -> None:
        chart = self.chart
        theme = canvas.theme
        for wreck in self.wrecks:
            x, y = chart.camera.zero(wreck.age * TURNS_PER_SECOND)
            zoom = chart.camera.zoom
            colour = theme.wash(theme.side(wreck.side), 1 - (wreck.age / DEBRIS_SECONDS) ** 2)
            for shard in wreck.debris.shards:
                canvas.polygon([(x + corner.real * zoom, y + corner.imag * zoom) for corner in shard.corners()], colour)
        draw_playing(canvas, chart.playback, chart.counters, chart.radius, chart.still)
