import pytest
from pypdf import PdfReader

from game.school.lesson import built_in_lessons


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def test_the_key_has_the_figures_that_the_sheet_leaves_out(sideslip, tmp_path):
    sideslip("worksheet", "burning", "sheet.pdf")
    sheet, key = pages(tmp_path / "sheet.pdf")
    assert "3 burn 1 156 90 180 10 2,160 m" in key
    assert "3 burn 1" in sheet
    assert "2,160" not in sheet


@pytest.mark.parametrize("name", ["orbit", "bands"])
def test_a_teachers_own_lesson_prints(sideslip, tmp_path, name):
    (tmp_path / "mine.toml").write_bytes(built_in_lessons()[name].read_bytes())
    sideslip("print", "mine.toml", "sheet.pdf", "--paper", "letter")
    assert any("answers" in page for page in pages(tmp_path / "sheet.pdf")[1:])
