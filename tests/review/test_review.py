"""The review of a recorded battle."""

import re
from itertools import islice

import pytest

import game
from game.cli import main
from game.fleet.skirmish import Force, Skirmish
from game.records.reading import read_record
from game.review.fortunes import fortunes
from game.review.plots import mistakes
from game.review.verdict import Review
from tests.helpers import scenario, scripted, ship

QUIET = {"tactics": 0}


def reviewed(battle, side=0):
    return Review(battle.record().as_record(), side).finished()


def played(battle, *orders):
    """The first side gives the orders for its plots, then coasts. It fires whenever it can."""
    orders = list(orders)
    while battle.decision:
        if battle.decision.side:
            battle.act(battle.computer_order())
        elif battle.decision.kind == "plot":
            battle.act(orders.pop(0) if orders else "coast")
        else:
            battle.act(battle.decision.options[1])
    return battle


def test_flying_into_a_rock_is_the_costliest_plot():
    rock = [{"kind": "asteroid", "position": [0, -6]}]
    sides = ship("A", (0, 0), velocity=(0, -2), crew=QUIET), ship("B", (30, -15), kind="lifeboat")
    setting = scenario(*sides, terrain=rock, turn_limit=2)
    review = reviewed(played(game.Battle(setting, 1, players=["human", "coast"]), "burn 4"))
    worst = review.mistakes[0]
    assert (worst.board.turn, str(worst.plotted), worst.reason) == (
        1,
        "burn 4",
        "Yours crashes, and this one stays clear.",
    )
    again = game.Battle.take_over(review.record, worst.steps, ["human", "coast"])
    events = again.act(worst.better)
    while again.board.turn == 1:
        events += again.act(again.decision.options[0])
    assert "crash" not in {event.kind for event in events}


def test_showing_the_stern_is_a_mistake_whose_figures_are_the_rules():
    """The target cannot move, so the shot that follows each plot is known."""
    gun = {"name": "Gun", "mount": "turret", "damage": 200, "penetration": 500, "ranges": [30, 31, 32]}
    fort = {"title": "Fort", "acceleration": 0, "manoeuvre": 0, "hits": [9000, 9000], "guns": [gun]}
    sides = ship("A", (0, 0), "SE", kind="frigate", crew=QUIET), ship("B", (0, -5), "S", kind="fort", crew=QUIET)
    setting = scenario(*sides, classes={"fort": fort}, turn_limit=1)
    review = reviewed(played(game.Battle(setting, 1, players=["human", "coast"]), "starboard"))
    # Gunnery 2 needs 5 on 2d6: 9 in 36 for 200, 11 for 300 and 10 for 400, doubled from astern.
    # It must first win a lock, which needs 6.
    astern = 2 * (9 * 200 + 11 * 300 + 10 * 400) / 36 * 26 / 36
    assert f"Yours deals nothing and takes about {round(astern, -1):.0f}." in review.mistakes[0].reason


def test_the_admirals_own_plots_are_no_mistakes():
    battle = game.Battle("duel", 3, players=["admiral", "cadet"])
    battle.play()
    review = reviewed(battle)
    assert review.weighed == battle.board.turn
    assert review.mistakes == []


def test_a_plot_counts_for_more_while_the_battle_is_open():
    battle = game.Battle("duel", 4, players=["cadet", "captain"])
    battle.play()
    review = reviewed(battle)
    harmful = max(filter(None, mistakes(review.history, 0)), key=lambda each: each.cost)
    assert review.chance_before(harmful.board.turn) < 0.2
    assert review.chance_before(review.mistakes[0].board.turn) > 0.3


def test_the_chart_runs_from_even_to_the_result():
    battle = game.Battle("duel", 5, players=["coast", "captain"])
    assert battle.play().winner == 1
    fortunes = reviewed(battle).fortunes
    assert [each.turns for each in fortunes] == list(range(battle.board.turn + 1))
    assert fortunes[0].chances[0] == pytest.approx(0.5, abs=0.15)
    assert fortunes[-1].chances == [0, 1]


@pytest.mark.parametrize(("die", "verdict"), [(1, "made it worse"), (6, "were fair")])
def test_bad_dice_are_told_from_a_bad_plot(die, verdict):
    """Two guns at short range, on a target that cannot evade: each hits 33 times in 36 or better."""
    sides = ship("A", (0, 0), kind="frigate", crew=QUIET), ship("B", (0, -2), kind="hulk")
    hulk = {"title": "Hulk", "acceleration": 0, "manoeuvre": 0, "hits": [9000, 9000]}
    battle = scripted(scenario(*sides, classes={"hulk": hulk}, turn_limit=1), 3, 3, 1, 1, 6, 6, 6, 6, spare=die)
    battle.seat(["human", "coast"])
    assert verdict in reviewed(played(battle)).about_the_dice(1)


@pytest.mark.parametrize(
    ("dice", "damage", "verdict"), [((6, 6), 2000, "let you off"), ((1, 2), 1000, "made it worse")]
)
def test_a_hit_that_was_all_but_certain_can_be_lucky_or_not_in_its_damage(dice, damage, verdict):
    """Gunnery 4 at short range needs 3. Of 36 rolls, 5 do the gun's 200, 9 do 300 and 21 do 400: 336 on average."""
    gun = {"name": "Gun", "mount": "turret", "damage": 200, "penetration": 500, "ranges": [30, 31, 32]}
    fort = {"title": "Fort", "acceleration": 0, "manoeuvre": 0, "hits": [9000, 9000]}
    classes = {"fort": fort | {"guns": [gun] * 5}, "hulk": fort}
    sides = ship("A", (0, 0), kind="fort", crew=QUIET | {"gunnery": 4}), ship("B", (0, -2), "S", kind="hulk")
    battle = scripted(scenario(*sides, classes=classes, turn_limit=1), 3, 3, 1, 1, 6, 6, spare=3)
    battle.seat(["human", "coast"])
    while battle.decision.kind != "fire":
        battle.act("coast")
    battle.dice.faces += [*dice, 3, 4] * 5
    battle.act("fire at B")
    said = reviewed(battle).about_the_dice(1)
    assert f"hit with 5 of 5 attacks for {damage:,} damage, where the odds gave 4.9 hits for 1,681" in said
    assert verdict in said


def test_a_secret_plot_is_judged_without_the_enemys():
    battle = game.Battle("blind-duel", 2, players=["coast", "captain"])
    battle.play()
    review = reviewed(battle, side=0)
    assert review.mistakes
    assert not any(mistake.board.ships[1].plotted for mistake in review.mistakes)
    assert not any(mistake.board.ships[0].plotted for mistake in reviewed_for_red(review))


def reviewed_for_red(review):
    return Review(review.record, 1, review.fortunes).finished().mistakes


@pytest.mark.parametrize("rules", ["vector", "lite"])
def test_a_record_of_the_first_release_is_reviewed(rules, request, monkeypatch):
    monkeypatch.setattr("game.review.fortunes.SHIP_TURNS", 1500)
    record = read_record(request.path.parent.parent / "records" / f"{rules}-1.battle")
    review = Review(record, 0).finished()
    assert re.search(r"hit with \d+ of \d+ attacks, where the odds gave [\d.]+[.;]", review.summary()[1])
    fortunes = review.fortunes
    assert len(fortunes) > 2
    assert all(sum(each.chances) == pytest.approx(1) for each in fortunes)


def test_the_report_holds_the_review(tmp_path):
    battle = game.Battle("duel", 5, players=["coast", "captain"])
    path = battle.record(tmp_path / "duel.battle").path
    battle.play()
    main(["export", str(path), str(tmp_path / "duel.html")])
    page = (tmp_path / "duel.html").read_text(encoding="utf-8")
    assert page.count("You plotted: <b>coast, facing") == 3
    assert page.count("so Blue had nothing left to fight with") == 1
    assert "0 of 1,600 left" in page
    assert " damage, where the odds gave " in page


def test_a_surrender_is_not_blamed_on_a_plot():
    battle = game.Battle("duel", 1, players=["human", "captain"])
    battle.play()
    while battle.board.turn < 3:
        battle.act(battle.decision.options[0])
        battle.play()
    battle.act("surrender")
    battle.play()
    assert reviewed(battle).turning_point().endswith("to 0%: a ship of yours surrendered.")


def test_unlike_fleets_are_judged_by_how_their_battles_end():
    """The first side wins 24 of 40 whole battles here, though strength alone gives it no chance."""
    fleets = [Force(["scout"]), Force(["corsair", "frigate"], "green")]
    skirmish = Skirmish("vector", fleets, terrain="asteroids", seed=104, peaceful=1)
    battle = game.Battle(skirmish.scenario(), 1, players=["captain"] * 2)
    record = battle.record().as_record()
    by_strength, *_, after_ten_trials = islice(fortunes(record, record.history), 11)
    assert by_strength[0].chances[0] < 0.1
    assert after_ten_trials[0].chances[0] > 0.5


def test_an_open_battle_gets_more_trials_than_one_that_is_as_good_as_decided():
    def trials(*ships):
        battle = game.Battle(scenario(*ships, turn_limit=9), 1, players=["captain"] * 2)
        record = battle.record().as_record()
        return len(list(fortunes(record, record.history))) - 1

    frigates = [ship(f"A{n}", (n, 0), kind="frigate") for n in range(8)]
    assert trials(frigates, ship("B", (0, -4), "S", kind="fighter")) == 3
    assert trials(ship("A", (0, 0), kind="frigate"), ship("B", (0, -4), "S", kind="frigate")) > 10
