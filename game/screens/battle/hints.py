"""Hints, which the computer works out while the screen goes on."""

from collections.abc import Callable

from game.jobs import Job
from game.screens.stage.mode import Prompt


class Hints:
    def __init__(self, think: Callable[[], tuple[str, str]]) -> None:
        """`think` gives an order and its reason."""
        self.think = think
        self.awaited: tuple[Prompt, Job[tuple[str, str]]] | None = None
        self._given: tuple[Prompt, str] | None = None

    def ask(self, prompt: Prompt) -> None:
        self.awaited = prompt, Job(self.think)

    def words_for(self, prompt: Prompt) -> str:
        """A hint stays for as long as its decision does."""
        return self._given[1] if self._given and self._given[0] is prompt else ""

    def update(self, prompt_now: Prompt | None) -> bool:
        """Make a finished hint the draft, unless the player has moved on. Return whether one was awaited."""
        if self.awaited is None:
            return False
        prompt, job = self.awaited
        if job.is_done():
            self.awaited = None
            if prompt is prompt_now:
                order, reason = job.result()
                prompt.adopt(order)
                self._given = prompt, f"{prompt.hint_in_words(order)} {reason}"
        return True
