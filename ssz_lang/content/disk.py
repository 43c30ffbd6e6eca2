"""Reads and saves files, and spells their paths in the same way on every system."""

from __future__ import annotations

import codecs
import io
import os
import shutil
import unicodedata
from contextlib import suppress
from pathlib import Path

from ssz_lang.core import limits
from ssz_lang.diagnostics import (
    ContentError,
    Source,
    Span,
    fault,
    normalised,
)

ARCHIVES = (".zip", ".7z", ".rar", ".tar", ".gz", ".tgz")
YAML_SUFFIXES = (".yaml", ".yml")
CONTENT_SUFFIXES = (".ssz", *YAML_SUFFIXES)

_bounds: list[Path] = []


def confine(*folders: Path) -> None:
    """From now on this process reads no file from elsewhere, whatever a log or a campaign file names."""
    _bounds[:] = map(real, folders)


def require_in_bounds(path: Path) -> None:
    if _bounds and not any(map(real(path).is_relative_to, _bounds)):
        message = "this is outside the workbench's folder, so it is not read"
        raise fault(Source(str(path), "").start, "outside", message, "put a copy of it inside")


def replace(path: Path, data: bytes) -> None:
    """Saves a file whole: a kill or a full disk leaves the old or the new. A link stays a link."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".ssz-{os.urandom(6).hex()}.new"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # The file may be new, or on a disk with no permissions.
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def rewrite(path: Path, text: str) -> None:
    """Saves a text file that exists, with the line ends and any byte-order mark that it has now."""
    with path.open("r+b") as file:  # Fails for a read-only file, which `replace` would not respect.
        old = file.read()
    mark = codecs.BOM_UTF8 if old.startswith(codecs.BOM_UTF8) else b""
    replace(path, mark + text.replace("\n", "\r\n" if b"\r\n" in old else "\n").encode(errors="replace"))


def relative(path: str | Path, folder: str | Path = os.curdir) -> Path:
    """The way from a folder to a path, or the whole path if the two are on different drives."""
    try:
        return Path(os.path.relpath(path, folder))
    except ValueError:
        return Path(os.path.abspath(path))  # noqa: PTH100  (`resolve` would follow links)


def tidy(path: Path) -> Path:
    """One spelling for each file, so that messages name it alike. No link is followed."""
    return Path(os.path.normpath(path)) if path.is_absolute() else relative(path)


def real(path: Path) -> Path:
    """The path with its links followed. Unlike `resolve`, it does not raise for a loop of links."""
    return Path(os.path.realpath(path))


def folded(name: str) -> str:
    """A file name as it is compared: Windows ignores capitals, and macOS stores accents apart."""
    return unicodedata.normalize("NFC", name).casefold()


def exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # A name too long for the file system.
        return False


def read_source(path: Path, most_bytes: int = limits.FILE_BYTES) -> Source:
    return Source(str(path), normalised(read_text(path, most_bytes)))


def read_text(path: Path, most_bytes: int = limits.FILE_BYTES) -> str:
    """Raises ContentError if the file is too large, unreadable or not UTF-8."""
    require_in_bounds(path)
    start = Source(str(path), "").start
    try:
        if not path.is_file():
            raise fault(start, "unreadable", "this is not a file")
        if path.suffix.lower() in ARCHIVES:
            hint = "unzip it first, and then name the folder or the file that comes out"
            raise fault(start, "unreadable", "this is an archive, not a script or a pack's folder", hint)
        if path.stat().st_size > most_bytes:
            raise fault(start, "limit", f"this file is larger than {most_bytes:,} bytes")
        return decoded(path.read_bytes(), str(path))
    except OSError as problem:
        raise fault(start, "unreadable", f"this file cannot be read: {problem.strerror}") from None


def decoded(data: bytes, name: str) -> str:
    start = Source(name, "").start
    try:
        text = io.TextIOWrapper(io.BytesIO(data), "utf-8-sig").read()
    except UnicodeDecodeError as problem:
        line = problem.object.count(b"\n", 0, problem.start) + 1
        raise _not_utf8(start._replace(line=line)) from None
    if "\0" in text:
        raise _not_utf8(start)
    return text


def _not_utf8(span: Span) -> ContentError:
    hint = "save it again, and choose UTF-8 as the encoding"
    return fault(span, "encoding", "this file is not UTF-8 text", hint)
