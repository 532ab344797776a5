"""Two people on two computers, with nothing between them but the record."""

import shutil

import pytest
from msgspec.structs import replace

import game
from game.content.catalogue import load_scenario
from game.play.sitting import Sitting
from game.records.reading import read_record
from tests.helpers import Tray, scenario, ship, texts

PLOT = "port, burn 2, starboard"
FAR = scenario(ship("A", (0, 60)), ship("B", (0, -60)), secret_plotting=True)


@pytest.fixture
def at(tmp_path, monkeypatch):
    """Opens the record on one side's computer, or begins a battle on the first."""
    path = tmp_path / "sent.battle"

    def sit(side, setting=None, players=("human", "friend")):
        monkeypatch.setenv("SIDESLIP_HOME", str(tmp_path / f"computer {side}"))
        if setting is None:
            return game.Battle.resume(path)
        battle = game.Battle(setting, 123456789, players=players)
        battle.record(path)
        return battle

    sit.path = path
    return sit


def test_the_file_holds_no_plot_and_no_seed_until_both_have_plotted(at):
    battle = at(0, FAR)
    assert texts(battle.act(PLOT)) == [f"A plots {PLOT}, facing N."]
    sent = at.path.read_text("utf-8")
    assert "burn" not in sent
    assert "123456789" not in sent
    assert "[-2,60]" not in sent  # the new marker

    battle = at(1)
    assert not texts(battle.history.events, "plot")
    battle.act("burn 1")
    assert (battle.decision.side, battle.board.turn) == (0, 1)

    battle = at(0)
    assert battle.board.turn == 2
    assert [each["position"] for each in battle.report()["ships"]] == [[-2, 60], [0, -61]]
    assert game.Battle.verify(read_record(at.path))


def test_the_same_plot_never_has_the_same_seal(at):
    seals = set()
    for _ in range(2):
        at.path.unlink(missing_ok=True)
        battle = at(0, FAR)
        battle.act("coast")
        seals.add(battle.history.steps[-1].order)
    assert len(seals) == 2


def test_an_illegal_plot_is_refused_before_it_is_sealed(at):
    battle = at(0, FAR)
    with pytest.raises(game.IllegalOrder, match="acceleration"):
        battle.act("burn 99")
    assert len(battle.history.steps) == 2


def test_the_dice_to_come_are_not_in_the_file_and_opening_it_again_gives_no_others(at):
    at(0, load_scenario("duel"))
    sent = at.path.read_bytes()

    def dice_on(computer):
        at.path.write_bytes(sent)
        battle = at(computer)
        while battle.board.turn < 5:
            battle.act(battle.decision.options[0])
        return tuple(die for step in battle.history.steps for die in step.dice)

    assert dice_on(0) == dice_on(0)
    assert len({dice_on(computer) for computer in range(3)}) == 3


def test_a_player_sees_their_own_sealed_plots_on_opening_the_file_again(at):
    at(0, scenario([ship("A", (0, 60)), ship("C", (5, 60))], ship("B", (0, -60)), secret_plotting=True)).act(PLOT)
    assert PLOT in texts(at(0).view(0).events)[-1]
    assert "burn" not in at.path.read_text("utf-8")


def test_someone_who_puts_their_folder_away_to_plot_again_coasts(at, tmp_path):
    at(0, FAR).act(PLOT)
    at(1).act("burn 1")
    shutil.rmtree(tmp_path / "computer 0")
    battle = at(0)
    assert "not on this computer" in battle.decision.prompt
    assert not texts(battle.view(0).events, "plot")
    battle.act("burn 3")
    assert [each["position"] for each in battle.report()["ships"]] == [[0, 60], [0, -61]]
    assert texts(at(1).view(1).events, "lost-seal") == ["A's sealed plot is lost, so it coasts."]


def test_a_person_cannot_put_off_their_plot_as_a_computer_does(at):
    battle = at(0, FAR)
    with pytest.raises(game.IllegalOrder, match="Give your plot"):
        battle.act("sealed")
    battle.give("sealed")
    with pytest.raises(game.BadFile, match="line 4: the seal has no plot under it"):
        at(1)


def test_a_plot_that_is_not_the_sealed_one_is_found_out(at):
    at(0, FAR).act(PLOT)
    at(1).act("burn 1")
    at(0).act("coast")
    at.path.write_text(at.path.read_text("utf-8").replace(PLOT, "port, burn 2,  starboard"), "utf-8")
    with pytest.raises(game.BadFile, match="not the order that was sealed"):
        at(1)


def test_a_seal_that_was_swapped_is_refused(at):
    at(0, FAR).act(PLOT)
    before = at.path.read_bytes()
    at(1).act("burn 1")
    at.path.write_bytes(before[: before.rindex(b"\n", 0, -1) + 1])
    at(0).act("burn 2")
    with pytest.raises(game.BadFile, match="line 4, step 3, is not as it was"):
        at(1)


def test_seats_that_change_to_by_file_are_saved_and_seal_what_was_plotted(at):
    at(0, FAR, players=["human", "captain"]).act(PLOT)
    game.Battle.resume(at.path, ["human", "friend"])
    assert "burn" not in at.path.read_text("utf-8")
    battle = at(1)
    battle.play()
    assert (battle.player_names, battle.decision.side, battle.board.turn) == (["human", "friend"], 1, 1)
    battle.act("coast")
    assert at(0).report()["ships"][0]["position"] == [-2, 60]


def test_a_computer_player_among_friends_leaves_no_plot_in_the_file(at):
    three = scenario(ship("A", (0, 30)), ship("B", (0, -30)), ship("C", (30, 0)), secret_plotting=True)
    battle = at(1, three, players=["captain", "human", "friend"])
    battle.play()
    battle.act(PLOT)
    assert "burn" not in at.path.read_text("utf-8")
    at(2).act("coast")
    battle = at(1)
    battle.play()
    assert battle.board.turn == 2
    assert not texts(battle.history.events, "lost-seal")


def test_the_other_players_order_cannot_be_taken_back(at):
    battle = at(0, load_scenario("duel"))
    battle.act("standing seize never")
    while battle.decision.side == battle.history.steps[-1].side:
        battle.act("coast")
    with pytest.raises(game.IllegalOrder):
        at(1).undo()


@pytest.mark.parametrize("name", ["blind-duel", "fleet-action"])
def test_sealing_takes_no_more_exchanges_than_the_orders_themselves(at, name):
    """With open plots, the file would move whenever the next order was the other side's."""
    battle, holder, exchanges = at(0, replace(load_scenario(name), secret_plotting=True, turn_limit=5)), 0, 0
    while battle.decision:
        if battle.decision.side != holder:
            holder, exchanges = battle.decision.side, exchanges + 1
            battle = at(holder)
        else:
            twin = battle.view(holder).fork(exchanges)
            twin.seat(["captain", "captain"])
            battle.act(twin.computer_order())
    sides = [step.side for step in battle.history.steps[2:] if not step.order.startswith("unseal")]
    assert exchanges <= sum(a != b for a, b in zip([0, *sides], sides, strict=False)) + 1
    assert texts(battle.history.events, "shot")
    assert game.Battle.verify(read_record(at.path))


def test_the_news_begins_at_that_sides_last_order(at):
    battle = at(0, load_scenario("convoy"))
    told = {0: [], 1: []}
    while battle.decision and battle.board.turn < 9:
        side = battle.decision.side
        battle = at(side)
        sitting = Sitting(battle)
        while battle.decision and battle.decision.side == side:
            twin = battle.fork(1)
            twin.seat(["captain", "captain"])
            battle.act(twin.computer_order())
        told[side] += sitting.news()
    assert texts(told[side], "shot") == texts(battle.history.events, "shot") != []


@pytest.mark.parametrize(("standing", "shots"), [("fire", 2), ("wait", 0)])
def test_the_first_shot_of_a_side_that_is_away_follows_its_standing_order(tmp_path, monkeypatch, standing, shots):
    facing_off = scenario(ship("A", (0, 3), crew={"tactics": 0}), ship("B", (0, 0), "S"), secret_plotting=True)
    monkeypatch.setattr("game.play.battle.SeededDice.throw", Tray(spare=4).throw)
    battle = game.Battle(facing_off, players=["human", "friend"], dice=Tray(6, 6, 1, 1, spare=4))
    path = battle.record(tmp_path / "a.battle").path
    battle.act("coast")
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("SIDESLIP_HOME", str(tmp_path / "elsewhere"))
        battle = game.Battle.resume(path)
        battle.act(f"standing away {standing}")
        battle.act("coast")
    battle = game.Battle.resume(path)
    assert [event.ships[0] for event in battle.history.events if event.kind == "shot"] == [1] * shots
    assert battle.decision.side == (0 if shots else 1)


def with_a_telepath(*others):
    telepath = {"name": "T", "station": "helm", "psi": {"level": 6, "talents": ["telepathy"]}}
    return scenario(ship("A", (0, 60), people=[telepath]), *others, secret_plotting=True)


def test_a_plot_that_is_read_travels_open_and_the_readers_own_is_sealed(at):
    at(0, with_a_telepath(ship("B", (0, -60)))).act("read 2")
    at(1).act("burn 1")
    battle = at(0)
    assert texts(battle.view(0).events, "plot") == ["B plots burn 1, facing N."]
    battle.act(PLOT)
    assert (battle.board.turn, battle.report()["ships"][1]["position"]) == (2, [0, -61])
    assert game.Battle.verify(read_record(at.path))


def test_a_third_side_could_open_the_file_so_a_telepath_is_refused():
    setting = with_a_telepath(ship("B", (0, -60)), ship("C", (60, 0)))
    with pytest.raises(game.Refusal, match="two sides"):
        game.Battle(setting, 1, players=["human", "friend", "friend"])
