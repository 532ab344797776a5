"""A second search, which shares no code with the game's own. It tries every plot, and asks the rules' own `aim`."""

from functools import cache

from msgspec.structs import replace

import game
from game.content.catalogue import built_in_classes
from game.engine.objectives import Objective
from game.engine.scenario import Side
from game.puzzles.catalogue import built_in_puzzles
from game.rules.vector.gunnery import ARCS, aim
from game.rules.vector.scenario import VectorEntry, VectorScenario
from game.space.hexes import FACINGS, length
from game.space.plot import Budgets, fly, read_steps
from game.space.terrain import in_orbit, passage

PUZZLES = list(built_in_puzzles().values())


def classes_of(puzzle):
    return built_in_classes("vector") | puzzle.classes


def real_battle(puzzle, seed=1, **options):
    """An ordinary battle of the puzzle's ships, with their guns, their dice and the rules' own objectives."""
    entries = [
        VectorEntry(
            name=each.name,
            ship_class=each.ship_class,
            position=each.position,
            velocity=each.velocity,
            facing=FACINGS[each.facing],
        )
        for each in puzzle.ships
    ]
    objectives = {
        "rocks": [Objective("visit", places=[puzzle.ring])],
        "orbit": [Objective("orbit")],
        "dock": [Objective("dock", target=each.name) for each in puzzle.terrain[:1]],
    }
    sides = [Side(entry.name, [entry], objectives.get(puzzle.theme, [])) for entry in entries]
    scenario = VectorScenario(
        title="Real", turn_limit=puzzle.turns, sides=sides, terrain=list(puzzle.terrain), classes=classes_of(puzzle)
    )
    return game.Battle(replace(scenario, **options), seed)


def is_won(theme, board):
    ours = aim(board, 0, 1)
    his = aim(board, 1, 0)
    if theme == "evade":
        return not his.bearing_guns()
    guns = [ours.shooter.design.guns[number] for number in ours.bearing_guns()]
    at_short_range = any(gun.mount == "fixed" and ours.band(gun) == 0 for gun in guns)
    return at_short_range and his.bearing not in ARCS["fixed"]


class _Ship:
    """A state is the counter's hex, the marker's hex and the facing."""

    def __init__(self, puzzle, number):
        start = puzzle.ships[number]
        design = classes_of(puzzle)[start.ship_class]
        self.budgets = Budgets(design.acceleration, design.manoeuvre, design.sideslip)
        self.reaches = [game.reach(*self.budgets, facing).tolist() for facing in range(6)]
        q, r = start.position
        self.start = (q, r), (q + start.velocity[0], r + start.velocity[1]), start.facing

    def plots(self, state):
        position, (q, r), facing = state
        return [(position, (q + dq, r + dr), turned) for dq, dr, turned in self.reaches[facing]]

    def plotted(self, state, order):
        position, (q, r), facing = state
        plot = fly(read_steps(order), self.budgets, facing)
        return position, (q + plot.shift[0], r + plot.shift[1]), plot.facing


def _moved(state):
    (from_q, from_r), (q, r), facing = state
    return (q, r), (2 * q - from_q, 2 * r - from_r), facing


def _answers_in_a_fight(puzzle):
    we, he = _Ship(puzzle, 0), _Ship(puzzle, 1)
    board = real_battle(puzzle).board

    @cache
    def is_won_at(q, r, our_facing, his_facing):
        board.fleet.place(0, (0, 0), (0, 0), our_facing)
        board.fleet.place(1, (q, r), (0, 0), his_facing)
        return is_won(puzzle.theme, board)

    def wins(ours, his, turn):
        """Both have plotted."""
        if is_won_at(his[1][0] - ours[1][0], his[1][1] - ours[1][1], ours[2], his[2]):
            return True
        if turn == puzzle.turns:
            return False
        our_plots, his_plots = we.plots(_moved(ours)), he.plots(_moved(his))
        if puzzle.first[turn] == 0:
            return any(all(wins(plot, answer, turn + 1) for answer in his_plots) for plot in our_plots)
        return all(any(wins(answer, plot, turn + 1) for answer in our_plots) for plot in his_plots)

    his_plots = he.plots(he.start) if puzzle.first[0] == 0 else [he.plotted(he.start, puzzle.enemy_plot)]
    return [all(wins(plot, answer, 1) for answer in his_plots) for plot in we.plots(we.start)]


def _answers_in_a_flight(puzzle):
    we = _Ship(puzzle, 0)

    @cache
    def fly_to(start, end, turn):
        moved = passage(puzzle.terrain, start, end, turn - 1)
        if puzzle.theme == "rocks":
            return moved, end == puzzle.ring
        if puzzle.theme == "orbit":
            return moved, in_orbit(puzzle.terrain, start, moved)
        station = puzzle.terrain[0]
        velocity = moved.marker[0] - end[0], moved.marker[1] - end[1]
        return moved, length(*station.offset(end, turn)) == 1 and velocity == station.velocity

    def wins(plot, turn):
        moved, is_there = fly_to(*plot[:2], turn)
        if moved.struck:
            return False
        if is_there or turn == puzzle.turns:
            return is_there
        return any(wins(each, turn + 1) for each in we.plots((moved.end, moved.marker, plot[2])))

    return [wins(plot, 1) for plot in we.plots(we.start)]


def answers_of(puzzle):
    """Return the first plots that solve a puzzle, as rows of the ship's reach."""
    wins = _answers_in_a_fight(puzzle) if len(puzzle.ships) > 1 else _answers_in_a_flight(puzzle)
    return [row for row, is_an_answer in enumerate(wins) if is_an_answer]


def smallest_of_each_kind():
    def size(puzzle):
        return puzzle.plots * len(_Ship(puzzle, -1).reaches[0])

    return list(
        {(each.theme, each.turns, each.first): each for each in sorted(PUZZLES, key=size, reverse=True)}.values()
    )
