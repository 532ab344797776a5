"""The narrative rules in the window, with their dice shown as symbols."""

import math
from collections.abc import Sequence

from game.drawing.canvas import Point, toward
from game.drawing.rect import Rect
from game.drawing.sprites import draw_badge
from game.drawing.theme import Colour
from game.rules.bands.narrative.dice import FACES, Pool
from game.window.bands.simple_mode import SimpleMode
from game.window.controls import Controls
from game.window.mode import Prompt
from game.window.offers import OfferPrompt
from game.window.prompts import RealDice

DIE = 26
RECENT = 40  # events, in which to look for the last roll
_BLACK = (16, 18, 22)
_WHITE = (245, 245, 245)
_LOOKS: dict[str, tuple[int, Colour, Colour]] = {  # corners, colour and ink
    "mastery": (6, (240, 200, 60), _BLACK),
    "ability": (8, (90, 190, 110), _BLACK),
    "boon": (4, (140, 200, 240), _BLACK),
    "trial": (8, (120, 80, 190), _WHITE),
    "bane": (4, (70, 74, 84), _WHITE),
}
_WORDS = {"S": "success", "F": "failure", "B": "boon", "N": "bane", "X": "breakthrough"}
_KEY = "A star is a success and a cross a failure. Up is a boon and down a bane. A ringed star is a breakthrough."


def _symbol(ui: Controls, at: Point, symbol: str, size: float, ink: Colour) -> None:
    if symbol in "SX":
        ui.polygon([toward(at, 45 * n, size * (0.36 if n % 2 else 1)) for n in range(8)], ink)
        if symbol == "X":
            ui.circle(at, size * 1.2, ink, 1)
    elif symbol == "F":
        for angle in (45, 135):
            ui.line(toward(at, angle, size), toward(at, angle + 180, size), ink, 2)
    else:
        tip = 180 if symbol == "N" else 0
        ui.polygon([toward(at, tip + 120 * n, size * 0.85) for n in range(3)], ink)


def _draw_die(ui: Controls, centre: Point, kind: str, symbols: str) -> None:
    x, y = centre
    corners, colour, ink = _LOOKS[kind]
    radius = DIE * (0.62 if corners == 4 else 0.53)
    ui.polygon([toward(centre, 360 * (n + 0.5) / corners, radius) for n in range(corners)], colour)
    size = 8 if len(symbols) == 1 else 5.5
    first = x - 5.5 * (len(symbols) - 1)
    for place, symbol in enumerate(symbols):
        _symbol(ui, (first + 11 * place, y), symbol, size, ink)
    tip = f"{kind.capitalize()} die"
    if symbols:
        tip += ": " + " and ".join(_WORDS[symbol] for symbol in symbols)
    ui.tip(Rect(x - DIE / 2, y - DIE / 2, DIE, DIE), f"{tip}. {_KEY}")


def _draw_dice(ui: Controls, rect: Rect, label: str, dice: Sequence[tuple[str, str]], numbered: bool = False) -> float:
    """Each die is its kind and its symbols. Return the bottom."""
    left = rect.x
    if label:
        ui.text(label, (rect.x, rect.y + 7), 11, ui.theme.dim)
        left += 52
    across = int((rect.right - left) // (DIE + 2))
    pitch = DIE + 16 if numbered else DIE + 2
    for number, (kind, symbols) in enumerate(dice):
        row, column = divmod(number, across)
        x = left + (column + 0.5) * (DIE + 2)
        y = rect.y + 2 + DIE / 2 + row * pitch
        _draw_die(ui, (x, y), kind, symbols)
        if numbered:
            ui.text(str(number + 1), (x, y + DIE / 2), 11, anchor="midtop")
    return rect.y + 2 + pitch * math.ceil(len(dice) / across)


class NarrativeMode(SimpleMode):
    name = "narrative"
    foot = 250
    labels = {"hull": "Hull Damage", "system": "System Damage"}

    def draw_figures(self, ui: Controls, rect: Rect, prompt: Prompt | None) -> float:
        """The faces of a die that is to be typed in; or the pool of the chosen action, and the last roll."""
        if isinstance(prompt, RealDice):
            faces = [(prompt.wanted.kind, face) for face in FACES.get(prompt.wanted.kind, ())]
            return _draw_dice(ui, rect, "", faces, numbered=True)
        rect = rect.move(0, super().draw_figures(ui, rect, prompt) - rect.y)
        if isinstance(prompt, OfferPrompt) and isinstance(pool := prompt.offer.odds, Pool):
            rect.y = _draw_dice(ui, rect, "Pool", [(kind, "") for kind, n in pool.counts.items() for _ in range(n)])
        events = self.playback.account.between(max(0, self.playback.shown - RECENT), self.playback.shown)
        last = next((event for event in reversed(events) if event.roll and event.roll.faces), None)
        if last is None or last.roll is None:
            return rect.y
        draw_badge(ui, (rect.x + 43, rect.y + 15), last.ships[0], self.board.ships[last.ships[0]].side, 7)
        return _draw_dice(ui, rect, "Rolled", last.roll.faces) + 2
