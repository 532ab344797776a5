"""A boarding fought out person by person. A turn of 1,000 seconds has room for the whole fight."""

from game.people.psi import Power
from game.rules.bands.cepheus.board import CepheusBoard, CepheusTable
from game.rules.bands.cepheus.damage import Blow, ResolveHits, check_ship, hit, land
from game.rules.bands.cepheus.sheet import DESTROYED
from game.rules.bands.psionics import BandPsionics
from game.rules.boarding.combat import Site
from game.rules.boarding.interior import Fighter
from game.rules.boarding.parties import Storming, land_party, tell_of_boarders
from game.rules.boarding.waking import let_sleepers_wake

ROUND_SECONDS = 6
PERSONAL_SCALE = 50  # points of damage to a person, for each to a ship
_SYSTEMS = {"power": "power plant", "drive": "m-drive", "sensors": "sensors"}


def storm(table: CepheusTable, index: int, target: int, party: list[int]) -> None:
    land_party(table.board, index, target, party)
    tell_of_boarders(table, index, target, len(party))
    CepheusStorming(index, target).begin(table)


class CepheusStorming(Storming, tag="storming"):
    def end_the_round(self, table: CepheusTable) -> None:
        site = Site(table, self.target)
        self._count_wreckage(table)
        let_sleepers_wake(site, site.inside.people, site.inside.rounds, ROUND_SECONDS)

    def _count_wreckage(self, table: CepheusTable) -> None:
        """Each full 50 points on a part is one hit on it."""
        ship = table.board.ships[self.target]
        assert ship.aboard
        for part, damage in ship.aboard.wreckage.items():
            hits, ship.aboard.wreckage[part] = divmod(damage, PERSONAL_SCALE)
            for _ in range(hits):
                mounts = [number for number, taken in enumerate(ship.mount_hits) if taken < DESTROYED]
                if part in _SYSTEMS:
                    hit(table, self.target, _SYSTEMS[part])
                elif mounts:
                    is_a_bay = ship.design.each_mount[mounts[0]].kind == "bay"
                    hit(table, self.target, "bay" if is_a_bay else "turret", mounts[0])

    def conclude(self, table: CepheusTable, taken: bool) -> None:
        land(table, Blow(self.ship, self.target, 0, captures=taken))
        check_ship(table, self.ship)


class CepheusPsionics(BandPsionics, tag="psionics"):
    def sensing_helps(self, board: CepheusBoard) -> bool:
        """An abstract boarding has no surprise, but a teleport always begins a fight aboard."""
        friends = (ship for ship in board.ships if ship.side == board.ships[self.ship].side)
        return board.personal_boarding or any(each.knows(Power.TELEPORT) for ship in friends for each in ship.crew)

    def land(self, table: CepheusTable, target: int, room: str) -> Fighter:
        (psion,) = land_party(table.board, self.ship, target, [self.person], room)
        table.then(ResolveHits())
        CepheusStorming(self.ship, target).begin(table)
        return psion

    def count_casualties(self, table: CepheusTable, target: int) -> None:
        super().count_casualties(table, target)
        check_ship(table, target)
