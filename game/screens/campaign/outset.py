"""Starting a run: a ship, a crew and a difficulty."""

from functools import partial

import msgspec

from game.campaign import crew, voyage
from game.campaign.campaign import Campaign
from game.campaign.run import DIFFICULTIES, Difficulty
from game.campaign.saves import SavedRun
from game.drawing.rect import Rect
from game.drawing.sprites import draw_hull
from game.errors import Refusal
from game.people.character import profile_of
from game.play.match import checked_seed
from game.screens.app import App
from game.screens.campaign.page import draw_caption, draw_choice_card, split_foot
from game.screens.campaign.screen import RunScreen
from game.screens.campaign.ship_panel import figures_of
from game.screens.controls import Controls, DrawnScreen, Row, Spot
from game.screens.dialogs import TextQuestion
from game.words import Name

CARD = 130  # its height


class Outset(DrawnScreen):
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
        try:
            self.name = msgspec.convert(name, Name)
        except ValueError as error:
            raise Refusal("A name is one line of plain text.") from error

    def _set_out(self) -> None:
        run = voyage.set_out(self.campaign, self.seed, self.ship, self.difficulty, self.attempt, self.name)
        self.app.switch_to(run_screen(self.app, SavedRun.start(run)))

    def draw(self, ui: Controls) -> None:
        campaign = self.campaign
        theme = ui.theme
        ui.box(ui.area, theme.ground)
        body, foot = split_foot(ui.page(1200, 780), 42)
        top = ui.text(campaign.title, body.topleft, 28, face="bold", width=body.w).bottom + 2
        top = ui.paragraph(campaign.opening, Rect(body.x, top, body.w, 100), 15).bottom + 14
        cards = Row(Rect(body.x, top, body.w + 12, CARD)).share([body.w] * len(campaign.ships), 12)
        for number, card in enumerate(cards):
            self._draw_ship(ui, card, number)
        self._draw_crew(ui, Rect(body.x, top + CARD + 16, body.w, body.bottom - top - CARD - 16))
        ui.button(foot.take_last(180), "Set out", self._set_out, key="Enter", style="primary", size=17)
        ui.button(foot.take_last(110), "Back", self.app.close, key="Esc")
        options = {name.capitalize(): name for name in DIFFICULTIES}
        row = Row(foot.take(190).inflate(0, -8))
        ui.choice(row, "Difficulty", options, self.difficulty, partial(setattr, self, "difficulty"))
        about = DIFFICULTIES[self.difficulty].about
        ui.text(about, foot.rest.midleft, 13, theme.dim, anchor="midleft", width=foot.rest.w)

    def _draw_ship(self, ui: Controls, rect: Rect, number: int) -> None:
        theme = ui.theme
        start = self.campaign.ships[number]
        design = self.campaign.designs[start.ship_class]
        chosen = number == self.ship
        choose = partial(self._choose, number, self.attempt)
        draw_choice_card(ui, Spot(rect, start.name, choose, figures_of(design.summary())), number + 1, chosen)
        draw_hull(ui, (rect.x + 54, rect.centery), design.silhouette, 30, 42, theme.side(0) if chosen else theme.dim)
        inside = Rect(rect.x + 108, rect.y + 10, rect.w - 120, rect.h - 16)
        with ui.clipped(inside):
            name = self.name if chosen and self.name else start.name
            ui.text(name, inside.topleft, 18, face="bold", width=inside.w)
            ui.text(
                f"{design.title}, with a hold of {self.holds[number]} tons",
                (inside.x, inside.y + 25),
                12,
                theme.dim,
                width=inside.w,
            )
            ui.paragraph(start.about, Rect(inside.x, inside.y + 44, inside.w, inside.h - 44), 12.5)

    def _draw_crew(self, ui: Controls, rect: Rect) -> None:
        theme = ui.theme
        draw_caption(ui, "Crew", (rect.x, rect.y + 8))
        buttons = Row(Rect.at(rect.topleft, (rect.w, 28)))
        roll_again = partial(self._choose, self.ship, self.attempt + 1)
        ui.button(buttons.take_last(150), "Roll another crew", roll_again, key="Space", size=13)
        name = self.name or self.campaign.ships[self.ship].name
        asking = TextQuestion(self.app, "The ship's name", name, self._name_ship, 60)
        ui.button(buttons.take_last(130), "Name the ship", partial(self.app.open, asking), size=13)
        pitch = min(28, (rect.h - 34) / len(self.crew))
        for line, (character, career) in enumerate(self.crew):
            row = Row(Rect(rect.x, rect.y + 34 + pitch * line, rect.w, pitch))
            person = crew.as_person(character)
            ui.line(row.rest.topleft, row.rest.topright, theme.edge)
            ui.tip(row.rest, person.characteristics_in_words())
            cells = (
                (row.take(120), character.name, theme.ink),
                (row.take(90), character.duty, theme.ink),
                (row.take(270), career, theme.dim),
                (row.take(80), profile_of(person.scores), theme.dim),
                (row.rest, person.skills_in_words(), theme.dim),
            )
            for place, words, colour in cells:
                ui.text(words, place.midleft, 13, colour, anchor="midleft", width=place.w)


def run_screen(app: App, saved: SavedRun) -> RunScreen:
    return RunScreen(app, saved, Outset)
