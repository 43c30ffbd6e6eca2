"""Finds rulesets, and the shipped scenarios whose enemies, hazards and sealed entries a script may name."""

from __future__ import annotations

import re
from functools import cache
from pathlib import Path

from ssz_lang.diagnostics import read_source
from ssz_lang.syntax import store, tree
from ssz_lang.syntax.parser import parse

DEFAULT_RULESET = "zero"
_PACKAGE = Path(__file__).resolve().parent.parent
# In a checkout the content stands beside the package; a wheel carries it inside.
SHIPPED = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent
# Shipped files keep one style, so their headings can be listed without parsing them all.
_HEADING = re.compile(r'^(\w+) (\w+)(?: "([^"]*)")?', re.MULTILINE)
SCENARIO_WORDS = ("challenge", "skirmish", "sealed")
_LENT = (
    "sealed",
    "enemy",
    "ally",
    "obstacle",
    "weapon",
    "gear",
    "ability",
    "condition",
    "tag",
    "counter",
    "to",
)


def _natural(path: Path) -> list[str]:
    return [part.zfill(9) if part.isdigit() else part for part in re.split(r"(\d+)", path.name)]


def rulesets() -> list[str]:
    return sorted(folder.name for folder in (SHIPPED / "rules").iterdir() if folder.is_dir())


def ruleset_folder(name: str, script: Path) -> Path | None:
    """A shipped ruleset, else one in a `rules` folder beside the script."""
    return next(
        (root / "rules" / name for root in (SHIPPED, script.parent) if (root / "rules" / name).is_dir()), None
    )


def is_shipped(path: Path) -> bool:
    return any(path.resolve().is_relative_to(SHIPPED / folder) for folder in ("rules", "challenges"))


def scripts_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.ssz"), key=_natural)


@cache
def headings(ruleset: str) -> list[tuple[str, str, str, Path]]:
    """The keyword, id, title and file of all that a ruleset's shipped scenarios declare at the margin."""
    return [
        (word, name, title, path)
        for path in scripts_in(SHIPPED / "challenges" / ruleset)
        for word, name, title in _HEADING.findall(path.read_text("utf-8"))
        if not name.startswith("test_")
    ]


def sealed_entries(ruleset: str) -> set[str]:
    return {name for word, name, _, _ in headings(ruleset) if word == "sealed"}


@cache
def lenders(ruleset: str) -> dict[str, Path]:
    return {name: path for word, name, _, path in headings(ruleset) if word in _LENT}


def script_at(path: Path) -> tree.Script:
    return store.parsed(path) if is_shipped(path) else parse(read_source(path))
