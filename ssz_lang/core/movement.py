"""Turns `move` orders into routes for the ruleset's `move` action, and carries models along routes."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from math import inf
from typing import TYPE_CHECKING, Final, TypeVar

from ssz_lang.core import groups, orders, placing
from ssz_lang.core.board import rough, routes
from ssz_lang.core.board.route import stay, sweeps
from ssz_lang.core.board.routes import Jump, Route
from ssz_lang.core.board.shapes import HAIR, Shape, heading, hypot
from ssz_lang.core.definitions import FLYING, SURE_FOOTED
from ssz_lang.core.describe import position
from ssz_lang.core.entities import Marker, Model, Thing
from ssz_lang.core.errors import Unchecked

if TYPE_CHECKING:
    from ssz_lang.core.game import Game

Placed = TypeVar("Placed", bound=Thing)
HUGGING: Final = 0.1  # Inches left between a model and what it shelters behind.
ROUGH_TRIES: Final = 3
NO_MOVE: Final = "it has no movement left"


def _is_free(who: Model) -> bool:
    """Whether it is on the table, on its own feet."""
    return who.placed and not who.boxy and who.carrier is None


def stride(g: Game, who: Model) -> float:
    """How far the model's next move may go."""
    if not _is_free(who) or "stride" not in g.hooks:
        return 0.0
    run: Callable[..., float] = g.hooks["stride"].run
    return placing.measured(run(g, who, g.scenario, who))


def long_stride(g: Game, who: Model) -> float:
    """How far it could go by joining moves for a climb."""
    hook = g.hooks.get("long_stride")
    if hook and _is_free(who):
        return placing.measured(hook.run(g, who, g.scenario, who))
    return stride(g, who)


def roughen(g: Game, places: Sequence[Thing]) -> None:
    g.rough = tuple(dict.fromkeys([*g.rough, *places]))


def _rough_ground(g: Game, who: Model) -> list[Shape]:
    places = () if who.tags & (FLYING | SURE_FOOTED) else g.rough
    return [part for place in places if place.placed for part in place.shapes()]


def rough_inches(g: Game, who: Model, route: Route) -> float:
    """What rough ground adds to the whole route's cost for this model."""
    return rough.surcharge(route.points, _rough_ground(g, who))


def _slowed(g: Game, who: Model, find: Callable[[float], Route]) -> Route:
    """`find` gives the route for a move so many inches shorter than usual."""
    route, ground = find(0.0), _rough_ground(g, who)
    extra = rough.surcharge(route.points, ground, max(route.cost, stride(g, who)))
    if not extra:
        return route
    # A shorter move may end beside the longer one's line, and so be rougher than was allowed for.
    for _ in range(ROUGH_TRIES):
        route = find(extra)
        found = rough.surcharge(route.points, ground)
        if found <= extra + HAIR:
            route.cost += min(found, extra)
            return route
        extra = found
    return stay(who, False)


def take(g: Game, who: Model, route: Route) -> str | None:
    """A move of no length is no move, and triggers nothing."""
    if route.cost <= HAIR:
        return None
    return orders.order(g, who, g.ruleset.move, (route,)) if g.ruleset.move else "this game has no movement"


def route_toward(g: Game, who: Model, target: Thing, reach: float, contact: bool = False) -> Route:
    if g.rough:
        return _slowed(g, who, lambda less: _route_toward(g, who, target, reach, contact, less))
    return _route_toward(g, who, target, reach, contact, 0.0)


def _route_toward(g: Game, who: Model, target: Thing, reach: float, contact: bool, less: float) -> Route:
    board, allowance = g.board, stride(g, who) - less
    if not allowance:
        return stay(who, groups.reaches_one(g, who, reach, target))
    if not (board.apart or board.terrain or board.solids) and who.plain and target.plain:
        margin = who.radius
        if margin <= target.x <= board.width - margin and margin <= target.y <= board.height - margin:
            return routes.across_open_floor(who, target, allowance, reach, contact)
    longest = long_stride(g, who) - less if board.terrain else allowance
    return routes.toward(
        board, who, target.part_nearest(who), allowance, reach, who.tags & FLYING != 0, longest, contact
    )


def toward(g: Game, who: Model | Unchecked, targets: Sequence[Thing], contact: bool) -> str | None:
    """To within reach of the nearest target, or right up to it if it is a zone."""
    target = targets[0] if len(targets) == 1 and targets[0].placed else groups.nearest(targets, (who,))
    if target is None:
        return "there is nothing to move toward"
    if target is who:
        return None
    route = route_toward(
        g, who, target, 0.0 if type(target) is Marker and target.is_zone else g.reach, contact
    )
    if route.cost > HAIR and (action := g.ruleset.move):
        return orders.order(g, who, action, (route,))
    return None if route.arrived or stride(g, who) else NO_MOVE


def carry(g: Game, who: Model, targets: Sequence[Thing], load: Model) -> str | None:
    """The load is out of the way during the move, and is put down just behind its bearer."""
    if not _is_free(load) or load is who:
        return toward(g, who, targets, contact=False)
    before = who.x, who.y
    g.board.bases.remove(load)
    load.placed = load.plain = False
    try:
        return toward(g, who, targets, contact=False)
    finally:
        behind: Thing = load
        if (who.x, who.y) != before:
            ux, uy, _ = heading(who, placing.point(*before))
            apart = who.radius + load.radius
            behind = placing.point(who.x + ux * apart, who.y + uy * apart)
        placing.put_at(g, (load,), behind)


def to(g: Game, who: Model, place: Thing) -> str | None:
    route = route_to(g, who, place)
    return route if isinstance(route, str) else take(g, who, route)


def route_to(g: Game, who: Model, place: Thing) -> Route | str:
    """The way to stand just there in one move, or the reason why there is none."""
    allowance, longest = stride(g, who), long_stride(g, who)
    if abs(who.x - place.x) + abs(who.y - place.y) <= HAIR:
        return stay(who, True)
    if allowance <= 0:
        return NO_MOVE
    route = routes.to_point(
        g.board, who, place.x, place.y, allowance, flying=bool(who.tags & FLYING), longest=longest
    )
    if route is None:
        return f"it cannot get to {position(place)} and stand there"
    route.cost += rough_inches(g, who, route)
    if route.cost > (longest if route.climbs else allowance) + HAIR:
        return f"the way there is {route.cost:.3g} inches, and it can move {allowance:g}"
    return route


def route_away(g: Game, who: Model, threat: Thing, watched: Thing | None) -> Route:
    def find(less: float) -> Route:
        flying, inches = bool(who.tags & FLYING), stride(g, who) - less
        route = routes.away(g.board, who, threat, inches, flying=flying, keep_sight=watched)
        return routes.stop_short(g.board, who, route)

    return _slowed(g, who, find) if g.rough else find(0.0)


def away(g: Game, who: Model | Unchecked, threats: Sequence[Thing], watched: Thing | None) -> str | None:
    threat = groups.nearest(threats, (who,))
    if threat is None:
        return "there is nothing to move away from"
    return take(g, who, route_away(g, who, threat, watched)) if stride(g, who) > 0 else NO_MOVE


def reachable(g: Game, who: Model | Unchecked, target: Thing) -> bool:
    return target.placed and route_toward(g, who, target, g.reach).arrived


def walled_off(g: Game, who: Model | Unchecked, target: Thing | Unchecked) -> bool:
    if all(piece.height < inf for piece in g.board.terrain):
        return False
    return way_round_walls(g, who, target) == inf


def way_round_walls(g: Game, who: Model, target: Thing) -> float:
    """The inches to go if only walls were in the way, which is infinite if they leave no way."""
    route = routes.round_walls(
        g.board, who, target.part_nearest(who), 0.0 if type(target) is Model else g.reach
    )
    return route.cost if route.arrived else inf


def follow(g: Game, who: Model, end: Route | Jump | Unchecked) -> None:
    if who.placed and who.carrier is None:
        who.stand(end.x, end.y, end.z)


def shove(
    g: Game, who: Model | Unchecked, anchor: Thing | Unchecked, inches: float | Unchecked, away: bool
) -> Route:
    length = max(0.0, placing.measured(inches)) if _is_free(who) else 0.0
    return routes.stop_short(g.board, who, routes.shove(g.board, who, anchor, length, away=away))


def path_toward(
    g: Game, who: Model, anchor: Thing | Unchecked, inches: float | Unchecked, reach: float | Unchecked
) -> Route:
    if not _is_free(who):
        return stay(who, False)
    return routes.toward(g.board, who, anchor, placing.measured(inches), max(0.0, placing.measured(reach)))


def end_of(route: Route) -> Thing:
    end = placing.point(route.x, route.y)
    end.stand(route.x, route.y, route.z)
    return end


def flight(g: Game, who: Model, anchor: Thing | Unchecked, inches: float | Unchecked) -> Route:
    if not _is_free(who):
        return stay(who, False)
    return routes.toward(g.board, who, anchor, placing.measured(inches), 0.0, flying=True)


def passes_within(
    route: Route | Unchecked, who: Model | Unchecked, inches: float | Unchecked, things: Sequence[Thing]
) -> bool:
    return any(
        thing.placed and routes.passes_within(route, who.radius, part, placing.measured(inches))
        for thing in things
        for part in thing.shapes()
    )


def crossed(
    group: Sequence[Placed], mover: Thing | Unchecked, points: Sequence[tuple[float, float]]
) -> list[Placed]:
    """Neither the mover nor what it carries is in its way."""
    others = (thing for thing in group if thing.placed and thing is not mover and thing.carrier is not mover)
    return [thing for thing in others if any(sweeps(mover, points, part) for part in thing.shapes())]


def crossed_toward(group: Sequence[Placed], mover: Thing, spot: Thing) -> list[Placed]:
    return crossed(group, mover, [(mover.x, mover.y), (spot.x, spot.y)])


def behind(who: Shape, piece: Shape, threat: Shape) -> Thing:
    """As far along the line from the threat as takes the whole base out beyond the piece."""
    dx, dy = piece.x - threat.x, piece.y - threat.y
    apart = hypot(dx, dy) or 1.0
    depth = min(
        (piece.half_w + who.radius) * apart / (abs(dx) or HAIR),
        (piece.half_h + who.radius) * apart / (abs(dy) or HAIR),
    )
    out = (depth + piece.radius + HUGGING) / apart
    return placing.point(piece.x + dx * out, piece.y + dy * out)
