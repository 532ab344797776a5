"""Prints the figures in docs/figures.md: python -m tests.benchmarks.measure [SECTION...]"""

import os
import sys
import tempfile

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.update(SDL_AUDIODRIVER="dummy", SIDESLIP_HOME=tempfile.mkdtemp())

from tests.benchmarks import balance, records, speed

SECTIONS = {
    "batches": speed.batches,
    "frames": speed.frames,
    "launch": speed.launch,
    "seeking": records.seeking,
    "kills": records.kills,
    "admiral": speed.admiral,
    "hints": speed.hints,
    "duels": balance.duels,
    "levels": balance.levels,
    "scenarios": balance.scenarios,
    "points": balance.points,
}

if __name__ == "__main__":
    for name in sys.argv[1:] or SECTIONS:
        print(f"\n{name}")
        SECTIONS[name]()
