"""The puzzles that were missed in a duel."""

from msgspec.structs import replace

import game
from game.engine import events
from game.puzzles.attempt import Attempt
from game.puzzles.missed import missed_puzzles
from game.space.hexes import length
from game.space.terrain import Feature
from tests.puzzles.brute_force import answers_of
from tests.puzzles.duels import ANSWER, PUZZLE, duel


def missed_in_turn_1(battle):
    found = filter(None, missed_puzzles(battle.history, 0))
    return [each.puzzle for each in found if each.turn == 1 and each.puzzle.theme == "nose"]


def test_a_forced_win_is_offered_only_if_the_plot_that_was_made_lost_it():
    (puzzle,) = missed_in_turn_1(duel("coast"))
    assert (puzzle.turns, puzzle.first) == (2, (0, 1))
    assert answers_of(puzzle) == answers_of(PUZZLE)
    assert not missed_in_turn_1(duel(ANSWER))


def test_a_win_that_needs_him_to_plot_first_next_is_not_offered_if_he_did_not():
    assert not answers_of(replace(PUZZLE, first=(0, 0)))
    assert not missed_in_turn_1(duel("coast", order=(0, 1, 0, 1)))


def test_what_is_offered_from_whole_duels_is_as_the_ships_then_stood():
    found = 0
    for seed in range(4):
        battle = game.Battle("duel", seed, players=["cadet", "captain"])
        boards = {}
        while decision := battle.decision:
            if (decision.kind, decision.ship) == ("plot", 0):
                boards[battle.board.turn] = battle.view(0).board
            battle.act(battle.computer_order())
        for turn, _, puzzle in filter(None, missed_puzzles(battle.history, 0)):
            found += 1
            then, now = boards[turn], Attempt(puzzle).board
            assert now.ships[1].plotted == then.ships[1].plotted
            for column in ("position", "marker", "facing", "acceleration", "manoeuvre", "sideslip"):
                assert getattr(now.fleet, column).tolist() == getattr(then.fleet, column).tolist()
    assert found


def test_a_win_that_a_rock_or_the_boundary_might_have_spoilt_is_not_offered():
    assert missed_in_turn_1(duel("coast", terrain=[Feature("asteroid", (90, 0))], boundary=80))
    assert not missed_in_turn_1(duel("coast", terrain=[Feature("asteroid", (14, 0))]))
    moves = [event for event in duel("coast").history.events if isinstance(event, events.Move)]
    farthest = max(length(*place) for move in moves for place in (*move.start, *move.end))
    assert not missed_in_turn_1(duel("coast", boundary=farthest))


def test_a_gun_that_has_been_shot_away_sets_no_puzzle():
    gun = PUZZLE.design(0).guns[0].name
    battle = duel("coast", edit=f"referee damage 1 {gun} 900")
    assert 0 not in battle.board.ships[0].working_guns()
    assert not missed_in_turn_1(battle)
