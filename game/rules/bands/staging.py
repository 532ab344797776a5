"""How a skirmish is set out on the band track."""

from typing import Any

from game.engine.supplies import OPEN_SPACE, Staging


class TrackStaging(Staging):
    def __init__(self, *hazards: str) -> None:
        self.terrains = hazards

    def setting(self, terrain: str, seed: int) -> dict[str, Any]:
        return {"range": "medium"} if terrain == OPEN_SPACE else {"range": "medium", "hazard": terrain}

    def entry(self, side: int, sides: int, number: int, skill: int) -> dict[str, Any]:
        return {"skill": skill}
