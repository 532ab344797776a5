"""Changing the range, and leaving the fight by distance or by jump."""

from game.engine import events
from game.engine.board import Status
from game.engine.checks import Check, Margin, chance_of
from game.rules.bands.cepheus.board import CepheusBoard, CepheusTable, Contest
from game.rules.bands.cepheus.orders import Verb
from game.rules.bands.cepheus.sheet import DESTROYED, DISABLED, ESCAPE, CepheusShip
from game.rules.bands.cepheus.tasks import (
    EASY,
    SUCCESS,
    ActionRule,
    Opposed,
    Task,
    attempt,
    contest,
    opposed,
    task_check,
)
from game.rules.bands.cepheus.weapons import BANDS, DISTANT

RANGES: dict[str, int | None] = {"hold": None, **{name: band for band, name in enumerate(BANDS)}, "escape": ESCAPE}
MASS_SHADOW = -8


def way_wanted(board: CepheusBoard, task: Task) -> int:
    """The way along the track that a range order leads, or 0 if the ship is to stay."""
    wanted = RANGES.get(task.detail)
    other = next(iter(board.nearest_enemies(task.ship)), None) if wanted == ESCAPE else task.target
    if wanted is None or other is None or wanted == (band := board.band(task.ship, other)):
        return 0
    return board.way_from(task.ship, other) * (1 if wanted > band else -1)


def _rival(board: CepheusBoard, task: Task) -> tuple[int | None, bool]:
    """The nearest enemy or pursuer, and whether it resists the move. Of several, the fastest that resists."""
    space = board.ships[task.ship].space + way_wanted(board, task)

    def objects(enemy: int) -> bool:
        other = board.ships[enemy]
        if not other.thrust or other.docked is not None:
            return False
        wanted = other.wanted_range
        now = board.gap(task.ship, enemy)
        after = abs(space - other.space)
        return wanted is None or (after < now if wanted == ESCAPE else abs(after - wanted) > abs(now - wanted))

    rivals = board.nearest_enemies(task.ship) + board.pursuers(task.ship)
    resisting = [each for each in rivals if objects(each)]
    if len(rivals) == 1:
        return rivals[0], bool(resisting)
    return max(resisting or rivals, key=lambda each: board.ships[each].thrust, default=None), bool(resisting)


def _settled(board: CepheusBoard, index: int, rival: int | None) -> Contest | None:
    pair = index, rival
    return next((each for each in board.contests if each.winner in pair and each.loser in pair), None)


def held(board: CepheusBoard, task: Task) -> str | None:
    """Why the ship cannot change the range this turn."""
    rival, _ = _rival(board, task)
    return _held_against(board, task.ship, rival)


def _held_against(board: CepheusBoard, index: int, rival: int | None) -> str | None:
    ship = board.ships[index]
    settled = _settled(board, index, rival)
    if not ship.thrust:
        return "it has no Thrust"
    if ship.docked is not None:
        return "it is docked"
    if rival is None:
        return "there is no enemy in the fight"
    if settled and (settled.moved or settled.winner != index):
        return f"this turn's range with {board.ships[rival].name} is settled"
    return None


def _range_barred(board: CepheusBoard, task: Task) -> str | None:
    return None if task.detail in RANGES else f"the choices are {', '.join(RANGES)}"


def _range_odds(board: CepheusBoard, task: Task) -> Opposed | None:
    if not way_wanted(board, task):
        return None
    rival, objects = _rival(board, task)
    if rival is None or not objects or _held_against(board, task.ship, rival):
        return None
    return _range_contest(board, task, rival)


def _range_contest(board: CepheusBoard, task: Task, rival: int) -> Opposed | None:
    """None if the two ships have had their contest this turn."""
    if _settled(board, task.ship, rival):
        return None
    ours, theirs = ({} if board.strict else {"thrust": board.ships[each].thrust} for each in (task.ship, rival))
    return opposed(board, task, rival, "navigator", "navigation", ours, theirs)


def _change_range(table: CepheusTable, task: Task) -> None:
    board = table.board
    ship = table.board.ships[task.ship]
    way = way_wanted(table.board, task)
    ship.wanted_range = RANGES[task.detail]
    if task.detail == "hold" or (not way and board.enemies(task.ship)):
        table.show(task.ship)
        return
    rival, objects = _rival(board, task)
    if (reason := _held_against(board, task.ship, rival)) or rival is None:
        table.tell(events.Action(f"{ship.name} cannot change the range: {reason}."), task.ship)
        return
    match = _range_contest(board, task, rival) if objects else None
    name = board.ships[rival].name
    if match and not contest(table, task.ship, match, "change the range")[0]:
        board.contests.append(Contest(rival, task.ship))
        table.tell(events.Action(f"{name} holds the range."), rival)
        return
    if not (settled := _settled(board, task.ship, rival)):
        board.contests.append(settled := Contest(task.ship, rival))
    settled.moved = True
    start = ship.space
    if ship.wanted_range == ESCAPE and board.gap(task.ship, rival) >= DISTANT:
        table.put_out(task.ship, Status.ESCAPED, "opens the range beyond Distant, and escapes")
        return
    ship.space += way
    other = rival if task.target is None or ship.wanted_range == ESCAPE else task.target
    text = f"{ship.name} moves to {BANDS[board.band(task.ship, other)]} range of {board.ships[other].name}."
    table.tell(events.Range(text, start=start), task.ship)


def cannot_jump(ship: CepheusShip) -> str | None:
    if not ship.design.jump:
        return "it has no jump drive"
    if ship.level("j-drive") >= DISABLED or not ship.commanded:
        return "the jump drive or the bridge is out"
    if ship.level("fuel") == DESTROYED or ship.fuel < ship.design.tons / 10:
        return "there is too little fuel"
    return None


def _plot_barred(board: CepheusBoard, task: Task) -> str | None:
    ship = board.ships[task.ship]
    return cannot_jump(ship) or (None if ship.jump_plotted is None else "the jump is plotted")


def _plot_check(board: CepheusBoard, task: Task) -> Check:
    return task_check(board, task, "navigator", "navigation", {"easy": EASY, "rushed": -1, "parsec": -1})


def _plot(table: CepheusTable, task: Task) -> None:
    ship = table.board.ships[task.ship]
    roll = attempt(table, task.ship, _plot_check(table.board, task))
    ship.jump_plotted = table.board.turn if roll.success else None
    table.tell(events.Action(f"{ship.name} {'plots' if roll.success else 'fails to plot'} a jump.", roll), task.ship)


def _jump_barred(board: CepheusBoard, task: Task) -> str | None:
    ship = board.ships[task.ship]
    if ship.jump_plotted is None or ship.jump_plotted == board.turn:
        return cannot_jump(ship) or "no jump plot is ready"
    return cannot_jump(ship) or (None if ship.docked is None else "it is docked")


def _divert_check(board: CepheusBoard, task: Task) -> Check:
    return task_check(
        board, task, "engineer", "engineering", {"j-drive damage": -2 * board.ships[task.ship].level("j-drive")}
    )


def _jump_dms(board: CepheusBoard, index: int) -> dict[str, int]:
    return {
        "j-drive damage": -2 * board.ships[index].level("j-drive"),
        "within 100 diameters": MASS_SHADOW if board.turn < board.clear_to_jump else 0,
    }


def misjump_chance(board: CepheusBoard, index: int, power: Check) -> float:
    """The dice of the Engineering check and of the jump add up, so the two fall as 4D6."""
    dms = power.bonus - power.target + sum(_jump_dms(board, index).values())
    return max(0.0, 1 - chance_of(4, 1 - dms))


def _jump(table: CepheusTable, task: Task) -> None:
    board = table.board
    ship = table.board.ships[task.ship]
    power = attempt(table, task.ship, _divert_check(board, task), margin=Margin.ALWAYS)
    how = "" if power.success else ", badly"
    table.tell(events.Action(f"{ship.name} diverts power to the jump drive{how}.", power), task.ship)
    roll = table.roll(task.ship, 2, "the jump", {"effect": power.margin} | _jump_dms(board, task.ship))
    if roll.total > 0:
        words = "jumps clear" if roll.total >= SUCCESS else "jumps clear, off its mark"
        table.put_out(task.ship, Status.ESCAPED, words, roll=roll)
    else:
        ship.departure = "misjumped"
        table.put_out(task.ship, Status.REMOVED, "misjumps, and is lost", roll=roll)


NAVIGATOR = {
    Verb.RANGE: ActionRule("navigator", _range_barred, _change_range, _range_odds, targeted=True, carries_over=True),
    Verb.PLOT_JUMP: ActionRule("navigator", _plot_barred, _plot, _plot_check, carries_over=True),
}
JUMP = {Verb.JUMP: ActionRule("engineer", _jump_barred, _jump, _divert_check)}
