"""The command that hosts a table or a class."""

import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.captains import GUEST, HUMAN
from game.cli.options import Flag
from game.cli.output import say, say_json, warn
from game.cli.playing import resumes_a_record
from game.cli.seating import player_names
from game.content.catalogue import load_scenario
from game.errors import Refusal
from game.hosting.address import LOOPBACK, Address, news_of_a_move, usual_address
from game.hosting.class_venue import ClassVenue
from game.hosting.networks import networks
from game.hosting.places import LONGEST_CLOCK
from game.hosting.resuming import resume_with_guests
from game.hosting.table import HostedTable
from game.hosting.table_venue import TableVenue
from game.hosting.venue import Venue
from game.play.battle import Battle
from game.saving import Bulletin
from game.school.classes import SchoolClass


def _battle(name: str, players: list[str], seed: int | None) -> Battle:
    if resumes_a_record(name, seed):
        return resume_with_guests(Path(name), players)
    scenario = load_scenario(name)
    return Battle(scenario, seed, players=players or [GUEST] * len(scenario.sides))


def _table(name: str, players: list[str], seed: int | None, clock: int | None, no_window: bool) -> HostedTable:
    if clock is not None and not 0 <= clock <= LONGEST_CLOCK:
        raise Refusal(f"--clock is 0 to {LONGEST_CLOCK} seconds.")
    if no_window and HUMAN in map(str.lower, players):
        raise Refusal("With --no-window, nobody can play at this screen. Make that side a guest.")
    battle = _battle(name, players, seed)
    if no_window:
        battle.seat([GUEST if seat.name == HUMAN else seat for seat in battle.seats])
    table = HostedTable(battle)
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


def _announce(venue: Venue, address: Address, json: bool) -> None:
    if json:
        say_json({"links": venue.links()} | venue.facts())
    else:
        for name, text in (venue.links() | venue.facts()).items():
            say(f"{name}: {text}")
        if not address.url and (others := [str(each) for each in networks() if each.address != address.bind]):
            say(f"--bind can pick another of this computer's addresses: {', '.join(others)}.")
        say(f"{address.reach_in_words()} Ctrl+C stops hosting.")
    sys.stdout.flush()


def _serve_with_no_window(venue: Venue, serve_for: Callable[[float], None], announce: Callable[[], None]) -> None:
    from game.platforms.desktop.app import prepare_to_draw

    prepare_to_draw()
    bulletin = Bulletin(at_home=True)
    announce()
    while True:
        warn(venue.notices() + bulletin.news())
        serve_for(1)


def _host(venue: Venue, address: Address, no_window: bool, json: bool) -> None:
    from game.platforms.desktop.launch import open_host
    from game.platforms.server.hosting import Hosting

    with closing(Hosting(venue, address)) as hosting:
        announce = partial(_announce, venue, hosting.server.address, json)
        if no_window:
            _serve_with_no_window(venue, hosting.server.serve_for, announce)
        else:
            open_host(hosting, announce)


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
    with suppress(KeyboardInterrupt):
        if name.lower() == "school":
            if players or clock is not None or seed is not None:
                raise Refusal("--players, --clock and --seed are for a battle, and not for school.")
            venue: Venue = ClassVenue(SchoolClass.called(class_))
        elif class_ is None:
            venue = TableVenue(_table(name, player_names(players), seed, clock, no_window))
        else:
            raise Refusal("--class goes with 'sideslip host school'.")
        _host(venue, _address(venue.address, bind, port, url), no_window, json)
