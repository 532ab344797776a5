"""Salvos arrive in their launcher's place in the order, and all of those at one target are one attack."""

from collections.abc import Sequence

from game.engine import events
from game.engine.checks import Check
from game.rules.bands.cepheus.board import CepheusBoard, CepheusTable, Salvo
from game.rules.bands.cepheus.damage import Blow, land, tell_harm
from game.rules.bands.cepheus.gunnery import missile_check
from game.rules.bands.cepheus.orders import Reaction
from game.rules.bands.cepheus.reactions import Threat, has_screen, point_defence, raise_screens, react
from game.rules.bands.cepheus.weapons import MISSILE_DICE, MISSILE_ENDURANCE, blows
from game.words import plural


def due(board: CepheusBoard, owner: int) -> list[Salvo]:
    return [salvo for salvo in board.salvos if salvo.owner == owner and salvo.arrives <= board.turn]


class Arrival(Threat, tag="arrival"):
    def _salvos(self, board: CepheusBoard) -> list[Salvo]:
        """The salvos that arrive, the deadliest first, as point defence takes them."""
        ours = [salvo for salvo in due(board, self.ship) if salvo.target == self.target]
        ours.sort(key=lambda salvo: (-MISSILE_DICE[salvo.kind], salvo.needs))
        return ours

    def answers(self, board: CepheusBoard) -> list[Reaction]:
        kinds = [salvo.kind for salvo in due(board, self.ship) if salvo.target == self.target]
        if not kinds:
            return []
        if "nuclear" in kinds and has_screen(board.ships[self.target], "nuclear damper"):
            return [Reaction.SCREENS, Reaction.POINT_DEFENCE, Reaction.DODGE]
        return [Reaction.POINT_DEFENCE, Reaction.DODGE]

    def describe(self, board: CepheusBoard) -> str:
        return self._wave(board, sum(salvo.count for salvo in self._salvos(board)))

    def _wave(self, board: CepheusBoard, count: int) -> str:
        return f"{plural(count, 'missile')} from {board.ships[self.ship].name}"

    def strike(self, table: CepheusTable, reactions: Sequence[Reaction]) -> None:
        board = table.board
        salvos = self._salvos(board)
        if salvos and board.ships[self.target].fighting:
            count = sum(salvo.count for salvo in salvos)
            if table.logged:
                text = f"{board.ships[self.target].name} faces {self._wave(board, count)}."
                table.tell(events.Action(text), self.target)
            kills = point_defence(table, self.target, count, "missile") if Reaction.POINT_DEFENCE in reactions else 0
            dodged = (
                Reaction.DODGE in reactions
                and kills < count
                and react(table, self.target, Reaction.DODGE, "dodges", "fails to dodge")
            )
            screened = raise_screens(table, self.target) if Reaction.SCREENS in reactions and kills < count else 0
            for salvo in salvos:
                shot_down = min(salvo.count, kills)
                salvo.count -= shot_down
                kills -= shot_down
                if salvo.count:
                    self._attack(table, salvo, dodged, screened if salvo.kind == "nuclear" else 0)
        for salvo in salvos:
            salvo.arrives = board.turn + 1
            if salvo.kind != "smart" or salvo.arrives > salvo.launched + MISSILE_ENDURANCE:
                salvo.count = 0
        board.salvos = [salvo for salvo in board.salvos if salvo.count and board.ships[salvo.target].fighting]

    def _roll_to_hit(self, table: CepheusTable, salvo: Salvo, to_hit: Check) -> int:
        if not table.logged:
            return table.successes(self.ship, to_hit, salvo.count)
        target = table.board.ships[self.target]
        hits = 0
        for _ in table.in_a_run(range(salvo.count)):
            roll = table.attempt(self.ship, to_hit)
            hits += roll.success
            text = f"A {salvo.kind} missile {'hits' if roll.success else 'misses'} {target.name}."
            table.tell(events.Missile(text, roll), self.ship, self.target)
        return hits

    def _attack(self, table: CepheusTable, salvo: Salvo, dodged: bool, screened: int) -> None:
        target = table.board.ships[self.target]
        hits = self._roll_to_hit(table, salvo, missile_check(target, salvo.needs, dodged))
        salvo.count -= hits
        for missiles in table.in_a_run(blows(hits, table.board.strict)):
            roll = table.roll(
                self.ship,
                MISSILE_DICE[salvo.kind] * missiles,
                "damage",
                {"screens": -screened, "armour": -target.armour},
            )
            tell_harm(table, self.ship, self.target, roll)
            radiation = -target.armour if salvo.kind == "nuclear" and not screened else None
            land(table, Blow(self.ship, self.target, roll.total, radiation=radiation))
