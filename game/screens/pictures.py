"""The small pictures that stand beside names."""

from game.drawing import sprites
from game.drawing.theme import Theme
from game.engine.board import Ship
from game.engine.scenario import ShipClass
from game.ui.nodes import Node
from game.ui.widgets import picture


def badge(theme: Theme, index: int, side: int, *, out: bool = False, hollow: bool = False, size: float = 24) -> Node:
    """The number of a ship or a person, in its side's shape. One that is out of the fight is grey."""
    return picture(sprites.badge(index, side, theme.faint if out else theme.side(side), theme.ground, hollow), size)


def class_picture(theme: Theme, design: ShipClass, size: float, side: int = 0) -> Node:
    """A ship of the first side points to the right, and any other to the left."""
    return picture(sprites.hull(design.silhouette, theme.side(side), theme), size, degrees=290 if side else 70)


def portrait(theme: Theme, ship: Ship, size: float = 44) -> Node:
    colour = theme.side(ship.side) if ship.fighting else theme.faint
    art = sprites.hull(ship.design.silhouette, colour, theme, sprites.scars_of(ship.health))
    return picture(art, size, degrees=70)
