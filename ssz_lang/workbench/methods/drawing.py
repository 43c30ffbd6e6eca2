"""The map of a room that is being written: how it looks, what can be dragged, and who could see whom."""

from __future__ import annotations

from math import ceil

from attrs import evolve

from ssz_lang.analysis.declarations.maps import sketched
from ssz_lang.core import limits, placing
from ssz_lang.core.board import sight
from ssz_lang.core.board.shapes import Shape, flat_gap
from ssz_lang.core.game import Game, Setting
from ssz_lang.diagnostics import UsageError
from ssz_lang.editor import map_edits
from ssz_lang.editor.map_edits import Point
from ssz_lang.render import map_pieces, maps
from ssz_lang.render.html import figure
from ssz_lang.syntax import tree
from ssz_lang.workbench import drafts
from ssz_lang.workbench.service import Json, method

USUAL_SIZE = 30.0, 22.0
SIGHT_CELLS = 40  # Along the table's longer side, at most.


def view(room: tree.Container) -> Json:
    """It is made from the text alone, so it is there even while the script has faults."""
    table = map_edits.map_in(room)
    sides = (table.width, table.height) if table else USUAL_SIZE
    width, height = (float(min(max(side, 1), limits.BOARD_INCHES)) for side in sides)
    features = sketched(table) if table else []
    pieces = map_pieces.of_features(features)
    nodes = {item.span.line: item for item in table.items if isinstance(item, tree.Feature)} if table else {}
    return {
        "svg": maps.draw(
            room.title or "this room", width, height, pieces, letters_across=maps.SCREEN_LETTERS_ACROSS
        ),
        "width": width,
        "height": height,
        "line": table and table.span.line,
        "features": [
            _handle(nodes[feature.origin.line], piece)
            for feature, piece in zip(features, pieces, strict=True)
        ],
    }


def _handle(node: tree.Feature, piece: map_pieces.Piece) -> Json:
    plain = ("point", "circle", "box")[len(node.size)]
    return {
        "line": node.span.line,
        "sort": node.word,
        "name": node.name.text if node.name else "",
        "title": piece.title,
        "form": "line" if node.is_line else "polygon" if node.points else plain,
        "points": node.points or [node.at],
        "size": node.size,
        "height": node.height,
    }


@method
def reshape(
    path: str, text: str, room: str, line: int, points: list[Point], size: list[float], height: float | None
) -> Json:
    draft = drafts.draft(path, text)
    node = map_edits.feature_on(drafts.require_room(draft, room)[1], line)
    figures = [*(one for point in points for one in point), *size, *([] if height is None else [height])]
    if len(figures) != len(map_edits.figures_of(node)):
        raise UsageError(f"line {line} has changed its shape meanwhile")
    return {"text": draft.as_typed(map_edits.with_figures(node, figures)), "line": line}


@method
def resize_table(path: str, text: str, room: str, size: list[float]) -> Json:
    draft = drafts.draft(path, text)
    if not (table := map_edits.map_in(drafts.require_room(draft, room)[1])):
        raise UsageError("this room has no `map` line yet; draw something on it first")
    return {"text": draft.as_typed(map_edits.with_figures(table, size))}


@method
def rename(path: str, text: str, room: str, line: int, name: str) -> Json:
    draft = drafts.draft(path, text)
    node = map_edits.feature_on(drafts.require_room(draft, room)[1], line)
    return {"text": draft.as_typed(map_edits.renamed(node, name)), "line": line}


@method
def add(path: str, text: str, room: str, sort: str, start: Point, end: Point) -> Json:
    draft = drafts.draft(path, text)
    edited, line = map_edits.added(*drafts.require_room(draft, room), sort, start, end)
    return {"text": draft.as_typed(edited), "line": line}


@method
def remove(path: str, text: str, room: str, line: int) -> Json:
    draft = drafts.draft(path, text)
    chosen = drafts.require_room(draft, room)[1]
    return {"text": draft.as_typed(map_edits.removed(chosen, map_edits.feature_on(chosen, line)))}


@method
def sight_from(path: str, text: str, room: str, start: Point, end: Point) -> Json:
    """For models of usual size, on the map as it last checked. `cells` are those hidden, or in Cover."""
    program = drafts.draft(path, text).last_program()
    scenario = next((one for one in program.scenarios if one.name == room), None) if program else None
    if scenario is None:
        raise UsageError("mend this room's faults first")
    # With no endings, it needs no rule to be compiled.
    g = Game(Setting(evolve(scenario, wins=[], losses=[]), {}, []), [], 0)
    placing.lay_map(g)

    def model(x: float, y: float) -> Shape:
        """It stands on whatever it could."""
        who = Shape(x, y, radius=g.setting.core["base_size"] / 2)
        who.z = g.board.free_level(who, x, y) or 0.0
        return who

    def state(target: Shape) -> str:
        if not sight.sees(g.board, viewer, target):
            return "hidden"
        return "cover" if sight.covered(g.board, viewer, target) else "clear"

    viewer, target = model(*start), model(*end)
    step = ceil(max(scenario.width, scenario.height) / SIGHT_CELLS)
    corners = (
        (x, y) for x in range(0, ceil(scenario.width), step) for y in range(0, ceil(scenario.height), step)
    )
    cells = ((x, y, state(model(x + step / 2, y + step / 2))) for x, y in corners)
    words = {"hidden": "Out of sight", "cover": "In sight, with Cover", "clear": "In plain sight"}
    apart = figure(round(flat_gap(viewer, target), 1))
    return {
        "state": state(target),
        "words": f"{words[state(target)]}, {apart}\N{DOUBLE PRIME} from base to base.",
        "step": step,
        "cells": [cell for cell in cells if cell[2] != "clear"],
    }
