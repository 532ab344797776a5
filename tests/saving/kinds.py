"""Each kind of thing that the game saves, as a program would hold it. A piece of work is known by its number."""

import json
import re
from contextlib import suppress
from datetime import date

from msgspec.structs import replace

import game
from game.campaign import voyage
from game.campaign.reading import load_campaign
from game.campaign.saves import SavedRun, read_run, run_files
from game.cli import main
from game.content.catalogue import load_ship, own_folder
from game.errors import BadFile
from game.fleet import party
from game.fleet.hangar import ShipDraft, new_ship
from game.fleet.keeping import Keeping, write
from game.fleet.vessel import Vessel
from game.folders import home
from game.hosting.places import HeldOrder, SavedTable
from game.people.character import Character
from game.play.progress import load_progress, note_result
from game.play.settings import SettingChanges, load_settings
from game.puzzles.catalogue import puzzle_of
from game.puzzles.solved import note_tried
from game.records import library
from game.records.reading import read_record
from game.saving import Overtaken
from game.school.classes import SchoolClass, class_folders
from game.school.logbook import Entry, Logbook
from tests.helpers import scenario, ship


def numbers_in(texts):
    return {int(number) for text in texts for number in re.findall(r"Work (\d+)", text)}


PAIR = scenario(ship("A", (0, 0)), ship("Consort", (0, 9)), turn_limit=1)


def battle_of(number):
    """Its title and its first ship are named for the piece of work."""
    blue, red = PAIR.sides
    blue = replace(blue, ships=[replace(blue.ships[0], name=f"Work {number}")])
    return game.Battle(replace(PAIR, title=f"Work {number}", sides=[blue, red]), 1, players=["coast", "coast"])


class Kind:
    """Making one opens the thing as another program would, once `begin` has first saved it."""

    is_autosaved = True  # or else the player is refused, and presses the button again

    @staticmethod
    def begin():
        pass


class Records(Kind):
    @staticmethod
    def begin():
        game.Battle("duel", 1).record(home() / "battles" / "a.battle")

    def __init__(self):
        self.battle = game.Battle.resume(home() / "battles" / "a.battle")

    def work(self, number):
        self.battle.act(f'referee add scout Red name="Work {number}" position={number},30')

    @staticmethod
    def on_disk():
        return numbers_in(step.order for path in library.recorded() for step in read_record(path).history.steps)


class Ships(Kind):
    is_autosaved = False

    @staticmethod
    def begin():
        new_ship("vector", "scout", "Marigold")

    def __init__(self):
        self.draft = ShipDraft(own_folder() / "Marigold.toml")

    def work(self, number):
        if number not in numbers_in(each.name for each in self.draft.vessel.people()):
            self.draft.edit(Vessel.sign_on, Character(name=f"Work {number}", post="passenger"))
        try:
            self.draft.save()
        except Overtaken:
            self.draft.save_copy()

    @staticmethod
    def on_disk():
        ships = [load_ship(path).condition for path in own_folder().glob("*.toml")]
        return numbers_in(each.name for condition in ships for each in (condition, *condition.people))


class KeptShips(Ships):
    def __init__(self):
        pass

    def work(self, number):
        battle = battle_of(number)
        write(Keeping(battle.scenario, battle.board, own_folder()).files([0, 1], (), beside_others=True))

    @staticmethod
    def on_disk():
        found = Ships.on_disk()
        assert len(list(own_folder().glob("Consort*.toml"))) == len(found)  # both ships are kept, or neither
        return found


class CharactersAshore(Kind):
    is_autosaved = False

    def work(self, number):
        party.bring_in([Character(name=f"Work {number}")], party.ashore())

    @staticmethod
    def on_disk():
        return numbers_in(each.name for each in party.group_ashore(party.ashore()).characters)


class Runs(Kind):
    @staticmethod
    def begin():
        SavedRun.start(voyage.set_out(load_campaign("frontier"), 1))

    def __init__(self):
        self.saved = SavedRun.open(run_files()[0])

    def work(self, number):
        self.saved.do(lambda run: run.note(f"Work {number}"))

    @staticmethod
    def on_disk():
        return numbers_in(entry.text for path in run_files() for entry in read_run(path).log)


class Classes(Kind):
    @staticmethod
    def begin():
        SchoolClass.new("9B").save()

    def __init__(self):
        self.school_class = SchoolClass.called("9B")

    def work(self, number):
        self.school_class.enrol(f"Work {number}")
        self.school_class.save()

    @staticmethod
    def on_disk():
        registers = (json.loads(path.read_bytes()) for path in class_folders()[0].glob("class*.json"))
        return numbers_in(pupil["name"] for register in registers for pupil in register["pupils"])


class SchoolLogs(Kind):
    def __init__(self):
        self.logbook = Logbook(home())

    def work(self, number):
        self.logbook.note(Entry(learner=f"Work {number}", lesson="A", kind="vote", outcome="right", turn=1))
        self.logbook.forget("Someone else")

    @staticmethod
    def on_disk():
        log = home() / "school.jsonl"
        learners = (
            [json.loads(line)["learner"] for line in log.read_bytes().split(b"\n") if line] if log.exists() else []
        )
        assert len(learners) == len(set(learners))
        return numbers_in(learners)


class Tables(Kind):
    @staticmethod
    def begin():
        SavedTable("0123456789abcdef").save()

    def __init__(self):
        self.table = SavedTable("0123456789abcdef")

    def work(self, number):
        self.table.arrangements.held.append(HeldOrder(1, 0, 0, f"Work {number}"))
        self.table.save()

    @staticmethod
    def on_disk():
        tables = (json.loads(path.read_bytes()) for path in (home() / "tables").glob("*.json"))
        return numbers_in(held["order"] for table in tables for held in table["held"])


class Settings(Kind):
    SWITCHES = ("reduced_motion", "every_shot", "all_controls", "full_screen")

    def __init__(self):
        self.changes = SettingChanges()

    def work(self, number):
        self.changes.add(self.SWITCHES[number], True)

    @classmethod
    def on_disk(cls):
        settings, trouble = load_settings()
        assert not trouble
        return {number for number, switch in enumerate(cls.SWITCHES) if getattr(settings, switch)}


class BestResults(Kind):
    def work(self, number):
        won = battle_of(number)
        while won.decision:
            won.act("surrender" if won.decision.side else won.decision.options[0])
        won.seat(["human", "cadet"])
        note_result(won)

    @staticmethod
    def on_disk():
        return numbers_in(load_progress().best)


class SolvedPuzzles(Kind):
    def work(self, number):
        note_tried(replace(puzzle_of(date.today()), id=f"Work {number}"))

    @staticmethod
    def on_disk():
        path = home() / "puzzles.json"
        return numbers_in(json.loads(path.read_bytes())["puzzles"] if path.exists() else [])


class Exports(Kind):
    is_autosaved = False

    def work(self, number):
        battle = battle_of(number)
        battle.play()
        record = home().parent / f"{number}.battle"
        if not record.exists() and (trouble := battle.record(record).trouble):
            raise BadFile(trouble)
        for name in range(4):
            with suppress(SystemExit):  # the name is taken, or the write has failed
                return main(["export", str(record), str(home() / "exports" / f"{name}.csv")])
        raise BadFile("Nothing was exported.")

    @staticmethod
    def on_disk():
        return numbers_in(path.read_text("utf-8") for path in (home() / "exports").glob("*.csv"))


KINDS = [
    Records,
    Ships,
    KeptShips,
    CharactersAshore,
    Runs,
    Classes,
    SchoolLogs,
    Tables,
    Settings,
    BestResults,
    SolvedPuzzles,
    Exports,
]
