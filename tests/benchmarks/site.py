"""The site's size and speed, in real browsers and over loopback."""

import gzip
import shutil
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path

import game
from game.folders import home
from game.records.library import recorded
from game.sharing.folder_file import pack
from tests import same_battles
from tests.benchmarks import turns
from tests.benchmarks.speed import percentile
from tests.pages.browsers import BROWSERS, open_browser
from tests.pages.sites import PATH, Published, SitePlayer, build_once

AN_HOUR = 700  # presses, at one every five seconds

_FIRST_PAINT = "() => performance.getEntriesByName('first-contentful-paint')[0]?.startTime"
_TIME_THE_ANSWERS = """() => {
  window.waits = { pointermove: [], click: [] };
  let last;
  for (const type of Object.keys(waits)) addEventListener(type, ({ timeStamp }) => {
    last = { type, timeStamp, sentBefore: watched.sent };
  }, true);
  watched.onFrame = () => {
    if (!last || watched.sent === last.sentBefore || watched.heard < watched.sent) return;
    waits[last.type].push((performance.now() - last.timeStamp) / 1000);
    last = undefined;
  };
}"""
_PLAY_A_CAMPAIGN = """(presses) => {
  const ways = ["Commit", "Carry on", "Go on", "To battle", "Jump", "Contract 1", "Fit to jump", "Another run",
    "Set out", "Start 1", "Campaign"];
  const usable = (id) => document.querySelector(`.layers > :last-child [data-id="${id}"]:not([aria-disabled])`);
  const firstAnswer = () => !usable("Skip") && document.querySelector("[data-key='1'].large, [data-key=Enter].primary");
  let hasHinted = false;
  window.pressed = 0;
  const playing = setInterval(() => {
    if (watched.heard < watched.sent || (hasHinted && usable("Commit") && !usable("Hint"))) return;
    const hint = !hasHinted && usable("Hint");
    const way = hint || ways.map(usable).find(Boolean) || firstAnswer();
    if (!way) return usable("Skip")?.click();
    way.click();
    hasHinted = Boolean(hint);
    if (++pressed >= presses) clearInterval(playing);
  }, 60);
}"""


@cache
def _built():
    return build_once(Path(tempfile.mkdtemp()))


@contextmanager
def _visit(name="chromium"):
    with open_browser(name) as browser, Published(_built()) as published, closing(browser.new_tab((1366, 768))) as tab:
        yield SitePlayer(tab, published, touch=False)


def _megabytes(published):
    files = {published.folder / (path.removeprefix(PATH) or "index.html") for path in published.asked}
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6


def _menu_after(player):
    return player.tab.run("() => watched.firstFrameAt") / 1000


def _waits(player):
    player.tab.run(_TIME_THE_ANSWERS)
    time.sleep(2)
    player.press("Learn", "Cancel", "Fly the next", "Commit", "Menu", "Leave", "Back", "Skirmish", "Edit", "Close")
    player.press("Back", "Campaign", "Start 1", "Set out", "Shipyard", "Main menu", "Fight", "Start")
    for _ in range(4):
        player.wait_for_one_of("Hint")
        for step in range(40):
            player.tab.hover(player.on_the_page((300 + 9 * step, 250 + 5 * step)))
            time.sleep(0.06)
        player.take_the_hint()
    player.press("Tab: Log", "Tab: Sheet", "Help", "Close", "Menu", "Resume")
    return player.tab.run("() => waits")


def speed():
    for name in BROWSERS:
        with _visit(name) as player:
            player.open()
            title = (player.tab.run(_FIRST_PAINT) or 0) / 1000
            first = _menu_after(player)
            player.wait_until_kept()
            kept = _megabytes(player.published)
            player.close_and_come_back()
            print(
                f"  {name}: a title in {title:.2f} s; the menu in {first:.1f} s, and later {_menu_after(player):.1f} s"
            )
            waits = _waits(player)
            moves, clicks = (percentile(waits[kind], 0.95) for kind in ("pointermove", "click"))
            worst = percentile(waits["click"], 1)
            print(f"    95% of moves in {moves:.0f} ms, and of clicks in {clicks:.0f} ms (the worst {worst:.0f})")
            captain, admiral = (player.call(turns, "slowest_turn", level) for level in ("captain", "admiral"))
            print(f"    the slowest turn in five duels: a captain's {captain:.2f} s, an admiral's {admiral:.2f} s")
            print(f"    {kept:.1f} MB gzipped, with all that is kept for offline use", flush=True)
    with _visit() as player:
        player.tab._page.add_init_script("delete Navigator.prototype.serviceWorker")
        player.open("#play=duel")
        print(f"  {_megabytes(player.published):.1f} MB gzipped before the first move")


def _largest_renderer():
    """Return the megabytes that Chromium's largest page holds in memory, with its workers. It needs Linux."""
    sizes = []
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):  # it may have ended
            is_a_page = b"--type=renderer" in (process / "cmdline").read_bytes()
            lines = (process / "smaps_rollup").read_text().splitlines() if is_a_page else []
            sizes += [int(line.split()[1]) // 1024 for line in lines if line.startswith("Pss:")]
    return max(sizes)


def memory():
    with _visit() as player:
        player.open()
        print(f"  {_largest_renderer()} MB at the menu")
        player.tab.run(_PLAY_A_CAMPAIGN, AN_HOUR)
        pressed = -1
        while pressed < (pressed := player.tab.run("() => pressed")):
            time.sleep(10)
        assert pressed >= AN_HOUR, player.buttons
        print(f"  {_largest_renderer()} MB after {pressed} presses in a campaign")
        time.sleep(75)
        print(f"  {_largest_renderer()} MB once the second worker has been idle for a minute")


def records():
    """The folder is filled with duels and dropped on the page, and then the tab is closed and opened again."""
    shutil.rmtree(home(), ignore_errors=True)
    for count in (30, 300):
        for seed in range(len(recorded()), count):
            battle = game.Battle("duel", seed, players=["captain"] * 2)
            battle.record()
            battle.play()
        with _visit() as player:
            player.open()
            start = time.perf_counter()
            player.drop({"folder.zip": pack()})
            player.wait_for_one_of("Close")
            taking_in = time.perf_counter() - start
            player.close_and_come_back()
            player.tab.run(_TIME_THE_ANSWERS)
            time.sleep(2)
            player.press("Watch", "Watch 1", "Close", "Back", "Fight", "Start")
            player.take_the_hint()
            clicks = ", ".join(f"{1000 * wait:.0f}" for wait in player.tab.run("() => waits")["click"])
            megabytes = sum(path.stat().st_size for path in recorded()) / 1e6
            print(
                f"  {count} records of {megabytes:.0f} MB: taken in in {taking_in:.1f} s; the menu in "
                f"{_menu_after(player):.1f} s; {_largest_renderer()} MB; clicks, ms: {clicks}",
                flush=True,
            )


def sameness():
    cases = [
        *same_battles.battles(["captain"], range(5)),
        *same_battles.battles(["cadet", "captain"], [5]),
        *(f"{duel} admiral,captain 1" for duel in ("duel", "blind-duel", "band-duel", "command-duel")),
        *same_battles.runs("captain", range(2)),
    ]
    here = same_battles.digests(cases)
    for name in BROWSERS:
        with _visit(name) as player:
            player.open()
            there = player.call(same_battles, "digests", cases)
        print(f"  {name}: {sum(here[case] == there[case] for case in cases)} of {len(cases)} are the same", flush=True)
