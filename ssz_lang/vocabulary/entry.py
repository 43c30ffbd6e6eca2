"""The record behind each word of the language.

A form is words and `{name:type}` slots. Three slot types are special: `message` is text that may hold
`{names}`; `measure` and `test` are worked out for each member of a group, called `it`. A form that ends
in `[tags]` takes optional tags. `gives` is a type, `same` for the first slot's, or `one` for a member of it.

`code` uses each slot once. It may also use `{actor}`, `{anyone}` (the actor or None), `{source}` (the
rule's obstacle or trait), `{pool}` and `{it}`.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

PIECE = re.compile(r"\{(\w+):(\w+)\}|(\[tags\]|\w+|[^\s(.)\w{]+)")


class Slot(NamedTuple):
    name: str
    type: str


class Entry:
    """`does` names effects for the bots and the checker; `store` is the code that sets the value."""

    def __init__(
        self, form: str, code: str, english: str = "", gives: str = "", does: str = "", store: str = ""
    ) -> None:
        self.form = form
        self.code = code
        self.english = english
        self.gives = gives
        self.does = does.split()
        self.store = store

    @cached_property
    def pieces(self) -> list[str | Slot]:
        return [word or Slot(name, kind) for name, kind, word in PIECE.findall(self.form) if word != "[tags]"]

    @cached_property
    def slots(self) -> list[Slot]:
        return [piece for piece in self.pieces if isinstance(piece, Slot)]

    @cached_property
    def words(self) -> list[str]:
        return [piece for piece in self.pieces if isinstance(piece, str)]

    @property
    def takes_tags(self) -> bool:
        return self.form.endswith("[tags]")

    @property
    def usage(self) -> str:
        """The form as messages and the reference show it."""
        return re.sub(r"\{(\w+):\w+\}", lambda slot: slot[1].upper(), self.form)


def by_word(entries: Iterable[Entry], whole: bool = False) -> dict[str, list[Entry]]:
    """Entries under their first word, or with `whole` under all their words."""
    index: dict[str, list[Entry]] = {}
    for entry in entries:
        index.setdefault(" ".join(entry.words) if whole else entry.words[0], []).append(entry)
    return index
