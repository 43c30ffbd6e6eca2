"""The table, drawn to scale in SVG. One user unit is one inch, and (0, 0) is the top left corner."""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from markupsafe import Markup

from ssz_lang.core.board.shapes import Shape
from ssz_lang.core.entities import Side
from ssz_lang.core.game import Game
from ssz_lang.render import html
from ssz_lang.render.html import figure
from ssz_lang.render.map_labels import DOT, Lettering, text_width
from ssz_lang.render.map_pieces import Piece

LAYERS = ("area", "pit", "terrain", "raised area", "stairs", "wall", "door", "ladder", "marker")
LETTERS_ACROSS = 36  # A table's longer side in ems, which makes them 9 pixels or more on a phone.
LARGE_LETTERS_ACROSS = 68  # For a map as wide as a page.
SCREEN_LETTERS_ACROSS = 48  # For the workbench.
LONGEST_KEY = 3  # Of a map that is not crowded.
KEY_LINE = 1.35  # In ems.
SEAT_COLOURS = ("#14557b", "#b35c00", "#6b3fa0", "#0b6b66")
ENEMY_COLOUR = "#a8321f"
THIRD_COLOURS = ("#5b6470", "#7a5c00", "#a02c7a", "#3f6b1d")


class KeyEntry(NamedTuple):
    """`x` is in ems."""

    x: float
    row: int
    letter: str
    text: str


def seat_colour(seat: int) -> str:
    return SEAT_COLOURS[(seat - 1) % len(SEAT_COLOURS)]


def side_colour(g: Game, side: Side) -> str:
    if side in g.third_sides:
        return THIRD_COLOURS[g.third_sides.index(side) % len(THIRD_COLOURS)]
    return seat_colour(g.crews.index(side) + 1) if side.is_player else ENEMY_COLOUR


def draw(
    title: str,
    width: float,
    height: float,
    pieces: Sequence[Piece],
    overlay: str = "",
    *,
    measured: bool = False,
    letters_across: int = LETTERS_ACROSS,
) -> Markup:
    """An `<svg class="map">`. `overlay` is `Markup` in inches, and goes on top, in `<g class="overlay">`."""
    em = max(width, height) / letters_across
    lettering = Lettering(pieces, width, height, em)
    shapes = [one for piece in pieces for one in [Shape(*point) for point in piece.points] or [piece.shape]]
    across = _staggered(((one.x, one.half_w) for one in shapes), width, em, rows=2) if measured else []
    down = _staggered(((one.y, one.half_h) for one in shapes), height, em, rows=1) if measured else []
    left = em * (0.3 + max((text_width(figure(y)) + 0.7 for y, _ in down), default=0))
    top = em * (0.3 + max((row + 1.3 for _, row in across), default=0))
    key = _key(lettering.key, max(width / em, LETTERS_ACROSS / 2))
    right = max([width, *(em * (one.x + text_width(one.letter + one.text)) for one in key)])
    below = em * (0.5 + (KEY_LINE * (key[-1].row + 1) if key else 0))
    return Markup(
        html.render(
            "map.svg",
            title=title,
            width=width,
            height=height,
            em=em,
            dot=DOT * em,
            view=(-left, -top, left + right + em * (0.9 if measured else 0.3), top + height + below),
            pieces=sorted(pieces, key=lambda piece: _layer(piece, pieces)),
            labels=lettering.labels,
            key=[(one, height + em * (0.1 + KEY_LINE * (one.row + 1))) for one in key],
            across=across,
            down=down,
            overlay=overlay,
        )
    )


def is_crowded(width: float, height: float, pieces: Sequence[Piece]) -> bool:
    return len(Lettering(pieces, width, height, max(width, height) / LETTERS_ACROSS).key) > LONGEST_KEY


def _layer(piece: Piece, pieces: Sequence[Piece]) -> tuple[int, float]:
    """Higher terrain covers lower, and a zone on top of terrain shows through."""
    if not piece.is_area:
        return LAYERS.index(piece.sort), abs(piece.height or 0)
    is_raised = any(one.sort in ("terrain", "pit") and piece.stands_in(one) for one in pieces)
    return LAYERS.index("raised area" if is_raised else "area"), -piece.size


def _staggered(
    spans: Iterable[tuple[float, float]], end: float, em: float, rows: int
) -> list[tuple[float, int]]:
    """The figures along one edge, each with its row: a box's sides, and the centre of anything else.

    The table's ends choose first, then whole inches. One that fits in no row is left to the sheet's list.
    """
    stops = {0.0, end} | {round(middle + sign * half, 3) for middle, half in spans for sign in (-1, 1)}
    halves = {stop: em * (text_width(figure(stop)) + 0.6) / 2 if rows > 1 else em / 2 for stop in stops}
    placed: list[tuple[float, int]] = []
    for stop in sorted(stops, key=lambda stop: (stop not in (0, end), len(figure(stop % 1)), stop)):
        crowded = {row for other, row in placed if abs(other - stop) < halves[other] + halves[stop]}
        placed += [(stop, row) for row in range(rows) if row not in crowded][:1]
    return sorted(placed)


def _key(letters: Mapping[tuple[str, ...], str], room: float) -> list[KeyEntry]:
    """Entries follow one another in rows of this many ems."""
    entries, x, row = [], 0.0, 0
    for words, letter in sorted(letters.items(), key=lambda pair: pair[1]):
        for text in textwrap.wrap(", ".join(words), int(room * 1.5)):
            wide = text_width(f"{letter} {text}") * 0.93
            if x and x + wide > room:
                x, row = 0.0, row + 1
            entries.append(KeyEntry(x, row, letter, text))
            x, letter = x + wide + 1.2, ""
    return entries
