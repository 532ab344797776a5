import io
import json

import pytest

from game.cli import main


@pytest.fixture
def sideslip(capsys, monkeypatch, tmp_path):
    """Runs the command, and gives its standard output, or its message if it is expected to fail."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, typed="", fails=False):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        try:
            main([str(each) for each in arguments])
            code = 0
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        assert code == (2 if fails else 0), err
        return err if fails else json.loads(out) if "--json" in arguments else out

    return run
