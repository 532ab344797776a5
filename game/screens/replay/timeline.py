"""A replay's timeline: where its steps land, and a slider with the hits and losses marked above it."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Any, Literal

from game.drawing.playback import Playback
from game.drawing.rect import Rect
from game.engine import events
from game.ui.easel import Easel
from game.ui.nodes import Node
from game.ui.widgets import board, column, slider
from game.words import listed, plural

Unit = Literal["turn", "phase", "event"]
HEIGHT = 28  # of the marks
KNOB = 8  # how far the slider's travel stops short of each end
MOST_MARKS = 1000  # of each kind
MOST_LOSSES_TOLD = 12
ROUND_STEPS = 1, 2, 5, 10, 20, 50, 100, 200, 500  # between the turns that are numbered


class Timeline:
    """A moment is a count of events. The slider has a notch for each line of the log, and one for each end."""

    def __init__(self, playback: Playback[Any]) -> None:
        """The playback must begin with a viewer who knows every event."""
        self.playback = playback
        self._stops: dict[Unit, list[int]] = {"event": [0], "phase": [0], "turn": [0]}
        self._turns: dict[int, int] = {}  # the notch at which each begins
        self._hits: list[int] = []  # notches
        self._losses: list[int] = []
        notches = self._stops["event"]
        phase = None
        for count, event in enumerate(playback.account, 1):
            if not event.text:
                continue
            if phase != (event.turn, event.phase):
                phase = (event.turn, event.phase)
                self._stops["phase"].append(count)
            if isinstance(event, events.Turn):
                self._stops["turn"].append(count)
                self._turns[event.turn] = len(notches)
            elif isinstance(event, events.Out):
                self._losses.append(len(notches))
            elif isinstance(event, events.Attack) and event.roll and event.roll.success:
                self._hits.append(len(notches))
            notches.append(count)
        for stops in self._stops.values():
            if stops[-1] < len(playback.account):
                stops.append(len(playback.account))
        self._last_turn = max(self._turns, default=0)
        self._words = self._in_words()

    def _in_words(self) -> str:
        words = f"{plural(len(self._hits), 'hit')} in {plural(self._last_turn, 'turn')}."
        turns = sorted({self.playback.account[self._stops["event"][notch] - 1].turn for notch in self._losses})
        if not turns:
            return words
        when = listed([f"turn {turn}" for turn in turns], MOST_LOSSES_TOLD)
        return f"{words} {plural(len(self._losses), 'ship')} went out of the fight, in {when}."

    def next_stop(self, unit: Unit, way: int) -> int:
        """Return the moment one step on, or back. A step by event passes over the secrets of other sides."""
        stops = self._stops[unit]
        shown = self.playback.shown
        place = bisect_right(stops, shown) if way > 0 else bisect_left(stops, shown) - 1
        while unit == "event" and 0 < place < len(stops) - 1 and not self.playback.account[stops[place] - 1].text:
            place += way
        return stops[max(0, min(place, len(stops) - 1))]

    @property
    def _notch(self) -> int:
        return bisect_right(self._stops["event"], self.playback.shown) - 1

    def latest_line(self) -> str:
        """Return the last line of the log that the viewer has been shown, if there is one."""
        notches = self._stops["event"]
        lines = (self.playback.account[notches[notch] - 1].text for notch in range(self._notch, 0, -1))
        return next(filter(None, lines), "")

    def view(self, seek: Callable[[int], object]) -> Node:
        notches = self._stops["event"]
        turn = self.playback.board.turn
        spoken = f"Turn {turn} of {self._last_turn}" if turn else "The set-up"
        return column(
            board("marks", "Hits and losses", self._draw, [self._words], height=HEIGHT),
            slider("timeline", "Timeline", self._notch, len(notches) - 1, lambda notch: seek(notches[notch]), spoken),
            gap=0,
        )

    def _draw(self, ui: Easel) -> None:
        theme = ui.theme
        area = ui.area
        pitch = (area.w - 2 * KNOB) / max(1, len(self._stops["event"]) - 1)

        def across(notches: list[int]) -> set[int]:
            return {round(KNOB + pitch * notch) for notch in notches[:: 1 + len(notches) // MOST_MARKS]}

        ui.tip(area, "The figures are turns. Small marks are hits, and large ones are ships going out of the fight.")
        widest = ui.measure(str(self._last_turn), 12)[0]
        most = area.w / (2 * widest + 8)
        every = next((step for step in ROUND_STEPS if self._last_turn <= step * most), ROUND_STEPS[-1])
        clear_from = 0.0
        for turn, notch in self._turns.items():
            x = KNOB + pitch * notch
            if turn % every == 0 and clear_from <= x - widest / 2 <= area.w - widest:
                ui.text(str(turn), (x, 0), 12, theme.dim, anchor="midtop")
                clear_from = x + widest / 2 + 6
        for x in across(self._hits):
            ui.box(Rect(x - 1, area.h - 8, 2, 8), theme.thrust)
        for x in across(self._losses):
            ui.pointer((x, area.h), 180, 13, theme.danger)
