"""How the vector captains lead several ships, and what the admiral does with its tactics points and missiles."""

from itertools import combinations
from statistics import fmean

import pytest
from msgspec.structs import replace

import game
from game.engine.objectives import Objective
from game.space.hexes import length
from tests.helpers import scenario, ship, texts

FORT = {"title": "Fort", "acceleration": 0, "manoeuvre": 0, "hits": [90_000, 100_000]}
GUN = {"name": "Gun", "mount": "turret", "damage": 1, "penetration": 500, "ranges": [4, 8, 16]}


def flown(setting, players, turns, seed=1):
    """Return each ship's position at the start of each turn."""
    battle = game.Battle(setting, seed, players=players, logged=False)
    places = {}
    while battle.decision and battle.board.turn <= turns:
        places.setdefault(battle.board.turn, battle.board.fleet.position.tolist())
        battle.act(battle.computer_order())
    return list(places.values())


def apart(one, other):
    return length(one[0] - other[0], one[1] - other[1])


def against_forts(*ships, **options):
    """Two forts lie to the north, and cannot be sunk or do much harm."""
    forts = [ship("Fort", (0, -30), kind="fort"), ship("Keep", (3, -32), kind="fort")]
    return scenario(list(ships), forts, classes={"fort": FORT | {"guns": [GUN]}}, **options)


def test_a_fast_ship_arrives_with_its_slow_flagship():
    setting = against_forts(ship("Slow", (0, 30), kind="heavy-cruiser"), ship("Fast", (5, 28), kind="fighter"))
    assert max(apart(slow, fast) for slow, fast, *_ in flown(setting, ["captain", "coast"], 8)) <= 12


def test_a_cripple_falls_back_behind_the_flagship():
    def lead(damage):
        small = ship("Small", (5, 0), kind="frigate") | {"condition": {"damage": {"hull": damage}}}
        turns = flown(against_forts(ship("Big", (0, 0), kind="heavy-cruiser"), small), ["captain", "coast"], 12)
        return fmean(apart(big, fort) - apart(small, fort) for big, small, fort, _ in turns[2:8])

    assert lead(damage=1200) < -3 < lead(damage=0)


def test_an_escort_stays_with_its_convoy():
    turns = [places for seed in range(4) for places in flown("convoy", ["captain"] * 2, 6, seed)[2:]]
    assert fmean(min(apart(escort, trader) for trader in others[:3]) for escort, *others in turns) < 10


def test_an_escort_puts_itself_between_its_ward_and_the_enemy():
    setting = against_forts(ship("Ward", (0, 0), kind="lifeboat"), ship("Escort", (0, 6)))
    ours = replace(setting.sides[0], objectives=[Objective("survive", ["Ward"])])
    ward, escort, fort, _ = flown(replace(setting, sides=[ours, setting.sides[1]]), ["captain", "coast"], 7)[-1]
    assert 0 < apart(ward, fort) - apart(escort, fort) <= apart(ward, escort) < 10


def test_fleets_do_not_collapse_into_a_knot():
    gaps = []
    for seed in range(8):
        for places in flown("fleet-action", ["captain"] * 2, 4, seed)[2:]:
            gaps += [apart(*pair) for pair in combinations(places, 2)]
    assert fmean(gap <= 2 for gap in gaps) < 0.03


@pytest.mark.parametrize("locked", [2, 3])
def test_a_captain_fires_at_the_enemy_that_its_friend_has_locked(locked):
    """The forts are alike, and lie alike from the frigate. Its friend's sensors reach only one of them."""
    near_sighted = FORT | {"guns": [GUN], "sensors": {"step": 1, "rating": 8}}
    frigate = FORT | {"guns": [GUN], "sensors": {"locks": 2, "rating": 8}}
    forts = [ship("West", (-4, 2), "S", kind="fort"), ship("East", (4, -2), "S", kind="fort")]
    ours = [ship("A", (0, 0), kind="frigate"), ship("B", (-6, 3) if locked == 2 else (6, -3), kind="near")]
    classes = {"fort": FORT, "near": near_sighted, "frigate": frigate}
    battle = game.Battle(scenario(ours, forts, classes=classes, turn_limit=1), 1, players=["captain", "coast"])
    battle.play()
    shots = [event.ships for event in battle.history.events if event.kind == "shot"]
    assert (0, locked) in shots


def test_the_captain_beats_a_fleet_that_only_backs_off():
    naive = "tests.benchmarks.naive:ShyTrader"
    wins = game.simulate("fleet-action", 6, ["captain", naive]).wins(0)
    assert wins + game.simulate("fleet-action", 6, [naive, "captain"]).wins(1) >= 7


def test_the_admiral_spends_no_point_on_plotting_last_while_the_guns_are_far_out_of_range():
    far = scenario(ship("A", (0, 60), kind="frigate"), ship("B", (0, -60), "S", kind="frigate"), turn_limit=3)
    battle = game.Battle(far, 1, players=["admiral", "captain"])
    battle.play()
    tries = texts(battle.history.events, "seize")
    assert any(line.startswith("B ") for line in tries)
    assert not any(line.startswith("A ") for line in tries[2:])


def test_the_admiral_always_tries_to_plot_last_against_a_nimble_ship():
    far = scenario(ship("A", (0, 90), kind="corsair"), ship("B", (0, -90), "S", kind="corsair"), turn_limit=3)
    battle = game.Battle(far, 1, players=["admiral", "captain"])
    battle.play()
    assert any(line.startswith("A ") for line in texts(battle.history.events, "seize")[2:])


def test_a_hint_says_which_ship_to_keep_company_with():
    battle = game.Battle(against_forts(ship("Big", (0, 30), kind="heavy-cruiser"), ship("Small", (5, 28))), 1)
    while battle.decision.ship != 1:
        battle.act(battle.decision.options[0])
    assert battle.hint()[1].endswith("in company with Big.")


@pytest.mark.parametrize(("beams", "launches"), [(2, 1), (0, 0)])
def test_a_lite_captain_launches_only_craft_that_can_attack(beams, launches):
    hull = {"crew": 8, "agility": 1, "size": 7}
    classes = {
        "tender": hull | {"title": "Tender", "beams": 1, "craft": {"gig": 1}},
        "gig": hull | {"title": "Gig", "beams": beams},
    }
    ships = {"name": "A", "class": "tender"}, {"name": "B", "class": "tender"}
    battle = game.Battle(scenario(*ships, rules="lite", classes=classes, turn_limit=1), 1, players=["captain", "coast"])
    battle.play()
    assert len(battle.board.ships) == 2 + launches
