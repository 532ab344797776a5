"""The main board and a deck plan, side by side or taking turns."""

from typing import Any

from msgspec.structs import replace

from game.drawing.deck import deck_in_view, draw_deck
from game.rules.boarding.fight import Fight
from game.rules.boarding.report import deck_in_words, describe, describe_room
from game.screens.stage.initiative import initiative_strip
from game.screens.stage.mode import Mode, Prompt
from game.screens.stage.squads import Squads
from game.ui.easel import Easel
from game.ui.nodes import Node
from game.ui.parts import out_of_sight
from game.ui.room import Room
from game.ui.widgets import Child, board, button, column, keys, row

LEAST_BOARD = 340  # the width of each of two that stand side by side
FIGHT_SHARE = 1.7  # the deck plan's width against the map's, while the decisions are about it
TOOL = 72, 52  # the corner that a button on the plan covers


def _deck_plan(
    mode: Mode[Any], index: int, prompt: Prompt | None, tool: Node | None, width: float, share: float = 1
) -> Node:
    def draw(easel: Easel) -> None:
        corner = TOOL if tool else (0, 0)
        layout = draw_deck(easel, easel.area, mode.playback, index, mode.settings.reduced_motion, corner)
        if isinstance(prompt, Squads):
            prompt.draw_on_the_plan(easel, layout)
            return
        fight = Fight.aboard(mode.board.ships[index])
        for number, place in enumerate(layout.rooms):
            easel.tip(place, f"{describe_room(fight, number)}.")
        for number, berth in layout.people.items():
            easel.tip(berth.rect, describe(fight, fight.inside.people[number]))

    label = f"Deck plan of {mode.board.ships[index].name}"
    plan = board("deck", label, draw, [" ".join(deck_in_words(mode.board, index))], [tool], grow=1)
    return column(initiative_strip(mode, index, prompt, width), plan, gap=1, grow=share)


def _with_tool(view: Node, tool: Node) -> Node:
    """Return a mode's view with one more button on its first board."""
    first = next(node for node in view.walk() if node.role == "board")

    def rebuilt(node: Node) -> Node:
        return replace(node, children=(*node.children, tool) if node is first else tuple(map(rebuilt, node.children)))

    return rebuilt(view)


class Boards:
    """A deck plan shows during a fight on it, or when it is asked for."""

    def __init__(self, mode: Mode[Any], taken: float) -> None:
        """`taken` is the width of the room that a laptop has no boards in."""
        self.mode = mode
        self.deck_is_asked_for = False
        self._taken = taken
        self._deck_in_front = True  # where there is room for only one board
        self.deck_has_the_board = False  # whether the last view had a deck plan in place of the map
        self._ordered_aboard: bool | None = None  # whether the last decision was about a fight aboard

    def toggle_deck(self) -> None:
        self.deck_is_asked_for = self._deck_in_front = not self.deck_is_asked_for

    def _bring_deck_forward(self) -> None:
        self._deck_in_front = True

    def _leave_deck(self) -> None:
        self.deck_is_asked_for = self._deck_in_front = False

    def _deck_to_show(self, prompt: Prompt | None) -> int | None:
        ships = self.mode.board.ships
        selected = self.mode.selected
        if isinstance(prompt, Squads) and ships[prompt.index].aboard:
            return prompt.index
        if self.deck_is_asked_for and ships[selected].aboard:
            return selected
        return deck_in_view(self.mode.board, selected)

    def _follow(self, prompt: Prompt | None) -> None:
        """The board in front changes when the decisions move to the other one, and not while events play."""
        aboard = isinstance(prompt, Squads)
        if prompt and prompt.wants_its_board and aboard != self._ordered_aboard:
            self._ordered_aboard = self._deck_in_front = aboard

    def view(self, room: Room, prompt: Prompt | None) -> Node:
        self._follow(prompt)
        main = self.mode.view(room, prompt)
        deck = self._deck_to_show(prompt)
        shown: Child
        self.deck_has_the_board = deck is not None and self._deck_in_front
        if deck is None:
            has_a_plan = self.mode.board.ships[self.mode.selected].aboard
            shown = main, keys({"F9": self.toggle_deck}) if has_a_plan else None
        elif room.wide and room.width >= self._taken + 2 * LEAST_BOARD:
            close = button("Close the deck plan", "Close", self._leave_deck, key="F9", spoken="Close the deck plan")
            tool = close if self.deck_is_asked_for else None
            share = FIGHT_SHARE if self._deck_in_front and room.width >= self._taken + 2.5 * LEAST_BOARD else 1
            width = (room.width - self._taken) * share / (share + 1)
            shown = _deck_plan(self.mode, deck, prompt, tool, width, share), main
        elif self._deck_in_front:
            back = button("Show the map", "Map", self._leave_deck, key="F9", spoken="Show the map")
            width = room.width if room.narrow else room.width - min(self._taken, 0.47 * room.width)
            shown = _deck_plan(self.mode, deck, prompt, back, width), out_of_sight(main)
        else:
            shown = _with_tool(main, button("Show the deck plan", "Deck plan", self._bring_deck_forward, key="F9"))
        return row(shown, id="Boards", gap=1, align="stretch", grow=1)
