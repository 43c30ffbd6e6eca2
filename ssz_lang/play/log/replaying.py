"""Replays a log, with the shipped scripts that it carries and the author's files as they are now."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from attrs import evolve

from ssz_lang.content import archives, disk, library, locating, packs
from ssz_lang.content.guests import Guest
from ssz_lang.core import limits
from ssz_lang.core.game import Game
from ssz_lang.core.observer import Observer
from ssz_lang.diagnostics import ContentError, Source, UsageError, fault, listing
from ssz_lang.play.log import file, hashes, shipped_scripts
from ssz_lang.play.log.file import Log
from ssz_lang.play.log.recording_player import RecordingPlayer
from ssz_lang.play.match import Match, Past, Recipe
from ssz_lang.play.result import BY_HAND, result_of
from ssz_lang.results import GameResult

EARLIER = "The game keeps the rules that it was begun with. The shipped ones have changed since."


class Replayed(NamedTuple):
    """`changed` has the keys of `content.PARTS` that differ from when the log was written.

    `problem` is what stopped the game short of the log's end, if anything did.
    """

    match: Match
    log: Log
    game: Game
    changed: list[str]
    problem: ContentError | None = None

    @property
    def result(self) -> GameResult:
        header = self.log.header
        by = BY_HAND if header["people"] else header["bot"]
        return result_of(self.game, header["seed"], by, header.get("rival_bot"))


def replay(path: Path, script: Path | None = None, observer: Observer | None = None) -> Replayed:
    replayed = as_far_as_it_goes(path, script, observer)
    if replayed.problem:
        raise replayed.problem
    return replayed


def as_far_as_it_goes(path: Path, script: Path | None, observer: Observer | None) -> Replayed:
    """With an `observer`, the rules are traced, so that it knows which lines are running.

    The line of a test gains its result once the dice are rolled, so read an entry's text after the game.
    """
    log = opened(path)
    match = match_of(log, script)
    changed = changes(log, match)
    recorder = RecordingPlayer(match, log.header["seed"], log, advice(changed), observer)
    try:
        recorder.play()
    except ContentError as problem:
        return Replayed(match, log, recorder.game, changed, problem)
    line, last = log.steps[-1] if log.steps else (1, {"step": ""})
    if last["step"] not in ("end", "pause"):
        message = f"the log is cut short: it stops in turn {recorder.game.turn}, before the end of the game"
        cut = fault(log.span(line), "bad-log", message, "`ssz play --resume` will go on from here")
        return Replayed(match, log, recorder.game, changed, cut)
    if recorder.steps[-1:] and recorder.steps[-1]["step"] != "end":
        recorder.game.outcome = "undecided"  # It may have been left in the post-game.
    return Replayed(match, log, recorder.game, changed)


def opened(path: Path) -> Log:
    if not disk.exists(path):
        raise UsageError(f"there is no file called {path}")
    return file.read(path)


def match_of(
    log: Log, script: Path | None = None, bot: str = "random", rival_bot: str | None = None
) -> Match:
    """The bot that played is not needed, so the default is the one that costs least to make."""
    header, script = log.header, script and archives.opened(script)
    if script and not disk.exists(script):
        raise UsageError(f"there is no file called {script}")
    path = script or _script(log)
    crews = tuple(
        None if text is None else Source(f"crew {seat} in {log.source.name}", text)
        for seat, text in enumerate(header["crews"], 1)
    )
    kept = header.get("past")
    past = Past(tuple(kept["counters"].items()), tuple(kept["entries"])) if kept else None
    text, params = library.source_at(path).text, tuple(header["params"].items())
    try:
        if len(crews) > limits.PLAYERS:
            raise UsageError(f"it has {len(crews)} crews")
        guests = tuple(
            Guest(Path(name).name, words, tuple(uses)) for name, words, uses in header.get("guests", ())
        )
        match = as_logged(
            log, Recipe(path, text, header["scenario"], crews, params, "random", past, guests=guests)
        )
        fewest, most = match.scenario.players
        if not fewest <= len(crews) <= most:
            raise UsageError(f"it has {len(crews)} crews, and the scenario takes {fewest} to {most}")
    except UsageError as problem:
        message = f"this log of {header['scenario']} does not fit the content as it is now: {problem}"
        raise fault(log.source.start, "diverged", message) from None
    recipe = evolve(match.recipe, bot=bot, rival_bot=rival_bot)
    return match if recipe == match.recipe else Match(match.program, recipe)


def as_logged(log: Log, recipe: Recipe) -> Match:
    """The match under the log's edition, or under today's scripts where an author's edit needs those."""
    edition = shipped_scripts.read(log.header)
    if not edition.scripts:
        return Match.rebuilt(evolve(recipe, edition=edition))
    text = library.source_at(recipe.path, edition).text
    try:
        match = Match.rebuilt(evolve(recipe, text=text, edition=edition))
    except (ContentError, UsageError):
        return Match.rebuilt(recipe)
    if changes(log, match):
        # The game may have been played on an author's own edit of the shipped scripts.
        with suppress(ContentError, UsageError):
            edited = Match.rebuilt(evolve(recipe, edition=library.Edition(edition.revision)))
            return match if changes(log, edited) else edited
    return match


def _script(log: Log) -> Path:
    name, given = log.header["scenario"], log.header["file"]
    if given is None:
        path = next((row[-1] for row in locating.shipped_scenarios() if row[0] == name), None)
    else:
        path = archives.opened(Path(os.path.normpath(Path(log.source.name).resolve().parent / given)))
    if path is None or not disk.exists(path):
        message = f"the script of this game, {given or name}, cannot be found"
        raise fault(log.source.start, "missing", message, "if it has moved, say where with `--script FILE`")
    packs.require_script(path, name, log.source.start)
    return path


def changes(log: Log, match: Match) -> list[str]:
    return [
        part
        for part, now in hashes.hashes(match.program, match.recipe.edition).items()
        if log.header["content"].get(part) != now
    ]


def is_earlier(match: Match) -> bool:
    """Whether a new game would be played by other shipped scripts or built-in rules than this one."""
    return match.recipe.edition != library.INSTALLED


def advice(changed: list[str]) -> str:
    if changed:
        parts = listing(hashes.PARTS[part] for part in changed)
        return f"the content has changed since the log was written: {parts}"
    return "the content has not changed, so the log was edited or another release of ssz-lang wrote it"
