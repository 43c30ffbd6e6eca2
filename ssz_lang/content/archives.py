"""Zipped packs. One is read from a copy in the user's cache, but is always named as `pack.zip/FILE`."""

from __future__ import annotations

import io
import json
import stat
import zlib
from collections.abc import Mapping
from functools import lru_cache
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from platformdirs import user_cache_path

from ssz_lang.content import disk
from ssz_lang.core import limits
from ssz_lang.diagnostics import ContentError, Source, fault

SUFFIX = ".zip"
LITTER = ("__MACOSX", "Thumbs.db", "desktop.ini")  # What systems add by themselves, besides hidden files.

_named: dict[Path, Path] = {}  # Each archive that has been opened, by the folder of its copy.


class Contents(NamedTuple):
    """`files` are the scripts and YAML, less any folder that holds them all. `others` are not read."""

    files: dict[PurePosixPath, bytes]
    others: list[str]


def cache() -> Path:
    return user_cache_path("ssz-lang") / "packs"


def packed(files: Mapping[str, bytes]) -> bytes:
    """The same files always give the same bytes."""
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    data = io.BytesIO()
    with ZipFile(data, "w") as archive:
        for name, content in files.items():
            entry = ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | 0o644) << 16
            archive.writestr(entry, content, ZIP_DEFLATED, 9)
    return data.getvalue()


def unpacked(data: bytes, name: str) -> Contents:
    """Raises ContentError for an archive that is damaged or too large, or that names a place outside it."""
    from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

    _require_small(len(data), name)
    files: dict[PurePosixPath, bytes] = {}
    others, size = list[str](), 0
    try:
        archive = ZipFile(io.BytesIO(data), metadata_encoding="utf-8")
        for entry in archive.infolist():
            path = _path_of(entry.filename, name)
            if entry.filename.endswith(("/", "\\")) or any(p[0] == "." or p in LITTER for p in path.parts):
                continue
            if len(files) + len(others) >= limits.PACK_FILES:
                raise _fault(name, "limit", f"a zipped pack may have at most {limits.PACK_FILES:,} files")
            if path.suffix.lower() not in disk.CONTENT_SUFFIXES or stat.S_ISLNK(entry.external_attr >> 16):
                others.append(str(path))
                continue
            # No more than this is ever inflated, whatever the entry really holds.
            size += entry.file_size
            if size > limits.UNZIPPED_BYTES:
                raise _fault(name, "limit", f"unzipped, this is larger than {limits.UNZIPPED_BYTES:,} bytes")
            if entry.flag_bits & 1 or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                message = "this archive has a password, or an unusual kind of compression"
                raise _fault(name, "unreadable", message, "unzip it, or zip it again in the usual way")
            if path in files:
                raise _fault(name, "duplicate", f"this archive holds {path} twice")
            with archive.open(entry) as file:
                files[path] = file.read(entry.file_size + 1)
    except UnicodeDecodeError:
        hint = "unzip it, or give its files names with no accents"
        raise _fault(name, "encoding", "a file's name in this archive is not UTF-8", hint) from None
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError):
        message = "this is not a zip archive, or it is damaged"
        raise _fault(name, "unreadable", message, "get a new copy of it") from None
    if not files:
        raise _fault(name, "missing", "there is no script in this archive")
    _require_distinct(list(files), name)
    while len({path.parts[0] for path in files}) == 1 and all(path.parts[1:] for path in files):
        files = {PurePosixPath(*path.parts[1:]): content for path, content in files.items()}
    return Contents(files, others)


def _fault(name: str, code: str, message: str, hint: str = "") -> ContentError:
    return fault(Source(name, "").start, code, message, hint)


def _require_small(size: int, name: str) -> None:
    if size > limits.ARCHIVE_BYTES:
        message = f"this archive is larger than {limits.ARCHIVE_BYTES:,} bytes"
        raise _fault(name, "limit", message, "unzip it, or zip the scripts by themselves")


def _path_of(written: str, name: str) -> PurePosixPath:
    path = PurePosixPath(written.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or ":" in written or not written.isprintable():
        raise _fault(name, "outside", f"this archive names a place outside itself: {written[:100]}")
    if len(path.parts) > limits.BLOCK_DEPTH:
        raise _fault(name, "limit", f"this archive has folders more than {limits.BLOCK_DEPTH} deep")
    return path


def _require_distinct(paths: list[PurePosixPath], name: str) -> None:
    """Some systems would take two such for one file."""
    seen = {disk.folded(str(folder)) for path in paths for folder in path.parents}
    for path in paths:
        if disk.folded(str(path)) in seen:
            raise _fault(name, "duplicate", f"this archive holds {path} twice")
        seen.add(disk.folded(str(path)))


def opened(path: Path) -> Path:
    """Where to read `pack.zip` or `pack.zip/FILE`. Any other path is given back as it is."""
    for archive in (path, *path.parents):
        if archive.suffix.lower() == SUFFIX and disk.exists(archive) and archive.is_file():
            disk.require_in_bounds(archive)
            facts = archive.stat()
            folder = _copy(archive.absolute(), str(archive), facts.st_size, facts.st_mtime_ns)
            _named[folder] = archive
            return folder / path.relative_to(archive)
    return path


@lru_cache(maxsize=16)
def _copy(archive: Path, name: str, size: int, _changed: int) -> Path:
    _require_small(size, name)
    try:
        data = archive.read_bytes()
        folder = disk.real(cache()) / sha256(data).hexdigest()[:24] / (archive.stem.strip(".") or "pack")
        for inner, content in unpacked(data, name).files.items():
            if not ((path := folder / inner).is_file() and path.read_bytes() == content):
                path.parent.mkdir(parents=True, exist_ok=True)
                disk.replace(path, content)
    except OSError as problem:
        raise _fault(name, "unreadable", f"this archive cannot be unzipped: {problem.strerror}") from None
    return folder


def origin(path: Path) -> Path:
    """The reverse of `opened`, for a log or a campaign file, which must outlast the cache."""
    for folder, archive in _named.items():
        if path.is_relative_to(folder):
            return archive / path.relative_to(folder)
    return path


def as_named(text: str) -> str:
    """A message or some JSON, with each archive's name in the place of its copy's."""
    for folder, archive in _named.items():
        for copy in sorted(map(str, (folder, disk.relative(folder))), key=len, reverse=True):
            text = text.replace(json.dumps(copy)[:-1], json.dumps(str(archive))[:-1])
            text = text.replace(copy, str(archive))
    return text
