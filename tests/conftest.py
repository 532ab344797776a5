import gc
import os
import random
import secrets

import pytest
from hypothesis import settings

from game.saving import autosave

os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every command that a test starts compiles the game again
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("SIDESLIP_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(autosave, "_backlog", autosave._Backlog())  # what another test could not save
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def the_same_luck(monkeypatch):
    """The seeds, keys and private dice that the game picks for itself are the same in every run."""
    monkeypatch.setattr(secrets, "randbelow", random.Random(1).randrange)
    monkeypatch.setattr(secrets, "token_bytes", random.Random(2).randbytes)


def pytest_collection_finish():
    """Spare the garbage collector from looking through pytest's own objects again and again."""
    gc.freeze()
    gc.set_threshold(50_000)
