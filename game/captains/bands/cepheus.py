"""The Cepheus captain: it picks its range, uses its crew, and runs when it is losing."""

from collections.abc import Sequence

from game.captains import people
from game.engine.orders import Order, Surrender
from game.engine.view import ActingView
from game.rules.bands.cepheus.actions import may_order
from game.rules.bands.cepheus.advice import firepower, without_the_hopeless
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.boarding import marines
from game.rules.bands.cepheus.choices import Options, options_of
from game.rules.bands.cepheus.engineering import repairable
from game.rules.bands.cepheus.orders import FIRE, RELOAD, REPAIR, CrewOrders, Part, Verb
from game.rules.bands.cepheus.reactions import Threat
from game.rules.bands.cepheus.sheet import DISABLED
from game.rules.bands.cepheus.weapons import ADJACENT, BANDS, DISTANT, MEDIUM
from game.rules.offers import offers_of

CAUTION = 0.6  # hits taken, against hits dealt
HOPELESS = 8  # how many times longer it would take to win than to lose
MOST_TARGETS = 6
WANTED = 4  # the weight of an enemy that an objective turns on
OUT_OF_REACH = -9  # the worth of a range at which the guns do nothing

EVADE = Part(Verb.EVADE)
LINE_UP = Part(Verb.LINE_UP)
DOCK = Part(Verb.DOCK)
BOARD = Part(Verb.BOARD)
JUMP = Part(Verb.JUMP)
GET_FREE = (Part(Verb.UNDOCK), Part(Verb.BREAK_PURSUIT))
SENSOR_WORK = (Part(Verb.JAM_MISSILES), Part(Verb.RESTORE_COMMS), Part(Verb.LOCK))


class Plan:
    """One ship's orders for a turn, built up a part at a time."""

    def __init__(self, options: Options) -> None:
        self.options = options
        self.board = board = options.board
        self.index = index = options.ship
        self.ship = board.ships[index]
        self._firepower: dict[tuple[int, int], list[float]] = {}
        self.enemies = sorted(board.enemies(index), key=lambda enemy: board.gap(index, enemy))[:MOST_TARGETS]
        self.target = self._choose_target()
        self.parts: list[Part] = []

    @property
    def orders(self) -> CrewOrders:
        return CrewOrders(tuple(self.parts), self.target)

    def firepower(self, ship: int, target: int) -> list[float]:
        if (hits := self._firepower.get((ship, target))) is None:
            hits = self._firepower[ship, target] = firepower(self.board, ship, target)
        return hits

    def _choose_target(self) -> int | None:
        """The enemy that fire is concentrated on, if the guns can harm it from here, or else the most worth while."""
        chosen = self.board.concentrated_on(self.ship.side)
        if chosen is not None and self.firepower(self.index, chosen)[self.board.band(self.index, chosen)]:
            return chosen
        return self.enemies[0] if len(self.enemies) == 1 else max(self.enemies, key=self._worth, default=None)

    def _is_to_be_captured(self, enemy: int) -> bool:
        return bool(self.board.goals and self.board.goals_naming(self.ship.side, enemy, "capture"))

    def _worth(self, enemy: int) -> float:
        board = self.board
        other = board.ships[enemy]
        band = board.band(self.index, enemy)
        dealt = self.firepower(self.index, enemy)
        harm = max(dealt[band], dealt[MEDIUM])
        in_their_goals = any(enemy in goal.ships and goal.side != self.ship.side for goal in board.goals)
        if in_their_goals or board.goals_naming(self.ship.side, enemy, "destroy", "disable", "capture"):
            weight: float = WANTED
        else:
            weight = 0.3 + self.firepower(enemy, self.index)[band]
        return (0.01 + harm) * weight / (other.hull + other.structure) / (1 + 0.1 * band)

    def _add(self, *choices: Part) -> bool:
        """Add the first choice that is legal."""
        for part in choices:
            if may_order(self.board, self.index, part, self.target):
                self.parts.append(part)
                return True
        return False

    def _add_if_free(self, *jobs: Sequence[Part]) -> None:
        """Add the first legal choice for each job, but only if whoever does it has no other task."""
        added = [self.parts[-1] for choices in jobs if self._add(*choices)]
        while added:
            tasks = self.options.staffed(self.orders)
            busy = [task.hand.person for task in tasks if task.hand]
            if len(set(busy)) == len(busy):
                return
            strained = [task.action for task in tasks if task.hand and busy.count(task.hand.person) > 1]
            dropped = next((part for part in reversed(added) if part.verb in strained), None)
            if dropped is None:
                return
            added.remove(dropped)
            self.parts.remove(dropped)

    def order(self) -> CrewOrders | Surrender:
        """The plan, less any action that could not succeed."""
        order = self._draw_up()
        if isinstance(order, Surrender):
            return order
        return without_the_hopeless(self.board, self.index, order, self.options.staffed(order))

    def _draw_up(self) -> CrewOrders | Surrender:
        ship = self.ship
        target = self.target
        if target is None:
            self._act_alone()
            return self.orders
        dealt = self.firepower(self.index, target)
        taken = self.firepower(target, self.index)
        prize = self._is_to_be_captured(target) and bool(marines(ship))
        running = self.board.is_leaving(self.index) or (not prize and self._losing(target, max(dealt), max(taken)))
        if running and not self._run() and not (max(dealt) or self._has_friends() or repairable(ship)):
            return Surrender()
        if prize:
            for part in (Part(Verb.RANGE, BANDS[ADJACENT]), DOCK, BOARD):
                self._add(part)
        elif not running:
            self._add(Part(Verb.RANGE, BANDS[self._best_band(target, dealt, taken)]))
        if not (prize and self._is_softened(target)):
            if ship.spent:
                self._add(RELOAD)
            self._add(FIRE)
        self._repair()
        if craft := self._strike_craft():
            self._add(Part(Verb.LAUNCH, craft[0].lower()))
        self._use_the_crew(target, running)
        return self.orders

    def _strike_craft(self) -> list[str]:
        """The classes of the craft aboard that could join the fight."""
        return [name for name, count in self.ship.craft.items() if count and self.options.classes[name].can_attack]

    def _act_alone(self) -> None:
        """With no enemy here, a ship leaves, unless it has won and has only the last missiles to survive."""
        if self.board.plays_on_alone:
            self._run()
        else:
            self._add(EVADE)
            self._add_if_free([Part(Verb.JAM_MISSILES)])

    def _is_softened(self, prize: int) -> bool:
        return self.board.ships[prize].health < 0.9 or self.board.band(self.index, prize) == ADJACENT

    def _repair(self) -> None:
        jobs = len(repairable(self.ship))
        if JUMP in self.parts:
            jobs -= 1
        if jobs > 0:
            self.parts += [REPAIR] * min(jobs, len(self.ship.at_post("engineer")))

    def _use_the_crew(self, target: int, running: bool) -> None:
        if len(self.ship.crew) > 1 and DOCK not in self.parts:
            self._fly(LINE_UP if not running and self._attacks(target) else EVADE)
        helped = "security" if BOARD in self.parts else "gunner"
        self._add_if_free([Part(Verb.COORDINATE, "navigator" if running else helped)], SENSOR_WORK)

    def _fly(self, otherwise: Part) -> None:
        """The pilot's first care is to get free of a ship that is docked with it, or is pursuing it."""
        held = self.ship.docked is not None or self.board.pursuers(self.index)
        self._add(*(GET_FREE if held else ()), otherwise)

    def _attacks(self, target: int) -> bool:
        """Whether the pilot does better to help the guns than to evade."""
        band = self.board.band(self.index, target)
        return self.firepower(self.index, target)[band] > self.firepower(target, self.index)[band]

    def _best_band(self, target: int, dealt: list[float], taken: list[float]) -> int:
        now = self.board.band(self.index, target)

        worth = [
            (dealt[band] - CAUTION * taken[band] if dealt[band] else OUT_OF_REACH) - 0.02 * abs(band - now)
            for band in range(DISTANT)
        ]
        return worth.index(max(worth))

    def _has_friends(self) -> bool:
        return any(ship.fighting and ship.side == self.ship.side and ship is not self.ship for ship in self.board.ships)

    def _losing(self, target: int, dealt: float, taken: float) -> bool:
        ship = self.ship
        other = self.board.ships[target]
        if not dealt:
            mending = DISABLED in repairable(ship).values() and ship.at_post("engineer")
            return not (mending or self._has_friends() or self._strike_craft()) or ship.health < 0.4
        to_win = (other.hull + other.structure) / dealt
        to_lose = (ship.hull + ship.structure) / max(taken, 1e-9)
        return ship.health < 0.4 and to_win > HOPELESS * to_lose and not self._has_friends()

    def _run(self) -> bool:
        """Add the orders to flee, and say whether there is any way out."""
        board = self.board
        jumping = board.turn >= board.clear_to_jump and self._add(JUMP)
        plotting = not jumping and board.turn >= board.clear_to_jump - 3 and self._add(Part(Verb.PLOT_JUMP))
        flying = not plotting and self.ship.thrust > 0 and self._add(Part(Verb.RANGE, "escape"))
        return jumping or plotting or flying or self.ship.jump_plotted is not None


class CadetsPlan(Plan):
    """It keeps the range that it finds while the guns can reach."""

    def _best_band(self, target: int, dealt: list[float], taken: list[float]) -> int:
        now = self.board.band(self.index, target)
        return now if now < DISTANT and dealt[now] > max(dealt) / 3 else super()._best_band(target, dealt, taken)

    def _use_the_crew(self, target: int, running: bool) -> None:
        """It leaves the pilot, the captain and the sensors idle."""


class CepheusCaptain:
    plan = Plan
    seasoned = True

    def decide(self, view: ActingView[CepheusBoard]) -> Order:
        decision = view.decision
        if decision.kind in people.KINDS:
            return people.order_for_people(view, self.seasoned)
        if decision.kind == Threat.KIND:
            return offers_of(decision).legal[-1].order
        return self.plan(options_of(decision)).order()


class CepheusCadet(CepheusCaptain):
    plan = CadetsPlan
    seasoned = False
