"""The prompt that orders the people in a fight aboard, with the odds of each order."""

from collections.abc import Callable
from functools import partial
from itertools import groupby
from typing import Any

from game.drawing.deck import draw_forecast
from game.drawing.deck_layout import WALL, Layout
from game.drawing.rect import Rect
from game.engine.glossary import meaning
from game.engine.view import ActingView
from game.play.drafting.squads import SquadDraft
from game.rules.boarding.deeds import PSIONIC, RESOLVE, Deed, Verb
from game.rules.boarding.fight import Fight
from game.rules.boarding.report import deed_in_words, describe, describe_room, prospect_in_words, state_of
from game.rules.boarding.rounds import whose_turn
from game.rules.boarding.squads import SquadOrder
from game.rules.boarding.turns import Forecast
from game.screens.pictures import badge
from game.screens.stage.mode import Give, Mode, Prompt
from game.screens.stage.prompts import digit_key
from game.ui.easel import Easel, Spot
from game.ui.lists import Pages
from game.ui.nodes import Action, Node
from game.ui.parts import out_of_sight
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, heading, row, text, unseen
from game.words import sentence, sentence_case

MOST_LISTED = 16

_AT_A_COMPARTMENT = {
    Verb.ASSAULT: "Choose a compartment to send {who} there.",
    Verb.RUSH: "Choose a compartment for {who} to rush.",
    Verb.WITHDRAW: "Choose a compartment for {who} to run to.",
    Verb.THROW: "Choose the compartment for {who} to throw into.",
    Verb.TELEPORT: "Choose a compartment to teleport to.",
}
_AT_A_PERSON = {
    Verb.ATTACK: "Choose the enemy for {who} to attack.",
    Verb.ASSIST: "Choose the friend whom {who} will assist.",
    Verb.PSI_ASSAULT: "Choose the enemy whose mind to assault.",
}
_AIMED = _AT_A_COMPARTMENT | _AT_A_PERSON
_USUAL = Verb.RESOLVE, Verb.HOLD, Verb.ASSAULT, Verb.ATTACK, Verb.THROW


class Squads(Prompt):
    is_badged = False  # the ship's number would be taken for a person's

    def __init__(
        self, mode: Mode[Any], view: ActingView[Any], give: Give, open_characters: Action | None = None
    ) -> None:
        super().__init__(view.decision, give)
        self.mode = mode
        self.fight = Fight.aboard(view.board.ships[view.decision.ship])
        self.inside = self.fight.inside
        self.owner = self.fight.owner
        self.acting = whose_turn(self.inside, view.decision)  # if it is one person's turn
        self.draft = SquadDraft(self.fight, view.side, self.acting)
        self._open_characters = open_characters
        self.versions = self.draft.versions
        self.aiming: Verb | None = None  # an order that still needs its compartment or its person
        self.showing_more = False  # orders, or about each target
        self.showing_powers = False
        self._looking_in: int | None = None  # the compartment whose people are offered first as targets
        self._pointed: Deed | None = None  # that the pointer is on
        self._people = Pages("people", MOST_LISTED)
        self._targets = Pages("targets", MOST_LISTED)

    def line(self) -> str:
        is_for_some = self.draft.picked or self.acting is not None
        who = self.draft.names_of(self.draft.addressed) if is_for_some else "everyone"
        if self.aiming:
            return _AIMED[self.aiming].format(who=who)
        if self.acting is not None:
            return f"It is {who}'s turn. Choose a compartment, an enemy or an order."
        if self.draft.picked:
            return f"Choose a compartment or an order for {who}."
        return "Choose where to go, or pick people first."

    def detail(self) -> str:
        return self.draft.in_words()

    def order(self) -> str:
        return str(self.draft.order)

    def adopt(self, order: str) -> None:
        self.draft.take_up(SquadOrder.parse(self.draft.repertoire, order))

    def _tell(self, deed: Deed) -> None:
        self.draft.tell(deed)
        self.showing_powers = False
        self._aim(None)

    def _aim(self, verb: Verb | None) -> None:
        self.aiming = verb
        self.showing_more = False
        self._pointed = None
        self._look_in(None)

    def _look_in(self, compartment: int | None) -> None:
        self._looking_in = compartment
        self._targets.turn_to(0)

    def _toggle_more(self) -> None:
        self.showing_more = not self.showing_more

    def _toggle_powers(self) -> None:
        self.showing_powers = not self.showing_powers

    def _point_at(self, deed: Deed, there: object) -> None:
        if there:
            self._pointed = deed
        elif self._pointed == deed:
            self._pointed = None

    @property
    def forecast(self) -> Forecast:
        """It is of the draft, with any order that the pointer is on."""
        return self.draft.forecast(self.draft.with_deed(self._pointed), self._people.shown(self.draft.ours))

    # The plan

    def draw_on_the_plan(self, easel: Easel, layout: Layout) -> None:
        """One person is too small for a finger, which presses whole compartments."""
        for number, place in enumerate(layout.rooms):
            self._lay_compartment(easel, number, place)
        for number, berth in layout.people.items():
            if not easel.touch:
                self._lay_person(easel, number, berth.rect)
            if number in self.draft.picked or number == self.acting:
                easel.box(berth.rect, None, easel.theme.ink, 5)
        draw_forecast(easel, layout, self.inside, self.forecast)

    def _lay_order(self, easel: Easel, spot: Spot, deed: Deed) -> None:
        """Lay a spot that gives an order, if anyone can carry it out."""
        if self.draft.those_who_can(deed):
            spot.action = partial(self._tell, deed)
            spot.hover = partial(self._point_at, deed)
        if easel.spot(spot) and spot.action and not easel.touch:
            easel.box(spot.rect, None, easel.theme.accent, 6)

    def _lay_compartment(self, easel: Easel, number: int, place: Rect) -> None:
        """A finger on a compartment picks our people in it, unless others are waiting to be sent there."""
        name = self.inside.rooms[number].name
        spot = Spot(place.inflate(WALL, WALL), name, tip="" if easel.touch else f"{describe_room(self.fight, number)}.")
        ours = self.draft.ours_in(number)
        if self.aiming in _AT_A_PERSON:
            self._lay_compartment_of_targets(easel, spot, number)
        elif easel.touch and ours and self.acting is None and not self.aiming and self.draft.picked.issubset(ours):
            spot.action = partial(self.draft.pick, ours)
            easel.spot(spot)
        else:
            self._lay_order(easel, spot, Deed(self.aiming or Verb.ASSAULT, name))

    def _lay_compartment_of_targets(self, easel: Easel, spot: Spot, compartment: int) -> None:
        """A compartment stands for the one target in it. If there are several, it brings them up the list."""
        aimed = (deed for deed in self.draft.on_offer() if deed.verb is self.aiming)
        deeds = [deed for deed in aimed if self.draft.compartment_of(deed) == compartment]
        if len(deeds) == 1:
            self._lay_order(easel, spot, deeds[0])
        else:
            spot.action = partial(self._look_in, compartment) if deeds else None
            easel.spot(spot)

    def _lay_person(self, easel: Easel, number: int, place: Rect) -> None:
        spot = Spot(place, f"Person {number + 1}", tip=describe(self.fight, self.inside.people[number]))
        if number in self.draft.ours and self.aiming is not Verb.ASSIST:
            spot.action = partial(self.draft.pick, [number])
            easel.spot(spot)
        elif self.aiming in _AT_A_COMPARTMENT:
            self._lay_order(easel, spot, Deed(self.aiming, self.inside.rooms[self.inside.people[number].room].name))
        else:
            self._lay_order(easel, spot, Deed(self.aiming or Verb.ATTACK, person=number))

    # The orders

    def controls(self, room: Room) -> Child:
        on_offer = self.draft.on_offer()
        orders = self._orders(on_offer)
        if self.aiming:
            return out_of_sight(orders), self._choice_of_target(self.aiming, on_offer)
        return orders

    def _orders(self, on_offer: list[Deed]) -> Child:
        """The usual orders come first. A psion's powers take their place when they are asked for."""
        has_powers = any(deed.verb in PSIONIC for deed in on_offer)
        showing_powers = has_powers and self.showing_powers
        deeds = [deed for deed in on_offer if (deed.verb in PSIONIC) == showing_powers]
        whole = [deed for deed in deeds if deed.verb not in _AIMED]
        whole.sort(key=lambda deed: (deed != RESOLVE, deed.verb in (Verb.ABANDON, Verb.YIELD)))
        buttons = [(deed.verb, self._order_button(deed, place)) for place, deed in enumerate(whole, 1)]
        aimed = dict.fromkeys(deed.verb for deed in deeds if deed.verb in _AIMED)
        buttons += [(verb, self._aim_button(verb)) for verb in aimed]
        tip = meaning("aboard", "powers")
        powers = button("Powers", "Powers", self._toggle_powers, tip=tip, chosen=showing_powers) if has_powers else None
        if showing_powers:
            return powers, [_explained(node) for _, node in buttons]
        usual = [node for verb, node in buttons if verb in _USUAL]
        more = button("More orders", "More", self._toggle_more, opened=self.showing_more, spoken="More orders")
        everything = partial(self.give, SquadOrder(RESOLVE, for_good=True))
        for_good = "Resolve the fight for me"
        others = [button(for_good, for_good, everything, tip=meaning("aboard", "resolve all"))]
        if self._open_characters:
            about = "Have a character take an order when their turn comes."
            others.append(button("Characters", "Characters…", self._open_characters, tip=about))
        others += [node for verb, node in buttons if verb not in _USUAL]
        beneath = [_explained(node) for node in others] if self.showing_more else out_of_sight(others)
        return grid(usual, powers, more, least=100, gap=4), beneath

    def _order_button(self, deed: Deed, place: int) -> Node:
        return button(
            str(deed).capitalize(),
            sentence_case(deed.verb if deed == RESOLVE else deed_in_words(self.inside, deed)),
            partial(self._tell, deed),
            key=digit_key(place),
            tip=meaning("aboard", deed.verb),
            preview=partial(self._point_at, deed),
        )

    def _aim_button(self, verb: Verb) -> Node:
        name = verb.capitalize()
        return button(name, f"{name}…", partial(self._aim, verb), tip=meaning("aboard", verb), spoken=name)

    def _choice_of_target(self, verb: Verb, on_offer: list[Deed]) -> Child:
        deeds = [deed for deed in on_offer if deed.verb is verb]
        deeds.sort(key=lambda deed: self.draft.compartment_of(deed) != self._looking_in)
        in_full = button("In full", "Show their skills", self._toggle_more, chosen=self.showing_more)
        back = button("Other orders", "Back", partial(self._aim, None), key="Esc", spoken="Back to the other orders")
        return [
            row(text(meaning("aboard", verb) if deeds else "None of those picked can do that.", "dim", grow=1), back),
            self._targets.turner(len(deeds), by_keys=False),
            grid(
                map(self._target_button, self._targets.shown(deeds)),
                least=150 if verb in _AT_A_COMPARTMENT else 300,
                gap=4,
            ),
            in_full if verb in _AT_A_PERSON and deeds else None,
        ]

    def _target_button(self, deed: Deed) -> Node:
        label = sentence_case(deed_in_words(self.inside, deed))
        press = partial(self._tell, deed)
        preview = partial(self._point_at, deed)
        if deed.person is None:
            about = describe_room(self.fight, self.draft.compartment_of(deed))
            return button(label, label, press, text(about, grow=1), preview=preview, spoken=f"{label}. {about}")
        person = self.inside.people[deed.person]
        state = describe(self.fight, person) if self.showing_more else sentence(state_of(self.fight, person))
        about = f"In the {self.inside.rooms[person.room].name}. {state}"
        return self._person_button(str(deed).capitalize(), deed.person, label, about, press, preview=preview)

    # The people

    def _person_button(
        self,
        id: str,
        number: int,
        label: str,
        about: str,
        press: Action,
        chosen: bool | None = None,
        preview: Callable[[bool], object] | None = None,
    ) -> Node:
        person = self.inside.people[number]
        mark = badge(self.mode.theme, number, person.side, hollow=bool(person.hurt))
        words = column(text(label), text(about, None if chosen else "dim"), gap=0, grow=1)
        return button(id, label, press, mark, words, unseen(f"Number {number + 1}."), chosen=chosen, preview=preview)

    def notes(self) -> Child:
        """Return a line for each of our people, by compartment. Pressing one picks them."""
        title = "If the enemy stays put"
        if self._pointed:
            title = f"If you order: {deed_in_words(self.inside, self._pointed)}"
        deeds = self.draft.with_deed(self._pointed)
        forecast = self.forecast
        lines = []
        shown = self._people.shown(self.draft.ours)
        for compartment, people in groupby(shown, lambda number: self.inside.people[number].room):
            lines.append(self._squad_button(compartment))
            lines += [self._line_of(number, deeds[number], forecast) for number in people]
        return column(
            heading(title, 3, "accent"),
            self._people.turner(len(self.draft.ours), by_keys=False),
            lines,
            id="Our people",
            gap=4,
        )

    def _squad_button(self, compartment: int) -> Node | None:
        squad = self.draft.ours_in(compartment)
        if len(squad) < 2:
            return None
        name = self.inside.rooms[compartment].name
        label = f"Pick all {len(squad)} in the {name}"
        chosen = self.draft.picked.issuperset(squad)
        return button(f"Pick: {name}", label, partial(self.draft.pick, squad), chosen=chosen)

    def _line_of(self, number: int, deed: Deed, forecast: Forecast) -> Node:
        """Someone who alone is picked is described in full, with the roll that they need."""
        person = self.inside.people[number]
        about = [sentence(state_of(self.fight, person))] if person.hurt else []
        about.append(sentence(prospect_in_words(forecast, number)))
        if danger := forecast.danger_to(number):
            about.append(f"Risks a hit: {danger:.0%}.")
        if self.draft.picked == {number} or number == self.acting:
            turn = forecast.prospects[number].turn
            if turn and turn.act and turn.act.odds:
                about.append(sentence(str(turn.act.odds)))
            about.append(describe(self.fight, person))
        label = f"{person.name}: {deed_in_words(self.inside, deed)}"
        pick = partial(self.draft.pick, [number])
        return self._person_button(
            f"Pick {number + 1}", number, label, " ".join(about), pick, number in self.draft.picked
        )


def _explained(order: Node) -> Node:
    """An order that is seldom given has its meaning beside it."""
    return row(column(order, width=170), text(order.tip, "dim", grow=1, width=150), wrap=True)
