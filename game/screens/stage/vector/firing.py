"""Prompts whose orders roll dice: firing, seizing, locking on and repairing."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from game.engine.board import Decision
from game.engine.checks import signed
from game.engine.glossary import meaning
from game.engine.orders import Order, SetStanding
from game.rules.vector.advice import check_behind
from game.rules.vector.attack import Volley, Volleys
from game.rules.vector.gunnery import BANDS, FACES, aim, aiming_penalty, parts_to_aim_for
from game.rules.vector.orders import (
    FireAtWill,
    FireOrder,
    Helped,
    HoldFire,
    Launch,
    LockOrder,
    Options,
    SeizeOrder,
    parse_attack,
)
from game.screens.stage.mode import Give, Prompt
from game.screens.stage.prompts import Choose
from game.screens.stage.vector.arcs import best_chance, draw_arcs
from game.screens.stage.vector.map_mode import MapMode
from game.ui.easel import Easel
from game.ui.nodes import Node
from game.ui.parts import stepper
from game.ui.room import Room
from game.ui.widgets import Child, button, column, grid, restyled, row, text
from game.words import plural

LONG_SHOT = 0.05  # a chance to hit below which nobody is asked, unless they want to be


def _tactics_stepper(spare: int, points: int, spend: Callable[[int], None], tip: str) -> Node | None:
    return stepper("tactics", f"Tactics +{points}", range(spare + 1), points, spend, tip, keyed=True) if spare else None


class Firing(Prompt):
    def __init__(self, mode: MapMode, decision: Decision, give: Give, options: Volleys) -> None:
        super().__init__(decision, give)
        self.mode = mode
        self.options = options
        self.ship = mode.board.ships[decision.ship]
        self.points = self.ship.tactics  # they do not carry over
        self.part: int | None = None  # of the target, for an aimed shot

    @property
    def targets(self) -> list[int]:
        return list(dict.fromkeys([*(volley.target for volley in self.options.volleys), *self.options.launches]))

    @property
    def volley(self) -> Volley:
        """The chosen target, or else the one that the guns would harm most. It may have no guns that bear."""
        wanted = self.mode.targets.get(self.decision.ship)
        bare = [
            Volley(target, aim(self.mode.board, self.decision.ship, target), []) for target in self.options.launches
        ]

        def rank(each: Volley) -> tuple[bool, bool, float]:
            return each.target == wanted, not each.aim.target.has_aboard(self.decision.side), each.average_harm()

        volley = max([*self.options.volleys, *bare], key=rank)
        return volley.aimed_for(self.part) if self.part in self._parts(volley) else volley

    @property
    def focus(self) -> list[int]:
        """The ships that matter to this shot: its own, its targets, and those that have it locked."""
        board = self.mode.board
        index = self.decision.ship
        return [index, *self.targets, *(enemy for enemy in board.enemies(index) if index in board.ships[enemy].locks)]

    def automatic(self) -> str | None:
        """Long shots are taken unasked. If a missile is coming, the turrets are kept for that."""
        chances = [best_chance(volley.aim, volley.guns, self.points) or 0 for volley in self.options.volleys]
        if self.mode.settings.long_shots or self.options.launches or self.warning() or max(chances) >= LONG_SHOT:
            return None
        hunted = any(missile.target == self.decision.ship for missile in self.mode.board.missiles)
        return str(HoldFire() if hunted else FireAtWill())

    def _parts(self, volley: Volley) -> list[int]:
        """Those that an aimed shot could hit."""
        return [part for part in parts_to_aim_for(volley.aim.target) if volley.aimed_for(part).guns]

    @property
    def commit_label(self) -> str:
        return "Fire" if self.volley.guns else "Go on"

    def line(self) -> str:
        sight = self.volley.aim
        others = len(self.targets) > 1
        where = f"{plural(sight.range, 'hex', 'hexes')} off, showing its {FACES[sight.face]} armour"
        if not self.volley.guns:
            return f"{self.ship.name}: launch a missile at {sight.target.name}, or go on without."
        if sight.part is not None:
            return (
                f"{self.ship.name}: aim for {sight.target.name}'s {sight.target.components[sight.part].name}, {where}."
            )
        return f"{self.ship.name}: fire at {sight.target.name}, {where}" + (", or pick another." if others else ".")

    def warning(self) -> str:
        target = self.volley.aim.target
        return f"Your own people are aboard {target.name}." if target.has_aboard(self.decision.side) else ""

    def order(self) -> str:
        volley = self.volley
        return str(FireOrder(volley.target, part=volley.aim.part, points=self.points) if volley.guns else HoldFire())

    def adopt(self, order: str) -> None:
        attack = parse_attack(self.mode.board, self.decision.ship, order)
        if isinstance(attack, FireOrder | Launch):
            self.mode.targets[self.decision.ship] = attack.target
        if isinstance(attack, FireOrder):
            self.part = attack.part

    def hint_in_words(self, order: str) -> str:
        attack = parse_attack(self.mode.board, self.decision.ship, order)
        if isinstance(attack, FireOrder | Launch):
            verb = "Fire" if isinstance(attack, FireOrder) else "Launch a missile"
            return f"{verb} at {self.mode.board.ships[attack.target].name}."
        return super().hint_in_words(order)

    def _aim_for_the_next(self) -> None:
        volley = self.volley
        parts = [None, *self._parts(volley)]
        self.part = parts[(parts.index(volley.aim.part) + 1) % len(parts)]

    def _next_target(self) -> None:
        self.part = None
        self.mode.targets[self.decision.ship] = self.targets[
            (self.targets.index(self.volley.target) + 1) % len(self.targets)
        ]

    def _spend(self, points: int) -> None:
        self.points = points

    def controls(self, room: Room) -> Child:
        volley = self.volley
        idle = [number for number in range(len(self.ship.design.guns)) if number not in volley.guns]
        return (
            grid([self._gun(volley, number) for number in volley.guns], least=280, gap=4) if volley.guns else None,
            self.mode.for_the_seasoned(
                row(self._the_rest(volley), gap=4, wrap=True), self._tactics() if volley.guns else None
            ),
            column([text(self._why_idle(volley, number), "dim") for number in idle], gap=2) if idle else None,
            text(meaning("first duel", "firing"), "dim") if self.mode.show_all else None,
        )

    def _why_idle(self, volley: Volley, number: int) -> str:
        reason = "has fired" if number in self.ship.fired else volley.aim.barred(number)
        return f"{self.ship.design.guns[number].name}: {reason}."

    def _gun(self, volley: Volley, number: int) -> Node:
        sight = volley.aim
        gun = self.ship.design.guns[number]
        points = self.points if number == volley.guns[0] else 0
        check = sight.check(gun, points)
        damage = [sight.harm(gun, over) for over in (0, 2, 4)]
        tip = f"Fire this gun alone, at {BANDS[sight.band(gun)]} range. {check}. "
        tip += "Damage {}; {} if over by 2; {} if over by 4.".format(*damage)
        fire = partial(self.give, str(FireOrder(volley.target, number, sight.part, points=points)))
        label = f"{gun.name}: {check.chance():.0%} to hit, for {damage[0]} or more"
        return button(f"Gun {number + 1}", label, fire, key=str(number + 1) if number < 9 else "", tip=tip)

    def _tactics(self) -> Node | None:
        tip = f"{meaning('vector', 'tactics')} They go to the first gun that can fire."
        return _tactics_stepper(self.ship.tactics, self.points, self._spend, tip)

    def _the_rest(self, volley: Volley) -> list[Node]:
        part = volley.aim.part
        label = "Aim: hull"
        if part is not None:
            label = f"Aim: {volley.aim.target.components[part].name} {signed(aiming_penalty(part))}"
        buttons = []
        if self._parts(volley):
            tip = meaning("vector", "aimed shot")
            buttons.append(button("Aim", label, self._aim_for_the_next, key="→", tip=tip, chosen=part is not None))
        if len(self.targets) > 1:
            buttons.append(button("Next target", "Next target", self._next_target, key="F3"))
        if volley.target in self.options.launches:
            tip = "It steers at the target from next turn. A turret that holds its fire can shoot at enemy missiles."
            launch = partial(self.give, str(Launch(volley.target)))
            buttons.append(button("Launch", f"Launch missile ({self.ship.missiles})", launch, key="End", tip=tip))
        buttons.append(button("Hold fire", "Hold fire", partial(self.give, str(HoldFire())), key="0"))
        if self.ship.standing.fire == "ask" and not self.ship.missiles:
            standing = partial(self.give, str(SetStanding("fire", "auto")))
            tip = meaning("vector", "fire at will")
            buttons.append(button("Fire at will from now", "Fire at will from now", standing, tip=tip))
        return [restyled(each, grow=1) for each in buttons]

    def draw_under(self, ui: Easel) -> None:
        fleet = self.mode.board.fleet
        index = self.decision.ship
        guns = [gun for number, gun in self.ship.working_guns().items() if number not in self.ship.fired]
        draw_arcs(ui, self.mode.chart.camera, guns, fleet.position_of(index), fleet.facing.item(index), 0)

    def draw_over(self, ui: Easel) -> None:
        chart = self.mode.chart
        chosen = self.volley.target
        for offered in self.options.volleys:
            volley = self.volley if offered.target == chosen else offered  # which may be an aimed shot
            at = chart.counters[volley.target]
            colour = ui.theme.accent if volley.target == chosen else ui.theme.dim
            if volley.target == chosen:
                ui.circle(at, chart.radius + 6, colour, 2)
            chance = best_chance(volley.aim, volley.guns, self.points) or 0
            chart.labels.tag(ui, f"{chance:.0%}", at, chart.radius * 1.1 + 2, colour, 14)


class Attempting(Choose):
    """Seizing, locking on or repairing, with the odds on each option."""

    def __init__(self, mode: MapMode, decision: Decision, give: Give, options: Options) -> None:
        super().__init__(decision, give, self._describe, first=1)
        self.board = mode.board
        self.points = 0
        self.spare = self.board.ships[decision.ship].tactics
        if isinstance(options.orders[1], SeizeOrder):  # the try itself costs a point
            self.spare -= 1
        self._orders = dict(zip(options, options.orders, strict=True))

    def _with_points(self, option: str) -> Order:
        order = self._orders[option]
        return replace(order, points=self.points) if isinstance(order, Helped) else order

    def _describe(self, option: str) -> tuple[str, str]:
        order = self._with_points(option)
        check = check_behind(self.board, self.decision.ship, order)
        label = f"Lock {self.board.ships[order.target].name}" if isinstance(order, LockOrder) else option.capitalize()
        return (f"{label}: {check.chance():.0%}", f"{check}.") if check else (label, "")

    def order(self) -> str:
        return str(self._with_points(super().order()))

    def _spend(self, points: int) -> None:
        self.points = points

    def controls(self, room: Room) -> Child:
        return super().controls(room), _tactics_stepper(
            self.spare, self.points, self._spend, meaning("vector", "tactics")
        )
