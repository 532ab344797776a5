"""The odds of orders, and the harm that ships can expect to do, for players and captains."""

from functools import cache

from game.engine.board import Decision
from game.engine.checks import Check, chance_of, totals
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.classes import Mount
from game.rules.bands.cepheus.damage import hit_sizes
from game.rules.bands.cepheus.gunnery import attack_check, loaded_batteries
from game.rules.bands.cepheus.orders import ACTIONS, Orders, as_it_will_be, carried_over, read_order, staff
from game.rules.bands.cepheus.reactions import reaction_check
from game.rules.bands.cepheus.sheet import DISABLED
from game.rules.bands.cepheus.tasks import SUCCESS, Opposed, Task
from game.rules.bands.cepheus.weapons import ADJACENT, BANDS, MISSILE_DICE, WEAPONS, blows


def odds_of(board: CepheusBoard, index: int, order: str) -> list[tuple[Task, Check | Opposed | None]]:
    """The roll of each task in a legal order, before any bonus that the order itself may win."""
    tasks = read_order(board, index, order)[1]
    after = as_it_will_be(board, tasks)
    return [(task, ACTIONS[task.action].odds(after, task)) for task in staff(board, index, tasks)]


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
        number = next((each for each in numbers if each not in ship.empty), numbers[0])
        for name, count in loaded_batteries(ship, number).items():
            weapon, armour, check = WEAPONS[name], enemy.armour_against(name), None
            if weapon.missiles:
                dice = MISSILE_DICE[ship.missile_kind() or "smart"]
                each = _salvo_hits(count * weapon.missiles, dice, armour, board.strict)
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
            odds = next(
                (odds for task, odds in odds_of(board, decision.ship, part) if odds and part.startswith(task.action)),
                None,
            )
            return f"{part} ({odds.chance():.0%})" if odds else part

        stations = decision.options.stations.items()
        lines = [f"{name}: {' | '.join(map(with_odds, parts))}" for name, parts in stations if parts]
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
