"""The command that hosts a table."""

import sys
from pathlib import Path

from msgspec.structs import replace

from game.captains import GUEST, HUMAN
from game.cli.output import say, say_json, warn
from game.cli.playing import Flag, player_names
from game.content.catalogue import load_scenario
from game.errors import Refusal
from game.host.address import Address, usual_address
from game.host.places import LONGEST_CLOCK
from game.host.seat import TableSitting
from game.host.table import Table, resume_with_guests
from game.play.battle import Battle
from game.records.format import SUFFIX


def _battle(name: str, players: list[str], seed: int | None) -> Battle:
    if not name.lower().endswith(SUFFIX):
        scenario = load_scenario(name)
        return Battle(scenario, seed, players=players or [GUEST] * len(scenario.sides))
    if seed is not None:
        raise Refusal("A record keeps its own seed: leave out --seed.")
    return resume_with_guests(Path(name), players)


def _address(earlier: Address | None, bind: str | None, port: int | None, url: str | None) -> Address:
    """What is not given stays as it was when this was last hosted."""
    bind = "127.0.0.1" if bind == "localhost" else bind
    address = earlier or (Address(bind) if bind else usual_address())
    given = {key: value for key, value in {"bind": bind, "port": port, "url": url}.items() if value is not None}
    return replace(address, **given)


def _announce(links: dict[str, str], address: Address, json: bool, facts: dict[str, str]) -> None:
    if json:
        say_json({"links": links} | facts)
    else:
        for name, link in links.items():
            say(f"{name}: {link}")
        for name, fact in facts.items():
            say(f"{name.capitalize()}: {fact}")
        say(f"{address.reach_in_words()} Ctrl+C stops hosting.")
    sys.stdout.flush()


def host(
    name: str,
    /,
    *,
    players: str | None = None,
    bind: str | None = None,
    port: int | None = None,
    url: str | None = None,
    clock: int | None = None,
    seed: int | None = None,
    no_window: Flag = False,
    json: Flag = False,
) -> None:
    """Serve a battle to guests' browsers.

    Args:
        name: A built-in id, a scenario file or a .battle record.
        players: One for each side. The default is guest on every side, or a record's own seats.
        bind: The IP address to listen at. The default is this computer's on its network.
        port: The default is 7470, or a record's last one. 0 picks a free one.
        url: The public address of a proxy or a tunnel, for the links.
        clock: The seconds that each seat has for a turn. 0 is no limit.
        seed: Makes the dice repeat.
        no_window: Only serve.
        json: Print the links as one line of JSON.
    """
    if clock is not None and not 0 <= clock <= LONGEST_CLOCK:
        raise Refusal(f"--clock is 0 to {LONGEST_CLOCK} seconds.")
    if no_window and HUMAN in map(str.lower, player_names(players)):
        raise Refusal("With --no-window, nobody can play at this screen. Make that side a guest.")
    battle = _battle(name, player_names(players), seed)
    if no_window:
        battle.seat([GUEST if seat.name == HUMAN else seat for seat in battle.seats])
    table = Table(battle)
    if clock is not None:
        table.arrangements.clock = clock
    from game.window.desktop import prepare_to_draw
    from game.window.hosting.tables import Hosting
    from game.window.launch import open_table

    hosting = Hosting(table, _address(table.arrangements.address, bind, port, url))

    def announce() -> None:
        assert battle.recorder
        _announce(hosting.links(), hosting.server.address, json, {"record": str(battle.recorder.path)})

    try:
        if not no_window:
            open_table(hosting, announce)
            return
        prepare_to_draw()
        announce()
        notices = TableSitting(table, None)
        while True:
            warn(notices.notices())
            hosting.server.serve_for(1)
    except KeyboardInterrupt:
        return
    finally:
        hosting.server.close()
