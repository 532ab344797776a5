"""Plotting, and the move that all counters make together."""

from game.engine.board import Decision
from game.rules.vector.board import VectorBoard, VectorProcedure, VectorTable
from game.space.hexes import FACINGS
from game.space.plot import Plot, fly


def _in_words(board: VectorBoard, index: int, order: str, plot: Plot) -> str:
    return f"{board.ships[index].name} plots {order}, facing {FACINGS[plot.facing]}."


def _follow(board: VectorBoard, index: int, order: str) -> Plot:
    return fly(order, board.fleet.budgets(index), board.fleet.facing.item(index))


def _show_plot(table: VectorTable, index: int, order: str, plot: Plot) -> None:
    board = table.board
    board.fleet.plot(index, plot)
    board.ships[index].plotted = True
    table.tell("plot", _in_words(board, index, order, plot), index)


class PlotCourse(VectorProcedure):
    ship: int

    def run(self, table: VectorTable) -> Decision | None:
        board, ship = table.board, table.board.ships[self.ship]
        if not ship.piloted:
            return None
        prompt = f"{ship.name}: plot your move."
        return board.ask("plot", self.ship, prompt, board.fleet.reach(self.ship), secret=board.secret_plotting)

    def obey(self, table: VectorTable, order: str) -> None:
        board = table.board
        plot = _follow(board, self.ship, order)
        if board.secret_plotting:
            table.waiting(Move).sealed.append((self.ship, order, plot))
            changes = board.fleet.plotted(self.ship, plot) | {"plotted": True}
            table.whisper("plot", _in_words(board, self.ship, order, plot), self.ship, changes)
        else:
            if board.plotted_first is None:
                board.plotted_first = self.ship
            _show_plot(table, self.ship, order, plot)


class Move(VectorProcedure):
    """Secret plots wait here, off the board, until all are in."""

    sealed: list[tuple[int, str, Plot]] = []

    def run(self, table: VectorTable) -> None:
        board, fleet = table.board, table.board.fleet
        if self.sealed:
            table.tell("reveal", "The plots are revealed.")
        for index, order, plot in self.sealed:
            _show_plot(table, index, order, plot)
        start, thrust = fleet.position.tolist(), fleet.thrust.tolist()
        fleet.move()
        for ship in board.ships:
            ship.plotted = False
        everyone = range(len(board.ships))
        table.tell("move", "All ships move.", *everyone, start=start, end=fleet.position.tolist(), thrust=thrust)
        for index in board.in_the_fight():
            if board.outside(fleet.position_of(index)):
                board.ships[index].status = "left"
                table.tell("out", f"{board.ships[index].name} crosses the boundary and leaves the fight.", index)
