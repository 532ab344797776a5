import game
from game.window.screens.result import ResultDialog


def orders(battle):
    return [step.order for step in battle.history.steps if step.side == 0]


def test_a_band_duel_takes_one_click_a_turn(window):
    ui = window()
    ui.click("Range-band battle", "Band duel", "Start")
    screen = ui.screen
    while ui.screen is screen:
        ui.click("Commit")
    assert isinstance(ui.screen, ResultDialog)
    assert len(orders(screen.battle)) <= screen.battle.board.turn


def test_changed_orders_carry_over(window):
    ui = window(battle := game.Battle("band-duel", 1, players=["human", "coast"]))
    ui.click("range short", "rally", "Mount 2", "More", "Commit", "Commit")
    first, second = (set(order.split(", ")) for order in orders(battle))
    assert {"range short", "rally", "fire 1 3 4", "speed 1"} <= first
    assert second == first - {"speed 1"}


def test_clicking_picks_a_target_and_the_crew_list_changes_a_post(window):
    ui = window(battle := game.Battle("band-three-way", 1, players=["human", "coast", "coast"]))
    ui.click_at(ui.screen.mode.track.cards[2].center)
    ui.click("Crew", "4 sensors", "Back to the track", "Commit")
    assert (battle.board.ships[0].target, battle.board.ships[0].crew[3].post) == (2, "sensors")


def test_a_player_can_be_asked_about_reactions(window):
    ui = window(battle := game.Battle("band-duel", 1, players=["human", "captain"]))
    ui.click("Orders", "Reactions: Ask me", "Close")
    while battle.decision.kind != "react":
        ui.click("Commit")
    ui.click("dodge", "Commit")
    assert orders(battle)[-1] == "dodge"
