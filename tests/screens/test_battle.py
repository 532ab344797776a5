import pytest

import game
from game.engine import events
from tests.helpers import scenario, ship

QUIET = {"tactics": 0}


def apart(**options):
    return scenario(ship("Ada", (0, 0), crew=QUIET), ship("Bo", (0, -60), "S", crew=QUIET), **options)


def test_a_duel_from_the_menu_to_the_result_by_mouse(window, home):
    ui = window()
    ui.click("Fight", "Duel", "Blue: Person", "Red: Captain", "Start", "All controls")
    screen = ui.screen
    battle, camera = screen.battle, screen.mode.chart.camera
    while not screen.over:
        if battle.decision.kind == "plot":
            (q, r), (dq, dr) = battle.board.fleet.marker_of(0), battle.board.fleet.velocity_of(0)
            ui.click("Intercept")
            if (dq, dr) == (0, 0):
                ui.click_at(camera.point((q, r), 1))
        ui.click("Commit")
    assert f"wins in turn {battle.board.turn}" in ui.words
    assert any(step.side == 0 and step.order.startswith("fire") for step in battle.history.steps)
    (record,) = home.glob("battles/*.battle")
    assert game.Battle.resume(record).report() == battle.report()
    ui.click("Main menu")
    assert "Continue" not in ui.buttons


def test_a_duel_by_keys_alone(window):
    ui = window(game.Battle("duel", 3, players=["human", "coast"]))
    screen = ui.screen
    while not screen.over:
        ui.press(*(["7"] if screen.battle.decision.kind == "plot" else []), "Enter")
    assert screen.battle.report()["winner"] == "Blue"
    while ui.display.focus != "Main menu":
        ui.press("Shift+Tab")
    ui.press("Enter")
    assert "Fight" in ui.buttons


def test_plotting_step_by_step_with_undo(window):
    ui = window(battle := game.Battle(apart(), 1, players=["human", "coast"]))
    ui.click("port", "burn", "burn", "burn", "Undo", "slip fore-port")
    assert "slip fore-port" not in ui.buttons  # its budget is spent
    assert battle.board.fleet.marker_of(0) == (0, 0)
    ui.click("Commit")
    assert battle.board.fleet.position_of(0) == (-3, 1)


@pytest.mark.parametrize("size", [(1280, 720), (3840, 2160)])
def test_plotting_by_clicking_a_hex_and_a_facing(window, size):
    ui = window(battle := game.Battle(apart(), 1, players=["human", "coast"]), size)
    ui.press("PgUp")
    ui.drag((500, 300), (520, 200))
    ui.click_at(ui.screen.mode.chart.camera.point((2, -3), 1))
    ui.click("Face SE", "Commit")
    assert (battle.board.fleet.position_of(0), battle.board.fleet.facing[0]) == ((2, -3), 2)


def test_the_chance_shown_is_the_chance_rolled(window):
    sides = ship("Ada", (0, 0), crew=QUIET), ship("Bo", (0, -3), kind="free-trader", crew=QUIET)
    ui = window(battle := game.Battle(scenario(*sides), 2, players=["human", "coast"]))
    ui.click("Let me aim this turn", "Commit")
    assert "Needs 7 on 2d6, +2 gunnery, +1 size, −1 evasion" in ui.node("Gun 1").tip
    ui.click("Gun 1")
    assert battle.history.latest(events.Shot, 1, 999)[0].roll.chance == pytest.approx(30 / 36, abs=1e-4)


def test_leaving_never_loses_a_battle(window):
    ui = window(battle := game.Battle(apart(), 1, players=["human", "coast"]))
    ui.press("↑", "Enter")
    ui.app.quit()
    ui = window()
    ui.click("Continue")
    assert ui.screen.battle.report() == battle.report()
    assert ui.screen.battle.board.fleet.position_of(0) == (0, -1)


def test_surrender_asks_first(window):
    ui = window(battle := game.Battle(apart(), 1, players=["human", "coast"]))
    ui.click("Menu", "Surrender Ada", "Cancel")
    assert battle.result is None
    ui.click("Menu", "Surrender Ada", "Surrender")
    assert battle.report()["winner"] == "Red"


def test_standing_orders_bring_the_seize_prompt(window):
    ui = window(battle := game.Battle("duel", 1, players=["human", "coast"]))
    ui.click("burn", "Orders", "Seize the initiative: Ask me", "Close")
    assert ui.screen.prompt.order() == "burn 1"
    while battle.decision.kind != "seize":
        ui.click("Commit")
    ui.click("pass", "Commit")
    assert any(step.order == "pass" for step in battle.history.steps)


def test_a_hinted_order_brings_its_tactics_points_to_the_draft(window):
    ships = ship("Ada", (0, 0), crew={"tactics": 4}), ship("Bo", (0, -60), "S")
    ui = window(battle := game.Battle(scenario(*ships), 1, players=["human", "coast"]))
    ui.click("Orders", "Seize the initiative: Ask me", "Close")
    while battle.decision.kind != "seize":
        ui.click("Commit")
    ui.screen.prompt.adopt("seize +1")
    ui.click("Commit")
    assert "seize +1" in [step.order for step in battle.history.steps]


def test_hints_win_a_course_and_the_best_result_is_remembered(window):
    ui = window()
    ui.click("Fight", "Making orbit", "Start")
    screen = ui.screen
    while not screen.over:
        ui.click("Hint", "Commit")
    assert "Your best result yet!" in ui.words
    ui.click("Main menu", "Fight")
    assert [each.label for each in ui.node("Making orbit").walk() if each.label == "Won"] == ["Won"]
    assert ui.words.count("Won") == 1
    ui.click("Making orbit")
    assert f"won in {screen.battle.board.turn} turns, as Blue" in ui.words


def test_a_crash_is_foretold(window):
    rock = {"kind": "asteroid", "position": [0, -7]}
    ui = window(game.Battle(apart(terrain=[rock]), 1, players=["human", "coast"]))
    ui.press("↑", "↑", "↑")
    assert "it strikes the asteroid in 3 turns, but it has time to turn aside" in ui.words
    ui.press("↑", "↑", "↑")
    ui.click("Commit")
    assert ui.screen.prompt.warning() == "Crash: the ship strikes the asteroid on this move."


def test_the_autopilot_matches_course_with_a_ship_to_dock_with_until_an_enemy_is_chosen(window):
    ships = [ship("A", (0, 0)), ship("Boat", (9, 0), velocity=(0, -2), kind="lifeboat")]
    docking = {"name": "Blue", "ships": ships, "objectives": [{"kind": "dock", "ships": ["A"], "target": "boat"}]}
    raider = {"name": "Red", "ships": [ship("B", (-30, 0), velocity=(0, -1))]}
    ui = window(game.Battle(scenario(sides=[docking, raider]), 1, players=["human", "coast"]))
    while ui.screen.prompt.decision.ship != 0:
        ui.click("Commit")
    ui.click("Match course")
    assert ui.screen.prompt.order() == "burn 2"
    ui.press("F3")
    ui.click("Match course")
    assert ui.screen.prompt.order() == "burn 1"


def test_continue_passes_over_a_battle_that_was_only_watched(window):
    game.Battle("ambush", 1, players=["captain", "captain"]).record()
    assert "Continue" not in window().buttons


def test_sand_and_missiles_by_mouse(window):
    ui = window(battle := game.Battle("missile-duel", 1, players=["human", "coast"]))
    ui.click("Sand", "burn", "Commit")
    while battle.decision.kind != "fire":
        ui.click("Intercept", "Commit")
    ui.click("Launch")
    assert (battle.board.ships[0].sand, battle.board.ships[0].missiles) == (1, 5)


def test_the_set_up_screen_estimates_the_odds(window):
    ui = window()
    ui.click("Fight", "Red: Coast")
    estimate = ui.screen.preview.estimate
    while not estimate.odds.outcomes:
        ui.app.frame(0.1)
    assert "Blue as captain 100%, Red as coast 0%" in str(estimate)


def test_squads_are_ordered_on_the_deck_plan(window):
    ui = window(battle := game.Battle("hijack", 1, players=["human", "captain"]))
    screen = ui.screen
    ui.click("Hold", "Person 6", "Person 7", "quarters", "Commit")
    assert next(step.order for step in battle.history.steps if step.side == 0) == "6 7 assault quarters, hold"
    ui.click("More orders", "Resolve the fight for me")
    while not screen.over:
        ui.click("Hint", "Commit")
    assert game.Battle.resume(battle.recorder.path).report() == battle.report()


def at_a_shot(window, *sides, aiming=True, **options):
    """The first side has plotted. By default it has a free trader 4 hexes ahead."""
    sides = sides or (ship("A", (0, 0)), ship("B", (0, -4), kind="free-trader"))
    setting = scenario(*sides, secret_plotting=True, **options)  # so that no tactics point is spent on seizing
    ui = window(battle := game.Battle(setting, 1, players=["human", "coast"]))
    ui.click(*(["Let me aim this turn"] if aiming else []), "Commit")
    return ui, battle


def shots_by(battle, index):
    return [event for event in battle.history.events if event.kind == "shot" and event.ships[0] == index]


def test_a_shot_with_no_choice_is_not_asked_about_and_has_every_tactics_point(window):
    _, battle = at_a_shot(window, aiming=False)
    assert (battle.board.turn, battle.decision.kind) == (2, "plot")
    by_hand = game.Battle(battle.scenario, 1, players=["human", "coast"])
    for order in ("coast", "fire at B +{}"):
        by_hand.play()
        by_hand.act(order.format(by_hand.board.ships[0].tactics))
    assert "tactics" in shots_by(battle, 0)[0].roll.modifiers
    assert [shot.roll for shot in shots_by(battle, 0)] == [shot.roll for shot in shots_by(by_hand, 0)]


def test_a_shot_is_aimed_by_mouse_and_the_next_is_not_asked_about(window):
    ui, battle = at_a_shot(window)
    ui.click("Aim for the drive", "Commit")
    assert any(step.order.startswith("fire at 2 aiming for drive") for step in battle.history.steps)
    ui.click("Commit")
    assert (battle.board.turn, battle.decision.kind) == (3, "plot")


def test_the_chance_over_the_target_allows_for_an_aimed_shot(window):
    """Gunnery 2, size +1, evasion −1 and no tactics need 5 on 2d6 at short range, and 6 for the drive."""
    ui, _ = at_a_shot(window)
    ui.screen.prompt.draft.spend(0)
    ui.hover((0, 0))
    assert "| 83% |" in f"{ui.words} |"
    ui.press("→")
    assert "| 72% |" in f"{ui.words} |"


GUN = {"name": "Gun", "mount": "turret", "damage": 240, "penetration": 500, "ranges": [9, 10, 11]}
HULK = {"title": "Hulk", "acceleration": 1, "manoeuvre": 0, "hits": [100, 900], "components": {"drive": [90, 900]}}
RANGE_DAY = {"hulk": HULK, "fort": HULK | {"guns": [GUN], "sensors": {"locks": 2, "rating": 8}}}


def test_each_choice_says_what_it_buys(window):
    """The gun does 240, 360 or 480, from rolls of 7, 9 and 11. The hull bears 400 and the drive 360."""
    fort = ship("A", (0, 0), kind="fort", crew={"gunnery": 0, "tactics": 1})
    ui, _ = at_a_shot(window, fort, ship("B", (0, -4), "S", kind="hulk"), classes=RANGE_DAY)
    plain = (11 * 240 + 7 * 360 + 3 * 480) / 36
    helped = (11 * 240 + 9 * 360 + 6 * 480) / 36
    assert f"72% to hit, {helped:.0f} to the hull on average. | 17% to finish B." in ui.words
    assert f"from 58% to 72%, and the average from {plain:.0f} to {helped:.0f}." in ui.words
    assert f"58% to hit, {plain / 4:.0f} to the hull on average. | 28% to knock it out: no burns" in ui.words


def test_a_second_target_is_asked_about_unless_fire_is_concentrated(window):
    forts = [ship("A", (0, 0), kind="fort"), ship("Far", (90, 0), kind="fort")]
    hulks = [ship("B", (0, -4), "S", kind="hulk"), ship("C", (1, -5), "N", kind="hulk")]
    ui = window(battle := game.Battle(scenario(forts, hulks, classes=RANGE_DAY), 1, players=["human", "coast"]))
    ui.click("Commit", "Commit")
    assert "Your guns bear on more than one enemy." in ui.words
    assert {"Target 3", "Target 4"} <= set(ui.buttons)
    ui.click("Hold fire", "burn", "Ships", "Blue: Fleet orders", "Concentrate fire", "3. B: 400 of 400 left")
    assert "Blue concentrates fire on B." in ui.words
    assert ui.screen.prompt.order() == "burn 1"
    ui.click("Commit", "Commit")
    assert [shot.ships[1] for shot in shots_by(battle, 0)] == [2]
    ui.click("Blue: End")
    assert (battle.board.concentration, "concentrates fire" in ui.words) == ((), False)


def test_a_ship_that_keeps_the_peace_is_never_fired_at_unasked(window):
    blue = {"name": "Blue", "ships": [ship("A", (0, 0))]}
    strangers = {"name": "Red", "peaceful": True, "ships": [ship("B", (0, -4), kind="free-trader")]}
    ui = window(battle := game.Battle(scenario(sides=[blue, strangers]), 1, players=["human", "captain"]))
    ui.click("Commit")
    assert battle.decision.kind == "fire"
    assert "B will not attack unless it is attacked." in ui.words


def test_tactics_points_are_asked_about_when_a_repair_could_use_them(window):
    """Engineering 1 needs 6 on 2d6, and 4 with both points."""
    frigate = ship("A", (0, 0), kind="frigate", condition={"damage": {"drive": 300}})
    ui, _ = at_a_shot(window, frigate, ship("B", (0, -4), kind="tug"), aiming=False)
    assert "Repairing the drive is then 72%, or 92% if you keep them all." in ui.words


def test_an_escape_is_no_defeat_and_a_win_from_the_middle_says_that_it_does_not_count(window):
    first = game.Battle("jump-run", 1, players=["captain"] * 2)
    first.play()
    ui = window(game.Battle.take_over(first.record().as_record(), len(first.history.steps) - 3, ["human", "coast"], 1))
    while not ui.screen.over:
        ui.click("Hint", "Commit")
    assert [node.style.tone for node in ui.nodes if node.label == "escaped"] == ["accent"]
    assert "This win does not count towards your best results, because it was played on" in ui.words


def test_a_first_duel_is_two_clicks_away_and_shows_the_rest_when_it_is_wanted(window):
    ui = window()
    ui.click("Fight", "Start")
    assert not {"Referee", "Physics", "burn", "Autopilot"} & set(ui.buttons)
    assert {"Commit", "Hint", "All controls"} <= set(ui.buttons)
    ui.press("↑")
    assert ui.screen.prompt.order() == "burn 1"
    assert {"Referee", "Physics", "burn", "Autopilot"} <= set(ui.buttons)
    again = window()
    again.click("Fight", "Start")
    assert "All controls" not in again.buttons


def test_a_newcomer_can_watch_the_computer_fight(window):
    ui = window()
    ui.click("Watch the computer fight")
    assert "Replay" in ui.buttons


def test_a_fight_aboard_shows_the_odds_of_the_order_under_the_pointer(window):
    battle = game.Battle("lite-boarding", 1, players=["human", "captain"])
    ui = window(battle)
    ui.click("Attack", "board them", "Commit")
    prompt = ui.screen.prompt
    ui.click("More orders")
    ui.hover_pixel(ui.pixel_of(ui.node("Evade")))
    assert {each.turn.act.words for each in prompt.forecast.prospects.values()} == {"evades"}
    ui.click("Throw", "hold")
    throws = [each.turn.act for each in prompt.forecast.prospects.values() if each.person.grenades]
    assert [round(act.odds.chance(), 2) for act in throws] == [round(30 / 36, 2)] * 2  # 2d6 + 1 + 2 for 8


def test_a_psion_reads_a_plot_from_the_window(window):
    ui = window(game.Battle("psion", 1, players=["human", "captain"]))

    def finds(offer):
        """It opens each of the panel's lines in turn."""
        for line in [node.id for node in ui.nodes if node.opened is False]:
            if offer not in ui.buttons:
                ui.click(line)
        return offer in ui.buttons

    while not finds("read 2"):
        assert finds("rest")
        ui.click("rest", "Commit")
    ui.click("read 2", "Commit")
    assert ui.screen.mode.board.ships[1].plotted
    assert not ui.screen.battle.board.ships[1].plotted
