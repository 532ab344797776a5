"""How a skirmish is set out on hexes: each fleet in a line, flying inward from one side of the map."""

import random
from typing import Any

from game.engine.supplies import Staging
from game.space.hexes import DIRECTIONS, FACINGS, length

START = 16  # hexes from the middle
_HEXSIDES = (4, 1, 3, 0, 5, 2)  # from which each side enters
_HEXSIDES_OF_THREE = (4, 2, 0)


class VectorStaging(Staging):
    terrains = ("asteroids", "dust", "planet")

    def setting(self, terrain: str, seed: int) -> dict[str, Any]:
        middle = [[q, r] for q in range(-8, 9, 2) for r in range(-8, 9, 2) if length(q, r) <= 8]
        places = random.Random(seed).sample(middle, 8)
        features = {
            "asteroids": [{"kind": "asteroid", "position": at, "radius": n % 2} for n, at in enumerate(places)],
            "dust": [{"kind": "dust", "position": at, "radius": 3} for at in places[:3]],
            "planet": [{"kind": "planet", "position": [0, 0]}],
        }
        return {"boundary": 48, "terrain": features.get(terrain, [])}

    def place(self, side: int, sides: int, number: int) -> dict[str, Any]:
        hexside = (_HEXSIDES_OF_THREE if sides == 3 else _HEXSIDES)[side]
        outward = DIRECTIONS[hexside]
        along = DIRECTIONS[(hexside + (2 if number % 2 else 4)) % 6]
        return {
            "position": [START * a + (number + 1) // 2 * b for a, b in zip(outward, along, strict=True)],
            "velocity": [-each for each in outward],
            "facing": FACINGS[(hexside + 3) % 6],
        }

    def crew(self, skill: int) -> dict[str, Any]:
        return {
            "crew": {"tactics": skill, "leader": skill, "gunnery": skill + 1, "sensor_ops": skill, "engineering": skill}
        }

    def way_out(self) -> dict[str, Any]:
        far_side = [-(START + 12) * each for each in DIRECTIONS[_HEXSIDES[0]]]
        return {"places": [far_side], "radius": 4}
