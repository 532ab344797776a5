"""Objectives that are met by flying: ways out, gates, docking and orbit."""

from collections.abc import Mapping, Sequence

from game.engine.board import ESCAPED
from game.engine.objectives import Goal, Objective
from game.rules.vector.board import VectorBoard, VectorTable
from game.space.hexes import Hex, length
from game.space.terrain import Feature, Passage, entry, in_orbit

WAYS_OUT = ("escape", "escort")


def open_goals(board: VectorBoard, index: int) -> list[Goal]:
    """Those that this ship has yet to meet by flying."""
    flown = (goal for goal in board.goals if goal.objective.kind in (*WAYS_OUT, "gates", "dock", "orbit"))
    return [goal for goal in flown if goal.state == "open" and index in goal.ships and index not in goal.achieved]


def reaches(place: Hex, radius: int, start: Hex, end: Hex) -> float | None:
    return entry(radius, (start[0] - place[0], start[1] - place[1]), (end[0] - place[0], end[1] - place[1]))


def gates_after(objective: Objective, passed: int, start: Hex, end: Hex) -> tuple[int, float]:
    """How many gates a ship has passed after a move, and how far into the move it passed the last."""
    when = 0.0
    while passed < len(objective.places):
        share = reaches(objective.places[passed], objective.radius, start, end)
        if share is None or share < when:
            break
        passed, when = passed + 1, share
    return passed, when


def berth(board: VectorBoard, name: str | None) -> Feature:
    """The station or ship to dock with. Its radius is how near its middle a ship must come."""
    for index, ship in enumerate(board.ships):
        if ship.name.casefold() == (name or "").casefold():
            return Feature("station", board.fleet.position_of(index), board.fleet.velocity_of(index), name=ship.name)
    station = next(each for each in board.terrain if each.name.casefold() == (name or "").casefold())
    return Feature("station", station.position, station.velocity, station.radius + 1, station.name)


def docked(target: Feature, moved: Passage, time: int) -> bool:
    offset = target.offset(moved.end, time)
    return bool(length(*offset) <= target.radius) and offset == target.offset(moved.marker, time + 1)


def follow_courses(table: VectorTable, starts: Sequence[Hex], moves: Mapping[int, Passage]) -> None:
    """After the move. Of those that finish their gates in one turn, only the first counts that turn."""
    board, finishers = table.board, []
    for index, moved in moves.items():
        ship, start = board.ships[index], starts[index]
        for goal in open_goals(board, index) if ship.fighting else ():
            objective, feat = goal.objective, ""
            if objective.kind == "gates":
                before, (ship.gates, when) = ship.gates, gates_after(objective, ship.gates, start, moved.end)
                table.tell("course", f"{ship.name} passes gate {ship.gates}." * (ship.gates > before), index)
                finishers += [(when, index, goal)] * (ship.gates == len(objective.places))
            elif objective.kind == "dock" and docked(berth(board, objective.target), moved, 0):
                feat = f"docks with {objective.target}"
            elif objective.kind == "orbit" and in_orbit(board.terrain, start, moved):
                feat = "is in orbit"
            elif objective.kind in WAYS_OUT and ship.fighting:
                ways = (reaches(place, objective.radius, start, moved.end) is not None for place in objective.places)
                if any(ways) if objective.places else board.outside(moved.end):
                    ship.status = ESCAPED
                    table.tell("out", f"{ship.name} gets away.", index)
            if feat:
                goal.achieved.append(index)
                table.tell("course", f"{ship.name} {feat}.", index)
    for when, index, goal in finishers:
        if when == min(each[0] for each in finishers):
            goal.achieved.append(index)


def take_prizes(table: VectorTable) -> None:
    """A ship in the same hex as a disabled enemy, and at the same velocity, docks and takes it."""
    board, fleet = table.board, table.board.fleet
    for hulk, ship in enumerate(board.ships):
        for index in board.enemies(hulk) if ship.status == "disabled" else ():
            if (fleet.position_of(index), fleet.marker_of(index)) == (fleet.position_of(hulk), fleet.marker_of(hulk)):
                ship.status = "captured"
                table.tell("course", f"{board.ships[index].name} docks with {ship.name} and takes it.", index, hulk)
                break
