"""Plotting a move: step by step, by clicking a reachable hex, or from the autopilot."""

from functools import partial

from msgspec.structs import replace
from game.drawing.rect import Rect

from game.captains.vector import autopilot
from game.drawing.canvas import Point, toward
from game.drawing.hexes.grid import hexagon
from game.drawing.sprites import draw_hull
from game.engine.board import Decision
from game.engine.orders import read_common
from game.rules.vector.aboard import marines
from game.rules.vector.board import VectorBoard
from game.rules.vector.movement import check_plot
from game.rules.vector.orders import PlotOrder
from game.space.hexes import FACINGS, Hex
from game.space.plot import HEXSIDES, Plot, Steps
from game.window.controls import Action, Controls, Row, Spot, Style
from game.window.glossary import meaning
from game.window.mode import Give
from game.window.prompts import two_rows
from game.window.vector.arcs import draw_arcs
from game.window.vector.map_mode import MapMode, MapPrompt
from game.window.vector.outlook import Forecast, Outlook, quiet_turn
from game.window.vector.readout import draw_legend, draw_readout

FACING_RING = 33


def _draw_heading(ui: Controls, row: Row, label: str, term: str) -> None:
    place = row.take(ui.measure(label, 13)[0] + 6)
    ui.text(label, place.midright, 13, ui.theme.dim, anchor="midright")
    ui.tip(place, meaning("vector", term))


class Plotting(MapPrompt):
    def __init__(self, mode: MapMode, decision: Decision, give: Give) -> None:
        super().__init__(decision, give)
        self.mode = mode
        self.camera = mode.chart.camera
        self.board = mode.board
        self.index = decision.ship
        self.drafts = [PlotOrder()]
        self.picking_facing = False
        self._outlook: Outlook | None = None
        self._chosen: int | None = None
        self._forecasts: dict[PlotOrder, Forecast] = {}
        self._pointed = PlotOrder()  # the draft, or the plot to the hex under the pointer

    @property
    def outlook(self) -> Outlook:
        if self._outlook is None or self._chosen != self.mode.targets.get(self.index):
            self._outlook = Outlook(self.board, self.index, self.mode.target_of(self.index))
            self._chosen = self.mode.targets.get(self.index)
            self._forecasts = {}
        return self._outlook

    def _fly(self, order: PlotOrder) -> Plot:
        return check_plot(self.board, self.index, order).plot

    def forecast(self, order: PlotOrder) -> Forecast:
        outlook = self.outlook
        if order not in self._forecasts:
            self._forecasts[order] = Forecast(outlook, check_plot(self.board, self.index, order))
        return self._forecasts[order]

    @property
    def drafted(self) -> PlotOrder:
        return self.drafts[-1]

    def drafted_board(self) -> VectorBoard:
        return self.forecast(self.drafted).board

    def order(self) -> str:
        return str(self.drafted)

    def line(self) -> str:
        name = self.board.ships[self.index].name
        if self.picking_facing:
            return f"{name}: click an arrow to choose the facing, or Commit."
        return f"{name}: {self.order()}." if self.edited else f"{name}: click a lit hex to fly there, then Commit."

    def warning(self) -> str:
        return " ".join(self.forecast(self._pointed).warnings)

    @property
    def focus(self) -> list[int]:
        """The ships that matter to this plot."""
        outlook = self.outlook
        return (
            [self.index, *outlook.threats] if outlook.target is None else [self.index, outlook.target, *outlook.threats]
        )

    @property
    def edited(self) -> bool:
        return len(self.drafts) > 1

    def undo(self) -> None:
        self.drafts.pop()
        self.picking_facing = False

    def _redraft(self, order: PlotOrder) -> None:
        if order != self.drafted:
            self.drafts.append(order)
        self.picking_facing = False

    def draft(self, steps: Steps) -> None:
        """Change the plot's steps, keeping whatever has been declared with it."""
        self._redraft(replace(self.drafted, steps=steps))

    def adopt(self, order: str) -> None:
        if read_common(order) is None:  # a hint to surrender is no plot
            self._redraft(PlotOrder.parse(self.board, order))

    def step(self, step: str) -> None:
        self.draft((*self.drafted.steps, step))

    def declare(self, name: str, value: bool | int) -> None:
        """Add a declaration to the plot, or take it back if it is there already."""
        declared = getattr(self.drafted, name) == value
        self._redraft(replace(self.drafted, **{name: getattr(PlotOrder(), name) if declared else value}))

    def automatic(self) -> str | None:
        if self.decision.side in self.mode.skipping and quiet_turn(self.board, self.index):
            return str(PlotOrder())
        self.mode.skipping.clear()
        return None

    def _skip(self) -> None:
        self.mode.skipping.add(self.decision.side)
        self.commit()

    def _shift_under(self, point: Point) -> Hex:
        q, r = self.camera.hex_under(point, 1)
        marker_q, marker_r = self.board.fleet.marker_of(self.index)
        return q - marker_q, r - marker_r

    def click(self, point: Point) -> bool:
        """A lit hex is plotted to. Elsewhere a ship is picked, and an empty hex is left to the autopilot."""
        outlook = self.outlook
        if (row := outlook.rows.get(self._shift_under(point))) is not None:
            self.draft(outlook.reach.steps(row))
            self.picking_facing = True
        elif self.mode.chart.ships_at(point):
            return False
        elif self.mode.has_autopilot:
            self.draft(autopilot.go_to(self.board.fleet, self.index, self.camera.hex_under(point, 1)))
        return True

    def draw_controls(self, ui: Controls, rect: Rect) -> None:
        steps, pilot = two_rows(rect)
        with self.mode.for_the_seasoned(ui):
            self.draw_steps(ui, steps)
            if self.mode.has_autopilot:
                _draw_heading(ui, pilot, "Autopilot", "autopilot")
                self._draw_autopilot(ui, pilot)
        if self.mode.show_all:
            ui.paragraph(self._coaching(), rect.inflate(-8, -12), 14, ui.theme.dim)

    def _coaching(self) -> str:
        """What a beginner most needs to know about this plot."""
        if self.picking_facing:
            return meaning("first duel", "facing")
        if self.board.turn == 1:
            return meaning("first duel", "marker")
        return meaning("first duel", "shading" if self.outlook.dealt.any() else "momentum")

    def draw_steps(self, ui: Controls, steps: Row) -> None:
        budgets = self.board.fleet.budgets(self.index)
        left = self._fly(self.drafted).left

        def step(place: Rect, label: str, name: str, budget: int, key: str) -> None:
            ui.button(
                place,
                label,
                partial(self.step, name) if budget else None,
                key=key,
                tip=name.capitalize(),
                size=13,
                name=name,
            )

        _draw_heading(ui, steps, f"Turns {left.manoeuvre}/{budgets.manoeuvre}", "manoeuvre")
        step(steps.take(50, 4), "Port", "port", left.manoeuvre, "←")
        step(steps.take(80), "Starboard", "starboard", left.manoeuvre, "→")
        _draw_heading(ui, steps, f"Drive {left.acceleration}/{budgets.acceleration}", "acceleration")
        step(steps.take(56), "Burn", "burn", left.acceleration, "↑")
        self._draw_declarations(ui, steps)
        _draw_heading(ui, steps, "Sideslip", "sideslip")
        slips = [(n, name) for n, name in enumerate(HEXSIDES) if budgets.sideslip[n]]
        labels = [f"{name.replace('starboard', 'stbd').capitalize()} {left.sideslip[n]}" for n, name in slips]
        for (n, name), label, place in zip(
            slips, labels, steps.share((ui.measure(t, 13)[0] + 16 for t in labels), 4), strict=True
        ):
            step(place, label, f"slip {name}", left.sideslip[n], str(n + 1))
        if not slips:
            ui.text("none", steps.rest.midleft, 13, ui.theme.faint, anchor="midleft")

    def _draw_declarations(self, ui: Controls, row: Row) -> None:
        ship = self.board.ships[self.index]
        target = self.outlook.target
        offers: dict[str, bool | int] = {}
        if ship.sand:
            offers["sand"] = True
        if any(ship.craft.values()):
            offers["deploy"] = True
        if ship.has_boat:
            offers["abandon"] = True
        if target is not None and marines(ship):
            offers["board"] = target
        if target is not None and self.board.ramming:
            offers["ram"] = target
        for name, value in offers.items():
            style: Style = "chosen" if getattr(self.drafted, name) == value else "plain"
            ui.button(
                row.take_last(68, 4),
                name.capitalize(),
                partial(self.declare, name, value),
                tip=meaning("vector", name),
                style=style,
                size=13,
            )

    def draw_notes(self, ui: Controls, rect: Rect) -> float:
        return draw_readout(ui, rect, self.forecast(self._pointed))

    def _draw_autopilot(self, ui: Controls, row: Row) -> None:
        fleet = self.board.fleet
        index = self.index
        enemy = self.outlook.target
        rendezvous = self.mode.rendezvous_of(index)
        goal = enemy if rendezvous is None else rendezvous
        name = "another ship, if there were one" if goal is None else self.board.ships[goal].name

        def flying(plan: autopilot.Plan, other: int | None) -> Action | None:
            return None if other is None else lambda: self.draft(plan(fleet, index, other))

        flee = partial(autopilot.flee, boundary=self.board.boundary)
        courses: dict[str, tuple[Action | None, str, str]] = {
            "Stop": (lambda: self.draft(autopilot.halt(fleet, index)), "6", "Turn and burn to come to rest."),
            "Intercept": (flying(autopilot.intercept, goal), "7", f"Close on {name}, and begin to brake as it nears."),
            "Match course": (flying(autopilot.match_course, goal), "8", f"Take on the velocity of {name}."),
            "Flee": (flying(flee, enemy), "9", "Run from the target, staying inside the boundary."),
            "Coast": (partial(self.draft, ()), "0", "Clear the plot."),
        }
        for label, (action, key, tip) in courses.items():
            ui.button(row.take(ui.measure(label, 13)[0] + 22, 4), label, action, key=key, tip=tip, size=13)
        quiet = quiet_turn(self.forecast(self.drafted).board, index)
        tip = (
            "Commit, then coast until guns could be in range or it is time to brake."
            if quiet
            else "Something could happen this turn."
        )
        ui.button(row.take_last(112), "Skip quiet turns", self._skip if quiet else None, key="End", tip=tip, size=13)
        if enemy is not None:
            tip = "The enemy that the readout refers to. Right-click a ship to choose it."
            label = f"Target: {self.board.ships[enemy].name}"
            ui.button(
                row.take_last(150),
                label,
                partial(self.mode.next_target, index),
                key="F3",
                tip=tip,
                size=13,
                name="Target",
            )

    def draw_under(self, ui: Controls) -> None:
        outlook = self.outlook
        foresight = self.mode.settings.foresight
        outlook.draw_reach(ui, self.camera, foresight)
        self.mode.chart.labels.avoided.append(outlook.extent(self.camera))
        on_the_map = ui.pointing and ui.hovered and ui.hovered.name == "board"
        row = outlook.rows.get(self._shift_under(ui.mouse)) if on_the_map else None
        elsewhere = row is not None and self._shift_under(ui.mouse) != self._fly(self.drafted).shift
        self._pointed = self.drafted
        if row is not None and elsewhere:
            self._pointed = replace(self.drafted, steps=outlook.reach.steps(row))
        forecast = self.forecast(self._pointed)
        marker = forecast.board.fleet.marker_of(self.index)
        facing = forecast.board.fleet.facing.item(self.index)
        draw_arcs(ui, self.camera, list(self.board.ships[self.index].working_guns().values()), marker, facing, 1)
        if elsewhere:
            at = self.camera.point(marker, 1)
            ui.lines(hexagon(at, self.camera.zoom), ui.theme.ink, closed=True)
            silhouette = self.board.ships[self.index].design.silhouette
            ghost = ui.theme.wash(ui.theme.ink, 0.6)
            draw_hull(ui, at, silhouette, 60 * facing, self.mode.chart.radius * 0.8, ghost)
        if foresight:
            forecast.draw_tracks(ui, self.camera)

    def draw_over(self, ui: Controls) -> None:
        forecast = self.forecast(self._pointed)
        forecast.draw_chances(ui, self.camera, self.mode.chart.labels)
        if self.picking_facing:
            self._draw_facing_ring(ui)
        if self.mode.settings.foresight and self.outlook.enemies and self.camera.rect.w > 700:
            row = self.outlook.reach.row_of(self._fly(self._pointed))
            draw_legend(ui, self.camera.rect, self.outlook.dealt[row], self.outlook.taken[row])

    def _draw_facing_ring(self, ui: Controls) -> None:
        plot = self._fly(self.drafted)
        reach = self.outlook.reach
        theme = ui.theme
        middle = self.camera.point(self.forecast(self.drafted).board.fleet.marker_of(self.index), 1)
        for row in reach.rows_at(plot.shift):
            facing = reach.facing.item(row)
            at = toward(middle, 60 * facing, FACING_RING)
            chosen = facing == plot.facing
            place = Rect(at[0] - 11, at[1] - 11, 22, 22)
            if self.camera.rect.contains(place):
                tip = f"Face {FACINGS[facing]}: {reach[row]}"
                hovered = ui.spot(Spot(place, f"Face {FACINGS[facing]}", partial(self.draft, reach.steps(row)), tip))
                unchosen = theme.dim if hovered else theme.raised
                ui.circle(at, 11, theme.accent if chosen else unchosen)
                ui.circle(at, 11, theme.accent, 1)
                ui.pointer(toward(at, 60 * facing, 8), 60 * facing, 14, theme.ground if chosen else theme.ink)
