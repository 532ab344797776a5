"""Finds and reads campaigns, and tries every battle, ship and refit in them."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from game.campaign import staging, voyage
from game.campaign.campaign import BERTHS, CONSORT, ENEMY, OWN, Campaign, Encounters, Refit, Setting
from game.campaign.refits import added, refitted
from game.campaign.run import Enemies, Fight
from game.content.catalogue import classes_named, find, is_campaign, own_folder, path_of, rules_of, toml_files
from game.content.reading import Place, mistake_at, read_toml, tidied, typed, where
from game.engine.condition import as_in_a_file
from game.engine.upkeep import called
from game.errors import BadFile, Refusal
from game.fleet.skirmish import terrains
from game.folders import ASSETS
from game.words import plain, plural, sentence


@cache
def built_in_campaigns() -> dict[str, Path]:
    return toml_files(ASSETS / "campaigns")


def campaign_path(name: str | Path) -> Path:
    return path_of(name, built_in_campaigns(), "campaign")


def read_campaign(path: Path) -> Campaign:
    if not is_campaign(path):
        raise BadFile(f"{path}: this is not a campaign, as it has no contracts and no finale.")
    return Reader(path).read()


def load_campaign(name: str | Path) -> Campaign:
    """From a built-in id or a path. The player's own is tried through; a built-in one is by the tests."""
    path = campaign_path(name)
    campaign = read_campaign(path)
    if path not in built_in_campaigns().values():
        check_campaign(campaign, path)
    return campaign


def all_campaigns() -> tuple[list[Campaign], list[str]]:
    """The built-in ones and the player's own, and what is wrong with any that cannot be read."""
    campaigns = []
    troubles = []
    for path in (*built_in_campaigns().values(), *toml_files(own_folder()).values()):
        try:
            if is_campaign(path):
                campaigns.append(load_campaign(path))
        except BadFile as trouble:
            troubles.append(str(trouble))
    return campaigns, troubles


@contextmanager
def _at(path: Path, place: Place) -> Iterator[None]:
    try:
        yield
    except BadFile:
        raise
    except ValueError as error:
        raise mistake_at(path, place, sentence(str(error))) from error


def _settings(campaign: Campaign) -> Iterator[tuple[Setting, Place]]:
    yield from ((contract, ("contracts", number)) for number, contract in enumerate(campaign.contracts))
    yield campaign.finale, ("finale",)
    if campaign.encounters:
        yield campaign.encounters.fight, ("encounters", "fight")
        yield campaign.encounters.run, ("encounters", "run")


class Reader:
    """Spells every name in a campaign as the game does, and gathers the classes that it needs."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.rules, data = rules_of(read_toml(path), path)
        self.written = typed(data, Campaign, path)

    def read(self) -> Campaign:
        written = self.written
        campaign = replace(
            written,
            rules=self.rules.name,
            contracts=[self._contract(each, ("contracts", number)) for number, each in enumerate(written.contracts)],
            finale=self._contract(written.finale, ("finale",)),
            encounters=written.encounters and self._encounters(written.encounters),
            refits=[self._refit(each, ("refits", number, "adds")) for number, each in enumerate(written.refits)],
        )
        own = {
            name: typed(data, self.rules.ship_class, where(self.path, ("classes", name)))
            for name, data in written.classes.items()
        }
        for setting, place in _settings(campaign):
            with _at(self.path, (*place, "battle")):
                _check_berths(campaign, setting)
        named = classes_named(list(_classes_wanted(campaign)), own, self.rules.name, self.path)
        prizes = {name: price for name in named if (price := find(name, written.prices.prizes)) is not None}
        classes = {name: msgspec.to_builtins(design) for name, design in named.items()}
        return replace(campaign, classes=classes, prices=replace(written.prices, prizes=prizes))

    def _refit(self, refit: Refit, place: Place) -> Refit:
        return replace(refit, adds=tidied(refit.adds, self.rules.ship_class, where(self.path, place)))

    def _encounters(self, encounters: Encounters) -> Encounters:
        return replace(
            encounters,
            fight=self._setting(encounters.fight, ("encounters", "fight")),
            run=self._setting(encounters.run, ("encounters", "run")),
        )

    def _contract(self, contract: Any, place: Place) -> Any:
        with _at(self.path, (*place, "idea")):
            idea = contract.idea and called(contract.idea, [each.title for each in self.written.ideas], "idea")
        return replace(self._setting(contract, place), idea=idea)

    def _setting(self, setting: Any, place: Place) -> Any:
        given = {"title": "Battle", "rules": self.rules.name}
        scenario = typed(setting.battle | given, self.rules.scenario, where(self.path, (*place, "battle")))
        battle = as_in_a_file(scenario)
        for side in battle["sides"]:
            for entry in side.get("ships", []):
                entry["class"] = plain(entry["class"]) if plain(entry["class"]) in BERTHS else entry["class"]
        with _at(self.path, (*place, "terrains")):
            kinds = [called(each, terrains(self.rules.name), "terrain") for each in setting.terrains]
        return replace(setting, battle=battle, terrains=kinds)


def _classes_wanted(campaign: Campaign) -> Iterator[tuple[str, Place]]:
    yield from ((ship.ship_class, ("ships", number, "class")) for number, ship in enumerate(campaign.ships))
    for number, fleet in enumerate(campaign.fleets):
        yield from ((name, ("fleets", number, "ships")) for name in fleet.ships)
    for number, stranger in enumerate(campaign.encounters.strangers if campaign.encounters else []):
        yield from ((name, ("encounters", "strangers", number, "ships")) for name in stranger.ships)
    for number, refit in enumerate(campaign.refits):
        if isinstance(craft := refit.adds.get("craft"), dict):
            yield from ((name, ("refits", number, "adds", "craft")) for name in craft)
    for setting, place in _settings(campaign):
        entries = (entry for side in setting.battle["sides"] for entry in side.get("ships", []))
        yield from ((each["class"], (*place, "battle")) for each in entries if each["class"] not in BERTHS)


def check_campaign(campaign: Campaign, path: Path) -> None:
    """Refuse whatever could bring a run to a dead end."""
    for jump in range(1, campaign.jumps[1]):
        if len(campaign.contracts_at(jump)) < 2:
            idea = campaign.idea_at(jump)
            which = f"with the idea '{idea.title}'" if idea else "whose last_jump allows it"
            raise mistake_at(path, ("contracts",), f"jump {jump} needs at least two contracts {which}.")
    if encounters := campaign.encounters:
        largest = max(encounters.strangers, key=lambda each: len(each.ships))
        if encounters.berths < (needed := max(1, len(largest.ships))):
            cause = f"for '{largest.title}', fight and run each need {plural(needed, 'ship')} of class '{ENEMY}'."
            raise mistake_at(path, ("encounters",), cause)
    for number in range(len(campaign.ships)):
        with _at(path, ("ships", number)):
            voyage.set_out(campaign, 0, number)
    for number in range(len(campaign.refits)):
        with _at(path, ("refits", number)):
            _check_refit(campaign, number)
    for setting, place in _settings(campaign):
        with _at(path, (*place, "battle")):
            _try_out(campaign, setting)


def _check_berths(campaign: Campaign, setting: Setting) -> None:
    ours, *theirs = ([entry["class"] for entry in side.get("ships", [])] for side in setting.battle["sides"])
    if ours.count(OWN) != 1 or ours.count(CONSORT) > 1 or ENEMY in ours:
        raise ValueError(f"the first side needs one ship of class '{OWN}', at most one '{CONSORT}' and no '{ENEMY}'")
    if any(berth in side for side in theirs for berth in (OWN, CONSORT)):
        raise ValueError(f"only the first side may have the classes '{OWN}' and '{CONSORT}'")
    if setting.has_enemies and all(len(fleet.ships) > setting.berths(ENEMY) for fleet in campaign.fleets):
        raise ValueError(f"every fleet is too large for it: add a smaller fleet, or more ships of class '{ENEMY}'")


def _check_refit(campaign: Campaign, number: int) -> None:
    """It must suit one of the ships at least."""
    refit = campaign.refits[number]
    if "rules" in refit.adds:
        raise Refusal("A refit cannot change a ship's rules.")
    troubles = []
    for ship in range(len(campaign.ships)):
        try:
            vessel = voyage.new_vessel(campaign, ship, [])
            typed(added(vessel.design, refit.adds), campaign.rule_set.ship_class, "with what it adds")
            refitted(vessel, refit)
        except ValueError as error:
            troubles.append(error)
        else:
            return
    raise Refusal(str(troubles[0]))


def _try_out(campaign: Campaign, setting: Setting) -> None:
    """Set the battle out in each of its terrains: with the fewest enemies and no consort, then with all it can take."""
    run = voyage.set_out(campaign, 0)
    sizes = sorted({len(fleet.ships) for fleet in campaign.fleets if len(fleet.ships) <= setting.berths(ENEMY)} or {0})
    kind = campaign.fleets[0].ships[0]
    for size, consort in ((min(1, sizes[0]), None), (sizes[-1], replace(run.ship, name="Consort"))):
        run.consort = consort
        enemies = Enemies(names=[f"Enemy {number + 1}" for number in range(size)], classes=[kind] * size)
        for terrain in setting.terrains:
            keys = staging.stage(run, replace(setting, terrains=[terrain]), enemies, "Battle", "", random.Random(0))
            campaign.rule_set.set_up(staging.scenario_of(run, Fight(scenario=keys, enemies=enemies, threat=1)))
