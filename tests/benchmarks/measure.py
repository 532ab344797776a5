"""Prints the figures in docs/figures.md: python -m tests.benchmarks.measure [SECTION...]"""

import os
import sys
import tempfile

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.update(SDL_AUDIODRIVER="dummy", SIDESLIP_HOME=tempfile.mkdtemp())

from tests.benchmarks import (
    balance,
    campaigns,
    classroom,
    evening,
    growth,
    hosting,
    records,
    site,
    speed,
    stress,
    waits,
)

SECTIONS = {
    "batches": speed.batches,
    "forks": speed.forks,
    "frames": speed.frames,
    "launch": speed.launch,
    "commands": waits.commands,
    "decisions": waits.decisions,
    "clicks": waits.clicks,
    "memory": waits.memory,
    "seeking": records.seeking,
    "sizes": records.sizes,
    "kills": records.kills,
    "admiral": speed.admiral,
    "hints": speed.hints,
    "duels": balance.duels,
    "levels": balance.levels,
    "band-levels": balance.band_levels,
    "room": balance.room,
    "scenarios": balance.scenarios,
    "aboard": balance.aboard,
    "momentum": balance.momentum,
    "naive": balance.naive,
    "mirrors": balance.mirrors,
    "points": balance.points,
    "evening": evening.waits,
    "campaigns": campaigns.levels,
    "campaign-choices": campaigns.choices,
    "random-runs": campaigns.random_runs,
    "killed-runs": campaigns.kills,
    "hosting": hosting.speed,
    "mishaps": hosting.mishaps,
    "class": classroom.thirty_pupils,
    "long-runs": growth.campaigns,
    "large-hangar": growth.hangar,
    "full-table": growth.guests,
    "site": site.speed,
    "site-memory": site.memory,
    "site-records": site.records,
    "same-battles": site.sameness,
    "battles": stress.battles,
    "inputs": stress.inputs,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or SECTIONS:
        print(f"\n{name}")
        SECTIONS[name]()
