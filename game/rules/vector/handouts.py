"""The vector game on paper: station cards, a summary drawn from the rules' own tables, and figures in SI units."""

from game.engine import events
from game.engine.checks import signed
from game.engine.supplies import Grid, Handouts
from game.folders import asset
from game.people.skills import Station
from game.rules.boarding.handouts import cepheus_figures, summary_aboard
from game.rules.boarding.interior import Fighter
from game.rules.vector import contact, damage, gunnery, missiles, movement, tasks, turn
from game.rules.vector.aboard import stock_crew
from game.rules.vector.board import VectorBoard
from game.rules.vector.sheet import DRIVE, FIRST_MOUNT, MOST_EVASION, SENSORS, SHARES
from game.space.hexes import FACINGS, centre

MOST_MISSILES = 12  # of one ship, that have counters
_WORK_AT: dict[Station, str] = {
    "helm": "Plots the ship, with no roll. During a fight aboard it needs 8+, at +4 and the Dex DM.",
    "sensors": f"Locks on, for {tasks.ROUTINE}+.",
    "guns": "Fires each gun, for {}+ at short range, {}+ at medium and {}+ at long.".format(*gunnery.TO_HIT),
    "engineering": f"Damage control, for {tasks.ROUTINE}+.",
}


def _summary() -> list[Grid]:
    names = ["hull", *SHARES]
    return [
        [
            ["Step", "Each turn"],
            [
                "Initiative",
                f"2d6 + Tactics, and +{turn.PLOTTED_FIRST} for whoever plotted first last turn. Lowest acts first. "
                f"Tactics points each buy +1, or a try at seizing ({tasks.ROUTINE}+ with Leader) for any place left.",
            ],
            [
                "Plot",
                "In any order: turn a hexside for each manoeuvring point, "
                "move the marker a hex ahead for each point of acceleration, and sideslip.",
            ],
            ["Move", "Every counter goes to its marker at once, then each marker goes as far again."],
            [
                "Lock on",
                f"{tasks.ROUTINE}+ with Sensor Ops and the sensors, less jamming and 1 for each full range step.",
            ],
            [
                "Fire",
                "Each gun once, at a locked target. "
                "Fixed: the 60° ahead. Port, starboard: that side's 120°. Turret: all but the 60° astern.",
            ],
            ["Repair", f"{tasks.ROUTINE}+ with Engineering mends one component by one step."],
        ],
        [
            ["To hit", "2d6 + Gunnery + size; a natural 2 misses"],
            *(
                [f"{band.capitalize()} range", f"{needs}+"]
                for band, needs in zip(gunnery.BANDS, gunnery.TO_HIT, strict=True)
            ),
            [
                "Crossing speed",
                ", ".join(
                    f"{signed(-gunnery.crossing_penalty(speed))} from {speed}"
                    for speed in range(1, 40)
                    if gunnery.crossing_penalty(speed) > gunnery.crossing_penalty(speed - 1)
                ),
            ],
            ["Evasion", f"−1 for each manoeuvring point unspent, at most −{MOST_EVASION}"],
            ["Damage", ", ".join(f"×{times:g} if over by {over}" for over, times in gunnery.MULTIPLIERS[::-1] if over)],
            ["Penetration", "Twice the armour: all. At least equal: half. Less: a tenth."],
            ["Raking", f"A hit on the stern does ×{gunnery.RAKING}."],
            ["Aimed shot", _aimed_shots()],
        ],
        [
            ["2d6", *damage.LOCATIONS],
            ["Hull, and", *(names[min(part, FIRST_MOUNT)] for part in damage.LOCATIONS.values())],
        ],
        [
            ["Damage", "Effect"],
            ["Half gone", "Drive: half acceleration. Thrusters: half manoeuvre, no sideslip."],
            [
                "Out",
                "Hull: out of the fight. Drive, thrusters, sensors, a mount: stopped. "
                "Power: no drive or fire. Bridge: coasts. Crew: −2.",
            ],
        ],
        [
            ["On the map", "Effect"],
            [
                "Rocks, rams",
                f"A hit of {contact.IMPACT} for each hex of relative speed, whatever the armour. A planet destroys. "
                "Solid things block locks and fire.",
            ],
            [
                "Dust, sand",
                f"−2 a cloud on shots and locks, at most −{gunnery.MOST_HAZE}. "
                f"Sand has radius {movement.SAND_RADIUS}, and keeps its ship's vector for {movement.SAND_TURNS} turns.",
            ],
            [
                "Docking, boarding",
                "End a move in the same hex at the same velocity. That takes a disabled enemy, or lets marines cross.",
            ],
            ["Gravity", "Each hex beside a planet that a path enters shifts the next marker one hex toward it."],
        ],
        [
            ["Missiles", "They steer after all plots"],
            ["Thrust", f"{missiles.ACCELERATION} hexes a turn and {missiles.FUEL} in all, for {missiles.LIFE} turns."],
            [
                "Strike",
                f"Within half a hex: {missiles.WARHEAD.damage} at penetration {missiles.WARHEAD.penetration}.",
            ],
            ["Point defence", f"Each idle turret stops one on {contact.POINT_DEFENCE}+."],
        ],
        [
            ["Crew hit", "On a ship whose people are listed"],
            ["Who", "Everyone in the compartment of the component that is hit."],
            ["Damage", "1D6 for each full 100 points of the hit, from 1D6 to 6D6, less their armour."],
        ],
    ]


def _aimed_shots() -> str:
    drive, gun, sensors = (signed(gunnery.AIMED[part]) for part in (DRIVE, FIRST_MOUNT, SENSORS))
    share = damage.AIMED_HULL_SHARE
    return f"Drive {drive}, a gun {gun}, sensors {sensors}. That part takes the damage, and the hull 1/{share} of it."


class VectorHandouts(Handouts[VectorBoard]):
    def station_card(self, board: VectorBoard, index: int, person: int) -> list[Grid]:
        inside = board.ships[index].aboard
        assert inside
        who = inside.people[person]
        if who.station is None:
            return []
        roll = f"2d6 {signed(who.level_at(who.station))}"
        return [[["Station", "Roll", "For"], [who.station.capitalize(), roll, _WORK_AT[who.station]]]]

    def fighters(self, board: VectorBoard, index: int) -> list[Fighter]:
        ship = board.ships[index]
        return (ship.aboard or stock_crew(ship)).people

    def fighting_figures(self, person: Fighter) -> dict[str, str]:
        return cepheus_figures(person)

    def missile_counters(self, board: VectorBoard, index: int) -> list[list[str]]:
        """Each missile has a counter and a marker."""
        numbers = range(1, board.ships[index].missiles + 1)
        return [[kind, str(number)] for number in numbers[:MOST_MISSILES] for kind in ("Missile", "Marker")]

    def summary(self) -> list[Grid]:
        aboard = summary_aboard("2D6 + Dex DM each round, highest first.")
        return [*_summary(), [*aboard, ["Afterwards", asset("glossary")["repairs"]["vector"]]]]

    def measurements(self, board: VectorBoard, index: int, move: events.Move | None) -> dict[str, object]:
        """SI figures have x east and y north. The velocity is that of the turn's move."""
        velocity = board.fleet.velocity_of(index)
        thrust = (0, 0)
        if move and index < len(move.thrust):
            start = move.start[index]
            end = move.end[index]
            velocity = end[0] - start[0], end[1] - start[1]
            thrust = move.thrust[index]
        row: dict[str, object] = {
            "seconds": board.turn * board.turn_seconds,
            "facing": FACINGS[board.fleet.facing[index]],
        }
        for name, hexes, unit, scale in (
            ("position", board.fleet.position_of(index), "m", board.hex_metres),
            ("velocity", velocity, "m_s", board.hex_metres / board.turn_seconds),
            ("thrust", thrust, "m_s2", board.hex_metres / board.turn_seconds**2),
        ):
            x, y = centre(*hexes)
            row |= {f"{name}_q": hexes[0], f"{name}_r": hexes[1]}
            row |= {f"{name}_x_{unit}": _rounded(x * scale), f"{name}_y_{unit}": _rounded(-y * scale)}
        return row


def _rounded(figure: float) -> float:
    return float(f"{figure + 0:.8g}")  # adding 0 turns −0.0 into 0.0
