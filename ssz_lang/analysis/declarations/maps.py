"""A scenario's map."""

from __future__ import annotations

from contextlib import suppress
from itertools import chain, pairwise
from math import ceil, dist, inf

from ssz_lang.analysis import plan
from ssz_lang.analysis.declarations.context import DeclarationContext
from ssz_lang.analysis.plan import Use
from ssz_lang.analysis.scopes import VALUES, Symbol
from ssz_lang.core import limits
from ssz_lang.core.board import slants
from ssz_lang.core.board.outlines import Point
from ssz_lang.core.board.shapes import Shape, Terrain
from ssz_lang.core.definitions import CLOSED, DOOR, Feature, Landmark, Scenario
from ssz_lang.diagnostics import ContentError, fault
from ssz_lang.syntax import tree
from ssz_lang.vocabulary import forms, types

TOO_MANY_PARTS = f"a map's slanting walls and polygons may come to at most {limits.MAP_PARTS} boxes"
USUAL_WIDTHS = {"wall": 0.5, "stairs": 2.0}
STEP_RISE, STEP_RUN = 1.0, 0.75  # The highest and the shortest step, in inches.


def declare(context: DeclarationContext, node: tree.Map, scenario: Scenario) -> None:
    report = context.checking.report
    if not (1 <= node.width <= limits.BOARD_INCHES and 1 <= node.height <= limits.BOARD_INCHES):
        report(node.span, "limit", f"each side of a map must be from 1 to {limits.BOARD_INCHES} inches")
    if len(node.items) > limits.MAP_FEATURES:
        report(node.span, "limit", f"a map may hold at most {limits.MAP_FEATURES} features")
    scenario.width, scenario.height = float(node.width), float(node.height)
    for item in node.items:
        with context.checking.recovering():
            if isinstance(item, tree.Feature):
                _feature(context, item, scenario)
            else:
                scenario.random_terrain = True


def _name(node: tree.Feature) -> tree.Name | None:
    return tree.Name(node.span, "start", "start") if node.word == "start" else node.name


def _new_landmark(node: tree.Feature) -> Landmark:
    if name := _name(node):
        return Landmark(name.key, name.text.replace("_", " "), sort=node.word)
    return Landmark("", node.word.title(), sort=node.word)


def _landmark(context: DeclarationContext, node: tree.Feature) -> Landmark:
    """Features of one sort may share a name, which then stands for them all."""
    name, landmark = _name(node), _new_landmark(node)
    if name is None:
        return landmark
    symbol = context.scope.tables[VALUES].get(name.key)
    if symbol and isinstance(symbol.meaning, Landmark) and symbol.meaning.sort == node.word:
        return symbol.meaning
    element = types.ZONE if node.word in ("zone", "start") else types.MARKER
    value = Use(types.group(element), forms.LANDMARK, {"0": plan.constant(landmark)})
    context.declare(name, Symbol(name.text, node.word, name.span, landmark, value))
    return landmark


def _feature(context: DeclarationContext, node: tree.Feature, scenario: Scenario) -> None:
    landmark = _landmark(context, node)
    landmark.count += 1
    feature, corners = _unfilled(node, landmark)
    scenario.features.append(feature)
    for x, y in corners:
        if not (0 <= x <= scenario.width + 1e-6 and 0 <= y <= scenario.height + 1e-6):
            hint = f"the map runs from (0, 0) to ({scenario.width:g}, {scenario.height:g})"
            if len(node.size) == 2:
                hint += "; `at` is the top left corner of a `size`"
            raise fault(node.span, "off-the-map", f"this reaches ({x:g}, {y:g}), which is off the map", hint)
    is_full = any(one.message == TOO_MANY_PARTS for one in context.checking.diagnostics)
    if node.points and not is_full and max(scenario.width, scenario.height) <= limits.BOARD_INCHES:
        _fill(node, feature, corners, limits.MAP_PARTS - sum(len(one.parts) for one in scenario.features))


def sketched(node: tree.Map) -> list[Feature]:
    """The features that can be drawn, even if the script has faults or they hang off the map."""
    features: list[Feature] = []
    landmarks: dict[tuple[str, str], Landmark] = {}
    for item in node.items[: limits.MAP_FEATURES]:
        if isinstance(item, tree.Feature):
            with suppress(ContentError):
                new = _new_landmark(item)
                feature, corners = _unfilled(
                    item, landmarks.setdefault((new.sort, new.name), new) if new.name else new
                )
                if (
                    max(abs(one) for one in chain(item.size, [item.height or 0], *corners))
                    > limits.BOARD_INCHES
                ):
                    continue
                if item.points:
                    _fill(item, feature, corners, limits.MAP_PARTS - sum(len(one.parts) for one in features))
                features.append(feature)
    return features


def _unfilled(node: tree.Feature, landmark: Landmark) -> tuple[Feature, list[Point]]:
    """And the points of it that must be on the map."""
    if not all(node.size):
        raise fault(node.span, "bad-value", "a size must be more than 0")
    height = {"wall": inf, DOOR: inf, "pit": -(node.height or 0)}.get(node.word, node.height)
    title = node.title or ("the start zone" if node.word == "start" else landmark.title)
    outline, corners = _outline(node)
    feature = Feature(landmark, title, outline, height, node.hidden, node.span)
    feature.state = node.state or (CLOSED if node.word == DOOR else "")
    return feature, corners


def _outline(node: tree.Feature) -> tuple[Shape, list[Point]]:
    x, y = map(float, node.at)
    if node.points:
        return Shape(x, y), [(float(x), float(y)) for x, y in node.points]
    if not node.size and (node.word not in ("marker", "ladder") or node.height is not None):
        raise fault(node.span, "missing", f"this {node.word} has no size", "add `size 7 x 6` or `radius 2`")
    if len(node.size) == 2:
        width, depth = node.size
        return Shape(x + width / 2, y + depth / 2, width / 2, depth / 2), [(x, y), (x + width, y + depth)]
    return Shape(x, y, radius=sum(node.size, 0.0)), [(x, y)]


def _fill(node: tree.Feature, feature: Feature, points: list[Point], room: int) -> None:
    """Makes the boxes of a feature that is given by points."""
    feature.points = points
    if len(points) > limits.CORNERS:
        raise fault(node.span, "limit", f"a feature may have at most {limits.CORNERS} points")
    if any(one == other for one, other in pairwise(points)):
        raise fault(node.span, "bad-value", "this gives one point twice in a row")
    if node.is_line:
        feature.width = (
            float(node.size[0]) if node.size else USUAL_WIDTHS.get(node.word, USUAL_WIDTHS["wall"])
        )
    if node.word == "stairs":
        parts = _stairs(node, feature)
    else:
        boxes = slants.along(points, feature.width) if node.is_line else slants.filling(points)
        parts = [Terrain(feature.title, box, feature.height or 0.0) for box in boxes]
    if not parts:
        hint = "give three or more corners that are not in a line"
        raise fault(node.span, "bad-value", "these corners enclose nothing", hint)
    if len(parts) > room:
        hint = "an edge that runs square to the table costs least; a slanting one about 2 boxes an inch"
        raise fault(node.span, "limit", TOO_MANY_PARTS, hint)
    first = parts[0]
    feature.outline = Shape(first.x, first.y, first.half_w, first.half_h, first.radius)
    feature.parts = parts if parts[1:] else []


def _stairs(node: tree.Feature, feature: Feature) -> list[Terrain]:
    """The top step first, so that it is the stair's own place."""
    foot, head, height = feature.points[0], feature.points[-1], feature.height or 0.0
    if len(feature.points) > 2 or (foot[0] != head[0] and foot[1] != head[1]):
        hint = "give two points with the same x or the same y: the foot, and then the head"
        raise fault(node.span, "bad-value", "stairs run straight, and square to the table", hint)
    count = max(1, ceil(height / STEP_RISE))
    if dist(foot, head) < count * STEP_RUN:
        hint = f"make them {count * STEP_RUN:g} inches long or more, or use a `ladder`"
        raise fault(node.span, "bad-value", f"these stairs are too short to rise {height:g} inches", hint)
    treads = slants.steps(foot, head, feature.width, count)
    feature.landings = [Shape(one.x, one.y) for one in (treads[0], treads[-1])]
    return [Terrain(feature.title, one, height * step / count) for step, one in enumerate(treads, 1)][::-1]
