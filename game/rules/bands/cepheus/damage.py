"""From damage to hits, from hits to locations, and what each location suffers."""

from msgspec import Struct

from game.engine import events
from game.engine.board import Status
from game.engine.checks import Roll
from game.engine.harm import Cause, DamageOdds, reasons_for_a_roll
from game.rules.bands.cepheus.board import CepheusProcedure, CepheusTable
from game.rules.bands.cepheus.casualties import crew_hit
from game.rules.bands.cepheus.sheet import DESTROYED, STATES, CepheusShip
from game.words import sentence_case

_HITS = (  # by four points of damage: the size of each hit
    (1,), (1, 1), (2,), (1, 1, 1), (1, 1, 2), (2, 2), (3,), (1, 3), (2, 3), (1, 2, 3), (3, 3),
)  # fmt: skip
LOCATIONS = {  # external, internal, small craft
    2: ("hull", "structure", "hull"),
    3: ("sensors", "power plant", "power plant"),
    4: ("m-drive", "j-drive", "hold"),
    5: ("turret", "bay", "fuel"),
    6: ("hull", "structure", "hull"),
    7: ("armour", "crew", "armour"),
    8: ("hull", "structure", "hull"),
    9: ("fuel", "hold", "turret"),
    10: ("m-drive", "j-drive", "m-drive"),
    11: ("sensors", "power plant", "crew"),
    12: ("hull", "bridge", "bridge"),
}
EFFECTS = {  # of the first, second and third hit
    "turret": ("its attacks are at −2", "disabled", "destroyed"),
    "bay": ("its attacks are at −2", "disabled", "destroyed"),
    "j-drive": ("jumps are at −2", "disabled", "destroyed"),
    "m-drive": ("Thrust −1", "Thrust halved", "disabled"),
    "power plant": ("damaged", "it irradiates the crew", "destroyed"),
    "sensors": ("sensor checks are at −2", "disabled", "destroyed"),
    "bridge": ("the crew is hit", "disabled", "destroyed"),
    "fuel": ("it leaks", "some is lost", "the tank is destroyed"),
    "hold": ("some cargo is lost", "more cargo is lost", "destroyed"),
}
_ON_THE_HULL = ("turret", "m-drive", "sensors", "armour")  # later hits on the rest go to Structure


def hit_sizes(damage: int) -> tuple[int, ...]:
    """Singles, doubles and triples for the damage that got through armour."""
    if damage <= 44:
        return _HITS[(damage - 1) // 4] if damage > 0 else ()
    doubles, rest = divmod(damage - 44, 6)
    singles = rest // 3
    return (1,) * singles + (2,) * doubles + (3, 3)


class Blow(Struct, frozen=True):
    attacker: int
    target: int
    damage: int  # after armour
    internal: bool = False
    radiation: int | None = None  # the DM on a radiation crew hit, if there is one
    captures: bool = False  # the attacker takes the ship, if it outlasts this moment's blows


def tell_harm(table: CepheusTable, attacker: int, target: int, roll: Roll) -> None:
    """Log a weapon's roll for damage."""
    if not table.logged:
        return
    ships = table.board.ships
    cause = Cause(f"{ships[attacker].name}'s fire", reasons_for_a_roll(roll), max(0, roll.total), "through")
    text = cause.after(f"{cause.damage} damage gets through to {ships[target].name}")
    table.tell(events.Harm(text, roll, cause=cause, odds=DamageOdds.of_a_roll(roll)), attacker, target)


def land(table: CepheusTable, blow: Blow) -> None:
    table.waiting(ResolveHits).blows.append(blow)


class ResolveHits(CepheusProcedure, tag="resolve-hits"):
    """Hits become damage once the acting ship, and any that act at the same moment, have made all their attacks."""

    blows: list[Blow] = []

    def run(self, table: CepheusTable) -> None:
        for blow in self.blows:
            take_blow(table, blow)
        for blow in self.blows:
            if blow.captures and table.board.is_prize(blow.attacker, blow.target):
                table.put_out(blow.target, Status.CAPTURED, "is captured", blow.attacker)
        for target in dict.fromkeys(blow.target for blow in self.blows):
            check_ship(table, target)


def take_blow(table: CepheusTable, blow: Blow) -> None:
    ship = table.board.ships[blow.target]
    for size in table.in_a_run(hit_sizes(blow.damage)):
        if not (ship.structure and ship.on_the_board):
            return
        roll = table.roll(blow.attacker, 2, "the hit's location")
        external, internal, small = LOCATIONS[roll.total]
        small_craft = ship.design.tons < 100
        outside = small if small_craft else external
        location = internal if blow.internal or not (ship.hull or small_craft) else outside
        if table.logged:
            kind = ("", "a hit", "a double hit", "a triple hit")[size]
            table.tell(events.Location(f"{ship.name} takes {kind}: {location}.", roll), blow.target)
        mount = _pick_mount(table, blow, location)
        for _ in range(size):
            on_the_hull = location == "hull" or (location == "armour" and not ship.armour)
            if ship.structure:
                hit(table, blow.target, internal if on_the_hull and not ship.hull else location, mount)
    if blow.radiation is not None and ship.structure and ship.on_the_board:
        crew_hit(table, blow.target, radiation=blow.radiation)


def _pick_mount(table: CepheusTable, blow: Blow, location: str) -> int | None:
    if location not in ("turret", "bay"):
        return None
    ship = table.board.ships[blow.target]
    mounts = [n for n, mount in enumerate(ship.design.each_mount) if (mount.kind == "bay") == (location == "bay")]
    if len(mounts) < 2:
        return next(iter(mounts), None)
    roll = table.roll(blow.attacker, 1, f"which {location} is hit", sides=len(mounts))
    table.tell(events.Location(f"The hit is on {location} {roll.total} of {len(mounts)}.", roll), blow.target)
    return mounts[roll.total - 1]


def _absorbs(ship: CepheusShip, location: str, mount: int | None) -> bool:
    """Whether the ship has this thing, and it can take another hit."""
    if location in ("turret", "bay"):
        return mount is not None and ship.mount_hits[mount] < DESTROYED
    if location == "armour":
        return ship.armour > 0
    return ship.design.has(location) and ship.level(location) < DESTROYED


def hit(table: CepheusTable, index: int, location: str, mount: int | None = None) -> None:
    """One hit. What a ship lacks or has lost passes it on to the Hull or Structure."""
    ship = table.board.ships[index]
    if location not in ("hull", "structure", "crew") and not _absorbs(ship, location, mount):
        location = "hull" if location in _ON_THE_HULL else "structure"
    if location == "hull" and not ship.hull:
        location = "structure"
    if location == "crew":
        crew_hit(table, index)
    elif location in ("hull", "structure", "armour"):
        _wear_away(table, index, location)
    elif mount is not None:
        ship.mount_hits[mount] += 1
        name = ship.mount_name(mount)
        text = f"{ship.name}'s {name}: {EFFECTS[location][ship.mount_hits[mount] - 1]}."
        title = ship.design.each_mount[mount].short_title
        callout = f"{sentence_case(title)} {mount + 1} {STATES[ship.mount_hits[mount]]}"
        table.tell(events.Damage(text, callout=callout, part=name), index)
    else:
        _system_hit(table, index, location)
    if not ship.structure:
        check_ship(table, index)


def _wear_away(table: CepheusTable, index: int, layer: str) -> None:
    """A point of Hull, Structure or armour."""
    ship = table.board.ships[index]
    setattr(ship, layer, left := getattr(ship, layer) - 1)
    if not table.logged:
        return
    text = f"{ship.name}'s {layer.capitalize()} falls to {left}."
    if layer == "armour":
        table.tell(events.Damage(text, callout=f"Armour down to {left}", part=layer), index)
    else:
        breached = layer == "hull" and not left
        table.tell(events.Damage(text, callout="Hull breached" if breached else "", amount=1, part=layer), index)


def _system_hit(table: CepheusTable, index: int, system: str) -> None:
    ship = table.board.ships[index]
    ship.hits[system] = ship.hits.get(system, 0) + 1
    level = ship.level(system)
    roll = None
    if system in ("fuel", "hold"):
        roll = table.roll(index, 1, f"the {system} hit") if level < DESTROYED else None
        kept = 1 - roll.total / 10 if roll else 0
        if system == "hold":
            ship.cargo = round(ship.cargo * kept, 1)
        elif roll and level == 1:
            ship.leak = roll.total
        else:
            ship.fuel = round(ship.fuel * kept, 1)
    if table.logged:
        effect = EFFECTS[system][level - 1] if level else "a backup takes over"
        callout = sentence_case(ship.damage_in_words(system))
        table.tell(events.Damage(f"{ship.name}'s {system}: {effect}.", roll, callout=callout, part=system), index)
    if (system, level) in (("bridge", 1), ("power plant", 2)):
        crew_hit(table, index, radiation=0 if system == "power plant" else None)


def check_ship(table: CepheusTable, index: int) -> None:
    ship = table.board.ships[index]
    fitness = ship.fitness
    if fitness is Status.DESTROYED and ship.status is not Status.DESTROYED:
        table.put_out(index, Status.DESTROYED, "is destroyed")
    elif fitness is Status.DISABLED and ship.fighting:
        table.put_out(index, Status.DISABLED, "is disabled, and out of the fight")
