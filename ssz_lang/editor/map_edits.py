"""Changes a room's map in its text. A change touches only the figures or the line that it is about."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import chain, count, dropwhile, takewhile

from lark import Token

from ssz_lang.diagnostics import Span, UsageError
from ssz_lang.rating.knobs import Splice, spliced
from ssz_lang.render.html import figure
from ssz_lang.syntax import tree
from ssz_lang.syntax.lines import logical_lines
from ssz_lang.syntax.parser import RESERVED, lark_parser
from ssz_lang.syntax.tokens import tokens_of

Point = tuple[float, float]
USUAL_MAP = "map 30 x 22:"
# The line for a new feature of each sort, from a box or a stroke that was drawn.
NEW_LINES = {
    "start": "start at {corner} size {size}",
    "zone": "zone {name} at {corner} size {size}",
    "marker": "marker {name} at {end}",
    "terrain": "terrain at {corner} size {size} height 3",
    "wall": "wall from {start} to {end}",
}


def map_in(room: tree.Container) -> tree.Map | None:
    return next((item for item in room.items if isinstance(item, tree.Map)), None)


def feature_on(room: tree.Container, line: int) -> tree.Feature:
    table = map_in(room)
    for item in table.items if table else ():
        if isinstance(item, tree.Feature) and item.span.line == line:
            return item
    raise UsageError(f"line {line} is no longer part of the map")


def figures_of(node: tree.Feature | tree.Map) -> list[float]:
    """In the order in which they are written: the points, then any size, then any height."""
    if isinstance(node, tree.Map):
        return [node.width, node.height]
    height = [] if node.height is None else [node.height]
    return [*chain(*node.points or [node.at]), *node.size, *height]


def with_figures(node: tree.Feature | tree.Map, wanted: Sequence[float]) -> str:
    """A figure that stays the same stays as it was typed, and one that changes keeps its inch mark."""
    tokens, splices = _tokens(node.span), []
    numbers = [index for index, token in enumerate(tokens) if token.type == "NUMBER"]
    for index, old, new in zip(numbers, figures_of(node), wanted, strict=False):
        if figure(new) != figure(old):
            first = tokens[index - 1] if tokens[index - 1] == "-" else tokens[index]
            mark = re.sub(r"[\d.]", "", tokens[index])
            splices.append(_splice(first, tokens[index], figure(new) + mark))
    return spliced(node.span.source, splices)


def renamed(node: tree.Feature, name: str) -> str:
    name = "_".join(name.split())
    if not re.fullmatch(r"[^\W\d]\w*", name):
        raise UsageError("a name is made of letters, digits and _, and starts with a letter")
    if name.casefold() in RESERVED:
        raise UsageError(f"`{name}` is a reserved word, so it cannot be a name")
    word, *rest = _tokens(node.span)
    splice = _splice(rest[0], rest[0], name) if node.name else _splice(word, word, f"{word} {name}")
    return spliced(node.span.source, [splice])


def added(script: tree.Script, room: tree.Container, sort: str, start: Point, end: Point) -> tuple[str, int]:
    """The text, and the line of the new feature, which is the map's last."""
    (x, y), (to_x, to_y) = start, end
    words = NEW_LINES[sort].format(
        name=next(name for number in count(1) if (name := f"{sort}_{number}") not in script.words),
        start=_point(x, y),
        end=_point(to_x, to_y),
        corner=_point(min(x, to_x), min(y, to_y)),
        size=f"{figure(abs(to_x - x) or 1)} x {figure(abs(to_y - y) or 1)}",
    )
    lines, table = script.source.lines[:], map_in(room)
    step = _margin(room.items[0].span) if room.items else ""
    if not step or not room.whole:
        raise UsageError("mend this room's faults first, and give each of its parts a line of its own")
    if table is None:
        after = _tokens(room.span)[-1].end_line or room.span.line
        lines[after:after] = [step + USUAL_MAP, step * 2 + words]
        return "\n".join(lines), after + 2
    if table.items and table.items[-1].span.line != table.span.line:
        last = table.items[-1].span
        after = _tokens(last)[-1].end_line or last.line
        lines.insert(after, _margin(last) + words)
        return "\n".join(lines), after + 1
    # The map has no block yet: it is bare, or has one feature after its colon.
    inside, heading = _margin(table.span) + step, _heading(table)[-1]
    text, cut = lines[table.span.line - 1], (heading.end_column or 1) - 1
    rest = text[cut:].lstrip().removeprefix(":").lstrip() if table.items else text[cut:]
    opened = [f"{text[:cut]}:", inside + rest] if table.items else [f"{text[:cut]}:{rest}"]
    lines[table.span.line - 1 : table.span.line] = [*opened, inside + words]
    return "\n".join(lines), table.span.line + len(opened)


def removed(room: tree.Container, node: tree.Feature) -> str:
    """A map that is left empty loses its colon."""
    source, table, last = node.span.source, map_in(room), _tokens(node.span)[-1]
    assert table
    splices, shares_line = [], node.span.line == table.span.line
    if len(table.items) == 1:
        colon = _tokens(table.span)[len(_heading(table))]
        splices.append(_splice(colon, last if shares_line else colon, ""))
    lines = spliced(source, splices).split("\n")
    if not shares_line:
        del lines[node.span.line - 1 : last.end_line]
    return "\n".join(lines)


def _tokens(span: Span) -> list[Token]:
    """From a place to the end of its statement."""

    def is_before(token: Token) -> bool:
        return (token.line or 0, token.column or 0) < (span.line, span.column)

    lines = logical_lines(tokens_of(lark_parser()[0], span.source.text + "\n"), span.source)
    return next(
        list(dropwhile(is_before, line.tokens[:-1])) for line in lines if not is_before(line.tokens[-1])
    )


def _heading(table: tree.Map) -> list[Token]:
    return list(takewhile(lambda token: token != ":", _tokens(table.span)))


def _splice(first: Token, last: Token, text: str) -> Splice:
    return Splice(
        first.line or 1, (first.column or 1) - 1, last.end_line or 1, (last.end_column or 1) - 1, text
    )


def _margin(span: Span) -> str:
    line = span.source.lines[span.line - 1]
    return line[: len(line) - len(line.lstrip())]


def _point(x: float, y: float) -> str:
    return f"({figure(x)}, {figure(y)})"
