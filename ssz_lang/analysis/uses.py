"""Follows `use` from file to file. Each is read once, and sees the names of all that it leads to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from ssz_lang.analysis import packs
from ssz_lang.analysis.scopes import Scope, Symbol
from ssz_lang.core import limits
from ssz_lang.diagnostics import ContentError, Diagnostic, Span, error, fault
from ssz_lang.syntax import tree
from ssz_lang.syntax.parser import parse


class File:
    """`seen` is each file that this one uses, however indirectly, with the `use` here that leads to it."""

    def __init__(self, path: Path, script: tree.Script) -> None:
        self.path = path
        self.script = script
        self.seen: dict[File, Span] = {}

    def uses(self) -> Iterator[tree.Text]:
        for line in self.script.items:
            if isinstance(line, tree.Line) and line.word == "use" and isinstance(line.value, tree.Text):
                yield line.value

    def sees(self, other: File, span: Span) -> None:
        if other not in self.seen:
            for file in (*other.seen, other):
                self.seen.setdefault(file, span)


class Loader:
    """`order` has each file after those that it uses. Nothing outside `fence` is read."""

    def __init__(self, main: File, fence: Path) -> None:
        self.fence = fence
        self.files = {packs.real(main.path): main}
        self.order: dict[File, None] = {}
        self.faults: list[Diagnostic] = []
        self.size = len(main.script.source.text)

    def load(self, paths: Iterable[Path]) -> list[File]:
        files = []
        for path in paths:
            try:
                files.append(self._file(path))
                self.follow(files[-1])
            except ContentError as problem:
                self.faults += problem.diagnostics
        return files

    def _file(self, path: Path) -> File:
        key = packs.real(path)
        if key not in self.files:
            source = packs.read(path, self.fence)
            self.size += len(source.text)
            if len(self.files) >= limits.PACK_FILES or self.size > limits.PACK_BYTES:
                most = f"{limits.PACK_FILES:,} files and {limits.PACK_BYTES:,} bytes"
                raise fault(source.start, "limit", f"scripts that use one another may come to at most {most}")
            self.files[key] = File(path, parse(source))
        return self.files[key]

    def follow(self, first: File) -> None:
        """Keeps its own stack, since a chain of files may be longer than Python's."""
        pending = {} if first in self.order else {first: first.uses()}
        following: dict[File, Span] = {}
        while pending and len(self.faults) <= limits.MESSAGES:
            file = next(reversed(pending))
            use = next(pending[file], None)
            if use is None:
                del pending[file]
                self.order[file] = None
                if user := next(reversed(pending), None):
                    user.sees(file, following[user])
                continue
            following[file] = use.span
            try:
                used = self._file(packs.named(use.value, use.span, file.path.parent, self.fence))
            except ContentError as problem:
                self.faults += problem.diagnostics
                continue
            if used in pending:
                chain = [*pending]
                self.faults.append(_cycle(chain[chain.index(used) :], following))
            elif used in self.order:
                file.sees(used, use.span)
            else:
                pending[used] = used.uses()


def _cycle(ring: list[File], following: dict[File, Span]) -> Diagnostic:
    """The same message, whichever of its files was checked."""
    start = ring.index(min(ring, key=lambda file: packs.real(file.path)))
    ring = ring[start:] + ring[:start]
    chain = " uses ".join(file.path.name for file in [*ring, ring[0]])
    hint = f"{chain}\nmove what they share to a file of its own" if ring[1:] else "delete this line"
    return error(following[ring[-1]], "cycle", "this `use` leads back to its own file", hint)


Declared = dict[str, dict[str, list[tuple[File, Symbol]]]]


class Used(Scope):
    """What one file sees of the others. All share `declared`, so a long chain of files copies no names."""

    def __init__(self, parent: Scope, file: File, declared: Declared) -> None:
        super().__init__(parent)
        self.file = file
        self.declared = declared
        self.clashes: list[Diagnostic] = []

    def own(self, key: str, table: str) -> Symbol | None:
        seen = self.file.seen
        rivals = [pair for pair in self.declared[table].get(key, ()) if pair[0] in seen]
        if not rivals:
            return None
        # A file comes after those that it uses, and hides their names.
        last, symbol = rivals.pop()
        if other := next((file for file, _ in reversed(rivals) if file not in last.seen), None):
            one, two = sorted((other, last), key=lambda file: (seen[file].line, file.path))
            message = f"{one.path.name} and {two.path.name} both declare {symbol.name}, which this file names"
            self.clashes.append(error(seen[two], "duplicate", message, "rename one of the two"))
        return symbol

    def everything(self, table: str) -> Iterable[Symbol]:
        pairs = (pair for rivals in self.declared[table].values() for pair in reversed(rivals))
        return (symbol for file, symbol in pairs if file in self.file.seen)
