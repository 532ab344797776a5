"""A ship that a run keeps: its class as refitted, and its condition."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.campaign.campaign import Refit
from game.content.catalogue import berth
from game.engine.board import Board
from game.engine.condition import Condition
from game.engine.scenario import ShipClass
from game.engine.upkeep import Gauges, Upkeep
from game.rules import RULE_SETS
from game.words import Name

CARGO = "cargo"  # the store, under rules that count it in tons


def added(old: Any, new: Any) -> Any:
    """Numbers add up, and lists of words or tables are joined. A table that meets a list goes to each of its items."""
    match old, new:
        case dict(), dict():
            return old | {key: added(old.get(key), value) for key, value in new.items()}
        case list() | tuple(), dict():
            return [added(item, new) for item in old]
        case [int(), *_], list():
            return [added(*pair) for pair in zip(old, new, strict=True)]
        case list() | tuple(), list():
            return [*old, *new]
        case int() | float(), int() | float() if not isinstance(new, bool):
            return old + new
    return new


class Vessel(Struct, kw_only=True):
    name: Name
    kind: str  # the name of the class that it was built as
    design: dict[str, Any]
    condition: Condition = Condition()

    @classmethod
    def of(cls, name: str, kind: str, design: ShipClass, condition: Condition) -> Self:
        data = msgspec.to_builtins(replace(design, condition=None))
        return cls(name=name, kind=kind, design=data, condition=replace(condition, name=name))

    @property
    def upkeep(self) -> Upkeep[Any]:
        return RULE_SETS[self.design["rules"]].upkeep

    def ship_class(self) -> ShipClass:
        """As a ship file would give it, with its condition."""
        design = msgspec.convert(self.design, RULE_SETS[self.design["rules"]].ship_class)
        return replace(design, condition=self.condition)

    def board(self) -> Board[Any]:
        """With the ship alone on it. What is done to that ship is not kept."""
        return berth(self.ship_class())

    def laden_with(self, tons: int) -> "Vessel":
        """A copy with so many tons in its cargo store, if its rules have one."""
        gauge = self.upkeep.stores(self.board().ships[0]).get(CARGO)
        stores = self.condition.stores | ({CARGO: min(tons, gauge.most)} if gauge else {})
        return replace(self, condition=replace(self.condition, stores=stores))

    def damage(self) -> Gauges:
        return {part: gauge for part, gauge in self.upkeep.damage(self.board().ships[0]).items() if gauge.now}

    def stores(self) -> Gauges:
        """Those that can run out. The cargo is the run's affair."""
        stores = self.upkeep.stores(self.board().ships[0])
        return {name: gauge for name, gauge in stores.items() if gauge.full and name != CARGO}

    def wants(self) -> dict[str, float]:
        """What restocking would put aboard, but for cargo."""
        return {name: amount for name, amount in self.upkeep.wants(self.board().ships[0]).items() if name != CARGO}

    def restock(self) -> None:
        with self.changing() as board:
            self.upkeep.restock(board, 0)

    def built_hold(self) -> int:
        """The tons of cargo that its class carries, or 0 if its rules do not say."""
        gauge = self.upkeep.stores(self.board().ships[0]).get(CARGO)
        return int(gauge.full) if gauge else 0

    def hold_left(self) -> float:
        return self.upkeep.hold_left(self.board().ships[0])

    def jumps_once_restocked(self, board: Board[Any]) -> bool:
        """Restock the ship on one of its boards, and say whether it could then jump."""
        self.upkeep.restock(board, 0)
        return self.upkeep.cannot_jump(board.ships[0]) is None

    def cannot_jump(self) -> str | None:
        """Why not, if repairs or stores would put that right. A ship that could never jump is carried by a tender."""
        why = self.upkeep.cannot_jump(self.board().ships[0])
        undamaged = replace(self, condition=replace(self.condition, damage={}))
        return why if why and self.jumps_once_restocked(undamaged.board()) else None

    @contextmanager
    def changing(self) -> Iterator[Board[Any]]:
        """A board whose one ship is kept as it is left."""
        board = self.board()
        yield board
        self.condition = self.upkeep.condition(board, 0)

    def with_additions(self, refit: Refit) -> dict[str, Any]:
        design: dict[str, Any] = added(self.design, refit.adds)
        return design

    def refitted(self, refit: Refit) -> "Vessel":
        """A store whose full load grows is topped up by as much. Raises ValueError if the refit does not suit."""
        before = self.upkeep.stores(self.board().ships[0])
        vessel = replace(self, design=self.with_additions(refit))
        with vessel.changing() as board:
            ship = board.ships[0]
            for store, gauge in self.upkeep.stores(ship).items():
                if store in before and gauge.full > before[store].full:
                    self.upkeep.put_store(
                        ship, store, min(gauge.full, before[store].now + gauge.full - before[store].full)
                    )
            for word, more in refit.stores.items():
                self.upkeep.enlarge_store(ship, word, more)
        return vessel
