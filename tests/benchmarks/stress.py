"""Many random battles and inputs. Each failure is printed with its seed."""

import os
import tempfile
import traceback
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

from tests.screens.places import PLACES
from tests.stress import meddled_battle, monkey, random_battle


def _tried(job, seed):
    try:
        return job(seed)
    except Exception:
        print(f"  seed {seed}: {traceback.format_exc(limit=-4)}", flush=True)
        return None


def _all(job, count):
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        outcomes = list(pool.map(partial(_tried, job), range(count), chunksize=10))
    return [each for each in outcomes if each is not None]


def _monkey(seed):
    with tempfile.TemporaryDirectory() as os.environ["SIDESLIP_HOME"]:
        return monkey(list(PLACES)[seed // 3 % len(PLACES)] if seed % 3 else "battle", seed, 250)


def battles(count=2000):
    ended = _all(random_battle, count)
    print(f"  {len(ended):,} of {count:,} random battles end; the longest takes {max(ended):,} orders")
    print(f"  {len(_all(meddled_battle, count // 5)):,} of {count // 5:,} go through with a meddling referee")


def inputs(runs=200):
    met = _all(_monkey, runs)
    print(f"  {len(met)} of {runs} runs of 250 inputs go through, on: {', '.join(sorted(set().union(*met)))}")
