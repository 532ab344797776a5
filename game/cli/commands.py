"""Each command's function, and its line in `--help`. Only the command that is run is imported."""

COMMANDS = {
    "play": ("playing:play", "Start a battle, or resume a record."),
    "learn": ("playing:learn", "Open a lesson in the window."),
    "puzzle": ("playing:puzzle", "Open a puzzle in the window."),
    "campaign": (
        "campaigning:campaign",
        "Start a campaign or resume a run, or let the computer play a campaign many times.",
    ),
    "host": ("hosting:host", "Serve a battle to guests' browsers, or the flight school to a class."),
    "run": ("running:run", "Play one battle with no window, and tell it."),
    "simulate": ("simulating:simulate", "Play many battles and report the odds."),
    "replay": ("files:replay", "Open the replay viewer."),
    "export": (
        "files:export",
        "Write a report, an animation, a picture or a table of a battle, or the ship's log of a run.",
    ),
    "carry": (
        "files:carry",
        "Write each surviving ship, as it ended, to a file that a scenario can name as its class.",
    ),
    "crew": ("crews:crew", "Roll a crew, to paste into a ship of a scenario."),
    "worksheet": ("files:worksheet", "Make a PDF of a lesson's worksheet, and its answer key."),
    "check": (
        "checking:check",
        "Validate a scenario, lesson, ship, character, party, campaign, run or record, and summarise it.",
    ),
    "site": ("site:site", "Build the game as a static web site. This needs Node.js, and the first time the network."),
    "print": (
        "files:print_kit",
        "Make a PDF of counters, markers, a hex sheet, record sheets, station cards and a rules summary.",
    ),
    "import": (
        "importing:import_file",
        "Turn a Cepheus ship, a character or a party into a .toml file, from its text or a twodsix export.",
    ),
    "list": ("listing:list_all", "List the built-in scenarios, campaigns, lessons, puzzles and ships."),
}
