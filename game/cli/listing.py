"""The command that lists what is built in."""

from typing import Any

from msgspec.structs import asdict

from game.campaign.reading import built_in_campaigns, read_campaign
from game.cli.checking import scenario_summary
from game.cli.options import Flag
from game.cli.output import say, say_json, say_table
from game.content.catalogue import (
    built_in_classes,
    built_in_path,
)
from game.puzzles.catalogue import built_in_puzzles, title_of
from game.rules import RULE_SETS
from game.school.lesson import Lesson, built_in_lessons


def list_all(*, json: Flag = False) -> None:
    """List the built-in scenarios, campaigns, lessons, puzzles and ships.

    Args:
        json: Print the lists as JSON.
    """
    scenarios = [{"id": name} | scenario_summary(name) | asdict(leg) for name, leg in built_in_path().items()]
    ships = [
        {"id": name, "title": design.title, "rules": rules, "notes": design.notes} | design.summary()
        for rules in RULE_SETS
        for name, design in built_in_classes(rules).items()
    ]
    lessons: list[dict[str, Any]] = [{"id": name, "title": Lesson(name).title} for name in built_in_lessons()]
    campaigns = [{"id": name} | read_campaign(path).summary() for name, path in built_in_campaigns().items()]
    puzzles = [{"id": id, "title": title_of(puzzle)} | puzzle.summary() for id, puzzle in built_in_puzzles().items()]
    if json:
        say_json(
            {"scenarios": scenarios, "campaigns": campaigns, "lessons": lessons, "puzzles": puzzles, "ships": ships}
        )
        return
    rows = (
        (each["id"], each["title"], each["rules"], ", ".join(each["sides"]), each["difficulty"], str(each["turns"]))
        for each in scenarios
    )
    say_table(("Scenario", "Title", "Rules", "Sides", "Difficulty", "Turns"), rows)
    say()
    rows_of_campaigns = ((each["id"], each["title"], each["rules"], each["length"]) for each in campaigns)
    say_table(("Campaign", "Title", "Rules", "Length"), rows_of_campaigns)
    say()
    say_table(("Lesson", "Title"), (list(each.values()) for each in lessons))
    say()
    rows_of_puzzles = ((each["id"], each["title"], each["grade"], each["turns"]) for each in puzzles)
    say_table(("Puzzle", "Title", "Grade", "Turns"), rows_of_puzzles)
    say()
    say_table(("Ship class", "Rules", "Notes"), ((each["id"], each["rules"], each["notes"]) for each in ships))
