"""What a vector ship's record sheet says, on a screen and on paper."""

import math
from functools import partial

from game.engine.checks import signed
from game.engine.glossary import meaning
from game.engine.sheets import (
    Entry,
    Section,
    Sheet,
    Soundness,
    Tally,
    left_in_words,
    make_sheet,
    store_entry,
    track_entry,
)
from game.rules.vector.board import VectorBoard
from game.rules.vector.classes import Gun
from game.rules.vector.motion import stopping_in_words
from game.rules.vector.sheet import FIRST_MOUNT, HULL, Component, Condition, VectorShip
from game.rules.vector.upkeep import VectorUpkeep, part_names
from game.space.plot import HEXSIDES
from game.words import listed, plural, sentence_case

_about = partial(meaning, "vector")
_UPKEEP = VectorUpkeep()
_SOUNDNESS: dict[Condition, Soundness] = {
    "sound": Soundness.SOUND,
    "damaged": Soundness.DAMAGED,
    "inoperative": Soundness.OUT,
    "destroyed": Soundness.OUT,
}


def record_sheet(board: VectorBoard, index: int) -> Sheet:
    ship = board.ships[index]
    names = part_names(ship)
    hull = ship.components[HULL]
    speed = board.speed_in_words(board.fleet.velocity_of(index))
    vitals = [
        Entry("Speed", speed, about=_about("speed"), detail=sentence_case(stopping_in_words(board, index))),
        track_entry("hull", ship.damage[HULL], hull.inoperative, _explained(ship, HULL, "hull"), _ratings(hull)),
    ]
    guns = [
        _component(ship, number, names[number], "mount", _gun_in_words(gun))
        for number, gun in enumerate(ship.design.guns, FIRST_MOUNT)
    ]
    systems = [_component(ship, number, names[number], names[number]) for number in range(HULL + 1, FIRST_MOUNT)]
    sections = [
        Section("Flying", _flying(board, index)),
        Section("Guns", guns),
        Section("Fighting", _fighting(board, ship)),
        Section("Stores", _stores(ship)),
        Section("Systems", systems),
        Section("Ship and crew", _ship_and_crew(ship)),
    ]
    placing = f"{sentence_case(board.place_in_words(index))}, with its marker at {board.fleet.marker_of(index)}"
    return make_sheet(board, index, placing, vitals, sections)


def _ratings(part: Component) -> str:
    """The figures are for paper."""
    return f"Out at {part.inoperative:,}, destroyed at {part.destroyed:,}"


def _explained(ship: VectorShip, number: int, term: str) -> str:
    part = ship.components[number]
    left = left_in_words(max(0, part.inoperative - ship.damage[number]), part.inoperative)
    to_destroy = part.destroyed - ship.damage[number]
    wrecking = f"Another {to_destroy:,} damage would destroy it." if to_destroy > 0 else "It is destroyed."
    return f"It has {left}. {wrecking} {_about(term)}"


def _component(ship: VectorShip, number: int, name: str, term: str, detail: str = "") -> Entry:
    part = ship.components[number]
    taken = ship.damage[number]
    condition = ship.condition(number)
    title = sentence_case(name)
    left = max(0, part.inoperative - taken)
    return Entry(
        title,
        left_in_words(left, part.inoperative) if condition == "sound" else condition,
        left / part.inoperative,
        _SOUNDNESS[condition],
        _explained(ship, number, term),
        detail,
        (Tally(title, part.inoperative, taken, _ratings(part)),),
    )


def _gun_in_words(gun: Gun) -> str:
    short, medium, long = gun.ranges
    figures = f"damage {gun.damage}, penetration {gun.penetration}, ranges {short}, {medium} and {long}"
    return f"{gun.mount.capitalize()}, {figures}"


def _budget(term: str, now: int, rated: int) -> Entry:
    return Entry(term.capitalize(), str(now) if now == rated else left_in_words(now, rated), about=_about(term))


def _each_slip(slips: tuple[int, ...]) -> str:
    return ", ".join(f"{hexes} {side}" for side, hexes in zip(HEXSIDES, slips, strict=True) if hexes)


def _sideslip(now: tuple[int, ...], rated: tuple[int, ...]) -> Entry:
    about = _about("sideslip")
    if not any(now):
        return Entry("Sideslip", "none", about=about, detail=f"When sound: {_each_slip(rated)}" if any(rated) else "")
    fore, *sides = now
    if len(set(sides)) > 1 or not sides[0]:
        return Entry("Sideslip", about=about, detail=_each_slip(now))
    value = f"{sides[0]} to each of 4 sides"
    return Entry("Sideslip", f"{value}, {fore} fore" if fore else value, about=f"{about} It has {_each_slip(now)}.")


def _flying(board: VectorBoard, index: int) -> list[Entry]:
    design = board.ships[index].design
    budgets = board.fleet.budgets(index)
    return [
        _budget("acceleration", budgets.acceleration, design.acceleration),
        _budget("manoeuvre", budgets.manoeuvre, design.manoeuvre),
        _sideslip(budgets.sideslip, design.sideslip),
    ]


def _fighting(board: VectorBoard, ship: VectorShip) -> list[Entry]:
    armour = ship.design.armour
    locks = [board.ships[target].name for target in ship.locks]
    return [
        Entry("Armour", f"{armour.fore} bow, {armour.side} side, {armour.aft} stern", about=_about("armour")),
        Entry(
            "Locks",
            f"{len(locks)} of {ship.design.sensors.locks} in use",
            about=_about("locks"),
            detail=f"On {listed(locks, len(locks))}" if locks else "",
        ),
        Entry("Tactics pool", plural(ship.tactics, "point"), about=_about("tactics")),
    ]


def _stores(ship: VectorShip) -> list[Entry]:
    return [
        store_entry(name.replace("-", " "), gauge, _about("deploy" if name in ship.craft else "stores"))
        for name, gauge in _UPKEEP.stores(ship).items()
        if 0 < max(gauge.now, gauge.full) < math.inf
    ]


def _ship_and_crew(ship: VectorShip) -> list[Entry]:
    crew = ship.crew
    sensors = ship.design.sensors
    skills = (
        f"Tactics {crew.tactics}, Leader {crew.leader}, Gunnery {crew.gunnery}, "
        f"Sensor Ops {crew.sensor_ops}, Engineering {crew.engineering}"
    )
    entries = [
        Entry("Skills", about=_about("skills"), detail=skills),
        Entry("Sensor rating", f"{signed(sensors.rating)}, range step {sensors.step}", about=_about("sensor rating")),
        Entry("Size", signed(ship.design.size), about=_about("size")),
    ]
    if sensors.jamming:
        entries.append(Entry("Jamming", str(sensors.jamming), about=_about("jamming")))
    return entries
