"""A host that stalls, as when its title bar is held, spends nobody's time and loses nobody's input."""

import json

import pytest


def plots(host):
    return [(step.order, step.delegated) for step in host.battle.history.steps if step.hidden]


@pytest.mark.parametrize("meanwhile", ["fidgets", "hangs up"])
def test_a_commit_that_was_sent_during_a_stall_is_flown(table, stall, meanwhile):
    host = table("blind-duel")
    blue, red = host.join("Blue"), host.join("Red")
    red.press("Enter")
    host.table.set_clock(12)
    messages = [{"type": "key", "name": "←"}, {"type": "key", "name": "Enter"}]
    if meanwhile == "fidgets":  # a page sends up to 60 of each a second
        fidget = [{"type": "hover", "id": "board", "at": [5, 5]}, {"type": "moveview", "id": "board", "shift": [0, 0]}]
        messages = fidget * 60 * 14 + messages
    for each in messages:
        blue.socket.protocol.send_text(json.dumps({"frame": blue.frame, "done": each}).encode())
    if meanwhile == "hangs up":
        blue.socket.protocol.send_close()
    blue.socket.send_data()
    stall(14)
    host.until(lambda: len(plots(host)) == 2)
    assert sorted(plots(host)) == [("coast", False), ("port", False)]


def test_the_turn_clock_runs_but_not_through_a_stall(table, stall):
    host = table("blind-duel")
    host.join("Blue")
    host.table.set_clock(3600)
    stall(3000)
    host.settle()
    for _ in range(4):
        stall(0.5)
        host.settle()
    assert 3000 < host.table.seconds_left(host.table.places[0]) < 3600


def test_a_stall_takes_nothing_from_a_class_race(school, stall):
    host = school()
    host.classroom.start_race()
    stall(900)
    host.settle()
    assert not host.classroom.race.over
    assert host.classroom.race_seconds_left > 500
