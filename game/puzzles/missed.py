"""The puzzles that a player met in a duel, and missed."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from game.engine import events
from game.engine.history import History
from game.engine.view import Account
from game.errors import IllegalOrder
from game.puzzles.attempt import Attempt
from game.puzzles.fights import MOST_TURNS, FightSearch, short_range
from game.puzzles.proving import proved
from game.puzzles.puzzle import ENEMY, PLAYER, Puzzle, Start, Theme
from game.rules.vector.board import VectorBoard
from game.rules.vector.classes import VectorClass
from game.rules.vector.orders import PlotOrder
from game.space.hexes import length
from game.space.plot import write_steps

MOST_PLOTS = 800  # open to either ship. With more, the search would be felt


class Missed(NamedTuple):
    turn: int  # of the duel
    plot: str  # that the player made
    puzzle: Puzzle


_Search = Iterator[Missed | None]


def is_a_duel(board: object) -> bool:
    return isinstance(board, VectorBoard) and len(board.ships) == 2 and board.ships[0].side != board.ships[1].side


def _as_it_is_now(board: VectorBoard, ship: int) -> VectorClass:
    """Return a class that has the helm and the guns that damage has left to a ship."""
    acceleration, manoeuvre, (a, b, c, d, e) = board.fleet.budgets(ship)
    guns = tuple(board.ships[ship].working_guns().values())
    helm = {"acceleration": acceleration, "manoeuvre": manoeuvre, "sideslip": (a, b, c, d, e)}
    return replace(board.ships[ship].design, **helm, guns=guns, condition=None)


def _is_plain_flying(board: VectorBoard, ours: int) -> bool:
    """Whether the next turns are clear of what a puzzle leaves out: missiles, rocks and the last of the fuel."""
    fleet = board.fleet
    q, r = fleet.position_of(ours)
    spread = 0  # of all the hexes that either ship could reach, from the player's
    for index, ship in enumerate(board.ships):
        runs_dry = ship.fuel is not None and ship.fuel < MOST_TURNS * ship.design.acceleration
        if runs_dry or not ship.piloted or len(fleet.reach(index)) > MOST_PLOTS:
            return False
        thrust = fleet.reach(index).shifts.radius * MOST_TURNS * (MOST_TURNS + 1) // 2
        spread = max(spread, board.range(ours, index) + MOST_TURNS * length(*fleet.velocity_of(index)) + thrust)
    solids = [each for each in board.terrain if each.solid]
    rooms = (length(*each.offset((q, r), 0)) - each.radius - MOST_TURNS * length(*each.velocity) for each in solids)
    return not board.missiles and all(room > spread + 1 for room in rooms)


def _stays_inside(board: VectorBoard, puzzle: Puzzle, plot: str) -> bool:
    """Whether the boundary, which a puzzle leaves out, spoils neither the answers nor the refutation of a plot."""
    if board.boundary is None:
        return True
    start = puzzle.board()
    shifts = start.fleet.reach(PLAYER).shifts
    rows = FightSearch(puzzle, start).answers()
    q, r = start.fleet.marker_of(PLAYER)
    from_q, from_r = start.fleet.position_of(PLAYER)
    end_q = q + shifts.q[rows]
    end_r = r + shifts.r[rows]
    farthest = length(end_q, end_r).max()
    if puzzle.turns > 1:
        farthest = max(farthest, length(2 * end_q - from_q, 2 * end_r - from_r).max() + shifts.radius)
    attempt = Attempt(puzzle)
    attempt.act(plot)
    attempt.play()
    moves = attempt.history.latest(events.Move, puzzle.turns, len(attempt.history.events))
    return bool(farthest <= board.boundary) and not any(board.outside(move.end[ENEMY]) for move in moves)


def _is_missed(puzzle: Puzzle, plot: str) -> bool:
    attempt = Attempt(puzzle)
    attempt.act(plot)
    return attempt.mistake is not None


class _Plot(NamedTuple):
    ship: int
    steps: int  # that lead to the decision
    order: str
    is_the_players: bool


def _plots_by_turn(history: History, side: int) -> dict[int, list[_Plot]]:
    """Return each turn's plots, in the order in which they were made. A sealed one's step holds only a hash."""
    turns: dict[int, list[_Plot]] = {}
    for number, step in enumerate(history.steps):
        told = next((event for event in step.events if event.text), None)
        if step.side is not None and isinstance(told, events.Plot) and not step.sealed:
            is_the_players = step.side == side and not (step.delegated or step.unattended)
            turns.setdefault(told.turn, []).append(_Plot(told.ships[0], number, step.order, is_the_players))
    return turns


def _steps_of(board: VectorBoard, order: str) -> str:
    """Return a plot without anything that was declared with it."""
    return write_steps(PlotOrder.parse(board, order.lower()).steps)


def _positions(board: VectorBoard, ours: int, enemy_plot: str, first_next: int) -> Iterator[Puzzle]:
    """The board is as it was before either ship had plotted."""
    fleet = board.fleet
    ships = {"ours": ours, "his": 1 - ours}
    classes = {name: _as_it_is_now(board, ship) for name, ship in ships.items()}
    starts = tuple(
        Start(board.ships[ship].name, name, fleet.position_of(ship), fleet.velocity_of(ship), fleet.facing.item(ship))
        for name, ship in ships.items()
    )
    themes = [Theme.NOSE] if short_range(classes["ours"].guns) else []
    if classes["his"].guns:
        themes.append(Theme.EVADE)
    first = (ENEMY if enemy_plot else PLAYER, first_next)
    for theme in themes:
        for turns in range(1, min(MOST_TURNS, board.turn_limit - board.turn + 1) + 1):
            yield Puzzle(
                theme=theme, turns=turns, ships=starts, first=first[:turns], enemy_plot=enemy_plot, classes=classes
            )


def _search_a_turn(account: Account, history: History, plots: list[_Plot], following: list[_Plot]) -> _Search:
    ours = next((plot for plot in plots if plot.is_the_players), None)
    if ours is None:
        return
    before = history.ends[plots[0].steps - 1]
    board = VectorBoard.from_picture(account.picture_at(before))
    meanwhile = account.between(before, history.ends[ours.steps - 1])
    was_edited = any(isinstance(event, events.Referee) for event in meanwhile)
    if was_edited or not (is_a_duel(board) and _is_plain_flying(board, ours.ship)):
        return
    in_the_open = not board.secret_plotting
    enemy_plot = _steps_of(board, plots[0].order) if in_the_open and plots[0].ship != ours.ship else ""
    first_next = ENEMY if in_the_open and following and following[0].ship != ours.ship else PLAYER
    made = _steps_of(board, ours.order)
    for position in _positions(board, ours.ship, enemy_plot, first_next):
        puzzle = proved(position)
        if puzzle and _is_missed(puzzle, made) and _stays_inside(board, puzzle, made):
            yield Missed(board.turn, made, puzzle)
            return
        yield None


def missed_puzzles(history: History, side: int) -> _Search:
    """Search a duel, and yield None after each position that holds nothing, so that the caller can pause.

    The ships plot in the order that they had in the duel. Where that is not known, or the plots were secret, the
    player plots first, which is the harder.
    """
    account = Account(history, side)
    turns = _plots_by_turn(history, side)
    for turn, plots in turns.items():
        with suppress(IllegalOrder):  # older rules allowed it
            yield from _search_a_turn(account, history, plots, turns.get(turn + 1, []))
