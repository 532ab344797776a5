"""Thirty scripted pupils fly lessons over loopback, at a person's pace."""

import asyncio
import csv
import random
import time
from collections import Counter

from game.school.classes import SchoolClass
from tests.benchmarks.hosting import Page, Process
from tests.benchmarks.speed import percentile
from tests.host.guests import ClassHost

PUPILS = 30
LESSONS = 5


def _rehearse():
    """Where to click to fly the first lessons, found from a pupil's screens in this process."""
    host = ClassHost("Rehearsal")
    pupil = host.pupil("Ada")
    clicks = []
    click_at = pupil.click_at
    pupil.click_at = lambda point: (clicks.append(point), click_at(point))
    for _ in range(LESSONS):
        while "Next lesson" not in pupil.buttons:
            pupil.click("Hint", "Commit")
            if getattr(prompt := getattr(pupil.screen, "prompt", None), "asking", False):
                pupil.click_at(prompt.camera.point(prompt.board.fleet.marker_of(0), 1))
                pupil.click("Commit")
        pupil.click("Next lesson")
    host.close()
    return clicks, Counter(each.kind for each in host.room.logbook.entries)


async def _fly(link, code, number, clicks):
    """Return the seconds from each click to its frame."""
    dice = random.Random(number)
    await asyncio.sleep(dice.uniform(0, 15))
    page = await Page(link).open()
    for answer in (code, f"Pupil {number}", ""):
        await page.send("text", text=answer)
        await page.answered("key", code="Enter")
        await page.quiet(0.5)
    waits = []
    x, y = 640, 360
    for to_x, to_y in clicks:
        await asyncio.sleep(dice.uniform(0.5, 2.5))
        for step in range(1, 11):
            await page.send("pointer", act="move", at=[x + (to_x - x) * step / 10, y + (to_y - y) * step / 10])
            await asyncio.sleep(0.03)
        x, y = to_x, to_y
        await page.quiet(0.2)
        await page.send("pointer", act="down", at=[x, y])
        await asyncio.sleep(0.08)
        waits.append(await page.answered("pointer", act="up", at=[x, y]))
        await page.quiet(0.3)
    return waits


async def _lesson(clicks, each_pupils):
    host = Process("school", "--class", "9B", "--port", 0)
    code = SchoolClass.called("9B").register.code
    start = time.perf_counter()
    flown = await asyncio.gather(*(_fly(host.links["pupils"], code, number, clicks) for number in range(PUPILS)))
    seconds = time.perf_counter() - start
    waits = [wait for each in flown for wait in each]
    print(
        f"  {PUPILS} pupils, {len(waits)} clicks in {seconds:.0f} s: median {percentile(waits, 0.5):.0f} ms, "
        f"95% {percentile(waits, 0.95):.0f}, worst {1000 * max(waits):.0f}; "
        f"{host.cpu_seconds() / seconds:.0%} of a core; {host.most_megabytes():.0f} MB"
    )
    host.kill()
    table = SchoolClass.called("9B").logbook.table().decode("utf-8-sig")
    rows = Counter(row["kind"] for row in csv.DictReader(table.splitlines()))
    for kind, count in each_pupils.items():
        print(f"  the CSV has {rows[kind]} of {PUPILS * count} {kind}s")


def thirty_pupils():
    asyncio.run(_lesson(*_rehearse()))
