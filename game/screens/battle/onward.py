"""The ways on from a battle that has ended."""

from functools import partial

from game.captains import next_level
from game.content.catalogue import next_on_the_path
from game.fleet.keeping import survivors
from game.play.battle import Battle
from game.play.match import Players
from game.screens.app import App
from game.screens.battle.keeping import KeepShips
from game.screens.battle.result import Onward
from game.screens.replay.review import ReviewScreen
from game.screens.replay.screen import Replay
from game.screens.sharing import SAVE_TO_SEND, hand_out_file, share
from game.sharing.parcels import replay_parcel


def _start_again(app: App, battle: Battle, players: Players) -> None:
    app.start(battle.again(players))


def _challenges(app: App, battle: Battle) -> list[Onward]:
    ways = []
    if following := next_on_the_path(battle.scenario):
        path, scenario = following
        ways.append(Onward(f"Next: {scenario.title}", partial(app.open_file, path), "The next battle on the path."))
    players = [next_level(name, battle.rules.name) for name in battle.player_names]
    if better := [new for new, old in zip(players, battle.player_names, strict=True) if new != old]:
        ways.append(Onward(f"Again, against the {better[0]}", partial(_start_again, app, battle, players)))
    return ways


def ways_to_look_back(app: App, battle: Battle, side: int | None = None) -> list[Onward]:
    """Return the review, the replay and Share, if the battle has a record."""
    if battle.recorder is None:
        return []
    record = battle.recorder.as_record()
    about = "Who was winning when, and what you might have done better."
    ways = [
        Onward("Review", lambda: app.open(ReviewScreen(app, record, side)), about),
        Onward("Replay", lambda: app.open(Replay(app, record))),
    ]
    if app.at_home:
        ways.append(Onward("Share", partial(share, app, partial(replay_parcel, record)), "Let someone else watch it."))
    return ways


def ways_on(app: App, battle: Battle) -> list[Onward]:
    """After a lone person's win, a new challenge comes first. After a loss, the review does."""
    won = battle.result and battle.people == [battle.result.winner]
    ways = _challenges(app, battle) if won else []
    rematch = partial(_start_again, app, battle, battle.seats)
    looking_back = ways_to_look_back(app, battle)
    ways += [*looking_back[:1], Onward("Rematch", rematch, "The same battle, with fresh dice."), *looking_back[1:]]
    if app.site and battle.by_file and battle.recorder:
        save = partial(hand_out_file, app, battle.recorder.path)
        ways.insert(0, Onward(SAVE_TO_SEND, save, "Let the other side see how it ended."))
    if survivors(battle.board):
        about = "Put the survivors in your hangar, as they are now."
        ways.append(Onward("Keep these ships", lambda: app.open(KeepShips(app, battle)), about))
    return [*ways, Onward("Main menu", app.go_home)]
