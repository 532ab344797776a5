"""Prompts whose orders roll dice: firing, seizing, locking on and repairing."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.drawing.hexes.chart import Chart
from game.engine.board import Decision
from game.engine.glossary import meaning
from game.engine.orders import Order
from game.play.drafting.targets import FireDraft
from game.rules.vector.advice import check_behind
from game.rules.vector.attack import Volley
from game.rules.vector.board import VectorBoard
from game.rules.vector.damage import repair_check
from game.rules.vector.gunnery import BANDS
from game.rules.vector.hits import FACE_NAMES
from game.rules.vector.orders import FireOrder, Helped, HoldFire, Launch, LockOrder, SeizeOrder, parse_attack
from game.rules.vector.prospects import aimable_parts, repair_in_hand
from game.rules.vector.upkeep import part_names
from game.screens.stage.mode import Give, Mode, Prompt
from game.screens.stage.prompts import Answer, Choose, digit_key
from game.screens.stage.vector.arcs import Arcs
from game.ui.easel import Easel
from game.ui.nodes import Action, Node
from game.ui.parts import stepper
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, keys, restyled, row, text
from game.words import plural, sentence

MOST_GUNS_TOLD = 3  # in a target's tooltip


def _tactics_stepper(spare: int, points: int, spend: Callable[[int], None], tip: str) -> Node | None:
    return stepper("tactics", f"Tactics +{points}", range(spare + 1), points, spend, tip, keyed=True) if spare else None


class Firing(Prompt):
    """Each target, each part to aim for and the tactics points say what they would buy."""

    hurries = False

    def __init__(self, mode: Mode[VectorBoard], chart: Chart, decision: Decision, give: Give, draft: FireDraft) -> None:
        super().__init__(decision, give)
        self.mode = mode
        self.chart = chart
        self.draft = draft
        self.board = draft.board
        self.ship = draft.ship
        self._hinted: tuple[Order, Order] | None = None  # a hinted order, and what the draft was when it was hinted

    def focus(self) -> list[int]:
        """The ships that have this one locked matter too."""
        hunters = (enemy for enemy in self.board.enemies(self.index) if self.index in self.board.ships[enemy].locks)
        return [self.index, *self.draft.targets, *hunters]

    def automatic(self) -> Order | None:
        return None if self.mode.settings.every_shot else self.draft.unasked()

    def commit_label(self) -> str:
        order = self._order
        if isinstance(order, Launch):
            return "Launch"
        if isinstance(order, FireOrder):
            return "Fire"
        return "Hold fire" if self.draft.volley.guns else "Go on"

    def line(self) -> str:
        volley = self.draft.volley
        sight = volley.aim
        name = sight.target.name
        where = f"{plural(sight.range, 'hex', 'hexes')} off, showing its {FACE_NAMES[sight.face]}"
        if not volley.guns:
            return f"{self.ship.name}: launch a missile at {name}, or go on without."
        if sight.part is not None:
            return f"{self.ship.name}: aim for {name}'s {sight.target.components[sight.part].name}, {where}."
        others = ", or pick another" if len(self.draft.targets) > 1 else ""
        return f"{self.ship.name}: fire at {name}, {where}{others}."

    def detail(self) -> str:
        return "" if self.warning() else self.draft.question

    def warning(self) -> str:
        draft = self.draft
        return f"Your own people are aboard {draft.volley.aim.target.name}." if draft.endangers_friends else ""

    @property
    def _order(self) -> Order:
        """A hint stands until the draft is changed, even if it is to hold fire, launch or fire one gun."""
        drafted = self.draft.order
        return self._hinted[0] if self._hinted and self._hinted[1] == drafted else drafted

    def order(self) -> str:
        return str(self._order)

    def adopt(self, order: str) -> None:
        attack = parse_attack(self.board, self.index, order)
        if isinstance(attack, FireOrder | Launch):
            self.draft.aim_at(attack.target, attack.part if isinstance(attack, FireOrder) else None)
        if isinstance(attack, FireOrder):
            self.draft.spend(attack.points)
        self._hinted = attack, self.draft.order

    def hint_in_words(self, order: str) -> str:
        attack = parse_attack(self.board, self.index, order)
        if isinstance(attack, FireOrder | Launch):
            verb = "Fire" if isinstance(attack, FireOrder) else "Launch a missile"
            return f"{verb} at {self.board.ships[attack.target].name}."
        return "Hold fire." if isinstance(attack, HoldFire) else super().hint_in_words(order)

    def controls(self, room: Room) -> Child:
        draft = self.draft
        volley = draft.volley
        idle = [number for number in range(len(self.ship.design.guns)) if number not in volley.guns]
        alone = [self._gun(volley, number) for number in volley.guns] if len(volley.guns) > 1 else []
        return (
            row(self._other_orders(volley), gap=4, wrap=True),
            column([self._target(each) for each in draft.targets], gap=4),
            self._tactics(volley) if volley.guns else None,
            self.mode.for_the_seasoned(self._aimed_shots(), grid(alone, least=280, gap=4) if alone else None),
            column([text(self._why_idle(volley, number), "dim") for number in idle], gap=2) if idle else None,
            text(meaning("first duel", "firing"), "dim") if self.mode.show_all else None,
            keys({"F3": draft.next_target, "→": draft.next_part}),
        )

    def _option(self, id: str, title: str, lines: list[str], press: Action, chosen: bool, tip: str = "") -> Node:
        said = [sentence(line) for line in lines if line]
        words = column(text(title, face="bold"), [text(line, "dim") for line in said], gap=0, grow=1)
        return button(id, title, press, words, chosen=chosen, tip=tip, align="start")

    def _target(self, target: int) -> Node:
        draft = self.draft
        volley = draft.plain_volley_at(target)
        lines = ["no gun bears, but a missile can be launched"]
        if volley.guns:
            prospect = draft.prospect_of(volley)
            lines = [prospect.figures, prospect.prize]
        enemy = volley.aim.target
        title = f"{enemy.name}, {enemy.health_in_words}"
        is_chosen = (draft.volley.target, draft.volley.aim.part) == (target, None)
        tip = " ".join(self._about_the_gun(volley, gun) for gun in volley.guns[:MOST_GUNS_TOLD])
        return self._option(f"Target {target + 1}", title, lines, partial(draft.aim_at, target), is_chosen, tip)

    def _aimed_shots(self) -> Node | None:
        draft = self.draft
        volley = draft.plain_volley_at(draft.volley.target)
        names = part_names(volley.aim.target)
        options = []
        for part in aimable_parts(volley):
            prospect = draft.prospect_of(volley.aimed_for(part))
            aim = partial(draft.aim_at, volley.target, part)
            title = f"Aim for the {names[part]}"
            lines = [prospect.figures, prospect.prize]
            is_chosen = part == draft.volley.aim.part
            options.append(self._option(title, title, lines, aim, is_chosen, meaning("vector", "aimed shot")))
        return column(options, gap=4) if options else None

    def _tactics(self, volley: Volley) -> Child:
        """Say what the points do for the shot, and what any that are kept would do for a repair."""
        draft = self.draft
        ship = self.ship
        if not ship.tactics:
            return None
        tip = f"{meaning('vector', 'tactics')} They go to the first gun that can fire."
        points = draft.points or ship.tactics
        without = draft.prospect_of(volley, 0)
        with_them = draft.prospect_of(volley, points)
        lines = [
            f"+{points} takes the chance to hit from {without.to_hit:.0%} to "
            f"{with_them.to_hit:.0%}, and the average from {without.damage:,.0f} to {with_them.damage:,.0f}."
        ]
        if (job := repair_in_hand(ship)) is not None:
            now, at_best = (repair_check(ship, kept).chance() for kept in (ship.tactics - draft.points, ship.tactics))
            best = f", or {at_best:.0%} if you keep them all" if at_best > now else ""
            lines.append(f"Repairing the {ship.components[job].name} is then {now:.0%}{best}.")
        stepper = _tactics_stepper(ship.tactics, draft.points, draft.spend, tip)
        return column(stepper, text(" ".join(lines), "dim"), gap=2)

    def _why_idle(self, volley: Volley, number: int) -> str:
        reason = "has fired" if number in self.ship.fired else volley.aim.barred(number)
        return f"{self.ship.design.guns[number].name}: {reason}."

    def _points_for(self, volley: Volley, number: int) -> int:
        return self.draft.points if number == volley.guns[0] else 0

    def _about_the_gun(self, volley: Volley, number: int) -> str:
        sight = volley.aim
        gun = self.ship.design.guns[number]
        check = sight.check(gun, self._points_for(volley, number))
        damage = "Damage {:,}; {:,} if over by 2; {:,} if over by 4.".format(*(sight.harm(gun, n) for n in (0, 2, 4)))
        return f"{gun.name}, at {BANDS[sight.band(gun)]} range. {check}. {damage}"

    def _fire_alone(self, order: FireOrder) -> None:
        """Whoever fires one gun is asked about the others."""
        self.draft.choices.fire_by_hand(self.board, self.index)
        self.give(order)

    def _launch(self, volley: Volley) -> None:
        """The guns then fire by themselves, unless the player has begun to aim them."""
        if volley.aim.part is not None:
            self.draft.choices.fire_by_hand(self.board, self.index)
        self.give(Launch(volley.target))

    def _gun(self, volley: Volley, number: int) -> Node:
        sight = volley.aim
        gun = self.ship.design.guns[number]
        points = self._points_for(volley, number)
        fire = partial(self._fire_alone, FireOrder(volley.target, number, sight.part, points=points))
        label = f"{gun.name} alone: {sight.check(gun, points).chance():.0%}, for {sight.harm(gun, 0):,} or more"
        tip = self._about_the_gun(volley, number)
        return button(f"Gun {number + 1}", label, fire, key=digit_key(number + 1), tip=tip)

    def _other_orders(self, volley: Volley) -> list[Node]:
        buttons = [button("Hold fire", "Hold fire", partial(self.give, HoldFire()), key="0")]
        if volley.target in self.draft.options.launches:
            tip = "It steers at the target from next turn. A turret that holds its fire can shoot at enemy missiles."
            launch = partial(self._launch, volley)
            buttons.insert(0, button("Launch", f"Launch missile ({self.ship.missiles})", launch, key="End", tip=tip))
        return [restyled(node, grow=1) for node in buttons]

    def _arcs(self) -> Arcs:
        fleet = self.board.fleet
        guns = [gun for number, gun in self.ship.working_guns().items() if number not in self.ship.fired]
        return Arcs(self.chart.camera, guns, fleet.position_of(self.index), fleet.facing.item(self.index), 0)

    def draw_under(self, easel: Easel) -> None:
        self._arcs().draw(easel)

    def draw_over(self, easel: Easel) -> None:
        chart = self.chart
        self._arcs().name(easel, chart.labels)
        chosen = self.draft.volley  # which may be an aimed shot
        for offered in self.draft.options.volleys:
            volley = chosen if offered.target == chosen.target else offered
            at = chart.counters[volley.target]
            colour = easel.theme.accent if volley is chosen else easel.theme.dim
            if volley is chosen:
                easel.circle(at, chart.radius * 1.7, colour, 2)
            chart.labels.tag(easel, f"{self.draft.chance_of(volley):.0%}", at, chart.radius * 1.7, colour, 14)


class Attempting(Choose):
    """It offers seizing, locking on or repairing, with the odds of each."""

    def __init__(self, board: VectorBoard, decision: Decision, give: Give, orders: list[Order]) -> None:
        super().__init__(decision, give, (), chosen=1)
        self.board = board
        self.orders = orders
        self.spare = board.ships[self.index].tactics
        if isinstance(orders[1], SeizeOrder):  # the try itself costs a point
            self.spare -= 1
        self._spend(0)

    def _answer(self, order: Order, points: int) -> Answer:
        label = str(order).capitalize()
        if isinstance(order, LockOrder):
            names = (self.board.ships[ship].name for ship in (order.target, order.instead_of) if ship is not None)
            label = f"Lock {' instead of '.join(names)}"
        if isinstance(order, Helped):
            order = replace(order, points=points)
        check = check_behind(self.board, self.index, order)
        return Answer(order, f"{label}: {check.chance():.0%}", f"{check}.") if check else Answer(order, label)

    def _spend(self, points: int) -> None:
        self.points = points
        self.answers = [self._answer(order, points) for order in self.orders]

    def adopt(self, order: str) -> None:
        """The order may spend tactics points."""
        for points in range(self.spare + 1):
            if any(str(self._answer(offered, points).order) == order for offered in self.orders):
                self._spend(points)
                break
        super().adopt(order)

    def controls(self, room: Room) -> Child:
        tactics = _tactics_stepper(self.spare, self.points, self._spend, meaning("vector", "tactics"))
        return super().controls(room), tactics
