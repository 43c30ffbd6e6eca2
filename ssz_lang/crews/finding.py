"""Finds crew files without parsing any YAML, which is slow to import."""

from __future__ import annotations

import re
from pathlib import Path

from ssz_lang import loading
from ssz_lang.analysis import checker, library
from ssz_lang.analysis.checker import Program
from ssz_lang.core import limits
from ssz_lang.diagnostics import Source, UsageError, did_you_mean, listing

DEFAULT_FOLDER = library.SHIPPED / "rules" / library.DEFAULT_RULESET
_TELLING_KEY = re.compile(r"""\b(ship|edge|commander|members)["']?\s*:""")


def is_campaign(text: str) -> bool:
    return bool(re.search(r"(?mi)^campaign\s*:", text))


def borrowed(*texts: str) -> set[str]:
    """The words of veteran crews' files, which may name gear and recruits won in the shipped scenarios."""
    words = [set(re.findall(r"\w+", text.casefold())) for text in texts]
    return {word for some in words if "veteran" in some for word in some}


def ruleset_for(source: Source) -> Program:
    """The default ruleset, with what this crew has brought out of the shipped scenarios."""
    return checker.check(Source("", ""), Path(), borrowed(source.text))


def shipped_crews(ruleset_folder: Path = DEFAULT_FOLDER) -> dict[str, Path]:
    return {path.stem: path for path in sorted((ruleset_folder / "crews").glob("*.yaml"))}


def resolve(wanted: str | Path, ruleset_folder: Path = DEFAULT_FOLDER) -> Path:
    """A shipped crew's name becomes its file, unless there is a file or a folder of that name."""
    if loading.exists(Path(wanted)):
        return Path(wanted)
    return shipped_crews(ruleset_folder).get(re.sub("[ -]", "_", str(wanted).casefold()), Path(wanted))


def locate(wanted: str | Path, ruleset_folder: Path = DEFAULT_FOLDER) -> Path:
    path = resolve(wanted, ruleset_folder)
    if not loading.exists(path) or path.is_dir():
        shipped = shipped_crews(ruleset_folder)
        hint = did_you_mean(str(wanted), shipped) or f"give {listing(['a file', *shipped], 'or')}"
        raise UsageError(f"there is no crew called {wanted}; {hint}")
    return path


def looks_like_a_crew(path: Path) -> bool:
    """Goes by the keys alone, so that a crew with broken YAML or the wrong encoding is still reported."""
    try:
        with path.open(encoding="ascii", errors="ignore") as file:
            text = file.read(limits.CREW_FILE_CHARACTERS)
    except OSError:
        return True
    return not is_campaign(text) and len(set(_TELLING_KEY.findall(text.replace("\0", "").casefold()))) >= 2
