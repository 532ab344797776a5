"""A ship's plot while a player is still changing it."""

from msgspec.structs import replace

from game.play.drafting.forecast import Forecast
from game.play.drafting.outlook import Outlook
from game.play.drafting.targets import Targets
from game.rules.vector.aboard import marines
from game.rules.vector.board import VectorBoard
from game.rules.vector.movement import check_plot
from game.rules.vector.orders import PlotOrder
from game.space.hexes import Hex
from game.space.plot import Plot, Steps


class PlotDraft:
    """It starts as a coast. Undo steps back through its versions."""

    def __init__(self, board: VectorBoard, index: int, targets: Targets, foresees: bool = True) -> None:
        self.board = board
        self.index = index
        self.targets = targets
        self.foresees = foresees
        self.versions = [PlotOrder()]
        self._outlook: Outlook | None = None
        self._chosen: int | None = None  # the target that had been chosen when that was made
        self._forecasts: dict[PlotOrder, Forecast] = {}

    @property
    def order(self) -> PlotOrder:
        return self.versions[-1]

    @property
    def outlook(self) -> Outlook:
        chosen = self.targets.chosen.get(self.index)
        if self._outlook is None or self._chosen != chosen:
            self._outlook = Outlook(self.board, self.index, self.targets.of(self.board, self.index), self.foresees)
            self._chosen = chosen
            self._forecasts = {}
        return self._outlook

    def plot(self, order: PlotOrder | None = None) -> Plot:
        """Fly the draft, or another order in its place."""
        return check_plot(self.board, self.index, order or self.order).plot

    def forecast(self, order: PlotOrder | None = None) -> Forecast:
        """Foresee the draft, or another order in its place."""
        order = order or self.order
        target = self.outlook.target
        if order not in self._forecasts:
            is_named = self.targets.named_for(self.board, self.index) is not None
            self._forecasts[order] = Forecast(self.board, check_plot(self.board, self.index, order), target, is_named)
        return self._forecasts[order]

    def steps_to(self, shift: Hex) -> Steps:
        return self.outlook.reach.steps(self.outlook.rows[shift])

    def change(self, order: PlotOrder) -> None:
        if order != self.order:
            self.versions.append(order)

    def fly(self, steps: Steps) -> None:
        """Change the plot's steps, keeping whatever has been declared with it."""
        self.change(replace(self.order, steps=steps))

    def declarations(self) -> dict[str, tuple[bool, PlotOrder]]:
        """Return what the ship can declare, with whether it has, and the draft with that switched."""
        ship = self.board.ships[self.index]
        order = self.order
        target = self.outlook.target
        offers = {}
        if ship.sand:
            offers["sand"] = order.sand, replace(order, sand=not order.sand)
        if any(ship.craft.values()):
            offers["deploy"] = order.deploy, replace(order, deploy=not order.deploy)
        if ship.has_boat:
            offers["abandon"] = order.abandon, replace(order, abandon=not order.abandon)
        if target is not None and marines(ship):
            offers["board"] = order.board == target, replace(order, board=None if order.board == target else target)
        if target is not None and self.board.ramming:
            offers["ram"] = order.ram == target, replace(order, ram=None if order.ram == target else target)
        return offers
