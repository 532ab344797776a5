"""A battle with its scenario, its players and its record."""

import random
import secrets
from collections.abc import Collection, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, Self

import msgspec

from game.captains import HUMAN, built_in, check_seats, hire
from game.captains.players import Player, View
from game.content.catalogue import AnyScenario, load_scenario
from game.engine.board import Result
from game.engine.dice import Dice, SeededDice
from game.engine.loop import Loop
from game.engine.scenario import Scenario
from game.errors import BadFile, IllegalOrder, Refusal
from game.records.reading import Header, Record, read_record
from game.records.writing import Recorder, refuse_to_overwrite, unused_path
from game.rules import RULE_SETS

MOST_IDLE_ORDERS = 10_000


class Battle(Loop[Any]):
    """A battle from a built-in id, a path or a loaded scenario. Every side is a person unless `players` says not."""

    def __init__(
        self,
        scenario: str | Path | AnyScenario,
        seed: int | None = None,
        *,
        players: Sequence[str | Player] | None = None,
        dice: Dice | None = None,
        real_dice: Collection[int] = (),
        logged: bool = True,
        begin: bool = True,
    ) -> None:
        loaded = scenario if isinstance(scenario, Scenario) else load_scenario(scenario)
        self.seed = secrets.randbelow(1_000_000_000) if seed is None else int(seed)
        if abs(self.seed) >= 1 << 63:
            raise Refusal("A seed has at most 18 digits.")
        super().__init__(RULE_SETS[loaded.rules], loaded, dice or SeededDice(self.seed), logged=logged)
        self.real_dice = real_dice
        self.recorder: Recorder | None = None
        self.notices = loaded.warnings()
        self._own_dice = [random.Random(f"player {side} {self.seed}") for side in range(len(loaded.sides))]
        self.seat(players or [HUMAN] * len(loaded.sides))
        if begin:
            self.begin()

    def seat(self, players: Sequence[str | Player]) -> None:
        """Say who plays each side: a name that `--players` takes, or an object with a `decide` method."""
        check_seats(players, self.board.sides)
        self.players = [hire(each, self.rules.name) if isinstance(each, str) else each for each in players]
        self.player_names = [each if isinstance(each, str) else type(each).__name__ for each in players]

    def computer_order(self) -> str | None:
        """The order that the side to act would give, or None if a person has to. This changes nothing."""
        decision = self.decision
        if decision is None or decision.kind == "dice" or (player := self.players[decision.side]) is None:
            return None
        return player.decide(View(self.board, decision, self._own_dice[decision.side]))

    def act_for_computer(self, order: str) -> None:
        side = self.decision.side if self.decision else 0
        try:
            self.act(str(order))
        except IllegalOrder as refusal:
            raise Refusal(f"The player '{self.player_names[side]}' ordered '{order}': {refusal}") from refusal

    def play(self) -> Result | None:
        """Let the computer players act until a person has to, or the battle ends."""
        turn, idle = self.board.turn, 0
        while (order := self.computer_order()) is not None:
            self.act_for_computer(order)
            turn, idle = self.board.turn, idle + 1 if self.board.turn == turn else 0
            if idle > MOST_IDLE_ORDERS:
                raise Refusal(f"A player has given {idle:,} orders without ending turn {turn}.")
        return self.result

    def undo_barred(self) -> str | None:
        side = self.history.steps[-1].side if self.logged else None
        return super().undo_barred() or ("The computer has acted since." if self.players[side or 0] else None)

    def report(self) -> dict[str, Any]:
        """The battle as `sideslip run --json` gives it."""
        board, result = self.board, self.result
        return {
            "winner": None if result is None or result.winner is None else board.sides[result.winner],
            "turns": board.turn,
            "reason": result.reason if result else "unfinished",
            "seed": self.seed,
            "ships": [board.report(index) for index in range(len(board.ships))],
        }

    def record(self, path: str | Path | None = None) -> Recorder:
        """Write the battle to a new file, now and as it goes. The default is the player's own folder."""
        if path is not None:
            refuse_to_overwrite(Path(path))
        header = Header(
            title=self.scenario.title,
            date=datetime.now().isoformat(timespec="seconds"),
            rules=self.rules.name,
            revision=self.rules.revision,
            seed=self.seed,
            sides=self.board.sides,
            players=self.player_names,
            scenario=msgspec.to_builtins(self.scenario),
        )
        recorder = self._keep(Recorder(Path(path or unused_path(header.title)), header, self.history))
        recorder.save()
        return recorder

    def _keep(self, recorder: Recorder) -> Recorder:
        self.recorder = recorder
        self.watchers.append(recorder.save)
        return recorder

    @classmethod
    def resume(cls, path: str | Path, players: Sequence[str | Player] | None = None) -> Self:
        """Go on with a recorded battle, in the same file."""
        record = read_record(Path(path))
        recorder = Recorder.continuing(record)
        battle = cls._from_record(record, players)
        battle._keep(recorder)
        return battle

    @classmethod
    def _from_record(cls, record: Record, players: Sequence[str | Player] | None) -> Self:
        header = record.header
        if header.rules not in RULE_SETS:
            raise BadFile(f"{record.path}: the '{header.rules}' rules need a newer Sideslip.")
        rules, known = RULE_SETS[header.rules], (HUMAN, *built_in(header.rules))
        try:
            battle = cls(msgspec.convert(header.scenario, rules.scenario), header.seed, begin=False)
            battle.history = record.history
            battle.rewind(len(record.history.steps))
            if len(battle.history.steps) == 1:
                battle.begin()
        except (ValueError, LookupError, TypeError) as error:
            raise BadFile(f"{record.path}: the battle cannot go on, as the record is damaged ({error}).") from error
        battle.seat(players or [name if name.lower() in known else "captain" for name in header.players])
        return battle
