"""The built site, in real browsers: it starts from a link, keeps every order, works offline and makes files."""

import io
import json
import re
import shutil
import time
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader

import game
from game.records.reading import read_record
from game.sharing.folder_file import pack, unpack
from game.sharing.merging import merge
from tests import same_battles
from tests.pages.audit import faults_of_access
from tests.pages.browsers import until
from tests.pages.sites import PATH, SitePlayer

STORED = Path(__file__).parent.parent / "stored" / "site-1" / "database.json"
_STORE = """({ version, stores }) => new Promise((done) => {
  const opening = indexedDB.open("sideslip", version);
  opening.onupgradeneeded = () => {
    for (const [name, rows] of Object.entries(stores)) {
      const store = opening.result.createObjectStore(name);
      for (const [key, value] of rows)
        store.put(name === "blocks" ? Uint8Array.from(atob(value), (letter) => letter.charCodeAt(0)) : value, key);
    }
  };
  opening.onsuccess = () => done(opening.result.close());
})"""


def records_in(folder_file, tmp_path):
    """Return the records in a saved folder, the oldest first."""
    shutil.rmtree(unpacked := tmp_path / "unpacked", ignore_errors=True)
    zipfile.ZipFile(io.BytesIO(folder_file)).extractall(unpacked)
    return [read_record(path) for path in sorted(unpacked.rglob("*.battle"))]


def test_a_short_battle_is_begun_by_a_link_and_ended_offline_after_the_tab_has_closed(player, published, tmp_path):
    player.open("#play=lite-duel")
    assert player.tab.run("() => location.href") == published.address
    assert not faults_of_access(player.tab)
    assert player.take_the_hint()
    player.wait_for_one_of("Hint")
    shown = player.words
    player.wait_until_kept()
    assert all(path.startswith(PATH) for path in published.asked)

    published.is_online = False
    player.close_and_come_back()
    player.press("Continue")
    player.wait_for_one_of("Hint")
    assert player.words.splitlines()[:2] == shown.splitlines()[:2]
    while player.take_the_hint():
        pass
    player.press("Main menu")
    (record,) = records_in(player.saved_folder(), tmp_path)
    findings = game.Battle.check(record)
    assert (findings.was_rerun, findings.notices) == (True, [])
    assert record.history.events[-1].kind == "result"


def test_a_record_from_the_desktop_is_dropped_and_made_into_each_kind_of_file_offline(player, published, tmp_path):
    battle = game.Battle("slingshot", 3, players=["captain"])
    path = battle.record(tmp_path / "flown.battle").path
    battle.play()
    player.open()
    player.wait_until_kept()
    published.is_online = False
    player.close_and_come_back()
    player.drop({path.name: path.read_bytes()})

    def exported(label):
        player.press("More", label)
        return player.downloaded()

    name, picture = exported("Picture")
    image = Image.open(io.BytesIO(picture))
    assert (name[-4:], image.size) == (".png", (1500, 1050))
    assert len(image.getcolors(1 << 20)) > 500
    game.cli.main(["export", str(path), str(tmp_path / "desktop.csv")])
    assert exported("Table")[1] == (tmp_path / "desktop.csv").read_bytes()
    assert b"<svg" in exported("Report")[1]
    player.press("More", "GIF")
    assert "A GIF needs the desktop game." in player.words

    player.close_and_come_back()
    player.press("Fight", "first: duel.toml", "Referee's options", "Print kit")
    assert "Vigilant" in "".join(page.extract_text() for page in PdfReader(io.BytesIO(player.downloaded()[1])).pages)


def test_what_the_first_release_stored_in_a_browser_opens(player, published):
    player.tab.goto(f"{published.address}nothing")
    player.tab.run(_STORE, json.loads(STORED.read_text("utf-8")))
    player.open()
    player.press("Continue")
    player.wait_for_one_of("Hint")
    assert "Turn 3 of" in player.words
    player.press("Menu", "Settings")
    assert player.tab.run("() => document.querySelector('[data-id^=\"Theme: Light\"]').ariaPressed") == "true"


def test_a_folder_goes_from_the_desktop_to_the_site_and_back(player):
    battle = game.Battle("orbit", 1)
    path = battle.record().path
    battle.act("port")
    player.open()
    player.drop({"folder.zip": pack()})
    player.press("Close", "Continue", "starboard", "Commit")
    player.wait_for("Turn 3")
    player.press("Menu", "Main menu")
    merge(unpack(io.BytesIO(player.saved_folder()), "the folder"))
    assert list(path.parent.iterdir()) == [path]
    assert [step.order for step in read_record(path).history.steps[-2:]] == ["port", "starboard"]


def test_a_link_asks_before_it_replaces_a_field_that_is_half_typed(player):
    player.open()
    player.press("Skirmish", "Edit", "Name")
    player.type("Zoë")
    player.tab.run("() => { location.hash = 'play=duel'; }")
    player.wait_for("Leave now?")


def test_two_tabs_that_play_on_in_one_battle_keep_both(player, tmp_path):
    def turn_to(side):
        player.press(side, "Commit")
        player.wait_for("Turn 2")

    player.open("#play=orbit")
    player.wait_for_one_of("Hint")
    first = player.tab.go_on_in_a_new_tab()
    player.open()
    player.press("Continue")
    turn_to("port")
    second = player.tab.go_back_to(first)
    turn_to("starboard")
    player.tab.close_other(second)
    player.close_and_come_back()
    records = records_in(player.saved_folder(), tmp_path)
    assert sorted(each.history.steps[-1].order for each in records) == ["port", "starboard"]


def test_storage_that_is_full_is_told_and_catches_up_once_there_is_room(player, browser, published, tmp_path):
    if browser.name != "chromium":
        pytest.skip("only Chromium's driver can set a quota")
    origin = published.address.removesuffix(PATH)
    player.tab._send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    player.open("#play=orbit")
    player.wait_for("storage is full")
    player.press("port", "Commit")
    player.wait_for("Turn 2")
    player.tab._send("Storage.overrideQuotaForOrigin", {"origin": origin})
    player.wait_for("keeping your games again")
    player.close_and_come_back()
    (record,) = records_in(player.saved_folder(), tmp_path)
    assert record.history.steps[-1].order == "port"


def test_storage_that_is_blocked_is_told_and_the_folder_can_still_be_saved(browser, published, tmp_path):
    if browser.name != "firefox":
        pytest.skip("only Firefox's driver can block a worker's storage")
    with closing(browser.new_tab(block_storage=True)) as tab:
        player = SitePlayer(tab, published, touch=False)
        player.open("#play=orbit")
        player.wait_for("does not let Sideslip keep your games")
        player.press("OK", "port", "Commit")
        assert "does not let" not in player.words
        player.press("Menu", "Main menu")
        assert "does not let Sideslip keep your games" in player.words
        (record,) = records_in(player.saved_folder(), tmp_path)
    assert record.history.steps[-1].order == "port"


def test_a_new_release_waits_until_the_old_one_is_closed_and_comes_whole(player, published, built_site, tmp_path):
    def is_waiting():
        return player.tab.run("async () => !!(await (await navigator.serviceWorker.ready).update()).waiting")

    player.open("#play=orbit")
    player.wait_until_kept()
    old = player.release
    published.folder = newer = tmp_path / "newer"
    shutil.copytree(built_site / old, newer / "release-new", ignore=shutil.ignore_patterns("fonts", "paper.zip"))
    for path in built_site.glob("*.*"):
        (newer / path.name).write_bytes(path.read_bytes().replace(old.encode(), b"release-new"))
    page = (newer / "index.html").read_text("utf-8")
    (newer / "index.html").write_text(re.sub("script-src '[^']*'", "script-src 'unsafe-inline'", page), "utf-8")
    until(lambda: not is_waiting() and any("release-new" in path for path in published.asked), "a try at the new one")
    until(lambda: not player.tab.run("async () => !!(await navigator.serviceWorker.ready).installing"))
    player.close_and_come_back()
    assert player.release == old  # since a part of the new one was missing

    shutil.copy(built_site / old / "paper.zip", newer / "release-new")
    until(is_waiting, "the new release's arrival")
    player.press("Continue", "port", "Commit")
    assert player.release == old
    published.is_online = False
    player.tab.close_other(player.tab.go_on_in_a_new_tab())
    time.sleep(1)
    player.open()
    player.press("Continue")
    assert (player.release, "Turn 2" in player.words) == ("release-new", True)


def test_seeded_battles_and_runs_are_the_same_as_on_the_desktop(player):
    cases = same_battles.battles(["captain", "cadet"], [1]) + same_battles.runs("cadet", [1])
    player.open()
    assert player.call(same_battles, "digests", cases) == same_battles.digests(cases)
