"""Surprise, initiative, seizing, movement and victory. Expected values are worked from the rulebook."""

import pytest

import game
from tests.helpers import act, scenario, scripted, ship, texts

NO_TACTICS = {"tactics": 0}


def far_apart(blue=None, red=None, **options):
    """Beyond sensor range, so that only initiative and seizing roll dice."""
    return scenario(
        ship("Ada", (0, 0), crew=blue or NO_TACTICS), ship("Bo", (0, -200), crew=red or NO_TACTICS), **options
    )


def test_the_lowest_initiative_plots_first_and_gains_two_next_turn():
    battle = scripted(far_apart(), 6, 6, 1, 1)
    assert battle.decision.ship == 1
    act(battle, "coast")
    act(battle, "coast", 3, 3, 2, 3)
    assert [each.initiative for each in battle.board.ships] == [6, 7]
    assert battle.decision.ship == 0


def test_a_tie_goes_to_more_manoeuvring_points_then_to_a_die():
    nimble = scenario(ship("A", (0, 0), kind="fighter", crew=NO_TACTICS), ship("B", (0, 200), crew=NO_TACTICS))
    assert scripted(nimble, 3, 3, 3, 3).board.order == [1, 0]
    assert scripted(far_apart(), 3, 3, 3, 3, 4, 4, 2, 5).board.order == [0, 1]


def test_no_counter_moves_until_all_have_plotted():
    battle = scripted(
        scenario(ship("Ada", (0, 0), velocity=(2, 0), crew=NO_TACTICS), ship("Bo", (0, -200), crew=NO_TACTICS)),
        1,
        1,
        6,
        6,
    )
    act(battle, "port, burn 4, slip fore-port")  # facing NW: four NW, then one SW
    fleet = battle.board.fleet
    assert (fleet.position_of(0), fleet.marker_of(0), fleet.facing[0]) == ((0, 0), (-3, 1), 5)
    act(battle, "coast", 1, 1, 6, 6)
    assert (fleet.position_of(0), fleet.marker_of(0)) == ((-3, 1), (-6, 2))


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("burn 4, port, burn 3", "7 acceleration"),
        ("port 2, starboard 2", "4 manoeuvring points"),
        ("slip fore", "1 fore sideslip"),
        ("slip aft", "no brake"),
        ("brun 2", "Did you mean 'burn'"),
        ("", "Give a plot"),
    ],
)
def test_an_illegal_plot_says_why(order, why):
    with pytest.raises(game.IllegalOrder, match=why):
        scripted(far_apart(), 1, 1, 6, 6).act(order)


def test_a_plot_reads_the_same_however_it_is_typed():
    battle = scripted(far_apart(), 1, 1, 6, 6)
    act(battle, "  Turn PORT ;burn4,  Slip fore port, ")
    assert battle.board.fleet.marker_of(0) == (-5, 1)


def test_seizing_costs_a_point_and_is_tried_only_when_it_helps():
    battle = scripted(far_apart(blue={"tactics": 1}), 1, 1, 6, 6, 3, 3)  # 6 + 1 Leader makes the Routine 7
    assert (battle.board.order, battle.board.ships[0].tactics) == ([1, 0], 0)
    act(battle, "coast")
    events = act(battle, "coast", 6, 6, 1, 1)
    assert texts(events, "seize") == []
    assert scripted(far_apart(blue={"tactics": 1}), 1, 1, 6, 6, 2, 3).board.order == [0, 1]


def test_standing_orders_decide_whether_a_player_is_asked():
    battle = scripted(far_apart(blue={"tactics": 2}), 6, 6, 1, 1)
    act(battle, "coast")
    act(battle, "standing seize ask")
    act(battle, "coast", 1, 1, 6, 6)
    assert battle.decision.kind == "seize"
    with pytest.raises(game.IllegalOrder, match="3 tactics points"):
        battle.act("seize +2")
    act(battle, "seize +1", 2, 3)  # 5 + 1 Leader + 1 point
    act(battle, "coast")
    act(battle, "standing seize never")
    act(battle, "coast", 1, 1, 6, 6)
    assert (battle.decision.kind, battle.decision.ship) == ("plot", 0)


@pytest.mark.parametrize(("dice", "plotters"), [((6, 5), [0]), ((5, 5), [0, 1]), ((5, 4), [1])])
def test_surprise(dice, plotters):
    battle, asked = scripted(far_apart(aggressor="blue"), *dice, 1, 1, 6, 6, 1, 1, 6, 6), []
    while battle.board.turn == 1:
        asked.append(battle.decision.ship)
        battle.act("coast")
    assert asked == plotters
    assert not any(each.surprised for each in battle.board.ships)


def test_crossing_the_boundary_loses():
    battle = game.Battle(
        scenario(ship("A", (0, 0)), ship("B", (0, 8), velocity=(0, 3)), boundary=10), 1, players=["coast"] * 2
    )
    battle.play()
    assert (battle.report()["winner"], battle.board.turn, battle.board.ships[1].status) == ("Blue", 1, "left")


def test_unarmed_ships_fly_until_the_turn_limit():
    barge = {"title": "Barge", "acceleration": 1, "manoeuvre": 1, "hits": [10, 20]}
    sides = ship("A", (0, 12), velocity=(0, -2), kind="barge"), ship("B", (3, 0), kind="barge")
    battle = game.Battle(scenario(*sides, classes={"barge": barge}, turn_limit=20), 1, players=["captain"] * 2)
    battle.play()
    report = battle.report()
    assert (report["winner"], report["turns"], report["ships"][0]["position"]) == (None, 20, [0, -28])


def test_surrender_ends_a_duel_at_once():
    battle = scripted(far_apart(), 1, 1, 6, 6)
    assert texts(battle.act("surrender")) == ["Ada surrenders.", "Red wins: the last side able to fight."]
    with pytest.raises(game.IllegalOrder, match="over"):
        battle.act("coast")


def test_undo_goes_back_as_far_as_the_last_roll():
    battle = scripted(far_apart(), 1, 1, 6, 6, 1, 1, 6, 6)
    battle.act("burn 3")
    battle.undo()
    assert (battle.decision.ship, battle.board.fleet.marker_of(0)) == (0, (0, 0))
    battle.act("coast")
    battle.act("coast")
    with pytest.raises(game.IllegalOrder, match="Dice have been rolled"):
        battle.undo()


def test_speeds_are_true_to_the_scale():
    board = game.Battle(far_apart(hex_metres=360), 1).board
    assert board.speed_in_words((6, -6)) == "6 hexes a turn NE, 360 m/s"
    assert board.speed_in_words((2, -1)) == "2 hexes a turn E, 104 m/s"  # √3 hex widths
