"""Ships that last: stating a condition, carrying it on, and the days between battles."""

import random
from copy import copy
from statistics import fmean

import pytest

import game
from game.cli import main
from game.content.catalogue import own_folder
from game.engine.stay import Stay
from game.errors import BadFile
from game.fleet.encounter import roll_encounter
from game.fleet.hangar import ShipDraft, new_ship
from game.fleet.refitting import ClassDraft
from game.fleet.skirmish import Force
from game.fleet.vessel import Vessel
from game.people.character import Character
from game.rules import RULE_SETS
from tests.helpers import scenario, scenario_text, ship

FIGHTS = ("missile-duel", "prize", "swarm", "band-duel", "band-customs", "lite-duel", "command-duel", "narrative-pack")


def carried(name, seed, folder):
    battle = game.Battle(name, seed)
    battle.seat(["captain"] * len(battle.seats))
    path = battle.record().path
    battle.play()
    assert not main(["carry", str(path), str(folder)])
    return battle


def next_battle(rules, folder, kind, **keys):
    entry = {"name": kind, "class": kind} | ({"position": [0, 0]} if rules == "vector" else {}) | keys
    (folder / "next battle.toml").write_text(scenario_text(entry, rules=rules), encoding="utf-8")
    return game.Battle(folder / "next battle.toml", begin=False)


@pytest.mark.parametrize("name", FIGHTS)
def test_survivors_start_their_next_battle_as_they_ended(name, tmp_path):
    battle = carried(name, 3, tmp_path / "kept")
    survivors = [each for each in battle.report()["ships"] if each["status"] != "destroyed"]
    assert sorted(path.stem for path in (tmp_path / "kept").iterdir()) == sorted(each["name"] for each in survivors)
    assert any(each["condition"]["damage"] or each["condition"]["people"] for each in survivors)
    for each in survivors:
        again = next_battle(battle.rules.name, tmp_path / "kept", each["name"])
        assert again.report()["ships"][0]["condition"] == each["condition"]
        assert again.board.ships[0].health == battle.board.ships[battle.report()["ships"].index(each)].health


def test_carry_overwrites_nothing_unless_told_to_and_then_keeps_comments(tmp_path, capsys):
    carried("duel", 2, tmp_path)
    kept = tmp_path / "Vigilant.toml"
    kept.write_text(f"# My own note\n{kept.read_text(encoding='utf-8')}", encoding="utf-8")
    battle = next_battle("vector", tmp_path, "Vigilant", name="Renamed", condition={"damage": {"hull": 5, "power": 0}})
    battle.begin()
    record = battle.record().path
    battle.act("referee repair 1")
    before = kept.read_bytes()
    with pytest.raises(SystemExit, match="2"):
        main(["carry", str(record), str(tmp_path)])
    assert "Vigilant.toml: the file exists already" in capsys.readouterr().err
    assert kept.read_bytes() == before
    main(["carry", str(record), str(tmp_path), "--overwrite"])
    assert kept.read_text(encoding="utf-8").startswith("# My own note\n")
    condition = next_battle("vector", tmp_path, "Vigilant").condition(0)
    assert (condition["id"], condition["damage"]) == ("Vigilant", {})


def test_a_prize_keeps_its_identity_and_its_old_crew_are_prisoners():
    crew = [{"name": "Master", "station": "helm"}, {"name": "Thief", "side": "Red", "room": "bridge"}]
    battle = game.Battle(scenario(ship("A", (0, 0), people=crew, condition={"id": "hull 77"}), []), 1)
    while battle.decision:
        battle.act(
            "yield" if (battle.decision.kind, battle.decision.side) == ("aboard", 0) else battle.decision.options[0]
        )
    report = battle.report()["ships"][0]
    assert (report["side"], report["condition"]["id"]) == ("Red", "hull 77")
    assert [each.get("state") for each in report["condition"]["people"]] == ["surrendered", None]


@pytest.mark.parametrize("name", ["../../up", "CON", "a/b\\c:d", "scout", "???"])
def test_any_name_gives_a_file_in_the_folder_that_hides_no_class(name, tmp_path):
    battle = game.Battle(scenario(ship(name, (0, 0)), ship(name, (0, 9))), 1)
    main(["carry", str(battle.record().path), str(tmp_path / "kept")])
    stems = [path.stem for path in (tmp_path / "kept").iterdir()]
    assert len(stems) == 2
    assert not {"scout", "con"} & {stem.lower() for stem in stems}
    assert all(
        next_battle("vector", tmp_path / "kept", stem).board.ships[0].design.title == "Patrol cruiser" for stem in stems
    )


def test_a_scenario_states_a_condition_however_it_is_spelled():
    condition = {"Damage": {"HULL": 3, "M Drive": "1", "mount-2": 2}, "stores": {"Sand": 4, "fuel": 2.5}}
    sides = {"name": "A", "class": "frontier-trader", "condition": condition}, {"name": "B", "class": "raider"}
    trader = game.Battle(scenario(*sides, rules="cepheus"), 1).board.ships[0]
    assert (trader.hull, trader.thrust, list(trader.working_mounts()), trader.sand, trader.fuel) == (
        3,
        1,
        [0, 2],
        4,
        2.5,
    )


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ({"damage": {"hul": 1}}, "A: there is no part 'hul'. Did you mean 'hull'?"),
        ({"damage": {"hull": 7}}, "the damage to hull is a whole number from 0 to 6"),
        ({"damage": {"structure": 6}}, "so much damage would destroy it"),
        ({"stores": {"sand": 1.5}}, "the store of sand is a whole number"),
        ({"people": [{"name": "Ada", "post": "gunner", "mount": 9}]}, "Ada serves mount 9, and there are 3"),
    ],
)
def test_a_condition_that_does_not_fit_is_refused(condition, message):
    with pytest.raises(game.Refusal) as refusal:
        scenario({"name": "A", "class": "frontier-trader", "condition": condition}, rules="cepheus")
    assert message in str(refusal.value)


@pytest.mark.parametrize(("name", "part", "amount"), [("duel", "hull", 1600), ("band-duel", "power plant", 3)])
def test_a_ship_that_was_left_disabled_cannot_fight(name, part, amount):
    duel = game.Battle(name).scenario
    first, second = ({"name": each.name, "class": each.ship_class} for _, each in duel.entries())
    places = ({"position": [0, 0]}, {"position": [0, 9]}) if duel.rules == "vector" else ({}, {})
    sides = first | places[0] | {"condition": {"damage": {part: amount}}}, second | places[1]
    battle = game.Battle(scenario(*sides, rules=duel.rules), 1, players=["captain"] * 2)
    assert (battle.play().winner, battle.board.turn) == (1, 1)


def own_ship(rules, kind):
    return ShipDraft(new_ship(rules, kind, "Mine")).vessel


def damage_of(own):
    return {part: gauge.now for part, gauge in own.damage().items()}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_long_stay_in_port_makes_any_ship_whole(rules):
    own = own_ship(rules, game.Battle(RULE_SETS[rules].duel).scenario.sides[0].ships[0].ship_class)
    own.sign_on(Character(name="Ada", post="pilot", wounds=(7, 3, 7)))
    whole = own.upkeep.stores(own.ship())
    for part, gauge in own.upkeep.damage(own.ship()).items():
        own.set_damage(part, max(0, min(2, gauge.full - 1)))
    for store, gauge in whole.items():
        if gauge.full:
            own.set_store(store, 0)
    own.pass_days(60, Stay(random.Random(1), in_port=True))
    own.restock()
    assert (damage_of(own), own.upkeep.stores(own.ship())) == ({}, whole)
    assert {each.condition for each in own.people()} == {"unhurt"}


def test_only_a_port_mends_cepheus_structure_and_nothing_raises_the_dead():
    own = own_ship("cepheus", "frontier-trader")
    own.sign_on(Character(name="Ada", post="gunner", wounds=(7, 7, 7)))
    for part, amount in {"hull": 2, "structure": 3, "sensors": 3, "m-drive": 2}.items():
        own.set_damage(part, amount)
    own.pass_days(30, Stay(random.Random(1), in_port=False))
    assert damage_of(own) == {"structure": 3, "sensors": 3}
    own.pass_days(2, Stay(random.Random(1), in_port=True))
    assert damage_of(own) == {"sensors": 2}  # a port mends 2 points a day, Structure first
    assert next(each for each in own.people() if each.name == "Ada").state == "dead"


def test_a_lite_ship_mends_by_its_engineers_check_and_never_its_cargo():
    """2d6 + Education 1 + Technology 1 is 9 points a day on average."""
    own = own_ship("lite", "mercenary-cruiser")
    for part, gauge in own.upkeep.damage(own.ship()).items():
        own.set_damage(part, max(0, gauge.full - (1 if part == "size" else 0)))
    before = damage_of(own)
    mended = []
    for seed in range(60):
        later = copy(own)
        later.pass_days(1, Stay(random.Random(seed), in_port=False))
        mended.append(sum(before.values()) - sum(damage_of(later).values()))
    assert fmean(mended) == pytest.approx(9, abs=0.8)
    own.pass_days(60, Stay(random.Random(1), in_port=False))
    assert damage_of(own) == {"cargo": before["cargo"]}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_strangers_who_do_not_attack_hold_their_fire_until_they_are_attacked(rules):
    encounters = [roll_encounter(rules, seed) for seed in range(12)]
    calm = next(each for each in encounters if each.aggressor is None)
    battle = game.Battle(calm.scenario(), 1, players=["coast", "admiral"])
    assert battle.play().reason == "the ships part in peace"
    assert not [event for event in battle.history.events if event.kind in ("shot", "missile")]
    battle = game.Battle(calm.scenario(), 1, players=["captain", "captain"])
    battle.play()
    attackers = [battle.board.ships[event.ships[0]].side for event in battle.history.events if event.kind == "shot"]
    assert attackers[0] == 0
    assert not battle.board.at_peace


def test_an_encounter_keeps_my_ship_with_its_name_and_crew():
    draft = ShipDraft(new_ship("cepheus", "frontier-trader", "Mine"))
    draft.edit(Vessel.sign_on, Character(name="Ada", post="gunner"))
    draft.save()
    encounter = roll_encounter("cepheus", 5, Force(["Mine"], "elite"), Force(["frontier-trader"]))
    encounter.own = {"Mine": draft.value}
    battle = game.Battle(encounter.scenario(), 1)
    mine = battle.board.ships[0]
    assert (mine.name, mine.skill, battle.board.personal_boarding) == ("Mine", 1, True)
    assert (own_folder() / "Mine.toml").exists()


def test_the_odds_tell_of_the_ship_and_of_its_characters():
    """Nobody steers it away from the rock, and it is too fast to survive."""
    doomed = ship("A", (0, 0), velocity=(0, -60), people=[{"name": "Ada"}])
    rock = {"kind": "planet", "position": [0, -60]}
    leaving = ship("B", (30, 0), velocity=(60, 0))
    report = game.simulate(scenario(doomed, leaving, terrain=[rock], boundary=70), 3, ["coast"] * 2).report()
    assert [each["risks"] for each in report["ships"]] == [
        {"destroyed": 3, "disabled": 0, "taken": 0, "gets away": 0, "a character dies": 3},
        {"destroyed": 0, "disabled": 0, "taken": 0, "gets away": 3},
    ]


def test_a_stand_in_goes_back_to_their_own_post():
    crew = [{"name": post, "post": post} for post in ("pilot", "sensors", "gunner", "marine")]
    battle = game.Battle(scenario(ship("A", (0, 0), people=crew), ship("B", (90, 0))), 1, players=["coast"] * 2)
    battle.act("referee wound A pilot 30")
    battle.play()
    assert [each.name for each in battle.board.ships[0].aboard.people if each.station == "helm"] == ["pilot", "marine"]
    assert all(each["name"] == each["post"] for each in battle.condition(0)["people"])


def test_one_character_leaves_the_rest_of_a_vector_crew_as_it_was():
    own = own_ship("vector", "patrol-cruiser")
    before = own.ship().crew
    own.sign_on(Character(name="Ada", post="gunner", skills={"turret weapons": before.gunnery}))
    assert before.tactics != before.leader
    assert own.ship().crew == before


@pytest.mark.parametrize(
    ("keys", "cause"), [({"upp": "77777"}, "six characteristics"), ({"wounds": [7, 7, 7], "state": "able"}, "is dead")]
)
def test_a_character_who_cannot_be_is_refused(keys, cause):
    with pytest.raises(BadFile, match=cause):
        scenario(ship("A", (0, 0), people=[{"name": "Ada"} | keys]))


def test_a_change_of_class_brings_the_ships_condition_within_it():
    ship = ShipDraft(new_ship("cepheus", "frontier-trader", "Mine"))
    ship.edit(Vessel.sign_on, Character(name="Ada", post="gunner", mount=3))
    ship.edit(Vessel.set_store, "sand", 13)
    ship.edit(Vessel.set_damage, "armour", 1)
    ship.edit(Vessel.set_damage, "structure", 3)
    draft = ClassDraft(ship.text, ship.path)
    for key, value in {"sand": 10, "armour": 0, "structure": 2, "crew": {"pilot": 1, "gunner": 1, "marine": 4}}.items():
        draft.enter((key,), value)
    draft.enter(("mounts", 0), None)
    condition = draft.value.condition
    assert (condition.stores["sand"], condition.damage) == (10, {"armour": 0, "structure": 1})
    assert [each.name for each in condition.people] == ["Pilot", "Ada", "Marine 1", "Marine 2", "Marine 3", "Marine 4"]
