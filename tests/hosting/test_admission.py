"""Who is let in, with no socket and no screen. The limits are the manual's."""

import pytest

import game
from game.errors import Refusal
from game.hosting.class_venue import ClassVenue
from game.hosting.table import HostedTable
from game.hosting.table_venue import TableVenue
from game.school.classes import SchoolClass


@pytest.fixture
def table_venue():
    return TableVenue(HostedTable(game.Battle("duel", 1, players=["human", "guest"])))


@pytest.fixture
def class_venue():
    return ClassVenue(SchoolClass.new("9B"))


def let_in(venue, key="", ticket="", peer="a laptop"):
    guest = venue.admit(key, ticket, peer)
    guest.come()
    return guest


def joined(venue, name, pin=""):
    guest = let_in(venue)
    venue.check_code(guest, venue.school_class.register.code)
    venue.join(guest, name, pin)
    return guest


def test_a_seat_has_one_guest_until_its_link_is_replaced_and_the_hosts_has_none(table_venue):
    table = table_venue.table
    hosts, reds = table.places[:2]
    red = let_in(table_venue, reds.key)
    red.go()
    assert let_in(table_venue, reds.key) is red
    assert red.is_back
    table.arrangements.replace_key(reds)
    table_venue.dismiss_the_unwelcome()
    assert "replaced" in red.dismissal
    assert not table.attendance.present.total()
    for key in (red.key, hosts.key, "", "é"):
        with pytest.raises(Refusal):
            table_venue.admit(key)


def test_the_thirty_first_watcher_must_wait_for_one_to_leave(table_venue):
    key = table_venue.keys()["watch"]
    watchers = [let_in(table_venue, key) for _ in range(30)]
    with pytest.raises(Refusal, match="30 watchers"):
        table_venue.admit(key)
    watchers[0].go()
    assert let_in(table_venue, key) not in watchers


def test_a_stranger_learns_no_name_and_cannot_join_without_the_code(class_venue):
    pin = joined(class_venue, "Ada").desk.pin
    stranger = let_in(class_venue)
    with pytest.raises(Refusal, match="code"):
        class_venue.pupil_called(stranger, "Ada")
    with pytest.raises(Refusal, match="code"):
        class_venue.join(stranger, "Ada", pin)
    with pytest.raises(Refusal):
        class_venue.admit("not the teacher's key")


def test_joining_again_ends_the_earlier_seat_and_its_ticket(class_venue):
    first = joined(class_venue, "Ada")
    second = joined(class_venue, "ada", first.desk.pin)
    first.go()
    assert "somewhere else" in first.dismissal
    assert class_venue.classroom.present() == ["Ada"]
    assert let_in(class_venue, ticket=first.ticket).desk is None
    assert let_in(class_venue, ticket=second.ticket) is second
    class_venue.sign_out(second)
    assert (second.has_the_code, class_venue.classroom.present()) == (False, [])


def test_the_stranger_who_has_waited_longest_makes_way_for_the_seventy_first(class_venue):
    ada = joined(class_venue, "Ada")
    let_in(class_venue).go()
    strangers = [let_in(class_venue) for _ in range(71)]
    assert [guest for guest in (ada, *strangers) if guest.dismissal] == strangers[:1]
