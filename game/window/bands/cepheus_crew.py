"""The list of a ship's crew, in which a player moves people between posts."""

from functools import partial

from game.drawing.rect import Rect
from game.rules.bands.cepheus.actions import why_not
from game.rules.bands.cepheus.crew import CrewMember
from game.rules.bands.cepheus.engineering import POSTS
from game.rules.bands.cepheus.orders import CrewOrders, Part, Verb
from game.window.bands.cepheus_draft import Draft
from game.window.controls import Controls, Row, Spot, Style

PITCH = 27


def _particulars(person: CrewMember) -> str:
    return f"{person.characteristics_in_words()}. {person.skills_in_words()}. {person.rads} rads."


class CrewList:
    """Drawn in place of the track while it is open."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.is_open = False
        self.first = 0

    def open(self) -> None:
        self.is_open = True

    def close(self) -> None:
        self.is_open = False

    def _scroll(self, rows: float) -> None:
        self.first = max(0, min(len(self.draft.ship.crew) - 1, self.first + round(rows)))

    def draw(self, ui: Controls, rect: Rect) -> None:
        ui.box(rect, ui.theme.ground)
        ui.spot(Spot(rect, wheel=lambda amount: self._scroll(-2 * amount)))
        rows = int((rect.h - 42) // PITCH)
        head = Row(Rect(rect.x + 12, rect.y + 6, rect.w - 24, 26))
        ui.button(head.take_last(110), "Back to the track", self.close, key="Esc", size=12)
        ui.button(head.take_last(60), "Down", partial(self._scroll, rows), key="PgDn", size=12)
        ui.button(head.take_last(60), "Up", partial(self._scroll, -rows), key="PgUp", size=12)
        note = "A change of post is a minor action, and counts for this turn."
        ui.text(note, head.rest.midleft, 13, ui.theme.dim, anchor="midleft")
        shown = range(len(self.draft.ship.crew))[self.first : self.first + rows]
        for line, number in enumerate(shown):
            self._draw_person(ui, Row(Rect(rect.x + 12, rect.y + 38 + PITCH * line, rect.w - 24, PITCH - 3)), number)

    def _draw_person(self, ui: Controls, row: Row, number: int) -> None:
        draft = self.draft
        person = draft.ship.crew[number]
        name = row.take(120)
        ui.text(person.name, name.midleft, 13, anchor="midleft", width=name.w)
        ui.tip(name, _particulars(person))
        ink = ui.theme.dim if person.able else ui.theme.danger
        ui.text(person.condition, row.take(104).midleft, 12, ink, anchor="midleft")
        places = row.share((ui.measure(post, 11)[0] + 24 for post in POSTS), 2)
        for post, place in zip(POSTS, places, strict=True):
            change = CrewOrders((Part(Verb.POST, post, person=number),))
            allowed = post == person.post or not why_not(draft.board, draft.index, change)
            press = partial(draft.set_post, number, post) if allowed else None
            style: Style = "chosen" if post == draft.post_of(number) else "plain"
            ui.button(place, post.capitalize(), press, style=style, size=11, name=f"{number + 1} {post}")
