"""The scenario editor: ships, terrain, objectives and house rules."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.content.catalogue import name_of_file, own_folder, scenario_from, ship_files
from game.content.draft import Draft
from game.content.reading import Place, read_text
from game.drawing.canvas import Point
from game.drawing.rect import Rect
from game.engine.board import Decision
from game.engine.ruleset import PlayedOn
from game.engine.view import Onlooker
from game.fleet.skirmish import SIDES
from game.play.battle import Battle
from game.rules import rules_called
from game.saving import unused_name
from game.screens.app import App
from game.screens.battle.result import Onward, Outcome
from game.screens.battle.screen import BattleScreen
from game.screens.controls import Action, Controls, Row
from game.screens.stage.mode import Mode, Prompt
from game.screens.stage.modes import open_mode
from game.screens.workshop.editor import Editor
from game.screens.workshop.form import Form
from game.screens.workshop.ship import ShipEditor
from game.space.hexes import FACINGS, length
from game.ui.easel import Easel
from game.ui.room import Room
from game.ui.widgets import Child, button

_KINDS = ("destroy", "disable", "capture", "escape", "survive")


class ScenarioEditor(Editor):
    def __init__(self, app: App, text: str, path: Path) -> None:
        super().__init__(app, Draft(text, path, scenario_from))
        self.placing: Action | None = None  # what the next click on the map places
        self.clicked: Any = None
        self._handles = _Handles(self)
        self._making: ShipEditor | None = None
        self._shown = self.draft.value
        self.mode = self._open_mode()
        self.refresh()

    def refresh(self) -> None:
        self.files = ship_files(self.draft.value.rules, self.draft.path.parent)
        made = self._making
        self._making = None
        if made and made.draft.saved:
            name = name_of_file(made.draft.path, made.draft.value.rules)
            self.draft.set((*self.ship_place(self.mode.selected), "class"), name)
            self.app.notify(f"This ship is now a {made.draft.path.stem}.")

    def _open_mode(self) -> Mode[Any]:
        """A mode that shows the draft's opening board, with reinforcements where they will arrive."""
        scenario = self.draft.value
        sides = [replace(side, ships=[replace(each, arrives=1) for each in side.ships]) for side in scenario.sides]
        return open_mode(scenario.rules, Battle(replace(scenario, sides=sides), begin=False).account(Onlooker.PUBLIC))

    @property
    def on_a_map(self) -> bool:
        return rules_called(self.draft.value.rules).played_on is PlayedOn.HEXES

    def ship_place(self, index: int) -> Place:
        side = self.draft.value.entries()[index][0]
        return "sides", side, "ships", index - sum(len(each.ships) for each in self.draft.value.sides[:side])

    def where(self, point: Point, key: str = "position") -> Any:
        figures = self.mode.figures_at(point, key)
        return figures if isinstance(figures, int) else list(figures)

    def draw_picture(self, ui: Controls, rect: Rect) -> None:
        if self._shown is not self.draft.value:
            self.placing = None  # it was meant for the draft as it stood
            old = self.mode
            self._shown = self.draft.value
            self.mode = self._open_mode()
            self.mode.selected = min(old.selected, len(self.mode.board.ships) - 1)
            if old.name == self.mode.name:
                self.mode.keep_view_of(old)
        self.mode.draw(ui, rect, self._handles)
        ui.tools(Row(Rect(rect.x, rect.bottom - 36, rect.w - 8, 28)), self.mode.tools(Room(*ui.area.size)))
        line = "Drag a ship or its marker." if self.on_a_map else "Click a ship to edit it."
        if self.placing:
            line = "Click where it goes."
        ui.tag(line, (rect.x + 10, rect.bottom - 10), ui.theme.accent, 13, "bottomleft")

    def update(self, seconds: float) -> bool:
        moving = self.mode.scene.update(seconds, [])
        return super().update(seconds) or moving

    def actions(self) -> dict[str, Action]:
        return {"Test play": self._test}

    def _test(self) -> None:
        players = ["human", *["captain"] * (len(self.draft.value.sides) - 1)]
        self.app.open(_Trial(self.app, Battle(self.draft.value, players=players)))

    def pages(self) -> dict[str, Callable[[Form], None]]:
        terrain = {"Terrain": self._fill_terrain} if self.on_a_map else {}
        return {"Ships": self._fill_ships, **terrain, "Objectives": self._fill_objectives, "Rules": self._fill_rules}

    def _place(self, action: Action) -> Action:
        return partial(setattr, self, "placing", action)

    def _add_ship(self, side: int, kind: str) -> None:
        scenario = self.draft.value
        ship = {"name": f"Ship {len(self.draft.value.entries()) + 1}", "class": kind, "position": self.clicked}
        if side < len(scenario.sides):
            self.draft.set(("sides", side, "ships", len(scenario.sides[side].ships)), ship)
        else:
            self.draft.set(
                ("sides", side),
                {"name": next(name for name in SIDES if name not in scenario.side_names), "ships": [ship]},
            )
        self.mode.selected = sum(len(each.ships) for each in self.draft.value.sides[: side + 1]) - 1

    def _fill_ships(self, form: Form) -> None:
        scenario = self.draft.value
        index = self.mode.selected
        side, entry = scenario.entries()[index]
        place = self.ship_place(index)
        files = self.files
        count = len(scenario.entries())
        form.one_in("Ship", index, count, self.mode.select)
        form.words("Name", (*place, "name"), entry.name)
        form.words("Side", ("sides", side, "name"), scenario.sides[side].name)
        form.pick(
            "Class",
            (*place, "class"),
            entry.ship_class,
            list(dict.fromkeys([*files, *self.draft.get(("classes",), ())])),
        )
        if self.on_a_map:
            form.pick("Facing", (*place, "facing"), entry.facing, FACINGS)
            form.figures(("Place, to SE", "Place, to S"), (*place, "position"), entry.position)
            form.figures(("Speed, to SE", "Speed, to S"), (*place, "velocity"), entry.velocity)
            crew = self.mode.board.ships[index].design.crew
            for skill in crew.__struct_fields__:
                now = entry.crew.get(skill, getattr(crew, skill))
                form.number(skill.replace("_", " ").capitalize(), (*place, "crew", skill), now)
        else:
            form.number("Space", (*place, "position"), self.mode.board.ships[index].space)
        form.number("Arrives on turn", (*place, "arrives"), entry.arrives)
        form.fields(place, entry, but=("name", "class", "facing", "arrives"))
        alone = len(scenario.sides[side].ships) == 1
        form.buttons(
            {
                "Add a ship": self._place(partial(self._add_ship, side, entry.ship_class)),
                "Add a side": self._place(partial(self._add_ship, len(scenario.sides), entry.ship_class))
                if len(scenario.sides) < len(SIDES)
                else None,
                "Remove": partial(self.draft.set, place[:2] if alone else place, None) if count > 1 else None,
            }
        )
        source = files.get(entry.ship_class)
        form.buttons({"Make a ship from this class": partial(self._make_ship, source) if source else None})

    def _make_ship(self, source: Path) -> None:
        path = source if source.parent == own_folder() else unused_name(self.draft.path.parent, f"my-{source.stem}")
        self._making = editor = ShipEditor(self.app, read_text(source), path)
        if path != source:
            editor.draft.set(("title",), f"My {editor.draft.value.title.lower()}"[:60])
        self.app.open(editor)

    def _fill_terrain(self, form: Form) -> None:
        terrain = self.draft.value.terrain

        def add(kind: str) -> None:
            self.add_item(("terrain",), len(terrain), {"kind": kind, "position": self.clicked})

        form.buttons(
            {kind.capitalize(): self._place(partial(add, kind)) for kind in ("asteroid", "station", "dust", "planet")}
        )
        if (item := self.open_item(form, "feature", ("terrain",), len(terrain), None)) is not None:
            feature = terrain[item]
            place = ("terrain", item)
            form.heading(f"{feature.kind.capitalize()} at {feature.position}")
            form.fields(place, feature, but=("kind",))
            form.figures(("Drift, to SE", "Drift, to S"), (*place, "velocity"), feature.velocity)
            form.buttons({"Move": self._place(lambda: self.draft.set((*place, "position"), self.clicked))})

    def _fill_objectives(self, form: Form) -> None:
        scenario = self.draft.value
        side = scenario.entries()[self.mode.selected][0]
        listed = scenario.sides[side].objectives
        place = ("sides", side, "objectives")
        form.heading(f"Objectives of {scenario.sides[side].name}, whose ship is picked")
        if (item := self.open_item(form, "objective", place, len(listed), {"kind": "survive"})) is not None:
            objective = listed[item]
            here = (*place, item)
            kinds = [
                kind
                for kind in _KINDS
                if kind != "escape" or not self.on_a_map or objective.places or scenario.boundary
            ]
            if objective.places:
                kinds += ["gates", "visit"]
            form.pick("Kind", (*here, "kind"), objective.kind, kinds)
            form.number("How many ships", (*here, "count"), objective.count, none_below=1)
            form.number("By turn", (*here, "by_turn"), objective.by_turn, none_below=1)
            form.number("Points", (*here, "points"), objective.points)
            if self.on_a_map:
                form.buttons(
                    {
                        "Add a place": self._place(
                            lambda: self.draft.set((*here, "places"), [*map(list, objective.places), self.clicked])
                        )
                    }
                )

    def _fill_rules(self, form: Form) -> None:
        scenario = self.draft.value
        form.fields((), scenario)
        form.pick("Aggressor", ("aggressor",), scenario.aggressor, [None, *scenario.side_names])
        if self.on_a_map:
            least = max(1, *(length(*entry.position) for _, entry in scenario.entries()))
            form.number("Boundary", ("boundary",), scenario.boundary, 2, none_below=least)


class _Trial(BattleScreen):
    """Every way out of a test play leads back to the editor."""

    recorded = False

    def conclude(self) -> None:
        """A test play does not count towards the player's progress."""

    def make_outcome(self) -> Outcome:
        return Outcome(self.battle, [Onward("Back to the editor", self.app.close)])

    def corner(self, room: Room) -> Child:
        return button("Leave", "Back to the editor", self.app.close, key="Esc")


class _Handles(Prompt):
    """What the pointer does on the editor's board."""

    def __init__(self, editor: ScenarioEditor) -> None:
        super().__init__(Decision("edit", 0, 0, "", ()), lambda order: None)
        self.editor = editor

    def click(self, point: Point) -> bool:
        editor = self.editor
        placing = self.editor.placing
        editor.placing = None
        editor.clicked = editor.where(point)
        if placing:
            placing()
        return placing is not None

    def _drop(self, index: int, key: str, point: Point) -> None:
        self.editor.mode.select(index)
        self.editor.draft.set((*self.editor.ship_place(index), key), self.editor.where(point, key))

    def draw_over(self, ui: Easel) -> None:
        if not self.editor.placing:
            self.editor.mode.lay_handles(ui, self._drop)
