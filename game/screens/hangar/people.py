"""The pages on which characters are made, rolled and edited."""

import random
from collections.abc import Callable
from functools import partial
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from game.content.catalogue import own_folder, own_ships
from game.engine.condition import as_in_a_file
from game.errors import Refusal
from game.fleet.hangar import OwnShip
from game.folders import asset
from game.people import institute
from game.people.arms import armours, weapons
from game.people.careers import MOST_TERMS, roll_character
from game.people.character import MOST_GRENADES, Character, profile_of
from game.people.person import CHARACTERISTICS, State
from game.people.psi import MOST_LEVEL as MOST_PSI
from game.people.psi import Drug, Psi, Talent
from game.people.skills import SKILL_AT, SPECIALITIES, UNSKILLED, Post, Skill
from game.screens.app import App
from game.screens.dialogs import Option, Picker, TextQuestion
from game.screens.workshop.form import Rows
from game.words import sentence

MOST_SCORE = 35
MOST_LEVEL = 8


def _about(skill: Skill) -> str:
    return f"Serves for {', '.join(SPECIALITIES[skill])}." if skill in SPECIALITIES else ""


class PeoplePages:
    def __init__(self, app: App, own: OwnShip) -> None:
        self.app = app
        self.own = own
        self._chosen = next((number for number, each in enumerate(own.people) if each.named), 0)
        self.service = "navy"
        self.terms = 3

    @property
    def chosen(self) -> int:
        return min(self._chosen, max(0, len(self.own.people) - 1))

    def choose(self, number: int) -> None:
        self._chosen = number

    def _change(self, **keys: Any) -> None:
        """Change some fields of the chosen person, named as in a ship's file."""
        characters = self.own.characters
        characters[self.chosen] = _character(as_in_a_file(characters[self.chosen]) | keys)
        self.own.set_people(characters)

    def _setter(self, key: str, **more: Any) -> Callable[[Any], None]:
        return lambda value: self._change(**{key: value}, **more)

    # Coming and going

    def _ask_for_a_post(self) -> None:
        posts = [Option(post.capitalize(), "", partial(self._ask_for_a_name, post)) for post in get_args(Post)]
        self.app.open(Picker(self.app, "Their post", posts))

    def _ask_for_a_name(self, post: Post) -> None:
        def sign_on(name: str) -> None:
            skills = {SKILL_AT[post]: 1} if post in SKILL_AT else {}
            self._sign_on(_character({"name": name, "post": post, "skills": skills}))

        self.app.open(TextQuestion(self.app, f"The {post}'s name", "", sign_on, 60))

    def _sign_on(self, character: Character) -> None:
        self.choose(self.own.sign_on(character))

    def _offer_those_of_other_ships(self) -> None:
        designs = (design for path, design in own_ships(own_folder()).items() if path != self.own.draft.path)
        aboard = [
            (design.condition.name or design.title, design.condition.people) for design in designs if design.condition
        ]
        options = [
            (
                f"{each.name}, of {ship}",
                each.duty,
                partial(self._sign_on, _character(as_in_a_file(each) | {"mount": None})),
            )
            for ship, people in aboard
            for each in people
            if each.named
        ]
        if not options:
            raise Refusal("None of your other ships has a character.")
        self.app.open(Picker(self.app, "Copy a character", [Option(*each) for each in options]))

    def _dismiss(self) -> None:
        self.own.set_people([each for number, each in enumerate(self.own.characters) if number != self.chosen])

    def _roll(self) -> None:
        post = self.own.people[self.chosen].post
        sheet, life = roll_character(self.service, self.terms, post, random.Random())
        self._change(**sheet, named=True, other_skills=None, wounds=(0, 0, 0), state=None, rads=0)
        self.app.notify(f"{self.own.people[self.chosen].name} leaves the service as {life.title}, with {life.fortune}.")

    # The pages

    def _begin(self, rows: Rows) -> bool:
        """Return whether there is anyone to edit."""
        people = self.own.people
        if not people:
            rows.buttons({"Add a character": self._ask_for_a_post, "Copy one…": self._offer_those_of_other_ships})
        else:
            rows.one_of(
                "Person", self.chosen, range(len(people)), self.choose, lambda n: (people[n].name, people[n].post)
            )
        return bool(people)

    def crew(self, rows: Rows) -> None:
        if not self._begin(rows):
            return
        person = self.own.people[self.chosen]
        rows.buttons(
            {
                "Add a character": self._ask_for_a_post,
                "Copy one…": self._offer_those_of_other_ships,
                "Dismiss": self._dismiss,
            }
        )
        naming = TextQuestion(self.app, "Name", person.name, self._setter("name", named=True), 60)
        rows.button("Name", person.name, partial(self.app.open, naming))
        rows.one_of("Post", person.post, get_args(Post), self._setter("post", mount=None))
        for key, now, known in (("weapon", person.weapon, weapons()), ("armour", person.armour, armours())):
            rows.one_of(key.capitalize(), now, ["", *known], self._setter(key), lambda each: (each or "as issued", ""))
        rows.figure("Grenades", person.grenades, self._setter("grenades"), (0, MOST_GRENADES))
        rows.heading("Roll their characteristics and skills")
        rows.one_of("Service", self.service, list(asset("careers")["services"]), partial(setattr, self, "service"))
        rows.one_of("Terms", self.terms, range(MOST_TERMS + 1), partial(setattr, self, "terms"))
        rows.buttons({"Roll a career": self._roll})

    def body(self, rows: Rows) -> None:
        if not self._begin(rows):
            return
        person = self.own.people[self.chosen]

        state = None if person.state == person.state_by_wounds else person.state  # if wounds are not its cause

        def set_score(which: int, score: float) -> None:
            scores = (*person.scores[:which], int(score), *person.scores[which + 1 :])
            self._change(upp=profile_of(scores), wounds=list(map(min, person.wounds, scores)), state=state)

        def set_wound(which: int, wound: float) -> None:
            self._change(wounds=[*person.wounds[:which], wound, *person.wounds[which + 1 :]], state=state)

        for which, name in enumerate(CHARACTERISTICS):
            rows.figure(name, person.scores[which], partial(set_score, which), (1, MOST_SCORE))
        for which, wound in enumerate(person.wounds):
            rows.figure(
                f"Wound to {CHARACTERISTICS[which]}", wound, partial(set_wound, which), (0, person.scores[which])
            )
        rows.figure("Rads", person.rads, self._setter("rads"), (0, 1_000_000), step=10)
        rows.one_of("State", person.state, get_args(State), self._setter("state"))
        if person.injuries or person.further_wounds:
            rows.buttons({"Treat the injuries": partial(self._change, injuries=[], further_wounds=0)})

    def skills(self, rows: Rows) -> None:
        if not self._begin(rows):
            return
        person = self.own.people[self.chosen]

        def set_level(skill: Skill, level: float) -> None:
            self._change(skills={name: each for name, each in (person.skills | {skill: level}).items() if each >= 0})

        for skill, level in person.skills.items():
            rows.figure(skill.capitalize(), level, partial(set_level, skill), (-1, MOST_LEVEL))
        rows.figure("All the others", person.other_skills, self._setter("other_skills"), (UNSKILLED, MOST_LEVEL))
        unknown = [skill for skill in get_args(Skill) if skill not in person.skills]
        options = [Option(skill.capitalize(), _about(skill), partial(set_level, skill, 1)) for skill in unknown]
        rows.buttons(
            {"Add a skill": partial(self.app.open, Picker(self.app, "Add a skill", options)) if options else None}
        )

    def _become(self, outcome: institute.Outcome) -> None:
        self._set_psi(outcome.psi)
        self.app.notify(f"{self.own.people[self.chosen].name} {outcome.words}.")

    def _set_psi(self, psi: Psi | None) -> None:
        self._change(psi=as_in_a_file(psi))

    def psionics(self, rows: Rows) -> None:
        if not self._begin(rows):
            return
        psi = self.own.people[self.chosen].psi
        dice = random.Random()

        def set_level(level: float) -> None:
            self._set_psi(replace(psi or Psi(1), level=int(level), spent=0) if level else None)

        rows.figure("Psi level", psi.level if psi else 0, set_level, (0, MOST_PSI))
        if psi is None:
            rows.one_of("Terms served", self.terms, range(MOST_TERMS + 1), partial(setattr, self, "terms"))
            rows.buttons(
                {
                    "Seek an institute": lambda: self._become(institute.seek_an_institute(self.terms, dice)),
                    "Roll as a psion": lambda: self._set_psi(institute.roll_psion(dice)),
                }
            )
            return

        def set_talent(talent: Talent, has_it: bool) -> None:
            talents = (each for each in get_args(Talent) if (has_it if each == talent else each in psi.talents))
            self._set_psi(replace(psi, talents=tuple(talents)))

        def look_for(drug: Drug) -> None:
            self._become(institute.look_for(drug, psi, dice))

        rows.figure(
            "Points spent", psi.spent, lambda spent: self._set_psi(replace(psi, spent=int(spent))), (0, psi.level)
        )
        for talent in get_args(Talent):
            rows.one_of(talent.capitalize(), talent in psi.talents, (False, True), partial(set_talent, talent))
        rows.buttons({"Practise for a year": lambda: self._become(institute.practise_for_a_year(psi, dice))})
        rows.heading(f"Drugs: {', '.join(psi.drugs) or 'none'}. Look for a dose of")
        rows.buttons({drug.capitalize(): partial(look_for, drug) for drug in get_args(Drug)})


def _character(keys: dict[str, Any]) -> Character:
    try:
        return msgspec.convert(keys, Character, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(sentence(f"A character cannot have that: {error}")) from error
