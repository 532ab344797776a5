"""The report, the ship's log and a class's summaries, opened as files."""

import shutil
from pathlib import Path

import pytest

import game
from game.export import exported
from game.export.summaries import summaries
from game.school.classes import SchoolClass
from tests.helpers import scenario, ship
from tests.pages.audit import faults_of_access, faults_of_layout

STORED = Path(__file__).parent.parent / "stored"
SIZES = (360, 640), (390, 844), (703, 1032), (1366, 768)  # two phones, A4 within margins of 12 mm, and a laptop
LONG_NAME = "</text><img src=x>" + "W" * 42
PICTURES = """() => [...document.querySelectorAll("figure")].map((figure) => {
    const shown = [...figure.children].filter((svg) => svg.checkVisibility());
    const box = shown[0].getBoundingClientRect();
    const labels = [...shown[0].querySelectorAll("text")];
    const sizes = labels.map((text) => text.getAttribute("font-size") * text.getScreenCTM().a);
    const links = [...shown[0].querySelectorAll("use")].map((use) => use.getAttribute("href"));
    return {
        shown: shown.length,
        fits: box.left >= 0 && box.right <= innerWidth,
        smallest: Math.min(99, ...sizes),
        broken: links.filter((link) => !document.querySelector(link)),
    };
})"""
LEAVE_OUT_THE_LABELS = "() => document.querySelectorAll('svg > *').forEach((each) => each.classList.add('unseen'))"


def duel(home):
    sides = ship(LONG_NAME, (0, 0), velocity=(0, -2)), ship("נשר 2", (0, -9), "S")
    battle = game.Battle(scenario(*sides, turn_limit=2, title=LONG_NAME), 1, players=["coast", "captain"])
    path = battle.record().path
    battle.play()
    return exported(path, ".html")


def fight_aboard(home):
    return exported(STORED / "version-1/battles/fight-aboard.battle", ".html")


def ships_log(home):
    return exported(STORED / "run-1/kestrel.run", ".html")


def class_summaries(home):
    shutil.copytree(STORED / "class-1", home / "classes")
    return summaries(SchoolClass.called("9B Physics"))


@pytest.mark.parametrize("make", [duel, fight_aboard, ships_log, class_summaries])
def test_a_page_reads_well_at_every_size(browser, home, tmp_path, make):
    path = tmp_path / "page.html"
    path.write_bytes(make(home))
    tab = browser.new_tab()
    tab.goto(path.as_uri())
    assert faults_of_access(tab) == []
    assert tab.run("() => document.images.length") == 0
    tab.run(LEAVE_OUT_THE_LABELS)  # the audit would take their sizes before they are scaled
    for size in SIZES:
        tab.resize(size)
        assert faults_of_layout(tab, touch=True) == [], size
        pictures = tab.run(PICTURES)
        assert pictures or make is class_summaries
        for picture in pictures:
            assert picture.pop("smallest") >= 11, size
            assert picture == {"shown": 1, "fits": True, "broken": []}, size
    assert tab.errors == []
    tab.close()
