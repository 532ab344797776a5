"""Objectives that are met by flying: ways out, gates, visits, meetings, docking and orbit."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from game.engine import events
from game.engine.board import Status
from game.engine.objectives import Goal, Kind, Objective
from game.rules.vector.board import VectorBoard, VectorTable
from game.rules.vector.gunnery import ARCS, crossing_penalty
from game.space.hexes import FACINGS, FROM_NOSE, Hex, clock, length
from game.space.terrain import Feature, Passage, entry, in_orbit

WAYS_OUT: tuple[Kind, ...] = ("escape", "escort")
FLOWN: tuple[Kind, ...] = (*WAYS_OUT, "gates", "visit", "meet", "dock", "bear", "orbit")
Share = Fraction | int  # of a move, from 0 to 1


def open_goals(board: VectorBoard, index: int) -> list[Goal]:
    """Those that this ship has yet to meet by flying."""
    goals = board.goals_naming(board.ships[index].side, index, *FLOWN)
    return [goal for goal in goals if index not in goal.achieved]


def wants_to_leave(board: VectorBoard, index: int) -> bool:
    return any(goal.objective.kind in WAYS_OUT for goal in open_goals(board, index))


def reaches(place: Hex, radius: int, start: Hex, end: Hex) -> Fraction | None:
    return entry(radius, (start[0] - place[0], start[1] - place[1]), (end[0] - place[0], end[1] - place[1]))


def berth(board: VectorBoard, name: str | None) -> Feature:
    """The station or ship to dock with. Its radius is how near its middle a ship must come."""
    for index, ship in enumerate(board.ships):
        if ship.name.casefold() == (name or "").casefold():
            return Feature("station", board.fleet.position_of(index), board.fleet.velocity_of(index), name=ship.name)
    station = next(each for each in board.terrain if each.name.casefold() == (name or "").casefold())
    return Feature("station", station.position, station.velocity, station.radius + 1, station.name)


class Course:
    """One ship's objective, as a test of any move. The rules, the captains and the lessons' solver all use it."""

    def __init__(self, board: VectorBoard, index: int, objective: Objective) -> None:
        self.board = board
        self.objective = objective
        self.kind = objective.kind
        self.passed = board.ships[index].orbited if self.kind == "orbit" else board.ships[index].gates  # so far
        self.target = berth(board, objective.target) if self.kind in ("meet", "dock", "bear") else None
        self.short_range = min((gun.ranges[0] for gun in board.ships[index].design.guns), default=0)

    def after(self, passed: int, start: Hex, moved: Passage, facing: int, time: int) -> tuple[int, Share | None]:
        """For a move that ends at `time`: the places now passed, and how far into it the goal is met, if at all."""
        objective = self.objective
        places = self.objective.places
        if self.kind == "gates":
            when: Share = 0
            while (
                passed < len(places)
                and (share := reaches(places[passed], objective.radius, start, moved.end)) is not None
                and share >= when
            ):
                passed = passed + 1
                when = share
            return passed, when if passed == len(places) else None
        if self.kind == "visit":
            last = passed >= len(places) - 1
            faces_wrongly = last and objective.facing not in (None, FACINGS[facing])
            if passed < len(places) and moved.end == places[passed] and not faces_wrongly:
                passed += 1
            return passed, 1 if passed == len(places) else None
        if self.kind == "orbit" and objective.hexes > 1:
            passed = passed + 1 if self._met(start, moved, facing, time) else 0
            return passed, 1 if passed >= objective.hexes else None
        return passed, 1 if self._met(start, moved, facing, time) else None

    def _met(self, start: Hex, moved: Passage, facing: int, time: int) -> bool:
        if self.kind == "orbit":
            return in_orbit(self.board.terrain, start, moved)
        if self.target is None:
            ways = (
                reaches(place, self.objective.radius, start, moved.end) is not None for place in self.objective.places
            )
            return any(ways) if self.objective.places else self.board.outside(moved.end)
        q, r = self.target.offset(moved.end, time)
        next_q, next_r = self.target.offset(moved.marker, time + 1)
        if self.kind == "bear":
            ahead = 0 < length(q, r) <= self.short_range and FROM_NOSE.item(facing, clock(-q, -r)) in ARCS["fixed"]
            return ahead and not crossing_penalty(length(next_q - q, next_r - r))
        return bool(length(q, r) <= self.target.radius) and (self.kind == "meet" or (q, r) == (next_q, next_r))


def follow_courses(table: VectorTable, starts: Sequence[Hex], moves: Mapping[int, Passage]) -> None:
    """After the move. Of those that finish their gates in one turn, only the first counts that turn."""
    board = table.board
    racers = []
    for index, moved in moves.items():
        ship = board.ships[index]
        courses = [(goal, Course(board, index, goal.objective)) for goal in open_goals(board, index)]
        for goal, course in courses:
            if not ship.fighting:
                break
            kind = course.kind
            passed, when = course.after(course.passed, starts[index], moved, board.fleet.facing.item(index), 0)
            if kind == "orbit" and passed != course.passed:
                ship.orbited = passed
                table.show(index)
            elif passed != course.passed:
                ship.gates = passed
                table.tell(
                    events.Course(f"{ship.name} reaches {'gate' if kind == 'gates' else 'ring'} {ship.gates}."), index
                )
            if when is not None and kind in WAYS_OUT:
                table.put_out(index, Status.ESCAPED, "gets away")
            elif when is not None and kind == "gates":
                racers.append((when, index, goal))
            elif when is not None:
                goal.achieved.append(index)
    for when, index, goal in racers:
        if when == min(each[0] for each in racers):
            goal.achieved.append(index)


def _can_take_a_prize(board: VectorBoard, index: int) -> bool:
    ship = board.ships[index]
    return ship.piloted and not (ship.aboard and ship.aboard.contested(ship.side))


def take_prizes(table: VectorTable) -> None:
    """A ship in the same hex as a disabled enemy, and at the same velocity, docks and takes it."""
    board = table.board
    fleet = board.fleet
    for hulk, ship in enumerate(board.ships):
        if ship.status is not Status.DISABLED:
            continue
        for index in board.enemies(hulk):
            if fleet.relative(index, hulk) == ((0, 0), (0, 0)) and _can_take_a_prize(board, index):
                table.put_out(
                    hulk, Status.CAPTURED, f"is taken by {board.ships[index].name}, which docks with it", index
                )
                break
