"""The list of puzzles, under the day's."""

from functools import partial

from game.puzzles.catalogue import built_in_puzzles, puzzle_of, title_of, today
from game.puzzles.puzzle import Puzzle, Theme
from game.puzzles.solved import Standing, load_solved
from game.screens.app import App, Screen
from game.screens.puzzles.screen import PuzzleScreen
from game.ui.nodes import Node, Tone
from game.ui.parts import card, page
from game.ui.room import Room
from game.ui.widgets import button, column, grid, heading, row, text
from game.words import plural

_STANDINGS: dict[Standing | None, tuple[str, Tone]] = {
    None: ("Not tried", "dim"),
    Standing.TRIED: ("Tried", "thrust"),
    Standing.SOLVED: ("Solved", "accent"),
    Standing.FIRST_TRY: ("Solved at the first try", "accent"),
}


def _about(puzzle: Puzzle) -> str:
    return f"{str(puzzle.grade).capitalize()}, {plural(puzzle.turns, 'turn')}"


class PuzzleList(Screen):
    def __init__(self, app: App, theme: Theme = Theme.NOSE) -> None:
        super().__init__(app)
        self.theme = theme
        self.solved, trouble = load_solved()
        app.notify(trouble)

    def refresh(self) -> None:
        self.solved = load_solved()[0]

    def start(self, puzzle: Puzzle) -> None:
        self.app.open(PuzzleScreen(self.app, puzzle))

    def _choose(self, theme: Theme) -> None:
        self.theme = theme

    def _of(self, theme: Theme) -> list[Puzzle]:
        return [puzzle for puzzle in built_in_puzzles().values() if puzzle.theme is theme]

    def _todays(self) -> Node:
        day = today()
        puzzle = puzzle_of(day)
        is_done = day in self.solved.days
        streak = self.solved.streak(day)
        if is_done:
            words = f"Solved. Your streak is {plural(streak, 'day')}, and there is another tomorrow."
        elif streak:
            words = f"Solve it to make your streak {streak + 1} days."
        else:
            words = "Solve it to begin a streak."
        about = column(
            heading(f"Today: {title_of(puzzle)}", 2),
            text(f"{_about(puzzle)}. {words}", "accent" if is_done else "dim"),
            gap=2,
            grow=1,
            width=200,
        )
        return card(row(about, button("Today's puzzle", "Today's puzzle", partial(self.start, puzzle)), wrap=True))

    def _theme_button(self, theme: Theme) -> Node:
        puzzles = self._of(theme)
        count = f"{sum(map(self.solved.has, puzzles))} of {len(puzzles)} solved"
        content = column(text(theme.label, face="bold"), text(count, "dim"), gap=0, grow=1)
        choose = partial(self._choose, theme)
        return button(f"Theme: {theme}", theme.label, choose, content, chosen=theme is self.theme)

    def _line(self, number: int, puzzle: Puzzle) -> Node:
        standing, tone = _STANDINGS[self.solved.puzzles.get(puzzle.id)]
        return button(
            puzzle.id,
            title_of(puzzle),
            partial(self.start, puzzle),
            text(str(number), tone, size=20, face="bold", align="center", width=30),
            column(text(_about(puzzle)), text(standing, tone), gap=0, grow=1),
        )

    def view(self, room: Room) -> Node:
        puzzles = self._of(self.theme)
        upcoming = next((puzzle for puzzle in puzzles if not self.solved.has(puzzle)), None)
        onward = None
        if upcoming:
            start = partial(self.start, upcoming)
            onward = button("Solve the next", title_of(upcoming), start, key="Enter", kind="primary", width=150)
        return page(
            "Puzzles",
            text("Find the plot that reaches the goal whatever the enemy does. There are no dice.", "dim"),
            self._todays(),
            grid(map(self._theme_button, Theme), least=160),
            heading(self.theme.label, 2, "accent"),
            grid([self._line(number, puzzle) for number, puzzle in enumerate(puzzles, 1)], least=170),
            foot=[button("Back", "Back", self.app.close, key="Esc"), onward],
        )


def open_from_the_list(app: App, puzzle: Puzzle) -> None:
    """Open a puzzle, with the list beneath it to come back to."""
    app.open(puzzles := PuzzleList(app, puzzle.theme))
    puzzles.start(puzzle)
