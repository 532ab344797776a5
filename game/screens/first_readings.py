"""What the main menu reads while it waits."""

from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module

from game.campaign.reading import built_in_campaigns, load_campaign
from game.content.catalogue import is_lesson, is_ship, load_ship, own_folder, toml_files
from game.errors import BadFile
from game.jobs import workers
from game.puzzles.catalogue import built_in_puzzles
from game.school.lesson import Lesson, built_in_lessons
from game.screens.choosing.cards import built_in_cards


def first_readings() -> Iterator[object]:
    """Each of these is slow the first time, and a click would wait for them all."""
    yield from (card.content for card in built_in_cards())
    yield from map(Lesson, built_in_lessons().values())
    yield from map(load_campaign, built_in_campaigns())
    yield built_in_puzzles()
    yield import_module("numpy.random")  # for the stars and the sounds
    yield workers()
    for path in toml_files(own_folder()).values():
        with suppress(BadFile):  # the list that has it will say so
            yield is_lesson(path) or (is_ship(path) and load_ship(path))
