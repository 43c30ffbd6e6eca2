"""Writes a new scenario, skirmish or pack that already works."""

from __future__ import annotations

import os
import re
import unicodedata
from pathlib import Path
from string import Template
from typing import NamedTuple

from ssz_lang.diagnostics import UsageError, printable
from ssz_lang.syntax.parser import RESERVED

FOLDER = Path(__file__).with_name("starter_files")
KINDS = ("scenario", "skirmish", "pack")
NOBODY = "Your name"


class Started(NamedTuple):
    """`place` is the file, or a pack's folder."""

    id: str
    place: Path
    files: list[Path]


def write(kind: str, name: Path, title: str | None = None, author: str = NOBODY) -> Started:
    place, starters = _starters(kind, name)
    stem = unicodedata.normalize("NFC", place.resolve().name if kind == "pack" else place.stem)
    words = words_in(stem)
    title = (title or "").strip() or " ".join(word[0].upper() + word[1:] for word in words) or "Untitled"
    blanks = {"id": id_of(words), "title": _in_quotes(title), "author": _in_quotes(author.strip() or NOBODY)}
    try:
        for path, starter in starters.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("x", encoding="utf-8") as file:
                file.write(Template(starter.read_text("utf-8")).substitute(blanks))
    except OSError as problem:
        raise UsageError(f"{place} cannot be written: {problem.strerror}") from None
    return Started(blanks["id"], place, list(starters))


def _starters(kind: str, name: Path) -> tuple[Path, dict[Path, Path]]:
    """The file or folder to make, and the starter for each file in it."""
    if kind == "pack":
        place, folder = name, FOLDER / kind
        files = sorted(path for path in folder.rglob("*") if path.is_file())
        starters = {place / path.relative_to(folder): path for path in files}
    else:
        place = name if name.suffix.lower() == ".ssz" else Path(f"{name}.ssz")
        starters = {place: FOLDER / f"{kind}.ssz"}
    # A folder with only hidden files, such as a fresh repository, counts as empty.
    if os.path.lexists(place) and not (kind == "pack" and place.is_dir() and not any(place.glob("[!.]*"))):
        raise UsageError(f"{place} exists already; choose another name, or delete it first")
    return place, starters


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text)


def id_of(words: list[str]) -> str:
    name = "_".join(words).lower() or "untitled"
    return f"the_{name}" if name in RESERVED or re.match(r"\d|[dx]\d+$", name) else name


def _in_quotes(text: str) -> str:
    """Scripts and YAML escape alike."""
    return printable(text).replace("\\", "\\\\").replace('"', '\\"')
