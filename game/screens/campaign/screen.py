"""A run: the port, the strangers or the battle that is next, and beside that its ship."""

from collections.abc import Callable

from game.campaign import crew
from game.campaign.campaign import Campaign
from game.campaign.run import Stage
from game.campaign.saves import SavedRun
from game.engine.money import money
from game.engine.upkeep import Gauge
from game.people.character import Character
from game.people.person import Person
from game.screens.app import App, Screen
from game.screens.campaign.battle import RunBattle
from game.screens.campaign.briefing import Briefing
from game.screens.campaign.encounter import Meeting
from game.screens.campaign.ending import Ending
from game.screens.campaign.log import ShipsLog
from game.screens.campaign.port import Port, Visit
from game.screens.campaign.situation import Situation
from game.screens.dialogs import Help
from game.screens.hangar.ship_panel import ShipPanel, likeness, name_and_post
from game.ui.nodes import Node
from game.ui.parts import panes
from game.ui.room import Room
from game.ui.widgets import Child, button, column, meter, row, text
from game.words import listed, plural, sentence


def _fact(figure: str, caption: str, tip: str = "") -> Node:
    return column(text(figure, size=16, face="bold", tip=tip), text(caption, "dim"), gap=0)


class RunScreen(Screen):
    def __init__(self, app: App, saved: SavedRun, outset: Callable[[App, Campaign], Screen]) -> None:
        """`outset` makes the screen that starts another run."""
        super().__init__(app)
        self.saved = saved
        self.outset = outset
        self.run = saved.run
        self.visit = Visit(self.run.route[-1])
        self.panel = ShipPanel()
        self._stage = self.run.stage
        self._goes_to_the_battle = saved.battle_has_begun  # a run that was left in mid-battle opens there
        self.refresh()

    @property
    def occasion(self) -> object:
        return self.situation

    def refresh(self) -> None:
        run = self.run
        if self.visit.system != run.route[-1]:
            self.visit = Visit(run.route[-1])
        if self._stage is not run.stage:
            self._stage = run.stage
            self.number = next(self.app.screen_numbers)  # it is shown as a new screen, from its top
        self.panel.show(run.ship)
        self._hold = Gauge(run.tons_aboard, run.room)
        self._consort = run.consort.ship() if run.consort else None
        self.situation = self._situation()

    def _situation(self) -> Situation:
        app = self.app
        match self.run.stage:
            case Stage.PORT:
                return Port(app, self.saved, self.visit)
            case Stage.ENCOUNTER:
                return Meeting(app, self.saved)
            case Stage.BATTLE:
                return Briefing(app, self.saved)
        return Ending(app, self.saved, lambda: app.switch_to(self.outset(app, self.run.campaign)))

    def update(self, seconds: float) -> bool:
        if self._goes_to_the_battle:
            self._goes_to_the_battle = False
            self.app.open(RunBattle(self.app, self.saved, left_to_the_captain=False))
        return self.situation.update(seconds)

    def view(self, room: Room) -> Node:
        leave = button("Main menu", "Main menu", self.app.go_home, key="Esc", tip="The run is saved at every step.")
        foot = leave, self.situation.onward()
        main = self.situation.view(room)
        return panes(room, self.run.here.name, main, self._ship(), foot=foot, beside=self._facts(), width=310)

    def _facts(self) -> Node:
        run = self.run
        patience = f"Every {plural(run.campaign.patience, 'day')} in port make your enemies stronger for good."
        threat = f"threat is +{run.delay} so far" if run.delay else "before threat rises"
        return row(
            _fact(money(run.credits), "in hand", "Keep some back: a ship that is beaten must be ransomed."),
            _fact(f"Jump {run.here.jump} of {run.jumps}", f"{run.victories} of {run.battles} won"),
            _fact(f"{plural(run.days_to_spare, 'day')} to spare", threat, patience),
            gap=14,
            wrap=True,
        )

    def _ship(self) -> Child:
        run = self.run
        panel = self.panel
        theme = self.app.theme
        notes = [f"{plural(lot.tons, 'ton')} of {goods}" for goods, lot in run.cargo.items()]
        if wrecked := run.hold - self._hold.full:
            notes.append(f"The hold takes {wrecked:g} more once it is mended")
        if run.refits:
            notes.append(f"Refits: {listed([run.campaign.refits[each].title for each in run.refits], len(run.refits))}")
        return (
            likeness(theme, panel.ship, " when last logged" if run.stage is Stage.LOST else ""),
            button("Ship's log", "Ship's log", lambda: self.app.open(ShipsLog(self.app, self.saved)), key="F5"),
            text(f"{money(run.debt)} is owed, out of your next pay.", "danger") if run.debt else None,
            panel.condition(self._hold),
            column([text(sentence(note), "dim") for note in notes], gap=0) if notes else None,
            likeness(theme, self._consort, ". Your consort") if self._consort else None,
            panel.crew(self._show_sheet, self._training),
            panel.figures(),
            text(f"{run.campaign.title}, {run.difficulty}: day {run.day}", "dim"),
        )

    def _experience(self, person: Person) -> tuple[int, int | None]:
        """Return what someone has toward their next level, and what it takes if there is one."""
        return self.run.experience.get(person.name, 0), crew.experience_needed(Character.of(person))

    def _training(self, person: Person) -> Node:
        so_far, needed = self._experience(person)
        skill = f"{crew.skill_of(person.post).capitalize()} {crew.level_of(Character.of(person))}"
        return row(text(skill, "dim", grow=1), meter(so_far / needed, width=48) if needed else None)

    def _show_sheet(self, number: int) -> None:
        person = self.panel.people[number]
        so_far, needed = self._experience(person)
        topics = [
            ("Characteristics", person.characteristics_in_words()),
            ("Skills", person.skills_in_words()),
            ("Health", sentence(person.wounds_in_words())),
            ("Experience", f"{so_far} of {needed} toward the next level." if needed else "They gain no more levels."),
        ]
        self.app.open(Help(self.app, name_and_post(person), topics))
