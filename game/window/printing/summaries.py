"""The rules in a page, drawn from their own tables."""

from game.engine.checks import signed
from game.folders import asset
from game.rules.bands.cepheus import damage as band_damage
from game.rules.bands.cepheus import weapons
from game.rules.bands.command import losses
from game.rules.bands.command.moves import MOVES
from game.rules.bands.narrative import classes as narrative
from game.rules.bands.narrative.damage import CRITICALS
from game.rules.bands.narrative.dice import FACES
from game.rules.bands.narrative.gunnery import DIFFICULTY
from game.rules.vector import contact, damage, gunnery, missiles, movement, tasks, turn
from game.rules.vector.sheet import FIRST_MOUNT, SHARES
from game.window.printing.sheets import Grid


def _vector_rules() -> list[Grid]:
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
            ["Evasion", f"−1 for each manoeuvring point unspent, at most −{gunnery.MOST_EVASION}"],
            ["Damage", ", ".join(f"×{times:g} if over by {over}" for over, times in gunnery.MULTIPLIERS[::-1] if over)],
            ["Penetration", "Twice the armour: all. At least equal: half. Less: a tenth."],
        ],
        [
            ["2d6", *damage.LOCATIONS],
            ["Hull, and", *(names[min(part, FIRST_MOUNT)] for part in damage.LOCATIONS.values())],
        ],
        [
            ["Damage", "Effect"],
            ["Half the first figure", "Drive: half acceleration. Thrusters: half manoeuvre, no sideslip."],
            [
                "The first figure",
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
            ["Gravity", "Each hex beside a planet that a path enters shifts the next marker one hex toward it."],
            [
                "Missiles",
                f"Steer after all plots, {missiles.ACCELERATION} hexes a turn and {missiles.FUEL} in all, "
                f"for {missiles.LIFE} turns. Within half a hex: {missiles.WARHEAD.damage} at penetration "
                f"{missiles.WARHEAD.penetration}. Each idle turret stops one on {contact.POINT_DEFENCE}+.",
            ],
        ],
    ]


def _cepheus_rules() -> list[Grid]:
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
            ["missile turns", "", "", *(turns or "" for turns in weapons.FLIGHT_TURNS)],
        ],
        [
            ["Damage to", *range(4, 45, 4)],
            ["Hit sizes", *(", ".join(map(str, band_damage.hit_sizes(n))) for n in range(4, 45, 4))],
        ],
        [
            ["2D6", "While Hull lasts", "Then", "Under 100 tons"],
            *([total, *row] for total, row in band_damage.LOCATIONS.items()),
        ],
        [
            ["System", "First hit", "Second", "Third"],
            *([name, *effects] for name, effects in band_damage.EFFECTS.items()),
        ],
    ]


def _command_tables() -> list[Grid]:
    return [
        [["Move", "CP", "Effect"], *([name, max(0, cost), effect] for name, (cost, effect) in MOVES.items())],
        [["Loss", "Effect"], *map(list, losses.EFFECTS.items())],
    ]


def _narrative_tables() -> list[Grid]:
    faces = ([kind, *(face or "blank" for face in each), *[""] * (12 - len(each))] for kind, each in FACES.items())
    criticals = ([f"to {each.up_to}" if each.up_to < 999 else "more", each.name, each.effect] for each in CRITICALS)
    return [
        [["Die", *range(1, 13)], *faces],
        [["Symbols"], ["S success, F failure, B boon, N bane, X breakthrough"]],
        [["Range", *narrative.BANDS], ["Trial dice", *DIFFICULTY]],
        [["d100, +10 for each earlier", "Critical Hit", "Effect"], *criticals],
    ]


def rules_summary(rules: str) -> list[Grid]:
    if rules in ("vector", "cepheus"):
        return _vector_rules() if rules == "vector" else _cepheus_rules()
    topics = [["Topic", "In short"], *([*each] for each in asset("help")[rules].items() if each[0] != "Orders")]
    return [topics, *{"command": _command_tables, "narrative": _narrative_tables}.get(rules, list)()]
