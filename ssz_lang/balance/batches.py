"""Plays a stretch of a simulation's games, in whichever process it is asked to."""

from __future__ import annotations

import sys
import time
from hashlib import blake2b
from typing import NamedTuple

from attrs import evolve

from ssz_lang.balance.damage_attribution import DamageCounter
from ssz_lang.balance.garbage import seldom_collecting
from ssz_lang.balance.totals import Ending, Totals
from ssz_lang.core import events
from ssz_lang.core.game import Game
from ssz_lang.core.observer import place, quoted
from ssz_lang.play.match import Match
from ssz_lang.play.result import winning_seats

# A browser's Python has one thread, and no clock for it.
_clock = time.perf_counter if sys.platform == "emscripten" else time.thread_time


class Batch(NamedTuple):
    """Bit `i` of `won` says whether the batch's game `i` was won."""

    totals: Totals
    won: int


def game_seed(seed: int, index: int) -> int:
    """Game `index` of a simulation has this seed, whichever worker plays it."""
    return int.from_bytes(blake2b(f"{seed} {index}".encode(), digest_size=6).digest())


def _ending(g: Game) -> Ending:
    """With no words of its own, only the line's text can tell what happened."""
    line = g.ending_line
    return Ending(g.outcome, g.ending, "" if line is None else place(line) if g.ending else quoted(line))


@seldom_collecting()
def play_batch(match: Match, seed: int, games: range, watched: bool) -> Batch:
    match.link(narrate=False)
    totals, rivals = (
        Totals(len(games), watched=len(games) if watched else 0),
        match.scenario.kind == "skirmish",
    )
    counter = DamageCounter(match.scenario, totals) if watched else None
    won = activations = 0
    start = _clock()
    for bit, index in enumerate(games):
        own_seed = game_seed(seed, index)
        g = match.game(own_seed)
        if counter:
            counter.observe(g)
        match.finish(g, own_seed)
        ending = _ending(g)
        totals.endings[ending] += 1
        totals.examples.setdefault(ending, own_seed)
        totals.lengths[g.outcome, g.turn] += 1
        totals.grades[g.outcome, events.grade(g)] += 1
        for seat, side in enumerate(g.crews):
            totals.scores[seat] += side.score
        won |= (g.outcome == "win") << bit
        activations += g.activations
        for task in g.begun:
            totals.tried[task.title] += 1
            totals.finished[task.title] += task in g.finished
        if watched:
            totals.beaten.update({who.kind.name for who in g.fallen} - {who.kind.name for who in g.models})
        if rivals:
            totals.seats.update(winning_seats(g))
        g.release()
    seconds = _clock() - start
    return Batch(evolve(totals, activations=activations, seconds=seconds), won)
