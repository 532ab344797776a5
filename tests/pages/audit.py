"""These find what is wrong with a page as it stands, and name each fault in a sentence."""

from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

LAYOUT_SCRIPT = Path(__file__).with_suffix(".js").read_text()


def faults_of_layout(tab, touch):
    return tab.run(f"(touch) => {{ {LAYOUT_SCRIPT}\n return faultsOfLayout(touch); }}", touch)


def faults_of_access(tab):
    """Returns the violations that axe-core calls serious or critical."""
    if not tab.run("() => 'axe' in window"):
        tab.run(f"() => {{ {AXE_SCRIPT}\n }}")
    violations = tab.run(
        "async () => (await window.axe.run(document, {resultTypes: ['violations'], preload: false})).violations"
    )
    return [
        f"{violation['help']} ({violation['id']}): {node['html']}."
        for violation in violations
        for node in violation["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
