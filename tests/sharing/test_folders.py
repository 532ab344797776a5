"""Save my folder, and Open a folder."""

import io
import json
import os
import random
import shutil
import zipfile
from pathlib import Path

import msgspec
import pytest

import game
from game.campaign import voyage
from game.campaign.reading import load_campaign
from game.campaign.saves import SavedRun, read_run, run_files
from game.play.progress import Best, load_progress
from game.play.settings import load_settings
from game.saving import CannotSave, disk
from game.school.entries import Entry
from game.school.logbook import Logbook
from game.sharing.folder_file import pack, unpack
from game.sharing.merging import merge
from tests.sharing.things import barge, files_in, put

STORED = Path(__file__).parent.parent / "stored"


def open_folder(content):
    return merge(unpack(io.BytesIO(content), "saved.zip"))


@pytest.fixture
def carry(go_to):
    """Saves one computer's folder, and opens it on another."""

    def carry(source, target):
        go_to(source)
        content = pack()
        go_to(target)
        return open_folder(content)

    return carry


def dates_in(folder):
    return {name: (folder / name).stat().st_mtime_ns for name in files_in(folder)}


def test_all_that_is_the_players_arrives_whole_with_its_dates(go_to, carry):
    source = shutil.copytree(STORED / "version-2/home", go_to("a"))
    shutil.copytree(STORED / "version-2/by-file/blue", source, dirs_exist_ok=True)
    put("dice.key", b"key")
    for number, name in enumerate(files_in(source)):
        os.utime(source / name, (1e9 + number, 1e9 + number))
    wanted = files_in(source), dates_in(source)
    for name in ("errors.log", "exports/a.gif", "locks/a.lock", "battles/.0.draft"):
        put(name, b"not the player's")
    assert not carry("a", "b").twice
    assert (files_in(go_to("b")), dates_in(go_to("b"))) == wanted
    assert os.name == "nt" or (go_to("b") / "dice.key").stat().st_mode & 0o077 == 0


def test_the_stored_folder_opens(home):
    open_folder((STORED / "sharing-1/folder.zip").read_bytes())
    assert load_progress().best == {"Duel": {"Blue": Best("cadet", 9)}}
    assert [entry.learner for entry in Logbook(home).entries] == ["Ada"]
    assert read_run(run_files()[0]).campaign.title == load_campaign("frontier").title
    (record,) = (home / "battles").iterdir()
    assert record.stat().st_mtime == 1_700_000_000
    assert game.Battle.resume(record).by_file


def start_a_run():
    return SavedRun.start(voyage.set_out(load_campaign("frontier"), 1, 0, "normal", 0, ""))


def set_credits(credits):
    SavedRun.open(run_files()[0]).do(lambda run: setattr(run, "credits", credits))


def test_a_round_trip_makes_no_copies(go_to, carry):
    first = go_to("a")
    name = game.Battle("duel", 1).record().path.name
    start_a_run()
    put("scenarios/barge.toml", barge(1))
    old = pack()
    carry("a", "b")
    game.Battle.resume(go_to("b") / "battles" / name).act("burn 1")
    set_credits(5)
    put("scenarios/barge.toml", barge(2))
    merged = carry("b", "a")
    assert (merged.new, merged.updated, merged.twice) == (0, 3, [])
    assert open_folder(old).unchanged == 3
    assert files_in(first) == files_in(go_to("b"))


def test_a_run_that_was_played_on_both_sides_is_kept_twice_and_no_more(go_to, carry):
    go_to("a")
    start_a_run()
    carry("a", "b")
    set_credits(2)
    go_to("a")
    set_credits(1)
    assert len(carry("b", "a").twice) == 1
    assert not carry("b", "a").twice
    assert not carry("a", "b").twice
    assert sorted(read_run(path).credits for path in run_files()) == [1, 2]
    assert len({path.parent for path in run_files()}) == 2
    assert files_in(go_to("a")) == files_in(go_to("b"))


@pytest.mark.parametrize("seed", range(2))
def test_no_edit_is_lost_however_folders_go_round(seed, go_to, carry):
    """Each edit adds a line. Whatever a file held before a folder was opened, some file holds or begins with after."""
    dice = random.Random(seed)
    for number in range(25):
        here, there = dice.sample("abc", 2)
        files = files_in(go_to(here))
        name = dice.choice([*files, "scenarios/barge.toml"])
        put(name, files.get(name, b"") + b"%d\n" % number)
        if dice.random() < 0.6:
            before = [*files_in(go_to(here)).values(), *files_in(go_to(there)).values()]
            carry(here, there)
            after = files_in(go_to(there)).values()
            assert all(any(kept.startswith(content) for kept in after) for content in before)


def test_logs_results_and_settings_are_joined(go_to, carry):
    shared = Entry(learner="Ada", lesson="Coasting", kind="attempt", outcome="unfinished", turn=1, time="2027-01-01")
    Logbook(go_to("a")).note(shared)
    carry("a", "b")
    for side, turn, opponent, turns, setting in ("a", 3, "captain", 9, "sound"), ("b", 2, "cadet", 4, "foresight"):
        later = msgspec.structs.replace(shared, turn=turn, time=f"2027-01-0{turn}")
        Logbook(go_to(side)).note(later, msgspec.structs.replace(shared, learner=side))
        best = {"Blue": Best(opponent, turns)}
        put("progress.json", msgspec.json.encode({"best": {"Duel": best, side: best}}))
        put("settings.json", json.dumps({setting: False}).encode())
        put("dice.key", side.encode())
    assert not carry("b", "a").twice
    home = go_to("a")
    assert {each.learner: each.turn for each in Logbook(home).entries} == {"Ada": 3, "a": 1, "b": 1}
    assert {title: best["Blue"].turns for title, best in load_progress().best.items()} == {"Duel": 9, "a": 9, "b": 4}
    assert not (load_settings()[0].sound or load_settings()[0].foresight)
    carry("a", "b")
    assert files_in(go_to("b")) == files_in(home) | {"dice.key": b"b"}


def zipped(files, version=1):
    listed = {name: {"date": 0, "lineage": {}} for name in files}
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
        archive.writestr("sideslip-folder.json", json.dumps({"version": version, "files": listed}))
    return packed.getvalue()


@pytest.mark.parametrize("name", ["../up", "/root", "a/../../up", "a\\..\\up", "C:/up", "locks/a", ".profile", "a//b"])
def test_a_path_cannot_leave_the_folder(name, home):
    with pytest.raises(game.BadFile, match="is not a place"):
        open_folder(zipped({"fine.txt": b"", name: b""}))
    assert not files_in(home.parent)


def test_limits_and_versions_are_checked_first(monkeypatch):
    with pytest.raises(game.BadFile, match="needs a newer Sideslip"):
        open_folder(zipped({}, version=2))
    monkeypatch.setattr("game.sharing.folder_file.MOST_BYTES", 1000)
    with pytest.raises(game.BadFile, match="over the limit"):
        open_folder(zipped({"bomb": bytes(1001)}))


def test_a_damaged_file_opens_whole_or_is_refused():
    files = {"scenarios/barge.toml": barge()}
    content = zipped(files)
    for place in range(len(content)):
        for spoiled in content[:place], content[:place] + bytes([content[place] ^ 0x55]) + content[place + 1 :]:
            try:
                folder = unpack(io.BytesIO(spoiled), "saved.zip")
            except game.BadFile:
                continue
            assert {name: each.content for name, each in folder.items()} == files


def test_a_disk_that_fills_leaves_everything_as_it_was(go_to, carry, monkeypatch):
    home = go_to("a")
    put("a.txt", b"1")
    carry("a", "b")
    put("a.txt", b"2")
    put("b.txt", b"2")
    put("c.txt", b"2")
    before = files_in(home), dates_in(home)
    create = disk.create

    def fill_up(path, *details, **named):
        if path.name == "c.txt":
            raise CannotSave(path, "the disk is full")
        create(path, *details, **named)

    monkeypatch.setattr(disk, "create", fill_up)
    with pytest.raises(CannotSave):
        carry("b", "a")
    assert (files_in(home), dates_in(home)) == before
