"""A sheet's map, and the list of measurements beside it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from ssz_lang.core.definitions import Feature, Scenario
from ssz_lang.render import map_pieces, maps
from ssz_lang.render.english.source_index import SourceIndex
from ssz_lang.render.english.terms import INCH, capital
from ssz_lang.render.html import figure
from ssz_lang.render.map_pieces import Piece

NOTES = {  # Each takes the piece's height, depth or state.
    "wall": "blocks movement and sight, unless a rule says otherwise",
    "terrain": "terrain, {}",
    "pit": "a pit, {}",
    "door": "a door, {} at first; a wall unless it is open",
    "stairs": "stairs that rise evenly along the arrow, {}; they cost no climb",
    "ladder": "a ladder; an inch up or down costs 1 inch of movement",
}


class Measure(NamedTuple):
    """`points` stands in place of `left` and `top` for a line or a polygon. `alias` is what rules call it."""

    title: str
    size: str
    left: str
    top: str
    points: Sequence[str] = ()
    alias: str = ""


class Group(NamedTuple):
    """Things that share a note."""

    rows: list[Measure]
    note: str


def laid_out(reading: SourceIndex) -> tuple[Markup, Markup | None, str, list[Group]]:
    """The map, a larger one if that is crowded, the table's size, and where each thing stands.

    The rules must have been told first.
    """
    scenario, drawn = reading.scenario, []
    noted: dict[str, list[Measure]] = {"": []}
    for feature, piece in zip(scenario.features, map_pieces.of_scenario(scenario), strict=True):
        is_pattern = feature.hidden and feature.landmark in reading.dropped
        is_unused = feature.hidden and feature.landmark not in reading.mentioned
        if not (is_pattern or is_unused):
            drawn.append(piece)
            alias = _alias(feature, scenario) if feature.landmark in reading.mentioned else ""
            noted.setdefault(_note(piece), []).append(_measure(piece)._replace(alias=alias))
        elif scenario.random_terrain and not is_pattern:
            space = _measure(piece)._replace(title="Clear space")
            noted.setdefault("keep terrain out of it", []).append(space)
    size = f"{_inches(scenario.width)} \N{MULTIPLICATION SIGN} {_inches(scenario.height)}"
    groups = [Group(rows, capital(note)) for note, rows in noted.items() if rows]
    table = scenario.title, scenario.width, scenario.height, drawn
    is_crowded = maps.is_crowded(*table[1:])
    large = maps.draw(*table, measured=True, letters_across=maps.LARGE_LETTERS_ACROSS) if is_crowded else None
    return maps.draw(*table, measured=True), large, size, groups


def _alias(feature: Feature, scenario: Scenario) -> str:
    """Rules call things of one name and several titles by that name, and by their places in the script."""
    group = [one for one in scenario.features if one.landmark is feature.landmark]
    stems = {re.sub(r" (\d+|[A-Z])$", "", one.title) for one in group}
    name = feature.landmark.title
    if len(stems) == 1 or name.casefold() in feature.title.casefold():
        return ""
    return f"{name} {group.index(feature) + 1}"


def _inches(value: float) -> str:
    return figure(value) + INCH


def _note(piece: Piece) -> str:
    notes = [NOTES.get(piece.sort, "").format(piece.relief) or piece.relief]
    if piece.sort == "marker" and not piece.is_point:
        notes.append("cannot be climbed or stood on" if piece.height else "blocks movement, not sight")
    return "; ".join(filter(None, [*notes, "not set up at first" if piece.hidden else ""]))


def _measure(piece: Piece) -> Measure:
    shape = piece.shape
    if piece.points:
        *points, last = (f"({figure(x)}, {figure(y)})" for x, y in piece.points)
        size = f"{_inches(piece.width)} wide" if piece.width else f"{len(piece.points)} corners"
        link = " to" if piece.width else ","
        return Measure(piece.title, size, "", "", [*(point + link for point in points), last])
    if shape.boxy:
        size = f"{_inches(2 * shape.half_w)} \N{MULTIPLICATION SIGN} {_inches(2 * shape.half_h)}"
    else:
        size = f"{_inches(2 * shape.radius)} across" if shape.radius else "A point"
    return Measure(piece.title, size, _inches(shape.x - shape.half_w), _inches(shape.y - shape.half_h))
