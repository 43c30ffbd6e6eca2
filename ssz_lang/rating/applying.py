"""Writes an edit into the author's script, and touches no other line."""

from __future__ import annotations

import codecs
import os
from pathlib import Path
from typing import Any

from ssz_lang.content import archives, disk, library
from ssz_lang.diagnostics import UsageError, normalised


def check_editable(path: Path) -> None:
    if library.is_shipped(path):
        raise UsageError(f"{path.name} comes with ssz-lang, so it is not edited; copy it, and rate the copy")
    if archives.origin(path) != path:
        raise UsageError(f"{path} is in an archive, so it is not edited; unzip it, and rate the copy")
    if not os.access(path, os.W_OK):
        raise UsageError(f"{path} is read-only, so no edit can be made")


def edited(text: str, edit: dict[str, Any]) -> str:
    """For an editor, whose text may have moved on since the rating. A line that has only moved is found."""
    lines = text.split("\n")
    for change in edit["changes"]:
        alike = [at for at, line in enumerate(lines) if line == change["before"]]
        if change["line"] - 1 in alike:
            alike = [change["line"] - 1]
        if len(alike) != 1:
            raise UsageError(f"line {change['line']} has changed since the rating, so no edit is made")
        lines[alike[0]] = change["after"]
    return "\n".join(lines)


def apply(path: Path, rated: str, edit: dict[str, Any]) -> None:
    """`rated` is the text that the edit was found for. Line ends and any byte-order mark are kept."""
    try:
        data = path.read_bytes()
        if normalised(data.decode("utf-8", "replace")) != rated:
            raise UsageError(f"{path} was changed while it was being rated, so no edit is made")
        mark = codecs.BOM_UTF8 if data.startswith(codecs.BOM_UTF8) else b""
        lines = data.removeprefix(mark).splitlines(keepends=True)
        for change in edit["changes"]:
            old = lines[change["line"] - 1]
            lines[change["line"] - 1] = change["after"].encode() + old[len(old.rstrip(b"\r\n")) :]
        disk.replace(path, mark + b"".join(lines))
    except OSError as problem:
        raise UsageError(f"{path} cannot be written: {problem.strerror}") from None
