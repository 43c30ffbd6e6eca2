"""What `look` tells in the terminal, where places go by their signs on the board."""

from __future__ import annotations

from math import inf

from ssz_lang.cli.terminal import ascii_board
from ssz_lang.core.entities import Marker
from ssz_lang.core.game import ACTIVE
from ssz_lang.hand_play.look import Look
from ssz_lang.hand_play.standing import extent
from ssz_lang.play.labels import markers, signs
from ssz_lang.play.order_menu import unfinished
from ssz_lang.render.plain_sheet import indented

MORE = "`look NAME` tells of any of these, or of a model, action or condition; `rules` tells all."


class TerminalLook(Look):
    def overview(self) -> list[str]:
        g = self.g
        owners = {part: marker for marker in markers(g) for part in marker.parts}
        places = [marker for marker in markers(g) if marker.is_zone or marker.state or marker in signs(g)]
        listed = {piece for marker in places for piece in marker.pieces()}
        sections = {
            "In force": [one.title for one in g.scenario.rules.obstacles if g.states[one.index] == ACTIVE],
            "Counters": self.tallies(),
            "Tasks": [self.job(job) for job in unfinished(g)],
            "Places": [self._place(marker) for marker in places],
            "Terrain": [
                f"{ascii_board.ground(g, piece)[0]} {piece.title}: {extent(owners.get(piece, piece))}"
                + (f", height {piece.height:g}" if piece.height < inf else "")
                for piece in g.board.terrain
                if piece not in listed and (piece not in owners or piece is owners[piece].parts[0])
            ],
        }
        lines = [g.scenario.title, *self.book.goals()]
        for heading, items in sections.items():
            lines += [f"{heading}:", *indented(items)] if items else []
        return [*lines, MORE]

    def _place(self, marker: Marker) -> str:
        sign = ascii_board.DOORS.get(marker.state) or signs(self.g).get(marker, " ")
        return f"{sign} {super()._place(marker)}"
