"""Filters and picks over groups. Those that measure skip whatever is not on the table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import dist, floor, inf
from typing import TYPE_CHECKING, Any, TypeVar

from ssz_lang.core.board import sight
from ssz_lang.core.board.shapes import HAIR, flat_gap, gap
from ssz_lang.core.errors import RuleError
from ssz_lang.core.pieces import Marker, Model, Side, Thing

if TYPE_CHECKING:
    from ssz_lang.core.game import Game

T = TypeVar("T")
Placed = TypeVar("Placed", bound=Thing)
TWO_HAIRS = 2 * HAIR


def distance(thing: Thing, others: Sequence[Thing]) -> float:
    """To the nearest of the others; endless if none is on the table."""
    least, spot, radius = inf, thing.spot, thing.radius
    for other in others:
        if spot and (there := other.spot):
            inches = dist(spot, there) - radius - other.radius
        elif _present(other):
            inches = _span(thing, other)
        else:
            continue
        if inches < least:
            least = inches
    return least if least > 0.0 else 0.0


def _present(thing: Thing) -> bool:
    """A model that has just fallen still marks a spot, so a rule can measure from where it stood."""
    return thing.placed or (type(thing) is Model and not thing.in_play)


def _span(a: Thing, b: Thing) -> float:
    """A zone reaches from floor to ceiling, so height does not count against it."""
    zoned = (type(a) is Marker and a.is_zone) or (type(b) is Marker and b.is_zone)
    return flat_gap(a, b) if zoned else gap(a, b)


def near(thing: Thing | None, inches: float, others: Sequence[Thing]) -> bool:
    if thing is None:
        return False
    for other in others:
        if thing.spot and other.spot:
            if dist(thing.spot, other.spot) - thing.radius - other.radius <= inches + HAIR:
                return True
        elif _present(thing) and _present(other) and _span(thing, other) <= inches + HAIR:
            return True
    return False


def near_one(thing: Thing | None, inches: float, other: Thing | None) -> bool:
    if thing is None or other is None:
        return False
    if thing.spot and other.spot:
        return dist(thing.spot, other.spot) - thing.radius - other.radius <= inches + HAIR
    return near(thing, inches, (other,))


def within(group: Sequence[Placed], inches: float, others: Sequence[Thing]) -> list[Placed]:
    if len(others) != 1 or not (spot := others[0].spot):
        return _within_any(group, inches, others)
    found, limit = [], inches + others[0].radius + HAIR
    for thing in group:
        if there := thing.spot:
            if dist(spot, there) - thing.radius <= limit:
                found.append(thing)
        elif thing.placed and near(thing, inches, others):
            found.append(thing)
    return found


def _within_any(group: Sequence[Placed], inches: float, others: Sequence[Thing]) -> list[Placed]:
    return [thing for thing in group if thing.placed and near(thing, inches, others)]


def inside(group: Sequence[Placed], zones: Sequence[Thing]) -> list[Placed]:
    return within(group, 0.0, zones)


def outside(group: Sequence[Placed], zones: Sequence[Thing]) -> list[Placed]:
    return [thing for thing in group if thing.placed and distance(thing, zones) > HAIR]


def among(group: Sequence[T], others: Sequence[Any], wanted: bool) -> list[T]:
    return [item for item in group if (item in others) is wanted]


def closest(group: Sequence[Placed], others: Sequence[Thing]) -> list[Placed]:
    """All that tie for nearest. Nothing is nearest to itself."""
    least, tied = inf, []
    lone = others[0] if len(others) == 1 else None
    spot, radius = (lone.spot, lone.radius) if lone else (None, 0.0)
    for thing in group:
        if spot and (there := thing.spot):
            inches = dist(spot, there) - thing.radius - radius
            if inches > least:
                continue
        elif not thing.placed or (inches := distance(thing, others)) > least:
            continue
        if thing is not lone:
            # `least` is kept a hair above the best, and bases that overlap are all equally near.
            if inches < least - TWO_HAIRS and least > HAIR:
                least, tied = inches + HAIR if inches > 0.0 else HAIR, [thing]
            else:
                tied.append(thing)
    return tied


def nearest(group: Sequence[Placed], others: Sequence[Thing]) -> Placed | None:
    """The earliest on a tie, so the search stops at the first that touches."""
    if len(others) == 1:
        tied = closest(group, others)
        return tied[0] if tied else None
    if len(group) == 1:
        return group[0] if group[0].placed else None
    # Many against many orders the enemies at every Activation. Few have moved since the last, so each
    # thing keeps its answer, with the spots that it was measured from and to.
    spots, steady = [], True
    for other in others:
        spots.append(other.spot)
        if not other.spot or type(other) is not Model:
            steady = False
    least, found = inf, None
    for thing in group:
        spot, before, inches = thing.measured
        if not (spot and spot is thing.spot and steady and before == spots):
            inches = distance(thing, others) if thing.placed else inf
            thing.measured = thing.spot if steady else None, spots, inches
        if inches < least - HAIR:
            if inches <= HAIR:
                return thing
            least, found = inches, thing
    return found


def nearest_few(group: Sequence[Placed], count: int, origin: Thing) -> list[Placed]:
    placed = (thing for thing in group if thing.placed and thing is not origin)
    return sorted(placed, key=lambda thing: round(gap(thing, origin), 9))[: max(0, count)]


def visible(g: Game, group: Sequence[Placed], viewer: Thing) -> list[Placed]:
    seen, board = [], g.board
    for thing in group:
        if thing.placed and (not board.terrain or sight.sees(board, viewer, thing)):
            seen.append(thing)
    return seen


def sees(g: Game, viewer: Thing, thing: Thing) -> bool:
    return viewer.placed and thing.placed and (not g.board.terrain or sight.sees(g.board, viewer, thing))


def any_one(g: Game, group: Sequence[T]) -> T | None:
    return group[floor(g.random() * len(group))] if len(group) > 1 else group[0] if group else None


def extreme(group: Sequence[T], measure: Callable[[T], float], sign: int) -> list[T]:
    """All that tie for the lowest measure, or with a sign of -1 the highest."""
    if len(group) < 2:
        return list(group)
    least, tied = inf, []
    for item in group:
        value = sign * measure(item)
        if value < least - HAIR:
            least, tied = value, [item]
        elif value <= least + HAIR:
            tied.append(item)
    return tied


def nth(group: Sequence[T], position: int) -> T | None:
    return group[(position - 1) % len(group)] if group else None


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
    if len(order) == 2 and side in order:
        other = order[order[0] is side]
        return other if other.ready and other.team != side.team else side
    passed, before = False, side
    for other in order:
        if other is side:
            passed = True
        elif other.ready and other.team != side.team:
            if passed:
                return other
            if before is side:
                before = other
    return before


def round_from(g: Game, side: Side) -> list[Side]:
    if not side.is_player:
        return [side, *g.crews]
    seat = g.crews.index(side)
    return [*g.crews[seat:], *g.crews[:seat], g.enemy_side]
