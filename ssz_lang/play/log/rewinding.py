"""A logged game that can go back to any step, at the cost of replaying one Activation and not all of them."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from ssz_lang.core import limits, turns
from ssz_lang.core.errors import GameOver
from ssz_lang.core.observer import Observer
from ssz_lang.core.snapshot import Snapshot
from ssz_lang.play.log import ids
from ssz_lang.play.log.file import Log
from ssz_lang.play.log.recording_player import RecordingPlayer
from ssz_lang.play.match import Match


class Checkpoint(NamedTuple):
    """The game as a stage begins: the set-up, one `turns.step`, or what follows the ending."""

    snapshot: Snapshot
    dice: tuple[Any, ...]
    told: int
    steps: int
    state: ids.State
    turn: int


class RewindingPlayer(RecordingPlayer):
    """Rules cannot be paused. So a player who must wait raises `Unfinished`, and is `rewind`-ed to answer."""

    def __init__(self, match: Match, log: Log, advice: str, observer: Observer) -> None:
        super().__init__(match, log.header["seed"], log, advice, observer)
        self.dice: Random = self.game.random.__self__  # type: ignore[attr-defined]
        self.checkpoints: list[Checkpoint] = []

    def _play_to_the_end(self) -> None:
        g, kept = self.game, self.checkpoints
        while True:
            told, steps = len(g.log or ()), len(self.steps)
            kept.append(Checkpoint(Snapshot(g), self.dice.getstate(), told, steps, self.state, g.turn))
            if g.outcome != "undecided":
                return turns.conclude(g)
            if (
                len(kept) > limits.ACTIVATIONS_PER_TURN
                and kept[-1 - limits.ACTIVATIONS_PER_TURN].turn == g.turn
            ):
                raise turns.endless_turn()
            with suppress(GameOver):
                if g.turn:
                    turns.step(g)
                else:
                    turns.lay_out(g)
                    turns.begin(g)

    def rewind(self, steps: int) -> None:
        """Keeps only so many steps. The next `play` follows the last of them again, and then asks."""
        while (start := self.checkpoints.pop()).steps > steps:
            pass
        start.snapshot.restore()
        self.dice.setstate(start.dice)
        assert self.game.log is not None
        del self.game.log[start.told :]
        # A step's line is one more than its number, since the header comes first.
        self.ahead = deque(enumerate(self.steps[start.steps : steps], start.steps + 2))
        del self.steps[start.steps :]
        self.state, self.asked = start.state, False
