from itertools import product

import pytest

import game
from game.engine.checks import chance_of
from tests.helpers import act, band_battle, offer, texts


def lite(blue="free-trader", red="free-trader", **options):
    """Blue acts first."""
    return band_battle("lite", blue, red, 6, 6, 1, 1, **options)


def scores(battle, index):
    return battle.report()["ships"][index]


def test_the_published_odds():
    assert [round(100 * chance_of(2, least)) for least in range(2, 13)] == [100, 97, 92, 83, 72, 58, 42, 28, 17, 8, 3]
    for kind, percent in (("scout", 72.2), ("free-trader", 83.3)):
        assert round(100 * offer(lite(kind), "fire beams").odds.chance(), 1) == percent


def test_an_attack_on_an_evader_must_beat_its_roll_and_reach_eight():
    battle = lite(red="scout")
    act(battle, "evade")
    act(battle, "end turn")
    hits = sum(a + b + 2 >= 8 and a + b + 2 > c + d + 3 for a, b, c, d in product(range(1, 7), repeat=4))
    assert offer(battle, "fire beams").odds.chance() == pytest.approx(hits / 6**4)
    assert "miss" in texts(act(battle, "fire beams", 3, 3, 4, 3), "shot")[0]


def test_no_task_gains_more_than_six():
    assert offer(lite("mercenary-cruiser"), "fire beams").odds.check().bonus == 6


@pytest.mark.parametrize(("dice", "chooser"), [((3, 3), 1), ((5, 5), 1), ((6, 5), 0)])
def test_the_defender_allocates_unless_the_attack_wins_by_six(dice, chooser):
    battle = lite()
    act(battle, "fire beams", *dice, 1, 3, 3)
    assert (battle.decision.kind, battle.decision.side) == ("allocate", chooser)


def test_a_natural_twelve_lets_the_attacker_allocate():
    battle = lite({"class": "scout", "skill": 0})
    act(battle, "fire beams", 6, 6, 1, 3, 3)
    assert (battle.decision.kind, battle.decision.side) == ("allocate", 0)


def test_damage_spills_over_and_power_mends_all_but_cargo_and_size():
    battle = lite()
    act(battle, "fire beams", 3, 3, 4, 3, 3)  # 4 + 2 damage
    for order in ("beams", "1 size", "cargo", "end turn"):
        act(battle, order)
    assert [scores(battle, 1)[name] for name in ("beams", "size", "cargo")] == [0, 4, 5]
    assert [order for order in battle.decision.options if order.startswith(("reroute", "fire"))] == ["reroute beams"]
    act(battle, "reroute beams")
    assert (scores(battle, 1)["beams"], scores(battle, 1)["auxiliary_power"]) == (2, 3)
    act(battle, "reclaim beams")
    assert (scores(battle, 1)["beams"], scores(battle, 1)["auxiliary_power"]) == (0, 5)


@pytest.mark.parametrize(("starport", "rate", "days"), [(0, 4, 2), (12, 12, 1)])
def test_the_result_gives_repairs_per_day(starport, rate, days):
    battle = lite(starport=starport)
    act(battle, "fire beams", 3, 3, 6, 1, 1)  # 8 damage, and repairs of 2 + 2
    for order in ("size", "agility", "cargo", "surrender"):
        battle.act(order)
    assert [scores(battle, 1)[key] for key in ("repairs_per_day", "repair_days", "cargo_lost")] == [rate, days, 1]


def test_a_ship_with_nothing_left_breaks_apart():
    battle = lite("mercenary-cruiser", "cutter")
    act(battle, "fire beams", 1, 1, 2)  # 2 + 8 is all of its 10 points
    assert (scores(battle, 1)["status"], battle.report()["winner"]) == ("destroyed", "Blue")


def test_each_of_the_crew_has_one_action():
    battle = lite("scout")
    act(battle, "analyse")
    act(battle, "evade")
    assert battle.decision.ship == 1


def test_three_velocity_points_choose_the_range_and_a_tie_scores_nothing():
    battle = lite(range="distant")
    with pytest.raises(game.IllegalOrder, match="only long range"):
        battle.act("fire beams")
    act(battle, "chase", 6, 5, 2, 3)  # by 6: two points
    act(battle, "end turn")
    act(battle, "chase", 3, 3, 4, 2)
    act(battle, "end turn")
    assert [ship.velocity for ship in battle.board.ships] == [2, 0]
    act(battle, "chase", 3, 4, 3, 3)
    assert "escape" in battle.decision.options
    act(battle, "range medium")
    assert battle.board.gap(0, 1) == 1


def test_the_cruiser_launches_its_two_cutters():
    battle = lite("mercenary-cruiser")
    act(battle, "launch cutter")
    act(battle, "launch cutter")
    assert "launch cutter" not in battle.decision.options
    assert [(ship.side, ship.design.title) for ship in battle.board.ships[2:]] == [(0, "Cutter")] * 2


def test_a_ship_with_no_agility_gains_no_velocity():
    battle = lite()
    act(battle, "referee damage 2 agility 2")
    events = act(battle, "chase", 1, 1, 6, 6)
    assert [ship.velocity for ship in battle.board.ships] == [0, 0]
    assert "Neither gains velocity: B has no Agility." in texts(events)
