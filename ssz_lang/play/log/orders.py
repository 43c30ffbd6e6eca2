"""The values of an order, to and from their form in a log."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ssz_lang.analysis.program import Program
from ssz_lang.core import placing, tasks
from ssz_lang.core.board.routes import Route
from ssz_lang.core.definitions import Action
from ssz_lang.core.entities import Model, Thing
from ssz_lang.core.game import Game
from ssz_lang.diagnostics import listing
from ssz_lang.play.log import ids, moves
from ssz_lang.play.log.file import is_figure


class IllegalOrder(Exception):
    """Why a logged order cannot be given."""


def type_of(program: Program, action: Action, index: int) -> str:
    body = next(routine for routine in program.routines if routine.code is action.body)
    return body.parameters[index].type.name


def choices(program: Program, g: Game, who: Model, action: Action, earlier: Sequence[Any]) -> list[Any]:
    """All that could be named as an order's next value. Points, routes and numbers have no names."""
    if candidates := action.candidates[len(earlier)]:
        return list(candidates.run(g, who, who.actions.get(action), tuple(earlier)))
    markers = [marker for group in g.landmarks.values() for marker in group]
    kind = type_of(program, action, len(earlier))
    if kind == "job":
        active = (task for task in tasks.in_force(g) if tasks.is_active(g, task))
        return [job for task in active for job in tasks.jobs_of(g, task) if tasks.is_open(g, job, who)]
    known: dict[str, Sequence[Any]] = {
        "thing": [*g.models, *markers],
        "model": g.models,
        "marker": [marker for marker in markers if not marker.is_zone],
        "zone": [marker for marker in markers if marker.is_zone],
        "side": g.sides,
        "item": who.effects,
        "truth": (True, False),
        "stat": g.ruleset.stats,
        "trait": g.ruleset.traits,
        "kind": [trait for trait in g.ruleset.traits if trait.is_kind],
        "task": tasks.in_force(g),
        "obstacle": g.scenario.rules.obstacles,
    }
    return list(known.get(kind, ()))


def written(program: Program, g: Game, who: Model, action: Action, values: Sequence[Any]) -> list[Any]:
    found: list[Any] = []
    for index, value in enumerate(values):
        named = choices(program, g, who, action, values[:index])
        if value in named:
            found.append(ids.ids_of(named)[named.index(value)])
        elif isinstance(value, Route):
            found.append(moves.written(value))
        else:
            found.append(
                [value.x, value.y] if isinstance(value, Thing) else value if is_figure(value) else None
            )
    return found


def read(program: Program, g: Game, who: Model, action: Action, given: Sequence[Any]) -> tuple[Any, ...]:
    if len(given) != len(action.candidates):
        raise IllegalOrder(f"it takes {len(action.candidates)} values, and the log has {len(given)}")
    return read_some(program, g, who, action, given)


def read_some(program: Program, g: Game, who: Model, action: Action, given: Sequence[Any]) -> tuple[Any, ...]:
    """An order's first values."""
    values: list[Any] = []
    for value in given:
        if isinstance(value, str):
            named = choices(program, g, who, action, values)
            names = ids.ids_of(named)
            if value not in names:
                raise IllegalOrder(f"{value} is not on offer; there is {listing(names) or 'nothing'}")
            values.append(named[names.index(value)])
        else:
            values.append(_unnamed(g, who, type_of(program, action, len(values)), value))
    return tuple(values)


def _unnamed(g: Game, who: Model, kind: str, value: Any) -> Any:
    match kind, value:
        case "route", _ if route := moves.read(value):
            if reason := moves.objection(g, who, route):
                raise IllegalOrder(reason)
            return route
        case "thing", [x, y] if is_figure(x) and is_figure(y):
            return placing.point(x, y)
        case ("number", int()) | ("inches", int() | float()) if is_figure(value):
            return value
    raise IllegalOrder(f"the log does not give the {kind} that it takes")
