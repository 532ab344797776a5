"""One of the player's own ships, and what can be done to it between battles."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.content.catalogue import berth, own_folder, ship_from, toml_files
from game.content.draft import Draft
from game.content.reading import read_text
from game.engine.board import Board
from game.engine.condition import Condition
from game.engine.scenario import ShipClass
from game.errors import Refusal
from game.fleet.keeping import unused_stem, with_condition
from game.folders import ASSETS
from game.people.character import Character
from game.people.names import refuse_namesakes, tell_apart
from game.people.person import Person
from game.rules import RULE_SETS
from game.saving import create, move
from game.words import listed, sentence


def unused_ship_file(name: str, rules: str) -> Path:
    return own_folder() / f"{unused_stem(name, rules, toml_files(own_folder()))}.toml"


def new_ship(rules: str, kind: str, name: str) -> Path:
    """Write the file of a new ship of a built-in class."""
    path = unused_ship_file(name, rules)
    text = with_condition(read_text(ASSETS / "ships" / rules / f"{kind}.toml"), Condition(id=path.stem, name=name))
    Draft(text, path, ship_from)  # which refuses a bad name
    create(path, text.encode())
    return path


def retire(path: Path) -> Path:
    """Move a ship's file out of the hangar, and return where it now is."""
    return move(path, path.parent / "retired", path.stem)


def _refuse_namesakes(characters: list[Character]) -> None:
    """One of the stock crew gives way to a character, and takes a number."""
    try:
        refuse_namesakes(each for each in characters if each.named)
    except ValueError as error:
        raise Refusal(sentence(str(error))) from error


class OwnShip:
    """Each change is made to the ship itself, and its whole condition is then written to the draft of its file."""

    def __init__(self, draft: Draft[ShipClass]) -> None:
        self.draft = draft
        self.upkeep = RULE_SETS[draft.value.rules].upkeep
        self._shown: tuple[ShipClass, Board[Any]] | None = None

    @classmethod
    def from_file(cls, path: Path) -> "OwnShip":
        return cls(Draft(read_text(path), path, ship_from))

    @property
    def board(self) -> Board[Any]:
        """With the ship alone on it, as the draft now has it."""
        if self._shown is None or self._shown[0] is not self.draft.value:
            self._shown = self.draft.value, berth(self.draft.value)
        return self._shown[1]

    @property
    def ship(self) -> Any:
        return self.board.ships[0]

    @property
    def people(self) -> list[Person]:
        return list(self.upkeep.people(self.board, 0))

    @property
    def characters(self) -> list[Character]:
        return self.upkeep.characters(self.board, 0)

    def _write(self, board: Board[Any], **changes: Any) -> None:
        identity = self.ship.identity or self.draft.path.stem[:60]
        condition = replace(self.upkeep.condition(board, 0), id=identity, **changes)
        self.draft.rewrite(with_condition(self.draft.text, condition))

    def rename(self, name: str) -> None:
        self._write(self.board, name=name)

    @contextmanager
    def _changing(self) -> Iterator[Board[Any]]:
        """A board to make a change on. One that is refused changes nothing."""
        board = berth(self.draft.value)
        try:
            yield board
        except ValueError as error:
            raise Refusal(sentence(str(error))) from error
        self._write(board)

    def set_damage(self, part: str, amount: float) -> None:
        with self._changing() as board:
            self.upkeep.set_damage(board.ships[0], part, amount)

    def set_store(self, store: str, amount: float) -> None:
        with self._changing() as board:
            self.upkeep.set_store(board.ships[0], store, amount)

    def set_crew(self, skill: str, level: int) -> None:
        with self._changing() as board:
            self.upkeep.put_crew(board.ships[0], skill, level)

    def set_people(self, characters: list[Character]) -> None:
        _refuse_namesakes(characters)
        tell_apart(characters)
        self._write(self.board, people=characters, everyone=bool(characters))

    def sign_on(self, character: Character) -> int:
        """They take the place of one of the stock crew at their post, if there is one. Return their number."""
        _refuse_namesakes([*self.characters, character])
        with self._changing() as board:
            self.upkeep.sign_on(board, 0, character)
        return max(number for number, each in enumerate(self.people) if each.named and each.name == character.name)

    def restock(self) -> str:
        """Return what has been done."""
        before = self.people
        with self._changing() as board:
            self.upkeep.restock(board, 0)
        posts = [new.name for old, new in zip(before, self.people, strict=True) if old.state != new.state]
        stores = "Every store is as full as it can be."
        return f"{stores} New hands replace {listed(posts, 6)}." if posts else stores

    def pass_days(self, days: int, in_port: bool, dice: random.Random) -> str:
        """Return what has been mended, and who has healed."""
        before = self.board
        with self._changing() as board:
            for _ in range(days):
                self.upkeep.pass_a_day(board, 0, dice, in_port)
        damage = zip(*(self.upkeep.damage(each.ships[0]).items() for each in (before, board)), strict=True)
        mended = [f"{part} by {old.now - new.now:g}" for (part, old), (_, new) in damage if new.now < old.now]
        people = zip(*(self.upkeep.people(each, 0) for each in (before, board)), strict=True)
        healed = [
            f"{new.name} (now {new.wounds_in_words()})"
            for old, new in people
            if (old.points_lost, old.injuries, old.state) != (new.points_lost, new.injuries, new.state)
        ]
        news = [f"{deed}: {listed(names, 6)}." for deed, names in (("Mended", mended), ("Healed", healed)) if names]
        return " ".join(news) or "Nothing was mended, and nobody healed."
