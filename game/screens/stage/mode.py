"""A rule set gives the screens a mode: a board, and a prompt for each kind of decision."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, Self

from game.drawing.canvas import Point
from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.drawing.scene import Scene
from game.drawing.theme import Theme, theme
from game.engine.board import B, Decision
from game.engine.orders import Order
from game.engine.view import ActingView
from game.play.drafting.targets import following
from game.play.settings import Settings
from game.rules.offers import Odds
from game.ui.easel import Easel, Spot
from game.ui.nodes import Action, Node
from game.ui.parts import out_of_sight
from game.ui.room import Room
from game.ui.widgets import Child

Give = Callable[[str], None]
"""It hands the text of an order to the battle."""


class Prompt:
    """A person answers one decision through it. It holds the draft of the order until Commit."""

    follows_ship = True  # the deciding ship's sheet opens with the prompt
    hurries = True  # what follows an order that it gives by itself is played out quickly
    is_badged = True  # its line begins with that ship's badge
    wants_its_board = True  # where a map and a deck plan take turns, the one that it is about comes forward

    def __init__(self, decision: Decision, give: Give) -> None:
        self.decision = decision
        self.index = decision.ship
        self.owner = decision.side  # of the ship that it is about
        self.versions: list[Any] = []  # of the draft, with the present one last. Undo steps back through them
        self._give = give

    def give(self, order: Order | str) -> None:
        self._give(str(order))

    def commit_label(self) -> str:
        return "Commit"

    def line(self) -> str:
        """Say what to do next."""
        return self.decision.prompt

    def detail(self) -> str:
        """Return a second, quieter line."""
        return ""

    def warning(self) -> str:
        """Say what is amiss with the draft, if anything is."""
        return ""

    def order(self) -> str | None:
        """Return the draft, or None while it is not whole."""
        return str(self.versions[-1]) if self.versions else ""

    @property
    def ready(self) -> bool:
        return self.order() is not None

    def commit(self) -> None:
        if (order := self.order()) is not None:
            self.give(order)

    def automatic(self) -> Order | str | None:
        """Return any order that the player has asked to be given without a click."""
        return None

    @property
    def edited(self) -> bool:
        return len(self.versions) > 1

    def undo(self) -> None:
        self.versions.pop()

    def adopt(self, order: str) -> None:
        """Make a hinted or a recorded order the draft, as far as the prompt can hold it."""

    def take_station_order(self, character: str, order: str) -> None:
        """Put into the draft what a character has ordered for their own station."""

    def hint_in_words(self, order: str) -> str:
        """Say what a hinted order is, once it has been adopted."""
        return "The hint is now your draft." if order == self.order() else f"Try: {order}."

    def controls(self, room: Room) -> Child:
        """Return the buttons that shape the draft, for a column about 340 wide."""
        return None

    def notes(self) -> Child:
        """Return figures about the draft, which go beneath the controls."""
        return None

    def focus(self) -> list[int]:
        """Return the ships that matter to the decision, with its own first, if the others are to recede."""
        return []

    def drafted_board(self) -> Any:
        """Return the board as the draft would leave it, if the draft is shown there."""

    def draw_under(self, easel: Easel) -> None:
        """Draw on the board, beneath the ships."""

    def draw_among(self, easel: Easel) -> None:
        """Draw on the map, above the ships, what their nameplates must keep clear of."""

    def draw_over(self, easel: Easel) -> None:
        """Draw on the board, above the ships."""

    def hover(self, point: Point | None) -> None:
        """The pointer is at a point on the board, or has left it."""

    def click(self, point: Point) -> bool:
        """Take a click on the board, or return False to let it pick a ship."""
        return False


class Mode(Generic[B]):
    board_share = 0.53  # of an upright screen's height
    roster_from = 5  # the number of ships from which the list of them is shown first
    placings: dict[str, str] = {"Move": "position"}  # what the referee can set with a click on the board
    amounts: tuple[int, ...] = (1, 2, 3)  # of the referee's damage
    phases: tuple[str, ...] = ()
    options: dict[str, tuple[str, str]] = {}  # scenario keys that the set-up screen switches, with label and tooltip

    def __init__(self, name: str, scene: Scene[Any]) -> None:
        self.name = name  # of the rule set, and of its part of the glossary and the help
        self.scene = scene
        self.playback: Playback[B] = scene.playback
        self._selected = 0
        self.settings = Settings()
        self.overlays: list[Callable[[Easel], object]] = []  # what the screen draws on the board, above all else
        self.show_all: Action | None = None  # while it shows only what a beginner needs, this brings the rest

    def for_the_seasoned(self, *nodes: Child) -> Child:
        """A beginner is not shown these controls. Their keys still work, and bring them all."""
        return out_of_sight(*nodes, reveal=self.show_all) if self.show_all else nodes

    @property
    def theme(self) -> Theme:
        return theme(self.settings.theme)

    @property
    def board(self) -> B:
        return self.playback.board

    @property
    def selected(self) -> int:
        """This ship's record sheet is open. If going back has taken the ship away, it is the first."""
        return self._selected if self._selected < len(self.board.ships) else 0

    @selected.setter
    def selected(self, index: int) -> None:
        self._selected = index

    def select(self, index: int) -> None:
        self.selected = index

    def select_the_next(self) -> None:
        self.select((self.selected + 1) % len(self.board.ships))

    def ships_at(self, point: Point) -> Sequence[int]:
        raise NotImplementedError

    def pick(self, point: Point) -> None:
        """Select the ship under a point. Where ships are stacked, each click selects the next."""
        if ships := self.ships_at(point):
            self.select(following(self.selected, ships) if self.selected in ships else ships[0])

    def lay_board(self, easel: Easel, rect: Rect, prompt: Prompt | None) -> None:
        """A click that the prompt does not take picks a ship, as a right click always does."""

        def click(point: Point) -> None:
            if not (prompt and prompt.click(point)):
                self.pick(point)

        easel.spot(Spot(rect, "board", click=click, right_click=self.pick, hover=prompt.hover if prompt else None))

    def forget(self) -> None:
        """Drop everything that could tell the next player what the last one looked at."""
        self.selected = 0

    def take_back(self) -> None:
        """Stop giving orders unasked, since one has been undone."""

    def view(self, room: Room, prompt: Prompt | None) -> Node:
        """Return the board, whose id is "board", with anything that shares its place."""
        raise NotImplementedError

    def draw(self, easel: Easel, rect: Rect, prompt: Prompt | None) -> None:
        """Draw the board itself."""
        raise NotImplementedError

    def tools(self, room: Room) -> list[Child]:
        """Return the buttons that lie on the board."""
        return []

    def prompt(self, view: ActingView[Any], give: Give) -> Prompt:
        raise NotImplementedError

    def draft_ahead(self, index: int) -> Prompt | None:
        """Return any prompt in which a ship's next move can be drafted while others act. It gives no order."""
        return None

    def station_prompt(self, view: ActingView[Any], character: str, give: Give) -> Prompt | None:
        """Return any prompt in which one character can give their own part of a ship's orders."""
        return None

    def figures(self, prompt: Prompt | None) -> Child:
        """Return what goes beneath the prompt's controls."""
        return prompt.notes() if prompt else None

    def die_faces(self, kind: str) -> list[Node]:
        """Return a labelled picture of each face of a kind of die, if it has symbols in place of numbers."""
        return []

    def dice_of(self, odds: Odds | None) -> Child:
        """Return a picture of the dice of a roll, if they have symbols."""
        return None

    def figures_at(self, point: Point, key: str) -> int | tuple[int, int]:
        """Return the selected ship's position or velocity for a click on the board, as a scenario would give it."""
        raise NotImplementedError

    def point_of(self, position: int | tuple[int, int]) -> Point | None:
        """Return where a position from `figures_at` is on the board, in view or not, if it has a place there."""
        raise NotImplementedError

    def lay_handles(self, easel: Easel, drop: Callable[[int, str, Point], None]) -> None:
        """Let ships be dragged about, if the board allows. `drop` takes the ship, the key and where it was dropped."""

    def keep_view_of(self, earlier: Self) -> None:
        """Show the same part of the board as a mode that this one replaces."""

    def nudges(self) -> dict[str, str]:
        """Return the referee's small changes to the selected ship, as KEY=VALUE by label."""
        return {}
