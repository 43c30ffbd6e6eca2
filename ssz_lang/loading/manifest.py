"""A pack's manifest: who made it, on what terms, and where it starts."""

from __future__ import annotations

from pathlib import Path

from attrs import frozen

from ssz_lang.analysis import packs
from ssz_lang.core import limits
from ssz_lang.diagnostics import fault
from ssz_lang.syntax.document import Document

FORMAT = 1


@frozen
class Manifest:
    format: int
    name: str
    author: str
    licence: str
    version: str
    entry: str


def read(root: Path) -> tuple[Manifest, Path]:
    """The manifest of the pack in a folder, and the script that is its entry."""
    path = packs.manifest_in(root)
    assert path
    file = Document(packs.read(path, root), "a manifest", limits.CREW_FILE_CHARACTERS)
    if isinstance(file.document, dict):
        _tidy(file)
    manifest = file.read(Manifest, limits.CREW_ENTRIES)
    return manifest, packs.named(manifest.entry, file.span("entry"), root, root)


def _tidy(file: Document) -> None:
    """The format comes first, since a later one may have other keys."""
    for key, value in list(file.document.items()):
        word = str(key).casefold()
        if word == "format" and type(value) is int and value != FORMAT:
            message = f"this ssz-lang reads packs of format {FORMAT}, not {value}"
            raise fault(file.span(key), "version", message, "upgrade ssz-lang" if value > FORMAT else "")
        if word == "license" and "licence" not in file.document:
            file.document["licence"] = file.document.pop(key)
        # YAML takes a version such as 1.10 for the number 1.1, so those are read as they were typed.
        if (
            word in ("name", "author", "version")
            and value is not None
            and not isinstance(value, (str, list, dict))
        ):
            span = file.span(key)
            typed = file.source.lines[span.line - 1][span.column - 1 :]
            file.document[key] = typed.partition(" #")[0].partition(",")[0].rstrip("} \t")
