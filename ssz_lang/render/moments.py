"""The table, the models and the dice at each line of a game's account, for a page to draw."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import chain, count
from math import cos, sin
from typing import Any, NamedTuple

from markupsafe import Markup

from ssz_lang.core.describe import describe
from ssz_lang.core.dice import Die, Pool
from ssz_lang.core.entities import Model
from ssz_lang.core.game import AccountEntry, Game
from ssz_lang.core.observer import Observer, RunningLine
from ssz_lang.diagnostics import Span, listing, printable
from ssz_lang.render import map_pieces, maps

RIDER_ANGLE = 0.9  # Radians from one rider to the next.


class Moment(NamedTuple):
    """`changes` has the models, by number, that differ from the moment before. `trail` starts innermost."""

    entry: AccountEntry
    turn: int
    map: int
    active: int | None
    scores: list[int]
    changes: dict[int, dict[str, Any]]
    dice: list[dict[str, Any]]
    trail: list[Span]


def _dice(line: RunningLine, text: str) -> list[dict[str, Any]]:
    """Those of the pool that a line of the account reads out."""
    pool = next((one for one in line.pools if one and describe(one) in text), None)
    return [shown(pool, die) for die in pool.dice()] if pool else []


def shown(pool: Pool, die: Die) -> dict[str, Any]:
    return {"face": die.face, "first": die.first, "hit": pool.scale.worth(die.face)[0] > 0}


def _token(who: Model) -> tuple[float, ...]:
    """Its centre and half its size. Riders share their mount's centre, so they are drawn round its rim."""
    halves = who.half_w + who.radius, who.half_h + who.radius
    if not isinstance(who.carrier, Model):
        return who.x, who.y, *halves
    x, y, reach, _ = _token(who.carrier)
    angle, half = RIDER_ANGLE * (who.carrier.cargo.index(who) + 1), min(*halves, reach * 0.7)
    return x - reach * sin(angle), y - reach * cos(angle), half, half


def standing(g: Game, who: Model) -> dict[str, Any]:
    notes = [printable(effect.title) for effect in who.effects if effect.trait.sort == "condition"]
    if who.carrier:
        notes.append(printable(f"{'inside' if who.is_inside else 'on'} {who.carrier.title}"))
    if who.cargo:
        notes.append(printable(f"carrying {listing(one.title for one in who.cargo)}"))
    if who.hidden:
        notes.append("Hidden")
    gone = "Out of Action" if who in g.fallen else "off the table"
    return {
        "side": g.sides.index(who.side),
        "health": who.health,
        "most": who.stats[g.ruleset.health],
        "in_play": who.in_play,
        "at": [round(one, 2) for one in _token(who)] if who.in_play and who.placed else None,
        "boxy": who.boxy,
        "rides": who.carrier is not None,
        "loads": sum(one.is_inside or not isinstance(one, Model) for one in who.cargo),
        "notes": notes if who.in_play else [gone],
    }


def badges(cast: Iterable[Model]) -> list[str]:
    """`Ok` for Okoro, `TS3` for Tunnel Snake 3 and `Ok2` for Okoro (2). No two are alike."""
    taken: dict[str, str] = {}  # By their letters in lower case.
    for who in cast:
        *words, last = re.findall(r"[^\W_]+", who.title) or ["?"]
        words, number = (words, last) if words and last.isdecimal() else ([*words, last], "")
        name = "".join(words)
        usual = name[:2] if who.member else "".join(word[0] for word in words[-2:])
        stems = [usual, *(name[0] + letter for letter in name[1:])]
        spare = (f"{usual}{number}.{more}" for more in count(2))
        badge = next(
            one for one in chain((stem + number for stem in stems), spare) if one.lower() not in taken
        )
        taken[badge.lower()] = badge
    return list(taken.values())


class MomentRecorder(Observer):
    """Keeps a moment for each line of its account."""

    letters_across = maps.LETTERS_ACROSS

    def __init__(self) -> None:
        super().__init__()
        self.moments: list[Moment] = []
        self.cast: dict[Model, int] = {}
        self.standings: dict[int, dict[str, Any]] = {}
        self.layouts: dict[tuple[object, ...], int] = {}
        self.maps: list[Markup] = []

    def told(self, g: Game, entry: AccountEntry) -> None:
        for who in g.models:
            self.cast.setdefault(who, len(self.cast))
        before, self.standings = self.standings, {n: standing(g, who) for who, n in self.cast.items()}
        self.moments.append(
            Moment(
                entry,
                g.turn,
                self.map_of(g),
                self.cast.get(g.active) if g.active else None,
                [side.score for side in g.sides],
                {number: now for number, now in self.standings.items() if before.get(number) != now},
                _dice(self.running[-1], entry.text) if self.running else [],
                [one.line.span for one in reversed(self.running)],
            )
        )

    def map_of(self, g: Game) -> int:
        """The place in `maps` of the table as it is now."""
        pieces, table = map_pieces.of_game(g), g.scenario
        layout = tuple((one.title, one.shape.x, one.shape.y, one.height, one.state) for one in pieces)
        if layout not in self.layouts:
            self.layouts[layout] = len(self.maps)
            self.maps.append(
                maps.draw(table.title, table.width, table.height, pieces, letters_across=self.letters_across)
            )
        return self.layouts[layout]
