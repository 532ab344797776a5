"""What a narrative ship's record sheet says."""

from collections import Counter

from msgspec.structs import replace

from game.engine.checks import signed
from game.engine.sheets import Entry, Soundness
from game.rules.bands.entries import SimpleEntries
from game.rules.bands.narrative.classes import FACINGS, Weapon
from game.rules.bands.narrative.sheet import NarrativeShip
from game.words import plural, sentence_case


def _weapon(weapon: Weapon, silenced: bool) -> Entry:
    figures = [f"{weapon.kind.capitalize()}, {weapon.mount} mount", f"Crit {weapon.crit}", f"Heat {weapon.heat}"]
    if weapon.system:
        figures.append(f"{weapon.system} System Damage")
    return Entry(
        weapon.name,
        f"{weapon.damage} damage, to {weapon.range}",
        soundness=Soundness.OUT if silenced else Soundness.SOUND,
        detail=", ".join(figures + weapon.qualities),
    )


class NarrativeEntries(SimpleEntries[NarrativeShip]):
    TRACKS = "Heat"

    def vitals(self, ship: NarrativeShip) -> list[Entry]:
        return [self.track(ship, "hull"), self.track(ship, "system")]

    def tracks(self, ship: NarrativeShip) -> list[Entry]:
        """Heat is no damage until the ship runs hot. Critical Hits always are."""
        design = ship.design
        heat = self.track(ship, "heat")
        heat = replace(
            heat,
            name="Room for Heat",
            tallies=tuple(replace(each, name="Room for Heat") for each in heat.tallies),
            soundness=heat.soundness if ship.hot else Soundness.SOUND,
            detail=f"Heat {ship.taken('heat')}, threshold {design.heat_threshold}, sheds {design.dissipation}",
        )
        criticals = [
            Entry(injury.capitalize(), plural(count, "Critical Hit"), soundness=Soundness.DAMAGED)
            for injury, count in Counter(ship.criticals).items()
        ]
        return [heat, *criticals]

    def weapons(self, ship: NarrativeShip) -> list[Entry]:
        return [_weapon(weapon, number in ship.silenced) for number, weapon in enumerate(ship.design.weapons)]

    def particulars(self, ship: NarrativeShip) -> list[Entry]:
        design = ship.design
        entries = [
            Entry("Speed", f"{design.speed}, Handling {signed(design.handling)}"),
            Entry("Armour", str(design.armour)),
        ]
        ratings = {facing: getattr(design.deflection, facing) for facing in FACINGS}
        if deflection := [f"{rating} {facing}" for facing, rating in ratings.items() if rating]:
            entries.append(Entry("Deflection", ", ".join(deflection)))
        entries += [Entry(sentence_case(name), str(rating)) for name, rating in design.fitted.items() if rating]
        entries += [Entry("Power", str(design.power)), Entry("Scale", str(design.scale))]
        crew = Counter((each.station, each.characteristic, each.skill) for each in design.crew)
        for (station, characteristic, skill), count in crew.items():
            name = station.capitalize() if count == 1 else f"{count} × {station}"
            entries.append(Entry(name, f"characteristic {characteristic}, skill {skill}"))
        if design.troops:
            entries.append(Entry("Troops", str(design.troops)))
        return entries
