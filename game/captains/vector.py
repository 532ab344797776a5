"""The vector game's captain: it closes, brakes in time, brings its guns to bear and follows its objectives."""

import numpy as np

from game.captains.autopilot import point_of_rest, rest_gap, spread
from game.captains.duel import EVEN, Answers, Duel, Encounter, Outlook, encounter
from game.captains.routes import Route, advance, can_survive, state_of
from game.engine.objectives import Goal, Objective
from game.engine.orders import Order, Surrender
from game.engine.view import ActingView
from game.rules.boarding.deeds import RESOLVE
from game.rules.boarding.squads import SquadOrder
from game.rules.vector.aboard import marines
from game.rules.vector.attack import Volley, Volleys
from game.rules.vector.board import VectorBoard
from game.rules.vector.contact import IMPACT
from game.rules.vector.courses import open_goals
from game.rules.vector.foresight import crashes, exchange, missile_threat
from game.rules.vector.gunnery import aim
from game.rules.vector.missiles import ACCELERATION, FUEL, in_contact
from game.rules.vector.orders import FireOrder, HoldFire, Launch, Options, PlotOrder
from game.rules.vector.sheet import VectorShip
from game.space.hexes import Floats, Ints, length
from game.space.reach import Reach

VOLLEY = 500  # scores are in units of this much damage, where nobody has guns
STATION_KEEPING = 0.03  # a hex of error in range, against the best volley
APPROACH_EFFORT = 0.7  # the share of its drive with which it plans to brake for an enemy
BRAKING_EFFORT = 0.9  # and for the boundary
BOUNDARY_MARGIN = 1
EAGERNESS = 0.0013  # what each hex from its standoff costs, in volleys, for each turn that it has waited too long
CROWDED = 14  # with more than two ships, it acts as if it had waited so many more turns
URGENT = 10  # and with objectives, always so many too long
LIKELY_GUESSES = 8  # at a secret plot
SHORTLIST = 120
MISSILE_RANGE = 18


class VectorCaptain:
    plotting_first = Outlook(taken=1.1, next_dealt=0.25, next_taken=0.4, standoff=2.2)
    plotting_last = Outlook(taken=1, next_dealt=0, next_taken=0, standoff=1)
    with_objectives = Outlook(taken=0.7, next_dealt=0.8, next_taken=0.2, standoff=0.5)
    """Each standoff is in lengths of the ship's short range."""
    boldness = 1.0  # how far it trusts its reading of the fire, against keeping station
    patience = 4  # the turns for which it is content to wait for an opening
    spread = 37  # of marker shifts, for each ship
    search = 3, 4  # the width and depth of a route search
    whim = 0.1  # in turns: how loosely it judges routes
    spends_tactics = True

    def decide(self, view: ActingView[VectorBoard]) -> Order:
        options = view.decision.options
        if isinstance(options, Reach):
            return self.plot(view, options)
        if isinstance(options, Volleys):
            return self.fire(view.board, view.decision.ship, options)
        return options.orders[1] if isinstance(options, Options) else SquadOrder(RESOLVE)

    def worth(self, board: VectorBoard, index: int, volley: Volley) -> float:
        return (
            volley.average_harm() / (0.2 + volley.aim.target.health) * (3 if wanted(board, index, volley.target) else 1)
        )

    def fire(self, board: VectorBoard, index: int, options: Volleys) -> Order:
        """A missile if it could arrive, then the guns. Turrets hold their fire for missiles that are close."""
        ship = board.ships[index]
        for target in options.launches:
            if (sight := aim(board, index, target)).range + 2 * sight.crossing <= MISSILE_RANGE + 2:
                return Launch(target)
        volleys = [each for each in options.volleys if not (board.goals and _spared(board, index, each.target))]
        if not volleys:
            return HoldFire()
        volley = volleys[0] if len(volleys) == 1 else max(volleys, key=lambda each: self.worth(board, index, each))
        points = ship.tactics if self.spends_tactics else 0
        if board.missiles and _missile_is_close(board, index):
            guns = ship.design.guns
            free = [
                gun
                for gun in volley.guns
                if guns[gun].mount != "turret" or volley.aim.average_of([guns[gun]]) > VOLLEY / 4
            ]
            return FireOrder(volley.target, free[0], points=points) if free else HoldFire()
        return FireOrder(volley.target, points=points)

    def plot(self, view: ActingView[VectorBoard], reach: Reach) -> Order:
        board = view.board
        index = view.decision.ship
        ship = board.ships[index]
        enemy = quarry(board, index)
        goals = open_goals(board, index) if board.goals else []
        if ship.aboard and (order := self._for_those_aboard(board, index, reach)):
            return order
        if ship.disarmed and not (board.ramming or board.goals):
            return Surrender()
        scores = self.weigh(view, reach, enemy, stays=not goals)
        row = None
        if goals:
            whim = self.whim * np.sin(np.arange(len(reach)) * (1 + 99 * view.dice.random()))
            row = Route(board, index, goals[0], *self.search).best_row(np.clip(scores, -1, 1) * 0.5 + whim)
        if row is None:
            row = safest(board, index, reach, scores)
        return PlotOrder(reach.steps(row)) if enemy is None else _with_declarations(board, index, enemy, reach, row)

    def _for_those_aboard(self, board: VectorBoard, index: int, reach: Reach) -> PlotOrder | None:
        """Dock with a prize so that the marines can cross, or keep a ship that is to be wrecked on its course."""
        if index in _named(board, index, "destroy"):
            return PlotOrder()
        prize = next((each for each in _named(board, index, "capture") if each in board.enemies(index)), None)
        if prize is None or not marines(board.ships[index]):
            return None
        docking = Goal(0, Objective("dock", target=board.ships[prize].name), "", [index], 1)
        row = Route(board, index, docking, *self.search).best_row(np.zeros(len(reach))) or 0
        return PlotOrder(reach.steps(row), board=prize if board.range(index, prize) == 0 else None)

    def weigh(self, view: ActingView[VectorBoard], reach: Reach, enemy: int | None, stays: bool) -> Floats:
        """A score for each plot, in units of the best volley. A ship that `stays` also minds its range."""
        board = view.board
        index = view.decision.ship
        scores = (
            missile_threat(board, index, reach) * (-0.7 * self.boldness / VOLLEY)
            if board.missiles
            else np.zeros(len(reach))
        )
        if enemy is None:
            return scores
        if _rams(board, index):
            return scores + _ramming(board, index, enemy, reach)
        duel = Duel.between(board.ships[index], board.ships[enemy])
        volley = max(duel.ours.best, duel.theirs.best)
        if not (volley or duel.ship.missiles):
            return scores
        at = encounter(board, index, enemy)
        play = reach.shifts.radius + (0 if has_plotted(duel.other) else at.theirs.shifts.radius)
        in_reach = length(*at.marker) - play < max(duel.ours.beyond, duel.theirs.beyond)
        if in_reach:
            scores += self.trade(view, duel, at, enemy, stays) * (self.boldness / (volley or VOLLEY))
        if stays and (board.goals or not in_reach or not duel.ours.best):
            gap, run = rest_gap(reach, at.marker, at.velocity, APPROACH_EFFORT)
            care = STATION_KEEPING / 3 if in_reach and duel.ours.best else STATION_KEEPING
            scores -= care * (abs(gap - _standoff(board, index, duel)) + 0.3 * run.speed)
        return scores

    def outlook(self, board: VectorBoard, duel: Duel) -> Outlook:
        """The longer a fight goes on, the more it wants to close. An objective will not wait at all."""
        outlook = self.plotting_last if has_plotted(duel.other) else self.plotting_first
        waited = board.turn - self.patience + (CROWDED if len(board.ships) > 2 else 0)
        if board.goals:
            outlook = self.with_objectives
            waited = URGENT
        pull = EAGERNESS * max(0.1, waited) * duel.ours.best
        return outlook._replace(standoff=outlook.standoff * duel.ours.point_blank, pull=pull)

    def trade(self, view: ActingView[VectorBoard], duel: Duel, at: Encounter, enemy: int, stays: bool) -> Floats:
        """What each plot gains in fire, this turn and next. Under secret plotting it guesses, and cannot be read."""
        board = view.board
        index = view.decision.ship
        outlook = self.outlook(board, duel)
        if has_plotted(duel.other) or not stays:
            dealt, taken = exchange(board, index, enemy, at.ours)
            return dealt - outlook.taken * taken + duel.prospects(at, outlook)
        plots = duel.likely_plots(at, self.spread)
        answers = duel.answers(at, plots, self.spread, outlook)
        if board.secret_plotting:
            expected = answers.worth(outlook)[:, guesses(view, duel, answers)].mean(axis=1)
        else:
            expected = answers.worth(outlook).min(axis=1)
        worth = np.full(len(at.ours), expected.min())
        worth[plots.rows] = expected
        return worth


def guesses(view: ActingView[VectorBoard], duel: Duel, answers: Answers) -> Ints:
    """The plots that an enemy is likely to make unseen: its best if we coast, with some doubt so as not to be read."""
    doubt = [view.dice.random() * duel.theirs.best / 10 for _ in answers.dealt[0]]
    return np.argsort(answers.worth(EVEN)[0] + doubt, kind="stable")[:LIKELY_GUESSES]


class VectorCadet(VectorCaptain):
    """It flies as safely as a captain, but only roughly judges a shot, ignores return fire and wastes its tactics."""

    search = 1, 3
    whim = 0.3
    spends_tactics = False

    def trade(self, view: ActingView[VectorBoard], duel: Duel, at: Encounter, enemy: int, stays: bool) -> Floats:
        doubt = min(2, view.board.fleet.acceleration.item(enemy))
        guess = view.pick(range(-doubt, doubt + 1)), view.pick(range(-doubt, doubt + 1))
        closing = Outlook(0, 0, 0, duel.ours.point_blank, STATION_KEEPING * duel.ours.best / 2)
        return exchange(view.board, view.decision.ship, enemy, at.ours, guess).dealt + duel.prospects(at, closing)


def has_plotted(ship: VectorShip) -> bool:
    return ship.plotted or not ship.piloted


def _standoff(board: VectorBoard, index: int, duel: Duel) -> int:
    """The range at which a ship would like to come to rest."""
    if duel.ship.missiles:
        return MISSILE_RANGE - 6
    holding_out = any(goal.objective.kind == "survive" and index in goal.ships for goal in board.goals)
    if holding_out or not duel.ours.best:
        return duel.theirs.beyond + 6
    return duel.ours.point_blank - 1 if board.goals else 2 * duel.ours.point_blank


def _named(board: VectorBoard, index: int, kind: str) -> list[int]:
    """The ships in one kind of objective of a ship's side."""
    goals = (goal for goal in board.goals if (goal.side, goal.objective.kind) == (board.ships[index].side, kind))
    return [each for goal in goals for each in goal.ships]


def _spared(board: VectorBoard, index: int, enemy: int) -> bool:
    """Whether to hold fire on an enemy, because it is a prize and there are people to take it."""
    side = board.ships[index].side
    crews = (board.ships[each].aboard for each in (index, enemy))
    return enemy in _named(board, index, "capture") and any(inside and side in inside.sides() for inside in crews)


def wanted(board: VectorBoard, index: int, enemy: int) -> bool:
    """Whether an objective, of either side, turns on an enemy."""
    side = board.ships[index].side
    return any(
        goal.state == "open" and enemy in goal.ships and (goal.side == side or goal.side == board.ships[enemy].side)
        for goal in board.goals
    )


def quarry(board: VectorBoard, index: int) -> int | None:
    """The enemy to fly against: wanted, near, hurt, and already locked."""
    enemies = board.enemies(index)
    enemies = [each for each in enemies if not _spared(board, index, each)] if board.goals else enemies
    if len(enemies) < 2:
        return enemies[0] if enemies else None
    markers = board.fleet.marker.tolist()
    ships = board.ships
    locks = board.ships[index].locks
    q, r = markers[index]

    def remoteness(enemy: int) -> float:
        distance: int = length(markers[enemy][0] - q, markers[enemy][1] - r)
        return (
            distance
            + 6 * ships[enemy].health
            - (3 if enemy in locks else 0)
            - (15 if board.goals and wanted(board, index, enemy) else 0)
        )

    return min(enemies, key=remoteness)


def boundary_risk(board: VectorBoard, index: int, reach: Reach) -> Floats | float:
    """How far beyond a safe distance from the boundary each plot would come to rest."""
    marker = board.fleet.marker_of(index)
    velocity = board.fleet.velocity_of(index)
    if board.boundary is None:
        return 0
    gap, _ = rest_gap(reach, marker, velocity, BRAKING_EFFORT)
    risk: Floats = np.maximum(gap - (board.boundary - BOUNDARY_MARGIN), 0) * 0.3
    if length(*marker) + reach.shifts.radius > board.boundary:
        risk += np.where(reach.shifts.survey(*marker)[0] > board.boundary, 10, 0)
    return risk


def _stays_well_inside(board: VectorBoard, index: int, reach: Reach, row: int) -> bool:
    """Whether one plot is free of `boundary_risk`, which spares working that out for them all."""
    if board.boundary is None:
        return True
    q, r = board.fleet.marker_of(index)
    run_q, run_r = point_of_rest(reach, row, board.fleet.velocity_of(index), BRAKING_EFFORT)
    rest = spread(q + run_q, r + run_r)
    end = q + reach.shifts.q.item(row), r + reach.shifts.r.item(row)
    return rest < board.boundary - BOUNDARY_MARGIN and not board.outside(end)


def safest(board: VectorBoard, index: int, reach: Reach, scores: Floats) -> int:
    """The best plot after which the ship can still keep clear of the terrain and the boundary."""
    in_the_open = not any(each.solid for each in board.terrain)
    if in_the_open and _stays_well_inside(board, index, reach, best := int(scores.argmax())):
        return best
    scores = scores - boundary_risk(board, index, reach)
    if in_the_open:
        return int(scores.argmax())
    rows = np.argsort(100 * crashes(board, index, reach) - scores, kind="stable").tolist()
    state = state_of(board, index)
    likely: list[int] = rows[:SHORTLIST] + rows[SHORTLIST :: 1 + len(rows) // SHORTLIST]
    return next(
        (row for turns in (3, 1) for row in likely if can_survive(board, advance(board, state, row), turns)), rows[0]
    )


def _missile_is_close(board: VectorBoard, index: int) -> bool:
    q, r = board.fleet.marker_of(index)
    return any(
        each.target == index and length(each.marker[0] - q, each.marker[1] - r) <= ACCELERATION + FUEL // 2
        for each in board.missiles
    )


def _rams(board: VectorBoard, index: int) -> bool:
    ship = board.ships[index]
    return board.ramming and (ship.disarmed or not ship.design.guns) and not open_goals(board, index)


def _contact(board: VectorBoard, index: int, enemy: int, reach: Reach) -> Floats:
    """The damage that each plot would do by ramming, if the enemy keeps to its marker."""
    fleet = board.fleet
    (q, r), velocity = board.fleet.relative(index, enemy)
    hits = in_contact((q - velocity[0], r - velocity[1]), (q + reach.shifts.q, r + reach.shifts.r), (0, 0), (0, 0))
    sure = board.ships[enemy].plotted or not fleet.acceleration[enemy]
    damage: Floats = hits * IMPACT * reach.shifts.survey(*velocity)[0] * (1 if sure else 0.3)
    return damage


def _ramming(board: VectorBoard, index: int, enemy: int, reach: Reach) -> Floats:
    (q, r), (dq, dr) = board.fleet.relative(index, enemy)
    next_turn = length(q + dq + 2 * reach.shifts.q, r + dr + 2 * reach.shifts.r)
    scores: Floats = _contact(board, index, enemy, reach) / VOLLEY - STATION_KEEPING * next_turn
    return scores


def _with_declarations(board: VectorBoard, index: int, enemy: int, reach: Reach, row: int) -> PlotOrder:
    ship = board.ships[index]
    sand = False
    if ship.sand:
        dealt, taken = exchange(board, index, enemy, reach)
        sand = bool(taken[row] > VOLLEY / 8 + 1.5 * dealt[row])
    rams = _rams(board, index) and _contact(board, index, enemy, reach)[row]
    return PlotOrder(reach.steps(row), sand=sand, deploy=any(ship.craft.values()), ram=enemy if rams else None)
