"""The referee's characters. Each is aboard one of the Hangar's ships or ashore, and can move between them."""

from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.content.catalogue import own_folder, own_ships
from game.content.party import MOST_IN_A_PARTY, load_party, party_text
from game.errors import Refusal
from game.fleet.hangar import ShipDraft, name_of
from game.fleet.keeping import RETIRED
from game.fleet.posts import suited_posts
from game.fleet.vessel import Vessel
from game.folders import home
from game.people.character import Character
from game.people.names import Names
from game.people.skills import Post
from game.saving import Batch, SavedFile

Writes = dict[SavedFile, bytes]


class Group(NamedTuple):
    """The characters who are in one place."""

    path: Path  # a ship's file, or that of those ashore
    place: str
    characters: list[Character]

    @property
    def is_ashore(self) -> bool:
        return self.path.parent == home()


def ashore() -> Path:
    """The file of the characters who have no ship."""
    return home() / "ashore.toml"


def files_ashore() -> list[Path]:
    """Opening a saved folder may have put a numbered copy beside the file."""
    return sorted(home().glob("ashore*.toml"), key=lambda path: path.stem)


def _those_in(path: Path) -> list[Character]:
    return load_party(path) if path.exists() else []


def _characters_of(vessel: Vessel) -> list[Character]:
    return [Character.of(each) for each in vessel.people() if each.named]


def groups_aboard() -> list[Group]:
    """Those of the Hangar's ships, and then those who were left on retired ones."""
    groups = []
    for folder, remark in ((own_folder(), ""), (own_folder() / RETIRED, ", retired")):
        for path, design in own_ships(folder).items():
            if design.condition and any(each.named for each in design.condition.people):
                groups.append(Group(path, f"{name_of(design)}{remark}", _characters_of(ShipDraft(path).vessel)))
    return groups


def group_ashore(path: Path) -> Group:
    return Group(path, "Ashore" if path == ashore() else f"Ashore, in {path.name}", _those_in(path))


def _sign_on(vessel: Vessel, characters: Sequence[Character], posts: Sequence[Post]) -> None:
    for character, post in zip(characters, posts, strict=True):
        vessel.sign_on(replace(character, post=post, station=None, mount=None, room=None))


def _stock_crew(vessel: Vessel) -> list[Character]:
    """Some rules list a ship's stock crew only once a character is aboard, so a copy of it takes a passenger."""
    fresh = replace(vessel, condition=replace(vessel.condition, people=[], everyone=False))
    fresh.sign_on(Character(name="A visitor", post="passenger"))
    return [each for each in fresh.upkeep.characters(fresh.board(), 0) if not each.named]


def _sign_off(vessel: Vessel, names: Collection[str]) -> list[Character]:
    """Return those who leave. Stock crew take over any of the class's posts that they leave empty."""
    everyone = vessel.upkeep.characters(vessel.board(), 0)
    leaving = [each for each in everyone if each.named and each.name in names]
    staying = [each for each in everyone if each not in leaving]
    stock = _stock_crew(vessel)
    for post, count in Counter(each.duty for each in leaving).items():
        held = sum(each.duty == post for each in staying)
        staying += [replace(each, mount=None) for each in stock if each.duty == post][held:][:count]
    vessel.set_people(staying)
    return [replace(each, mount=None) for each in leaving]


def _arrival(characters: Sequence[Character], place: Path, posts: Sequence[Post] | None) -> Writes:
    file = SavedFile(place)
    if place != ashore():
        draft = ShipDraft(place)
        draft.edit(_sign_on, characters, posts or suited_posts(draft.vessel, characters))
        return {file: draft.text.encode()}
    there = _those_in(place)
    names = Names(each.name for each in there)
    if namesake := next((each.name for each in characters if each.name in names), None):
        raise Refusal(f"Someone called '{namesake}' is ashore already. Give each a name of their own.")
    if len(there) + len(characters) > MOST_IN_A_PARTY:
        raise Refusal(f"At most {MOST_IN_A_PARTY} characters can be ashore.")
    return {file: party_text([*there, *characters]).encode()}


def _departure(names: Collection[str], place: Path) -> tuple[list[Character], Writes]:
    """Those who leave are read afresh, so that they go as they now are."""
    file = SavedFile(place)
    if place.parent == home():
        there = _those_in(place)
        leaving = [each for each in there if each.name in names]
        text = party_text([each for each in there if each.name not in names])
    else:
        draft = ShipDraft(place)
        leaving = draft.edit(_sign_off, names)
        text = draft.text
    if len(leaving) != len(names):
        raise Refusal(f"Something else has changed who is in {place.name}, so nobody was moved.")
    return leaving, {file: text.encode()}


def bring_in(characters: Sequence[Character], place: Path, posts: Sequence[Post] | None = None) -> Batch:
    """Put new characters aboard a ship, or ashore. With no `posts`, each takes the one that suits them."""
    return Batch(_arrival(characters, place, posts))


def move(names: Collection[str], source: Path, place: Path) -> Batch:
    """Both files are written, or neither. The result can undo it."""
    leaving, departure = _departure(names, source)
    return Batch(_arrival(leaving, place, None) | departure)


def dismiss(names: Collection[str], source: Path) -> Batch:
    return Batch(_departure(names, source)[1])
