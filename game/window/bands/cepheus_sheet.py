"""A Cepheus ship's damage sheet."""

from collections import Counter
from functools import partial

from game.drawing.rect import Rect

from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.damage import EFFECTS
from game.rules.bands.cepheus.sheet import SYSTEMS
from game.rules.boarding.parties import people_as_they_stand
from game.window.controls import Controls
from game.window.glossary import meaning
from game.window.heading import draw_heading

_about = partial(meaning, "cepheus")
LISTED_MOUNTS = 8


def draw_sheet(ui: Controls, rect: Rect, board: CepheusBoard, index: int) -> float:
    ship = board.ships[index]
    theme = ui.theme
    design = ship.design
    y = draw_heading(ui, rect, board, index, ship.design)
    third = (rect.w - 16) / 3
    tracks = {
        "hull": (ship.hull, design.full_hull),
        "structure": (ship.structure, design.full_structure),
        "armour": (ship.armour, design.armour),
    }
    for number, (name, (left, full)) in enumerate(tracks.items()):
        place = Rect(rect.x + number * (third + 8), y, third, 28)
        ui.text(f"{name.capitalize()} {left}/{full}", place.topleft, 12, face="bold", width=third + 6)
        ui.bar(Rect(place.x, y + 20, third, 6), left / max(1, full), theme.side(ship.side))
        ui.tip(place, _about(name))
    y += 34

    def line(text: str, tip: str) -> None:
        nonlocal y
        ui.tip(ui.text(text, (rect.x, y), 12, theme.dim, width=rect.w), tip)
        y += 18

    line(
        f"Thrust {ship.thrust}, speed {ship.speed}, initiative {ship.initiative}, reactions {ship.reactions}",
        _about("thrust"),
    )
    boxes = [
        (name.capitalize(), ship.level(name), EFFECTS[name]) for name in SYSTEMS if name != "j-drive" or design.jump
    ]
    mounts = design.each_mount
    if len(mounts) <= LISTED_MOUNTS:
        boxes += [
            (f"#{n + 1} {mount.short_title}", ship.mount_hits[n], EFFECTS["turret"]) for n, mount in enumerate(mounts)
        ]
    width = (rect.w - 10) / 2
    for number, (name, hits, effects) in enumerate(boxes):
        place = Rect(rect.x + number % 2 * (width + 10), y + 3 + number // 2 * 18, width, 17)
        colour = (theme.ink, theme.thrust, theme.danger, theme.danger)[hits]
        ui.text(name, place.midleft, 12, colour, anchor="midleft", width=width - 36)
        for box in range(3):
            ui.box(
                Rect(place.right - 33 + 11 * box, place.y + 4, 9, 9), colour if box < hits else None, theme.faint, 2
            )
        ui.tip(place, "{}. First hit: {}. Second: {}. Third: {}.".format(name, *effects))
    y += 18 * ((len(boxes) + 1) // 2) + 7
    if len(mounts) > LISTED_MOUNTS:
        working = Counter(mount.title for mount in ship.working_mounts().values())
        for title, count in list(Counter(mount.title for mount in mounts).items())[:4]:
            line(f"{title.capitalize()}: {working[title]} of {count} working", _about("mounts"))
    stores = [f"{count} {kind} missiles" for kind, count in ship.missiles.items()]
    if design.sand:
        stores.append(f"{ship.sand} sand")
    if ship.spent:
        stores.append(f"{len(ship.spent)} to reload")
    stores += [f"{count} {name}" for name, count in ship.craft.items()] + list(design.screens) + list(design.fittings)
    if stores:
        line(", ".join(stores).capitalize(), ", ".join(stores).capitalize())
    crew = people_as_they_stand(board, index)
    able = Counter(person.post for person in crew if person.able)
    posts = ", ".join(f"{post} {able[post]}/{count}" for post, count in Counter(person.post for person in crew).items())
    line(
        f"Crew {able.total()} of {len(crew)} able. Fuel {round(ship.fuel, 1):g} t, cargo {ship.cargo:g} t",
        f"Able at each post: {posts}.",
    )
    return y
