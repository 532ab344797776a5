"""The Cepheus rules on paper: station cards, a summary drawn from the rules' own tables, and each turn's figures."""

from collections.abc import Callable, Sequence
from itertools import groupby

from game.engine import events
from game.engine.checks import signed
from game.engine.supplies import Grid, Handouts
from game.folders import asset
from game.people.person import RADIATION
from game.rules.bands.cepheus import damage, weapons
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.boarding import EDGE
from game.rules.bands.cepheus.cards import station_card
from game.rules.bands.cepheus.casualties import crew_damage
from game.rules.bands.cepheus.reactions import DODGED
from game.rules.bands.cepheus.tasks import EXCEPTIONAL
from game.rules.boarding.handouts import at_their_posts, cepheus_figures, summary_aboard
from game.rules.boarding.interior import Fighter

SALVOS_A_MOUNT = max(weapons.FLIGHT_TURNS) + 1  # that can be in flight at once


def _spans(numbers: Sequence[int], outcome: Callable[[int], object]) -> list[tuple[str, int]]:
    """Return each run of numbers that have one outcome, in words and by its first. The runs at the ends are open."""
    runs = [list(alike) for _, alike in groupby(numbers, outcome)]
    spans = []
    for run in runs:
        if run is runs[0]:
            words = f"{run[-1]} or less"
        elif run is runs[-1]:
            words = f"{run[0]} or more"
        else:
            words = f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0])
        spans.append((words.replace("-", "−"), run[0]))
    return spans


def _crew_hits() -> Grid:
    grid: Grid = [["Crew hit, on 2D6", "Who", "Damage", "Or, from radiation"]]
    for rolls, total in _spans(range(2, 13), crew_damage):
        if found := crew_damage(total):
            everyone, dice = found
            grid.append([rolls, "Everyone" if everyone else "One, at random", f"{dice}D6", f"{dice}D6 × 10 rads"])
        else:
            grid.append([rolls, "Nobody", "", ""])
    return grid


def _radiation() -> Grid:
    rows = (
        [f"{each.rads:,} or more", signed(each.endurance), signed(each.check), f"1D6 {signed(each.extra_damage)}"]
        for each in reversed(RADIATION)
    )
    return [["Rads in all", "End", "DM on the End check", "Damage if it fails"], *rows]


def _missile_tables() -> list[Grid]:
    effects = _spans(range(-EXCEPTIONAL, EXCEPTIONAL + 1), weapons.missile_needs)
    notes = {
        "standard": "It attacks once.",
        "smart": f"It needs no launch check, hits on {weapons.missile_needs(0)}+, "
        f"and tries again each turn until {weapons.MISSILE_ENDURANCE} turns after its launch.",
        "nuclear": "It also makes a radiation crew hit, less the armour, unless a damper screens it.",
    }
    return [
        [
            ["Missiles: Effect of the launch", *(words for words, _ in effects)],
            [
                f"Each hits on 2D6 ({signed(DODGED)} if dodged)",
                *(f"{weapons.missile_needs(effect)}+" for _, effect in effects),
            ],
        ],
        [
            ["Launched from", *weapons.BANDS],
            ["Turns in flight", *(turns or "no launch" for turns in weapons.FLIGHT_TURNS)],
        ],
        [
            ["Missile", "Damage", f"Up to {weapons.MOST_ADDED} hits add their dice before armour, unless strict"],
            *([kind.capitalize(), f"{dice}D6", notes[kind]] for kind, dice in weapons.MISSILE_DICE.items()),
        ],
    ]


def _summary() -> list[Grid]:
    def dice(count: int | None) -> str:
        return f"{count}D6" if count else ""

    return [
        [
            ["Step", "Checks are 2D6 + skill + DMs for 8+. Effect is the total less 8."],
            ["Initiative", "2D6, once; highest acts first. Reactions a turn: 1, or 2 at 5, 3 at 9, 4 at 13."],
            [
                "Crew",
                "One action each. Navigator: opposed, with Thrust, to move one band. "
                "Pilot: evade −1 or line up +1. Sensors: lock +1.",
            ],
            [
                "Reactions",
                "Dodge −2. Sand −1D6 a beam. Point defence kills missiles until it misses, at −1 for each kill.",
            ],
        ],
        [
            ["Weapon", "Turret", "Bay", *weapons.BANDS],
            *(
                [
                    name,
                    dice(each.turret_dice),
                    dice(each.bay_dice),
                    *("" if dm is None else signed(dm + each.attack_dm) for dm in each.range_dms),
                ]
                for name, each in weapons.WEAPONS.items()
                if not each.missiles
            ),
        ],
        *_missile_tables(),
        [
            ["Damage to", *range(4, 45, 4)],
            ["Hit sizes", *(", ".join(map(str, damage.hit_sizes(n))) for n in range(4, 45, 4))],
        ],
        [
            ["2D6", "While Hull lasts", "Then", "Under 100 tons"],
            *([total, *row] for total, row in damage.LOCATIONS.items()),
        ],
        [
            ["System", "First hit", "Second", "Third"],
            *([name, *effects] for name, effects in damage.EFFECTS.items()),
        ],
        _crew_hits(),
        _radiation(),
        [
            ["At close quarters", "And repairs"],
            [
                "Docking",
                "From Adjacent range, by opposed Piloting at −2. A ship that cannot be steered cannot resist. "
                "Neither ship can then move, until one wins opposed Piloting to undock.",
            ],
            [
                "Boarding",
                "Marines cross from Adjacent range, under sand and point defence unless docked. Each turn "
                f"the leaders roll opposed Tactics. The winner has +{EDGE} next time, and the ship takes an internal "
                f"hit. Effect {EXCEPTIONAL} takes the ship, or drives the boarders off. Or fight it out, as below.",
            ],
            [
                "Repair",
                f"An engineer's Mechanics check mends 1 hit, 2 at Effect 1 and 3 at Effect {EXCEPTIONAL}. "
                "Destroyed systems, Hull, Structure and armour cannot be mended in a battle.",
            ],
            ["Afterwards", asset("glossary")["repairs"]["cepheus"]],
        ],
        summary_aboard("2D6 + Dex DM + the Effect of the side's Tactics, once; highest first."),
    ]


class CepheusHandouts(Handouts[CepheusBoard]):
    def station_card(self, board: CepheusBoard, index: int, person: int) -> list[Grid]:
        return station_card(board, index, person)

    def fighters(self, board: CepheusBoard, index: int) -> list[Fighter]:
        return at_their_posts(board.ships[index], board.ships[index].crew)

    def fighting_figures(self, person: Fighter) -> dict[str, str]:
        return cepheus_figures(person)

    def missile_counters(self, board: CepheusBoard, index: int) -> list[list[str]]:
        """A counter is a salvo, and has blanks to fill in."""
        ship = board.ships[index]
        mounts = ship.design.each_mount
        launchers = sum(any(weapons.WEAPONS[name].missiles for name in mount.weapons) for mount in mounts)
        count = min(sum(ship.missiles.values()), SALVOS_A_MOUNT * launchers)
        return [["Salvo", "of ____", "on ___+", "turn ___"] for _ in range(count)]

    def summary(self) -> list[Grid]:
        return _summary()

    def measurements(self, board: CepheusBoard, index: int, move: events.Move | None) -> dict[str, object]:
        """Bands have no SI position or speed, so the table gives the outer edge of the nearest enemy's band."""
        ship = board.ships[index]
        band = board.nearest_band(index)
        return {
            "seconds": board.turn * weapons.TURN_SECONDS,
            "position": ship.space,
            "speed": ship.speed,
            "thrust": ship.thrust,
            "thrust_m_s2": round(9.81 * ship.thrust, 2),
            "nearest_enemy": "" if band is None else weapons.BANDS[band],
            "within_km": "" if band is None or band == weapons.DISTANT else weapons.BAND_KM[band],
            "hull": ship.hull,
            "structure": ship.structure,
        }
