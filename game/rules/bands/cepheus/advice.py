"""The odds of orders, and the harm that ships can expect to do, for players and captains."""

from functools import cache

from msgspec.structs import replace

from game.engine.board import Decision
from game.engine.checks import Check, chance_of, totals
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.classes import Mount
from game.rules.bands.cepheus.damage import hit_sizes
from game.rules.bands.cepheus.gunnery import attack_check, is_rolled, shots, spend_bonuses
from game.rules.bands.cepheus.helm import MOST_PURSUIT, pursuit_holds
from game.rules.bands.cepheus.navigation import held, misjump_chance, way_wanted
from game.rules.bands.cepheus.orders import ACTIONS, Orders, as_it_will_be, carried_over, read_order, staff, take_up
from game.rules.bands.cepheus.reactions import reaction_check
from game.rules.bands.cepheus.sheet import DISABLED
from game.rules.bands.cepheus.tasks import SUCCESS, Opposed, Task
from game.rules.bands.cepheus.weapons import ADJACENT, BANDS, MISSILE_DICE, WEAPONS, blows


def staffed(board: CepheusBoard, index: int, order: str) -> list[Task]:
    """The tasks of a legal order, each with the person who would do it."""
    tasks = read_order(board, index, order)[1]
    return staff(as_it_will_be(board, tasks), index, tasks)


def odds_of(board: CepheusBoard, index: int, order: str) -> list[tuple[Task, Check | Opposed | None]]:
    """The roll of each task in a legal order. What is sure to come before it counts; what needs a roll does not."""
    tasks = staffed(board, index, order)
    board = as_it_will_be(board.with_ship(index, replace(board.ships[index])), tasks)
    take_up(board.ships[index], tasks)
    rolls: list[tuple[Task, Check | Opposed | None]] = []
    for task in tasks:
        action = ACTIONS[task.action]
        if action.barred(board, task):
            rolls.append((task, None))
            continue
        rolls.append((task, odds := action.odds(board, task)))
        _look_past(board, task, rolled=odds is not None)
    return rolls


def _look_past(board: CepheusBoard, task: Task, *, rolled: bool) -> None:
    """Make the changes that a task is sure to make, to a copy of its ship."""
    ship = board.ships[task.ship]
    if task.action == "range" and not rolled and not held(board, task):
        ship.space += way_wanted(board, task)
    elif task.action == "pursue" and not rolled:
        ship.pursuit_turns = min(ship.pursuit_turns + 1, MOST_PURSUIT)
    elif task.action == "fire" and task.target is not None:
        for name in shots(board, task):
            if is_rolled(ship, name):
                spend_bonuses(ship, task.target)
    if ship.pursuing is not None and not pursuit_holds(board, task.ship, ship.pursuing):
        ship.pursuing = None


def in_percent(board: CepheusBoard, rolls: list[tuple[Task, Check | Opposed | None]]) -> str:
    """The chance of one action: from the least to the most, if several mounts do it."""
    chances = sorted(round(100 * odds.chance()) for _, odds in rolls if odds)
    if not chances:
        return ""
    task, odds = rolls[0]
    if task.action == "jump" and isinstance(odds, Check):
        return f"{chances[0]}%, misjump {misjump_chance(board, task.ship, odds):.0%}"
    return f"{chances[0]}%" if chances[0] == chances[-1] else f"{chances[0]}–{chances[-1]}%"


@cache
def average_hits(dice: int, armour: int) -> float:
    """The hits that a damage roll makes."""
    return sum(chance * sum(hit_sizes(total - armour)) for total, chance in totals(dice).items()) if dice else 0


@cache
def _salvo_hits(count: int, dice: int, armour: int, strict: bool) -> float:
    """Each missile is taken to hit on 8+."""
    hit, spread = chance_of(2, SUCCESS), [1.0]
    for _ in range(count):
        spread = [missed * (1 - hit) + struck * hit for missed, struck in zip([*spread, 0], [0, *spread], strict=True)]
    return sum(
        chance * average_hits(dice * n, armour) for hits, chance in enumerate(spread) for n in blows(hits, strict)
    )


def firepower(board: CepheusBoard, index: int, target: int) -> list[float]:
    """The hits that a ship can expect in a turn at each band, before reactions."""
    ship, enemy, hits = board.ships[index], board.ships[target], [0.0] * len(BANDS)
    alike: dict[tuple[Mount, int], list[int]] = {}
    for number, mount in ship.working_mounts().items():
        alike.setdefault((mount, ship.mount_hits[number]), []).append(number)
    bands = range(len(BANDS) if ship.level("sensors") < DISABLED else ADJACENT + 1)
    for (mount, _), numbers in alike.items():
        number = numbers[0]
        for name, count in mount.batteries.items():
            if ship.rounds_for(name) == 0:
                continue
            weapon, armour, check = WEAPONS[name], enemy.armour_against(name), None
            if weapon.missiles:
                dice = MISSILE_DICE[ship.missile_kind() or "smart"]
                each = _salvo_hits(count * weapon.missiles, dice, armour, board.strict)
                if board.strict:
                    each /= 1 + count  # a turn to fire, and one to reload each rack
            elif each := sum(average_hits(mount.dice(name) * n, armour) for n in blows(count, board.strict)):
                check = attack_check(board, Task("fire", index, target, number), name, ADJACENT)
            for band in bands if each else ():
                if (dm := weapon.range_dms[band]) is not None:
                    hits[band] += (
                        each * (check.chance(over=check.modifiers["range"] - dm) if check else 1) * len(numbers)
                    )
    return hits


def advise(board: CepheusBoard, decision: Decision) -> list[str]:
    ship = board.ships[decision.ship]
    if isinstance(decision.options, Orders):

        def with_odds(part: str) -> str:
            action = read_order(board, decision.ship, part)[1][0].action
            rolls = [each for each in odds_of(board, decision.ship, part) if each[0].action == action]
            chance = in_percent(board, rolls if action == "fire" else rolls[:1])
            return f"{part} ({chance})" if chance else part

        stations = decision.options.stations.items()
        lines = [f"{name}: {' | '.join(map(with_odds, parts))}" for name, parts in stations if parts]
        lines.append("odds: for each action ordered alone, at the present range and before any dodge")
        return [*lines, f"repeat: {', '.join(carried_over(board, decision.ship)) or 'pass'}"]
    if ship.aboard and decision.kind == "aboard":
        return ship.aboard.roll_call()
    if decision.kind == "react":
        checks = {
            option: None if "," in option or option == "pass" else reaction_check(ship, option)
            for option in decision.options
        }
        return [f"{option} ({check.chance():.0%})" if check else option for option, check in checks.items()]
    return []
