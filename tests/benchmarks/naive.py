"""Vector players with one idea each. A battle that one of them wins too often does not need its tactic."""

import numpy as np

from game.captains.vector import autopilot
from game.captains.vector.captain import Motive, VectorCaptain
from game.captains.vector.targets import quarry
from game.play.drafting.outlook import Outlook
from game.rules.vector.courses import open_goals
from game.rules.vector.foresight import crashes, exchange, firepower
from game.rules.vector.orders import PlotOrder
from game.space.braking import braking
from game.space.hexes import FROM_NOSE


class Naive(VectorCaptain):
    """Fires as a captain does. It sees the crossed hexes, and the boundary when it could no longer stop short of it."""

    def plot(self, view, reach):
        board, index = view.board, view.decision.ship
        enemy = quarry(board, index)
        scores = np.zeros(len(reach)) if enemy is None else self.scores(board, index, enemy, reach)
        scores = self.with_objective(board, index, reach, scores) - 1e6 * crashes(board, index, reach)
        if board.boundary and not open_goals(board, index):
            rest, _ = autopilot.rest_gap(reach, board.fleet.marker_of(index), board.fleet.velocity_of(index))
            scores = scores - 1e4 * np.maximum(rest - board.boundary + 1, 0)
        order = PlotOrder(reach.steps(int(scores.argmax())), deploy=any(board.ships[index].craft.values()))
        return order, Motive.FIGHT

    def scores(self, board, index, enemy, reach):
        raise NotImplementedError

    def with_objective(self, board, index, reach, scores):
        """A ship that has somewhere to be goes straight there: flat out, or to rest if it must dock."""
        goals = open_goals(board, index)
        if not goals:
            return scores
        objective = goals[0].objective
        if objective.places:
            place = objective.places[min(board.ships[index].gates, len(objective.places) - 1)]
            (q, r), (dq, dr) = board.fleet.marker_of(index), board.fleet.velocity_of(index)
            turns = np.arange(8)[:, None]
            ahead = (
                q - place[0] + reach.shifts.q + (dq + reach.shifts.q) * turns,
                r - place[1] + reach.shifts.r + (dr + reach.shifts.r) * turns,
            )
            distance, hour = reach.shifts.survey(q - place[0], r - place[1])
            miss = np.maximum(autopilot.spread(*ahead).min(axis=0) - objective.radius, 0)
            return -miss - 0.5 * distance - 0.1 * _off_the_nose(reach, hour)
        berth = next((n for n, ship in enumerate(board.ships) if ship.name == objective.target), None)
        return scores if berth is None else _closing(board, index, berth, reach)


def _lie(board, index, enemy, reach):
    """The range after each plot, and the clock from the enemy."""
    return reach.shifts.survey(*board.fleet.relative(index, enemy)[0])


def _off_the_nose(reach, hour):
    return abs(FROM_NOSE[reach.facing, hour] - 6)


def _closing(board, index, other, reach):
    """What the Intercept button aims for."""
    gap, run = autopilot.rest_gap(reach, *board.fleet.relative(index, other))
    distance, hour = _lie(board, index, other, reach)
    return -(gap + 0.15 * distance + 0.1 * run.speed + 0.05 * _off_the_nose(reach, hour))


class Shaded(Naive):
    """Clicks the least dangerous hex from which its guns bear, and of those the one that Intercept likes best."""

    for_a_shot = 10  # against a step of danger

    def scores(self, board, index, enemy, reach):
        outlook = Outlook(board, index, enemy)
        scores = np.full(len(reach), -1e5)
        shades = [self.for_a_shot * shade.guns_bear - shade.danger for shade in outlook.shades]
        scores[list(outlook.rows.values())] = 100 * np.array(shades)
        return scores + self.among_equals(board, index, enemy, reach)

    def among_equals(self, board, index, enemy, reach):
        return _closing(board, index, enemy, reach)


class ShadedAndShy(Shaded):
    """Clicks the least dangerous hex of all, with its guns bearing if they can."""

    for_a_shot = 0.5


class ShadingAlone(ShadedAndShy):
    """The same, but takes any of the hexes that are shaded alike."""

    def plot(self, view, reach):
        self.dice = view.dice
        return super().plot(view, reach)

    def among_equals(self, board, index, enemy, reach):
        return np.array([self.dice.random() for _ in range(len(reach))])


class Trader(Naive):
    """Takes the best trade of fire if the enemy coasts, and intercepts while there is none."""

    def scores(self, board, index, enemy, reach):
        dealt, taken = exchange(board, index, enemy, reach)
        return dealt - taken + 0.1 * _closing(board, index, enemy, reach)


class ShyTrader(Trader):
    """The same, but backs off when it is in range and the enemy has yet to plot."""

    def scores(self, board, index, enemy, reach):
        other = board.ships[enemy]
        in_range = board.marker_range(index, enemy) < firepower(other, board.ships[index]).beyond
        if other.plotted or not other.piloted or board.secret_plotting or not in_range:
            return super().scores(board, index, enemy, reach)
        distance, hour = _lie(board, index, enemy, reach)
        return distance - 3.0 * _off_the_nose(reach, hour)


class Sitter(Naive):
    """Stops, and turns to face."""

    def scores(self, board, index, enemy, reach):
        run = braking(reach, board.fleet.velocity_of(index))
        _, hour = _lie(board, index, enemy, reach)
        return -(run.speed + 3 * run.lag + 0.2 * _off_the_nose(reach, hour))


class Jouster(Naive):
    """Points at the enemy and burns."""

    def scores(self, board, index, enemy, reach):
        distance, hour = _lie(board, index, enemy, reach)
        return -(distance + 3.0 * _off_the_nose(reach, hour))


class Kiter(Naive):
    """Keeps to the end of its medium range, with its nose on."""

    def scores(self, board, index, enemy, reach):
        keep = max((gun.ranges[1] for gun in board.ships[index].design.guns), default=30)
        gap, _ = autopilot.rest_gap(reach, *board.fleet.relative(index, enemy))
        distance, hour = _lie(board, index, enemy, reach)
        return -(abs(distance - keep) + 0.5 * abs(gap - keep) + 2.0 * _off_the_nose(reach, hour))


class Straight(Naive):
    """Goes straight for the goal, while every other ship coasts."""

    def scores(self, board, index, enemy, reach):
        return np.zeros(len(reach))


NAIVE = {
    "shading alone": ShadingAlone,
    "shaded": Shaded,
    "shaded and shy": ShadedAndShy,
    "trade": Trader,
    "back off": ShyTrader,
    "sit": Sitter,
    "joust": Jouster,
    "kite": Kiter,
    "straight": Straight,
}
