"""Makes a log's choices again under an edited script, up to the first that no longer fits."""

from __future__ import annotations

import re
from collections import deque
from contextlib import suppress
from math import dist
from typing import Any

from ssz_lang.core import movement, placing
from ssz_lang.core.entities import Model
from ssz_lang.core.game import Game
from ssz_lang.diagnostics import ContentError
from ssz_lang.play.log import ids, moves
from ssz_lang.play.log.file import Log, Step
from ssz_lang.play.log.recording_player import RecordingPlayer
from ssz_lang.play.match import Match

_MARKER_ID = re.compile(r"(\w*) \((-?\d+(?:\.\d+)?), (-?\d+(?:\.\d+)?)\)", re.ASCII)
_FOUND_AFRESH = ("step", "turn", "changes", "asked")


class _Refitter(RecordingPlayer):
    """A choice fits if it is still on offer, however the dice have fallen. `fitted` counts those that did."""

    fitted = 0

    def _follow(self, happening: str, *kinds: str) -> Step:
        self.fitted = len(self.steps)
        self.line, old = self.ahead.popleft()
        if old["step"] not in kinds:
            self._diverge(f"the game now {happening}")
        self.asked = bool(old.get("asked"))
        self._write(
            old["step"], {key: self._moved(one) for key, one in old.items() if key not in _FOUND_AFRESH}
        )
        return self.steps[-1]

    def _moved(self, value: Any) -> Any:
        """A marker's id holds its place, and it is still the one meant if it has been dragged elsewhere."""

        def now(old: re.Match[str]) -> str:
            alike = [one for name, some in self.game.landmarks.items() if name.name == old[1] for one in some]
            was = float(old[2]), float(old[3])
            return ids.id_of(min(alike, key=lambda one: dist(was, (one.x, one.y)))) if alike else old[0]

        if isinstance(value, list):
            return [_MARKER_ID.sub(now, one) if isinstance(one, str) else one for one in value]
        return _MARKER_ID.sub(now, value) if isinstance(value, str) else value

    def _obey(self, g: Game, who: Model, step: Step) -> None:
        """A move whose path no longer holds goes to the same place by another."""
        old = moves.read(step["with"][0]) if step.get("with") else None
        if old and moves.objection(g, who, old):
            route = movement.route_to(g, who, placing.point(old.x, old.y))
            if not isinstance(route, str):
                step["with"][0] = moves.written(route)
        super()._obey(g, who, step)


def refitted(match: Match, log: Log) -> Log:
    """The same game, as a log of this match. It is never over, though it may need no more steps to be."""
    refitter = _Refitter(match, log.header["seed"], log)
    refitter.ahead = deque(pair for pair in refitter.ahead if pair[1]["step"] != "end")
    with suppress(ContentError):  # A fault of the script's own will come again when the game goes on.
        refitter.play()
        refitter.fitted = len(refitter.steps)
    steps = [step for step in refitter.steps[: refitter.fitted] if step["step"] != "end"]
    return log._replace(steps=list(enumerate(steps, 2)))
