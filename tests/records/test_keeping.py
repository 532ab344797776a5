"""Nothing in a record is lost or changed in silence."""

import json
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

import game
from game.content.catalogue import duel_of, load_scenario
from game.engine.pictures import Shown
from game.engine.view import Account
from game.records import library
from game.records.reading import read_record
from game.rules import RULE_SETS
from game.saving import create
from tests.helpers import as_json, scenario, ship


@pytest.fixture
def begun(tmp_path):
    battle = game.Battle("duel", 3)
    battle.record(tmp_path / "a.battle")
    for _ in range(4):
        battle.act(battle.decision.options[0])
    return battle


def test_seats_and_real_dice_are_recorded_as_they_change(begun):
    path = begun.recorder.path
    begun.seat(["human", "cadet"])
    begun.real_dice = {0}
    begun.act("standing locks ask")
    begun.rewind(len(begun.history.steps) - 2)
    resumed = game.Battle.resume(path)
    assert (resumed.player_names, set(resumed.real_dice)) == (["human", "cadet"], {0})
    assert library.look_at(path).players == ["human", "cadet"]
    game.Battle.resume(path, ["admiral", "human"])
    assert game.Battle.resume(path).player_names == ["admiral", "human"]


def test_a_users_own_player_is_replaced_only_with_notice(begun):
    class Captain:
        def decide(self, view):
            return view.decision.options[0]

    begun.seat(["human", Captain()])
    (notice,) = game.Battle.resume(begun.recorder.path).notices
    assert "Red was played by" in notice
    assert ":Captain'" in notice


@pytest.mark.parametrize(
    "change", [lambda old: old, lambda old: old.replace(b"\n", b"\r\n") + b"-- \r\nSent from here"]
)
def test_a_record_that_was_only_touched_or_saved_again_keeps_its_name(begun, tmp_path, change):
    path = begun.recorder.path
    path.write_bytes(change(path.read_bytes()))
    os.utime(path, (1, 1))
    begun.act("coast")
    assert list(tmp_path.glob("*.battle")) == [path]
    assert game.Battle.resume(path).report() == begun.report()


def test_a_record_that_another_program_has_taken_moves_with_notice(begun):
    game.Battle.resume(begun.recorder.path).act("burn 1")
    begun.act("burn 2")
    assert begun.recorder.path.name in begun.notices[0]


@pytest.mark.parametrize("line", [2, 3, 5])
def test_a_missing_line_is_named(begun, line):
    path = begun.recorder.path
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines[: line - 1] + lines[line:]))
    with pytest.raises(game.BadFile, match=f"line {line}: this is step {line}, where step {line - 1} should be"):
        game.Battle.resume(path)


def test_a_mail_signature_is_passed_over(begun):
    path = begun.recorder.path
    path.write_bytes(path.read_bytes() + "\n-- \nEnvoyé d'ici\n".encode("cp1252"))
    assert library.look_at(path).outcome == f"Unfinished, at turn {begun.board.turn}"
    resumed = game.Battle.resume(path)
    resumed.act("burn 1")
    assert read_record(path).history.steps[-1].order == "burn 1"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_keys_may_be_in_any_order(rules, tmp_path):
    battle = game.Battle(duel_of(rules), 2, players=["captain", "captain"])
    path = battle.record(tmp_path / "a.battle").path
    battle.play()
    lines = [json.dumps(json.loads(line), sort_keys=True) for line in path.read_text("utf-8").splitlines()]
    path.write_text("\n".join(lines))
    assert game.Battle.verify(read_record(path))


def test_a_record_is_named_for_its_title_in_any_script():
    battle = game.Battle(scenario(ship("A", (0, 0)), title="星の戦い: द्वंद्व"))
    assert battle.record().path.name.endswith("-星の戦い-द्वंद्व.battle")


def test_a_record_too_large_to_open_is_never_written(begun, monkeypatch):
    limit = begun.recorder.path.stat().st_size + 10
    monkeypatch.setattr("game.records.writing.LARGEST_RECORD", limit)
    begun.act("coast")
    assert "holds at most" in begun.recorder.trouble
    assert begun.recorder.path.stat().st_size <= limit


def test_a_battle_with_no_log_cannot_be_recorded():
    with pytest.raises(game.Refusal, match="keeps no log"):
        game.Battle("duel", logged=False).record()


@pytest.mark.skipif(os.name == "nt", reason="links and modes are those of POSIX")
def test_saving_keeps_a_link_and_permissions_and_leaves_nothing_behind(tmp_path):
    real, link = tmp_path / "real.toml", tmp_path / "link.toml"
    real.write_text("old")
    real.chmod(0o640)
    link.symlink_to(real)
    create(link, b"new", overwrite=True)
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (True, "new", 0o640)
    assert sorted(tmp_path.iterdir()) == [tmp_path / "home", link, real]


@given(st.lists(st.lists(st.integers(0, 12), min_size=5, max_size=30), max_size=6))
def test_the_changes_to_a_long_list_rebuild_it(orders):
    board = game.Battle("duel", 1).board
    shown, picture = Shown(board), board.picture()
    for board.order in orders:
        if changes := shown.catch_up(board, ()):
            changes.apply(picture)
        assert picture["order"] == board.order


def bytes_for_each_ship(rules, count, path):
    duel = load_scenario("missile-duel" if rules == "vector" else duel_of(rules))
    sides = []
    for side in duel.sides:
        first = side.ships[0]
        ships = [replace(first, name=f"{side.name} {number:03}") for number in range(count)]
        sides.append(replace(side, ships=ships))
    battle = game.Battle(replace(duel, sides=sides, turn_limit=3), 1, players=["captain", "captain"])
    battle.record(path)
    battle.play()
    account = battle.account(0)
    assert as_json(account.picture_at(len(account))) == as_json(battle.board.picture())
    return (path.stat().st_size - len(path.read_bytes().partition(b"\n")[0])) / count


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_record_grows_in_step_with_the_battle(rules, tmp_path):
    few, many = (bytes_for_each_ship(rules, count, tmp_path / f"{count}.battle") for count in (3, 30))
    assert many <= 1.5 * few


def test_a_wound_in_a_large_crew_is_stored_without_the_rest_of_the_crew(tmp_path):
    liner = {"title": "Liner", "tons": 5000, "thrust": 1, "crew": {"pilot": 1, "passenger": 300}}
    sides = ({"name": name, "class": "liner"} for name in "AB")
    battle = game.Battle(scenario(*sides, rules="cepheus", classes={"liner": liner}), 1)
    path = battle.record(tmp_path / "liner.battle").path
    size = path.stat().st_size
    battle.act("post 2 navigator")
    assert path.stat().st_size - size < 2000
    account = battle.account(0)
    assert as_json(account.picture_at(len(account))) == as_json(battle.board.picture())


def bytes_for_each_fighter(count, path):
    crew = {"name": "Hand", "count": count, "weapon": "rifle", "armour": "mesh"}
    people = [crew, crew | {"name": "Boarder", "side": "Blue", "room": "hold"}]
    setting = scenario(ship("A", (0, 20)), ship("B", (0, 0), people=people), turn_limit=3)
    battle = game.Battle(setting, 1, players=["captain", "captain"])
    battle.record(path)
    battle.play()
    account = Account(read_record(path).history)
    assert as_json(account.picture_at(len(account))) == as_json(battle.board.picture())
    return (path.stat().st_size - len(path.read_bytes().partition(b"\n")[0])) / count


def test_a_record_grows_in_step_with_a_fight_aboard(tmp_path):
    few, many = (bytes_for_each_fighter(count, tmp_path / f"{count}.battle") for count in (5, 40))
    assert many <= 1.5 * few
