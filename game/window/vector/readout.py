"""The figures in the map's corners while a ship plots."""

from pygame import FRect

from game.window.controls import Controls
from game.window.theme import meaning
from game.window.vector.grid import hex_sprite
from game.window.vector.outlook import SHADES, Forecast, shade_of
from game.window.vector.sheet import motion_in_words


def draw_readout(ui: Controls, within: FRect, forecast: Forecast) -> None:
    theme, words = ui.theme, motion_in_words(forecast.board, forecast.index)
    lines = [(words[0].upper() + words[1:], theme.ink)]
    lines += [(note, theme.ink if live else theme.dim) for note, live in forecast.notes[:9]]
    lines += [(warning, theme.danger) for warning in forecast.warnings]
    width = min(420, max(ui.measure(text, 12)[0] for text, _ in lines))
    plate = FRect(within.x + 8, within.y + 8, width + 20, 17 * len(lines) + 12)
    ui.box(plate, theme.panel, theme.edge, 6)
    for number, (text, colour) in enumerate(lines):
        ui.text(text, (plate.x + 10, plate.y + 6 + 17 * number), 12, colour, width=width + 2)


def draw_legend(ui: Controls, within: FRect, dealt: float, taken: float) -> None:
    plate = FRect(within.x + 8, within.bottom - 36, 300, 28)
    ui.box(plate, ui.theme.panel, ui.theme.edge, 6)
    for x, shade, text in (
        (16, (SHADES, 0), f"Bright: deal {dealt:.0f}"),
        (160, (0, SHADES), f"Dotted: take {taken:.0f}"),
    ):
        ui.stamp(hex_sprite(round(20 * ui.scale), *shade_of(ui, *shade)), (plate.x + x, plate.centery))
        ui.text(text, (plate.x + x + 16, plate.centery), 12, ui.theme.dim, anchor="midleft")
    ui.tip(plate, meaning("vector", "shading"))
