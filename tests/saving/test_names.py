"""The names that files get, and those that are taken already."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from game import saving
from game.campaign import voyage
from game.campaign.reading import load_campaign
from game.campaign.saves import SavedRun
from game.cli import main

DEVICES = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(1, 10))}


@given(st.text(max_size=300) | st.sampled_from(sorted(DEVICES)).map(str.title))
@example("../..")
@example("Aux.")
@example("\U00020000" * 300)
def test_any_name_gives_a_stem_that_windows_and_posix_both_take(name):
    for stem in (saving.safe_stem(name), saving.file_stem(name)):
        assert stem.split(".")[0].lower() not in DEVICES
        assert not any(letter in '<>:"/\\|?*' or letter < " " for letter in stem)
        assert stem == stem.strip(". ")
        assert 0 < len(stem.encode()) <= 200


def test_a_ship_called_aux_does_not_save_its_run_to_a_device():
    assert SavedRun.start(voyage.set_out(load_campaign("frontier"), 1, name="Aux")).path.name == "aux_.run"


@pytest.mark.parametrize(
    "command", [["export", "a.battle"], ["print", "duel"], ["worksheet", "coasting"], ["import", "a.txt"]]
)
def test_no_command_replaces_a_file_unless_it_is_told_to(command, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    main(["run", "duel", "--record", "a.battle"])
    (tmp_path / "a.txt").write_text("Dotterel\nTons: 200\nThrust: 2\n")
    out = tmp_path / {"export": "out.csv", "import": "out.toml"}.get(command[0], "out.pdf")
    out.write_text("mine")
    with pytest.raises(SystemExit, match="2"):
        main([*command, out.name])
    assert (out.read_text(), "Add --overwrite" in capsys.readouterr().err) == ("mine", True)
    main([*command, out.name, "--overwrite"])
    assert out.read_bytes() != b"mine"
