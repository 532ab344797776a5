"""What a rule set gives the window: a board, a record sheet, and a prompt for each kind of decision."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Generic, Self

from game.drawing.rect import Rect

from game.drawing.canvas import Point
from game.drawing.playback import Playback
from game.drawing.scene import Scene
from game.engine.board import B, Decision
from game.engine.view import ActingView
from game.window.controls import Action, Controls
from game.window.settings import Settings

Give = Callable[[str], None]
"""Hands an order to the battle."""


class Prompt:
    """How a person answers one decision. It holds the draft of the order until Commit."""

    follows_ship = True  # the deciding ship's sheet opens with the prompt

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

    def carry_over(self, earlier: Self) -> None:
        """Take up the draft of a prompt for the same decision, from before the referee changed the board."""
        if (order := earlier.order()) is not None:
            self.adopt(order)

    def draw_notes(self, ui: Controls, rect: Rect) -> float:
        """Draw figures about the draft from the top of the rect, and return their bottom."""
        return rect.y

    def draw_controls(self, ui: Controls, rect: Rect) -> None:
        """Draw into the two rows beneath the prompt's line."""

    def draw_under(self, ui: Controls) -> None:
        """Draw on the board, beneath the ships."""

    def draw_over(self, ui: Controls) -> None:
        """Draw on the board, above the ships."""

    def click(self, point: Point) -> bool:
        """Take a click on the board, or return False to let it pick a ship."""
        return False


class Mode(Generic[B]):
    name: str  # of the rule set, and of its part of the glossary and the help
    foot = 126  # the height of the panel that holds a prompt
    goals_at = 8  # how far down a preview of the board the objectives are listed
    roster_from = 5  # the number of ships with which the roster opens by itself
    placings: dict[str, str] = {"Move": "position"}  # what the referee can set with a click on the board
    amounts: tuple[int, ...] = (1, 2, 3)  # of the referee's damage
    phases: tuple[str, ...] = ()
    options: dict[str, tuple[str, str]] = {}  # scenario keys that the set-up screen switches, with label and tooltip

    def __init__(self, scene: Scene[Any]) -> None:
        self.scene = scene
        self.playback: Playback[B] = scene.playback
        self.selected = 0  # whose record sheet is open
        self.settings = Settings()
        self.show_all: Action | None = None  # while it shows only what a beginner needs, this brings the rest

    def for_the_seasoned(self, ui: Controls) -> AbstractContextManager[None]:
        """Around controls that a beginner is not shown."""
        return ui.unseen(self.show_all) if self.show_all else nullcontext()

    @property
    def board(self) -> B:
        return self.playback.board

    def select(self, index: int) -> None:
        self.selected = index

    def forget(self) -> None:
        """Drop everything that could tell the next player what the last one looked at."""
        self.selected = 0

    def take_back(self) -> None:
        """An order has been undone: stop giving any by themselves."""

    def draw_board(self, ui: Controls, rect: Rect, prompt: Prompt | None) -> None:
        raise NotImplementedError

    def draw_sheet(self, ui: Controls, rect: Rect, index: int) -> float:
        """Draw a record sheet from the top of the rect, and return its bottom."""
        raise NotImplementedError

    def prompt(self, view: ActingView[Any], give: Give) -> Prompt:
        raise NotImplementedError

    def draft_ahead(self, index: int) -> Prompt | None:
        """A prompt in which to draft a ship's next move while others act, if it can be. It gives no order."""
        return None

    def draw_figures(self, ui: Controls, rect: Rect, prompt: Prompt | None) -> float:
        """Draw what goes between the sheet and the log from the top of the rect, and return its bottom."""
        return prompt.draw_notes(ui, rect) if prompt else rect.y

    def figures_at(self, point: Point, key: str) -> int | tuple[int, int]:
        """The selected ship's position or velocity for a click on the board, as a scenario would give it."""
        raise NotImplementedError

    def point_of(self, position: int | tuple[int, int]) -> Point | None:
        """Where a position that `figures_at` gave is on the screen, if it is in view."""
        raise NotImplementedError

    def place_at(self, point: Point, key: str) -> str:
        """The figures for a click on the board, in the referee's KEY=VALUE form."""
        figures = self.figures_at(point, key)
        return f"{key}={figures}" if isinstance(figures, int) else f"{key}={figures[0]},{figures[1]}"

    def lay_handles(self, ui: Controls, drop: Callable[[int, str, Point], None]) -> None:
        """Let ships be dragged about, if the board allows. `drop` takes the ship, the key and where it was dropped."""

    def keep_view_of(self, earlier: Self) -> None:
        """Show the same part of the board as a mode that this one replaces."""

    def nudges(self) -> dict[str, str]:
        """The referee's small changes to the selected ship, as KEY=VALUE by label."""
        return {}
