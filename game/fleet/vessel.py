"""A ship that lasts from one battle to the next, in the Hangar or on a campaign's run."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.content.catalogue import berth
from game.engine.board import Board
from game.engine.condition import Condition, as_in_a_file
from game.engine.scenario import ShipClass
from game.engine.stay import Stay, Treatment
from game.engine.upkeep import Gauges, Upkeep
from game.people.character import Character
from game.people.names import refuse_namesakes, tell_apart
from game.people.person import Person
from game.rules import RULE_SETS
from game.words import Name, listed

CARGO = "cargo"  # the store, under rules that count it in tons


class Vessel(Struct, kw_only=True):
    """A class, with any refits, and a condition. A change that does not suit the ship raises ValueError."""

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
        """Return the class as a ship file would give it, with its condition."""
        design = msgspec.convert(self.design, RULE_SETS[self.design["rules"]].ship_class)
        return replace(design, condition=self.condition)

    def board(self) -> Board[Any]:
        """Return a board with the ship alone on it. What is done to that ship is not kept."""
        return berth(self.ship_class())

    def ship(self) -> Any:
        return self.board().ships[0]

    @contextmanager
    def changing(self) -> Iterator[Board[Any]]:
        """Give a board whose one ship is kept as it is left."""
        board = self.board()
        yield board
        self._take_from(board)

    def _take_from(self, board: Board[Any], **changes: Any) -> None:
        """Fresh wounds can be given first aid again."""
        earlier = replace(self)
        self.condition = replace(self.upkeep.condition(board, 0), **changes)
        if earlier.condition.past_first_aid and self._points_lost() <= earlier._points_lost():
            self._end_first_aid()

    def _points_lost(self) -> int:
        return sum(each.points_lost for each in self.people() if each.state != "dead")

    def _end_first_aid(self) -> None:
        """It is noted only while there is someone who is wounded."""
        self.condition = replace(self.condition, past_first_aid=self._points_lost() > 0)

    def _state(self, **changes: Any) -> None:
        self._take_from(self.board(), **changes)

    def rename(self, name: str) -> None:
        self._state(name=name)
        self.name = name

    # Damage and stores

    def damage(self) -> Gauges:
        """Return the parts that are damaged."""
        return {part: gauge for part, gauge in self.upkeep.damage(self.ship()).items() if gauge.now}

    def stores(self) -> Gauges:
        """Return the stores that it carries and that can run out."""
        stores = self.upkeep.stores(self.ship())
        return {name: gauge for name, gauge in stores.items() if gauge.full or 0 < gauge.now < math.inf}

    def wants(self) -> dict[str, float]:
        """Return what restocking would put aboard, but for cargo."""
        return {name: amount for name, amount in self.upkeep.wants(self.ship()).items() if name != CARGO}

    def set_damage(self, part: str, amount: float) -> None:
        with self.changing() as board:
            self.upkeep.set_damage(board.ships[0], part, amount)

    def set_store(self, store: str, amount: float) -> None:
        with self.changing() as board:
            self.upkeep.set_store(board.ships[0], store, amount)

    def restock(self) -> str:
        """Return what has been done."""
        before = self.people()
        with self.changing() as board:
            self.upkeep.restock(board, 0)
        posts = [new.name for old, new in zip(before, self.people(), strict=True) if old.state != new.state]
        stores = "Every store is as full as it can be."
        return f"{stores} New hands replace {listed(posts, 6)}." if posts else stores

    def pass_days(self, days: int, stay: Stay) -> None:
        with self.changing() as board:
            for _ in range(days):
                self.upkeep.pass_a_day(board, 0, stay)
        self._end_first_aid()

    def _treatments_on(self, board: Board[Any], in_port: bool) -> list[Treatment]:
        offered = self.upkeep.treatments(board, 0, in_port)
        return [each for each in offered if not (each.is_first_aid and self.condition.past_first_aid)]

    def treatments(self, in_port: bool) -> list[Treatment]:
        """Return those that could be given now. They are only to be looked at."""
        return self._treatments_on(self.board(), in_port)

    def treat(self, name: str, stay: Stay) -> None:
        """Give one of the `treatments`. After any of them, it is too late for first aid."""
        with self.changing() as board:
            offered = {each.name: each for each in self._treatments_on(board, stay.in_port)}
            offered[name].give(stay)
        self._end_first_aid()

    # The hold and the jump

    def laden_with(self, tons: int) -> "Vessel":
        """Return a copy with so many tons in its cargo store, if its rules have one."""
        gauge = self.upkeep.stores(self.ship()).get(CARGO)
        stores = self.condition.stores | ({CARGO: min(tons, gauge.most)} if gauge else {})
        return replace(self, condition=replace(self.condition, stores=stores))

    def built_hold(self) -> int:
        """Return the tons of cargo that its class carries, or 0 if its rules do not say."""
        gauge = self.upkeep.stores(self.ship()).get(CARGO)
        return int(gauge.full) if gauge else 0

    def hold_left(self) -> float:
        return self.upkeep.hold_left(self.ship())

    def jumps_once_restocked(self, board: Board[Any]) -> bool:
        """Restock the ship on one of its boards, and say whether it could then jump."""
        self.upkeep.restock(board, 0)
        return self.upkeep.cannot_jump(board.ships[0]) is None

    def cannot_jump(self) -> str | None:
        """Say why not, if repairs or stores would put that right. A tender carries a ship that could never jump."""
        why = self.upkeep.cannot_jump(self.ship())
        undamaged = replace(self, condition=replace(self.condition, damage={}))
        return why if why and self.jumps_once_restocked(undamaged.board()) else None

    # People, who are known by their number

    def people(self) -> list[Person]:
        return list(self.upkeep.people(self.board(), 0))

    def _characters(self) -> list[Character]:
        return self.upkeep.characters(self.board(), 0)

    def set_crew(self, skill: str, level: float) -> None:
        """Set a skill of the crew who have no names."""
        with self.changing() as board:
            self.upkeep.put_crew(board.ships[0], skill, int(level))

    def set_people(self, characters: list[Character]) -> None:
        """One of the stock crew who has a character's name takes a number."""
        refuse_namesakes(each for each in characters if each.named)
        tell_apart(characters)
        self._state(people=characters, everyone=bool(characters))

    def change_person(self, number: int, **keys: Any) -> None:
        """The keys are named as in a ship's file."""
        characters = self._characters()
        try:
            characters[number] = msgspec.convert(as_in_a_file(characters[number]) | keys, Character, strict=False)
        except msgspec.ValidationError as error:
            raise ValueError(f"a character cannot have that: {error}") from error
        self.set_people(characters)

    def sign_on(self, character: Character) -> int:
        """They take the place of one of the stock crew at their post, if there is one. Return their number."""
        refuse_namesakes(each for each in (*self._characters(), character) if each.named)
        with self.changing() as board:
            self.upkeep.sign_on(board, 0, character)
        return max(number for number, each in enumerate(self.people()) if each.named and each.name == character.name)

    def dismiss(self, number: int) -> None:
        self.set_people([each for other, each in enumerate(self._characters()) if other != number])
