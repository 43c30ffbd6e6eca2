"""Filters and picks over groups. Those that measure skip whatever is not on the table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import hypot, inf
from typing import TYPE_CHECKING, Any, TypeVar

from ssz_lang.core.board import sight
from ssz_lang.core.board.shapes import HAIR, flat_gap, gap
from ssz_lang.core.errors import RuleError
from ssz_lang.core.pieces import Marker, Model, Side, Thing

if TYPE_CHECKING:
    from ssz_lang.core.game import Game

T = TypeVar("T")
Placed = TypeVar("Placed", bound=Thing)


def _present(thing: Thing) -> bool:
    """A model that has just fallen still marks a spot, so a rule can measure from where it stood."""
    return thing.placed or (type(thing) is Model and not thing.in_play)


def distance(thing: Thing, others: Sequence[Thing]) -> float:
    """To the nearest of the others; endless if none is on the table."""
    least = inf
    x, y, z, radius, boxy = thing.x, thing.y, thing.z, thing.radius, thing.boxy
    for other in others:
        if other.placed or _present(other):
            if boxy or other.boxy or other.z != z:
                inches = _span(thing, other)
            else:
                inches = hypot(other.x - x, other.y - y) - radius - other.radius
            if inches < least:
                least = inches
    return least if least > 0.0 else 0.0


def _span(a: Thing, b: Thing) -> float:
    """A zone reaches from floor to ceiling, so height does not count against it."""
    zoned = (type(a) is Marker and a.is_zone) or (type(b) is Marker and b.is_zone)
    return flat_gap(a, b) if zoned else gap(a, b)


def near(thing: Thing | None, inches: float, others: Sequence[Thing]) -> bool:
    return (
        thing is not None and (thing.placed or _present(thing)) and distance(thing, others) <= inches + HAIR
    )


def within(group: Sequence[Placed], inches: float, others: Sequence[Thing]) -> list[Placed]:
    inches += HAIR
    return [thing for thing in group if thing.placed and distance(thing, others) <= inches]


def inside(group: Sequence[Placed], zones: Sequence[Thing]) -> list[Placed]:
    return within(group, 0.0, zones)


def outside(group: Sequence[Placed], zones: Sequence[Thing]) -> list[Placed]:
    return [thing for thing in group if thing.placed and distance(thing, zones) > HAIR]


def among(group: Sequence[T], others: Sequence[Any], wanted: bool) -> list[T]:
    return [item for item in group if (item in others) is wanted]


def closest(group: Sequence[Placed], others: Sequence[Thing]) -> list[Placed]:
    """All that tie for nearest. Nothing is nearest to itself."""
    least, tied = inf, []
    alone = others[0] if len(others) == 1 else None
    for thing in group:
        if thing.placed and thing is not alone:
            inches = distance(thing, others)
            if inches < least - HAIR:
                least, tied = inches, [thing]
            elif inches <= least + HAIR:
                tied.append(thing)
    return tied


def nearest(group: Sequence[Placed], others: Sequence[Thing]) -> Placed | None:
    tied = closest(group, others)
    return tied[0] if tied else None


def nearest_few(group: Sequence[Placed], count: int, origin: Thing) -> list[Placed]:
    placed = (thing for thing in group if thing.placed and thing is not origin)
    return sorted(placed, key=lambda thing: round(gap(thing, origin), 9))[: max(0, count)]


def visible(g: Game, group: Sequence[Placed], viewer: Thing) -> list[Placed]:
    if not g.board.terrain:
        return [thing for thing in group if thing.placed]
    return [thing for thing in group if thing.placed and sight.sees(g.board, viewer, thing)]


def sees(g: Game, viewer: Thing, thing: Thing) -> bool:
    return viewer.placed and thing.placed and (not g.board.terrain or sight.sees(g.board, viewer, thing))


def first(group: Sequence[T]) -> T | None:
    return group[0] if group else None


def any_one(g: Game, group: Sequence[T]) -> T | None:
    return group[int(g.random() * len(group))] if len(group) > 1 else group[0] if group else None


def extreme(group: Sequence[T], measure: Callable[[T], float], sign: int) -> list[T]:
    """All that tie for the lowest measure, or with a sign of -1 the highest."""
    values = [sign * measure(item) for item in group]
    least = min(values, default=0) + HAIR
    return [item for item, value in zip(group, values, strict=True) if value <= least]


def one(thing: T | None) -> tuple[T, ...]:
    return () if thing is None else (thing,)


def only(markers: Sequence[Marker]) -> Marker:
    if not markers:
        raise RuleError("that is no longer on the map")
    return markers[0]


def player(g: Game, seat: int) -> Side:
    if not 1 <= seat <= len(g.crews):
        raise RuleError(f"there is no player {seat}: this game has {len(g.crews)}")
    return g.crews[seat - 1]


def side_after(side: Side, order: Sequence[Side]) -> Side:
    seat = order.index(side) if side in order else -1
    for step in range(seat + 1 - len(order), seat + 1):
        other = order[step]
        if other.ready and other.team != side.team:
            return other
    return side
