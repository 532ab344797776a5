"""What the people aboard let a ship do. Expected values are worked from the rulebook."""

import pytest

from game.engine.board import Status
from game.people.person import Person
from game.rules.vector.sheet import BRIDGE
from tests.helpers import scenario, scripted, ship, texts

SKIPPER = {"name": "Skipper", "station": "helm", "skills": {"command": 4, "operations": 3}}
MARINES = {"name": "Marine", "count": 2}


def rolls(battle, kind):
    return [event.roll for event in battle.history.events if event.kind == kind and event.roll]


def test_named_skills_count_for_surprise_and_the_first_turn():
    battle = scripted(
        scenario(ship("A", (0, 0), people=[SKIPPER]), ship("B", (50, 0)), aggressor="Blue"), 2, 3, spare=1
    )
    assert rolls(battle, "surprise")[0].total == 2 + 3 + (4 + 3) - (2 + 0)
    assert rolls(battle, "initiative")[0].total == 1 + 1 + 4
    assert battle.board.ships[0].tactics == 4


def test_a_ship_that_has_yet_to_arrive_lends_nothing_to_surprise():
    early = ship("A", (0, 0), crew={"leader": 0, "sensor_ops": 0, "tactics": 5})
    late = ship("Late", (0, 5), crew={"leader": 8}, arrives=3)
    foe = ship("B", (50, 0), crew={"leader": 0, "sensor_ops": 0})
    battle = scripted(scenario([early, late], foe, aggressor="Blue"), 5, 5, spare=1)
    assert rolls(battle, "surprise")[0].total == 10


def test_an_aggressor_with_no_ship_present_rolls_no_surprise():
    battle = scripted(scenario(ship("A", (0, 0)), ship("B", (50, 0), arrives=3), aggressor="Red"), spare=3)
    assert (rolls(battle, "surprise"), battle.decision.kind) == ([], "plot")


def test_a_wound_of_nothing_leaves_someone_awake():
    woken = Person(name="Someone", wounds=(7, 0, 7))
    woken.wound(0)
    assert woken.able
    woken.wound(1)
    assert woken.state == "unconscious"


def test_a_gunner_felled_by_a_crash_does_not_fire_that_turn():
    gunner = {"name": "Gunner", "station": "guns", "upp": "111777", "skills": {"combat": 3}}
    sides = (
        ship("A", (0, 2), velocity=(0, -2), people=[SKIPPER, gunner]),
        ship("B", (2, 1), kind="lifeboat", crew={"tactics": 0}),
    )
    battle = scripted(scenario(*sides, terrain=[{"kind": "asteroid", "position": [0, 0]}]), 6, 6, 1, 1, spare=2)
    battle.dice.faces[4:] = [3, 3]  # the crash reaches a mount
    while battle.board.turn == 1:
        assert battle.decision.kind != "fire"
        battle.act("coast")
    assert "Nobody works A's guns." in texts(battle.history.events)


def test_a_lost_bridge_empties_the_tactics_pool():
    battle = scripted(scenario(ship("A", (0, 0)), ship("B", (50, 0))), 6, 6, 1, 1, spare=1)
    ship_ = battle.board.ships[0]
    assert ship_.tactics == 2
    battle.act(f"referee damage 1 bridge {ship_.components[BRIDGE].inoperative}")
    assert battle.board.ships[0].tactics == 0


@pytest.mark.parametrize(("boarders", "fate"), [([], "captured"), ([MARINES | {"side": "Red"}], "disabled")])
def test_a_ship_with_a_fight_aboard_captures_nothing(boarders, fate):
    sides = ship("A", (0, 0), people=[SKIPPER, *boarders]), [ship("Hulk", (0, 0)), ship("Far", (90, 0))]
    battle = scripted(scenario(*sides), 6, 6, 1, 1, 2, 2, spare=4)
    battle.board.ships[1].status = Status.DISABLED
    while battle.board.turn == 1:
        battle.act("aim" if battle.decision.kind == "aboard" else "coast")
    assert battle.board.ships[1].status == fate


def test_nobody_boards_from_a_ship_that_the_move_has_wrecked():
    frail = {"title": "Frail", "acceleration": 1, "manoeuvre": 1, "hits": [1, 2]}
    sides = ship("A", (0, 2), velocity=(0, -2), kind="frail", people=[SKIPPER, MARINES]), ship("B", (0, 1))
    setting = scenario(*sides, classes={"frail": frail}, terrain=[{"kind": "asteroid", "position": [0, 0]}])
    battle = scripted(setting, 6, 6, 1, 1, spare=1)
    while battle.decision:
        battle.act("board B" if battle.decision.ship == 0 else "coast")
    assert battle.board.fleet.relative(0, 1) == ((0, 0), (0, 0))
    assert (battle.board.ships[0].status, battle.board.ships[1].aboard) == ("destroyed", None)


def test_a_disabled_ship_is_destroyed_by_a_planet():
    sides = ship("A", (50, 0)), [ship("Hulk", (0, 3), velocity=(0, -3)), ship("Far", (-50, 0))]
    battle = scripted(scenario(*sides, terrain=[{"kind": "planet", "position": [0, 0]}]), 6, 6, 1, 1, 2, 2, spare=1)
    battle.board.ships[1].status = Status.DISABLED
    battle.dice.faces += [1, 2, 3, 4, 5, 6] * 3
    while battle.board.turn == 1:
        battle.act("coast")
    assert battle.board.ships[1].status == "destroyed"
