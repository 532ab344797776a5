"""The prompt that orders the people on a deck plan, and its tooltips."""

from functools import partial
from typing import Any

from pygame import FRect

from game.drawing.deck import lay_out
from game.engine.board import Decision
from game.rules.boarding.combat import best_chance
from game.rules.boarding.deeds import HOLD, RESOLVE, Deed, Verb
from game.rules.boarding.interior import Interior
from game.rules.boarding.squads import SquadOrder, deeds_on_offer
from game.window.controls import Controls, Spot, Style
from game.window.glossary import meaning
from game.window.mode import Give, Mode, Prompt
from game.window.prompts import two_rows


def lay_tips(ui: Controls, rect: FRect, inside: Interior) -> None:
    ui.spot(Spot(rect))
    for number, berth in lay_out(inside, rect).people.items():
        ui.tip(berth.rect, describe(inside, number))


def describe(inside: Interior, number: int) -> str:
    person = inside.people[number]
    words = f"{person.name}: {person.condition}, {person.stance}{' in cover' if person.covered else ''}. "
    words += f"Str {person.score(0)}, Dex {person.score(1)}, End {person.score(2)}. {person.skills_in_words()}. "
    words += f"{person.weapon.capitalize()}, armour {person.armour}."
    chance = best_chance(inside, person)
    return words if chance is None else f"{words} Best attack {chance:.0%}."


class Squads(Prompt):
    """Orders go to the people who are picked, or to all. Last round's orders stand."""

    def __init__(self, mode: Mode[Any], decision: Decision, give: Give) -> None:
        super().__init__(decision, give)
        self.inside: Interior = mode.board.ships[decision.ship].aboard
        self.on_offer = deeds_on_offer(self.inside)
        last = {person: self.inside.people[person].order for person in self.inside.able_of(decision.side)}
        self.drafts = [{person: deed if deed in self.on_offer else HOLD for person, deed in last.items()}]
        self.picked: set[int] = set()
        self.withdrawing = False

    def line(self) -> str:
        return f"Click a compartment to send {'those picked' if self.picked else 'everyone'} there, or Commit."

    def order(self) -> str:
        squads: dict[Deed, list[int]] = {}
        for person, deed in self.drafts[-1].items():
            squads.setdefault(deed, []).append(person)
        if len(squads) == 1:
            return str(SquadOrder(next(iter(squads))))
        return str(SquadOrder(squads=tuple((tuple(people), deed) for deed, people in squads.items())))

    @property
    def edited(self) -> bool:
        return len(self.drafts) > 1

    def undo(self) -> None:
        self.drafts.pop()

    def adopt(self, order: str) -> None:
        side = self.decision.side
        self.drafts.append(self.drafts[-1] | SquadOrder.parse(self.inside, side, order).deeds(self.inside, side))

    def _tell(self, deed: Deed) -> None:
        self.drafts.append(self.drafts[-1] | dict.fromkeys(self.picked or self.drafts[-1], deed))
        self.picked.clear()

    def _click_person(self, number: int) -> None:
        if number in self.drafts[-1]:
            self.picked ^= {number}
        elif self.inside.people[number].able:
            self._tell(Deed(Verb.ATTACK, person=number))

    def draw_deck(self, ui: Controls, rect: FRect) -> None:
        rooms, people, _ = lay_out(self.inside, rect)
        for room, place in zip(self.inside.rooms, rooms, strict=True):
            deed = Deed(Verb.WITHDRAW if self.withdrawing else Verb.ASSAULT, room.name)
            if ui.spot(Spot(place, room.name, partial(self._tell, deed))) or deed in self.drafts[-1].values():
                ui.box(place.inflate(4, 4), None, ui.theme.accent, 8)
        for number, berth in people.items():
            click = partial(self._click_person, number)
            ui.spot(Spot(berth.rect, f"Person {number + 1}", click, describe(self.inside, number)))
            if number in self.picked:
                ui.box(berth.rect, None, ui.theme.ink, 5)

    def draw_controls(self, ui: Controls, rect: FRect) -> None:
        row, summary = two_rows(rect)
        ui.button(
            row.take_last(190),
            "Resolve the fight for me",
            partial(self.give, str(SquadOrder(RESOLVE, for_good=True))),
            tip=meaning("aboard", "resolve all"),
            size=13,
        )
        with_no_room = [Deed(verb) for verb in (Verb.RESOLVE, Verb.HOLD, Verb.AIM, Verb.PRONE, Verb.ABANDON)]
        deeds = [deed for deed in with_no_room if deed in self.on_offer]
        for number, deed in enumerate([*deeds, Deed(Verb.YIELD)], 1):
            ui.button(
                row.take(70, 4),
                str(deed).capitalize(),
                partial(self._tell, deed),
                key=str(number),
                tip=meaning("aboard", deed.verb),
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
