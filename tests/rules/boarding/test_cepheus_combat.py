"""Personal combat in the vector and Cepheus games. Expected values are worked from the rulebook."""

import pytest

import game
from game.people.character import Character
from game.rules.vector.sheet import POWER
from tests.helpers import scenario, texts
from tests.rules.boarding.fights import TOUGH, a_round, attacks, fight, forecast, people, person, stormed

WEAPONS = """Unarmed, Cudgel, Dagger, Spear, Pike, Sword, Broadsword, Halberd, Bayonet, Blade, Cutlass, Foil, Bow,
Crossbow, Revolver, Auto Pistol, Body Pistol, Snub Pistol, Laser Pistol, Carbine, Rifle, Shotgun, Submachinegun,
Auto Rifle, Assault Rifle, Laser Carbine, Accelerator Rifle, ACR, Gauss Rifle, Grenade, Grenade Launcher,
Rocket Launcher, RAM GL, PGMP, FGMP"""
ARMOURS = "Jack, Ballistic Cloth, Mesh, Vacc Suit, Reflec, Combat Armor, Hostile Environment Suit, Battle Dress"
FIRST_BOARDER = (1, 1, 6, 6)  # initiative, with one person on each side


def target(room, **more):
    return person("Target", room, "unarmed", **more)


@pytest.mark.parametrize("weapon", [each.strip() for each in WEAPONS.split(",")])
def test_every_weapon_of_the_source_can_attack(weapon):
    battle = fight([target("quarters", **TOUGH)], [person("Shooter", "quarters", weapon, **TOUGH)])
    assert len(attacks(a_round(battle, "hold", "attack 1"), "Shooter")) == 1


def test_every_armour_of_the_source_is_known():
    assert len({Character(name="P", armour=each).armour for each in ARMOURS.split(", ")}) == 8


@pytest.mark.parametrize(
    ("weapon", "room", "order", "bonus"),
    [
        ("auto pistol", "bridge", "hold", 1 - 1 - 2),  # half cover, and a dodge in it
        ("rifle", "bridge", "hold", 1 - 2 - 1 - 2),  # a rifle is clumsy at Close
        ("rifle", "quarters", "hold", 1 - 1 - 2),
        ("shotgun", "quarters", "hold", 1 - 2 - 1 - 2),
        ("gauss rifle", "quarters", "hold", 1 + 2 - 1 - 2),  # a burst of ten
        ("auto pistol", "bridge", "charge", 1 - 2 - 1),  # Personal range, where cover is no use
        ("cutlass", "bridge", "hold", 1 - 1 - 0),  # a parry, at Melee Combat 1
        ("dagger", "quarters", "throw bridge", 1 - 2 - 1 - 2),
    ],
)
def test_the_attack_roll_is_the_one_that_was_forecast(weapon, room, order, bonus):
    battle = fight([target("bridge")], [person("Shooter", room, weapon)])
    battle.act("hold")
    foreseen = forecast(battle, order).prospects[1].turn.act.odds
    battle.dice.faces += FIRST_BOARDER
    (roll,) = attacks(battle.act(order), "Shooter")
    assert roll.total - sum(roll.dice) == foreseen.bonus == bonus


def test_aiming_to_kill_adds_damage_and_nothing_to_hit():
    battle = fight([target("bridge", **TOUGH)], [person("Shooter", "quarters")])
    a_round(battle)  # the minor action goes on taking cover
    events = a_round(battle, "hold", "aim to kill", *FIRST_BOARDER, 6, 6)
    assert "aim" not in attacks(events, "Shooter")[0].modifiers
    assert next(each.roll for each in events if each.kind == "harm").modifiers["aim to kill"] == 2


def test_a_grenade_ignores_cover_and_reaches_everyone():
    crew = [target("bridge", upp="ZZZ777"), person("Beside", "bridge", "unarmed", upp="ZZZ777")]
    battle = fight(crew, [person("Thrower", "quarters", grenades=1, skills={"athletics": 2})])
    events = a_round(battle, "hold", "throw bridge")
    assert attacks(events, "Thrower")[0].modifiers == {"athletics": 2, "range": -2}
    assert [sum(each.wounds) for each in people(battle).values()] == [5 * 4, 3 * 4, 0]
    battle.act("hold")
    assert "throw bridge" not in battle.decision.options


def test_a_crossbow_is_reloaded_with_the_minor_action_that_would_have_aimed():
    battle = fight([target("bridge", **TOUGH)], [person("Archer", "quarters", "crossbow")])
    a_round(battle)
    events = a_round(battle)
    assert "Archer reloads." in texts(events)
    assert "aim" not in attacks(events, "Archer")[0].modifiers


@pytest.mark.parametrize(
    ("weapon", "recoil"), [("revolver", -2), ("snub pistol", -2), ("grenade launcher", -2), ("laser pistol", None)]
)
def test_recoil_counts_once_the_power_has_failed(weapon, recoil):
    battle = fight([target("bridge", **TOUGH)], [person("Shooter", "quarters", weapon)])
    battle.act(f"referee set 1 power {battle.board.ships[0].components[POWER].inoperative}")
    battle.act("standing repairs ask")
    assert "recoil" not in attacks(a_round(battle), "Shooter")[0].modifiers
    assert attacks(a_round(battle), "Shooter")[0].modifiers.get("recoil") == recoil


def test_small_arms_wreck_a_component_on_the_one_scale():
    battle = fight([target("bridge")], [person("Saboteur", "engineering", "shotgun")])
    a_round(battle, "hold", "wreck power")
    effect = 4 + 4 + 1 + 4 - 8
    assert battle.board.ships[0].damage[POWER] == 4 * (4 * 4 + effect)  # four Integrity to a Hit


def test_fifty_points_are_one_hit_on_a_cepheus_ship():
    gunner = {"name": "Gunner", "weapon": "pgmp", "armour": "battle dress", "skills": {"combat": 4}}
    sides = {"name": "A", "class": "merchant-trader", "crew": [gunner]}, {"name": "B", "class": "merchant-liner"}
    battle = game.Battle(
        scenario(*sides, rules="cepheus", range="adjacent", boarding="personal"), 1, players=["human", "coast"]
    )
    battle.play()
    battle.act("board")
    while not battle.board.ships[1].hits:
        battle.play()
        battle.act("wreck drive" if "wreck drive" in battle.decision.options else "assault engineering")
        battle.play()
    dealt = sum(each.roll.total for each in battle.history.events if "damage to the drive" in each.text)
    assert battle.board.ships[1].hits == {"m-drive": dealt // 50}


@pytest.mark.parametrize(
    ("faces", "band"), [((1, 1), "Short"), ((3, 4), "Close"), ((4, 5), "Medium"), ((5, 5), "Short")]
)
def test_the_encounter_table_sets_the_range_in_a_large_hold(faces, band):
    battle = fight([target("hold")], [person("Shooter", "hold", "shotgun")], 4, 4, 4, 4, *faces, kind="free-trader")
    assert f"A fight in the hold opens at {band} range." in texts(battle.history.events)
    assert attacks(a_round(battle), "Shooter")[0].modifiers.get("range", 0) == (0 if band == "Close" else -2)


def test_surprise_counts_each_watchful_skill_and_a_crowd_and_catches_the_crew_out_of_cover():
    scouts = person("Scout", "quarters", skills={"security": 2, "leadership": 1})
    battle = fight([target("bridge", count=8)], [scouts])
    rolls = [each.roll.modifiers for each in battle.history.events if "for surprise" in each.text]
    assert rolls == [{"a crowd": -1}, {"leadership": 1, "recon": 1, "stealth": 1}]
    assert "cover" not in attacks(a_round(battle), "Scout")[0].modifiers


def test_the_unconscious_try_to_wake_every_five_minutes():
    crew = [target("bridge", **TOUGH), person("Sleeper", "hold", state="unconscious")]
    battle = fight(crew, [person("Stowaway", "engineering", "unarmed")], turn_seconds=100)
    states = []
    for _ in range(3):
        states.append(people(battle)["Sleeper"].state)
        a_round(battle, "aim", "aim")
    assert states == ["unconscious", "unconscious", "able"]


def test_first_aid_restores_twice_its_effect_once():
    medic = person("Medic", "bridge", skills={"medical": 3})
    battle = fight([medic, target("bridge", wounds=[7, 0, 7])], [person("Stowaway", "hold")])
    a_round(battle, "aid")
    assert (sum(people(battle)["Target"].wounds), people(battle)["Target"].able) == (14 - 2 * 3, True)
    assert "aid" not in battle.decision.options


def test_a_cepheus_boarding_rolls_initiative_once_and_tactics_adds_its_effect():
    leader = {"name": "Leader", "skills": {"tactics": 2}, **TOUGH}
    battle = stormed([person("Guard", "hold", **TOUGH)], [leader, {"name": "Marine", **TOUGH}])
    events = a_round(battle, "hold", "hold", 4, 4, 5, 4)  # the guard's initiative, and then the check
    effect = 5 + 4 + 2 - 8
    assert {name: each.initiative for name, each in people(battle, 1).items()} == {
        "Guard": 8,
        "Leader": 8 + effect,
        "Marine": 8 + effect,
    }
    later = a_round(battle)
    assert not texts(later, "initiative")
    assert [("tactics" in roll.modifiers) for roll in attacks([*events, *later], "")] == [False] * 6


def test_a_dodge_costs_two_initiative_for_one_round():
    guard = person("Guard", "engineering", **TOUGH)
    battle = stormed([guard], [{"name": "Marine", **TOUGH}])
    rounds = [
        a_round(battle, "hold", "hold", 5, 4, 4, 4),
        a_round(battle, "aim", "hold"),
        a_round(battle, "hold", "hold"),
    ]
    assert [texts(events, "melee")[0].split()[0] for events in rounds] == ["Guard", "Marine", "Guard"]


def test_the_vector_game_rolls_initiative_each_turn_and_has_a_tactics_pool():
    battle = fight([target("bridge", **TOUGH)], [person("Leader", "quarters", skills={"tactics": 1})])
    for _ in range(2):
        events = a_round(battle)
        assert "Leader rolls initiative 8." in texts(events)
        assert attacks(events, "Leader")[0].modifiers["tactics"] == 1


@pytest.mark.parametrize("order", ["aim", "aim to kill", "hold"])
def test_nobody_aims_with_no_enemy_in_sight(order):
    battle = fight([target("bridge", **TOUGH)], [person("Shooter", "hold")])
    for _ in range(3):
        a_round(battle, "hold", order)
    events = a_round(battle, "withdraw engineering", "hold", 6, 6, 1, 1, 6, 6)
    assert "aim" not in attacks(events, "Shooter")[0].modifiers
    assert "aim to kill" not in next(each.roll for each in events if each.kind == "harm").modifiers


@pytest.mark.parametrize(("order", "aim"), [("hold", 6), ("attack 1", 6), ("attack 2", 1)])
def test_aim_builds_to_six_against_one_person_only(order, aim):
    crew = [target("bridge", **TOUGH), person("Other", "bridge", "unarmed", **TOUGH)]
    battle = fight(crew, [person("Shooter", "quarters")])
    for _ in range(3):
        assert "Shooter aims at Target." in texts(a_round(battle, "hold", "aim"))
    battle.act("hold")
    foreseen = forecast(battle, order).prospects[2].turn.act.odds
    (roll,) = attacks(battle.act(order), "Shooter")
    assert roll.modifiers["aim"] == foreseen.modifiers["aim"] == aim


def test_the_prone_neither_dodge_nor_strike_until_they_get_up():
    battle = fight([person("Lier", "bridge", "cutlass", **TOUGH)], [person("Shooter", "bridge", **TOUGH)])
    events = a_round(battle, "prone", "hold", 6, 6, 1, 1)
    assert not attacks(events, "Lier")
    assert "dodge" not in attacks(events, "Shooter")[0].modifiers
    events = a_round(battle, "attack 2", "hold")
    assert "Lier gets up." in texts(events)
    assert "aim" not in attacks(events, "Lier")[0].modifiers  # which took the minor action


def test_getting_up_and_moving_leave_no_time_to_attack():
    battle = fight([target("bridge", **TOUGH)], [person("Shooter", "engineering")])
    a_round(battle, "hold", "prone")
    events = a_round(battle, "hold", "assault bridge")
    assert "Shooter gets up and moves to the quarters." in texts(events)
    assert not attacks(events, "Shooter")


def test_a_grenade_launcher_holds_six():
    battle = fight([target("bridge", **TOUGH)], [person("Shooter", "quarters", "grenade launcher")])
    reloads = ["Shooter reloads." in texts(a_round(battle)) for _ in range(7)]
    assert reloads == [False] * 6 + [True]


@pytest.mark.parametrize(
    ("weapon", "strength", "armour", "penalty"),
    [("pgmp", "7", "none", -5), ("pgmp", "C", "none", 0), ("pgmp", "7", "battle dress", -1), ("fgmp", "7", "none", -2)],
)
def test_a_plasma_gun_needs_strength_12_and_a_fusion_gun_9(weapon, strength, armour, penalty):
    battle = fight([target("bridge")], [person("Shooter", "quarters", weapon, upp=f"{strength}77777", armour=armour)])
    assert attacks(a_round(battle), "Shooter")[0].modifiers.get("too heavy", 0) == penalty


def test_nothing_is_thrown_at_personal_range():
    battle = fight([person("Charger", "bridge", **TOUGH)], [person("Thrower", "bridge", grenades=1, **TOUGH)])
    a_round(battle, "charge", "throw bridge", 6, 6, 1, 1)
    assert people(battle)["Thrower"].grenades == 1


@pytest.mark.parametrize(("wounds", "penalty"), [([0, 0, 0], 0), ([0, 0, 1], -1), ([1, 0, 1], -2)])
@pytest.mark.parametrize("station", ["helm", "sensors"])
def test_a_wound_counts_against_working_a_station_under_fire(station, wounds, penalty):
    hand = {"name": "Hand", "station": station, "skills": {"operations": 0}, "wounds": wounds}
    battle = fight([hand], [person("Stowaway", "hold")])
    roll = next(each.roll for each in a_round(battle) if "at Operate" in each.text)
    assert roll.total - sum(roll.dice) == 4 + penalty


def test_nobody_wakes_whom_radiation_has_laid_low():
    crew = [target("bridge", **TOUGH), person("Sick", "hold", rads=1000)]
    battle = fight(crew, [person("Stowaway", "engineering", "unarmed")], turn_seconds=300)
    assert not [text for text in texts(a_round(battle, "aim", "aim")) if "wake" in text]
    assert people(battle)["Sick"].state == "unconscious"


def test_a_ship_counts_those_who_fall_while_the_boarding_goes_on():
    crew = [person("Hand", "hold", "unarmed", count=4, armour="none"), person("Master", "bridge", post="pilot")]
    battle = stormed(crew, [{"name": "Marine", "grenades": 1, "skills": {"athletics": 4}, **TOUGH}])
    a_round(battle, "throw hold", "aim", *[1, 1] * 5, 6, 6, *[6] * 5, *[6] * 9)
    assert battle.decision.kind == "aboard"
    assert battle.board.ships[1].toll().casualties == ["3 unconscious", "1 dead"]  # by 18 and 30 of their 21 points


def test_casualties_are_counted_by_side():
    crew = [target("bridge"), person("Hand", "hold", count=4, state="dead")]
    battle = fight(crew, [person("Marine", "hold"), person("Fallen", "hold", state="unconscious")])
    toll = battle.board.ships[0].toll()
    assert (toll.casualties, toll.others_aboard) == (["4 dead"], {1: ["1 unconscious"]})
