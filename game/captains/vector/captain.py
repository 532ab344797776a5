"""The vector game's captain: it closes, brakes in time, brings its guns to bear and follows its objectives."""

from dataclasses import replace
from enum import Enum, auto

import numpy as np
from msgspec import structs

from game.captains import people
from game.captains.vector.autopilot import rest_gap
from game.captains.vector.duel import (
    NIMBLE,
    Duel,
    Encounter,
    Outlook,
    after_the_best_answer,
    encounter,
    for_every_row,
)
from game.captains.vector.guessing import against_likely_plots
from game.captains.vector.melee import Melee, Stance, is_a_melee
from game.captains.vector.ramming import contact, ramming_scores, rams
from game.captains.vector.routes import Route
from game.captains.vector.safety import safest
from game.captains.vector.targets import WANTED, locks_on, named, quarry, spared, wanted
from game.engine.objectives import Goal, Objective
from game.engine.orders import Order, Surrender
from game.engine.view import ActingView
from game.rules.vector.aboard import marines
from game.rules.vector.attack import Volley, Volleys, concentrated_volley
from game.rules.vector.board import VectorBoard
from game.rules.vector.classes import Gun
from game.rules.vector.courses import open_goals
from game.rules.vector.foresight import Exchange, exchange, missile_threat
from game.rules.vector.gunnery import Aim, aim
from game.rules.vector.missiles import ACCELERATION, FUEL
from game.rules.vector.movement import MoveTogether, lay_plot
from game.rules.vector.orders import FireOrder, HoldFire, Launch, Options, PlotOrder
from game.rules.vector.sheet import FIRST_MOUNT
from game.space.hexes import Floats, length
from game.space.reach import Plots, Reach

VOLLEY = 500  # scores are in units of this much damage, where nobody has guns
STATION_KEEPING = 0.03  # a hex of error in range, against the best volley
APPROACH_EFFORT = 0.7  # the share of its drive with which it plans to brake for an enemy
EAGERNESS = 0.0013  # what each hex from its standoff costs, in volleys, for each turn that it has waited too long
HURRIED = 4  # with friends about, it acts as if it had waited so many more turns
URGENT = 10  # and with objectives, always so many too long
GATHERING = 0.5  # what each lock of its side adds to the worth of a target
SPREAD_IN_A_MELEE = 61  # of marker shifts
SPREAD_FOR_A_BLIND_SPOT = 400
SOUND_PRIZE = 0.7  # the share of its hull above which a prize can bear an aimed shot
MISSILE_RANGE = 18


class Motive(Enum):
    """Why an order was chosen, for a hint to put into words."""

    FIGHT = auto()
    OBJECTIVE = auto()
    FLEE = auto()
    DOCK_WITH_THE_PRIZE = auto()
    KEEP_ON_COURSE = auto()  # to wreck the ship
    RAM = auto()
    DISARMED = auto()
    MISSILE_CAN_ARRIVE = auto()
    MISSILE_CANNOT_ARRIVE = auto()
    KEEP_THE_TURRETS = auto()
    BEST_TARGET = auto()
    SILENCE_THE_PRIZE = auto()
    SPARE_THE_PRIZE = auto()
    WORTH_A_TRY = auto()
    KEEP_THE_POINT = auto()


Chosen = tuple[Order, Motive]


class VectorCaptain:
    plotting_first = Outlook(taken=1.1, next_dealt=0.25, next_taken=0.4, standoff=2.2)
    plotting_last = Outlook(taken=1, next_dealt=0, next_taken=0, standoff=1)
    with_objectives = Outlook(taken=0.7, next_dealt=0.8, next_taken=0.2, standoff=0.5)
    """Each standoff is in lengths of the ship's short range."""
    in_a_melee = Stance(
        watched=2, taken=1.9, doubtful_taken=0.8, doubtful_dealt=0.6, standoff=1, doubtful_standoff=1.75
    )
    in_a_melee_with_objectives = structs.replace(in_a_melee, doubtful_taken=0.5, next_dealt=0.35, next_taken=0.3)
    boldness = 1.0  # how far it trusts its reading of the fire, against keeping station
    unreadable = 0.02  # in volleys: how far it strays from its best plot when plots are secret
    patience = 8  # the turns for which it is content to wait for an opening
    spread = 31  # of marker shifts, for each ship
    search = 3, 4  # the width and depth of a route search
    whim = 0.1  # in turns: how loosely it judges routes
    seasoned = True

    def decide(self, view: ActingView[VectorBoard]) -> Order:
        if view.decision.kind in people.KINDS:
            return people.order_for_people(view, self.seasoned)
        order, _motive = self.choose(as_foreseen(view))
        return order

    def choose(self, view: ActingView[VectorBoard]) -> Chosen:
        options = view.decision.options
        if isinstance(options, Reach):
            return self.plot(view, options)
        if isinstance(options, Volleys):
            return self.fire(view.board, view.decision.ship, options)
        assert isinstance(options, Options)
        return options.orders[1], Motive.WORTH_A_TRY

    def worth(self, board: VectorBoard, index: int, volley: Volley) -> float:
        """It gathers its side's fire: on an enemy that is hurt already, and that its friends have locked."""
        gathered = 1 + GATHERING * locks_on(board, volley.target, board.ships[index].side)
        worth = volley.average_harm() * gathered / (0.2 + volley.aim.target.health)
        return WANTED * worth if board.goals and wanted(board, index, volley.target) else worth

    def is_worth_a_missile(self, sight: Aim) -> bool:
        return sight.range + 2 * sight.crossing <= MISSILE_RANGE + 2

    def fire(self, board: VectorBoard, index: int, options: Volleys) -> Chosen:
        """A missile if it could arrive, then the guns. Turrets hold their fire for missiles that are close."""
        ship = board.ships[index]
        chosen = board.concentrated_on(ship.side)
        for target in sorted(options.launches, key=lambda each: each != chosen):
            if self.is_worth_a_missile(aim(board, index, target)) and not spared(board, index, target):
                return Launch(target), Motive.MISSILE_CAN_ARRIVE
        points = ship.tactics if self.seasoned else 0
        volleys = [each for each in options.volleys if not (board.goals and spared(board, index, each.target))]
        if not volleys:
            return _at_a_prize(board, index, options, points)
        if chosen is not None and (concentrated := concentrated_volley(board, index, volleys)):
            volleys = [concentrated]
        volley = volleys[0] if len(volleys) == 1 else max(volleys, key=lambda each: self.worth(board, index, each))
        if board.missiles and _missile_is_close(board, index):
            free = [gun for gun in volley.guns if not _is_better_kept(volley, ship.design.guns[gun])]
            if len(free) < len(volley.guns):
                return FireOrder(volley.target, free[0], points=points) if free else HoldFire(), Motive.KEEP_THE_TURRETS
        return FireOrder(volley.target, points=points), Motive.BEST_TARGET

    def plot(self, view: ActingView[VectorBoard], reach: Reach) -> Chosen:
        board = view.board
        index = view.decision.ship
        ship = board.ships[index]
        enemy = quarry(board, index)
        goals = open_goals(board, index) if board.goals else []
        fleeing = not goals and board.boundary is not None and board.is_routed(index)
        if fleeing:
            goals = [Goal(ship.side, Objective("escape"), "", [index], 1)]
        if ship.aboard and (chosen := self._for_those_aboard(board, index, reach)):
            return chosen
        if ship.disarmed and not (board.ramming or board.goals):
            return Surrender(), Motive.DISARMED
        scores = self.weigh(view, reach, enemy, stays=not goals)
        if board.secret_plotting and not (enemy is not None and board.ships[enemy].plotted):
            scores += self.unreadable * _wobble(view, reach)
        row = None
        if goals:
            preference = np.clip(scores, -1, 1) * 0.5 + self.whim * _wobble(view, reach)
            row = Route(board, index, goals[0], *self.search).best_row(preference)
        motive = Motive.FLEE if fleeing else Motive.OBJECTIVE
        if row is None:
            motive = Motive.FIGHT
            row = safest(board, index, reach, scores)
        if enemy is None:
            return PlotOrder(reach.steps(row)), motive
        return _with_declarations(board, index, enemy, reach, row), Motive.RAM if rams(board, index) else motive

    def _for_those_aboard(self, board: VectorBoard, index: int, reach: Reach) -> Chosen | None:
        """Dock with a prize so that the marines can cross, or keep a ship that is to be wrecked on its course."""
        if index in named(board, index, "destroy"):
            return PlotOrder(), Motive.KEEP_ON_COURSE
        prize = next((each for each in named(board, index, "capture") if each in board.enemies(index)), None)
        if prize is None or not marines(board.ships[index]):
            return None
        docking = Goal(0, Objective("dock", target=board.ships[prize].name), "", [index], 1)
        row = Route(board, index, docking, *self.search).best_row(np.zeros(len(reach))) or 0
        order = PlotOrder(reach.steps(row), board=prize if board.range(index, prize) == 0 else None)
        return order, Motive.DOCK_WITH_THE_PRIZE

    def weigh(self, view: ActingView[VectorBoard], reach: Reach, enemy: int | None, stays: bool) -> Floats:
        """A score for each plot, in units of the best volley. A ship that `stays` also minds its range."""
        board = view.board
        index = view.decision.ship
        if enemy is None:
            scores = np.zeros(len(reach))
        elif rams(board, index):
            scores = ramming_scores(board, index, enemy, reach) / VOLLEY
        else:
            scores = self._against(view, reach, enemy, stays)
        if board.missiles:
            scores -= missile_threat(board, index, reach) * (0.7 * self.boldness / VOLLEY)
        return scores

    def _against(self, view: ActingView[VectorBoard], reach: Reach, enemy: int, stays: bool) -> Floats:
        board = view.board
        index = view.decision.ship
        duel = Duel.between(board.ships[index], board.ships[enemy])
        volley = max(duel.ours.best, duel.theirs.best)
        if not (volley or board.ships[index].missiles):
            return np.zeros(len(reach))
        at = encounter(board, index, enemy)
        play = reach.shifts.radius + (0 if at.settled else at.theirs.shifts.radius)
        in_reach = length(*at.marker) - play < duel.beyond
        in_volleys = self.boldness / (volley or VOLLEY)
        minds_its_approach = bool(board.goals) or not in_reach or not duel.ours.best
        if self.seasoned and is_a_melee(board) and not _has_eyes_for_one(board, index, enemy, at):
            stance = self.in_a_melee_with_objectives if board.goals else self.in_a_melee
            plots = self.plots_in_a_melee(duel, at)
            melee = Melee(board, index, enemy, stance, stays)
            scores = for_every_row(reach, plots.rows, melee.worth(duel, at, plots, self.fire_with) * in_volleys)
            if melee.station and melee.station.follows and duel.ours.best:
                minds_its_approach = False
        elif in_reach:
            scores = self.trade(view, duel, at, enemy, stays) * in_volleys
        else:
            scores = np.zeros(len(reach))
        if stays and minds_its_approach:
            gap, run = rest_gap(reach, at.marker, at.velocity, APPROACH_EFFORT)
            care = STATION_KEEPING / 3 if in_reach and duel.ours.best else STATION_KEEPING
            scores -= care * (abs(gap - _standoff(board, index, duel)) + 0.3 * run.speed)
        return scores

    def outlook(self, board: VectorBoard, duel: Duel, at: Encounter) -> Outlook:
        """The longer a fight goes on, the more it wants to close. An objective will not wait at all."""
        if board.goals:
            outlook = self.with_objectives
            waited = URGENT
        else:
            outlook = self.plotting_last if at.settled else self.plotting_first
            waited = board.turn - self.patience + (HURRIED if is_a_melee(board) else 0)
        pull = EAGERNESS * max(0.1, waited) * duel.ours.best
        return structs.replace(outlook, standoff=outlook.standoff * duel.ours.point_blank, pull=pull)

    def trade(self, view: ActingView[VectorBoard], duel: Duel, at: Encounter, enemy: int, stays: bool) -> Floats:
        """What each plot gains in fire, this turn and next. Under secret plotting it guesses, and cannot be read."""
        board = view.board
        index = view.decision.ship
        outlook = self.outlook(board, duel, at)
        if not stays or at.settled:
            dealt, taken = duel.exchange(board, index, enemy, at.ours)
            return dealt - outlook.taken * taken + duel.prospects(at, at.ours, outlook)
        if board.secret_plotting:
            return for_every_row(at.ours, *against_likely_plots(duel, at, self.spread, outlook, view.dice.random))
        return for_every_row(at.ours, *after_the_best_answer(duel, at, self.spread, outlook))

    def plots_in_a_melee(self, duel: Duel, at: Encounter) -> Plots:
        """A ship that turns slowly has a blind spot, which is worth a closer search."""
        is_unwieldy = at.theirs.budgets.manoeuvre < NIMBLE
        return duel.likely_plots(at, SPREAD_FOR_A_BLIND_SPOT if is_unwieldy else SPREAD_IN_A_MELEE)

    def fire_with(self, board: VectorBoard, index: int, enemy: int, duel: Duel, plots: Plots) -> Exchange:
        """An enemy that has yet to plot is taken to coast, and to turn its guns on."""
        return duel.exchange(board, index, enemy, plots)


def as_foreseen(view: ActingView[VectorBoard]) -> ActingView[VectorBoard]:
    """With the secret plots that the side's telepaths have read laid on a copy of the board."""
    if not (view.decision.hidden and any(view.side in ship.read_by for ship in view.board.ships)):
        return view
    fork = view.fork(0)
    board: VectorBoard = fork.board
    for plotted in fork.waiting(MoveTogether).plots:
        if view.side in board.ships[plotted.ship].read_by:
            lay_plot(board, plotted)
    return replace(view, board=board)


def _has_eyes_for_one(board: VectorBoard, index: int, enemy: int, at: Encounter) -> bool:
    """Whether a ship in a melee flies as in a duel: to chase a runner, or against an only enemy who has yet to plot."""
    if board.goals:
        return bool(open_goals(board, enemy))
    return not at.settled and len(board.enemies(index)) == 1


class VectorCadet(VectorCaptain):
    """It flies as safely as a captain, but only roughly judges a shot, ignores return fire and wastes its tactics."""

    search = 1, 3
    whim = 0.3
    seasoned = False

    def trade(self, view: ActingView[VectorBoard], duel: Duel, at: Encounter, enemy: int, stays: bool) -> Floats:
        doubt = min(2, view.board.fleet.acceleration.item(enemy))
        guess = view.pick(range(-doubt, doubt + 1)), view.pick(range(-doubt, doubt + 1))
        closing = Outlook(0, 0, 0, duel.ours.point_blank, STATION_KEEPING * duel.ours.best / 2)
        dealt, _ = duel.exchange(view.board, view.decision.ship, enemy, at.ours, guess)
        return dealt + duel.prospects(at, at.ours, closing)


def _standoff(board: VectorBoard, index: int, duel: Duel) -> int:
    """The range at which a ship would like to come to rest."""
    if board.ships[index].missiles:
        return MISSILE_RANGE - 6
    holding_out = any(goal.objective.kind == "survive" and index in goal.ships for goal in board.goals)
    if holding_out or not duel.ours.best:
        return duel.theirs.beyond + 6
    return duel.ours.point_blank - 1 if board.goals else 2 * duel.ours.point_blank


def _wobble(view: ActingView[VectorBoard], reach: Reach) -> Floats:
    """A number from −1 to 1 for each plot, different every time."""
    cycles = np.arange(len(reach)) * view.dice.random()
    phase = cycles - np.rint(cycles)
    wobble: Floats = phase * (8 - 16 * abs(phase))  # nearly a sine, which would differ between computers
    return wobble


def _at_a_prize(board: VectorBoard, index: int, options: Volleys, points: int) -> Chosen:
    """With nothing else to fire at, it aims for a prize's guns until its own people are aboard."""
    for volley in options.volleys:
        prize = volley.aim.target
        boarded = prize.has_aboard(board.ships[index].side)
        mounts = [FIRST_MOUNT + gun for gun in prize.working_guns()]
        if mounts and not boarded and prize.health > SOUND_PRIZE and volley.aimed_for(mounts[0]).guns:
            return FireOrder(volley.target, part=mounts[0], points=points), Motive.SILENCE_THE_PRIZE
    prizes = options.volleys or any(spared(board, index, target) for target in options.launches)
    return HoldFire(), Motive.SPARE_THE_PRIZE if prizes else Motive.MISSILE_CANNOT_ARRIVE


def _is_better_kept(volley: Volley, gun: Gun) -> bool:
    """Whether a gun is a turret that would do more good against a missile."""
    return gun.mount == "turret" and volley.aim.average_of([gun]) <= VOLLEY / 4


def _missile_is_close(board: VectorBoard, index: int) -> bool:
    q, r = board.fleet.marker_of(index)
    return any(
        each.target == index and length(each.marker[0] - q, each.marker[1] - r) <= ACCELERATION + FUEL // 2
        for each in board.missiles
    )


def _with_declarations(board: VectorBoard, index: int, enemy: int, reach: Reach, row: int) -> PlotOrder:
    ship = board.ships[index]
    sand = False
    if ship.sand:
        dealt, taken = exchange(board, index, enemy, reach)
        sand = bool(taken[row] > VOLLEY / 8 + 1.5 * dealt[row])
    ramming = rams(board, index) and contact(board, index, enemy, reach)[row]
    return PlotOrder(reach.steps(row), sand=sand, deploy=any(ship.craft.values()), ram=enemy if ramming else None)
