"""The thread in which the computer thinks while the window goes on, and the hints that it works out."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from game.window.app import App
from game.window.mode import Prompt

THINKING_PER_FRAME = 0.003
thinker = ThreadPoolExecutor(1, "captain")


class Hints:
    def __init__(self, app: App, think: Callable[[], tuple[str, str]]) -> None:
        """`think` gives an order and its reason."""
        self.app = app
        self.think = think
        self.awaited: tuple[Prompt, Future[tuple[str, str]]] | None = None

    def ask(self, prompt: Prompt) -> None:
        self.awaited = prompt, thinker.submit(self.think)

    def update(self, prompt_now: Prompt | None) -> bool:
        """Make a finished hint the draft, unless the player has moved on. Return whether one was awaited."""
        if self.awaited is None:
            return False
        prompt, thought = self.awaited
        if wait([thought], THINKING_PER_FRAME).done:
            self.awaited = None
            if prompt is prompt_now:
                order, reason = thought.result()
                prompt.adopt(order)
                self.app.notify(f"Try: {order}. {reason}")
        return True
