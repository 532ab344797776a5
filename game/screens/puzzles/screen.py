"""A puzzle on the battle's map."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from game.engine.view import ActingView
from game.puzzles import wording
from game.puzzles.attempt import Attempt
from game.puzzles.catalogue import puzzle_of, title_of, today
from game.puzzles.puzzle import ENEMY, PLAYER, Puzzle, Theme
from game.puzzles.solved import load_solved, note_solved, note_tried
from game.screens.app import App
from game.screens.battle.foot import main_button, prompt_panel, undo_button
from game.screens.battle.pause import PauseMenu
from game.screens.battle.screen import BattleScreen
from game.screens.dialogs import SettingsDialog, topics_of
from game.screens.puzzles.framing import PuzzleFraming
from game.screens.puzzles.marks import PuzzleMarks
from game.screens.puzzles.outcome import Outcome
from game.screens.puzzles.plotting import PuzzlePlotting
from game.screens.puzzles.sharing import SharePuzzle
from game.screens.stage.layout import Panel
from game.screens.stage.mode import Prompt
from game.screens.stage.vector.mode import VectorMode
from game.space.hexes import FACINGS
from game.space.plot import fly, read_steps
from game.ui.nodes import Action, Node
from game.ui.room import Room
from game.ui.widgets import Child, button, heading, row, scroller, text
from game.words import plural

CARD = "Puzzle"


class PuzzleScreen(BattleScreen):
    """It shows one try. Retry, the solution and the next puzzle each open another in its place."""

    recorded = False
    delegated = False

    def __init__(self, app: App, puzzle: Puzzle, *, plots: Sequence[str] = (), showing: bool = False) -> None:
        """It begins after the player's `plots`. With `showing`, the solution is flown."""
        self.attempt = Attempt(puzzle, showing)
        for plot in plots:
            self.attempt.act(plot)
            self.attempt.play()
        super().__init__(app, self.attempt)
        assert isinstance(self.mode, VectorMode)
        self.puzzle = puzzle
        self.map = self.mode
        self.begun = today()
        self._marks = PuzzleMarks(puzzle, self.map.chart)
        self._outcome: Outcome | None = None
        self._hints_given = 0  # in this turn
        self._hint = ""
        self._streak = 0  # once the day's puzzle is solved
        self._following: Puzzle | None = None
        self.map.cockpit.flies_alone = True
        self.map.cockpit.foresees = False
        self.map.framing = PuzzleFraming(self.map.chart, self.attempt)
        self.stage.is_a_battle = False
        self.stage.tabs = {CARD: self._card}
        self.stage.tab = CARD
        self.skip()

    @property
    def unsaved(self) -> str:
        return ""

    # Playing

    def make_prompt(self, view: ActingView[Any]) -> Prompt:
        return PuzzlePlotting(self.map, view.decision, self.give, self._marks)

    def automatic(self, prompt: Prompt) -> str | None:
        return self.attempt.best_plot() if self.attempt.flies_itself else None

    def give(self, order: str) -> None:
        was_sound = self.attempt.mistake is None
        super().give(order)
        self._hints_given = 0
        self._hint = ""
        if was_sound and self.attempt.mistake:
            note_tried(self.puzzle)

    def _give_a_hint(self, prompt: Prompt) -> None:
        note_tried(self.puzzle)
        plot = self.attempt.best_plot()
        self._hints_given += 1
        if self._hints_given == 1:
            fleet = self.attempt.board.fleet
            steps = read_steps(plot)
            facing = FACINGS[fly(steps, fleet.budgets(PLAYER), fleet.facing.item(PLAYER)).facing]
            self._hint = f"One answer has {plural(len(steps), 'step')}, and ends facing {facing}. Hint again drafts it."
        else:
            prompt.adopt(plot)
            self._hint = f"“{plot}” is an answer."

    def conclude(self) -> None:
        is_solved = self.attempt.is_solved and not self.attempt.showing
        if is_solved:
            note_solved(self.puzzle, self.begun)
        solved, trouble = load_solved()
        if is_solved and self.puzzle == puzzle_of(self.begun):
            self._streak = solved.streak(today())
        self._following = solved.next_after(self.puzzle) if self.puzzle.id else None
        self.app.notify(trouble)
        self._outcome = Outcome(self.attempt, self._marks)

    def make_result_panel(self) -> None:
        """A puzzle has a result of its own."""

    # Going elsewhere

    def _leave(self) -> None:
        self.app.close_from(self)

    def _go_to(self, puzzle: Puzzle, plots: Sequence[str] = (), showing: bool = False) -> None:
        self._leave()
        self.app.open(screen := PuzzleScreen(self.app, puzzle, plots=plots, showing=showing))
        if puzzle == self.puzzle:
            screen.begun = self.begun

    def _show_the_solution(self) -> None:
        note_tried(self.puzzle)
        self._go_to(self.puzzle, showing=True)

    def _share(self) -> None:
        self.app.open(SharePuzzle(self.app, self.puzzle))

    def _skip_the_puzzle(self) -> None:
        if following := load_solved()[0].next_after(self.puzzle):
            self._go_to(following)
        else:
            self.app.notify("You have solved every other puzzle.")

    def extras(self) -> Child:
        listed = bool(self.puzzle.id)
        return (
            button("Start again", "Start again", partial(self._go_to, self.puzzle)),
            button("Another puzzle", "Another puzzle", self._skip_the_puzzle) if listed else None,
            button("Share", "Share", self._share, tip="Give this puzzle to someone else.") if listed else None,
            button("Leave", "Leave", self._leave),
        )

    def pause_menu(self) -> PauseMenu:
        entries: dict[str, Action] = {"Settings": lambda: self.app.open(SettingsDialog(self.app)), "Leave": self._leave}
        return PauseMenu(self.app, title_of(self.puzzle), entries, "")

    def help_topics(self) -> list[tuple[str, str]]:
        return topics_of("puzzles", self.app.room)

    # The view

    @property
    def shown_prompt(self) -> Prompt | None:
        return self.prompt or self._outcome

    def _card(self) -> Node:
        puzzle = self.puzzle
        origin = "Today's puzzle. " if puzzle == puzzle_of(self.begun) else ""
        if not puzzle.id:
            origin = "From your duel, with the ships as damaged as they then were. "
        solve = "solves" if puzzle.answers == 1 else "solve"
        about = f"{origin}{str(puzzle.grade).capitalize()}: {puzzle.answers} of {puzzle.plots} first plots {solve} it."
        lines: list[Child] = [
            heading(title_of(puzzle), 2, "accent"),
            text(about, "dim"),
            [text(wording.helm_in_words(puzzle, ship), ship) for ship in range(len(puzzle.ships))],
            text(wording.rule_in_words(puzzle)),
            text("There are no dice, and nobody fires.", "dim") if puzzle.has_enemy else None,
        ]
        return scroller("Card", CARD, lines, gap=6, pad=10, grow=1)

    def _task(self, room: Room) -> Child:
        """Where the card is out of sight, the task also says what cannot be seen of the enemy."""
        puzzle = self.puzzle
        board = self.map.board
        goal = text(wording.goal_in_words(puzzle), face="bold")
        if not puzzle.has_enemy:
            return goal
        sentences = [wording.order_in_words(puzzle, board.turn)]
        if not room.wide and (board.turn < puzzle.turns or not board.ships[ENEMY].plotted):
            sentences.append(wording.enemys_helm_in_brief(puzzle))
        if not room.wide and puzzle.theme is Theme.EVADE:
            sentences.append(wording.rule_in_words(puzzle))
        is_marked = board.turn == puzzle.turns and board.ships[ENEMY].plotted
        key = text(f"Red dots are in his {'arcs' if puzzle.theme is Theme.EVADE else 'nose arc'}.", "dim")
        return goal, text(" ".join(sentences), live=True), key if is_marked else None

    def _plotting(self, room: Room, prompt: Prompt) -> Panel:
        undo = undo_button(prompt.undo, "Take back the last edit.")
        if not prompt.edited:
            undo = undo_button(None, "There is no edit to take back.")
        hint = button("Hint", "Hint", partial(self._give_a_hint, prompt), key="F6", tip="A little help, and then more.")
        solution = button("Solution", "Solution", self._show_the_solution, tip="Give up, and watch it solved.")
        panel = prompt_panel(room, self.mode, prompt, [undo, hint, solution])
        right = text("Right so far.", "accent", live=True) if self.map.board.turn > 1 and not prompt.edited else None
        words = [right, panel.words, text(self._hint, "thrust", live=True) if self._hint else None]
        return panel._replace(body=[self._task(room), panel.body], words=words)

    def _waiting(self, room: Room) -> Panel:
        words = ""
        if self.attempt.mistake:
            words = "That does not solve it. Watch what follows."
        elif self.attempt.showing:
            words = "This is one solution."
        skip = button(
            "Skip", "Skip", self._skip_to_the_end, key="Space", tip="Jump to the end of the animation.", grow=1
        )
        said = text(words, "danger" if self.attempt.mistake else None, size=15, live=True) if words else None
        return Panel(text(wording.goal_in_words(self.puzzle), face="bold"), said, skip)

    def _skip_to_the_end(self) -> None:
        if not self.thinking.is_busy:
            self.attempt.play()
        self.skip()

    def _ending(self, verdict: Node, words: Child, ways: dict[str, Action]) -> Panel:
        """The first of the ways on is the main one."""
        (label, go), *others = ways.items()
        buttons = [button(name, name, press) for name, press in others], main_button(label, label, go)
        return Panel(words, verdict, buttons, topic="Result")

    def _result(self) -> Panel:
        attempt = self.attempt
        puzzle = self.puzzle
        goal = text(wording.goal_in_words(puzzle), "dim")
        if attempt.mistake:
            retry = partial(self._go_to, puzzle, attempt.sound_plots)
            why = text(wording.refutation(attempt), size=15, live=True)
            nearly = text("The hex was right, but not the facing.", "thrust", size=15, live=True)
            verdict = heading("That does not solve it", 2, "danger", live=True)
            body = [nearly if attempt.hex_was_right else None, why, goal]
            return self._ending(verdict, body, {"Retry": retry, "Solution": self._show_the_solution})
        line = [text(words, live=True) for words in wording.solution_in_words(attempt)]
        onward: dict[str, Action] = {"Finish": self._leave}
        if self._following:
            onward = {"Next puzzle": partial(self._go_to, self._following)}
        if attempt.showing:
            ways: dict[str, Action] = {"Try it": partial(self._go_to, puzzle), **onward}
            return self._ending(heading("One solution", 2, live=True), [line, goal], ways)
        streak = text(f"Your streak is {plural(self._streak, 'day')}.", "thrust", size=15, live=True)
        share = row(button("Share it", "Share", self._share)) if puzzle.id else None
        words = [streak if self._streak else None, line, goal, share]
        return self._ending(heading("Solved", 2, "accent", live=True), words, onward)

    def panel(self, room: Room) -> Panel:
        if self.prompt:
            return self._plotting(room, self.prompt)
        return self._result() if self.over else self._waiting(room)
