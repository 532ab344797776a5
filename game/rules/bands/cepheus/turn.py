"""The sequence of play: surprise and initiative once, then each turn every ship acts, highest first."""

from game.engine import events
from game.engine.board import Decision, Status
from game.engine.victory import judge
from game.rules.bands.cepheus.board import CepheusBoard, CepheusProcedure, CepheusTable
from game.rules.bands.cepheus.casualties import wake
from game.rules.bands.cepheus.damage import ResolveHits
from game.rules.bands.cepheus.engineering import release_craft
from game.rules.bands.cepheus.helm import OUTRUN
from game.rules.bands.cepheus.missiles import Arrival, due
from game.rules.bands.cepheus.orders import ACTIONS, Orders, carried_over, lasting, read_order, staff
from game.rules.bands.cepheus.reactions import reactions_for
from game.rules.bands.cepheus.scenario import CepheusScenario
from game.rules.bands.cepheus.tasks import COMPUTER, Hand, Task, check
from game.rules.bands.cepheus.weapons import BANDS, SHORT, TURN_SECONDS
from game.rules.boarding.body import DEX, characteristic_dm

AMBUSH, SURPRISE_MARGIN, HASTE = 12, 3, 2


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
    board, ship = table.board, table.board.ships[index]
    fastest = all(ship.design.thrust > board.ships[enemy].thrust for enemy in board.enemies(index))
    roll = table.roll(index, 2, "initiative", {"thrust": int(fastest)})
    ship.rolled = ship.initiative = roll.total
    table.tell(events.Initiative(f"{ship.name} rolls initiative {roll.total}.", roll), index)


class Encounter(CepheusProcedure, tag="encounter"):
    aggressor: int | None

    def run(self, table: CepheusTable) -> None:
        board = table.board
        board.phase = "initiative"
        fleets = [[n for n, ship in enumerate(board.ships) if ship.side == side] for side in range(len(board.sides))]
        aggressor = self._surprise(table, fleets) if self.aggressor is None else self.aggressor
        for index, ship in enumerate(board.ships):
            if ship.side == aggressor:
                dm = max((characteristic_dm(ship.crew[pilot].score(DEX)) for pilot in ship.at_post("pilot")), default=0)
                ship.rolled = ship.initiative = AMBUSH + dm
                table.tell(events.Surprise(f"{ship.name} has surprise, and initiative {ship.rolled}."), index)
            else:
                roll_initiative(table, index)
        for fleet in fleets:
            self._tactics(table, fleet)
        table.then(Turn())

    def _surprise(self, table: CepheusTable, fleets: list[list[int]]) -> int | None:
        totals, board = [], table.board
        for side, fleet in enumerate(fleets):
            captains = [board.ships[n].crew[each] for n in fleet for each in board.ships[n].at_post("captain")]
            skill = max((max(0, each.skills.get("tactics", each.other_skills)) for each in captains), default=0)
            roll = table.roll(fleet[0], 1, "surprise", {"tactics": skill})
            totals.append(roll.total)
            table.tell(events.Initiative(f"{board.sides[side]} rolls {roll.total} for surprise.", roll), fleet[0])
        best, *rest = sorted(totals, reverse=True)
        return totals.index(best) if rest and best - rest[0] >= SURPRISE_MARGIN else None

    def _tactics(self, table: CepheusTable, fleet: list[int]) -> None:
        """The check is optional, so a fleet's best captain makes it only if it gains on average."""
        ships = table.board.ships
        checks = [
            (check(ships[n], Hand(each), "fleet tactics", "tactics"), n)
            for n in fleet
            for each in ships[n].at_post("captain")
        ]
        best = max(checks, key=lambda each: each[0].bonus, default=None)
        if best and best[0].bonus >= 1:
            roll = table.attempt(best[1], best[0])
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
        table.begin_turn("action")
        for index in board.in_the_fight():
            for craft in release_craft(table, index):
                roll_initiative(table, craft)
        for index in board.in_the_fight():
            ship = board.ships[index]
            ship.hasty = ship.standing.haste == "on"
            ship.initiative = (
                ship.rolled + ship.fleet_tactics * (ship.jammed_by is None) + ship.rallied + HASTE * ship.hasty
            )
            ship.reactions, ship.rallied = reactions_for(ship.initiative), 0
            ship.fuel = round(max(0.0, ship.fuel - ship.leak * TURN_SECONDS / 3600), 1)
        acting = [index for index, ship in enumerate(board.ships) if ship.fighting or due(board, index)]
        board.order = sorted(acting, key=lambda index: _rank(board, index), reverse=True)
        table.show(*acting)
        table.then(NextShips())


class NextShips(CepheusProcedure, tag="next-ships"):
    """The next ship acts, with any that tie with it: none of their hits count until all have."""

    place: int = 0

    def run(self, table: CepheusTable) -> None:
        board = table.board
        _release_links(table)
        if self.place == len(board.order):
            board.token = None
            for index in board.in_the_fight():
                wake(table, index)
            judge(table)
            table.then(Turn())
            return
        rank, together = _rank(board, board.order[self.place]), []
        while self.place < len(board.order) and _rank(board, board.order[self.place]) == rank:
            together.append(Activate(board.order[self.place]))
            self.place += 1
        table.then(*together, ResolveHits(), self)


def _release_links(table: CepheusTable) -> None:
    """Docking, pursuit and jamming end when a ship goes, and pursuit also when it is outrun."""
    board = table.board
    for index in board.in_the_fight():
        ship, ships = board.ships[index], board.ships
        before = ship.docked, ship.pursuing, ship.jammed_by
        if ship.docked is not None and (not board.is_prize(index, ship.docked) or board.gap(index, ship.docked)):
            ship.docked = None
        if (prey := ship.pursuing) is not None and (
            board.band(index, prey) > SHORT or ships[prey].speed - ship.speed >= OUTRUN
        ):
            ship.pursuing = None
        if ship.jammed_by is not None and not ships[ship.jammed_by].fighting:
            ship.jammed_by = None
        if before != (ship.docked, ship.pursuing, ship.jammed_by):
            table.show(index)


class Activate(CepheusProcedure, tag="activate"):
    """What a ship began last turn runs out, and its missiles arrive, before it is given orders."""

    ship: int

    def run(self, table: CepheusTable) -> None:
        board, ship = table.board, table.board.ships[self.ship]
        board.token = self.ship
        ship.evading = ship.lined_up = ship.pool = 0
        ship.locks = []
        jammed = [index for index, other in enumerate(board.ships) if other.jammed_by == self.ship]
        for index in jammed:
            board.ships[index].jammed_by = None
        table.show(self.ship, *jammed)
        targets = dict.fromkeys(salvo.target for salvo in due(board, self.ship))
        table.then(*(Arrival(self.ship, target) for target in targets), GiveOrders(self.ship))


class GiveOrders(CepheusProcedure, tag="give-orders"):
    ship: int

    def run(self, table: CepheusTable) -> Decision | None:
        board, ship = table.board, table.board.ships[self.ship]
        if not (ship.fighting and (board.enemies(self.ship) or board.plays_on_alone)):
            return None
        return board.ask("orders", self.ship, f"{ship.name}: give the crew its orders.", Orders(board, self.ship))

    def obey(self, table: CepheusTable, order: str) -> None:
        board, ship = table.board, table.board.ships[self.ship]
        if order == "delay":
            self._delay(table)
            return
        standing = ship.orders if order == "repeat" else lasting(order)
        if order == "repeat":
            order = ", ".join(carried_over(board, self.ship)) or "pass"
        ship.target, tasks = read_order(board, self.ship, order)
        ship.orders = standing
        if all(task.action != "pursue" for task in tasks):
            ship.pursuing = None
        if all(task.action != "range" for task in tasks):
            ship.wanted_range = None
        for task in tasks:  # a change of post comes first, as it decides who does the rest
            if task.action == "post":
                Perform(task).run(table)
        tasks = staff(board, self.ship, [task for task in tasks if task.action != "post"])
        unmanned = sum(task.action == "fire" and task.hand == Hand(COMPUTER) for task in tasks)
        ship.fire_control = ship.design.software.fire_control - unmanned
        table.tell(events.Action("" if tasks else f"{ship.name} does nothing."), self.ship)
        table.then(*map(Perform, tasks))

    def _delay(self, table: CepheusTable) -> None:
        """Wait for the next ship and take its count. Whoever waits past the last leads the next turn."""
        board, ship, rest = table.board, table.board.ships[self.ship], table.waiting(NextShips)
        later = [index for index in board.order[rest.place :] if board.ships[index].initiative < ship.initiative]
        others = (board.ships[index].initiative for index in board.in_the_fight() if index != self.ship)
        count = board.ships[later[0]].initiative if later else max(others, default=ship.initiative) + 1
        ship.rolled, ship.initiative = ship.rolled + count - ship.initiative, count
        if later:
            board.order.remove(self.ship)
            board.order.insert(board.order.index(later[0]) + 1, self.ship)
            rest.place -= 1
        outcome = f"waits for {board.ships[later[0]].name}" if later else "lets the turn pass, to lead the next"
        table.tell(events.Action(f"{ship.name} {outcome}: its initiative is {count}."), self.ship)


class Perform(CepheusProcedure, tag="perform"):
    """An action that an earlier one has made impossible is dropped."""

    task: Task

    def run(self, table: CepheusTable) -> None:
        board, action = table.board, ACTIONS[self.task.action]
        target = None if self.task.target is None else board.ships[self.task.target]
        gone = target is not None and not (target.fighting or target.status is Status.DISABLED)
        if board.ships[self.task.ship].fighting and not gone and not action.barred(board, self.task):
            action.perform(table, self.task)
