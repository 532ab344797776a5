from game.drawing.rect import Rect
from game.drawing.theme import theme
from game.ui.easel import Easel, Spot
from game.ui.input import Drag


def dropped_by(*drags):
    easel = Easel(theme("dark"))
    dropped = []
    for name, left in (("first", 0), ("second", 100)):
        easel.spot(Spot(Rect(left, 0, 40, 40), name, drop=lambda at, name=name: dropped.append((name, at))))
    for drag in drags:
        easel.take(Drag("board", *drag))
    return dropped


def test_a_drag_that_never_ended_does_not_take_over_the_next():
    assert dropped_by(((10, 10), (50, 50)), ((110, 10), (70, 70)), ((110, 10), (80, 80), True)) == [
        ("second", (80, 80))
    ]


def test_a_drag_that_is_given_up_drops_nothing():
    assert dropped_by(((10, 10), (50, 50)), ((10, 10), (10, 10), True)) == []
