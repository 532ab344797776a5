import pytest


@pytest.fixture
def go_to(tmp_path, monkeypatch):
    """Moves to the computer of that name, and returns its folder."""

    def go(name):
        monkeypatch.setenv("SIDESLIP_HOME", str(tmp_path / name))
        return tmp_path / name

    return go
