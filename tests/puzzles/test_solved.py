"""What has been solved, and the streak."""

import io
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest

from game.puzzles import solved
from game.puzzles.catalogue import built_in_puzzles, puzzle_of
from game.puzzles.solved import load_solved, note_solved, note_tried
from game.sharing.folder_file import pack, unpack
from game.sharing.merging import merge

STORED = Path(__file__).parent.parent / "stored"
DAY = date(2027, 2, 28)


def after(days):
    return DAY + timedelta(days)


@pytest.fixture
def solve(monkeypatch):
    """Solves a puzzle on a day: by default the day's own, begun on that day."""

    def solve_on(day, puzzle=None, begun=None):
        monkeypatch.setattr(solved, "today", lambda: day)
        note_solved(puzzle or puzzle_of(day), begun or day)

    return solve_on


def test_a_streak_is_of_days_in_a_row_and_lasts_until_a_whole_day_is_missed(solve):
    for day in (-3, -1, 0, 1):
        solve(after(day))
    solve(after(2), puzzle_of(after(9)))
    assert [load_solved()[0].streak(after(day)) for day in (1, 2, 3)] == [3, 3, 0]


def test_a_puzzle_that_is_finished_after_midnight_counts_for_the_day_on_which_it_was_begun(solve):
    solve(after(1), puzzle_of(DAY), begun=DAY)
    assert load_solved()[0].days == [DAY]


def test_only_a_first_try_is_one_and_a_later_slip_does_not_undo_it(solve):
    first, second = puzzle_of(DAY), puzzle_of(after(1))
    solve(DAY)
    note_tried(first)
    note_tried(second)
    solve(after(1))
    assert load_solved()[0].puzzles == {first.id: "first try", second.id: "solved"}


def test_two_folders_are_joined_into_one_streak(solve, monkeypatch, tmp_path):
    solve(DAY)
    note_tried(puzzle_of(after(1)))
    saved = pack()
    monkeypatch.setenv("SIDESLIP_HOME", str(tmp_path / "phone"))
    solve(after(1))
    assert not merge(unpack(io.BytesIO(saved), "saved.zip")).twice
    joined = load_solved()[0]
    assert joined.streak(after(1)) == 2
    assert list(joined.puzzles.values()) == ["first try", "first try"]


def test_version_1_opens_and_its_ids_are_still_puzzles(home):
    shutil.copytree(STORED / "puzzles-1", home)
    stored, trouble = load_solved()
    assert not trouble
    assert [stored.has(built_in_puzzles()[id]) for id in stored.puzzles] == [True, True, True, False]
    assert stored.streak(date(2027, 1, 3)) == 2


@pytest.mark.parametrize("content", ['{"version": 2}', '{"puzzles": ['])
def test_a_file_that_cannot_be_read_is_told_of_and_left_alone(home, solve, content):
    home.mkdir()
    (home / "puzzles.json").write_text(content)
    solve(DAY)
    assert "not being kept" in load_solved()[1]
    assert (home / "puzzles.json").read_text() == content
