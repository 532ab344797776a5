"""Psionics. Costs and levels are those of the rulebook's tables."""

import random

import pytest

import game
from game.engine.view import Onlooker, revealed
from game.people import institute
from game.people.character import Character
from game.people.person import Person
from game.people.psi import Power, Psi
from tests.helpers import as_json, faces_for, offer, scenario, scripted, ship, texts
from tests.rules.boarding.fights import a_round, attacks, fight, people, person

PILOT = {"name": "Pilot", "station": "helm"}
GUNNER = {"name": "Gunner", "station": "guns", "skills": {"combat": 2}}


def psion(level, *talents, **more):
    return {"name": "Psion", "psi": {"level": level, "talents": talents} | more.pop("psi", {})} | more


def apart(hexes, ours, theirs=(PILOT,), *others, **options):
    blue = ship("A", (0, 0), people=[PILOT, ours])
    red = ship("B", (0, -hexes), kind="scout", people=list(theirs))
    return scripted(scenario(blue, red, *others, **options), 6, 6, 1, 1, 3, 3, spare=4)


def test_without_a_psion_nobody_is_asked():
    battle = game.Battle("prize", 1, players=["captain"] * 2)
    battle.play()
    assert not any(step.order == "rest" for step in battle.history.steps)


@pytest.mark.parametrize(
    ("power", "metres", "cost"),
    [
        (Power.READ_THOUGHTS, 55, 2 + 2),
        (Power.READ_THOUGHTS, 20_000, 2 + 4),
        (Power.DETECT_LIFE, 5e7, 1 + 6),
        (Power.DETECT_LIFE, 2e8, None),
        (Power.SENSE, 600, 1 + 3),
        (Power.MOVE_A_KILOGRAM, 600, 5 + 9),
        (Power.MOVE_A_KILOGRAM, 25_000, None),
        (Power.TELEPORT, 601, 5),
    ],
)
def test_range_costs(power, metres, cost):
    assert power.cost(metres) == cost


def test_a_plot_that_is_read_reaches_that_side_and_nobody_else():
    def after(plot):
        battle = apart(9, psion(6, "telepathy"), [PILOT], ship("C", (40, 0)), secret_plotting=True)
        battle.act("read 2")
        while battle.decision.ship != 1:
            assert battle.decision.side != 0
            battle.act("coast")
        battle.act(plot)
        return battle

    def known_to(battle, side):
        view = battle.view(side)
        fork = view.fork(0)
        while fork.decision.kind == "plot" and fork.board.turn == 1:
            fork.act("coast")
        return as_json([view.events, view.board.picture(), fork.board.picture()])

    burns, coasts = after("burn 2"), after("coast")
    assert "B plots burn 2, facing N." in texts(burns.view(0).events)
    assert known_to(burns, 0) != known_to(coasts, 0)
    assert known_to(burns, 2) == known_to(coasts, 2)
    assert not texts(burns.account(Onlooker.PUBLIC), "plot")
    assert not texts(revealed(burns.history).events, "plot")
    assert people(burns)["Psion"].psi.points == 0


def test_a_captain_plots_by_what_was_read():
    def answer_to(plot):
        battle = apart(
            6, psion(6, "telepathy", station="guns", skills={"combat": 2}), [PILOT, GUNNER], secret_plotting=True
        )
        battle.act("read 2")
        battle.act(plot)
        battle.seat(["captain", "human"])
        return str(battle.computer_order())

    assert answer_to("port 2, burn 3") != answer_to("starboard 2, burn 3")


def test_a_telepaths_shield_stops_reading_and_resists_an_assault():
    shielded = psion(9, "telepathy", station="helm", name="Adept", psi={"spent": 9})
    battle = apart(0, psion(12, "telepathy"), [shielded], secret_plotting=True)
    assert offer(battle, "read 2").barred.words == "Adept's mind is shielded"
    assert offer(battle, "assault 2").odds.chance() == pytest.approx(30 / 36)  # 2d6 + 3 for 8


def test_an_assault_fells_the_pilot_through_any_armour_and_the_ship_coasts():
    battle = apart(
        0,
        psion(12, "telepathy"),
        [PILOT | {"upp": "ZZZ777", "armour": "battle dress"}, {"name": "Hand", "room": "hold"}],
    )
    battle.act("assault 2")
    pilot = people(battle, 1)["Pilot"]
    assert (sum(pilot.wounds), pilot.state, battle.decision.ship) == (3 + 3 + 6, "unconscious", 0)


def test_a_drug_raises_the_level_and_not_the_points():
    battle = apart(3, psion(4, "teleportation", psi={"drugs": ["doubler", "booster"]}))
    assert battle.decision.options == ["rest", "dose doubler", "dose booster"]
    battle.act("dose doubler")
    assert battle.decision.options == ["rest", "teleport 2 hold"]
    assert battle.decision.prompt == "A: Psion has 4 psi points, at level 10."


@pytest.mark.parametrize(
    ("level", "arms"), [(5, ("unarmed", "none")), (7, ("unarmed", "mesh")), (9, ("cutlass", "mesh"))]
)
def test_what_a_teleport_takes_along(level, arms):
    battle = apart(10, psion(level, "teleportation", weapon="cutlass", armour="mesh"))
    battle.act("teleport 2 hold")
    arrival = people(battle, 1)["Psion"]
    assert (arrival.weapon, arrival.armour, arrival.psi.points, arrival.dazed) == (*arms, level - 4, False)
    assert list(people(battle)) == ["Pilot"]
    assert battle.condition(1)["people"][-1]["weapon"] == "cutlass"  # fetched afterwards


def test_sensing_guides_a_teleport_and_a_long_one_dazes():
    battle = apart(11, psion(12, "clairvoyance", "teleportation"))
    assert "1 in the bridge" in texts(battle.act("sense 2"))[0]
    while battle.decision.kind != "psionics":
        battle.act(battle.decision.options[0])
    battle.act("teleport 2 bridge")
    assert (people(battle, 1)["Psion"].psi.points, people(battle, 1)["Psion"].dazed) == (12 - 5 - 5, True)


def test_enhancement_and_regeneration():
    adept = person("Psion", "quarters", "cutlass", psi={"level": 12, "talents": ["awareness"]})
    battle = fight([person("Guard", "hold", "unarmed", upp="Z1Z777")], [adept])
    a_round(battle, "aim", "enhance strength")
    a_round(battle, "aim", "enhance endurance")
    battle.act("referee wound 1 psion 5")
    assert people(battle)["Psion"].wounds == (0, 0, 5 - 3)
    a_round(battle, "aim", "regenerate")
    assert (people(battle)["Psion"].hurt, people(battle)["Psion"].psi.points) == (0, 12 - 3 - 3 - 2)
    events = a_round(battle, "withdraw quarters", "hold", 6, 6, 1, 1)
    assert attacks(events, "Psion")[0].modifiers["Str or Dex"] == 1


def test_telekinesis_keeps_the_crew_from_a_station():
    battle = fight([PILOT], [person("Psion", "hold", psi={"level": 7, "talents": ["telekinesis"]})])
    battle.act("hold")
    battle.act("grip helm")
    assert (battle.board.turn, battle.board.ships[0].aboard.idle.count("helm")) == (2, 1)


@pytest.mark.parametrize(
    ("rules", "kind", "band"), [("cepheus", "courier", "adjacent"), ("narrative", "raider", "engaged")]
)
def test_a_psion_teleports_aboard_on_the_band_track_and_can_take_the_ship(rules, kind, band):
    adept = psion(9, "teleportation", weapon="fgmp", armour="battle dress", upp="FFF777", skills={"combat": 4})
    ships = {"name": "A", "class": kind, "condition": {"people": [adept]}}, {"name": "B", "class": kind}
    battle = game.Battle(scenario(*ships, rules=rules, range=band), 1, players=["human", "coast"])
    battle.act(battle.decision.options[1])
    while battle.play() is None:
        battle.act("resolve" if battle.decision.kind == "aboard" else battle.decision.options[0])
    assert battle.board.ships[1].status == "captured"
    assert next(each["psi"] for each in battle.condition(0)["people"] if "psi" in each)["spent"] >= 4


def test_points_come_back_one_an_hour_after_three_hours():
    tired = Person(name="P", psi=Psi(9))
    tired.spend_psi(6)
    points = []
    for _ in range(6):
        tired.pass_time(3600)
        points.append(tired.psi.points)
    assert points == [3, 3, 3, 4, 5, 6]
    assert Character.of(tired).psi == Psi(9, spent=3)


def test_the_odds_of_gaining_psionics():
    dice = random.Random(1)
    trained = [institute.train(dice) for _ in range(4000)]
    share = {talent: sum(talent in each.talents for each in trained) / 4000 for talent in institute.TALENTS}
    assert share["teleportation"] == pytest.approx(6 / 36, abs=0.02)  # 9 on 2d6 − 1
    assert share["awareness"] == pytest.approx(10 / 36, abs=0.02)  # 7 on 2d6 − 2
    found = sum(institute.seek_an_institute(0, dice).psi is not None for _ in range(20_000))
    assert found / 20_000 == pytest.approx((3 / 36) ** 2, abs=0.002)
    assert not any(institute.seek_an_institute(2, dice).psi for _ in range(2000))


@pytest.mark.parametrize(("level", "closes_in"), [(10, True), (11, False)])
def test_a_telepath_closes_to_the_range_that_their_points_allow(level, closes_in):
    telepath = person("Psion", "bridge", psi={"level": level, "talents": ["telepathy"]})
    battle = fight([person("Guard", "bridge", "unarmed", upp="ZZZ777")], [telepath])
    events = a_round(battle, "aim", "psi assault 1")
    assert ("Psion closes in." in texts(events)) == closes_in
    assert (people(battle)["Guard"].state, people(battle)["Psion"].psi.points) == ("unconscious", 0)


@pytest.mark.parametrize(("room", "offered"), [("bridge", True), ("quarters", False)])
def test_telekinesis_of_level_five_grips_a_station_within_touch(room, offered):
    battle = fight([PILOT], [person("Psion", room, psi={"level": 5, "talents": ["telekinesis"]})])
    battle.act("hold")
    assert ("grip helm" in battle.decision.options) == offered


@pytest.mark.parametrize(
    ("rules", "kind", "options", "offered"),
    [
        ("lite", "scout", {"range": "short"}, False),
        ("cepheus", "courier", {"range": "close"}, False),
        ("cepheus", "courier", {"range": "close", "boarding": "personal"}, True),
        ("narrative", "raider", {"range": "short"}, True),
    ],
)
def test_sensing_is_offered_only_where_it_helps(rules, kind, options, offered):
    ships = {"name": "A", "class": kind, "condition": {"people": [psion(9, "telepathy")]}}, {"name": "B", "class": kind}
    assert ("sense 2" in game.Battle(scenario(*ships, rules=rules, **options), 1).decision.options) == offered


@pytest.mark.parametrize(("power", "surprised"), [("sense 2", True), ("rest", False)])
def test_sensing_gives_narrative_boarders_surprise(power, surprised):
    boat = {"title": "Boat", "scale": 3, "speed": 2, "hull": 9, "system": 9, "crew": [{"station": "helm"}]}
    ships = {"name": "A", "class": "boat", "people": [psion(5, "telepathy")]}, {"name": "B", "class": "boat"}
    battle = scripted(scenario(*ships, rules="narrative", range="engaged", classes={"boat": boat}), 2, 2, spare=1)
    battle.act(power)
    battle.dice.faces += faces_for({"mastery": 2, "ability": 1, "trial": 3}, 1, 0)
    battle.act("board")
    while battle.decision.kind != "aboard":
        battle.act(battle.decision.options[0])
    assert ("Blue: surprise aboard B." in texts(battle.history.events)) == surprised
    assert people(battle, 1)["Pilot"].covered != surprised
