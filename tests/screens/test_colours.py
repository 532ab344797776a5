import pytest

from game.drawing.theme import theme


def luminance(colour):
    """As WCAG 2 defines it."""
    linear = [each / 3294.6 if each <= 10 else ((each / 255 + 0.055) / 1.055) ** 2.4 for each in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("name", ["dark", "light"])
def test_text_of_any_tone_can_be_read_on_any_fill(name):
    colours = theme(name)
    for tone in (colours.ink, colours.dim, colours.accent, colours.thrust, colours.danger, *colours.sides):
        for fill in (colours.ground, colours.panel, colours.raised, colours.chosen):
            darker, lighter = sorted(map(luminance, (tone, fill)))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (tone, fill)
