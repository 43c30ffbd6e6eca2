"""What there is to draw on a table, from a script's map or from a game in progress."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from ssz_lang.core.board.shapes import Shape, flat_gap
from ssz_lang.core.definitions import Feature, Landmark, Scenario
from ssz_lang.core.entities import Marker, Model
from ssz_lang.core.game import Game
from ssz_lang.render.html import figure


class Piece(NamedTuple):
    """One given by `points` is a line of this `width`, or with none a polygon, and is made of `parts`."""

    sort: str
    name: str
    shape: Shape
    height: float | None = None
    hidden: bool = False
    points: Sequence[tuple[float, float]] = ()
    width: float = 0.0
    parts: Sequence[Shape] = ()
    state: str = ""
    number: int = 0  # Among those of its name, as `nth` counts them.

    @property
    def title(self) -> str:
        if not self.number:
            return self.name
        return f"{self.name} ({self.number})" if self.name[-1:].isdigit() else f"{self.name} {self.number}"

    @property
    def is_point(self) -> bool:
        return not (self.shape.boxy or self.shape.radius)

    @property
    def is_area(self) -> bool:
        return self.sort in ("start", "zone")

    @property
    def size(self) -> float:
        """Of the boxes round it, in square inches."""
        shapes = self.parts or [self.shape]
        return sum(4 * (one.half_w + one.radius) * (one.half_h + one.radius) for one in shapes)

    def stands_in(self, other: Piece) -> bool:
        """Whether its centre is in one that is about as large, or larger."""
        centre, shapes = Shape(self.shape.x, self.shape.y), other.parts or [other.shape]
        return any(flat_gap(one, centre) == 0 for one in shapes) and other.size > 0.8 * self.size

    @property
    def relief(self) -> str:
        if not self.height or self.height == inf:
            return self.state
        return f"{figure(abs(self.height))}\N{DOUBLE PRIME} {'high' if self.height > 0 else 'deep'}"


def of_scenario(scenario: Scenario) -> list[Piece]:
    """The map as written: hidden features are in, and random terrain is not."""
    return of_features(scenario.features)


def of_features(features: Sequence[Feature]) -> list[Piece]:
    numbers = _numbers(features)
    return [
        Piece(
            one.landmark.sort,
            _name(one.title),
            one.outline,
            one.height,
            one.hidden,
            one.points,
            one.width,
            one.parts,
            one.state,
            numbers.get(one, 0),
        )
        for one in features
    ]


def of_game(g: Game) -> list[Piece]:
    """What is on the table at this moment, random terrain included. Models and their loads are not."""
    markers = [marker for group in g.landmarks.values() for marker in group if marker.placed]
    numbers, named = _numbers(g.scenario.features), {piece for one in markers for piece in one.pieces()}
    return [_of_marker(one, numbers) for one in markers if not isinstance(one.carrier, Model)] + [
        Piece("terrain" if one.height > 0 else "pit", one.title, one, one.height)
        for one in g.board.terrain
        if one not in named
    ]


def _of_marker(one: Marker, numbers: dict[Feature, int]) -> Piece:
    height = one.terrain.height if one.terrain else None
    piece = Piece(one.landmark.sort, _name(one.title), one, height, parts=one.parts, state=one.state)
    if one.feature is None:
        return piece
    return piece._replace(points=one.corners(), width=one.feature.width, number=numbers.get(one.feature, 0))


def _name(title: str) -> str:
    name = "start" if title == "the start zone" else re.sub("^[Tt]he ", "", title)
    return name[:1].upper() + name[1:]


def _numbers(features: Sequence[Feature]) -> dict[Feature, int]:
    """For the features that share both a name and a title."""
    alike = Counter((one.landmark, one.title) for one in features)
    places, numbers = Counter[Landmark](), {}
    for one in features:
        places[one.landmark] += 1
        if alike[one.landmark, one.title] > 1:
            numbers[one] = places[one.landmark]
    return numbers
