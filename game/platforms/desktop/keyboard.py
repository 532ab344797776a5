"""What pygame's key and text events mean."""

import pygame

from game.platforms.desktop.display import Display
from game.platforms.desktop.field import Keystroke
from game.ui.input import REPEATING, Change, Input, Key, Press
from game.ui.shown import Shown

# Keys are bound by position, and only to keys that every layout labels alike.
KEYS = {
    "Enter": (pygame.KSCAN_RETURN, pygame.KSCAN_KP_ENTER),
    "Esc": (pygame.KSCAN_ESCAPE,),
    "Tab": (pygame.KSCAN_TAB,),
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
_NAMES = {scancode: name for name, scancodes in KEYS.items() for scancode in scancodes}
_LETTERS = {pygame.KSCAN_A: "a", pygame.KSCAN_C: "c", pygame.KSCAN_V: "v", pygame.KSCAN_X: "x", pygame.KSCAN_Z: "z"}
_SCROLLING = {"↑": -0.15, "↓": 0.15, "PgUp": -0.9, "PgDn": 0.9}  # as shares of the height in sight
_SLIDING = {"←": -1, "→": 1}


def _keystroke(event: pygame.Event, repeated: bool) -> Keystroke:
    """A keyboard with no Latin letters has its shortcuts in the usual places."""
    letter = chr(event.key) if pygame.K_a <= event.key <= pygame.K_z else _LETTERS.get(event.scancode, "")
    alt = bool(event.mod & pygame.KMOD_ALT)
    command = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)) and not alt
    return Keystroke(
        _NAMES.get(event.scancode, ""), letter, bool(event.mod & pygame.KMOD_SHIFT), command, alt, repeated
    )


class Keyboard:
    """Tab moves the focus. Space presses the focused button; Enter presses it and lets go, as any shortcut does."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._held: set[int] = set()

    def take(self, event: pygame.Event, shown: Shown) -> list[Input]:
        field = self._display.typing_in
        match event.type:
            case pygame.KEYUP:
                self._held.discard(event.scancode)
            case pygame.TEXTINPUT if field:
                field.type(event.text)
            case pygame.TEXTEDITING if field:
                field.compose(event.text)
            case pygame.KEYDOWN:
                key = _keystroke(event, event.scancode in self._held)
                self._held.add(event.scancode)
                if field is None or not field.take_key(key):
                    return self._meaning_of(key, shown)
        return []

    def _meaning_of(self, key: Keystroke, shown: Shown) -> list[Input]:
        display = self._display
        focused = shown.nodes.get(display.focus or "")
        if key.name == "Tab":
            display.move_focus(-1 if key.shift else 1)
        elif key.repeated and key.name not in REPEATING:
            return []
        elif focused and focused.role in ("button", "copy") and key.name in ("Enter", "Space"):
            display.focus = focused.id if key.name == "Space" else None
            return [Press(focused.id)]
        elif focused and focused.finds is not None and key.name == "Enter":
            display.focus = None if focused.finds else focused.id
            return [Press(focused.id)]
        elif focused and focused.role == "slider" and key.name in _SLIDING and isinstance(focused.value, int):
            return [Change(focused.id, focused.value + _SLIDING[key.name])]
        elif focused and focused.role == "field" and key.name not in ("Enter", "Esc", "F1", "F11"):
            return []
        elif key.name and not self._scroll(key, shown):
            name = f"Shift+{key.name}" if key.shift else key.name
            if shown.shortcut(name) and not display.typing_in:
                display.focus = None
            return [Key(name)]
        return []

    def _scroll(self, key: Keystroke, shown: Shown) -> bool:
        """The keys scroll what has the focus. Where they have no other use, they scroll the first thing that can."""
        display = self._display
        scrollers = [each for each in display.targets if each.overflow]
        scroller = next((each for each in scrollers if each.node.id == display.focus), None)
        if scroller is None and scrollers and key.name not in shown.keys and not key.shift:
            scroller = scrollers[0]
        if scroller is None or key.name not in _SCROLLING:
            return False
        display.scroll(scroller.node, scroller.overflow, _SCROLLING[key.name] * scroller.rect.h)
        return True
