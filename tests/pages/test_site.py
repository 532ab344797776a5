"""The built site, in real browsers: it starts from a link, keeps every order, works offline and makes files."""

import io
import shutil
import zipfile

from PIL import Image
from pypdf import PdfReader

import game
from game.records.reading import read_record
from tests.pages.audit import faults_of_access
from tests.pages.sites import PATH

FILL_THE_STORAGE = """async (bytes) => {
  const database = await new Promise((done) => { indexedDB.open("sideslip").onsuccess = (e) => done(e.target.result); });
  database.close();
}"""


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
    player.press("Fight", "Duel", "Referee's options", "Print kit")
    assert "Vigilant" in "".join(page.extract_text() for page in PdfReader(io.BytesIO(player.downloaded()[1])).pages)


def test_two_tabs_that_play_on_in_one_battle_keep_both(player, tmp_path):
    player.open("#play=duel")
    player.wait_for_one_of("Hint")
    first = player.tab.go_on_in_a_new_tab()
    player.open()
    player.press("Continue", "port")
    player.press("Commit")
    player.wait_for_one_of("Hint")
    second = player.tab.go_back_to(first)
    player.press("starboard")
    player.press("Commit")
    player.wait_for_one_of("Hint")
    player.tab.close_other(second)
    player.close_and_come_back()
    orders = [{step.order for step in each.history.steps} for each in records_in(player.saved_folder(), tmp_path)]
    assert sorted(each & {"port", "starboard"} for each in map(sorted, orders)) == [["port"], ["starboard"]]
