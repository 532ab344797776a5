"""The figures and the graphs of a ship's motion."""

from collections.abc import Sequence
from functools import partial

from game.drawing.graphs import Graph, draw_graphs, graphs_of, speed_graph
from game.drawing.hexes.physics import Physics
from game.drawing.theme import Theme
from game.rules.vector.board import VectorBoard
from game.ui.nodes import Node
from game.ui.room import Room
from game.ui.widgets import board, button, column, heading, row, text

SPEED_GRAPH = 140  # its height
_GRAPHS = "Position", "Velocity", "Acceleration"


def _board_of(id: str, label: str, graphs: Sequence[Graph], caption: str = "", height: float = 0) -> Node:
    words = [*([caption] if caption else []), *(line for graph in graphs for line in graph.in_words())]
    draw = partial(draw_graphs, graphs=graphs, caption=caption)
    return board(id, label, draw, words, height=height, grow=0 if height else 1)


class Instruments:
    def __init__(self, physics: Physics) -> None:
        self.physics = physics
        self.figures_open = True
        self.graph = 1  # the one that shows where there is no room for all

    def _toggle_figures(self) -> None:
        self.figures_open = not self.figures_open

    def _choose_graph(self, number: int) -> None:
        self.graph = number

    def figures(self, theme: Theme, drafted: VectorBoard, index: int, plotting: bool, beside: Node) -> Node:
        """The figures fold away behind one button, which has another `beside` it."""
        physics = self.physics
        label = text("Figures", grow=1)
        top = row(button("Figures", "Figures", self._toggle_figures, label, opened=self.figures_open, grow=1), beside)
        if not self.figures_open:
            return column(top)
        lines = [
            row(text(name, "dim", width=96), text(value, grow=1, width=130), align="start", gap=0, wrap=True)
            for name, value in physics.readout(drafted, index, plotting)
        ]
        speed = speed_graph(physics.motion(index), theme, physics.chart.steady)
        return column(
            top,
            column(heading(physics.frame_in_words(index), 3, "accent"), lines, gap=2),
            _board_of("speed", "Graph of the speed", [speed], height=SPEED_GRAPH),
        )

    def graphs(self, room: Room, theme: Theme, index: int, buttons: Sequence[Node]) -> Node:
        """A laptop has all three side by side. A smaller screen has one at a time."""
        physics = self.physics
        steady = physics.chart.steady
        graphs = graphs_of(physics.motion(index), theme, steady, physics.compared)
        caption = f"{physics.frame_in_words(index)}."
        if physics.compared:
            caption += " Steady burns; dashed, kicks." if steady else " Kicks; dashed, steady burns."
        if room.wide:
            top = row(text(caption, "dim", grow=1), buttons, pad=4)
            return column(top, _board_of("graphs", "Graphs of the motion", graphs), gap=0, fill="panel")
        choices = [
            button(f"Graph: {name}", name, partial(self._choose_graph, number), chosen=number == self.graph, grow=1)
            for number, name in enumerate(_GRAPHS)
        ]
        chosen = _board_of("graphs", "Graph of the motion", [graphs[self.graph]], caption)
        return column(row(choices, buttons, gap=2, pad=4, wrap=True), chosen, gap=0, fill="panel")
