"""A guest who drags a replay's timeline."""

import game
from game.platforms.page.messages import Message, Size
from game.platforms.server.browser import Browser
from game.screens.replay.screen import Replay
from game.ui.input import Change


def test_a_long_drag_that_reaches_a_busy_host_all_at_once_ends_where_the_finger_did():
    battle = game.Battle("duel", 3, players=["captain", "captain"])
    record = battle.record().as_record()
    battle.play()
    guest = Browser(lambda app: Replay(app, record))
    guest.arrive(Size((390, 844)))
    guest.frame(0)
    for number, notch in enumerate([*range(20)] * 10 + [33], 1):
        guest.take(Message(0, number, Change("timeline", notch)))
    guest.frame(0)
    assert guest.shown.nodes["timeline"].value == 33
