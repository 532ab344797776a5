"""Firing turrets and bays."""

import math
from collections.abc import Sequence

from game.engine import events
from game.engine.checks import Check, Margin
from game.engine.table import IfItHits
from game.people.person import Person
from game.rules.bands.cepheus.board import CepheusBoard, CepheusTable, Salvo
from game.rules.bands.cepheus.damage import Blow, land, tell_harm
from game.rules.bands.cepheus.orders import Reaction, Verb
from game.rules.bands.cepheus.reactions import DODGED, Threat, can_react, has_screen, raise_screens, react
from game.rules.bands.cepheus.sheet import DISABLED, CepheusShip
from game.rules.bands.cepheus.tasks import ActionRule, Task, attempt, band_to, foe, gunnery_skill, task_check
from game.rules.bands.cepheus.weapons import ADJACENT, BANDS, FLIGHT_TURNS, WEAPONS, WeaponName, blows, missile_needs
from game.words import plural

INSIGHT = 4
DAMAGE = "damage"  # what its roll is for


def _no_shot(ship: CepheusShip, name: WeaponName, band: int) -> str | None:
    """Why a kind of weapon has no shot at a band, loaded or not."""
    if band > ADJACENT and ship.level("sensors") >= DISABLED:
        return "the sensors are out"
    return f"a {name} has no shot at {BANDS[band]} range" if WEAPONS[name].range_dms[band] is None else None


def _unloaded(ship: CepheusShip, mount: int, name: WeaponName, fitted: int) -> str | None:
    if ship.rounds_for(name) == 0:
        return "there is no sand left" if name == "sandcaster" else "there are no missiles left"
    return None if ship.loaded(mount, name, fitted) else "it must reload"


def ready_batteries(ship: CepheusShip, mount: int, band: int) -> dict[WeaponName, int]:
    """How many of each weapon in a mount are loaded and have a shot at a band."""
    if ship.mount_hits[mount] >= DISABLED:
        return {}
    ready = {}
    for name, fitted in ship.design.each_mount[mount].batteries.items():
        if not _no_shot(ship, name, band) and (loaded := ship.loaded(mount, name, fitted)):
            ready[name] = loaded
    return ready


def shots(board: CepheusBoard, task: Task) -> dict[WeaponName, int]:
    """The weapons that an order to fire sets off. Sand is one canister, and is not wasted on armour."""
    ready = ready_batteries(board.ships[task.ship], task.mount or 0, band_to(board, task))
    if ready.pop("sandcaster", 0) and not foe(board, task).armour:
        ready["sandcaster"] = 1
    return ready


def _why_no_shot(board: CepheusBoard, task: Task) -> str:
    ship = board.ships[task.ship]
    mount = task.mount or 0
    reasons = (
        _no_shot(ship, name, band_to(board, task))
        or _unloaded(ship, mount, name, fitted)
        or f"sand does 1 damage, which {foe(board, task).name}'s armour stops"
        for name, fitted in ship.design.each_mount[mount].batteries.items()
    )
    return ", and ".join(dict.fromkeys(reasons))


def defences(target: CepheusShip) -> dict[str, int]:
    """What counts against every attack on a ship, missiles included."""
    return {"evasion": -target.evading, "evade software": -target.design.software.evade} if target.can_fly else {}


def attack_check(board: CepheusBoard, task: Task, name: WeaponName, band: int, dodged: bool = False) -> Check:
    """The roll to hit with a beam, or to launch missiles."""
    assert task.mount is not None and task.target is not None
    ship = board.ships[task.ship]
    weapon = WEAPONS[name]
    dms = {
        "range": weapon.range_dms[band] or 0,
        name: weapon.attack_dm,
        "mount damage": -2 * ship.mount_hits[task.mount],
        "bridge damage": 0 if ship.commanded else -2,
        "lined up": ship.lined_up,
        "sensor lock": dict(ship.locks).get(task.target, 0) if ship.locks else 0,
        "pursuit": ship.pursuit_turns if ship.pursuing == task.target else 0,
        "intercepted comms": INSIGHT if ship.insight == task.target else 0,
        "fire control": min(1, ship.fire_control),
    }
    target = board.ships[task.target]
    if not weapon.missiles:
        dms |= defences(target)
        dms["dodge"] = DODGED if dodged else 0
    about = f"{name} {task.mount + 1}, at {target.name}"
    return task_check(board, task, "gunner", gunnery_skill(ship, task.mount), dms, about=about)


def spend_bonuses(ship: CepheusShip, target: int) -> None:
    ship.fire_control = max(0, ship.fire_control - 1)
    ship.insight = None if ship.insight == target else ship.insight


def _fire_barred(board: CepheusBoard, task: Task) -> str | None:
    ship = board.ships[task.ship]
    if task.mount is None or ship.mount_hits[task.mount] >= DISABLED:
        return "the mount is out"
    return None if foe(board, task).fighting else "the target is out of the fight"


def missile_check(target: CepheusShip, needs: int, dodged: bool = False) -> Check:
    return Check("a missile", needs, defences(target) | {"dodge": DODGED if dodged else 0})


def is_rolled(ship: CepheusShip, weapon: WeaponName) -> bool:
    """Whether the gunner makes a check to fire it."""
    return not (WEAPONS[weapon].missiles and ship.missile_kind() == "smart")


def _fire_odds(board: CepheusBoard, task: Task) -> Check | None:
    """The mount's first check. Smart missiles need none, so their odds are those of their own attack."""
    ship = board.ships[task.ship]
    ready = shots(board, task)
    for name in sorted(ready, key=lambda name: not WEAPONS[name].missiles):
        if is_rolled(ship, name):
            return attack_check(board, task, name, band_to(board, task))
    return missile_check(foe(board, task), missile_needs(0)) if ready else None


def _fire(table: CepheusTable, task: Task) -> None:
    assert task.mount is not None and task.target is not None
    ship = table.board.ships[task.ship]
    ready = shots(table.board, task)
    if not ready:
        text = f"{ship.name}'s {ship.mount_name(task.mount)} holds fire: {_why_no_shot(table.board, task)}."
        table.tell(events.Action(text), task.ship)
    table.board.break_the_peace(task.ship, task.target)
    beams = []
    for name, count in ready.items():
        if WEAPONS[name].missiles:
            _launch(table, task, name, count * WEAPONS[name].missiles)
        else:
            beams.append(Attack(task.ship, task.target, task, name, count))
    if beams:
        table.then(*beams)


def _launch(table: CepheusTable, task: Task, name: WeaponName, count: int) -> None:
    board = table.board
    ship = board.ships[task.ship]
    band = band_to(board, task)
    roll = None
    kind = ship.missile_kind()
    assert kind and task.mount is not None and task.target is not None
    count = min(count, ship.missiles[kind])
    ship.missiles[kind] -= count
    board.use_up(task.ship, task.mount, name, math.ceil(count / WEAPONS[name].missiles))
    if kind != "smart":
        roll = attempt(table, task.ship, attack_check(board, task, name, band), margin=Margin.ALWAYS)
        spend_bonuses(ship, task.target)
    needs = missile_needs(roll.margin if roll else 0)
    arrives = board.turn + FLIGHT_TURNS[band]
    board.salvos.append(Salvo(task.ship, task.target, kind, count, needs, board.turn, arrives))
    if table.logged:
        what = plural(count, f"{kind} missile")
        text = f"{ship.name} launches {what} at {foe(board, task).name}, to hit on {needs}+ in turn {arrives}."
        table.tell(events.Action(text, roll), task.ship)


class Attack(Threat, tag="attack"):
    """One roll to hit for a mount's like weapons. Sand and screens are spent only if it hits."""

    task: Task
    weapon: WeaponName
    count: int

    def _dice(self, board: CepheusBoard) -> int:
        return board.ships[self.ship].design.each_mount[self.task.mount or 0].dice(self.weapon)

    def answers(self, board: CepheusBoard) -> list[Reaction]:
        target = board.ships[self.target]
        defence = WEAPONS[self.weapon].stopped_by
        most = 6 * self._dice(board) * blows(self.count, board.strict)[0]
        if most <= target.armour_against(self.weapon):
            return []
        if defence == "sand":
            return [Reaction.SAND, Reaction.DODGE]
        return [Reaction.SCREENS, Reaction.DODGE] if has_screen(target, defence) else [Reaction.DODGE]

    def spare(self, board: CepheusBoard) -> int:
        """The reactions to spend. One is kept back for missiles that are still to arrive this turn."""
        target = board.ships[self.target]
        due = any(salvo.target == self.target and salvo.arrives <= board.turn for salvo in board.salvos)
        return target.reactions - 1 if due and can_react(target, Reaction.POINT_DEFENCE) else target.reactions

    def describe(self, board: CepheusBoard) -> str:
        ship = board.ships[self.ship]
        return f"{ship.name}'s {ship.mount_name(self.task.mount or 0)}"

    def strike(self, table: CepheusTable, reactions: Sequence[Reaction]) -> None:
        board = table.board
        ship = table.board.ships[self.ship]
        target = table.board.ships[self.target]
        band = board.band(self.ship, self.target)
        dodged = Reaction.DODGE in reactions and react(table, self.target, Reaction.DODGE, "dodges", "fails to dodge")
        check = attack_check(board, self.task, self.weapon, band, dodged)
        dice = self._dice(board) * blows(self.count, board.strict)[0]
        roll = attempt(table, self.ship, check, damage=IfItHits(dice, DAMAGE) if dice else None)
        spend_bonuses(ship, self.target)
        if self.weapon == "sandcaster":
            board.cast_sand(self.ship, self.task.mount or 0)
        if table.logged:
            text = (
                f"{self.describe(board)} {'hits' if roll.success else 'misses'} {target.name} at {BANDS[band]} range."
            )
            table.tell(events.Shot(text, roll), self.ship, self.target)
        if roll.success:
            self._harm(table, reactions, check.who)

    def _harm(self, table: CepheusTable, reactions: Sequence[Reaction], gunner: Person | None) -> None:
        target = table.board.ships[self.target]
        dice = self._dice(table.board)
        weapon = WEAPONS[self.weapon]
        sanded = Reaction.SAND in reactions and react(
            table, self.target, Reaction.SAND, "casts sand in the beam's path", "casts sand wide"
        )
        screened = raise_screens(table, self.target) if Reaction.SCREENS in reactions else 0
        armour = target.armour_against(self.weapon)
        meson = self.weapon == "meson gun"
        meson_screens = has_screen(target, "meson screen") if screened else 0
        shielding = -2 * meson_screens if meson else -target.armour
        for beams in table.in_a_run(blows(self.count, table.board.strict)):
            dms = {"grit": 0 if dice else beams, "screens": -screened, "armour": -armour}
            if sanded:
                sand = table.roll(self.target, beams, "the sand")
                table.tell(events.Reaction(f"The sand stops {sand.total} damage.", sand), self.target)
                dms["sand"] = -sand.total
            roll = table.roll(self.ship, dice * beams, DAMAGE, dms, who=gunner)
            tell_harm(table, self.ship, self.target, roll)
            land(table, Blow(self.ship, self.target, roll.total, meson, shielding if weapon.radiation else None))


def _reload_barred(board: CepheusBoard, task: Task) -> str | None:
    ship = board.ships[task.ship]
    mount = task.mount or 0
    if ship.mount_hits[mount] >= DISABLED:
        return "the mount is out"
    if all(each != mount for each, _ in ship.spent):
        return "the mount is loaded"
    return None if ship.to_reload(mount) else "the magazine is empty"


def _reload(table: CepheusTable, task: Task) -> None:
    ship = table.board.ships[task.ship]
    mount = task.mount or 0
    weapon = ship.to_reload(mount)
    assert weapon
    ship.spent = list(ship.spent)
    ship.spent.remove((mount, weapon))
    table.tell(events.Action(f"{ship.name} reloads one {weapon} of its {ship.mount_name(mount)}."), task.ship)


GUNNERS = {
    Verb.FIRE: ActionRule("gunner", _fire_barred, _fire, _fire_odds, targeted=True, carries_over=True),
    Verb.RELOAD: ActionRule("gunner", _reload_barred, _reload),
}
