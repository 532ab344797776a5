"""The tree that a player has in front of them, and what their input does to it."""

from functools import cached_property

from game.drawing.rect import Point
from game.drawing.theme import Theme
from game.errors import Refusal
from game.ui.easel import Easel, Picture
from game.ui.input import Change, Click, Drag, Hover, Input, Key, MoveView, Press, Preview
from game.ui.nodes import Action, Node
from game.ui.widgets import keys_of
from game.words import typed_in


class Shown:
    """Only the top layer takes input. Its `occasion` changes whenever its buttons come to mean something else."""

    def __init__(
        self, layers: list[Node], occasion: object, theme: Theme, touch: bool, earlier: "Shown | None"
    ) -> None:
        self.tree = Node("layers", children=tuple(layers))
        self.top = layers[-1].id
        self.occasion = occasion
        self.theme = theme
        self._touch = touch
        self.nodes = {node.id: node for node in layers[-1].walk() if node.id}
        beneath = [node for layer in layers[:-1] for node in layer.walk()]
        self.boards = {node.id: node for node in (*beneath, *self.nodes.values()) if node.role == "board"}
        kept = earlier.easels if earlier else {}
        self.easels: dict[str, Easel] = {id: kept.get(id) or Easel(theme) for id in self.boards}
        self._last_click: tuple[str, object] | None = earlier._last_click if earlier else None

    @cached_property
    def keys(self) -> dict[str, Action]:
        return keys_of([self.tree.children[-1]])

    def shortcut(self, name: str) -> Action | None:
        return self.keys.get(name) or self.keys.get(name.removeprefix("Shift+"))

    def picture(self, id: str, size: Point) -> Picture:
        """Draw a board."""
        handlers = self.boards[id].handlers
        assert handlers and handlers.draw
        easel = self.easels[id]
        easel.theme = self.theme
        easel.touch = self._touch
        easel.begin(size)
        handlers.draw(easel)
        return easel.picture()

    def take(self, done: Input) -> None:
        """Input for a node that has gone does nothing. A barred button gives its reason, as a refusal."""
        match done:
            case Key() if action := self.shortcut(done.name):
                action()
            case Press() | Click() if self._is_aimed_at_what_has_gone(done):
                return
            case Press() | Preview() | Change() if node := self.nodes.get(done.id):
                _operate(node, done)
            case Hover() | Click() | Drag() | MoveView() if done.id in self.easels and done.id in self.nodes:
                self.easels[done.id].take(done)

    def _is_aimed_at_what_has_gone(self, click: Press | Click) -> bool:
        """The second half of a double-click was aimed at whatever the first half hit."""
        easel = self.easels.get(click.id)
        spot = easel.under(click.at) if easel and isinstance(click, Click) else None
        aim = spot.name if spot else click.id, self.occasion
        if click.second:
            return aim != self._last_click
        self._last_click = aim
        return False


def _operate(node: Node, done: Press | Preview | Change) -> None:
    handlers = node.handlers
    if handlers is None:
        return
    match done:
        case Press() if node.barred:
            raise Refusal(node.barred)
        case Press() if handlers.press:
            handlers.press()
        case Preview() if handlers.preview:
            handlers.preview(done.there)
        case Change(value=str(words)) if handlers.change and node.role == "field":
            handlers.change(typed_in(words, multiline=node.style.wrap)[: int(node.most)])
        case Change(value=int(place)) if handlers.change and node.role == "slider":
            handlers.change(min(int(node.most), max(0, place)))
