"""Files for the tests of sharing."""

from game.folders import home
from tests.helpers import scenario_text, ship


def barge(acceleration=3, more=""):
    figures = f"acceleration = {acceleration}\nmanoeuvre = 2\nhits = [300, 700]\n"
    return f'# Mine\ntitle = "Barge"\nrules = "vector"\n{figures}{more}'.encode()


def crossing(kind="barge"):
    return scenario_text(ship("A", (0, 0)), ship("B", (0, -20), kind=kind), title="Crossing").encode()


def put(name, content):
    path = home() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def files_in(folder):
    """All but the locks and the lineages, by their paths."""
    paths = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths if path.name != "lineages.json"}
