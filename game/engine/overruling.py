"""Overruling a hit. What it did is read from the events and put in the order, which can then be replayed alone."""

import shlex
from typing import Any, NamedTuple

from game.engine import events
from game.engine.board import Board
from game.engine.events import Event
from game.engine.orders import RefereeEdit
from game.engine.upkeep import Upkeep, called
from game.engine.view import Account

TURNS_BACK = 2  # this turn and the last
STRUCK = "events"  # the key of the events that no longer count
_PERSON = "person"
_OF_A_HIT = (events.Location, events.Damage, events.Wound, events.Contest, events.Out)


class Hit(NamedTuple):
    """It is a run of events, from where the hit lands to all that follows from it."""

    start: int
    stop: int
    turn: int
    words: str


def overruled(account: Account, count: int) -> frozenset[int]:
    """Return the events that have been struck out, among the first so many."""
    return frozenset(number for each in account.latest(events.Referee, count, count) for number in each.overrules)


def _lands_on(event: Event, ship: int) -> bool:
    return isinstance(event, events.Location | events.Damage) and event.ships[0] == ship


def _hit_from(account: Account, ship: int, start: int) -> Hit | None:
    """Another location, or damage with a roll of its own, begins another hit."""
    damage: list[Event] = []
    stop = start
    while stop < len(account):
        event = account[stop]
        begins_another = isinstance(event, events.Location) or (isinstance(event, events.Damage) and event.cause)
        goes_on = isinstance(event, events.Change) or (isinstance(event, _OF_A_HIT) and event.ships[0] == ship)
        if not goes_on or (damage and begins_another):
            break
        if isinstance(event, events.Damage):
            damage.append(event)
        stop += 1
    return Hit(start, stop, damage[-1].turn, damage[-1].text) if damage else None


def recent_hits(account: Account, ship: int) -> list[Hit]:
    """Return those of this turn and the last that still stand, the oldest first."""
    struck = overruled(account, len(account))
    number = next(iter(account.turn_starts[-TURNS_BACK:]), 0)
    hits = []
    while number < len(account):
        hit = _hit_from(account, ship, number) if _lands_on(account[number], ship) else None
        if hit and hit.start not in struck:
            hits.append(hit)
        number = hit.stop if hit else number + 1
    return hits


def _attacks_behind(account: Account, ship: int, hit: Hit) -> list[int]:
    """Return the attack that goes with a hit. The last hit of a turn takes all its attacks with it."""
    struck = overruled(account, len(account))
    starts = account.turn_starts
    attacks: list[list[int]] = []  # each with its rolls for harm
    for number in range(starts[hit.turn - 1] if hit.turn else 0, hit.start):
        event = account[number]
        if number in struck or event.ships[-1:] != (ship,):
            continue
        if isinstance(event, events.Attack) and event.hits:
            attacks.append([number])
        elif isinstance(event, events.Harm) and attacks:
            attacks[-1].append(number)
    others = [each for each in recent_hits(account, ship) if each.turn == hit.turn and each != hit]
    if not others:
        return [number for attack in attacks for number in attack]
    return attacks[-1] if len(attacks) > sum(each.start < hit.start for each in others) else []


def _figures(upkeep: Upkeep[Any], board: Board[Any], ship: int) -> dict[str, tuple[float, ...]]:
    """Return all that a hit can change, each so that a larger figure is worse."""
    sheet = board.ships[ship]
    figures: dict[str, tuple[float, ...]] = {part: (gauge.now,) for part, gauge in upkeep.damage(sheet).items()}
    figures |= {store: (-gauge.now,) for store, gauge in upkeep.stores(sheet).items() if store not in figures}
    people = enumerate(upkeep.people(board, ship), 1)
    return figures | {f"{_PERSON} {number}": (*each.wounds, each.further_wounds, each.rads) for number, each in people}


def order_to_overrule(
    account: Account, kind: type[Board[Any]], upkeep: Upkeep[Any], ship: int, hit: Hit
) -> RefereeEdit:
    before, after = (_figures(upkeep, kind.from_picture(account.picture_at(n)), ship) for n in (hit.start, hit.stop))
    struck = [*_attacks_behind(account, ship, hit), *range(hit.start, hit.stop)]
    words = ["overrule", str(ship + 1), f"{STRUCK}={','.join(map(str, struck))}"]
    for name, figures in after.items():
        if figures != before.get(name, figures):
            changes = (max(0, now - then) for now, then in zip(figures, before[name], strict=True))
            words.append(f"{name}={','.join(f'{change:.10g}' for change in changes)}")
    return RefereeEdit(shlex.join(words))


def undo_hit(upkeep: Upkeep[Any], board: Board[Any], ship: int, words: list[str]) -> tuple[int, ...]:
    """Give back what the words of an order say that a hit took. Return the events that no longer count."""
    sheet = board.ships[ship]
    names = [STRUCK, *_figures(upkeep, board, ship)]
    changes = {}
    for word in words:
        name, _, figures = word.rpartition("=")
        if not all(figure.replace(".", "", 1).isdecimal() for figure in figures.split(",")):
            raise ValueError("name only the ship, to overrule the last hit on it")
        changes[called(name, names, "part")] = [float(figure) for figure in figures.split(",")]
    struck = tuple(map(int, changes.pop(STRUCK, ())))
    damage = upkeep.damage(sheet)
    stores = upkeep.stores(sheet)
    for name, amounts in changes.items():
        if name in damage:
            upkeep.put_damage(sheet, name, int(max(0, damage[name].now - amounts[0])))
        elif name in stores:
            amount = min(stores[name].most, stores[name].now + amounts[0])
            upkeep.put_store(sheet, name, int(amount) if stores[name].whole else amount)
    for number, person in enumerate(upkeep.people(board, ship), 1):
        if amounts := changes.get(f"{_PERSON} {number}", []):
            had = *person.wounds, person.further_wounds, person.rads
            left = [int(max(0, now - amount)) for now, amount in zip(had, [*amounts, 0, 0, 0, 0], strict=False)]
            person.wounds = left[0], left[1], left[2]
            person.further_wounds = left[3]
            person.rads = left[4]
            person.heal(0)  # which puts their state right
    return struck
