"""Finds scenarios and ship classes, built in or in the player's files."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.content.reading import Place, T, look_up, mistake_at, read_text, read_toml, typed, until_changed
from game.engine.board import Board
from game.engine.condition import check_names
from game.engine.ruleset import RuleSet
from game.engine.scenario import Entry, Scenario, ShipClass
from game.errors import BadFile, suggest
from game.folders import ASSETS, SCENARIOS, asset, home
from game.rules import RULE_SETS
from game.words import plain, sentence

AnyScenario = Scenario[Any, Any]
BUILT_IN = "built-in "  # before a class's name, so that no file is taken for it
_NOT_A_SHIP = re.compile(r"^\s*\[+\s*(side|contract|lesson)", re.IGNORECASE | re.MULTILINE)


def duel_of(rules: str) -> str:
    """The id of a rule set's mirror match."""
    return RULE_SETS[rules].duel


def toml_files(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("*.[tT][oO][mM][lL]"))}


@cache
def built_in_scenarios() -> dict[str, Path]:
    """In the order of the path."""
    return {name: SCENARIOS / f"{name}.toml" for name in built_in_path()}


@cache
def built_in_classes(rules: str) -> dict[str, ShipClass]:
    return {name: load_ship(path, rules) for name, path in toml_files(ASSETS / "ships" / rules).items()}


def find(name: str, known: Mapping[str, T]) -> T | None:
    wanted = plain(name.lower().removesuffix(".toml"))
    return known.get(name) or next((item for key, item in known.items() if plain(key) == wanted), None)


def file_called(name: str, files: Mapping[str, Path]) -> Path | None:
    """Of some files by their stems, the one that a class's name means. The name may have the file's ending."""
    return files.get(name) or find(name[: -len(".toml")] if _names_a_file(name) else name, files)


def _names_a_file(name: str) -> bool:
    return name.lower().endswith(".toml")


def rules_of(data: dict[str, Any], path: Path, default: str = "vector") -> tuple[RuleSet[Any], dict[str, Any]]:
    """The rule set that a file names, and its data with that name as we spell it."""
    name = str(look_up(data, "rules", default))
    if plain(name) not in RULE_SETS:
        raise mistake_at(path, ("rules",), f"'{name}' is not a rule set. {suggest(name, RULE_SETS)}")
    return RULE_SETS[plain(name)], {key: plain(name) if plain(key) == "rules" else data[key] for key in data}


@until_changed
def is_campaign(path: Path) -> bool:
    data = read_toml(path)
    return any(look_up(data, key) is not None for key in ("contracts", "contract", "finale"))


@until_changed
def is_lesson(path: Path) -> bool:
    return look_up(read_toml(path), "lesson") is not None


@until_changed
def is_scenario(path: Path) -> bool:
    data = read_toml(path)
    return not is_campaign(path) and any(
        look_up(data, key) is not None for key in ("sides", "side", "turnlimit", "briefing")
    )


@until_changed
def is_party(path: Path) -> bool:
    """Whether a file holds one character or several, and no ship."""
    keys = set(map(plain, read_toml(path)))
    has_people = bool(keys & {"people", "upp"}) or keys >= {"name", "skills"}
    return has_people and not (keys & {"title", "rules", "tons"} or is_scenario(path) or is_campaign(path))


@until_changed
def is_ship(path: Path) -> bool:
    return not (is_scenario(path) or is_campaign(path) or is_party(path))


@until_changed
def load_ship(path: Path, default_rules: str = "vector") -> ShipClass:
    return ship_from(read_toml(path), path, default_rules)


def ship_from(data: dict[str, Any], path: Path, default_rules: str = "vector") -> ShipClass:
    rules, data = rules_of(data, path, default_rules)
    design = typed(data, rules.ship_class, path)
    if design.condition is None:
        return design
    try:
        check_names([design.condition])
        design = replace(design, condition=replace(design.condition, id=design.condition.id or path.stem[:60]))
        berth(design)
    except ValueError as error:
        raise mistake_at(path, ("condition",), sentence(str(error))) from error
    return design


def berth(design: ShipClass) -> Board[Any]:
    """A board with one ship of a class on it, in the condition that its file states."""
    rules = RULE_SETS[design.rules]
    name = design.condition.name if design.condition and design.condition.name else design.title
    entry = {"name": name, "class": "own"} | rules.staging.place(0, 1, 0)
    alone = msgspec.convert({"title": name, "sides": [{"name": "Own", "ships": [entry]}]}, rules.scenario)
    board: Board[Any] = rules.set_up(replace(alone, classes={"own": design}))
    return board


def path_of(name: str | Path, built_in: Mapping[str, Path], what: str) -> Path:
    """The file of a built-in id or a path."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 - Path.expanduser raises on an unknown user
    if isinstance(name, str) and not path.suffix and len(path.parts) == 1 and not os.path.isfile(path):  # noqa: PTH113
        if found := find(name, built_in):
            return found
        raise BadFile(f"{name}: there is no such {what} or file. {suggest(name, built_in)}")
    return path


def scenario_path(name: str | Path) -> Path:
    return path_of(name, built_in_scenarios(), "scenario")


def load_scenario(name: str | Path) -> AnyScenario:
    """A scenario that embeds the classes that it names, and the built-in ones for a referee to add."""
    path = scenario_path(name)
    if is_campaign(path):
        raise BadFile(f"{path}: this is a campaign, and not a scenario. 'sideslip campaign' plays it.")
    return scenario_from(read_toml(path), path)


def classes_named(
    wanted: Sequence[tuple[str, Place]], own: Mapping[str, ShipClass], rules: str, path: Path
) -> dict[str, ShipClass]:
    """The classes that a file names at these places, its own, and the craft of them all.

    Each is the file's own, or else in a file beside it, or else built in. A built-in class has built-in craft.
    """
    built_in = built_in_classes(rules)
    files = toml_files(path.parent)
    named: dict[str, ShipClass] = {}
    to_find = [(name, place, files) for name, place in (*wanted, *((name, ("classes", name)) for name in own))]
    for name, place, beside in to_find:
        if name in named:
            continue
        design = find(name, own) or _class_called(name, beside, rules)
        if design is None:
            raise mistake_at(path, place, f"there is no class '{name}'. {suggest(name, [*built_in, *own])}")
        if design.rules != rules:
            raise mistake_at(path, place, f"'{name}' is a {design.rules} ship, not a {rules} one.")
        named[name] = design
        is_built_in = replace(design, condition=None) in built_in.values()
        to_find += [(carried, (name, "craft"), {} if is_built_in else files) for carried in design.craft]
    return named


def _class_called(name: str, files: Mapping[str, Path], rules: str) -> ShipClass | None:
    """A file takes the place of a built-in class only if it is a ship under the same rules."""
    built_in = built_in_classes(rules)
    if name.lower().startswith(BUILT_IN) and not _names_a_file(name):
        return find(name[len(BUILT_IN) :], built_in)
    stock = None if _names_a_file(name) else find(name, built_in)
    file = file_called(name, files)
    if file is None or (stock and not _may_be_a_ship_under(rules, file)) or not is_ship(file):
        return stock
    return load_ship(file, rules)


def _may_be_a_ship_under(rules: str, path: Path) -> bool:
    try:
        return is_ship(path) and rules_of(read_toml(path), path, rules)[0].name == rules
    except BadFile:
        return True  # and loading it will say what is wrong


def name_of_built_in(name: str, rules: str, folder: Path) -> str:
    """What a scenario in a folder must call a built-in class, so that no file there is taken for it."""
    file = find(name, toml_files(folder))
    return BUILT_IN + name if file and _may_be_a_ship_under(rules, file) else name


def name_of_file(path: Path, rules: str) -> str:
    """What a scenario beside it calls a ship's file, so that it is not confused with a built-in class."""
    is_ambiguous = find(path.stem, built_in_classes(rules)) or path.stem.lower().startswith(BUILT_IN)
    return path.name if is_ambiguous else path.stem


def _with_sisters(scenario: AnyScenario, files: Mapping[str, Path]) -> AnyScenario:
    """A file that names its ship or its people is one ship. Any later ship from that file has only its class."""
    classes = dict(scenario.classes)
    met = set()

    def once(entry: Entry) -> Entry:
        design = classes[entry.ship_class]
        file = files.get(entry.ship_class)
        if file is None or not is_one_ship(design):
            return entry
        if file not in met:
            met.add(file)
            return entry
        classes[name := f"class of {file.stem}"] = replace(design, condition=None)
        return replace(entry, ship_class=name)

    sides = [replace(side, ships=list(map(once, side.ships))) for side in scenario.sides]
    return replace(scenario, sides=sides, classes=classes)


def is_one_ship(design: ShipClass) -> bool:
    condition = design.condition
    return condition is not None and bool(condition.name or any(each.named for each in condition.people))


def scenario_from(data: dict[str, Any], path: Path) -> AnyScenario:
    """A lesson is a scenario too, with a table of notes that is the school's to read."""
    rules, data = rules_of({key: value for key, value in data.items() if plain(key) != "lesson"}, path)
    scenario = typed(data, rules.scenario, path)
    built_in = built_in_classes(rules.name)
    wanted = [
        (entry.ship_class, ("sides", side_number, "ships", number, "class"))
        for side_number, side in enumerate(scenario.sides)
        for number, entry in enumerate(side.ships)
    ]
    named = classes_named(wanted, scenario.classes, rules.name, path)
    beside = toml_files(path.parent)
    files = {name: file for name in named if not find(name, scenario.classes) and (file := file_called(name, beside))}
    try:
        scenario = replace(scenario, classes=built_in | named)  # which checks it again, now that its classes are known
        if any(
            entry.condition or entry.stated() or named[entry.ship_class].condition for _, entry in scenario.entries()
        ):
            scenario = _with_sisters(scenario, files)
            scenario.check_crews()
            rules.set_up(scenario)  # which checks the ships' conditions
    except ValueError as error:
        raise mistake_at(path, (), str(error) if str(error).endswith("?") else f"{error}.") from error
    return scenario


def classes_in_use(scenario: AnyScenario) -> dict[str, ShipClass]:
    """The classes of a scenario's ships, and of the craft that they carry."""
    names = list(dict.fromkeys(entry.ship_class for _, entry in scenario.entries()))
    for name in names:
        names += [carried for carried in scenario.classes[name].craft if carried not in names]
    return {name: scenario.classes[name] for name in names}


def not_built_in(classes: Mapping[str, ShipClass]) -> dict[str, ShipClass]:
    """Those of some classes that their names alone would not bring."""
    return {
        name: design
        for name, design in classes.items()
        if design != find(name.removeprefix(BUILT_IN), built_in_classes(design.rules))
    }


def own_folder() -> Path:
    """Where the player's scenarios and ships are."""
    return home() / "scenarios"


class ShipsInAFolder(NamedTuple):
    sound: dict[Path, ShipClass]
    broken: dict[Path, str]  # the files that seem to be meant as ships and cannot be read, each with the cause


def ships_in(folder: Path) -> ShipsInAFolder:
    ships = ShipsInAFolder({}, {})
    for path in toml_files(folder).values():
        try:
            if is_ship(path):
                ships.sound[path] = load_ship(path)
        except BadFile as trouble:
            if _may_be_meant_as_a_ship(path):
                ships.broken[path] = str(trouble)
    return ships


def _may_be_meant_as_a_ship(path: Path) -> bool:
    try:
        return not _NOT_A_SHIP.search(read_text(path))
    except BadFile:
        return True


def own_ships(folder: Path, rules: str | None = None) -> dict[Path, ShipClass]:
    """The sound ship files in a folder, of one rule set or of all."""
    return {path: design for path, design in ships_in(folder).sound.items() if rules in (None, design.rules)}


def ship_files(rules: str, folder: Path) -> dict[str, Path]:
    """The built-in classes of a rule set and then the sound ones in a folder, by what a scenario there calls them."""
    built_in = toml_files(ASSETS / "ships" / rules).items()
    return {name_of_built_in(name, rules, folder): path for name, path in built_in} | {
        name_of_file(path, rules): path for path in own_ships(folder, rules)
    }


class Leg(Struct, frozen=True):
    """What to expect of a built-in scenario."""

    kind: Literal["first", "one ship", "fleets", "boarding", "bands"]
    difficulty: Literal["easy", "medium", "hard"]
    turns: int  # that it usually lasts
    about: str

    def __str__(self) -> str:
        return f"{self.difficulty.capitalize()}, about {self.turns} turns"


@cache
def built_in_path() -> dict[str, Leg]:
    """The built-in scenarios by id, in the order in which to play them."""
    return msgspec.convert(asset("path"), dict[str, Leg])


def leg_of(path: Path) -> Leg | None:
    """None for a player's own scenario."""
    return built_in_path().get(path.stem) if path.parent == SCENARIOS else None


def next_on_the_path(scenario: AnyScenario) -> tuple[Path, AnyScenario] | None:
    """The built-in scenario that follows one under the same rules. A scenario is known by its title."""
    for path, next_path in pairwise(built_in_scenarios().values()):
        if read_toml(path).get("title") == scenario.title:
            following = load_scenario(next_path)
            return (next_path, following) if following.rules == scenario.rules else None
    return None


def own_scenarios() -> tuple[list[Path], list[str]]:
    """Return the player's own scenarios, and what is wrong with any file among them that cannot be read."""
    paths = []
    troubles = []
    for path in toml_files(own_folder()).values():
        try:
            if is_scenario(path) and not is_lesson(path):
                paths.append(path)
        except BadFile as trouble:
            troubles.append(str(trouble))
    return paths, troubles
