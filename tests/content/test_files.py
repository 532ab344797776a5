import pytest
from hypothesis import given
from hypothesis import strategies as st

import game
from game.content.catalogue import built_in_path, built_in_scenarios, load_scenario
from game.folders import SCENARIOS
from game.rules import RULE_SETS

CLEAN = """title = "Crossing"
rules = "vector"
turn_limit = 20

[[sides]]
name = "Blue"

[[sides.ships]]
name = "Éclair"
class = "patrol-cruiser"
position = [0, 12]
velocity = [0, -2]
facing = "NE"
"""
TUG = 'title = "Tug"\nacceleration = 1\nmanoeuvre = 2\nhits = [50, 90]\narmour = { fore = 5 }\n'


@pytest.fixture
def load(tmp_path):
    def load(text):
        (tmp_path / "mine.toml").write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_scenario(tmp_path / "mine.toml")

    return load


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("title", "\ufefftitle"),
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("[0, 12]", '["0", "12"]'),
        (CLEAN, f"```toml\n{CLEAN}```\n"),
        ('"NE"', '"north-east"'),
        ('"NE"', '" ne "'),
        ("turn_limit", "Turn-Limit"),
        ('"vector"', '"Vector"'),
        ("É", "E\u0301"),
        ('"patrol-cruiser"', '"Patrol Cruiser"'),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(load, old, new):
    assert game.Battle(load(CLEAN.replace(old, new)), 1).board.picture() == game.Battle(load(CLEAN), 1).board.picture()


def test_a_ship_file_beside_the_scenario_in_either_spelling(load, tmp_path):
    (tmp_path / "Tug.toml").write_text(TUG.replace("manoeuvre", "Maneuver").replace("armour", "armor"))
    design = game.Battle(load(CLEAN.replace("patrol-cruiser", "tug"))).board.ships[0].design
    assert (design.title, design.manoeuvre, design.armour.fore) == ("Tug", 2, 5)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("velocity", "velocty", "sides 1 > ships 1: 'velocty' is not a known key. Did you mean 'velocity'?"),
        ('"NE"', '"E"', "sides 1 > ships 1 > facing: 'E' is not allowed here."),
        ("patrol-cruiser", "patrol-crusier", "Did you mean 'patrol-cruiser'?"),
        ("[0, 12]", '[0, "x"]', "position 2: expected a whole number, got text in quotes."),
        ("position = [0, 12]", "", "sides 1 > ships 1: 'position' is missing."),
        ("= 20", "= 999999", "turn_limit: expected a whole number <= 2000."),
        ("= 20", "= 20\nTurn_Limit = 3", "'turn_limit' is given twice."),
        ("= 20", "= 20\nboundary = 5", "Éclair starts outside the boundary."),
        ("= 20", '= 20\naggressor = "Red"', "there is no side 'Red'"),
        ('"vector"', '"vectr"', "Did you mean 'vector'?"),
        ('"Blue"', '"Blue', "line 6"),
        ('"Blue"', '"\\u001b[2J"', "no control characters"),
    ],
)
def test_a_mistake_gets_the_file_the_place_and_the_cause(load, old, new, message):
    with pytest.raises(game.BadFile) as error:
        load(CLEAN.replace(old, new))
    assert "mine.toml" in str(error.value)
    assert message in str(error.value)


def test_other_encodings_and_huge_files_are_refused_by_name(load):
    with pytest.raises(game.BadFile, match="line 9: the text is not UTF-8"):
        load(CLEAN.encode("cp1252"))
    with pytest.raises(game.BadFile, match="limit"):
        load(CLEAN + "#" * 1_000_000)


JUNK = ["", "0", "-1", "1e400", "nan", "9" * 30, '""', "[]", "{}", "[[]]", "true", "1979-05-27", '"x"', "[1, 2, 3]"]


@given(st.sampled_from(list(built_in_scenarios().values())), st.integers(0, 999), st.sampled_from(JUNK))
def test_a_mutated_file_plays_or_is_refused(tmp_path_factory, source, line, junk):
    lines, path = source.read_text(encoding="utf-8").splitlines(), tmp_path_factory.mktemp("mutant") / "a.toml"
    key, equals, _ = lines[line % len(lines)].partition("=")
    lines[line % len(lines)] = f"{key}= {junk}" if equals else junk
    path.write_text("\n".join(lines), encoding="utf-8")
    try:
        outcome = game.Battle(path, 1).decision.prompt
    except game.BadFile as refusal:
        outcome = str(refusal).removeprefix(str(path))
        assert outcome != str(refusal)
    assert outcome


def test_the_path_holds_every_scenario_and_never_gets_easier():
    path = built_in_path()
    assert set(path) == {file.stem for file in SCENARIOS.glob("*.toml")}
    scenarios = {name: load_scenario(name) for name in path}
    assert len({each.title for each in scenarios.values()}) == len(path)  # best results are kept by title
    for rules in RULE_SETS:
        legs = [path[name] for name, each in scenarios.items() if each.rules == rules]
        listed = [["easy", "medium", "hard"].index(leg.difficulty) for leg in legs]
        assert listed == sorted(listed)
