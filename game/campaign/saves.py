"""Runs on disk. Each has a folder, with its own file and the records of its battles."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Self

import msgspec
from msgspec import Struct

from game.campaign import aftermath, staging
from game.campaign.run import Fight, Run, Stage
from game.captains import HUMAN
from game.content.reading import read_text
from game.errors import BadFile
from game.folders import home
from game.play.battle import Battle
from game.records.format import SUFFIX as RECORD
from game.records.reading import damage_in
from game.rules import RULE_SETS
from game.saving import (
    Autosaved,
    Overtaken,
    SavedFile,
    announce,
    dated_name,
    file_stem,
    remove,
    still_unsaved,
    unused_name,
    writing,
)

SUFFIX = ".run"
VERSION = 1
LARGEST_RUN = 20_000_000


class _Label(Struct):
    """The part of a run's file that no version changes."""

    format: str
    version: int


def runs_folder() -> Path:
    return home() / "campaigns"


def is_run(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def read_run(path: Path) -> Run:
    text = read_text(path, LARGEST_RUN)
    try:
        label = msgspec.json.decode(text, type=_Label)
    except (ValueError, RecursionError) as error:
        raise BadFile(f"{path}: this is not a whole Sideslip run ({error}).") from error
    if label.version > VERSION:
        raise BadFile(f"{path}: the run is in format version {label.version}, and needs a newer Sideslip.")
    with damage_in(path, "run"):
        run = msgspec.json.decode(text, type=Run)
        if run.campaign.rules not in RULE_SETS:
            raise BadFile(f"{path}: the '{run.campaign.rules}' rules need a newer Sideslip.")
        _check(run)
    return run


def _check(run: Run) -> None:
    """Follow each number and name that points at something else, so that a damaged file fails here."""
    for vessel in filter(None, (run.ship, run.consort, *run.prizes)):
        vessel.board()
    for number in (*run.route, *(entry.system for entry in run.log), *(n for each in run.systems for n in each.ahead)):
        run.contract_of(run.systems[number])
    if (run.stage is Stage.BATTLE) != bool(run.fight) or (run.stage is Stage.ENCOUNTER) != bool(run.encounter):
        raise ValueError(f"it is at the {run.stage} stage, and has no such thing under way")
    if run.fight:
        staging.scenario_of(run, run.fight)


class SavedRun(Autosaved):
    """A run that is written to its file at every step."""

    what = "The run"

    def __init__(self, file: SavedFile, run: Run) -> None:
        self._file = file
        self.run = run
        self._battle: Battle | None = None  # the last that was opened

    @classmethod
    def start(cls, run: Run) -> Self:
        folder = dated_name(runs_folder(), f"{run.campaign.title} {run.ship.name}", "")
        saved = cls(SavedFile(folder / f"{file_stem(run.ship.name)}{SUFFIX}"), run)
        saved.save()
        return saved

    @classmethod
    def open(cls, path: Path) -> Self:
        """A run that this program has yet to save goes on from where it stands in memory."""
        for waiting in still_unsaved(cls):
            if waiting.path == path:
                return waiting
        return cls(SavedFile(path), read_run(path))

    @property
    def path(self) -> Path:
        return self._file.path

    def _write(self) -> None:
        content = msgspec.json.encode(self.run)
        try:
            self._file.write(content)
        except Overtaken:
            self._file.go_on_in_a_copy(content)
            announce("This run has been played on in another window, so it goes on here as a copy. Both are kept.")

    def do(self, step: Callable[[Run], object]) -> None:
        step(self.run)
        self.save()

    def record_path(self, name: str) -> Path:
        return self.path.parent / name

    @property
    def battle_has_begun(self) -> bool:
        fight = self.run.fight
        if not (fight and fight.record):
            return False
        return self.record_path(fight.record).exists() or self._unsaved_battle(fight.record) is not None

    def _unsaved_battle(self, record: str) -> Battle | None:
        recorder = self._battle.recorder if self._battle else None
        return self._battle if recorder and recorder.failure and recorder.path.name == record else None

    def battle(self) -> Battle:
        """The run's battle, from where its record stands. A record that is damaged is left, and a new one begun."""
        self.run.expect(Stage.BATTLE)
        fight = self.run.fight
        assert fight
        self._battle = self._unsaved_battle(fight.record or "") or self._open_battle(fight)
        return self._battle

    def _open_battle(self, fight: Fight) -> Battle:
        trouble = []
        if fight.record and self.battle_has_begun:
            try:
                battle = Battle.resume(self.record_path(fight.record))
            except BadFile as damage:
                trouble = [f"{damage} The battle begins again."]
            else:
                self.follow(battle)
                return battle
        battle = staging.begin_battle(self.run, HUMAN)
        battle.notices += trouble
        path = unused_name(self.path.parent, f"{self.run.battles + 1:02}-{file_stem(battle.scenario.title)}", RECORD)
        fight.record = path.name
        self.save()
        battle.record(path)
        return battle

    def follow(self, battle: Battle) -> None:
        """A battle may have had to go on in a new record."""
        fight = self.run.fight
        if fight and battle.recorder and fight.record != battle.recorder.path.name:
            fight.record = battle.recorder.path.name
            self.save()

    def settle(self, battle: Battle) -> list[str]:
        """Return what the log tells of the aftermath, which is neither the result nor the ending of the run."""
        before = len(self.run.log)
        self.follow(battle)
        self.do(lambda run: aftermath.settle(run, battle))
        return [entry.text for entry in self.run.log[before + 1 : -1 if self.run.over else None]]


def run_files() -> list[Path]:
    """The last played first."""
    paths = (path for path in runs_folder().glob("*/*") if is_run(path) and path.is_file())
    return sorted(paths, key=lambda path: (-last_played(path), -path.stat().st_mtime))


def last_played(path: Path) -> float:
    """When a run, or any of its battles, was last saved."""
    return max(each.stat().st_mtime for each in path.parent.iterdir() if each.is_file())


def latest_unfinished_run() -> Path | None:
    """The run that was last played, if it can go on."""
    for path in run_files()[:1]:
        with suppress(BadFile):
            return None if read_run(path).over else path
    return None


def delete_run(path: Path) -> None:
    """With the records beside it. Anything else in its folder stays."""
    folder = path.parent
    with writing(path):
        remove(path)
        if not any(map(is_run, folder.iterdir())):
            for record in folder.glob(f"*{RECORD}"):
                remove(record)
        if not any(folder.iterdir()):
            remove(folder)
