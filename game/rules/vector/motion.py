"""How fast a ship is going, where it would coast to, and how it would stop."""

from msgspec.structs import replace

from game.rules.vector.board import VectorBoard
from game.rules.vector.orders import PlotOrder
from game.rules.vector.sheet import BRIDGE
from game.space.braking import Stop, stop
from game.space.hexes import FACINGS, offset_in_words
from game.space.plot import Plot
from game.space.terrain import Passage, passage
from game.words import plural


def coasting(board: VectorBoard, index: int, turns: int) -> list[Passage]:
    """Return a ship's moves from this one on if it never burns, as far as any crash."""
    moves = [passage(board.terrain, board.fleet.position_of(index), board.fleet.marker_of(index))]
    while len(moves) < turns and not moves[-1].struck:
        moves.append(passage(board.terrain, moves[-1].end, moves[-1].marker, len(moves)))
    return moves


def foresee_stop(board: VectorBoard, index: int, after_this_move: bool) -> Stop | None:
    """How a ship would stop with the helm, fuel and terrain that it has. The run is from its counter."""
    fleet = board.fleet
    ship = board.ships[index]
    time = 0
    counter = start = fleet.position_of(index)
    marker = fleet.marker_of(index)
    if after_this_move:
        start, marker, struck, _ = passage(board.terrain, counter, marker)
        time = 1
        if struck:
            return None
    if marker != start and not (ship.works(BRIDGE) and ship.manned("helm")):
        return None
    solids = tuple(
        replace(each, position=(each.at(time)[0] - start[0], each.at(time)[1] - start[1]))
        for each in board.terrain
        if each.solid
    )
    velocity = marker[0] - start[0], marker[1] - start[1]
    if not (end := stop(fleet.budgets(index), velocity, fleet.facing.item(index), ship.fuel, solids)):
        return None
    return Stop(end.turns, (start[0] - counter[0] + end.run[0], start[1] - counter[1] + end.run[1]))


def stopping_in_words(board: VectorBoard, index: int) -> str:
    """Such as "2 turns to stop". It is empty for a ship that is at rest or out of the fight."""
    ship = board.ships[index]
    if board.fleet.velocity_of(index) == (0, 0) or not ship.fighting:
        return ""
    halt = foresee_stop(board, index, after_this_move=ship.plotted or ship.surprised)
    return f"{plural(halt.turns, 'turn')} to stop" if halt else "cannot stop"


def motion_in_words(board: VectorBoard, index: int) -> str:
    """Such as "6 hexes a turn NE, 60 m/s, 2 turns to stop"."""
    speed = board.speed_in_words(board.fleet.velocity_of(index))
    stopping = stopping_in_words(board, index)
    return f"{speed}, {stopping}" if stopping else speed


def plot_in_words(plot: Plot) -> str:
    """Name a plot by what is chosen on the map, such as "thrust 3 hexes N and 2 NE, facing NE"."""
    shift = "coast" if plot.shift == (0, 0) else f"thrust {offset_in_words(*plot.shift)}"
    return f"{shift}, facing {FACINGS[plot.facing]}"


def order_in_words(board: VectorBoard, order: PlotOrder) -> str:
    """Give a plot's steps, with the names of the ships that the order only numbers."""
    aims = {"ram": order.ram, "board": order.board}
    named = [f"{verb} {board.ships[ship].name}" for verb, ship in aims.items() if ship is not None]
    return ", ".join([str(replace(order, ram=None, board=None)), *named])
