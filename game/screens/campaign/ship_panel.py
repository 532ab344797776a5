"""The run's ship as it stands: its damage, stores, hold, crew and consort."""

from game.campaign import crew
from game.campaign.run import Run, Stage, money
from game.campaign.vessel import Vessel
from game.drawing.rect import Rect
from game.drawing.sprites import draw_hull, scars_of
from game.people.character import Character
from game.screens.campaign.page import draw_caption
from game.screens.controls import Controls, Row
from game.words import listed, sentence_case

LINE = 20


def figures_of(summary: dict[str, object]) -> str:
    """A class's headline figures, a line each."""
    return "\n".join(
        f"{sentence_case(key)}: {', '.join(map(str, value)) if isinstance(value, list | tuple) else value}"
        for key, value in summary.items()
    )


def _stores_in_words(vessel: Vessel) -> list[str]:
    return [f"{name} {round(gauge.now, 1):g} of {gauge.full:g}" for name, gauge in vessel.stores().items()]


class ShipPanel:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.ship = run.ship.board().ships[0]
        self.consort = run.consort.board().ships[0] if run.consort else None
        cargo = ", ".join(f"{lot.tons} of {goods}" for goods, lot in run.cargo.items())
        wrecked = f" ({run.hold - run.room} more once mended)" if run.room < run.hold else ""
        self.facts = {
            "Damage": ", ".join(self.ship.toll().damage) or ("nothing broken" if run.ship.damage() else "none"),
            "Stores": ", ".join(_stores_in_words(run.ship)),
            "Hold": f"{run.tons_aboard} of {run.room} tons{wrecked}{': ' if cargo else ''}{cargo}",
            "Owed": f"{money(run.debt)}, out of your next pay" if run.debt else "",
            "Refits": listed([run.campaign.refits[each].title for each in run.refits], 50) if run.refits else "",
        }

    def draw(self, ui: Controls, rect: Rect) -> None:
        ship = self.ship
        theme = ui.theme
        draw_hull(ui, (rect.x + 36, rect.y + 30), ship.design.silhouette, 45, 32, theme.side(0), scars_of(ship.health))
        left = rect.x + 82
        width = rect.right - left
        ui.text(ship.name, (left, rect.y - 2), 20, face="bold", width=width)
        state = "when last logged" if self.run.stage is Stage.LOST else ""
        ui.text(f"{ship.design.title}, {ship.health:.0%} {state}", (left, rect.y + 26), 13, theme.dim, width=width)
        ui.bar(Rect(left, rect.y + 50, width, 6), ship.health, theme.side(0) if ship.health > 0.5 else theme.danger)
        ui.tip(Rect.at(rect.topleft, (rect.w, 62)), figures_of(ship.design.summary()))
        bottom = self._draw_consort(ui, rect)
        people = self.run.ship.condition.people
        crew_needs = LINE * min(len(people), 9) + 30
        top = self._draw_facts(ui, Rect(rect.x, rect.y + 72, rect.w, bottom - rect.y - 72 - crew_needs))
        top = draw_caption(ui, "Crew", (rect.x, top + 8))
        pitch = min(LINE + 3, (bottom - top) / max(1, len(people)))
        shown = people if pitch >= 14 else people[: int((bottom - top) // 14)]
        for line, character in enumerate(shown):
            self._draw_character(ui, Rect(rect.x, top + max(14, pitch) * line, rect.w, max(14, pitch)), character)

    def _draw_facts(self, ui: Controls, rect: Rect) -> float:
        """They are wrapped if there is room, or else cut. Return the bottom."""
        facts = {label: sentence_case(words) for label, words in self.facts.items() if words}
        width = rect.w - 62
        wrap = sum(ui.measure(words, 13, width=width)[1] + 4 for words in facts.values()) <= rect.h
        top = rect.y
        for label, words in facts.items():
            ui.text(label, (rect.x, top), 13, ui.theme.dim)
            place = ui.text(words, (rect.x + 62, top), 13, width=width, wrap=wrap)
            ui.tip(place, "" if wrap else words)
            top = place.bottom + 4
        return top

    def _draw_consort(self, ui: Controls, rect: Rect) -> float:
        """At the foot of the panel. Return its top."""
        ship = self.consort
        if ship is None:
            return rect.bottom
        top = rect.bottom - 44
        theme = ui.theme
        draw_hull(ui, (rect.x + 20, top + 24), ship.design.silhouette, 45, 18, theme.side(0), scars_of(ship.health))
        ui.text(f"{ship.name}, consort", (rect.x + 48, top + 4), 14, face="bold", width=rect.w - 48)
        ui.text(f"{ship.design.title}, {ship.health:.0%}", (rect.x + 48, top + 24), 12, theme.dim, width=rect.w - 48)
        ui.tip(Rect(rect.x, top, rect.w, 44), figures_of(ship.design.summary()))
        return top

    def _draw_character(self, ui: Controls, rect: Rect, character: Character) -> None:
        theme = ui.theme
        person = crew.as_person(character)
        skill = f"{crew.skill_of(character.duty).capitalize()} {crew.level_of(character)}"
        tip = f"{person.characteristics_in_words()}. {person.skills_in_words()}."
        row = Row(rect)
        bar = row.take_last(24)
        if needed := crew.experience_needed(character):
            so_far = self.run.experience.get(character.name, 0)
            ui.bar(Rect(bar.x, bar.centery - 2, bar.w, 4), so_far / needed, theme.accent)
            tip += f" Experience {so_far} of {needed} toward the next level."
        ink = theme.danger if person.hurt else theme.ink if character.named else theme.dim
        cells = (
            (row.take(82, 4), character.name, ink),
            (row.take(60, 4), "wounded" if person.hurt else character.duty, theme.danger if person.hurt else theme.dim),
            (row.rest, skill, theme.dim),
        )
        for place, words, colour in cells:
            ui.text(words, place.midleft, 12.5, colour, anchor="midleft", width=place.w)
        ui.tip(rect, f"{character.name}, {character.duty}: {person.wounds_in_words()}. {tip}")
