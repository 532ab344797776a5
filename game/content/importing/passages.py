"""A passage is one sentence of a paragraph, line of a stat block or row of a table."""

import re

from game.content.importing.facts import Claim, Fact
from game.content.importing.wording import in_figures

TAKEN = "\0"


class Passage:
    """A reader takes out of `words` whatever it understands, so that the rest can be judged and named."""

    def __init__(self, text: str, topic: str = "prose", columns: tuple[str, ...] = (), tons: str = "") -> None:
        self.text = " ".join(text.split())
        self.topic = topic
        self.columns = columns  # a table's figures, such as tons and cost
        self.tons = tons  # the one of those that is known to be the tons
        self.whole, self._places = in_figures(self.text)
        self.words = self.whole
        self.claims: list[Claim] = []
        self.gave: list[str] = []
        self.unread: list[str] = []

    def __str__(self) -> str:
        return " | ".join((self.text, *self.columns))

    @property
    def is_prose(self) -> bool:
        return self.topic == "prose"

    def says(self, pattern: str) -> bool:
        return bool(re.search(pattern, self.whole))

    def take(self, pattern: str) -> list[re.Match[str]]:
        matches = list(re.finditer(pattern, self.words))
        for match in matches:
            self.take_span(*match.span())
        return matches

    def take_span(self, start: int, end: int) -> None:
        self.words = self.words[:start] + TAKEN * (end - start) + self.words[end:]

    def claim(self, span: tuple[int, int], fact: Fact, assumed: str = "") -> None:
        self.take_span(*span)
        self.claims.append(Claim(*span, fact, assumed))

    def quote(self, start: int, end: int) -> str:
        """Part of `words`, as the author wrote it."""
        return self.text[self._places[start] : self._places[end]].strip(" ,.;:-")

    def cannot_read(self, start: int, end: int, what: str = "", why: str = "") -> None:
        self.take_span(start, end)
        named = f"{what} '{self.quote(start, end)}'".strip()
        message = f"Could not read {named}. {why}".strip()
        if message not in self.unread:
            self.unread.append(message)
