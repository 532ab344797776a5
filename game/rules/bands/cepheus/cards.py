"""The card for a character's station: what they can do, and the numbers that they roll with."""

from msgspec.structs import replace

from game.engine.checks import Check, modifiers_in_words, signed
from game.engine.supplies import Grid
from game.folders import asset
from game.rules.bands.cepheus.actions import ACTIONS
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.gunnery import attack_check, defences
from game.rules.bands.cepheus.orders import Verb
from game.rules.bands.cepheus.tasks import Hand, Opposed, Task, check, gunnery_skill
from game.rules.bands.cepheus.weapons import BANDS, WEAPONS


def _roll_in_words(roll: Check | Opposed | None) -> str:
    if roll is None:
        return "No roll"
    ours = roll if isinstance(roll, Check) else roll.ours
    named = ", ".join(modifiers_in_words(ours.modifiers))
    against = f"for {ours.target}+" if isinstance(roll, Check) else "opposed"
    return f"2D6 {signed(ours.bonus)}, {against}" + (f" ({named})" if named else "")


def _at_grips(board: CepheusBoard, index: int, target: int) -> CepheusBoard:
    """A copy on which the ship is pursued and docked with, so that it has somebody to break away from."""
    ships = list(board.ships)
    ships[target] = replace(ships[target], pursuing=index)
    ships[index] = replace(ships[index], docked=target)
    return replace(board, ships=ships)


def _actions(board: CepheusBoard, index: int, number: int, target: int) -> Grid:
    """A range is always asked for, so that there is a contest to show."""
    grappled = _at_grips(board, index, target)
    ship = board.ships[index]
    person = ship.crew[number]
    left_out = (Verb.FIRE,) if board.strict else (Verb.FIRE, Verb.RELOAD)
    rows = []
    for verb, rule in ACTIONS.items():
        if rule.post == person.post and verb not in left_out and verb in asset("glossary")["cepheus"]:
            task = Task(verb, index, target, person.mount, "escape" if verb is Verb.RANGE else "", Hand(number))
            odds = rule.odds(grappled if person.post == "pilot" else board, task)
            rows.append([verb.capitalize(), _roll_in_words(odds), asset("glossary")["cepheus"][verb]])
    if person.post == "pilot":
        dodge = _roll_in_words(check(ship, Hand(number), "", "piloting"))
        rows.append(["Dodge", dodge, "A reaction. The attack is at −2."])
    if person.post == "gunner" and person.mount is not None:
        reacting = _roll_in_words(check(ship, Hand(number), "", gunnery_skill(ship, person.mount)))
        rows.append(
            ["Sand, point defence", reacting, "Reactions. Sand takes 1D6 from a beam; a laser shoots at missiles."]
        )
    return [["Action", "Roll", "Effect"], *rows]


def _guns(board: CepheusBoard, index: int, number: int, target: int) -> Grid:
    ship = board.ships[index]
    mount = ship.crew[number].mount
    if mount is None:
        return []
    task = Task(Verb.FIRE, index, target, mount, hand=Hand(number))
    theirs = sum(defences(board.ships[target]).values())
    rows = []
    for name, count in ship.design.each_mount[mount].batteries.items():
        weapon = WEAPONS[name]
        checks = {
            band: attack_check(board, task, name, band) for band, dm in enumerate(weapon.range_dms) if dm is not None
        }
        needs = {band: each.target - each.bonus + (0 if weapon.missiles else theirs) for band, each in checks.items()}
        dice = ship.design.each_mount[mount].dice(name)
        damage = f"{dice}D6 each" if dice else "1 each"
        rows.append(
            [
                f"{count} × {name}",
                "by missile" if weapon.missiles else damage,
                *(f"{needs[band]}+" if band in needs else "" for band in range(len(BANDS))),
            ]
        )
    return [[f"Mount {mount + 1}: on 2D6", "Damage", *BANDS], *rows]


def station_card(board: CepheusBoard, index: int, number: int) -> list[Grid]:
    target = next(iter(board.enemies(index)), index)
    return [_guns(board, index, number, target), _actions(board, index, number, target)]
