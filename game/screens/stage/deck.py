"""A ship's deck plan as a board."""

from typing import Any

from msgspec.structs import replace

from game.drawing.deck import draw_deck
from game.drawing.deck_layout import Layout
from game.rules.boarding.fight import Fight
from game.rules.boarding.report import deck_in_words, describe, describe_room
from game.screens.stage.mode import Mode, Prompt
from game.screens.stage.squads import Squads
from game.ui.easel import Easel
from game.ui.nodes import Node
from game.ui.widgets import board

TOOL = 72, 52  # the corner that a button on the plan covers


def deck_plan(mode: Mode[Any], index: int, prompt: Prompt | None, tool: Node | None) -> Node:
    def draw(ui: Easel) -> None:
        ours = prompt.ours if isinstance(prompt, Squads) else []
        corner = TOOL if tool else (0, 0)
        layout = draw_deck(ui, ui.area, mode.playback, index, mode.settings.reduced_motion, corner, ours)
        if isinstance(prompt, Squads):
            prompt.draw_on_the_plan(ui, layout)
        else:
            _lay_tips(ui, layout, Fight.aboard(mode.board.ships[index]))

    label = f"Deck plan of {mode.board.ships[index].name}"
    return board("deck", label, draw, [" ".join(deck_in_words(mode.board, index))], [tool], grow=1)


def _lay_tips(ui: Easel, layout: Layout, fight: Fight) -> None:
    for number, place in enumerate(layout.rooms):
        ui.tip(place, f"{describe_room(fight, number)}.")
    for number, berth in layout.people.items():
        ui.tip(berth.rect, describe(fight, fight.inside.people[number]))


def with_tool(view: Node, tool: Node) -> Node:
    """Return a mode's view with one more button on its first board."""
    first = next(node for node in view.walk() if node.role == "board")

    def rebuilt(node: Node) -> Node:
        return replace(node, children=(*node.children, tool) if node is first else tuple(map(rebuilt, node.children)))

    return rebuilt(view)
