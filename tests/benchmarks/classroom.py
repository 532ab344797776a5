"""Thirty scripted pupils fly lessons over loopback, at a person's pace."""

import asyncio
import csv
import random
import time
from collections import Counter

from game.school.classes import SchoolClass
from tests.benchmarks.hosting import Page, Process
from tests.benchmarks.speed import percentile
from tests.hosting.guests import BOARD, ClassHost

PUPILS = 30
LESSONS = 5


def _rehearse():
    """The presses and clicks that fly the first lessons, found from a pupil's screens in this process."""
    host = ClassHost("Rehearsal")
    pupil = host.pupil("Ada")
    clicks = []
    send = pupil.send
    pupil.send = lambda kind, **fields: (clicks.append((kind, fields)), send(kind, **fields))
    for _ in range(LESSONS):
        while "Next lesson" not in pupil.buttons:
            pupil.click("Hint", "Commit")
            if getattr(prompt := getattr(pupil.screen, "prompt", None), "asking", False):
                pupil.click_at(prompt.camera.point(prompt.board.fleet.marker_of(0), 1))
                pupil.click("Commit")
        pupil.click("Next lesson")
    host.close()
    return clicks, Counter(each.kind for each in host.classroom.logbook.entries)


async def _fly(link, code, number, clicks):
    """Return the seconds from each click to its frame."""
    dice = random.Random(number)
    await asyncio.sleep(dice.uniform(0, 15))
    page = await Page(link).open()
    await page.send("size", room=(1280, 720), boards={"board": BOARD, "speed": (360, 140)})
    await page.send("change", id="Class code", value=code)
    await page.send("change", id="Your name", value=f"Pupil {number}")
    for name in ("Join", "Start flying"):
        await page.quiet(0.5)
        await page.answered("press", id=name)
    waits = []
    for kind, fields in clicks:
        await asyncio.sleep(dice.uniform(0.5, 2.5))
        for step in range(1, 11):
            if kind == "click":  # the host hears of a pointer only while it is on a board
                await page.send("hover", id=fields["id"], at=[each * step / 10 for each in fields["at"]])
            await asyncio.sleep(0.03)
        await page.quiet(0.2)
        waits.append(await page.answered(kind, **fields))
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
