"""The record sheet of the simple rule sets: a few damage tracks, and some lines of particulars."""

from typing import ClassVar

from game.engine.board import Status, Toll
from game.engine.orders import Order
from game.engine.scenario import ShipClass
from game.people.person import Person, casualties_among
from game.rules.bands.offers import Bar
from game.rules.bands.track import BandShip


class SimpleClass(ShipClass, frozen=True, kw_only=True):
    """What is printed on a record sheet."""

    @property
    def tracks(self) -> dict[str, int]:
        """The length of each damage track."""
        raise NotImplementedError

    @property
    def particulars(self) -> list[str]:
        """What else its sheet says, a line each."""
        raise NotImplementedError

    def summary(self) -> dict[str, object]:
        return {name.replace(" ", "_"): most for name, most in self.tracks.items()} | {"fitted": self.particulars}


class SheetShip(BandShip, kw_only=True):
    """A ship, with the marks on its record sheet."""

    COUNTS_DOWN: ClassVar[bool] = False  # whether a sheet shows what is left, or the damage
    aboard: ClassVar[None] = None  # nobody fights inside it

    skill: int
    people: list[Person] = []  # characters, who mend and heal between battles
    marks: dict[str, int] = {}  # the damage on each track
    rolled: bool = False  # for initiative
    done: list[str] = []  # the orders given this turn, as records write them

    def note_done(self, order: Order) -> None:
        self.done.append(str(order))

    def has_done(self, order: Order) -> bool:
        """This turn."""
        return bool(self.done) and str(order) in self.done

    def taken(self, track: str) -> int:
        return self.marks.get(track, 0)

    def mark(self, track: str, amount: int) -> None:
        self.marks[track] = max(0, self.taken(track) + amount)

    def reading(self, track: str) -> int:
        """A track's figure, as the sheet shows it."""
        return self.design.tracks[track] - self.taken(track) if self.COUNTS_DOWN else self.taken(track)

    @property
    def wrecked(self) -> bool:
        """Whether its tracks say that it is destroyed."""
        return False

    @property
    def stranded(self) -> Bar | None:
        """Why it cannot fly, if it cannot."""
        raise NotImplementedError

    @property
    def has_drive(self) -> bool:
        return not self.stranded

    @property
    def headline(self) -> str:
        """How it stands, in a few words."""
        raise NotImplementedError

    @property
    def conditions(self) -> list[str]:
        """What it is doing, and what ails it."""
        raise NotImplementedError

    @property
    def fitness(self) -> Status:
        return Status.DESTROYED if self.wrecked else Status.FIGHTING

    def toll(self) -> Toll:
        tracks = self.design.tracks
        damage = [f"{name} {self.reading(name)}/{tracks[name]}" for name in tracks if self.taken(name)]
        return Toll(damage, casualties_among(self.people), self.stores())

    def stores(self) -> list[str]:
        """What it has left to fire."""
        return []

    def restore(self) -> None:
        """Mend everything."""
        self.marks = {}
