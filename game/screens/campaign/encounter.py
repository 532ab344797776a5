"""Strangers who are met on a jump."""

from functools import partial

from game.campaign import encounters, staging
from game.campaign.run import Run, money
from game.drawing.rect import Rect
from game.drawing.sprites import draw_hull
from game.drawing.starfield import draw_starfield
from game.play.estimate import Estimate
from game.screens.campaign.market import Stalls
from game.screens.campaign.page import Do, Page, split_foot
from game.screens.controls import Action, Controls
from game.words import listed

Answer = tuple[str, str, Action | None]
"""Its name, its terms, and what it does if it can be given."""


class Meeting(Page):
    def __init__(self, run: Run, do: Do) -> None:
        super().__init__(run, do)
        assert run.encounter
        self.encounter = encounter = run.encounter
        self.stalls = Stalls(run, do, encounter.market) if encounter.trades else None
        self.ships = staging.enemies_in_words(run.campaign, encounter.enemies)
        self.fighting = self._estimate(running=False)
        self.running = self._estimate(running=True) if encounter.attacks else None
        self.charm = encounters.chance_to_charm(run)

    def _estimate(self, running: bool) -> Estimate:
        return Estimate.of_captains(staging.scenario_of(self.run, encounters.fight_with(self.run, running)))

    def update(self, seconds: float) -> bool:
        news = [estimate.update(seconds) for estimate in (self.fighting, self.running) if estimate]
        return any(news)

    def _answers(self) -> list[Answer]:
        run = self.run
        encounter = self.encounter
        talks = encounters.can_talk(encounter)
        answers: list[Answer] = []
        if talks and encounter.hailed:
            answers.append(("Hail", "They have heard you.", None))  # it stays, so that no other button takes its place
        elif talks:
            terms = f"{self.charm:.0%} to win them over. If it goes badly, they like you less."
            answers.append(("Hail", terms, self.doing(encounters.hail)))
        if encounters.offers_help(encounter) or encounter.helped:
            take_help = None if encounter.helped else self.doing(encounters.take_help)
            answers.append(("Take their help", "A day's repairs and healing, free.", take_help))
        if talks and encounter.attacks:
            toll = encounters.toll(run)
            pay = self.doing(encounters.pay_toll) if toll <= run.credits else None
            answers.append(("Pay", f"{money(toll)}, and they let you by.", pay))
        fight = self.doing(partial(encounters.engage, running=False))
        odds = self.fighting.first_sides_chance()
        if self.running is None:  # there is nothing to run from
            return [
                *answers,
                ("Attack", f"For their cargo. Other strangers will hear of it. {odds}.", fight),
                ("Go on", "To the contract.", self.doing(encounters.go_on)),
            ]
        run_away = self.doing(partial(encounters.engage, running=True))
        return [
            *answers,
            ("Run", f"A chase to the jump point. {self.running.first_sides_chance()}.", run_away),
            ("Fight", f"For a bounty of {money(encounters.bounty(run))}. {odds}.", fight),
        ]

    def draw(self, ui: Controls, rect: Rect) -> None:
        encounter = self.encounter
        theme = ui.theme
        body, foot = split_foot(rect, 96)
        top = ui.text(encounter.title, body.topleft, 24, theme.accent, "bold", width=body.w).bottom + 2
        text = f"{encounter.text} {listed(encounter.enemies.names)}: {self.ships}.".strip()
        top = ui.text(text, (body.x, top), 14, width=body.w, wrap=True).bottom + 4
        colour = theme.danger if encounter.attacks else theme.accent
        top = ui.text(encounters.mood(encounter), (body.x, top), 15, colour, "bold", width=body.w).bottom + 12
        rest = Rect(body.x, top, body.w, max(60, body.bottom - top))
        if self.stalls:
            self.stalls.draw(ui, rest)
        else:
            self._draw_strangers(ui, rest)
        answers = self._answers()
        for number, ((name, terms, action), place) in enumerate(
            zip(answers, foot.share([260] * len(answers), 12), strict=True), 1
        ):
            leads_on = number == len(answers) and not encounter.attacks
            button = Rect.at(place.topleft, (place.w, 38))
            ui.button(
                button,
                name,
                action,
                key="Enter" if leads_on else str(number),
                style="primary" if leads_on else "plain",
                size=16,
            )
            ui.text(terms, (place.x + 2, place.y + 42), 12, theme.dim, width=place.w - 4, wrap=True)

    def _draw_strangers(self, ui: Controls, rect: Rect) -> None:
        enemies = self.encounter.enemies
        draw_starfield(ui, rect)
        ui.box(rect, None, ui.theme.edge)
        for number, (name, kind) in enumerate(zip(enemies.names, enemies.classes, strict=True), 1):
            x = rect.x + rect.w * number / (len(enemies.names) + 1)
            radius = min(70, rect.h / 3.4, rect.w / (2.4 * len(enemies.names)))
            draw_hull(
                ui, (x, rect.centery - 10), self.run.campaign.designs[kind].silhouette, 240, radius, ui.theme.side(1)
            )
            ui.text(name, (x, rect.centery + radius), 14, ui.theme.side(1), "bold", "midtop", 2.4 * radius)
