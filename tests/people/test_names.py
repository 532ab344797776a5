"""No two people of one crew have the same name."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.cli import main
from game.content.catalogue import berth, load_ship
from game.fleet.hangar import ShipDraft, new_ship
from game.fleet.vessel import Vessel
from game.people.character import Character
from game.people.names import tell_apart
from game.people.person import Person
from game.rules import RULE_SETS
from tests.helpers import scenario, scenario_text, scripted, ship, toml

TWINS = [{"name": "Ada"}, {"name": " ADA", "post": "pilot"}]
SHIPS = {"vector": "scout", "cepheus": "raider", "lite": "mercenary-cruiser", "narrative": "raider", "command": "skiff"}


def entries(rules, people):
    place = {"position": [0, 0]} if rules == "vector" else {}
    first = {"name": "A", "class": SHIPS[rules], "crew" if rules == "cepheus" else "people": people}
    return first | place, {"name": "B", "class": SHIPS[rules]} | place


def names(battle, index=0):
    return [each["name"] for each in battle.condition(index)["people"]]


def ship_file(folder, **condition):
    path = folder / "own.toml"
    path.write_text(f'title = "Own"\nrules = "lite"\nsize = 4\ncondition = {toml(condition)}\n', "utf-8")
    return path


@pytest.mark.parametrize("rules", SHIPS)
def test_check_refuses_a_scenario_with_namesakes(rules, tmp_path, capsys):
    (path := tmp_path / "twins.toml").write_text(scenario_text(*entries(rules, TWINS), rules=rules), "utf-8")
    with pytest.raises(SystemExit):
        main(["check", str(path)])
    assert "A: two people aboard are called 'ADA'" in capsys.readouterr().err


def test_a_ship_file_is_refused_unless_it_is_as_the_game_kept_it(tmp_path):
    with pytest.raises(game.BadFile, match="wo people aboard are called 'ADA'"):
        load_ship(ship_file(tmp_path, people=TWINS))
    kept = berth(load_ship(ship_file(tmp_path, id="own", everyone=True, people=TWINS)))
    assert [each.name for each in kept.ships[0].people] == ["Ada", "ADA 2"]


def test_a_scenario_may_not_add_a_namesake_to_a_ship_of_its_own():
    own = {"title": "Own", "size": 4, "condition": {"people": TWINS[:1]}}
    ships = {"name": "A", "class": "own", "people": TWINS[1:]}, {"name": "B", "class": "scout"}
    with pytest.raises(game.BadFile, match="two people aboard"):
        scenario(*ships, rules="lite", classes={"own": own})


def test_a_record_with_namesakes_still_opens(tmp_path):
    path = tmp_path / "old.battle"
    setting = scenario(*entries("lite", [{"name": "Ada"}, {"name": "Bea"}]), rules="lite")
    game.Battle(setting, 1).record(path)
    path.write_text(path.read_text("utf-8").replace(json.dumps("Bea"), json.dumps("Ada")), "utf-8")
    battle = game.Battle.resume(path, ["captain", "captain"])
    assert battle.play()
    assert names(battle)[:2] == ["Ada", "Ada 2"]


@pytest.mark.parametrize("rules", SHIPS)
def test_groups_and_the_stock_crew_give_way_to_characters(rules):
    people = [{"name": "Marine", "count": 2}, {"name": "Marine", "count": 2}, {"name": "Marine 1"}, {"name": "Pilot"}]
    battle = game.Battle(scenario(*entries(rules, people), rules=rules), 1)
    board = battle.board
    unlisted = board.ships[0].unlisted_people() if rules in ("lite", "narrative") else []
    crew = [*RULE_SETS[rules].upkeep.people(board, 0), *unlisted]
    assert len({each.name for each in crew}) == len(crew)
    assert [each.name for each in crew if each.named] == ["Marine 1", "Pilot"]


def test_a_prisoner_gives_way_to_one_of_the_crew():
    boarders = [{"name": "Master", "station": "helm"}, {"name": "Sergeant"}]
    crew = [{"name": "Sergeant", "station": "helm"}]
    battle = scripted(scenario(ship("A", (0, 0), people=boarders), ship("B", (0, 0), people=crew)), 1, 1, 6, 6, spare=4)
    battle.act("coast, board 2")
    battle.act("coast")
    assert [(each["name"], each["post"]) for each in battle.condition(1)["people"]] == [
        ("Sergeant", "pilot"),
        ("Sergeant 2", "passenger"),
    ]


def test_the_hangar_refuses_a_namesake():
    own = ShipDraft(new_ship("cepheus", "courier", "Marigold"))
    own.edit(Vessel.sign_on, Character(name="Ada"))
    with pytest.raises(game.Refusal, match="people aboard are called 'ada'"):
        own.edit(Vessel.sign_on, Character(name="ada", post="pilot"))
    own.edit(Vessel.sign_on, Character(name="Pilot"))
    assert sorted(each.name for each in own.vessel.people() if each.name.startswith("Pilot")) == ["Pilot", "Pilot 2"]


@given(st.lists(st.sampled_from(["Ada", "ada", "Ada 1", "Ada 2", "7", "x" * 60]), max_size=12))
def test_only_namesakes_are_renamed_and_every_name_still_fits(given_names):
    people = [Person(name=name) for name in given_names]
    tell_apart(people)
    assert len({each.name.casefold() for each in people}) == len(people)
    assert {name.casefold() for name in given_names} <= {each.name.casefold() for each in people}
    assert all(len(each.name) <= 60 for each in people)
