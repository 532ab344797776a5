"""The prompt that orders the people on a deck plan, with the odds of each order, and the plan's tooltips."""

from functools import cached_property, partial
from typing import Any

from game.drawing.deck import draw_deck, draw_forecast, lay_out
from game.drawing.rect import Rect
from game.engine.glossary import meaning
from game.engine.view import ActingView
from game.rules.boarding.deeds import HOLD, PSIONIC, RESOLVE, Deed, Verb
from game.rules.boarding.fight import Fight
from game.rules.boarding.report import deck_in_words, describe, describe_room, prospect_in_words
from game.rules.boarding.squads import Repertoire, SquadOrder
from game.rules.boarding.tactics import Deeds, resolved
from game.rules.boarding.turns import Forecast, foresee
from game.ui.easel import Easel
from game.ui.nodes import Node
from game.ui.widgets import board
from game.window.controls import Controls, Row, Spot, Style
from game.window.mode import Give, Mode, Prompt
from game.window.prompts import two_rows
from game.words import listed

MOST_NOTES = 7
MOST_FORESEEN = 40  # of a side's people
LEFT_FOR_THE_LOG = 70

_BY_A_CLICK = {
    Verb.ASSAULT: "Click a compartment to send {who} there, or an enemy to attack.",
    Verb.RUSH: "Click a compartment for {who} to rush.",
    Verb.WITHDRAW: "Click a compartment for {who} to run to.",
    Verb.THROW: "Click the compartment for {who} to throw into.",
    Verb.ASSIST: "Click the friend whom {who} will assist.",
    Verb.TELEPORT: "Click a compartment to teleport to.",
    Verb.PSI_ASSAULT: "Click the enemy whose mind to assault.",
}


def deck_plan(mode: Mode[Any], index: int, prompt: Prompt | None) -> Node:
    def draw(ui: Easel) -> None:
        draw_deck(ui, ui.area, mode.playback, index, mode.settings.reduced_motion)
        lay_tips(ui, ui.area, Fight.aboard(mode.board.ships[index]))
        if isinstance(prompt, Squads):
            prompt.draw_deck(ui, ui.area)

    label = f"Deck plan of {mode.board.ships[index].name}"
    return board("deck", label, draw, deck_in_words(mode.board, index), grow=2)


def lay_tips(ui: Controls, rect: Rect, fight: Fight) -> None:
    ui.spot(Spot(rect))
    rooms, people, _ = lay_out(fight.inside, rect)
    for number, place in enumerate(rooms):
        ui.tip(place, f"{describe_room(fight, number)}.")
    for number, berth in people.items():
        ui.tip(berth.rect, describe(fight, fight.inside.people[number]))


class Squads(Prompt):
    """Orders go to the people who are picked, or to all who can carry them out. Last round's orders stand."""

    def __init__(self, view: ActingView[Any], give: Give) -> None:
        super().__init__(view.decision, give)
        self.fight = Fight.aboard(view.board.ships[view.decision.ship])
        self.inside = self.fight.inside
        self.owner = self.fight.owner
        self.repertoire = Repertoire(self.fight, view.side)
        last = {number: self.inside.people[number].order for number in self.repertoire.people}
        self.drafts = [
            {number: deed if self.repertoire.allows(number, deed) else HOLD for number, deed in last.items()}
        ]
        self.picked: set[int] = set()
        self.clicking = Verb.ASSAULT  # what a click on the plan orders
        self.showing_powers = False
        self._pointed: Deed | None = None  # that the pointer is on
        self._buttons: dict[str, Deed] = {}  # as they were last drawn
        self._forecasts: dict[tuple[Deed, ...], Forecast] = {}

    @property
    def addressed(self) -> list[int]:
        return sorted(self.picked) or self.repertoire.people

    def line(self) -> str:
        return _BY_A_CLICK[self.clicking].format(who="those picked" if self.picked else "everyone")

    def detail(self) -> str:
        return f"Orders: {self.order()}. Click your own people first to order only them."

    def order(self) -> str:
        return str(SquadOrder.of(self.drafts[-1]))

    @property
    def edited(self) -> bool:
        return len(self.drafts) > 1

    def undo(self) -> None:
        self.drafts.pop()

    def adopt(self, order: str) -> None:
        self.drafts.append(
            self.drafts[-1] | SquadOrder.parse(self.repertoire, order).deeds(self.fight, self.decision.side)
        )

    def _those_who_can(self, deed: Deed) -> Deeds:
        return {number: deed for number in self.addressed if self.repertoire.allows(number, deed)}

    def _tell(self, deed: Deed) -> None:
        if told := self._those_who_can(deed):
            self.drafts.append(self.drafts[-1] | told)
            self.picked.clear()
            self.clicking = Verb.ASSAULT
            self.showing_powers = False

    def _pick(self, number: int) -> None:
        self.picked ^= {number}

    # The forecast

    @cached_property
    def _resolved(self) -> Deeds:
        return resolved(self.fight, self.decision.side)

    @property
    def forecast(self) -> Forecast:
        """Of the draft, with any order that the pointer is on."""
        draft = self.drafts[-1] | (self._those_who_can(self._pointed) if self._pointed else {})
        key = tuple(draft.values())
        if key not in self._forecasts:
            first = list(draft.items())[:MOST_FORESEEN]
            deeds = {number: self._resolved[number] if deed == RESOLVE else deed for number, deed in first}
            self._forecasts[key] = foresee(self.fight, deeds)
        return self._forecasts[key]

    def draw_notes(self, ui: Controls, rect: Rect) -> float:
        """Those who would do the same share a line."""
        forecast = self.forecast
        lines: dict[tuple[str, str], list[int]] = {}
        for number in forecast.prospects:
            danger = forecast.danger_to(number)
            risk = f"Risks a hit: {danger:.0%}." if danger else ""
            lines.setdefault((prospect_in_words(forecast, number), risk), []).append(number)
        heading = f"If you order: {self._pointed}" if self._pointed else "These orders, if the enemy stays put"
        y = ui.text(heading, (rect.x, rect.y + 5), 12, ui.theme.accent, "bold", width=rect.w).bottom + 1
        for (words, risk), people in list(lines.items())[:MOST_NOTES]:
            if y > rect.bottom - LEFT_FOR_THE_LOG:
                break
            numbers = listed([str(n + 1) for n in people])
            who = self.inside.people[people[0]].name if len(people) == 1 else f"Each of {numbers}"
            place = ui.text(f"{who}: {words}. {risk}", (rect.x, y), 12, width=rect.w, wrap=True)
            turn = forecast.prospects[people[0]].turn
            if turn and turn.act and turn.act.odds:
                ui.tip(place, f"{turn.act.odds}.")
            y = place.bottom + 1
        return y + 4

    # The plan

    def _lay(self, ui: Controls, rect: Rect, name: str, deed: Deed, tip: str) -> bool:
        """A place on the plan that gives an order, if anyone can carry it out. Return whether it is pointed at."""
        possible = bool(self._those_who_can(deed))
        pointed = ui.spot(Spot(rect, name, partial(self._tell, deed) if possible else None, tip)) and possible
        if pointed:
            self._pointed = deed
        return pointed

    def draw_deck(self, ui: Controls, rect: Rect) -> None:
        layout = lay_out(self.inside, rect)
        self._pointed = self._buttons.get(ui.hovered.name) if ui.hovered else None
        at_a_person = self.clicking in (Verb.ASSIST, Verb.PSI_ASSAULT)
        for number, place in enumerate(layout.rooms):
            name = self.inside.rooms[number].name
            deed = Deed(Verb.ASSAULT if at_a_person else self.clicking, name)
            if self._lay(ui, place, name, deed, f"{describe_room(self.fight, number)}."):
                ui.box(place.inflate(4, 4), None, ui.theme.accent, 8)
        for number, berth in layout.people.items():
            name = f"Person {number + 1}"
            tip = describe(self.fight, self.inside.people[number])
            if number in self.drafts[-1] and self.clicking is not Verb.ASSIST:
                ui.spot(Spot(berth.rect, name, partial(self._pick, number), tip))
            elif self._lay(
                ui, berth.rect, name, Deed(self.clicking if at_a_person else Verb.ATTACK, person=number), tip
            ):
                ui.box(berth.rect, None, ui.theme.accent, 5)
            if number in self.picked:
                ui.box(berth.rect, None, ui.theme.ink, 5)
        draw_forecast(ui, layout, self.inside, self.forecast)

    # The buttons

    def draw_controls(self, ui: Controls, rect: Rect) -> None:
        first, second = two_rows(rect)
        on_offer = self.repertoire.open_to_any_of(self.addressed)
        self._draw_deeds(ui, first, [deed for deed in on_offer if deed.verb not in (*_BY_A_CLICK, Verb.ATTACK)])
        everything = partial(self.give, str(SquadOrder(RESOLVE, for_good=True)))
        tip = meaning("aboard", "resolve all")
        ui.button(second.take_last(170), "Resolve the fight for me", everything, tip=tip, size=13)
        verbs = {deed.verb for deed in on_offer}
        if verbs.intersection(PSIONIC).difference(_BY_A_CLICK):
            flip = partial(setattr, self, "showing_powers", not self.showing_powers)
            style: Style = "chosen" if self.showing_powers else "plain"
            ui.button(second.take_last(76), "Powers", flip, tip=meaning("aboard", "powers"), style=style, size=13)
        ui.text("A click orders", second.take(88).midleft, 13, ui.theme.dim, anchor="midleft")
        ways = {verb.capitalize(): verb for verb in _BY_A_CLICK if verb in verbs}
        for (label, verb), place in zip(ways.items(), second.share([84] * len(ways), 4), strict=True):
            style = "chosen" if verb is self.clicking else "plain"
            choose = partial(setattr, self, "clicking", verb)
            ui.button(place, label, choose, tip=meaning("aboard", verb), style=style, size=13)

    def _draw_deeds(self, ui: Controls, row: Row, deeds: list[Deed]) -> None:
        """A psion's powers take the row's place when they are asked for."""
        shown = [deed for deed in deeds if (deed.verb in PSIONIC) == self.showing_powers]
        shown.sort(key=lambda deed: (deed != RESOLVE, deed.verb in (Verb.ABANDON, Verb.YIELD)))
        self._buttons = {str(deed).capitalize(): deed for deed in shown}
        places = row.share((ui.measure(label, 13)[0] + 22 for label in self._buttons), 4)
        for number, ((label, deed), place) in enumerate(zip(self._buttons.items(), places, strict=True), 1):
            key = str(number) if number < 10 else ""
            ui.button(place, label, partial(self._tell, deed), key=key, tip=meaning("aboard", deed.verb), size=13)
