"""The scenarios as cards, grouped by what a player wants."""

from collections.abc import Callable
from functools import cache, cached_property, partial
from pathlib import Path

from game.content.catalogue import AnyScenario, built_in_scenarios, leg_of, load_scenario, own_scenarios
from game.drawing.theme import Theme
from game.engine.scenario import ShipClass
from game.errors import BadFile
from game.play.progress import Progress, load_progress
from game.screens.glossary import about_rules
from game.screens.pictures import class_picture
from game.ui.lists import Search
from game.ui.nodes import Node
from game.ui.widgets import Child, button, column, grid, heading, row, spacer, text

FEW = 4  # cards of a group, until all are asked for
OWN = "own"
_GROUPS = {
    "first": ("A first fight", "Learn how a ship moves."),
    OWN: ("Your own", "Made in the editor, or brought from elsewhere."),
    "one ship": ("One ship", "A single ship is yours to fly."),
    "fleets": ("Fleets", "Several ships to command."),
    "boarding": ("Boarding", "The fight goes on from room to room."),
    "bands": ("Range bands", "No hexes: a crew at stations, under Cepheus or three lighter rule sets."),
}
_DIFFICULTIES = ("easy", "medium", "hard")


class Card:
    """Its file is read only when the card is first wanted."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.leg = leg_of(path)
        self.group = self.leg.kind if self.leg else OWN

    @cached_property
    def content(self) -> AnyScenario | BadFile:
        try:
            return load_scenario(self.path)
        except BadFile as trouble:
            return trouble

    @property
    def order(self) -> tuple[int, str]:
        """The built-in ones go from the easiest, and the player's own by name."""
        return (_DIFFICULTIES.index(self.leg.difficulty), "") if self.leg else (0, self.path.stem.casefold())

    def words(self) -> list[str]:
        """Return its title, a line about it, and what to expect."""
        scenario = self.content
        if isinstance(scenario, BadFile):
            return [self.path.name, "This file has a mistake in it.", ""]
        rules = about_rules(scenario.rules)[0]
        if self.leg is None:
            return [scenario.title, " against ".join(scenario.side_names), f"{rules} rules"]
        length = f"{self.leg.difficulty.capitalize()}, about {self.leg.turns} turns"
        return [
            scenario.title,
            self.leg.about,
            length if self.group != "bands" and rules == "Vector" else f"{rules}. {length}",
        ]


@cache
def built_in_cards() -> list[Card]:
    return [Card(path) for path in built_in_scenarios().values()]


def _line_up(theme: Theme, scenario: AnyScenario) -> Node:
    """The first side's ships face the others'."""

    def ships(entries: list[tuple[int, ShipClass]]) -> list[Node]:
        size = 52 if len(entries) == 1 else 30
        return [class_picture(theme, design, size, side) for side, design in entries[:2]]

    fleet = [(side, scenario.classes[entry.ship_class]) for side, entry in scenario.entries()]
    ours = ships([each for each in fleet if each[0] == 0])
    theirs = ships([each for each in fleet if each[0] != 0])
    return row(spacer(), ours, spacer() if ours and theirs else None, theirs, spacer(), gap=0, height=52)


class Cards:
    def __init__(self) -> None:
        self._search = Search("the battles")
        self._whole: set[str] = set()  # the groups that show all their cards
        self.read()

    def read(self) -> None:
        """Take up any changes to the player's own scenarios and best results."""
        own, self.troubles = own_scenarios()
        self._cards = sorted([*built_in_cards(), *map(Card, own)], key=lambda card: card.order)
        self.best = (load_progress() or Progress()).best

    def _toggle(self, group: str) -> None:
        self._whole ^= {group}

    def _card(self, theme: Theme, card: Card, chosen: Path, choose: Callable[[Path], object]) -> Node:
        title, about, expect = card.words()
        inside = column(
            None if isinstance(card.content, BadFile) else _line_up(theme, card.content),
            row(text(title, face="bold", grow=1), text("Won", "accent", face="bold") if title in self.best else None),
            text(about),
            text(expect, "dim"),
            gap=2,
            grow=1,
        )
        id = f"{card.group}: {card.path.name}"
        return button(id, title, partial(choose, card.path), inside, chosen=card.path == chosen, align="start")

    def _found_in(self, group: str) -> list[Card]:
        cards = [card for card in self._cards if card.group == group]
        return [
            card for card in cards if not self._search.typed or self._search.finds(_GROUPS[group][0], *card.words())
        ]

    def found(self) -> list[Path]:
        """Return the scenarios that the search lets through, in the order of their cards."""
        return [card.path for group in _GROUPS for card in self._found_in(group)]

    def _group(self, theme: Theme, group: str, chosen: Path, choose: Callable[[Path], object]) -> Node | None:
        title, about = _GROUPS[group]
        cards = self._found_in(group)
        more = None
        if len(cards) > FEW and not self._search.typed:
            label = "Fewer" if group in self._whole else f"All {len(cards)}"
            more = button(
                f"All: {group}",
                label,
                partial(self._toggle, group),
                opened=group in self._whole,
                spoken=f"{title}: {label}",
            )
            if group not in self._whole:
                cards = [card for number, card in enumerate(cards) if number < FEW or card.path == chosen]
        if not cards:
            return None
        top = row(column(heading(title, 2), text(about, "dim"), gap=0, grow=1), more)
        return column(top, grid([self._card(theme, card, chosen, choose) for card in cards], least=160), gap=6)

    def view(self, theme: Theme, chosen: Path, choose: Callable[[Path], object]) -> Child:
        groups = list(filter(None, (self._group(theme, group, chosen, choose) for group in _GROUPS)))
        return self._search.view(self.found(), choose), groups or text("No battle has those words.", "dim", live=True)
