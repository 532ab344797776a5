"""Beams, hits and debris. They are for show, and never touch the battle."""

import random
from dataclasses import dataclass

import pymunk

from game.drawing.beams import draw_playing
from game.drawing.canvas import Canvas
from game.drawing.hexes.chart import Chart
from game.drawing.sprites import outline
from game.engine import events
from game.engine.events import Event
from game.rules.vector.board import VectorBoard
from game.space.hexes import centre

DEBRIS_SECONDS = 2.2
TURNS_PER_SECOND = 0.6
MOST_WRECKS = 6


@dataclass
class Wreck:
    """A ship's outline broken into shards, which keep its momentum between them. Lengths are in hexes."""

    space: pymunk.Space
    shards: list[pymunk.Poly]
    side: int
    age: float = 0


def break_up(board: VectorBoard, index: int, size: float) -> Wreck:
    space = pymunk.Space()
    shards = []
    dice = random.Random(index)
    angle = board.fleet.facing.item(index) * 60
    hull = outline(board.ships[index].design.silhouette)
    corners = [pymunk.Vec2d(*point).rotated_degrees(angle) * size for point in hull]
    for first, second in zip(corners, corners[1:] + corners[:1], strict=True):
        middle = (first + second) / 3
        body = pymunk.Body()
        body.position = middle + centre(*board.fleet.position_of(index))
        shard = pymunk.Poly(body, [(corner - middle) * 0.9 for corner in (first, second, (0, 0))], radius=0.01)
        shard.density = 1
        shard.elasticity = 0.5
        space.add(body, shard)
        body.velocity = middle.normalized() * size * dice.uniform(1, 4)
        body.angular_velocity = dice.uniform(-7, 7)
        shards.append(shard)
    bodies = list(space.bodies)
    drift = sum((body.velocity * body.mass for body in bodies), pymunk.Vec2d(0, 0)) / sum(body.mass for body in bodies)
    for body in bodies:
        body.velocity += centre(*board.fleet.velocity_of(index)) - drift
    return Wreck(space, shards, board.ships[index].side)


class Effects:
    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self.wrecks: list[Wreck] = []

    def update(self, seconds: float, begun: list[Event]) -> bool:
        chart = self.chart
        showing = bool(self.wrecks)
        for event in begun if chart.camera.zoom and not chart.still else ():
            if isinstance(event, events.Out) and event.wrecked and len(self.wrecks) < MOST_WRECKS:
                self.wrecks.append(break_up(chart.playback.board, event.ships[0], chart.radius / chart.camera.zoom))
        if seconds:
            for wreck in self.wrecks:
                wreck.age += seconds
                wreck.space.step(seconds * TURNS_PER_SECOND)
        self.wrecks = [wreck for wreck in self.wrecks if wreck.age < DEBRIS_SECONDS]
        return showing

    def draw(self, canvas: Canvas) -> None:
        chart = self.chart
        theme = canvas.theme
        for wreck in self.wrecks:
            x, y = chart.camera.zero(wreck.age * TURNS_PER_SECOND)
            zoom = chart.camera.zoom
            colour = theme.wash(theme.side(wreck.side), 1 - (wreck.age / DEBRIS_SECONDS) ** 2)
            for shard in wreck.shards:
                assert shard.body
                corners = map(shard.body.local_to_world, shard.get_vertices())
                canvas.polygon([(x + corner.x * zoom, y + corner.y * zoom) for corner in corners], colour)
        draw_playing(canvas, chart.playback, chart.counters, chart.radius, chart.still)
