"""A battle of a run."""

from game.campaign.campaign import OWN
from game.campaign.saves import SavedRun
from game.campaign.staging import US, cost_of_surrender, in_berth
from game.screens.app import App
from game.screens.battle.onward import ways_to_look_back
from game.screens.battle.result import Onward, ResultPanel
from game.screens.battle.screen import BattleScreen

CAPTAINS_PACE = 12


class RunBattle(BattleScreen):
    """The player's own ship is theirs to fly. The rest of their side begin with their captains."""

    final = True

    def __init__(self, app: App, saved: SavedRun, left_to_the_captain: bool) -> None:
        is_new = not saved.battle_has_begun
        super().__init__(app, saved.battle())
        self.saved = saved
        assert saved.run.fight
        self.cost_of_surrender = cost_of_surrender(saved.run, saved.run.fight)
        self._aftermath: list[str] = []
        own = in_berth(self.battle.scenario, OWN)
        for index, ship in enumerate(self.battle.board.ships):
            if ship.side == US and (left_to_the_captain or (is_new and index != own)):
                self.sitting.delegation.hand_over(index)
        if left_to_the_captain:
            self.pace = CAPTAINS_PACE
            self.stage.tab = "Ships"

    def update(self, seconds: float) -> bool:
        if self.battle.result is None:
            self.saved.follow(self.battle)
        return super().update(seconds)

    def conclude(self) -> None:
        self._aftermath = self.saved.settle(self.battle)

    def make_result_panel(self) -> ResultPanel:
        carry_on = Onward("Carry on", lambda: self.app.close_from(self))
        ways = [carry_on, *ways_to_look_back(self.app, self.battle)]
        return ResultPanel(self.battle, ways, self._aftermath)
