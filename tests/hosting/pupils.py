"""What pupils and teachers do in a hosted class."""

import base64
import json


def guess(pupil, move):
    """Commit the plot, and guess that the ship makes this move."""
    q, r = pupil.screen.battle.board.fleet.position_of(0)
    pupil.click("Commit")
    pupil.click_at(pupil.screen.prompt.camera.point((q + move[0], r + move[1]), 1))


def predict(pupil, move):
    """Guess, and then fly the plot."""
    guess(pupil, move)
    pupil.click("Commit")


def vote(pupil, place):
    pupil.click_at(pupil.screen.map.chart.camera.point(place, 1))


def finish_the_race(pupil):
    while "Commit" in pupil.buttons:
        pupil.screen.prompt.adopt(pupil.screen.battle.hint()[0])
        pupil.press("Enter")


def downloads(guest):
    files = next(frame["files"] for frame in map(json.loads, reversed(guest.frames)) if frame.get("files"))
    return {name: base64.b64decode(content).decode("utf-8-sig") for name, content in files.items()}
