"""The battle that is next, before it is fought."""

from collections.abc import Callable

from game.campaign import staging
from game.campaign.run import Run, money
from game.captains import HUMAN
from game.drawing.rect import Rect
from game.screens.campaign.page import Do, Page, split_foot
from game.screens.controls import Controls
from game.screens.preview import Preview


class Briefing(Page):
    def __init__(self, run: Run, do: Do, begun: bool, fight: Callable[[bool], None]) -> None:
        """`fight` opens the battle, and is told whether the captain is to give the orders."""
        super().__init__(run, do)
        assert run.fight
        self.begun = begun
        self.fight = fight
        self.pay = run.fight.pay
        self.idea = run.campaign.idea_at(run.here.jump) if run.fight.for_contract else None
        self.preview = Preview(staging.scenario_of(run, run.fight), staging.players_of(run, run.fight, HUMAN))
        self.stakes = staging.stakes(run, run.fight)

    def update(self, seconds: float) -> bool:
        return self.preview.update(seconds)

    def draw(self, ui: Controls, rect: Rect) -> None:
        theme = ui.theme
        body, foot = split_foot(rect)
        if idea := self.idea:
            height = min(ui.measure(idea.text, 13, width=body.w - 24)[1] + 36, body.h / 3)
            box = Rect(body.x, body.bottom - height, body.w, height)
            ui.box(box, theme.panel, theme.accent, 6)
            ui.text(f"New idea: {idea.title}", (box.x + 12, box.y + 7), 14, theme.accent, "bold", width=box.w - 24)
            ui.paragraph(idea.text, Rect(box.x + 12, box.y + 28, box.w - 24, box.h - 30), 13)
            body = body.resized(h=body.h - height - 6)
        self.preview.draw(ui, body)
        if self.pay:
            ui.text(f"Pays {money(self.pay)}", (body.right, body.y + 8), 15, theme.thrust, "bold", "topright")
        label = "Back to the battle" if self.begun else "To battle"
        ui.button(
            foot.take_last(180),
            label,
            lambda: self.fight(False),
            key="Enter",
            style="primary",
            size=16,
            name="To battle",
        )
        tip = "The computer flies your ship, at speed. The roster gives it back to you at any time."
        ui.button(foot.take_last(190, 14), "Leave it to the captain", lambda: self.fight(True), tip=tip)
        ui.text(self.stakes, foot.rest.midleft, 12, theme.dim, anchor="midleft", width=foot.rest.w, wrap=True)
