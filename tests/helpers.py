"""Small battles with scripted dice."""

import json
import tempfile
from pathlib import Path

import msgspec

import game
from game.content.catalogue import load_scenario
from game.fleet.points import ratings
from game.rules.bands.narrative.dice import FACES


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def scenario_text(*sides, **options):
    """Each side is a ship or a list of them."""
    names = ("Blue", "Red", "Green", "Gold", "Violet", "White")
    listed = [{"name": n, "ships": s if isinstance(s, list) else [s]} for n, s in zip(names, sides, strict=False)]
    return "\n".join(f"{key} = {toml(value)}" for key, value in ({"title": "Test", "sides": listed} | options).items())


def scenario(*sides, **options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "test.toml")
        path.write_text(scenario_text(*sides, **options), encoding="utf-8")
        return load_scenario(path)


def ship(name, position, facing="N", velocity=(0, 0), kind="patrol-cruiser", **more):
    return {"name": name, "class": kind, "position": position, "facing": facing, "velocity": velocity} | more


class Tray:
    """Dice that a test lays out as it goes. When none are laid out, `spare` supplies them."""

    def __init__(self, *faces, spare=None):
        self.faces = list(faces)
        self.spare = spare

    def throw(self, first, count, sides, purpose):
        while self.spare and len(self.faces) < first + count:
            self.faces.append(self.spare)
        assert len(self.faces) >= first + count, "the rules rolled more dice than the test expected"
        return self.faces[first : first + count]


def scripted(setting, *faces, spare=None):
    return game.Battle(setting, 0, dice=Tray(*faces, spare=spare))


def act(battle, order, *faces):
    """Give an order with the dice that follow it, all of which must be used. Return its events."""
    battle.dice.faces += faces
    events = battle.act(order)
    assert sum(len(step.dice) for step in battle.history.steps) == len(battle.dice.faces)
    return events


def texts(events, *kinds):
    return [event.text for event in events if event.text and (not kinds or event.kind in kinds)]


def as_json(thing):
    return json.loads(msgspec.json.encode(thing))


def band_battle(rules, blue, red, *faces, **options):
    """Two ships on the track, each a class or an entry's keys. The faces begin with the initiative."""
    ships = (
        {"name": name} | ({"class": each} if isinstance(each, str) else each)
        for name, each in (("A", blue), ("B", red))
    )
    return scripted(scenario(*ships, rules=rules, **options), *faces)


def offer(battle, text):
    offers = battle.decision.options
    return offers.all[offers.read(text)]


def faces_for(counts, successes, boons):
    """Any faces of a narrative pool that leave these net results."""
    found = {(0, 0): ()}
    for kind in (kind for kind, count in counts.items() for _ in range(count)):
        found = {
            (s + face.count("S") - face.count("F"), b + face.count("B") - face.count("N")): (*faces, number)
            for (s, b), faces in found.items()
            for number, face in enumerate(FACES[kind], 1)
            if face != "X"
        }
    return found[successes, boons]


def texts_in_the_file(path):
    """The text of every event of a record, read without the game."""
    lines = [json.loads(line) for line in path.read_text("utf-8").splitlines()[1:]]
    return [event.get("text", "") for line in lines for event in line.get("events", [])]


def priced(ship_class):
    """The label of a vector class in the skirmish builder. Its points change whenever they are fitted again."""
    return f"{ship_class} ({ratings('vector').prices[ship_class.lower()]})"
