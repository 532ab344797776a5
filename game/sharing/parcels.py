"""What Share offers: a link where one will do, and the same thing as files."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.content.catalogue import built_in_scenarios, classes_named, not_built_in, ship_from
from game.content.copying import standing_alone
from game.content.reading import parse_toml
from game.errors import Refusal
from game.fleet.keeping import class_text
from game.play.branching import players_against
from game.play.resuming import under_present_rules
from game.play.seats import is_a_person
from game.records.format import SUFFIX, Record
from game.saving import file_stem
from game.school.lesson import built_in_lessons
from game.sharing.links import LONGEST_LINK, Files, Fought, Learn, Link, Play, fragment_of
from game.sharing.records import content_of, players_to_share, without_secrets
from game.sharing.refighting import as_fought, fight_again


class Parcel(NamedTuple):
    title: str
    files: dict[str, bytes]
    link: Link | Record  # a battle is made into one only where a link is wanted
    to_try: bool = False

    def address(self, site: str) -> str | None:
        """Return None if it is too long for a link, or is a battle that would not come out the same again."""
        with suppress(Refusal):
            link = as_fought(self.link, self.to_try) if isinstance(self.link, Record) else self.link
            fragment = fragment_of(link)
            if fragment and len(address := f"{site}#{fragment}") <= LONGEST_LINK:
                if isinstance(link, Fought):
                    fight_again(link)
                return address
        return None

    @property
    def why_no_link(self) -> str:
        record = self.link
        if isinstance(record, Record) and (record.header.rules_from or not under_present_rules(record)):
            return "It was begun under older rules, so a link cannot carry it."
        return "It is more than a link can carry."


def _of_texts(title: str, texts: dict[str, str], short: Link | None = None) -> Parcel:
    return Parcel(title, {f"{stem}.toml": text.encode() for stem, text in texts.items()}, short or Files(texts))


def scenario_parcel(title: str, path: Path) -> Parcel:
    """It serves for a lesson too."""
    built_in: dict[Path, Link] = {file: Play(name) for name, file in built_in_scenarios().items()}
    built_in |= {file: Learn(name) for name, file in built_in_lessons().items()}
    return _of_texts(title, {path.stem: standing_alone(path)}, built_in.get(path))


def ship_parcel(title: str, text: str, path: Path) -> Parcel:
    """The text need not have been saved. The files of any craft that are not built in go with it."""
    design = ship_from(parse_toml(text), path)
    craft = classes_named([(name, ("craft",)) for name in design.craft], {}, design.rules, path)
    texts = {name.removesuffix(".toml"): class_text(each) for name, each in not_built_in(craft).items()}
    return _of_texts(title, {path.stem: text} | {stem: each for stem, each in texts.items() if stem != path.stem})


def _of_record(record: Record, title: str, to_try: bool) -> Parcel:
    stem = f"{file_stem(title)}-to-try" if to_try else file_stem(title)
    return Parcel(title, {stem + SUFFIX: content_of(record)}, record, to_try)


def replay_parcel(record: Record) -> Parcel:
    players = players_to_share(record.seating.players, record.header.rules)
    return _of_record(without_secrets(record, len(record.history.steps), players), record.header.title, False)


def attempt_parcel(record: Record, steps: int) -> Parcel:
    """Whoever opens it plays on after so many steps, on the first side that a person played."""
    side = next((side for side, name in enumerate(record.seating.players) if is_a_person(name)), 0)
    return _of_record(without_secrets(record, steps, players_against(record, side)), record.header.title, True)
