"""Plotting a move: step by step, by clicking a reachable hex, or from the autopilot."""

from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from game.captains.vector import autopilot
from game.drawing.canvas import Point, toward
from game.drawing.hexes.chart import Chart
from game.drawing.hexes.grid import hexagon
from game.drawing.labels import square
from game.drawing.sprites import draw_hull
from game.engine.board import Decision
from game.engine.glossary import meaning
from game.play.drafting.gunfire import Gunfire
from game.play.drafting.plots import PlotDraft
from game.play.drafting.quiet import quiet_turn
from game.play.drafting.targets import Targets
from game.rules.vector.board import VectorBoard
from game.rules.vector.motion import motion_in_words, order_in_words, plot_in_words
from game.rules.vector.orders import PlotOrder
from game.screens.stage.mode import Give, Mode, Prompt
from game.screens.stage.vector.arcs import Arcs
from game.screens.stage.vector.foreseen import Ghosts, draw_crash, draw_tracks
from game.screens.stage.vector.shading import Key, draw_reach
from game.space.hexes import FACINGS, Hex
from game.space.plot import HEXSIDES, Steps
from game.ui.easel import Easel, Spot
from game.ui.nodes import Action, Node
from game.ui.parts import Folds
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, heading, restyled, row, text, unseen
from game.words import sentence_case

SAMPLED = "There are too many answers for the shading to try them all, so trust these figures."
FACING_RING = 33, 11  # its radius, and that of each arrow on it
FACING_RING_FOR_FINGERS = 48, 20


@dataclass
class Cockpit:
    """It keeps what lasts from one plot to the next."""

    chart: Chart
    targets: Targets = field(default_factory=Targets)
    folds: Folds[str] = field(default_factory=Folds)
    skipping: set[int] = field(default_factory=set)  # the sides that coast through quiet turns
    flies_alone: bool = False  # a learner has no autopilot, and one line on where a plot leads
    foresees: bool = True  # a puzzle shows no shading, answer, odds or warning


class Plotting(Prompt):
    def __init__(self, mode: Mode[VectorBoard], cockpit: Cockpit, decision: Decision, give: Give) -> None:
        super().__init__(decision, give)
        self.mode = mode
        self.cockpit = cockpit
        self.chart = cockpit.chart
        self.camera = cockpit.chart.camera
        self.board = mode.board
        self.draft = PlotDraft(self.board, self.index, cockpit.targets, cockpit.foresees)
        self.versions = self.draft.versions
        self._placed: PlotOrder | None = None  # by the last click on a lit hex
        self._pointer: Point | None = None

    @property
    def picking_facing(self) -> bool:
        return self._placed is self.draft.order

    @property
    def _pointed(self) -> PlotOrder:
        """This is the plot to the hex under the pointer, or else the draft."""
        draft = self.draft
        shift = self._shift_under(self._pointer) if self._pointer else None
        if shift is None or shift not in draft.outlook.rows or shift == draft.plot().shift:
            return draft.order
        return replace(draft.order, steps=draft.steps_to(shift))

    def hover(self, point: Point | None) -> None:
        self._pointer = point

    def drafted_board(self) -> VectorBoard:
        return self.draft.forecast().board

    def line(self) -> str:
        name = self.board.ships[self.index].name
        if self.picking_facing:
            return f"{name}: {plot_in_words(self.draft.plot())}. Commit, or choose another arrow."
        if self.edited:
            return f"{name}: {order_in_words(self.board, self.draft.order)}."
        return f"{name}: choose a lit hex to fly to, then Commit."

    def warning(self) -> str:
        return " ".join(self.draft.forecast(self._pointed).warnings) if self.cockpit.foresees else ""

    def detail(self) -> str:
        return self.draft.forecast(self._pointed).gunfire.in_brief() if self.cockpit.foresees else ""

    def focus(self) -> list[int]:
        outlook = self.draft.outlook
        return [ship for ship in (self.index, outlook.target, *outlook.threats) if ship is not None]

    def undo(self) -> None:
        super().undo()
        self._placed = None

    def _fly(self, steps: Steps) -> None:
        self.draft.fly(steps)
        self._placed = None

    def adopt(self, order: str) -> None:
        self.draft.change(PlotOrder.parse(self.board, order))
        self._placed = None

    def automatic(self) -> PlotOrder | None:
        if self.decision.side in self.cockpit.skipping and quiet_turn(self.board, self.index):
            return PlotOrder()
        self.cockpit.skipping.clear()
        return None

    def _skip(self) -> None:
        self.cockpit.skipping.add(self.decision.side)
        self.commit()

    def _shift_under(self, point: Point) -> Hex:
        q, r = self.camera.hex_under(point, 1)
        marker_q, marker_r = self.board.fleet.marker_of(self.index)
        return q - marker_q, r - marker_r

    def click(self, point: Point) -> bool:
        """A lit hex is plotted to. Elsewhere a ship is picked, and an empty hex is left to the autopilot."""
        if (shift := self._shift_under(point)) in self.draft.outlook.rows:
            self._fly(self.draft.steps_to(shift))
            self._placed = self.draft.order
        elif self.chart.ships_at(point):
            return False
        elif not self.cockpit.flies_alone:
            self._fly(autopilot.go_to(self.board.fleet, self.index, self.camera.hex_under(point, 1)))
        return True

    def controls(self, room: Room) -> Child:
        slips = self._slips()
        if self.cockpit.flies_alone:
            return self._turning(), [text("Sideslip", "dim"), slips] if slips else None, self._declarations()
        no_slips = text("This ship has no thrusters that work.", "dim")
        others = self.cockpit.folds.side_by_side({"Sideslip": slips or no_slips, "Autopilot": self._autopilot()})
        coaching = text(self._coaching(), "dim") if self.mode.show_all else None
        return self.mode.for_the_seasoned(self._turning(), others, self._declarations()), self._flying_on(), coaching

    def _coaching(self) -> str:
        """Return what a beginner most needs to know about this plot."""
        if self.picking_facing:
            return meaning("first duel", "facing")
        if self.board.turn == 1:
            return meaning("first duel", "marker")
        if self.draft.outlook.enemies:
            return meaning("first duel", "shading")
        return meaning("first duel", "momentum" if self.draft.forecast().rest else "adrift")

    def _step_button(self, name: str, label: str, left: int, key: str, term: str) -> Node:
        """The button says how many of its step are left."""
        press = partial(self._fly, (*self.draft.order.steps, name)) if left else None
        spoken = f"{name.capitalize()}, {left} left"
        tip = f"{spoken}. {meaning('vector', term)}"
        return button(name, f"{label} · {left}", press, key=key, tip=tip, spoken=spoken, grow=1)

    def _turning(self) -> Node:
        """A ship is offered only what it can do."""
        burns, turns, _ = self.board.fleet.budgets(self.index)
        left = self.draft.plot().left
        return row(
            self._step_button("port", "Port", left.manoeuvre, "←", "manoeuvre") if turns else None,
            self._step_button("burn", "Burn", left.acceleration, "↑", "acceleration") if burns else None,
            self._step_button("starboard", "Starboard", left.manoeuvre, "→", "manoeuvre") if turns else None,
            gap=4,
            wrap=True,
        )

    def _slips(self) -> Node | None:
        budgets = self.board.fleet.budgets(self.index).sideslip
        left = self.draft.plot().left.sideslip
        buttons = [
            self._step_button(f"slip {name}", name.capitalize(), left[side], str(side + 1), "sideslip")
            for side, name in enumerate(HEXSIDES)
            if budgets[side]
        ]
        return grid(buttons, least=140, gap=4) if buttons else None

    def _declarations(self) -> Node | None:
        buttons = []
        for name, (is_declared, toggled) in self.draft.declarations().items():
            label = name.capitalize()
            press = partial(self.draft.change, toggled)
            buttons.append(button(label, label, press, tip=meaning("vector", name), chosen=is_declared))
        return row(buttons, gap=4, wrap=True) if buttons else None

    def notes(self) -> Child:
        outcome = f"After this plot: {motion_in_words(self.drafted_board(), self.index)}."
        if self.cockpit.flies_alone:
            return text(outcome, "dim", live=True)
        forecast = self.draft.forecast(self._pointed)
        return column(
            heading("After this plot", 3, "accent"),
            text(sentence_case(motion_in_words(forecast.board, self.index))),
            unseen(outcome, live=True),
            [text(note) for note in forecast.notes] if self.cockpit.foresees else None,
            self._odds(forecast.gunfire) if self.cockpit.foresees else None,
            gap=2,
        )

    def _odds(self, gunfire: Gunfire) -> Child:
        chosen = self.draft.outlook.target
        target = chosen if gunfire.aimed_at is None else gunfire.aimed_at
        if target is None:
            return None
        asides = " ".join(filter(None, [gunfire.at_worst(), *gunfire.what_may_change(target)]))
        return (
            text(f"Your best shot is at {self.board.ships[target].name}:") if target != chosen else None,
            [text(words, None if can_fire else "dim") for words, can_fire in gunfire.guns_in_words(target)],
            text(asides, "dim") if asides else None,
            text(SAMPLED, "thrust") if self.draft.outlook.is_sampled and self._shows_foresight else None,
            map(unseen, gunfire.ghosts_in_words()),
        )

    def _flying_on(self) -> Node | None:
        """It is offered only when the draft leaves nothing to decide."""
        if not quiet_turn(self.drafted_board(), self.index):
            return None
        tip = "Commit, then coast until there is something to decide."
        return button("Fly on", "Fly on", self._skip, key="End", tip=tip)

    def _autopilot(self) -> Node:
        fleet = self.board.fleet
        index = self.index
        enemy = self.draft.outlook.target
        rendezvous = self.cockpit.targets.rendezvous_of(self.board, index)
        goal = enemy if rendezvous is None else rendezvous
        name = "another ship, if there were one" if goal is None else self.board.ships[goal].name

        def flying(plan: autopilot.Plan, other: int | None) -> Action | None:
            return None if other is None else lambda: self._fly(plan(fleet, index, other))

        flee = partial(autopilot.flee, boundary=self.board.boundary)
        courses: dict[str, tuple[Action | None, str, str]] = {
            "Stop": (lambda: self._fly(autopilot.halt(fleet, index)), "6", "Turn and burn to come to rest."),
            "Intercept": (flying(autopilot.intercept, goal), "7", f"Close on {name}, and begin to brake as it nears."),
            "Match course": (flying(autopilot.match_course, goal), "8", f"Take on the velocity of {name}."),
            "Flee": (flying(flee, enemy), "9", "Run from the target, staying inside the boundary."),
            "Coast": (partial(self._fly, ()), "0", "Clear the plot."),
        }
        buttons = [button(label, label, action, key=key, tip=tip) for label, (action, key, tip) in courses.items()]
        if enemy is not None:
            tip = "The enemy that the figures refer to. You can also pick it on the map."
            label = f"Target: {self.board.ships[enemy].name}"
            press = partial(self.cockpit.targets.choose_the_next, self.board, index)
            buttons.append(button("Target", label, press, key="F3", tip=tip))
        return row([restyled(node, grow=1) for node in buttons], gap=4, wrap=True)

    @property
    def _shows_foresight(self) -> bool:
        return self.cockpit.foresees and self.mode.settings.foresight

    def _arcs(self) -> Arcs:
        fleet = self.draft.forecast(self._pointed).board.fleet
        guns = list(self.board.ships[self.index].working_guns().values())
        return Arcs(self.camera, guns, fleet.marker_of(self.index), fleet.facing.item(self.index), 1)

    def _ghosts(self) -> Ghosts | None:
        forecast = self.draft.forecast(self._pointed)
        is_a_fight = self._shows_foresight and forecast.gunfire.fire.trades
        return Ghosts(self.chart, forecast, self.draft.outlook.target) if is_a_fight else None

    def _key(self) -> Key | None:
        outlook = self.draft.outlook
        is_shaded = self._shows_foresight and any(map(any, outlook.shades))
        return Key(self.camera, outlook) if is_shaded else None

    def draw_under(self, easel: Easel) -> None:
        draw_reach(easel, self.camera, self.chart.labels, self.draft.outlook, self._shows_foresight)
        self._arcs().draw(easel)
        if self._shows_foresight:
            draw_tracks(easel, self.chart, self.draft.forecast(self._pointed))
        if key := self._key():
            self.chart.labels.taken.take(key.rect)

    def draw_among(self, easel: Easel) -> None:
        forecast = self.draft.forecast(self._pointed)
        if ghosts := self._ghosts():
            ghosts.draw(easel)
        elif self._pointed != self.draft.order:
            self._draw_pointed_plot(easel, forecast.board)
        if self.cockpit.foresees:
            draw_crash(easel, self.chart, forecast)

    def _draw_pointed_plot(self, easel: Easel, board: VectorBoard) -> None:
        at = self.camera.point(board.fleet.marker_of(self.index), 1)
        easel.lines(hexagon(at, self.camera.zoom), easel.theme.ink, closed=True)
        silhouette = board.ships[self.index].design.silhouette
        heading = 60 * board.fleet.facing.item(self.index)
        draw_hull(easel, at, silhouette, heading, self.chart.radius * 0.8, easel.theme.wash(easel.theme.ink, 0.6))

    def draw_over(self, easel: Easel) -> None:
        if ghosts := self._ghosts():
            ghosts.name(easel)
        self._arcs().name(easel, self.chart.labels)
        if self.picking_facing:
            self._draw_facing_ring(easel)
        if key := self._key():
            key.draw(easel)

    def _draw_facing_ring(self, easel: Easel) -> None:
        plot = self.draft.plot()
        reach = self.draft.outlook.reach
        theme = easel.theme
        ring, radius = FACING_RING_FOR_FINGERS if easel.touch else FACING_RING
        middle = self.camera.point(self.drafted_board().fleet.marker_of(self.index), 1)
        for option in reach.rows_at(plot.shift):
            facing = reach.facing.item(option)
            at = toward(middle, 60 * facing, ring)
            chosen = facing == plot.facing
            if self.camera.rect.holds(at):
                name = f"Face {FACINGS[facing]}"
                press = partial(self._fly, reach.steps(option))
                hovered = easel.spot(Spot(square(at, radius), name, press, f"{name}: {reach[option]}"))
                unchosen = theme.dim if hovered else theme.raised
                easel.circle(at, min(radius, 15), theme.accent if chosen else unchosen)
                easel.circle(at, min(radius, 15), theme.accent, 1)
                easel.pointer(toward(at, 60 * facing, 8), 60 * facing, 14, theme.ground if chosen else theme.ink)
