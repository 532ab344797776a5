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
_STORE = "store"
_OF_A_HIT = (events.Location, events.Damage, events.Wound, events.Contest, events.Out)


class Hit(NamedTuple):
    """All that one volley did to a ship. It is a run of events, from where the first blow lands."""

    start: int
    stop: int
    turn: int
    attacks: list[int]  # the events of the attacks behind it, and of their rolls for harm
    attacker: int | None
    harm: list[str]  # its lines in the log


def overruled(account: Account, count: int) -> frozenset[int]:
    """Return the events that have been struck out, among the first so many."""
    return frozenset(number for each in account.latest(events.Referee, count, count) for number in each.overrules)


def _lands_on(event: Event, ship: int) -> bool:
    return isinstance(event, events.Location | events.Damage) and event.ships[0] == ship


def _strikes(event: Event, ship: int) -> bool:
    is_an_attack = isinstance(event, events.Harm) or (isinstance(event, events.Attack) and event.hits)
    return is_an_attack and event.ships[1:] == (ship,)


def _end_of_the_run(account: Account, ship: int, start: int) -> int:
    for number in range(start, len(account)):
        event = account[number]
        if not (isinstance(event, events.Change) or (isinstance(event, _OF_A_HIT) and event.ships[0] == ship)):
            return number
    return len(account)


def recent_hits(account: Account, ship: int) -> list[Hit]:
    """Return those of this turn and the last that still stand, the oldest first."""
    struck = overruled(account, len(account))
    number = next(iter(account.turn_starts[-TURNS_BACK:]), 0)
    hits = []
    attacks: list[int] = []  # since the last hit
    while number < len(account):
        event = account[number]
        stop = _end_of_the_run(account, ship, number) if _lands_on(event, ship) else number + 1
        harm = [each.text for each in account.between(number, stop) if isinstance(each, events.Damage)]
        if harm and _lands_on(event, ship):
            attacker = account[attacks[0]].ships[0] if attacks else None
            hits.append(Hit(number, stop, event.turn, attacks, attacker, harm))
            attacks = []
        elif isinstance(event, events.Turn):
            attacks = []
        elif _strikes(event, ship):
            attacks.append(number)
        number = stop
    return [hit for hit in hits if hit.start not in struck]


def _figures(upkeep: Upkeep[Any], board: Board[Any], ship: int) -> dict[str, tuple[float, ...]]:
    """Return all that a hit can change, each so that a larger figure is worse."""
    sheet = board.ships[ship]
    figures: dict[str, tuple[float, ...]] = {part: (gauge.now,) for part, gauge in upkeep.damage(sheet).items()}
    figures |= {f"{_STORE} {store}": (-gauge.now,) for store, gauge in upkeep.stores(sheet).items()}
    people = enumerate(upkeep.people(board, ship), 1)
    return figures | {f"{_PERSON} {number}": (*each.wounds, each.further_wounds, each.rads) for number, each in people}


def order_to_overrule(
    account: Account, kind: type[Board[Any]], upkeep: Upkeep[Any], ship: int, hit: Hit
) -> RefereeEdit:
    before, after = (_figures(upkeep, kind.from_picture(account.picture_at(n)), ship) for n in (hit.start, hit.stop))
    struck = [*hit.attacks, *range(hit.start, hit.stop)]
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
    for part, gauge in upkeep.damage(sheet).items():
        if amounts := changes.get(part):
            upkeep.put_damage(sheet, part, int(max(0, gauge.now - amounts[0])))
    for store, gauge in upkeep.stores(sheet).items():
        if amounts := changes.get(f"{_STORE} {store}"):
            amount = min(gauge.most, gauge.now + amounts[0])
            upkeep.put_store(sheet, store, int(amount) if gauge.whole else amount)
    for number, person in enumerate(upkeep.people(board, ship), 1):
        if amounts := changes.get(f"{_PERSON} {number}", []):
            had = *person.wounds, person.further_wounds, person.rads
            left = [int(max(0, now - amount)) for now, amount in zip(had, [*amounts, 0, 0, 0, 0], strict=False)]
            person.wounds = left[0], left[1], left[2]
            person.further_wounds = left[3]
            person.rads = left[4]
            person.heal(0)  # which puts their state right
    return struck
