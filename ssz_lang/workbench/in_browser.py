"""The service under Pyodide. The browser keeps the files, and each Web Worker has a copy of them."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ssz_lang.workbench import folder
from ssz_lang.workbench.service import Service

ROOT = Path("/my_rooms")


class Copy:
    """`known` has the stamp of each file as the browser last gave or took it."""

    def __init__(self, send: Callable[[str], object]) -> None:
        ROOT.mkdir(parents=True, exist_ok=True)
        self.service = Service.confined(ROOT, send)
        self.known: dict[Path, tuple[int, int]] = {}

    def answer(self, arrived: str, call: str) -> str:
        """Files come in, and those that the call changed go out, as JSON. A file that is gone is null."""
        for name, text in json.loads(arrived).items():
            self._take(Path(name), text)
        self.service.answer(call)
        before, self.known = self.known, {path: _stamp(path) for path in folder.files()}
        changed = [path for path in before | self.known if before.get(path) != self.known.get(path)]
        return json.dumps({str(path): _text(path) if path in self.known else None for path in changed})

    def _take(self, path: Path, text: str | None) -> None:
        if text is None:
            path.unlink(missing_ok=True)
            self.known.pop(path, None)
            with suppress(OSError):
                for parent in path.parents:
                    parent.rmdir()
        else:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8", "replace")
            self.known[path] = _stamp(path)


def _stamp(path: Path) -> tuple[int, int]:
    """A file is only ever saved as a new one, in the old one's place."""
    facts = path.stat()
    return facts.st_ino, facts.st_mtime_ns


def _text(path: Path) -> str:
    return path.read_text("utf-8-sig")
