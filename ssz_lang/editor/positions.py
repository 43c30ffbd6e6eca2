"""Editors count the code units typed, and a script counts characters, with accents joined on."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable

from ssz_lang.diagnostics import Span, normalised
from ssz_lang.editor.drafts import Draft

Units = Callable[[str], int]


def utf16(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def column(draft: Draft, line: int, offset: int, units: Units = utf16) -> int:
    """The script's column, from 1, of a place that is so many units into a line."""
    text = draft.typed[line - 1] if line <= len(draft.typed) else ""
    end = bisect_right(range(1, len(text) + 1), offset, key=lambda n: units(text[:n]))
    return len(normalised(text[:end])) + 1


def ends(draft: Draft, span: Span, units: Units = utf16) -> tuple[int, int]:
    """How many units into its line a span starts and stops."""
    lines = draft.typed if span.source is draft.source else span.source.lines
    text = lines[min(span.line, len(lines)) - 1]

    def offset(characters: int) -> int:
        end = bisect_right(range(1, len(text) + 1), characters, key=lambda n: len(normalised(text[:n])))
        return units(text[:end])

    return offset(span.column - 1), offset(span.column - 1 + span.length)
