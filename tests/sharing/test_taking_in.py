"""Files that are dropped on the site."""

import pytest

import game
from game.campaign import voyage
from game.campaign.reading import built_in_campaigns, load_campaign
from game.campaign.saves import SavedRun, run_files
from game.content.catalogue import built_in_classes, load_scenario, load_ship
from game.sharing.taking_in import take_in
from tests.helpers import scenario, ship
from tests.sharing.things import barge, crossing, files_in, put


def class_of_red(path):
    loaded = load_scenario(path)
    return loaded.classes[loaded.sides[1].ships[0].ship_class]


def test_a_scenario_comes_with_its_ship_and_only_once(home):
    files = {"barge.toml": barge(), "crossing.toml": crossing()}
    for _ in range(2):
        assert take_in(files).paths[0] == home / "scenarios/crossing.toml"
        assert files_in(home / "scenarios") == files


def test_a_scenario_finds_a_ship_that_came_earlier():
    take_in({"barge.toml": barge(5)})
    assert class_of_red(take_in({"crossing.toml": crossing()}).paths[0]).acceleration == 5


def test_each_scenario_keeps_its_own_ship_of_a_name(home):
    ours = take_in({"barge.toml": barge(3), "crossing.toml": crossing()}).paths[0]
    for _ in range(2):
        theirs = take_in({"barge.toml": barge(6), "crossing.toml": crossing()}).paths[0]
    assert [class_of_red(path).acceleration for path in (ours, theirs)] == [3, 6]
    assert len(files_in(home)) == 4


def test_a_built_in_class_means_the_same_on_both_sides():
    tug = built_in_classes("vector")["tug"]
    ours = take_in({"ours.toml": crossing("tug")}).paths[0]
    take_in({"tug.toml": barge()})
    assert class_of_red(ours) == tug
    put("scenarios/tug.toml", barge())
    assert class_of_red(take_in({"theirs.toml": crossing("tug") + b"\n"}).paths[0]) == tug


def test_a_carrier_follows_its_craft_to_their_new_name():
    put("scenarios/barge.toml", barge(1))
    mother = barge(2, "craft = { barge = 3 }\n[condition]\nstores = { barge = 1 }\n")
    carrier, craft = take_in({"mother.toml": mother, "barge.toml": barge(6)}).paths
    assert load_ship(craft).acceleration == 6
    assert load_ship(carrier).craft == {craft.stem: 3}
    assert load_ship(carrier).condition.stores == {craft.stem: 1}


def test_a_campaign_and_a_run_are_listed():
    (path,) = take_in({"mine.toml": built_in_campaigns()["frontier"].read_bytes()}).paths
    run = SavedRun.start(voyage.set_out(load_campaign(path), 1, 0, "normal", 0, "")).path
    assert take_in({"x.run": run.read_bytes()}).paths == [run]
    assert take_in({"x.run": run.read_bytes() + b" "}).paths[0] in set(run_files()) - {run}


@pytest.mark.parametrize(
    "name", ["../../up.toml", "C:\\a\\..\\con.toml", "/etc/.x.TOML", "a\0\ud800.toml", "é" * 300 + ".toml"]
)
def test_a_name_cannot_leave_the_folder(name, home):
    (path,) = take_in({name: barge()}).paths
    assert files_in(home.parent) == {f"home/scenarios/{path.name}": barge()}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("crossing.toml", crossing("scow"), "^crossing.toml: .*no class 'scow'"),
        ("a.battle", b"hello", "^a.battle: this is not a Sideslip record"),
        ("a.run", b"{}", "^a.run: this is not a whole"),
        ("captain.py", b"import os", "^captain.py: this is not a record"),
        ("big.toml", b"#" * 1_000_001, "over the limit"),
        ("BARGE.toml", barge(), "Two of the files"),
    ],
    ids=range(6),
)
def test_one_bad_file_keeps_them_all_out(name, content, cause, home):
    with pytest.raises(game.Refusal, match=cause):
        take_in({"barge.toml": barge(), name: content})
    assert not files_in(home)


def test_a_battle_by_file_comes_back_to_its_own_record(go_to):
    home = go_to("blue")
    battle = game.Battle(scenario(ship("A", (0, 0)), ship("B", (0, -90)), secret_plotting=True), 1)
    battle.seat(["human", "friend"])
    ours = battle.record().path
    battle.act("coast")
    go_to("red")
    (theirs,) = take_in({"sent.battle.txt": ours.read_bytes()}).paths
    game.Battle.resume(theirs).act("coast")
    go_to("blue")
    before = files_in(home)
    with pytest.raises(game.Refusal, match="is not as it was"):
        take_in({"reply.battle": theirs.read_bytes().replace(b'"title":"Test"', b'"title":"Best"', 1)})
    assert files_in(home) == before
    assert take_in({"reply (1).battle": theirs.read_bytes()}).paths == [ours]
    assert game.Battle.resume(ours).board.turn == 2


def test_a_record_that_went_another_way_is_kept_beside_ours():
    ours = game.Battle("duel", 1).record().path
    start = ours.read_bytes()
    game.Battle.resume(ours).act("burn 1")
    theirs = ours.read_bytes()
    ours.write_bytes(start)
    game.Battle.resume(ours).act("burn 2")
    before = ours.read_bytes()
    (kept,) = take_in({ours.name: theirs}).paths
    assert (ours.read_bytes(), kept.read_bytes()) == (before, theirs)
