"""From a TOML file as people write it to checked, typed data."""

import io
import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache, lru_cache, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import msgspec
from msgspec import inspect

from game.errors import BadFile, suggest, using_file
from game.words import plain

T = TypeVar("T")
P = ParamSpec("P")
Place = tuple[str | int, ...]

LARGEST_FILE = 1_000_000
MOST_KEPT = 4096  # readings of files
_LOOKALIKES = {
    "“”„‘’«»": 'curly quotes must be straight ones, such as "',
    "−–—": "a minus sign must be a plain hyphen, -",
}
_FENCED = re.compile(r"\A```\w*\n(.*\n)```\s*\Z", re.DOTALL)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}\.000")  # which TOML takes for a decimal
_GROUPED = re.compile(r"(?<![\w.,])[+-]?[1-9]\d{0,2}(?:[.,' \u202f]\d{3})+(?![\w.,])")
_PLAIN_TYPES = {
    "int": "a whole number",
    "float": "a number",
    "str": "text in quotes",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
    "null": "nothing",
}


def read_text(path: Path, largest: int = LARGEST_FILE) -> str:
    with using_file(path), path.open("rb") as file:
        content = file.read(largest + 1)
    if len(content) > largest:
        raise BadFile(f"{path}: the file is over the limit of {largest:,} bytes.")
    try:
        text = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()
        return _FENCED.sub(r"\n\1", text.replace("\u00a0", " "))  # as copied from a web page or a chat
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise BadFile(f"{path}: line {line}: the text is not UTF-8. Save the file as UTF-8.") from error


def _decimal(written: str) -> float | str:
    """One such as 50.000 stays as it was written, like a number in quotes, until its key says what it may be."""
    return written if _THOUSANDS.fullmatch(written) else float(written)


def parse_toml(text: str) -> dict[str, Any]:
    """Data to be checked by `typed`. Raises ValueError if the text is not TOML."""
    return tomllib.loads(text, parse_float=_decimal)


_parsed = lru_cache(maxsize=16)(parse_toml)  # a file is read to learn its kind, to load it and to list it again


def read_toml(path: Path) -> dict[str, Any]:
    """A file's data. It is cached, so callers must not change it."""
    text = read_text(path)
    try:
        return _parsed(text)
    except (ValueError, RecursionError) as error:
        raise BadFile(f"{path}: not valid TOML: {error}.{_likely_cause(text, error)}") from error


def until_changed(read: Callable[Concatenate[Path, P], T]) -> Callable[Concatenate[Path, P], T]:
    """Keep what a function makes of a file while its text stays the same, as whole folders are looked over often."""

    @lru_cache(maxsize=MOST_KEPT)
    def kept(_: int, path: Path, *more: Any, **named: Any) -> T:
        return read(path, *more, **named)

    @wraps(read)
    def look(path: Path, /, *more: P.args, **named: P.kwargs) -> T:
        return kept(hash(read_text(path)), path, *more, **named)  # type: ignore[arg-type]

    return look


def _likely_cause(text: str, error: Exception) -> str:
    """Word processors and phones change quotes and dashes as they are typed, and the parser says only "invalid"."""
    found = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(found[1]) - 1 if found else -1]
    for marks, advice in _LOOKALIKES.items():
        if mark := next((each for each in line if each in marks), None):
            return f" The line has {mark}: {advice}."
    if number := _GROUPED.search(line.partition("=")[2].partition('"')[0]):
        return f" {_without_separators(number[0])}"
    return ""


def _without_separators(number: str) -> str:
    digits = re.sub(r"[^\d-]", "", number)
    return f"If {number} means {digits}, write it so, with nothing between its thousands."


def look_up(data: dict[str, Any], key: str, default: Any = None) -> Any:
    return next((value for written, value in data.items() if plain(written) == key), default)


def typed(data: object, kind: type[T], source: object) -> T:
    """Check data against a type, naming the source, the place and the cause of any mistake."""
    respelled = tidied(data, kind, source)
    try:
        return msgspec.convert(respelled, kind, strict=False)
    except msgspec.ValidationError as error:
        cause, _, trail = str(error).partition(" - at `$")
        place = tuple(int(index) if index else key for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", trail))
        raise mistake_at(source, place, _in_plain_words(cause)) from None


def tidied(data: object, kind: type[Any], source: object) -> dict[str, Any]:
    """Some or all of a type's keys, spelled as the type has them and with their numbers read."""
    try:
        respelled: dict[str, Any] = _tidy(data, shape_of(kind), ())  # type: ignore[arg-type, unused-ignore]
    except _Mistake as mistake:
        raise mistake_at(source, *mistake.args) from None
    return respelled


def _trail(place: Place) -> str:
    return "".join(f" {part + 1}" if isinstance(part, int) else f" > {part}" for part in place).removeprefix(" > ")


def where(source: object, place: Place) -> str:
    """Such as "duel.toml: sides 1 > ships 2"."""
    return f"{source}: {_trail(place)}" if place else str(source)


class MistakeInAFile(BadFile):
    """It knows which file is at fault, and what is wrong there."""

    def __init__(self, source: object, detail: str) -> None:
        super().__init__(source, detail)
        self.source = source
        self.detail = detail

    def __str__(self) -> str:
        return f"{self.source}: {self.detail}"


def mistake_at(source: object, place: Place, cause: str) -> BadFile:
    return MistakeInAFile(source, f"{_trail(place)}: {cause}" if place else cause)


def _in_plain_words(cause: str) -> str:
    cause = re.sub(r"Object missing required field `(\w+)`", r"'\1' is missing", cause)
    cause = re.sub(r"`str` matching regex .*", "plain text with no control characters", cause)
    cause = cause.replace("got `float`", "got a decimal")
    cause = re.sub(r"`([a-z |]+)`", lambda found: _PLAIN_TYPES.get(found[1].split(" ")[0], found[1]), cause)
    cause = cause.replace("Expected", "expected")
    return cause if cause.endswith("?") else f"{cause}."


class _Mistake(Exception):
    """An error in a file: where it is, and why."""


shape_of = cache(inspect.type_info)


def _match(word: str, known: Collection[str], what: str, place: Place) -> str:
    found = word if word in known else next((each for each in known if plain(each) == plain(word)), None)
    if found is None:
        raise _Mistake(place, f"'{word}' is not {what}. {suggest(word, known)}")
    return found


def _number(written: str, shape: inspect.IntType | inspect.FloatType, place: Place) -> object:
    """Read a number that came as text. Where 50.000 could be fifty or fifty thousand, neither is guessed."""
    whole = isinstance(shape, inspect.IntType)
    if _THOUSANDS.fullmatch(written) and (whole or shape.le is None or shape.le >= 1000):
        fewer = written.partition(".")[0]
        raise _Mistake(
            place, f"{written} could be read two ways. {_without_separators(written)} If not, write {fewer}."
        )
    with suppress(msgspec.ValidationError):
        return msgspec.convert(written, int if whole else float, strict=False)
    if _GROUPED.fullmatch(written) and not re.fullmatch(r"[^.]*\.\d+", written):
        raise _Mistake(place, _without_separators(written))
    return written


def _tidy(value: Any, shape: inspect.Type, place: Place) -> Any:
    """Respell keys and fixed words as the type has them. What does not fit the type is left for msgspec to refuse."""
    match shape, value:
        case inspect.Metadata(type=inner), _:
            return _tidy(value, inner, place)
        case inspect.UnionType(types=types), _:
            for each in types:
                value = _tidy(value, each, place)
        case inspect.StructType(fields=fields), dict():
            shapes = {field.encode_name: field.type for field in fields}
            keys = _once_each([_match(key, shapes, "a known key", place) for key in value], place)
            return {
                key: _tidy(item, shapes[key], (*place, key)) for key, item in zip(keys, value.values(), strict=True)
            }
        case inspect.DictType(key_type=key_shape, value_type=inner), dict():
            keys = _once_each([_tidy(key, key_shape, place) for key in value], place)
            return {key: _tidy(item, inner, (*place, key)) for key, item in zip(keys, value.values(), strict=True)}
        case inspect.CollectionType(item_type=inner, max_length=most), list():
            enough = value[: None if most is None else most + 1]  # to be refused as too long
            return [_tidy(item, inner, (*place, index)) for index, item in enumerate(enough)]
        case inspect.CollectionType(item_type=inspect.StructType() as inner), dict():  # as a refit adds to each item
            return _tidy(value, inner, place)
        case inspect.TupleType(item_types=shapes_in_turn), list() if len(value) == len(shapes_in_turn):
            return [_tidy(item, shapes_in_turn[index], (*place, index)) for index, item in enumerate(value)]
        case inspect.IntType() | inspect.FloatType(), str():
            return _number(value.strip(), shape, place)
        case inspect.LiteralType(values=words), str():
            return _match(value, [str(word) for word in words], "allowed here", place)
        case inspect.StrType(), str():
            return unicodedata.normalize("NFC", value.strip())
    return value


def _once_each(keys: list[str], place: Place) -> list[str]:
    if len(set(keys)) < len(keys):
        raise _Mistake(place, f"'{next(key for key in keys if keys.count(key) > 1)}' is given twice.")
    return keys
