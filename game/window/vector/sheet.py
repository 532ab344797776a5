"""A vector ship's record sheet."""

from functools import partial

from game.drawing.rect import Rect

from game.captains.vector.autopilot import foresee_stop
from game.drawing.theme import Colour
from game.rules.vector.board import VectorBoard
from game.rules.vector.classes import INTEGRITY_PER_HIT
from game.rules.vector.sheet import FIRST_MOUNT, HULL, VectorShip
from game.window.controls import Controls
from game.window.glossary import meaning
from game.window.heading import draw_heading
from game.words import plural

_about = partial(meaning, "vector")


def motion_in_words(board: VectorBoard, index: int) -> str:
    fleet = board.fleet
    ship = board.ships[index]
    velocity = fleet.velocity_of(index)
    words = board.speed_in_words(velocity)
    if velocity == (0, 0) or not ship.fighting:
        return words
    halt = foresee_stop(board, index, after_this_move=ship.plotted or ship.surprised)
    return f"{words}, {plural(halt.turns, 'turn')} to stop" if halt else f"{words}, cannot stop"


def draw_sheet(ui: Controls, rect: Rect, board: VectorBoard, index: int, in_brief: bool = False) -> float:
    """`in_brief` is for a beginner: the speed, the hull, and what has been damaged."""
    ship = board.ships[index]
    theme = ui.theme
    design = ship.design
    crew = ship.crew
    hull = ship.components[HULL]
    y = draw_heading(ui, rect, board, index, design)

    def line(text: str, tip: str, size: float = 13, colour: Colour | None = None) -> None:
        nonlocal y
        ui.tip(ui.text(text, (rect.x, y), size, colour, width=rect.w), tip)
        y += size + 6

    line(motion_in_words(board, index), _about("speed"))
    if in_brief:
        y = _draw_hull(ui, Rect(rect.x, y + 4, rect.w, 28), ship) + 6
        if damage := ship.toll().damage:
            y = ui.text(", ".join(damage).capitalize(), (rect.x, y), 13, theme.thrust, width=rect.w, wrap=True).bottom
        return y
    acceleration, manoeuvre, sideslip = board.fleet.budgets(index)
    budgets = {
        "acceleration": f"Acceleration {acceleration}",
        "manoeuvre": f"Manoeuvre {manoeuvre}",
        "sideslip": f"Sideslip {'/'.join(map(str, sideslip))}",
    }
    x = rect.x
    for term, text in budgets.items():
        place = ui.text(text, (x, y), 12, theme.dim)
        ui.tip(place, _about(term))
        x = place.right + 12
    y += 24
    rating = f"Hits {hull.inoperative // INTEGRITY_PER_HIT}/{hull.destroyed // INTEGRITY_PER_HIT}"
    ui.text(rating, (rect.right, y + 1), 12, theme.dim, anchor="topright")
    y = _draw_hull(ui, Rect(rect.x, y, rect.w, 28), ship) + 6
    width = (rect.w - 18) / 4
    for component in range(1, FIRST_MOUNT):
        row, column = divmod(component - 1, 4)
        name = ship.components[component].name
        _draw_component(
            ui, Rect(rect.x + column * (width + 6), y + row * 26, width, 22), ship, component, _about(name)
        )
    y += 54
    for number, gun in enumerate(design.guns[:6]):
        about = f"{gun.mount.capitalize()} mount. Damage {gun.damage}, penetration {gun.penetration}. "
        about += "Short, medium and long range end at {}, {} and {} hexes. ".format(*gun.ranges) + _about("mount")
        _draw_component(ui, Rect(rect.x, y, 2 * width - 20, 22), ship, FIRST_MOUNT + number, about)
        figures = f"{gun.mount}, {gun.damage}, range {'/'.join(map(str, gun.ranges))}"
        ui.tip(ui.text(figures, (rect.right, y + 2), 12, theme.dim, anchor="topright"), about)
        y += 25
    if len(design.guns) > 6:
        line(f"and {len(design.guns) - 6} more guns", ", ".join(gun.name for gun in design.guns[6:]), 12, theme.dim)
    y += 2
    if stores := ship.stores():
        line(", ".join(stores).capitalize(), _about("stores"), 12)
    armour = design.armour
    line(f"Armour {armour.fore} fore, {armour.side} side, {armour.aft} aft", _about("armour"), 12, theme.dim)
    skills = f"Tactics {crew.tactics}, Leader {crew.leader}, Gunnery {crew.gunnery}, Sensors {crew.sensor_ops}"
    line(f"{skills}, Eng. {crew.engineering}", _about("skills"), 12, theme.dim)
    locks = ", ".join(board.ships[target].name for target in ship.locks) or "nothing"
    line(f"Tactics pool {ship.tactics}.  Locked on to {locks}", f"{_about('tactics')} {_about('locks')}", 12, theme.dim)
    return y


def _draw_hull(ui: Controls, rect: Rect, ship: VectorShip) -> float:
    hull = ship.components[HULL]
    left = max(0, hull.inoperative - ship.damage[HULL])
    ui.text(f"Hull Integrity {left} of {hull.inoperative}", rect.topleft, 13, face="bold")
    ui.bar(Rect(rect.x, rect.y + 21, rect.w, 7), ship.health, ui.theme.side(ship.side))
    taken = f"The hull has taken {ship.damage[HULL]} of Integrity {hull.inoperative}/{hull.destroyed}."
    ui.tip(rect, f"{taken} {_about('hull')}")
    return rect.bottom


def _draw_component(ui: Controls, rect: Rect, ship: VectorShip, number: int, about: str) -> None:
    component = ship.components[number]
    condition = ship.condition(number)
    theme = ui.theme
    colour = {"sound": theme.dim, "damaged": theme.thrust}.get(condition, theme.danger)
    name = component.name[:1].upper() + component.name[1:]
    label = ui.text(name, rect.topleft, 12, theme.ink if condition == "sound" else colour, width=rect.w)
    if not ship.works(number):
        ui.line(label.midleft, label.midright, colour)
    ui.bar(Rect(rect.x, rect.bottom - 4, rect.w, 3), 1 - ship.damage[number] / component.inoperative, colour)
    hits = f"Hits {component.inoperative // INTEGRITY_PER_HIT}/{component.destroyed // INTEGRITY_PER_HIT}"
    state = f"{ship.damage[number]} damage against Integrity {component.inoperative}/{component.destroyed} ({hits})"
    ui.tip(rect, f"{name} is {condition}: {state}. {about}")
