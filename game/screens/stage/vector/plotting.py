"""Plotting a move: step by step, by clicking a reachable hex, or from the autopilot."""

from functools import partial

from msgspec.structs import replace

from game.captains.vector import autopilot
from game.drawing.canvas import Point, toward
from game.drawing.hexes.grid import hexagon
from game.drawing.labels import square
from game.drawing.sprites import draw_hull
from game.engine.board import Decision
from game.engine.glossary import meaning
from game.engine.orders import read_common
from game.rules.vector.aboard import marines
from game.rules.vector.board import VectorBoard
from game.rules.vector.motion import motion_in_words
from game.rules.vector.movement import check_plot
from game.rules.vector.orders import PlotOrder
from game.screens.stage.mode import Give
from game.screens.stage.vector.arcs import draw_arcs
from game.screens.stage.vector.map_mode import MapMode, MapPrompt
from game.screens.stage.vector.outlook import SHADES, Forecast, Outlook, quiet_turn, shaded_hex
from game.space.hexes import FACINGS, Hex
from game.space.plot import HEXSIDES, Plot, Steps
from game.ui.easel import Easel, Spot
from game.ui.nodes import Action, Node
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, heading, picture, restyled, row, text, unseen
from game.words import sentence_case

FACING_RING = 33, 11  # its radius, and that of each arrow on it
FACING_RING_FOR_FINGERS = 48, 20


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
        self._pointer: Point | None = None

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

    @property
    def _pointed(self) -> PlotOrder:
        """The plot to the hex under the pointer, or else the draft."""
        shift = self._shift_under(self._pointer) if self._pointer else None
        option = self.outlook.rows.get(shift) if shift else None
        if option is None or shift == self._fly(self.drafted).shift:
            return self.drafted
        return replace(self.drafted, steps=self.outlook.reach.steps(option))

    def hover(self, point: Point | None) -> None:
        self._pointer = point

    def drafted_board(self) -> VectorBoard:
        return self.forecast(self.drafted).board

    def order(self) -> str:
        return str(self.drafted)

    def _draft_in_words(self) -> str:
        """It names the ships that the order only numbers."""
        drafted = self.drafted
        aims = {"ram": drafted.ram, "board": drafted.board}
        named = [f"{verb} {self.board.ships[ship].name}" for verb, ship in aims.items() if ship is not None]
        return ", ".join([str(replace(drafted, ram=None, board=None)), *named])

    def line(self) -> str:
        name = self.board.ships[self.index].name
        if self.picking_facing:
            return f"{name}: choose an arrow for the facing, or Commit."
        return (
            f"{name}: {self._draft_in_words()}." if self.edited else f"{name}: choose a lit hex to fly to, then Commit."
        )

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
        if (option := outlook.rows.get(self._shift_under(point))) is not None:
            self.draft(outlook.reach.steps(option))
            self.picking_facing = True
        elif self.mode.chart.ships_at(point):
            return False
        elif self.mode.has_autopilot:
            self.draft(autopilot.go_to(self.board.fleet, self.index, self.camera.hex_under(point, 1)))
        return True

    def controls(self, room: Room) -> Child:
        slips = self.slips()
        others: Child = [text("Sideslip", "dim"), slips] if slips else None
        if self.mode.has_autopilot:
            others = self.mode.folds.side_by_side(
                {
                    "Sideslip": slips or text("This ship has no thrusters that work.", "dim"),
                    "Autopilot": self._autopilot(),
                }
            )
        coaching = text(self._coaching(), "dim") if self.mode.show_all else None
        return self.mode.for_the_seasoned(self.turning(), others, self._declarations()), coaching

    def _coaching(self) -> str:
        """What a beginner most needs to know about this plot."""
        if self.picking_facing:
            return meaning("first duel", "facing")
        if self.board.turn == 1:
            return meaning("first duel", "marker")
        return meaning("first duel", "shading" if self.outlook.dealt.any() else "momentum")

    def _step_button(self, name: str, label: str, left: int, key: str, term: str) -> Node:
        """It says how many of its step are left."""
        press = partial(self.step, name) if left else None
        spoken = f"{name.capitalize()}, {left} left"
        tip = f"{spoken}. {meaning('vector', term)}"
        return button(name, f"{label} · {left}", press, key=key, tip=tip, spoken=spoken, grow=1)

    def turning(self) -> Node:
        """A ship is offered only what it can do."""
        burns, turns, _ = self.board.fleet.budgets(self.index)
        left = self._fly(self.drafted).left
        return row(
            self._step_button("port", "Port", left.manoeuvre, "←", "manoeuvre") if turns else None,
            self._step_button("burn", "Burn", left.acceleration, "↑", "acceleration") if burns else None,
            self._step_button("starboard", "Starboard", left.manoeuvre, "→", "manoeuvre") if turns else None,
            gap=4,
            wrap=True,
        )

    def slips(self) -> Node | None:
        budgets = self.board.fleet.budgets(self.index).sideslip
        left = self._fly(self.drafted).left.sideslip
        buttons = [
            self._step_button(f"slip {name}", name.capitalize(), left[side], str(side + 1), "sideslip")
            for side, name in enumerate(HEXSIDES)
            if budgets[side]
        ]
        return grid(buttons, least=140, gap=4) if buttons else None

    def _declarations(self) -> Node | None:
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
        buttons = [
            button(
                name.capitalize(),
                name.capitalize(),
                partial(self.declare, name, value),
                tip=meaning("vector", name),
                chosen=getattr(self.drafted, name) == value,
            )
            for name, value in offers.items()
        ]
        return row(buttons, gap=4, wrap=True) if buttons else None

    def notes(self) -> Child:
        forecast = self.forecast(self._pointed)
        motion = sentence_case(motion_in_words(forecast.board, self.index))
        return column(
            heading("After this plot", 3, "accent"),
            text(motion),
            unseen(f"After this plot: {motion_in_words(self.drafted_board(), self.index)}.", live=True),
            [text(words, None if matters else "dim") for words, matters in forecast.notes],
            self._legend() if self.mode.settings.foresight and self.outlook.enemies else None,
            gap=2,
        )

    def _legend(self) -> Node:
        """The key to the map's shading, with the figures of the plot that is pointed at."""
        theme = self.mode.theme
        plot = self.outlook.reach.row_of(self._fly(self._pointed))
        tip = meaning("vector", "shading")
        return row(
            row(
                picture(shaded_hex(theme, SHADES, 0), 22),
                text(f"Green: deal {self.outlook.dealt[plot]:.0f}", "dim", tip=tip),
            ),
            row(
                picture(shaded_hex(theme, 0, SHADES), 22),
                text(f"Dotted: take {self.outlook.taken[plot]:.0f}", "dim", tip=tip),
            ),
            gap=12,
            wrap=True,
        )

    def _autopilot(self) -> Node:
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
        buttons = [button(label, label, action, key=key, tip=tip) for label, (action, key, tip) in courses.items()]
        quiet = quiet_turn(self.forecast(self.drafted).board, index)
        tip = "Commit, then coast until guns could be in range or it is time to brake."
        barred = "" if quiet else "Something could happen this turn."
        buttons.append(button("Skip quiet turns", "Skip quiet turns", self._skip, key="End", tip=tip, barred=barred))
        if enemy is not None:
            tip = "The enemy that the figures refer to. You can also pick it on the map."
            label = f"Target: {self.board.ships[enemy].name}"
            buttons.append(button("Target", label, partial(self.mode.next_target, index), key="F3", tip=tip))
        return row([restyled(each, grow=1) for each in buttons], gap=4, wrap=True)

    def draw_under(self, ui: Easel) -> None:
        outlook = self.outlook
        foresight = self.mode.settings.foresight
        outlook.draw_reach(ui, self.camera, foresight)
        self.mode.chart.labels.avoided.append(outlook.extent(self.camera))
        forecast = self.forecast(self._pointed)
        marker = forecast.board.fleet.marker_of(self.index)
        facing = forecast.board.fleet.facing.item(self.index)
        draw_arcs(ui, self.camera, list(self.board.ships[self.index].working_guns().values()), marker, facing, 1)
        if self._pointed != self.drafted:
            at = self.camera.point(marker, 1)
            ui.lines(hexagon(at, self.camera.zoom), ui.theme.ink, closed=True)
            silhouette = self.board.ships[self.index].design.silhouette
            ghost = ui.theme.wash(ui.theme.ink, 0.6)
            draw_hull(ui, at, silhouette, 60 * facing, self.mode.chart.radius * 0.8, ghost)
        if foresight:
            forecast.draw_tracks(ui, self.camera)

    def draw_over(self, ui: Easel) -> None:
        forecast = self.forecast(self._pointed)
        forecast.draw_chances(ui, self.camera, self.mode.chart.labels)
        if self.picking_facing:
            self._draw_facing_ring(ui)

    def _draw_facing_ring(self, ui: Easel) -> None:
        plot = self._fly(self.drafted)
        reach = self.outlook.reach
        theme = ui.theme
        ring, radius = FACING_RING_FOR_FINGERS if ui.touch else FACING_RING
        middle = self.camera.point(self.forecast(self.drafted).board.fleet.marker_of(self.index), 1)
        for option in reach.rows_at(plot.shift):
            facing = reach.facing.item(option)
            at = toward(middle, 60 * facing, ring)
            chosen = facing == plot.facing
            if self.camera.rect.holds(at):
                name = f"Face {FACINGS[facing]}"
                hovered = ui.spot(
                    Spot(square(at, radius), name, partial(self.draft, reach.steps(option)), f"{name}: {reach[option]}")
                )
                unchosen = theme.dim if hovered else theme.raised
                ui.circle(at, min(radius, 15), theme.accent if chosen else unchosen)
                ui.circle(at, min(radius, 15), theme.accent, 1)
                ui.pointer(toward(at, 60 * facing, 8), 60 * facing, 14, theme.ground if chosen else theme.ink)
