"""Web pages that need no other file. Players' text is escaped."""

import jinja2

from game.drawing.typesetting import names_kept_apart
from game.folders import ASSETS


def web_page(template: str, **values: object) -> bytes:
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(ASSETS / "pages"), autoescape=True)
    return templates.get_template(template).render(sentence=names_kept_apart, **values).encode()
