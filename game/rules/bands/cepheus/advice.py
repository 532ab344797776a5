"""The odds of orders, and the harm that ships can expect to do, for players and captains."""

from collections.abc import Collection, Iterator
from functools import cache, lru_cache
from math import fsum

from msgspec.structs import replace

from game.engine.board import Decision
from game.engine.checks import Check, cannot_succeed, chance_of, totals
from game.rules.bands.cepheus.actions import ACTIONS, as_it_will_be, tasks_of
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.choices import Options, carried_over
from game.rules.bands.cepheus.classes import Mount
from game.rules.bands.cepheus.damage import hit_sizes
from game.rules.bands.cepheus.gunnery import attack_check, is_rolled, shots, spend_bonuses
from game.rules.bands.cepheus.helm import MOST_PURSUIT, pursuit_holds
from game.rules.bands.cepheus.navigation import held, misjump_chance, way_wanted
from game.rules.bands.cepheus.orders import CrewOrders, Part, Verb
from game.rules.bands.cepheus.sheet import DISABLED
from game.rules.bands.cepheus.staffing import staff, take_up
from game.rules.bands.cepheus.tasks import SUCCESS, Opposed, Task, foe
from game.rules.bands.cepheus.weapons import ADJACENT, BANDS, DISTANT, MISSILE_DICE, WEAPONS, WeaponName, blows
from game.rules.boarding import report

Rolls = list[tuple[Task, Check | Opposed | None]]


def staffed(board: CepheusBoard, index: int, orders: CrewOrders) -> list[Task]:
    """The tasks of a legal order, each with the person who would do it."""
    return staff(board, index, tasks_of(board, index, orders))


def odds_of(board: CepheusBoard, index: int, orders: CrewOrders) -> Rolls:
    """The roll of each task in a legal order. What is sure to come before it counts; what needs a roll does not."""
    return list(_rolls(board, index, staffed(board, index, orders)))


def _rolls(
    board: CepheusBoard, index: int, tasks: list[Task], passed_over: Collection[Verb] = ()
) -> Iterator[tuple[Task, Check | Opposed | None]]:
    """The caller may add to `passed_over` as it goes, to be spared the odds that it has no more use for."""
    board = as_it_will_be(board.with_ship(index, replace(board.ships[index])), tasks)
    take_up(board.ships[index], tasks)
    for task in tasks:
        if task.action in passed_over:
            continue
        action = ACTIONS[task.action]
        if action.barred(board, task):
            yield task, None
            continue
        yield task, (odds := action.odds(board, task))
        if task.action not in passed_over:
            _look_past(board, task, rolled=odds is not None)


def _look_past(board: CepheusBoard, task: Task, *, rolled: bool) -> None:
    """Make the changes that a task is sure to make, to a copy of its ship."""
    ship = board.ships[task.ship]
    if not rolled and task.action is Verb.RANGE and (way := way_wanted(board, task)) and not held(board, task):
        ship.space += way
    elif not rolled and task.action is Verb.PURSUE:
        ship.pursuit_turns = min(ship.pursuit_turns + 1, MOST_PURSUIT)
    elif task.action is Verb.FIRE and task.target is not None:
        for name in shots(board, task):
            if is_rolled(ship, name):
                spend_bonuses(ship, task.target)
    if ship.pursuing is not None and not pursuit_holds(board, task.ship, ship.pursuing):
        ship.pursuing = None


def _launches_missiles(board: CepheusBoard, task: Task) -> bool:
    return task.action is Verb.FIRE and any(WEAPONS[name].missiles for name in shots(board, task))


def hopeless(board: CepheusBoard, index: int, tasks: list[Task]) -> Verb | None:
    """The last action among some staffed tasks that has rolls to make, and no chance in any of them.

    Coordinating, jumping and launching missiles are never hopeless, since they do something even on a failure.
    """
    lost = []
    hopeful = {Verb.COORDINATE, Verb.JUMP}
    for task, odds in _rolls(board, index, tasks, hopeful):
        if odds is None or task.automatic:
            continue
        if cannot_succeed(odds.chance()) and not _launches_missiles(board, task):
            lost.append(task.action)
        else:
            hopeful.add(task.action)
    return next((verb for verb in reversed(lost) if verb not in hopeful), None) if lost else None


def without_the_hopeless(
    board: CepheusBoard, index: int, orders: CrewOrders, tasks: list[Task] | None = None
) -> CrewOrders:
    """Drop actions one at a time, since whoever is spared one does the rest better. Give `tasks` if they are known."""
    verb = hopeless(board, index, staffed(board, index, orders) if tasks is None else tasks)
    if verb is None:
        return orders
    others = tuple(part for part in orders.parts if part.verb is not verb)
    return without_the_hopeless(board, index, replace(orders, parts=others))


def in_percent(board: CepheusBoard, rolls: Rolls) -> str:
    """The chance of one action: from the least to the most, if several mounts do it."""
    chances = sorted(round(100 * odds.chance()) for _, odds in rolls if odds)
    if not chances:
        return ""
    task, odds = rolls[0]
    if task.action is Verb.JUMP and isinstance(odds, Check):
        return f"{chances[0]}%, misjump {misjump_chance(board, task.ship, odds):.0%}"
    return f"{chances[0]}%" if chances[0] == chances[-1] else f"{chances[0]}–{chances[-1]}%"


@cache
def average_hits(dice: int, armour: int) -> float:
    """The hits that a damage roll makes."""
    return fsum(chance * sum(hit_sizes(total - armour)) for total, chance in totals(dice).items()) if dice else 0


@cache
def _beam_hits(count: int, dice: int, armour: int, strict: bool) -> float:
    return fsum(average_hits(dice * beams, armour) for beams in blows(count, strict))


@cache
def _salvo_hits(count: int, dice: int, armour: int, strict: bool) -> float:
    """Each missile is taken to hit on 8+."""
    hit = chance_of(2, SUCCESS)
    spread = [1.0]
    for _ in range(count):
        spread = [missed * (1 - hit) + struck * hit for missed, struck in zip([*spread, 0], [0, *spread], strict=True)]
    return fsum(
        chance * average_hits(dice * n, armour) for hits, chance in enumerate(spread) for n in blows(hits, strict)
    )


def _battery_hits(board: CepheusBoard, task: Task, name: WeaponName, count: int) -> tuple[float, Check | None]:
    """The hits that a mount's weapons of one kind do when they strike, and their roll at adjacent range."""
    assert task.mount is not None
    ship = board.ships[task.ship]
    armour = foe(board, task).armour_against(name)
    if missiles := WEAPONS[name].missiles:
        hits = _salvo_hits(count * missiles, MISSILE_DICE[ship.missile_kind() or "smart"], armour, board.strict)
        turns = 1 + count if board.strict else 1  # one to fire, and one to reload each rack
        return hits / turns, None
    dice = ship.design.each_mount[task.mount].dice(name)
    hits = _beam_hits(count, dice, armour, board.strict)
    return hits, attack_check(board, task, name, ADJACENT) if hits else None


@cache
def _chances(name: WeaponName, bonus: int | None, farthest: int) -> dict[int, float]:
    """A weapon's chance to hit at each band where it has a shot. `bonus` is None if there is no roll to allow for."""
    return {
        band: 1 if bonus is None else chance_of(2, SUCCESS - bonus - dm)
        for band, dm in enumerate(WEAPONS[name].range_dms[: farthest + 1])
        if dm is not None
    }


@lru_cache(1024)
def _like_batteries(mounts: tuple[Mount, ...], hits: tuple[int, ...]) -> list[tuple[WeaponName, int, int, int]]:
    """For working mounts that are alike: a weapon, how many are in a mount, the first mount, and how many mounts."""
    alike: dict[tuple[Mount, int], list[int]] = {}
    for number, mount in enumerate(mounts):
        if hits[number] < DISABLED:
            alike.setdefault((mount, hits[number]), []).append(number)
    return [
        (name, count, numbers[0], len(numbers))
        for (mount, _), numbers in alike.items()
        for name, count in mount.batteries.items()
    ]


def firepower(board: CepheusBoard, index: int, target: int) -> list[float]:
    """The hits that a ship can expect in a turn at each band, before reactions."""
    ship = board.ships[index]
    hits = [0.0] * len(BANDS)
    if not ship.fighting:
        return hits
    farthest = DISTANT if ship.level("sensors") < DISABLED else ADJACENT
    for name, count, number, mounts in _like_batteries(ship.design.each_mount, tuple(ship.mount_hits)):
        if ship.rounds_for(name) == 0:
            continue
        each, check = _battery_hits(board, Task(Verb.FIRE, index, target, number), name, count)
        bonus = check.bonus - check.modifiers["range"] if check else None
        for band, chance in _chances(name, bonus, farthest).items():
            hits[band] += each * chance * mounts
    return hits


def _with_odds(board: CepheusBoard, index: int, part: Part) -> str:
    rolls = [(task, odds) for task, odds in odds_of(board, index, CrewOrders((part,))) if task.action is part.verb]
    chance = in_percent(board, rolls if part.verb is Verb.FIRE else rolls[:1])
    return f"{part} ({chance})" if chance else str(part)


def advise(board: CepheusBoard, decision: Decision) -> list[str]:
    index = decision.ship
    if isinstance(decision.options, Options):
        lines = [
            f"{station}: {' | '.join(_with_odds(board, index, part) for part in parts)}"
            for station, parts in decision.options.stations.items()
            if parts
        ]
        lines.append("odds: for each action ordered alone, at the present range and before any dodge")
        return [*lines, f"repeat: {carried_over(board, index)}"]
    return report.advise(board, decision)
