"""The list of a ship's crew, in which a player moves people between posts."""

from functools import partial
from typing import TYPE_CHECKING

from pygame import FRect

from game.rules.bands.cepheus.engineering import POSTS
from game.rules.bands.cepheus.orders import why_not
from game.rules.boarding.body import CHARACTERISTICS
from game.window.controls import Controls, Row, Spot

if TYPE_CHECKING:
    from game.window.bands.cepheus_orders import Stations

PITCH = 27


class CrewList:
    """Drawn over the track."""

    def __init__(self, prompt: "Stations") -> None:
        self.prompt, self.first = prompt, 0

    def _scroll(self, rows: float) -> None:
        self.first = max(0, min(len(self.prompt.ship.crew) - 1, self.first + round(rows)))

    def _move(self, number: int, post: str) -> None:
        prompt = self.prompt
        parts = [part for part in prompt.parts if not part.startswith(f"post {number} ")]
        prompt.draft(prompt.target, [*parts, *[f"post {number} {post}"] * (post != prompt.ship.crew[number - 1].post)])

    def draw(self, ui: Controls, rect: FRect) -> None:
        prompt, theme = self.prompt, ui.theme
        ui.box(rect, theme.ground)
        ui.spot(Spot(rect, wheel=lambda _, amount: self._scroll(-2 * amount)))
        head, rows = Row(FRect(rect.x + 12, rect.y + 6, rect.w - 24, 26)), int((rect.h - 42) // PITCH)
        ui.button(head.take_last(110), "Back to the track", partial(prompt.mode.show_crew, None), key="Esc", size=12)
        ui.button(head.take_last(60), "Down", partial(self._scroll, rows), key="PgDn", size=12)
        ui.button(head.take_last(60), "Up", partial(self._scroll, -rows), key="PgUp", size=12)
        ui.text(
            "A change of post is a minor action, and counts for this turn.",
            head.rest.midleft,
            13,
            theme.dim,
            anchor="midleft",
        )
        for number, person in list(enumerate(prompt.ship.crew, 1))[self.first : self.first + rows]:
            row = Row(FRect(rect.x + 12, rect.y + 38 + PITCH * (number - 1 - self.first), rect.w - 24, PITCH - 3))
            name = row.take(120)
            ui.text(person.name, name.midleft, 13, anchor="midleft", width=name.w)
            skills = (
                ", ".join(f"{skill} {level}" for skill, level in person.skills.items())
                or f"skill {person.other_skills}"
            )
            scores = ", ".join(f"{each} {person.score(n)}" for n, each in enumerate(CHARACTERISTICS))
            ui.tip(name, f"{scores}; {skills}; {person.rads} rads.")
            ui.text(
                person.condition,
                row.take(104).midleft,
                12,
                theme.dim if person.able else theme.danger,
                anchor="midleft",
            )
            now = next((part.split()[2] for part in prompt.parts if part.startswith(f"post {number} ")), person.post)
            for post, place in zip(POSTS, row.share([72] * len(POSTS), 2), strict=True):
                allowed = post == person.post or not why_not(prompt.board, prompt.index, f"post {number} {post}")
                action = partial(self._move, number, post) if allowed else None
                ui.button(
                    place,
                    post.capitalize(),
                    action,
                    style="chosen" if post == now else "plain",
                    size=11,
                    name=f"{number} {post}",
                )
