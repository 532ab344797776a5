"""The narrative rules' tables, for the print kit."""

from game.engine.sheets import Tally
from game.engine.supplies import Grid
from game.people.person import Person
from game.rules.bands.handouts import BoardersHandouts
from game.rules.bands.narrative import classes, injuries
from game.rules.bands.narrative.damage import CRITICALS
from game.rules.bands.narrative.dice import FACES, FOR_EACH_EARLIER
from game.rules.bands.narrative.fighting import GROUP, attack_pool
from game.rules.bands.narrative.gunnery import DIFFICULTY
from game.rules.boarding.handouts import TAKING_THE_SHIP, plain_shot
from game.rules.boarding.interior import Fighter, Range


def _dice() -> Grid:
    most = max(map(len, FACES.values()))
    grid: Grid = [["Die", *range(1, most + 1)]]
    for kind, faces in FACES.items():
        padding = [""] * (most - len(faces))
        grid.append([kind, *(face or "blank" for face in faces), *padding])
    return grid


def _criticals() -> Grid:
    grid: Grid = [["d100, +10 for each earlier", "Critical Hit", "Effect"]]
    for each in CRITICALS:
        rolls = "more" if each is CRITICALS[-1] else f"to {each.up_to}"
        grid.append([rolls, each.name.value, each.effect])
    return grid


def _aboard() -> Grid:
    return [
        ["A fight aboard", "A turn is a Manoeuvre and an Action"],
        ["Moving", f"One compartment a Manoeuvre. A second costs the Action, or {injuries.SECOND_MANOEUVRE} Strain."],
        ["Attack", "Light cover adds 1 Bane die, and heavy cover 2. Minions make do with light cover."],
        ["Wounds", "The weapon's damage, +1 for each further success, less Resistance. With none left: unconscious."],
        ["Minions", f"Up to {GROUP} in one compartment attack as one, with a rank for each after the first."],
        ["Taking the ship", TAKING_THE_SHIP],
    ]


def _injuries() -> Grid:
    grid: Grid = [[f"d100, +{FOR_EACH_EARLIER} for each earlier", "Critical Injury", "Effect"]]
    for row in injuries.INJURIES:
        up_to, injury, effect = row
        grid.append(["more" if row is injuries.INJURIES[-1] else f"to {up_to}", injury.value, effect])
    return grid


def _tables() -> list[Grid]:
    return [
        _dice(),
        [["Symbols"], ["S success, F failure, B boon, N bane, X breakthrough"]],
        [["Range", *classes.BANDS], ["Trial dice", *DIFFICULTY]],
        _criticals(),
        _aboard(),
        _injuries(),
    ]


class NarrativeHandouts(BoardersHandouts):
    def fighting_figures(self, person: Fighter) -> dict[str, str]:
        damage, crit = person.wielded.narrative
        return {
            "Tier": (person.tier or "").capitalize(),
            "Weapon": person.wielded.name.capitalize(),
            "Attack, alone": str(attack_pool(plain_shot(person, Range.CLOSE))),
            "Damage": f"{damage}, Crit {crit}",
            "Resistance": str(injuries.resistance(person)),
        }

    def wound_tallies(self, person: Person) -> list[Tally]:
        wounds = Tally("Wounds", injuries.wound_points(person), person.points_lost)
        return [wounds, Tally("Strain", injuries.strain_threshold(person), 0)]


HANDOUTS = NarrativeHandouts("narrative", _tables())
