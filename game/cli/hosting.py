"""The command that hosts a table or a class."""

import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.captains import GUEST, HUMAN
from game.cli.output import say, say_json, warn
from game.cli.playing import Flag, player_names, resumes_a_record
from game.content.catalogue import load_scenario
from game.errors import Refusal
from game.hosting.address import LOOPBACK, Address, news_of_a_move, usual_address
from game.hosting.networks import networks
from game.hosting.places import LONGEST_CLOCK
from game.hosting.resuming import resume_with_guests
from game.hosting.seat import TableSitting
from game.hosting.table import Table
from game.play.battle import Battle
from game.saving import Bulletin
from game.school.classes import SchoolClass


def _battle(name: str, players: list[str], seed: int | None) -> Battle:
    if resumes_a_record(name, seed):
        return resume_with_guests(Path(name), players)
    scenario = load_scenario(name)
    return Battle(scenario, seed, players=players or [GUEST] * len(scenario.sides))


def _table(name: str, players: list[str], seed: int | None, clock: int | None, no_window: bool) -> Table:
    if clock is not None and not 0 <= clock <= LONGEST_CLOCK:
        raise Refusal(f"--clock is 0 to {LONGEST_CLOCK} seconds.")
    if no_window and HUMAN in map(str.lower, players):
        raise Refusal("With --no-window, nobody can play at this screen. Make that side a guest.")
    battle = _battle(name, players, seed)
    if no_window:
        battle.seat([GUEST if seat.name == HUMAN else seat for seat in battle.seats])
    table = Table(battle)
    if clock is not None:
        table.arrangements.clock = clock
    return table


def _address(earlier: Address | None, bind: str | None, port: int | None, url: str | None) -> Address:
    """What is not given stays as it was when this was last hosted, but for an address that the computer has lost."""
    bind = LOOPBACK if bind == "localhost" else bind
    given = {key: value for key, value in {"bind": bind, "port": port, "url": url}.items() if value is not None}
    address = replace((earlier or Address(bind)) if bind else usual_address(earlier), **given)
    if address.port:
        warn(news_of_a_move(earlier, address))
    return address


def _announce(links: dict[str, str], address: Address, json: bool, facts: dict[str, str]) -> None:
    if json:
        say_json({"links": links} | facts)
    else:
        for name, text in (links | facts).items():
            say(f"{name}: {text}")
        if not address.url and (others := [str(each) for each in networks() if each.address != address.bind]):
            say(f"--bind can pick another of this computer's addresses: {', '.join(others)}.")
        say(f"{address.reach_in_words()} Ctrl+C stops hosting.")
    sys.stdout.flush()


def _serve_with_no_window(
    serve_for: Callable[[float], None], announce: Callable[[], None], notices: Callable[[], list[str]]
) -> None:
    from game.platforms.desktop.app import prepare_to_draw

    prepare_to_draw()
    bulletin = Bulletin(at_home=True)
    announce()
    while True:
        warn(notices() + bulletin.news())
        serve_for(1)


def _notices_of(table: Table) -> Callable[[], list[str]]:
    """Return what gives the notices of whichever battle is at the table, and names the record of each rematch."""
    sitting = TableSitting(table, None)

    def notices() -> list[str]:
        nonlocal sitting
        if sitting.battle is table.battle:
            return sitting.notices()
        sitting = TableSitting(table, None)
        assert table.battle.recorder
        return [f"A rematch has begun. Its record is {table.battle.recorder.path}"]

    return notices


def _host_a_table(table: Table, address: Address, no_window: bool, json: bool) -> None:
    from game.platforms.desktop.launch import open_host
    from game.platforms.server.tables import Hosting
    from game.screens.lobby.opening import HostsLobby

    with closing(Hosting(table, address)) as hosting:
        assert table.battle.recorder
        facts = {"record": str(table.battle.recorder.path)}
        announce = partial(_announce, hosting.links(), hosting.server.address, json, facts)
        if no_window:
            _serve_with_no_window(hosting.server.serve_for, announce, _notices_of(table))
        else:
            open_host(partial(HostsLobby, hosting=hosting), announce)


def _host_a_class(
    title: str | None, address_for: Callable[[Address | None], Address], no_window: bool, json: bool
) -> None:
    from game.platforms.desktop.launch import open_host
    from game.platforms.server.classes import ClassHosting, last_address
    from game.screens.classroom.classes import HostingTeacher

    school_class = SchoolClass.called(title)
    with closing(ClassHosting(school_class, address_for(last_address(school_class)))) as hosting:
        warn(hosting.room.troubles)
        facts = {"class": school_class.register.title, "code": school_class.register.code}
        announce = partial(_announce, hosting.links(), hosting.server.address, json, facts)
        if no_window:
            _serve_with_no_window(hosting.server.serve_for, announce, list)
        else:
            open_host(partial(HostingTeacher, hosting=hosting), announce)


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
    class_: str | None = None,
    no_window: Flag = False,
    json: Flag = False,
) -> None:
    """Serve a battle to guests' browsers, or the flight school to a class.

    Args:
        name: A built-in id, a scenario file, a .battle record, or school.
        players: One for each side. The default is guest on every side, or a record's own seats.
        bind: The IP address to listen at. The default is the last one used, or this computer's likeliest.
        port: The default is 7470, or a record's last one. 0 picks a free one.
        url: The public address of a proxy or a tunnel, for the links.
        clock: The seconds that each seat has for a turn. 0 is no limit.
        seed: Makes the dice repeat.
        class_: For school, the name of a class, new or old. The default is the last that was taught.
        no_window: Only serve.
        json: Print the links as one line of JSON.
    """
    address_for = partial(_address, bind=bind, port=port, url=url)
    with suppress(KeyboardInterrupt):
        if name.lower() == "school":
            if players or clock is not None or seed is not None:
                raise Refusal("--players, --clock and --seed are for a battle, and not for school.")
            _host_a_class(class_, address_for, no_window, json)
            return
        if class_ is not None:
            raise Refusal("--class goes with 'sideslip host school'.")
        table = _table(name, player_names(players), seed, clock, no_window)
        _host_a_table(table, address_for(table.arrangements.address), no_window, json)
