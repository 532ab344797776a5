import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.errors import Refusal
from game.export.summaries import summaries
from game.school.classes import SchoolClass
from game.school.classroom import Classroom
from game.school.entries import Entry
from game.school.logbook import Logbook
from game.school.names import known_as, tidy_name
from tests.school.results import rows_of, summary_of

STORED = Path(__file__).parent.parent / "stored"


@pytest.mark.parametrize("folder", ["version-1", "class-1/9b", "version-2/home/classes/10c"])
def test_every_stored_line_is_a_row(folder):
    lines = [json.loads(line) for line in (STORED / folder / "school.jsonl").read_text("utf-8").split("\n") if line]
    entries = Logbook(STORED / folder).entries
    assert [(each.time, each.learner, each.outcome) for each in entries] == [
        (line["time"], line["learner"], line["outcome"]) for line in lines
    ]


def test_stored_classes_count_rightly(home):
    shutil.copytree(STORED / "version-2/home/classes", home / "classes")
    shutil.copytree(STORED / "class-1", home / "classes", dirs_exist_ok=True)
    shown = SchoolClass.called("10C Physics")
    assert summary_of(summaries(shown), "Ada") == {"Coasting": ["par", "1", "0", "1 of 1", "Watched Show me (×1)."]}
    assert rows_of(shown.logbook.table(), "attempt", "outcome", "hints") == [("passed", "0")]
    corner = summary_of(summaries(SchoolClass.called("9B Physics")), "Ada")["The right-angle corner"]
    assert corner == ["not yet", "1", "1", "0 of 2", "1 unfinished."]


@pytest.mark.parametrize(
    ("answers", "wrong", "counted"),
    [
        ([(1, "other"), (1, "right"), (2, "right")], 1, ["other", "right"]),  # Undo
        ([(1, "other"), (1, "right"), (2, "right")], 0, ["other", "right", "right"]),  # Retry
        ([(1, "right"), (2, "other"), (1, "right"), (2, "right")], 1, ["right", "other"]),  # Undo of a whole move
    ],
)
def test_an_old_logs_answers_after_an_undo_are_kept_but_not_counted(answers, wrong, counted, tmp_path):
    common = {"version": 1, "learner": "Ada", "lesson": "A"}
    lines = [common | {"kind": "prediction", "turn": turn, "outcome": outcome} for turn, outcome in answers]
    lines.append(common | {"kind": "attempt", "turn": 2, "outcome": "passed", "wrong": wrong})
    (tmp_path / "school.jsonl").write_text("\n".join(map(json.dumps, lines)), "utf-8")
    table = Logbook(tmp_path).table()
    assert [outcome for (outcome,) in rows_of(table, "prediction", "outcome")] == counted
    assert len(rows_of(table, "repeat")) == len(answers) - len(counted)


def test_a_log_cut_at_any_byte_has_the_attempt_as_it_last_stood(tmp_path):
    logbook = Logbook(tmp_path)
    ends = []
    for turn in (1, 2, 3):
        logbook.note(Entry(id="a", learner="Zoë", lesson="A", kind="attempt", outcome="unfinished", turn=turn))
        ends.append(logbook.path.stat().st_size)
    whole = logbook.path.read_bytes()
    for length in [*range(ends[0], len(whole), 7), len(whole)]:
        logbook.path.write_bytes(whole[:length])
        assert [each.turn for each in Logbook(tmp_path).entries] == [sum(end <= length for end in ends)]


def test_a_pupil_whom_the_register_lost_is_on_the_board_and_has_a_pin(home):
    shutil.copytree(STORED / "class-1", home / "classes")
    path = home / "classes/9b/class.json"
    path.write_text(json.dumps(json.loads(path.read_text("utf-8")) | {"pupils": []}), "utf-8")
    desks = Classroom(SchoolClass.called("9B Physics")).all_desks()
    assert [(desk.learner, len(desk.pin)) for desk in desks] == [("Ada", 4), ("Bo", 4), ("Zoë", 4)]


@pytest.mark.parametrize("name", ["گل\u200cپری", "ශ්\u200dරී", "അര്\u200dജുന്\u200d", "葛\U000e0100城"])
def test_a_name_is_kept_as_it_is_spelt(name):
    assert tidy_name(f" \u200c{name}\u200f ") == name


@pytest.mark.parametrize("typed", ["\u200d", "\u200c \u200c", "\u3164", "\u2800", "\ufe0f", "\u0301", "\u200b"])
def test_a_name_that_cannot_be_seen_is_refused(typed):
    with pytest.raises(Refusal, match="can be seen"):
        tidy_name(typed)


@pytest.mark.parametrize(
    ("typed", "known"),
    [
        ("A\u200dda", "Ada"),
        ("Ada\u3164", "Ada"),
        ("\u0410da", "Ada"),  # a Cyrillic capital
        ("\uff21da", "Ada"),  # a wide one
        ("Zoe\u034f\u0308", "Zoë"),
        ("عل\u064a", "عل\u06cc"),
        ("Zoe", None),
        ("Ada B", None),
    ],
)
def test_names_that_look_alike_are_one_pupils(typed, known):
    assert known_as(tidy_name(typed), ["Ada", "Zoë", "عل\u06cc"]) == known


def test_look_alikes_that_a_class_has_already_stay_apart():
    assert [known_as(name, ["Ada", "\u0410da"]) for name in ("ada", "\u0430da")] == ["Ada", "\u0410da"]


@given(st.lists(st.text("\u200b\u200c\u200d\u2060\ufe0f\u034f\u00ad\u202e", max_size=3), min_size=5, max_size=5))
def test_nothing_unseen_makes_another_pupil(unseen):
    name = tidy_name("{}B{}o{} {}K{}".format(*unseen))
    assert known_as(name, ["Bo K"]) == "Bo K"
