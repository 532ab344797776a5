"""What lies on the table for every side to see. Each rule set extends these types."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Self, TypeVar

import msgspec
from msgspec import Struct

from game.engine.objectives import Goal
from game.errors import IllegalOrder, suggest

FIGHTING, EXPECTED, ESCAPED, REMOVED = "fighting", "expected", "escaped", "removed"

Picture = dict[str, Any]
"""A board, or a part of one, as plain data: what records store."""


@dataclass(slots=True, frozen=True)
class Decision:
    """Who must act, a prompt, and the legal orders. The first option does the least."""

    kind: str
    side: int
    ship: int
    prompt: str
    options: Sequence[str]
    secret: bool = False  # other sides must not see the answer


class Result(Struct, frozen=True):
    winner: int | None
    reason: str


class Ship(Struct, kw_only=True):
    name: str
    side: int
    status: str = FIGHTING
    initiative: int = 0
    arrives: int = 0  # the turn on which an expected ship joins the fight

    @property
    def fighting(self) -> bool:
        return self.status == FIGHTING

    @property
    def on_the_board(self) -> bool:
        """Wrecks stay; ships that have yet to come, or have gone, do not."""
        return self.status not in (EXPECTED, ESCAPED, REMOVED, "recovered", "misjumped")

    @property
    def health(self) -> float:
        """What is left of the ship, from 1 down to 0."""
        raise NotImplementedError


S = TypeVar("S", bound=Ship)


class Board(Struct, Generic[S], kw_only=True):
    """Ships are known by their index in `ships`; the number on a counter is one more."""

    PER_SHIP: ClassVar[tuple[str, ...]] = ("ships",)

    sides: list[str]
    ships: list[S]
    turn_limit: int
    turn: int = 0
    phase: str = "set-up"
    order: list[int] = []
    token: int | None = None
    ship_turns: int = 0
    goals: list[Goal] = []
    points_to_win: list[int] = []  # for each side; 0 if it has no objectives
    result: Result | None = None

    @property
    def verdict(self) -> str:
        if self.result and self.result.winner is not None:
            return f"{(name := self.sides[self.result.winner])} win" + "s" * (not name.endswith("s"))
        return "A draw" if len(self.sides) > 1 else "No winner"

    def sides_present(self) -> set[int]:
        """Those that can still fight, or will."""
        return {ship.side for ship in self.ships if ship.status in (FIGHTING, EXPECTED)}

    def in_the_fight(self) -> list[int]:
        return [index for index, ship in enumerate(self.ships) if ship.status == FIGHTING]

    def enemies(self, index: int) -> list[int]:
        side = self.ships[index].side
        return [other for other, ship in enumerate(self.ships) if ship.side != side and ship.status == FIGHTING]

    def find(self, words: str) -> int:
        """The ship with this number or name."""
        if words.isdecimal() and len(words) < 6 and 1 <= int(words) <= len(self.ships):
            return int(words) - 1
        names = [" ".join(ship.name.lower().split()) for ship in self.ships]
        if names.count(words) > 1:
            raise IllegalOrder(f"More than one ship is called '{words}': give its number.")
        if words not in names:
            raise IllegalOrder(f"There is no ship '{words}'. {suggest(words, names)}")
        return names.index(words)

    @property
    def keeps_secrets(self) -> bool:
        """Whether a screen may now hold what one side alone should see. Every decision is then a secret one."""
        return False

    def ask(self, kind: str, index: int, prompt: str, options: Sequence[str], side: int | None = None) -> Decision:
        side = self.ships[index].side if side is None else side
        return Decision(kind, side, index, prompt, options, self.keeps_secrets)

    def report(self, index: int) -> dict[str, Any]:
        """A ship as `sideslip run --json` gives it."""
        ship = self.ships[index]
        return {"name": ship.name, "side": self.sides[ship.side], "status": ship.status}

    def describe(self, index: int) -> str:
        """A ship's situation in one line, for the terminal."""
        raise NotImplementedError

    def surroundings(self) -> list[str]:
        """The objectives, and whatever else is on the board, for the terminal."""
        return [f"{self.sides[goal.side]}: {goal}" for goal in self.goals]

    def ship_picture(self, index: int) -> Picture:
        picture: Picture = msgspec.to_builtins(self.ships[index])
        return picture | {"health": round(self.ships[index].health, 3)}

    def table_picture(self) -> Picture:
        """Everything but the ships."""
        fields = {name: getattr(self, name) for name in self.__struct_fields__ if name not in self.PER_SHIP}
        picture: Picture = msgspec.to_builtins(fields)
        return picture

    def picture(self) -> Picture:
        return self.table_picture() | {"ships": [self.ship_picture(index) for index in range(len(self.ships))]}

    @classmethod
    def from_picture(cls, picture: Picture, known: Mapping[int, S] | None = None) -> Self:
        """The `known` ships have been read already."""
        ships = [known.get(index, ship) for index, ship in enumerate(picture["ships"])] if known else picture["ships"]
        return msgspec.convert(picture | {"ships": ships}, cls)


B = TypeVar("B", bound=Board[Any])
