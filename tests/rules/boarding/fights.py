"""Fights aboard one ship, in which every die that is not laid out is a 4."""

from game.rules.boarding.fight import Fight
from game.rules.boarding.squads import Repertoire, SquadOrder
from game.rules.boarding.turns import foresee
from tests.helpers import scenario, scripted, ship

TOUGH = {"upp": "Z7Z777", "armour": "advanced battle dress"}


def person(name, room, weapon="auto pistol", **more):
    return {"name": name, "room": room, "weapon": weapon, "skills": {"combat": 1}} | more


def fight(crew, boarders, *faces, kind="scout", **options):
    """A scout's hold opens on engineering and the gun deck, and both of those on the quarters."""
    people = [*crew, *({"side": "Red"} | each for each in boarders)]
    sides = [{"name": "Blue", "ships": [ship("Ada", (0, 0), kind=kind, people=people)]}, {"name": "Red"}]
    return scripted(scenario(sides=sides, **options), *faces, spare=4)


def a_round(battle, blue="hold", red="hold", *faces):
    """Returns its events. The faces begin with the initiative."""
    told = len(battle.history.events)
    turn = battle.board.turn
    battle.act(blue)
    battle.dice.faces += faces
    battle.act(red)
    while battle.decision and battle.decision.kind != "aboard" and battle.board.turn <= turn + 1:
        battle.act(battle.decision.options[0])
    return battle.history.events[told:]


def attacks(events, name):
    return [each.roll for each in events if each.kind == "melee" and each.roll and each.text.startswith(name)]


def people(battle, index=0):
    return {each.name: each for each in battle.board.ships[index].aboard.people}


def forecast(battle, order):
    """As the window makes it for the side to act."""
    now = Fight.aboard(battle.board.ships[battle.decision.ship])
    side = battle.decision.side
    return foresee(now, SquadOrder.parse(Repertoire(now, side), order).deeds(now, side))


def stormed(crew, boarders, board=True, **options):
    """Blue's marines have come into the hold of a Cepheus ship that has a scout's deck, and Blue is to give orders."""
    pilot = {"name": "Pilot", "post": "pilot"}
    ships = (
        {"name": "A", "class": "boat", "condition": {"everyone": True, "people": [pilot, *boarders]}},
        {"name": "B", "class": "boat", "condition": {"everyone": True, "people": list(crew)}},
    )
    classes = {"boat": {"title": "Boat", "deck": "scout", "tons": 100, "thrust": 1}}
    keys = {"range": "adjacent", "boarding": "personal", "aggressor": "Blue", "classes": classes} | options
    battle = scripted(scenario(*ships, rules="cepheus", **keys), spare=4)
    if board:
        battle.act("board")
    return battle
