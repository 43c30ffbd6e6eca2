"""Hands out many games in batches and takes them back in order, keeping only running totals."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import closing, contextmanager
from functools import partial
from typing import Any

from attrs import evolve

from ssz_lang.balance import practice
from ssz_lang.balance.batches import Batch, game_seed, play_batch
from ssz_lang.balance.intervals import wilson
from ssz_lang.balance.totals import Totals
from ssz_lang.balance.workers import MatchToPlay, Processes, Workers
from ssz_lang.diagnostics import ContentError, UsageError
from ssz_lang.play.match import Match

__all__ = [
    "Interrupted",
    "Progress",
    "batches",
    "game_seed",
    "hired",
    "practised",
    "running_totals",
    "wilson",
]

BATCH = 100  # No batch runs past a multiple of this, and there `precision` is looked at.
WATCHED = 200  # The first games, in which damage and casualties are traced. A multiple of BATCH.
BATCH_SECONDS = 0.25  # Short enough that Ctrl-C loses little, and is not kept waiting.
GAMES_PER_JOB = 25  # Fewer are not worth starting a process for.

Progress = Callable[[int], object] | None


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the result of the games that were over by then."""

    def __init__(self, result: Any) -> None:
        super().__init__()
        self.result = result


@contextmanager
def hired(games: int, jobs: int, scheduler: str | None, practising: bool = False) -> Iterator[Workers]:
    """Practice has work for every job, however few games follow it."""
    if scheduler is not None:
        from ssz_lang.balance.cluster import Cluster

        workers: Workers = Cluster(scheduler)
    else:
        jobs = jobs if practising else min(jobs, -(-games // min(BATCH, GAMES_PER_JOB)))
        workers = Processes(jobs) if jobs > 1 else Workers()
    with closing(workers):
        try:
            yield workers
        except BrokenExecutor:
            raise UsageError("a worker was stopped, perhaps for want of memory; try fewer --jobs") from None


def practised(match: Match, jobs: int = 1, scheduler: str | None = None) -> Match:
    """The match, ready to be played here. `batches` sees to this itself."""
    if not match.unpractised:
        return match
    with hired(0, jobs, scheduler, practising=True) as workers:
        return Match(match.written, practice.ready(workers, MatchToPlay(match.program, match.recipe)).recipe)


@contextmanager
def _naming(to_play: MatchToPlay) -> Iterator[None]:
    try:
        yield
    except ContentError as problem:
        note = f"\nit was played as {to_play.label}" if to_play.label else ""
        raise ContentError(evolve(one, hint=one.hint + note) for one in problem.diagnostics) from None


def batches(
    workers: Workers,
    groups: Iterable[Sequence[MatchToPlay]],
    games: int,
    seed: int,
    watched: int = 0,
    first: int = 0,
) -> Iterator[Batch]:
    """Each group in turn plays games `first` to `games`. Its matches take turns at the same games.

    Only a few batches are in flight, so that memory does not grow with the number of games.
    """
    flying: deque[tuple[MatchToPlay, Callable[[], Batch]]] = deque()
    size = 1

    def landed() -> Batch:
        nonlocal size
        to_play, wait = flying.popleft()
        with _naming(to_play):
            batch = wait()
        pace = max(batch.totals.seconds / batch.totals.games, BATCH_SECONDS / BATCH)
        size = max(1, min(4 * size, round(BATCH_SECONDS / pace)))
        return batch

    def ready(to_play: MatchToPlay) -> MatchToPlay:
        with _naming(to_play):
            return practice.ready(workers, to_play)

    for given in groups:
        while flying and any(one.recipe.may_practise for one in given):
            yield landed()  # So that Ctrl-C during practice loses none of them.
        group, start = [*map(ready, given)], first
        while start < games:
            stretch = range(start, min(start + size, games, start - start % BATCH + BATCH))
            for to_play in group:
                errand = partial(play_batch, seed=seed, games=stretch, watched=start < watched)
                flying.append((to_play, workers.submit(to_play, errand)))
                if len(flying) >= workers.in_flight:
                    yield landed()
            start = stretch.stop
    while flying:
        yield landed()


def running_totals(
    workers: Workers,
    to_play: MatchToPlay,
    games: int,
    seed: int,
    precision: float | None = None,
    watched: int = 0,
) -> Iterator[Totals]:
    """With `precision`, it stops once the interval reaches no further than that from its middle."""
    totals = Totals()
    for batch in batches(workers, [[to_play]], games, seed, watched):
        totals = totals.plus(batch.totals)
        yield totals
        if precision and not totals.games % BATCH:
            low, high = wilson(totals.count("win"), totals.games)
            if high - low <= 2 * precision:
                return
