"""Buttons, tooltips and keyboard focus. Each frame lays its controls out afresh, and input goes to the last frame's."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Literal, TypeVar

import pygame
from pygame import FRect

from game.drawing.canvas import Canvas, Point
from game.drawing.theme import mix

T = TypeVar("T")
Action = Callable[[], object]
Style = Literal["plain", "primary", "chosen", "quiet"]

# Keys are bound by position, and only to keys that every layout labels alike.
KEYS = {
    "Enter": (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER),
    "Esc": (pygame.KSCAN_ESCAPE,),
    "Backspace": (pygame.KSCAN_BACKSPACE,),
    "Space": (pygame.KSCAN_SPACE,),
    "Del": (pygame.KSCAN_DELETE,),
    "←": (pygame.KSCAN_LEFT,),
    "→": (pygame.KSCAN_RIGHT,),
    "↑": (pygame.KSCAN_UP,),
    "↓": (pygame.KSCAN_DOWN,),
    "PgUp": (pygame.KSCAN_PAGEUP,),
    "PgDn": (pygame.KSCAN_PAGEDOWN,),
    "Home": (pygame.KSCAN_HOME,),
    "End": (pygame.KSCAN_END,),
    **{str(n): (getattr(pygame, f"KSCAN_{n}"), getattr(pygame, f"KSCAN_KP_{n}")) for n in range(10)},
    **{f"F{n}": (getattr(pygame, f"KSCAN_F{n}"),) for n in range(1, 13)},
}
_KEY_NAMES = {scancode: name for name, scancodes in KEYS.items() for scancode in scancodes}
DRAG = 5


@dataclass(slots=True)
class Spot:
    """A place that answers the pointer. The last one laid is on top."""

    rect: FRect
    name: str = ""
    action: Action | None = None  # a click, and with it a place in the Tab order
    tip: str = ""
    click: Callable[[Point], object] | None = None
    right_click: Callable[[Point], object] | None = None
    drag: Callable[[Point, Point], object] | None = None  # from, to
    drop: Callable[[Point], object] | None = None
    wheel: Callable[[Point, float], object] | None = None


class Controls(Canvas):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas.surface, canvas.scale, canvas.theme)
        self.spots: list[Spot] = []
        self.keys: dict[str, Action] = {}
        self.typing: Callable[[str], object] | None = None
        self.mouse: Point = (-1, -1)
        self.pointing = False  # the pointer has moved since the last key
        self.focus: str | None = None
        self.hovered: Spot | None = None
        self._pressed: tuple[Spot, Point] | None = None
        self._dragging = False

    @property
    def dragged(self) -> str | None:
        return self._pressed[0].name if self._pressed and self._dragging else None

    def clear(self) -> None:
        """Forget the controls so far, for a new frame or beneath a dialog."""
        self.spots, self.keys, self.typing = [], {}, None

    def spot(self, spot: Spot) -> bool:
        """Lay a spot, and say whether the pointer is on it."""
        self.spots.append(spot)
        if spot.action and spot.name == self.focus:
            self.box(spot.rect.inflate(6, 6), None, self.theme.ink, 8)
        return self.hovered is not None and self.hovered.rect == spot.rect and not self._dragging

    def tip(self, rect: FRect, text: str) -> None:
        self.spots.append(Spot(rect, tip=text))

    def button(
        self,
        rect: FRect,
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
        hovered = self.spot(
            Spot(
                rect, name or label, action, f"{tip or label}  [{key}]" if key and (tip or style != "primary") else tip
            )
        )
        fill, edge, ink = {
            "plain": (theme.raised, theme.edge, theme.ink),
            "primary": (theme.accent, theme.accent, theme.ground),
            "chosen": (mix(theme.raised, theme.accent, 0.22), theme.accent, theme.ink),
            "quiet": (theme.panel, theme.panel, theme.dim),
        }[style]
        if action is None:
            fill, edge, ink = theme.panel, theme.panel if style == "quiet" else theme.edge, theme.faint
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

    def under(self, point: Point, answers: str = "rect") -> Spot | None:
        return next((s for s in reversed(self.spots) if s.rect.collidepoint(point) and getattr(s, answers)), None)

    def draw_tooltip(self) -> None:
        focused = next((spot for spot in self.spots if spot.action and spot.name == self.focus), None)
        spot = focused or self.under(self.mouse)
        if spot and spot.tip and not self._pressed:
            width = min(300, self.measure(spot.tip, 13)[0] + 2)
            rect = FRect((0, 0), self.measure(spot.tip, 13, width=width)).inflate(20, 14)
            above = spot.rect.top > rect.h + 60
            rect.midtop = spot.rect.centerx, spot.rect.top - rect.h - 8 if above else spot.rect.bottom + 8
            rect.clamp_ip(self.area.inflate(-8, -8))
            self.box(rect, self.theme.raised, self.theme.faint, 6)
            self.text(spot.tip, (rect.x + 10, rect.y + 7), 13, width=width, wrap=True)

    def move(self, point: Point) -> None:
        spot, start = self._pressed or (None, point)
        if spot and (spot.drag or spot.drop) and (self._dragging or math.dist(point, start) > DRAG):
            if spot.drag:
                spot.drag(self.mouse if self._dragging else start, point)
            self._dragging = True
        self.mouse, self.hovered, self.pointing = point, self.under(point), True

    def press(self, point: Point) -> None:
        self.move(point)
        self._pressed, self._dragging, self.focus = (self.hovered, point) if self.hovered else None, False, None

    def release(self, point: Point, button: int) -> None:
        pressed, self._pressed, dragged, self._dragging = self._pressed, None, self._dragging, False
        spot = self.under(point)
        if pressed and dragged and pressed[0].drop:
            pressed[0].drop(point)
        if spot is None or pressed is None or dragged or spot.rect != pressed[0].rect:
            return
        if button == pygame.BUTTON_RIGHT and spot.right_click:
            spot.right_click(point)
        elif button == pygame.BUTTON_LEFT and spot.click:
            spot.click(point)
        elif button == pygame.BUTTON_LEFT and spot.action:
            spot.action()

    def scroll(self, amount: float) -> None:
        if (spot := self.under(self.mouse, "wheel")) and spot.wheel:
            spot.wheel(self.mouse, amount)

    def key(self, scancode: int, shift: bool) -> None:
        """Tab moves the focus. Space presses the focused control; Enter presses it and lets go."""
        order = [spot for spot in self.spots if spot.action]
        place = next((n for n, spot in enumerate(order) if spot.name == self.focus), None)
        name, self.pointing = _KEY_NAMES.get(scancode, ""), False
        if scancode == pygame.KSCAN_TAB and order:
            step = -1 if shift else 1
            self.focus = order[(min(step, 0) if place is None else place + step) % len(order)].name
        elif place is not None and (name == "Enter" or (name == "Space" and not self.typing)):
            self.focus = None if name == "Enter" else self.focus
            if action := order[place].action:
                action()
        elif action := (shift and self.keys.get(f"Shift+{name}")) or self.keys.get(name):
            self.focus = None
            action()


class Row:
    """Hands out places along a strip, from either end."""

    def __init__(self, rect: FRect) -> None:
        self.rest = rect.copy()

    def take(self, width: float, gap: float = 6) -> FRect:
        place = FRect(self.rest.topleft, (width, self.rest.h))
        self.rest.x += width + gap
        self.rest.w -= width + gap
        return place

    def take_last(self, width: float, gap: float = 6) -> FRect:
        self.rest.w -= width + gap
        return FRect(self.rest.right + gap, self.rest.y, width, self.rest.h)

    def share(self, widths: Iterable[float], gap: float = 6) -> list[FRect]:
        """Places of these widths, squeezed if they would not fit."""
        wanted = list(widths)
        squeeze = min(1, (self.rest.w - gap * len(wanted)) / max(1, sum(wanted)))
        return [self.take(max(1, width * squeeze), gap) for width in wanted]
