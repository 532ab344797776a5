"""The strip above the board: what has just happened to each ship, and the objectives."""

from collections import Counter
from typing import Any

from game.drawing.rect import Rect

from game.drawing.playback import Playback
from game.drawing.sprites import draw_badge
from game.engine.board import Board
from game.engine.objectives import Goal
from game.records.story import Chapter, News
from game.window.controls import Controls, Row
from game.words import listed, plural

LINE = 18
SIZE = 12.5
HEADING = 76  # its width
MOST_ENTRIES = 30


def lines_for(board: Board[Any], window_height: float) -> int:
    return max(3 if window_height > 800 and len(board.ships) > 4 else 2, min(4, len(board.goals)))


def height_of(lines: int) -> float:
    return LINE * lines + 8


def in_words(board: Board[Any], index: int, news: News) -> str:
    """Such as "Harrier: 2 hits from Vigilant, 480 damage. Thrusters out"."""
    facts = []
    if news.hit_by:
        attackers = [board.ships[each].name for each in Counter(news.hit_by)]
        hits = "hit by" if len(news.hit_by) == 1 else f"{len(news.hit_by)} hits from"
        facts.append(f"{hits} {listed(attackers, 3)}")
    elif news.misses:
        facts.append(f"{plural(news.misses, 'attack')} on it missed")
    if news.amount:
        facts.append(f"{news.amount} {board.DAMAGE}")
    sentences = [", ".join(facts), *(callout.words for callout in news.callouts)]
    return f"{board.ships[index].name}: {'. '.join(filter(None, sentences)) or 'no harm done'}"


def _draw_turn(ui: Controls, rect: Rect, board: Board[Any], chapter: Chapter) -> float:
    """The worst hit come first. Those that do not fit are counted, and are in the tooltip. Return the bottom."""
    theme = ui.theme
    heading = "THIS TURN" if chapter.turn == board.turn else "LAST TURN"
    ui.text(heading, (rect.x, rect.y + 2), 10.5, theme.dim, "bold")
    left = rect.x + HEADING
    if not chapter.news:
        words = "No shots yet." if chapter.turn == board.turn else "No shots were fired."
        return ui.text(" ".join([words, *board.peace_in_words()]), (left, rect.y), SIZE, theme.dim).bottom
    worst_first = sorted(
        chapter.news.items(), key=lambda each: (board.ships[each[0]].fighting, not each[1].is_harmed, -each[1].amount)
    )
    entries = [(index, news, in_words(board, index, news)) for index, news in worst_first[:MOST_ENTRIES]]
    ui.tip(rect, "\n".join(f"{words}." for _, _, words in entries[:14]))
    x, y = left, rect.y
    right = rect.right - 44
    for number, (index, news, words) in enumerate(entries):
        width = min(ui.measure(words, SIZE)[0] + 20, right - left)
        if x + width > right:
            x, y = left, y + LINE
        if y + LINE > rect.bottom + 1:
            ui.text(f"{len(worst_first) - number} more", rect.bottomright, SIZE, theme.dim, anchor="bottomright")
            break
        draw_badge(ui, (x + 7, y + 9), index, board.ships[index].side, 7)
        ui.text(words, (x + 18, y), SIZE, theme.ink if news.is_harmed else theme.dim, width=width - 18)
        x += width + 14
    return y + LINE


def _draw_news(ui: Controls, rect: Rect, playback: Playback[Any]) -> None:
    """The last turn stays beneath this one for as long as there is room."""
    board = playback.board
    top = _draw_turn(ui, rect, board, playback.news)
    if playback.news.turn == board.turn > 1 and top + LINE <= rect.bottom + 1:
        last = playback.story.chapter(board.turn - 1, playback.shown)
        if last.news:
            _draw_turn(ui, Rect(rect.x, top, rect.w, rect.bottom - top), board, last)


def _goal_in_words(board: Board[Any], goal: Goal) -> str:
    words = f"{board.sides[goal.side]}: {goal}"
    if goal.objective.points < board.points_to_win[goal.side]:
        words += f" [{goal.objective.points} of {board.points_to_win[goal.side]} points]"
    return words


def _draw_goals(ui: Controls, row: Row, board: Board[Any]) -> None:
    theme = ui.theme
    texts = [_goal_in_words(board, goal) for goal in board.goals]
    room = round(row.rest.h / LINE)
    rect = row.take_last(min(0.5 * row.rest.w, max(ui.measure(text, 12, "bold")[0] for text in texts[:room]) + 2), 14)
    for number, (goal, text) in enumerate(zip(board.goals[:room], texts, strict=False)):
        colour = theme.faint if goal.state == "failed" else theme.side(goal.side)
        more = f"(+{len(texts) - room}) " if number == room - 1 and len(texts) > room else ""
        ui.text(more + text, (rect.right, rect.y + LINE * number), 12, colour, "bold", "topright", rect.w)
    ui.tip(rect, "\n".join(texts[:20]))


def draw_bulletin(ui: Controls, rect: Rect, playback: Playback[Any]) -> None:
    board = playback.board
    row = Row(rect.inflate(-24, -8))
    if board.goals:
        _draw_goals(ui, row, board)
    if playback.news.news or (len(board.sides) > 1 and any(ship.design.armed for ship in board.ships)):
        _draw_news(ui, row.rest, playback)
