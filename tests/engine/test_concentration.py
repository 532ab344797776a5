"""A side's order to concentrate its fire."""

import pytest

import game
from game.errors import IllegalOrder
from game.records.reading import read_record
from tests.helpers import scenario, ship, texts

SURE = {"tactics": 0, "sensor_ops": 8}
GUN = {"name": "Gun", "mount": "turret", "damage": 10, "penetration": 500, "ranges": [4, 8, 12]}
HULK = {"title": "Hulk", "acceleration": 0, "manoeuvre": 0, "hits": [900, 900]}
CLASSES = {"fort": HULK | {"manoeuvre": 1, "guns": [GUN], "sensors": {"locks": 1}}, "hulk": HULK}


def two_on_two(far=(0, -7), **options):
    """Each fort holds one lock, and would choose Near."""
    blue = [ship(name, (q, 0), kind="fort", crew=SURE) for q, name in enumerate("AB")]
    red = [ship("Near", (0, -2), "S", kind="hulk"), ship("Far Away", far, "S", kind="hulk")]
    battle = game.Battle(scenario(blue, red, classes=CLASSES, **options), 1, players=["human", "coast"])
    battle.play()
    return battle


def targets_of_a_turn(battle, by_captains=False):
    turn = battle.board.turn
    while battle.board.turn == turn:
        order = "fire at will" if battle.decision.kind == "fire" else "coast"
        battle.act(battle.delegation.order(battle.view(0)) if by_captains else order)
        battle.play()
    return [event.ships[1] for event in battle.history.events if event.kind == "shot" and event.turn == turn]


@pytest.mark.parametrize("by_captains", [False, True])
def test_every_ship_turns_on_the_named_enemy_until_the_order_ends(by_captains):
    battle = two_on_two()
    assert targets_of_a_turn(battle, by_captains) == [2, 2]
    assert texts(battle.act("concentrate on far away")) == ["The ships of Blue concentrate fire on Far Away."]
    assert targets_of_a_turn(battle, by_captains) == [3, 3]
    battle.act("concentrate off")
    assert targets_of_a_turn(battle, by_captains) == [2, 2]


def test_a_ship_that_cannot_fire_at_it_fires_at_another():
    battle = two_on_two(far=(0, -20))
    battle.act("concentrate on 4")
    assert targets_of_a_turn(battle) == [2, 2]


def test_the_order_lapses_with_its_target():
    battle = two_on_two()
    battle.act("concentrate on 4")
    battle.act("referee damage 4 hull 99999")
    assert targets_of_a_turn(battle) == [2, 2]


@pytest.mark.parametrize("order", ["concentrate", "concentrate on", "concentrate on B", "concentrate on 9"])
def test_only_an_enemy_can_be_named(order):
    battle = two_on_two()
    with pytest.raises(IllegalOrder):
        battle.act(order)
    assert battle.board.concentrated_on(0) is None


def test_it_is_kept_in_the_record_and_is_no_secret():
    battle = two_on_two(secret_plotting=True)
    path = battle.record().path
    battle.act("concentrate on 4")
    assert battle.view(1).board.concentrated_on(0) == 3
    assert targets_of_a_turn(game.Battle.resume(path)) == [3, 3]
    assert game.Battle.verify(read_record(path))


@pytest.mark.parametrize("rules", ["cepheus", "lite", "command", "narrative"])
def test_captains_on_the_track_follow_it_too(rules):
    duel = game.Battle("band-duel" if rules == "cepheus" else f"{rules}-duel", 1).scenario
    kind = duel.sides[0].ships[0].ship_class
    fleets = [[{"name": name, "class": kind} for name in names] for names in ("AB", "CD")]
    for target in (2, 3):
        battle = game.Battle(scenario(*fleets, rules=rules, range=duel.range), 1, players=["human", "coast"])
        battle.play()
        battle.act(f"concentrate on {target + 1}")
        battle.seat(["captain", "coast"])
        shots = []
        while len(shots) < 2:
            shots += [event for event in battle.act(battle.computer_order()) if event.kind == "shot"]
        assert {shot.ships[1] for shot in shots} == {target}
