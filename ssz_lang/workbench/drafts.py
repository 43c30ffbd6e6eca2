"""The scripts that the page has open, each as it was last sent."""

from __future__ import annotations

from functools import lru_cache

from ssz_lang.analysis.inputs import scenarios_in
from ssz_lang.content import library
from ssz_lang.core import limits
from ssz_lang.diagnostics import UsageError
from ssz_lang.editor.drafts import Draft
from ssz_lang.syntax import tree
from ssz_lang.workbench import folder

_drafts = lru_cache(maxsize=8)(Draft)


def draft(path: str, text: str) -> Draft:
    found = _drafts(folder.inside(path))
    found.read(text)
    return found


def script_of(one: Draft) -> tree.Script:
    """With as much as parses."""
    if len(one.source.text) > limits.FILE_BYTES:
        return tree.Script(one.source, [], [], set(), set())
    return library.parse(one.source, one.path)


def room_in(script: tree.Script, name: str | None) -> tree.Container | None:
    """The one of that name, or else the first."""
    rooms = scenarios_in(script)
    return next((one for one in rooms if one.name and one.name.key == name), rooms[0] if rooms else None)


def require_room(one: Draft, name: str | None) -> tuple[tree.Script, tree.Container]:
    script = script_of(one)
    if room := room_in(script, name):
        return script, room
    raise UsageError("this file has no challenge or skirmish in it")
