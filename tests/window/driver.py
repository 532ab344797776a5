"""Drives the window through its own mouse and key events."""

import pygame

from game.window.controls import KEYS
from game.window.launch import at_menu
from game.window.screens.battle import BattleScreen


class Player:
    """Finds the buttons of its `app` by name, and presses them with its `click_at`."""

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def buttons(self):
        return [spot.name for spot in self.app.ui.spots if spot.action]

    def spot(self, name):
        spots = [spot for spot in self.app.ui.spots if spot.name == name]
        assert spots, f"no '{name}' among {self.buttons}"
        return spots[-1]

    def click(self, *names):
        for name in names:
            self.click_at(self.spot(name).rect.center)


class Driver(Player):
    def __init__(self, size=(1280, 720), battle=None, settle=True):
        self.app = at_menu(size)
        pygame.event.clear()
        if battle:
            self.app.open(BattleScreen(self.app, battle))
        if settle:
            self.settle()

    def post(self, kind, **details):
        details = {pygame.MOUSEWHEEL: {"precise_x": 0}, pygame.KEYDOWN: {"key": 0, "mod": 0}}.get(kind, {}) | details
        pygame.event.post(pygame.Event(kind, details))

    def settle(self):
        for _ in range(5000):
            if not self.app.frame(1.0):
                return
        raise AssertionError("the window never came to rest")

    def pixel(self, point):
        return round(point[0] * self.app.ui.scale), round(point[1] * self.app.ui.scale)

    def hover(self, point):
        self.post(pygame.MOUSEMOTION, pos=self.pixel(point))
        self.app.frame(0)

    def click_at(self, point, button=1):
        self.hover(point)
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.pixel(point), button=button)
        self.post(pygame.MOUSEBUTTONUP, pos=self.pixel(point), button=button)
        self.settle()

    def drag(self, start, end):
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.pixel(start), button=1)
        self.post(pygame.MOUSEMOTION, pos=self.pixel(end))
        self.post(pygame.MOUSEBUTTONUP, pos=self.pixel(end), button=1)
        self.settle()

    def press(self, *keys, settle=True):
        for key in keys:
            name = key.removeprefix("Shift+")
            scancode = pygame.KSCAN_TAB if name == "Tab" else KEYS[name][0]
            self.post(pygame.KEYDOWN, scancode=scancode, mod=pygame.KMOD_SHIFT if name != key else 0)
            self.post(pygame.KEYUP, scancode=scancode)
            self.settle() if settle else self.app.frame(0)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.settle()

    def pixels(self):
        self.hover((0, 0))
        return pygame.image.tobytes(self.app.window.get_surface(), "RGB")

    def save(self, path):
        pygame.image.save(self.app.window.get_surface(), path)

    def close(self):
        self.app.quit()
        self.app.window.destroy()
