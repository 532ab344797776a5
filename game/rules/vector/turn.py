"""The sequence of play: surprise, then initiative, movement, attack and the end of each turn."""

from collections.abc import Mapping
from itertools import groupby
from typing import Literal

from game.engine import events
from game.engine.checks import Check, Margin
from game.engine.victory import judge
from game.rules.psionics import psions_turns
from game.rules.vector.aboard import Aboard
from game.rules.vector.attack import Fire
from game.rules.vector.board import VectorBoard, VectorProcedure, VectorTable
from game.rules.vector.damage import DamageControl
from game.rules.vector.locks import LockOn
from game.rules.vector.movement import MoveTogether, PlotCourse
from game.rules.vector.psionics import VectorPsionics, plotting_order
from game.rules.vector.scenario import VectorScenario
from game.rules.vector.seizing import Seize, next_to_seize
from game.rules.vector.sheet import BRIDGE
from game.rules.vector.tasks import DIFFICULT, EXCEPTIONAL, TASKS

PLOTTED_FIRST = 2


def new_board(scenario: VectorScenario) -> VectorBoard:
    return VectorBoard(
        sides=scenario.side_names,
        ships=[],
        turn_limit=scenario.turn_limit,
        terrain=list(scenario.terrain),
        ramming=scenario.ramming,
        boundary=scenario.boundary,
        secret_plotting=scenario.secret_plotting,
        hex_metres=scenario.hex_metres,
        turn_seconds=scenario.turn_seconds,
    )


def opening(scenario: VectorScenario) -> VectorProcedure:
    return Initiative() if scenario.aggressor is None else Surprise(scenario.side_called(scenario.aggressor))


class Surprise(VectorProcedure, tag="surprise"):
    aggressor: int

    def run(self, table: VectorTable) -> None:
        board = table.board
        board.phase = "surprise"
        alertness = [ship.crew.leader + ship.crew.sensor_ops for ship in board.ships]
        attackers = [index for index in board.in_the_fight() if board.ships[index].side == self.aggressor]
        if not attackers:
            table.then(Initiative())
            return
        defenders = board.enemies(attackers[0])
        modifiers = {
            "leader and sensor ops": max(alertness[index] for index in attackers),
            "the defender's": -max((alertness[index] for index in defenders), default=0),
        }
        roll = table.attempt(attackers[0], Check("surprise", DIFFICULT, modifiers, TASKS), margin=Margin.ALWAYS)
        caught = []
        outcome = "no surprise"
        if roll.success:
            caught = defenders
            outcome = "surprise. The others coast and hold fire for turn 1"
        elif roll.margin <= -EXCEPTIONAL:
            caught = attackers
            outcome = "caught by surprise instead. They coast and hold fire for turn 1"
        for index in caught:
            board.ships[index].set_surprised(True)
        table.tell(events.Surprise(f"{board.sides[self.aggressor]}: {outcome}.", roll), *caught)
        table.then(Initiative())


class Initiative(VectorProcedure, tag="initiative"):
    """Each commander rolls anew, and the tactics pools fill. A side that is alone rolls nothing."""

    def run(self, table: VectorTable) -> None:
        board = table.board
        board.fleet.unspent.fill(0)
        table.begin_turn("initiative")
        board.rolled_order = self._roll(table) if len(board.sides) > 1 else board.in_the_fight()
        board.plotted_first = None
        lock_ons = (LockOn(index) for index in board.rolled_order)
        table.then(Phase("movement"), PassToken(), MoveTogether(), Phase("attack"), *lock_ons, PassToken(), EndOfTurn())
        if crews := {index: ship.aboard.people for index, ship in enumerate(board.ships) if ship.aboard}:
            table.then(*psions_turns(table, VectorPsionics, crews))

    def _roll(self, table: VectorTable) -> list[int]:
        board = table.board
        scores = {}
        for index in board.in_the_fight():
            ship = board.ships[index]
            ship.tactics = ship.crew.tactics if ship.works(BRIDGE) else 0
            modifiers = {"tactics": ship.tactics, "plotted first": PLOTTED_FIRST if index == board.plotted_first else 0}
            roll = table.roll(index, 2, "initiative", modifiers)
            ship.initiative = roll.total
            scores[index] = (roll.total, board.fleet.manoeuvre.item(index))
            if table.logged:
                table.tell(events.Initiative(f"{ship.name} rolls initiative {roll.total}.", roll), index)
        return _lowest_first(table, scores)


def _lowest_first(table: VectorTable, scores: Mapping[int, tuple[int, ...]]) -> list[int]:
    """Rank ships by their scores, with a die for each tie."""
    order = []
    for _, group in groupby(sorted(scores, key=scores.__getitem__), key=scores.__getitem__):
        tied = list(group)
        if len(tied) > 1:
            dice = {}
            for index in tied:
                roll = table.roll(index, 1, "a tie in initiative")
                dice[index] = (roll.total,)
                table.tell(events.Initiative(f"{table.board.ships[index].name} rolls off a tie.", roll), index)
            tied = _lowest_first(table, dice)
        order += tied
    return order


class Phase(VectorProcedure, tag="phase"):
    """Each phase starts from the rolled order. Secret plots go side by side, to spare hand-overs."""

    name: Literal["movement", "attack"]

    def run(self, table: VectorTable) -> None:
        board = table.board
        board.phase = self.name
        board.order = list(board.rolled_order)
        board.token = None
        for index, ship in enumerate(board.ships):
            if self.name == "attack" and ship.fired:
                ship.fired = []
                table.show(index)
        if self.name == "movement" and board.secret_plotting:
            sides = plotting_order(board)
            board.order.sort(key=lambda index: sides.index(board.ships[index].side))


class PassToken(VectorProcedure, tag="pass-token"):
    """The Taking Turn token goes down the order, and before each holder acts others may seize."""

    place: int = 0
    untried: list[int] | None = None  # who has neither acted nor had a chance to seize

    def run(self, table: VectorTable) -> None:
        board = table.board
        if self.untried is None:
            self.untried = [] if board.phase == "movement" and board.secret_plotting else list(board.order)
        if self.place == len(board.order):
            board.token = None
            return
        holder = board.token = board.order[self.place]
        if (seizer := next_to_seize(board, self.place, self.untried)) is not None:
            self.untried.remove(seizer)
            table.then(Seize(seizer, self.place), self)
            return
        if holder in self.untried:
            self.untried.remove(holder)
        self.place += 1
        if board.phase == "attack":
            table.then(Fire(holder), self)
        elif board.ships[holder].aboard:
            table.then(Aboard(holder), PlotCourse(holder), self)
        else:
            table.then(PlotCourse(holder), self)


class EndOfTurn(VectorProcedure, tag="end-of-turn"):
    def run(self, table: VectorTable) -> None:
        board = table.board
        board.phase = "end"
        board.order = list(board.rolled_order)
        for index, ship in enumerate(board.ships):
            if ship.surprised or ship.read_by:
                ship.set_surprised(False)
                ship.read_by = ()
                table.show(index)
        table.then(*(DamageControl(index) for index in board.order), Judge())


class Judge(VectorProcedure, tag="judge"):
    def run(self, table: VectorTable) -> None:
        judge(table)
        table.then(Initiative())
