"""The referee's word: a modifier, an improvised check, a hit that is overruled, and an ending.

Each takes the words that follow the verb and the ship, and raises ValueError if they are no good.
"""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

from game.engine import events
from game.engine.board import QUOTES, Modifier
from game.engine.checks import Check, Margin, signed
from game.engine.table import Table
from game.engine.upkeep import Upkeep, called
from game.people.person import CHARACTERISTICS, Person
from game.people.skill_names import known_skill, misspelt_skill
from game.words import ended, plain, sentence_case, typed_in

P = TypeVar("P", bound=Person)
MOST_MODIFIER = 12
MOST_WAITING = 20  # modifiers
LONGEST_REASON = 60
LONGEST_ENDING = 300
SUCCESS = 8  # of an improvised check, on two dice
NOBODY = "nobody"  # in place of a winner
LONGEST_SKILL = 4  # words
_WITH_ITS_SIGN = "give the modifier with its sign, such as +2 or -1"
_IN_FULL = ("strength", "dexterity", "endurance", "intelligence", "education", "socialstanding")
_CHARACTERISTICS = {plain(name): number for names in (CHARACTERISTICS, _IN_FULL) for number, name in enumerate(names)}
_SIGNED = re.compile(r"[+\-−–][0-9]{1,3}")


def number_among(word: str, names: list[str], what: str) -> int:
    return names.index(called(word, names, what))


def is_from_one_to(most: int, word: str) -> bool:
    return word.isascii() and word.isdecimal() and 1 <= int(word) <= most


def person_among(people: Sequence[P], word: str, where: str) -> P:
    """Find someone by their name, or by their number among the people."""
    if is_from_one_to(len(people), word):
        return people[int(word) - 1]
    names = [person.name for person in people]
    if not names:
        raise ValueError(f"nobody aboard {where} has a sheet of their own")
    if [plain(name) for name in names].count(plain(word)) > 1:
        raise ValueError(f"more than one person is called '{word}': give their number")
    return people[number_among(word, names, "person")]


def _said(words: Sequence[str], longest: int, what: str) -> str:
    said = typed_in(" ".join(words), multiline=False).strip(f"{QUOTES} ")
    if len(said) > longest:
        raise ValueError(f"{what} is at most {longest} characters long")
    return said


def _amount(word: str) -> int:
    amount = int(re.sub("[−–]", "-", word))
    if abs(amount) > MOST_MODIFIER:
        raise ValueError(f"a modifier is from −{MOST_MODIFIER} to +{MOST_MODIFIER}")
    return amount


def give_modifier(table: Table[Any], upkeep: Upkeep[Any], index: int, words: list[str], amid_rolls: bool) -> None:
    """The words are any person, the amount with its sign, and the reason."""
    board = table.board
    ship = board.ships[index]
    place = next((n for n, word in enumerate(words) if _SIGNED.fullmatch(word)), None)
    if place is None or not (amount := _amount(words[place])):
        raise ValueError(_WITH_ITS_SIGN)
    if len(board.modifiers) >= MOST_WAITING:
        raise ValueError(f"at most {MOST_WAITING} modifiers can wait for their rolls")
    reason = _said(words[place + 1 :], LONGEST_REASON, "a reason") or "the referee's word"
    if place:
        person = person_among(upkeep.people(board, index), " ".join(words[:place]), ship.name)
        modifier = Modifier(index, amount, reason, upkeep.side_of(ship, person), person.name, amid_rolls)
    else:
        modifier = Modifier(index, amount, reason, ship.side, at_once=amid_rolls)
    board.modifiers = (*board.modifiers, modifier)
    roll = f"{modifier.character or ship.name}'s next {'roll' if amid_rolls else 'check'}"
    table.tell(events.Referee(f"The referee gives {signed(amount)} to {roll}: {ended(reason)}"), index)


def improvised_check(person: Person, skill: str, characteristic: int | None, difficulty: int, purpose: str) -> Check:
    known = next((each for each in person.skills if plain(each) == plain(skill)), known_skill(skill) or skill.lower())
    level = person.level_in_any(known)
    modifiers = {known if level >= 0 else "unskilled": level, "difficulty": difficulty}
    if characteristic is not None:
        modifiers[CHARACTERISTICS[characteristic]] = person.dm(characteristic)
    return Check(purpose or f"a check of {known}", SUCCESS, modifiers, who=person)


def _skill_among(person: Person, words: list[str]) -> tuple[str, list[str]]:
    """Return the skill that some words begin with, which may take several of them, and the rest."""
    own = [plain(each) for each in person.skills]
    for count in range(min(len(words), LONGEST_SKILL), 0, -1):
        name = " ".join(words[:count])
        if plain(words[count - 1]) and (known_skill(name) or plain(name) in own):
            return name, words[count:]
    if meant := misspelt_skill(words[0]):
        raise ValueError(f"'{words[0]}' is not a skill. Did you mean '{meant}'?")
    return _said(words[:1], LONGEST_REASON, "a skill"), words[1:]


def roll_a_check(table: Table[Any], upkeep: Upkeep[Any], index: int, words: list[str]) -> None:
    """The words are a person and a skill, and then any characteristic, any modifier and what it is for."""
    board = table.board
    ship = board.ships[index]
    person = person_among(upkeep.people(board, index), words[0], ship.name)
    if person.state in ("dead", "unconscious"):
        raise ValueError(f"{person.name} is {person.state}, and can make no check")
    skill, rest = _skill_among(person, words[1:])
    characteristic = _CHARACTERISTICS[plain(rest.pop(0))] if rest and plain(rest[0]) in _CHARACTERISTICS else None
    if rest and rest[0].isdecimal():
        raise ValueError(_WITH_ITS_SIGN)
    difficulty = _amount(rest.pop(0)) if rest and _SIGNED.fullmatch(rest[0]) else 0
    check = improvised_check(person, skill, characteristic, difficulty, _said(rest, LONGEST_REASON, "a purpose"))
    promised = tuple(each for each in board.modifiers if each.at_once)  # to the roll that this check interrupts
    board.modifiers = tuple(each for each in board.modifiers if not each.at_once)
    roll = table.attempt(index, check, upkeep.side_of(ship, person), margin=Margin.ALWAYS)
    board.modifiers += promised
    outcome = "succeeds" if roll.success else "fails"
    text = f"{sentence_case(check.name)} {outcome}, with Effect {signed(roll.margin)}."
    table.tell(events.Referee(text if roll.by else f"{person.name}: {text}", roll), index)


def end_the_battle(table: Table[Any], upkeep: Upkeep[Any], words: list[str]) -> None:
    """The words are the winner, or nobody, and how it ends. A result that stands already is replaced."""
    board = table.board
    named, *rest = words
    winner = number_among(named, [*board.sides, NOBODY], "side")
    ending = _said(rest, LONGEST_ENDING, "an ending") or "the referee ends the battle"
    ships = range(len(board.ships))
    for index in ships:
        upkeep.refit(board, index)
    table.tell(events.Referee("The referee ends the battle."), *ships)
    table.finish(winner if winner < len(board.sides) else None, ending, by_the_referee=True)


def ask_in_turn(table: Table[Any], upkeep: Upkeep[Any], index: int, words: list[str]) -> None:
    """The words are a person, and then "off" if they are to take their orders with the rest again."""
    board = table.board
    ship = board.ships[index]
    is_off = len(words) > 1 and words[-1].lower() == "off"
    person = person_among(upkeep.people(board, index), " ".join(words[:-1] if is_off else words), ship.name)
    if not person.named:
        raise ValueError(f"{person.name} is one of the crew, and takes orders with the rest")
    someone = upkeep.side_of(ship, person), person.name
    others = tuple(each for each in board.asked_in_turn if each != someone)
    board.asked_in_turn = others if is_off else (*others, someone)
    when = "with the rest" if is_off else "when their turn comes"
    table.tell(events.Action(f"In a fight aboard, {person.name} will take orders {when}."), index)
