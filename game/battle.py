"""A battle with its scenario, its players and its record."""

import random
import secrets
import traceback
from collections.abc import Collection, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any, Self

import msgspec

from game.captains import FRIEND, HUMAN, PEOPLE, built_in, check_seats, hire
from game.captains.players import Player, View
from game.content.catalogue import AnyScenario, load_scenario
from game.engine.board import Result
from game.engine.dice import Dice, SeededDice
from game.engine.history import History, Step
from game.engine.loop import Loop
from game.engine.scenario import Scenario
from game.errors import BadFile, IllegalOrder, Refusal
from game.records.reading import Header, Record, damage_in, read_record
from game.records.writing import Recorder, refuse_to_overwrite, unused_path
from game.rules import RULE_SETS

MOST_IDLE_ORDERS = 10_000
RULES_CHANGED = "The rules have changed since this was recorded. It goes on from its last snapshot, in a new record."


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
        self._rules_from = 0
        self.whole = True  # not branched from another battle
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

    @property
    def by_file(self) -> bool:
        return FRIEND in map(str.lower, self.player_names)

    def hands_over(self, seated: int | None) -> bool:
        """Whether the side to act is a person who must not just follow on from the side that is seated."""
        decision = self.decision
        if decision is None or decision.side == seated or self.players[decision.side] or self.players.count(None) < 2:
            return False
        return decision.secret or self.by_file

    def computer_order(self) -> str | None:
        """The order that the side to act would give, or None if a person has to. This changes nothing."""
        decision = self.decision
        if decision is None or decision.kind == "dice" or (player := self.players[decision.side]) is None:
            return None
        try:
            return player.decide(View(self.board, decision, self._own_dice[decision.side]))
        except Exception as error:
            if type(player).__module__.startswith("game."):
                raise
            frame, name = traceback.extract_tb(error.__traceback__)[-1], self.player_names[decision.side]
            raise Refusal(f"The player '{name}' failed at {frame.filename}:{frame.lineno}: {error!r}") from error

    def hint(self) -> tuple[str, str]:
        """The admiral's order for the side to act, and its reason. This changes nothing."""
        if self.decision is None or self.decision.kind == "dice":
            raise Refusal("There is no order to give.")
        admiral: Any = hire("admiral", self.rules.name)
        view = View(self.board, self.decision, random.Random(len(self.history.steps)))
        order, reason = admiral.hint(view)
        return order, reason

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
        if not self.logged:
            return super().undo_barred()
        side = self.history.steps[-1].side
        computer = self.players[side or 0] and not self.history.steps[-1].order.lower().startswith("referee")
        return super().undo_barred() or ("The computer has acted since." if computer else None)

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

    def record(self, path: str | Path | None = None, title: str | None = None) -> Recorder:
        """Write the battle to a new file, now and as it goes. The default is the player's own folder."""
        if path is not None:
            refuse_to_overwrite(Path(path))
        header = Header(
            title=title or self.scenario.title,
            date=datetime.now().isoformat(timespec="seconds"),
            rules=self.rules.name,
            revision=self.rules.revision,
            seed=self.seed,
            sides=self.board.sides,
            players=self.player_names,
            real_dice=sorted(self.real_dice),
            whole=self.whole,
            rules_from=self._rules_from,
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
        """Go on with a recorded battle in the same file, or in a new one beside it if the rules have changed."""
        record = read_record(Path(path))
        header = record.header
        battle = cls._restored(record, len(record.history.steps), header.seed)
        known = (*PEOPLE, *built_in(header.rules))
        battle.seat(players or [name if name.lower() in known else "captain" for name in header.players])
        battle.real_dice, battle.whole = header.real_dice, header.whole
        if header.revision == battle.rules.revision:
            battle._keep(Recorder.continuing(record, battle.history))
        else:
            battle.record(unused_path(header.title, record.path.parent), header.title)
        return battle

    @classmethod
    def take_over(
        cls,
        record: str | Path | Record,
        steps: int,
        players: Sequence[str | Player] | None = None,
        seed: int | None = None,
    ) -> Self:
        """A new battle from the decision after a record's first so many steps. The record is not touched."""
        source = record if isinstance(record, Record) else read_record(Path(record))
        if not 1 <= steps <= len(source.history.steps):
            raise Refusal(f"The record has steps 1 to {len(source.history.steps)}.")
        battle = cls._restored(source, steps, seed)
        battle.seat(players or battle.player_names)
        battle.whole = False
        return battle

    @classmethod
    def _restored(cls, record: Record, steps: int, seed: int | None) -> Self:
        header = record.header
        if header.rules not in RULE_SETS:
            raise BadFile(f"{record.path}: the '{header.rules}' rules need a newer Sideslip.")
        with damage_in(record.path):
            battle = cls(msgspec.convert(header.scenario, RULE_SETS[header.rules].scenario), seed, begin=False)
            battle.history, battle._rules_from = History(record.history.steps[:steps]), header.rules_from
            if header.revision != battle.rules.revision or steps <= header.rules_from:
                steps, battle._rules_from = battle.history.last_snapshot + 1, battle.history.last_snapshot
                battle.notices = [RULES_CHANGED]
            try:
                battle.rewind(steps)
            except IllegalOrder as refusal:
                raise BadFile(f"{record.path}: a recorded order cannot be repeated: {refusal}") from refusal
        if steps == 1:
            battle.begin()
        return battle

    @classmethod
    def verify(cls, record: Record) -> bool:
        """Re-run a record, naming the first step that differs. False if it was made under other rules."""
        header, steps = record.header, record.history.steps
        if header.rules not in RULE_SETS or header.revision != RULE_SETS[header.rules].revision:
            return False
        with damage_in(record.path):
            battle = cls(msgspec.convert(header.scenario, RULE_SETS[header.rules].scenario), header.seed, begin=False)
            if header.rules_from:
                battle = cls._restored(record, header.rules_from + 1, header.seed)
            for number in range(header.rules_from, len(steps)):
                step, outcome = steps[number], "has another outcome"
                try:
                    if number > header.rules_from:
                        battle.repeat(step)
                    if _gist(battle.history.steps[-1]) == _gist(step):
                        continue
                except IllegalOrder as refusal:
                    outcome = f"is refused: {str(refusal).removesuffix('.')}"
                raise BadFile(
                    f"{record.path}: line {number + 2}: step {number + 1}, '{step.order}', {outcome} when re-run."
                )
        return True


def _gist(step: Step) -> object:
    """What a step did, whichever release wrote its words and pictures."""
    events = [
        (event.kind, event.ships, event.roll, event.facts.get("damage"), event.facts.get("end"))
        for event in step.events
        if event.text
    ]
    return msgspec.json.encode([step.dice, events])
