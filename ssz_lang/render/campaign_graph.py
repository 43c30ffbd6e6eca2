"""A campaign's rooms and the exits between them, drawn in SVG.

Rooms stand in rows. An arrow bends only between rows, and has a lane of its own in any row that it passes,
so it touches no room but its own two. Of the layout libraries, grandalf is copyleft, fast-sugiyama is
compiled and draws no arrows, and pygraphviz installs over 100 MB.
"""

from __future__ import annotations

import re
import textwrap
from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations, pairwise
from statistics import fmean
from typing import NamedTuple

from attrs import Factory, define
from markupsafe import Markup

from ssz_lang.core.definitions import Campaign, Scenario
from ssz_lang.render import html
from ssz_lang.syntax import tree

WIDTH, LINE, PADDING = 122, 15, 12  # Of a room's box.
GAP, GUTTER = 30, 54  # Between boxes, and between rows.
STRAIGHT = 8  # At each end of an arrow, for its head.
LETTERS = 17  # In a line of a box.
MOST_IN_A_ROW = 5
LONGEST_ARROW = 4  # In rows. A longer exit is written in its room's box.
SWEEPS = 4


class Room(NamedTuple):
    """All that is drawn of a scenario, which itself would keep its whole program in memory."""

    title: str
    exits: list[str]
    rolled: bool

    @classmethod
    def of(cls, scenario: Scenario) -> Room:
        return cls(scenario.title, [way.to for way in scenario.exits], bool(scenario.exit_die))

    @classmethod
    def written(cls, node: tree.Container) -> Room:
        """From the script's text alone, which is far quicker than checking it."""
        blocks = [item for item in node.items if isinstance(item, tree.Exits)]
        title = node.title or (node.name.text.replace("_", " ") if node.name else "")
        return cls(title, [way.to.key for one in blocks for way in one.rows], any(one.die for one in blocks))


@define(eq=False)
class Stop:
    """A room's box, or with no `id` an arrow's lane."""

    row: int
    id: str = ""
    lines: list[str] = Factory(list)
    notes: list[str] = Factory(list)
    role: str = ""
    links: list[Stop] = Factory(list)
    column: int = 0
    x: float = 0.0
    top: float = 0.0
    bottom: float = 0.0

    @property
    def width(self) -> int:
        return WIDTH if self.id else 0


class Arrow(NamedTuple):
    stops: list[Stop]
    both: bool
    rolled: bool


def draw(campaign: Campaign, scenarios: Mapping[str, Room]) -> Markup:
    exits = {
        room: list(dict.fromkeys(to for to in one.exits if to in scenarios and to != room))
        for room, one in scenarios.items()
    }
    rows = [[Stop(at, room) for room in row] for at, row in enumerate(_rows(campaign.entry, exits))]
    boxes = {box.id: box for row in rows for box in row}
    arrows = []
    for room, box in boxes.items():
        one, far = scenarios[room], [to for to in exits[room] if abs(boxes[to].row - box.row) > LONGEST_ARROW]
        box.lines = textwrap.wrap(_title(room, one), LETTERS, max_lines=3, placeholder="…")
        for to in far:
            box.notes += textwrap.wrap(f"\N{RIGHTWARDS ARROW} {_title(to, scenarios[to])}", LETTERS + 2)
        box.role = "entry" if room == campaign.entry else "last" if campaign.entry and not one.exits else ""
        for other in exits[room]:
            both = room in exits[other] and one.rolled == scenarios[other].rolled
            if other not in far and (not both or room < other):
                arrows.append(Arrow(_joined(box, boxes[other], rows), both, one.rolled))
    _arrange(rows)
    half = max(210, *(abs(stop.x) + stop.width / 2 + 10 for row in rows for stop in row))
    view = -half, -10, 2 * half, rows[-1][0].bottom + GUTTER + 20
    values = {"rooms": boxes.values(), "arrows": list(zip(arrows, _paths(arrows), strict=True)), "view": view}
    return Markup(html.render("graph.svg", title=campaign.title, line=LINE, **values))


def _title(room: str, scenario: Room) -> str:
    number = re.search(r"_(\d+)$", room)
    is_titled = scenario.title.casefold() != room.replace("_", " ")
    return f"{number[1]}. {scenario.title}" if number and is_titled else scenario.title


def _rows(entry: str | None, exits: Mapping[str, list[str]]) -> list[list[str]]:
    """By the fewest games from the entry. Rooms that cannot be reached come last."""
    levels, seen = [[entry]] if entry else [], {entry}
    while levels and (
        fresh := list(dict.fromkeys(to for room in levels[-1] for to in exits[room] if to not in seen))
    ):
        levels.append(fresh)
        seen.update(fresh)
    levels.append([room for room in exits if room not in seen])
    return [level[at : at + MOST_IN_A_ROW] for level in levels for at in range(0, len(level), MOST_IN_A_ROW)]


def _joined(start: Stop, end: Stop, rows: list[list[Stop]]) -> list[Stop]:
    """The stops of an arrow, whose lanes are added to their rows."""
    way = 1 if end.row > start.row else -1
    lanes = [Stop(row) for row in range(start.row + way, end.row, way)]
    for lane in lanes:
        rows[lane.row].append(lane)
    for one, other in pairwise([start, *lanes, end]):
        one.links.append(other)
        other.links.append(one)
    return [start, *lanes, end]


def _arrange(rows: list[list[Stop]]) -> None:
    """Orders each row to keep its arrows short."""
    top = 0.0
    for row in rows:
        bottom = top + PADDING + LINE * max(2, *(len(stop.lines + stop.notes) for stop in row))
        for stop in row:
            stop.top, stop.bottom = top, bottom
        top = bottom + GUTTER
        row.sort(key=lambda stop: fmean([one.x for one in stop.links if one.row < stop.row] or [0]))
        _space(row)
    for row in [*rows[::-1], *rows] * SWEEPS:
        if len(row) <= 2 * MOST_IN_A_ROW:  # A row of many lanes is a tangle in any order.
            for here, there in combinations(range(len(row)), 2):
                swapped = row[:]
                swapped[here], swapped[there] = row[there], row[here]
                row[:] = min(row, swapped, key=_strain)
            _space(row)


def _space(row: list[Stop]) -> None:
    left = -sum(stop.width + GAP for stop in row) / 2
    for column, stop in enumerate(row):
        stop.column, stop.x = column, left + (stop.width + GAP) / 2
        left += stop.width + GAP


def _strain(row: list[Stop]) -> float:
    _space(row)
    return sum(abs(stop.x - other.x) for stop in row for other in stop.links)


def _paths(arrows: list[Arrow]) -> list[str]:
    """Each end of an arrow has its own place on the side of its box."""
    sides: dict[tuple[Stop, str], list[tuple[float, int]]] = defaultdict(list)
    for number, arrow in enumerate(arrows):
        for box, other in (arrow.stops[:2], arrow.stops[:-3:-1]):
            # A loop to a room of the same row keeps outside the arrows that go on down.
            order = other.x if other.row != box.row else 1e9 / (other.x - box.x)
            sides[box, _side(box, other)].append((order, number))
    ends: dict[tuple[Stop, int], tuple[float, float]] = {}
    for (box, side), users in sides.items():
        for place, (_, number) in enumerate(sorted(users), 1):
            share = place / (len(users) + 1)
            x, y = box.x + WIDTH * (share - 0.5), box.top + (box.bottom - box.top) * share
            spots = {"top": (x, box.top), "bottom": (x, box.bottom), "left": (box.x - WIDTH / 2, y)}
            ends[box, number] = spots.get(side, (box.x + WIDTH / 2, y))
    return [
        _path(stops, ends[stops[0], number], ends[stops[-1], number])
        for number, (stops, _, _) in enumerate(arrows)
    ]


def _side(box: Stop, other: Stop) -> str:
    if other.row == box.row and abs(other.column - box.column) == 1:
        return "left" if other.x < box.x else "right"
    return "top" if other.row < box.row else "bottom"


def _path(stops: list[Stop], start: tuple[float, float], end: tuple[float, float]) -> str:
    first, last, (x, y) = stops[0], stops[-1], start
    if _side(first, stops[1]) in ("left", "right"):
        return f"M{x:.1f} {y:.1f}L{end[0]:.1f} {end[1]:.1f}"
    path, way = f"M{x:.1f} {y:.1f}", -1 if last.row < first.row else 1
    for stop in stops[1:]:
        to_x, to_y = end if stop is last else (stop.x, stop.top if way > 0 else stop.bottom)
        is_loop = stop.row == first.row
        middle = y + GUTTER * 0.55 if is_loop else (y + to_y) / 2
        near, far = y + STRAIGHT * way, to_y + STRAIGHT * (1 if is_loop else -way)
        path += f"V{near:.1f}C{x:.1f} {middle:.1f} {to_x:.1f} {middle:.1f} {to_x:.1f} {far:.1f}"
        x, y = to_x, stop.bottom if way > 0 else stop.top
    return f"{path}V{end[1]:.1f}"
