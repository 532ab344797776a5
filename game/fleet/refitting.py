"""A ship's class is edited, and its condition is kept within what the new class allows."""

from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from game.content.catalogue import berth, ship_from
from game.content.draft import Changes, Draft
from game.engine.condition import Condition
from game.engine.scenario import ShipClass
from game.engine.upkeep import Gauges
from game.fleet.keeping import with_condition
from game.people.character import Character
from game.people.names import tell_apart
from game.rules import RULE_SETS
from game.words import plain


class _AsBuilt:
    """What a class gives a ship that is fresh from the yard."""

    def __init__(self, design: ShipClass) -> None:
        upkeep = RULE_SETS[design.rules].upkeep
        board = berth(replace(design, condition=None))
        self.parts = _by_plain_name(upkeep.damage(board.ships[0]))
        self.stores = _by_plain_name(upkeep.stores(board.ships[0]))
        self.crew = upkeep.characters(board, 0)
        self.mounts = len(getattr(design, "each_mount", ()))


def _by_plain_name(gauges: Gauges) -> Gauges:
    return {plain(name): gauge for name, gauge in gauges.items()}


def _damage_within(damage: dict[str, float], old: Gauges, new: Gauges) -> dict[str, float]:
    """A part that shrinks to no more than its damage is damaged in the same proportion as before."""
    kept = {}
    for name, amount in damage.items():
        if gauge := new.get(plain(name)):
            was = old[plain(name)].full
            share = amount * gauge.full // was if gauge.full < was and gauge.full <= amount else amount
            kept[name] = min(share, gauge.most)
    return kept


def _stores_within(stores: dict[str, float], old: Gauges, new: Gauges) -> dict[str, float]:
    kept = {}
    for name, amount in stores.items():
        if gauge := new.get(plain(name)):
            kept[name] = min(amount, gauge.full if gauge.full < old[plain(name)].full else gauge.most)
    return kept


def _crewed(people: list[Character], old: list[Character], new: list[Character]) -> list[Character]:
    """Where the class's number at a post has changed, stock crew come or go to make it so. Characters stay."""
    before, wanted = (Counter(each.duty for each in crew) for crew in (old, new))
    people = list(people)
    for post in (post for post in before | wanted if before[post] != wanted[post]):
        aboard = sum(each.count for each in people if each.duty == post)
        people += [replace(each, mount=None) for each in new if each.duty == post][aboard:]
        stock = [each for each in people if each.duty == post and not each.named]
        for leaver in stock[::-1][: max(0, aboard - wanted[post])]:
            people.remove(leaver)
    return people


def _within(condition: Condition, old: _AsBuilt, new: _AsBuilt) -> Condition:
    people = _crewed(condition.people, old.crew, new.crew) if condition.everyone else condition.people
    people = [replace(each, mount=each.mount if (each.mount or 0) <= new.mounts else None) for each in people]
    if people != condition.people:
        tell_apart(people)
    return replace(
        condition,
        damage=_damage_within(condition.damage, old.parts, new.parts),
        stores=_stores_within(condition.stores, old.stores, new.stores),
        full={name: amount for name, amount in condition.full.items() if plain(name) in new.stores},
        people=people,
    )


class ClassDraft(Draft[ShipClass]):
    def __init__(self, text: str, path: Path) -> None:
        super().__init__(text, path, ship_from)

    def _text_after(self, changes: Changes) -> str:
        text = super()._text_after(changes)
        condition = self.value.condition
        if condition is None:
            return text
        data = {key: value for key, value in self._data_in(text).items() if plain(key) != "condition"}
        fitted = _within(condition, _AsBuilt(self.value), _AsBuilt(ship_from(data, self.path)))
        return text if fitted == condition else with_condition(text, fitted)
