"""The workbench's folder, which is the current one. Every path that the page gives comes through here."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path, PurePosixPath

from ssz_lang.content import disk
from ssz_lang.content.fence import is_inside
from ssz_lang.core import limits
from ssz_lang.diagnostics import UsageError

LOG = ".jsonl"
SUFFIXES = (*disk.CONTENT_SUFFIXES, LOG)
MOST_FOLDERS = 2_000  # That are looked in, since the folder may be somebody's whole home.
LONGEST_STEM = 60


def inside(name: str) -> Path:
    """A script, a YAML file or a log in the folder, whether or not it exists."""
    path = PurePosixPath(name)
    is_plain = name.isprintable() and "\\" not in name and not Path(name).anchor
    is_plain = is_plain and not any(part.startswith(".") for part in path.parts)
    if not (is_plain and path.suffix.lower() in SUFFIXES and is_inside(Path(path), Path())):
        raise UsageError(f"{name} is not a script, a crew, a campaign or a log in the workbench's folder")
    return Path(path)


def existing(name: str) -> Path:
    if not disk.exists(path := inside(name)):
        raise UsageError(f"there is no file called {name}")
    return path


def beside(name: str | None) -> Path:
    """The folder of a file that is open, or else the top."""
    return inside(name).parent if name else Path()


def files(top: Path = Path()) -> list[Path]:
    """Hidden ones are left out, and so are links that lead elsewhere."""

    def walk() -> Iterator[Path]:
        for folder, folders, names in islice(os.walk(top), MOST_FOLDERS):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            for path in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
                if path.suffix.lower() in SUFFIXES and is_inside(path, Path()):
                    yield path

    return list(islice(walk(), limits.PACK_FILES))


def stem_for(title: str) -> str:
    """Safe as part of a file's name on any system."""
    return "_".join(re.findall(r"[^\W_]+", title.lower()))[:LONGEST_STEM] or "untitled"


def unused(folder: Path, stem: str, suffix: str = "") -> Path:
    taken = {disk.folded(path.name) for path in folder.iterdir()}
    names = (f"{stem}{f'_{number}' if number > 1 else ''}{suffix}" for number in count(1))
    return folder / next(name for name in names if disk.folded(name) not in taken)


def create(path: Path, data: bytes) -> str:
    """Never replaces a file. Gives its name, as the page knows it."""
    disk.decoded(data, path.as_posix())  # The page could not open any other.
    inside(path.as_posix()).parent.mkdir(parents=True, exist_ok=True)
    with path.open("xb") as file:
        file.write(data)
    return path.as_posix()
