"""Plays many games, on several cores if asked, keeping only running totals."""

from __future__ import annotations

import signal
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from hashlib import blake2b
from math import sqrt

from ssz_lang.balance.match import Match, Recipe

BATCH = 100
Z_95 = 1.959963984540054

_worker_match: Match | None = None


def game_seed(seed: int, index: int) -> int:
    """Game `index` of a simulation has this seed, whichever worker plays it."""
    return int.from_bytes(blake2b(f"{seed} {index}".encode(), digest_size=6).digest())


def wilson(wins: int, games: int) -> tuple[float, float]:
    """The 95% Wilson score interval, which stays honest near 0 and 1."""
    rate, spread = wins / games, Z_95**2 / games
    centre = (rate + spread / 2) / (1 + spread)
    margin = Z_95 * sqrt(rate * (1 - rate) / games + spread / (4 * games)) / (1 + spread)
    return (max(0.0, centre - margin) if wins else 0.0), (min(1.0, centre + margin) if wins < games else 1.0)


class Totals:
    """`examples` holds the seed of the first game with each outcome."""

    def __init__(self) -> None:
        self.outcomes: Counter[str] = Counter()
        self.examples: dict[str, int] = {}
        self.attempted: set[str] = set()
        self.turns = self.activations = 0
        self.seconds = 0.0

    def add(self, later: Totals) -> None:
        self.outcomes += later.outcomes
        self.examples = later.examples | self.examples
        self.attempted |= later.attempted
        self.turns += later.turns
        self.activations += later.activations
        self.seconds += later.seconds


def play_batch(match: Match, seed: int, games: range) -> Totals:
    match.game(seed)  # Links the rules, which is not playing.
    totals, start = Totals(), time.process_time()
    for index in games:
        own_seed = game_seed(seed, index)
        g = match.play(own_seed)
        totals.outcomes[g.outcome] += 1
        totals.examples.setdefault(g.outcome, own_seed)
        totals.turns += g.turn
        totals.activations += g.activations
        for task in g.begun:
            totals.attempted.add(task.name)
        g.release()
    totals.seconds = time.process_time() - start
    return totals


def _start_worker(recipe: Recipe) -> None:
    global _worker_match
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent deals with Ctrl-C.
    _worker_match = Match.rebuilt(recipe)


def _work(seed: int, games: range) -> Totals:
    assert _worker_match
    return play_batch(_worker_match, seed, games)


def _batches(match: Match, games: int, seed: int, jobs: int) -> Iterator[Totals]:
    """In order, with only a few in flight, so that memory does not grow with the number of games."""
    ranges = (range(start, min(start + BATCH, games)) for start in range(0, games, BATCH))
    jobs = min(jobs, -(-games // BATCH))
    if jobs == 1:
        yield from (play_batch(match, seed, batch) for batch in ranges)
        return
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(match.recipe,))
    try:
        flying: deque[Future[Totals]] = deque()
        for batch in ranges:
            flying.append(pool.submit(_work, seed, batch))
            if len(flying) > 3 * jobs:
                yield flying.popleft().result()
        yield from (future.result() for future in flying)
    finally:
        pool.shutdown(cancel_futures=True)


def simulate(
    match: Match, games: int, seed: int, jobs: int, progress: Callable[[int], object] | None
) -> Totals:
    totals = Totals()
    for batch in _batches(match, games, seed, jobs):
        totals.add(batch)
        if progress:
            progress(totals.outcomes.total())
    return totals
