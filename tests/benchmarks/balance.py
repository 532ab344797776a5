"""How fair the scenarios are, and how strong the captains."""

import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean, median, stdev

import game
from game.captains.bands.lite import LiteOfficer
from game.captains.bands.officer import OfficersStaff
from game.captains.bands.search import Trials
from game.content.catalogue import built_in_scenarios, duel_of, load_scenario
from game.fleet.bouts import tally_of
from game.fleet.encounter import roll_encounter
from game.fleet.evening import Evening, Finding
from game.fleet.points import ratings
from game.fleet.skirmish import Skirmish
from game.rules import RULE_SETS
from game.rules.vector.orders import PlotOrder
from tests.benchmarks.fit_points import armed, random_force
from tests.benchmarks.naive import NAIVE
from tests.helpers import scenario, ship

OTHER_CLASSES = ("heavy-cruiser", "monitor", "picket")


def _initiative_and_victory(seed):
    """Whether the side that won initiative more often won the duel, or None if that does not apply."""
    battle, won, winner = game.Battle("duel", seed, players=["captain"] * 2), Counter(), None
    result = battle.play()
    for event in battle.history.events:
        if event.changes and event.changes.table:
            winner = event.changes.table.get("rolled_order", [winner])[-1]
        if event.kind == "move":
            won[winner] += 1
    return None if won[0] == won[1] or result.winner is None else (won[1] > won[0]) == result.winner


def duels():
    with ProcessPoolExecutor() as pool:
        for name in map(duel_of, RULE_SETS):
            report = game.simulate(name, 1000, executor=pool).report()
            print(f"  {name}: {report['wins']}, {report['draws']} draws, median {report['median_turns']:g} turns")
            for other in ("random", "cadet"):
                wins = sum(
                    game.simulate(name, 200, ["captain", other][:: 1 - 2 * seat], executor=pool).wins(seat)
                    for seat in (0, 1)
                )
                print(f"    captain beats {other} in {wins} of 400")
        luck = Counter(pool.map(_initiative_and_victory, range(1000), chunksize=50))
    print(f"  the side that won initiative more often wins {luck[True] / (luck[True] + luck[False]):.1%} of duels")


def _edge(setting, better, worse, battles, pool):
    """The better player's share of the decided battles, from both seats."""
    seats = [
        game.simulate(setting, battles // 2, [better, worse][:: 1 - 2 * seat], 7000 + 1000 * seat, pool)
        for seat in (0, 1)
    ]
    won, lost = (sum(odds.wins((seat + other) % 2) for seat, odds in enumerate(seats)) for other in (0, 1))
    return f"{won / (won + lost):.1%} of {won + lost}"


def _mirror(kind):
    sides = ship("A", (-16, 12), "NE", (4, -2), kind), ship("B", (16, -12), "SW", (-4, 2), kind)
    return scenario(*sides, boundary=36)


def _levels(settings, battles):
    with ProcessPoolExecutor() as pool:
        for name, setting in settings.items():
            captain = _edge(setting, "captain", "cadet", 400, pool)
            admiral = _edge(setting, "admiral", "captain", battles[name], pool)
            print(f"  {name}: captain over cadet {captain}; admiral over captain {admiral}", flush=True)


def levels():
    battles = {"duel": 400, "blind-duel": 200, "missile-duel": 200, "fleet-action": 100}
    mirror_battles = dict.fromkeys(OTHER_CLASSES, 600) | {"corsair": 200}
    settings = {name: load_scenario(name) for name in battles} | {kind: _mirror(kind) for kind in mirror_battles}
    _levels(settings, battles | mirror_battles)


def band_levels():
    battles = {"band-duel": 300, "lite-duel": 400, "command-duel": 100, "narrative-duel": 160}
    _levels({name: load_scenario(name) for name in battles}, battles)


class _LongSearch(OfficersStaff):
    """A hundred times the steps, with every trial played to its result."""

    def __init__(self):
        super().__init__(LiteOfficer)
        self.horizon = load_scenario("lite-duel").turn_limit

    def budget(self, board):
        return 100 * super().budget(board)


def _with_a_long_search(seed):
    """Whether it won, and by how much its orders beat the captain's in its own trials, all added up."""
    side = seed % 2
    battle = game.Battle("lite-duel", seed, players=["captain"] * 2, logged=False)
    gained = 0
    while battle.decision:
        if battle.decision.side == side:
            trials = Trials(_LongSearch(), battle.view(side))
            trials.run()
            order = trials.best()
            gained += trials.lead(order, trials.first).gain if order != trials.first else 0
        else:
            order = battle.computer_order()
        battle.act(order)
    return battle.result.winner == side, gained


def room():
    """How much room `lite-duel` leaves for skill."""
    with ProcessPoolExecutor() as pool:
        won, gained = zip(*pool.map(_with_a_long_search, range(7000, 7030)), strict=True)
    doubt = stdev(gained) / len(gained) ** 0.5
    print(f"  won {sum(won)} of {len(won)}; its orders gained {fmean(gained):.1%} ± {doubt:.1%} a battle")


def _fought(name, seed):
    battle = game.Battle(name, seed, players=["captain"] * len(load_scenario(name).sides))
    battle.play()
    accidents = (e for e in battle.history.events if (e.kind == "crash" and len(e.ships) == 1) or "boundary" in e.text)
    return battle.report()["winner"], len({event.ships[0] for event in accidents}), len(battle.board.ships)


def scenarios():
    with ProcessPoolExecutor() as pool:
        for name in built_in_scenarios():
            winners, lost, ships = zip(*pool.map(partial(_fought, name), range(7000, 7400), chunksize=20), strict=True)
            shares = ", ".join(f"{side} {winners.count(side) / 4:.0f}%" for side in load_scenario(name).side_names)
            print(
                f"  {name}: {shares}; undecided {winners.count(None) / 4:.1f}%; accidents {sum(lost) / sum(ships):.2%}",
                flush=True,
            )


def _first_side_wins(name, order, seed):
    battle = game.Battle(name, seed, players=["captain"] * 2, logged=False)
    while decision := battle.decision:
        battle.act(order if (decision.kind, decision.side) == ("aboard", 0) else battle.computer_order())
    return battle.result.winner == 0


def aboard():
    """The first side, with its captain in the fight aboard and with one order repeated."""
    with ProcessPoolExecutor() as pool:
        for name in ("prize", "lite-boarding", "narrative-boarding"):
            orders = "resolve", "assault bridge", "assault engineering"
            wins = {each: sum(pool.map(partial(_first_side_wins, name, each), range(9000, 9200))) for each in orders}
            print(f"  {name}:", ", ".join(f"{order} {count / 2:.0f}%" for order, count in wins.items()), flush=True)


def _fights():
    settings = {name: load_scenario(name) for name in built_in_scenarios()}
    return {
        name: each
        for name, each in settings.items()
        if each.rules == "vector" and len(each.sides) > 1 and name != "race"
    }


def _plots(setting, seed):
    """For each plot of a battle: whether the ship could have stopped dead, and whether it sideslipped."""
    battle = game.Battle(setting, seed, players=["captain"] * len(setting.sides), logged=False)
    plots = []
    while (order := battle.computer_order()) is not None:
        if isinstance(order, PlotOrder):
            q, r = battle.board.fleet.velocity_of(battle.decision.ship)
            plots.append((bool(battle.decision.options.rows_at((-q, -r))), "slip" in str(order)))
        battle.act(order)
    return plots, battle.board.turn


def momentum():
    with ProcessPoolExecutor() as pool:
        for name, setting in _fights().items():
            battles, turns = zip(*pool.map(partial(_plots, setting), range(7000, 7100), chunksize=10), strict=True)
            stops, slips = zip(*(plot for plots in battles for plot in plots), strict=True)
            print(
                f"  {name}: could stop {fmean(stops):.0%}, sideslips {fmean(slips):.0%}, {median(turns):g} turns",
                flush=True,
            )


def _named(naive):
    return f"{naive.__module__}:{naive.__name__}"


def naive():
    """Each naive player's wins on each side of each fight, beside the captain's own."""
    players = {"captain": "captain"} | {name: _named(each) for name, each in NAIVE.items()}
    with ProcessPoolExecutor() as pool:
        for name, setting in _fights().items():
            for side, side_name in enumerate(setting.side_names):
                shares = []
                for label, player in players.items():
                    seats = [player if each == side else "captain" for each in range(len(setting.sides))]
                    shares.append(f"{label} {game.simulate(setting, 50, seats, 7000, pool).wins(side) / 50:.0%}")
                print(f"  {name}, {side_name}: {', '.join(shares)}", flush=True)


def mirrors():
    """The naive players' share of wins in the duel, and in mirror matches of other classes."""
    kinds = ("privateer", "ships-boat", "patrol-cruiser", *OTHER_CLASSES)
    settings = {"duel": load_scenario("duel")} | {kind: _mirror(kind) for kind in kinds}
    with ProcessPoolExecutor() as pool:
        for name, setting in settings.items():
            edges = (f"{label} {_edge(setting, _named(each), 'captain', 400, pool)}" for label, each in NAIVE.items())
            print(f"  {name}, against the captain: {', '.join(edges)}", flush=True)
        for label in ("trade", "back off"):
            print(f"  duel, against the admiral: {label} {_edge('duel', _named(NAIVE[label]), 'admiral', 200, pool)}")


def _evened(skirmish, of_strangers):
    """Even a match up as the builder does. Return the finding, and Blue's wins in 100 battles that nothing has seen."""
    players = ["captain"] * 2
    evening = Evening(skirmish, ratings(skirmish.rules), players, of_strangers=of_strangers)
    while not evening.finding:
        evening.take(tally_of(evening.skirmish.scenario(), players, evening.seeds))
    return evening.finding, tally_of(evening.skirmish.scenario(), players, range(7000, 7100)).won


def _within(rules, label, evened):
    findings = Counter(finding for finding, _ in evened)
    shares = sorted(share for finding, share in evened if finding is not Finding.NONE_IS_EVEN)
    even = sum(35 <= share <= 65 for share in shares)
    words = f"{even} of {len(shares)} within 35-65%, {findings[Finding.ONLY_A_COPY]} by falling back on a copy:"
    print(f"  {rules}, {label}: {words}", *(f"{each:g}" for each in shares), flush=True)


def points(rule_sets=RULE_SETS, count=20):
    """Fleets that have been evened up, each pair over 100 more battles."""
    with ProcessPoolExecutor() as pool:
        for rules in rule_sets:
            rolled = [roll_encounter(rules, 7000 + n) for n in range(count)]
            _within(rules, f"{count} from Surprise me", list(pool.map(partial(_evened, of_strangers=True), rolled)))
            dice = random.Random(7000)
            pairs = [Skirmish(rules, [random_force(dice, armed(rules)) for _ in "ab"]) for _ in range(count)]
            evened = list(pool.map(partial(_evened, of_strangers=False), pairs))
            _within(rules, f"{count} random pairs after Even it up", evened)
