"""Plotting, and the move that all counters make together."""

import re
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from game.engine import events
from game.engine.board import Decision, Status
from game.engine.scenario import MOST_SHIPS
from game.errors import IllegalOrder
from game.rules.vector.aboard import board_ship, marines, sound_abandon_ship
from game.rules.vector.board import VectorBoard, VectorProcedure, VectorTable
from game.rules.vector.contact import crash, ram, resolve_missiles, steer_missiles
from game.rules.vector.courses import follow_courses, take_prizes
from game.rules.vector.naming import with_numbers
from game.rules.vector.scenario import VectorEntry
from game.space.hexes import FACINGS, Hex, Ints
from game.space.plot import Plot, fly
from game.space.terrain import Feature, Passage, passage

SAND_RADIUS, SAND_TURNS, CRAFT_A_TURN = 1, 3, 2
_EXTRAS = re.compile(r"(?:^|[,;])\s*(sand|deploy|abandon|(?:ram|board) [^,;]+?)\s*(?=[,;]|$)")


class Plotted(Struct):
    """A plot, with what else the ship declares as it makes it."""

    ship: int
    order: str
    plot: Plot
    sand: bool = False
    deploy: bool = False
    abandon: bool = False
    ram: int | None = None
    board: int | None = None


def split_order(order: str) -> tuple[str, list[str]]:
    """The steps of a plot, and its declarations."""
    extras = _EXTRAS.findall(order)
    return (_EXTRAS.sub("", order).strip(" ,;") or "coast") if extras else order, extras


def read_plot(board: VectorBoard, index: int, order: str) -> Plotted:
    ship, (steps, extras) = board.ships[index], split_order(with_numbers(board, order))
    plotted = Plotted(index, order, fly(steps, board.fleet.budgets(index), board.fleet.facing.item(index)))
    for extra in extras:
        if extra.startswith("ram"):
            plotted.ram = board.find(extra.removeprefix("ram "))
            if not board.ramming or plotted.ram not in board.enemies(index):
                raise IllegalOrder("Only an enemy can be rammed, in a scenario that allows ramming.")
        elif extra.startswith("board"):
            plotted.board = board.find(extra.removeprefix("board "))
            if not marines(ship) or plotted.board not in board.enemies(index):
                raise IllegalOrder("Only an enemy can be boarded, and only by people who have no station.")
        elif extra == "abandon":
            plotted.abandon = True
            if not (ship.aboard and ship.aboard.room_with("boat") is not None):
                raise IllegalOrder(f"{ship.name} has no named crew, or no boat.")
        elif not (ship.sand if extra == "sand" else any(ship.craft.values())):
            raise IllegalOrder(f"{ship.name} has no {'sand' if extra == 'sand' else 'craft'} aboard.")
        else:
            setattr(plotted, extra, True)
    return plotted


def _hexes(rows: Ints) -> list[Hex]:
    return [(q, r) for q, r in rows.tolist()]


def _in_words(board: VectorBoard, plotted: Plotted) -> str:
    return f"{board.ships[plotted.ship].name} plots {plotted.order}, facing {FACINGS[plotted.plot.facing]}."


def lay_plot(board: VectorBoard, plotted: Plotted) -> None:
    """Spend a plot's fuel and sand, and shift its marker."""
    ship = board.ships[plotted.ship]
    if ship.fuel is not None:
        ship.fuel -= max(0, board.fleet.acceleration.item(plotted.ship) - plotted.plot.left.acceleration)
        board.refit(plotted.ship)
    board.fleet.plot(plotted.ship, plotted.plot)
    ship.plotted = True
    if plotted.sand:
        ship.sand -= 1
        place, velocity = board.fleet.position_of(plotted.ship), board.fleet.velocity_of(plotted.ship)
        board.terrain.append(Feature("sand", place, velocity, SAND_RADIUS, lasts_until=board.turn + SAND_TURNS - 1))


def _show(table: VectorTable, plotted: Plotted) -> None:
    lay_plot(table.board, plotted)
    table.tell(events.Plot(_in_words(table.board, plotted)), plotted.ship)


def move_counters(board: VectorBoard) -> dict[int, Passage]:
    """Everything moves in one array operation. Terrain then corrects the few that it touches."""
    fleet, moves = board.fleet, {}
    present = [ship.on_the_board for ship in board.ships]
    for index in (index for index, here in enumerate(present) if here and (board.terrain or board.goals)):
        moves[index] = passage(board.terrain, fleet.position_of(index), fleet.marker_of(index))
    fleet.move(present)
    for index, moved in moves.items():
        fleet.position[index], fleet.marker[index] = moved.end, moved.marker
    board.terrain = [replace(each, position=each.at(1)) for each in board.lasting_terrain()]
    return moves


class PlotCourse(VectorProcedure, tag="plot-course"):
    ship: int

    def run(self, table: VectorTable) -> Decision | None:
        board, ship = table.board, table.board.ships[self.ship]
        inert = len(board.fleet.reach(self.ship)) == 1 and not (
            ship.sand or ship.aboard or board.ramming or any(ship.craft.values())
        )
        if inert or not ship.piloted:
            return None
        prompt = f"{ship.name}: plot your move."
        return board.ask("plot", self.ship, prompt, board.fleet.reach(self.ship), hidden=board.secret_plotting)

    def obey(self, table: VectorTable, order: str) -> None:
        board, plotted = table.board, read_plot(table.board, self.ship, order)
        table.waiting(Move).plots.append(plotted)
        if board.secret_plotting:
            changes = board.fleet.plotted(self.ship, plotted.plot) | {"plotted": True}
            table.whisper(events.Plot(_in_words(board, plotted)), self.ship, changes)
        else:
            board.plotted_first = self.ship if board.plotted_first is None else board.plotted_first
            _show(table, plotted)


class Move(VectorProcedure, tag="move"):
    """Secret plots wait here, off the board, until all are in."""

    REVEALS: ClassVar[bool] = True

    plots: list[Plotted] = []

    def forget(self, board: VectorBoard, side: int) -> None:
        """Other sides' ships then coast."""
        if board.secret_plotting:
            self.plots = [plotted for plotted in self.plots if board.ships[plotted.ship].side == side]

    def run(self, table: VectorTable) -> None:
        board, fleet = table.board, table.board.fleet
        if board.secret_plotting:
            table.reveal("The plots are revealed.")
            self.plots.sort(key=lambda plotted: board.order.index(plotted.ship))  # seals are opened last first
            for plotted in self.plots:
                _show(table, plotted)
        starts, missiles = _hexes(fleet.position), steer_missiles(table)
        moves = self._move(table)
        for index, moved in moves.items():
            if board.ships[index].fighting or board.ships[index].status is Status.DISABLED:
                crash(table, index, moved)
        rams: list[tuple[int, int]] = []  # two ships that ram each other collide once
        for index, target in ((plotted.ship, plotted.ram) for plotted in self.plots if plotted.ram is not None):
            if board.ships[index].fighting and board.ships[target].on_the_board and (target, index) not in rams:
                ram(table, index, target, starts)
                rams.append((index, target))
        resolve_missiles(table, missiles, starts)
        follow_courses(table, starts, moves)
        for index in board.in_the_fight():
            if board.outside(fleet.position_of(index)):
                board.ships[index].status = Status.LEFT
                table.tell(events.Out(f"{board.ships[index].name} crosses the boundary and leaves the fight."), index)
        for plotted in self.plots:
            if plotted.board is not None:
                board_ship(table, plotted.ship, plotted.board)
            if plotted.abandon:
                sound_abandon_ship(table, plotted.ship)
            if plotted.deploy and board.ships[plotted.ship].fighting:
                _deploy(table, plotted.ship)
        take_prizes(table)

    def _move(self, table: VectorTable) -> dict[int, Passage]:
        board, fleet = table.board, table.board.fleet
        start = _hexes(fleet.position)
        thrust = _hexes(fleet.thrust)
        moves = move_counters(board)
        for ship in board.ships:
            ship.plotted = False
        table.tell(
            events.Move("All ships move.", start=start, end=_hexes(fleet.position), thrust=thrust), *range(len(start))
        )
        return moves


def _deploy(table: VectorTable, index: int) -> None:
    """Craft leave with their carrier's velocity and facing, and act from the next turn."""
    board, ship = table.board, table.board.ships[index]
    for kind in [kind for kind, count in ship.craft.items() for _ in range(count)][
        : min(CRAFT_A_TURN, MOST_SHIPS - len(board.ships))
    ]:
        ship.craft[kind] -= 1
        design, number, fleet = table.classes[kind], len(board.ships), board.fleet
        board.add(ship.side, VectorEntry(name=f"{design.title} {number + 1}", ship_class=kind, position=(0, 0)), design)
        fleet.place(number, fleet.position_of(index), fleet.velocity_of(index), fleet.facing.item(index))
        table.tell(events.Arrival(f"{ship.name} deploys {board.ships[number].name}."), number, index)
