"""The skirmish builder: choose the fleets, see their points and odds, and play."""

import random
from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from typing import Any

import tomlkit
from pygame import FRect

from game.battle import Battle
from game.captains import HUMAN
from game.content.catalogue import own_folder, ship_files
from game.content.encounter import roll_encounter
from game.content.points import points, ship_points
from game.content.skirmish import CREWS, MOST_IN_A_FLEET, OBJECTIVES, SIDES, TERRAINS, Force, Skirmish
from game.records.writing import unused_name
from game.window.app import App, Screen
from game.window.controls import Controls, Row
from game.window.estimate import Estimate
from game.window.modes import open_mode
from game.window.screens.battle import BattleScreen
from game.window.screens.seats import draw_seat
from game.window.workshop.form import PANEL, Rows
from game.window.workshop.scenario import ScenarioEditor

_RULES = {"Vector": "vector", "Range bands": "cepheus"}
_FIRST_FLEETS = {"vector": ("patrol-cruiser", "corsair"), "cepheus": ("corvette", "raider")}


class SkirmishBuilder(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.players: list[str] = []
        self._choose_rules("vector")

    def _choose_rules(self, rules: str) -> None:
        self._show(Skirmish(rules, [Force([name]) for name in _FIRST_FLEETS[rules]]))

    def _show(self, skirmish: Skirmish, side: int = 0) -> None:
        self.scenario, self.skirmish, self.side = skirmish.scenario(), skirmish, side
        self.classes = list(ship_files(skirmish.rules, own_folder()))
        self.players = [*(self.players or [HUMAN]), *["captain"] * len(SIDES)][: len(skirmish.forces)]
        self.preview = open_mode(skirmish.rules, Battle(self.scenario, begin=False).history)
        self.preview.overview(whole_tracks=False)
        self.estimate = Estimate(self.scenario, self.players)

    def _change(self, owner: object, key: str, value: object) -> None:
        """A change that is refused, as for a broken ship file, changes nothing."""
        before = deepcopy(self.skirmish)
        setattr(owner, key, value)
        changed, self.skirmish = self.skirmish, before
        self._show(changed, min(self.side, len(changed.forces) - 1))

    def _surprise(self) -> None:
        self._show(roll_encounter(self.skirmish.rules, random.randrange(10_000)))

    def _edit(self) -> None:
        path = unused_name(own_folder(), "skirmish")
        self.app.open(ScenarioEditor(self.app, tomlkit.dumps(self.skirmish.data()), path))

    def _start(self) -> None:
        self.app.switch_to(BattleScreen(self.app, Battle(self.scenario, players=self.players)))

    def update(self, seconds: float) -> bool:
        if self.estimate.chosen != self.players:
            self.estimate = Estimate(self.scenario, self.players)
            return True
        return self.estimate.update(seconds)

    def _worth(self, force: Force) -> str:
        value = points(self.skirmish.rules, force)
        return "unrated" if value is None else f"{value} points"

    def draw(self, ui: Controls) -> None:
        theme, skirmish, panel = ui.theme, self.skirmish, FRect(ui.area.right - PANEL, 0, PANEL, ui.area.h)
        body = FRect(0, 0, panel.x, panel.h).inflate(-40, -32)
        ui.box(ui.area, theme.ground)
        ui.box(panel, theme.panel)
        ui.text(skirmish.title, body.topleft, 24, theme.accent, "bold")
        text = " ".join([skirmish.briefing or "Choose the fleets, or let the dice.", *self.scenario.warnings()[:2]])
        top = ui.text(text, (body.x, body.y + 38), 14, width=body.w, wrap=True).bottom + 10
        seats = body.bottom - 38 * len(self.players)
        picture = FRect(body.x, top, body.w, max(40, seats - top - 10))
        self.preview.draw_picture(ui, picture)
        ui.box(picture, None, theme.edge)
        ui.tag(str(self.estimate), (picture.right - 6, picture.bottom - 6), theme.dim, anchor="bottomright")
        for side, force in enumerate(skirmish.forces):
            row = Row(FRect(body.x, seats + 38 * side, body.w, 32))
            ui.text(self._worth(force), row.take_last(100).midright, 14, theme.side(side), "bold", anchor="midright")
            draw_seat(ui, row, skirmish.rules, side, SIDES[side], self.players)
        inside = panel.inflate(-24, -24)
        ui.choice(Row(FRect(inside.topleft, (inside.w, 30))), "Rules", _RULES, skirmish.rules, self._choose_rules)
        self._fill(Rows(ui, inside.move(0, 40)))
        foot = Row(FRect(inside.x, inside.bottom - 34, inside.w, 34))
        ui.button(foot.take(84), "Edit", self._edit, tip="Move things about, and save it as a scenario.")
        ui.button(foot.take(100), "Back", self.app.close, key="Esc")
        ui.button(foot.rest, "Start", self._start, key="Enter", style="primary")

    def _pick(self, rows: Rows, owner: object, key: str, options: Sequence[Any]) -> None:
        now = options.index(getattr(owner, key))
        steps = (partial(self._change, owner, key, options[(now + way) % len(options)]) for way in (-1, 1))
        rows.between(key.capitalize(), options[now], *steps)

    def _fill(self, rows: Rows) -> None:
        skirmish, forces, side = self.skirmish, self.skirmish.forces, self.side
        force, ships, values = forces[side], forces[side].ships, ship_points(skirmish.rules)
        set_forces, set_ships = partial(self._change, skirmish, "forces"), partial(self._change, force, "ships")
        rows.buttons({"Surprise me": self._surprise})
        self._pick(rows, skirmish, "terrain", TERRAINS[skirmish.rules])
        self._pick(rows, skirmish, "objective", OBJECTIVES)
        add_side = partial(set_forces, [*forces, Force(list(ships))]) if len(forces) < len(SIDES) else None
        remove_side = partial(set_forces, forces[:side] + forces[side + 1 :]) if len(forces) > 2 else None
        rows.buttons({"Add a side": add_side, "Remove this side": remove_side})
        rows.between("Side", SIDES[side], *(partial(setattr, self, "side", (side + n) % len(forces)) for n in (-1, 1)))
        self._pick(rows, force, "crew", CREWS)
        add_ship = partial(set_ships, [*ships, ships[-1]]) if len(ships) < MOST_IN_A_FLEET else None
        rows.buttons({"Add a ship": add_ship, "Remove one": partial(set_ships, ships[:-1]) if ships[1:] else None})
        for n, name in enumerate(ships):
            others = (self.classes[(self.classes.index(name) + way) % len(self.classes)] for way in (-1, 1))
            steps = (partial(set_ships, [*ships[:n], other, *ships[n + 1 :]]) for other in others)
            rows.between(f"Ship {n + 1} ({values.get(name, '?')})", name, *steps)
