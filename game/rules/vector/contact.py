"""What comes of a move: crashes, rams and missile strikes."""

from collections.abc import Sequence

from game.engine import events
from game.engine.checks import Check
from game.engine.harm import Cause
from game.rules.vector.board import VectorTable
from game.rules.vector.damage import take_hit
from game.rules.vector.gunnery import FACE_AT, crossing_penalty, harm
from game.rules.vector.hits import face_in_words
from game.rules.vector.missiles import WARHEAD, Missile, in_contact, steer
from game.rules.vector.sheet import HULL, SENSORS, VectorShip
from game.rules.vector.tasks import task
from game.rules.vector.wrecks import check_hull
from game.space.hexes import FROM_NOSE, Hex, clock, length
from game.space.terrain import Passage, passage

IMPACT = 120  # damage for each hex a turn of relative speed
POINT_DEFENCE = 9


def crash(table: VectorTable, index: int, moved: Passage) -> None:
    ship = table.board.ships[index]
    if moved.struck and moved.struck.kind == "planet":
        cause = Cause(f"a crash into {moved.struck.title}", (f"fell into {moved.struck.title}",), ship.hull_left)
        ship.set_damage(HULL, max(ship.damage[HULL], ship.components[HULL].destroyed))
        table.tell(events.Crash(f"{ship.name} falls into {moved.struck.title}.", callout="Crashed", cause=cause), index)
        check_hull(table, index)
    elif moved.struck:
        damage = IMPACT * moved.impact
        table.tell(
            events.Crash(
                f"{ship.name} strikes {moved.struck.title} at speed {moved.impact}, for {damage:,}.", callout="Crashed"
            ),
            index,
        )
        cause = Cause(f"a crash into {moved.struck.title}", (f"crashed at speed {moved.impact}",), damage)
        take_hit(table, index, index, damage, cause)


def _closing_speed(start: Hex, end: Hex, other_start: Hex, other_end: Hex) -> int:
    return int(
        length(end[0] - start[0] - other_end[0] + other_start[0], end[1] - start[1] - other_end[1] + other_start[1])
    )


def ram(table: VectorTable, index: int, target: int, starts: Sequence[Hex]) -> None:
    board = table.board
    ship = board.ships[index]
    other = board.ships[target]
    paths = starts[index], board.fleet.position_of(index), starts[target], board.fleet.position_of(target)
    speed = _closing_speed(*paths) if in_contact(*paths) else 0
    if damage := IMPACT * speed:
        table.tell(
            events.Crash(f"{ship.name} rams {other.name}, for {damage:,} to each.", callout=f"Rammed {other.name}"),
            index,
            target,
        )
        reasons = (f"collided at speed {speed}",)
        take_hit(table, index, target, damage, Cause(f"a collision with {ship.name}", reasons, damage))
        take_hit(table, index, index, damage, Cause(f"a collision with {other.name}", reasons, damage))
    else:
        table.tell(events.Action(f"{ship.name} fails to ram {other.name}."), index, target)


def steer_missiles(table: VectorTable) -> list[Passage]:
    """They steer once every ship has plotted, and move with the ships."""
    board = table.board
    moves = []
    for missile in board.missiles:
        dq, dr = steer(missile, board.fleet.position_of(missile.target), board.fleet.marker_of(missile.target))
        moves.append(
            moved := passage(board.terrain, missile.position, (missile.marker[0] + dq, missile.marker[1] + dr))
        )
        missile.came_from = missile.position
        missile.position = moved.end
        missile.marker = moved.marker
        missile.fuel -= length(dq, dr)
        missile.life -= 1
    return moves


def point_defence_check(ship: VectorShip, speed: int) -> Check:
    modifiers = {"gunnery": ship.crew.gunnery, "crossing speed": -int(crossing_penalty(speed))}
    return task("point defence", POINT_DEFENCE, ship, modifiers, station="guns")


def held_turrets(ship: VectorShip) -> list[int]:
    guns = ship.working_guns() if ship.works(SENSORS) else {}
    return [number for number, gun in guns.items() if gun.mount == "turret" and number not in ship.fired]


def resolve_missiles(table: VectorTable, moves: list[Passage], starts: Sequence[Hex]) -> None:
    board = table.board
    for missile, moved in zip(list(board.missiles), moves, strict=True):
        paths = missile.came_from, missile.position, starts[missile.target], board.fleet.position_of(missile.target)
        live = board.ships[missile.target].fighting
        strikes = live and bool(in_contact(*paths))
        if strikes or moved.struck or not (live and missile.life):
            board.missiles = [each for each in board.missiles if each is not missile]
            if strikes:
                _strike(table, missile, _closing_speed(*paths), starts[missile.target])
            else:
                fate = f"strikes {moved.struck.title}" if moved.struck else "burns out"
                table.tell(events.Ordnance(f"{board.ships[missile.owner].name}'s missile {fate}."), missile.owner)


def _strike(table: VectorTable, missile: Missile, speed: int, start: Hex) -> None:
    """Each turret that held its fire in the last attack phase has one shot."""
    board = table.board
    ship = board.ships[missile.target]
    for turret in held_turrets(ship):
        ship.fired.append(turret)
        roll = table.attempt(missile.target, point_defence_check(ship, speed))
        text = f"{ship.name}'s {ship.design.guns[turret].name} {'stops' if roll.success else 'misses'} a missile."
        table.tell(events.Reaction(text, roll, callout="Missile shot down" if roll.success else ""), missile.target)
        if roll.success:
            return
    bearing = FROM_NOSE[
        board.fleet.facing[missile.target], clock(missile.came_from[0] - start[0], missile.came_from[1] - start[1])
    ]
    face = FACE_AT.item(bearing)
    damage = harm(WARHEAD, ship.design.armour, face, 0)
    source = f"{board.ships[missile.owner].name}'s missile"
    cause = Cause(source, tuple(face_in_words(WARHEAD, ship.design.armour, face)), damage)
    text = cause.after(f"{source} strikes {ship.name} for {damage:,}")
    table.tell(events.Missile(text, damage=damage), missile.owner, missile.target)
    take_hit(table, missile.owner, missile.target, damage, cause)
