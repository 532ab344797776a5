"""Two tabs' copies of the player's folder, over a storage that is only a dictionary."""

from contextlib import contextmanager

from hypothesis import given
from hypothesis import strategies as st

from game import saving
from game.platforms.site.mirror import BLOCK, Mirror


class Shelf:
    """It takes the same steps as the browser's storage does."""

    def __init__(self):
        self.generation = 0
        self.entries = {}
        self.blocks = {}
        self.bytes_written = 0

    def exchange(self, mirror):
        if self.generation != mirror.generation:
            for entry in mirror.catch_up(self.generation, list(self.entries.values())):
                mirror.take(entry, b"".join(self.blocks[entry.name]))
            mirror.generation = self.generation
        if mirror.has_changes:
            self.generation += 1
            for change in mirror.changes():
                self.blocks[change.name] = [*self.blocks.get(change.name, [])[: change.first_block], *change.blocks]
                self.bytes_written += sum(map(len, change.blocks))
                self.entries.pop(change.name, None)
                if change.entry:
                    self.entries[change.name] = change.entry
            mirror.note_stored()


@contextmanager
def at_work(mirror):
    saving.watchers.append(mirror.note)
    try:
        yield mirror.folder
    finally:
        saving.watchers.remove(mirror.note)


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def change(folder, kind, name, size):
    path = folder / name
    content = bytes([size % 251]) * size
    match kind:
        case "write":
            saving.create(path, content, overwrite=True)
        case "append":
            saving.append(path, content)
        case "cut" if path.exists():
            saving.replace_from(path, min(size, path.stat().st_size), b"end")
        case "move" if path.exists():
            saving.move(path, folder / "retired", path.stem)
        case "remove":
            saving.remove(path.parent if path.parent != folder else path)


CHANGES = st.tuples(
    st.sampled_from(["write", "append", "append", "cut", "move", "remove"]),
    st.sampled_from(["a.json", "battles/é.battle", "battles/b.battle"]),
    st.sampled_from([0, 1, BLOCK - 1, BLOCK, BLOCK + 1, 2 * BLOCK + 7]),
)


def test_tabs_that_take_turns_end_with_the_same_files_as_one_folder_would(tmp_path_factory):
    @given(st.lists(st.tuples(st.integers(0, 1), st.lists(CHANGES, max_size=3)), max_size=6))
    def check(turns):
        plain = tmp_path_factory.mktemp("plain")
        tabs = [Mirror(tmp_path_factory.mktemp("tab")) for _ in range(3)]
        shelf = Shelf()
        for tab, changes in turns:
            shelf.exchange(tabs[tab])
            with at_work(tabs[tab]) as folder:
                for each in changes:
                    change(folder, *each)
                    change(plain, *each)
            shelf.exchange(tabs[tab])
        for tab in tabs:
            shelf.exchange(tab)
            assert contents(tab.folder) == contents(plain)

    check()


def test_tabs_that_change_one_file_at_once_both_keep_what_they_wrote(tmp_path):
    shelf = Shelf()
    tabs = Mirror(tmp_path / "first"), Mirror(tmp_path / "second")
    for tab in tabs:
        with at_work(tab) as folder:
            saving.create(folder / "ship.toml", folder.name.encode())
    for tab in (*tabs, tabs[0]):
        shelf.exchange(tab)
    assert contents(tabs[0].folder) == contents(tabs[1].folder) == {"ship.toml": b"first", "ship-copy.toml": b"second"}


def test_an_order_added_to_a_long_record_stores_only_its_end(tmp_path):
    shelf = Shelf()
    with at_work(tab := Mirror(tmp_path / "tab")) as folder:
        saving.create(folder / "long.battle", bytes(100 * BLOCK + 5))
        shelf.exchange(tab)
        shelf.bytes_written = 0
        saving.append(folder / "long.battle", b"order")
        shelf.exchange(tab)
    assert shelf.bytes_written == 10


def test_an_open_tab_stores_everything_again_if_the_browser_clears_its_storage(tmp_path):
    with at_work(tab := Mirror(tmp_path / "tab")) as folder:
        saving.create(folder / "progress.json", b"{}")
    Shelf().exchange(tab)
    cleared = Shelf()
    cleared.exchange(tab)
    cleared.exchange(later := Mirror(tmp_path / "later"))
    assert contents(later.folder) == {"progress.json": b"{}"}
