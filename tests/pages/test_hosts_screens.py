"""The screens that a host has at home fit a page. The hosting that they ask for is only pretended."""

import game
from game.hosting.address import LOOPBACK, Address
from game.school.classes import SchoolClass
from game.school.names import LONGEST_NAME
from game.screens.classroom.classes import Classes
from game.screens.lobby.opening import ask_to_host
from game.screens.venues import open_hosts_screens
from tests.hosting.interfaces import adapter, have
from tests.pages.fitting import check_fit


def able_to_host(app):
    def pretend(venue, address):
        venue.open_at(Address(LOOPBACK, address.port, address.url), lambda: None)
        open_hosts_screens(app, venue, venue.close)

    app.host = pretend
    return app


def test_the_hosting_question_and_the_hosts_lobby_fit(visits, monkeypatch):
    have(monkeypatch, adapter("wlan0", "192.168.100.200/24"))
    battle = game.Battle("fleet-action", 1, players=["human", "guest"])
    host = visits.at_home(lambda app: ask_to_host(able_to_host(app), battle))
    host.fill("Proxy or tunnel", "https://example.org/sideslip/")
    check_fit(host, "hosting-question")
    host.press("Start hosting", "Add a guest")
    assert "https://example.org/sideslip/" in host.words
    check_fit(host, "hosts-lobby")


def test_the_list_of_classes_and_the_teachers_own_screen_fit(visits, monkeypatch):
    have(monkeypatch)
    for title in ("W" * LONGEST_NAME, *(f"9{letter}" for letter in "BCDEFGA")):
        (school_class := SchoolClass.new(title)).save()
    (school_class.folder / "class.json").write_text("{", encoding="utf-8")
    teacher = visits.at_home(lambda app: Classes(able_to_host(app)))
    check_fit(teacher, "classes")
    teacher.fill("Search", "9f")
    teacher.press("Teach", "Start hosting")
    assert "9F" in teacher.words
    check_fit(teacher, "teacher-at-home")
    teacher.press("Menu")
    assert "End the class" in teacher.words
    teacher.press("Teach from a tablet", "Show the link")
    check_fit(teacher, "teachers-link")
