"""Scenarios and campaigns, spoiled as a careless editor might, are played or refused by name."""

import re
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import game
from game.campaign import staging, steward, voyage
from game.campaign.reading import load_campaign
from game.content.catalogue import built_in_scenarios

MANUAL = Path(__file__).parent.parent.parent / "docs" / "campaigns.md"
SMALL_CAMPAIGN = re.search(r"```toml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
SCENARIOS = [path.read_text("utf-8") for path in built_in_scenarios().values()]

PIECES = [r'"[^"\n]*"', r"-?\b\d[\d_.]*", r"\[[^\[\]\n]*\]", r"\{[^{}\n]*\}", r"\w+(?= =)", r".+\n"]
"""Texts, numbers, lists, tables, keys and lines."""
JUNK = ["", "0", "-1", "0.5", "nan", "9" * 30, '""', '"x"', "[]", "[{}]", "{}", "true", "1979-05-27"]


@st.composite
def mangled(draw, texts):
    """One of the texts, with a piece replaced by junk or by another piece of its kind."""
    text = draw(st.sampled_from(texts))
    pieces = list(re.finditer(draw(st.sampled_from(PIECES)), text)) or list(re.finditer(".+", text))
    old = draw(st.sampled_from(pieces))
    new = draw(st.sampled_from([piece[0] for piece in pieces]) | st.sampled_from(JUNK))
    return text[: old.start()] + new + text[old.end() :]


def is_used_or_refused(use, text, folder):
    path = folder / "own.toml"
    path.write_text(text, "utf-8")
    try:
        return use(path)
    except game.BadFile as refusal:
        return str(refusal).startswith(f"{path}: ")


def begin_scenario(path):
    battle = game.Battle(path, 1)
    return battle.decision or battle.result


def begin_campaign(path):
    run = voyage.set_out(load_campaign(path), 1)
    run.fight = staging.contract_fight(run, run.here.ahead[0])
    return steward.steps_on_offer(run) and staging.begin_battle(run, "captain")


@settings(max_examples=60)
@given(mangled(SCENARIOS))
def test_a_mangled_scenario_begins_or_is_refused(tmp_path_factory, text):
    assert is_used_or_refused(begin_scenario, text, tmp_path_factory.mktemp("scenario"))


@given(mangled([SMALL_CAMPAIGN]))
def test_a_mangled_campaign_begins_or_is_refused(tmp_path_factory, text):
    assert is_used_or_refused(begin_campaign, text, tmp_path_factory.mktemp("campaign"))
