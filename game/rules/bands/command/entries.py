"""What a ship's record sheet says under the command rules."""

from game.engine.glossary import meaning
from game.engine.sheets import Entry, Soundness, Tally, left_in_words, soundness_of
from game.rules.bands.command.classes import BANDS, HULLS, SERIOUS, WEAPONS
from game.rules.bands.command.losses import EFFECTS
from game.rules.bands.command.sheet import CommandShip
from game.rules.bands.entries import SimpleEntries
from game.words import plural

_TITLES = {"manoeuvrability": "Manoeuvre", "reactor offline": "Reactor", "weapon offline": "Heaviest weapon"}


class CommandEntries(SimpleEntries[CommandShip]):
    TRACKS = "Losses"

    def vitals(self, ship: CommandShip) -> list[Entry]:
        return [*super().vitals(ship), Entry("Command points", str(ship.points), about=meaning(self.name, "points"))]

    def track(self, ship: CommandShip, name: str) -> Entry:
        """The entry also gives the steps of Loss, since each is a penalty."""
        taken = ship.taken(name)
        full = ship.design.tracks[name]
        title = _TITLES.get(name, name.capitalize())
        left = max(0, full - taken)
        soundness = soundness_of(left, full)
        tallies = (Tally(title, full, taken),)
        if name in SERIOUS:
            return Entry(title, "offline" if taken else "online", None, soundness, EFFECTS[name], tallies=tallies)
        loss = f"{plural(taken, 'step')} of Loss" if taken else ""
        return Entry(title, left_in_words(left, full), left / full, soundness, EFFECTS[name], loss, tallies)

    def weapons(self, ship: CommandShip) -> list[Entry]:
        return [
            Entry(
                f"{count} × {name}",
                f"{WEAPONS[name].dice}d6, to {BANDS[WEAPONS[name].reach]} range",
                soundness=Soundness.OUT if name == ship.offline else Soundness.SOUND,
            )
            for name, count in ship.design.mounts.items()
        ]

    def particulars(self, ship: CommandShip) -> list[Entry]:
        design = ship.design
        build: list[str] = [design.size]
        if design.manoeuvrable:
            build.append("manoeuvrable")
        if design.faulty_systems:
            build.append("faulty")
        return [
            Entry("Defence", str(ship.defence)),
            Entry("Hull roll", str(HULLS[design.size])),
            Entry("Build", ", ".join(build)),
            Entry("Crew", str(design.crew)),
        ]
