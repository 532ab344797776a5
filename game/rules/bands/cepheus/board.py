"""The Cepheus board: ships on the band track, and salvos in flight."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import ClassVar, Self

from msgspec import Struct, convert
from msgspec.structs import replace

from game.engine.board import Picture, Status
from game.engine.sheets import left_in_words
from game.engine.table import Procedure, Table
from game.errors import IllegalOrder
from game.rules.bands.cepheus.classes import CepheusClass
from game.rules.bands.cepheus.orders import Part, clauses_of
from game.rules.bands.cepheus.scenario import CepheusEntry, Hazard
from game.rules.bands.cepheus.sheet import SYSTEMS, CepheusShip
from game.rules.bands.cepheus.weapons import BANDS, TURN_SECONDS, MissileKind, WeaponName
from game.rules.bands.track import BandBoard, Flight
from game.words import plural

_CAN_BE_BOARDED = (Status.FIGHTING, Status.DISABLED)


class Salvo(Struct):
    owner: int
    target: int
    kind: MissileKind
    count: int
    needs: int
    launched: int
    arrives: int


class Contest(Struct):
    """This turn's one range contest between two ships."""

    winner: int
    loser: int
    moved: bool = False


def _countdown(waves: Counter[int]) -> str:
    when = ("now", "next turn", "in 2 turns")
    return "Missiles: " + ", ".join(f"{count} {when[max(0, min(wait, 2))]}" for wait, count in sorted(waves.items()))


def _card(ship: CepheusShip) -> list[str]:
    doing = {
        f"evading −{ship.evading}": ship.evading,
        "jammed": ship.jammed_by is not None,
        f"pursuing {(ship.pursuing or 0) + 1}": ship.pursuing is not None,
        f"docked with {(ship.docked or 0) + 1}": ship.docked is not None,
        "jump plotted": ship.jump_plotted is not None,
        "launching": ship.launching,
        f"speed {ship.speed}": ship.speed,
    }
    return [
        f"Hull {ship.hull}, Struct. {ship.structure}",
        f"{ship.design.title}, Thrust {ship.thrust}",
        ", ".join(text for text, so in doing.items() if so).capitalize(),
    ]


class CepheusBoard(BandBoard[CepheusShip], kw_only=True):
    BANDS: ClassVar[Sequence[str]] = BANDS
    METRES: ClassVar[Sequence[float]] = (600, 10e3, 1250e3, 10e6, 25e6, 50e6, 1e9)
    TURN_SECONDS: ClassVar[float] = TURN_SECONDS
    DAMAGE: ClassVar[str] = "off Hull or Structure"
    CHARACTERS_FLY: ClassVar[bool] = True

    strict: bool = False
    personal_boarding: bool = False
    hazard: Hazard = "none"
    clear_to_jump: int = 1
    berth_tons: dict[str, int] = {}  # the size of each class that is carried
    salvos: list[Salvo] = []
    contests: list[Contest] = []

    def beside_the_sheet(self, index: int) -> Picture:
        """A record holds the orders that carry over as text, as it does all orders."""
        return super().beside_the_sheet(index) | {"orders": ", ".join(map(str, self.ships[index].orders))}

    @classmethod
    def from_picture(cls, picture: Picture, known: Mapping[int, CepheusShip] | None = None) -> Self:
        known = known or {}
        sheets = [sheet if index in known else sheet | {"orders": ()} for index, sheet in enumerate(picture["ships"])]
        board = super().from_picture(picture | {"ships": sheets}, known)
        for index, sheet in enumerate(picture["ships"]):
            if index not in known:
                for clause in clauses_of(convert(sheet.get("orders", ""), str)):
                    with suppress(IllegalOrder):
                        board.ships[index].orders += (Part.parse(board, index, clause),)
        return board

    def add(self, side: int, entry: CepheusEntry, design: CepheusClass) -> None:
        self.ships.append(CepheusShip.build(side, entry, design, *self.starting_place(side, entry)))
        self.muster(len(self.ships) - 1)

    def muster(self, index: int) -> None:
        """Put a ship's people under the battle's rules, default or strict."""
        for person in self.ships[index].crew:
            person.strict = self.strict

    def with_ship(self, index: int, ship: CepheusShip) -> Self:
        """A board for looking ahead, with another ship in one's place."""
        return replace(self, ships=[*self.ships[:index], ship, *self.ships[index + 1 :]])

    def use_up(self, index: int, mount: int, weapon: WeaponName, count: int = 1) -> None:
        """Under the strict rules, each rack or sandcaster that has fired must be reloaded."""
        if self.strict:
            self.ships[index].spent = self.ships[index].spent + [(mount, weapon)] * count

    def cast_sand(self, index: int, mount: int) -> None:
        self.ships[index].sand -= 1
        self.use_up(index, mount, "sandcaster")

    def in_flight(self) -> list[tuple[int, int]]:
        return [(salvo.owner, salvo.target) for salvo in self.salvos]

    def prizes(self, index: int) -> list[int]:
        """The enemies in the fight, then the disabled ones, which can still be boarded."""
        prizes = (other for other in range(len(self.ships)) if self.is_prize(index, other))
        return sorted(prizes, key=lambda other: not self.ships[other].fighting)

    def is_prize(self, index: int, other: int) -> bool:
        return self.ships[other].side != self.ships[index].side and self.ships[other].status in _CAN_BE_BOARDED

    def pursuers(self, index: int) -> list[int]:
        """The enemies in the fight that are on a ship's tail."""
        side = self.ships[index].side
        return [
            other
            for other, ship in enumerate(self.ships)
            if ship.pursuing == index and ship.fighting and ship.side != side
        ]

    def card(self, index: int) -> list[str]:
        return _card(self.ships[index])

    def alarms(self) -> dict[int, str]:
        incoming: dict[int, Counter[int]] = defaultdict(Counter)
        for salvo in self.salvos:
            if self.ships[salvo.target].fighting:
                incoming[salvo.target][salvo.arrives - self.turn] += salvo.count
        return {target: _countdown(waves) for target, waves in incoming.items()}

    def flights(self) -> list[Flight]:
        """Salvos that were launched and will arrive together are one."""
        waves: Counter[tuple[int, int, int, int]] = Counter()
        for salvo in self.salvos:
            waves[salvo.owner, salvo.target, salvo.launched, salvo.arrives] += salvo.count
        return [
            Flight(owner, target, (self.turn - launched + 0.6) / (arrives - launched + 1), count, f"×{count}")
            for (owner, target, launched, arrives), count in waves.items()
        ]

    def doings_in_words(self, index: int) -> list[str]:
        ship = self.ships[index]
        others = {"is docked with": ship.docked, "is pursuing": ship.pursuing, "is jammed by": ship.jammed_by}
        return [f"It {doing} {self.ships[other].name}." for doing, other in others.items() if other is not None]

    def flights_in_words(self) -> list[tuple[int, str]]:
        waves: Counter[tuple[int, int, int]] = Counter()
        for salvo in self.salvos:
            waves[salvo.arrives, salvo.owner, salvo.target] += salvo.count
        flights = []
        for (arrives, owner, target), count in sorted(waves.items()):
            when = f"in {plural(arrives - self.turn, 'turn')}" if arrives > self.turn else "this turn"
            missiles = f"{plural(count, 'missile')} from {self.ships[owner].name}"
            flights.append((target, f"{missiles} will reach {self.ships[target].name} {when}."))
        return flights

    def describe(self, index: int) -> str:
        ship = self.ships[index]
        parts = self.range_to_target(index)
        hull = left_in_words(ship.hull, ship.design.full_hull)
        structure = left_in_words(ship.structure, ship.design.full_structure)
        parts.append(f"Hull {hull}, Structure {structure}, armour {ship.armour}")
        parts.append(f"Thrust {ship.thrust}, speed {ship.speed}")
        parts += [f"{system} hit ×{ship.hits[system]}" for system in SYSTEMS if ship.hits.get(system)]
        parts += [f"{ship.mount_name(number)} hit ×{hits}" for number, hits in enumerate(ship.mount_hits) if hits]
        parts += [f"{each.count} missiles due on turn {each.arrives}" for each in self.salvos if each.target == index]
        return "; ".join(parts)


CepheusTable = Table[CepheusBoard]
CepheusProcedure = Procedure[CepheusBoard]
