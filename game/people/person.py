"""Someone in a battle: characteristics, skills, arms and wounds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from game.people.arms import UNARMED, Weapon
from game.people.injuries import Injury
from game.people.psi import DRUGS, Drug, Power, Psi, Raised, Trance
from game.people.skill_names import skill_title
from game.people.skills import SERVED_BY, UNSKILLED, WEAPON_SKILLS, Post, Skill
from game.words import plural, sentence_case

STR, DEX, END, INT, EDU, SOC = range(6)
CHARACTERISTICS = ("Str", "Dex", "End", "Int", "Edu", "Soc")
State = Literal["able", "unconscious", "dead", "surrendered"]
Tier = Literal["minion", "elite", "nemesis"]
Wounds = tuple[int, int, int]

TOP_OF_THE_TABLE = 12


def characteristic_dm(score: int, strict: bool = False) -> int:
    """The quick reference's table stops at +2, and the SRD's goes on."""
    if score > TOP_OF_THE_TABLE and not strict:
        score = TOP_OF_THE_TABLE
    return score // 3 - 2 if score > 0 else -2


class Radiation(Struct, frozen=True):
    rads: int
    endurance: int
    check: int
    extra_damage: int  # on 1D6


RADIATION = (Radiation(1000, -10, -2, 6), Radiation(600, -6, -1, 4), Radiation(200, -3, 0, 2), Radiation(100, -1, 1, 0))


class Person(Struct, kw_only=True, omit_defaults=True):
    """A rule set adds where they are and what they are doing."""

    name: str
    named: bool = False  # a character, and not one of a class's stock crew
    post: Post = "marine"
    scores: tuple[int, ...] = (7, 7, 7, 7, 7, 7)
    skills: dict[str, int] = {}
    other_skills: int = UNSKILLED  # the level in any skill that is not listed
    weapon: str = ""  # in hand. With none of their own, they have what the ship issues
    spare_weapons: tuple[str, ...] = ()
    armour: str = ""
    wounds: Wounds = (0, 0, 0)  # to Str, Dex and End
    further_wounds: int = 0  # narrative Wounds that the three characteristics have no room for
    injuries: tuple[Injury, ...] = ()
    state: State = "able"
    tries_to_wake: int = 0  # that have failed
    rads: int = 0
    grenades: int = 0
    tier: Tier | None = None  # of an adversary, under the narrative rules
    starts_in: str = ""  # the compartment in which a fight finds them, if not that of their post
    psi: Psi | None = None
    trance: Trance | None = None
    strict: bool = False  # whether they go by the SRD where the quick reference differs from it
    loyal_to: int | None = None  # the side of a boarder who has stayed aboard another side's ship

    @property
    def able(self) -> bool:
        return self.state == "able"

    @property
    def sickness(self) -> Radiation | None:
        return next((level for level in RADIATION if self.rads >= level.rads), None) if self.rads else None

    @property
    def laid_low(self) -> bool:
        """Whether radiation has taken Endurance below 0. Nobody wakes from that until the rads are gone."""
        sickness = self.sickness
        return sickness is not None and self.scores[END] + sickness.endurance < 0

    def score(self, characteristic: int) -> int:
        if characteristic > END:
            return self.scores[characteristic]
        score = self.scores[characteristic] - self.wounds[characteristic]
        if characteristic == END and (sickness := self.sickness):
            unwounded = self.scores[END] + sickness.endurance
            score = max(score + sickness.endurance, min(0, unwounded))  # wounds take it no lower than 0
        if self.trance and characteristic != DEX:
            score += self.boost("strength" if characteristic == STR else "endurance")
        return score

    def dm(self, characteristic: int) -> int:
        return characteristic_dm(self.score(characteristic), self.strict)

    def level(self, skill: Skill) -> int:
        """The best of a speciality and the broader skills that serve for it."""
        if not self.skills:
            return self.other_skills
        known = [self.skills[each] for each in SERVED_BY[skill] if each in self.skills]
        if known:
            return max(known)
        if any(each in self.skills for each in WEAPON_SKILLS.get(skill, ())):
            return max(0, self.other_skills)
        return self.other_skills

    def level_in_any(self, skill: str) -> int:
        """Of a skill that no rule need ask for."""
        asked_for = next((each for each in SERVED_BY if each == skill), None)
        return self.level(asked_for) if asked_for else self.skills.get(skill, self.other_skills)

    def skill_with(self, weapon: Weapon) -> Skill:
        """The weapon's own speciality if they are better at that, and otherwise Gun Combat or Melee Combat."""
        general: Skill = "melee combat" if weapon.hand_to_hand else "gun combat"
        has_better = weapon.skill in self.skills and self.level(weapon.skill) > self.level(general)
        return weapon.skill if has_better else general

    @property
    def weapons(self) -> tuple[str, ...]:
        """All that they carry of their own. The first is in hand."""
        return (self.weapon, *self.spare_weapons) if self.weapon else self.spare_weapons

    def lose_weapon(self) -> None:
        """The one in hand is gone, and they draw the next."""
        self.weapon = self.spare_weapons[0] if self.spare_weapons else UNARMED
        self.spare_weapons = self.spare_weapons[1:]

    def modifiers(self, skill: Skill, characteristic: int) -> dict[str, int]:
        level = self.level(skill)
        dm = characteristic_dm(self.score(characteristic), self.strict)
        return {skill if level >= 0 else "unskilled": level, CHARACTERISTICS[characteristic]: dm}

    @property
    def points_lost(self) -> int:
        return sum(self.wounds) + self.further_wounds

    def _state_with(self, wounds: Wounds) -> State:
        gone = sum(wounds[each] == self.scores[each] for each in (STR, DEX, END))
        return ("able", "able", "unconscious", "dead")[gone]

    def _hurt_by(self, wounds: Wounds) -> int:
        """A serious wound has reduced two characteristics, or under the strict rules all three."""
        reduced = 3 - wounds.count(0)
        return 2 if reduced >= (3 if self.strict else 2) else min(1, reduced)

    @property
    def state_by_wounds(self) -> State:
        """The state that wounds and radiation leave them in."""
        state = self._state_with(self.wounds)
        return "unconscious" if state == "able" and self.laid_low else state

    def _wounds_after(self, damage: int, order: Sequence[int]) -> Wounds:
        wounds = list(self.wounds)
        for each in order:
            taken = min(damage, self.scores[each] - wounds[each])
            wounds[each] += taken
            damage -= taken
        return wounds[STR], wounds[DEX], wounds[END]

    @property
    def _order_of_wounds(self) -> tuple[int, ...]:
        return END, *sorted((STR, DEX), key=self.score, reverse=True)

    def _past_any_boost(self, damage: int) -> int:
        if self.trance and damage > 0:
            self.trance, damage = self.trance.after_damage(damage)
        return damage

    def wound(self, damage: int) -> None:
        """Damage takes Endurance first, then the higher of Strength and Dexterity, then the other.

        Under the strict rules, each wound after the first is taken in whichever order leaves its victim best off.
        """
        if (damage := self._past_any_boost(damage)) <= 0:
            return
        orders = permutations(self._order_of_wounds) if self.strict and self.hurt else [self._order_of_wounds]
        choices = (self._wounds_after(damage, order) for order in orders)
        self.wounds = min(choices, key=lambda wounds: (self._state_with(wounds) != "able", self._hurt_by(wounds)))
        if self.state != "dead" and self.state_by_wounds != "able":
            self.state = self.state_by_wounds

    def wound_without_felling(self, points: int) -> None:
        """Take narrative Wounds, which fell nobody by way of their characteristics."""
        for _ in range(self._past_any_boost(points)):
            choices = (self._wounds_after(1, [each]) for each in self._order_of_wounds)
            bearable = [wounds for wounds in choices if wounds != self.wounds and self._state_with(wounds) == "able"]
            if bearable:
                self.wounds = bearable[0]
            else:
                self.further_wounds += 1

    def heal(self, points: int) -> None:
        """Each point goes to the lowest characteristic that is wounded. The fallen get up if their wounds allow."""
        further = min(points, self.further_wounds)
        self.further_wounds -= further
        wounds = list(self.wounds)
        for _ in range(min(points - further, sum(wounds))):
            hurt = [each for each in (STR, DEX, END) if wounds[each]]
            wounds[min(hurt, key=lambda each: self.scores[each] - wounds[each])] -= 1
        self.wounds = wounds[STR], wounds[DEX], wounds[END]
        if self.state != "surrendered":
            self.state = self.state_by_wounds
        if self.able:
            self.tries_to_wake = 0

    def restore(self) -> None:
        self.wounds = (0, 0, 0)
        self.further_wounds = 0
        self.injuries = ()
        self.tries_to_wake = 0
        self.rads = 0
        self.state = "able"

    def boost(self, raised: Raised) -> int:
        return sum(each.amount for each in self.trance.boosts if each.raised == raised) if self.trance else 0

    def gain_boost(self, raised: Raised, amount: int, hours: int = 1) -> None:
        self.trance = (self.trance or Trance()).with_boost(raised, amount, hours)

    @property
    def psi_level(self) -> int:
        """With any drug."""
        return self.psi.level + self.boost("level") if self.psi else 0

    def knows(self, power: Power) -> bool:
        return self.psi is not None and power.talent in self.psi.talents and self.psi_level >= power.level

    def can_use(self, power: Power, metres: float = 0) -> bool:
        if not (self.psi and self.able and self.knows(power)):
            return False
        cost = power.cost(metres)
        return cost is not None and cost <= self.psi.points

    def spend_psi(self, points: int) -> None:
        assert self.psi
        self.psi = replace(self.psi, spent=self.psi.spent + points)
        self.trance = replace(self.trance or Trance(), rested=0)

    def regenerate(self, points: int) -> None:
        self.spend_psi(points)
        self.heal(points)

    def doses_to_take(self) -> list[Drug]:
        """One drug works at a time."""
        return list(dict.fromkeys(self.psi.drugs)) if self.psi and not self.boost("level") else []

    def would_gain_by_a_dose(self) -> bool:
        """Whether the first drug that they carry would open a power that they have the points for."""
        if not (self.psi and self.doses_to_take()):
            return False
        level = self.psi_level + DRUGS[self.psi.drugs[0]][0]
        theirs = (each for each in Power if each.talent in self.psi.talents and each.points < self.psi.points)
        return any(self.psi_level < each.level <= level for each in theirs)

    def take_dose(self, drug: Drug) -> None:
        assert self.psi
        left = list(self.psi.drugs)
        left.remove(drug)
        self.psi = replace(self.psi, drugs=tuple(left))
        self.gain_boost("level", *DRUGS[drug])

    def pass_time(self, seconds: float) -> None:
        """A psion's boosts wear off, and points come back."""
        if self.psi and (self.psi.spent or self.trance):
            before = self.trance or Trance()
            self.trance = before.after(seconds)
            regained = self.trance.points_regained - before.points_regained
            self.psi = replace(self.psi, spent=max(0, self.psi.spent - regained))

    def _psi_in_words(self, psi: Psi) -> str:
        """Such as "Psi level 9, 4 points: telepathy"."""
        words = f"Psi level {self.psi_level}, {plural(psi.points, 'point')}: {', '.join(psi.talents) or 'no talent'}"
        return f"{words}; carries psi-{', psi-'.join(psi.drugs)}" if psi.drugs else words

    @property
    def hurt(self) -> int:
        """0, 1 if wounded, or 2 if seriously."""
        return self._hurt_by(self.wounds) or min(1, self.further_wounds)

    @property
    def is_seriously_hurt(self) -> bool:
        return self.hurt == 2

    @property
    def condition(self) -> str:
        return ("unhurt", "wounded", "seriously wounded")[self.hurt] if self.able else self.state

    def wounds_in_words(self) -> str:
        """Such as "wounded, 3 points down"."""
        if self.state == "dead":
            return self.condition
        lost = [f"{plural(self.points_lost, 'point')} down"] if self.hurt else []
        return ", ".join([self.condition, *lost, *self.injuries])

    def characteristics_in_words(self) -> str:
        """Such as "Str 7, Dex 9, End 2 of 8"."""
        return ", ".join(
            f"{name} {self.score(each)}" + ("" if self.score(each) == self.scores[each] else f" of {self.scores[each]}")
            for each, name in enumerate(CHARACTERISTICS)
        )

    def arms_in_words(self) -> str:
        """Such as "Laser pistol, cutlass, vacc suit". It is empty if they have only what the ship issues."""
        return sentence_case(", ".join(each for each in (*self.weapons, self.armour) if each not in ("", "none")))

    def sheet_in_lines(self) -> list[str]:
        """Their characteristics, and then any skills and arms."""
        lines = self.characteristics_in_words(), self.skills_in_words(), self.arms_in_words()
        return [line for line in lines if line]

    def skills_in_words(self) -> str:
        skills = sorted(f"{skill_title(skill)} {level}" for skill, level in self.skills.items())
        if self.other_skills >= 0:
            skills.append(f"{'the rest' if skills else 'Every skill at'} {self.other_skills}")
        words = ", ".join(skills) or "Unskilled"
        return f"{words}. {self._psi_in_words(self.psi)}" if self.psi else words


def casualties_among(people: Iterable[Person]) -> list[str]:
    """Such as "2 dead" and "1 wounded"."""
    counts = Counter(person.condition for person in people if person.hurt or not person.able)
    return [f"{count} {condition}" for condition, count in counts.most_common()]


def casualties_by_side(people: Iterable[tuple[int, Person]]) -> dict[int, list[str]]:
    """Each person is given with their side."""
    parties: dict[int, list[Person]] = {}
    for side, person in people:
        parties.setdefault(side, []).append(person)
    return {side: casualties_among(party) for side, party in parties.items()}
