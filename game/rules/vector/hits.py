"""What one gun's shot may come to, and why a hit did what it did."""

from game.rules.vector.classes import Armour, Gun
from game.rules.vector.gunnery import AFT, MULTIPLIERS, Aim, harm

FACE_NAMES = ("bow", "side", "stern")  # as players are told them; files say fore, side and aft
_ROLLS = ("great roll", "good roll", "")  # for each of the MULTIPLIERS


def outcomes(sight: Aim, gun: Gun, points: int = 0) -> list[tuple[int, float]]:
    """Return each amount of damage that a shot may do, with its chance. The last is a miss."""
    check = sight.check(gun, points)
    found = []
    counted = 0.0
    for over, _ in MULTIPLIERS:
        chance = check.chance(over)
        found.append((sight.harm(gun, over), chance - counted))
        counted = chance
    return [*found, (0, 1 - counted)]


def face_in_words(gun: Gun, armour: Armour, face: int) -> list[str]:
    """Say where a gun strikes and what the armour there does, such as "stern" and "raked"."""
    name = FACE_NAMES[face]
    through = harm(gun, armour, face, 0)
    unarmoured = harm(gun, Armour(), face, 0)
    if through == unarmoured:
        return [name, "raked"] if face == AFT else [f"{name} pierced"]
    stopped = f"{name} armour {'halved it' if 4 * through > unarmoured else 'stopped 90%'}"
    return [stopped, "raked"] if face == AFT else [stopped]


def reasons_for_a_hit(gun: Gun, armour: Armour, face: int, margin: int) -> tuple[str, ...]:
    roll = next(words for (over, _), words in zip(MULTIPLIERS, _ROLLS, strict=True) if margin >= over)
    return tuple(filter(None, [*face_in_words(gun, armour, face), roll]))
