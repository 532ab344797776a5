"""The sequence of play: surprise and initiative once, then each turn every ship acts, highest first."""

from typing import ClassVar, get_args

from game.engine import events
from game.engine.board import Decision
from game.engine.checks import Margin
from game.engine.orders import Order
from game.engine.victory import judge
from game.errors import IllegalOrder
from game.people.person import DEX
from game.rules.bands.cepheus.actions import ACTIONS, check_tasks, target_under
from game.rules.bands.cepheus.board import CepheusBoard, CepheusProcedure, CepheusTable
from game.rules.bands.cepheus.choices import Options, carried_over, lasting, options_of
from game.rules.bands.cepheus.damage import ResolveHits
from game.rules.bands.cepheus.engineering import release_craft
from game.rules.bands.cepheus.helm import pursuit_holds
from game.rules.bands.cepheus.missiles import Arrival, due
from game.rules.bands.cepheus.orders import CrewOrders, Delay, LetTheTurnPass, Part, Repeat, TurnOrder, Verb
from game.rules.bands.cepheus.reactions import reactions_for
from game.rules.bands.cepheus.reading import read_order
from game.rules.bands.cepheus.scenario import CepheusScenario
from game.rules.bands.cepheus.staffing import take_up
from game.rules.bands.cepheus.storming import CepheusPsionics
from game.rules.bands.cepheus.tasks import Hand, Task, check
from game.rules.bands.cepheus.weapons import BANDS, TURN_SECONDS
from game.rules.bands.psionics import psions_on_the_track
from game.rules.boarding.combat import Site
from game.rules.boarding.waking import let_sleepers_wake
from game.rules.surprise import AMBUSH, Lookout, is_worth_a_tactics_check, roll_for_surprise

HASTE = 2  # to initiative
_MOVES = (Verb.SPEED, Verb.RANGE)


def new_board(scenario: CepheusScenario) -> CepheusBoard:
    return CepheusBoard(
        sides=scenario.side_names,
        ships=[],
        turn_limit=scenario.turn_limit,
        start_range=BANDS.index(scenario.range),
        strict=scenario.strict,
        personal_boarding=scenario.boarding == "personal",
        hazard=scenario.hazard,
        clear_to_jump=scenario.clear_to_jump,
    )


def opening(scenario: CepheusScenario) -> CepheusProcedure:
    return Encounter(None if scenario.aggressor is None else scenario.side_called(scenario.aggressor))


def roll_initiative(table: CepheusTable, index: int) -> None:
    board = table.board
    ship = table.board.ships[index]
    thrust = ship.thrust if ship.fighting else ship.design.thrust
    fastest = all(thrust > board.ships[enemy].thrust for enemy in board.enemies(index))
    roll = table.roll(index, 2, "initiative", {"thrust": int(fastest)})
    ship.rolled = ship.initiative = roll.total
    table.tell(events.Initiative(f"{ship.name} rolls initiative {roll.total}.", roll), index)


def _captains(board: CepheusBoard, fleet: list[int]) -> list[tuple[int, int]]:
    """The ship and crew number of each captain who is there at the start."""
    return [(n, each) for n in fleet if board.ships[n].fighting for each in board.ships[n].at_post("captain")]


class Encounter(CepheusProcedure, tag="encounter"):
    aggressor: int | None

    def run(self, table: CepheusTable) -> None:
        board = table.board
        board.phase = "initiative"
        fleets = [[n for n, ship in enumerate(board.ships) if ship.side == side] for side in range(len(board.sides))]
        aggressor = self._surprise(table, fleets) if self.aggressor is None else self.aggressor
        for index, ship in enumerate(board.ships):
            if ship.side == aggressor:
                dm = max((ship.crew[pilot].dm(DEX) for pilot in ship.at_post("pilot")), default=0)
                ship.rolled = ship.initiative = AMBUSH + dm
                table.tell(events.Surprise(f"{ship.name} has surprise, and initiative {ship.rolled}."), index)
            else:
                roll_initiative(table, index)
        for fleet in fleets:
            self._tactics(table, fleet)
        table.then(Turn())

    def _surprise(self, table: CepheusTable, fleets: list[list[int]]) -> int | None:
        lookouts = []
        for side, fleet in enumerate(fleets):
            captains = [table.board.ships[n].crew[each] for n, each in _captains(table.board, fleet)]
            skill = max((max(0, each.level("tactics")) for each in captains), default=0)
            lookouts.append(Lookout(side, fleet[0], {"tactics": skill}))
        return roll_for_surprise(table, lookouts)

    def _tactics(self, table: CepheusTable, fleet: list[int]) -> None:
        """A fleet's best captain adds the Effect of a Tactics check to the initiative of all its ships."""
        ships = table.board.ships
        checks = [
            (check(ships[n], Hand(each), "fleet tactics", "tactics"), n) for n, each in _captains(table.board, fleet)
        ]
        best = max(checks, key=lambda each: each[0].bonus, default=None)
        if best and is_worth_a_tactics_check(best[0]):
            roll = table.attempt(best[1], best[0], margin=Margin.ALWAYS)
            for index in fleet:
                ships[index].fleet_tactics = roll.margin
            text = f"{ships[best[1]].name}'s tactics give {roll.margin:+d} initiative to its side."
            table.tell(events.Initiative(text, roll), best[1], *fleet)


def _rank(board: CepheusBoard, index: int) -> tuple[int, int]:
    return board.ships[index].initiative, board.ships[index].thrust


class Turn(CepheusProcedure, tag="turn"):
    def run(self, table: CepheusTable) -> None:
        board = table.board
        board.contests = []
        if not board.berth_tons:
            classes = table.classes
            board.berth_tons = {name: classes[name].tons for each in classes.values() for name in each.craft}
        table.begin_turn("action")
        for index in board.in_the_fight():
            for craft in release_craft(table, index):
                roll_initiative(table, craft)
        for index in board.in_the_fight():
            ship = board.ships[index]
            ship.hasty = ship.standing.haste == "on"
            tactics = ship.fleet_tactics if ship.jammed_by is None else 0
            ship.initiative = ship.rolled + tactics + ship.rallied + (HASTE if ship.hasty else 0)
            ship.reactions = reactions_for(ship.initiative)
            ship.rallied = 0
            ship.leak_for(TURN_SECONDS)
        acting = [index for index, ship in enumerate(board.ships) if ship.fighting or due(board, index)]
        board.order = sorted(acting, key=lambda index: _rank(board, index), reverse=True)
        table.show(*acting)
        table.then(*psions_on_the_track(table, CepheusPsionics), NextShips())


class NextShips(CepheusProcedure, tag="next-ships"):
    """The next ship acts, with any that tie with it: none of their hits count until all have."""

    place: int = 0

    def run(self, table: CepheusTable) -> None:
        board = table.board
        _release_links(table)
        if self.place == len(board.order):
            board.token = None
            for index in board.in_the_fight():
                let_sleepers_wake(Site(table, index), board.ships[index].crew, board.turn, TURN_SECONDS)
            judge(table)
            table.then(Turn())
            return
        rank = _rank(board, board.order[self.place])
        together = []
        while self.place < len(board.order) and _rank(board, board.order[self.place]) == rank:
            together.append(Activate(board.order[self.place]))
            self.place += 1
        table.then(*together, ResolveHits(), self)


def _release_links(table: CepheusTable) -> None:
    """Docking, pursuit and jamming end when a ship goes, or can no longer keep them up."""
    board = table.board
    for index, ship in enumerate(board.ships):
        if (other := ship.docked) is not None and (
            board.gap(index, other) or not (board.is_prize(index, other) and board.is_prize(other, index))
        ):
            ship.docked = None
            table.show(index)
        if (prey := ship.pursuing) is not None and not pursuit_holds(board, index, prey):
            ship.pursuing = None
            table.tell(events.Action(f"{ship.name}'s pursuit of {board.ships[prey].name} ends."), index)
        if ship.jammed_by is not None and not board.ships[ship.jammed_by].can_sense:
            ship.jammed_by = None
            table.show(index)


class Activate(CepheusProcedure, tag="activate"):
    """What a ship began last turn runs out, and its missiles arrive, before it is given orders."""

    ship: int

    def run(self, table: CepheusTable) -> None:
        board = table.board
        ship = table.board.ships[self.ship]
        board.token = self.ship
        ship.evading = ship.lined_up = ship.pool = ship.fire_control = 0
        ship.locks = []
        jammed = [index for index, other in enumerate(board.ships) if other.jammed_by == self.ship]
        for index in jammed:
            board.ships[index].jammed_by = None
        table.show(self.ship, *jammed)
        targets = dict.fromkeys(salvo.target for salvo in due(board, self.ship))
        table.then(*(Arrival(self.ship, target) for target in targets), GiveOrders(self.ship))


def initiative_to_lead(board: CepheusBoard, index: int) -> int:
    """What a ship gains by letting the turn pass. Those who do so share the lead in the next."""
    others = [board.ships[other] for other in board.in_the_fight() if other != index]
    leads = (each.initiative if each.let_pass == board.turn else each.initiative + 1 for each in others)
    return max(leads, default=board.ships[index].initiative)


class GiveOrders(CepheusProcedure, tag="give-orders"):
    ANSWERS: ClassVar[tuple[type[Order], ...]] = get_args(TurnOrder)

    ship: int

    def run(self, table: CepheusTable) -> Decision | None:
        board = table.board
        ship = table.board.ships[self.ship]
        in_danger = board.enemies(self.ship) or any(salvo.target == self.ship for salvo in board.salvos)
        if not (ship.fighting and (in_danger or board.plays_on_alone)):
            return None
        options = Options(board, self.ship, table.classes)
        return board.ask("orders", self.ship, f"{ship.name}: give the crew its orders.", options)

    def read(self, table: CepheusTable, text: str) -> TurnOrder:
        return read_order(table.board, self.ship, text)

    def obey(self, table: CepheusTable, order: TurnOrder) -> None:
        match order:
            case Delay():
                self._delay(table, self._waits_for(table, order))
            case LetTheTurnPass():
                self._delay(table, None)
            case Repeat():
                self._follow(table, carried_over(table.board, self.ship), kept=table.board.ships[self.ship].orders)
            case CrewOrders():
                self._follow(table, order, kept=lasting(order))

    def _follow(self, table: CepheusTable, orders: CrewOrders, kept: tuple[Part, ...]) -> None:
        """`kept` is what a later order to repeat will do."""
        ship = table.board.ships[self.ship]
        tasks = options_of(table.decision).tasks(orders)
        check_tasks(table.board, self.ship, tasks)
        ship.target = target_under(table.board, self.ship, orders)
        ship.orders = kept
        if not tasks:
            table.tell(events.Action(f"{ship.name} does nothing."), self.ship)
        self._carry_out(table, orders)

    def _carry_out(self, table: CepheusTable, orders: CrewOrders) -> None:
        ship = table.board.ships[self.ship]
        options = options_of(table.decision)
        staffed = options.staffed(orders)
        to_come = [task for task in staffed if task.person is None]
        for task in staffed:  # a change of post comes first, as it decides who does the rest
            if task.person is not None:
                Perform(task).run(table)
        take_up(ship, to_come)
        if table.logged:
            table.show(self.ship)
            undone = dict.fromkeys(task.action for task in options.tasks(orders) if task not in staffed)
            for action in undone:
                if action is not Verb.AVOID_COLLISION:
                    table.tell(events.Action(f"{ship.name} cannot {action}: there is nobody to do it."), self.ship)
        table.then(*map(Perform, to_come))

    def _waits_for(self, table: CepheusTable, order: Delay) -> int | None:
        """The ship that a delay lets go first, or None to let the turn pass."""
        board = table.board
        ship = table.board.ships[self.ship]
        to_come = (index for index in board.order[table.waiting(NextShips).place :] if board.ships[index].fighting)
        later = [index for index in to_come if board.ships[index].initiative < ship.initiative]
        if order.after is None:
            return next(iter(later), None)
        if order.after not in later:
            raise IllegalOrder(f"{board.ships[order.after].name} does not act on a later count this turn.")
        return order.after

    def _delay(self, table: CepheusTable, other: int | None) -> None:
        """Wait for a later ship and take its count, or with none let the turn pass."""
        board = table.board
        ship = table.board.ships[self.ship]
        if other is None:
            ship.initiative = initiative_to_lead(board, self.ship)
            ship.let_pass = board.turn
            outcome = "lets the turn pass, to lead the next"
        else:
            ship.initiative = board.ships[other].initiative
            board.order.remove(self.ship)
            board.order.insert(board.order.index(other) + 1, self.ship)
            table.waiting(NextShips).place -= 1
            outcome = f"waits for {board.ships[other].name}"
        ship.rolled = ship.initiative - ship.fleet_tactics
        table.tell(events.Action(f"{ship.name} {outcome}: its initiative is {ship.initiative}."), self.ship)
        if other is None:
            self._carry_out(table, CrewOrders())


class Perform(CepheusProcedure, tag="perform"):
    """An action that an earlier one has made impossible is dropped, and the log says why."""

    task: Task

    def run(self, table: CepheusTable) -> None:
        board = table.board
        task = self.task
        action = ACTIONS[self.task.action]
        ship = board.ships[task.ship]
        if not ship.fighting:
            return
        gone = task.target is not None and not board.is_prize(task.ship, task.target)
        reason = "the target is out of the fight" if gone else action.barred(board, task)
        if not reason:
            action.perform(table, task)
        elif not task.automatic:
            table.tell(events.Action(f"{ship.name} cannot {task.action}: {reason}."), task.ship)
        if task.action in _MOVES:
            _release_links(table)
