"""The record sheet of the simple rule sets: a few damage tracks, and some lines of particulars."""

from collections import Counter
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from game.engine.board import Status, Toll
from game.engine.orders import Order
from game.engine.scenario import ShipClass
from game.engine.sheets import left_in_words
from game.people.names import Names, tell_apart
from game.people.person import Person, Tier, casualties_by_side
from game.people.skills import Post
from game.rules.bands.track import BandShip
from game.rules.boarding.interior import Fighter, Interior
from game.rules.offers import Bar, text_of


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

    @property
    def posts(self) -> list[Post]:
        """Of each of its crew and troops, where the rules have fights aboard."""
        return []

    def summary(self) -> dict[str, object]:
        return {name.replace(" ", "_"): most for name, most in self.tracks.items()} | {"fitted": self.particulars}


class TroopCarrier(SimpleClass, frozen=True, kw_only=True):
    """A class under rules that have boarding."""

    troops: Annotated[int, Meta(ge=0, le=200)] = 0

    @property
    def posts(self) -> list[Post]:
        return ["marine" for _ in range(self.troops)]


class SheetShip(BandShip, kw_only=True):
    """A ship, with the marks on its record sheet."""

    COUNTS_DOWN: ClassVar[bool] = False  # whether a sheet shows what is left, or the damage
    TROOPS_TIER: ClassVar[Tier | None] = None

    skill: int
    people: list[Person] = []  # its characters, and the rest once they have been mustered
    aboard: Interior | None = None  # while there is a fight inside it
    marks: dict[str, int] = {}  # the damage on each track
    rolled: bool = False  # for initiative
    done: list[str] = []  # the orders given this turn, as records write them

    def unlisted_people(self) -> list[Person]:
        """A character takes the place of one of those at the same post."""
        listed = Counter(each.post for each in self.people)
        names = Names(each.name for each in self.people)
        return [
            Person(
                name=names.claim(f"{post.capitalize()} {number + 1}" if count > 1 else post.capitalize()),
                post=post,
                other_skills=self.skill,
                tier=self.TROOPS_TIER if post == "marine" else None,
            )
            for post, count in Counter(self.design.posts).items()
            for number in range(listed[post], count)
        ]

    def muster(self) -> None:
        self.people += self.unlisted_people()

    def take_in(self, boarder: Fighter, free: bool) -> None:
        """One whose own ship is lost stays aboard, as its captor or as a prisoner."""
        person = Person(**{field: getattr(boarder, field) for field in Person.__struct_fields__})
        person.loyal_to = boarder.side
        self.people.append(person if free else replace(person, post="passenger", state="surrendered"))
        tell_apart(self.people)

    def side_of(self, person: Person) -> int:
        return self.side if person.loyal_to is None else person.loyal_to

    @property
    def weightless(self) -> bool:
        return False

    def note_done(self, order: Order) -> None:
        self.done.append(text_of(order))

    def has_done(self, order: Order) -> bool:
        """This turn."""
        return text_of(order) in self.done

    def taken(self, track: str) -> int:
        return self.marks.get(track, 0)

    def mark(self, track: str, amount: int) -> None:
        self.marks[track] = max(0, self.taken(track) + amount)

    def reading(self, track: str) -> int:
        """A track's figure, as the sheet shows it."""
        return self.design.tracks[track] - self.taken(track) if self.COUNTS_DOWN else self.taken(track)

    def counts_up(self, track: str) -> bool:
        """Whether a track is a level that rises and falls, such as Heat, and not something that runs out."""
        return False

    def track_in_words(self, track: str) -> str:
        """Such as "20 of 28 left", or for a level "at 3"."""
        full = self.design.tracks[track]
        if self.counts_up(track):
            return f"at {self.taken(track)}"
        return left_in_words(max(0, full - self.taken(track)), full)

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
        damage = [f"{name} {self.track_in_words(name)}" for name in self.design.tracks if self.taken(name)]
        casualties = casualties_by_side((self.side_of(each), each) for each in self.people)
        return Toll(damage, casualties.pop(self.side, []), self.stores(), casualties)

    def stores(self) -> list[str]:
        """What it has left to fire."""
        return []

    def restore(self) -> None:
        """Mend everything."""
        self.marks = {}
