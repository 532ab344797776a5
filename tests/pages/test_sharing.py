"""Your files, Share, and the hand-over of a battle by file, as the site has them."""

import game
from game.screens.battle.screen import BattleScreen
from game.screens.folder import FolderOpened
from game.screens.replay.screen import Replay
from game.sharing.merging import Merged, Twice
from tests.pages.fitting import check_fit


def at_the_site(make_screen):
    def make(app):
        app.site = "https://example.org/games/sideslip/"
        return make_screen(app)

    return make


def test_the_dialogs_of_the_folder_fit(visits):
    run = "campaigns/2027-01-04-0943-the-frontier-kestrel"
    visitor = visits.at_home(at_the_site(lambda app: FolderOpened(app, Merged(3, 2, 1, [Twice(run, f"{run}-2")]))))
    check_fit(visitor, "folder-opened")
    visitor.press("Close", "Your files")
    check_fit(visitor, "your-files")


def test_share_fits(visits):
    battle = game.Battle("lite-duel", 1, players=["captain", "cadet"])
    battle.play()
    record = battle.record().as_record()
    visitor = visits.at_home(at_the_site(lambda app: Replay(app, record)))
    visitor.press("More", "Share")
    check_fit(visitor, "share")
    assert "sideslip/#share=1." in visitor.words


def test_the_hand_over_of_a_battle_by_file_fits(visits):
    battle = game.Battle("blind-duel", 1, players=["human", "friend"])
    visitor = visits.at_home(at_the_site(lambda app: BattleScreen(app, battle)))
    check_fit(visitor, "by-file")
    assert "Save the file to send" in visitor.words
    visitor.press("Menu", "Main menu", "Watch")
    check_fit(visitor, "records-on-the-site")
