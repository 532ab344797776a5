"""Whatever a page sends is taken, ignored or refused. The host goes on, and so do its other guests."""

import json

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from websockets.asyncio.client import connect
from websockets.frames import CloseCode

from game.hosting import guards
from game.hosting.address import LOOPBACK
from game.platforms.page.messages import WIDEST, Message, read_message

KEYS = ["Enter", "Esc", "Backspace", "Del", "Space", "Home", "↑", "←", "1", "F8", "Shift+←"]
IDS = [
    "board",
    "text",
    "Class code",
    "Your name",
    "Join",
    "Commit",
    "Say",
    "Menu",
    "Drawer",
    "Panel",
    "Zoom +",
    "Referee",
]

words = st.text(max_size=8)
flags = st.booleans()
lengths = st.sampled_from([0, 40, 360, 720, WIDEST]) | st.integers(0, WIDEST)
sizes = st.tuples(lengths, lengths)
ids = st.sampled_from(IDS) | words
places = st.floats(0, 720) | st.floats(-100_000, 100_000)
anything = st.recursive(
    st.none() | flags | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=4,
)


def message(kind, **fields):
    return st.fixed_dictionaries({"type": st.just(kind)} | fields)


points = st.tuples(places, places)
well_formed = st.one_of(
    message("key", name=st.sampled_from(KEYS) | words),
    message("press", id=ids, second=flags),
    message("preview", id=ids, there=flags),
    message("change", id=ids, value=st.text(max_size=40) | st.integers(-(2**40), 2**40)),
    message("hover", id=ids, at=st.none() | points),
    message("click", id=ids, at=points, other=flags, second=flags),
    message("drag", id=ids, start=points, at=points, dropped=flags),
    message("moveview", id=ids, shift=points, scale=st.floats(0.01, 100)),
    message("size", room=sizes, boards=st.dictionaries(ids, sizes, max_size=2), touch=flags, still=flags, ticket=words),
)


@st.composite
def spoiled(draw):
    """A message with one field changed or added."""
    fields = draw(well_formed)
    return {"frame": 0, "done": fields | {draw(st.sampled_from([*fields, "unknown"])): draw(anything)}}


rubbish = st.binary() | st.text() | (anything | spoiled()).map(json.dumps)


def is_a_message(data):
    """Anything but a message or a ValueError fails the test."""
    try:
        return isinstance(read_message(data), Message)
    except ValueError:
        return False


def test_what_is_not_a_message_cuts_off_its_sender_alone(table):
    host = table("blind-duel")
    blue = host.join("Blue")
    url = f"ws://{LOOPBACK}:{host.server.address.port}/{host.key('Red')}"
    hello = json.dumps({"frame": 0, "done": {"type": "size", "room": [100, 100]}})

    async def close_code_after(messages):
        async with connect(url, max_size=None, proxy=None) as socket:
            for each in messages:
                await socket.send(each)
            await socket.wait_closed()
            return socket.close_code

    @settings(max_examples=15)
    @given(rubbish.filter(lambda data: not is_a_message(data)), flags)
    def send(data, after_hello):
        assert host.run(close_code_after([hello, data] if after_hello else [data])) == CloseCode.POLICY_VIOLATION

    send()
    blue.press("Enter")
    assert len(host.table.plots.held) == 1


@pytest.mark.parametrize("who", ["Blue", "referee", "stranger"])
def test_no_messages_break_a_guests_screen(table, school, home, monkeypatch, who):
    """The examples follow one another on one screen. A stranger to a class has a box to type in."""
    monkeypatch.setattr(guards, "ALLOWANCE", 1_000_000)
    guest = school().stranger() if who == "stranger" else table("duel").join(who)

    @settings(max_examples=15, phases=[Phase.generate])  # the screen moves on, so a failure cannot be shrunk
    @given(st.lists(well_formed, min_size=4, max_size=8))
    def send(messages):
        for each in messages:
            guest.send(each["type"], frame=2**50, **each)
        pong = guest.host.run(guest.socket.ping())
        guest.host.run(pong)  # so the messages have arrived
        guest.host.server.serve_for(0.002)
        guest.host.until(lambda: not guest.app.has_input)
        assert not guest.closed
        assert not (home / "errors.log").exists(), (home / "errors.log").read_text("utf-8")

    send()
