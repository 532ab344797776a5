"""The round of a fight aboard, and the order in which its people act."""

from typing import Any

from game.engine import events
from game.rules.boarding.fight import Fight
from game.rules.boarding.report import describe, order_of_initiative
from game.screens.pictures import badge
from game.screens.stage.mode import Mode, Prompt
from game.screens.stage.squads import Squads
from game.ui.nodes import Node
from game.ui.widgets import row, text, unseen
from game.words import short_name

HEIGHT = 34
BADGE = 30  # the width that each person needs
NAME = 82  # and that a name may add
ROUND = 110  # the width of the round, and of the count of those who are not shown


def _acting(mode: Mode[Any], index: int, prompt: Prompt | None) -> int | None:
    """Return whoever is being asked for an order or for dice, or else whoever is being shown to act."""
    people = mode.board.ships[index].aboard.people
    if prompt:
        someone = prompt.decision.side, prompt.decision.character
        return next((number for number, each in enumerate(people) if (each.side, each.name) == someone), None)
    event = mode.playback.playing
    return event.people[0] if isinstance(event, events.Melee) and event.people and event.ships[0] == index else None


def _chip(mode: Mode[Any], fight: Fight, number: int, is_acting: bool, has_a_name: bool) -> Node:
    person = fight.inside.people[number]
    tip = f"Initiative {person.initiative}. {describe(fight, person)}"
    name = text(short_name(person.name), tip=tip) if has_a_name else unseen(person.name)
    mark = badge(mode.theme, number, person.side, hollow=bool(person.hurt), size=20)
    if is_acting:
        return row(mark, name, unseen("acts now."), gap=3, pad=3, edge="accent")
    return row(mark, name, gap=3, pad=3)


def initiative_strip(mode: Mode[Any], index: int, prompt: Prompt | None, width: float) -> Node | None:
    """When they do not all fit in the width, whoever acts stays in view, and is named before any character.

    There is none without a fight.
    """
    fight = Fight.aboard(mode.board.ships[index])
    inside = fight.inside
    if not inside.contested(fight.owner):
        return None
    is_to_come = isinstance(prompt, Squads) and prompt.acting is None
    title = text(f"Round {max(1, inside.rounds + 1 if is_to_come else inside.rounds)}", "accent", face="bold")
    order = order_of_initiative(fight) if inside.rounds else []
    acting = _acting(mode, index, prompt)
    most = max(1, int((width - ROUND - NAME) // BADGE))
    place = order.index(acting) if acting in order else 0
    first = max(0, min(place, len(order) - most))
    shown = order[first : first + most]
    names = max(1, int((width - ROUND - BADGE * len(shown)) // NAME))
    named = sorted(shown, key=lambda number: (number != acting, not inside.people[number].named))[:names]
    chips = [_chip(mode, fight, number, number == acting, number in named) for number in shown]
    later = len(order) - first - len(chips)
    note = f"+{later}" if later else ""
    rest = text(note if order else "Initiative is still to be rolled.", "dim")
    return row(title, chips, rest, id="Initiative", gap=4, pad=4, height=HEIGHT, fill="panel")
