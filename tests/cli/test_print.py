"""The kit for a real table."""

import pytest
from pypdf import PdfReader

from game.rules import RULE_SETS

PIRATES = """
title = "Pirates"
rules = "cepheus"

[[sides]]
name = "Players"

[[sides.ships]]
name = "Marigold"
class = "frontier-trader"
crew = [
    { name = "Ada", post = "gunner", upp = "7C7777", skills = { combat = 2 }, weapon = "shotgun" },
    { name = "Bo", post = "pilot", upp = "747777", skills = { piloting = 3 } },
]

[[sides]]
name = "Pirates"
ships = [{ name = "Shrike", class = "raider" }]
"""


def share_filled(page):
    """How far down the page its lowest words are."""
    heights = []
    page.extract_text(visitor_text=lambda text, matrix, *_: heights.append(matrix[5]) if text.strip() else None)
    return 1 - min(heights) / page.mediabox.height


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


@pytest.mark.parametrize(
    ("name", "paper", "size"), [("fleet-action", "a4", b"595.2756 841.8898"), ("band-duel", "Letter", b"612 792")]
)
def test_print_makes_a_pdf_on_either_paper(sideslip, tmp_path, name, paper, size):
    sideslip("print", name, "kit.pdf", "--paper", paper)
    pdf = (tmp_path / "kit.pdf").read_bytes()
    assert pdf.count(b"/MediaBox [ 0 0 " + size) >= 4
    assert "must end in .pdf" in sideslip("print", name, "kit.toml", fails=True)


def test_printed_hexes_are_15_mm_apart(sideslip, tmp_path):
    sideslip("print", "duel", "kit.pdf")
    heights = {}

    def note(text, matrix, *_):
        heights[text.strip()] = matrix[5] * 25.4 / 72

    PdfReader(tmp_path / "kit.pdf").pages[-2].extract_text(visitor_text=note)
    q, r = map(int, next(text for text in heights if ", " in text).split(", "))
    assert heights[f"{q}, {r}"] - heights[f"{q}, {r + 10}"] == pytest.approx(150, abs=0.01)


def test_each_side_has_its_own_pages_and_each_character_a_card(sideslip, tmp_path):
    (tmp_path / "pirates.toml").write_text(PIRATES)
    sideslip("print", "pirates.toml", "kit.pdf")
    pages = pages_of(tmp_path / "kit.pdf")
    assert not [page for page in pages if "Frontier trader, Players" in page and "Raider, Pirates" in page]
    bo, ada = " ".join(pages).split("2. Shrike")[0].split("Ada: gunner aboard Marigold")
    assert "Evade 2D6 +2, for 8+ (+3 piloting, −1 Dex)" in bo
    assert all(f"{action} 2D6 +2, opposed" in bo for action in ("Pursue", "Break pursuit", "Ram", "Undock"))
    assert "Shotgun 2D6 +4 2D6 +2 4D6 + Effect" in ada  # Combat 2 and Dex 12, and −2 at Short range
    assert all(band in " ".join(pages[-2:]) for band in ("Adjacent", "Very long", "Distant"))
    assert all(rule in "".join(pages) for rule in ("Docking", "Boarding", "Repair"))
    for_a_boarding = [
        "Deck plan: Marigold",
        "Hold Heavy cover. Large",
        "10 × security, marine 2D6 +0 Accelerator rifle",
        "Marine 9",
        "4 or less Nobody 5 to 8 One, at random 2D6 2D6 × 10 rads 9 to 10 One, at random 4D6",
        "−6 or less −5 to −1 0 1 to 5 6 or more Each hits on 2D6 (−2 if dodged) 11+ 10+ 8+ 7+ 6+",
    ]
    assert [each for each in for_a_boarding if each not in " ".join(pages)] == []


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_rule_set_has_boxes_for_damage_and_rules_for_repair(sideslip, tmp_path, rules):
    sideslip("print", RULE_SETS[rules].duel, "kit.pdf")
    pages = pages_of(tmp_path / "kit.pdf")
    assert " ".join(pages).count("Cross off the points taken") >= 2
    assert "Each day" in "".join(pages)
    for page, words in zip(PdfReader(tmp_path / "kit.pdf").pages, pages, strict=True):
        assert "Copy this one" in words or share_filled(page) > 1 / 3


@pytest.mark.parametrize(
    ("name", "figures"),
    [
        (
            "duel",
            ["Out at 1,600, destroyed at 3,600", "penetration 90, ranges 6, 12 and 24", "60 bow, 35 side, 20 stern"],
        ),
        ("lite-boarding", ["Deck plan: Fair Bargain", "Marines and crew aboard Retainer", "Agility: 0 of 2 left"]),
        ("narrative-boarding", ["6 × marine Minion Carbine", "Critical Injury", "Wounds: 18 of 18 left"]),
        (
            "band-duel",
            [
                "Salvo of ____",
                "400 tons",
                "Mount 4: 3 of 3 hits left triple beam laser",
                "Smart missiles: 360 of 360 left, at 5 a box",
            ],
        ),
    ],
)
def test_paper_has_the_figures_that_a_table_needs(sideslip, tmp_path, name, figures):
    sideslip("print", name, "kit.pdf")
    text = " ".join(pages_of(tmp_path / "kit.pdf"))
    assert [each for each in figures if each not in text] == []
