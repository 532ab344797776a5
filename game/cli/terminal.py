"""Playing a battle in the terminal."""

from itertools import islice
from typing import Any

from game.cli.output import clear_screen, say
from game.cli.telling import tell
from game.engine import concentration
from game.engine.board import Decision
from game.engine.events import Referee
from game.engine.orders import RefereeEdit, read_common
from game.engine.referee import USAGE
from game.engine.view import ActingView
from game.errors import Refusal
from game.play.battle import Battle
from game.play.drafting.targets import FireDraft, Targets
from game.play.settings import load_settings
from game.play.sitting import Sitting
from game.rules.vector.attack import Volleys
from game.rules.vector.board import VectorBoard
from game.saving import Bulletin, catch_up

COMMANDS = f"""\
Fleet     {concentration.USAGE}
Also      ships | options | hint | undo | surrender | surrender all | help | quit"""
AIMING = "The guns fire by themselves unless there is a choice. Type 'aim' before a plot to be asked that turn."
MOST_OPTIONS = 30


def play_in_terminal(battle: Battle) -> None:
    sitting = Sitting(battle)
    say(f"{battle.scenario.title}\n{battle.scenario.briefing}\nType 'help' for the orders.")
    if isinstance(battle.board, VectorBoard) and any(ship.design.armed for ship in battle.board.ships):
        say(AIMING)
    try:
        _Terminal(sitting).play()
    except (EOFError, KeyboardInterrupt):
        say()
    catch_up()
    recorder = battle.recorder
    assert recorder
    verb = "Recorded in" if battle.result else "Saved. To go on: sideslip play --text"
    say(recorder.trouble or f'{verb} "{recorder.path}"')


class _Terminal:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.battle = sitting.battle
        self._bulletin = Bulletin(at_home=True)
        self._secrets_shown = False  # since the screen was last cleared
        self._targets = Targets()
        self._asks_every_shot = load_settings()[0].every_shot

    def play(self) -> None:
        sitting = self.sitting
        while True:
            self.battle.play()
            for notice in sitting.notices() + self._bulletin.news():
                say(notice)
            tell(sitting.news())
            listener = sitting.seated
            if self.battle.decision is None:
                if self._hear_the_referee():
                    continue
                return
            if not self._hand_over():
                return
            view = sitting.ask()
            if sitting.seated != listener:
                tell(sitting.secrets())
            if not self._ask(view):
                return

    def _hear_the_referee(self) -> bool:
        """After the result of a battle that has had a referee, take one more of their orders. Return False to quit."""
        if not self.battle.history.places_of(Referee):
            return False
        say("The battle is over. Give a referee's order, type undo, or press Enter to leave.")
        while (typed := input("> ").strip()).lower() not in ("", "quit", "exit"):
            try:
                if typed.lower() == "undo":
                    self.sitting.undo()
                else:
                    self.sitting.referee(typed)
                return True
            except Refusal as refusal:
                say(str(refusal))
        return False

    def _hand_over(self) -> bool:
        """Wait for the next side's player, if the screen must change hands. Return False to quit."""
        battle = self.battle
        if (side := self.sitting.hand_over) is None:
            return True
        name = battle.board.sides[side]
        if not battle.by_file:  # by file, the last player reads on until they hand over
            self._clear_secrets()
        elif battle.recorder:
            say(f"Send {battle.recorder.path} to whoever plays {name}.")
        say(f"Hand over to {name}.")
        if input("Press Enter to play that side, or type quit. ").strip().lower() == "quit":
            return False
        self._clear_secrets()
        self.sitting.sit_down()
        return True

    def _clear_secrets(self) -> None:
        if self._secrets_shown:
            clear_screen()
        self._secrets_shown = False

    def _show_ships(self) -> None:
        board = self.battle.board
        for index, ship in enumerate(board.ships):
            state = board.describe(index) if ship.fighting else ship.fate
            say(f"  {index + 1} {ship.name} ({board.sides[ship.side]}): {state}")
        for line in board.surroundings():
            say(f"  {line}")

    def _ask(self, view: ActingView[Any]) -> bool:
        """Take one order, or return False to quit."""
        decision = view.decision
        shot = None
        if isinstance(decision.options, Volleys):
            shot = FireDraft(view.board, decision.ship, decision.options, self._targets)
            if not self._asks_every_shot and (order := shot.unasked()):
                self.sitting.give(str(order), view)
                return True
        self._secrets_shown |= decision.secret
        say()
        self._show_ships()
        say(f"{decision.prompt} {shot.question}".strip() if shot else decision.prompt)
        for line in self.battle.rules.advise(view.board, decision):
            say(f"  {line}")
        while (typed := input("> ").strip()).lower() not in ("quit", "exit"):
            try:
                if not self._answer_question(typed.lower(), decision):
                    self._give(typed, view)
                    if shot:  # whoever fires one gun is asked about the others
                        self._targets.fire_by_hand(view.board, decision.ship)
                    return True
            except Refusal as refusal:
                say(str(refusal))
        return False

    def _answer_question(self, typed: str, decision: Decision) -> bool:
        """Return whether the words were a question, and not an order."""
        match typed:
            case "help" | "?" | "":
                say(f"{self.battle.rules.help}\n{COMMANDS}\n{USAGE}")
            case "hint":
                say("\n".join(self.battle.hint()))
            case "aim" if isinstance(self.battle.board, VectorBoard) and decision.kind == "plot":
                self._targets.fire_by_hand(self.battle.board, decision.ship)
                say("You will be asked about this turn's shot. Now give the plot.")
            case "ships":
                self._show_ships()
            case "options":
                for option in islice(decision.options, MOST_OPTIONS):
                    say(f"  {option}")
                if len(decision.options) > MOST_OPTIONS:
                    say(f"  ...and {len(decision.options) - MOST_OPTIONS} more")
            case _:
                return False
        return True

    def _give(self, typed: str, view: ActingView[Any]) -> None:
        if typed.lower() == "undo":
            self.sitting.undo()
        elif isinstance(read_common(typed), RefereeEdit):
            self.sitting.referee(typed)
        else:
            self.sitting.give(typed, view)
