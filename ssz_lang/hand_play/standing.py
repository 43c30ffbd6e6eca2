"""How a game stands, in a few words, and as much as one side may know."""

from __future__ import annotations

from collections.abc import Sequence

from ssz_lang.core import sides
from ssz_lang.core.board.shapes import Shape
from ssz_lang.core.describe import describe, position
from ssz_lang.core.entities import Effect, Marker, Model, Side, Thing
from ssz_lang.core.game import Game
from ssz_lang.play.labels import markers


def has_board(g: Game) -> bool:
    return any(who.placed for who in g.models) or bool(markers(g))


def health(g: Game, who: Model) -> str:
    return f"{who.health}/{who.stats[g.ruleset.health]}"


def in_sight(models: Sequence[Model], viewer: Side) -> list[Model]:
    return [who for who in models if not who.hidden or who.side.team == viewer.team]


def stance(g: Game, side: Side, viewer: Side) -> str:
    """To go after a side's name, unless it is what anyone would take it to be."""
    if side.team == viewer.team:
        return " (allied)" if side is not viewer and g.scenario.kind == "skirmish" else ""
    if not sides.are_hostile(g, side.team, viewer.team):
        return " (at peace)"
    return " (hostile)" if side in g.third_sides else ""


def counters(g: Game, per: str = "", holder: Thing | Effect | Side | None = None) -> list[str]:
    """The counters that have titles: those of the holder, or else of the whole game."""
    held = holder.counts if holder else {}
    return [
        f"{counter.title}: {describe(held.get(counter.slot, g.values[counter.slot]))}"
        for counter in g.scenario.rules.counters
        if counter.shown and counter.per == per
    ]


def extent(shape: Shape) -> str:
    if isinstance(shape, Marker) and shape.carrier:
        return f"carried by {shape.carrier.title}"
    if isinstance(shape, Marker) and shape.feature and shape.feature.points:
        return ", ".join(position(Shape(x, y)) for x, y in shape.corners())
    if not shape.boxy:
        return position(shape) + (f", radius {shape.radius:g}" if shape.radius else "")
    corners = (Shape(shape.x + way * shape.half_w, shape.y + way * shape.half_h) for way in (-1, 1))
    return " to ".join(map(position, corners))
