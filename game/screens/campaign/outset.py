"""Starting a run: a ship, a crew and a difficulty."""

from functools import partial

from game.campaign import crew, voyage
from game.campaign.campaign import Campaign
from game.campaign.run import DIFFICULTIES, Difficulty
from game.campaign.saves import SavedRun
from game.play.match import checked_seed
from game.screens import forms
from game.screens.app import App, Screen
from game.screens.campaign.screen import RunScreen
from game.screens.hangar.ship_panel import figures_of, sheet_of
from game.screens.pictures import class_picture
from game.ui.nodes import Node
from game.ui.parts import panes
from game.ui.room import Room
from game.ui.widgets import button, column, grid, heading, row, text


class Outset(Screen):
    def __init__(
        self, app: App, campaign: Campaign, seed: int | None = None, difficulty: Difficulty = "normal"
    ) -> None:
        super().__init__(app)
        self.campaign = campaign
        self.seed = checked_seed(seed)
        self.difficulty = difficulty
        self.name = ""  # of the ship, if the player has given it one
        self.holds = [voyage.first_hold(campaign, ship) for ship in range(len(campaign.ships))]
        self._choose(ship=0, attempt=0)

    def _choose(self, ship: int, attempt: int) -> None:
        self.ship = ship
        self.attempt = attempt
        self.crew = voyage.first_crew(self.campaign, ship, self.seed, attempt)

    def _name_ship(self, name: str) -> None:
        self.name = name

    def _set_difficulty(self, difficulty: Difficulty) -> None:
        self.difficulty = difficulty

    def _set_out(self) -> None:
        run = voyage.set_out(self.campaign, self.seed, self.ship, self.difficulty, self.attempt, self.name)
        self.app.switch_to(run_screen(self.app, SavedRun.start(run)))

    def _ship_card(self, number: int, room: Room) -> Node:
        start = self.campaign.ships[number]
        design = self.campaign.designs[start.ship_class]
        words = column(
            text(start.name, size=18, face="bold"),
            text(f"{design.title}, with a hold of {self.holds[number]} tons", "dim"),
            text(start.about),
            gap=2,
            grow=1,
            width=190,
        )
        inside = row(class_picture(self.app.theme, design, 96 if room.wide else 56), words, wrap=True, grow=1)
        choose = partial(self._choose, number, self.attempt)
        return button(
            f"Ship {number + 1}",
            start.name,
            choose,
            inside,
            key=str(number + 1),
            chosen=number == self.ship,
            align="start",
        )

    def view(self, room: Room) -> Node:
        campaign = self.campaign
        start = campaign.ships[self.ship]
        main = (
            text(campaign.opening, size=15),
            grid([self._ship_card(number, room) for number in range(len(campaign.ships))], least=250),
            text(figures_of(campaign.designs[start.ship_class]), "dim"),
            forms.words("Ship's name", self.name or start.name, self._name_ship),
            forms.one_of(self.app, "Difficulty", self.difficulty, list(DIFFICULTIES), self._set_difficulty),
            text(DIFFICULTIES[self.difficulty].about, "dim", live=True),
        )
        roll_again = partial(self._choose, self.ship, self.attempt + 1)
        roll = button("Roll another crew", "Roll another crew", roll_again, key="Space")
        people = [
            column(text(f"{each.name}, {each.duty}", face="bold"), text(career), sheet_of(crew.as_person(each)), gap=0)
            for each, career in self.crew
        ]
        foot = (
            button("Back", "Back", self.app.close, key="Esc"),
            button("Set out", "Set out", self._set_out, key="Enter", kind="primary", width=140),
        )
        side = row(heading(f"Crew of {len(people)}", 2, "accent", grow=1, width=90), roll, wrap=True), people
        return panes(room, campaign.title, main, side, foot=foot)


def run_screen(app: App, saved: SavedRun) -> RunScreen:
    return RunScreen(app, saved, Outset)
