"""What a ship's record sheet says under the command rules."""

from game.engine.glossary import meaning
from game.engine.sheets import Entry, Soundness, Tally, soundness_of
from game.rules.bands.command.classes import BANDS, HULLS, SERIOUS, WEAPONS
from game.rules.bands.command.losses import EFFECTS
from game.rules.bands.command.sheet import CommandShip
from game.rules.bands.entries import SimpleEntries

_TITLES = {"manoeuvrability": "Manoeuvre Loss", "reactor offline": "Reactor", "weapon offline": "Heaviest weapon"}


class CommandEntries(SimpleEntries[CommandShip]):
    TRACKS = "Losses"

    def vitals(self, ship: CommandShip) -> list[Entry]:
        return [*super().vitals(ship), Entry("Command points", str(ship.points), about=meaning(self.name, "points"))]

    def track(self, ship: CommandShip, name: str) -> Entry:
        """A Loss counts up, since each step of it is a penalty."""
        taken = ship.taken(name)
        full = ship.design.tracks[name]
        title = _TITLES.get(name, f"{name.capitalize()} Loss")
        left = max(0, full - taken)
        soundness = soundness_of(left, full)
        tallies = (Tally(name.capitalize(), full, taken),)
        if name in SERIOUS:
            return Entry(title, "offline" if taken else "online", None, soundness, EFFECTS[name], tallies=tallies)
        return Entry(title, ship.track_in_words(name), left / full, soundness, EFFECTS[name], tallies=tallies)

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
