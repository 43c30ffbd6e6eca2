"""Lists, reads and saves the folder's files. A save gives the text that it expects to replace."""

from __future__ import annotations

import os
from pathlib import Path

from ssz_lang.content import disk
from ssz_lang.core import limits
from ssz_lang.diagnostics import UsageError
from ssz_lang.play.log.file import MOST_BYTES
from ssz_lang.workbench import folder
from ssz_lang.workbench.service import Json, method


def text_of(path: Path) -> str | None:
    most = MOST_BYTES if path.suffix.lower() == folder.LOG else limits.FILE_BYTES
    return disk.read_text(path, most) if os.path.lexists(path) else None


@method
def listed() -> Json:
    return {"name": Path.cwd().name, "files": [path.as_posix() for path in folder.files()]}


@method
def read(path: str) -> str | None:
    return text_of(folder.inside(path))


@method
def write(path: str, text: str, base: str | None) -> Json:
    """If the file no longer has the text `base`, it is left alone, and `theirs` is what it has."""
    file = folder.inside(path)
    if len(text.encode(errors="replace")) > limits.FILE_BYTES:
        raise UsageError(f"a file may have at most {limits.FILE_BYTES:,} bytes")
    theirs = text_of(file)
    if theirs not in (base, text):
        return {"saved": False, "theirs": theirs}
    if theirs is None:
        folder.create(file, text.encode(errors="replace"))
    elif theirs != text:
        disk.rewrite(file, text)
    return {"saved": True}


@method
def remove(path: str) -> None:
    folder.existing(path).unlink()
