"""Isolated combat. Expected values are worked from the rulebook."""

import random
import tomllib

import pytest

import game
from game.cli import main
from game.content.catalogue import built_in_classes
from game.people.careers import career
from game.play.sitting import Sitting
from game.rules import RULE_SETS
from game.rules.boarding.interior import deck_plan
from tests.helpers import scenario, scripted, ship, texts

STRONG = {"upp": "Z7Z777", "armour": "battle dress"}
CREW = [
    {"name": "Helm", "station": "helm", "skills": {"operations": 2, "command": 1}} | STRONG,
    {"name": "Gunner", "station": "guns", "skills": {"combat": 3}} | STRONG,
]


def mutiny(room="corridor", crew=CREW, count=1, **more):
    """Every die is a 4, so every task succeeds, and nobody in battle dress can be hurt."""
    rebel = {
        "name": "Rebel",
        "side": "Red",
        "room": room,
        "count": count,
        "weapon": "dagger",
        "skills": {"operations": 1},
    } | STRONG
    ships = [ship("Ada", (0, 0), velocity=(1, 0), people=[*crew, rebel | more])]
    return scripted(scenario(sides=[{"name": "Blue", "ships": ships}, {"name": "Red"}]), spare=4)


def a_round(battle, blue, red):
    """Returns whether the ship then gets to plot."""
    turn = battle.board.turn
    while battle.decision.kind == "aboard" and battle.board.turn == turn:
        battle.act((blue, red)[battle.decision.side])
    if plots := battle.decision.kind == "plot":
        battle.act("coast")
    return plots


def test_losing_the_bridge_stops_plotting_that_very_turn_and_retaking_it_restores_it():
    battle = mutiny("airlock")
    assert a_round(battle, "hold", "aim")
    assert not a_round(battle, "hold", "assault bridge")
    assert not a_round(battle, "1 withdraw engineering, hold", "aim")
    assert battle.board.ships[0].aboard.holder == 1
    assert battle.board.fleet.position_of(0) == (3, 0)  # it has coasted all along
    assert not a_round(battle, "1 withdraw bridge, hold", "withdraw gun deck")
    assert a_round(battle, "hold", "aim")
    assert battle.board.ships[0].side == 0


def test_holding_the_bridge_for_two_rounds_takes_the_ship():
    battle = mutiny("bridge", crew=CREW[1:])
    assert not a_round(battle, "hold", "hold")
    assert battle.board.ships[0].side == 0
    for _ in range(2):
        battle.act("hold")
    assert (battle.board.ships[0].side, battle.decision.kind, battle.decision.side) == (1, "plot", 1)


def test_twenty_marines_are_one_prompt_and_can_be_none():
    battle = mutiny("hold", count=20)
    battle.act("resolve all")
    battle.act("hold")
    assert [step.side for step in battle.history.steps[2:]] == [0, 1]
    while battle.board.turn < 4:
        assert (battle.decision.kind, battle.decision.side) != ("aboard", 0)
        battle.act(battle.decision.options[0])


def test_a_side_cannot_order_or_surrender_what_is_not_its_own():
    battle = mutiny()
    battle.act("hold")
    for order, why in (("1 hold", "not one of your"), ("surrender", "not yours"), ("assault bidge", "assault bridge")):
        with pytest.raises(game.IllegalOrder, match=why):
            battle.act(order)


def test_stations_gate_locks_and_fire_and_named_skills_drive_the_rolls():
    def first_turn(people):
        battle = game.Battle(scenario(ship("A", (0, 0), people=people), ship("B", (0, -3), kind="lifeboat")), 3)
        battle.act("coast")
        return battle

    battle = first_turn(CREW)
    assert battle.decision.options.volleys[0].aim.check(battle.board.ships[0].design.guns[0]).modifiers["gunnery"] == 3
    assert any("nobody at the guns" in text for text in texts(first_turn(CREW[:1]).history.events))
    assert not texts(first_turn([CREW[0] | {"room": "engineering"}]).history.events[:8], "lock")


def test_a_hit_from_outside_hurts_those_in_the_compartment_and_wounds_cost_skill():
    gunner = {"name": "Gunner", "station": "guns", "skills": {"combat": 3}}
    battle = scripted(
        scenario(
            ship("A", (0, 2), velocity=(0, -2), people=[CREW[0], gunner]),
            terrain=[{"kind": "asteroid", "position": [0, 0]}],
        ),
        spare=3,
    )
    battle.dice.faces += [3, 3, 1]  # a mount: then 240 damage is two dice
    battle.act("coast")
    ship_ = battle.board.ships[0]
    assert [each.wounds for each in ship_.aboard.people] == [(0, 0, 0), (0, 0, 6)]
    assert ship_.crew.gunnery == 2


def test_boarding_needs_docking():
    def after(velocity):
        raider = ship("A", (0, 0), velocity=velocity, people=[CREW[0], {"name": "Marine", "count": 3}])
        battle = game.Battle(scenario(raider, ship("B", (0, 0), velocity=(2, 0), kind="lifeboat")), 1)
        battle.act("board B")
        return battle.board.ships[1].aboard

    assert after((2, -1)) is None
    assert [each.side for each in after((2, 0)).people] == [1, 1, 1, 0, 0, 0]


def test_the_boat_keeps_the_ships_velocity():
    battle = game.Battle(
        scenario(ship("A", (0, 0), velocity=(2, -1), people=CREW), ship("B", (0, 99))), 1, players=["human", "coast"]
    )
    battle.play()
    battle.act("burn 1, abandon")
    battle.seat(["captain", "coast"])
    while battle.decision:
        battle.act("abandon" if battle.decision.kind == "aboard" else "coast")
    boat = battle.board.ships[2]
    assert (boat.status, len(boat.aboard.people), battle.board.fleet.velocity_of(2)) == ("adrift", 2, (2, -2))
    assert battle.result.winner == 1


@pytest.mark.parametrize(
    "design", [each for rules in RULE_SETS for each in built_in_classes(rules).values()], ids=lambda each: each.title
)
def test_every_class_has_a_whole_deck(design):
    inside = deck_plan(design.silhouette)
    rooms = [inside.room_with(each) for each in ("bridge", "helm", "sensors", "guns", "engineering", "airlock")]
    assert None not in rooms
    assert all(inside.way(0, room) for room in range(1, len(inside.rooms)))


def test_a_career_by_the_tables():
    faces = iter([3, 4] * 6 + [6, 5, 3, 4, 1, 2, 4, 5, 4, 4] + [6, 6, 4, 4] + [2, 3])

    class Loaded(random.Random):
        def random(self):
            return (next(faces) - 0.5) / 6

    gains, title, credits, _ = career("navy", 4, "combat", Loaded())  # 11, 7, a 3 that is 9 as Other, then 8
    assert (title, credits) == ("Ensign", 5 * 6000)
    skills = {"operations": 2, "command": 1, "combat": 2, "technology": 1}
    assert +gains == {"str": 7, "dex": 8, "end": 7, "int": 7, "edu": 8, "soc": 8} | skills


@pytest.mark.parametrize("service", ["navy", "marine", "army", "scout", "merchant", "Other", "acquired"])
def test_a_rolled_crew_flies(service, capsys):
    main(["crew", service, "--size", "12", "--terms", "9", "--seed", "1", "--psions", "2"])
    people = tomllib.loads(capsys.readouterr().out)["people"]
    battle = game.Battle(scenario(ship("A", (0, 0), people=people)), 1)
    assert [bool(each.psi) for each in battle.board.ships[0].aboard.people] == [False] * 10 + [True] * 2
    assert battle.decision.kind in ("plot", "psionics")


def test_a_cepheus_boarding_can_be_fought_out():
    sides = {"name": "A", "class": "corvette"}, {"name": "B", "class": "merchant-trader"}
    battle = game.Battle(
        scenario(*sides, rules="cepheus", range="adjacent", boarding="personal"), 1, players=["human", "coast"]
    )
    battle.play()
    battle.act("board")
    assert battle.decision.kind == "aboard"
    battle.act("resolve all")
    battle.play()
    assert (battle.board.ships[1].status, battle.board.turn) == ("captured", 1)
    assert any(each.hurt for each in battle.board.ships[1].crew)


@pytest.mark.parametrize("name", ["prize", "mutiny", "hijack", "lite-boarding", "narrative-boarding", "psion"])
def test_either_side_can_win(name):
    odds = game.simulate(name, 16, seed=1)
    assert min(odds.wins(0), odds.wins(1)) >= 2


def test_one_order_repeated_does_far_worse_than_the_captain():
    def wins(order):
        won = 0
        for seed in range(24):
            battle = game.Battle("prize", seed, players=["captain"] * 2, logged=False)
            while decision := battle.decision:
                battle.act(order if (decision.kind, decision.side) == ("aboard", 0) else battle.computer_order())
            won += battle.result.winner == 0
        return won

    assert wins("resolve") >= wins("assault bridge") + 6


def test_orders_aboard_wait_for_a_hand_over_while_a_plot_is_secret():
    people = [{"name": "Pilot", "station": "helm"}, {"name": "Stowaway", "side": "Blue", "room": "hold"}]
    battle = game.Battle(scenario(ship("A", (0, 20)), ship("B", (0, 0), people=people), secret_plotting=True), 1)
    sitting, asked = Sitting(battle), []
    while not any(event.kind == "reveal" for event in battle.history.events):
        decision = battle.decision
        assert sitting.hand_over == (None if decision.side == sitting.seated else decision.side)
        sitting.sit_down()
        asked.append(decision.kind)
        battle.act(decision.options[0])
    assert "aboard" in asked


def test_an_attack_follows_its_target_when_others_leave_in_the_boat():
    people = [
        {"name": "Hand", "count": 2, "room": "hold"},
        {"name": "Guard", "count": 2, "room": "bridge", "armour": "cloth"},
        {"name": "Thief", "side": "Red", "room": "bridge", "armour": "cloth"},
    ]
    battle = game.Battle(scenario(ship("A", (0, 0), people=people), ship("B", (0, 90))), 1)
    orders = ["1 2 abandon, 3 4 attack 5"]
    while len(battle.board.ships) < 3:
        ours = (battle.decision.kind, battle.decision.side) == ("aboard", 0)
        battle.act((orders.pop() if orders else "1 2 abandon") if ours else battle.decision.options[0])
    guard, _, thief = battle.board.ships[0].aboard.people
    assert (str(guard.order), thief.name) == ("attack 3", "Thief")


def test_a_deserter_needs_no_side_and_takes_the_boat_against_orders():
    people = [*CREW, {"name": "Coward", "deserts": 2, "room": "hold"}]
    battle = game.Battle(scenario(ship("A", (0, 0), velocity=(1, 0), people=people), ship("B", (0, 90))), 1)
    while len(battle.board.ships) < 3:
        if battle.decision.kind == "aboard":
            with pytest.raises(game.IllegalOrder, match="not one of your"):
                battle.act("3 hold")
        battle.act(battle.decision.options[0])
    ada, _, boat = battle.board.ships
    assert (battle.board.turn, ada.side, battle.result) == (2, 0, None)
    assert [[each.name for each in vessel.aboard.people] for vessel in (ada, boat)] == [["Helm", "Gunner"], ["Coward"]]


def test_acquired_abilities_and_a_benefit_of_mustering_out():
    faces = iter([3, 4] * 6 + [6, 6, 5, 5, 1, 2] + [2, 3] + [4, 4])

    class Loaded(random.Random):
        def random(self):
            return (next(faces) - 0.5) / 6

    life = career("acquired", 3, "operations", Loaded())  # two skills, then any three, a characteristic, +2 to a skill
    assert (life.gains["operations"], life.gains["combat"], life.gains["dex"]) == (1 + 1 + 2, 1 + 1, 7 + 1 + 1)
    assert life.fortune == "Cr24,000 and a High Passage each year"


def test_a_ship_that_surrenders_is_its_boarders():
    battle = mutiny()
    battle.act("surrender")
    assert {each["name"]: each.get("state") for each in battle.condition(0)["people"]} == {
        "Helm": "surrendered",
        "Gunner": "surrendered",
        "Rebel": None,
    }
