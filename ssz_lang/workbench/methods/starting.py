"""New rooms: from a template, or as a copy of one of the book's."""

from __future__ import annotations

from pathlib import Path

from ssz_lang.content import disk, locating, starters
from ssz_lang.content.fence import pack_root
from ssz_lang.content.packs import Pack
from ssz_lang.diagnostics import UsageError
from ssz_lang.workbench import folder
from ssz_lang.workbench.service import method


@method
def from_template(kind: str, title: str, near: str | None) -> str:
    """Gives the file to open. A room joins the pack of the file that it is `near`."""
    if kind not in starters.KINDS:
        raise UsageError(f"there is no template called {kind}")
    if kind == "pack":
        place = starters.write(kind, folder.unused(Path(), folder.stem_for(title)), title).place
        return min(Pack(place).rooms().values()).as_posix()
    home = folder.beside(near) if near and pack_root(folder.inside(near)) else Path()
    return starters.write(kind, folder.unused(home, folder.stem_for(title), ".ssz"), title).place.as_posix()


@method
def from_book(room: str) -> str:
    path = next((row[-1] for row in locating.shipped_scenarios() if row[0] == room), None)
    if path is None:
        raise UsageError(f"there is no shipped room called {room}")
    return folder.create(folder.unused(Path(), f"my_{path.stem}", ".ssz"), disk.read_text(path).encode())
