"""The scenario editor: ships, terrain, objectives and house rules."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from game.captains import HUMAN
from game.content.catalogue import AnyScenario, load_ship, name_of_file, own_folder, ship_files
from game.content.copying import retitled
from game.content.reading import Place, read_text
from game.content.scenario_draft import ScenarioDraft
from game.drawing.rect import Point
from game.engine.objectives import AGAINST_ENEMIES
from game.engine.view import Onlooker
from game.fleet.hangar import name_of, unused_ship_file
from game.fleet.skirmish import SIDES
from game.play.battle import Battle
from game.screens import forms
from game.screens.app import App
from game.screens.battle.result import Onward, ResultPanel
from game.screens.battle.screen import BattleScreen
from game.screens.dialogs import Option, Picker
from game.screens.stage.mode import Mode
from game.screens.stage.modes import open_mode
from game.screens.workshop.editor import Editor
from game.screens.workshop.form import PLACE, Form
from game.screens.workshop.ship import ShipEditor
from game.space.hexes import FACINGS
from game.ui.easel import Easel, Spot
from game.ui.nodes import Node
from game.ui.parts import labelled
from game.ui.room import Room
from game.ui.widgets import Child, button, restyled, row, text
from game.words import listed

_FEATURES = ("asteroid", "dust", "planet", "station")


def _opening_of(scenario: AnyScenario) -> Mode[Any]:
    """Return a mode that shows the opening board, with reinforcements where they will arrive."""
    sides = [replace(side, ships=[replace(entry, arrives=1) for entry in side.ships]) for side in scenario.sides]
    return open_mode(scenario.rules, Battle(replace(scenario, sides=sides), begin=False).account(Onlooker.PUBLIC))


class ScenarioEditor(Editor):
    draft: ScenarioDraft

    def __init__(self, app: App, text: str, path: Path) -> None:
        super().__init__(app, ScenarioDraft(text, path))
        self.form = Form(app, self.draft)
        self._shown = self.draft.value
        self._mode = _opening_of(self._shown)
        self._placing: tuple[Place, AnyScenario] | None = None  # a position to set, and the draft that it is in
        self._making: ShipEditor | None = None
        self.refresh()

    @property
    def mode(self) -> Mode[Any]:
        """It follows the draft, and keeps its view and its selected ship."""
        if self._shown is not self.draft.value:
            earlier = self._mode
            self._shown = self.draft.value
            self._mode = _opening_of(self._shown)
            self._mode.select(min(earlier.selected, len(self._shown.entries()) - 1))
            if earlier.name == self._mode.name:
                self._mode.keep_view_of(earlier)
        return self._mode

    def refresh(self) -> None:
        rules = self.draft.value.rules
        self._files = ship_files(rules, self.draft.path.parent)
        self._titles = {name: name_of(load_ship(path, rules)) for name, path in self._files.items()}
        made = self._making
        self._making = None
        if made and made.draft.saved:
            name = name_of_file(made.draft.path, made.draft.value.rules)
            self.draft.enter((*self.draft.place_of_ship(self.mode.selected), "class"), name)
            self.app.notify(f"This ship's class is now {made.title}.")

    def update(self, seconds: float) -> bool:
        moving = self.mode.scene.update(seconds, [])
        return super().update(seconds) or moving

    def actions(self) -> Child:
        return button("Test play", "Test play", self._test)

    def _test(self) -> None:
        players = [HUMAN, *["captain"] * (len(self.draft.value.sides) - 1)]
        self.app.open(_TestPlay(self.app, Battle(self.draft.value, players=players)))

    # The board

    @property
    def placing(self) -> Place | None:
        """The position that a click on the board would set. Any edit puts an end to that."""
        return self._placing[0] if self._placing and self._placing[1] is self.draft.value else None

    def turn_to(self, page: str) -> None:
        super().turn_to(page)
        self._placing = None

    def _let_a_click_set(self, position: Place) -> None:
        self._placing = position, self.draft.value

    def _place(self, position: Place, point: Point, key: str = "position") -> None:
        self._placing = None
        figures = self.mode.figures_at(point, key)
        self.draft.enter(position, figures if isinstance(figures, int) else list(figures))

    def _drop(self, index: int, key: str, point: Point) -> None:
        self.mode.select(index)
        self._place((*self.draft.place_of_ship(index), key), point, key)

    def _lay_spots(self, easel: Easel) -> None:
        if self.placing:
            easel.spot(Spot(easel.area, "placing", click=partial(self._place, self.placing)))
        else:
            self.mode.lay_handles(easel, self._drop)

    def picture(self, room: Room) -> Child:
        mode = self.mode
        mode.overlays = [self._lay_spots]
        if self.placing:
            hint = f"{room.click.capitalize()} where it goes, or set its place in the form."
        elif self.draft.on_a_map:
            hint = "Drag a ship or its marker."
        else:
            hint = f"{room.click.capitalize()} a ship to edit it."
        return text(hint, "accent" if self.placing else "dim", live=True), restyled(mode.view(room, None), height=240)

    def pages(self) -> dict[str, Callable[[], Child]]:
        terrain = {"Terrain": self._terrain} if self.draft.on_a_map else {}
        return {"Ships": self._ships, **terrain, "Objectives": self._objectives, "Rules": self._rules}

    # Ships

    def _add_ship(self, add: Callable[[int], int]) -> None:
        index = add(self.mode.selected)
        self.mode.select(index)
        self._let_a_click_set((*self.draft.place_of_ship(index), "position"))

    def _make_ship(self, source: Path) -> None:
        if source.parent == own_folder():
            self._making = ShipEditor(self.app, read_text(source), source)
        else:
            path = unused_ship_file(f"my-{source.stem}", self.draft.value.rules, self.draft.path.parent)
            self._making = ShipEditor(self.app, retitled(read_text(source)), path)
        self.app.open(self._making)

    def _class(self, index: int) -> Node:
        draft = self.draft
        now = draft.class_of(index)
        classes = draft.value.classes
        written = draft.get(("classes",), {})
        titles = self._titles | {name: design.title for name, design in classes.items() if name in written}
        titles[now] = name_of(classes[draft.value.entries()[index][1].ship_class])
        names = sorted(titles, key=lambda name: titles[name].casefold())
        choose = partial(draft.enter, (*draft.place_of_ship(index), "class"))
        return forms.one_of(self.app, "Class", now, names, choose, lambda name: (titles[name], self._home_of(name)))

    def _home_of(self, name: str) -> str:
        """It tells the player's own classes from built-in ones of the same title."""
        file = self._files.get(name)
        return f"Yours, in {file.name}" if file and file.parent == self.draft.path.parent else ""

    def _ships(self) -> Child:
        draft = self.draft
        form = self.form
        entries = draft.value.entries()
        index = self.mode.selected
        side, _ = entries[index]
        ship = self.mode.board.ships[index]
        place = draft.place_of_ship(index)
        new_side = next((name for name in SIDES if name not in draft.value.side_names), "")
        add_side = partial(self._add_ship, partial(draft.add_side, new_side))
        source = self._files.get(draft.class_of(index))
        make = partial(self._make_ship, source) if source else None
        return (
            row(
                button("Add a ship", "Add a ship", partial(self._add_ship, draft.add_ship)),
                button("Add a side", "Add a side", add_side if len(draft.value.sides) < len(SIDES) else None),
                button(
                    "Remove ship", "Remove this ship", partial(draft.remove_ship, index) if len(entries) > 1 else None
                ),
                wrap=True,
            ),
            form.numbered("Ship", [entry.name for _, entry in entries], index, self.mode.select),
            form.lines(place, "name"),
            form.line("Side", ("sides", side, "name")),
            self._class(index),
            button("Make a ship from this class", "Make a ship from this class", make),
            form.pick("Facing", (*place, "facing"), FACINGS)
            if draft.on_a_map
            else form.number("Space", (*place, "position"), usual=ship.space),
            form.lines(place, but=("name", "class", "facing", "arrives", "crew")),
            form.line("Arrives on turn", (*place, "arrives")),
            self._crew(place, ship.design.crew) if draft.on_a_map else None,
        )

    def _crew(self, ship: Place, usual: Struct) -> Child:
        levels = asdict(usual).items()
        return [self.form.number(f"Crew {key.replace('_', ' ')}", (*ship, "crew", key), level) for key, level in levels]

    # Terrain, objectives and rules

    def _add_feature(self, kind: str) -> None:
        feature = self.form.add(("terrain",), {"kind": kind, "position": self.draft.vacant_hex((0, 0))})
        self._let_a_click_set((*feature, "position"))

    def _terrain(self) -> Child:
        adders = [
            button(f"Add {kind}", f"+ {kind.capitalize()}", partial(self._add_feature, kind), spoken=f"Add {kind}")
            for kind in _FEATURES
        ]
        names = [feature.title for feature in self.draft.value_at(("terrain",))]
        return row(adders, wrap=True), self.form.items("feature", ("terrain",), names, self._feature)

    def _feature(self, place: Place) -> Child:
        move = button("Move", "Move it on the map", partial(self._let_a_click_set, (*place, "position")))
        return self.form.lines(place, but=["kind"]), move

    def _objectives(self) -> Child:
        """They are those of the selected ship's side."""
        scenario = self.draft.value
        side, _ = scenario.entries()[self.mode.selected]
        place = "sides", side, "objectives"
        first_ships = {each.name: self.draft.first_ship_of(n) for n, each in enumerate(scenario.sides) if each.ships}
        name = scenario.sides[side].name
        goals = [goal.text for goal in self.mode.board.goals if goal.side == side]
        return (
            forms.one_of(self.app, "Side", name, list(first_ships), lambda name: self.mode.select(first_ships[name])),
            row(button("Add an objective", "Add an objective", partial(self.form.add, place, {"kind": "survive"}))),
            self.form.items("objective", place, goals, self._objective),
        )

    def _add_place(self, places: Place) -> None:
        self._let_a_click_set(self.form.add(places, self.draft.vacant_hex((0, 0))))

    def _which_ships(self, place: Place) -> Node:
        """Each ship that is picked joins those that an objective names, or leaves them."""
        draft = self.draft
        objective = draft.value_at(place)
        usual = "All of the enemy's" if objective.kind in AGAINST_ENEMIES else "All of this side's"

        def open_list() -> None:
            options = [Option(usual, "", partial(draft.enter, (*place, "ships"), None), not objective.ships)]
            for side, entry in draft.value.entries():
                pick = partial(draft.name_or_drop_ship, place, entry.name)
                options.append(Option(entry.name, draft.value.side_names[side], pick, entry.name in objective.ships))
            self.app.open(Picker(self.app, "Name a ship, or drop one", options))

        now = listed(objective.ships) if objective.ships else usual
        label = "Which ships"
        return labelled(label, button(label, now, open_list, text(now, grow=1), text("…"), spoken=f"{label}: {now}"))

    def _objective(self, place: Place) -> Child:
        form = self.form
        objective = self.draft.value_at(place)
        places = *place, "places"
        aim = partial(self.draft.enter, (*place, "target"))
        return (
            form.pick("Kind", (*place, "kind"), self.draft.kinds_for(objective)),
            self._which_ships(place),
            forms.one_of(self.app, "Target", objective.target, self.draft.targets(), aim, lambda name: (name, ""))
            if objective.target
            else None,
            form.number_or("all", "How many ships", (*place, "count")),
            form.number_or("any", "By turn", (*place, "by_turn")),
            form.lines(place, "points"),
            row(button("Add a place", "Add a place", partial(self._add_place, places)))
            if self.draft.on_a_map
            else None,
            form.items("place", places, [f"At {q}, {r}" for q, r in objective.places], partial(form.numbers, PLACE)),
        )

    def _rules(self) -> Child:
        return (
            self.form.lines((), but=("hex_metres", "turn_seconds")),
            self.form.pick("Aggressor", ("aggressor",), [None, *self.draft.value.side_names]),
            self.form.number_or("none", "Boundary", ("boundary",)) if self.draft.on_a_map else None,
        )


class _TestPlay(BattleScreen):
    """Every way out of it leads back to the editor."""

    recorded = False

    def conclude(self) -> None:
        """A test play does not count towards the player's progress."""

    def make_result_panel(self) -> ResultPanel:
        return ResultPanel(self.battle, [Onward("Back to the editor", self.app.close)])

    def corner(self, room: Room) -> Child:
        return button("Leave", "Back to the editor", self.app.close, key="Esc")
