"""Drives the window through its own mouse and key events."""

import re
from collections import Counter

import pygame

from game.platforms.desktop.keyboard import KEYS
from game.platforms.desktop.launch import at_menu
from game.platforms.desktop.layout import lay_out
from game.screens.battle.screen import BattleScreen

_WORDS = ("text", "heading", "button", "copy", "unseen")


def _plain(words):
    return " ".join(re.findall(r"\w+", words.casefold()))


def _is_called_as_it_reads(button):
    shown = [each.label for each in button.walk() if each.role == "text"] if button.children else [button.label]
    lines = [_plain(line) for line in shown if _plain(line)]
    return not button.spoken or (len(lines) <= 1 and all(line in _plain(button.spoken) for line in lines))


def faults_of(app):
    """What is cut off in the window as it stands, any ids that two nodes share, and buttons with misleading names."""
    top = app.shown.tree.children[-1]
    faults = [f"two nodes are {id!r}" for id, n in Counter(each.id for each in top.walk() if each.id).items() if n > 1]
    faults += [f"the tooltip of {each.id!r} repeats it" for each in top.walk() if each.tip and each.tip == each.label]
    buttons = [each for each in top.walk() if each.role == "button"]
    faults += [f"{each.id!r} is not called as it reads" for each in buttons if not _is_called_as_it_reads(each)]

    def look_in(box):
        for x, y, child in box.children:
            if min(x, y) < -1 or x + child.width > box.width + 1 or y + child.height > box.height + box.overflow + 1:
                words = [each.label for each in child.node.walk() if each.label][:3]
                faults.append(f"{child.node.role} {words} sticks out of its {box.node.role}")
            look_in(child)

    look_in(lay_out(app.shown.tree, app.room.width, app.room.height))
    return faults


class Player:
    """Finds its `app`'s buttons by id or label, and the places on its boards by name."""

    @property
    def screen(self):
        return self.app.screens[-1]

    @property
    def nodes(self):
        """Those of the top layer."""
        return list(self.app.shown.tree.children[-1].walk())

    @property
    def spots(self):
        """Each with the id of its board."""
        shown = self.app.shown
        return [(id, spot) for id, easel in shown.easels.items() if id in shown.nodes for spot in easel.spots]

    @property
    def buttons(self):
        pressable = [node.id for node in self.nodes if node.role in ("button", "copy") and node.barred is None]
        return pressable + [spot.name for _, spot in self.spots if spot.action]

    @property
    def words(self):
        """All the text that is on the screen and on its boards."""
        shown = self.app.shown
        in_nodes = [node.label for node in shown.tree.walk() if node.role in _WORDS]
        on_boards = [mark.text for easel in shown.easels.values() for mark in easel.marks if hasattr(mark, "text")]
        return " | ".join(in_nodes + on_boards)

    def node(self, name):
        """Return the control with this id, or else with this label, if there is one."""
        labelled = (node for node in self.nodes if node.role in ("button", "copy") and node.label == name)
        node = self.app.shown.nodes.get(name)
        return node if node and node.handlers and node.role != "board" else next(labelled, None)

    def _board_and_spot(self, name):
        found = [each for each in self.spots if each[1].name == name]
        assert found, f"no '{name}' among {self.buttons}"
        return found[-1]

    def spot(self, name):
        return self._board_and_spot(name)[1]

    @property
    def main_board(self):
        shown = self.app.shown
        return "board" if "board" in shown.nodes else next(id for id in shown.boards if id in shown.nodes)

    def _look_for(self, name):
        """Open each shut line in turn, until one has the control in it."""
        for id in [node.id for node in self.nodes if node.opened is False]:
            if self.node(name) or any(spot.name == name for _, spot in self.spots):
                return
            if shut := self.node(id):
                self.click_node(shut)

    def click(self, *names):
        for name in names:
            self._look_for(name)
            if node := self.node(name):
                self.click_node(node)
            else:
                board, spot = self._board_and_spot(name)
                self.click_at(spot.rect.center, board=board)


class Driver(Player):
    """Points are on the screen's main board, unless another is named."""

    def __init__(self, size=(1280, 720), battle=None, settle=True):
        self.app = at_menu(size)
        self.display = self.app.window.display
        pygame.event.clear()
        if battle:
            self.app.open(BattleScreen(self.app, battle))
        if settle:
            self.settle()

    @property
    def surface(self):
        return self.app.window.window.get_surface()

    def post(self, kind, **details):
        details = {pygame.MOUSEWHEEL: {"precise_x": 0}, pygame.KEYDOWN: {"key": 0, "mod": 0}}.get(kind, {}) | details
        pygame.event.post(pygame.Event(kind, details))

    def settle(self):
        for _ in range(5000):
            if not self.app.frame(1.0):
                assert not (self.app.screens and faults_of(self.app))
                return
        raise AssertionError("the window never came to rest")

    def window_pixel(self, point):
        scale = self.surface.width / self.app.room.width
        return round(point[0] * scale), round(point[1] * scale)

    def pixel(self, point, board=None):
        target = self.display.target(board or self.main_board)
        return self.window_pixel((target.rect.x + point[0], target.rect.y + point[1]))

    def pixel_of(self, node):
        """It is scrolled into sight first."""
        if not self.display.target(node.id) or self.display.target(node.id).seen != self.display.target(node.id).rect:
            self.display.reveal(node.id)
            self.app.redraw()
            self.app.frame(0)
        return self.window_pixel(self.display.target(node.id).seen.center)

    def hover_pixel(self, pixel):
        self.post(pygame.MOUSEMOTION, pos=pixel)
        self.app.frame(0)

    def hover(self, point, board=None):
        self.hover_pixel(self.pixel(point, board))

    def click_pixel(self, pixel, button=1):
        self.hover_pixel(pixel)
        self.post(pygame.MOUSEBUTTONDOWN, pos=pixel, button=button)
        self.post(pygame.MOUSEBUTTONUP, pos=pixel, button=button)
        self.settle()

    def click_node(self, node):
        if node.barred is None or node.barred:
            self.click_pixel(self.pixel_of(node))

    def click_at(self, point, button=1, board=None):
        self.click_pixel(self.pixel(point, board), button)

    def drag(self, start, end, board=None):
        self.post(pygame.MOUSEBUTTONDOWN, pos=self.pixel(start, board), button=1)
        self.post(pygame.MOUSEMOTION, pos=self.pixel(end, board))
        self.post(pygame.MOUSEBUTTONUP, pos=self.pixel(end, board), button=1)
        self.settle()

    def press(self, *keys, settle=True):
        for key in keys:
            name = key.removeprefix("Shift+")
            self.post(pygame.KEYDOWN, scancode=KEYS[name][0], mod=pygame.KMOD_SHIFT if name != key else 0)
            self.post(pygame.KEYUP, scancode=KEYS[name][0])
            self.settle() if settle else self.app.frame(0)

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.settle()

    def fill(self, id, text):
        """Type over what a field holds. A deferred one is then left, by Enter, or by Tab if it has several lines."""
        self._look_for(id)
        self.click_pixel(self.pixel_of(self.node(id)))
        self.post(pygame.KEYDOWN, scancode=pygame.KSCAN_A, mod=pygame.KMOD_CTRL)
        self.post(pygame.KEYUP, scancode=pygame.KSCAN_A)
        self.type(text) if text else self.press("Backspace")
        if self.display.fields[id].is_changed:
            self.press("Tab" if self.node(id).style.wrap else "Enter")

    def pixels(self):
        self.hover_pixel((0, 0))
        return pygame.image.tobytes(self.surface, "RGB")

    def save(self, path):
        pygame.image.save(self.surface, path)

    def close(self):
        self.app.quit()
        self.app.window.close()
