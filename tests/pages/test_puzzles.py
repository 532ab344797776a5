"""Puzzles on the site, on an upright phone."""

from tests.pages.fitting import check_fit
from tests.puzzles.duels import PUZZLE


def test_a_link_opens_a_puzzle_and_what_is_solved_is_kept(player):
    player.open(f"#puzzle={PUZZLE.id}")
    player.wait_for("You plot first")
    check_fit(player, "puzzle")
    player.press("Commit")
    player.wait_for_one_of("Retry")
    check_fit(player, "puzzle-refuted")
    player.press("Retry")
    while player.wait_for_one_of("Hint", "Next puzzle") == "Hint":
        player.press("Hint", "Hint", "Commit")
    player.press("Share it")
    assert f"#puzzle={PUZZLE.id}" in player.words
    player.close_and_come_back()
    player.press("Puzzles")
    assert "1 of " in player.words
    check_fit(player, "puzzles")
