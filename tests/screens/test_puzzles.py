"""Puzzles, through the screens."""

from datetime import date

import pytest

import game
from game.puzzles import catalogue
from game.puzzles.catalogue import puzzle_of, title_of, today
from game.puzzles.solved import load_solved
from game.screens.missed_puzzles import MissedPuzzles
from game.screens.receiving import open_link
from game.space.hexes import FACINGS
from tests.puzzles.brute_force import PUZZLES, answers_of
from tests.puzzles.duels import PUZZLE, duel


class OneDay(date):
    @classmethod
    def today(cls):
        return date(2027, 3, 1)


@pytest.fixture(autouse=True)
def the_same_day(monkeypatch):
    monkeypatch.setattr(catalogue, "date", OneDay)


def follow(ui, fragment):
    open_link(ui.app, fragment)
    ui.settle()


def plot_by_mouse(ui, row):
    """Click the hex of one of the ship's plots, and then its facing."""
    fleet = ui.screen.battle.board.fleet
    reach = fleet.reach(0)
    q, r = fleet.marker_of(0)
    ui.click_at(ui.screen.map.chart.camera.point((q + reach.shifts.q[row], r + reach.shifts.r[row]), 1))
    ui.click(f"Facing {FACINGS[reach.facing[row]]}", "Commit")


def solve_by_hints(ui):
    while "Hint" in ui.buttons:
        ui.press("F6", "F6", "Enter")


def test_the_days_puzzle_begins_a_streak_and_leads_to_the_next(window):
    ui = window()
    ui.click("Today's puzzle")
    puzzle = puzzle_of(today())
    assert title_of(puzzle) in ui.words
    solve_by_hints(ui)
    assert "Your streak is 1 day." in ui.words
    ui.click("Next puzzle")
    assert ui.screen.puzzle == PUZZLES[(PUZZLES.index(puzzle) + 1) % len(PUZZLES)]
    ui.click("Leave")
    assert "1 of " in ui.words and "Solved at the first try" not in ui.words
    ui.click("Back")
    assert "Your streak is 1 day" in ui.words


def test_a_hex_and_a_facing_solve_one_at_the_first_try(window):
    puzzle = next(each for each in PUZZLES if each.theme == "evade")
    ui = window()
    ui.click("Puzzles", "Theme: evade", puzzle.id)
    assert f"{puzzle.ships[1].name} has plotted." in ui.words
    plot_by_mouse(ui, answers_of(puzzle)[-1])
    assert "Solved" in ui.words
    ui.click("Leave")
    assert "Solved at the first try" in ui.words


def test_a_wrong_try_is_refuted_and_retry_goes_back_to_it(window):
    ui = window(size=(800, 900))
    follow(ui, f"puzzle={PUZZLE.id}")
    enemy = PUZZLE.ships[1].name
    assert f"You plot first, and {enemy} answers. In turn 2, he plots first." in ui.words
    answers = answers_of(PUZZLE)
    reach = ui.screen.battle.board.fleet.reach(0)
    right, wrong = next(
        (row, other)
        for row in answers
        for other in reach.rows_at((reach.shifts.q[row], reach.shifts.r[row]))
        if other not in answers
    )
    plot_by_mouse(ui, wrong)
    for words in ("The hex was right, but not the facing.", "turn 1: your mistake", "turn 2: his answer"):
        assert words in ui.words
    ui.click("Retry")
    plot_by_mouse(ui, right)
    assert "Right so far." in ui.words and f"{enemy} has plotted." in ui.words
    ui.click("Commit")
    assert "That does not solve it" in ui.words
    ui.click("Retry")
    assert "Turn 2 of 2" in ui.words
    solve_by_hints(ui)
    assert load_solved()[0].puzzles == {PUZZLE.id: "solved"}


def test_watching_the_solution_solves_nothing(window):
    ui = window()
    follow(ui, "puzzle=")
    ui.click("Solution")
    assert "One solution" in ui.words and "Turn 1: " in ui.words
    solved = load_solved()[0]
    assert (solved.puzzles, solved.days) == ({puzzle_of(today()).id: "tried"}, [])
    ui.click("Try it")
    assert "Commit" in ui.buttons


def test_share_gives_a_link_on_the_site_and_a_command_elsewhere(window):
    ui = window()
    follow(ui, f"puzzle={PUZZLE.id.upper()}.")
    ui.click("Share")
    assert ui.node("Copy command").value == f"sideslip puzzle {PUZZLE.id}"
    ui.app.site = "https://example.org/"
    ui.click("Close", "Share")
    assert ui.node("Copy link").value == f"https://example.org/#puzzle={PUZZLE.id}"


def test_a_puzzle_that_was_missed_in_a_duel_opens_over_the_result(window, home):
    ui = window(duel("coast"))
    result = ui.screen
    ui.click("Missed in turn 1")
    assert "From your duel" in ui.words and "Share" not in ui.buttons
    solve_by_hints(ui)
    ui.click("Finish")
    assert ui.screen is result
    assert not (home / "puzzles.json").exists()


@pytest.mark.parametrize(
    ("scenario", "opponent"), [("fleet-action", "captain"), ("band-duel", "captain"), ("duel", "human")]
)
def test_nothing_is_searched_but_a_lone_players_duel_on_the_map(window, scenario, opponent):
    offer = MissedPuzzles(window().app, game.Battle(scenario, players=["human", opponent]))
    assert not offer.update() and offer.view() is None
