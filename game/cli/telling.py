"""Tells a battle's events in the terminal."""

from collections.abc import Iterable

from game.cli.output import say
from game.engine.events import Event, Result, Turn


def tell(events: Iterable[Event]) -> None:
    for event in events:
        if event.text:
            lead = "\n" if isinstance(event, Turn | Result) else "  "
            roll = f"  [{event.roll}]" if event.roll else ""
            say(lead + event.text + roll)
