"""Orders that come to a prompt from elsewhere: from a hint, or from an earlier draft."""

from collections.abc import Callable
from typing import Any

from game.engine.orders import read_common
from game.engine.view import ActingView
from game.errors import IllegalOrder
from game.jobs import Job, workers
from game.screens.stage.mode import Prompt
from game.ui.nodes import Node
from game.ui.widgets import text


def is_legal(order: str, view: ActingView[Any]) -> bool:
    try:
        view.fork().act(order)
    except IllegalOrder:
        return False
    return True


def carry_over(earlier: Prompt, prompt: Prompt, view: ActingView[Any]) -> bool:
    """Take up a draft from before the board was changed, and return whether the rules still allow it."""
    order = earlier.order()
    if (
        order
        and (earlier.decision.kind, earlier.index) == (prompt.decision.kind, prompt.index)
        and is_legal(order, view)
    ):
        prompt.adopt(order)
        return True
    return False


class Hints:
    """The computer works them out while the screen goes on."""

    def __init__(self, think: Callable[[], tuple[str, str]]) -> None:
        """`think` gives an order and its reason."""
        self.think = think
        self.awaited: tuple[Prompt, Job[tuple[str, str]]] | None = None
        self._given: tuple[Prompt, str] | None = None

    def ask(self, prompt: Prompt) -> None:
        self.awaited = prompt, workers().job(self.think)

    def view(self, prompt: Prompt) -> Node | None:
        """A hint stays for as long as its decision does."""
        return text(self._given[1], "thrust", live=True) if self._given and self._given[0] is prompt else None

    def update(self, prompt_now: Prompt | None) -> bool:
        """Make a finished hint the draft, unless the player has moved on. Return whether one was awaited."""
        if self.awaited is None:
            return False
        prompt, job = self.awaited
        if job.is_done():
            self.awaited = None
            if prompt is prompt_now:
                order, reason = job.result()
                words = f"Try: {order}."
                if read_common(order) is None:  # no prompt can hold a surrender
                    prompt.adopt(order)
                    words = prompt.hint_in_words(order)
                self._given = prompt, f"{words} {reason}"
        return True
