"""What `site` does with its folder. The tests in real browsers build the site itself."""

from game.platforms.site import building


def test_a_folder_that_has_anything_in_it_is_refused_before_any_work(sideslip, tmp_path):
    (tmp_path / "mine.txt").write_text("Mine")
    assert "Add --overwrite" in sideslip("site", ".", fails=True)
    assert "mine.txt" in sideslip("site", "mine.txt", fails=True)


def test_a_computer_without_npm_is_told_what_it_needs(sideslip, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path)
    assert "needs npm, which comes with Node.js" in sideslip("site", "site", fails=True)
    assert not (tmp_path / "site").exists()


def test_a_new_release_replaces_the_old_one_and_nothing_else(sideslip, tmp_path, monkeypatch):
    def build(release, *options):
        monkeypatch.setattr(
            building, "site_files", lambda: {f"{release}/game.pack": b"", "index.html": release.encode()}
        )
        sideslip("site", "site", *options)

    build("release-1")
    (tmp_path / "site" / "release-notes").mkdir()
    build("release-2", "--overwrite")
    assert sorted(path.name for path in (tmp_path / "site").iterdir()) == ["index.html", "release-2", "release-notes"]
    assert (tmp_path / "site" / "index.html").read_text() == "release-2"
