import csv
import io

import pytest

import game
from game.folders import SCENARIOS
from game.school.entries import Entry
from game.school.lesson import all_lessons, built_in_lessons
from game.school.logbook import Logbook
from game.school.race import Race
from tests.helpers import scenario_text, ship, toml

LESSONS = list(built_in_lessons())
WAYS = [(0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0)]


@pytest.mark.parametrize("name", LESSONS)
def test_following_the_hints_makes_par(name):
    lesson = game.Lesson(name)
    attempt = lesson.begin()
    while attempt.decision:
        attempt.act(lesson.hint(attempt)[0])
        attempt.play()
    assert attempt.result.winner == 0
    assert lesson.score(attempt) == lesson.par
    assert any(step.dice for step in attempt.history.steps) == (name == "bands")


def brute_force(lesson):
    """Every step of every turn with nothing pruned, and the physics written out again."""
    board = lesson.begin().board
    fleet, objective = board.fleet, board.goals[0].objective
    acceleration, manoeuvre, sideslip = fleet.budgets(0)
    states = {(*fleet.position_of(0), *fleet.velocity_of(0), int(fleet.facing[0]), 0): 0}
    for turn in range(1, 7):
        todo = [(state, thrust, manoeuvre, (acceleration, *sideslip)) for state, thrust in states.items()]
        seen, moved, wins = set(todo), {}, []
        for (q, r, dq, dr, facing, rings), thrust, turns, pushes in todo:
            steps = [((q, r, dq, dr, (facing + way) % 6, rings), thrust, turns - 1, pushes) for way in (1, -1) if turns]
            for n, hexside in enumerate((0, 0, 1, 2, 4, 5)):
                a, b = WAYS[(facing + hexside) % 6]
                left = (*pushes[:n], pushes[n] - 1, *pushes[n + 1 :])
                steps += [((q, r, dq + a, dr + b, facing, rings), thrust + 1, turns, left)] * bool(pushes[n])
            todo += (new := set(steps) - seen)
            seen |= new
            end = (q + dq, r + dr)
            if objective.kind == "visit":
                rings += end == objective.places[rings]
                done = rings == len(objective.places)
            else:
                buoy = tuple(fleet.position[1] + turn * (fleet.marker[1] - fleet.position[1]))
                done = end == buoy and (objective.kind == "meet" or (dq, dr) == fleet.velocity_of(1))
            wins += [thrust] * done
            after = (*end, dq, dr, facing, rings)
            moved[after] = min(thrust, moved.get(after, thrust))
        if wins:
            return turn, min(wins)
        states = moved
    return None


@pytest.mark.parametrize(
    "name", ["coasting", "burning", "stopping", "sideslip", "adding", "relative", "intercept", "rendezvous"]
)
def test_par_is_the_best_possible(name):
    lesson = game.Lesson(name)
    assert lesson.par == brute_force(lesson)


def test_a_circle_takes_one_inward_burn_a_side():
    assert game.Lesson("circle").par == (6, 6 * 2)


def test_a_hint_starts_from_where_the_learner_is_and_says_when_it_is_too_late():
    lesson = game.Lesson("stopping")
    attempt = lesson.begin()
    attempt.act("port 3, burn 1")
    while attempt.decision:
        attempt.act(lesson.hint(attempt)[0])
    assert attempt.result.winner == 0
    attempt = lesson.begin()
    for _ in range(3):
        attempt.act("burn 1")
    assert lesson.hint(attempt) is None


@pytest.mark.parametrize(
    ("name", "order", "move", "verdict"),
    [
        ("coasting", "coast", (2, -2), "right"),
        ("coasting", "coast", (0, 0), "stops by itself"),
        ("coasting", "coast", (1, -1), "stops by itself"),
        ("facing", "starboard", (2, 0), "follows the nose"),
        ("stopping", "port 3, burn 1", (-1, 1), "braking reverses"),
        ("stopping", "port 3, burn 1", (4, -4), "burn only speeds up"),
        ("stopping", "port 3, burn 1", (3, -3), "burn ignored"),
        ("adding", "burn 3", (3, 0), "goes where pushed"),
        ("adding", "burn 3", (-5, 1), "other"),
    ],
)
def test_a_wrong_click_is_matched_to_its_error(name, order, move, verdict):
    lesson = game.Lesson(name)
    attempt = lesson.begin()
    q, r = attempt.board.fleet.position_of(0)
    guess = lesson.predict(attempt, order, (q + move[0], r + move[1]))
    attempt.act(order)
    assert (guess.verdict, guess.actual) == (verdict, attempt.board.fleet.position_of(0))
    assert guess.explanation.endswith(".")


def test_the_teachers_table_keeps_names_as_text_and_survives_a_cut_line(home):
    Logbook(home).note(Entry(learner="=cmd", lesson="A", kind="prediction", outcome="right", turn=1, clicked=(1, -2)))
    with (home / "school.jsonl").open("a") as file:
        file.write('\n{"learner": "cut o')
    Logbook(home).note(Entry(learner="Zoë", lesson="A", kind="attempt", outcome="passed", turn=3, thrust=2))
    rows = list(csv.DictReader(io.StringIO(Logbook(home).table().decode("utf-8-sig"))))
    assert [(row["learner"], row["clicked_r"], row["pushes"]) for row in rows] == [
        ("'=cmd", "-2", ""),
        ("Zoë", "", "2"),
    ]


def test_a_spoiled_line_of_the_log_is_reported_and_outlasts_another_learners_removal(tmp_path):
    spoiled = '{"learner": "Zoë", "lesson": "A",},'
    (tmp_path / "school.jsonl").write_text(f'{spoiled}\n\n{{"learner": "Bo', "utf-8")
    logbook = Logbook(tmp_path)
    assert "2 lines cannot be read" in logbook.damage
    logbook.forget("Bo")
    assert logbook.path.read_text("utf-8") == spoiled


def test_the_orbit_lesson_goes_all_the_way_round():
    moves = [event for event in game.Lesson("orbit").best_flight().history.events if event.kind == "move"]
    assert {move.end[0] for move in moves[-6:]} == set(WAYS)
    assert not any(move.thrust[0] != (0, 0) for move in moves[-5:])


def test_a_tied_race_is_a_dead_heat_and_everyone_is_logged(home):
    race = Race(Logbook(home))
    leader = race.enter("Ada").battle
    leader.seat(["captain"])
    leader.play()
    for name, waits in (("Bo", 0), ("Cy", 1), ("Di", 19)):
        battle = race.enter(name).battle
        for order in ["coast"] * waits + [step.order for step in leader.history.steps[2:]]:
            if battle.decision:
                battle.act(order)
    race.end()
    assert leader.board.ships[0].name == "Ada"
    assert race.verdict() == "A dead heat: Ada and Bo"
    ada, bo, cy, di = Logbook(home).entries
    assert [(each.place, each.outcome) for each in (ada, bo, cy, di)] == [
        (1, "passed"),
        (1, "passed"),
        (3, "passed"),
        (4, "failed"),
    ]
    assert (bo.seconds, cy.seconds, di.seconds) == (ada.seconds, pytest.approx(ada.seconds + 6), None)
    assert 6 * (ada.turn - 1) < ada.seconds <= 6 * ada.turn


@pytest.mark.parametrize("rules", ["lite", "command", "narrative"])
def test_a_lesson_under_rules_that_have_no_par_is_refused(rules, tmp_path):
    path = tmp_path / "own.toml"
    path.write_text((SCENARIOS / f"{rules}-duel.toml").read_text("utf-8") + "\n[lesson]\n", "utf-8")
    with pytest.raises(game.BadFile, match="the vector or the cepheus rules"):
        game.Lesson(path)


@pytest.mark.parametrize(("mark", "turn"), [("\ufeff", "3"), ("", "3.0"), ("", '"3"')])
def test_a_log_that_another_program_saved_loses_no_entry(mark, turn, tmp_path):
    line = f'{{"learner": "Zoë", "lesson": "A", "kind": "attempt", "outcome": "passed", "turn": {turn}}}'
    (tmp_path / "school.jsonl").write_text(mark + line, "utf-8")
    assert [(each.learner, each.turn) for each in Logbook(tmp_path).entries] == [("Zoë", 3)]


def write_lesson(path, objective, acceleration, turns, own=None, **options):
    trainer = {"title": "Trainer", "hits": [100, 200], "acceleration": acceleration, "manoeuvre": 6}
    ships = [ship("Pupil", (0, 0), kind="trainer", **(own or {}))]
    text = scenario_text(turn_limit=turns, lesson={}, classes={"trainer": trainer}, **options)
    sides = [{"name": "Blue", "objectives": [objective], "ships": ships}]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text.replace("sides = []", f"sides = {toml(sides)}"), "utf-8")
    return path


def test_a_lesson_that_is_too_large_is_refused_by_name_and_left_off_the_list(home):
    path = write_lesson(home / "scenarios/vast.toml", {"kind": "gates", "places": [[900, 0]], "radius": 0}, 8, 20)
    lessons, troubles = all_lessons()
    assert len(lessons) == len(LESSONS)
    assert [trouble.partition(" Give")[0] for trouble in troubles] == [f"{path}: The lesson is too large to solve."]


@pytest.mark.parametrize(
    ("objective", "options", "par"),
    [
        ({"kind": "gates", "places": [[0, -6]], "radius": 0}, {}, (3, 3)),  # 1 + 2 + 3 hexes
        ({"kind": "gates", "places": [[0, -6]], "radius": 1}, {}, (3, 2)),  # 1 + 2 + 2
        ({"kind": "visit", "places": [[0, -6]]}, {"own": {"fuel": 1}}, (6, 1)),
        ({"kind": "visit", "places": [[0, -7]]}, {"own": {"fuel": 1}}, None),
        ({"kind": "escape"}, {"boundary": 2}, (2, 2)),
        ({"kind": "visit", "places": [[0, -3]]}, {"terrain": [{"kind": "asteroid", "position": [0, -3]}]}, None),
    ],
)
def test_par_heeds_gates_fuel_the_boundary_and_rocks(objective, options, par, tmp_path):
    assert game.Lesson(write_lesson(tmp_path / "own.toml", objective, 1, 6, **options)).par == par
