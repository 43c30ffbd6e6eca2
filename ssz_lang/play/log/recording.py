"""Plays a match and writes its log."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ssz_lang.content import archives, disk, library
from ssz_lang.core.game import Game
from ssz_lang.diagnostics import ContentError, UsageError
from ssz_lang.play.log import file, hashes, shipped_scripts
from ssz_lang.play.log.recording_player import RecordingPlayer
from ssz_lang.play.match import Match


def header(match: Match, seed: int, path: Path, people: Sequence[int] = ()) -> dict[str, Any]:
    recipe, past = match.recipe, match.recipe.past
    return {
        "format": file.FORMAT,
        "version": file.VERSION,
        "scenario": match.scenario.name,
        "file": None if library.is_shipped(recipe.path) else _way_to(archives.origin(recipe.path), path),
        "content": hashes.hashes(match.program, recipe.edition),
        "seed": seed,
        "params": dict(recipe.params),
        "bot": recipe.bot,
        **({"rival_bot": recipe.rival_bot} if recipe.rival_bot else {}),
        "people": list(people),
        "past": past and {"counters": dict(past.counters), "entries": list(past.entries)},
        "crews": [source and source.text for source in recipe.crews],
        **({"guests": [[Path(one.name).name, *one[1:]] for one in recipe.guests]} if recipe.guests else {}),
        **shipped_scripts.written(match),
    }


def _way_to(script: Path, log: Path) -> str:
    """From the log's folder, so that the two can be moved or sent together."""
    return disk.relative(script.parent.resolve() / script.name, log.resolve().parent).as_posix()


def record(match: Match, seed: int, path: Path) -> Game:
    """The log is written even if a rule goes wrong, since it then shows how that came about."""
    _spare(path)
    first = header(match, seed, path)
    recorder = RecordingPlayer(match, seed)
    recorder.players = match.bots(seed)
    try:
        recorder.play()
    finally:
        file.write(path, first, recorder.steps)
    return recorder.game


def _spare(path: Path) -> None:
    """A bot's game can be had again from its seed. Nothing else is written over."""
    if not disk.exists(path) or (path.is_file() and not path.stat().st_size):
        return
    try:
        people = file.read(path).header["people"]
    except ContentError:
        raise UsageError(f"{path} is there already and is not a log; choose another name") from None
    if people:
        raise UsageError(f"{path} is a game that was played by hand; choose another name")
