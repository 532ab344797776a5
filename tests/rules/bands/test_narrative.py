import pytest

import game
from game.rules.bands.narrative.dice import Pool
from tests.helpers import act, band_battle, faces_for, offer, scenario, scripted

FIRST = (2, 2, 1, 1)  # initiative: two successes against none


def narrative(blue="light-freighter", red="customs-cutter", **options):
    return band_battle("narrative", blue, red, *FIRST, **{"range": "short"} | options)


def roll(battle, order, successes, boons=0, pool=None, more=()):
    """`pool` is the Mastery, Ability, Boon, Trial and Bane dice that the check should have."""
    counts = offer(battle, order).odds.counts
    assert pool in (None, tuple(counts.values()))
    act(battle, order, *faces_for(counts, successes, boons), *more)


def tracks(battle, index):
    return tuple(battle.report()["ships"][index][name] for name in ("hull", "system", "heat"))


def end(battle, index):
    if battle.decision.ship == index:
        act(battle, "end turn")


def test_the_published_odds():
    assert [round(100 * Pool("", 4, 2, trials).chance(), 2) for trials in (1, 2, 3, 4)] == [89.47, 79.87, 69.49, 59.16]


def test_the_freighter_and_the_customs_cutter():
    battle = narrative()
    roll(battle, "evade", 1, pool=(2, 2, 0, 2, 0))
    roll(battle, "boost weapons", 1, pool=(2, 2, 1, 2, 0))
    roll(battle, "fire 1", 2, 2, pool=(2, 2, 2, 2, 1))
    act(battle, "linked")
    assert tracks(battle, 0)[2] == 6
    end(battle, 0)
    roll(battle, "lock", 1, pool=(2, 1, 0, 2, 0))
    roll(battle, "fire 1", 2, pool=(2, 1, 1, 1, 1))
    roll(battle, "fire 2", 1, pool=(2, 1, 1, 2, 1))
    end(battle, 1)
    assert (tracks(battle, 0), tracks(battle, 1)) == ((5, 4, 4), (3, 0, 1))

    act(battle, "break")
    assert (battle.board.gap(0, 1), battle.board.facing(0, 1)) == (2, "aft")
    roll(battle, "evade", 1)
    roll(battle, "repair", 1)
    roll(battle, "fire 1", 1, 2, pool=(2, 2, 1, 2, 1))
    act(battle, "pierce")
    end(battle, 0)
    act(battle, "advance")
    roll(battle, "lock", 1)
    roll(battle, "fire 1", 3)
    roll(battle, "fire 2", 0)
    end(battle, 1)
    assert (tracks(battle, 0), tracks(battle, 1)) == ((7, 7, 4), (4, 0, 2))

    assert offer(battle, "break").barred.words == "its drive is down"
    roll(battle, "evade", 0)
    assert battle.board.gap(0, 1) == 0
    roll(battle, "repair", 2, 1)
    roll(battle, "fire 1", 1, pool=(2, 2, 1, 1, 1))
    end(battle, 0)
    roll(battle, "lock", 1)
    roll(battle, "fire 1", 2, pool=(2, 1, 1, 0, 1))
    roll(battle, "fire 2", 1, -2)
    act(battle, "rattle")
    end(battle, 1)
    assert (tracks(battle, 0), tracks(battle, 1)) == ((12, 10, 4), (4, 0, 3))

    roll(battle, "ram", 1)
    assert (tracks(battle, 0)[0], tracks(battle, 1)[0]) == (12 + 2, 4 + 4)


def test_a_short_crew_covers_one_more_station_each_at_a_bane_die():
    battle = narrative("interceptor")
    roll(battle, "lock", 1, pool=(0, 4, 0, 2, 1))
    assert "fire 1" not in battle.decision.options
    assert "evade" in battle.decision.options


def test_the_boon_limit_leaves_talents_out():
    battle = narrative()
    roll(battle, "lock", 1)
    roll(battle, "focus", 1)
    assert offer(battle, "fire 1").odds.counts["boon"] == 2 + 1


def test_facing_decides_fixed_weapons_and_deflection():
    battle = narrative("raider", "escort")
    act(battle, "turn port")
    assert offer(battle, "fire 1").barred.words == "the target is in the starboard facing"
    assert offer(battle, "fire 2").odds.counts["bane"] == 0
    end(battle, 0)
    act(battle, "turn starboard")
    end(battle, 1)
    assert offer(battle, "fire 2").odds.counts["bane"] == 1


def test_a_second_manoeuvre_costs_the_action_and_none_follows_an_attack():
    battle = narrative("raider", range="extreme")
    act(battle, "advance")
    act(battle, "advance")
    assert battle.board.gap(0, 1) == 1  # two bands each, at Speed 5
    assert not {"advance", "evade"} & set(battle.decision.options)
    battle = narrative()
    roll(battle, "fire 1", 0)
    with pytest.raises(game.IllegalOrder, match="movement comes before attacks"):
        battle.act("advance")


def test_screens_turn_beams_for_heat():
    battle = narrative(red="raider")
    roll(battle, "fire 1", 3, pool=(2, 2, 2, 2, 2))  # its screens and its fore Deflection
    assert tracks(battle, 1) == (3 + 2 - 2 - 1, 0, 1)


def test_each_point_defence_success_stops_one_attack():
    battle = narrative("escort", "escort")
    act(battle, "fire 1", 4, 1, 1, 1)  # 3 Ability dice against Average, less the AI's die
    act(battle, "fire 2")
    assert tracks(battle, 1)[0] == 0


def test_criticals_grow_worse_by_ten():
    battle = narrative("raider", "light-freighter")
    roll(battle, "fire 1", 1, 3)
    act(battle, "critical", 5, 10)
    roll(battle, "fire 2", 1, 3)
    act(battle, "critical", 7, 10)
    assert battle.board.ships[1].criticals == ["coolant rupture", "fire"]
    assert tracks(battle, 1)[2] == 3


def test_an_overload_must_be_answered_and_heat_spoils_the_aim():
    battle = narrative("raider")
    roll(battle, "boost weapons", 1)
    roll(battle, "fire 1", 0)
    roll(battle, "fire 2", 0)
    end(battle, 0)
    act(battle, "heat")  # 2 + 4 + 2 and 2 for the screens, of 8
    end(battle, 1)
    assert tracks(battle, 0)[2] == 2 + 4 + 2 + 2 - 2
    roll(battle, "fire 1", 0)
    assert offer(battle, "fire 2").odds.banes["heat"] == 1


def test_a_ship_out_of_control_takes_criticals_and_can_be_boarded():
    battle = narrative("customs-cutter", "light-freighter", range="engaged")
    act(battle, "referee damage 2 system 13")
    roll(battle, "fire 2", 1, more=(10, 1))
    assert battle.board.ships[1].criticals == ["shaken crew"]
    act(battle, "board")
    assert [each.side for each in battle.board.ships[1].aboard.people] == [1, 1, 1, 0, 0, 0, 0]  # all but the pilot


def test_a_ship_that_ends_two_rounds_out_of_control_is_lost():
    battle = narrative()
    act(battle, "referee damage 2 system 14")
    for _ in range(4):
        assert battle.decision.ship == 0 or battle.decision.options == ["end turn", "repair"]
        act(battle, "end turn")
    assert battle.board.ships[1].status == "disabled"


@pytest.mark.parametrize(("pursuit", "gap", "status"), [(0, 3, "escaped"), (2, 1, "fighting")])
def test_a_chase_follows_a_disengagement_and_the_faster_ship_adds_successes(pursuit, gap, status):
    assert "disengage" not in narrative(range="medium").decision.options
    battle = narrative(range="long")
    roll(battle, "disengage", 1)
    act(battle, "follow")
    end(battle, 0)
    roll(battle, "pursue", pursuit, pool=(2, 1, 1, 2, 0))  # and one more for Speed 4 against 3
    end(battle, 1)
    if "run" in battle.decision.options:
        roll(battle, "run", 3)
    assert (battle.board.gap(0, 1), battle.board.ships[0].status) == (gap, status)


def test_a_missiles_odds_allow_for_point_defence():
    battle = narrative("escort", "escort")
    odds = offer(battle, "fire 1").odds
    assert odds.unopposed == pytest.approx(1 - Pool("", 3, 0, 1).chance())
    act(battle, "fire 1", 4, 1, 1, 1)
    assert offer(battle, "fire 2").odds.chance() == 0


def test_a_ship_still_repairs_or_leaves_before_its_enemy_arrives():
    battle = band_battle("narrative", "raider", {"class": "raider", "arrives": 5}, 1, 1)
    act(battle, "referee damage 1 system 12")
    roll(battle, "repair", 1)
    act(battle, "leave")
    assert battle.board.ships[0].status == "escaped"


def test_a_captain_turns_to_bring_an_aft_weapon_to_bear():
    gun = {"name": "Chaser", "mount": "aft", "damage": 5}
    hauler = {"title": "H", "scale": 5, "speed": 2, "hull": 99, "system": 99, "weapons": [gun]}
    hauler |= {"crew": [{"station": "helm"}, {"station": "gunnery"}]}
    ships = {"name": "A", "class": "hauler"}, {"name": "B", "class": "light-freighter"}
    battle = game.Battle(
        scenario(*ships, rules="narrative", classes={"hauler": hauler}), 1, players=["captain", "coast"]
    )
    assert battle.play().winner == 0


def test_a_ship_out_of_control_stops_evading():
    battle = narrative()
    roll(battle, "evade", 1)
    end(battle, 0)
    assert offer(battle, "fire 2").odds.counts["bane"] == 1
    act(battle, "referee damage 1 system 13")
    assert offer(battle, "fire 2").odds.counts["bane"] == 0
    assert offer(battle, "lock").odds.counts["trial"] == 1  # Average, less the AI's die


def test_point_defence_stops_nothing_once_its_ship_is_out_of_control():
    battle = narrative("escort", "escort")
    act(battle, "fire 1", 4, 1, 1, 1)  # two successes, of which one is left
    act(battle, "referee damage 2 system 99")
    assert offer(battle, "fire 2").odds.unopposed == 1
    roll(battle, "fire 2", 0)


def test_each_linked_hit_on_a_ship_out_of_control_is_critical():
    battle = narrative()
    act(battle, "referee damage 2 system 14")
    roll(battle, "fire 1", 1, 2)
    act(battle, "linked", 10, 1, 4, 10)
    assert battle.board.ships[1].criticals == ["shaken crew", "coolant rupture"]


def test_banes_are_spent_though_the_hit_destroys_its_target():
    reds = [{"name": name, "class": "light-freighter"} for name in "BC"]
    setting = scenario({"name": "A", "class": "light-freighter"}, reds, rules="narrative", range="short")
    battle = scripted(setting, *FIRST, 1, 1)
    act(battle, "referee damage 2 hull 17")
    roll(battle, "fire 1", 1, -2)
    assert (battle.board.ships[1].status, battle.decision.kind, battle.decision.ship) == ("destroyed", "banes", 2)
    act(battle, "heat")
    assert tracks(battle, 0)[2] == 2 + 1


def test_a_round_that_heat_ends_out_of_control_counts_toward_the_two():
    battle = narrative()
    act(battle, "referee damage 2 system 13")
    act(battle, "referee damage 2 heat 17")
    for _ in range(4):
        act(battle, "end turn")
    assert battle.board.ships[1].status == "disabled"


def test_a_lock_or_a_boost_is_refused_when_no_attack_can_follow():
    battle = narrative()
    roll(battle, "fire 1", 0)  # by its only gunner
    assert {offer(battle, order).barred.words for order in ("lock", "boost weapons")} == {
        "it has no attack left this turn"
    }


def test_a_chase_draws_power_and_a_failed_run_never_gets_away():
    battle = narrative(range="long", seam=True)
    roll(battle, "disengage", 1)
    act(battle, "follow")
    end(battle, 0)
    end(battle, 1)
    roll(battle, "run", 1)
    assert "2 of 8 Power" in battle.decision.prompt
    roll(battle, "plot course", 1)
    end(battle, 0)
    end(battle, 1)
    assert "With 1 in all" in offer(battle, "run").about
    roll(battle, "run", 0)
    assert battle.board.ships[0].fighting


def test_a_critical_knocks_out_a_weapon_that_could_still_fire():
    guns = [{"name": "Rocket", "damage": 9, "ammunition": 1}, {"name": "Gun", "damage": 2}]
    boat = {"title": "Boat", "scale": 4, "speed": 2, "hull": 50, "system": 50, "weapons": guns}
    battle = narrative("boat", "light-freighter", classes={"boat": boat | {"crew": [{"station": "gunnery"}]}})
    roll(battle, "fire 1", 0)
    end(battle, 0)
    roll(battle, "fire 1", 1, 3)
    act(battle, "critical", 4, 10)
    assert "Gun out" in battle.board.ships[0].conditions


def test_strain_buys_a_second_manoeuvre_and_keeps_the_action():
    battle = narrative()
    for order in ("break", "strain", "break"):
        act(battle, order)
    assert (battle.board.gap(0, 1), battle.board.ships[0].strain) == (3, 2)
    assert offer(battle, "turn port").barred
    assert not offer(battle, "disengage").barred


def test_a_shot_aimed_for_a_system_is_harder_and_shuts_it_down():
    battle = narrative("customs-cutter", "light-freighter")
    act(battle, "aim drive")
    roll(battle, "fire 2", 3, pool=(2, 1, 0, 2 + 1 - 1, 0))  # Average, a step harder, and the AI
    assert tracks(battle, 1)[:2] == ((4 + 2) // 2, 1)
    end(battle, 0)
    assert offer(battle, "break").barred.words == "its drive is down"


def test_a_wreck_breaks_up_at_the_end_of_the_next_round_with_those_who_miss_the_pods():
    crew = [{"name": "Quick", "post": "pilot"}, {"name": "Slow", "post": "gunner"}]
    crew += [{"name": name, "post": "passenger", "state": "unconscious"} for name in ("Carried", "Left")]
    red = [{"name": "Wreck", "class": "light-freighter", "people": crew}, {"name": "C", "class": "light-freighter"}]
    battle = scripted(scenario({"name": "A", "class": "raider"}, red, rules="narrative"), spare=1)
    battle.act("referee damage 2 hull 18")
    while battle.board.turn < 2 or battle.decision.ship != battle.board.order[-1]:
        battle.act("end turn")
    assert all(each.state != "dead" for each in battle.board.ships[1].people)
    battle.dice.faces += faces_for({"ability": 2, "trial": 1}, 1, 0)  # and then blanks
    battle.act("end turn")
    assert [each.state for each in battle.board.ships[1].people] == ["able", "dead", "unconscious", "dead"]
