"""A ship's turn on the band track, in which a click picks the target and the rest can be left to the crew."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.drawing.canvas import Point
from game.drawing.track import Track
from game.engine.orders import Order
from game.engine.view import ActingView
from game.play.drafting.targets import following
from game.rules.bands.rounds import target_order
from game.rules.offers import Offer
from game.screens.pictures import badge
from game.screens.stage.mode import Give, Mode
from game.screens.stage.offers import OfferPrompt
from game.screens.stage.stations import station_line
from game.ui.easel import Easel
from game.ui.nodes import Node
from game.ui.parts import Folds
from game.ui.widgets import Child, button, grid, keys, text

MOST_LISTED = 20  # of the nearest targets. Next target reaches the rest


def target_line(
    folds: Folds[str], mode: Mode[Any], index: int, targets: list[int], now: int | None, choose: Callable[[int], object]
) -> Node | None:
    """Return the line in which a target is chosen, if there is a choice to make."""
    if now not in targets or now is None or len(targets) < 2:
        return None
    board = mode.board

    def range_to(other: int) -> str:
        return f"{board.BANDS[board.band(index, other)]} range"

    def option(other: int) -> Node:
        ship = board.ships[other]
        label = f"{ship.name}, {range_to(other) if ship.fighting else ship.fate}"
        content = badge(mode.theme, other, ship.side, out=not ship.fighting, size=20), text(label, grow=1)
        return button(f"target {other + 1}", label, partial(choose, other), content, chosen=other == now)

    step = partial(choose, following(now, targets))
    options = []
    if folds.opened == "Target":
        options = [option(other) for other in sorted(targets, key=partial(board.gap, index))[:MOST_LISTED]]
    rest = button("Next target", "Next target", step, key="F3") if len(targets) > MOST_LISTED else keys({"F3": step})
    order = f"{board.ships[now].name}, {range_to(now)}"
    return station_line(folds, "Target", order, grid(options, least=150, gap=4), rest)


class TurnOffers(OfferPrompt):
    most_in_one_list = 0

    def __init__(
        self, mode: Mode[Any], track: Track, left_to_the_crew: dict[int, int], view: ActingView[Any], give: Give
    ) -> None:
        super().__init__(mode, view, give, left_to_the_crew)
        self.track = track
        self.target: int | None = mode.board.target_of(self.index)
        self.enemies: list[int] = mode.board.enemies(self.index)
        self._aims: dict[Order, int] = {target_order(enemy): enemy for enemy in self.enemies}
        for offers in self.rows.values():  # the targets have a line of their own
            offers[:] = [offer for offer in offers if offer.order not in self._aims]

    def _leave_to_the_crew(self) -> None:
        self.left_to_the_crew[self.index] = self.mode.board.turn
        self.commit()

    def click(self, point: Point) -> bool:
        """A click on another enemy makes it the target."""
        picked = self.track.ship_at(point)
        if picked is None or picked not in self.enemies or picked == self.target:
            return False
        self._aim_at(picked)
        return True

    def _aim_at(self, enemy: int) -> None:
        """A change of target is free, so it needs no Commit."""
        if enemy != self.target:
            self.give(target_order(enemy))

    def name(self, offer: Offer) -> str:
        enemy = self._aims.get(offer.order)
        return super().name(offer) if enemy is None else f"Target {self.mode.board.ships[enemy].name}"

    def stations(self) -> Child:
        tip = "Commit, then take this ship's suggestions for the rest of the round."
        return (
            target_line(self.folds, self.mode, self.index, self.enemies, self.target, self._aim_at),
            super().stations(),
            button("Leave it to the crew", "Leave it to the crew", self._leave_to_the_crew, key="End", tip=tip),
        )

    def draw_over(self, easel: Easel) -> None:
        self.track.mark_the_target(easel, self.target)
