"""Describes a game in progress: the board, the roster and recent changes."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from math import ceil

from rich.cells import cell_len, set_cell_size

from ssz_lang.cli.terminal import ascii_board
from ssz_lang.core.entities import Model, Side
from ssz_lang.core.game import Game
from ssz_lang.diagnostics import listing, printable
from ssz_lang.hand_play.standing import counters, has_board, health, in_sight, stance
from ssz_lang.play.labels import Labels

ROSTER_COLUMNS = 22  # The least that a column of the roster needs.


def _clipped(text: str, width: int) -> str:
    """Keeps the end, where a model's number is."""
    text = printable(text)
    return set_cell_size(
        text if cell_len(text) <= width else set_cell_size(text, width - 3) + "." + text[-2:], width
    )


def _roster(g: Game, letters: Labels, viewer: Side, width: int) -> list[str]:
    lines = []
    for side in sorted(g.sides, key=lambda side: side is not viewer):
        if side.models or side.score:
            score = (
                f": {side.score}" if side.score or (side.is_player and g.scenario.kind == "skirmish") else ""
            )
            after = stance(g, side, viewer) + score
            lines.append(_clipped(side.title, max(6, width - len(after))).rstrip() + after)
        seen = in_sight(side.models, viewer)
        for who in seen:
            figures = f" {health(g, who):>3}{'*' if who in side.ready else ' '}"
            states = [effect.title for effect in who.effects if effect.trait.sort == "condition"]
            if who.hidden:
                states.append("Hidden")
            if who.carrier:
                states.append(f"{'in' if who.is_inside else 'on'} {letters.short(who.carrier)}")
            states += [f"with {letters.short(load)}" for load in who.cargo]
            name = f"{who.title} ({', '.join(states)})" if states else who.title
            if states and cell_len(name) > width - 2 - len(figures):
                name = f"{who.title}!"
            lines.append(f"{letters.of(who)} {_clipped(name, width - 2 - len(figures))}{figures}")
        if len(seen) < len(side.models):
            lines.append(f"  {len(side.models) - len(seen)} Hidden")
    return lines


def in_columns(lines: Sequence[str], columns: int, width: int) -> list[str]:
    rows = max(1, ceil(len(lines) / columns))
    return ["".join(set_cell_size(line, width) for line in lines[row::rows]) for row in range(rows)]


def table(g: Game, letters: Labels, viewer: Side, width: int, rows: int) -> tuple[list[str], list[str]]:
    """The lines of the board and the roster, and the key to them."""
    picture = ascii_board.Picture(g, letters, width - ROSTER_COLUMNS - 2, rows) if has_board(g) else None
    drawn = picture.lines() if picture else []
    left = max(map(len, drawn), default=-2) + 2
    room, count = width - left + 1, len(_roster(g, letters, viewer, ROSTER_COLUMNS))
    columns = max(1, min(ceil(count / (len(drawn) or rows // 2)), room // ROSTER_COLUMNS))
    each = min(room // columns, 36)
    roster = in_columns(_roster(g, letters, viewer, each - 1), columns, each)
    key = [
        *(picture.key if picture else ()),
        f"{g.ruleset.stats[g.ruleset.health].title} n/n, with * if yet to act",
    ]
    if not picture:  # There is room for them, and in such a game they are much of what there is to see.
        roster += _packed([one for one in counters(g) if not one.endswith(": 0")], width)
    return [a.ljust(left) + b for a, b in zip_longest(drawn, roster, fillvalue="")], _packed(key, width)


def _packed(items: list[str], width: int) -> list[str]:
    """As many to a line as fit whole."""
    lines = items[:1]
    for item in items[1:]:
        if cell_len(joined := f"{lines[-1]}   {item}") <= width:
            lines[-1] = joined
        else:
            lines.append(item)
    return lines


def news(g: Game, before: dict[Model, int]) -> str:
    """Who has lost or gained health since `before`."""
    stat, items = g.ruleset.stats[g.ruleset.health].title, []
    for who, was in before.items():
        if not who.in_play:
            items.append(f"{who.title} {'is out' if who in g.fallen else 'has left'}")
        elif who.health != was:
            items.append(f"{who.title} {who.health - was:+} {stat}")
    return f"Just now: {listing(items, most=5)}." if items else ""
