"""Plotting, and the move that all counters make together."""

from itertools import compress
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from game.engine import events
from game.engine.board import Decision, Status
from game.engine.orders import Order
from game.errors import IllegalOrder
from game.rules.vector.aboard import board_ship, marines, sound_abandon_ship
from game.rules.vector.board import VectorBoard, VectorProcedure, VectorTable
from game.rules.vector.contact import crash, ram, resolve_missiles, steer_missiles
from game.rules.vector.courses import follow_courses, take_prizes
from game.rules.vector.orders import PlotOrder
from game.space.fleet import hexes_of
from game.space.hexes import FACINGS, Hex
from game.space.plot import Plot, Steps, fly
from game.space.terrain import Feature, Passage, passage

SAND_RADIUS = 1
SAND_TURNS = 3
CRAFT_A_TURN = 2


class Plotted(Struct):
    """A plot that the rules have accepted, as it waits for the move."""

    ship: int
    order: str  # for the log
    plot: Plot
    sand: bool = False
    deploy: bool = False
    abandon: bool = False
    ram: int | None = None
    board: int | None = None
    steps: Steps = ()


def check_plot(board: VectorBoard, index: int, order: PlotOrder) -> Plotted:
    """Raises IllegalOrder if the ship cannot do all that the order says."""
    ship = board.ships[index]
    plot = fly(order.steps, board.fleet.budgets(index), board.fleet.facing.item(index))
    if order.ram is not None and not (board.ramming and order.ram in board.enemies(index)):
        raise IllegalOrder("Only an enemy can be rammed, in a scenario that allows ramming.")
    if order.board is not None and not (marines(ship) and order.board in board.enemies(index)):
        raise IllegalOrder("Only an enemy can be boarded, and only by people who have no station.")
    if order.abandon and not ship.has_boat:
        raise IllegalOrder(f"{ship.name} has no named crew, or no boat.")
    if order.sand and not ship.sand:
        raise IllegalOrder(f"{ship.name} has no sand aboard.")
    if order.deploy and not any(ship.craft.values()):
        raise IllegalOrder(f"{ship.name} has no craft aboard.")
    return Plotted(
        index, str(order), plot, order.sand, order.deploy, order.abandon, order.ram, order.board, order.steps
    )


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
        place = board.fleet.position_of(plotted.ship)
        velocity = board.fleet.velocity_of(plotted.ship)
        board.terrain.append(Feature("sand", place, velocity, SAND_RADIUS, lasts_until=board.turn + SAND_TURNS - 1))


def _show(table: VectorTable, plotted: Plotted) -> None:
    lay_plot(table.board, plotted)
    if table.logged:
        table.tell(events.Plot(_in_words(table.board, plotted)), plotted.ship)


def move_counters(board: VectorBoard) -> dict[int, Passage]:
    """Everything moves in one array operation. Terrain then corrects the few that it touches."""
    fleet = board.fleet
    moves = {}
    present = [ship.on_the_board for ship in board.ships]
    if board.terrain or board.goals:
        for index in compress(range(len(present)), present):
            moves[index] = passage(board.terrain, fleet.position_of(index), fleet.marker_of(index))
    fleet.move(present)
    for index, moved in moves.items():
        fleet.put(index, moved.end, moved.marker)
    board.terrain = [replace(each, position=each.at(1)) for each in board.lasting_terrain()]
    return moves


class PlotCourse(VectorProcedure, tag="plot-course"):
    ANSWERS: ClassVar[tuple[type[Order], ...]] = (PlotOrder,)

    ship: int

    def run(self, table: VectorTable) -> Decision | None:
        board = table.board
        ship = board.ships[self.ship]
        reach = board.fleet.reach(self.ship)
        inert = len(reach) == 1 and not (ship.sand or ship.aboard or board.ramming or any(ship.craft.values()))
        if inert or not ship.piloted:
            return None
        prompt = f"{ship.name}: plot your move."
        decision = board.ask("plot", self.ship, prompt, reach, hidden=board.secret_plotting)
        return replace(decision, overheard=True) if ship.read_by else decision

    def read(self, table: VectorTable, text: str) -> PlotOrder:
        return PlotOrder.parse(table.board, text)

    def obey(self, table: VectorTable, order: PlotOrder) -> None:
        board = table.board
        plotted = check_plot(board, self.ship, order)
        table.waiting(MoveTogether).plots.append(plotted)
        if board.secret_plotting:
            changes = board.fleet.plotted(self.ship, plotted.plot) | {"plotted": True}
            for side in board.sides_that_know_the_plot_of(self.ship):
                table.whisper(events.Plot(_in_words(board, plotted)), self.ship, changes, side)
        else:
            if board.plotted_first is None:
                board.plotted_first = self.ship
            _show(table, plotted)


class MoveTogether(VectorProcedure, tag="move"):
    """Secret plots wait here, off the board, until all are in."""

    REVEALS: ClassVar[bool] = True

    plots: list[Plotted] = []

    def forget(self, board: VectorBoard, side: int) -> None:
        """Other sides' ships then coast."""
        if board.secret_plotting:
            self.plots = [plotted for plotted in self.plots if side in board.sides_that_know_the_plot_of(plotted.ship)]

    def run(self, table: VectorTable) -> None:
        board = table.board
        fleet = board.fleet
        if board.secret_plotting:
            table.reveal("The plots are revealed.")
            self.plots.sort(key=lambda plotted: board.order.index(plotted.ship))  # seals are opened last first
            for plotted in self.plots:
                _show(table, plotted)
        starts = list(fleet.positions)
        missiles = steer_missiles(table)
        moves = self._move(table, starts)
        for index, moved in moves.items():
            if board.ships[index].fighting or board.ships[index].status is Status.DISABLED:
                crash(table, index, moved)
        self._ram(table, starts)
        resolve_missiles(table, missiles, starts)
        follow_courses(table, starts, moves)
        for index in board.in_the_fight():
            if board.outside(fleet.position_of(index)):
                table.put_out(index, Status.LEFT, "crosses the boundary and leaves the fight")
        self._carry_out_declarations(table)
        take_prizes(table)

    def _ram(self, table: VectorTable, starts: list[Hex]) -> None:
        """Two ships that ram each other collide once."""
        ships = table.board.ships
        rams: list[tuple[int, int]] = []
        for index, target in ((plotted.ship, plotted.ram) for plotted in self.plots if plotted.ram is not None):
            if ships[index].fighting and ships[target].on_the_board and (target, index) not in rams:
                table.board.break_the_peace(index, target)
                ram(table, index, target, starts)
                rams.append((index, target))

    def _carry_out_declarations(self, table: VectorTable) -> None:
        for plotted in self.plots:
            if plotted.board is not None:
                board_ship(table, plotted.ship, plotted.board)
            if plotted.abandon:
                sound_abandon_ship(table, plotted.ship)
            if plotted.deploy and table.board.ships[plotted.ship].fighting:
                _deploy(table, plotted.ship)

    def _move(self, table: VectorTable, start: list[Hex]) -> dict[int, Passage]:
        board = table.board
        fleet = board.fleet
        thrust = hexes_of(fleet.thrust) if table.logged else []
        moves = move_counters(board)
        for ship in board.ships:
            ship.plotted = False
        if table.logged:
            steps = {plotted.ship: plotted.steps for plotted in self.plots if plotted.steps}
            move = events.Move("All ships move.", start=start, end=list(fleet.positions), thrust=thrust, steps=steps)
            table.tell(move, *range(len(start)))
        return moves


def _deploy(table: VectorTable, index: int) -> None:
    """Craft leave with their carrier's velocity and facing, and act from the next turn."""
    board = table.board
    ship = board.ships[index]
    carried = [kind for kind, count in ship.craft.items() for _ in range(count)]
    for kind in carried[:CRAFT_A_TURN]:
        if board.has_room:
            ship.craft[kind] -= 1
            design = table.classes[kind]
            craft = board.launch(index, ship.side, board.next_name(design), design)
            table.tell(events.Arrival(f"{ship.name} deploys {board.ships[craft].name}."), craft, index)
