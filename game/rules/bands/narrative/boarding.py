"""Fights aboard, which share their rounds and their initiative order with the ships."""

from heapq import merge

from game.engine.board import Status
from game.engine.table import Procedure
from game.people.skills import STATION_OF
from game.rules.bands.narrative.board import NarrativeBoard, NarrativeTable
from game.rules.bands.narrative.classes import POSTS
from game.rules.bands.psionics import BandPsionics
from game.rules.boarding.combat import Site
from game.rules.boarding.interior import Fighter
from game.rules.boarding.parties import (
    castaways,
    end_boarding,
    fighters_from,
    land_party,
    people_as_they_stand,
    send_everyone_home,
    take_all_wounds_back,
    tell_of_boarders,
    victor_aboard,
)
from game.rules.boarding.rounds import PersonsTurn, begin_round


def call_the_roll(board: NarrativeBoard, index: int) -> None:
    """Everyone is at a station or in the fight. Note who is not at theirs, and which stations an enemy holds."""
    ship = board.ships[index]
    if not ship.people:
        return
    people = people_as_they_stand(board, index)
    fighters = fighters_from(board, index)
    at_home = ship.aboard.people if ship.aboard else []

    def is_there(number: int) -> bool:
        if (fighter := fighters.get(number)) is None:
            return people[number].able
        works = fighter.doing is None or fighter.gripping == fighter.station
        return fighter.able and works and any(each is fighter for each in at_home)

    holders = {post: [n for n, each in enumerate(people) if each.post == post] for post in POSTS.values()}
    ship.absent = []
    for number, member in enumerate(ship.design.crew):
        waiting = holders[POSTS[member.station]]
        if waiting and not is_there(waiting.pop(0)):
            ship.absent.append(number)
    deck = ship.aboard
    ship.overrun = [name for name, post in POSTS.items() if deck and deck.is_barred(ship.side, STATION_OF[post])]


def send_party(table: NarrativeTable, index: int, target: int, party: list[int], room: str) -> list[Fighter]:
    board = table.board
    board.ships[index].muster()
    board.ships[target].muster()
    landed = land_party(board, index, target, party, room, at_stations=True)
    call_the_roll(board, index)
    return landed


def board_ship(table: NarrativeTable, index: int, target: int) -> None:
    table.board.break_the_peace(index, target)
    party = send_party(table, index, target, table.board.boarding_party(index), "airlock")
    tell_of_boarders(table, index, target, len(party))


def share_the_slots(table: NarrativeTable, fights: list[int], ships: list[Procedure[NarrativeBoard]]) -> None:
    """Put the people's turns among the ships' own, by net successes. A ship wins a tie with a person."""
    board = table.board
    slots = [list(zip((board.ships[index].initiative for index in board.order), ships, strict=True))]
    for index in fights:
        turns = begin_round(table, index)
        slots.append([(_slot_of(board, turn), turn) for turn in turns])
    table.then(*(turn for _, turn in merge(*slots, key=lambda slot: -slot[0])))


def _slot_of(board: NarrativeBoard, turn: PersonsTurn) -> int:
    inside = board.ships[turn.ship].aboard
    assert inside
    return inside.people[turn.person].initiative or 0


def _take_in(table: NarrativeTable, index: int, boarders: list[Fighter], victor: int) -> None:
    """They are struck off their own ship's list, unless a fight elsewhere still goes by its numbers."""
    board = table.board
    for boarder in boarders:
        board.ships[index].take_in(boarder.with_their_kit(), free=boarder.side == victor)
    homes = sorted({each.home for each in boarders if each.home is not None and not fighters_from(board, each.home)})
    for home in homes:
        gone = {each.origin for each in boarders if each.home == home}
        board.ships[home].people = [each for n, each in enumerate(board.ships[home].people) if n not in gone]
    table.show(index, *homes)


def settle_fight(table: NarrativeTable, index: int) -> None:
    """At the end of a round."""
    board = table.board
    ship = board.ships[index]
    assert ship.aboard
    if not ship.fighting:
        ship.COMBAT.tend_the_dying(Site(table, index))
        staying = castaways(board, index)
        table.show(*send_everyone_home(board, index))
        _take_in(table, index, staying, ship.side)
        return
    homes = take_all_wounds_back(board, index)
    ship.aboard.weightless = ship.weightless
    victor = victor_aboard(ship) if ship.aboard.rounds else None
    table.show(*homes)
    if victor is not None:
        ship.COMBAT.tend_the_dying(Site(table, index))
        staying = castaways(board, index)
        end_boarding(table, index, taken=victor != ship.side)
        _take_in(table, index, staying, victor)
        if victor != ship.side:
            table.put_out(index, Status.CAPTURED, "is taken as a prize")


class NarrativePsionics(BandPsionics, tag="psionics"):
    def land(self, table: NarrativeTable, target: int, room: str) -> Fighter:
        """If this begins the fight, the crew are surprised."""
        enemy = table.board.ships[target]
        begins = enemy.aboard is None
        (psion,) = send_party(table, self.ship, target, [self.person], room)
        if begins and enemy.aboard:
            enemy.aboard.ambusher = psion.side
        return psion
