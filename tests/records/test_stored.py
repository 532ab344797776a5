"""What earlier releases wrote opens whole. The files in tests/stored are never written again."""

import json
import shutil
from pathlib import Path

import pytest

import game
from game.captains import PEOPLE
from game.cli import main
from game.engine.view import Account, Onlooker
from game.play.progress import load_progress
from game.play.settings import load_settings
from game.records import library
from game.records.reading import read_record
from game.school.classes import SchoolClass
from game.school.logbook import Logbook
from tests.helpers import texts_in_the_file

STORED = Path(__file__).parent.parent / "stored" / "version-1"
AS_IT_STOOD = json.loads((STORED / "battles.json").read_text("utf-8"))


@pytest.fixture(autouse=True)
def old_folder(home):
    shutil.copytree(STORED, home)


@pytest.mark.parametrize("name", AS_IT_STOOD)
def test_a_record_is_watched_whole(home, name):
    path = home / "battles" / f"{name}.battle"
    account = Account(read_record(path).history, Onlooker.REFEREE)
    assert [event.text for event in account] == texts_in_the_file(path)
    ships = account.picture_at(len(account))["ships"]
    assert [ship.get("departure") or ship["status"] for ship in ships] == [
        ship["status"] for ship in AS_IT_STOOD[name]["report"]["ships"]
    ]
    main(["export", str(path), str(home / "a.html")])
    assert (home / "a.html").stat().st_size > 1000


@pytest.mark.parametrize("name", AS_IT_STOOD)
def test_a_record_resumes_where_it_stood_and_plays_to_its_end(home, name):
    battle = game.Battle.resume(home / "battles" / f"{name}.battle")
    decision = battle.decision
    assert (decision and [decision.kind, decision.side, decision.ship]) == AS_IT_STOOD[name]["waits_for"]
    assert len(battle.history.steps) == AS_IT_STOOD[name]["steps"]
    for now, then in zip(battle.report()["ships"], AS_IT_STOOD[name]["report"]["ships"], strict=True):
        assert then.items() <= now.items()
    battle.seat(["captain"] * len(battle.seats))
    assert battle.play()
    assert game.Battle.resume(battle.recorder.path).report()["ships"] == battle.report()["ships"]
    assert game.Battle.verify(read_record(battle.recorder.path))


def test_an_open_secret_plot_is_sealed_before_the_file_is_sent_again(home):
    battle = game.Battle.resume(home / "battles" / "secret-plot-by-file.battle")
    assert read_record(battle.recorder.path).history.steps[-1].order.startswith("sealed ")


def test_a_battle_that_was_finished_in_a_new_record_is_not_offered_again(home):
    for path in (home / "battles").iterdir():
        if path.stem != "duel-in-turn-2":
            path.unlink()
    game.Battle.resume(library.latest_unfinished(PEOPLE), ["captain", "captain"]).play()
    assert library.latest_unfinished(PEOPLE) is None


def test_a_missing_line_is_noticed(home):
    path = home / "battles" / "duel-in-turn-2.battle"
    lines = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(b"".join(lines[:2] + lines[3:]))
    with pytest.raises(game.BadFile, match="missing"):
        game.Battle.resume(path)


@pytest.mark.parametrize("name", sorted(path.name for path in (STORED / "scenarios").iterdir()))
def test_scenarios_ships_and_lessons(home, name, capsys):
    main(["check", str(home / "scenarios" / name)])
    assert "is a valid" in capsys.readouterr().out


def test_settings_progress_and_the_school_log(home):
    settings, trouble = load_settings()
    assert (settings.theme, settings.ui_scale, settings.sound, settings.learner) == ("light", 1.15, False, "Zoë")
    assert not trouble
    assert [best.opponent for sides in load_progress().best.values() for best in sides.values()] == ["cadet"]
    logbook = Logbook(home)
    assert logbook.best_passes("Zoë")["Coasting"].at_par
    assert logbook.best_race("Class race").track == [(0, 0), (0, -3), (0, -9)]


def test_a_stored_class_opens_whole(home):
    shutil.copytree(STORED.parent / "class-1", home / "classes")
    school_class = SchoolClass.called("9b physics")
    assert [each.name for each in school_class.register.pupils] == ["Ada", "Zoë", "Bo"]
    assert school_class.pupil_called("Ada").pin == "5456"
    log = (school_class.folder / "school.jsonl").read_text("utf-8")
    assert len(school_class.logbook.entries) == log.count("{")
    assert school_class.logbook.best_passes("Zoë")["Coasting"].wrong == 3
