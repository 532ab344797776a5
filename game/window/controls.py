"""Buttons, tooltips and keyboard focus. Each frame lays its controls out afresh, and input goes to the last frame's."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Literal, NamedTuple, Protocol, TypeVar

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
_REPEATING = (
    "←",
    "→",
    "↑",
    "↓",
    "PgUp",
    "PgDn",
)  # these only step or scroll; any other key acts once however long held
DRAG = 5
NOTCH = 40  # the drag that scrolls as far as one notch of the wheel
DOUBLE_CLICK_SECONDS = 0.4


class Typing(Protocol):
    """The text box that takes what is typed."""

    def type(self, text: str) -> None: ...

    def compose(self, text: str) -> None: ...

    def take_key(self, key: pygame.Event, enter_is_free: bool) -> bool: ...


class Clipboard(Protocol):
    def get_text(self) -> str: ...

    def put_text(self, text: str, /) -> None: ...


class OwnClipboard:
    """One that no other program can reach."""

    text = ""

    def get_text(self) -> str:
        return self.text

    def put_text(self, text: str, /) -> None:
        self.text = text


class _Click(NamedTuple):
    time: float
    point: Point
    name: str
    occasion: object


@dataclass(slots=True)
class Spot:
    """A place that answers the pointer. The last one laid is on top."""

    rect: FRect
    name: str = ""
    action: Action | None = None  # a click, and with it a place in the Tab order
    tip: str = ""
    click: Callable[[Point], object] | None = None
    double_click: Callable[[Point], object] | None = None
    right_click: Callable[[Point], object] | None = None
    drag: Callable[[Point, Point], object] | None = None  # from, to
    drop: Callable[[Point], object] | None = None
    wheel: Callable[[Point, float], object] | None = None  # by whole notches
    smooth: bool = False  # the wheel takes a trackpad's fractions of a notch too


class Controls(Canvas):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas.paper, canvas.scale, canvas.theme)
        self.spots: list[Spot] = []
        self.keys: dict[str, Action] = {}
        self.typing: Typing | None = None
        self.clipboard: Clipboard = OwnClipboard()
        self.caret = FRect()  # beside which an input method shows its choices
        self.shift = False  # was held for the last click
        self.clock = 0.0  # seconds
        self.occasion: object = None  # what the controls are for; when it changes, they are other controls
        self.pressed_at: Point = (-1, -1)
        self.mouse: Point = (-1, -1)
        self.pointing = False  # the pointer has moved since the last key
        self.focus: str | None = None
        self.hovered: Spot | None = None
        self.tips_at: FRect | None = None  # where tooltips go, on a screen whose board they must not cover
        self.notices_at: FRect | None = None  # and likewise notices
        self._pressed: Spot | None = None
        self._dragging = False
        self._last_click: _Click | None = None
        self._notches = 0.0  # of the wheel, not yet acted on

    @property
    def dragged(self) -> str | None:
        return self._pressed.name if self._pressed and self._dragging else None

    def page(self, width: float, height: float) -> FRect:
        """The middle of the screen, up to a size."""
        page = FRect(0, 0, min(self.area.w - 64, width), min(self.area.h - 48, height))
        page.center = self.area.center
        return page

    def clear(self) -> None:
        """Forget the controls so far, for a new frame or beneath a dialog."""
        self.spots = []
        self.keys = {}
        self.typing = None
        self.tips_at = None
        self.notices_at = None

    def spot(self, spot: Spot) -> bool:
        """Lay a spot, and say whether the pointer is on it."""
        self.spots.append(spot)
        if spot.action and spot.name == self.focus:
            self.box(spot.rect.inflate(6, 6), None, self.theme.ink, 8)
        return self.hovered is not None and self.hovered.rect == spot.rect and not self._dragging

    @contextmanager
    def unseen(self, reveal: Action) -> Iterator[None]:
        """Controls that are laid here do not show. Their keys still work, and call `reveal` as well."""
        spots = len(self.spots)
        keys = dict(self.keys)
        with self.clipped(FRect(0, 0, 0, 0)):
            yield
        del self.spots[spots:]

        def wanted(action: Action) -> None:
            reveal()
            action()

        self.keys |= {key: partial(wanted, action) for key, action in self.keys.items() if keys.get(key) is not action}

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
        if key and (tip or style != "primary"):
            tip = f"{tip or label}  [{key}]"
        hovered = self.spot(Spot(rect, name or label, action, tip))
        fill, edge, ink = {
            "plain": (theme.raised, theme.edge, theme.ink),
            "primary": (theme.accent, theme.accent, theme.ground),
            "chosen": (mix(theme.raised, theme.accent, 0.22), theme.accent, theme.ink),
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
            if self.tips_at and self.tips_at.contains(spot.rect):
                rect.clamp_ip(self.tips_at)
            elif self.tips_at:
                rect.midleft = self.tips_at.x + 5, spot.rect.centery
                rect.clamp_ip(self.tips_at)
            self.box(rect, self.theme.raised, self.theme.dim, 6)
            self.text(spot.tip, (rect.x + 10, rect.y + 7), 13, width=width, wrap=True)

    def move(self, point: Point) -> None:
        spot = self._pressed
        if spot and (spot.drag or spot.drop) and (self._dragging or math.dist(point, self.pressed_at) > DRAG):
            if spot.drag:
                spot.drag(self.mouse if self._dragging else self.pressed_at, point)
            self._dragging = True
        elif spot and (self._dragging or abs(point[1] - self.pressed_at[1]) > NOTCH) and self._scrolls_by_dragging():
            self.scroll((point[1] - self.mouse[1]) / NOTCH)
            self._dragging = True
        self.mouse = point
        self.hovered = self.under(point)
        self.pointing = True

    def _scrolls_by_dragging(self) -> bool:
        """A list does, for a screen that has no wheel."""
        spot = self.under(self.pressed_at, "wheel")
        return spot is not None and not spot.smooth

    def press(self, point: Point) -> None:
        self.move(point)
        self._pressed = self.hovered
        self.pressed_at = point
        self._dragging = False
        self.focus = None

    def release(self, point: Point, button: int) -> None:
        pressed = self._pressed
        dragged = self._dragging
        self._pressed = None
        self._dragging = False
        spot = self.under(point)
        if pressed and dragged and pressed.drop:
            pressed.drop(point)
        if spot is None or pressed is None or dragged or (spot.rect, spot.name) != (pressed.rect, pressed.name):
            return
        if button == pygame.BUTTON_LEFT:
            self._click(spot, point)
        elif button == pygame.BUTTON_RIGHT and spot.right_click:
            spot.right_click(point)

    def _click(self, spot: Spot, point: Point) -> None:
        """The second half of a double-click was aimed at what the first half hit. If that has gone, it is dropped."""
        first = self._last_click
        if first and self.clock - first.time < DOUBLE_CLICK_SECONDS and math.dist(point, first.point) <= DRAG:
            if (first.name, first.occasion) != (spot.name, self.occasion):
                return
            if spot.double_click:
                spot.double_click(point)
                return
        self._last_click = _Click(self.clock, point, spot.name, self.occasion)
        if spot.click:
            spot.click(point)
        elif spot.action:
            spot.action()

    def nearest_control(self, point: Point, reach: float) -> Point:
        """A fingertip that has just missed a button is taken to have hit it."""
        under = self.under(point)
        if under and (under.action or under.click):
            return point

        def miss(spot: Spot) -> float:
            return math.dist(point, FRect(point, (0, 0)).clamp(spot.rect).topleft)

        nearest = min((spot for spot in self.spots if spot.action), key=miss, default=None)
        return nearest.rect.center if nearest and miss(nearest) <= reach else point

    def scroll(self, amount: float) -> None:
        """A trackpad's fractions of a notch add up, until it turns back."""
        spot = self.under(self.mouse, "wheel")
        if not (spot and spot.wheel and amount):
            return
        self._notches = amount if amount * self._notches < 0 else self._notches + amount
        notches = self._notches if spot.smooth else int(round(self._notches, 4))
        self._notches -= notches
        if notches:
            spot.wheel(self.mouse, notches)

    def key(self, event: pygame.Event, repeated: bool) -> None:
        """Tab moves the focus. Space presses the focused control; Enter presses it and lets go."""
        self.pointing = False
        name = _KEY_NAMES.get(event.scancode, "")
        shift = bool(event.mod & pygame.KMOD_SHIFT)
        focused = next((spot for spot in self.spots if spot.action and spot.name == self.focus), None)
        presses_focused = focused and (name == "Enter" or (name == "Space" and not self.typing))
        if self.typing and not presses_focused and self.typing.take_key(event, "Enter" not in self.keys):
            self.focus = None
        elif event.scancode == pygame.KSCAN_TAB:
            self._move_focus(-1 if shift else 1)
        elif repeated and name not in _REPEATING:
            return
        elif presses_focused and focused and focused.action:
            if name == "Enter":
                self.focus = None
            focused.action()
        elif action := (shift and self.keys.get(f"Shift+{name}")) or self.keys.get(name):
            self.focus = None
            action()

    def _move_focus(self, way: int) -> None:
        names = [spot.name for spot in self.spots if spot.action]
        if self.focus in names:
            self.focus = names[(names.index(self.focus) + way) % len(names)]
        elif names:
            self.focus = names[0 if way > 0 else -1]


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
