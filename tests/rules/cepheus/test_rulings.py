"""Whose skill counts, what is spent, what still works, and what the log says when nothing happens."""

from itertools import product

import pytest

import game
from game.engine.board import Status
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.orders import Part, Verb
from tests.helpers import act, as_json, scenario, scripted, texts
from tests.rules.cepheus.fights import BEAMS, CREW, HIT, MISS, RACKS, ada, bo, fight, first

SAND = [{"weapons": ["sandcaster"] * 3}]
MARINES = {"crew": CREW | {"security": 1, "marine": 3}}


def person(post, name="Kit", **skills):
    return {"name": name, "post": post, "skills": {skill.replace("_", " "): n for skill, n in skills.items()}}


def modifiers(events):
    return [event.roll.modifiers for event in events if event.roll]


def fleets(ours, theirs, *initiative, band="adjacent", **options):
    """Ships are a name and a class. Nobody has surprise, and later dice are 3s."""
    sides = ([{"name": name, "class": kind} for name, kind in side] for side in (ours, theirs))
    return scripted(scenario(*sides, rules="cepheus", range=band, **options), 1, 1, *initiative, spare=3)


def pass_until(battle, turn, ship=0):
    while (battle.board.turn, battle.decision.ship) != (turn, ship):
        battle.act("pass")


def test_a_pursued_ship_that_wins_the_range_ends_the_pursuit_at_medium():
    battle = fight(band="short", reacts=True)
    act(battle, "pursue", *HIT, *MISS)
    assert "Ada's pursuit of Bo ends." in texts(act(battle, "range long", *HIT, *MISS))
    assert (battle.board.band(0, 1), ada(battle).pursuing) == (3, None)


def test_a_pursuer_that_opens_the_range_loses_its_bonus_before_it_fires():
    battle = fight({"mounts": BEAMS}, band="short")
    for order, dice in (("pursue", HIT), ("pass", ()), ("pursue", ()), ("pass", ())):
        act(battle, order, *dice)
    assert "pursuit" not in first(act(battle, "range medium, pursue, fire", *MISS), "shot").modifiers


@pytest.mark.parametrize(
    ("crew", "stopped"),
    [
        ([person("captain"), person("gunner", "Lee", screens=4)], [14]),
        ([person("captain", screens=2), person("gunner", "Lee", screens=0)], [12]),
        ([person("captain"), person("gunner", "Lee"), person("pilot", "Max", screens=5)], []),
    ],
)
def test_a_captain_or_a_gunner_works_the_screens(crew, stopped):
    screened = {"crew": {"pilot": 1, "gunner": 1}, "screens": {"nuclear damper": 1}, "thrust": 0}
    battle = fight(screened, {"mounts": [{"kind": "bay", "weapons": ["fusion gun"]}]}, entry={"crew": crew})
    act(battle, "pass")
    battle.dice.faces += [*HIT, 5, 5]
    battle.dice.spare = 1
    assert [event.roll.total for event in battle.act("fire") if event.kind == "reaction"] == stopped


def test_the_best_gunner_works_point_defence():
    crew = [person("gunner", turret_weapons=0), person("gunner", "Lee", turret_weapons=3)]
    battle = fight({"mounts": BEAMS * 2}, {"crew": CREW | {"marine": 1}}, "adjacent", entry={"crew": crew})
    act(battle, "pass")
    assert modifiers(act(battle, "board", *HIT)) == [{"turret weapons": 3}]


def test_the_ablest_at_a_post_does_its_work():
    crew = [person("engineer", engineering=3), person("engineer", "Lee", mechanics=2)]
    battle = fight(entry={"crew": crew})
    ada(battle).hits = {"hold": 1}
    assert modifiers(act(battle, "repair", *HIT)) == [{"mechanics": 2}]
    assert ada(battle).hits == {"hold": 0}


def test_a_captain_who_has_yet_to_arrive_gives_no_surprise():
    late = {"name": "Late", "class": "yacht", "arrives": 3, "crew": [person("captain", tactics=5)]}
    sides = [{"name": "A", "class": "yacht"}, late], {"name": "B", "class": "yacht"}
    battle = scripted(scenario(*sides, rules="cepheus"), spare=3)
    assert "Blue rolls 3 for surprise." in texts(battle.history.events)


def test_one_reload_fills_one_rack():
    battle = fight({"mounts": RACKS, "missiles": {"smart": 9}}, band="distant", strict=True)
    for order in ("fire", "pass", "reload"):
        act(battle, order)
    act(battle, "pass", *MISS * 3)
    act(battle, "fire")
    assert ada(battle).missiles == {"smart": 5}


def test_a_short_magazine_empties_only_the_racks_that_fire_and_fills_none():
    battle = fight({"mounts": RACKS, "missiles": {"smart": 2}}, band="distant", strict=True)
    act(battle, "fire")
    act(battle, "pass")
    assert len(ada(battle).spent) == 2
    with pytest.raises(game.IllegalOrder, match="magazine is empty"):
        battle.act("reload 1")


def test_a_triple_sandcaster_casts_three_times_before_it_reloads():
    battle = fight({"mounts": BEAMS * 4, "crew": {"gunner": 4}}, {"mounts": SAND, "sand": 9}, strict=True)
    bo(battle).reactions = 4
    battle.dice.spare = 6
    bo(battle).hull = 99
    battle.act("fire")
    assert bo(battle).sand == 6


def test_sand_does_not_empty_the_rack_beside_it():
    blue = {"mounts": [{"weapons": ["sandcaster", "missile rack"]}], "sand": 2, "missiles": {"smart": 2}}
    battle = fight(blue, {"mounts": BEAMS}, strict=True)
    act(battle, "standing dodge off")
    act(battle, "pass")
    act(battle, "fire", *HIT, *HIT, *[6, 1] * 3)
    act(battle, "fire")
    assert (ada(battle).sand, ada(battle).missiles) == (1, {"smart": 1})


@pytest.mark.parametrize("strict", [False, True])
def test_sand_as_a_weapon_is_one_canister_for_one_point(strict):
    battle = fight({"mounts": SAND, "sand": 5}, band="close", strict=strict)
    events = act(battle, "fire", *HIT, 3, 3)
    assert (first(events, "harm").total, ada(battle).sand, bo(battle).hull) == (1, 4, 5)


def test_orders_that_carry_over_outlast_a_snapshot_though_a_craft_has_a_comma_in_its_name():
    board = fight({}).board
    board.ships[0].orders = orders = (Part(Verb.LAUNCH, "gig, armed"), Part(Verb.EVADE))
    assert CepheusBoard.from_picture(as_json(board.picture())).ships[0].orders == orders


def test_an_older_board_with_an_empty_mount_must_reload_each_rack():
    picture = as_json(fight({"mounts": RACKS, "missiles": {"smart": 9}}, strict=True).board.picture())
    del picture["ships"][0]["spent"]
    picture["ships"][0]["empty"] = [0]
    assert CepheusBoard.from_picture(picture).ships[0].spent == [(0, "missile rack")] * 3


@pytest.mark.parametrize(
    ("blue", "band", "why"),
    [
        ({"mounts": SAND, "sand": 5}, "close", "sand does 1 damage, which Bo's armour stops"),
        ({"mounts": SAND, "sand": 5}, "long", "no shot at long range"),
        ({"mounts": SAND}, "close", "no sand left"),
        ({"mounts": RACKS}, "long", "no missiles left"),
        ({"mounts": RACKS, "missiles": {"smart": 3}}, "close", "no shot at close range"),
        ({"mounts": BEAMS, "crew": {"passenger": 1}}, "close", "nobody to do it"),
    ],
)
def test_fire_says_why_it_does_nothing(blue, band, why):
    assert why in " ".join(texts(act(fight(blue, {"armour": 2}, band), "fire")))


def test_an_action_that_an_earlier_one_prevents_says_why():
    events = act(fight(band="adjacent"), "range close, dock")
    assert "Ada cannot dock: it needs adjacent range." in texts(events)


def test_repeat_keeps_the_mounts_that_are_left():
    battle = fight({"mounts": BEAMS * 2})
    act(battle, "fire 1 2", *MISS * 2)
    act(battle, "pass")
    ada(battle).mount_hits = [3, 0]
    assert len(texts(act(battle, "repeat", *MISS), "shot")) == 1


def test_repeat_is_legal_when_there_are_fewer_engineers():
    battle = fight({"crew": CREW | {"engineer": 2}})
    ada(battle).hits = {"m-drive": 1}
    act(battle, "repair, repair", *MISS * 2)
    act(battle, "pass")
    ada(battle).crew[3].state = "dead"
    assert len(texts(act(battle, "repeat", *MISS), "repair")) == 1


def test_only_what_fits_an_empty_berth_is_recovered_and_it_launches_again():
    ours = ("Ada", "destroyer"), ("Tub", "shuttle"), ("Dart", "fighter")
    battle = fleets(ours, [("Bo", "yacht")], 6, 6, 3, 3, 2, 2, 1, 1)
    with pytest.raises(game.IllegalOrder, match="no empty berth"):
        battle.act("recover")
    battle.act("launch ship's boat")
    pass_until(battle, 3)
    with pytest.raises(game.IllegalOrder, match="no empty berth"):
        battle.act("recover tub")
    battle.board.ships[2].hits = {"m-drive": 1}
    battle.act("recover dart")
    pass_until(battle, 4)
    with pytest.raises(game.IllegalOrder, match="no empty berth"):
        battle.act("recover")
    battle.act("launch")
    pass_until(battle, 6)
    assert (battle.board.ships[2].thrust, len(battle.board.ships)) == (5, 5)
    assert "Ada takes Ship's boat 5 aboard." in texts(battle.act("recover 5"))


def test_craft_have_their_carriers_skill():
    battle = fight({"craft": {"fighter": 1}}, entry={"skill": 3})
    battle.dice.spare = 1
    battle.act("launch")
    pass_until(battle, 3)
    assert battle.board.ships[2].crew[0].other_skills == 3


def test_one_hit_destroys_a_fighter_on_14_rolls_in_36():
    fighter = {"tons": 10, "cargo": 0, "jump": 0, "thrust": 6, "mounts": [{"weapons": ["pulse laser"]}]}
    kills = 0
    for location in product(range(1, 7), repeat=2):
        battle = fight({"mounts": [{"weapons": ["beam laser"]}]}, fighter, initiative=(6, 6, 1, 1))
        battle.dice.faces += [*MISS, *HIT, 1, *location]
        battle.dice.spare = 1
        events = battle.act("fire")
        kills += bo(battle).status == "destroyed"
        assert sum(location) != 7 or "The crew hit reaches nobody aboard Bo." in texts(events)
    assert kills == 14


@pytest.mark.parametrize("hits", [{"bridge": 2}, {"bridge": 3}, {"m-drive": 3}])
def test_a_ship_that_cannot_be_steered_collides(hits):
    battle = fight(band="short", hazard="debris", entry={"speed": 1})
    ada(battle).hits = hits
    events = act(battle, "pass", 1, 3, 3)
    assert (texts(events, "check"), ada(battle).hull) == ([], 5)


@pytest.mark.parametrize(("speed", "bonus"), [(4, -1), (5, -3)])
def test_a_hazard_is_harder_to_avoid_at_speed(speed, bonus):
    battle = fight(band="short", hazard="light asteroids", entry={"speed": speed})
    assert first(act(battle, "pass", *HIT), "check").total == 12 + bonus


def test_letting_the_turn_pass_is_no_way_round_a_hazard():
    battle = fight(band="short", hazard="debris", entry={"speed": 1})
    assert "Ada tries to avoid the debris." in texts(act(battle, "delay to next turn", *HIT))


def test_dead_sensors_do_not_resist_jamming():
    battle = fight({"electronics": "advanced"})
    bo(battle).hits = {"sensors": 2}
    act(battle, "jam", 3, 3)
    assert bo(battle).jammed_by == 0


def test_a_ship_with_no_bridge_does_not_evade():
    battle = fight({"mounts": BEAMS}, {"software": {"evade": 2}}, reacts=True)
    bo(battle).hits = {"bridge": 2}
    bo(battle).evading = 1
    assert modifiers(act(battle, "fire", *MISS)) == [{"turret weapons": 1}]


@pytest.mark.parametrize(("structure", "location", "fate"), [(1, (3, 3), "destroyed"), (6, (1, 2), "captured")])
def test_a_boardings_last_blow_has_one_outcome(structure, location, fate):
    battle = fight(MARINES, {"structure": structure}, "adjacent")
    bo(battle).hits = {"power plant": 2}
    assert texts(act(battle, "board", *HIT, *MISS, 1, 1, *location), "out") == [f"Bo is {fate}."]


def test_a_prize_that_the_same_turns_fire_wrecks_is_not_captured():
    battle = fight(MARINES | {"mounts": BEAMS}, {"hull": 0, "structure": 1}, "adjacent")
    events = act(battle, "fire, board", *HIT, 1, 1, 1, *HIT, *MISS, 1, 1, 3, 3)
    assert texts(events, "out") == ["Bo is destroyed."]


def test_defenders_who_gain_ground_must_still_cross_under_fire():
    battle = fight(MARINES | {"mounts": BEAMS}, {"crew": CREW | {"marine": 1}}, "adjacent")
    act(battle, "board", *MISS, 4, 4, 3, 3)
    assert "None of Bo's boarders gets across." in texts(act(battle, "board", *HIT))


def test_a_disabled_ship_is_free_to_dock_with_when_its_captor_is_gone():
    battle = fleets([("Ada", "courier"), ("Cy", "courier")], [("Bo", "yacht"), ("Di", "yacht")], 6, 6, 5, 5, 1, 1, 1, 1)
    ships = battle.board.ships
    ships[2].status = Status.DISABLED
    battle.dice.faces += HIT
    battle.act("dock bo")
    assert ships[2].docked == 0
    ships[0].status = Status.DESTROYED
    battle.act("pass")
    assert ships[2].docked is None


def test_a_tie_does_not_spend_the_captains_points_twice():
    battle = fight({"crew": CREW | {"captain": 1, "navigator": 2}}, reacts=True)
    tie, win = (1, 1, 2, 2), (*HIT, *MISS)
    events = act(battle, "coordinate navigator, range short, plot jump", 5, 6, *tie, *win, *HIT)
    assert modifiers(events)[-1]["coordination"] == 2  # the half of 4 that the range did not use


@pytest.mark.parametrize(("drones", "bonuses"), [("repair", [1, 1, 1]), ("aid", [3])])
def test_auto_repair_works_alone_or_aids_the_crew(drones, bonuses):
    battle = fight({"software": {"auto_repair": 2}, "fittings": ["repair drones"]})
    ada(battle).hits = {"m-drive": 1}
    act(battle, f"standing drones {drones}")
    assert [sum(each.values()) for each in modifiers(act(battle, "repair", *MISS * len(bonuses)))] == bonuses


def test_delay_to_a_chosen_moment():
    battle = fleets([("Ada", "yacht")], [("Bo", "yacht"), ("Cy", "yacht"), ("Di", "yacht")], 6, 6, 5, 5, 4, 4, 1, 1)
    with pytest.raises(game.IllegalOrder, match="later count"):
        battle.act("delay after ada")
    battle.act("delay after Cy")
    acted = []
    while battle.board.turn == 1:
        acted.append(battle.decision.ship)
        battle.act("pass")
    assert (acted, ada(battle).initiative) == ([1, 2, 0, 3], 8)


def test_ships_that_let_the_turn_pass_share_the_lead():
    battle = fleets([("Ada", "courier")], [("Bo", "yacht"), ("Cy", "yacht")], 6, 6, 2, 2, 1, 1)
    for order in ("pass", "delay to next turn", "delay"):
        battle.act(order)
    assert [each.initiative for each in battle.board.ships] == [13, 14, 14]


def test_a_delay_keeps_its_count_when_a_rally_runs_out():
    battle = fight({"crew": CREW | {"captain": 1}})
    act(battle, "rally", 5, 5)
    for order in ("pass", "delay", "pass", "pass"):
        act(battle, order)
    assert ada(battle).initiative == 5


def test_two_people_can_swap_the_helm():
    battle = fight()
    act(battle, "post 1 navigator, post 2 pilot")
    assert [each.post for each in ada(battle).crew[:2]] == ["navigator", "pilot"]


@pytest.mark.parametrize(
    "name",
    ["Hope, Faith", "Ready, Fire", "Stop; Go, Now", "Cat at Sea", "At Ease", "R2 77", "Éclair, Deux", "3, evade"],
)
def test_a_ship_with_an_awkward_name(name):
    battle = fleets([("Ada", "survey-vessel")], [("Bo", "raider"), (name, "raider")], 6, 6, 1, 1, 1, 1, band="long")
    words = "3" if name == "3, evade" else name
    order = f"target {words}, lock {words}; fire 1 at {words}, evade"
    for turn, each in enumerate((order, "repeat"), 1):
        pass_until(battle, turn)
        events = battle.act(each)
        assert [event.ships for event in events if event.kind == "shot"] == [(0, 2)]
        assert f"Ada fails to lock on to {name}." in texts(events)
        assert "Ada fails to evade." in texts(events)
