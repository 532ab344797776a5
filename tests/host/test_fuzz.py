"""Whatever a page sends is taken, ignored or refused. The host goes on, and so do its other guests."""

import json

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from websockets.asyncio.client import connect
from websockets.frames import CloseCode

from game.host import server
from game.host.address import LOOPBACK
from game.host.messages import WIDEST, Message, read_message

CODES = ["Enter", "Escape", "Tab", "Backspace", "Delete", "Space", "Home", "ArrowUp", "ArrowLeft", "Digit1", "KeyZ"]

words = st.text(max_size=8)
flags = st.booleans()
lengths = st.sampled_from([100, 720, WIDEST]) | st.integers(100, WIDEST)
pixels = st.sampled_from([(100, 800), (WIDEST, 512), (512, WIDEST), (3000, 3000)]) | st.tuples(
    *[st.integers(100, 800)] * 2
)
places = st.floats(0, 720) | st.floats(-100_000, 100_000)
anything = st.recursive(
    st.none() | flags | st.integers() | st.floats() | words,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
    max_leaves=4,
)


def message(kind, **fields):
    frames = st.sampled_from([10**30, 0])  # the latest, and one that is stale
    return st.fixed_dictionaries({"type": st.just(kind), "frame": frames} | fields)


well_formed = st.one_of(
    message("key", code=st.sampled_from(CODES) | words, letter=words, shift=flags, command=flags, repeat=flags),
    message(
        "pointer",
        act=st.sampled_from(["move", "down", "up"]),
        at=st.tuples(places, places),
        right=flags,
        shift=flags,
        finger=flags,
    ),
    message("text", text=st.text(max_size=40)),
    message("wheel", notches=st.floats(-100, 100)),
    message("size", size=st.tuples(lengths, lengths), pixels=pixels, ticket=words),
    message("seen"),
)


@st.composite
def spoiled(draw):
    """A message with one field changed or added."""
    fields = draw(well_formed)
    return fields | {draw(st.sampled_from([*fields, "other"])): draw(anything)}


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
    hello = json.dumps({"type": "size", "frame": 0, "size": [100, 100], "pixels": [100, 100]})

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
    assert len(host.table.held) == 1


@pytest.mark.parametrize("who", ["Blue", "referee", "stranger"])
def test_no_messages_break_a_guests_screen(table, school, home, monkeypatch, who):
    """The examples follow one another on one screen. A stranger to a class has a box to type in."""
    monkeypatch.setattr(server, "ALLOWANCE", 1_000_000)
    guest = school().stranger() if who == "stranger" else table("duel").join(who)

    @settings(max_examples=8, phases=[Phase.generate])  # the screen moves on, so a failure cannot be shrunk
    @given(st.lists(well_formed, min_size=4, max_size=8))
    def send(messages):
        for each in messages:
            guest.send(each["type"], **each)
        pong = guest.host.run(guest.socket.ping())
        guest.host.run(pong)  # so the messages have arrived
        guest.host.server.serve_for(0.002)
        guest.host.until(lambda: not guest.app.has_input)
        assert not guest.closed
        assert not (home / "errors.log").exists(), (home / "errors.log").read_text("utf-8")

    send()
