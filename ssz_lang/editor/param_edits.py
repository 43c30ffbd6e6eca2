"""A room's params as controls, which change the values that its text gives them."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from ssz_lang.analysis.inputs import scenarios_in
from ssz_lang.diagnostics import UsageError
from ssz_lang.rating.knobs import FARTHEST, FARTHEST_SMALL, Splice, spliced
from ssz_lang.syntax import tree

Value = bool | int | float | str


class Control(NamedTuple):
    """It has `choices`, or is a number from `low` to `high`, or is neither and is true or false."""

    name: str
    title: str
    line: int
    value: Value
    choices: list[Value] | None = None
    low: float | None = None
    high: float | None = None
    step: float = 1


def _params(script: tree.Script, room: tree.Container) -> Iterator[tree.Value]:
    """The room's own, and then those at the file's margin."""
    rooms = scenarios_in(script)
    for top in (
        room,
        *(item for item in script.items if isinstance(item, tree.Declaration) and item not in rooms),
    ):
        yield from (one for one in tree.walk(top) if isinstance(one, tree.Value) and one.word == "param")


def _plain(node: tree.Node | None) -> Any:
    return node.value if isinstance(node, (tree.Literal, tree.Text)) else None


def controls(script: tree.Script, room: tree.Container) -> Iterator[Control]:
    """Free text has none. A number with no range of its own gets the one that a rating would try."""
    for node in _params(script, room):
        value, allowed = _plain(node.initial), node.allowed
        if value is None or node.name is None:
            continue
        control = Control(node.name.text, node.title or "", node.span.line, value)
        if isinstance(allowed, tree.Items):
            yield control._replace(choices=[one for one in map(_plain, allowed.items) if one is not None])
        elif isinstance(value, bool):
            yield control
        elif not isinstance(value, str):
            far = max(FARTHEST * abs(value), abs(value) + FARTHEST_SMALL)
            low, high = (allowed.low, allowed.high) if allowed else (-far if value < 0 else 0, None)
            step = 1 if isinstance(value, int) else 0.1
            yield control._replace(low=low, high=far if high is None else high, step=step)


def with_value(script: tree.Script, room: tree.Container, line: int, value: Value) -> str:
    node = next((one.initial for one in _params(script, room) if one.span.line == line), None)
    if node is None:
        raise UsageError(f"line {line} is no longer a param")
    # JSON has one sort of number, and a param's sort is that of its first value.
    written = json.dumps(float(value) if isinstance(_plain(node), float) else value, ensure_ascii=False)
    start = node.span.column - 1
    return spliced(
        script.source, [Splice(node.span.line, start, node.span.line, start + node.span.length, written)]
    )
