"""The scene for each kind of playing surface."""

from typing import Any

from game.drawing.hexes.scene import HexScene
from game.drawing.playback import Playback
from game.drawing.scene import Scene
from game.drawing.track import Track
from game.engine.ruleset import PlayedOn, RuleSet

_SCENES: dict[PlayedOn, type[Scene[Any]]] = {PlayedOn.HEXES: HexScene, PlayedOn.TRACK: Track}


def scene_for(rules: RuleSet[Any], playback: Playback[Any]) -> Scene[Any]:
    return _SCENES[rules.played_on](playback)
