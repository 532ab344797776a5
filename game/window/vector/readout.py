"""The figures that follow a plot, and the key to the map's shading."""

from game.drawing.rect import Rect

from game.drawing.hexes.grid import hex_sprite
from game.window.controls import Controls
from game.window.glossary import meaning
from game.window.vector.outlook import SHADES, Forecast, shade_of
from game.window.vector.sheet import motion_in_words


def draw_readout(ui: Controls, rect: Rect, forecast: Forecast) -> float:
    """Its height does not change as the pointer moves, so the log beneath stays still."""
    theme = ui.theme
    words = motion_in_words(forecast.board, forecast.index)
    ship = forecast.board.ships[forecast.index]
    ui.text("AFTER THIS PLOT", (rect.x, rect.y + 6), 11, theme.accent, "bold")
    lines = [(words[0].upper() + words[1:], True), *forecast.notes]
    room = min(1 if forecast.target is None else 4 + len(ship.design.guns), max(1, int(rect.h - 90) // 17))
    for number, (text, live) in enumerate(lines[:room]):
        ui.text(text, (rect.x, rect.y + 23 + 17 * number), 12, theme.ink if live else theme.dim, width=rect.w)
    return rect.y + 29 + 17 * room


def draw_legend(ui: Controls, within: Rect, dealt: float, taken: float) -> None:
    plate = Rect(within.x + 8, within.bottom - 36, 300, 28)
    ui.box(plate, ui.theme.panel, ui.theme.edge, 6)
    for x, shade, text in (
        (16, (SHADES, 0), f"Green: deal {dealt:.0f}"),
        (160, (0, SHADES), f"Dotted: take {taken:.0f}"),
    ):
        ui.stamp(hex_sprite(round(20 * ui.scale), *shade_of(ui, *shade)), (plate.x + x, plate.centery))
        ui.text(text, (plate.x + x + 16, plate.centery), 12, ui.theme.dim, anchor="midleft")
    ui.tip(plate, meaning("vector", "shading"))
