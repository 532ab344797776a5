"""The band track fits any board."""

from itertools import combinations

import pytest

import game
from game.drawing.canvas import Canvas
from game.drawing.marks import Text
from game.drawing.rect import Rect
from game.drawing.theme import theme
from game.engine.view import Onlooker
from game.screens.stage.modes import open_mode
from tests.helpers import scenario

LONG_NAME = "Indefatigable of the Seventh Outer Marches Reserve Squadron"
SIZES = (340, 230), (360, 250), (446, 340), (768, 400), (895, 560), (1000, 666)


def track_of(each_side, spread, apart=4, turn=1):
    def fleet(name, first):
        names = [f"{LONG_NAME} {name[0]}", *(f"{name} {number}" for number in range(1, each_side))]
        return [
            {"name": name[-60:], "class": "system-defense-boat", "position": first + number % spread}
            for number, name in enumerate(names)
        ]

    fleets = scenario(fleet("Harrier", 0), fleet("Sentinel", apart), rules="cepheus")
    battle = game.Battle(fleets, 1, players=["human", "human"])
    while battle.board.turn < turn:
        battle.act("fire")
    mode = open_mode("cepheus", battle.account(Onlooker.PUBLIC))
    mode.playback.seek(len(mode.playback.account))
    return mode.track


def drawn(track, size):
    canvas = Canvas(size, theme("dark"))
    track.draw(canvas, canvas.area)
    return canvas, [mark for mark in canvas.marks if isinstance(mark, Text)]


@pytest.mark.parametrize(("each_side", "spread", "apart"), [(1, 1, 5), (1, 1, 30), (6, 1, 0), (6, 1, 4), (6, 3, 4)])
def test_every_ship_is_named_and_no_words_overlap(each_side, spread, apart):
    track = track_of(each_side, spread, apart, turn=2)
    for size in SIZES:
        canvas, texts = drawn(track, size)
        places = [Rect(text.at[0], text.at[1] - 0.8 * text.size, text.width, text.size) for text in texts]
        assert min(text.size for text in texts) >= 12
        assert all(map(canvas.area.contains, places))
        assert not any(first.overlaps(second) for first, second in combinations(places, 2))
        for index, ship in enumerate(track.playback.board.ships):
            card = track.cards[index]
            assert track.space_at(card.center) == ship.space
            assert any(text.text[:4] == ship.name[:4] and card.holds(text.at) for text in texts), size


def test_a_phone_has_rows_and_a_laptop_columns_and_both_show_ranges_and_missiles():
    track = track_of(1, 1, apart=5, turn=2)
    salvos = {flight.note for flight in track.playback.board.flights()}
    assert salvos
    for size, in_rows in (((360, 250), True), ((895, 560), False)):
        words = {text.text for text in drawn(track, size)[1]}
        assert track.in_rows == in_rows
        assert {"Adjacent", "Close", "Short", "Medium", "Long", "Very long", *salvos} <= words


def test_a_great_fleet_stays_on_the_board():
    track = track_of(40, 2)
    for size in SIZES:
        canvas, _ = drawn(track, size)
        assert len(track.cards) == 80
        assert all(canvas.area.contains(card) and not card.is_empty for card in track.cards.values())
        assert not any(first.overlaps(second) for first, second in combinations(track.cards.values(), 2))
