"""Makes a battle from a campaign's setting, by filling its berths with a run's ships and their enemies."""

import random
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from game.campaign.campaign import CONSORT, ENEMY, OWN, Campaign, Setting
from game.campaign.crew import unused_names
from game.campaign.run import Enemies, Fight, Run, System, rounded
from game.content.catalogue import AnyScenario
from game.engine.money import money
from game.engine.supplies import OPEN_SPACE
from game.fleet.skirmish import CREWS
from game.play.battle import Battle
from game.words import listed, plural

US = 0  # the side
PAY_BY_RISK = {-1: 0.7, 0: 1.0, 1: 1.5}
TERRAIN_ROLLS = 30
RISE_IN_PAY = 0.1  # with each jump


def roll_enemies(run: Run, threat: int, berths: int, dice: random.Random) -> Enemies:
    """Of the fleets that fit the berths, one whose threat is the nearest."""
    fitting = [each for each in run.campaign.fleets if len(each.ships) <= berths]
    if not fitting:
        return Enemies(names=[], classes=[])
    nearest = min(abs(each.threat - threat) for each in fitting)
    fleet = dice.choice([each for each in fitting if abs(each.threat - threat) == nearest])
    return Enemies(names=enemy_names(run, len(fleet.ships), dice), classes=list(fleet.ships), crew=fleet.crew)


def enemy_names(run: Run, count: int, dice: random.Random) -> list[str]:
    taken = [each.name for each in (run.ship, run.consort, *run.prizes) if each]
    names = unused_names(run.campaign.enemies, "Raider", taken + (run.rivals.names if run.rivals else []), dice)
    return [next(names) for _ in range(count)]


def _classes_in_words(campaign: Campaign, classes: list[str]) -> str:
    titles = [campaign.designs[name].title.lower() for name in classes]
    return listed([plural(titles.count(title), title) for title in dict.fromkeys(titles)])


def enemies_in_words(campaign: Campaign, enemies: Enemies) -> str:
    """Such as "2 pickets and 1 frigate, veteran crews"."""
    crews = "crew" if len(enemies.classes) == 1 else "crews"
    return f"{_classes_in_words(campaign, enemies.classes)}, {enemies.crew} {crews}"


def opposition(run: Run, fight: Fight) -> str:
    """All the armed ships of the other sides, in words."""
    classes = [ship["class"] for side in fight.scenario["sides"][1:] for ship in side["ships"]]
    armed = [name for name in classes if run.campaign.designs[name].armed]
    if not armed:
        return "no armed enemy"
    if armed == fight.enemies.classes:
        return enemies_in_words(run.campaign, fight.enemies)
    return _classes_in_words(run.campaign, armed)


def ransom(run: Run, threat: int) -> int:
    return rounded(run.campaign.prices.ransom * threat * run.terms.ransom)


def cost_of_surrender(run: Run, fight: Fight) -> str:
    if run.is_the_finale(fight):
        return "If the battle is lost, so is the run."
    price = min(run.credits, ransom(run, fight.threat))
    return f"If the battle is lost, the enemy will let it go for {money(price)} and its cargo."


def stakes(run: Run, fight: Fight) -> str:
    """What losing would cost."""
    price = ransom(run, fight.threat)
    if run.is_the_finale(fight):
        return "This is the last battle: the run is won or lost here."
    if len(fight.scenario["sides"]) == 1:
        return "If you fail, you lose only the pay. A crash can end the run."
    if price <= run.credits:
        return f"If your ship is disabled or gives up, its ransom is {money(price)}. If it is destroyed, the run ends."
    return f"You lack the ransom of {money(price)}, so a disabled ship ends the run. Surrender in time to keep it."


def _occupants(run: Run, enemies: Enemies) -> dict[str, Iterator[dict[str, Any]]]:
    """For each kind of berth, the keys of the ships that go in them."""
    crew = run.campaign.rule_set.staging.crew(CREWS.index(enemies.crew))
    ships = zip(enemies.names, enemies.classes, strict=True)
    return {
        OWN: iter([{"name": run.ship.name}]),
        CONSORT: iter([{"name": run.consort.name}] if run.consort else []),
        ENEMY: iter([{"name": name, "class": kind} | crew for name, kind in ships]),
    }


def _filled(run: Run, sides: list[dict[str, Any]], enemies: Enemies) -> list[dict[str, Any]]:
    """A berth that stays empty is dropped. Objectives follow the ships that take the berths' places."""
    occupants = _occupants(run, enemies)
    own_names = [each.name.casefold() for each in (run.ship, run.consort) if each]
    renamed: dict[str, str | None] = {}

    def fill(entry: dict[str, Any]) -> dict[str, Any] | None:
        occupant = next(occupants[entry["class"]], None) if entry["class"] in occupants else {}
        ship = None if occupant is None else entry | occupant
        if ship and ship["class"] not in (OWN, CONSORT) and ship["name"].casefold() in own_names:
            ship["name"] = f"{ship['name'][:57]} II"
        renamed[entry["name"].casefold()] = ship["name"] if ship else None
        return ship

    fleets = [[ship for entry in side.get("ships", []) if (ship := fill(entry))] for side in sides]

    def following(objective: dict[str, Any]) -> dict[str, Any]:
        names = [renamed[name.casefold()] for name in objective.get("ships", [])]
        objective = objective | {"ships": [name for name in names if name]}
        if target := renamed.get(objective.get("target", "").casefold()):
            objective["target"] = target
        return objective

    return [
        side | {"ships": fleet, "objectives": [following(each) for each in side.get("objectives", [])]}
        for side, fleet in zip(sides, fleets, strict=True)
    ]


def stage(
    run: Run, setting: Setting, enemies: Enemies, title: str, briefing: str, dice: random.Random
) -> dict[str, Any]:
    """The keys of a scenario, but for its classes."""
    staging = run.campaign.rule_set.staging
    ours, *theirs = _filled(run, setting.battle["sides"], enemies)
    nerve = {"flees_at": 0 if enemies.returning else run.campaign.flees_at}
    keys = (
        dict(staging.for_characters)
        | setting.battle
        | {"title": title, "rules": run.campaign.rules, "briefing": briefing}
        | {"sides": [ours, *(nerve | side for side in theirs)]}
    )
    return _terrain_for(run.campaign, keys, dice.choice(setting.terrains), dice) | keys


def _terrain_for(campaign: Campaign, keys: dict[str, Any], kind: str, dice: random.Random) -> dict[str, Any]:
    """It is rolled again if a ship would start inside it. If there is never room, the battle is in open space."""
    if kind == OPEN_SPACE:
        return {}
    rules = campaign.rule_set
    for _ in range(TERRAIN_ROLLS):
        seed = dice.randrange(10**9)
        plain = rules.staging.setting(OPEN_SPACE, seed)
        terrain = {key: value for key, value in rules.staging.setting(kind, seed).items() if value != plain.get(key)}
        with suppress(ValueError):
            msgspec.convert(terrain | keys, rules.scenario)
            return terrain
    return {}


def pay_for(run: Run, system: System) -> int:
    pay = run.contract_of(system).pay * (1 + RISE_IN_PAY * (system.jump - 1)) * PAY_BY_RISK[system.risk]
    return run.our_pay(pay)


def contract_fight(run: Run, number: int) -> Fight:
    """The battle at a system, as it would be if the ship jumped now."""
    system = run.systems[number]
    contract = run.contract_of(system)
    threat = max(1, run.threat_at(system.jump) + system.risk + contract.threat)
    enemies = roll_enemies(run, threat, contract.berths(ENEMY), run.dice("enemies", number))
    scenario = stage(run, contract, enemies, contract.title, contract.text, run.dice("setting", number))
    return Fight(scenario=scenario, enemies=enemies, threat=threat, for_contract=True, pay=pay_for(run, system))


def scenario_of(run: Run, fight: Fight) -> AnyScenario:
    own = {OWN: run.ship.laden_with(run.tons_aboard).ship_class()}
    if run.consort:
        own[CONSORT] = run.consort.ship_class()
    scenario: AnyScenario = msgspec.convert(fight.scenario, run.campaign.rule_set.scenario)
    return replace(scenario, classes=run.campaign.designs | own)


def players_of(run: Run, fight: Fight, player: str) -> list[str]:
    return [player, *(run.terms.enemy for _ in fight.scenario["sides"][1:])]


def begin_battle(run: Run, player: str, *, logged: bool = True) -> Battle:
    assert run.fight
    seed = run.dice("battle", run.battles).randrange(10**9)
    return Battle(scenario_of(run, run.fight), seed, players=players_of(run, run.fight, player), logged=logged)


def in_berth(scenario: AnyScenario, berth: str) -> int | None:
    """The index of the run's own ship, or of its consort."""
    return next((index for index, (_, entry) in enumerate(scenario.entries()) if entry.ship_class == berth), None)
