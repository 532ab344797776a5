"""The log. It leads with shots and damage, and each turn opens to every die."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from game.drawing.playback import Playback
from game.drawing.theme import Theme
from game.engine import events
from game.engine.events import Event
from game.records.story import Chapter, leads
from game.screens.pictures import badge
from game.ui.nodes import Node, Tone
from game.ui.widgets import button, column, row, scroller, spacer, text
from game.words import plural

JUST_NOW = 2  # folded lines that show all the same, while they are the latest
PAGE = 50  # lines
_DEEDS = (events.Action, events.Reaction, events.Repair, events.Lock, events.Hold)


@lru_cache(maxsize=1024)
def _line(words: str, tone: Tone | None, dice: str, shows_dice: bool, actor: Node | None) -> Node:
    said = text(words, tone, tip="" if shows_dice else dice)
    lines = column(said, text(dice, "dim") if dice and shows_dice else None, gap=0, grow=1)
    return row(actor or row(width=20), lines, align="start")


class BattleLog:
    """A line is known by its event's place in the account. A turn's heading is the event that begins it."""

    def __init__(self, playback: Playback[Any]) -> None:
        self.playback = playback
        self.all_open = False
        self._toggled: set[int] = set()  # the turns that are otherwise
        self._ends: list[int] = []  # of the pages that have been turned back to, as counts of events

    def show_the_latest(self) -> None:
        self._ends = []

    def is_open(self, turn: int) -> bool:
        return self.all_open != (turn in self._toggled)

    def _chapter(self, turn: int) -> Chapter:
        return self.playback.story.chapter(turn, self.playback.shown)

    def _just_now(self, chapter: Chapter) -> list[int]:
        """Return what a crew has done since the last blow, so that an order is always answered."""
        account = self.playback.account
        if chapter.end < self.playback.shown:
            return []
        since = chapter.leading[-1] if chapter.leading else -1
        latest = (number for number in chapter.lines[-JUST_NOW:] if number > since)
        return [number for number in latest if isinstance(account[number], _DEEDS)]

    def _entries_before(self, count: int) -> Iterator[tuple[int, int, bool]]:
        """Yield each entry, the latest first: its turn, its place, and whether it is the heading."""
        for turn in range(self.playback.story.turn_at(count), -1, -1):
            chapter = self._chapter(turn)
            lines = chapter.lines if self.is_open(turn) else chapter.leading + self._just_now(chapter)
            yield from ((turn, number, False) for number in reversed(lines) if number < count)
            if (turn or chapter.lines) and chapter.start < count:
                yield turn, chapter.start, True

    def _toggle(self, turn: int) -> None:
        self._toggled ^= {turn}

    def _toggle_all(self) -> None:
        self.all_open = not self.all_open
        self._toggled.clear()

    def view(self, theme: Theme) -> Node:
        entries = list(islice(self._entries_before(min([self.playback.shown, *self._ends])), PAGE + 1))
        earlier = partial(self._ends.append, entries.pop()[1] + 1) if len(entries) > PAGE else None
        lines = [
            self._heading(turn) if is_heading else self._line(theme, self.playback.account[number], self.is_open(turn))
            for turn, number, is_heading in reversed(entries)
        ]
        tip = "Show every line of every turn, with its dice."
        last = row(
            button("Later", "Later lines", self._ends.pop, key="Shift+PgDn") if self._ends else None,
            spacer(),
            button("Every die", "Every die", self._toggle_all, key="Shift+Home", tip=tip, chosen=self.all_open),
        )
        first = button("Earlier", "Earlier lines", earlier, key="Shift+PgUp") if earlier else None
        return scroller(f"Log {len(self._ends)}", "Log", first, lines, last, gap=4, opens_at="end", grow=1, pad=10)

    def _heading(self, turn: int) -> Node:
        chapter = self._chapter(turn)
        title = f"Turn {turn}" if turn else "Set-up"
        folded = len(chapter.lines) - len(chapter.leading)
        more = f"{plural(folded, 'more line')}, and the dice" if folded else "the dice"
        content = text(title, face="bold"), text("" if self.is_open(turn) else more, "dim", align="end", grow=1)
        return button(title, title, partial(self._toggle, turn), content, kind="quiet", opened=self.is_open(turn))

    def _line(self, theme: Theme, event: Event, with_dice: bool) -> Node:
        tone: Tone | None = None if leads(event) else "dim"
        if isinstance(event, events.Out):
            tone = "accent" if event.escaped else "danger"
        words = event.text if event.secret_of is None else f"In secret: {event.text}"
        return _line(words, tone, str(event.roll or ""), with_dice, self._actor(theme, event))

    def _actor(self, theme: Theme, event: Event) -> Node | None:
        """Return the badge of the person or else the ship that acts. A side aboard another's ship has none."""
        ships = self.playback.board.ships
        if event.people and event.side is not None:
            return badge(theme, event.people[0], event.side, hollow=True, size=20)
        if event.ships and event.ships[0] < len(ships) and not isinstance(event, events.Move | events.Surprise):
            side = ships[event.ships[0]].side
            return badge(theme, event.ships[0], side, size=20) if event.side in (None, side) else None
        return None
