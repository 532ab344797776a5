"""What links carry, and what they refuse."""

import base64
import json
import random
import re
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

import game
from game.content.catalogue import built_in_scenarios, duel_of, load_scenario, load_ship
from game.engine.dice import SeededDice
from game.folders import ASSETS
from game.rules import RULE_SETS
from game.school.lesson import built_in_lessons
from game.sharing.links import read_link
from game.sharing.parcels import attempt_parcel, replay_parcel, scenario_parcel, ship_parcel
from game.sharing.refighting import fight_again
from game.sharing.taking_in import take_in
from tests.helpers import scenario, ship
from tests.sharing.things import barge, crossing, put

SITE = "https://example.org/games/sideslip/"
STORED = json.loads((Path(__file__).parent.parent / "stored/sharing-1/links.json").read_text("utf-8"))


def fragment_of(parcel):
    return parcel.address(SITE).removeprefix(f"{SITE}#")


def link_of(parcel):
    return read_link(fragment_of(parcel))


def fought(name, seed=1):
    battle = game.Battle(name, seed, players=["captain", "cadet"])
    battle.play()
    return battle.record().as_record()


def log_of(record):
    return [event.text for event in record.history.events]


def files_of(link):
    return {f"{stem}.toml": text.encode() for stem, text in link.texts.items()}


def test_what_is_built_in_has_a_short_link():
    assert scenario_parcel("", built_in_scenarios()["duel"]).address(SITE) == f"{SITE}#play=duel"
    assert scenario_parcel("", built_in_lessons()["coasting"]).address(SITE) == f"{SITE}#learn=coasting"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_whole_duel_fits_in_a_short_link(rules):
    record = fought(duel_of(rules))
    assert len(SITE + fragment_of(replay_parcel(record))) < 2000
    assert log_of(fight_again(link_of(replay_parcel(record)))) == log_of(record)


def test_a_scenario_and_a_ship_bring_the_classes_that_they_need(go_to):
    put("scenarios/boat.toml", barge(7))
    carrier = put("scenarios/barge.toml", barge(2, "craft = { boat = 1, fighter = 1 }"))
    path = put("scenarios/crossing.toml", crossing())
    links = link_of(scenario_parcel("", path)), link_of(ship_parcel("", carrier.read_text(), carrier))
    go_to("theirs")
    assert load_scenario(take_in(files_of(links[0])).paths[0]) == load_scenario(path)
    assert [load_ship(each).acceleration for each in take_in(files_of(links[1])).paths] == [2, 7]


def test_real_dice_and_the_referees_edits_travel():
    battle = game.Battle("lite-duel", 1, real_dice=[0, 1])
    battle.act("referee repair 1")
    while battle.board.turn < 3:
        battle.act("roll" if battle.dice_wanted else battle.decision.options[0])
    record = battle.record().as_record()
    shared = fight_again(link_of(replay_parcel(record)))
    assert log_of(shared) == log_of(record)[: record.history.ends[-1]]


@pytest.mark.parametrize("players", [["human", "human"], ["human", "friend"]])
def test_an_unfinished_battle_gives_away_no_plot_and_no_seed(players):
    def shared(seed, plot):
        sides = ship("A", (0, 0), crew={"tactics": 0}), ship("B", (0, -90), crew={"tactics": 0})
        battle = game.Battle(scenario(*sides, secret_plotting=True), seed, players=players, dice=SeededDice(1))
        recorder = battle.record()
        battle.act(plot)
        record = recorder.as_record()
        record.header = replace(record.header, date="2027-01-01")
        parcels = replay_parcel(record), attempt_parcel(record, len(record.history.steps))
        files = [content for parcel in parcels for content in parcel.files.values()]
        return [fragment_of(parcel) for parcel in parcels], [re.sub(rb'"id":"\w+"', b"", each) for each in files]

    assert shared(1, "burn 1") == shared(2, "burn 3")


def test_a_battle_that_is_too_much_for_a_link_is_only_a_file():
    crowd = [[ship(f"{side}{n}", (n, row)) for n in range(21)] for side, row in (("A", 0), ("B", -40))]
    parcel = replay_parcel(game.Battle(scenario(*crowd), 1).record().as_record())
    assert parcel.address(SITE) is None
    assert len(game.Battle.resume(take_in(parcel.files).paths[0]).board.ships) == 42


def test_a_link_outlasts_a_mail_program_unless_it_is_cut():
    fragment = fragment_of(replay_parcel(fought("lite-duel")))
    assert fragment[-1].isalpha()
    assert read_link(f"{fragment[:70]}%0A {fragment[70:]}).") == read_link(fragment)
    for length in range(1, len(fragment) - 2):
        with pytest.raises(game.Refusal, match="cut short"):
            read_link(fragment[:length])


def packed(content, version=1):
    return f"share={version}.{base64.urlsafe_b64encode(zlib.compress(content)).decode()}"


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        (packed(bytes(5_000_000)), "more than the limit"),
        (packed(b"", version=2), "newer Sideslip"),
        (packed(b"\x91" * 100_000), "damaged"),
        ("share=1." + "A" * 20_000, "at most 8,000"),
    ],
    ids=range(4),
)
def test_a_bad_link_is_refused(fragment, cause):
    with pytest.raises(game.Refusal, match=cause):
        read_link(fragment)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"revision": 0, "outcome": 0}, "rules have changed"),
        ({"revision": 1000, "outcome": 0}, "newer rules"),
        ({"scenario": "../scenarios/lite-duel.toml"}, "needs a newer"),
        ({"outcome": 0}, "does not come out"),
        ({"dice": b"\x07" * 500}, "does not come out"),
        ({"players": []}, "does not come out"),
    ],
)
def test_a_battle_that_would_go_otherwise_is_refused(change, cause):
    with pytest.raises(game.Refusal, match=cause):
        fight_again(replace(link_of(replay_parcel(fought("lite-duel"))), **change))


def test_a_spoiled_battle_is_refused_or_has_the_same_result():
    record = fought(replace(load_scenario("lite-duel"), turn_limit=3))
    content = msgspec.msgpack.encode(link_of(replay_parcel(record)))
    dice = random.Random(1)
    for _ in range(60):
        spoiled = bytearray(content)
        spoiled[dice.randrange(len(spoiled))] = dice.randrange(256)
        with suppress(game.Refusal):
            assert len(fight_again(read_link(packed(spoiled))).history.steps) == len(record.history.steps)


@pytest.mark.parametrize("kind", ["scenario", "ship", "lesson"])
def test_the_stored_links_to_files_open(kind):
    (path,) = take_in(files_of(read_link(STORED[kind]["link"]))).paths
    load = {"scenario": load_scenario, "ship": load_ship, "lesson": game.Lesson}[kind]
    assert load(path).title == STORED[kind]["title"]


@pytest.mark.parametrize("kind", ["replay", "attempt"])
def test_the_stored_links_to_battles_open_even_under_another_revision_that_does_not_change_them(kind):
    link = read_link(STORED[kind]["link"])
    for each in (link, replace(link, revision=0)):
        assert len(fight_again(each).history.steps) == STORED[kind]["steps"]


def test_a_shared_scenario_that_uses_a_named_ships_file_twice_has_that_crew_once(tmp_path):
    cutter = (ASSETS / "ships/cepheus/cutter.toml").read_text("utf-8")
    (tmp_path / "mine.toml").write_text(f'{cutter}\n[condition]\npeople = [{{ name = "Zed", post = "pilot" }}]\n')
    sides = "".join(f'[[sides]]\nname = "{side}"\nships = [{{ name = "{side}", class = "mine" }}]\n' for side in "AB")
    (path := tmp_path / "twice.toml").write_text(f'title = "Twice"\nrules = "cepheus"\n{sides}')
    (shared,) = take_in(scenario_parcel("Twice", path).files).paths
    assert [ship.crew[0].name for ship in game.Battle(shared, 1).board.ships] == ["Zed", "Pilot"]
