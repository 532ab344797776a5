"""The skirmish builder: choose the fleets, see their points and odds, and play."""

import random
from copy import deepcopy
from functools import partial
from pathlib import Path

import tomlkit
from msgspec.structs import replace

from game.captains import GUEST, HUMAN
from game.content.catalogue import (
    built_in_classes,
    duel_of,
    load_scenario,
    name_of_file,
    own_folder,
    own_ships,
)
from game.drawing.rect import Rect
from game.engine.condition import Condition
from game.errors import Refusal
from game.fleet.encounter import roll_encounter
from game.fleet.evening import Evening, Finding
from game.fleet.likeness import nearest_built_in, ratings_with
from game.fleet.skirmish import CREWS, MOST_IN_A_FLEET, PRIZE, SIDES, Force, Skirmish, boarders, objectives, terrains
from game.fleet.trial import Trial
from game.play.battle import Battle
from game.play.estimate import BATTLES
from game.rules import RULE_SETS
from game.saving import unused_name
from game.screens.app import App
from game.screens.choosing.setup import SetUp
from game.screens.controls import Action, Controls, DrawnScreen, Row, draw_print_button
from game.screens.dialogs import TextQuestion
from game.screens.glossary import about_rules
from game.screens.preview import Preview
from game.screens.seats import Seats, draw_seat
from game.screens.workshop.form import PANEL, Rows
from game.screens.workshop.scenario import ScenarioEditor
from game.words import plural

_BLANK = "Choose the fleets, or let the dice. Points start from the prices in brackets, and settle by trial battles."
_POINTS = "What the fleet is worth against this enemy. It starts from the ships' prices, and settles by trial battles."


class SkirmishBuilder(DrawnScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.players: list[str] = []
        self.real_dice: set[int] = set()
        self._earlier: list[Skirmish] = []
        self._editing: Path | None = None
        self._undo_has_it = False  # whether one Undo already takes back whatever evening up changes
        self._strangers: Force | None = None  # the last fleet that the game chose for Red
        self._choose_rules("vector")

    def refresh(self) -> None:
        """A skirmish that was saved in the editor is a scenario now, and is shown among them."""
        path = self._editing
        self._editing = None
        if path and path.exists():
            self.app.switch_to(set_up := SetUp(self.app, path))
            set_up.take_seats(Seats(self.players))
        else:
            self._load_classes(self.skirmish.rules)
            if not all(name in self.classes for force in self.skirmish.forces for name in force.ships):
                self._choose_rules(self.skirmish.rules)
            elif self.skirmish.own != self._own():  # the hangar has changed them meanwhile
                self._show(self.skirmish, self.side)

    def seat_guests(self) -> None:
        self.players[1:] = [GUEST] * (len(self.players) - 1)

    def _own(self) -> dict[str, Condition]:
        return {name: design.condition for name, design in self.classes.items() if design.condition}

    def meet_strangers_with(self, rules: str, ship: Path) -> None:
        """Begin with one of the player's own ships."""
        self._load_classes(rules)
        self._show(self._encounter(rules, random.randrange(10_000), Force([name_of_file(ship, rules)])))
        self._even_up_the_strangers()

    def _encounter(self, rules: str, number: int, ours: Force) -> Skirmish:
        """A fleet with any ship of the player's own is kept, and only the strangers are rolled."""
        built_in = built_in_classes(rules)
        if all(name in built_in for name in ours.ships):
            return roll_encounter(rules, number)
        like = [name if name in built_in else nearest_built_in(self.classes[name]) for name in ours.ships]
        return roll_encounter(rules, number, deepcopy(ours), Force(like, ours.crew))

    def _load_classes(self, rules: str) -> None:
        self.classes = built_in_classes(rules) | {
            name_of_file(path, rules): each for path, each in own_ships(own_folder(), rules).items()
        }

    def _choose_rules(self, rules: str) -> None:
        self._load_classes(rules)
        self._earlier = []
        self._show(Skirmish(rules, [Force([each.ship_class]) for _, each in load_scenario(duel_of(rules)).entries()]))

    def _show(self, skirmish: Skirmish, side: int = 0) -> None:
        skirmish = replace(skirmish, own=self._own())
        scenario = skirmish.scenario()
        self.skirmish = skirmish
        self.side = side
        chosen = {name: self.classes[name] for force in skirmish.forces for name in force.ships}
        self.rated = ratings_with(skirmish.rules, chosen)
        self.players = [*(self.players or [HUMAN]), *["captain"] * len(SIDES)][: len(skirmish.forces)]
        self.preview = Preview(scenario, self.players)
        self.trial = Trial(skirmish)
        self._evening: Evening | None = None  # while Red's fleet is being evened up

    def _change(self, owner: object, key: str, value: object) -> None:
        """A change that is refused, as for a broken ship file, changes nothing."""
        before = deepcopy(self.skirmish)
        setattr(owner, key, value)
        changed = self.skirmish
        self.skirmish = before
        self._go_on_to(changed, min(self.side, len(changed.forces) - 1))

    def _go_on_to(self, skirmish: Skirmish, side: int = 0) -> None:
        before = self.skirmish
        self._show(skirmish, side)
        self._earlier.append(before)

    def _set_objective(self, objective: str) -> None:
        """Strangers who were peaceful then fight, whatever the briefing said of them."""
        skirmish = self.skirmish
        briefing = skirmish.briefing if skirmish.peaceful is None else ""
        red_was_rolled = skirmish.forces[1:] == [self._strangers]
        changed = replace(deepcopy(skirmish), objective=objective, peaceful=None, briefing=briefing)
        if objective == PRIZE and changed.forces[1:]:
            self._find_marines(changed.forces[1].ships)
        self._go_on_to(changed, self.side)
        if red_was_rolled:
            self._even_up_the_strangers()

    def _boarders(self) -> list[str]:
        staging = RULE_SETS[self.skirmish.rules].staging
        return [name for name, design in self.classes.items() if staging.can_board(design)]

    def _find_marines(self, ships: list[str]) -> None:
        """A fleet that has none changes its first ship for the boarder that is nearest in price."""
        rules = self.skirmish.rules
        if not any(name in self._boarders() for name in ships):
            prices = self.rated.prices
            ships[0] = min(boarders(rules), key=lambda name: abs(prices[name] - prices[ships[0]]))
            self.app.notify(
                f"Red had no marines, so its first ship is now of the {self.classes[ships[0]].title} class."
            )

    def _meet(self, number: str) -> None:
        if not (number.isdecimal() and len(number) < 10):
            raise Refusal("An encounter's number is a whole number of up to nine digits.")
        self._go_on_to(self._encounter(self.skirmish.rules, int(number), self.skirmish.forces[0]))
        self._even_up_the_strangers()

    def _edit(self) -> None:
        self._editing = path = unused_name(own_folder(), "skirmish")
        self.app.open(ScenarioEditor(self.app, tomlkit.dumps(self.skirmish.data()), path))

    def _start(self) -> None:
        real_dice = self.real_dice & set(range(len(self.players)))
        self.app.start(Battle(self.preview.scenario, players=self.players, real_dice=real_dice))

    def update(self, seconds: float) -> bool:
        news = self.preview.update(seconds)
        if news and self._evening:
            self._even_up(self._evening)
        if len(self.preview.estimate.odds.outcomes) >= BATTLES:  # the odds come first
            return self.trial.update(seconds) or news
        return news

    def _begin_evening(self) -> Evening:
        marines = self._boarders() if self.skirmish.objective == PRIZE else []
        self._evening = Evening(self.rated, self.skirmish.forces, BATTLES, marines)
        return self._evening

    def _even_up_the_strangers(self) -> None:
        """The dice choose by the ratings alone, which know nothing of the objective, the terrain or a ship's scars."""
        self._strangers = deepcopy(self.skirmish.forces[1])
        self._begin_evening()
        self._undo_has_it = True

    def _start_evening(self) -> None:
        self._undo_has_it = False
        self._even_up(self._begin_evening())

    def _stop_evening(self) -> None:
        self._evening = None

    def _even_up(self, evening: Evening) -> None:
        """Red's fleet changes whenever the battles so far show the match to be uneven."""
        finding = evening.judge(self.preview.estimate.first_sides_results)
        if finding is Finding.TOO_SOON:
            return
        if finding is not Finding.EVEN:
            if not self._undo_has_it:
                self._earlier.append(self.skirmish)
            self._show(replace(self.skirmish, forces=deepcopy([evening.blue, evening.red])), 1)
            self._strangers = deepcopy(evening.red)
            self._undo_has_it = True
        self._evening = evening if finding is Finding.TRY_ANOTHER else None
        if finding is Finding.EVEN:
            fleet = ", ".join(self.classes[name].title.lower() for name in evening.red.ships)
            self.app.notify(f"The match is even. Red has a {evening.red.crew} crew in: {fleet}.")
        elif finding is Finding.NONE_IS_EVEN:
            self.app.notify("No even match was found. This one came nearest: see its odds, or change Blue's fleet.")

    def start_label(self) -> str:
        """The button that accepts a match gives its odds."""
        verb = "Host" if GUEST in self.players else "Start"
        share = self.preview.estimate.first_sides_share
        return f"{verb}: odds unknown" if share is None else f"{verb}: Blue wins {share:.0%}"

    def _draw_progress(self, ui: Controls, picture: Rect, changes: int) -> None:
        fought = len(self.preview.estimate.odds.outcomes)
        words = f"Evening it up: {plural(changes, 'change')} so far, and {fought} of {BATTLES} battles with this fleet"
        box = Rect(picture.x + 8, picture.y + 8, 460, 40)
        ui.box(box, ui.theme.panel, ui.theme.edge, 6)
        ui.text(words, (box.x + 10, box.y + 5), 13, width=box.w - 20)
        ui.bar(Rect(box.x + 10, box.bottom - 11, box.w - 20, 4), fought / BATTLES, ui.theme.accent)

    def draw(self, ui: Controls) -> None:
        theme = ui.theme
        skirmish = self.skirmish
        panel = Rect(ui.area.right - PANEL, 0, PANEL, ui.area.h)
        body = Rect(0, 0, panel.x, panel.h).inflate(-40, -32)
        ui.box(ui.area, theme.ground)
        ui.box(panel, theme.panel)
        seats = body.bottom - 38 * len(self.players)
        picture = self.preview.draw(ui, Rect.at(body.topleft, (body.w, seats - body.y - 10)), _BLANK)
        if self._evening:
            self._draw_progress(ui, picture, len(self._evening.rejected))
        draw_print_button(ui, Rect(body.right - 90, body.y, 90, 28), self.app.exports, self.preview.scenario)
        for side, points in enumerate(self.rated.points(skirmish.forces, self.trial.scores)):
            row = Row(Rect(body.x, seats + 38 * side, body.w, 32))
            place = row.take_last(74).midright
            ui.tip(ui.text(f"{points} points", place, 13, theme.side(side), "bold", anchor="midright"), _POINTS)
            draw_seat(ui, row, skirmish.rules, side, SIDES[side], self.players, self.real_dice, 44)
        inside = panel.inflate(-24, -24)
        rows = Rows(self.app, self.ui)
        self._fill_match(rows)
        self._fill_fleet(rows)
        rows.draw(ui, Rect.at(inside.topleft, (inside.w, inside.h - 82)))
        foot = Row(Rect(inside.x, inside.bottom - 74, inside.w, 34))
        undo = (lambda: self._show(self._earlier.pop())) if self._earlier else None
        ui.button(foot.take(70), "Undo", undo, key="Backspace")
        ui.button(foot.take(66), "Edit", self._edit, tip="Move things about, and save it as a scenario.")
        ui.button(foot.take(70), "Back", self.app.close, key="Esc")
        ui.button(
            Rect(inside.x, inside.bottom - 34, inside.w, 34),
            self.start_label(),
            self._start,
            key="Enter",
            tip=str(self.preview.estimate),
            style="primary",
            name="Start",
        )

    def _fill_match(self, rows: Rows) -> None:
        skirmish = self.skirmish
        forces = self.skirmish.forces
        side = self.side
        change = partial(self._change, skirmish)
        asking = TextQuestion(self.app, "Encounter number", "", self._meet)
        rows.one_of("Rules", skirmish.rules, list(RULE_SETS), self._choose_rules, about_rules)
        buttons: dict[str, Action | None] = {
            "Surprise me": lambda: self._meet(str(random.randrange(10_000))),
            "By number": partial(self.app.open, asking),
        }
        if self._evening is None:
            buttons["Even it up"] = self._start_evening if len(forces) == 2 else None
        else:
            buttons["Stop"] = self._stop_evening
        rows.buttons(buttons)
        if terrains(skirmish.rules)[1:]:
            rows.one_of("Terrain", skirmish.terrain, terrains(skirmish.rules), partial(change, "terrain"))
        rows.one_of("Objective", skirmish.objective, objectives(skirmish.rules), self._set_objective)
        if skirmish.peaceful is not None:
            rows.buttons({"Make the strangers fight": partial(self._set_objective, skirmish.objective)})
        more = [*forces, deepcopy(forces[side])]
        fewer = forces[:side] + forces[side + 1 :]
        rows.buttons(
            {
                "Add a side": partial(change, "forces", more) if len(more) <= len(SIDES) else None,
                "Remove this side": partial(change, "forces", fewer) if len(fewer) > 1 else None,
            }
        )

    def _fill_fleet(self, rows: Rows) -> None:
        forces = self.skirmish.forces
        force = forces[self.side]
        ships = forces[self.side].ships
        set_ships = partial(self._change, force, "ships")

        def set_ship(number: int, name: str) -> None:
            set_ships([*ships[:number], name, *ships[number + 1 :]])

        def describe(name: str) -> tuple[str, str]:
            design = self.classes[name]
            if design.condition:
                return f"Yours: {design.condition.name or design.title}", design.title
            if name not in built_in_classes(design.rules):
                return f"Yours: {design.title} ({self.rated.prices.get(name, '?')})", design.notes
            return f"{design.title} ({self.rated.prices.get(name, '?')})", design.notes

        rows.one_of("Side", self.side, range(len(forces)), partial(setattr, self, "side"), lambda n: (SIDES[n], ""))
        rows.one_of("Crew", force.crew, CREWS, partial(self._change, force, "crew"))
        add_ship = partial(set_ships, [*ships, ships[-1]]) if len(ships) < MOST_IN_A_FLEET else None
        rows.buttons({"Add a ship": add_ship, "Remove a ship": partial(set_ships, ships[:-1]) if ships[1:] else None})
        for number, name in enumerate(ships):
            rows.one_of(f"Ship {number + 1}", name, list(self.classes), partial(set_ship, number), describe)
