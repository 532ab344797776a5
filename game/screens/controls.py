"""Screens that are laid out in pixels, each shown as one board. Only the desktop has them."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Literal, TypeVar

from game.content.catalogue import AnyScenario
from game.drawing.rect import Point, Rect
from game.drawing.theme import Theme, mix
from game.export import exported_kit
from game.screens.app import App, Screen
from game.screens.exports import Exports, progress_of
from game.ui.easel import BoardInput, Picture
from game.ui.easel import Spot as Spot
from game.ui.input import REPEATING, Click, Keystroke
from game.ui.nodes import Action as Action
from game.ui.nodes import Handlers, Node
from game.ui.nodes import Style as NodeStyle
from game.ui.room import Room
from game.ui.textbox import Clipboard, TypingEasel
from game.ui.widgets import Child, column, keys_of, spread

T = TypeVar("T")
Style = Literal["plain", "primary", "chosen", "quiet"]
PAD = 24  # inside a dialog


class Controls(TypingEasel):
    """Each frame lays its buttons out afresh, and input goes to the last frame's."""

    least_size = 1120, 630

    def __init__(self, theme: Theme, clipboard: Clipboard) -> None:
        super().__init__(theme, clipboard)
        self.focus: str | None = None

    def begin(self, size: Point) -> None:
        super().begin(size)
        self.keys: dict[str, Action] = {}
        self.notices_at: Rect | None = None  # on a screen that has a place for them

    @property
    def _focused(self) -> Spot | None:
        return next((spot for spot in self.spots if spot.action and spot.name == self.focus), None)

    def picture(self) -> Picture:
        picture = super().picture()
        focused = self._focused
        return picture._replace(tip=focused.tip, tip_place=focused.rect) if focused and focused.tip else picture

    def page(self, width: float, height: float) -> Rect:
        """The middle of the screen, up to a size."""
        return Rect.at(self.area.center, (min(self.area.w - 64, width), min(self.area.h - 48, height)), "center")

    def spot(self, spot: Spot) -> bool:
        if spot.action and spot.name == self.focus:
            self.box(spot.rect.inflate(6, 6), None, self.theme.ink, 8)
        return super().spot(spot)

    def take(self, done: BoardInput) -> None:
        if isinstance(done, Click):
            self.focus = None
        super().take(done)

    def button(
        self,
        rect: Rect,
        label: str,
        action: Action | None,
        *,
        key: str = "",
        tip: str = "",
        style: Style = "plain",
        size: float = 14,
        name: str = "",
    ) -> None:
        """With no action the button is greyed out. `name` tells apart buttons with one label."""
        theme = self.theme
        if key and (tip or style != "primary"):
            tip = f"{tip or label}  [{key}]"
        hovered = self.spot(Spot(rect, name or label, action, tip))
        fill, edge, ink = {
            "plain": (theme.raised, theme.edge, theme.ink),
            "primary": (theme.accent, theme.accent, theme.ground),
            "chosen": (theme.chosen, theme.accent, theme.ink),
            "quiet": (theme.panel, theme.panel, theme.dim),
        }[style]
        if action is None:
            fill = theme.panel
            edge = theme.panel if style == "quiet" else theme.edge
            ink = theme.faint
        elif hovered:
            fill = mix(fill, theme.ink, 0.14)
        self.box(rect, fill, edge, 6)
        self.text(label, rect.center, size, ink, "bold" if style == "primary" else "regular", "center", rect.w - 6)
        if key and action:
            self.keys[key] = action

    def choice(self, row: "Row", topic: str, options: dict[str, T], now: T, choose: Callable[[T], object]) -> None:
        """A button for each option, with the present one marked."""
        for label, value in options.items():
            style: Style = "chosen" if value == now else "plain"
            rect = row.take(self.measure(label, 13)[0] + 20, gap=4)
            self.button(rect, label, partial(choose, value), style=style, size=13, name=f"{topic}: {label}")

    def stepper(
        self, row: "Row", label: str, allowed: range, now: int, choose: Callable[[int], object], tip: str
    ) -> None:
        less, more = (partial(choose, n) if n in allowed else None for n in (now - 1, now + 1))
        self.button(row.take(28, gap=0), "−", less, key="↓", name="Less")
        middle = row.take(68, gap=0)
        self.text(label, middle.center, 12, anchor="center")
        self.tip(middle, tip)
        self.button(row.take(28), "+", more, key="↑", name="More")

    def tools(self, row: "Row", tools: Child) -> None:
        """Draw a board's tools from the right of a row."""
        for node in reversed(spread([tools])):
            if node.role == "button" and node.handlers:
                place = row.take_last(max(28, self.measure(node.label)[0] + 18), 4)
                style: Style = "chosen" if node.chosen else "plain"
                self.button(place, node.label, node.handlers.press, tip=node.tip, style=style, name=node.id)
        self.keys |= keys_of([tools])

    def take_key(self, key: Keystroke) -> bool:
        """Tab moves the focus. Space presses the focused control; Enter presses it and lets go."""
        name = key.name
        focused = self._focused
        presses_focused = focused and (name == "Enter" or (name == "Space" and not self.typing))
        if self.typing and not presses_focused and self.typing.take_key(key, "Enter" not in self.keys):
            self.focus = None
        elif name == "Tab":
            self._move_focus(-1 if key.shift else 1)
        elif key.repeated and name not in REPEATING:
            pass
        elif presses_focused and focused and focused.action:
            if name == "Enter":
                self.focus = None
            focused.action()
        elif action := (key.shift and self.keys.get(f"Shift+{name}")) or self.keys.get(name):
            self.focus = None
            action()
        else:
            return False
        return True

    def _move_focus(self, way: int) -> None:
        names = [spot.name for spot in self.spots if spot.action]
        if self.focus in names:
            self.focus = names[(names.index(self.focus) + way) % len(names)]
        elif names:
            self.focus = names[0 if way > 0 else -1]


class Row:
    """Hands out places along a strip, from either end."""

    def __init__(self, rect: Rect) -> None:
        self.rest = rect

    def take(self, width: float, gap: float = 6) -> Rect:
        place = self.rest.resized(w=width)
        self.rest = self.rest.move(width + gap, 0).resized(w=self.rest.w - width - gap)
        return place

    def take_last(self, width: float, gap: float = 6) -> Rect:
        self.rest = self.rest.resized(w=self.rest.w - width - gap)
        return Rect(self.rest.right + gap, self.rest.y, width, self.rest.h)

    def share(self, widths: Iterable[float], gap: float = 6) -> list[Rect]:
        """Places of these widths, squeezed if they would not fit."""
        wanted = list(widths)
        squeeze = min(1, (self.rest.w - gap * len(wanted)) / max(1, sum(wanted)))
        return [self.take(max(1, width * squeeze), gap) for width in wanted]


class DrawnScreen(Screen):
    places_notices = True

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.ui = Controls(app.theme, app.clipboard)

    def draw(self, ui: Controls) -> None:
        raise NotImplementedError

    def view(self, room: Room) -> Node:
        handlers = Handlers(draw=self._draw_with_the_notice, easel=self.ui)
        board = Node("board", style=NodeStyle(grow=1), id=type(self).__name__, handlers=handlers)
        return column(board, progress_of(self.app.exports) if self.app.screens[-1] is self else None, gap=0)

    def _draw_with_the_notice(self, ui: Controls) -> None:
        self.draw(ui)
        notice = self.app.notice
        if not notice or self.app.screens[-1] is not self:
            return
        if place := ui.notices_at:
            rect = place.resized(h=max(place.h, ui.measure(notice, width=place.w - 28)[1] + 6))
        else:
            width, height = ui.measure(notice, width=460)
            rect = Rect.at((ui.area.w * 0.3, 54), (width + 30, height + 18), "midtop")
        ui.box(rect, ui.theme.raised, ui.theme.thrust, 6)
        ui.text(notice, (rect.x + 14, rect.centery), anchor="midleft", width=rect.w - 28, wrap=True)


class DrawnDialog(DrawnScreen):
    dialog = True

    def frame(self, ui: Controls, title: str, width: float, height: float, leave: str = "Close") -> tuple[Rect, Row]:
        """Draw the dialog around a body of this size. Return the body, and the row beside the closing button."""
        ui.veil()
        rect = Rect.at(ui.area.center, (width + 2 * PAD, height + 2 * PAD + 96), "center")
        ui.box(rect, ui.theme.panel, ui.theme.edge, 10)
        ui.text(title, (rect.x + PAD, rect.y + PAD - 4), 22, face="bold", width=width)
        row = Row(Rect(rect.x + PAD, rect.bottom - PAD - 36, width, 36))
        ui.button(row.take_last(120), leave, self.app.close, key="Esc")
        return Rect(rect.x + PAD, rect.y + PAD + 42, width, height), row


def labelled(ui: Controls, body: Rect, number: int, label: str, tip: str = "") -> Row:
    """A row of a form, with its label drawn."""
    row = Row(Rect(body.x, body.y + 40 * number, body.w, 32))
    place = row.take(160)
    ui.text(label, place.midleft, 14, ui.theme.dim, anchor="midleft", width=place.w)
    ui.tip(place, tip)
    return row


def draw_print_button(ui: Controls, rect: Rect, exports: Exports, scenario: AnyScenario) -> None:
    press = partial(exports.start, scenario.title, ".pdf", partial(exported_kit, scenario))
    ui.button(rect, "Print kit", press, tip="A PDF of counters, the board, record sheets and station cards.", size=13)
