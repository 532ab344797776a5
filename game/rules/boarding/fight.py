"""Who can attack whom aboard a ship: ranges, doors, cover and crossfire."""

from math import fsum
from typing import Any, NamedTuple, Self

from game.people.arms import Weapon
from game.rules.boarding import aiming
from game.rules.boarding.combat import Combat, Shot
from game.rules.boarding.interior import Fighter, Interior, Range

TOUCHING = 0  # metres
MELEE_RANGE = 2
ANYWHERE_ABOARD = 55
DOORWAY = 2  # attacks each way through one door in a round
MOST_WEIGHED = 5  # of the targets in a compartment, or the victims of a blast
OWN_PEOPLE = 2  # how much more harm to them weighs than harm to the enemy


class Fight(NamedTuple):
    inside: Interior
    combat: Combat
    owner: int  # the side whose ship it is

    @classmethod
    def aboard(cls, ship: Any) -> Self:
        return cls(ship.aboard, ship.COMBAT, ship.side)

    def is_at_work(self, person: Fighter) -> bool:
        """Whether someone is at their own station, with no enemy in the compartment."""
        return (
            person.station is not None
            and person.party == self.owner
            and person.room == self.inside.room_with(person.station)
            and not self.inside.enemies_in(person.room, person.party)
        )

    def range(self, person: Fighter, other: Fighter) -> Range:
        if person.room != other.room:
            return Range.SHORT
        return Range(max(0, self.inside.rooms[person.room].range - person.closed - other.closed))

    def metres(self, between: Range) -> int:
        """The distance that a psion's power has to cross."""
        if between is Range.PERSONAL:
            return TOUCHING
        return MELEE_RANGE if between <= self.combat.HAND_REACH else ANYWHERE_ABOARD

    def is_loaded(self, person: Fighter) -> bool:
        weapon = person.wielded
        return not (self.combat.COUNTS_ROUNDS and weapon.rounds) or person.fired + weapon.burst <= weapon.rounds

    def in_crossfire(self, room: int, party: int) -> bool:
        """Whether a party threatens a compartment from two places: from within it, or with guns through its doors."""
        inside = self.inside
        doors = inside.open_doors(room)
        places = set()
        for each in inside.people:
            if each.party != party or not each.able or each.room in places:
                continue
            has_a_line = each.room in doors and not each.wielded.hand_to_hand and not self.is_at_work(each)
            if each.room == room or (has_a_line and not inside.enemies_in(each.room, party)):
                places.add(each.room)
        return len(places) > 1

    def rooms_in_sight(self, person: Fighter) -> list[int]:
        """Their own if an enemy is in it. Otherwise those beyond open doors that are not yet crowded."""
        inside = self.inside
        if inside.enemies_in(person.room, person.party):
            return [person.room]
        return [room for room in inside.open_doors(person.room) if inside.doorways.count((person.room, room)) < DOORWAY]

    def shots_into(self, room: int, person: Fighter, weapon: Weapon, thrown: bool = False) -> list[Shot]:
        """The shots at a few enemies: whoever is named or aimed at, and then the least covered and worst hurt."""
        inside = self.inside
        melee = weapon.hand_to_hand and not thrown
        reach = self.combat.HAND_REACH if melee else Range.MEDIUM
        enemies = [each for each in inside.enemies_in(room, person.party) if self.range(person, each) <= reach]
        if not enemies:
            return []
        named = self.named_by(person)
        aimed_at = aiming.target_of(inside, person)
        enemies.sort(key=lambda each: (each is not named, each is not aimed_at, each.covered, -each.points_lost))
        no_cover = melee or self.in_crossfire(room, person.party)
        shots = []
        for enemy in enemies[:MOST_WEIGHED]:
            band = self.range(person, enemy)
            covered = enemy.covered and not no_cover and band > Range.PERSONAL
            shots.append(
                Shot(inside, person, enemy, weapon, band, inside.rooms[room].cover if covered else None, thrown)
            )
        return list(filter(self.combat.allows, shots)) if melee or thrown else shots

    def named_by(self, person: Fighter) -> Fighter | None:
        number = person.doing.person if person.doing else None
        return None if number is None else self.inside.people[number]

    def shots(self, person: Fighter) -> list[Shot]:
        weapon = person.wielded
        rooms = self.rooms_in_sight(person)
        return [shot for room in rooms for shot in self.shots_into(room, person, weapon, weapon.thrown)]

    def worth(self, shot: Shot) -> float:
        """The harm to the enemy, in people put down, less that to the attacker's own."""
        if not shot.weapon.explodes:
            return self.combat.harm(shot, shot.target)
        victims = [each for each in shot.victims if each.able]
        enemies = [each for each in victims if each.party != shot.attacker.party][:MOST_WEIGHED]
        friends = [each for each in victims if each.party == shot.attacker.party][:MOST_WEIGHED]
        dealt = fsum(self.combat.harm(shot, each) for each in enemies)
        return dealt - OWN_PEOPLE * fsum(self.combat.harm(shot, each) for each in friends)

    def best_of(self, shots: list[Shot]) -> Shot | None:
        if len(shots) < 2:
            return next(iter(shots), None)
        named = self.named_by(shots[0].attacker)
        chosen = [shot for shot in shots if shot.target is named] or list(filter(aiming.is_aimed, shots))
        return chosen[0] if chosen else max(shots, key=self.worth)
