"""Draws the table to scale in plain ASCII. A character is taken to be twice as high as it is wide."""

from __future__ import annotations

from itertools import product
from math import ceil, inf
from string import digits

from ssz_lang.core import doors
from ssz_lang.core.board.shapes import Shape, Terrain, flat_gap
from ssz_lang.core.definitions import CLOSED, LOCKED, OPEN
from ssz_lang.core.entities import Model
from ssz_lang.core.game import Game
from ssz_lang.play.labels import Labels, markers, signs

FLOOR, ZONE = ".", ","
DOORS = {OPEN: "/", CLOSED: "+", LOCKED: "|"}
SCALES = (0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10, 15, 20, 40)  # Inches to a row.
MARGIN = 4


def ground(g: Game, piece: Terrain) -> tuple[str, str]:
    if piece.height < 0:
        return "_", "pit"
    return (
        ("=", "wall")
        if piece.height == inf
        else ("#", "high")
        if piece.height > g.board.step
        else (":", "low")
    )


class Picture:
    """The largest drawing that fits, rulers included. `key` says what its signs stand for."""

    def __init__(self, g: Game, letters: Labels, columns: int, rows: int) -> None:
        width, height = g.board.width, g.board.height
        fitting = (s for s in SCALES if ceil(height / s) < rows and ceil(2 * width / s) + MARGIN <= columns)
        self.down = next(fitting, SCALES[-1])
        self.across = self.down / 2
        self.columns, self.rows = ceil(width / self.across), ceil(height / self.down)
        self.cells: dict[tuple[int, int], str] = {}
        self.taken: set[tuple[int, int]] = set()
        self.key: dict[str, None] = {}
        for zone in markers(g):
            if zone.landmark.sort == "zone":
                for part in zone.shapes():
                    self._fill(part, ZONE, "zone")
        shut = {piece for door in doors.on_table(g) for piece in door.pieces()}
        for piece in sorted((one for one in g.board.terrain if one not in shut), key=lambda one: one.height):
            self._fill(piece, *ground(g, piece))
        for door in doors.on_table(g):
            for part in door.shapes():
                self._fill(part, DOORS[door.state], f"{door.state} door")
        marked = {marker: sign for marker, sign in signs(g).items() if marker.carrier is None}
        for marker, sign in marked.items():
            self._fill(marker, sign, marker.title.rstrip(digits).rstrip() or marker.title)
        for marker, sign in marked.items():
            self._put(marker, sign)
        for who in sorted((who for who in g.models if who.placed), key=lambda who: who is not g.active):
            self._model(who, letters.of(who), who is g.active)

    def _fill(self, shape: Shape, sign: str, meaning: str) -> None:
        """Nothing is too thin to be drawn."""
        half_w, half_h = self.across / 2 - shape.radius, self.down / 2 - shape.radius
        grown = Shape(shape.x, shape.y, max(shape.half_w, half_w), max(shape.half_h, half_h), shape.radius)
        self.key[f"{sign} {meaning}"] = None
        for column, row in (
            product(range(self.columns), range(self.rows)) if shape.boxy or shape.radius else ()
        ):
            if not flat_gap(Shape((column + 0.5001) * self.across, (row + 0.5001) * self.down), grown):
                self.cells[column, row] = sign

    def _put(self, thing: Shape, sign: str) -> tuple[int, int]:
        """In its own cell, or else the nearest free one, so that nothing is hidden by a neighbour."""

        def off_by(cell: tuple[int, int]) -> float:
            x, y = (cell[0] + 0.4999) * self.across, (cell[1] + 0.4999) * self.down
            return (x - thing.x) ** 2 + (y - thing.y) ** 2

        free = (cell for cell in product(range(self.columns), range(self.rows)) if cell not in self.taken)
        cell = min(free, key=off_by, default=(0, 0))
        self.taken.add(cell)
        self.cells[cell] = sign
        return cell

    def _model(self, who: Model, letter: str, active: bool) -> None:
        if who.boxy:
            self._fill(who, letter, who.title)
        column, row = self._put(who, letter)
        for cell, bracket in (((column - 1, row), "["), ((column + 1, row), "]")) if active else ():
            if cell not in self.taken:
                self.cells[cell] = bracket  # Not taken: a neighbour matters more.

    def lines(self) -> list[str]:
        ruler = ""
        every = next(inches for inches in (1, 2, 5, 10, 20, 50, 100) if inches / self.across >= 5)
        for inches in range(0, ceil(self.columns * self.across), every):
            ruler = ruler.ljust(int(inches / self.across)) + str(inches)
        drawn = [" " * MARGIN + ruler]
        for row in range(self.rows):
            top = row * self.down
            cells = "".join(self.cells.get((column, row), FLOOR) for column in range(self.columns))
            drawn.append(f"{f'{top:g}' if top == int(top) else '':>{MARGIN - 1}} {cells}")
        return drawn
