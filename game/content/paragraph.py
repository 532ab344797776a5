"""Reads the standard paragraph that describes a Cepheus ship, as pasted from a web page or a PDF."""

import re
import unicodedata
from collections import Counter
from typing import Any

from game.errors import BadFile

_ONES = (
    "one two three four five six seven eight nine "
    "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {"a": 1, "an": 1, "no": 0} | {word: n for n, word in enumerate(_ONES.split(), 1)}
_WORDS |= {ten: 10 * n for n, ten in enumerate(_TENS.split(), 2)}
_WORDS |= {ten + one: _WORDS[ten] + _WORDS[one] for ten in _TENS.split() for one in _ONES.split()[:9]}
_COMPOUND = f"(?:{_TENS.replace(' ', '|')})[- ]?(?:{'|'.join(_ONES.split()[:9])})"
_N = rf"\b(\d{{1,7}}(?:,\d{{3}})*(?:\.\d+)?|{_COMPOUND}|{'|'.join(_WORDS)})\b"

_TURRET_WEAPONS = {
    "pulse": "pulse laser",
    "beam laser": "beam laser",
    "particle": "particle beam",
    "sand": "sandcaster",
    "missile": "missile rack",
}
_BAY_WEAPONS = {"particle": "particle beam", "meson": "meson gun", "fusion": "fusion gun", "missile": "missile bank"}
_CRAFT = {
    "fighter": "fighter",
    "cutter": "cutter",
    "ship's boat": "ships-boat",
    "launch": "launch",
    "life ?boat": "launch",
    "pinnace": "pinnace",
    "shuttle": "shuttle",
}
_POSTS = {
    "passenger": "flight|craft|fighter|steward|medic|scien|support|service|frozen",
    "gunner": "gunne",
    "captain": "command|captain|executive",
    "pilot": "pilot",
    "navigator": "navigat",
    "engineer": "engineer",
    "marine": "marine|troop",
    "sensors": "sensor|comm|computer",
}
_FITTINGS = {
    "stealth": "stealth",
    "reflec": r"\breflec\b",
    "repair drones": "repair drones",
    "launch tube": "launch tube",
}
_SOFTWARE = {"fire_control": "fire control", "evade": "evade", "auto_repair": "auto-? ?repair"}
LONGEST_PARAGRAPH = 20_000


def _number(word: str) -> Any:
    if word[0].isdigit():
        return float(word.replace(",", "")) if "." in word else int(word.replace(",", ""))
    return _WORDS[re.sub("[- ]", "", word)]


def _mend(text: str) -> str:
    """Undo what pasting does: ligatures, curly quotes, odd dashes, and lines broken anywhere."""
    text = re.sub("\u00ad\\s*|[\u200b\ufeff]", "", unicodedata.normalize("NFKC", text))
    text = re.sub("[\u2010-\u2015\u2212]", "-", re.sub("[‘’`]", "'", text))
    text = re.sub(r"(?<=[A-Za-z])-[ \t]*[\r\n]+\s*(?=[A-Za-z])", "", text)
    return " ".join(re.sub(r"-[ \t]*[\r\n]+\s*", "-", text).split())


def _which(words: str, kinds: dict[str, str]) -> list[str]:
    return list(dict.fromkeys(name for pattern, name in kinds.items() if re.search(pattern, words)))


def _items(words: str) -> list[str]:
    """Split a list before each count."""
    return [
        item.strip(" ,")
        for item in re.split(rf"(?:[,;] and|[,;]| and) (?={_N.replace('(', '(?:', 1)})", words)
        if item.strip()
    ]


class Paragraph:
    """`ship` is the data of a ship file, and `unread` names what could not be read."""

    def __init__(self, pasted: str, source: object) -> None:
        if len(pasted) > LONGEST_PARAGRAPH:
            raise BadFile(f"{source}: a ship's paragraph is at most {LONGEST_PARAGRAPH:,} characters.")
        mended = _mend(pasted)
        self.text = mended.lower()
        self.unread: list[str] = []
        hulls = re.findall(rf"using an? {_N}[- ]?ton hull", self.text)
        thrust = re.search(r"(\d{1,3})[- ]?g acceleration", self.text)
        if len(hulls) > 1:
            raise BadFile(f"{source}: there are {len(hulls)} ships here. Import one paragraph at a time.")
        if not (hulls and thrust):
            missing = "Thrust, as in '2-G acceleration'" if hulls else "tonnage, as in 'Using a 200-ton hull'"
            raise BadFile(f"{source}: cannot find the ship's {missing}.")
        title = re.search(r"TL ?\d+ (.{1,60}?) Using an? ", mended, re.I) or re.search(
            r"\), the (.{1,60}?) (?:is|has|was|can|\w+s) ", mended, re.I
        )
        self.ship: dict[str, Any] = {"title": title[1] if title else "Imported ship", "rules": "cepheus"}
        self.unread += [] if title else ["the ship's name"]
        self.ship |= {"tons": _number(hulls[0]), "thrust": int(thrust[1])}
        self._read_figures()
        self._read_stores()
        self._read_weapons()
        self._read_craft()
        self._read_crew()

    def _sentence(self, start: str) -> str | None:
        found = re.search(rf"{start}(.*?)(?:\. |\.?$)", self.text)
        return re.sub(r" ?\([^)]*\)", "", found[found.lastindex or 0]) if found else None

    def _read_figures(self) -> None:
        patterns = {
            "hull": (rf"\( ?{_N} hull", None),
            "structure": (rf"hull, {_N} structure", None),
            "jump": (r"performance of jump[- ]?(\d+)", r"performance of \d"),
            "fuel": (rf"fuel tankage of {_N} ton", None),
            "computer": (r"model[ /](\d)", None),
            "cargo": (rf"cargo capacity is {_N} ton", "no cargo"),
            "armour": (rf"armou?red with [^.(]*\( ?{_N} points?", "no (additional )?armou?r"),
        }
        for key, (pattern, none) in patterns.items():
            if found := re.search(pattern, self.text):
                self.ship[key] = _number(found[1])
            elif not (none and re.search(none, self.text)):
                self.unread.append(f"the {key} figure")
        if found := re.search(
            r"(standard|basic civilian|basic military|(?:very )?advanced) (?:sensors|electronics)", self.text
        ):
            self.ship["electronics"] = found[1]
        else:
            self.unread.append("the sensors")

    def _read_stores(self) -> None:
        missiles = Counter[str]()
        for count, kind in re.findall(rf"{_N} (smart |standard |nuclear )?missiles", self._ammunition()):
            missiles[kind.strip() or "standard"] += _number(count)
        sand = re.search(rf"{_N} (?:sand )?(?:canisters|barrels)", self.text)
        screens = re.findall(rf"{_N} (meson screen|nuclear damper)", self.text)
        software = {key: re.search(rf"{name}/(\d)", self.text) for key, name in _SOFTWARE.items()}
        stores = {
            "missiles": dict(missiles),
            "sand": _number(sand[1]) if sand else 0,
            "screens": {name: _number(count) for count, name in screens},
            "fittings": [name for name, pattern in _FITTINGS.items() if re.search(pattern, self.text)],
            "software": {key: int(found[1]) for key, found in software.items() if found},
        }
        self.ship |= {key: value for key, value in stores.items() if value}

    def _ammunition(self) -> str:
        return " ".join(sentence for sentence in self.text.split(". ") if "ammunition" in sentence)

    def _read_weapons(self) -> None:
        listed, mounts = self._sentence("installed on the hardpoints? (?:are|is) "), []
        if listed is None and re.search("armed with", self.text):
            self.unread.append("the weapons")
        items: list[str] = []
        for item in _items(listed or ""):  # a mixed turret's later weapons stay with it
            starts = re.search("turret|bay|mount", item) or not items or not _which(item, _TURRET_WEAPONS)
            items[len(items) - (not starts) :] = [item if starts else f"{items[-1]} and {item}"]
        for item in items:
            if mount := self._mount(item):
                mounts.append(mount)
            elif not item.startswith("no "):
                self.unread.append(f"the weapon '{item}'")
        racks = any("missile" in weapon for mount in mounts for weapon in mount["weapons"])
        self.unread += ["the number of missiles"] * (racks and "missiles" not in self.ship)
        self.ship |= {"mounts": mounts} if mounts else {}

    def _mount(self, item: str) -> dict[str, Any] | None:
        if (bay := re.match(rf"{_N} (.*)bays?", item)) and len(weapons := _which(item, _BAY_WEAPONS)) == 1:
            return {"count": _number(bay[1]), "kind": "bay", "weapons": weapons}
        if not (turret := re.match(rf"{_N} (.*?)(single|double|triple) (.*?)turrets?(.*)", item)):
            return None
        size, parts = ("single", "double", "triple").index(turret[3]) + 1, re.split(", and | and |, ", turret[5])
        weapons = []
        for part in parts if turret[5].strip() else [turret[4]]:
            if len(kinds := _which(part, _TURRET_WEAPONS)) != 1:
                return None
            count = re.search(_N, part)
            weapons += kinds * min(4, int(_number(count[1])) if count else size if len(parts) == 1 else 1)
        kind = "fixed" if "fixed" in turret[2] else "turret"
        return {"count": _number(turret[1]), "kind": kind, "weapons": weapons} if 0 < len(weapons) <= size else None

    def _read_craft(self) -> None:
        hangars = re.search(rf"{_N} small craft hang[ae]rs?", self.text)
        craft = Counter[str]()
        for item in _items(self._sentence("small craft hang[ae]rs?") or "") if hangars else ():
            kinds, counts = (
                _which(item, _CRAFT),
                [_number(each) for each in re.findall(_N, item) if each not in ("a", "an")],
            )
            every = "each" in item or (not counts and not re.search(r"\ban? ", item))
            if len(kinds) == 1 and hangars:
                craft[kinds[0]] += (
                    counts[0] if counts and not item.startswith("each") else _number(hangars[1]) if every else 1
                )
            else:
                self.unread.append(f"the carried craft '{item}'")
        self.ship |= {"craft": dict(craft)} if craft else {}

    def _read_crew(self) -> None:
        if (listed := self._sentence(rf"crew of {_N}(?: people)?[:,] ")) is None:
            self.unread.append("the crew")
            return
        crew = Counter[str]()
        for item in filter(None, re.split("[,;] and |[,;] | and ", listed)):
            count, post = (
                re.match(_N, item),
                next((post for post, words in _POSTS.items() if re.search(words, item)), None),
            )
            crew[post or "passenger"] += _number(count[1]) if count else 1
            self.unread += [] if post else [f"the post of '{item}', who travel as passengers"]
        for post, rest in (("captain", "sensors"), ("pilot", "sensors")):  # a ship has one of each
            crew.update({post: -(spare := max(0, crew[post] - 1)), rest: spare})
        if crew["marine"]:
            crew.update(marine=-1, security=1)
        self.ship["crew"] = dict(+crew)
