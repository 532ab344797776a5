"""Checks that a screen fits every size of page, and has what a screen reader needs."""

import os

from tests.pages.audit import faults_of_access, faults_of_layout

SIZES = (360, 640), (390, 844), (844, 390), (768, 1024), (1366, 768), (683, 384), (195, 422)
"""Two phones, one sideways, a tablet and a laptop; and then the laptop and a phone at 200%."""
FEW_SIZES = (360, 640), (844, 390), (1366, 768)


def check_fit(visitor, name):
    """Every browser takes every size if SIDESLIP_EVERY_SIZE is set. The tab is left at the size that it had."""
    tab = visitor.tab
    before = tuple(tab.run("() => [innerWidth, innerHeight]"))
    faults = faults_of_access(tab)
    for width, height in SIZES if os.environ.get("SIDESLIP_EVERY_SIZE") else FEW_SIZES:
        visitor.resize((width, height))
        visitor.screenshot(f"{name}-{width}x{height}")
        faults += [f"at {width}x{height}: {fault}" for fault in faults_of_layout(tab, touch=True)]
    visitor.resize(before)
    assert not faults, "\n".join([name, *faults])
