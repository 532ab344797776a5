"""A fight between two ships, for tests to script."""

from tests.helpers import scenario, scripted

CREW = {"pilot": 1, "navigator": 1, "sensors": 1, "engineer": 1, "gunner": 2}
BEAMS = [{"weapons": ["beam laser"] * 3}]
RACKS = [{"weapons": ["missile rack"] * 3}]
MISS, HIT = (1, 1), (6, 6)


def fight(blue=None, red=None, band="medium", initiative=(6, 6, 2, 3), reacts=False, entry=None, **options):
    """Ada (initiative 12) is to act. Bo (5) has two reactions, but no Thrust to dodge with unless `reacts`."""
    base = {"title": "Test", "tons": 300, "thrust": 2, "jump": 1, "cargo": 50, "computer": 7, "crew": CREW}
    classes = {"ours": base | (blue or {}), "theirs": base | {"thrust": 2 * reacts} | (red or {})}
    sides = {"name": "Ada", "class": "ours"} | (entry or {}), {"name": "Bo", "class": "theirs"}
    battle = scripted(
        scenario(*sides, rules="cepheus", range=band, classes=classes, **options), 1, 1, *initiative, spare=4
    )
    battle.dice.spare = None
    return battle


def ada(battle):
    return battle.board.ships[0]


def bo(battle):
    return battle.board.ships[1]


def first(events, kind):
    return next(event for event in events if event.kind == kind).roll
