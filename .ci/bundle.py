"""Builds dist/sideslip, a folder that runs with no Python. It is for the system that it is built on."""

import os
from pathlib import Path

import PyInstaller.__main__

ROOT = Path(__file__).resolve().parent.parent
DATA = {"assets": "game/assets", "scenarios": "game/scenarios", "LICENSE": ".", "NOTICE": "."}

if __name__ == "__main__":
    PyInstaller.__main__.run(
        [
            str(ROOT / "game" / "__main__.py"),
            "--name=sideslip",
            "--noconfirm",
            "--log-level=WARN",
            f"--paths={ROOT}",
            f"--distpath={ROOT / 'dist'}",
            f"--workpath={ROOT / 'build'}",
            f"--specpath={ROOT / 'build'}",
            *(f"--add-data={ROOT / source}{os.pathsep}{place}" for source, place in DATA.items()),
            "--copy-metadata=sideslip",
            "--collect-submodules=game",
            "--collect-submodules=websockets",
            "--collect-submodules=rich",
            "--collect-data=pygame_gui",
            "--collect-data=reportlab",
            "--collect-all=anyascii",
            *(f"--exclude-module={name}" for name in ("tkinter", "mypy", "pytest", "hypothesis", "setuptools")),
        ]
    )
    print(f"Built {ROOT / 'dist' / 'sideslip'}")
