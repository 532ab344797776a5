import pytest

import game
from game.records.reading import read_record
from tests.helpers import scenario, ship, texts


def test_vector_edits_are_recorded_and_replay(tmp_path):
    battle = game.Battle("duel", 1)
    path = battle.record(tmp_path / "a.battle").path
    battle.act("referee move harrier position=3,-4 velocity=0,1 facing=ne")
    battle.act("referee damage 1 drive 240")
    battle.act('Referee add Scout red name="Late Arrival" position=5,5')
    board = battle.board
    assert [board.report(1)[key] for key in ("position", "velocity", "facing")] == [[3, -4], [0, 1], "NE"]
    assert board.fleet.acceleration[0] == 2
    assert (board.ships[2].name, board.ships[2].side) == ("Late Arrival", 1)
    battle.act("referee damage 'late arrival' hull 1000")
    assert board.ships[2].status == "disabled"
    battle.act("referee repair 3")
    battle.act("referee remove 2")
    assert [each.status for each in board.ships] == ["fighting", "removed", "fighting"]
    battle.seat(["captain", "captain"])
    battle.play()
    assert len(texts(read_record(path).history.events, "referee")) == 6
    assert game.Battle.verify(read_record(path))


def test_band_edits():
    battle = game.Battle("band-duel", 1)
    for order in (
        "move 2 position=1 speed=3",
        "damage 1 m-drive 2",
        "damage 1 mount 3 1",
        "add fighter Blue position=-2",
    ):
        battle.act(f"referee {order}")
    warden = battle.board.ships[0]
    assert (battle.board.band(0, 1), warden.thrust, warden.mount_hits, battle.board.band(1, 2)) == (
        1,
        2,
        [0, 0, 1, 0],
        3,
    )
    battle.act("referee repair 1 m-drive")
    assert (warden.thrust, warden.mount_hits[2]) == (6, 1)
    battle.seat(["captain", "captain"])
    assert battle.play()


@pytest.mark.parametrize(
    ("order", "why"),
    [
        ("", "orders are"),
        ("move 1 positon=1,1", "Did you mean 'position'"),
        ("move 1 position=far", "not a place"),
        ("damage 1 warp 5", "no part"),
        ("damage 1 hull 0", "from 1 to"),
        ("add scout Green position=0,0", "no side"),
        ('remove "x', "not closed"),
    ],
)
def test_a_bad_edit_says_why(order, why):
    with pytest.raises(game.IllegalOrder, match=why):
        game.Battle("duel", 1).act(f"referee {order}")


@pytest.mark.parametrize("edit", ["wound 1 0000000019999 1", f"damage 1 hull {10**7:027}"])
def test_a_number_is_checked_whole_however_long_it_is(edit):
    crewed = ship("A", (0, 0), people=[{"name": "T", "station": "helm"}])
    battle = game.Battle(scenario(crewed, ship("B", (0, -60))), 1)
    with pytest.raises(game.IllegalOrder):
        battle.act(f"referee {edit}")
