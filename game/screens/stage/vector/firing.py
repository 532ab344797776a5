"""Prompts whose orders roll dice: firing, seizing, locking on and repairing."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.drawing.hexes.chart import Chart
from game.engine.board import Decision
from game.engine.checks import signed
from game.engine.glossary import meaning
from game.engine.orders import Order, SetStanding
from game.play.drafting.targets import FireDraft, aimable_parts
from game.rules.vector.advice import check_behind
from game.rules.vector.attack import Volley
from game.rules.vector.board import VectorBoard
from game.rules.vector.gunnery import BANDS, FACES, aiming_penalty
from game.rules.vector.orders import FireOrder, Helped, HoldFire, Launch, LockOrder, SeizeOrder, parse_attack
from game.screens.stage.mode import Give, Mode, Prompt
from game.screens.stage.prompts import Answer, Choose, digit_key
from game.screens.stage.vector.arcs import Arcs
from game.ui.easel import Easel
from game.ui.nodes import Node
from game.ui.parts import stepper
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, restyled, row, text
from game.words import plural


def _tactics_stepper(spare: int, points: int, spend: Callable[[int], None], tip: str) -> Node | None:
    return stepper("tactics", f"Tactics +{points}", range(spare + 1), points, spend, tip, keyed=True) if spare else None


class Firing(Prompt):
    def __init__(self, mode: Mode[VectorBoard], chart: Chart, decision: Decision, give: Give, draft: FireDraft) -> None:
        super().__init__(decision, give)
        self.mode = mode
        self.chart = chart
        self.draft = draft
        self.board = draft.board
        self.ship = draft.ship

    def focus(self) -> list[int]:
        """The ships that have this one locked matter too."""
        hunters = (enemy for enemy in self.board.enemies(self.index) if self.index in self.board.ships[enemy].locks)
        return [self.index, *self.draft.targets, *hunters]

    def automatic(self) -> Order | None:
        return None if self.mode.settings.long_shots else self.draft.unasked()

    def commit_label(self) -> str:
        return "Fire" if self.draft.volley.guns else "Go on"

    def line(self) -> str:
        volley = self.draft.volley
        sight = volley.aim
        name = sight.target.name
        where = f"{plural(sight.range, 'hex', 'hexes')} off, showing its {FACES[sight.face]} armour"
        if not volley.guns:
            return f"{self.ship.name}: launch a missile at {name}, or go on without."
        if sight.part is not None:
            return f"{self.ship.name}: aim for {name}'s {sight.target.components[sight.part].name}, {where}."
        others = ", or pick another" if len(self.draft.targets) > 1 else ""
        return f"{self.ship.name}: fire at {name}, {where}{others}."

    def warning(self) -> str:
        draft = self.draft
        return f"Your own people are aboard {draft.volley.aim.target.name}." if draft.endangers_friends else ""

    def order(self) -> str:
        return str(self.draft.order)

    def adopt(self, order: str) -> None:
        attack = parse_attack(self.board, self.index, order)
        if isinstance(attack, FireOrder | Launch):
            self.draft.aim_at(attack.target, attack.part if isinstance(attack, FireOrder) else None)

    def hint_in_words(self, order: str) -> str:
        attack = parse_attack(self.board, self.index, order)
        if isinstance(attack, FireOrder | Launch):
            verb = "Fire" if isinstance(attack, FireOrder) else "Launch a missile"
            return f"{verb} at {self.board.ships[attack.target].name}."
        return super().hint_in_words(order)

    def controls(self, room: Room) -> Child:
        volley = self.draft.volley
        idle = [number for number in range(len(self.ship.design.guns)) if number not in volley.guns]
        tip = f"{meaning('vector', 'tactics')} They go to the first gun that can fire."
        tactics = _tactics_stepper(self.ship.tactics, self.draft.points, self.draft.spend, tip) if volley.guns else None
        return (
            grid([self._gun(volley, number) for number in volley.guns], least=280, gap=4) if volley.guns else None,
            self.mode.for_the_seasoned(row(self._the_rest(volley), gap=4, wrap=True), tactics),
            column([text(self._why_idle(volley, number), "dim") for number in idle], gap=2) if idle else None,
            text(meaning("first duel", "firing"), "dim") if self.mode.show_all else None,
        )

    def _why_idle(self, volley: Volley, number: int) -> str:
        reason = "has fired" if number in self.ship.fired else volley.aim.barred(number)
        return f"{self.ship.design.guns[number].name}: {reason}."

    def _gun(self, volley: Volley, number: int) -> Node:
        sight = volley.aim
        gun = self.ship.design.guns[number]
        points = self.draft.points if number == volley.guns[0] else 0
        check = sight.check(gun, points)
        damage = [sight.harm(gun, over) for over in (0, 2, 4)]
        tip = f"Fire this gun alone, at {BANDS[sight.band(gun)]} range. {check}. "
        tip += "Damage {}; {} if over by 2; {} if over by 4.".format(*damage)
        fire = partial(self.give, FireOrder(volley.target, number, sight.part, points=points))
        label = f"{gun.name}: {check.chance():.0%} to hit, for {damage[0]} or more"
        return button(f"Gun {number + 1}", label, fire, key=digit_key(number + 1), tip=tip)

    def _the_rest(self, volley: Volley) -> list[Node]:
        part = volley.aim.part
        label = "Aim: hull"
        if part is not None:
            label = f"Aim: {volley.aim.target.components[part].name} {signed(aiming_penalty(part))}"
        buttons = []
        if aimable_parts(volley):
            tip = meaning("vector", "aimed shot")
            buttons.append(button("Aim", label, self.draft.next_part, key="→", tip=tip, chosen=part is not None))
        if len(self.draft.targets) > 1:
            buttons.append(button("Next target", "Next target", self.draft.next_target, key="F3"))
        if volley.target in self.draft.options.launches:
            tip = "It steers at the target from next turn. A turret that holds its fire can shoot at enemy missiles."
            launch = partial(self.give, Launch(volley.target))
            buttons.append(button("Launch", f"Launch missile ({self.ship.missiles})", launch, key="End", tip=tip))
        buttons.append(button("Hold fire", "Hold fire", partial(self.give, HoldFire()), key="0"))
        if self.ship.standing.fire == "ask" and not self.ship.missiles:
            standing = partial(self.give, SetStanding("fire", "auto"))
            tip = meaning("vector", "fire at will")
            buttons.append(button("Fire at will from now", "Fire at will from now", standing, tip=tip))
        return [restyled(node, grow=1) for node in buttons]

    def draw_under(self, easel: Easel) -> None:
        fleet = self.board.fleet
        guns = [gun for number, gun in self.ship.working_guns().items() if number not in self.ship.fired]
        Arcs(self.chart.camera, guns, fleet.position_of(self.index), fleet.facing.item(self.index), 0).draw(easel)

    def draw_over(self, easel: Easel) -> None:
        chart = self.chart
        chosen = self.draft.volley  # which may be an aimed shot
        for offered in self.draft.options.volleys:
            volley = chosen if offered.target == chosen.target else offered
            at = chart.counters[volley.target]
            colour = easel.theme.accent if volley is chosen else easel.theme.dim
            if volley is chosen:
                easel.circle(at, chart.radius + 6, colour, 2)
            chart.labels.tag(easel, f"{self.draft.chance_of(volley):.0%}", at, chart.radius * 1.1 + 2, colour, 14)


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
