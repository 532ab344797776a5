"""Choosing a scenario, and who plays each side."""

from functools import partial
from pathlib import Path
from typing import Any

import tomlkit
from msgspec.structs import replace

from game.captains import GUEST, HUMAN
from game.content.catalogue import AnyScenario, leg_of, load_scenario, name_of_built_in, own_folder, scenarios_for
from game.content.reading import read_text
from game.drawing.rect import Rect
from game.drawing.sprites import draw_badge
from game.folders import SCENARIOS
from game.play.battle import Battle
from game.play.progress import Progress, load_progress
from game.rules import RULE_SETS
from game.saving import unused_name
from game.screens.app import App
from game.screens.controls import Controls, DrawnScreen, Row, Spot, Style, draw_print_button
from game.screens.glossary import about_rules
from game.screens.preview import Preview
from game.screens.seats import draw_seat
from game.screens.workshop.scenario import ScenarioEditor

LIST = 210


def _with_built_in_classes(text: str, rules: str) -> str:
    """A built-in scenario's text, such that it names the same classes in the player's own folder."""
    document: Any = tomlkit.parse(text)
    for side in document["sides"]:
        for ship in side.get("ships", ()):
            if ship["class"] not in document.get("classes", ()):
                ship["class"] = name_of_built_in(str(ship["class"]), rules, own_folder())
    return tomlkit.dumps(document)


class SetUp(DrawnScreen):
    def __init__(self, app: App, rules: str, dropped: Path | None = None, hosting: bool = False) -> None:
        """With `hosting`, the other sides begin as guests."""
        super().__init__(app)
        self.hosting = hosting
        self._copy: Path | None = None  # that the editor is making of a built-in scenario
        self._show_rules(rules, dropped)

    def _show_rules(self, rules: str, dropped: Path | None = None) -> None:
        self.rules = rules
        self.dropped = dropped
        self._read_list()
        self.choose(self.paths.index(dropped) if dropped else 0)

    def refresh(self) -> None:
        """The scenario that was chosen stays so, or a copy just saved of it, with its seats and its options."""
        path = self._copy if self._copy and self._copy.exists() else self.paths[self.number]
        self._copy = None
        as_listed = self.scenarios[self.number]
        self._read_list()
        self.number: int = self.paths.index(path) if path in self.paths else 0
        now = self.scenarios[self.number]
        if path not in self.paths or len(now.sides) != len(self.players):
            chosen = self.players, self.real_dice
            self.choose(self.number)
            self.seat(*chosen)
        elif now != as_listed:
            self.scenario: AnyScenario = now
            self.preview: Preview = Preview(now, self.players)

    def _read_list(self) -> None:
        found, troubles = scenarios_for(self.rules)
        if self.dropped and self.dropped not in found:
            found = {self.dropped: load_scenario(self.dropped)} | found
        self.paths: list[Path] = list(found)
        self.scenarios: list[AnyScenario] = list(found.values())
        self.best = (load_progress() or Progress()).best
        if troubles:
            self.app.notify(troubles[0])

    def edit(self) -> None:
        """A built-in scenario is edited as a copy in the player's own folder."""
        source = self.paths[self.number]
        path = unused_name(own_folder(), f"my-{source.stem}") if source.parent == SCENARIOS else source
        text = read_text(source) if path == source else _with_built_in_classes(read_text(source), self.rules)
        self.app.open(editor := ScenarioEditor(self.app, text, path))
        if path != source:
            self._copy = path
            editor.draft.set(("title",), f"My {self.scenario.title.lower()}")

    def choose(self, number: int) -> None:
        self.number = number % len(self.scenarios)
        self.scenario = self.scenarios[self.number]
        opponent = "captain" if self.scenario.title in self.best else "cadet"
        self.players: list[str] = [HUMAN, *(GUEST if self.hosting else opponent for _ in self.scenario.sides[1:])]
        self.real_dice: set[int] = set()
        self.preview = Preview(self.scenario, self.players)

    def seat(self, players: list[str], real_dice: set[int]) -> None:
        """Take over the choices that were made elsewhere, for as many sides as the scenario has."""
        sides = len(self.players)
        self.players = [*players, *self.players[len(players) :]][:sides]
        self.real_dice = real_dice & set(range(sides))
        self.preview = Preview(self.scenario, self.players)

    def update(self, seconds: float) -> bool:
        return self.preview.update(seconds)

    def start(self) -> None:
        battle = Battle(self.scenario, players=self.players, real_dice=self.real_dice)
        self.app.start(battle)

    def draw(self, ui: Controls) -> None:
        theme = ui.theme
        page = ui.page(1360, 860)
        ui.box(ui.area, theme.ground)
        ui.text("Choose a battle", page.topleft, 24, face="bold")
        top = self._draw_rule_sets(ui, page.x, page.y + 48)
        self._draw_list(ui, Rect(page.x, top, LIST, page.bottom - top))
        body = Rect(page.x + LIST + 28, page.y, page.w - LIST - 28, page.h)
        seats = body.bottom - 54 - 38 * len(self.players)
        picture = self.preview.draw(ui, Rect.at(body.topleft, (body.w, seats - body.y - 12)))
        if leg := leg_of(self.paths[self.number]):
            ui.text(str(leg), (body.right, body.y + 10), 14, theme.dim, anchor="topright")
        for number, (side_name, best) in enumerate(self.best.get(self.scenario.title, {}).items()):
            ui.tag(
                f"{best}, as {side_name}", (picture.x + 6, picture.y + 6 + 24 * number), theme.accent, anchor="topleft"
            )
        for side in range(len(self.players)):
            self._draw_seat(ui, Row(Rect(body.x, seats + 38 * side, body.w, 32)), side)
        foot = Row(Rect(body.x, body.bottom - 42, body.w, 42))
        ui.button(
            foot.take_last(180),
            "Host" if GUEST in self.players else "Start",
            self.start,
            key="Enter",
            style="primary",
            size=17,
            name="Start",
        )
        ui.button(foot.take_last(110), "Back", self.app.close, key="Esc")
        ui.button(foot.take_last(110), "Edit", self.edit, tip="Make your own scenario from this one.")
        draw_print_button(ui, foot.take_last(90), self.app.exports, self.scenario)
        for option, (label, tip) in self.preview.mode.options.items():
            on = getattr(self.scenario, option)
            place = foot.take(ui.measure(f"{label}: off")[0] + 28).inflate(0, -8)
            toggle = partial(self._set_option, option, not on)
            ui.button(
                place,
                f"{label}: {'on' if on else 'off'}",
                toggle,
                tip=tip,
                style="chosen" if on else "plain",
                name=label,
            )

    def _set_option(self, option: str, value: bool) -> None:
        self.scenario = replace(self.scenario, **{option: value})
        self.preview = Preview(self.scenario, self.players)

    def _draw_rule_sets(self, ui: Controls, left: float, top: float) -> float:
        """Return where the list begins."""
        for number, name in enumerate(RULE_SETS):
            label, about = about_rules(name)
            row, column = divmod(number + 1, 2)
            place = Rect(left + column * (LIST / 2 + 2), top + 29 * row, LIST / 2 - 2, 26)
            style: Style = "chosen" if name == self.rules else "plain"
            ui.button(place, label, partial(self._show_rules, name), tip=about, style=style, size=13)
        ui.text("Rules", (left + 2, top + 13), 13, ui.theme.dim, anchor="midleft")
        return place.bottom + 12

    def _draw_list(self, ui: Controls, rect: Rect) -> None:
        pitch = max(24, min(40, rect.h / len(self.scenarios)))
        rows = int(rect.h / pitch + 0.01)
        first = max(0, min(self.number - rows // 2, len(self.scenarios) - rows))
        ui.spot(Spot(rect, wheel=lambda notches: self.choose(self.number - round(notches))))
        for number, scenario in list(enumerate(self.scenarios))[first : first + rows]:
            style: Style = "chosen" if number == self.number else "plain"
            place = Rect(rect.x, rect.y + pitch * (number - first), rect.w, pitch - 3)
            label = scenario.title if self.paths[number].parent == SCENARIOS else f"Yours: {scenario.title}"
            ui.button(place, label, partial(self.choose, number), style=style, size=13, name=scenario.title)
            if scenario.title in self.best:
                ui.circle((place.right - 14, place.centery), 4, ui.theme.accent)
        ui.keys["↑"] = partial(self.choose, self.number - 1)
        ui.keys["↓"] = partial(self.choose, self.number + 1)

    def _draw_seat(self, ui: Controls, row: Row, side: int) -> None:
        sides = self.scenario.sides
        place = row.take(24)
        if sides[side].ships:
            draw_badge(ui, place.center, sum(len(each.ships) for each in sides[:side]), side, 10)
        draw_seat(ui, row, self.scenario.rules, side, sides[side].name, self.players, self.real_dice)
