"""The referee's hand on a deck plan: moving, adding and removing people."""

from typing import Any, ClassVar

import msgspec

from game.engine.board import B
from game.engine.referee import Referee
from game.engine.rulings import number_among, person_among
from game.engine.table import Table
from game.engine.upkeep import called
from game.people.character import Character
from game.rules.boarding.interior import Fighter, Interior
from game.rules.boarding.moving import enter
from game.rules.boarding.rounds import PersonsTurn

MOST_ABOARD = 500
KEYS = ("room", "upp", "skill", "weapon", "armour")  # of someone who is brought in


def _room(inside: Interior, word: str) -> int:
    return number_among(word, [room.name for room in inside.rooms], "compartment")


def _newcomer(name: str, details: list[str]) -> Character:
    """Their one `skill` is their level in everything."""
    given = {called(key, KEYS, "key"): value for key, _, value in (detail.partition("=") for detail in details)}
    keys: dict[str, Any] = {"name": name, "named": False, "other_skills": given.pop("skill", 0)} | given
    try:
        return msgspec.convert(keys, Character, strict=False)
    except msgspec.ValidationError as error:
        raise ValueError(f"that is not a person: {error}") from error


class RefereeAboard(Referee[B]):
    """People are named, or numbered as on the plan."""

    TURNS: ClassVar[tuple[type[Any], ...]] = (PersonsTurn,)  # the procedures that name a person by that number

    def edit_aboard(self, table: Table[B], index: int, verb: str, words: list[str]) -> bool:
        ship: Any = table.board.ships[index]
        inside: Interior | None = ship.aboard
        if inside is None:
            raise ValueError(f"there is no fight aboard {ship.name}, so nobody is on its deck plan")
        match verb, words:
            case "send", [name, *room] if room:
                person = person_among(inside.people, name, ship.name)
                enter(person, _room(inside, " ".join(room)))
                deed = f"moves {person.name} to the {inside.rooms[person.room].name}"
            case "bring", [side, name, *details]:
                person = self._bring(inside, table.board.sides, side, _newcomer(name, details))
                deed = f"puts {person.name} of {table.board.sides[person.side]} in the {inside.rooms[person.room].name}"
            case "dismiss", [_, *_]:
                person = person_among(inside.people, " ".join(words), ship.name)
                self._dismiss(table, index, inside, person)
                deed = f"takes {person.name} out of the fight"
            case _:
                return False
        self._settle(table, index, deed)
        return True

    def _bring(self, inside: Interior, sides: list[str], side: str, character: Character) -> Fighter:
        """They act from the next round."""
        if len(inside.people) >= MOST_ABOARD:
            raise ValueError(f"a deck plan takes at most {MOST_ABOARD} people")
        if character.room:
            character.room = inside.rooms[_room(inside, character.room)].name
        inside.embark(character, number_among(side, sides, "side"))
        newcomer = inside.people.pop()
        inside.receive([newcomer])
        return newcomer

    def _dismiss(self, table: Table[B], index: int, inside: Interior, person: Fighter) -> None:
        """Someone who came from a ship of their own goes back to it, with their wounds."""
        if person.home is not None:
            self.upkeep.refit(table.board, person.home)
        number = inside.number_of(person)
        inside.dismiss(number)
        turns = [each for each in table.stack if isinstance(each, self.TURNS) and each.ship == index]
        for turn in turns:
            if turn.person == number:
                table.stack[:] = [each for each in table.stack if each is not turn]
            elif turn.person > number:
                turn.person -= 1
