"""Names in other scripts, on the canvas and in the print kit."""

import random

import pygame
import pytest

from game.content.catalogue import load_scenario
from game.drawing.canvas import Canvas
from game.drawing.fonts import missing_glyphs
from game.drawing.theme import theme
from game.drawing.typesetting import Typesetter, reads_right_to_left
from game.export.bitmaps.lettering import letter
from game.export.printing.kit import print_kit
from game.folders import ASSETS

NAMES = ["Đường", "Ωρίων", "Заря", "长城", "はやぶさ", "독도", "الصقر", "נשר", "विक्रांत", "არგო", "←↑→↓"]


@pytest.fixture
def canvas():
    return Canvas((400, 200), theme("dark"))


def lettered(text, size, face="regular"):
    return letter(text, face, size, (255, 255, 255), 1000, reads_right_to_left(text)).image


def ink(text, face="regular"):
    image = lettered(text, 20, face)
    return pygame.image.tobytes(image.subsurface(image.get_bounding_rect()), "RGBA")


def set_in_cells(text, width=0, wrap=False):
    """Each line as it is seen from the left, in a font whose every character is one cell wide."""
    typesetter = Typesetter("regular", lambda run: len(run.text))
    lines = [typesetter.runs(*line) for line in typesetter.broken(text, width, wrap)]
    return ["".join(run.text[::-1] if run.right_to_left else run.text for run in runs) for runs in lines]


@pytest.mark.parametrize("face", ["regular", "bold", "mono"])
@pytest.mark.parametrize("name", NAMES)
def test_no_letter_of_a_common_script_is_a_box(canvas, name, face):
    box = ink("\u0378", face)
    assert box not in [ink(each, face) for each in name]
    assert canvas.measure(f"{name} fires", face=face)[1] == canvas.measure("fires", face=face)[1]


@pytest.mark.parametrize("name", NAMES[:-1])
def test_bold_names_are_heavier(name):
    assert sum(ink(name, "bold")[3::4]) > 1.15 * sum(ink(name)[3::4])


@pytest.mark.parametrize("text", [*NAMES, "Match course, 1111 iiii AVATAR", "محمد fires at 长城"])
def test_text_is_painted_about_as_wide_as_it_is_measured(canvas, text):
    assert lettered(text, 50).width == pytest.approx(canvas.measure(text, 50)[0], rel=0.04)


def test_arabic_letters_join():
    def strokes(text):
        return len(pygame.mask.from_surface(lettered(text, 40)).connected_components())

    assert strokes("محمد") == 1
    assert strokes("م ح م د") == 4


def test_hebrew_is_drawn_from_the_right():
    image = lettered("לםם", 40)
    top = image.get_bounding_rect().top
    tallest = image.subsurface(0, top, image.width, 3).get_bounding_rect()  # only the first letter rises so high
    assert tallest.left > image.width * 0.6


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("אבג hits דהו: 12 damage.", "גבא hits והד: 12 damage."),
        ("Lost: אבג, דהו (3 left)", "Lost: גבא, והד (3 left)"),
        ("אבג דהו 2 fires", "2 והד גבא fires"),
        ("אבג, דהו 12.", ".12 והד ,גבא"),
    ],
)
def test_right_to_left_names_keep_their_places_in_a_sentence(text, seen):
    assert set_in_cells(text) == [seen]


def test_wrapping_and_cutting_follow_the_order_of_reading():
    assert set_in_cells("אבג דהו זחט", 7, wrap=True) == ["והד גבא", "טחז"]
    assert set_in_cells("אבגדהו", 4) == ["…גבא"]
    assert set_in_cells("东南西。北中", 3, wrap=True) == ["东南", "西。北", "中"]


def test_any_mixture_is_drawn_within_its_width(canvas):
    chance = random.Random(4)
    parts = [*NAMES, " ", " ", "12", ": ", "(", "\n", "\t", "\u200d", "\u2067", "\u202e", "\u0301", "\u0378", "\ud800"]
    for _ in range(150):
        text = "é→" + "".join(chance.choices(parts, k=chance.randrange(12)))
        width = chance.randrange(40, 200)
        for wrap in (False, True):
            assert canvas.text(text, (0, 0), width=width, wrap=wrap).w <= width + 2, ascii(text)


def test_the_fonts_have_every_character_that_the_game_writes():
    root = ASSETS.parent
    files = [*(root / "game").rglob("*.py"), *ASSETS.rglob("*.toml"), *(root / "scenarios").rglob("*.toml")]
    assert missing_glyphs(file.read_text(encoding="utf-8") for file in files) == []


def test_the_print_kit_holds_only_the_glyphs_that_it_uses(tmp_path):
    file = tmp_path / "wall.toml"
    file.write_text(
        'title = "长城长"\n'
        '[[sides]]\nname = "A"\nships = [{ name = "독도", class = "scout", position = [0, 4] }]\n'
        '[[sides]]\nname = "B"\nships = [{ name = "נשר", class = "scout", position = [0, -4] }]\n',
        encoding="utf-8",
    )
    pdf = print_kit(load_scenario(file), "a4")
    assert pdf.count(b"/Subtype /Form") == len(set("长城독도נשר"))
    assert len(pdf) < 150_000
