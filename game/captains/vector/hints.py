"""A captain's motive, in words."""

from game.captains.vector.captain import Motive, VectorCaptain
from game.captains.vector.melee import Melee
from game.captains.vector.targets import quarry
from game.engine.orders import Order
from game.rules.vector.answers import Opponent, fire_after_plot
from game.rules.vector.board import VectorBoard
from game.rules.vector.courses import open_goals
from game.rules.vector.ends import ends_of_reach
from game.rules.vector.foresight import missile_threat
from game.rules.vector.movement import check_plot
from game.rules.vector.orders import PlotOrder
from game.words import roughly

_WORDS = {
    Motive.FLEE: "The ship is badly hurt, and this is the quickest safe course to the boundary.",
    Motive.DOCK_WITH_THE_PRIZE: "The marines can cross only from the prize's own hex, at its own velocity.",
    Motive.KEEP_ON_COURSE: "You want this ship wrecked, so leave it on its course.",
    Motive.RAM: "With no guns, the ship itself is your weapon, and the faster it strikes the more harm it does.",
    Motive.DISARMED: "The ship can never fire again.",
    Motive.MISSILE_CAN_ARRIVE: "A missile launched now has the fuel to arrive.",
    Motive.MISSILE_CANNOT_ARRIVE: "No gun has a shot, and a missile launched from here would hardly ever arrive.",
    Motive.KEEP_THE_TURRETS: "A missile is close, and only a turret that holds its fire can shoot at it.",
    Motive.BEST_TARGET: "Of the targets that your guns bear on, this is the one most worth the shot.",
    Motive.SILENCE_THE_PRIZE: "An aimed shot can silence the prize's gun, and does little harm to its hull.",
    Motive.SPARE_THE_PRIZE: "You want that ship as a prize, not as a wreck.",
    Motive.WORTH_A_TRY: "It costs little, and may help a lot.",
    Motive.KEEP_THE_POINT: "The tactics point will do more good on a shot.",
}


def reason_for(board: VectorBoard, index: int, order: Order, motive: Motive) -> str:
    if motive is Motive.OBJECTIVE:
        return f"This is the quickest safe course toward the objective: {open_goals(board, index)[0].text}."
    if motive is Motive.FIGHT and isinstance(order, PlotOrder):
        return _reason_to_plot(board, index, order)
    return _WORDS[motive]


def _reason_to_keep_station(board: VectorBoard, index: int, enemy: int) -> str | None:
    station = Melee(board, index, enemy, VectorCaptain.in_a_melee, stays=True).station
    if station is None or len(board.enemies(index)) == 1:
        return None
    guide = board.ships[station.guide].name
    if station.is_in_the_rear:
        return f"This ship is better kept out of the fire, behind {guide}."
    if station.ahead:
        return f"With no good shot to be had, this stays near {guide}, to screen it."
    return f"With no good shot to be had, this stays in company with {guide}."


def _reason_to_plot(board: VectorBoard, index: int, order: PlotOrder) -> str:
    reach = board.fleet.reach(index)
    row = reach.row_of(check_plot(board, index, order).plot)
    enemy = quarry(board, index)
    if (threat := missile_threat(board, index, reach))[row] < threat[0]:
        return "This takes you out of a missile's reach."
    if enemy is None:
        return "With no enemy to fight, this keeps the ship safe."
    fire = fire_after_plot(board, index, order)
    if not fire.dealt and (reason := _reason_to_keep_station(board, index, enemy)):
        return reason
    enemy = max(fire.trades, key=lambda each: (fire.trades[each].dealt, each == enemy), default=enemy)
    name = board.ships[enemy].name
    if not fire.trades:
        return f"This brings you to a good range from {name}, with room to brake."
    if enemy in fire.answers and board.secret_plotting:
        return f"You cannot see {name}'s plot, and this does best against its likeliest ones."
    if enemy in fire.answers:
        return f"{name} will plot after you, and this leaves it the poorest answer, this turn and next."
    dealt, _, _ = Opponent(board, index, enemy).answer(ends_of_reach(board, index, reach))
    figures = f"From there you deal {roughly(fire.dealt)} to {name} and take {roughly(fire.taken)}"
    if fire.dealt < 0.8 * dealt.max():
        return f"{figures}. A plot that deals {roughly(dealt.max())} would cost you more, now or next turn."
    return f"{figures}."
