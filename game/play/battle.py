"""A match with its record: keeping one, going on from one, and checking one."""

import secrets
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, Self

import msgspec
from msgspec.structs import replace

from game.engine.dice import Dice, SeededDice
from game.engine.orders import Order, Sealed
from game.engine.rollers import Rollers
from game.errors import Refusal
from game.play import by_file, keeping, resuming
from game.play.arrival import check_arrival
from game.play.delegation import Delegation
from game.play.match import Match, Players
from game.play.rerun import rerun, sets_up_as_recorded
from game.play.seats import stand_in_notices, with_stand_ins
from game.play.sent_copy import SentCopy
from game.records.format import Header, Record, Seating
from game.records.reading import damage_in, read_record
from game.records.writing import Recorder, unused_path
from game.saving import is_read_only, refuse_to_overwrite, still_unsaved

ANOTHER_SET_UP = "The ships do not begin as the record's own scenario sets them up."
REWORDED = (
    "Line {line} of the record has the right outcome, but not in the words that this Sideslip would use: "
    "it has been edited, or another release wrote it."
)


class Findings(NamedTuple):
    was_rerun: bool
    notices: list[str]


def _new_id() -> str:
    return secrets.token_hex(8)


def _latest_record(path: Path) -> Record:
    """Read a record, unless this program has more of its battle in memory."""
    for waiting in still_unsaved(Recorder):
        if waiting.path == path:
            raise Refusal(f"{waiting.trouble} Its latest orders are kept, and it will open once they can be saved.")
    return read_record(path)


class Battle(Match):
    """A battle from a built-in id, a path or a loaded scenario. Every side is a person unless `players` says not."""

    def _set_out(self, seed: int) -> None:
        super()._set_out(seed)
        self.recorder: Recorder | None = None
        self.whole = True  # not branched from another battle
        self._rules_from = 0
        self._delegation: Delegation | None = None
        self._sent_copy: SentCopy | None = None
        self._only_looking = False  # the sent copy stays as it is until an order is given
        self._steps_in_the_file = 0  # when it was opened
        self.seen_before: int | None = None  # how many steps of a battle by file this computer had had by then

    @property
    def delegation(self) -> Delegation:
        if self._delegation is None:
            self._delegation = Delegation(self.rules, self._seats_changed)
        return self._delegation

    def fork(self, seed: int | None = None, *, logged: bool = False, dice: Dice | None = None) -> Self:
        twin = super().fork(seed, logged=logged, dice=dice)
        twin.whole = False
        return twin

    def again(self, players: Players | None = None) -> "Battle":
        """Begin the same battle with fresh dice. Characters roll and take their orders as they did."""
        battle = Battle(self.scenario, players=players or self.seats, begin=False)
        battle.rollers = self.rollers
        battle.begin()
        for someone in self.board.asked_in_turn:
            if someone in battle.characters():
                battle.act(battle.order_to_ask_in_turn(someone, True))
        return battle

    # Keeping a record

    def record(self, path: str | Path | None = None, title: str | None = None) -> Recorder:
        """Write the battle to a new file, now and as it goes. The default is the player's own folder."""
        if not self.logged:
            raise Refusal("A battle that keeps no log cannot be recorded.")
        header = self._header(title or self.scenario.title)
        file = Path(path).expanduser() if path else unused_path(header.title)
        refuse_to_overwrite(file)
        self._sent_copy = None  # any was of an earlier record
        return self._keep(Recorder(file, header, self.history, self._seating()))

    def _header(self, title: str) -> Header:
        return Header(
            id=_new_id(),
            title=title,
            date=datetime.now().isoformat(timespec="seconds"),
            rules=self.rules.name,
            revision=self.rules.revision,
            seed=None if self.by_file else self.seed,
            sides=self.board.sides,
            players=self.player_names,
            whole=self.whole,
            rules_from=self._rules_from,
            scenario=msgspec.to_builtins(self.scenario),
        )

    def _seating(self) -> Seating:
        """A file that is sent to another player holds only whole steps, which they can check."""
        rollers = self.rollers
        seating = Seating(
            self.player_names, sorted(rollers.sides), spared=sorted(rollers.spared), in_full=sorted(rollers.in_full)
        )
        if self.by_file:
            return seating
        return replace(seating, unfinished=self.unfinished, handed_over=dict(self.delegation.leaders))

    def _keep(self, recorder: Recorder) -> Recorder:
        if self.recorder is None:
            self.watchers.append(self._save)
        self.recorder = recorder
        if self.by_file:
            self._keep_secrets(recorder)
        elif self._sent_copy:  # the battle by file may still go on in another copy
            recorder.make_a_branch(_new_id())
            self.whole = False
            self._sent_copy = None
        self._save()
        return recorder

    def _save(self) -> None:
        assert self.recorder
        self.recorder.seating = self._seating()
        self.recorder.save()
        self.notices += self.recorder.notices
        self.recorder.notices = []
        if self._sent_copy and not self._only_looking:
            self._sent_copy.save()

    def _seats_changed(self) -> None:
        if self.recorder:
            self._keep(self.recorder)

    # Playing by file

    def _keep_secrets(self, recorder: Recorder) -> None:
        if isinstance(self._table.dice, SeededDice):
            self._table.dice = SeededDice(keeping.private_seed(recorder.header.id, "dice"))
        self._sent_copy = self._sent_copy or SentCopy(recorder, self.delegation)
        self.look_up_seal = keeping.look_up_seal
        by_file.seal_earlier_orders(self)

    def _carry_out(self, order: Order | str, delegated: bool) -> None:
        if self.recorder is None or self.decision is None:
            self.give(order, delegated=delegated)
            return
        present = self.decision.side
        self._only_looking = False
        self.give(by_file.as_it_travels(self, order) if self.by_file else order, delegated=delegated)
        by_file.go_on_unattended(self, present)

    def computer_order(self) -> Order | str | None:
        """By file, a computer gives a hidden order only when all the rest are in, and so has no secret to keep."""
        decision = self.decision
        if self.recorder and self.by_file and decision and decision.side not in self.people and by_file.can_seal(self):
            return Sealed()
        return super().computer_order()

    def undo_barred(self) -> str | None:
        if self.by_file and not self.dice_wanted and len(self.history.steps) <= self._steps_in_the_file:
            return "An order that was in the file when you opened it cannot be taken back."
        return super().undo_barred()

    # Going on from a record

    @classmethod
    def resume(cls, path: str | Path, players: Players | None = None) -> Self:
        """Go on with a recorded battle in the same file, or in a new one beside it if the rules have changed."""
        record = _latest_record(Path(path).expanduser())
        header = record.header
        arrival = check_arrival(record)
        steps = len(record.history.steps)
        if not arrival.by_file:
            battle = cls._restored(record, steps, header.seed)
        elif resuming.under_present_rules(record):
            battle = cls._rerun(record, arrival.seen, keeping.private_seed(header.id, "captains") % 10**18)
        else:
            battle = cls._restored(record, steps, None)
        battle.notices += arrival.notices
        battle.whole = header.whole
        battle._take_recorded_seats(record, players)
        recorder = battle._recorder_for(record, wait_for_dice=not arrival.by_file)
        battle.delegation.leaders.update(arrival.handed_over)
        battle._steps_in_the_file = len(battle.history.steps)
        if arrival.by_file:
            battle._sent_copy = SentCopy(recorder, battle.delegation)
            battle._only_looking = arrival.is_older or not resuming.under_present_rules(record)
            battle.seen_before = arrival.seen
        battle._keep(recorder)
        if battle.decision and battle.unsealing:
            by_file.go_on_unattended(battle, battle.decision.side)
        return battle

    def _take_recorded_seats(self, record: Record, players: Players | None) -> None:
        seating = record.seating
        with damage_in(record.path):
            self.seat(players or with_stand_ins(seating.players, self.rules.name))
        self.rollers = Rollers(frozenset(seating.real_dice), frozenset(seating.spared), frozenset(seating.in_full))
        if not players:
            self.notices += stand_in_notices(seating.players, self.rules.name, record.header.sides)

    def _recorder_for(self, record: Record, wait_for_dice: bool) -> Recorder:
        """The record's own file goes on, unless the rules have changed or it cannot be written."""
        read_only = is_read_only(record.path)  # as mailers often save an attachment
        new = unused_path(record.header.title, None if read_only else record.path.parent)
        if resuming.under_present_rules(record) and len(self.history.steps) >= len(record.history.steps):
            if wait_for_dice:
                resuming.take_up_unfinished(self, record)
            recorder = Recorder.continuing(record, self.history, new if read_only else record.path)
        else:
            header = replace(record.header, revision=self.rules.revision, rules_from=self._rules_from)
            recorder = Recorder(new, header, self.history, self._seating())
        if recorder.path == new:
            self.notices.append(f"It goes on in a new record, {new if read_only else new.name}.")
        return recorder

    @classmethod
    def take_over(
        cls, record: str | Path | Record, steps: int, players: Players | None = None, seed: int | None = None
    ) -> Self:
        """A new battle from the decision after a record's first so many steps. The record is not touched."""
        source = record if isinstance(record, Record) else read_record(Path(record).expanduser())
        if not 1 <= steps <= len(source.history.steps):
            raise Refusal(f"The record has steps 1 to {len(source.history.steps)}.")
        battle = cls._restored(source, steps, seed)
        battle.seat(players or battle.player_names)
        battle.whole = False
        return battle

    @classmethod
    def _restored(cls, record: Record, steps: int, seed: int | None) -> Self:
        battle = cls(resuming.scenario_of(record), seed, begin=False)
        battle.look_up_seal = keeping.look_up_seal
        kept = resuming.restore(battle, record, steps)
        battle._rules_from = record.header.rules_from
        if kept < steps or steps <= record.header.rules_from or not resuming.under_present_rules(record):
            battle._rules_from = battle.history.last_snapshot
            battle.notices = ["The rules have changed since this was recorded."]
        if kept < steps:
            battle.notices.append(f"From step {kept + 1} the turn would go otherwise now, so it is played again.")
        if kept == 1:
            battle.begin()
        return battle

    @classmethod
    def _rerun(cls, record: Record, trusted: int, seed: int | None) -> Self:
        """The battle as the rules give it from the record's orders and dice, after so many steps that are trusted."""
        battle = cls(resuming.scenario_of(record), seed, begin=False)
        battle.look_up_seal = keeping.look_up_seal
        battle._rules_from = record.header.rules_from
        battle.notices = [] if trusted or sets_up_as_recorded(battle, record) else [ANOTHER_SET_UP]
        if reworded := rerun(battle, record, trusted):
            battle.notices.append(REWORDED.format(line=reworded[0]))
        if len(record.history.steps) == 1:
            battle.begin()
        return battle

    @classmethod
    def verify(cls, record: Record) -> bool:
        """Re-run a record, and refuse the first step that differs. False if it was made under other rules."""
        return cls.check(record).was_rerun

    @classmethod
    def check(cls, record: Record) -> Findings:
        """Compare a record with any copy that was sent from this computer, and re-run it."""
        notices = check_arrival(record).notices
        if not resuming.under_present_rules(record):
            return Findings(False, notices)
        return Findings(True, notices + cls._rerun(record, 0, record.header.seed).notices)
