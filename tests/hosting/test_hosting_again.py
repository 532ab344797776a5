"""A table's file: rematches, closed links, failed writes, a second host, and what the last release stored."""

import shutil
from pathlib import Path

import pytest

from game.errors import Refusal
from game.hosting.places import read_arrangements
from game.hosting.resuming import resume_with_guests
from game.hosting.table import HostedTable
from game.records.reading import read_record
from tests.hosting.guests import Guest

STORED = Path(__file__).parent.parent / "stored" / "version-2" / "home"


def keys_of(host):
    return {name: host.key(name) for name in host.venue.links()}


@pytest.mark.parametrize("named", [0, 1])
def test_any_record_of_a_table_goes_on_with_its_last_rematch_and_its_present_links(table, named):
    host = table("blind-duel")
    records = [host.battle.recorder]
    revoked = []
    for _ in range(2):
        host.battle.act("surrender")
        host.table.rematch()
        records.append(host.battle.recorder)
        revoked.append(host.key("Blue"))
        host.table.issue_new_link(host.table.places[0])
    host.join("Red").press("↑", "Enter")
    host.close()
    again = table(resume_with_guests(records[named].path))
    assert again.battle.recorder.path == records[-1].path
    assert keys_of(again) == keys_of(host)
    assert [each.order for each in again.table.plots.held] == ["burn 1"]
    for key in revoked:
        assert "This link was replaced" in Guest(again, key).closed.reason


def test_a_revoked_link_stays_shut_when_the_rematchs_record_is_lost(table):
    host = table("blind-duel")
    first = host.battle.recorder.path
    revoked = host.key("Blue")
    host.table.rematch()
    host.table.issue_new_link(host.table.places[0])
    host.join("Red").press("↑", "Enter")
    host.close()
    host.battle.recorder.path.unlink()
    again = table(resume_with_guests(first))
    assert (keys_of(again), again.table.plots.held) == (keys_of(host), [])
    assert not again.venue.opens_to(revoked)


def test_the_link_of_a_seat_that_has_gone_says_so(table):
    host = table("fleet-action")
    shared = host.table.share(host.table.places[0])
    host.table.remove(shared)
    keys = [shared.key, host.key("Blue"), host.key("Red")]
    host.close()
    again = table(resume_with_guests(host.battle.recorder.path, ["human", "coast"]))
    for key in keys:
        assert "seat is no longer open" in Guest(again, key).closed.reason


def test_a_second_host_of_a_battle_or_of_its_rematch_is_refused_and_changes_nothing(table):
    host = table("blind-duel")
    first = host.battle.recorder.path
    host.table.rematch()
    for path in (first, host.battle.recorder.path):
        before = path.read_bytes()
        with pytest.raises(Refusal, match="being hosted already"):
            resume_with_guests(path, ["guest", "captain"])
        assert path.read_bytes() == before
    with pytest.raises(Refusal, match="being hosted already"):
        table(host.battle)


def test_play_goes_on_while_writes_fail_and_everyone_is_told_and_it_catches_up(table, the_disk, home):
    host = table("blind-duel")
    blue, red, watcher = host.join("Blue"), host.join("Red"), host.join("watch")
    the_disk.full = True
    blue.press("←", "Enter")
    assert "Change my plot" in blue.buttons
    for guest in (blue, red, watcher):
        assert "cannot be saved on the host's computer: the disk is full. Play goes on" in guest.words
        assert str(home) not in guest.words
    red.press("↑", "Enter")
    assert sorted(host.orders[:2]) == ["burn 1", "port"]
    first = host.battle
    host.table.rematch()
    host.settle()
    red.press("→", "Enter")
    the_disk.full = False
    host.settle()
    assert "Everything is saved again." in watcher.words
    assert len(read_record(first.recorder.path).history.steps) == len(first.history.steps)
    assert [each.order for each in read_arrangements(host.battle.recorder.header.id).held] == ["starboard"]
    assert read_record(host.battle.recorder.path).header.id == host.battle.recorder.header.id


def test_a_plot_that_was_given_just_before_a_kill_is_not_called_void(table):
    host = table("blind-duel")
    host.join("Blue").press("←", "Enter")
    host.close()
    host.battle.act("port")
    again = HostedTable(resume_with_guests(host.battle.recorder.path))
    again.update(0)
    assert (again.plots.held, list(again.talk.remarks)) == ([], [])


def test_the_table_that_release_0_6_stored_opens_with_its_links_and_its_held_plot(table, home):
    for folder in ("battles", "tables"):
        shutil.copytree(STORED / folder, home / folder)
    battle = resume_with_guests(home / "battles" / "hosted.battle")
    assert HostedTable(battle).arrangements.address.link() == "http://127.0.0.1:7470/"
    host = table(battle)
    assert keys_of(host) == {
        "Blue": "vTxe1B2JD4dOz_bfkkgZaw",
        "Red": "8VjrRKorufT9ntrkQ3BwRw",
        "watch": "5u99XgozrqT1EQZ3LqCfrA",
        "referee": "x7TQ7Vf_08cRjbHmdUzguA",
    }
    assert (host.table.arrangements.clock, [each.name for each in host.table.awaited()]) == (120, ["Red"])
    host.join("Red").press("Enter")
    assert sorted(host.orders[:2]) == ["coast", "port, burn 2"]
