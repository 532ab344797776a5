"""Where the game's own data and the player's files live."""

import os
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs

_PACKAGE = Path(__file__).parent
_DATA = _PACKAGE if (_PACKAGE / "assets").is_dir() else _PACKAGE.parent  # a wheel, or a checkout

ASSETS = _DATA / "assets"
SCENARIOS = _DATA / "scenarios"


@cache
def asset(name: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / f"{name}.toml").read_text(encoding="utf-8"))


def home() -> Path:
    """The player's own folder, for records and settings."""
    return Path(os.environ.get("SIDESLIP_HOME") or platformdirs.user_data_dir("sideslip", appauthor=False))


def errors_path() -> Path:
    return home() / "errors.log"
