"""The review of a battle: who was winning when, and the costliest plots, each beside a better one."""

import time
from collections.abc import Iterator
from functools import partial
from typing import Unpack

from game.drawing.labels import square
from game.drawing.review import LETTERS, Comparison, draw_fortunes, plot_mark
from game.play.branching import branch, players_against
from game.records.format import Record
from game.records.reading import damage_in
from game.review.plots import Mistake
from game.review.verdict import Review, first_person
from game.screens.app import App, Screen
from game.ui.easel import Easel, Spot
from game.ui.nodes import Node, Placing
from game.ui.parts import choice, page, panes
from game.ui.room import Room
from game.ui.widgets import Child, board, button, column, grid, heading, keys, picture, row, text, unseen
from game.words import sentence

PANEL = 440
WORK_PER_FRAME = 0.01


class ReviewScreen(Screen):
    def __init__(self, app: App, record: Record, side: int | None = None) -> None:
        """By default it is for the first side that a person played."""
        super().__init__(app)
        self.record = record
        self._begin(Review(record, first_person(record) if side is None else side))

    def _begin(self, review: Review) -> None:
        self.review = review
        self._work: Iterator[None] = review.work()
        self.chosen = 0  # of the mistakes
        self._comparisons: list[Comparison] = []  # one for each, once the review is done

    def _show_side(self, side: int) -> None:
        self._begin(Review(self.record, side, self.review.fortunes if self.review.done else None))

    def update(self, seconds: float) -> bool:
        """The work is done in slices, so that a host goes on serving. The chart is drawn as it is worked out."""
        if self.review.done:
            return False
        deadline = time.perf_counter() + WORK_PER_FRAME
        with damage_in(self.record.path):
            for _ in self._work:
                if time.perf_counter() > deadline:
                    return True
            self._comparisons = [Comparison(self.review, mistake) for mistake in self.review.mistakes]
        return True

    @property
    def mistake(self) -> Mistake | None:
        review = self.review
        return review.mistakes[self.chosen] if review.done and review.mistakes else None

    def _try_again(self, mistake: Mistake) -> None:
        self.app.start(branch(self.record, mistake.steps, players_against(self.record, self.review.side)))

    def _choose(self, number: int) -> None:
        self.chosen = number % len(self.review.mistakes)

    # The view

    def view(self, room: Room) -> Node:
        """A laptop shows the chosen plot beside the findings. With less room, all the plots follow them."""
        title = f"Review: {self.record.header.title}"
        close = button("Close", "Close", self.app.close, key="Esc")
        with damage_in(self.record.path):
            if not (room.wide and self.mistake):
                plots = map(self._listed_plot, range(len(self._comparisons)))
                return page(title, self._findings(room, 380 if room.wide else 230), plots, foot=close, widest=1000)
            plot = self._map(self.chosen, grow=1, height=240), column(self._reasons(self.mistake, live=True), gap=4)
            cards = map(self._card, range(len(self.review.mistakes)))
            arrows = keys({"↓": partial(self._choose, self.chosen + 1), "↑": partial(self._choose, self.chosen - 1)})
            foot = close, self._try_again_button(self.chosen)
            return panes(room, title, plot, [self._findings(room, 220), cards, arrows], foot=foot, width=PANEL)

    def _findings(self, room: Room, chart_height: float) -> Child:
        review = self.review
        sides = {name: side for side, name in enumerate(self.record.header.sides)}
        whose = row(text("For", "dim", width=28), column(choice("Side", sides, review.side, self._show_side), grow=1))
        words = review.chances_in_words() if review.done else []
        chart = board("chances", "Chance to win, by turn", partial(self._draw_chart, room), words, height=chart_height)
        if review.done:
            lines = [text(line, live=True) for line in (review.who_led(), *review.summary()) if line]
        else:
            doing = f"Weighing plot {review.weighed + 1}…" if review.weighed else "Playing on from each turn…"
            lines = [text(doing, "dim")]
        return [
            whose if len(sides) > 1 else None,
            (chart, lines) if room.wide else grid(chart, column(lines), least=300, gap=10),
            heading("The plots that lost most of your chance", 2, size=15) if self.mistake else None,
        ]

    def _draw_chart(self, room: Room, easel: Easel) -> None:
        """The chart's marks can be chosen where only one plot is shown at a time."""
        if not (room.wide and self.mistake):
            draw_fortunes(easel, easel.area, self.review)
            return
        reach = 20 if easel.touch else 11
        for number, at in enumerate(draw_fortunes(easel, easel.area, self.review, self.chosen, 2 * reach)):
            easel.spot(Spot(square(at, reach), f"Mark {number}", partial(self._choose, number)))

    def _mark(self, number: int, chosen: bool = False) -> Node:
        return picture(plot_mark(self.app.theme, number, chosen), 24)

    def _what_was_plotted(self, mistake: Mistake) -> str:
        chance = self.review.chance_before(mistake.board.turn)
        return f"At {chance:.0%} to win, you plotted: {mistake.in_words(mistake.plotted)}."

    def _card(self, number: int) -> Node:
        mistake = self.review.mistakes[number]
        name = f"Plot {LETTERS[number]}"
        is_chosen = number == self.chosen
        plotted = self._what_was_plotted(mistake)
        words = column(text(mistake.heading, face="bold"), text(plotted), gap=0, grow=1)
        content = self._mark(number, is_chosen), unseen(name), words
        return button(name, name, partial(self._choose, number), content, chosen=is_chosen)

    def _map(self, number: int, **place: Unpack[Placing]) -> Node:
        comparison = self._comparisons[number]
        label = f"Plot {LETTERS[number]} beside a better one"
        words = comparison.in_words()
        return board(f"Map {number}", label, lambda easel: comparison.draw(easel, easel.area), words, **place)

    def _reasons(self, mistake: Mistake, live: bool = False) -> Child:
        return [
            text(f"Better: {mistake.in_words(mistake.better)}", "accent", size=16, face="bold", live=live),
            text(sentence(mistake.reason), live=live),
            text(f"{mistake.what_followed} {self.review.about_the_dice(mistake.board.turn)}".strip(), "dim"),
        ]

    def _try_again_button(self, number: int) -> Node | None:
        """The chosen plot's button is the main one."""
        if not self.app.at_home:
            return None
        label = "Try again from here"
        again = partial(self._try_again, self.review.mistakes[number])
        tip = "Play on from this plot with fresh dice. A win there does not count towards your best results."
        spoken = f"{label}: plot {LETTERS[number]}"
        if number == self.chosen:
            return button(label, label, again, key="Enter", tip=tip, kind="primary", spoken=spoken)
        return button(spoken, label, again, tip=tip, spoken=spoken)

    def _listed_plot(self, number: int) -> Node:
        mistake = self.review.mistakes[number]
        title = row(self._mark(number), heading(mistake.heading, 3, grow=1))
        words = text(self._what_was_plotted(mistake)), self._reasons(mistake), self._try_again_button(number)
        picture_and_words = grid(self._map(number, height=240), column(words, gap=6), least=300, gap=10)
        return column(title, picture_and_words, pad=8, edge="edge")
