"""Fingers, trackpads, input methods and the clipboard, in real browsers."""

import pytest

from tests.pages.browsers import until

POINTER = """(type, pointerId, isPrimary, [clientX, clientY], more) => {
  const fields = { pointerId, isPrimary, clientX, clientY, pointerType: "touch", button: 0, buttons: 1, bubbles: true };
  document.querySelector("canvas.board").dispatchEvent(new PointerEvent(type, { ...fields, ...more }));
}"""
PIXELS = "() => document.querySelector('canvas.board').toDataURL()"


@pytest.fixture
def blue(visits):
    return visits.open(visits.host_table("blind-duel").key("Blue"))


def pointer(visitor, kind, number, point, first=True, **more):
    """Send an event that no driver can, or leave one out."""
    visitor.tab.run(POINTER, kind, number, first, visitor.on_the_page(point), more)


def camera_of(visitor):
    return visitor.screen.mode.chart.camera


def test_a_finger_pans_and_two_pinch_without_plotting(blue):
    camera = camera_of(blue)
    zoom = camera.zoom
    x, y = camera.point((0, 0))
    blue.tab.drag(blue.on_the_page((100, 200)), blue.on_the_page((180, 150)), touch=True)
    blue.settle()
    assert (camera.point((0, 0)), camera.zoom) == (pytest.approx((x + 80, y - 50), abs=2), zoom)
    blue.tab.pinch(blue.on_the_page((190, 200)), 80, 160)
    blue.settle()
    assert camera.zoom / zoom == pytest.approx(2, rel=0.1)
    assert not blue.screen.prompt.edited


def test_the_map_moves_before_the_host_answers(blue):
    before = blue.tab.run(PIXELS)
    with blue.serving.paused():
        blue.tab.drag(blue.on_the_page((100, 200)), blue.on_the_page((180, 150)), touch=True)
        until(lambda: blue.tab.run(PIXELS) != before)
        assert camera_of(blue).automatic


def test_touch_goes_on_after_a_lift_that_never_came(blue):
    q, r = blue.screen.mode.board.fleet.marker_of(0)
    pointer(blue, "pointerdown", 71, (20, 20))
    blue.press_board(camera_of(blue).point((q + 1, r - 1), 1))
    assert blue.screen.prompt.edited


def test_a_second_finger_neither_jolts_a_drag_nor_taps(blue):
    camera = camera_of(blue)
    x, y = camera.point((0, 0))
    q, r = blue.screen.mode.board.fleet.marker_of(0)
    pointer(blue, "pointerdown", 71, (100, 100))
    pointer(blue, "pointermove", 71, (130, 100))
    for kind in ("pointerdown", "pointerup"):
        pointer(blue, kind, 72, camera.point((q + 3, r - 2), 1), first=False)
    pointer(blue, "pointermove", 71, (160, 100))
    pointer(blue, "pointerup", 71, (160, 100))
    blue.settle()
    assert camera.point((0, 0)) == pytest.approx((x + 60, y), abs=1)
    assert not blue.screen.prompt.edited


def test_a_trackpad_pinches_and_swipes_and_a_macs_ctrl_click_picks(visits):
    blue = visits.open(visits.host_table("blind-duel").key("Blue"), size=(1366, 768), touch=False)
    camera = camera_of(blue)
    zoom = camera.zoom
    x, y = camera.point((0, 0))
    blue.tab.wheel(blue.on_the_page((300, 300)), 40, 0)
    blue.settle()
    assert (camera.point((0, 0))[0] < x - 20, camera.point((0, 0))[1], camera.zoom) == (True, pytest.approx(y), zoom)
    blue.tab.wheel(blue.on_the_page((300, 300)), 0, -10, ctrl=True)
    blue.settle()
    assert 1.05 < camera.zoom / zoom < 1.4
    blue.press("Frame")
    enemy = blue.screen.mode.chart.counters[1]
    q, r = blue.screen.mode.board.fleet.marker_of(0)
    for point in (camera.point((q + 1, r - 1), 1), enemy):
        for kind in ("pointerdown", "pointerup"):
            pointer(blue, kind, 1, point, pointerType="mouse", ctrlKey=True)
    blue.settle()
    assert (blue.screen.mode.selected, blue.screen.prompt.edited) == (1, False)


def test_a_double_click_on_commit_gives_one_order(visits):
    host = visits.host_table("duel", ["guest", "coast"])
    blue = visits.open(host.key("Blue"), touch=False)
    point = blue.point_of("Commit")
    for _ in range(2):
        blue.tab.run(
            """([clientX, clientY]) => {
              const button = document.elementFromPoint(clientX, clientY);
              button.dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
              const click = new MouseEvent("click", { clientX, clientY, detail: 1, bubbles: true });
              button.dispatchEvent(Object.defineProperty(click, "timeStamp", { value: 5000 }));
            }""",
            point,
        )
        blue.settle()
    assert sum((step.side, step.order) == (0, "coast") for step in host.battle.history.steps) == 1


def test_text_that_is_being_composed_is_shown_and_left_alone(blue, visits):
    blue.press("Say")
    compose = """(type, value) => {
      document.activeElement.value = value;
      document.activeElement.dispatchEvent(new CompositionEvent(type));
      document.activeElement.dispatchEvent(new InputEvent("input"));
      const enter = { code: "Enter", isComposing: true, bubbles: true };
      document.activeElement.dispatchEvent(new KeyboardEvent("keydown", enter));
    }"""
    blue.tab.run(compose, "compositionstart", "ほし")
    visits.ask(lambda: visits.serving.host.table.tell("Some news."))
    blue.settle()
    assert blue.tab.run("() => document.activeElement.value") == "ほし"
    blue.tab.run(compose, "compositionend", "星")
    blue.keys("Enter")
    assert [each.text for each in visits.serving.host.table.talk.remarks if each.speaker] == ["星"]


def test_a_link_is_copied(visits):
    host = visits.host_table("blind-duel")
    referee = visits.open(host.key("referee"), size=(1366, 768), touch=False)
    referee.press("Menu", "Lobby", "Copy link", "To the table", "Say")
    referee.keys("Control+v")
    assert referee.tab.run("() => document.activeElement.value") == host.venue.links()["Blue"]
