"""The Cepheus rules on paper: station cards, a summary drawn from the rules' own tables, and each turn's figures."""

from game.engine import events
from game.engine.checks import signed
from game.engine.supplies import Grid, Handouts
from game.folders import asset
from game.rules.bands.cepheus import damage, weapons
from game.rules.bands.cepheus.board import CepheusBoard
from game.rules.bands.cepheus.boarding import EDGE
from game.rules.bands.cepheus.cards import station_card
from game.rules.bands.cepheus.tasks import EXCEPTIONAL
from game.rules.boarding.handouts import summary_aboard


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
            ["missile turns", "", "", *(turns or "" for turns in weapons.FLIGHT_TURNS)],
        ],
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
