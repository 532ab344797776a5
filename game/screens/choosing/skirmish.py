"""The skirmish builder: choose the fleets, see their points and odds, and play."""

from copy import deepcopy
from functools import partial
from pathlib import Path

import tomlkit

from game.captains import GUEST, HUMAN
from game.content.catalogue import is_one_ship, own_folder
from game.content.pirates import pirates
from game.errors import Refusal
from game.fleet.builder import Builder
from game.fleet.hangar import name_of
from game.fleet.skirmish import CREWS, MOST_BOARDERS, MOST_IN_A_FLEET, SIDES, objectives, terrains
from game.play.battle import Battle
from game.play.estimate import stand_ins
from game.rules import RULE_SETS
from game.saving import unused_name
from game.screens import forms
from game.screens.app import App, Screen
from game.screens.choosing.setup import SetUp
from game.screens.dialogs import Option, Picker
from game.screens.exports import print_kit_button
from game.screens.glossary import about_rules, player_label
from game.screens.pictures import class_picture
from game.screens.preview import Preview
from game.screens.seats import Seats
from game.screens.workshop.scenario import ScenarioEditor
from game.ui.nodes import Node
from game.ui.parts import Folds, choice, labelled, panes
from game.ui.room import Room
from game.ui.widgets import Child, button, column, entry, meter, row, text
from game.words import plural

_BLANK = "Choose the fleets, or let the dice. Each ship's points are in brackets."
_NO_RED = "Red has no ships yet."


class SkirmishBuilder(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.builder = Builder(app.notify)
        self.seats = Seats([HUMAN, "captain"])
        self._preview = Preview(self.builder.scenario, self.seats.players)
        self._fleets = Folds(0)
        self._editing: Path | None = None

    @property
    def preview(self) -> Preview:
        """It follows the builder, and so does the number of players."""
        scenario = self.builder.scenario
        if self._preview.scenario is not scenario:
            if self.builder.skirmish.lacks_red:  # whose player keeps the seat
                self._preview = Preview(scenario, self.seats.players[:1])
            else:
                self.seats.keep_to(scenario, "captain")
                self._preview = Preview(scenario, self.seats.players)
        return self._preview

    def refresh(self) -> None:
        """A skirmish that was saved in the editor is a scenario now, and is shown among them."""
        path = self._editing
        self._editing = None
        if path and path.exists():
            self.app.switch_to(set_up := SetUp(self.app, path))
            set_up.take_seats(deepcopy(self.seats))
        else:
            self.builder.follow_the_hangar()

    def seat_guests(self) -> None:
        self.seats.players[1:] = [GUEST] * (len(self.seats.players) - 1)

    def meet_strangers_with(self, rules: str, ship: Path) -> None:
        self.builder.meet_with(rules, ship)

    def update(self, seconds: float) -> bool:
        """Evening up has the workers to itself."""
        if self.builder.evening:
            return self.builder.update(stand_ins(self.preview.players))
        return not self.builder.skirmish.lacks_red and self.preview.update(seconds)

    def _meet_a_pirate(self) -> None:
        self.app.notify("")
        self.builder.meet_a_pirate()
        self._fleets.opened = 1

    def _meet_nobody(self) -> None:
        self.app.notify("")
        self.builder.meet_nobody()
        self._fleets.opened = 1

    def _meet(self, typed: str) -> None:
        number = typed.strip()
        if not number.isdecimal():
            raise Refusal("An encounter's number is a whole number of up to nine digits.")
        self.builder.meet(int(number))

    def _add_side(self) -> None:
        self.builder.add_side()
        self._fleets.opened = len(self.builder.skirmish.forces) - 1

    def _edit(self) -> None:
        self._editing = path = unused_name(own_folder(), "skirmish")
        self.app.open(ScenarioEditor(self.app, tomlkit.dumps(self.builder.skirmish.data()), path))

    def _start(self) -> None:
        self.app.start(Battle(self.preview.scenario, players=self.seats.players, real_dice=self.seats.real_dice))

    def view(self, room: Room) -> Node:
        builder = self.builder
        preview = self.preview
        fleets = [self._fleet(side, points) for side, points in enumerate(builder.points)]
        waiting = _NO_RED if builder.skirmish.lacks_red else ""
        add = self._add_side if len(fleets) < len(SIDES) else None
        add_side = button("Add a side", "Add a side", add, barred=waiting)
        verb = "Host" if GUEST in self.seats.players else "Start"
        share = preview.estimate.first_sides_share
        odds = "odds unknown" if share is None else f"Blue wins {share:.0%}"
        foot = (
            button("Undo", "Undo", builder.undo if builder.can_undo else None, key="Backspace"),
            button("Edit", "Edit", self._edit, tip="Move things about, and save it as a scenario."),
            button("Back", "Back", self.app.close, key="Esc"),
            button("Start", f"{verb}: {odds}", self._start, key="Enter", kind="primary", barred=waiting),
        )
        outlook = text(waiting, "dim") if waiting else preview.odds()
        main = preview.briefing(_BLANK), preview.picture(), preview.goals(), self._progress(), outlook
        panel = self._opponents(), fleets, self._match(), add_side, self.seats.dice(SIDES[: len(fleets)])
        print_kit = print_kit_button(self.app.exports, preview.scenario)
        return panes(room, preview.scenario.title, main, panel, foot=foot, beside=print_kit)

    def _progress(self) -> Node | None:
        evening = self.builder.evening
        if evening is None:
            return None
        fleets = plural(len(evening.tried), "fleet")
        words = f"Evening it up: {fleets} tried, in {plural(evening.spent.fought, 'battle')}"
        return column(text(words), meter(evening.progress), gap=4)

    def _opponents(self) -> Node:
        """Return the ways to get a fleet for Red."""
        builder = self.builder
        buttons = [button("Surprise me", "Surprise me", builder.meet, tip="Roll some strangers.", grow=1)]
        if pirates(builder.skirmish.rules).bands:
            tip = "Find a pirate who comes to board, and is a fair match for Blue."
            buttons.append(button("A fair pirate", "A fair pirate", self._meet_a_pirate, tip=tip, grow=1))
        tip = "Clear the other side, and choose its ships yourself."
        buttons.append(button("Empty side", "Empty side", self._meet_nobody, tip=tip, grow=1))
        return column(text("Whom does Blue meet?", "dim"), row(buttons, wrap=True), gap=4)

    def _match(self) -> Child:
        builder = self.builder
        skirmish = builder.skirmish
        rules = skirmish.rules
        one_of = partial(forms.one_of, self.app)
        lines = [one_of("Rules", rules, list(RULE_SETS), builder.choose_rules, about_rules)]
        if len(terrains(rules)) > 1:
            lines.append(one_of("Terrain", skirmish.terrain, terrains(rules), builder.choose_terrain))
        lines.append(one_of("Objective", skirmish.objective, objectives(rules), builder.choose_objective))
        number = entry("Encounter number", "Encounter number", "", self._meet, longest=9, numeric=True)
        buttons = []
        if builder.evening:
            buttons.append(button("Stop", "Stop", builder.stop_evening, spoken="Stop evening it up", grow=1))
        elif builder.given_up:
            tip = "Spend longer on the search for an even match."
            buttons.append(button("Keep looking", "Keep looking", builder.keep_looking, tip=tip, grow=1))
        else:
            barred = "Only a match of two sides can be evened up." if len(skirmish.forces) > 2 else ""
            if skirmish.lacks_red:
                barred = _NO_RED
            buttons.append(button("Even it up", "Even it up", builder.even_up, barred=barred, grow=1))
        if skirmish.peaceful is not None:
            fight = partial(builder.choose_objective, skirmish.objective)
            buttons.append(button("Make the strangers fight", "Make the strangers fight", fight, grow=1))
        return column(lines, labelled("Encounter number", number), row(buttons, wrap=True), gap=6)

    def _fleet(self, side: int, points: int) -> Node:
        builder = self.builder
        skirmish = builder.skirmish
        force = skirmish.forces[side]
        name = SIDES[side]
        about = (
            f"{player_label(self.seats.players[side])}, {plural(len(force.ships), 'ship')}, {plural(points, 'point')}"
        )
        add = partial(self._add_ship, side) if len(force.ships) < MOST_IN_A_FLEET else None
        remove = partial(builder.remove_side, side) if len(skirmish.forces) > 2 else None
        crews = {crew.capitalize(): crew for crew in CREWS}
        return self._fleets.fold(
            side,
            f"Fleet {name}",
            f"{name}: {about}",
            [self._ship(side, number) for number in range(len(force.ships))],
            row(button("Add a ship", "Add a ship", add), button("Remove side", "Remove this side", remove), wrap=True),
            row(text("Crew", "dim"), choice("Crew", crews, force.crew, partial(builder.choose_crew, side)), wrap=True),
            self._boarders(side),
            self.seats.line(skirmish.rules, side, name),
            content=[text(name, side, face="bold"), text(about, grow=1)],
        )

    def _add_ship(self, side: int) -> None:
        """An empty fleet has no ship to copy, so the player is asked for a class."""
        if self.builder.skirmish.forces[side].ships:
            self.builder.add_ship(side)
        else:
            self._choose_class(side, 0)

    def _boarders(self, side: int) -> Node | None:
        skirmish = self.builder.skirmish
        if not skirmish.takes_boarders(side):
            return None
        choose = partial(self.builder.choose_boarders, side)
        tip = "Marines aboard the first ship, with the crew's skill."
        return forms.figure("Boarders", skirmish.forces[side].boarders, choose, (0, MOST_BOARDERS), tip=tip)

    def _ship(self, side: int, number: int) -> Node:
        ships = self.builder.skirmish.forces[side].ships
        theme = self.app.theme
        label = self._label_of(ships[number], self.builder.skirmish.is_sister(side, number))
        art = class_picture(theme, self.builder.classes[ships[number]], 22, side)
        id = f"Ship {number + 1}"
        choose = partial(self._choose_class, side, number)
        remove = partial(self.builder.remove_ship, side, number) if len(ships) > 1 else None
        kind = row(
            button(id, label, choose, art, text(label, grow=1), text("…"), spoken=f"{id}: {label}", grow=1),
            button(f"Remove {id}", "–", remove, spoken=f"Remove {id}"),
            gap=4,
        )
        name = self.builder.skirmish.name_of_ship(side, number)
        naming = forms.words(f"Name {number + 1}", name, partial(self.builder.name_ship, side, number))
        return column(kind, naming, gap=4)

    def _label_of(self, name: str, is_sister: bool = False) -> str:
        design = self.builder.classes[name]
        called = name_of(design)
        if is_sister and is_one_ship(design):
            called = f"Sister of {called}"
        priced = f"{called} ({self.builder.rated.prices[name]})"
        return f"Yours: {priced}" if name in self.builder.skirmish.own else priced

    def _choose_class(self, side: int, number: int) -> None:
        """The player's own ships come first."""
        builder = self.builder
        skirmish = builder.skirmish
        now = None if side == 1 and skirmish.lacks_red else skirmish.forces[side].ships[number]
        names = sorted(builder.classes, key=lambda name: (name not in skirmish.own, self._label_of(name).casefold()))
        choose = partial(builder.choose_class, side, number)
        options = [
            Option(self._label_of(name), builder.classes[name].notes, partial(choose, name), name == now)
            for name in names
        ]
        self.app.open(Picker(self.app, f"{SIDES[side]}'s ship {number + 1}", options))
