"""A battle that comes back by mail is checked whole, and opens however the mailer has treated it."""

import json
import os
import random
import shutil

import pytest

import game
from game.cli import main
from game.platforms.desktop.launch import open_file
from game.play.arrival import TELLING_DICE
from game.play.sitting import Sitting
from game.records import library
from game.records.reading import read_record
from game.rules import RULE_SETS
from tests.helpers import Tray, texts


class Post:
    """Two computers, and the one file that goes between them."""

    def __init__(self, folder, monkeypatch):
        self.folder = folder
        self.monkeypatch = monkeypatch
        self.path = folder / "m.battle"

    def go_to(self, side):
        self.monkeypatch.setenv("SIDESLIP_HOME", str(self.folder / f"computer {side}"))

    def open(self, side):
        self.go_to(side)
        return game.Battle.resume(self.path)

    def take_a_go(self, side):
        battle = self.open(side)
        while battle.decision.side == side:
            battle.act(battle.decision.options[0])
        return battle

    def lines(self):
        return [json.loads(line) for line in self.path.read_text("utf-8").splitlines()]

    def write(self, lines):
        self.path.write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")

    def check_is_refused(self, side, cause, capsys):
        with pytest.raises(game.BadFile, match=cause):
            self.open(side)
        with pytest.raises(SystemExit, match="2"):
            main(["check", str(self.path)])
        assert "m.battle" in capsys.readouterr().err


@pytest.fixture
def post(tmp_path, monkeypatch):
    """It is turn 3 or later, and side 1 has just ended a turn. The private dice are enough to tell the battle by."""
    post = Post(tmp_path, monkeypatch)
    post.go_to(0)
    battle = game.Battle("duel", 2, players=["human", "friend"])
    battle.record(post.path)
    while True:
        side = battle.decision.side
        post.sent = len(battle.history.steps)
        dice = sum(len(step.dice) for step in battle.history.steps[2:])
        battle = post.take_a_go(side)
        if side == 1 and dice >= TELLING_DICE and battle.board.turn >= 3 and battle.history.last_snapshot >= post.sent:
            return post


def last_snapshot(lines):
    return next(line["snapshot"] for line in reversed(lines) if "snapshot" in line)


def test_an_honest_reply_opens_with_nothing_to_say(post, capsys):
    main(["check", str(post.path), "--json"])
    summary = json.loads(capsys.readouterr().out)
    assert (summary["rerun"], summary["warnings"]) == ("the same", [])
    assert post.open(0).notices == []


@pytest.mark.parametrize("computer", [0, "of a stranger"])
def test_damage_that_is_written_into_the_last_snapshot_is_refused(post, capsys, computer):
    lines = post.lines()
    last_snapshot(lines)["board"]["ships"][0]["damage"][0] = 1500
    post.write(lines)
    post.check_is_refused(computer, "leaves the ships in another state", capsys)


def test_damage_that_is_written_into_a_new_event_is_refused(post, capsys):
    battle = post.open(0)
    battle.act("standing seize never")
    lines = post.lines()
    lines[-1]["events"][-1]["changes"]["ships"]["0"]["damage"] = [1500] * len(battle.board.ships[0].damage)
    post.write(lines)
    post.check_is_refused(1, "leaves the ships in another state", capsys)


def test_a_die_that_shows_seven_is_refused(post, capsys):
    battle = game.Battle("duel", players=["human", "friend"], dice=Tray(7, 1, 2, 3, spare=4))
    post.path = battle.record(post.folder / "loaded m.battle").path
    post.check_is_refused(0, "step 2, 'begin', has another outcome", capsys)


def leaves_of(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, dict | list):
            yield from leaves_of(value)
        elif isinstance(value, int | float | str):
            yield data, key


def test_no_edit_to_what_was_sent_before_is_let_through(post):
    dice = random.Random(1)
    whole = post.path.read_bytes()
    for number in [0] * 20 + [dice.randrange(1, post.sent + 1) for _ in range(40)]:
        lines = post.lines()
        holder, key = dice.choice(list(leaves_of(lines[number])))
        value = holder[key]
        holder[key] = (not value) if isinstance(value, bool) else value + type(value)(1)
        post.write(lines)
        with pytest.raises(game.BadFile):
            post.open(0)
        post.path.write_bytes(whole)


@pytest.mark.parametrize(
    "change",
    [
        {"title": "Mine"},
        {"id": "0" * 16},
        {"id": "0" * 16, "players": ["human", "human"]},
        {"players": ["human", "human"]},
        {"revision": 1},
        {"revision": 99},
        {"rules_from": 9},
    ],
    ids=str,
)
def test_the_first_line_cannot_be_changed_to_turn_the_checks_off(post, capsys, change):
    first, *rest = post.lines()
    post.write([first | change, *rest])
    post.check_is_refused(0, "its first line", capsys)


def test_new_words_are_not_trusted_and_the_file_still_goes_back_whole(post):
    lines = post.lines()
    event = next(event for event in lines[-1]["events"] if event.get("text"))
    true_words, event["text"] = event["text"], "Vigilant blows up."
    post.write(lines)
    battle = post.open(0)
    assert f"Line {len(lines)} of the record has the right outcome" in battle.notices[0]
    assert true_words in texts(battle.history.events)
    assert "Vigilant blows up." not in texts(battle.history.events)


def test_a_change_of_seats_is_told(post):
    post.write([*post.lines(), {"line": "seats", "players": ["cadet", "friend"], "real_dice": [1]}])
    assert post.open(0).notices == [
        "The seats have been changed: Blue is played by 'cadet' and Red is played by 'friend'.",
        "Dice have been typed in for Red.",
    ]


def test_real_dice_that_were_turned_off_again_are_told(post):
    post.take_a_go(0)
    battle = post.open(1)
    battle.real_dice = [1]
    battle.act("standing seize never")
    battle.real_dice = []
    assert post.open(0).notices == ["Dice have been typed in for Red."]


def test_real_dice_on_both_sides_never_ask_for_the_file_to_be_sent_in_mid_roll(tmp_path):
    battle = game.Battle("duel", players=["human", "friend"], real_dice=[0, 1])
    battle.record(tmp_path / "m.battle")
    sitting = Sitting(battle)
    rollers = set()
    while battle.dice_wanted:
        rollers.add(battle.decision.side)
        assert sitting.hand_over is None
        sitting.give("roll", sitting.ask())
    assert (rollers, sitting.hand_over) == ({0, 1}, battle.decision.side)


def test_only_its_own_computer_hands_a_ship_to_its_captain(post):
    post.open(0).delegation.hand_over(0)
    post.take_a_go(0)
    assert b"handed_over" not in post.path.read_bytes()
    post.write([*post.lines(), {"line": "seats", "players": ["human", "friend"], "handed_over": {"1": None}}])
    assert post.open(1).delegation.leaders == {}
    assert post.open(0).delegation.leaders == {0: None}


def test_an_edit_in_the_readers_name_is_news_and_cannot_be_undone(post):
    battle = post.open(1)
    assert battle.decision.side == 0
    battle.act("referee damage 1 hull 300")
    battle = post.open(0)
    assert "300" in texts(Sitting(battle).news(), "referee")[0]
    with pytest.raises(game.IllegalOrder, match="was in the file"):
        battle.undo()


def test_a_set_up_that_is_not_the_scenarios_is_told(post):
    post.path = game.Battle("duel", 2, players=["human", "friend"]).record(post.folder / "new.battle").path
    lines = post.lines()
    lines[1]["snapshot"]["board"]["ships"][1]["damage"][0] = 1500
    post.write(lines[:2])
    assert "do not begin as" in post.open(0).notices[0]


def test_trying_a_copy_alone_spoils_neither_it_nor_the_battle_by_file(post):
    post.go_to(0)
    trial = shutil.copy(post.path, post.folder / "trial.battle")
    game.Battle.resume(trial, ["human", "captain"]).act("standing seize never")
    post.take_a_go(0)
    post.take_a_go(1)
    assert post.open(0).notices == []
    assert "is a branch" in game.Battle.resume(trial).notices[0]


def test_a_finished_battle_is_checked_before_the_window_shows_it(post):
    post.take_a_go(0)
    post.open(1).act("surrender")
    lines = post.lines()
    last_snapshot(lines)["board"]["result"]["winner"] = 1
    post.write(lines)
    post.go_to(0)
    with pytest.raises(game.BadFile, match="another state"):
        open_file(post.path)


def test_a_look_at_an_older_copy_does_not_spoil_the_reply_to_a_later_one(post):
    older = post.path.read_bytes()
    post.take_a_go(0)
    later = post.path.read_bytes()
    post.path.write_bytes(older)
    assert "older copy" in post.open(0).notices[0]
    post.path.write_bytes(later)
    post.take_a_go(1)
    assert post.open(0).notices == []


def test_an_order_that_was_taken_back_is_not_held_against_the_reply(post):
    battle = post.open(0)
    battle.act("standing seize never")
    battle.undo()
    post.take_a_go(0)
    post.take_a_go(1)
    assert post.open(0).notices == []


def test_a_battle_goes_on_when_both_players_take_up_new_rules(post, monkeypatch):
    post.take_a_go(0)
    monkeypatch.setitem(vars(RULE_SETS["vector"]), "revision", 99)
    post.path = post.take_a_go(1).recorder.path
    assert read_record(post.path).header.revision == 99
    post.take_a_go(0)
    assert post.open(1).notices == []


def quoted(content, mark=b"> "):
    return b"".join(mark + line for line in content.splitlines(keepends=True))


def with_last_line(change):
    def changed(content):
        *lines, last = content.splitlines(keepends=True)
        return b"".join(lines) + change(last)

    return changed


MAILERS = {
    "a blank first line": lambda content: b"\n" + content,
    "a greeting": lambda content: "Hi {you},\nyour move, and bonne chance à toi!\n\n".encode("cp1252") + content,
    "quoted": quoted,
    "quoted twice, with CRLF": lambda content: quoted(quoted(content)).replace(b"\n", b"\r\n"),
    "a code fence": lambda content: b"```json\n" + content + b"```\n",
    "CR": lambda content: content.replace(b"\n", b"\r"),
    "only the last line quoted": with_last_line(quoted),
    "a no-break space": with_last_line(lambda line: "\u00a0".encode() + line),
}


@pytest.mark.parametrize("mailer", MAILERS)
def test_a_reply_opens_whole_as_a_mailer_leaves_it_and_goes_back(post, mailer):
    steps = len(post.lines()) - 1
    outcome = library.look_at(post.path).outcome
    post.path.write_bytes(MAILERS[mailer](post.path.read_bytes()))
    assert library.look_at(post.path).outcome == outcome
    battle = post.open(0)
    assert (len(battle.history.steps), battle.notices) == (steps, [])
    report = post.take_a_go(0).report()
    assert post.open(1).report()["ships"] == report["ships"]


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: content.decode().encode("utf-16"), "not UTF-8"),
        (lambda content: content.replace(b'"events":', b'\n"events":'), "line is broken"),
        (with_last_line(lambda line: b"Red wrote: " + line), "other text before"),
        (lambda content: content.partition(b"\n")[2], "first line is missing"),
    ],
)
def test_a_reply_that_cannot_be_read_names_the_cause(post, spoil, cause):
    post.path.write_bytes(spoil(post.path.read_bytes()))
    with pytest.raises(game.BadFile, match=cause):
        post.open(0)


def test_an_order_that_was_cut_off_is_not_dropped_in_silence(post):
    post.path.write_bytes(post.path.read_bytes()[:-30])
    assert "last line was cut off" in post.open(0).notices[-1]


def test_a_record_is_known_under_the_name_that_a_mailer_gives_it(post, capsys):
    main(["check", str(post.path.rename(post.folder / "m.battle.txt"))])
    assert "is a valid record" in capsys.readouterr().out


def test_an_attachment_that_is_read_only_goes_on_in_the_players_own_folder(post, monkeypatch):
    access = os.access
    monkeypatch.setattr(os, "access", lambda path, mode: access(path, mode) and (path, mode) != (post.path, os.W_OK))
    post.path = post.take_a_go(0).recorder.path
    monkeypatch.setattr(os, "access", access)
    assert post.path.parent == post.folder / "computer 0" / "battles"
    assert post.open(1).notices == []


def test_one_huge_line_is_refused_before_it_is_read(tmp_path):
    path = tmp_path / "huge.battle"
    with path.open("wb") as file:
        file.truncate(900_000_000)
    for read in (read_record, library.look_at):
        with pytest.raises(game.BadFile, match="line 1 is over the limit of 50,000,000 bytes"):
            read(path)
