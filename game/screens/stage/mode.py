"""What a rule set gives the window: a board, and a prompt for each kind of decision."""

from collections.abc import Callable
from typing import Any, Generic, Self

from game.drawing.canvas import Point
from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.drawing.scene import Scene
from game.drawing.theme import Theme, theme
from game.engine.board import B, Decision
from game.engine.view import ActingView
from game.play.settings import Settings
from game.ui.easel import Easel
from game.ui.nodes import Action, Node
from game.ui.parts import out_of_sight
from game.ui.room import Room
from game.ui.widgets import Child

Give = Callable[[str], None]
"""Hands an order to the battle."""


class Prompt:
    """How a person answers one decision. It holds the draft of the order until Commit."""

    follows_ship = True  # the deciding ship's sheet opens with the prompt
    is_badged = True  # its line begins with that ship's badge
    wants_its_board = True  # where a map and a deck plan take turns, the one that it is about comes forward

    def __init__(self, decision: Decision, give: Give) -> None:
        self.decision = decision
        self.owner = decision.side  # of the ship that it is about
        self.give = give

    @property
    def commit_label(self) -> str:
        return "Commit"

    def line(self) -> str:
        """What to do next."""
        return self.decision.prompt

    def detail(self) -> str:
        """A second, quieter line."""
        return ""

    def warning(self) -> str:
        """What is amiss with the draft, if anything is."""
        return ""

    def order(self) -> str | None:
        """The draft, or None while it is not whole."""
        raise NotImplementedError

    @property
    def ready(self) -> bool:
        """Whether Commit would do anything."""
        return self.order() is not None

    def commit(self) -> None:
        if (order := self.order()) is not None:
            self.give(order)

    def automatic(self) -> str | None:
        """An order that the player has asked to be given without a click."""
        return None

    @property
    def edited(self) -> bool:
        return False

    def undo(self) -> None:
        """Take back the last edit of the draft."""

    def adopt(self, order: str) -> None:
        """Make a hinted order the draft, as far as the prompt can hold it."""

    def hint_in_words(self, order: str) -> str:
        """What to say of a hinted order, once it has been adopted."""
        return "The hint is now your draft." if order == self.order() else f"Try: {order}."

    def carry_over(self, earlier: Self) -> None:
        """Take up the draft of a prompt for the same decision, from before the referee changed the board."""
        if (order := earlier.order()) is not None:
            self.adopt(order)

    def controls(self, room: Room) -> Child:
        """The buttons that shape the draft, for a column about 340 wide."""
        return None

    def notes(self) -> Child:
        """Figures about the draft, which go beneath the controls."""
        return None

    def draw_under(self, ui: Easel) -> None:
        """Draw on the board, beneath the ships."""

    def draw_over(self, ui: Easel) -> None:
        """Draw on the board, above the ships."""

    def hover(self, point: Point | None) -> None:
        """The pointer is at a point on the board, or has left it."""

    def click(self, point: Point) -> bool:
        """Take a click on the board, or return False to let it pick a ship."""
        return False


class Mode(Generic[B]):
    name: str  # of the rule set, and of its part of the glossary and the help
    board_share = 0.53  # of an upright screen's height
    goals_at = 8  # how far down a preview of the board the objectives are listed
    roster_from = 5  # the number of ships from which the list of them is shown first
    placings: dict[str, str] = {"Move": "position"}  # what the referee can set with a click on the board
    amounts: tuple[int, ...] = (1, 2, 3)  # of the referee's damage
    phases: tuple[str, ...] = ()
    options: dict[str, tuple[str, str]] = {}  # scenario keys that the set-up screen switches, with label and tooltip

    def __init__(self, scene: Scene[Any]) -> None:
        self.scene = scene
        self.playback: Playback[B] = scene.playback
        self._selected = 0
        self.settings = Settings()
        self.overlays: list[Callable[[Easel], object]] = []  # what the screen draws on the board, above all else
        self.show_all: Action | None = None  # while it shows only what a beginner needs, this brings the rest

    def for_the_seasoned(self, *nodes: Child) -> Child:
        """Controls that a beginner is not shown. Their keys still work, and bring them all."""
        return out_of_sight(*nodes, reveal=self.show_all) if self.show_all else nodes

    @property
    def theme(self) -> Theme:
        return theme(self.settings.theme)

    @property
    def board(self) -> B:
        return self.playback.board

    @property
    def selected(self) -> int:
        """The ship whose record sheet is open. Going back can take a ship away, and then it is the first."""
        return self._selected if self._selected < len(self.board.ships) else 0

    @selected.setter
    def selected(self, index: int) -> None:
        self._selected = index

    def select(self, index: int) -> None:
        self.selected = index

    def forget(self) -> None:
        """Drop everything that could tell the next player what the last one looked at."""
        self.selected = 0

    def take_back(self) -> None:
        """An order has been undone: stop giving any by themselves."""

    def view(self, room: Room, prompt: Prompt | None) -> Node:
        """The board, whose id is "board", with anything that shares its place."""
        raise NotImplementedError

    def draw(self, ui: Easel, rect: Rect, prompt: Prompt | None) -> None:
        """Draw the board itself."""
        raise NotImplementedError

    def tools(self, room: Room) -> list[Child]:
        """The buttons that lie on the board."""
        return []

    def prompt(self, view: ActingView[Any], give: Give) -> Prompt:
        raise NotImplementedError

    def draft_ahead(self, index: int) -> Prompt | None:
        """A prompt in which to draft a ship's next move while others act, if it can be. It gives no order."""
        return None

    def figures(self, prompt: Prompt | None) -> Child:
        """What goes beneath the prompt's controls."""
        return prompt.notes() if prompt else None

    def die_faces(self, kind: str) -> list[Node]:
        """A labelled picture of each face of a kind of die, if it has symbols in place of numbers."""
        return []

    def figures_at(self, point: Point, key: str) -> int | tuple[int, int]:
        """The selected ship's position or velocity for a click on the board, as a scenario would give it."""
        raise NotImplementedError

    def point_of(self, position: int | tuple[int, int]) -> Point | None:
        """Where a position that `figures_at` gave is on the board, in view or not. None if it has no place there."""
        raise NotImplementedError

    def place_at(self, point: Point, key: str) -> str:
        """The figures for a click on the board, in the referee's KEY=VALUE form."""
        figures = self.figures_at(point, key)
        return f"{key}={figures}" if isinstance(figures, int) else f"{key}={figures[0]},{figures[1]}"

    def lay_handles(self, ui: Easel, drop: Callable[[int, str, Point], None]) -> None:
        """Let ships be dragged about, if the board allows. `drop` takes the ship, the key and where it was dropped."""

    def keep_view_of(self, earlier: Self) -> None:
        """Show the same part of the board as a mode that this one replaces."""

    def nudges(self) -> dict[str, str]:
        """The referee's small changes to the selected ship, as KEY=VALUE by label."""
        return {}
