"""The vector game's orders, and how each is read from text. Ships and guns count from 0 here, and from 1 in text."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Self

from game.engine.board import spoken
from game.engine.orders import Order, Pass
from game.errors import IllegalOrder, suggest
from game.rules.vector.board import VectorBoard
from game.rules.vector.naming import with_numbers
from game.rules.vector.sheet import DRIVE, FIRST_MOUNT, SENSORS, VectorShip
from game.space.plot import Steps, read_steps, write_steps

_DECLARED = re.compile(r"(?:^|[,;])\s*(?:(sand|deploy|abandon)|(ram|board) ([^,;]+?))\s*(?=[,;]|$)")


@lru_cache(maxsize=1 << 12)
def _text_of(order: Order) -> str:
    return str(order)


class Options(list[str]):
    """The text of each legal order, with the orders themselves beside it."""

    def __init__(self, orders: Iterable[Order]) -> None:
        self.orders = list(orders)
        super().__init__(map(_text_of, self.orders))


class PlotOrder(Order, frozen=True):
    """The steps of a plot, with what else the ship declares as it makes it."""

    steps: Steps = ()
    sand: bool = False
    deploy: bool = False
    abandon: bool = False
    ram: int | None = None
    board: int | None = None

    def __str__(self) -> str:
        parts = [write_steps(self.steps)]
        if self.sand:
            parts.append("sand")
        if self.deploy:
            parts.append("deploy")
        if self.abandon:
            parts.append("abandon")
        if self.ram is not None:
            parts.append(f"ram {self.ram + 1}")
        if self.board is not None:
            parts.append(f"board {self.board + 1}")
        return ", ".join(parts)

    @classmethod
    def parse(cls, board: VectorBoard, text: str) -> Self:
        text = with_numbers(board, text)
        if not (declared := _DECLARED.findall(text)):
            return cls(read_steps(text))
        steps = read_steps(_DECLARED.sub("", text).strip(" ,;") or "coast")
        flags = {flag for flag, _, _ in declared}
        ships = {verb: board.find(name) for _, verb, name in declared if verb}
        return cls(steps, "sand" in flags, "deploy" in flags, "abandon" in flags, ships.get("ram"), ships.get("board"))


class Helped(Order, frozen=True, kw_only=True):
    """An order that rolls dice, and so may spend tactics points."""

    points: int = 0

    def words(self) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return f"{self.words()} +{self.points}" if self.points else self.words()


def _split_points(text: str) -> tuple[str, int]:
    found = re.fullmatch(r"(.*?) ?\+ ?([0-9]{1,3})", text)
    return (found[1], int(found[2])) if found else (text, 0)


_PARTS = {DRIVE: "drive", SENSORS: "sensors"}


def part_in_words(part: int) -> str:
    return _PARTS.get(part) or f"gun {part - FIRST_MOUNT + 1}"


class FireOrder(Helped, frozen=True):
    target: int
    gun: int | None = None  # or every gun that can
    part: int | None = None  # the target's component, for an aimed shot

    def words(self) -> str:
        fire = f"fire at {self.target + 1}" if self.gun is None else f"fire {self.gun + 1} at {self.target + 1}"
        return fire if self.part is None else f"{fire} aiming for {part_in_words(self.part)}"


class Launch(Order, frozen=True):
    target: int

    def __str__(self) -> str:
        return f"launch at {self.target + 1}"


class HoldFire(Order, frozen=True):
    def __str__(self) -> str:
        return "hold fire"


class FireAtWill(Order, frozen=True):
    def __str__(self) -> str:
        return "fire at will"


AttackOrder = FireOrder | Launch | HoldFire | FireAtWill


def _gun_called(ship: VectorShip, words: str) -> int:
    """Of several guns with one name, the first that has yet to fire."""
    names = [spoken(gun.name) for gun in ship.design.guns]
    numbered = [number for number in range(len(names)) if words == str(number + 1)]
    matches = numbered or [number for number, name in enumerate(names) if spoken(words) == name]
    if not matches:
        raise IllegalOrder(f"There is no gun '{words}'. {suggest(words, names)}")
    return next((number for number in matches if number not in ship.fired), matches[0])


def _part_called(target: VectorShip, words: str) -> int:
    """The drive, the sensors, or a gun by its number or name. Of guns with one name, the first that still works."""
    mounts = range(FIRST_MOUNT, len(target.components))
    known = {part_in_words(part): part for part in (*_PARTS, *mounts)}
    for mount in sorted(mounts, key=target.works, reverse=True):
        known.setdefault(spoken(target.components[mount].name), mount)
    name = spoken(words)
    if (part := known.get(name, known.get(name.removeprefix("the ")))) is None:
        raise IllegalOrder(f"A shot can be aimed for the drive, the sensors or a gun. {suggest(words, known)}")
    return part


def parse_attack(board: VectorBoard, index: int, text: str) -> AttackOrder:
    if text in ("hold fire", "hold", "pass"):
        return HoldFire()
    text = with_numbers(board, text)  # so a ship that is called Will is still a target
    if text == str(FireAtWill()):
        return FireAtWill()
    if found := re.fullmatch("launch at (.+)", text):
        return Launch(board.find(found[1]))
    words, points = _split_points(text)
    words, _, part = words.partition(" aiming for ")
    if not (found := re.fullmatch(r"fire (?:(.+) )?at (.+)", words)):
        raise IllegalOrder("Say 'fire at SHIP', 'fire GUN at SHIP', 'launch at SHIP' or 'hold fire'.")
    target = board.find(found[2])
    gun = _gun_called(board.ships[index], found[1]) if found[1] else None
    return FireOrder(target, gun, _part_called(board.ships[target], part) if part else None, points=points)


class LockOrder(Helped, frozen=True):
    target: int
    instead_of: int | None = None

    def words(self) -> str:
        lock = f"lock {self.target + 1}"
        return lock if self.instead_of is None else f"{lock} instead of {self.instead_of + 1}"


def parse_lock(board: VectorBoard, text: str) -> LockOrder | Pass:
    if text == "pass":
        return Pass()
    words, points = _split_points(with_numbers(board, text))
    if not (found := re.fullmatch(r"lock (?:on )?(.+?)(?: instead of (.+))?", words)):
        raise IllegalOrder("Say 'lock SHIP', 'lock SHIP instead of SHIP' or 'pass'.")
    return LockOrder(board.find(found[1]), board.find(found[2]) if found[2] else None, points=points)


class SeizeOrder(Helped, frozen=True):
    place: int | None = None  # in the phase's order; or the best one

    def words(self) -> str:
        return "seize" if self.place is None else f"seize to {self.place + 1}"


def parse_seize(text: str) -> SeizeOrder | Pass:
    if text == "pass":
        return Pass()
    words, points = _split_points(text)
    if not (found := re.fullmatch(r"seize(?: to ([0-9]{1,4}))?", words)):
        raise IllegalOrder("Say 'seize', 'seize to PLACE' or 'pass'.")
    return SeizeOrder(int(found[1]) - 1 if found[1] else None, points=points)


class RepairOrder(Helped, frozen=True):
    component: str  # its name on the record sheet

    def words(self) -> str:
        return f"repair {self.component}"


def parse_repair(components: Iterable[str], text: str) -> RepairOrder | Pass:
    """Of one of the components that can be mended."""
    if text == "pass":
        return Pass()
    known = {f"repair {spoken(name)}": name for name in components}
    words, points = (text, 0) if spoken(text) in known else _split_points(text)
    if spoken(words) not in known:
        raise IllegalOrder(f"'{words}' is not a repair that can be made. {suggest(words, [*known, 'pass'])}")
    return RepairOrder(known[spoken(words)], points=points)
