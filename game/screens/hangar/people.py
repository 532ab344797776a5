"""The pages on which characters are made, rolled and edited."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import get_args

from game.content.importing.skill_lists import typed_skills
from game.content.reading import typed
from game.engine.dice import fresh_luck
from game.engine.upkeep import Gauge
from game.errors import Refusal
from game.fleet import sheets
from game.fleet.hangar import ShipDraft, characters_elsewhere
from game.fleet.vessel import Vessel
from game.folders import asset
from game.people import institute
from game.people.arms import armours, weapons
from game.people.careers import MOST_TERMS
from game.people.character import MOST_GRENADES, MOST_WEAPONS, Character, profile_of, typed_profile
from game.people.person import CHARACTERISTICS, Person, State
from game.people.psi import MOST_LEVEL as MOST_PSI
from game.people.psi import Drug, Talent
from game.people.skill_names import known_skill, skill_title, skills_offered
from game.people.skills import MOST_LEVEL, SERVES_FOR, SKILL_AT, UNSKILLED, Post
from game.screens import forms
from game.screens.app import App
from game.screens.dialogs import Dialog, Option, Picker
from game.screens.hangar.ship_panel import ShipPanel, name_and_post
from game.ui.nodes import Action, Node
from game.ui.parts import labelled
from game.ui.room import Room
from game.ui.widgets import Child, button, entry, field, heading, row, text
from game.words import sentence

LONGEST_UPP = 20  # with any spaces
LONGEST_SKILLS = 1000
_SKILLS_TIP = "Any skills, with their levels, as in Piloting-2, Zero-G-1."
_UPP_TIP = "Str, Dex, End, Int, Edu and Soc, with A for 10."


def _about(skill: str) -> str:
    return next((f"Serves for {', '.join(each)}." for broad, each in SERVES_FOR.items() if broad == skill), "")


def _issued(arms: str) -> tuple[str, str]:
    return (arms or "as issued").capitalize(), ""


def _or_none(weapon: str) -> tuple[str, str]:
    return (weapon or "none").capitalize(), ""


def _buttons(actions: dict[str, Action | None]) -> Node:
    return row([button(label, label, action, grow=1) for label, action in actions.items()], gap=4, wrap=True)


class NewCharacter(Dialog):
    def __init__(self, app: App, sign_on: Callable[[Character], object]) -> None:
        super().__init__(app)
        self.sign_on = sign_on
        self.name = ""
        self.upp = ""
        self.skills = ""
        self.post: Post = "captain"

    def _type(self, name: str) -> None:
        self.name = name

    def _type_upp(self, upp: str) -> None:
        self.upp = upp

    def _type_skills(self, skills: str) -> None:
        self.skills = skills

    def _choose(self, post: Post) -> None:
        self.post = post

    def _sign_on(self) -> None:
        """With nothing typed, they are average, and have their post's skill at 1."""
        try:
            upp = typed_profile(self.upp.strip() or "777777")
            skills = typed_skills(self.skills.strip() or SKILL_AT.get(self.post, ""))
        except ValueError as error:
            raise Refusal(sentence(str(error))) from error
        keys = {"name": self.name, "post": self.post, "upp": upp, "skills": skills}
        self.close_for(partial(self.sign_on, typed(keys, Character, "The new character")))

    def view(self, room: Room) -> Node:
        upp = field("Their UPP", "UPP", self.upp, self._type_upp, longest=LONGEST_UPP, focus=False)
        skills = field("Their skills", "Skills", self.skills, self._type_skills, longest=LONGEST_SKILLS, focus=False)
        sign_on = self._sign_on if self.name.strip() else None
        return self.frame(
            room,
            "A new character",
            labelled("Name", field("Their name", "Name", self.name, self._type, longest=60)),
            labelled("UPP", upp, _UPP_TIP),
            labelled("Skills", skills, _SKILLS_TIP),
            text("Such as 7A8B96, and Piloting-2, Zero-G-1. Both can wait.", "dim"),
            forms.one_of(self.app, "Their post", self.post, sorted(get_args(Post)), self._choose),
            foot=button("Sign on", "Sign on", sign_on, key="Enter", kind="primary"),
            leave="Cancel",
        )


class PeoplePages:
    """They change the draft, and read the people from the panel that shows it."""

    def __init__(self, app: App, draft: ShipDraft, panel: ShipPanel) -> None:
        self.app = app
        self.draft = draft
        self.panel = panel
        self.chosen = next((number for number, each in enumerate(draft.vessel.people()) if each.named), 0)
        self.service = "navy"
        self.terms = 3

    def choose(self, number: int) -> None:
        self.chosen = number

    def _edit(self, change: Callable[..., object], *details: object, **keys: object) -> Callable[..., object]:
        """Return what makes a change to the chosen person. Whatever it is given goes after the details."""
        return partial(self.draft.edit, change, self.chosen, *details, **keys)

    def _setter(self, key: str, **more: object) -> Callable[[object], object]:
        return lambda value: self._edit(Vessel.change_person, **more)(**{key: value})

    def pages(self) -> dict[str, Callable[[], Child]]:
        lines = {"Crew": self._crew, "Body": self._body, "Skills": self._skills, "Psi": self._psionics}
        return {name: partial(self._page, each) for name, each in lines.items()}

    def _page(self, lines: Callable[[Person], Child]) -> Child:
        people = self.panel.people
        if not people:
            return self._comings_and_goings()
        self.chosen = min(self.chosen, len(people) - 1)
        order = sorted(range(len(people)), key=lambda each: (not people[each].named, people[each].name))
        who = forms.one_of(
            self.app, "Person", self.chosen, order, self.choose, lambda n: (name_and_post(people[n]), "")
        )
        return who, lines(people[self.chosen])

    def _sign_on(self, character: Character) -> None:
        self.choose(self.draft.edit(Vessel.sign_on, character))

    def _offer_those_of_other_ships(self) -> None:
        others = characters_elsewhere(self.draft.path)
        if not others:
            raise Refusal("None of your other ships has a character.")
        options = [Option(f"{each.name}, of {ship}", each.duty, partial(self._sign_on, each)) for ship, each in others]
        self.app.open(Picker(self.app, "Copy a character", sorted(options, key=lambda option: option.name)))

    def _comings_and_goings(self) -> Node:
        add = partial(self.app.open, NewCharacter(self.app, self._sign_on))
        dismiss = self._edit(Vessel.dismiss) if self.panel.people else None
        return _buttons({"Add a character": add, "Copy one…": self._offer_those_of_other_ships, "Dismiss": dismiss})

    def _set_service(self, service: str) -> None:
        self.service = service

    def _set_terms(self, terms: float) -> None:
        self.terms = int(terms)

    def _roll(self) -> None:
        self.app.notify(self.draft.edit(sheets.roll_career, self.chosen, self.service, self.terms))

    def _upp(self, person: Person) -> Node:
        return forms.words("UPP", profile_of(person.scores), self._edit(sheets.set_upp), LONGEST_UPP, _UPP_TIP)

    def _weapons(self, carried: tuple[str, ...]) -> Iterator[Node]:
        """The first is in hand. Choosing one that is carried for the hand swaps the two."""

        def choose(place: int, weapon: str) -> None:
            chosen = list(carried)
            if place == 0 and weapon in carried:
                chosen[carried.index(weapon)] = carried[0]
            chosen[place : place + 1] = [weapon] if weapon else []
            self.draft.edit(sheets.set_weapons, self.chosen, chosen)

        names = sorted(weapons())
        if len(carried) <= 1:
            yield forms.one_of(self.app, "Weapon", "".join(carried), ["", *names], partial(choose, 0), _issued)
        else:
            for place, weapon in enumerate(carried):
                label = f"Weapon {place + 1}" if place else "Weapon in hand"
                yield forms.one_of(self.app, label, weapon, ["", *names], partial(choose, place), _or_none)
        if 0 < len(carried) < MOST_WEAPONS:
            options = [Option(each.capitalize(), "", partial(choose, len(carried), each)) for each in names]
            yield _buttons({"Add a weapon": partial(self.app.open, Picker(self.app, "Add a weapon", options))})

    def _crew(self, person: Person) -> Child:
        app = self.app
        return (
            self._comings_and_goings(),
            forms.words("Name", person.name, self._edit(sheets.set_name)),
            self._upp(person),
            forms.one_of(app, "Post", person.post, sorted(get_args(Post)), self._setter("post", mount=None)),
            list(self._weapons(person.weapons)),
            forms.one_of(app, "Armour", person.armour, ["", *sorted(armours())], self._setter("armour"), _issued),
            forms.figure("Grenades", person.grenades, self._setter("grenades"), (0, MOST_GRENADES)),
            heading("Roll their characteristics and skills", 2),
            forms.one_of(app, "Service", self.service, sorted(asset("careers")["services"]), self._set_service),
            forms.figure("Terms", self.terms, self._set_terms, (0, MOST_TERMS)),
            _buttons({"Roll a career": self._roll}),
        )

    def _body(self, person: Person) -> Iterator[Node]:
        yield self._upp(person)
        yield text(person.characteristics_in_words(), "dim")
        for which, wound in enumerate(person.wounds):
            score = person.scores[which]
            yield forms.part_left(
                CHARACTERISTICS[which], Gauge(wound, score, score), self._edit(sheets.set_wound, which)
            )
        yield forms.figure("Rads", person.rads, self._setter("rads"), (0, 1_000_000), step=10)
        yield forms.one_of(self.app, "State", person.state, get_args(State), self._setter("state"))
        if person.injuries or person.further_wounds:
            yield _buttons({"Treat the injuries": self._edit(Vessel.change_person, injuries=[], further_wounds=0)})

    def _skills(self, person: Person) -> Iterator[Node]:
        typing = entry("Add by name", "Add by name", "", self._edit(sheets.add_skills), longest=LONGEST_SKILLS)
        yield labelled("Add by name", typing, _SKILLS_TIP)
        for skill in sorted(person.skills, key=str.casefold):
            set_level = self._edit(sheets.set_skill, skill)
            id = "" if known_skill(skill) else f"Skill {skill}"
            yield forms.figure(skill_title(skill), person.skills[skill], set_level, (-1, MOST_LEVEL), id=id)
        yield forms.figure("All the others", person.other_skills, self._setter("other_skills"), (UNSKILLED, MOST_LEVEL))
        if unknown := [skill for skill in skills_offered(self.draft.value.rules) if skill not in person.skills]:
            options = [
                Option(skill_title(each), _about(each), self._edit(sheets.set_skill, each, 1)) for each in unknown
            ]
            yield _buttons({"Add a skill": partial(self.app.open, Picker(self.app, "Add a skill", options))})

    def _try(self, attempt: Callable[..., institute.Outcome], *details: object) -> None:
        outcome = attempt(*details, fresh_luck())
        self.draft.edit(sheets.set_psi, self.chosen, outcome.psi)
        self.app.notify(f"{self.panel.people[self.chosen].name} {outcome.words}.")

    def _roll_psion(self) -> None:
        self.draft.edit(sheets.set_psi, self.chosen, institute.roll_psion(fresh_luck()))

    def _psionics(self, person: Person) -> Iterator[Node]:
        psi = person.psi
        yield forms.figure("Psi level", psi.level if psi else 0, self._edit(sheets.set_psi_level), (0, MOST_PSI))
        if psi is None:
            yield forms.figure("Terms served", self.terms, self._set_terms, (0, MOST_TERMS))
            seek = partial(self._try, institute.seek_an_institute, self.terms)
            yield _buttons({"Seek an institute": seek, "Roll as a psion": self._roll_psion})
            return
        yield forms.figure("Points spent", psi.spent, self._edit(sheets.set_psi_spent), (0, psi.level))
        for talent in get_args(Talent):
            yield forms.switch(talent.capitalize(), talent in psi.talents, self._edit(sheets.set_talent, talent))
        yield _buttons({"Practise for a year": partial(self._try, institute.practise_for_a_year, psi)})
        yield text(f"Drugs: {', '.join(psi.drugs) or 'none'}.")
        yield _buttons(
            {f"Look for psi-{each}": partial(self._try, institute.look_for, each, psi) for each in get_args(Drug)}
        )
