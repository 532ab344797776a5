"""The deck plan, the orders given on it, and its place beside the map."""

from itertools import combinations

import pytest

import game
from game.drawing.deck_layout import lay_out, title_of
from game.drawing.rect import Rect
from game.folders import asset
from game.rules.boarding.deeds import Deed, Verb
from game.rules.boarding.interior import Fighter, deck_plan
from game.rules.boarding.report import deed_in_words

SMALL = 800, 450


def boarding():
    battle = game.Battle("lite-boarding", 1, players=["human", "captain"])
    battle.act("board")
    return battle


def boards(ui):
    return [node.id for node in ui.nodes if node.role == "board"]


@pytest.mark.parametrize("size", [(340, 230), (360, 300), (448, 260), (448, 610)])
def test_every_plan_fits_with_compartments_for_a_finger_and_everyone_counted(size):
    area = Rect(0, 0, *size)
    tool = Rect.at(area.bottomright, (72, 52), "bottomright")
    for name in asset("decks"):
        inside = deck_plan(name)
        last = len(inside.rooms) - 1
        inside.people = [Fighter(name="Hand", side=n % 2, room=n % len(inside.rooms)) for n in range(14)]
        inside.people += [Fighter(name="Marine", side=0, room=last) for _ in range(200)]
        layout = lay_out(inside, area, tool.size)
        assert all(area.contains(place) and min(place.size) >= 39.9 for place in layout.rooms), name
        assert not tool.overlapped(layout.rooms), name
        assert len(layout.people) + sum(count for _, count in layout.more) == 214
        titles = [title_of(room.name, place) for room, place in zip(inside.rooms, layout.rooms, strict=True)]
        drawn = [berth.rect for berth in layout.people.values()] + titles
        assert not any(one.inflate(-1, -1).overlaps(other) for one, other in combinations(drawn, 2)), name
        for number, berth in layout.people.items():
            assert layout.rooms[inside.people[number].room].inflate(1, 1).contains(berth.rect), name


def test_a_character_alone_in_a_compartment_is_named_on_an_upright_phone():
    for name in asset("decks"):
        inside = deck_plan(name)
        for room in range(1, len(inside.rooms)):
            crowd = [Fighter(name="Marine", side=1, room=0, named=False) for _ in range(6)]
            inside.people = [Fighter(name="Mab", side=0, room=room, named=True), *crowd]
            assert lay_out(inside, Rect(0, 0, 390, 340), (72, 52)).people[0].named, (name, room)


@pytest.mark.parametrize(
    ("deed", "words"),
    [
        (Deed(Verb.ATTACK, person=0), "attack Master"),
        (Deed(Verb.WITHDRAW, "hold"), "withdraw to the hold"),
        (Deed(Verb.ENHANCE, "strength"), "enhance strength"),
        (Deed(Verb.AIM_TO_KILL), "aim to kill"),
    ],
)
def test_an_order_is_put_in_words(deed, words):
    inside = deck_plan("scout")
    inside.people = [Fighter(name="Master", side=0, room=0)]
    assert deed_in_words(inside, deed) == words


def test_buttons_give_the_orders_that_the_plan_gives(window):
    ui = window(boarding())
    prompt = ui.screen.prompt
    ui.click("Person 9", "Person 2", "Person 10", "stores")
    assert prompt.order() == "9 attack 2, 10 assault stores, resolve"
    ui.press("Backspace", "Backspace")
    ui.click("Pick 9", "Attack", "Attack 2", "Pick 10", "Assault", "Assault the stores")
    assert prompt.order() == "9 attack 2, 10 assault stores, resolve"
    assert "Lieutenant: attack Chief guard" in ui.words
    assert "attack 2" not in ui.words
    ui.press("2")  # Hold
    assert prompt.order() == "hold"


def test_the_forecast_follows_the_pointer_on_the_plan_and_drops_it_as_it_leaves(window):
    ui = window(boarding())
    ui.hover(ui.spot("stores").rect.center, "deck")
    assert "If you order: assault the stores" in ui.words
    ui.hover_pixel((0, 0))
    assert "If you order" not in ui.words
    assert not ui.screen.prompt.edited


def test_a_small_screen_keeps_the_plan_through_a_round_and_the_map_can_be_seen(window):
    ui = window(boarding(), SMALL)
    assert boards(ui) == ["deck"]
    ui.click("Show the map")
    assert boards(ui) == ["board"]
    ui.click("Show the deck plan")
    seen = []
    for _ in range(2):
        ui.press("Enter", settle=False)
        while ui.app.frame(0.5):
            seen += boards(ui)
    assert ui.screen.prompt.decision.kind == "action"
    assert boards(ui) == ["board"]
    assert seen == sorted(seen, reverse=True)  # the plan, and only then the map
    assert "deck" in seen


def test_a_plan_that_was_opened_on_a_small_screen_can_be_left(window):
    ui = window(game.Battle("prize", 1, players=["coast", "human"]), SMALL)
    ui.click("Drawer", "Deck plan")
    assert boards(ui) == ["deck"]
    ui.click("Show the map")
    assert boards(ui) == ["board"]
    assert "Show the deck plan" not in ui.buttons
    ui.press("F9")
    assert boards(ui) == ["deck"]
