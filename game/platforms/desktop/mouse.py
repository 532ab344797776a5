"""What the mouse's moves, presses and wheel mean."""

import math

from game.drawing.rect import Point
from game.platforms.desktop.display import Display, Target
from game.platforms.desktop.looks import KNOB
from game.ui.input import Change, Click, Drag, Hover, Input, MoveView, Press, Preview

DRAG = 5  # how far the pointer may stray in a click
NOTCH = 48  # how far one notch of the wheel scrolls
ZOOM = 1.15  # and how much it zooms
DOUBLE_CLICK_SECONDS = 0.4


class Mouse:
    def __init__(self, display: Display) -> None:
        self._display = display
        self.at: Point | None = None
        self.clock = 0.0  # seconds
        self._over: Target | None = None
        self._pressed: Target | None = None
        self._pressed_at: Point = (0, 0)
        self._dragging = False
        self._last_click: tuple[float, Point] | None = None

    @property
    def is_down(self) -> bool:
        return self._pressed is not None

    def move(self, point: Point) -> list[Input]:
        before = self.at if self._dragging and self.at else self._pressed_at
        self.at = point
        if self._pressed and (self._dragging or math.dist(point, self._pressed_at) > DRAG):
            self._dragging = True
            return self._drag(self._pressed, before, point, dropped=False)
        return self._hover(self._display.under(point))

    def leave(self) -> list[Input]:
        self.at = None
        return self.rest()

    def rest(self) -> list[Input]:
        """It points at nothing until it moves again."""
        return self._hover(None)

    def _hover(self, target: Target | None) -> list[Input]:
        before = self._over
        self._over = target
        self._display.hovered = target.node.id or None if target else None
        done: list[Input] = []
        is_another = before is None or target is None or before.node.id != target.node.id
        if before and is_another:
            done.append(Hover(before.node.id, None) if before.node.role == "board" else Preview(before.node.id, False))
        if target and target.node.role == "board" and self.at:
            done.append(Hover(target.node.id, target.local(self.at)))
        elif target and is_another:
            done.append(Preview(target.node.id, True))
        return done

    def press(self, point: Point) -> list[Input]:
        self._pressed = None
        done = self.move(point)
        target = self._pressed = self._display.under(point)
        self._pressed_at = point
        self._dragging = False
        if target and target.node.role == "field":
            self._display.focus = target.node.id
        elif not self._keeps_typing():
            self._display.focus = None
        return done

    def _keeps_typing(self) -> bool:
        """A field that gives its text at every key keeps the focus while buttons are clicked, unless it is a search."""
        focused = self._display.target(self._display.focus)
        if focused is None or focused.node.role != "field":
            return False
        return not focused.node.deferred and focused.node.finds is None

    def let_go_of_buttons(self) -> None:
        """A press that is under way was aimed at something that has since changed its meaning."""
        if self._pressed and self._pressed.node.role == "button":
            self._pressed = None

    def release(self, point: Point, other: bool, shift: bool) -> list[Input]:
        """A click goes to what was pressed, even if that has moved meanwhile."""
        target = self._pressed
        self._pressed = None
        if target and self._dragging:
            self._dragging = False
            return self._drag(target, self.at or point, point, dropped=True)
        if target is None or not target.seen.holds(point):
            return []
        id = target.node.id
        second = not other and self._is_a_second_click(point)
        match target.node.role:
            case "board":
                return [Click(id, target.local(point), other, second)]
            case "field" if id not in self._display.fields:
                return []
            case "field" if other:
                self._display.fields[id].paste()
            case "field":
                self._display.fields[id].click(target.local(point), shift, second)
            case "slider":
                return [_slide(target, point)]
            case _ if not other:
                return [Press(id, second)]
        return []

    def _is_a_second_click(self, point: Point) -> bool:
        first = self._last_click
        if first and self.clock - first[0] < DOUBLE_CLICK_SECONDS and math.dist(point, first[1]) <= DRAG:
            return True
        self._last_click = self.clock, point
        return False

    def _drag(self, target: Target, before: Point, point: Point, dropped: bool) -> list[Input]:
        id = target.node.id
        drag = Drag(id, target.local(self._pressed_at), target.local(point), dropped)
        if picture := self._display.pictures.get(id):
            if (
                picture.pans
                and picture.pans.holds(drag.start)
                and not any(handle.holds(drag.start) for handle in picture.handles)
            ):
                x, y = target.local(before)
                return [MoveView(id, (drag.at[0] - x, drag.at[1] - y))]
            return [drag]
        if target.node.role == "slider":
            return [_slide(target, point)]
        if field := self._display.fields.get(id):
            field.drag(drag.start, drag.at)
        elif scroller := self._display.scroller_under(self._pressed_at):
            on_the_bar = self._pressed_at[0] > scroller.rect.right - 10
            pace = (scroller.rect.h + scroller.overflow) / scroller.rect.h if on_the_bar else -1
            self._display.scroll(scroller.node, scroller.overflow, (point[1] - before[1]) * pace)
        return []

    def wheel(self, across: float, up: float) -> list[Input]:
        """On a map it zooms, and a trackpad's sideways swipe pans."""
        if self.at is None:
            return []
        target = self._display.under(self.at)
        picture = target and self._display.pictures.get(target.node.id)
        if target and picture and picture.pans and picture.pans.holds(target.local(self.at)):
            if abs(across) > abs(up):
                return [MoveView(target.node.id, (-across * NOTCH, 0))]
            x, y = target.local(self.at)
            scale = ZOOM ** max(-10, min(10, up))
            return [MoveView(target.node.id, (x - x * scale, y - y * scale), scale)]
        field = self._display.fields.get(target.node.id) if target else None
        scroller = self._display.scroller_under(self.at)
        if field and field.edited.multiline and (field is self._display.typing_in or not scroller):
            field.scroll(up)
        elif scroller:
            self._display.scroll(scroller.node, scroller.overflow, -up * NOTCH)
        return []


def _slide(target: Target, point: Point) -> Change:
    share = (point[0] - target.rect.x - KNOB) / max(1, target.rect.w - 2 * KNOB)
    return Change(target.node.id, round(share * target.node.most))
