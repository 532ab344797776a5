"""Range-band fights with scripted dice. Every crew has skill 1 and no characteristic DM."""

import pytest

import game
from game.rules.bands.cepheus.advice import odds_of
from game.rules.bands.cepheus.reading import read_crew_orders
from tests.helpers import act, scenario, scripted, texts
from tests.rules.cepheus.fights import BEAMS, CREW, HIT, MISS, RACKS, bo, fight, first


def test_initiative_surprise_and_fleet_tactics():
    assert [each.initiative for each in fight().board.ships] == [13, 5]  # +1 for the higher Thrust
    sides = (
        {"name": "A", "class": "yacht", "crew": [{"name": "Kit", "post": "pilot", "upp": "7C7777"}]},
        {"name": "B", "class": "corvette"},
    )
    surprised = scripted(scenario(*sides, rules="cepheus"), 6, 2, 3, 3, 1, 3)  # 6 against 2 + 1 Tactics
    assert [each.initiative for each in surprised.board.ships] == [12 + 2, 6 + 1 + (4 + 1 - 8)]


@pytest.mark.parametrize(("strict", "dice", "hull"), [(False, (3, 3, 4, 4), 4), (True, (), 6)])
def test_like_weapons_add_their_dice_unless_strict(strict, dice, hull):
    battle = fight({"mounts": BEAMS}, {"armour": 5}, strict=strict)
    act(battle, "fire", 3, 4, 4, 4, 4, *dice)  # 12 − 5 is two single hits; 4 − 5 three times is none
    assert bo(battle).hull == hull


def test_every_attack_modifier():
    blue = {"mounts": [{"weapons": ["pulse laser"]}], "crew": CREW | {"captain": 1}, "software": {"fire_control": 1}}
    battle = fight(blue | {"electronics": "advanced"}, {"software": {"evade": 1}}, reacts=True)
    events = act(battle, "fire, lock, line up, coordinate", 4, 5, 3, 4, *HIT, *HIT, *MISS)
    assert first(events, "shot").modifiers == {
        "turret weapons": 1, "range": -2, "pulse laser": -2, "lined up": 1, "sensor lock": 2, "fire control": 1,
        "evade software": -1, "dodge": -2, "coordination": 2,
    }  # fmt: skip


def test_a_second_task_costs_two():
    battle = fight({"crew": {"pilot": 1}, "mounts": [{"weapons": ["pulse laser"], "kind": "fixed"}]}, band="short")

    def penalties(order):
        return [task.hand.penalty for task, _ in odds_of(battle.board, 0, read_crew_orders(battle.board, 0, order))]

    assert (penalties("fire"), penalties("lock"), penalties("evade, fire"), penalties("evade, lock, fire")) == (
        [0],
        [-2],
        [-2] * 2,
        [-4] * 3,
    )


def test_a_change_of_post_and_the_unskilled():
    cook = {"name": "Cook", "post": "passenger", "skills": {"Jack-of-all-trades": 1}}
    battle = fight({"crew": {"pilot": 1}, "electronics": "basic military"}, entry={"crew": [cook]})
    events = act(battle, "post 2 sensors, lock", *MISS)
    assert [event.roll.modifiers for event in events if event.roll] == [{"unskilled": -2}]


@pytest.mark.parametrize(("strict", "band"), [(False, 2), (True, 3)])
def test_thrust_counts_in_the_range_contest_unless_strict(strict, band):
    battle = fight({"thrust": 6}, reacts=True, strict=strict)
    act(battle, "range close", 3, 3, 4, 4)
    assert battle.board.band(0, 1) == band
    act(battle, "range distant")  # no second contest: the winner of the first has the say
    assert battle.board.band(0, 1) == (4 if strict else 2)


def test_the_odds_of_a_contest():
    board = fight({"thrust": 3}, reacts=True).board
    ((_, odds),) = odds_of(board, 0, read_crew_orders(board, 0, "range close"))
    assert odds.chance() == pytest.approx((575 + 146) / (1296 - 140))  # one ahead, with ties rolled again


def test_nobody_rolls_for_a_range_that_both_want():
    battle = fight(reacts=True)
    act(battle, "range medium")
    act(battle, "range adjacent", 1, 1, 6, 6)
    act(battle, "range adjacent")
    assert battle.board.band(0, 1) == 2


def test_only_the_nearest_enemy_contests_a_move():
    sides = (
        {"name": name, "class": kind} for name, kind in (("A", "courier"), ("B", "merchant-trader"), ("C", "fighter"))
    )
    battle = scripted(scenario(*sides, rules="cepheus", range="short"), 1, 1, 1, 6, 6, 2, 2, 1, 1)
    assert "B resists." in texts(act(battle, "target C, range distant", 3, 3, 3, 3))
    assert [battle.board.band(0, other) for other in (1, 2)] == [3, 5]


def test_escape_by_range():
    battle = fight(band="distant")
    act(battle, "range escape")
    assert battle.report()["winner"] == "Red"
    assert battle.board.ships[0].status == "escaped"


@pytest.mark.parametrize(("clear", "status"), [(2, "escaped"), (3, "misjumped")])
def test_escape_by_jump(clear, status):
    battle = fight(clear_to_jump=clear)
    with pytest.raises(game.IllegalOrder, match="no jump plot"):
        battle.act("plot jump, jump")
    act(battle, "plot jump", 2, 3)  # 5 + 1 + 4 Easy − 1 rushed − 1 parsec
    act(battle, "pass")
    act(battle, "jump", 3, 4, 4, 4)
    assert battle.board.ships[0].fate == status


@pytest.mark.parametrize(("band", "turns"), [("long", 1), ("very long", 2)])
def test_missiles_fly_and_point_defence_thins_them(band, turns):
    battle = fight({"mounts": RACKS, "missiles": {"standard": 12}}, {"mounts": BEAMS, "armour": 8}, band)
    act(battle, "fire", 4, 4)  # Effect 1: they hit on 7+
    for _ in range(2 * turns - 2):
        act(battle, "pass")
    events = act(battle, "pass", 3, 4, 3, 4, 3, 4, 3, 3, 6)  # one kill, a miss at −1, one hit for 6
    assert [event.roll.success for event in events if event.kind in ("reaction", "missile")] == [
        True,
        False,
        True,
        False,
    ]
    assert (battle.board.salvos, battle.board.ships[0].missiles) == ([], {"standard": 9})


def test_smart_missiles_come_round_again_until_they_run_out():
    battle = fight({"mounts": [{"weapons": ["missile rack"]}], "missiles": {"smart": 1}})
    act(battle, "fire")
    for _ in range(4):
        assert len(battle.board.salvos) == 1
        act(battle, "pass", *MISS)
        act(battle, "pass")
    assert battle.board.salvos == []


def test_jammers_stop_smart_missiles():
    battle = fight({"mounts": RACKS, "missiles": {"smart": 3}}, {"electronics": "basic military"}, "distant")
    act(battle, "fire")
    act(battle, "jam missiles", 4, 5, 4, 5)
    assert battle.board.salvos[0].count == 2


def test_a_bay_adds_missiles_in_threes_and_a_damper_stops_radiation():
    blue = {"mounts": [{"kind": "bay", "weapons": ["missile bank"]}], "missiles": {"nuclear": 4}}
    battle = fight(blue, {"armour": 9, "screens": {"nuclear damper": 1}})
    act(battle, "fire", 3, 4)
    events = act(battle, "pass", 1, 1, *HIT * 4, *[2] * 6, 2, 2)
    assert [event.roll.total for event in events if event.kind == "harm"] == [12 - 3 - 9, 4 - 3 - 9]


def test_a_strict_rack_must_reload():
    battle = fight({"mounts": RACKS, "missiles": {"smart": 6}}, band="distant", strict=True)
    for order in ("fire", "pass", "repeat"):
        act(battle, order)
    assert "Ada reloads one missile rack of its triple missile rack 1." in texts(battle.history.events)
    assert len(battle.board.salvos) == 1


def test_sand_takes_a_die_off_each_beam_and_reactions_run_out():
    battle = fight(
        {"mounts": BEAMS * 2},
        {"mounts": [{"weapons": ["sandcaster"]}], "sand": 5, "armour": 9},
        initiative=(6, 6, 1, 1),
    )
    events = act(battle, "fire", *HIT, *HIT, 1, 2, 3, 5, 5, 5, *HIT, 3, 3, 3)
    assert [event.roll.total for event in events if event.kind == "harm"] == [15 - 6 - 9, 0]
    assert (bo(battle).sand, bo(battle).reactions) == (4, 0)


def test_reactions_can_be_asked_for_or_switched_off():
    battle = fight({"mounts": BEAMS}, reacts=True)
    for order in ("pass", "standing reactions ask", "pass", "fire"):
        act(battle, order)
    assert (battle.decision.side, list(battle.decision.options)) == (1, ["pass", "dodge"])
    act(battle, "dodge", *HIT, 4, 4)
    for order in ("standing reactions auto", "standing dodge off", "pass"):
        act(battle, order)
    act(battle, "repeat", *MISS)


def test_a_meson_gun_ignores_armour_goes_inside_and_irradiates():
    battle = fight({"mounts": [{"kind": "bay", "weapons": ["meson gun"]}]}, {"armour": 14}, "long")
    act(battle, "fire", *HIT, *[1] * 5, 3, 3, 4, 4, 3, 3, 1, 4, 5)
    assert (bo(battle).hull, bo(battle).structure, bo(battle).crew[0].rads) == (6, 4, 90)


def strike(red, *locations, damage=(1, 1, 1), extra=()):
    battle = fight({"mounts": BEAMS}, red)
    bo(battle).standing = type(bo(battle).standing)(dodge="off")
    for location in locations:
        act(battle, "fire", *HIT, *damage, *location, *extra)
        if battle.decision:
            act(battle, "pass")
    return battle


@pytest.mark.parametrize(("hits", "thrust", "hull"), [(1, 5, 6), (2, 2, 6), (3, 0, 6), (4, 0, 5)])
def test_drive_hits(hits, thrust, hull):
    ship = bo(strike({"thrust": 6}, *[(2, 2)] * hits))
    assert (ship.thrust, ship.hull) == (thrust, hull)


def test_hits_overflow():
    assert bo(strike({}, (3, 4))).hull == 5  # no armour to hit
    assert bo(strike({}, (2, 3))).hull == 5  # nor a turret
    ship = bo(strike({"hull": 1}, (3, 3), damage=(3, 3, 3)))  # a double, which takes the last Hull midway
    assert (ship.hull, ship.structure) == (0, 5)
    assert bo(strike({"tons": 50}, (1, 2))).hits == {"power plant": 1}  # the small craft column
    assert bo(strike({"hull": 0, "structure": 1}, (4, 4))).status == "destroyed"


def test_a_backup_takes_over():
    levels = [bo(strike({"backups": {"sensors": 1}}, *[(1, 2)] * hits)).level("sensors") for hits in range(1, 7)]
    assert levels == [1, 0, 1, 2, 2, 3]


def test_fuel_leaks_and_then_is_lost():
    assert bo(strike({"fuel": 100}, (4, 5), extra=(6,))).fuel == pytest.approx(100 - 6 * 1000 / 3600, abs=0.1)
    assert bo(strike({"hull": 0}, (4, 5), extra=(4,))).cargo == 30


@pytest.mark.parametrize(("dice", "left"), [((3, 3), 3), ((3, 4), 2), ((4, 4), 1)])
def test_repairs(dice, left):
    battle = strike({"thrust": 6}, *[(2, 2)] * 3)
    act(battle, "pass")
    act(battle, "repair m-drive", *dice)
    assert bo(battle).hits["m-drive"] == left


def test_ships_that_tie_strike_together():
    frail = {"mounts": BEAMS, "thrust": 0, "hull": 0, "structure": 1}
    battle = fight(frail, frail, initiative=(3, 3, 3, 3))
    act(battle, "fire", *HIT, 1, 1, 1)
    act(battle, "fire", *HIT, 1, 1, 1, 3, 3, 3, 3)
    assert [each.status for each in battle.board.ships] == ["destroyed"] * 2
    assert battle.result.winner is None


def test_delay_haste_and_rally():
    battle = fight({"crew": CREW | {"captain": 1}})
    act(battle, "delay")
    act(battle, "pass")
    assert (battle.decision.ship, battle.board.ships[0].initiative) == (0, 5)
    act(battle, "standing haste on")
    act(battle, "rally", 5, 5)
    assert battle.board.ships[0].initiative == 5 + 2 + 3


def test_pursuit_builds_a_bonus_until_it_is_broken():
    battle = fight({"mounts": BEAMS}, {"armour": 20}, "short", reacts=True)
    act(battle, "pursue", *HIT, *MISS)
    act(battle, "range long", *MISS, *HIT)
    assert battle.board.band(0, 1) == 2
    assert first(act(battle, "pursue, fire", *MISS), "shot").modifiers["pursuit"] == 1
    act(battle, "break pursuit", *HIT, *MISS)
    assert battle.board.ships[0].pursuing is None


def test_ramming_hurts_both():
    battle = fight({"armour": 4}, band="close")
    act(battle, "speed 2, ram", *HIT, 3, 3, *[4] * 6)
    assert [each.hull for each in battle.board.ships] == [5, 4]


def test_moving_through_rocks_forces_a_check():
    battle = fight(band="short", hazard="asteroids")
    act(battle, "speed 1", 5, 5, 2, 4, 4)
    assert battle.board.ships[0].hull == 5


def test_dock_and_board():
    battle = fight({"crew": CREW | {"security": 1, "marine": 3}}, band="adjacent")
    act(battle, "dock, board", *HIT, 3, 3, *MISS, 2, 2)  # 6 + 1 + 2 for four to one: ground gained, one internal hit
    assert (bo(battle).docked, bo(battle).hits) == (0, {"j-drive": 1})
    act(battle, "pass")
    act(battle, "board", 4, 5, *MISS, *MISS, 3, 3)  # 9 + 1 + 2 + 2 is exceptional
    assert (bo(battle).status, battle.result.winner) == ("captured", 0)


def test_boarders_who_cross_open_space_meet_point_defence():
    battle = fight({"crew": CREW | {"marine": 2}}, {"mounts": BEAMS}, "adjacent")
    assert "None of Ada's boarders gets across." in texts(act(battle, "board", *HIT, *HIT))


@pytest.mark.parametrize("level", ["cadet", "captain", "admiral"])
@pytest.mark.parametrize(
    ("name", "fitted", "launched"),
    [
        ("gunboat", {"mounts": BEAMS}, True),
        ("bomber", {"mounts": RACKS, "missiles": {"standard": 6}}, True),
        ("bomber", {"mounts": RACKS}, False),
        ("fighter-tender", {}, False),
        ("sand-fighter", {"mounts": [{"weapons": ["sandcaster"]}], "sand": 6}, False),
    ],
)
def test_a_computer_player_launches_the_craft_that_can_attack_whatever_they_are_called(level, name, fitted, launched):
    carrier = {"title": "Carrier", "tons": 300, "thrust": 2, "mounts": BEAMS, "craft": {name: 1}}
    classes = {"carrier": carrier, name: {"title": "Craft", "tons": 30, "thrust": 4} | fitted}
    sides = ({"name": each, "class": "carrier"} for each in "AB")
    battle = game.Battle(scenario(*sides, rules="cepheus", classes=classes), 1, players=[level] * 2)
    while battle.board.turn < 3 and not battle.board.ships[0].launching:
        battle.act(battle.computer_order())
    assert bool(battle.board.ships[0].launching) == launched


def test_a_launch_takes_two_turns():
    battle = fight({"craft": {"fighter": 2}})
    for order in ("launch fighter", "pass", "pass"):
        act(battle, order)
    act(battle, "pass", 1, 1)
    assert [(each.name, each.side) for each in battle.board.ships[2:]] == [("Fighter 3", 0)]


def test_jamming_bars_a_lock_until_comms_are_restored():
    battle = fight({"electronics": "advanced"})
    act(battle, "jam", 4, 4, 4, 4)
    with pytest.raises(game.IllegalOrder, match="jammed"):
        battle.act("lock")
    act(battle, "restore comms", *HIT, *MISS)
    assert bo(battle).jammed_by is None


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("evde", "Did you mean 'evade'"),
        ("dock", "adjacent"),
        ("speed 3", "0 to 2"),
        ("fire", "nothing to fire"),
        ("evade, evade", "once"),
    ],
)
def test_an_illegal_order_says_why(order, why):
    with pytest.raises(game.IllegalOrder, match=why):
        fight().act(order)


def test_the_captain_beats_random():
    assert game.simulate("band-duel", 10, ["random", "captain"]).wins(1) >= 9


def test_a_captain_that_cannot_win_runs():
    sides = {"name": "A", "class": "courier"}, {"name": "B", "class": "survey-vessel"}
    battle = game.Battle(scenario(*sides, rules="cepheus"), 1, players=["captain", "coast"])
    battle.play()
    assert battle.board.ships[0].status == "escaped"
