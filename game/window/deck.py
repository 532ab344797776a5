"""The prompt that orders the people on a deck plan, and its tooltips."""

from functools import partial
from typing import Any

from pygame import FRect

from game.drawing.deck import lay_out
from game.engine.board import Decision
from game.rules.boarding.combat import attack_check, targets
from game.rules.boarding.interior import Interior
from game.window.controls import Controls, Spot, Style
from game.window.glossary import meaning
from game.window.mode import Give, Mode, Prompt
from game.window.prompts import two_rows


def lay_tips(ui: Controls, rect: FRect, inside: Interior) -> None:
    ui.spot(Spot(rect))
    for number, ((x, y), radius) in lay_out(inside, rect)[1].items():
        ui.tip(FRect(x - radius, y - radius, 2 * radius, 2 * radius), describe(inside, number))


def describe(inside: Interior, number: int) -> str:
    person = inside.people[number]
    skills = ", ".join(f"{skill.capitalize()} {level}" for skill, level in person.skills.items()) or "Unskilled"
    words = f"{person.name}: {person.condition}, {person.stance}{' in cover' * person.covered}. "
    words += f"Str {person.score(0)}, Dex {person.score(1)}, End {person.score(2)}. {skills}. "
    words += f"{person.weapon.capitalize()}, armour {person.armour}."
    chances = [attack_check(inside, person, each).chance() for each in targets(inside, person)] if person.able else []
    return words + (f" Best attack {max(chances):.0%}." if chances else "")


class Squads(Prompt):
    """Orders go to the people who are picked, or to all. Last round's orders stand."""

    def __init__(self, mode: Mode[Any], decision: Decision, give: Give) -> None:
        super().__init__(decision, give)
        self.inside: Interior = mode.board.ships[decision.ship].aboard
        ours = {n: each.order for n, each in enumerate(self.inside.people) if each.able and each.side == decision.side}
        self.drafts = [{n: order if order in decision.options else "hold" for n, order in ours.items()}]
        self.picked: set[int] = set()
        self.withdrawing = False

    def line(self) -> str:
        return f"Click a compartment to send {'those picked' if self.picked else 'everyone'} there, or Commit."

    def order(self) -> str:
        squads: dict[str, list[str]] = {}
        for person, order in self.drafts[-1].items():
            squads.setdefault(order, []).append(str(person + 1))
        return (
            next(iter(squads))
            if len(squads) == 1
            else ", ".join(f"{' '.join(who)} {order}" for order, who in squads.items())
        )

    @property
    def edited(self) -> bool:
        return len(self.drafts) > 1

    def undo(self) -> None:
        self.drafts.pop()

    def adopt(self, order: str) -> None:
        self.drafts.append(self.drafts[-1] | dict.fromkeys(self.picked or self.drafts[-1], order))
        self.picked.clear()

    def _click_person(self, number: int) -> None:
        if number in self.drafts[-1]:
            self.picked ^= {number}
        elif self.inside.people[number].able:
            self.adopt(f"attack {number + 1}")

    def draw_deck(self, ui: Controls, rect: FRect) -> None:
        rooms, people = lay_out(self.inside, rect)
        for room, place in zip(self.inside.rooms, rooms, strict=True):
            order = f"{'withdraw' if self.withdrawing else 'assault'} {room.name}"
            if ui.spot(Spot(place, room.name, partial(self.adopt, order))) or order in self.drafts[-1].values():
                ui.box(place.inflate(4, 4), None, ui.theme.accent, 8)
        for number, ((x, y), radius) in people.items():
            place = FRect(x - radius - 2, y - radius - 2, 2 * radius + 4, 2 * radius + 4)
            ui.spot(
                Spot(place, f"Person {number + 1}", partial(self._click_person, number), describe(self.inside, number))
            )
            if number in self.picked:
                ui.circle((x, y), radius + 4, ui.theme.ink, 1.5)

    def draw_controls(self, ui: Controls, rect: FRect) -> None:
        row, summary = two_rows(rect)
        ui.button(
            row.take_last(190),
            "Resolve the fight for me",
            partial(self.give, "resolve all"),
            tip=meaning("aboard", "resolve all"),
            size=13,
        )
        for number, order in enumerate(
            (
                order
                for order in ("resolve", "hold", "aim", "prone", "abandon", "yield")
                if order in (*self.decision.options, "yield")
            ),
            1,
        ):
            ui.button(
                row.take(70, 4),
                order.capitalize(),
                partial(self.adopt, order),
                key=str(number),
                tip=meaning("aboard", order),
                size=13,
            )
        style: Style = "chosen" if self.withdrawing else "plain"
        ui.button(
            row.take(84),
            "Withdraw",
            partial(setattr, self, "withdrawing", not self.withdrawing),
            tip=meaning("aboard", "withdraw"),
            style=style,
            size=13,
        )
        ui.text(
            f"Orders: {self.order()}. Click your own people to order only them.",
            summary.rest.midleft,
            13,
            ui.theme.dim,
            anchor="midleft",
            width=summary.rest.w,
        )
