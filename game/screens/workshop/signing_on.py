"""The importer's panel for characters: the ship that they join, and the post of each."""

from functools import partial
from pathlib import Path
from typing import get_args

from game.content.catalogue import own_folder, own_ships
from game.fleet import party
from game.fleet.hangar import ShipDraft, name_of
from game.fleet.posts import suited_posts
from game.people.character import Character
from game.people.skills import Post
from game.saving import stamp_of
from game.screens import forms
from game.screens.app import App
from game.ui.nodes import Node
from game.ui.parts import card
from game.ui.widgets import Child, text
from game.words import listed


def _last_changed(path: Path) -> int:
    stamp = stamp_of(path)
    return stamp.modified if stamp else 0


class SigningOn:
    def __init__(self, app: App, ship: Path | None) -> None:
        """With no ship given, they join the one that was saved last, or go ashore if there is none."""
        self.app = app
        self._ships = own_ships(own_folder())
        self.place = (
            ship if ship and ship in self._ships else max(self._ships, key=_last_changed, default=party.ashore())
        )
        self._characters: list[Character] = []
        self._suited: list[Post] = []
        self._chosen: dict[str, Post] = {}  # by the referee, for each name

    @property
    def is_aboard(self) -> bool:
        return self.place in self._ships

    def show(self, characters: list[Character]) -> None:
        self._characters = characters
        self._go_to(self.place)

    def _go_to(self, place: Path) -> None:
        if place in self._ships and self._characters:
            self._suited = suited_posts(ShipDraft(place).vessel, self._characters)
        self.place = place

    def _choose_post(self, name: str, post: Post) -> None:
        self._chosen[name] = post

    def _posts(self) -> list[Post]:
        return [self._chosen.get(each.name, post) for each, post in zip(self._characters, self._suited, strict=True)]

    def sign_on(self) -> str:
        """Save them, and return what has been done."""
        if not self.is_aboard:
            party.bring_in(self._characters, self.place)
            return f"Kept ashore, under Party in the hangar: {listed([each.name for each in self._characters], 6)}."
        posts = self._posts()
        party.bring_in(self._characters, self.place, posts)
        seated = [f"{each.name} as {post}" for each, post in zip(self._characters, posts, strict=True)]
        return f"{name_of(self._ships[self.place])} has signed on {listed(seated, 6)}."

    def _about(self, place: Path) -> tuple[str, str]:
        design = self._ships.get(place)
        return (name_of(design), f"{design.title}, {design.rules}") if design else ("None yet", "They wait ashore")

    def _card(self, character: Character, post: Post | None) -> Node:
        choose = partial(self._choose_post, character.name)
        return card(
            text(character.name, face="bold"),
            [text(line, "dim") for line in character.as_a_person().sheet_in_lines()],
            forms.one_of(self.app, "Post", post, sorted(get_args(Post)), choose, id=f"Post of {character.name}")
            if post
            else None,
        )

    def view(self) -> Child:
        if not self._characters:
            return None
        places = [*sorted(self._ships, key=lambda path: self._about(path)[0].casefold()), party.ashore()]
        posts = self._posts() if self.is_aboard else [None] * len(self._characters)
        return (
            forms.one_of(self.app, "Their ship", self.place, places, self._go_to, self._about),
            [self._card(*each) for each in zip(self._characters, posts, strict=True)],
        )
