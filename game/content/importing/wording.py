"""Undoes what pasting does to text, and turns numbers in words into figures."""

import html
import re
import unicodedata
from functools import lru_cache

from text_to_num import text2num  # type: ignore[import-untyped, unused-ignore]

from game.words import CONTROL_CODES

LONGEST_NUMBER = 8  # words
LONGEST_WORD = 40  # letters
_WORD = re.compile(r"[a-z]+")
# In "Jump 2 200 tons" the 2 belongs to the word before it, and is not the start of 2,200.
_RATED = ("jump", "thrust", "tl", "model", "armour", "armor", "structure", "j", "m", "type", "drive", "level")
NOT_A_RATING = "(?i:" + "".join(rf"(?<!\b{word}[ /-])" for word in _RATED) + ")"
_GROUPED = re.compile(rf"{NOT_A_RATING}[1-9]\d{{0,2}}([, '])\d{{3}}(?:\1\d{{3}}){{0,5}}(?!\d)")
_DECIMAL_COMMA = re.compile(rf"{NOT_A_RATING}(?<!\d,)\b(\d+),(\d{{1,2}})(?=[- ]?d?t(?:on|\b)|$)")
_SETS = re.compile(r"half a dozen|an? (?:pair|couple|brace) of|(?:(\w+) )?dozen")


def mend(text: str) -> str:
    """Set aside ligatures, curly quotes, odd dashes, footnote marks, control codes and marks of emphasis."""
    text = re.sub(r"\x1b\[[\d;]*m|</?(?:b|i|em|strong|span|p|u)\b[^<>]*>", "", text)
    text = re.sub(r"\[/?(?:b|i|u|size|colou?r|font|center|code|quote)(?:=[^\[\]]*)?\]", "", text, flags=re.IGNORECASE)
    text = html.unescape(re.sub(r"<br ?/?>(?=.)", ", ", text))
    text = re.sub("[¹²³⁰⁴-⁹†‡]", "", text)
    text = re.sub(r"(\d*) ?([¼½¾])", lambda part: f"{part[1] or ' 0'}{str(unicodedata.numeric(part[2]))[1:]}", text)
    text = unicodedata.normalize("NFKC", "\n".join(text.splitlines()))
    text = re.sub(f"\u00ad\\s*|[\u200b\ufeff{CONTROL_CODES}]|\\*\\*|__", "", text)
    text = re.sub("[\u2010-\u2015\u2212]", "-", text)
    text = re.sub(r"(?<![\w*])([*_`])(\w[^*_`\n]*)\1(?!\w)", r"\2", text)
    return re.sub("[‘’`]", "'", text).replace("×", "x")


def unwrap(first: str, second: str) -> str:
    """Join two lines. A hyphen between letters goes, unless it follows a number, as in 'twenty-one'."""
    broken = first.endswith("-") and re.search(r"([A-Za-z]*)(?<=\w)-$", first[-LONGEST_WORD:])
    if not broken:
        return f"{first} {second}".strip()
    following = _WORD.match(second)
    if not (broken[1] and following):
        return first + second
    halves = broken[1].lower(), following[0]
    if _value(halves[0]) is not None and _value("".join(halves)) is None:
        return first + second
    return first[:-1] + second


@lru_cache(maxsize=4096)
def _value(words: str) -> int | None:
    try:
        return int(text2num(words, "en"))
    except ValueError:
        return None


def _number_at(text: str, start: int) -> tuple[int, int] | None:
    """The number that starts here, and where it ends."""
    if grouped := _GROUPED.match(text, start):
        return int(re.sub(r"\D", "", grouped[0])), grouped.end()
    if group := _SETS.match(text, start):
        if group[0].endswith("of"):
            return 2, group.end()
        if group[0].startswith("half"):
            return 6, group.end()
        if dozens := 1 if group[1] in (None, "a") else _value(group[1]):
            return 12 * dozens, group.end()
    found = None
    words = list[str]()
    run = re.compile(r"(?:(?<=hundred)[- ]and[- ]|(?<=thousand)[- ]and[- ]|[- ])?([a-z]+)")
    while len(words) < LONGEST_NUMBER and (word := run.match(text, start)):
        start = word.end()
        if not words and word[1] == "a" and text.startswith((" hundred", " thousand"), start):
            words.append("one")
            continue
        words.append(word[1])
        if word[1] in ("and", "o", "oh") or (value := _value(" ".join(words))) is None:
            break
        found = value, start
    return found


def in_figures(text: str) -> tuple[str, list[int]]:
    """The text in lower case with its numbers as figures, and where each character of that came from."""
    text = "".join(letter.lower()[0] for letter in text)
    text = _DECIMAL_COMMA.sub(r"\1.\2", text)
    result = ""
    places = list[int]()
    at = 0
    while at < len(text):
        starts_word = text[at].isalnum() and not (at and (text[at - 1].isalnum() or text[at - 1] == "."))
        number = _number_at(text, at) if starts_word else None
        written, end = (str(number[0]), number[1]) if number else (text[at], at + 1)
        result += written
        places += [at] * len(written)
        at = end
    return result, [*places, len(text)]
