"""One game at the page's table. Its save is an ordinary log, which is written after every answer."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from ssz_lang.core.game import AccountEntry, Game
from ssz_lang.diagnostics import ContentError
from ssz_lang.play.log import file, recording, refitting, replaying
from ssz_lang.play.log.file import Log
from ssz_lang.play.log.rewinding import RewindingPlayer
from ssz_lang.play.match import Match
from ssz_lang.render import maps
from ssz_lang.render.moments import MomentRecorder
from ssz_lang.workbench.table.person import Answer, Person

EVERYTHING = 10**9


class Watcher(MomentRecorder):
    """Keeps the moments of only those lines of the account that the page has yet to see."""

    seen, letters_across = EVERYTHING, maps.SCREEN_LETTERS_ACROSS

    def start(self, seen: int) -> None:
        self.seen, self.moments, self.cast, self.standings = seen, [], {}, {}

    def told(self, g: Game, entry: AccountEntry) -> None:
        if len(g.log or ()) > self.seen:
            super().told(g, entry)


def _mark(path: Path) -> tuple[int, int, int] | None:
    facts = path.stat() if path.is_file() else None
    return facts and (facts.st_ino, facts.st_size, facts.st_mtime_ns)


def _choices(log: Log) -> int:
    return sum(bool(step.get("asked")) for _, step in log.steps)


class Session:
    """`problem` is the script's fault that has stopped the game, if one has."""

    def __init__(self, path: Path, match: Match | None = None, script: Path | None = None) -> None:
        """Under an edited script, the file keeps all its choices until the next one is made."""
        self.path, self.mark, log = path, _mark(path), file.read(path)
        self.match = match = match or replaying.match_of(log, script, "greedy")
        seats = list(range(1, len(match.setting.crews) + 1))
        people = [seat for seat in seats if seat in log.header["people"]] or seats
        self.header = recording.header(match, log.header["seed"], path, people)
        self.notice = replaying.EARLIER if replaying.is_earlier(match) else ""
        if changed := replaying.changes(log, match):
            made, log = _choices(log), refitting.refitted(match, log)
            fit = f"the first {_choices(log)} of your {made} still fit" if _choices(log) < made else "all fit"
            self.notice = (
                f"The script has changed, so your choices were made again, and {fit}." if made else ""
            )
        self.watcher = Watcher()
        self.recorder = RewindingPlayer(match, log, replaying.advice(changed), self.watcher)
        self.person = Person(self.recorder, people)
        self.recorder.players = [self.person] * len(seats)
        self.problem: ContentError | None = None
        self._play(EVERYTHING if log.steps else 0)
        if self.problem and self.recorder.ahead:  # Going on from here would drop the rest of the log.
            raise self.problem

    @property
    def game(self) -> Game:
        return self.recorder.game

    @property
    def is_stale(self) -> bool:
        """Whether another tab or program has saved the game meanwhile."""
        return _mark(self.path) != self.mark

    @property
    def own_steps(self) -> list[int]:
        return [index for index, step in enumerate(self.recorder.steps) if step.get("asked")]

    def _play(self, seen: int) -> None:
        person = self.person
        person.wanted = person.as_asked = self.problem = None
        self.watcher.start(seen)
        try:
            self.recorder.play()
        except ContentError as problem:
            self.problem = problem
        if snapshot := person.as_asked:
            snapshot.restore()  # Rules may have tidied up as they were left.

    def go_on(self, answers: Iterable[Answer] = (), steps: int | None = None) -> None:
        """Gives the answers after so many steps, or else where the game stands."""
        seen = len(self.game.log or ()) if steps is None else EVERYTHING
        self.recorder.rewind(len(self.recorder.steps) if steps is None else steps)
        self.person.rewound()
        self.person.answers.clear()
        self.person.answers.extend(answers)
        self.person.refusal = self.notice = ""
        self._play(seen)
        self.save()

    def undo(self) -> None:
        if own := self.own_steps:
            self.person.auto_until.clear()
            self.person.must_ask, self.person.delegated = True, None
            self.go_on(steps=own[-1])
            self.notice = "Taken back. The same dice will come again."

    def save(self) -> None:
        self.mark = None  # If this fails, the game is read again from the last save.
        file.save(self.path, self.header | {"people": self.person.people}, self.recorder.steps)
        self.mark = _mark(self.path)
