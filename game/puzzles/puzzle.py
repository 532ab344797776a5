"""A puzzle, as its file gives it."""

from enum import StrEnum

from msgspec import Struct, field
from msgspec.structs import replace

from game.content.catalogue import built_in_classes
from game.engine.objectives import Objective
from game.engine.scenario import Side
from game.rules.vector import VECTOR
from game.rules.vector.board import VectorBoard
from game.rules.vector.classes import VectorClass
from game.rules.vector.movement import check_plot, lay_plot
from game.rules.vector.orders import PlotOrder
from game.rules.vector.scenario import VectorEntry, VectorScenario
from game.space.hexes import FACINGS, Hex
from game.space.terrain import Feature

PLAYER, ENEMY = 0, 1  # the numbers of the ships, and of their sides


class Theme(StrEnum):
    NOSE = "nose"
    EVADE = "evade"
    ROCKS = "rocks"
    ORBIT = "orbit"
    DOCK = "dock"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    Theme.NOSE: "Nose on him",
    Theme.EVADE: "Out of every arc",
    Theme.ROCKS: "Thread the rocks",
    Theme.ORBIT: "Make orbit",
    Theme.DOCK: "Dock",
}


class Grade(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


class Start(Struct, frozen=True):
    """How a ship stands before anyone has plotted."""

    name: str
    ship_class: str = field(name="class")
    position: Hex
    velocity: Hex
    facing: int


class Puzzle(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str = ""  # one that comes from a player's own duel has none
    theme: Theme
    grade: Grade | None = None  # it has this and the two counts once it has been proved
    turns: int
    plots: int = 0  # that are open to the first move
    answers: int = 0  # those of them that solve it
    ships: tuple[Start, ...]
    first: tuple[int, ...] = ()  # who plots first in each turn, where there is an enemy
    enemy_plot: str = ""  # of turn 1, if he plots first in it
    terrain: tuple[Feature, ...] = ()
    ring: Hex | None = None  # to end a move on
    classes: dict[str, VectorClass] = {}  # that are not built in

    @property
    def has_enemy(self) -> bool:
        return len(self.ships) > 1

    def summary(self) -> dict[str, object]:
        """The headline figures, for `sideslip list`."""
        return {name: getattr(self, name) for name in ("theme", "grade", "turns", "plots", "answers")}

    def design(self, ship: int) -> VectorClass:
        name = self.ships[ship].ship_class
        design = self.classes.get(name) or built_in_classes(VECTOR.name)[name]
        assert isinstance(design, VectorClass)
        return design

    @property
    def landmark(self) -> Feature:
        """The planet to orbit, or the station to dock with."""
        return self.terrain[0]

    def _objectives(self) -> list[Objective]:
        """The rules have objectives of their own for the themes that have no enemy."""
        if self.ring is not None:
            return [Objective("visit", places=[self.ring])]
        if self.theme is Theme.DOCK:
            return [Objective("dock", target=self.landmark.name)]
        return [Objective("orbit")] if self.theme is Theme.ORBIT else []

    def scenario(self) -> VectorScenario:
        """Nobody fires or launches anything, so its ships are unarmed. The goal knows the guns that matter."""
        designs = {ship.ship_class: self.design(number) for number, ship in enumerate(self.ships)}
        entries = [
            VectorEntry(
                name=ship.name,
                ship_class=ship.ship_class,
                position=ship.position,
                velocity=ship.velocity,
                facing=FACINGS[ship.facing],  # type: ignore[arg-type]
            )
            for ship in self.ships
        ]
        sides = [Side("Blue", [entries[PLAYER]], self._objectives())]
        if self.has_enemy:
            sides.append(Side("Red", [entries[ENEMY]]))
        return VectorScenario(
            title=self.theme.label,
            turn_limit=self.turns,
            sides=sides,
            terrain=list(self.terrain),
            classes={name: replace(design, guns=(), craft={}) for name, design in designs.items()},
        )

    def board(self) -> VectorBoard:
        """Return the board at the player's first decision."""
        board = VECTOR.set_up(self.scenario())
        board.turn = 1
        if self.enemy_plot:
            lay_plot(board, check_plot(board, ENEMY, PlotOrder.parse(board, self.enemy_plot)))
        return board
