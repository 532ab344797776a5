"""What `resolve` stands for: the deeds that the computer gives one side's people for a round.

The bridge decides the ship. A side that has to take it advances, and the owner stands in the way. Where a squad is
in sight of the enemy, it tries a few ways of fighting on a forecast and takes the best.
"""

from collections.abc import Iterator
from functools import cached_property
from math import fsum
from statistics import median_low

from game.rules.boarding import acts
from game.rules.boarding.combat import Shot
from game.rules.boarding.deeds import HOLD, Deed, Verb
from game.rules.boarding.fight import DOORWAY, Fight
from game.rules.boarding.interior import Fighter, Range
from game.rules.boarding.powers import assault_check, powers_of
from game.rules.boarding.turns import foresee

Deeds = dict[int, Deed]

MOST_TRIED = 8  # of a squad, on a forecast. The rest do as the last of them does
CAUTION = 0.8  # what harm to its own weighs, against harm to the enemy
PUSH = 0.05  # what it is worth, for each who gains ground
IMPATIENCE = 0.06  # and so much more for each round in which nobody has been hurt
AMPLE = 1.5  # the ratio of forces at which the crew can be left at their stations
EVEN = 0.7  # and at which defenders go out to meet the enemy, who have no cover yet
WORTH_A_GRENADE = 0.3  # in people put down
BADLY_HURT = 0.5  # of health


def resolved(fight: Fight, side: int) -> Deeds:
    return _Tactician(fight, side).deeds()


class _Tactician:
    def __init__(self, fight: Fight, side: int) -> None:
        self.fight = fight
        self.inside = inside = fight.inside
        self.side = side
        self.ours = inside.able_of(side)
        self.enemies = inside.enemies_of(side)
        self.defending = side == fight.owner and inside.parties(inside.bridge) == [side]
        everyone = [inside.people[number] for number in self.ours]
        self.needs_the_crew = self.defending and not self._outmatch(
            [each for each in everyone if not each.station], AMPLE
        )
        self.hunting = self.defending and self._outmatch([each for each in everyone if not self._must_fly(each)], EVEN)

    def _must_fly(self, person: Fighter) -> bool:
        return person.station == "helm" and self.fight.combat.NEEDS_ITS_PILOT

    def _force(self, people: list[Fighter], against: list[Fighter]) -> float:
        """Their firepower in the open times their staying power, which is how forces compare."""
        combat = self.fight.combat
        sample = people[-MOST_TRIED:]
        target = against[-1]
        shots = (
            Shot(self.inside, each, target, each.wielded, Range.CLOSE, None) for each in sample if not each.follows
        )
        firepower = fsum(combat.harm(shot, target) * combat.points_left(target) for shot in shots) / len(sample)
        return firepower * len(people) * sum(map(combat.points_left, people))

    def _outmatch(self, people: list[Fighter], ratio: float) -> bool:
        """Deserters do not fight back."""
        fighting = [each for each in self.enemies if not each.deserting]
        if not (people and fighting):
            return not fighting
        return self._force(people, fighting) >= ratio * self._force(fighting, people)

    def deeds(self) -> Deeds:
        people = self.inside.people
        deeds: Deeds = {}
        squads: dict[int, list[int]] = {}
        for number in self.ours:
            if errand := self._errand(people[number]):
                deeds[number] = errand
            else:
                squads.setdefault(people[number].room, []).append(number)
        for room, squad in squads.items():
            deeds |= self._for_a_squad(room, squad)
        return deeds

    def _distance(self, room: int) -> int:
        """To the nearest enemy, in compartments."""
        return min((len(self.inside.way(room, other)) for other in {each.room for each in self.enemies}), default=99)

    def _order(self, verb: Verb, room: int) -> Deed:
        return Deed(verb, self.inside.rooms[room].name)

    # What one person does alone

    def _errand(self, person: Fighter) -> Deed | None:
        if not self.enemies:
            return HOLD
        if person.psi and (power := next(self._powers(person), None)):
            return power
        if self._has_a_patient(person):
            return Deed(Verb.AID)
        stays = self.defending and (self._must_fly(person) or not self.needs_the_crew)
        if stays and self.fight.is_at_work(person):
            return Deed(Verb.SEAL) if self._should_seal(person) else HOLD
        return None

    def _has_a_patient(self, person: Fighter) -> bool:
        if Verb.AID not in self.fight.combat.VERBS or person.level("medicine") < 0:
            return False
        patient = acts.patient_of(self.fight, person)
        return patient is not None and (not patient.able or self._distance(person.room) > 1)

    def _should_seal(self, person: Fighter) -> bool:
        """The last in a compartment does it, once the enemy is near, unless that shuts out friends on their way."""
        inside = self.inside
        beside = [number for number in self.ours if inside.people[number].room == person.room]
        if inside.people[beside[-1]] is not person or self._distance(person.room) > 2:
            return False
        ways = (inside.way(person.room, each.room) for each in self.enemies if not each.deserting)
        toward = {way[0] for way in ways if way}
        return any(sum(door) - person.room in toward for door in acts.doors_to_seal(self.fight, person))

    def _powers(self, psion: Fighter) -> Iterator[Deed]:
        """Those worth using, the best first."""
        inside = self.inside
        on_offer = list(powers_of(self.fight, psion))
        if Deed(Verb.REGENERATE) in on_offer and self.fight.combat.health(psion) < BADLY_HURT:
            yield Deed(Verb.REGENERATE)
        victims = {deed: inside.people[deed.person] for deed in on_offer if deed.person is not None}
        if unshielded := [deed for deed, each in victims.items() if assault_check(psion, each) is None]:
            yield max(unshielded, key=lambda deed: victims[deed].wielded.dice + (victims[deed].room == psion.room))
        if psion.would_gain_by_a_dose():
            yield next(deed for deed in on_offer if deed.verb is Verb.DOSE)
        to_the_bridge = self._order(Verb.TELEPORT, inside.bridge)
        if not self.defending and to_the_bridge in on_offer and len(inside.enemies_in(inside.bridge, self.side)) < 2:
            yield to_the_bridge
        if self.side != self.fight.owner and not self.inside.enemies_in(psion.room, self.side):
            yield from (deed for deed in on_offer if deed == Deed(Verb.GRIP, "guns"))
        if self._distance(psion.room) == 2 and not psion.boost("endurance"):
            yield from (deed for deed in on_offer if deed == Deed(Verb.ENHANCE, "endurance"))

    # What a squad in one compartment does

    def _goal(self, room: int) -> int:
        """Where a squad wants to be."""
        inside = self.inside
        if not self.defending:
            return inside.bridge
        if self.hunting:
            return min((each.room for each in self.enemies), key=lambda other: len(inside.way(room, other)))
        return self._line_of_defence

    @cached_property
    def _line_of_defence(self) -> int:
        """The best cover between the enemy and the bridge that most of the defenders can reach in time."""
        inside = self.inside
        foremost = min((each.room for each in self.enemies), key=lambda room: len(inside.way(room, inside.bridge)))

        def in_time(room: int) -> bool:
            steps = median_low(len(inside.way(inside.people[each].room, room)) for each in self.ours)
            return steps <= len(inside.way(foremost, room))

        places = [room for room in inside.way(foremost, inside.bridge) if in_time(room)]
        return max(places, key=lambda room: inside.rooms[room].cover, default=inside.bridge)

    def _for_a_squad(self, room: int, squad: list[int]) -> Deeds:
        inside = self.inside
        if inside.enemies_in(room, self.side):
            throwers = self._grenades([room], squad)
            rest = [number for number in squad if number not in throwers]
            return throwers | self._best(rest, self._ways_at_close_quarters(rest), room, throwers)
        goal = self._goal(room)
        if any(inside.enemies_in(other, self.side) for other in inside.open_doors(room)):
            throwers = self._grenades(inside.open_doors(room), squad)
            rest = [number for number in squad if number not in throwers]
            return throwers | self._best(rest, self._ways_at_a_door(rest, room, goal, bool(throwers)), room, throwers)
        if goal != room:
            return dict.fromkeys(squad, self._order(Verb.ASSAULT, goal))
        return {each: Deed(Verb.SEAL) if self._should_seal(inside.people[each]) else HOLD for each in squad}

    def _grenades(self, rooms: list[int], squad: list[int]) -> Deeds:
        """Into any of some compartments, where they would do enough."""
        inside = self.inside
        throws: Deeds = {}
        for number in [each for each in squad if inside.people[each].grenades][:DOORWAY]:
            deeds = (self._order(Verb.THROW, n) for n in rooms if inside.enemies_in(n, self.side))
            worth = {deed: foresee(self.fight, {number: deed}).dealt for deed in deeds}
            best = max(worth, key=worth.__getitem__)
            if worth[best] >= WORTH_A_GRENADE:
                throws[number] = best
        return throws

    def _ways_to_stand(self, squad: list[int]) -> Iterator[Deeds]:
        yield dict.fromkeys(squad, HOLD)
        if Verb.AIM_TO_KILL in self.fight.combat.VERBS:
            yield dict.fromkeys(squad, Deed(Verb.AIM_TO_KILL))

    def _ways_at_close_quarters(self, squad: list[int]) -> Iterator[Deeds]:
        """Those with hand weapons always close in."""
        charge = dict.fromkeys(squad, Deed(Verb.CHARGE))
        blades = {each: deed for each, deed in charge.items() if self.inside.people[each].wielded.hand_to_hand}
        yield from (way | blades for way in self._ways_to_stand(squad))
        yield charge

    def _ways_at_a_door(self, squad: list[int], room: int, goal: int, grenades: bool) -> Iterator[Deeds]:
        """Stand and fire; or all go in; or the best shots give covering fire, which makes a crossfire."""
        yield from self._ways_to_stand(squad)
        if goal == room or grenades:
            return
        people = self.inside.people
        combat = self.fight.combat
        storm = dict.fromkeys(squad, self._order(Verb.ASSAULT, goal))
        if Verb.RUSH in combat.VERBS:
            storm |= {each: self._order(Verb.RUSH, goal) for each in squad if combat.can(people[each], Verb.RUSH)}
        yield storm
        gunmen = [each for each in squad if not people[each].wielded.hand_to_hand]
        gunmen.sort(key=lambda each: combat.health(people[each]))
        for covering in range(1, min(DOORWAY, len(gunmen), len(squad) - 1) + 1):
            stay = dict.fromkeys(gunmen[:covering], HOLD)
            yield {each: deed for each, deed in storm.items() if each not in stay} | stay

    def _best(self, squad: list[int], ways: Iterator[Deeds], room: int, settled: Deeds | None = None) -> Deeds:
        if not squad:
            return {}
        push = 0 if self.defending else PUSH
        push += IMPATIENCE * self.inside.lull

        def score(deeds: Deeds) -> float:
            tried = dict(list(deeds.items())[-MOST_TRIED:])
            forecast = foresee(self.fight, (settled or {}) | tried)
            advancing = sum(each.person.room != room for each in forecast.prospects.values())
            return forecast.dealt - CAUTION * forecast.taken + push * advancing

        return max(ways, key=score)
