"""The log, with every die and modifier. Only the lines in view cost anything."""

from typing import Any

from pygame import FRect

from game.drawing.playback import Playback
from game.drawing.sprites import draw_badge
from game.engine import events
from game.engine.events import Event
from game.window.controls import Controls, Spot

_LOUD = (
    events.Shot,
    events.Damage,
    events.Result,
    events.Referee,
    events.LostSeal,
    events.Wound,
    events.Capture,
    events.Crash,
    events.Surprise,
)


class Log:
    def __init__(self, playback: Playback[Any]) -> None:
        self.playback = playback
        self.bottom: int | None = None  # the event at the foot, when scrolled back

    def _listed(self, number: int) -> bool:
        return bool(self.playback.account[number].text)

    def scroll(self, lines: float) -> None:
        """Scroll back by so many lines, or forward if the number is negative."""
        shown = self.playback.shown
        place = min(shown, shown if self.bottom is None else self.bottom)
        step = -1 if lines > 0 else 1
        for _ in range(round(abs(lines)) or 1):
            further = range(place + step, 0 if step < 0 else shown, step)
            place = next((n for n in further if self._listed(n - 1)), place if step < 0 else shown)
        self.bottom = None if place >= shown else place

    def draw(self, ui: Controls, rect: FRect) -> None:
        ui.spot(Spot(rect, wheel=lambda _, amount: self.scroll(2 * amount), drag=lambda a, b: self._drag(b[1] - a[1])))
        ui.keys["Shift+PgUp"] = lambda: self.scroll(4)
        ui.keys["Shift+PgDn"] = lambda: self.scroll(-4)
        bottom = rect.bottom
        number = min(self.playback.shown, self.bottom or self.playback.shown)
        with ui.clipped(rect):
            while number > 0 and bottom > rect.top:
                number -= 1
                if self._listed(number):
                    bottom = self._draw_entry(ui, self.playback.account[number], rect, bottom) - 5
        if self.bottom is not None:
            latest = FRect(rect.right - 70, rect.bottom - 26, 70, 24)
            ui.button(latest, "Latest", lambda: setattr(self, "bottom", None), size=12)

    def _drag(self, distance: float) -> None:
        if abs(distance) > 1:
            self.scroll(distance / 20)

    def _draw_entry(self, ui: Controls, event: Event, rect: FRect, bottom: float) -> float:
        """Draw upward from `bottom`, and return the top."""
        theme = ui.theme
        left = rect.x + 22
        width = rect.w - 22
        if isinstance(event, events.Turn):
            title = ui.text(event.text.upper(), (rect.x, bottom), 11, theme.dim, "bold", "bottomleft")
            ui.line((title.right + 8, title.centery), (rect.right, title.centery), theme.edge)
            return title.top - 3
        if event.roll:
            bottom = ui.text(str(event.roll), (left, bottom), 11, theme.dim, "regular", "bottomleft", width, True).top
        colour = theme.ink if isinstance(event, _LOUD) else theme.dim
        if isinstance(event, events.Out):
            colour = theme.danger
        text = event.text if event.secret_of is None else f"In secret: {event.text}"
        top = ui.text(text, (left, bottom), 13, colour, "regular", "bottomleft", width, True).top
        ships = self.playback.board.ships
        if event.ships and not isinstance(event, events.Move | events.Surprise) and event.ships[0] < len(ships):
            draw_badge(ui, (rect.x + 9, top + 9), event.ships[0], ships[event.ships[0]].side, 7)
        return top
