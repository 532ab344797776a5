"""The list of a ship's crew, in which a player moves people between posts."""

from functools import partial

from game.play.drafting.cepheus import CrewDraft
from game.rules.bands.cepheus.actions import why_not
from game.rules.bands.cepheus.engineering import POSTS
from game.rules.bands.cepheus.orders import CrewOrders, Part, Verb
from game.screens.stage.stations import station_words
from game.ui.lists import Pages
from game.ui.nodes import Node
from game.ui.parts import Folds
from game.ui.widgets import Child, button, column, grid, keys, text
from game.words import plural

PAGE = 12  # people


class CrewList:
    """Its line opens to a line for each person, which opens to the posts."""

    def __init__(self, draft: CrewDraft) -> None:
        self.draft = draft
        self.is_open = False
        self._pages = Pages("people", PAGE)
        self.folds = Folds[int]()

    def _toggle(self) -> None:
        self.is_open = not self.is_open

    def view(self) -> Child:
        crew = self.draft.ship.crew
        words = f"{sum(person.able for person in crew)} of {len(crew)} able"
        if moves := sum(part.verb is Verb.POST for part in self.draft.parts):
            words += f", {plural(moves, 'change')} of post"
        line = button("Crew", f"Crew: {words}", self._toggle, station_words("Crew", words), opened=self.is_open)
        if not self.is_open:
            return line
        return (
            line,
            text("A change of post is a minor action, and counts for this turn.", "dim"),
            self._pages.turner(len(crew)),
            [self._person(number) for number in self._pages.shown(range(len(crew)))],
            keys({"Esc": self._toggle}),
        )

    def _person(self, number: int) -> Node:
        person = self.draft.ship.crew[number]
        post = self.draft.post_of(number).capitalize()
        content = (
            column(text(person.name), text(person.condition, "dim" if person.able else "danger"), gap=0, grow=1),
            text(post, None if self.draft.post_of(number) == person.post else "accent"),
        )
        inside = self._posts(number) if self.folds.opened == number else None
        label = f"{person.name}, {person.condition}: {post}"
        return self.folds.fold(number, f"Person {number + 1}", label, inside, content=content)

    def _posts(self, number: int) -> Child:
        draft = self.draft
        person = draft.ship.crew[number]
        buttons = []
        for post in POSTS:
            change = CrewOrders((Part(Verb.POST, post, person=number),))
            refusal = None if post == person.post else why_not(draft.board, draft.index, change)
            press = partial(draft.set_post, number, post)
            option = partial(button, f"{number + 1} {post}", post.capitalize(), press, spoken=f"Post: {post}")
            buttons.append(option(chosen=post == draft.post_of(number), barred=refusal or ""))
        particulars = f"{person.characteristics_in_words()}. {person.skills_in_words()}. {person.rads} rads."
        return grid(buttons, least=96, gap=4), text(particulars, "dim")
