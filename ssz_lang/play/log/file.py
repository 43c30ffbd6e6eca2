"""The log as a file of JSON Lines: a header, and then a step on each line. See `docs/playing.md`."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from ssz_lang.content import disk
from ssz_lang.content.disk import read_source
from ssz_lang.core import limits, revisions
from ssz_lang.diagnostics import ContentError, Source, Span, UsageError, fault

FORMAT, VERSION = "ssz-log", 2
MOST_BYTES = 20_000_000
SHIPPED_PATH = re.compile(r"(rules|challenges)/\w{1,60}(/library)?/\w{1,60}\.ssz", re.ASCII)
Step = dict[str, Any]


class Log(NamedTuple):
    """`steps` pairs each with its line."""

    source: Source
    header: dict[str, Any]
    steps: list[tuple[int, Step]]

    def span(self, line: int) -> Span:
        return Span(self.source, line, 1, 1)


def read(path: Path) -> Log:
    source = read_source(path, MOST_BYTES)
    numbers = [number for number, line in enumerate(source.lines, 1) if line.strip()]
    header = _parsed(source.lines[numbers[0] - 1]) if numbers else None
    if header is None or header.get("format") != FORMAT:
        hint = (
            "logs are written by `ssz run --log` and `ssz play`, and start with a line that names the format"
        )
        raise fault(source.start, "bad-log", "this is not a game's log, or its first line is damaged", hint)
    log = Log(source, header, [])
    version = header.get("version")
    if type(version) is int and version > VERSION:
        message = f"this log has format version {version}, and this ssz-lang reads up to {VERSION}"
        raise fault(log.span(numbers[0]), "version", message, "upgrade ssz-lang")
    if type(revision := header.get("revision")) is int and revision > revisions.CURRENT:
        message = "this game was played by the rules of a later ssz-lang"
        raise fault(log.span(numbers[0]), "version", message, "upgrade ssz-lang")
    if key := _wrong_in_header(header):
        raise damaged(log, numbers[0], f"`{key}` is missing or wrong")
    for number in numbers[1:]:
        step = _parsed(source.lines[number - 1])
        if step is None and number == numbers[-1]:
            hint = "delete this line, and `ssz play --resume` will go on from the one before"
            raise fault(log.span(number), "bad-log", "the log stops in the middle of a line", hint)
        if step is None or not _is_step(step):
            raise damaged(
                log, number, "it is not a JSON object" if step is None else "it is not a known step"
            )
        if log.steps and log.steps[-1][1]["step"] in ("end", "pause"):
            raise damaged(log, number, "it comes after the last step of the game")
        log.steps.append((number, step))
    return log


def damaged(log: Log, line: int, why: str) -> ContentError:
    return fault(log.span(line), "bad-log", f"this line of the log is damaged: {why}")


def _parsed(line: str) -> dict[str, Any] | None:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None


def is_figure(value: object) -> bool:
    return isinstance(value, (int, float)) and abs(value) <= limits.NUMBER


def _is_table(value: object, *types: type) -> bool:
    return isinstance(value, dict) and all(isinstance(one, types) for one in value.values())


def _is_list(value: object, *types: type) -> bool:
    return isinstance(value, list) and all(isinstance(one, types) for one in value)


def _are_scripts(table: Any) -> bool:
    return (
        _is_table(table, str)
        and len(table) <= limits.PACK_FILES
        and sum(map(len, table.values())) <= limits.PACK_BYTES
        and all(
            SHIPPED_PATH.fullmatch(name) and len(text) <= limits.FILE_BYTES for name, text in table.items()
        )
    )


def _are_guests(rows: Any) -> bool:
    def is_guest(place: int, row: Any) -> bool:
        match row:
            case [str() as name, str() as text, list() as uses]:
                is_earlier = all(type(one) is int and 0 <= one < place for one in uses)
                return name.isprintable() and len(text) <= limits.FILE_BYTES and is_earlier
        return False

    are_rows = isinstance(rows, list) and len(rows) <= limits.PACK_FILES and all(map(is_guest, count(), rows))
    return are_rows and sum(len(row[1]) for row in rows) <= limits.PACK_BYTES


def _wrong_in_header(header: dict[str, Any]) -> str | None:
    past, file = header.get("past"), header.get("file", 0)
    sound = {
        "version": header.get("version") in (1, VERSION),
        "scenario": isinstance(header.get("scenario"), str),
        "file": file is None or (isinstance(file, str) and file.isprintable()),
        "content": _is_table(header.get("content"), str),
        "seed": type(header.get("seed")) is int,
        "params": _is_table(header.get("params"), str, int, float),
        "bot": isinstance(header.get("bot"), str),
        "rival_bot": isinstance(header.get("rival_bot", ""), str),
        "people": _is_list(header.get("people"), int),
        "crews": _is_list(header.get("crews"), str, type(None)),
        "guests": _are_guests(header.get("guests", [])),
        "past": past is None
        or (
            isinstance(past, dict)
            and _is_table(past.get("counters"), str, int, float)
            and _is_list(past.get("entries"), str)
        ),
    }
    if header.get("version") != 1:
        sound["revision"] = type(header.get("revision")) is int and header["revision"] >= revisions.FIRST
        sound["shipped"] = _are_scripts(header.get("shipped"))
    return next((key for key, is_sound in sound.items() if not is_sound), None)


def _is_step(step: Step) -> bool:
    match step:
        case {"step": "pause"}:
            return True
        case (
            {"step": "choice", "seat": int(), "topic": str(), "choice": str()}
            | {"step": "order", "model": str(), "action": str(), "with": list()}
            | {"step": "tactics", "model": str(), "name": str()}
            | {"step": "done", "model": str()}
            | {"step": "end", "outcome": str(), "exits": list()}
        ):
            return type(step.get("turn")) is int and _is_table(step.get("changes", {}), dict, type(None))
    return False


def write(path: Path, header: dict[str, Any], steps: Iterable[Step]) -> None:
    """All or nothing, so that a kill or a full disk leaves the last save whole."""
    text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in (header, *steps))
    try:
        disk.replace(path, text.encode("utf-8", "backslashreplace"))
    except OSError as problem:
        raise UsageError(f"the log cannot be written to {path}: {problem.strerror}") from None


def is_over(steps: Sequence[Step]) -> bool:
    return bool(steps) and steps[-1]["step"] == "end"


def save(path: Path, header: dict[str, Any], steps: Sequence[Step]) -> None:
    """A game that is played by hand. One that is not over is marked as paused."""
    write(path, header, steps if is_over(steps) else [*steps, {"step": "pause"}])
