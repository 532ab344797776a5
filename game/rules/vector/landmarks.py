"""The places on the map that objectives name."""

from game.engine.board import Board
from game.engine.objectives import Objective
from game.rules.vector.sheet import VectorShip
from game.space.hexes import Hex

_IN_TURN = {"gates": "Gate", "visit": "Ring"}  # the kinds whose places are taken one after another


def landmarks(board: Board[VectorShip]) -> dict[tuple[Hex, int], str]:
    """The label of each place and radius."""
    marks: dict[tuple[Hex, int], str] = {}
    for goal in board.goals:
        objective = goal.objective
        radius = 0 if objective.kind == "visit" else objective.radius
        for number, place in enumerate(objective.places, 1):
            marks.setdefault((place, radius), _label(objective, number))
    return marks


def _label(objective: Objective, number: int) -> str:
    if objective.kind not in _IN_TURN:
        return "Jump point"
    noun = _IN_TURN[objective.kind]
    return f"{noun} {number}" if len(objective.places) > 1 else noun


def next_place(board: Board[VectorShip], index: int) -> Hex | None:
    """Where a ship's objective leads next."""
    for goal in board.goals:
        if goal.state == "open" and index in goal.ships and (places := goal.objective.places):
            passed = board.ships[index].gates if goal.objective.kind in _IN_TURN else 0
            return places[min(passed, len(places) - 1)]
    return None
