"""The examples in the README and the manual run as written."""

import doctest
import re
from pathlib import Path

import pytest

from game.cli import main
from tests.screens.driver import Driver

ROOT = Path(__file__).parent.parent
PAGES = {page.name: page for page in (ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")))}


def pages_with(text):
    return pytest.mark.parametrize("name", [name for name, page in PAGES.items() if text in page.read_text("utf-8")])


@pages_with(">>> ")
def test_python_examples(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = doctest.testfile(str(PAGES[name]), module_relative=False, encoding="utf-8")
    assert outcome.attempted
    assert not outcome.failed


@pages_with("```toml")
def test_file_examples(name, tmp_path, capsys):
    for example in re.findall(r"```toml\n(.*?)```", PAGES[name].read_text("utf-8"), re.DOTALL):
        path = tmp_path / re.match(r"# (\S+)", example)[1]
        path.write_text(example, encoding="utf-8")
        main(["check", str(path)])
        assert "is a valid" in capsys.readouterr().out


def test_the_example_of_a_screen():
    example = re.search(r"```python\n(.*?)```", PAGES["architecture.md"].read_text("utf-8"), re.DOTALL)[1]
    assert example.count("\n") < 30
    names = {}
    exec(example, names)
    window = Driver()
    window.app.open(names["Stopping"](window.app))
    window.settle()
    window.fill("Speed", "4")
    window.click("More Speed")
    assert "It stops in 10 hexes." in window.words
    window.press("Esc")
    assert "Fight" in window.buttons
    window.close()


@pages_with("](")
def test_links(name):
    for target in re.findall(r"\]\(([^)#:]+)[)#]", PAGES[name].read_text("utf-8")):
        assert (PAGES[name].parent / target).exists()
