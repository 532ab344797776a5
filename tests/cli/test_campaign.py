from game.campaign import voyage
from game.campaign.reading import load_campaign
from game.campaign.saves import SavedRun


def test_a_simulation_repeats_whatever_the_jobs(sideslip):
    command = "campaign", "trade-run", "--simulate", 3, "--player", "cadet", "--seed", 2, "--json"
    report = sideslip(*command, "--jobs", 1)
    assert (report["runs"], [each["runs"] for each in report["ships"]]) == (3, [1, 1, 1])
    assert report["won"] == sum(each["won"] for each in report["ships"])
    assert 1 <= report["median_battles"] <= 18
    assert report == sideslip(*command, "--jobs", 2)


def test_bad_arguments_are_refused(sideslip):
    assert "Did you mean 'frontier'" in sideslip("campaign", "fronteir", fails=True)
    assert "1 to 100,000" in sideslip("campaign", "frontier", "--simulate", 0, fails=True)
    assert "computer player" in sideslip("campaign", "frontier", "--simulate", 1, "--player", "human", fails=True)
    assert "no player 'admirel'" in sideslip("campaign", "frontier", "--simulate", 1, "--player", "admirel", fails=True)
    assert "go with --simulate" in sideslip("campaign", "frontier", "--json", fails=True)


def test_campaigns_are_listed_and_checked(sideslip):
    listed = {each["id"]: each["rules"] for each in sideslip("list", "--json")["campaigns"]}
    assert listed == {"frontier": "vector", "trade-run": "cepheus"}
    assert sideslip("check", "trade-run", "--json")["kind"] == "campaign"


def test_the_log_is_exported_with_its_battles_and_names_stay_text(sideslip, tmp_path):
    saved = SavedRun.start(voyage.set_out(load_campaign("frontier"), 1, name="<b>Zoë</b>"))
    saved.do(lambda run: voyage.jump(run, run.here.ahead[0]))
    battle = saved.battle()
    battle.seat(["captain"])
    battle.play()
    saved.settle(battle)
    assert sideslip("check", saved.path, "--json")["ship"] == "<b>Zoë</b>"
    sideslip("export", saved.path, "log.html")
    page = (tmp_path / "log.html").read_text("utf-8")
    assert "&lt;b&gt;Zoë&lt;/b&gt; set out" in page
    assert "<b>Zoë" not in page
    assert page.count("<figure>") == 2
    assert "must end in .html" in sideslip("export", saved.path, "log.gif", fails=True)
