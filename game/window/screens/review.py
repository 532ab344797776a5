"""The review of a battle: who was winning when, and the costliest plots, each beside a better one."""

import time
from collections.abc import Iterator
from functools import partial

from game.captains import HUMAN
from game.drawing.labels import square
from game.drawing.rect import Rect
from game.drawing.review import Comparison, draw_fortunes, draw_mark
from game.play.battle import Battle
from game.play.seats import STAND_IN, is_a_person, with_stand_ins
from game.records.format import Record
from game.records.reading import damage_in
from game.review.plots import Mistake
from game.review.verdict import Review, first_person
from game.window.app import App
from game.window.controls import Controls, DrawnScreen, Row, Spot

PANEL = 440
TOP = 56
WORK_PER_FRAME = 0.01


class ReviewScreen(DrawnScreen):
    def __init__(self, app: App, record: Record, side: int | None = None) -> None:
        """By default it is for the first side that a person played."""
        super().__init__(app)
        self.record = record
        self._begin(Review(record, first_person(record) if side is None else side))

    def _begin(self, review: Review) -> None:
        self.review = review
        self._work: Iterator[None] = review.work()
        self.chosen = 0  # of the mistakes
        self._comparison: Comparison | None = None

    def _show_side(self, side: int) -> None:
        self._begin(Review(self.record, side, self.review.fortunes if self.review.done else None))

    def update(self, seconds: float) -> bool:
        """The chart is drawn as it is worked out."""
        if self.review.done:
            return False
        deadline = time.perf_counter() + WORK_PER_FRAME
        with damage_in(self.record.path):
            for _ in self._work:
                if time.perf_counter() > deadline:
                    break
        return True

    @property
    def mistake(self) -> Mistake | None:
        review = self.review
        return review.mistakes[self.chosen] if review.done and review.mistakes else None

    def _try_again(self, mistake: Mistake) -> None:
        """Against the same computer players. A captain takes the place of any other person."""
        header = self.record.header
        names = with_stand_ins(self.record.seating.players, header.rules)
        players = [STAND_IN if is_a_person(name) else name for name in names]
        players[self.review.side] = HUMAN
        battle = Battle.take_over(self.record, mistake.steps, players)
        battle.record(title=f"{header.title}, from turn {battle.board.turn}")
        self.app.start(battle)

    def draw(self, ui: Controls) -> None:
        area = ui.area
        theme = ui.theme
        review = self.review
        ui.box(area, theme.panel)
        bar = Row(Rect(16, 12, area.w - 32, 32))
        ui.button(bar.take_last(70, 20), "Close", self.app.close, key="Esc", size=13)
        sides = {name[:16]: side for side, name in enumerate(self.record.header.sides)}
        if len(sides) > 1:
            width = sum(ui.measure(name, 13)[0] + 24 for name in sides)
            ui.choice(Row(bar.take_last(width)), "Side", sides, review.side, self._show_side)
            ui.text("For", bar.take_last(28).midright, 13, theme.dim, anchor="midright")
        ui.text(
            f"Review: {self.record.header.title}", bar.rest.midleft, 20, face="bold", anchor="midleft", width=bar.rest.w
        )
        ui.line((0, TOP), (area.w, TOP), theme.edge)
        if mistake := self.mistake:
            self._draw_map(ui, Rect(0, TOP + 1, area.w - PANEL, area.h - TOP), mistake)
            self._draw_findings(
                ui, Rect(area.w - PANEL + 16, TOP + 12, PANEL - 32, area.h - TOP - 24), min(340, area.h - 486)
            )
        else:
            page = Rect(0, 0, min(area.w - 80, 1000), area.h - TOP - 60)
            page = Rect.at((area.centerx, TOP + 30), page.size, "midtop")
            self._draw_findings(ui, page, 0.62 * page.h)

    def _draw_findings(self, ui: Controls, rect: Rect, chart_height: float) -> None:
        review = self.review
        marks = draw_fortunes(ui, Rect.at(rect.topleft, (rect.w, chart_height + 30)), review, self.chosen)
        for number, at in enumerate(marks):
            ui.spot(Spot(square(at, 11), f"Mark {number}", partial(setattr, self, "chosen", number)))
        y = rect.y + chart_height + 36
        if not review.done:
            doing = f"Weighing plot {review.weighed + 1}…" if review.weighed else "Playing on from each turn…"
            ui.text(doing, (rect.x, y), 14, ui.theme.dim)
            return
        size = 13 if self.mistake else 16
        for line in review.summary():
            y = ui.text(line, (rect.x, y), size, width=rect.w, wrap=True).bottom + 5
        if review.mistakes:
            y = ui.text("THE PLOTS THAT LOST MOST OF YOUR CHANCE", (rect.x, y), 10.5, ui.theme.dim, "bold").bottom
        for number, mistake in enumerate(review.mistakes):
            y = self._draw_card(ui, Rect(rect.x, y + 5, rect.w, 46), number, mistake)
        if review.mistakes:
            ui.keys["↓"] = partial(setattr, self, "chosen", (self.chosen + 1) % len(review.mistakes))
            ui.keys["↑"] = partial(setattr, self, "chosen", (self.chosen - 1) % len(review.mistakes))

    def _draw_card(self, ui: Controls, rect: Rect, number: int, mistake: Mistake) -> float:
        chosen = number == self.chosen
        choose = partial(setattr, self, "chosen", number)
        plotted = f"At {self.review.chance_before(mistake.board.turn):.0%} to win, you plotted {mistake.plotted}"
        ui.button(rect, "", choose, tip=plotted, style="chosen" if chosen else "plain", name=f"Plot {'ABC'[number]}")
        draw_mark(ui, (rect.x + 20, rect.centery), number, chosen)
        ui.text(mistake.heading, (rect.x + 40, rect.y + 4), 14, face="bold", width=rect.w - 48)
        ui.text(plotted, (rect.x + 40, rect.y + 24), 12, ui.theme.dim, width=rect.w - 48)
        return rect.bottom

    def _draw_map(self, ui: Controls, rect: Rect, mistake: Mistake) -> None:
        theme = ui.theme
        if self._comparison is None or self._comparison.mistake is not mistake:
            self._comparison = Comparison(self.review, mistake)
        foot = Rect(rect.x + 16, rect.bottom - 132, rect.w - 32, 124)
        self._comparison.draw(ui, Rect.at(rect.topleft, (rect.w, foot.y - rect.y - 10)))
        ui.line(rect.topright, rect.bottomright, theme.edge)
        ui.line((rect.x, foot.y - 10), (rect.right, foot.y - 10), theme.edge)
        row = Row(Rect.at(foot.topleft, (foot.w, 36)))
        if self.app.at_home:
            tip = "Play on from this plot as a new battle, with fresh dice."
            again = partial(self._try_again, mistake)
            ui.button(row.take_last(190), "Try again from here", again, key="Enter", tip=tip, style="primary", size=15)
        ui.text(f"Better: {mistake.better}", row.rest.midleft, 16, theme.accent, "bold", "midleft", row.rest.w)
        y = ui.text(mistake.reason, (foot.x, foot.y + 40), 13.5, width=foot.w, wrap=True).bottom
        ui.text(self.review.about_the_dice(mistake.board.turn), (foot.x, y + 2), 13, theme.dim, width=foot.w, wrap=True)
