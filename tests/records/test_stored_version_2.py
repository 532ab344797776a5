"""What release 0.6 wrote opens whole. The files in tests/stored are never written again."""

import json
import shutil
from pathlib import Path

import pytest

import game
from game.campaign.saves import SavedRun, run_files
from game.content.catalogue import load_ship, ships_in
from game.engine.view import Account, Onlooker
from game.records.reading import read_record
from tests.helpers import texts, texts_in_the_file

STORED = Path(__file__).parent.parent / "stored" / "version-2"
AS_IT_STOOD = json.loads((STORED / "battles.json").read_text("utf-8"))


@pytest.fixture(autouse=True)
def old_folder(home):
    shutil.copytree(STORED / "home", home)


@pytest.mark.parametrize("name", AS_IT_STOOD)
def test_a_record_is_watched_whole_resumes_where_it_stood_and_plays_to_its_end(home, name):
    path = home / "battles" / f"{name}.battle"
    account = Account(read_record(path).history, Onlooker.REFEREE)
    assert [event.text for event in account] == texts_in_the_file(path)
    game.Battle.check(read_record(path))
    battle = game.Battle.resume(path)
    decision = battle.decision
    then = AS_IT_STOOD[name]
    if name == "band-duel-in-turn-2":  # its last order rolled for a lock that could not succeed
        assert (len(battle.history.steps), "played again" in battle.notices[1]) == (then["steps"] - 1, True)
    else:
        assert (decision and [decision.kind, decision.side, decision.ship]) == then["waits_for"]
        assert (len(battle.history.steps), battle.report()["ships"]) == (then["steps"], then["report"]["ships"])
    battle.seat(["captain"] * len(battle.seats))
    assert battle.play()
    assert game.Battle.verify(read_record(battle.recorder.path))


def test_a_sealed_plot_is_opened_and_the_battle_goes_on_by_file(tmp_path, monkeypatch):
    folder = Path(shutil.copytree(STORED / "by-file", tmp_path / "by-file"))
    path = folder / "sent.battle"
    monkeypatch.setenv("SIDESLIP_HOME", str(folder / "blue"))
    game.Battle.resume(path)  # a look at the attachment does not stop it from being opened again
    for side in ("blue", "red", "blue"):
        monkeypatch.setenv("SIDESLIP_HOME", str(folder / side))
        battle = game.Battle.resume(path)
        while battle.board.sides[battle.decision.side].lower() == side:
            battle.act(battle.decision.options[0])
        path = battle.recorder.path
    orders = [step.order for step in battle.history.steps if step.side == 0]
    assert any(order.endswith("port, burn 2") for order in orders)
    assert (battle.board.turn > 2, texts(battle.history.events, "lost-seal")) == (True, [])


def test_hangar_ships(home):
    assert ships_in(home / "scenarios").broken == {}
    marigold = load_ship(home / "scenarios" / "Marigold.toml").condition
    assert [each.name for each in marigold.people] == ["Sensors", "Guns", "Engineering", "Zoë Brandt"]


def test_runs_in_the_middle_of_a_battle():
    assert len(run_files()) == 2
    for path in run_files():
        saved = SavedRun.open(path)
        steps = len(read_record(saved.record_path(saved.run.fight.record)).history.steps)
        battle = saved.battle()
        assert len(battle.history.steps) == steps
        battle.seat(["captain"] * len(battle.seats))
        battle.play()
        saved.settle(battle)
        assert SavedRun.open(path).run.battles == 1
