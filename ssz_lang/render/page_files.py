"""Writes a page to a file, replacing only an earlier page of the same kind."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ssz_lang.content.disk import CONTENT_SUFFIXES
from ssz_lang.diagnostics import UsageError

HEAD_CHARACTERS = 1_000_000  # How much of a file is read to find its kind.
_KIND = re.compile(r'<svg xmlns="[^"]*" class="(map|graph)" |<!DOCTYPE html>[^!]*?"ssz-lang (\w+)">')
# Pages of version 0.1.0 do not name their kind, so each is known by the first rule of its own style.
_FIRST_RULE = re.compile(
    r"<!DOCTYPE html>.{,200}<title>[^<]*</title>\n<style>\n:root .{,2000}?padding: 0; } }\s*(.{24})",
    re.DOTALL,
)
_FIRST_RULES = {
    "article + article { marg": "sheet",
    "table { width: 100%; mar": "roster",
    "table { width: 100%; }\nt": "report",
    "body { max-width: 80rem;": "replay",
}


def kind_of(text: str) -> str | None:
    """The name of the template from which a page was made, or None for any other text."""
    if found := _KIND.match(text):
        return found[1] or found[2]
    found = _FIRST_RULE.match(text)
    return _FIRST_RULES.get(found[1]) if found else None


def check_replaceable(path: Path, kind: str | None) -> None:
    """Refuses a path that holds anything but an earlier page of this kind."""
    if path.suffix.lower() in CONTENT_SUFFIXES:
        raise UsageError(f"{path} is the name of a script or a crew, so no page is written there")
    with _as_usage_error(path):
        if path.is_dir():
            raise UsageError(f"{path} is a folder; name a file to write")
        if path.is_symlink() and not path.exists():
            raise UsageError(f"{path} is a link that leads nowhere; choose another name, or delete it first")
        if not (path.is_file() and path.stat().st_size):
            return
        with path.open(encoding="utf-8", errors="replace") as file:
            old = kind_of(file.read(HEAD_CHARACTERS))
    if old is None or old != kind:
        what = f"is a {old}, not a {kind}" if old else f"is not a {kind} that ssz wrote"
        raise UsageError(f"{path} is there already and {what}; choose another name, or delete it first")


def write(path: Path, page: str) -> None:
    check_replaceable(path, kind_of(page))
    with _as_usage_error(path):
        path.write_text(page, "utf-8")


@contextmanager
def _as_usage_error(path: Path) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise UsageError(f"there is no folder called {path.parent}") from None
    except OSError as problem:
        raise UsageError(f"{path} cannot be written: {problem.strerror}") from None
