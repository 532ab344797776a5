from itertools import product

import pytest

import game
from game.rules.bands.command.drama import department_test, stunt_points
from tests.helpers import act, band_battle, offer, texts

# Dice, named for what a test at +3 is then worth
SEVEN = (6, 5, 6)
NONE = (1, 2, 3)
ONE = (6, 4, 2)


def command(blue="frigate", red="frigate", points=(SEVEN, NONE), **options):
    """Blue moves first."""
    return band_battle("command", blue, red, 6, 6, 6, 1, 1, 1, *points[0], *points[1], **options)


def alone(battle):
    """Red ends its round, and Blue goes on."""
    while battle.decision.ship == 1 and battle.decision.kind == "action":
        act(battle, "end round")
    return battle


def move(battle, order, *faces):
    act(battle, order, *faces)
    return alone(battle).board.ships[0]


def next_round(battle, *faces):
    move(battle, "end round", *faces, *SEVEN, *NONE)


def test_the_published_odds():
    ship = command({"class": "freighter", "skill": 0}).board.ships[0]  # its gunners have no focus
    odds = [round(100 * department_test(ship, "gunnery", "", needs).chance(), 2) for needs in (7, 9, 10, 11)]
    assert odds == [90.74, 74.07, 62.50, 50.00]
    rolls = [department_test(ship, "gunnery", "").resolve(list(dice)) for dice in product(range(1, 7), repeat=3)]
    assert round(100 * sum(stunt_points(roll) > 0 for roll in rolls) / sum(r.success for r in rolls), 2) == 44.44


@pytest.mark.parametrize(("dice", "points"), [(NONE, 0), (ONE, 1), ((4, 4, 2), 3), ((1, 1, 2), 0)])
def test_the_captains_roll_makes_the_points(dice, points):
    assert command(points=(dice, NONE)).board.ships[0].points == points


@pytest.mark.parametrize(("kind", "defence"), [("skiff", 17), ("corvette", 16), ("frigate", 14), ("cruiser", 8)])
def test_defence_is_eighteen_less_the_minimum_crew(kind, defence):
    assert offer(command(red=kind, range="close"), "fire cannon").odds.target == defence


def test_ships_take_one_move_in_turn_until_both_have_done():
    battle = command()
    movers = []
    for order in ("duty pilot", "duty pilot", "duty bridge", "end round", "duty gunnery", "duty captain"):
        movers.append(battle.decision.ship)
        act(battle, order)
    assert movers == [0, 1, 0, 1, 0, 0]
    assert battle.board.ships[0].points == 11
    with pytest.raises(game.IllegalOrder, match="doing its duty"):
        battle.act("evade")


def test_the_ways_to_find_points():
    battle = command(points=(NONE, NONE))
    ship = move(battle, "into the fire")
    assert (ship.points, ship.taken("collateral")) == (3, 1)
    assert move(battle, "stabilise bridge", *NONE).points == 2
    move(battle, "support pilot")
    assert move(battle, "escape", *ONE).points == 1
    assert battle.board.gap(0, 1) == 3
    assert not {"into the fire", "stabilise pilot", "support bridge", "duty pilot"} & set(battle.decision.options)


def test_a_crew_of_two_works_two_departments():
    battle = command("skiff")
    move(battle, "duty bridge")
    move(battle, "chase", *ONE)
    assert "evade" in battle.decision.options
    assert "fire torpedo" not in battle.decision.options


def test_two_bands_past_long_is_away():
    battle = command()
    move(battle, "escape", *ONE)
    act(battle, "escape", *ONE)
    assert battle.board.ships[0].status == "escaped"


def test_a_torpedo_is_worn_down_by_each_defence_in_its_own_time():
    battle = command(points=(NONE, SEVEN))
    act(battle, "duty captain")
    act(battle, "fire torpedo", 4, 4, 4)  # the drama die, and as many stunt points
    (torpedo,) = battle.board.torpedoes
    move(battle, "duty engineering")
    assert "ecm" not in battle.decision.options
    move(battle, "evade", *ONE)
    next_round(battle)
    assert (torpedo.accuracy, torpedo.band, "defensive fire" in battle.decision.options) == (7, 1, False)
    move(battle, "evade", *ONE)
    move(battle, "ecm", *ONE)
    next_round(battle)
    move(battle, "evade", *ONE)
    move(battle, "defensive fire", *ONE)
    assert (torpedo.accuracy, torpedo.band) == (4, 0)
    act(battle, "end round", 3, 3, 3, 3, 2, 2)
    assert battle.decision.prompt.startswith("A: 8 damage")


def test_a_railgun_hit_from_medium_range_waits_for_the_gunners_next_move():
    battle = command(range="medium")
    move(battle, "boost", *ONE)
    move(battle, "fire railgun", 5, 4, 2)
    move(battle, "evade", *ONE)
    act(battle, "aim gunnery", *NONE, 2, 2, 2, 1, 1)
    assert battle.decision.prompt.startswith("B: 5 damage")


def test_aim_helps_one_attack_and_fire_all_uses_every_weapon_once():
    battle = command(range="medium")
    move(battle, "aim bridge", 4, 4, 3)
    assert offer(battle, "fire railgun").odds.bonus == 3 + 4
    ship = move(battle, "fire all", 1, 1, 1, *NONE, *NONE)
    assert (ship.points, ship.aim, sorted(ship.fired)) == (2, 0, ["railgun", "railgun", "torpedo"])


def hit_for(damage):
    battle = command(range="close")
    act(battle, "fire railgun", 5, 4, 2, 6, 6, damage - 10, 1, 1)
    return battle


def test_losses_cancel_damage_and_hamper_the_ship_until_mended():
    battle = hit_for(11)
    for order, *dice in (("weapons",), ("weapons", 4), ("hull",), ("sensors", 4)):
        act(battle, order, *dice)
    assert battle.decision.options == ["reactor offline", "weapon offline"]
    act(battle, "weapon offline", 2, 1)
    assert (offer(battle, "fire cannon").odds.bonus, offer(battle, "fire torpedo").barred.words) == (1, "it is offline")
    act(battle, "into the fire")
    act(battle, "end round")
    act(battle, "rearrange weapon offline", *ONE)
    assert "fire torpedo" in battle.decision.options


def test_damage_left_over_takes_the_ship_out():
    battle = hit_for(11)
    for order, *dice in (("hull",), ("hull", 1), ("hull",), ("hull", 1)):
        act(battle, order, *dice)
    act(battle, "reactor offline", 1, 1, 1, 1)
    assert battle.board.ships[1].status == "destroyed"


def test_evasion_and_a_boost_need_the_reactor():
    battle = command(range="close")
    move(battle, "evade", *ONE)
    ship = move(battle, "boost", *ONE)
    assert ship.headline == "4 CP, Defence 15"
    act(battle, "referee damage 1 reactor offline 1")
    assert ship.headline == "4 CP, Defence 14"
    assert "The cannon does 2 to B." in texts(act(battle, "fire cannon", 6, 5, 4, 1, 1, 6, 6))


def test_support_is_refused_where_nobody_could_use_it():
    battle = command()
    move(battle, "duty pilot")
    assert offer(battle, "support pilot").barred.words == "that department is doing its duty"
    battle = command("skiff")  # a crew of two
    move(battle, "chase", *ONE)
    assert [order for order in battle.decision.options if order.startswith("support")] == ["support pilot"]


def test_moves_that_could_gain_nothing_are_refused():
    tug = {"title": "Tug", "size": "large", "tubes": 1, "focuses": []}
    battle = command({"class": "tug", "skill": 0}, classes={"tug": tug})
    assert not {"into the fire", "boost", "aim bridge", "aim gunnery"} & set(battle.decision.options)


def test_a_ship_with_nothing_to_fire_has_no_weapon_to_lose():
    battle = command(red="tug", range="close", classes={"tug": {"title": "Tug", "size": "large", "tubes": 1}})
    act(battle, "fire railgun", 5, 4, 2, 6, 6, 1, 1, 1)
    assert battle.decision.options[-1] == "reactor offline"


def test_a_worse_aim_says_that_it_does_not_count():
    battle = command()
    move(battle, "aim bridge", 4, 4, 3)
    assert "A's aim stays at +4: only the best counts." in texts(act(battle, "aim gunnery", *ONE))
