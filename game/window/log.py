"""The log. It leads with shots and damage, and each turn opens to every die. Only the lines in view cost anything."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from game.drawing.rect import Rect

from game.drawing.canvas import Point
from game.drawing.playback import Playback
from game.drawing.sprites import draw_badge
from game.engine import events
from game.engine.events import Event
from game.records.story import Chapter, leads
from game.window.controls import Controls, Spot, Style
from game.words import plural

JUST_NOW = 2  # folded lines that show all the same, while they are the latest
_DEEDS = (events.Action, events.Reaction, events.Repair, events.Lock, events.Hold)
SHOWN_ON_OPENING = 4  # lines


class Log:
    """An entry is known by its event's place in the account. A turn's heading is the event that begins it."""

    def __init__(self, playback: Playback[Any]) -> None:
        self.playback = playback
        self.bottom: int | None = None  # the count of events at the foot, when scrolled back
        self.all_open = False
        self._toggled: set[int] = set()  # the turns that are otherwise

    def is_open(self, turn: int) -> bool:
        return self.all_open != (turn in self._toggled)

    def _chapter(self, turn: int) -> Chapter:
        return self.playback.story.chapter(turn, self.playback.shown)

    def _just_now(self, chapter: Chapter) -> list[int]:
        """What a crew has done since the last blow, so that an order is always answered."""
        account = self.playback.account
        if chapter.end < self.playback.shown:
            return []
        since = chapter.leading[-1] if chapter.leading else -1
        return [
            number for number in chapter.lines[-JUST_NOW:] if number > since and isinstance(account[number], _DEEDS)
        ]

    def _entries_of(self, turn: int) -> list[int]:
        chapter = self._chapter(turn)
        lines = chapter.lines if self.is_open(turn) else chapter.leading + self._just_now(chapter)
        return [chapter.start, *lines] if turn or chapter.lines else lines

    def _entries_before(self, count: int) -> Iterator[tuple[int, int, bool]]:
        """The latest first: its turn, its place, and whether it is the heading."""
        for turn in range(self.playback.story.turn_at(count), -1, -1):
            entries = self._entries_of(turn)
            for place in reversed(range(bisect_left(entries, count))):
                yield turn, entries[place], place == 0

    def _entries_from(self, count: int) -> Iterator[int]:
        story = self.playback.story
        for turn in range(story.turn_at(count), story.turn_at(self.playback.shown) + 1):
            yield from (number for number in self._entries_of(turn) if number >= count)

    @property
    def _foot(self) -> int:
        return min(self.playback.shown, self.bottom or self.playback.shown)

    def scroll(self, lines: float) -> None:
        """Scroll back by so many lines, or forward if the number is negative."""
        count = round(abs(lines)) or 1
        if lines > 0:
            back = [number for _, number, _ in islice(self._entries_before(self._foot), count + 1)]
            self.bottom = back[-1] + 1 if len(back) > 1 else self.bottom
        else:
            onward = list(islice(self._entries_from(self._foot), count + 1))
            self.bottom = onward[count - 1] + 1 if len(onward) > count else None

    def _toggle(self, turn: int) -> None:
        """An opened turn is shown from its start."""
        self._toggled ^= {turn}
        self.bottom = None
        if self.is_open(turn):
            self.bottom = self._chapter(turn).start + 1
            self.scroll(-SHOWN_ON_OPENING)

    def _toggle_all(self) -> None:
        self.all_open = not self.all_open
        self._toggled.clear()

    def draw(self, ui: Controls, rect: Rect) -> None:
        ui.spot(Spot(rect, wheel=lambda amount: self.scroll(2 * amount), drag=lambda a, b: self._drag(b[1] - a[1])))
        ui.keys["Shift+PgUp"] = lambda: self.scroll(4)
        ui.keys["Shift+PgDn"] = lambda: self.scroll(-4)
        if rect.h < 50:
            return
        ui.text("LOG", (rect.x, rect.y + 4), 11, ui.theme.accent, "bold")
        tip = "Show every line of every turn, with its dice. Or click one turn's heading."
        style: Style = "chosen" if self.all_open else "quiet"
        ui.button(
            Rect(rect.right - 70, rect.y, 70, 22),
            "Every die",
            self._toggle_all,
            key="Shift+Home",
            tip=tip,
            size=11.5,
            style=style,
        )
        if self.bottom is not None:
            ui.button(
                Rect(rect.right - 134, rect.y, 60, 22), "Latest", partial(setattr, self, "bottom", None), size=11.5
            )
        page = Rect(rect.x, rect.y + 25, rect.w, rect.h - 25)
        bottom = page.bottom
        with ui.clipped(page):
            for turn, number, is_heading in self._entries_before(self._foot):
                if is_heading:
                    bottom = self._draw_heading(ui, turn, page, bottom) - 4
                else:
                    bottom = self._draw_line(ui, self.playback.account[number], page, bottom, self.is_open(turn)) - 4
                if bottom <= page.top:
                    break

    def _drag(self, distance: float) -> None:
        if abs(distance) > 1:
            self.scroll(distance / 20)

    def _draw_heading(self, ui: Controls, turn: int, page: Rect, bottom: float) -> float:
        """Draw upward from `bottom`, and return the top."""
        theme = ui.theme
        chapter = self._chapter(turn)
        row = Rect(page.x, bottom - 18, page.w, 18)
        title = ui.text(f"TURN {turn}" if turn else "SET-UP", row.midleft, 11, theme.dim, "bold", "midleft")
        right = row.right
        if chapter.lines:
            folded = len(chapter.lines) - len(chapter.leading)
            label = f"{plural(folded, 'more line')}, and the dice" if folded else "the dice"
            hovered = page.contains(row) and ui.spot(Spot(row, f"Turn {turn}", click=lambda _: self._toggle(turn)))
            colour = theme.ink if hovered else theme.dim
            ui.pointer(
                (row.right - 5, row.centery + (-4 if self.is_open(turn) else 4)),
                0 if self.is_open(turn) else 180,
                9,
                colour,
            )
            at = row.right - 14, row.centery
            right = ui.text("fold" if self.is_open(turn) else label, at, 11, colour, anchor="midright").left - 8
        ui.line((title.right + 8, row.centery), (right, row.centery), theme.edge)
        return row.top

    def _draw_line(self, ui: Controls, event: Event, page: Rect, bottom: float, with_dice: bool) -> float:
        theme = ui.theme
        left = page.x + 22
        width = page.w - 22
        foot = bottom
        if event.roll and with_dice:
            bottom = ui.text(str(event.roll), (left, bottom), 11, theme.dim, "regular", "bottomleft", width, True).top
        colour = theme.ink if leads(event) else theme.dim
        if isinstance(event, events.Out):
            colour = theme.danger
        text = event.text if event.secret_of is None else f"In secret: {event.text}"
        top = ui.text(text, (left, bottom), 13, colour, "regular", "bottomleft", width, True).top
        if event.roll and not with_dice:
            ui.tip(Rect(page.x, top, page.w, foot - top).clip(page), f"{event.text} {event.roll}.")
        self._draw_actor(ui, event, (page.x + 9, top + 9))
        return top

    def _draw_actor(self, ui: Controls, event: Event, at: Point) -> None:
        """The badge of the person who acts, or else of the ship. A side that acts aboard another's ship has none."""
        ships = self.playback.board.ships
        if event.people and event.side is not None:
            draw_badge(ui, at, event.people[0], event.side, 6, hollow=True)
        elif event.ships and event.ships[0] < len(ships) and not isinstance(event, events.Move | events.Surprise):
            ship = ships[event.ships[0]]
            if event.side in (None, ship.side):
                draw_badge(ui, at, event.ships[0], ship.side, 7)
