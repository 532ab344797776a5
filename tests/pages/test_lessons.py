"""The flight school in real browsers: its screens fit, and a pupil can finish it in each of three ways."""

import re
from itertools import cycle

from tests.pages.browsers import until
from tests.pages.fitting import check_fit

WAYS = {"N": (0, -1), "NE": (1, -1), "SE": (1, 0), "S": (0, 1), "SW": (-1, 1), "NW": (-1, 0)}
LEGS = r"(\d+) hex(?:es)? ([NSEW]+)(?: and (\d+) ([NSEW]+))?"
LAYERS = "() => document.querySelector('.layers').textContent"
PLOTS = {
    "Coasting": [[], [], []],
    "Burning": [["burn"]] * 3,
    "Facing is not heading": [["port"]] * 3,
    "Turn and burn to stop": [[], ["port", "port", "port", "burn"], ["burn"], ["burn"]],
    "The right-angle corner": [["starboard", "starboard", "burn", "burn"], ["burn", "starboard", "burn"], []],
}


def seated(visits, **options):
    """A pupil who comes back with a ticket, and so has the list of lessons."""
    venue = visits.host_class().venue
    visits.ask(lambda: venue.school_class.enrol("Ada")).ticket = "Ada's"
    admit = venue.admit
    venue.admit = lambda key, ticket, peer: admit(key, "Ada's", peer)
    return visits.open("", reduced_motion=True, **options)


def steps_in(words, opening):
    """The single steps of the offset that follows some words, if they are there."""
    found = re.search(f"{opening} {LEGS}", words)
    return [found[2]] * int(found[1]) + [found[4]] * int(found[3] or 0) if found else []


def predicted(words):
    """Newton's answer: the last move again, and then what the plot adds."""
    return steps_in(words, "Its last move was") + steps_in(words, "The plot adds")


def check_the_log(pupil):
    entries = pupil.ask(lambda: list(pupil.screen.desk.logbook.entries))
    assert [(each.lesson, each.outcome, each.hints) for each in entries if each.kind == "attempt"] == [
        (title, "passed", 0) for title in PLOTS
    ]
    assert [each.outcome for each in entries if each.kind == "prediction"] == ["right"] * 13


def test_each_screen_of_the_school_fits(visits):
    pupil = seated(visits)
    check_fit(pupil, "lessons")
    pupil.press("Burning", "burn")
    check_fit(pupil, "lesson")
    pupil.press("Commit", "N")
    check_fit(pupil, "guessing")
    pupil.press("Menu", "Show me")
    check_fit(pupil, "lesson-result")
    pupil.press("Graphs", "Figures")
    check_fit(pupil, "graphs")
    pupil.press("Menu", "Leave", "Sandbox", "Arrange")
    check_fit(pupil, "sandbox")
    pupil.ask(visits.serving.host.classroom.start_race)
    pupil.settle()
    pupil.press("Drawer")
    check_fit(pupil, "race")


def test_five_lessons_by_touch_on_an_upright_phone(visits):
    pupil = seated(visits, size=(360, 640))
    has_fingers = pupil.app.room.touch  # WebKit's taps are clicks of a mouse
    assert has_fingers or visits.browser.name == "webkit"
    thumb = cycle([(250, 612), (300, 612)])  # two places on the main button, so that no two taps are a double one
    pupil.press("Fly the next")
    for title, plots in PLOTS.items():
        camera = pupil.screen.map.chart.camera
        for turn, plot in enumerate(plots, 1):
            assert camera.zoom >= 40 or not has_fingers, (title, turn)
            pupil.press(*plot)
            pupil.press_at(next(thumb))
            if "Own hex" in pupil.buttons:
                steps = predicted(pupil.tab.run(LAYERS))
                q, r = pupil.screen.prompt.here
                place = q + sum(WAYS[way][0] for way in steps), r + sum(WAYS[way][1] for way in steps)
                assert camera.zoom >= 40 or not has_fingers
                pupil.press_board(camera.point(place, 1))
                if has_fingers:
                    pupil.press_at(next(thumb))
                pupil.screenshot(f"{title}-{turn}")
                pupil.press_at(next(thumb))
        assert "Next lesson" in pupil.buttons
        pupil.press_at(next(thumb))
    check_the_log(pupil)


def test_five_lessons_by_keyboard(visits):
    keys = {"port": "ArrowLeft", "starboard": "ArrowRight", "burn": "ArrowUp"}
    digits = dict(zip(("NW", "N", "NE", "SW", "S", "SE"), "123456", strict=True))
    pupil = seated(visits, size=(1366, 768), touch=False)

    def strike(*names):
        """Each key changes what the page says."""
        for name in names:
            before = pupil.tab.run(LAYERS)
            pupil.tab.press(name)
            until(lambda before=before: pupil.tab.run(LAYERS) != before, f"an answer to {name}")
        pupil.settle()

    strike("Enter")
    for plots in PLOTS.values():
        for plot in plots:
            strike(*(keys[step] for step in plot), "Enter")
            if "Own hex" in pupil.buttons:
                steps = predicted(pupil.tab.run(LAYERS))
                strike(*(digits[way] for way in steps), "Enter", "Enter")
        strike("Enter")
    check_the_log(pupil)


class Listener:
    """A pupil who has the accessibility tree, and nothing else."""

    def __init__(self, pupil):
        self.pupil = pupil
        self.nodes = pupil.tab.accessibility()

    @property
    def words(self):
        return " ".join(node.name for node in self.nodes)

    def button(self, opening):
        usable = (node.name for node in self.nodes if node.role == "button" and "disabled" not in node.states)
        return next((name for name in usable if name.startswith(opening)), None)

    def press(self, opening):
        assert self.button(opening), self.words
        self.pupil.tab.activate("button", self.button(opening))
        self.pupil.settle()
        self.nodes = self.pupil.tab.accessibility()

    def straight_on(self):
        """The plot for a ring that is dead ahead: burn, if the ship can."""
        facing = re.search(r"It faces (\w+)", self.words)[1]
        assert set(steps_in(self.words, "away:")) == {facing}
        return ["burn"] if self.button("Burn,") else []

    def fly(self, plot):
        for step in plot:
            self.press(f"{step.capitalize()},")
        self.press("Commit")
        if self.button("Move the guess"):
            assert not re.search("marker is|After this plot|moves .* each turn", self.words.partition("Your plot")[0])
            for way in predicted(self.words):
                self.pupil.tab.activate("button", f"Move the guess {way}")
            self.pupil.settle()
            self.nodes = self.pupil.tab.accessibility()
            guess = re.search("Your guess: (.*? of the ship)", self.words)[1]
            self.press("Check")
            assert f"Right. The answer is {guess}." in self.words
            self.press("Fly it")


def test_five_lessons_from_the_accessibility_tree(visits):
    pupil = seated(visits, touch=False)
    listener = Listener(pupil)
    listener.press("1 Coasting")
    for _ in range(2):
        while not listener.button("Next lesson"):
            listener.fly(listener.straight_on())
        listener.press("Next lesson")
    for plots in list(PLOTS.values())[2:]:
        for plot in plots:
            listener.fly(plot)
        listener.press("Next lesson")
    check_the_log(pupil)
