"""What a ship has fired still arrives after it has fallen."""

import pytest

from game.engine.board import Status
from game.rules.bands.cepheus.board import Salvo
from game.rules.bands.command.board import Slug, Torpedo
from game.rules.vector.missiles import Missile
from tests.helpers import scenario, scripted, ship, texts


def after_a_parting_shot(rules, fate, **options):
    """Red has something on its way to Blue, a turn or more off, and is then put out of the fight."""
    if rules == "vector":
        battle = scripted(
            scenario(ship("A", (0, 0), kind="scout"), ship("B", (0, -30)), **options), 1, 1, 6, 6, spare=4
        )
        battle.board.missiles.append(Missile(1, 0, (0, -12), (0, -12), (0, -12)))
    else:
        kind = "courier" if rules == "cepheus" else "skiff"
        ships = {"name": "A", "class": kind}, {"name": "B", "class": kind}
        battle = scripted(scenario(*ships, rules=rules, aggressor="Blue", **options), spare=4)
        if rules == "cepheus":
            battle.board.salvos.append(Salvo(1, 0, "nuclear", 3, 2, 1, 3))
        else:
            battle.board.torpedoes.append(Torpedo(1, 0, 1, 6, 1))
    battle.board.ships[1].status = fate
    return battle


def played_out(battle):
    while battle.decision:
        battle.act(battle.decision.options[0])
    return [each for each in battle.history.events if each.kind == "missile"]


@pytest.mark.parametrize("rules", ["command", "cepheus", "vector"])
def test_the_battle_goes_on_until_the_last_shots_have_arrived(rules):
    battle = after_a_parting_shot(rules, Status.DESTROYED)
    strikes = played_out(battle)
    assert strikes
    assert strikes[0].turn > 1
    assert battle.board.ships[0].health < 1


@pytest.mark.parametrize("rules", ["command", "cepheus", "vector"])
@pytest.mark.parametrize(("fate", "options"), [(Status.SURRENDERED, {}), (Status.DESTROYED, {"turn_limit": 1})])
def test_a_surrender_or_the_turn_limit_ends_it_at_once(rules, fate, options):
    battle = after_a_parting_shot(rules, fate, **options)
    assert not played_out(battle)
    assert (battle.result.winner, battle.board.turn) == (0, 1)


def test_a_railgun_hit_arrives_too():
    battle = after_a_parting_shot("command", Status.DESTROYED)
    battle.board.torpedoes = []
    battle.board.slugs.append(Slug(1, 0, 0, 1))
    played_out(battle)
    assert "The railgun does 12 to A." in texts(battle.history.events)


def test_a_survivor_can_stop_a_torpedo_and_no_objective_runs_out_meanwhile():
    sides = [
        {
            "name": "Blue",
            "ships": [{"name": "A", "class": "frigate"}],
            "objectives": [{"kind": "escape", "by_turn": 2}],
        },
        {"name": "Red", "ships": [{"name": "B", "class": "skiff"}]},
    ]
    battle = scripted(scenario(sides=sides, rules="command", aggressor="Blue"), spare=4)
    battle.board.torpedoes.append(Torpedo(1, 0, 2, 1, 1))
    battle.board.ships[1].status = Status.DESTROYED
    while battle.decision:
        battle.act("defensive fire" if "defensive fire" in battle.decision.options else "end round")
    assert (battle.result.winner, battle.board.turn, battle.board.ships[0].health) == (0, 3, 1)
