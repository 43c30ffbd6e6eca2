"""A script that is open in an editor: its diagnostics, and the names that it declares even while faulty."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ssz_lang.analysis.program import Program
from ssz_lang.analysis.scopes import Symbol
from ssz_lang.checks import lint, suppressions
from ssz_lang.content import collector, library, programs, recent_trees
from ssz_lang.core import limits
from ssz_lang.diagnostics import ContentError, Diagnostic, Source, Span, error, normalised
from ssz_lang.editor.colouring import DECLARING
from ssz_lang.syntax import formatting
from ssz_lang.syntax.parser import RESERVED

LOCAL = ("let", "for each", "as")
PROSE = re.compile(r'"""[\s\S]*?(?:"""|\Z)|(?<!\d)"[^"\n]*"?|#.*')


class Declared(NamedTuple):
    sort: str
    span: Span


class Draft:
    """`program` is from the last text that checked, so that a half-typed line does not stop all help."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.program: Program | None = None
        self.read("")

    def read(self, text: str) -> None:
        self.typed = re.split(r"\r\n?|\n", text)  # Its lines as the editor has them.
        self.source = recent_trees.familiar(Source(str(self.path), normalised(text)))
        blanked = PROSE.sub(lambda found: re.sub(r".", "\0", found[0]), self.source.text)
        self.code = blanked.split("\n")  # Its lines, with texts and comments blotted out.

    @collector.paused()
    def check(self) -> list[Diagnostic]:
        if len(self.source.text.encode(errors="replace")) > limits.FILE_BYTES:
            return [
                error(self.source.start, "limit", f"this file is larger than {limits.FILE_BYTES:,} bytes")
            ]
        try:
            self.program = programs.check(self.source, self.path, playable=False)
            found = [*self.program.warnings, *lint.findings(self.program)]
        except ContentError as problem:
            found = list(problem.diagnostics)
        return suppressions.apply(found, [self.path], [], {}, unsaved=self.source)[0]

    def placed(self, one: Diagnostic) -> tuple[Span, str]:
        """Where a fault is shown, and its message. One in a file that this one uses is on the first line."""
        if one.file == self.source.name:
            return Span(self.source, one.line, one.column, one.length), one.message
        return self.source.start, f"{one.file}:{one.line}: {one.message}"

    def formatted(self) -> str:
        """Raises ContentError if it does not parse."""
        return formatting.formatted(self.source, library.sorts_for(self.source))

    def as_typed(self, text: str) -> str:
        """An edit of `source`, with the lines that it left alone just as the editor has them."""
        typed = dict(zip(self.source.lines, self.typed, strict=True))
        return "\n".join(typed.get(line, line) for line in text.split("\n"))

    def last_program(self) -> Program | None:
        """Until the script has checked once, its ruleset alone."""
        if self.program is None:
            heading = re.search(r"(?mi)^ruleset +\w+", self.source.text)
            with suppress(ContentError):
                self.program = programs.check(
                    Source(str(self.path), heading[0] if heading else ""), self.path
                )
        return self.program

    def symbols(self, table: str) -> list[Symbol]:
        """The innermost first, and last what can be borrowed from the book."""
        if not (program := self.last_program()):
            return []
        scopes = [*program.scope.inner.values(), program.scope, program.book]
        return list(dict.fromkeys(symbol for scope in scopes for symbol in scope.symbols(table)))

    def sorts(self) -> list[str]:
        """The keywords that the ruleset declares for traits."""
        program = self.last_program()
        return list(program.ruleset.sorts) if program else []

    def declarations(self) -> list[Declared]:
        starts = "|".join(sorted({*DECLARING, *self.sorts()}))
        declaration = re.compile(rf"(?:^\s*({starts}|let|for each)|\b(as)) +([^\W\d]\w*)", re.IGNORECASE)
        return [
            Declared(
                (found[1] or found[2]).lower(), Span(self.source, number, found.start(3) + 1, len(found[3]))
            )
            for number, line in enumerate(self.code, 1)
            for found in declaration.finditer(line)
            if found[3].casefold() not in (*RESERVED, "corners")  # A feature of the map may have no name.
        ]

    def visible_from(self, line: int) -> list[Declared]:
        """The nearest first. A local name counts only above the line, and in the same outermost block."""
        margins = [number for number, text in enumerate(self.code, 1) if text[:1].isalpha()]
        top = max((number for number in margins if number <= line), default=1)
        end = min((number for number in margins if number > line), default=len(self.code) + 1)
        found = (one for one in self.declarations() if one.sort not in LOCAL or top <= one.span.line <= line)
        return sorted(found, key=lambda one: (not top <= one.span.line < end, abs(one.span.line - line)))

    def word_at(self, line: int, column: int) -> Span | None:
        text = self.code[line - 1] if line <= len(self.code) else ""
        words = (found for found in re.finditer(r"\w+", text) if found.start() < column <= found.end() + 1)
        return next((Span(self.source, line, found.start() + 1, len(found[0])) for found in words), None)

    def before(self, line: int, column: int) -> str:
        return self.code[line - 1][: column - 1] if line <= len(self.code) else ""
