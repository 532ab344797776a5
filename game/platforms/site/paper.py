"""The fonts of other scripts are large, so the site fetches each only when a PDF first needs it."""

from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

from game.drawing import fonts
from game.drawing.measuring import measured
from game.errors import Refusal


def _fetch(file: Path) -> None:
    import js
    from pyodide.ffi import JsException

    request = js.XMLHttpRequest.new()
    request.open("GET", f"fonts/{file.name}", False)
    request.responseType = "arraybuffer"
    try:
        request.send()
    except JsException:
        request.abort()
    if request.status != HTTPStatus.OK:
        raise Refusal("some of its letters need a font that could not be fetched. Try again when you are online.")
    file.write_bytes(request.response.to_bytes())


def with_every_font(make: Callable[[], bytes]) -> bytes:
    fonts.file_for.cache_clear()
    measured.cache_clear()
    fonts.fetch = _fetch
    try:
        return make()
    finally:
        fonts.fetch = None
