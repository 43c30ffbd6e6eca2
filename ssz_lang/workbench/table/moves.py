"""What a model could do, found by trying it: where it can go, and what a move would cost it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from math import hypot
from random import Random
from typing import Any, TypeVar

from ssz_lang.core import movement, orders, placing, turns
from ssz_lang.core.board.route import stay
from ssz_lang.core.board.routes import Route
from ssz_lang.core.board.shapes import HAIR, flat_gap
from ssz_lang.core.dice import Dice, seeded
from ssz_lang.core.entities import Model, Thing
from ssz_lang.core.game import Game
from ssz_lang.core.observer import Observer
from ssz_lang.play.labels import markers
from ssz_lang.play.order_menu import CANNOT_GET_NEARER, GROUND, reach_of
from ssz_lang.play.order_odds import unseen_trial
from ssz_lang.render.html import figure

T = TypeVar("T")
ACTIVATIONS_TRIED = 5  # A hazard may end the first before its orders.
MOVES_TRIED = 12
RINGS = 7  # Of the squares that are tried round a model.


class _Enough(Exception):
    """Ends a trial."""


def as_if_active(g: Game, viewer: Model, probe: Callable[[], T]) -> T | None:
    """A ruleset knows a model's stride only in its Activation, so one is begun on trial if need be."""
    found: list[T] = []

    def look(_: Model) -> None:
        found.append(probe())
        raise _Enough

    def act() -> None:
        with suppress(_Enough):
            if g.active is viewer:
                look(viewer)
            viewer.side.ready.append(viewer)
            turns.activate(g, viewer, look)

    trial = unseen_trial(g, viewer.side)
    for seed in range(ACTIVATIONS_TRIED):
        trial.run(seeded(seed), act, bool)
        if found:
            return found[0]
    return None


def route_for(g: Game, who: Model, spot: Thing) -> Route:
    """To the spot if it can stand there. Otherwise toward it, or to within reach of what is there."""
    if not movement.stride(g, who):
        return stay(who, False)
    if not isinstance(route := movement.route_to(g, who, spot), str):
        return route
    things = [*g.models, *(one for one in markers(g) if not one.is_zone and one.landmark.sort not in GROUND)]
    there = (one for one in things if one.placed and one is not who and flat_gap(one, spot) <= who.radius)
    goal = min(there, key=lambda one: flat_gap(one, spot), default=spot)
    route = movement.route_toward(g, who, goal, reach_of(g, who, goal))
    return route if route.cost > HAIR else stay(who, False)


def range_of(g: Game, who: Model) -> dict[str, Any]:
    """The centres of the squares that one move could end in."""
    stride = movement.stride(g, who)
    step = max(stride / RINGS, 0.25)
    offsets = [step * ring for ring in range(-RINGS, RINGS + 1)] if stride else []
    spots = (
        placing.point(who.x + x, who.y + y) for x in offsets for y in offsets if hypot(x, y) <= stride + HAIR
    )
    cells = [(one.x, one.y) for one in spots if not isinstance(movement.route_to(g, who, one), str)]
    return {"stride": figure(stride), "step": step, "cells": cells}


class _Tests(Observer):
    """What a sealed entry would bring is not told."""

    def __init__(self, g: Game) -> None:
        super().__init__()
        self.revealed = len(g.revealed)
        self.seen: list[str] = []

    def tests(self, g: Game, words: str) -> None:
        if len(g.revealed) == self.revealed:
            self.seen.append(words)


def _hazards(g: Game, who: Model, route: Route) -> list[str]:
    """The Saves and other tests that the move brings. Those that depend on a roll are marked."""
    trial, chance, drawn = unseen_trial(g, who.side), Random(0), list[float]()

    def random() -> float:
        drawn.append(chance.random())
        return drawn[-1]

    def listened() -> None:
        g.log, g.observer = [], listener
        movement.take(g, who, route)

    times: Counter[str] = Counter()
    for tried in range(1, MOVES_TRIED + 1):  # noqa: B007  (it is read afterwards)
        listener = _Tests(g)
        trial.run(Dice(random), listened, bool)
        times.update(dict.fromkeys(listener.seen, 1))
        if not drawn:
            break
    return [words + ("" if count == tried else ", perhaps") for words, count in times.items()]


def preview(g: Game, who: Model, route: Route) -> dict[str, Any]:
    move = g.ruleset.move
    if route.cost <= HAIR or move is None:
        reason: str | None = CANNOT_GET_NEARER if movement.stride(g, who) else movement.NO_MOVE
    else:
        reason = orders.refusal(g, who, move, (route,))
    notes = [word for word, holds in (("climbing", route.climbs), ("jumping", route.jumps)) if holds]
    return {
        "path": [*route.points[:-1], (route.x, route.y)],
        "cost": ", ".join([f"{route.cost:.1f}\N{DOUBLE PRIME}", *notes]),
        "refusal": reason,
        "hazards": [] if reason else _hazards(g, who, route),
    }
