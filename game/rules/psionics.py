"""Psionics from one ship to another. Each psion may use one power a turn, before the ships act."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import StrEnum
from functools import partial
from typing import Any

from game.engine import events
from game.engine.board import Decision
from game.engine.table import Table
from game.people.person import Person
from game.people.psi import DRUGS, Drug, Power
from game.rules.boarding.combat import Site
from game.rules.boarding.interior import Fighter, Interior
from game.rules.boarding.powers import arrives, assault_a_mind, assault_check, pay, shed_what_cannot_come
from game.rules.offers import Action, Bar, Barred, Choice, Offer, bar_if
from game.words import listed, plural

MOST_TARGETS = 2  # the nearest enemies
DIZZYING = 600  # metres, beyond which a teleport leaves a psion dazed
LANDINGS = ("bridge", "guns", "engineering")
PSIONS_HELP = """\
Psionics   rest | dose DRUG | regenerate | sense SHIP | read SHIP | assault SHIP | teleport SHIP ROOM, by its number"""


class Verb(StrEnum):
    REST = "rest"
    DOSE = "dose"
    REGENERATE = "regenerate"
    SENSE = "sense"
    READ = "read"
    ASSAULT = "assault"
    TELEPORT = "teleport"


class PsionsOffer(Offer, kw_only=True):
    verb: Verb
    psion: Person
    metres: float = 0

    @property
    def dazes(self) -> bool:
        return self.verb is Verb.TELEPORT and self.metres > DIZZYING


def pilot_among(people: Sequence[Person]) -> Person | None:
    able = [each for each in people if each.able]
    pilots = (each for post in ("pilot", "captain") for each in able if each.post == post)
    return next(pilots, None)


class Psionics(Choice[Any]):
    """Each rule set says how far apart its ships are, and who is aboard them."""

    KIND = "psionics"

    person: int

    # What each rule set supplies

    def seconds_a_turn(self, board: Any) -> float:
        raise NotImplementedError

    def metres_to(self, board: Any, other: int) -> float:
        raise NotImplementedError

    def people_of(self, board: Any, index: int) -> Sequence[Person]:
        """With a stock crew where the ship has no list of its people. This changes nothing."""
        raise NotImplementedError

    def muster(self, board: Any, index: int) -> None:
        """Give a ship that list, if it has none."""

    def deck_of(self, board: Any, index: int) -> Interior:
        raise NotImplementedError

    def is_free(self, board: Any) -> bool:
        """Whether the psion is aboard their own ship, and in no fight."""
        raise NotImplementedError

    def land(self, table: Table[Any], target: int, room: str) -> Fighter:
        """Put the psion aboard an enemy, and see that the fight begins."""
        raise NotImplementedError

    def pilot_of(self, board: Any, index: int) -> Person | None:
        return pilot_among(self.people_of(board, index))

    def sensing_helps(self, board: Any) -> bool:
        """Whether these rules have any surprise aboard, or any teleport, for it to help."""
        return True

    def count_casualties(self, table: Table[Any], target: int) -> None:
        """After a psionic assault."""

    def more_offers(self, board: Any, target: int) -> Iterator[Offer]:
        return iter(())

    # The decision

    def psion(self, board: Any) -> Person:
        return self.people_of(board, self.ship)[self.person]

    def run(self, table: Table[Any]) -> Decision | None:
        board = table.board
        if not (board.ships[self.ship].fighting and self.psion(board).able and self.is_free(board)):
            return None
        psi = self.psion(board).psi
        return super().run(table) if psi and psi.points else None

    def prompt(self, board: Any) -> str:
        psion = self.psion(board)
        assert psion.psi
        return f"{psion.name} has {plural(psion.psi.points, 'psi point')}, at level {psion.psi_level}."

    def offers(self, board: Any) -> Iterator[Offer]:
        psion = self.psion(board)
        yield Offer("Psion", Action(Verb.REST), "Use no power this turn.", lambda table: None, again=False)
        for drug in psion.doses_to_take():
            levels, hours = DRUGS[drug]
            about = f"+{levels} to the psion's level for {plural(hours, 'hour')}. It adds no points."
            dose = partial(self._dose, drug)
            yield PsionsOffer("Psion", Action(Verb.DOSE, drug), about, dose, verb=Verb.DOSE, psion=psion)
        if psion.psi and psion.hurt and psion.can_use(Power.REGENERATE):
            points = min(psion.psi.points, psion.points_lost)
            regenerate = partial(self._regenerate, points)
            yield PsionsOffer(
                "Psion",
                Action(Verb.REGENERATE),
                f"Heal {points}.",
                regenerate,
                cost=points,
                again=False,
                verb=Verb.REGENERATE,
                psion=psion,
            )
        for target in sorted(board.enemies(self.ship), key=partial(self.metres_to, board))[:MOST_TARGETS]:
            yield from self._sensing(board, target)
            yield from self.more_offers(board, target)
            yield from self._assaulting(board, target)
            yield from self._teleporting(board, target)

    def offer_power(
        self,
        board: Any,
        power: Power,
        target: int,
        order: Action,
        about: str,
        do: Callable[[Table[Any]], None],
        bar: Bar | None = None,
    ) -> Offer:
        psion = self.psion(board)
        metres = self.metres_to(board, target)
        cost = power.cost(metres)

        def use(table: Table[Any]) -> None:
            pay(psion, power, metres)
            do(table)
            table.show(self.ship, target)

        barred = (
            bar_if(cost is None, Barred.POSITION, f"it does not reach {metres / 1000:,.0f} km")
            or bar_if(not psion.can_use(power, metres), Barred.COST, f"it takes {cost} points from here")
            or bar
        )
        label = f"{order.verb.capitalize()} {board.ships[target].name}"
        return PsionsOffer(
            "Reach",
            order,
            about,
            use,
            barred=barred,
            cost=cost or 0,
            label=label,
            again=False,
            verb=Verb(order.verb),
            psion=psion,
            metres=metres,
        )

    def _sensing(self, board: Any, target: int) -> Iterator[Offer]:
        psion = self.psion(board)
        metres = self.metres_to(board, target)
        powers = [each for each in (Power.DETECT_LIFE, Power.SENSE) if psion.knows(each)]
        if powers and self.sensing_helps(board) and not self._has_sensed(board, target):
            power = min(powers, key=lambda each: each.cost(metres) or 99)
            about = (
                "Learn who stands where aboard it. That helps your boarders to surprise them, and guides a teleport."
            )
            order = Action(Verb.SENSE, target + 1)
            yield self.offer_power(board, power, target, order, about, partial(self._sense, target))

    def _has_sensed(self, board: Any, target: int) -> bool:
        return board.ships[self.ship].side in board.ships[target].sensed_by

    def _assaulting(self, board: Any, target: int) -> Iterator[Offer]:
        psion = self.psion(board)
        if psion.knows(Power.ASSAULT) and (pilot := self.pilot_of(board, target)):
            about = f"Strike {pilot.name}'s mind: 2d6 + 6 damage, and unconscious."
            order = Action(Verb.ASSAULT, target + 1)
            offer = self.offer_power(board, Power.ASSAULT, target, order, about, partial(self._assault, target))
            offer.odds = assault_check(psion, pilot)
            yield offer

    def _teleporting(self, board: Any, target: int) -> Iterator[Offer]:
        """To the airlock, which can be seen from outside, or further into a ship that has been sensed."""
        psion = self.psion(board)
        if not psion.knows(Power.TELEPORT):
            return
        deck = self.deck_of(board, target)
        places = LANDINGS if self._has_sensed(board, target) else ("airlock",)
        for room in dict.fromkeys(deck.rooms[deck.room_with(each) or 0].name for each in places):
            about = f"Board {board.ships[target].name} alone, in the {room}, {self._arrives(board, target)}."
            order = Action(Verb.TELEPORT, f"{target + 1} {room}")
            offer = self.offer_power(board, Power.TELEPORT, target, order, about, partial(self._teleport, target, room))
            offer.row = "Teleport"
            offer.label = f"{board.ships[target].name}'s {room}"
            if self.metres_to(board, target) > DIZZYING:
                offer.label += ", dazed"
            yield offer

    def _arrives(self, board: Any, target: int) -> str:
        words = arrives(self.psion(board))
        return f"{words}, and dazed by the distance" if self.metres_to(board, target) > DIZZYING else words

    # The powers

    def say(self, table: Table[Any], words: str, *others: int) -> None:
        name = self.psion(table.board).name
        table.tell(events.Action(f"{name} {words}.", callout=f"{name} uses psionics"), self.ship, *others)

    def _dose(self, drug: Drug, table: Table[Any]) -> None:
        psion = self.psion(table.board)
        psion.take_dose(drug)
        self.say(table, f"takes psi-{drug}, and is at level {psion.psi_level}")

    def _regenerate(self, points: int, table: Table[Any]) -> None:
        self.psion(table.board).regenerate(points)
        self.say(table, f"regenerates {points}")
        self.count_casualties(table, self.ship)

    def _sense(self, target: int, table: Table[Any]) -> None:
        board = table.board
        enemy = board.ships[target]
        enemy.sensed_by = (*enemy.sensed_by, board.ships[self.ship].side)
        deck = self.deck_of(board, target)
        people = [each for each in self.people_of(board, target) if each.able]
        rooms = [each.room if isinstance(each, Fighter) else deck.starting_room(each) for each in people]
        found = [f"{rooms.count(n)} in the {room.name}" for n, room in enumerate(deck.rooms) if n in rooms]
        self.say(table, f"senses who is aboard {enemy.name}: {listed(found or ['nobody'], len(deck.rooms))}", target)

    def _assault(self, target: int, table: Table[Any]) -> None:
        board = table.board
        board.break_the_peace(self.ship, target)
        self.muster(board, target)
        pilot = self.pilot_of(board, target)
        assert pilot
        self.say(table, f"assaults the mind of {pilot.name}, aboard {board.ships[target].name}", target)
        assault_a_mind(Site(table, target), board.ships[self.ship].side, self.psion(board), pilot)
        self.count_casualties(table, target)

    def _teleport(self, target: int, room: str, table: Table[Any]) -> None:
        board = table.board
        board.break_the_peace(self.ship, target)
        self.muster(board, target)
        self.say(table, f"teleports to {board.ships[target].name}'s {room}, {self._arrives(board, target)}", target)
        psion = self.land(table, target, room)
        psion.dazed = self.metres_to(board, target) > DIZZYING
        shed_what_cannot_come(psion)


def psions_turns(table: Table[Any], kind: type[Psionics], crews: Mapping[int, Sequence[Person]]) -> list[Psionics]:
    """Let a turn's time pass for the psions of some ships, and return their decisions, each ship's last first.

    One who teleports away then leaves the numbers of those still to be asked as they were.
    """
    turns = []
    for index, people in crews.items():
        for number in reversed([number for number, each in enumerate(people) if each.psi]):
            turns.append(kind(index, number))
            people[number].pass_time(turns[-1].seconds_a_turn(table.board))
            table.show(index)
    return turns
