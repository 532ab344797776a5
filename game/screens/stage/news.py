"""What has just happened to each ship, and the objectives."""

from typing import Any

from game.drawing.playback import Playback
from game.drawing.theme import Theme
from game.engine.board import Board
from game.engine.objectives import Goal
from game.records.story import Chapter, News
from game.screens.pictures import badge
from game.ui.nodes import Node
from game.ui.widgets import grid, row, text, unseen
from game.words import listed, plural

MOST_ENTRIES = 12
MOST_TOLD = 6  # lines of each turn, to a screen reader


def _in_words(board: Board[Any], index: int, news: News) -> str:
    """Return a line such as "Harrier: 2 hits from Vigilant, 800 damage. Stern, raked: 640. Drive out"."""
    facts = []
    if news.hit_by:
        attackers = [board.ships[attacker].name for attacker in dict.fromkeys(news.hit_by)]
        hits = "hit by" if len(news.hit_by) == 1 else f"{len(news.hit_by)} hits from"
        facts.append(f"{hits} {listed(attackers, 3)}")
    elif news.misses:
        facts.append(f"{plural(news.misses, 'attack')} on it missed")
    if news.amount and not news.is_one_blow:
        facts.append(f"{news.amount:,} {board.DAMAGE}")
    sentences = [", ".join(facts), news.why, *(callout.words for callout in news.callouts)]
    return f"{board.ships[index].name}: {'. '.join(filter(None, sentences)) or 'no harm done'}"


def _turn(theme: Theme, board: Board[Any], chapter: Chapter) -> Node:
    """The ships that are worst hit come first."""
    is_now = chapter.turn == board.turn
    news = chapter.news
    worst_first = sorted(news, key=lambda n: (board.ships[n].fighting, not news[n].is_harmed, -news[n].amount))
    entries = []
    for index in worst_first[:MOST_ENTRIES]:
        words = text(_in_words(board, index, news[index]), None if news[index].is_harmed else "dim")
        entries.append(row(badge(theme, index, board.ships[index].side, size=20), words, gap=4, align="start"))
    if len(worst_first) > MOST_ENTRIES:
        entries.append(text(f"The log has {len(worst_first) - MOST_ENTRIES} more.", "dim"))
    if not entries:
        quiet = "No shots yet." if is_now else "No shots were fired."
        entries.append(text(" ".join([quiet, *board.peace_in_words()]), "dim"))
    title = text("This turn" if is_now else "Last turn", "dim", face="bold", width=72)
    return row(title, grid(entries, least=330, gap=2, grow=1), align="start")


def news_of(theme: Theme, playback: Playback[Any]) -> list[Node]:
    """The last turn stays beneath this one."""
    board = playback.board
    if not playback.news.news and (len(board.sides) == 1 or not any(ship.design.armed for ship in board.ships)):
        return []
    chapters = [playback.story.chapter(playback.news.turn, playback.shown)]
    if playback.news.turn == board.turn > 1 and (last := playback.story.chapter(board.turn - 1, playback.shown)).news:
        chapters.append(last)
    return [_turn(theme, board, chapter) for chapter in chapters]


def told_aloud(playback: Playback[Any]) -> list[Node]:
    """Return the lines that lead the log of this turn and the last, which a screen reader says as they come."""
    turn = playback.board.turn
    chapters = [playback.story.chapter(number, playback.shown) for number in range(max(1, turn - 1), turn + 1)]
    return [
        unseen(f"Turn {chapter.turn}: {playback.account[number].text}", live=True)
        for chapter in chapters
        for number in chapter.leading[-MOST_TOLD:]
    ]


def _goal_in_words(board: Board[Any], goal: Goal) -> str:
    words = f"{board.sides[goal.side]}: {goal}"
    if goal.objective.points < board.points_to_win[goal.side]:
        words += f" [{goal.objective.points} of {board.points_to_win[goal.side]} points]"
    return words


def goals_of(board: Board[Any]) -> list[Node]:
    return [
        text(_goal_in_words(board, goal), "dim" if goal.state == "failed" else goal.side)
        for goal in board.goals[:MOST_ENTRIES]
    ]
