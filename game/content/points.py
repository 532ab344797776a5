"""What a fleet is worth. The values are fitted by simulation."""

from game.content.skirmish import Force
from game.folders import asset


def ship_points(rules: str) -> dict[str, int]:
    return dict(asset("points")[rules]["ships"])


def points(rules: str, force: Force) -> int | None:
    """None for a fleet with a class that has not been rated."""
    values = ship_points(rules)
    if not set(force.ships) <= set(values):
        return None
    quality: float = asset("points")[rules]["crews"][force.crew]
    return round(sum(values[name] for name in force.ships) * quality)
