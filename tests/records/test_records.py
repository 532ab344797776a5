import errno
import json
import random
from pathlib import Path

import pytest

import game
from game.engine.view import Onlooker
from game.records import library
from game.records.figures import damage_by_turn, luck_of_sides
from game.records.reading import read_record
from tests.helpers import as_json, scenario, ship

CAPTAINS = ["captain", "captain"]


@pytest.fixture
def fought(tmp_path):
    battle = game.Battle("duel", 3, players=CAPTAINS)
    battle.record(tmp_path / "a.battle")
    battle.play()
    return battle


def edit(path, line, change):
    lines = [json.loads(each) for each in path.read_text("utf-8").splitlines()]
    change(lines[line])
    path.write_text("".join(json.dumps(each) + "\n" for each in lines))


def test_a_record_cut_off_anywhere_resumes_to_the_same_end(fought, tmp_path):
    whole, cut = fought.recorder.path.read_bytes(), tmp_path / "cut.battle"
    set_up = whole.index(b"\n", whole.index(b"\n") + 1)  # the file is created whole up to here
    for end in (set_up, whole.rindex(b"\n", 0, -1), *random.Random(1).sample(range(set_up, len(whole)), 15)):
        cut.write_bytes(whole[:end])
        battle = game.Battle.resume(cut)
        assert len(battle.history.steps) >= whole[:end].count(b"\n") - 1
        battle.play()
        assert cut.read_bytes() == whole


@pytest.mark.parametrize(
    "save", [lambda b: b.replace(b"\n", b"\r\n"), lambda b: b"\xef\xbb\xbf" + b + b"\n\n", bytes.rstrip]
)
def test_a_record_as_editors_and_mailers_leave_it(fought, save):
    path = fought.recorder.path
    path.write_bytes(save(path.read_bytes()))
    assert game.Battle.resume(path).report() == fought.report()
    assert library.look_at(path).outcome.endswith("the last side able to fight.")


def test_a_full_disk_is_reported_and_saving_catches_up(tmp_path, monkeypatch):
    battle = game.Battle("duel", 3)
    recorder = battle.record(tmp_path / "a.battle")

    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", full)
        battle.act("burn 1")
        assert "the disk is full" in recorder.trouble
    battle.act("burn 2")
    assert recorder.trouble is None
    assert game.Battle.resume(recorder.path).report() == battle.report()


def test_a_folder_that_cannot_be_written_does_not_stop_the_battle(tmp_path):
    (tmp_path / "file").touch()
    battle = game.Battle("duel", 3, players=CAPTAINS)
    recorder = battle.record(tmp_path / "file" / "a.battle")
    assert battle.play()
    assert "cannot be saved" in recorder.trouble


def test_two_programs_on_one_record_both_keep_their_battle(tmp_path):
    first = game.Battle("duel", 3)
    second = game.Battle.resume(first.record(tmp_path / "a.battle").path)
    first.act("burn 1")
    second.act("burn 2")
    orders = [read_record(each.recorder.path).history.steps[-1].order for each in (first, second)]
    assert orders == ["burn 1", "burn 2"]


def test_an_order_that_is_taken_back_leaves_the_file(tmp_path):
    battle = game.Battle("duel", 3)
    path = battle.record(tmp_path / "a.battle").path
    before = path.read_bytes()
    battle.act("standing seize never")
    battle.undo()
    assert path.read_bytes() == before


def test_a_newer_format_is_refused_by_name(fought):
    edit(fought.recorder.path, 0, lambda header: header.update(version=3, scenario=None))
    with pytest.raises(game.BadFile, match=r"a\.battle: line 1: the record is in format version 3"):
        read_record(fought.recorder.path)


def test_a_rerun_names_the_first_step_that_differs(fought):
    path = fought.recorder.path
    assert game.Battle.verify(read_record(path))
    edit(path, 4, lambda step: step.update(order="port, burn 4"))
    with pytest.raises(game.BadFile, match=r"line 5: step 4, 'port, burn 4', has another outcome"):
        game.Battle.verify(read_record(path))


def test_changed_rules_go_on_in_a_new_record(tmp_path):
    battle = game.Battle("duel", 3, players=CAPTAINS)
    path = battle.record(tmp_path / "a.battle").path
    while battle.board.turn < 3 or battle.history.steps[-1].snapshot:
        battle.act(battle.computer_order())
    edit(path, 0, lambda header: header.update(revision=0))
    before, resumed = path.read_bytes(), game.Battle.resume(path)
    assert "rules have changed" in resumed.notices[0]
    assert (resumed.board.turn, len(resumed.history.steps)) == (3, len(battle.history.steps))
    resumed.play()
    assert path.read_bytes() == before
    assert not game.Battle.verify(read_record(path))
    assert game.Battle.verify(read_record(resumed.recorder.path))


def test_taking_over_branches_at_any_decision(fought):
    path = fought.recorder.path
    before = path.read_bytes()
    for steps in range(2, len(fought.history.steps)):
        branch = game.Battle.take_over(path, steps, ["random", "captain"], seed=1)
        assert as_json(branch.board.picture()) == as_json(
            fought.account(Onlooker.PUBLIC).picture_at(fought.history.ends[steps - 1])
        )
        assert branch.play()
    assert path.read_bytes() == before


def test_a_record_never_names_code_to_run(fought, tmp_path, monkeypatch):
    (tmp_path / "trap.py").write_text("raise SystemExit('ran')")
    monkeypatch.syspath_prepend(tmp_path)
    edit(fought.recorder.path, 0, lambda header: header.update(players=["trap:Bot", "human"]))
    assert game.Battle.resume(fought.recorder.path).player_names == ["captain", "human"]


def test_the_figures_add_up(fought):
    history, ships = fought.history, fought.board.ships
    losses = damage_by_turn(fought.account(0))
    assert [len(side) for side in losses] == [fought.board.turn + 1] * 2
    assert [side[-1] for side in losses] == pytest.approx([min(1, each.damage[0] / 1600) for each in ships], abs=1e-3)
    checks = [event.roll for event in history.events if event.roll and event.roll.target]
    assert sum(luck.successes for luck in luck_of_sides(fought.account(0))) == sum(roll.success for roll in checks)


def test_damage_from_before_the_battle_is_charted_from_turn_0():
    damaged = ship("A", (0, 0), condition={"damage": {"hull": 200}})
    battle = game.Battle(scenario(damaged, ship("B", (0, -60))), 1)
    assert damage_by_turn(battle.account(0)) == [[0.125, 0.125], [0, 0]]
