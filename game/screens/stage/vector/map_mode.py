"""What the vector game's prompts share: the map, and the targets that the players have chosen on it."""

from functools import partial

from game.drawing.hexes.scene import HexScene
from game.drawing.playback import Playback
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import open_goals
from game.screens.stage.mode import Mode, Prompt
from game.ui.parts import Folds


class MapPrompt(Prompt):
    """One whose draft is shown on the map."""

    def drafted_board(self) -> VectorBoard:
        raise NotImplementedError


class MapMode(Mode[VectorBoard]):
    def __init__(self, playback: Playback[VectorBoard]) -> None:
        scene = HexScene(playback)
        super().__init__(scene)
        self.chart = scene.chart
        self.effects = scene.effects
        self.targets: dict[int, int] = {}  # the enemy that a player has chosen for each ship
        self.skipping: set[int] = set()  # the sides that coast through quiet turns
        self.has_autopilot = True
        self.folds = Folds[str]()  # which stay as they are from one plot to the next
        self._acting: int | None = None

    def target_of(self, index: int) -> int | None:
        enemies = self.board.enemies(index)
        if self.targets.get(index) in enemies:
            return self.targets[index]
        return min(enemies, key=partial(self.board.marker_range, index), default=None)

    def rendezvous_of(self, index: int) -> int | None:
        """The ship that one has to meet or dock with, unless the player has chosen an enemy to fly against."""
        objectives = (goal.objective for goal in open_goals(self.board, index))
        names = [each.target.casefold() for each in objectives if each.kind in ("meet", "dock") and each.target]
        if self.targets.get(index) in self.board.enemies(index):
            return None
        return next((number for number, ship in enumerate(self.board.ships) if ship.name.casefold() in names), None)

    def next_target(self, index: int) -> None:
        enemies = self.board.enemies(index)
        target = self.target_of(index)
        if target is not None:
            self.targets[index] = enemies[(enemies.index(target) + 1) % len(enemies)]

    def select(self, index: int) -> None:
        super().select(index)
        if self._acting is not None and index in self.board.enemies(self._acting):
            self.targets[self._acting] = index
        elif self._acting is not None and index != self._acting:
            self.targets.pop(self._acting, None)
