"""The command that builds the site."""

from pathlib import Path

from game.cli.options import Flag
from game.cli.output import say
from game.cli.progress_bar import progress_bar
from game.errors import BadFile, using_file
from game.saving import create, remove


def site(folder: Path, /, *, overwrite: Flag = False) -> None:
    """Build the game as a static web site. This needs Node.js, and the first time the network.

    Args:
        folder: Where it is to go.
        overwrite: Replace the site that is there already.
    """
    from game.platforms.site.building import is_a_release, site_files

    with using_file(folder):
        there = list(folder.iterdir()) if folder.exists() else []
    if not overwrite and any(not path.name.startswith(".") for path in there):
        raise BadFile(f"{folder}: the folder is not empty, so nothing was written. Add --overwrite to replace.")
    with progress_bar():
        files = site_files()
    for name, content in files.items():
        create(folder / name, content, overwrite=overwrite)
    in_use = {Path(name).parts[0] for name in files}
    for path in there:
        if is_a_release(path) and path.name not in in_use:
            remove(path)
    say(f"Wrote {folder}. To try it, run this and open http://localhost:8000/")
    say(f"python3 -m http.server --bind 127.0.0.1 --directory {folder}")
