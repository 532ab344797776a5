"""The sandbox: ships that are placed at will, whose engines stay lit, and whose time steps either way."""

from collections import Counter

from game.engine import events
from game.errors import Refusal
from game.folders import ASSETS
from game.play.battle import Battle
from game.play.drafting.edits import detail, edit_of
from game.rules.vector.board import VectorBoard
from game.rules.vector.movement import check_plot, lay_plot
from game.rules.vector.orders import PlotOrder
from game.space.hexes import Hex

MOST_SHIPS = 12


class Sandbox:
    """Each change to the board is a referee's edit."""

    def __init__(self) -> None:
        self.battle = Battle(ASSETS / "sandbox.toml")
        self.burns = Counter[int]()  # each ship's, in every turn until it is changed
        self.turns = Counter[int]()  # the hexsides to starboard that each is to turn next

    def plot_of(self, index: int) -> PlotOrder:
        """Return the turns and the burn that are set for a ship, cut down to what it can do if it is damaged."""
        budgets = self.battle.board.fleet.budgets(index)
        hexsides = self.turns[index] % 6
        turns = ("starboard",) * hexsides if hexsides <= 3 else ("port",) * (6 - hexsides)
        return PlotOrder(turns[: budgets.manoeuvre] + ("burn",) * min(self.burns[index], budgets.acceleration))

    def drafted_board(self) -> VectorBoard:
        board: VectorBoard = self.battle.fork(0).board
        for index in board.in_the_fight():
            lay_plot(board, check_plot(board, index, self.plot_of(index)))
        return board

    def step_on(self) -> None:
        battle = self.battle
        turn = battle.board.turn
        while (decision := battle.decision) and battle.board.turn == turn:
            battle.act(self.plot_of(decision.ship) if decision.kind == "plot" else decision.options[0])
        self.turns.clear()

    def step_back(self) -> None:
        """Rewind to just before the last move, keeping every edit up to then."""
        steps = self.battle.history.steps
        first = max(n for n, step in enumerate(steps) if any(isinstance(event, events.Move) for event in step.events))
        while not (steps[first - 1].snapshot or steps[first - 1].is_the_referees):
            first -= 1
        self.battle.rewind(first)

    def undo(self) -> None:
        """Undo the last edit, or else a whole turn, since every ship's plot is given at once."""
        if self.battle.history.steps[-1].is_the_referees:
            self.battle.undo()
        else:
            self.step_back()

    def _is_solid(self, place: Hex) -> bool:
        return any(feature.solid and feature.position == place for feature in self.battle.board.terrain)

    def _detail(self, key: str, figures: Hex) -> str:
        if key == "position" and self._is_solid(figures):
            raise Refusal("That is inside the planet.")
        return detail(key, figures)

    def free_hex_from(self, place: Hex) -> Hex:
        """Return the first empty hex from a place southward."""
        board = self.battle.board
        taken = {board.fleet.position_of(index) for index in board.in_the_fight()}
        while place in taken or self._is_solid(place):
            place = place[0], place[1] + 1
        return place

    def add(self, place: Hex) -> None:
        if len(self.battle.board.ships) >= MOST_SHIPS:
            raise Refusal(f"The sandbox takes {MOST_SHIPS} ships. Leave it and come back for an empty one.")
        self.battle.act(edit_of("add", "trainer", "Blue", self._detail("position", place)))

    def remove(self, index: int) -> None:
        self.battle.act(edit_of("remove", index + 1))

    def place(self, index: int, key: str, figures: Hex) -> None:
        """Set a ship's position or its velocity."""
        self.battle.act(edit_of("move", index + 1, self._detail(key, figures)))

    def nudge(self, index: int, key: str, way: Hex) -> None:
        fleet = self.battle.board.fleet
        q, r = fleet.position_of(index) if key == "position" else fleet.velocity_of(index)
        self.place(index, key, (q + way[0], r + way[1]))
