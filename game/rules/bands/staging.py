"""How a skirmish is set out on the band track."""

from typing import Any

from game.engine.supplies import OPEN_SPACE, Staging


class TrackStaging(Staging):
    def setting(self, terrain: str, seed: int) -> dict[str, Any]:
        return {"range": "medium"} if terrain == OPEN_SPACE else {"range": "medium", "hazard": terrain}

    def crew(self, skill: int) -> dict[str, Any]:
        return {"skill": skill}
