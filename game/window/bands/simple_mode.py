"""The window for the rule sets whose sheets are damage tracks."""

from typing import Any

from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.engine.glossary import meaning
from game.engine.view import ActingView
from game.rules.bands.board import SimpleBoard
from game.rules.bands.command.classes import LOSSES
from game.rules.bands.command.losses import EFFECTS
from game.window.bands.track_mode import TrackMode
from game.window.bands.turns import TrackOffers
from game.window.controls import Controls
from game.window.mode import Give, Prompt
from game.words import sentence_case

ROOMY = 700  # the height of a panel in which long lines can wrap


class SimpleMode(TrackMode[SimpleBoard[Any]]):
    labels: dict[str, str] = {}  # of tracks whose names say too little

    def __init__(self, playback: Playback[SimpleBoard[Any]]) -> None:
        super().__init__(playback)
        self.left_to_the_crew: dict[int, int] = {}  # for each ship, the last turn in which it took its suggestions

    def take_back(self) -> None:
        self.left_to_the_crew.clear()

    def about(self, track: str) -> str:
        return meaning(self.name, track)

    def prompt(self, view: ActingView[Any], give: Give) -> Prompt:
        return TrackOffers(self, self.left_to_the_crew, view, give)

    def draw_sheet(self, ui: Controls, rect: Rect, index: int) -> float:
        ship = self.board.ships[index]
        theme = ui.theme
        y = draw_heading(ui, rect, self.board, index, ship.design)
        width = (rect.w + 10) / 2  # of each of two columns
        for number, (name, most) in enumerate(ship.design.tracks.items()):
            place = Rect(rect.x + number % 2 * width, y + number // 2 * 27, width - 10, 24)
            ink = theme.danger if ship.taken(name) >= most else theme.ink
            ui.text(self.labels.get(name, name.capitalize()), place.topleft, 12, ink)
            ui.text(f"{ship.reading(name)}/{most}", place.topright, 12, ink, "bold", "topright")
            colour = theme.side(ship.side) if ship.COUNTS_DOWN else theme.danger
            ui.bar(Rect(place.x, place.y + 18, place.w, 4), ship.reading(name) / most, colour)
            ui.tip(place, self.about(name))
        y = place.bottom + 4
        for line in ship.design.particulars:
            shown = ui.text(line, (rect.x, y), 11, theme.dim, width=rect.w, wrap=rect.h > ROOMY)
            ui.tip(shown, f"{line}.")
            y = shown.bottom
        if trouble := "; ".join(self.board.troubles(index)):
            y = ui.text(sentence_case(trouble), (rect.x, y), 12, theme.thrust, width=rect.w, wrap=True).bottom
        return y


class LiteMode(SimpleMode):
    name = "lite"
    foot = 178


class CommandMode(SimpleMode):
    name = "command"
    foot = 232
    labels = {loss: f"{loss.capitalize()} Loss" for loss in LOSSES} | {"manoeuvrability": "Manoeuvre Loss"}

    def about(self, track: str) -> str:
        return EFFECTS[track]
