"""What lasts of a ship whose record sheet is damage tracks."""

from collections.abc import Sequence
from typing import Any

from game.engine.stay import Stay
from game.engine.upkeep import Gauge, Gauges, Upkeep, check_room
from game.people.character import Character
from game.people.person import Person
from game.rules.bands.board import MOST_SKILL, SimpleBoard
from game.rules.boarding.parties import castaways, check_rooms, people_as_they_stand, take_wounds_back

MOST_PEOPLE = 500


class SimpleUpkeep(Upkeep[SimpleBoard[Any]]):
    """It has no stores, and mends a point a day, or three in port. A rule set overrides what it does otherwise."""

    def damage(self, ship: Any) -> Gauges:
        return {name: Gauge(ship.taken(name), most, most) for name, most in ship.design.tracks.items()}

    def put_damage(self, ship: Any, part: str, amount: int) -> None:
        ship.marks[part] = amount

    def stores(self, ship: Any) -> Gauges:
        return {}

    def crew(self, ship: Any) -> dict[str, int]:
        return {"skill": ship.skill}

    def put_crew(self, ship: Any, skill: str, level: int) -> None:
        if level > MOST_SKILL:
            raise ValueError(f"the crew's skill is from 0 to {MOST_SKILL}")
        ship.skill = level

    def people(self, board: SimpleBoard[Any], index: int) -> Sequence[Person]:
        return people_as_they_stand(board, index)

    def characters(self, board: SimpleBoard[Any], index: int) -> list[Character]:
        own = [Character.after_the_battle(person) for person in board.ships[index].people]
        return own + [Character.of(each, post="passenger", state="surrendered") for each in castaways(board, index)]

    def refit(self, board: SimpleBoard[Any], index: int) -> None:
        take_wounds_back(board, index)

    def embark(self, board: SimpleBoard[Any], index: int, characters: list[Character], everyone: bool) -> None:
        ship = board.ships[index]
        staying = [] if everyone else ship.people
        check_room(len(staying), characters, MOST_PEOPLE)
        for each in characters:
            each.check_loyalty()
        ship.people = staying + [Person(**sheet) for each in characters for sheet in each.sheets()]
        check_rooms(ship)

    def repair_for_a_day(self, board: SimpleBoard[Any], index: int, stay: Stay) -> None:
        ship = board.ships[index]
        before = self.damage(ship)
        for _ in range(3 if stay.in_port else 1):
            self.mend_a_point(ship, before)
        stay.tell(f"{'The yard' if stay.in_port else 'The crew'} mends {self.mended_since(before, ship)}.")
