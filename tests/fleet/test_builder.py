"""The skirmish builder, with no screen. Its trial battles are made up, and none is fought."""

import pytest

import game
from game.content.catalogue import own_folder
from game.errors import BadFile
from game.fleet.builder import Builder
from game.fleet.hangar import ShipDraft, new_ship
from game.fleet.retiring import retire
from game.fleet.skirmish import PRIZE, Force, boarders
from game.fleet.vessel import Vessel
from game.people.character import Character
from tests.fleet.made_up import made_up_battles

CAPTAINS = ["captain"] * 2


@pytest.fixture
def notices():
    return []


@pytest.fixture
def builder(notices):
    return Builder(notices.append)


def finish_evening(builder, players=CAPTAINS):
    while builder.evening:
        builder.update(players)


def test_each_choice_changes_one_fleet_and_is_undone_by_itself(builder):
    duel = builder.skirmish
    builder.add_side()
    builder.add_ship(2)
    builder.choose_class(2, 1, "scout")
    builder.choose_crew(2, "elite")
    builder.remove_ship(2, 0)
    builder.remove_side(0)
    assert builder.skirmish.forces == [Force(["frigate"]), Force(["scout"], "elite")]
    builder.choose_rules("lite")
    for _ in range(7):
        builder.undo()
    assert (builder.skirmish, builder.can_undo, "frigate" in builder.classes) == (duel, False, True)


def test_evening_up_changes_red_until_the_match_is_even_and_one_undo_takes_it_back(builder, notices, monkeypatch):
    made_up_battles(monkeypatch, lambda blue, red, players: 2 * (len(blue) - len(red)))
    builder.choose_rules("lite")
    builder.choose_class(0, 0, "cutter")
    builder.add_ship(0)
    builder.add_ship(0)
    before = builder.skirmish
    builder.even_up()
    finish_evening(builder)
    blue, red = builder.skirmish.forces
    assert (blue, len(red.ships)) == (before.forces[0], 3)
    assert notices[0].startswith("The match is even.")
    builder.undo()
    assert builder.skirmish == before


def test_a_weaker_player_is_given_a_stronger_fleet(builder, monkeypatch):
    made_up_battles(monkeypatch, lambda blue, red, players: 2 * (len(blue) - len(red) + players.count("cadet")))
    builder.choose_rules("lite")
    builder.even_up()
    finish_evening(builder, ["captain", "cadet"])
    assert len(builder.skirmish.forces[1].ships) == 2


def test_a_search_that_runs_out_of_time_gives_a_copy_and_can_be_kept_going(builder, notices, monkeypatch):
    made_up_battles(monkeypatch, lambda blue, red, players: 0, seconds=0.5)
    builder.choose_rules("lite")
    builder.choose_class(0, 0, "cutter")
    builder.choose_class(1, 0, "free-trader")
    builder.even_up()
    finish_evening(builder)
    assert builder.skirmish.forces[1] == Force(["cutter"])
    builder.keep_looking()
    finish_evening(builder)
    assert builder.skirmish.forces[1] != Force(["cutter"])
    assert ["same as Blue" in notice for notice in notices] == [True, False]


def test_strangers_who_come_to_board_are_evened_up_again_and_keep_their_marines(builder, monkeypatch):
    made_up_battles(monkeypatch, lambda blue, red, players: -9, seconds=0.3)
    builder.choose_rules("cepheus")
    builder.meet(1)
    met = builder.skirmish
    builder.choose_objective(PRIZE)
    boarding = builder.skirmish.forces[1]
    finish_evening(builder)
    assert builder.skirmish.forces[1] != boarding
    assert set(builder.skirmish.forces[1].ships) & set(boarders("cepheus"))
    builder.undo()
    assert builder.skirmish == met


def test_a_ship_of_the_players_stays_for_every_encounter_until_it_is_retired(builder):
    path = new_ship("cepheus", "frontier-trader", "Marigold")
    builder.meet_with("cepheus", path)
    builder.meet(2)
    assert builder.skirmish.forces[0].ships == ["Marigold"]
    retire(path)
    builder.follow_the_hangar()
    assert (builder.skirmish.title, builder.can_undo) == ("Skirmish", False)


def test_a_choice_that_is_refused_changes_nothing(builder):
    path = new_ship("vector", "scout", "Wren")
    builder.follow_the_hangar()
    before = builder.skirmish
    path.write_text("title = 1")
    with pytest.raises(BadFile, match="Wren"):
        builder.choose_class(0, 0, "Wren")
    assert (builder.skirmish, builder.can_undo) == (before, False)


def test_a_second_ship_from_a_kept_ships_file_has_only_its_class(builder):
    draft = ShipDraft(new_ship("cepheus", "frontier-trader", "Marigold"))
    draft.edit(Vessel.sign_on, Character(name="Ada", post="pilot"))
    draft.edit(Vessel.set_damage, "hull", 2)
    draft.save()
    builder.meet_with("cepheus", draft.path)
    builder.add_ship(0)
    builder.choose_crew(0, "elite")
    kept, sister = game.Battle(builder.scenario, 1).board.ships[:2]
    assert [[each.name for each in ship.crew if each.named] for ship in (kept, sister)] == [["Ada"], []]
    assert (kept.hull, sister.hull, sister.skill, sister.design.title) == (4, 6, 3, "Frontier trader")


def test_a_file_with_only_a_class_fights_under_the_name_that_the_hangar_gives_it(builder):
    own_folder().mkdir(parents=True)
    (path := own_folder() / "b.toml").write_text('title = "Beowulf"\nrules = "cepheus"\ntons = 200\nthrust = 1')
    builder.meet_with("cepheus", path)
    assert builder.scenario.sides[0].ships[0].name == "Beowulf"


@pytest.mark.parametrize("frigates", [2, 3])
def test_some_frigates_against_one_are_evened_by_as_many_frigates(builder, frigates):
    for _ in range(frigates - 1):
        builder.add_ship(0)
    builder.even_up()
    finish_evening(builder)
    assert builder.skirmish.forces[1] == Force(["frigate"] * frigates)
