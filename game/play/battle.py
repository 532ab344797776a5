"""A match with its record: keeping one, going on from one, and checking one."""

import secrets
from datetime import datetime
from pathlib import Path
from typing import Self

import msgspec

from game.engine.dice import Dice, FreshDice, SeededDice
from game.engine.orders import Order, Sealed
from game.errors import Refusal
from game.play import by_file, keeping, resuming
from game.play.match import Match, Players
from game.play.seats import is_by_file, stand_in_notices, with_stand_ins
from game.records.format import Header, Record, Seating
from game.records.reading import damage_in, read_record
from game.records.writing import Recorder, unused_path
from game.saving import catch_up, is_read_only, refuse_to_overwrite, unsaved

ANOTHER_COPY = (
    "This file does not follow on from the copy that was last on this computer: "
    "it is an older one, or its orders have been changed."
)


def _latest_record(path: Path) -> Record:
    """Read a record, unless this program has more of its battle in memory."""
    catch_up()
    for waiting in unsaved():
        if isinstance(waiting, Recorder) and waiting.path == path:
            raise Refusal(f"{waiting.trouble} Its latest orders are kept, and it will open once they can be saved.")
    return read_record(path)


class Battle(Match):
    """A battle from a built-in id, a path or a loaded scenario. Every side is a person unless `players` says not."""

    def _set_out(self, seed: int) -> None:
        super()._set_out(seed)
        self.recorder: Recorder | None = None
        self.whole = True  # not branched from another battle
        self._rules_from = 0

    def fork(self, seed: int | None = None, *, logged: bool = False, dice: Dice | None = None) -> Self:
        twin = super().fork(seed, logged=logged, dice=dice)
        twin.whole = False
        return twin

    # Keeping a record

    def record(self, path: str | Path | None = None, title: str | None = None) -> Recorder:
        """Write the battle to a new file, now and as it goes. The default is the player's own folder."""
        if not self.logged:
            raise Refusal("A battle that keeps no log cannot be recorded.")
        header = self._header(secrets.token_hex(8), title or self.scenario.title)
        file = Path(path).expanduser() if path else unused_path(header.title)
        refuse_to_overwrite(file)
        return self._keep(Recorder(file, header, self.history, self._seating()))

    def _header(self, battle_id: str, title: str) -> Header:
        return Header(
            id=battle_id,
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
        return Seating(self.player_names, sorted(self.real_dice), None if self.by_file else self.unfinished)

    def _keep(self, recorder: Recorder) -> Recorder:
        if self.recorder is None:
            self.watchers.append(self._save)
        self.recorder = recorder
        if self.by_file:
            self._keep_secrets()
        self._save()
        return recorder

    def _save(self) -> None:
        assert self.recorder
        self.recorder.seating = self._seating()
        self.recorder.save()
        self.notices += self.recorder.notices
        self.recorder.notices = []
        if self.by_file:
            keeping.remember(self.recorder.header.id, self.history.steps)

    def _seats_changed(self) -> None:
        if self.recorder:
            self._keep(self.recorder)

    # Playing by file

    def _keep_secrets(self) -> None:
        if isinstance(self._table.dice, SeededDice):
            self._table.dice = FreshDice()
        self.look_up_seal = keeping.look_up_seal
        by_file.seal_earlier_orders(self)

    def _carry_out(self, order: Order | str, delegated: bool) -> None:
        if self.recorder is None or self.decision is None:
            self.give(order, delegated=delegated)
            return
        present = self.decision.side
        self.give(by_file.as_it_travels(self, order) if self.by_file else order, delegated=delegated)
        by_file.go_on_unattended(self, present)

    def computer_order(self) -> Order | str | None:
        """By file, a computer gives a hidden order only when all the rest are in, and so has no secret to keep."""
        decision = self.decision
        if self.recorder and self.by_file and decision and decision.side not in self.people and by_file.can_seal(self):
            return Sealed()
        return super().computer_order()

    # Going on from a record

    @classmethod
    def resume(cls, path: str | Path, players: Players | None = None) -> Self:
        """Go on with a recorded battle in the same file, or in a new one beside it if the rules have changed."""
        record = _latest_record(Path(path).expanduser())
        header = record.header
        names = record.seating.players
        sent = is_by_file(names)
        notices = cls._check_what_was_sent(record) if sent else []
        steps = len(record.history.steps)
        battle = cls._restored(record, steps, None if sent else header.seed)
        battle.whole = header.whole
        with damage_in(record.path):
            battle.seat(players or with_stand_ins(names, header.rules))
        battle.real_dice = record.seating.real_dice
        battle.notices += notices if players else notices + stand_in_notices(names, header.rules, header.sides)
        read_only = is_read_only(record.path)  # as mailers often save an attachment
        if resuming.under_present_rules(record) and len(battle.history.steps) >= steps and not read_only:
            if not sent:
                resuming.take_up_unfinished(battle, record)
            battle._keep(Recorder.continuing(record, battle.history))
        else:
            new = unused_path(header.title, None if read_only else record.path.parent)
            battle._keep(Recorder(new, battle._header(header.id, header.title), battle.history, battle._seating()))
            battle.notices.append(f"It goes on in a new record, {new.name}.")
        if battle.decision and battle.unsealing:
            by_file.go_on_unattended(battle, battle.decision.side)
        return battle

    @classmethod
    def _check_what_was_sent(cls, record: Record) -> list[str]:
        """Re-run what the other players have added, which checks their seals. Return any notices."""
        seen = keeping.steps_seen_before(record)
        cls.verify(record, seen or 0)
        return [ANOTHER_COPY] if seen is None else []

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
    def verify(cls, record: Record, since: int = 0) -> bool:
        """Re-run a record, naming the first step that differs. False if it was made under other rules."""
        if not resuming.under_present_rules(record):
            return False
        resuming.verify(cls(resuming.scenario_of(record), record.header.seed, begin=False), record, since)
        return True
