"""Runs a game that is played by hand, with saving, resuming and undo. The save is a log."""

from __future__ import annotations

from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import Any

from ssz_lang.cli.terminal.console import Quit, Terminal
from ssz_lang.cli.terminal.human_player import HumanPlayer, Undo
from ssz_lang.content import disk
from ssz_lang.core.game import Game
from ssz_lang.diagnostics import UsageError, counted, fault
from ssz_lang.hand_play.rulebook import Rulebook
from ssz_lang.play.log import file, recording, replaying
from ssz_lang.play.log.file import Log
from ssz_lang.play.log.recording_player import RecordingPlayer
from ssz_lang.play.match import Match
from ssz_lang.render import plain_sheet

TRUNCATE_HINT = "to play on from just before this line, delete it and all that follow"


def by_hand(match: Match, seed: int, path: Path, terminal: Terminal, bot_seats: Collection[int] = ()) -> Game:
    """Goes on from the save at `path`, if there is one. A game that is left has the outcome `undecided`."""
    seats = range(1, len(match.setting.crews) + 1)
    if wrong := [seat for seat in bot_seats if seat not in seats]:
        raise UsageError(f"there is no seat {wrong[0]}: this game has {counted(len(seats), 'player')}")
    people = [seat for seat in seats if seat not in bot_seats]
    if not people:
        raise UsageError("the bot has every seat; `ssz run` plays such a game")
    header = recording.header(match, seed, path, people)
    person, advice = HumanPlayer(terminal, Rulebook(match)), ""
    if disk.exists(path):
        log = _same_game(file.read(path), header)
        header["people"] = people if bot_seats else log.header["people"] or people
        changed = replaying.changes(log, match)
        advice = f"{replaying.advice(changed)}\n{TRUNCATE_HINT}"
        person.dialogue.resumed = True
    else:
        changed = []
        file.save(path, header, [])
    _welcome(person.dialogue.book, seed, terminal, replaying.advice(changed) if changed else "", path)
    while True:
        log = file.read(path)
        recorder = RecordingPlayer(match, seed, log, advice)
        try:
            return _play_until_over_or_quit(recorder, person, header, path)
        except Undo as undo:
            file.save(path, header, recorder.steps[: undo.step])
            person.unasked = [step for step in person.unasked if step < undo.step]
            terminal.say("\nTaken back. The same dice will come again.", bold=True)
            person.dialogue.resumed = person.must_ask = True
            person.auto_until.clear()


def _play_until_over_or_quit(
    recorder: RecordingPlayer, person: HumanPlayer, header: dict[str, Any], path: Path
) -> Game:
    g, bots, saved = recorder.game, recorder.match.bots(recorder.seed), len(recorder.ahead)
    recorder.players = [person if seat in header["people"] else bot for seat, bot in enumerate(bots, 1)]
    person.recorder, person.advisers, person.delegated = recorder, dict(zip(g.crews, bots, strict=True)), None
    person.save = partial(file.save, path, header, recorder.steps)
    try:
        recorder.play()
        person.terminal.line()
        person.dialogue.catch_up(g)
    except (Quit, KeyboardInterrupt):
        if not file.is_over(recorder.steps):
            g.outcome = "undecided"
    finally:
        if len(recorder.steps) > saved:  # Otherwise the file may hold more than has been replayed.
            person.save()
    return g


def _same_game(log: Log, header: dict[str, Any]) -> Log:
    for key in ("scenario", "seed", "params", "past", "crews"):
        if log.header.get(key) != header[key]:
            message = f"this is the save of another game: its `{key}` differs"
            raise fault(log.source.start, "diverged", message, "move it away to start this game afresh")
    return log


def _welcome(book: Rulebook, seed: int, terminal: Terminal, warning: str, path: Path) -> None:
    match = book.match
    terminal.say(f"{match.scenario.title}, with seed {seed}", bold=True)
    for text in (*plain_sheet.paragraphs(match.scenario.intro), *book.goals()):
        terminal.say(text)
    terminal.say(f"The game is saved in {path} as you go. Type `look`, `rules` or `help` at any prompt.")
    if replaying.is_earlier(match):
        terminal.say(replaying.EARLIER)
    if warning:
        terminal.say(f"Note: {warning}.", bold=True)
