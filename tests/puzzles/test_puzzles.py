"""The puzzles that come with the game, their search and their finder."""

import json
import shutil
from collections import Counter
from datetime import date, timedelta

import msgspec
import pytest
from msgspec.structs import replace

from game.cli import main
from game.engine import events
from game.errors import IllegalOrder
from game.puzzles import catalogue, wording
from game.puzzles.attempt import Attempt
from game.puzzles.finder import find_puzzles
from game.puzzles.likeness import id_of
from game.puzzles.proving import proved
from game.puzzles.puzzle import Puzzle, Start, Theme
from game.space.hexes import DIRECTIONS
from game.space.terrain import Feature
from tests.puzzles.brute_force import PUZZLES, answers_of, is_won, real_battle, smallest_of_each_kind


def tried(puzzle, *plots):
    attempt = Attempt(puzzle)
    for plot in plots:
        attempt.act(plot)
        attempt.play()
    return attempt


def succeeds_in_a_real_battle(attempt):
    """Make the same plots in an ordinary battle, in whatever order its dice give, and hold fire."""
    plots = {(each.turn, each.ship): each.plot for each in attempt.played}
    battle = real_battle(attempt.puzzle)
    while (decision := battle.decision) and battle.board.turn <= attempt.board.turn:
        battle.act(plots[battle.board.turn, decision.ship] if decision.kind == "plot" else decision.options[0])
    if attempt.puzzle.has_enemy:
        return is_won(attempt.puzzle.theme, battle.board)
    has_crashed = any(isinstance(event, events.Crash) for event in battle.history.events)
    return bool(battle.result and battle.result.winner == 0) and not has_crashed


def test_the_list_has_enough_puzzles_and_each_has_few_answers(capsys):
    main(["list", "--json"])
    listed = json.loads(capsys.readouterr().out)["puzzles"]
    assert len({each["id"] for each in listed}) == len(catalogue.PUZZLES.read_bytes().splitlines()) >= 100
    assert sum(each["turns"] >= 2 for each in listed) >= 60
    assert all(0 < 20 * each["answers"] <= each["plots"] for each in listed)
    assert len(Counter((each["theme"], each["grade"]) for each in listed)) == 5 * 3
    assert len({puzzle.ships[0].ship_class for puzzle in PUZZLES}) >= 10


@pytest.mark.parametrize("puzzle", smallest_of_each_kind(), ids=lambda puzzle: puzzle.id)
def test_a_try_is_accepted_just_when_a_search_by_brute_force_says_that_it_wins(puzzle):
    answers = answers_of(puzzle)
    plots = Attempt(puzzle).decision.options
    assert (len(plots), len(answers)) == (puzzle.plots, puzzle.answers)
    for row in {*answers, *range(0, len(plots), 9)}:
        attempt = Attempt(puzzle)
        attempt.act(plots[row])
        assert (attempt.mistake is None) == (row in answers)


def test_every_solution_works_in_a_real_battle_and_every_refutation_too():
    for puzzle in PUZZLES:
        solution = Attempt(puzzle, showing=True)
        solution.play()
        assert solution.is_solved and succeeds_in_a_real_battle(solution), puzzle.id
        assert not any(step.dice for step in solution.history.steps)
        first_plots = [next(each.ship for each in solution.played if each.turn == turn) for turn in (1, puzzle.turns)]
        assert not puzzle.has_enemy or first_plots == [puzzle.first[0], puzzle.first[-1]]
        failure = tried(puzzle, "coast")
        assert failure.mistake.plot == "coast" and not succeeds_in_a_real_battle(failure), puzzle.id
        assert wording.refutation(failure).endswith(".")


def test_an_enemy_who_cannot_escape_leaves_the_fewest_ways_to_finish():
    puzzle = next(each for each in smallest_of_each_kind() if (each.theme, each.first) == ("nose", (1, 1)))
    attempt = Attempt(puzzle)
    attempt.act(attempt.best_plot())
    fleet = attempt.board.fleet
    ships = [
        replace(ship, position=fleet.position_of(n), velocity=fleet.velocity_of(n), facing=fleet.facing.item(n))
        for n, ship in enumerate(puzzle.ships)
    ]
    last_turn = replace(puzzle, turns=1, ships=ships, first=(1,))
    ways = {plot: len(answers_of(replace(last_turn, enemy_plot=plot))) for plot in attempt.decision.options}
    assert 0 < ways[attempt.computer_order()] == min(ways.values()) < max(ways.values())


def test_the_finder_proves_each_puzzle_again_and_replaces_one_that_is_no_longer_sound(tmp_path, capsys):
    file = shutil.copy(catalogue.PUZZLES, tmp_path / "puzzles.jsonl")
    spoilt = next(each for each in PUZZLES if (each.theme, each.turns) == ("rocks", 2))
    puzzles = [replace(each, ring=(90, 90)) if each == spoilt else each for each in PUZZLES]
    file.write_bytes(msgspec.json.Encoder().encode_lines(puzzles))
    find_puzzles(file)
    assert capsys.readouterr().out.startswith(spoilt.id)
    assert sorted(file.read_bytes().splitlines()) == sorted(catalogue.PUZZLES.read_bytes().splitlines())


def turned_and_mirrored(puzzle):
    """Swapping q and r mirrors the map, and (q, r) to (-r, q + r) turns it."""

    def vector(q, r):
        return -q, q + r

    def place(q, r):
        return vector(q + 3, r - 7)

    ships = [
        replace(
            each,
            position=place(*each.position),
            velocity=vector(*each.velocity),
            facing=DIRECTIONS.index(vector(*DIRECTIONS[each.facing])),
        )
        for each in puzzle.ships
    ]
    terrain = [
        replace(each, position=place(*each.position), velocity=vector(*each.velocity)) for each in puzzle.terrain
    ]
    plot = puzzle.enemy_plot.replace("port", "!").replace("starboard", "port").replace("!", "starboard")
    return replace(puzzle, ships=ships, terrain=terrain, ring=puzzle.ring and place(*puzzle.ring), enemy_plot=plot)


def test_no_puzzle_is_another_one_moved_turned_or_mirrored():
    """The ids are all different, and a likeness has its original's."""
    assert [id_of(turned_and_mirrored(puzzle)) for puzzle in PUZZLES] == [puzzle.id for puzzle in PUZZLES]


def test_each_puzzle_has_its_day_before_any_comes_again():
    days = [date(2027, 1, 1) + timedelta(number) for number in range(len(PUZZLES))]
    assert {catalogue.puzzle_of(day).id for day in days} == {puzzle.id for puzzle in PUZZLES}
    assert len({catalogue.puzzle_of(day).theme for day in days[:7]}) > 2


HEAD_ON = Puzzle(
    theme=Theme.NOSE,
    turns=1,
    ships=(Start("Ours", "frigate", (0, 0), (0, 0), 0), Start("His", "heavy-cruiser", (0, -4), (0, 0), 3)),
    first=(0,),
)


def test_a_refutation_gives_the_enemys_move_and_the_fault():
    attempt = tried(replace(HEAD_ON, first=(1,), enemy_plot="coast"), "starboard")
    assert wording.refutation(attempt) == "His is outside your nose arc and his nose is on you."
    astern = replace(HEAD_ON.ships[1], position=(0, -6), facing=0)
    attempt = tried(replace(HEAD_ON, ships=(HEAD_ON.ships[0], astern)), "coast")
    assert wording.refutation(attempt).startswith("His thrusts 3 hexes N")
    assert "His is 9 hexes away" in wording.refutation(attempt)


def test_a_position_with_many_answers_is_no_puzzle():
    away = replace(HEAD_ON.ships[1], facing=0)
    easy = replace(HEAD_ON, ships=(HEAD_ON.ships[0], away), first=(1,), enemy_plot="coast")
    assert 20 * len(answers_of(easy)) > 143
    assert proved(easy) is None


def test_a_crash_into_the_station_is_no_docking():
    """Under the rules it stops the ship beside the station, at the station's velocity."""
    ship = Start("Ours", "tug", (0, 0), (0, -3), 0)
    puzzle = Puzzle(theme=Theme.DOCK, turns=1, ships=(ship,), terrain=(Feature("station", (0, -2), name="Hub"),))
    attempt = tried(puzzle, "coast")
    assert not attempt.is_solved
    assert wording.refutation(attempt).startswith("Ours strikes Hub at speed 3")


def test_an_illegal_plot_is_refused_and_is_no_try():
    attempt = Attempt(HEAD_ON)
    for order in ("burn 5", "surrender", "sand"):
        with pytest.raises(IllegalOrder):
            attempt.act(order)
    assert (attempt.played, attempt.mistake) == ((), None)


def test_an_unknown_id_is_refused_before_any_window_opens(capsys):
    with pytest.raises(SystemExit) as exit:
        main(["puzzle", "nose-none"])
    assert exit.value.code == 2
    assert "There is no puzzle 'nose-none'" in capsys.readouterr().err
