"""Playing a battle in the terminal."""

from itertools import islice

from game.battle import Battle
from game.cli.output import say, tell
from game.engine.board import Decision
from game.engine.referee import USAGE
from game.errors import IllegalOrder

COMMANDS = "Also      ships | options | hint | undo | surrender | surrender all | help | quit"
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"


def play_in_terminal(battle: Battle) -> None:
    recorder = battle.recorder or battle.record()
    say(f"{battle.scenario.title}\n{battle.scenario.briefing}\nType 'help' for the orders.")
    for notice in battle.notices:
        say(notice)
    try:
        _Terminal(battle).play()
    except (EOFError, KeyboardInterrupt):
        say()
    verb = "Recorded in" if battle.result else "Saved. To go on: sideslip play --text"
    say(recorder.trouble or f'{verb} "{recorder.path}"')


class _Terminal:
    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.told = battle.history.ends[max(battle.history.last_snapshot - 1, 0)]
        self.seated: int | None = None  # the side whose secrets may be on the screen

    def play(self) -> None:
        battle = self.battle
        while True:
            battle.play()
            self._hand_over(battle.decision)
            events = battle.history.events
            tell(event for event in events[self.told :] if event.secret_of in (None, self.seated))
            self.told = len(events)
            if battle.recorder and battle.recorder.trouble:
                say(battle.recorder.trouble)
            if battle.decision is None or not self._ask(battle.decision):
                return

    def _hand_over(self, decision: Decision | None) -> None:
        battle = self.battle
        if decision and battle.hands_over(self.seated):
            name = battle.board.sides[decision.side]
            if self.seated is not None and decision.secret:
                print(_CLEAR, end="")
            if battle.by_file and battle.recorder:
                say(f"Send {battle.recorder.path} to whoever plays {name}.")
            say(f"Hand over to {name}.")
            if input("Press Enter to play that side, or type quit. ").strip().lower() == "quit":
                raise EOFError
        if decision and (decision.secret or battle.by_file):
            self.seated = decision.side

    def _show_ships(self) -> None:
        board = self.battle.board
        for index, ship in enumerate(board.ships):
            state = board.describe(index) if ship.fighting else ship.status
            say(f"  {index + 1} {ship.name} ({board.sides[ship.side]}): {state}")
        for line in board.surroundings():
            say(f"  {line}")

    def _ask(self, decision: Decision) -> bool:
        """Take one order, or return False to quit."""
        battle = self.battle
        say()
        self._show_ships()
        say(decision.prompt)
        for line in battle.rules.advise(battle.board, decision):
            say(f"  {line}")
        while True:
            order = input("> ").strip()
            try:
                match order.lower():
                    case "quit" | "exit":
                        return False
                    case "help" | "?" | "":
                        say(f"{battle.rules.help}\n{COMMANDS}\n{USAGE}")
                    case "hint":
                        say("{}\n{}".format(*battle.hint()))
                    case "ships":
                        self._show_ships()
                    case "options":
                        more = f"\n  ...and {len(decision.options) - 30} more" * (len(decision.options) > 30)
                        say("  " + "\n  ".join(islice(decision.options, 30)) + more)
                    case "undo":
                        battle.undo()
                        self.told = len(battle.history.events)
                        return True
                    case _:
                        battle.act(order)
                        return True
            except IllegalOrder as refusal:
                say(str(refusal))
