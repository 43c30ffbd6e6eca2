"""Finds crew files without parsing any YAML, which is slow to import."""

from __future__ import annotations

import re
from pathlib import Path

from ssz_lang.analysis.program import Program
from ssz_lang.content import archives, disk, library, programs
from ssz_lang.content.fence import fence_of, is_inside, link_error
from ssz_lang.core import limits
from ssz_lang.core.definitions import BY_CREW
from ssz_lang.diagnostics import ContentError, Source, Span, UsageError, did_you_mean, fault, listing
from ssz_lang.vocabulary.sorts import DEFAULT_LEADER, DEFAULT_SORTS

_RULESET = re.compile(
    r"""^["']?ruleset["']?\s*:[\s"'\u2018\u201c]*(\w[\w -]*)""", re.IGNORECASE | re.MULTILINE
)
_SHARED = [name for name, sort in DEFAULT_SORTS.items() if sort.chosen_by == BY_CREW and not sort.optional]
_TELLING_KEY = re.compile(rf"""\b(ruleset|members|{DEFAULT_LEADER}|{"|".join(_SHARED)})["']?\s*:""")


def is_campaign(text: str) -> bool:
    return bool(re.search(r"(?mi)^campaign\s*:", text))


def borrowed(*texts: str) -> set[str]:
    """The words of veteran crews' files, which may name gear and recruits won in the shipped scenarios."""
    words = [set(re.findall(r"\w+", text.casefold())) for text in texts]
    return {word for some in words if "veteran" in some for word in some}


def as_id(text: str) -> str:
    return re.sub("[ -]", "_", text.strip().casefold())


def ruleset_name(source: Source) -> str:
    found = _RULESET.search(source.text)
    return as_id(found[1]) if found else library.DEFAULT_RULESET


def ruleset_for(source: Source) -> Program:
    """The crew's ruleset, with what the crew has brought out of the shipped scenarios."""
    name, path = ruleset_name(source), Path(source.name)
    folder = disk.tidy(path.absolute()).parent
    if folder.parts[-3:] == ("rules", name, "crews") and not library.ruleset_folder(name, path):
        path = folder.parents[2] / path.name  # Where a script of that ruleset would stand.
    if (found := _RULESET.search(source.text)) and not library.ruleset_folder(name, path):
        before = source.text[: found.start(1)].split("\n")
        span = Span(source, len(before), len(before[-1]) + 1, len(name))
        hint = did_you_mean(name, library.rulesets()) or f"there are {listing(library.rulesets())}"
        raise fault(span, "unknown-name", f"there is no ruleset called {name}", hint)
    return programs.check(Source("", f"ruleset {name}"), path, borrowed(source.text))


def ruleset_called(name: str | None) -> Program:
    """A shipped ruleset, or one in the `rules` folder of the current folder or its pack."""
    name, here = as_id(library.DEFAULT_RULESET if name is None else name), Path("crew.yaml")
    folder = library.ruleset_folder(name, here) if name.isidentifier() else None
    if folder is None:
        known = [*library.rulesets(), *sorted(path.name for path in Path().glob("rules/*/"))]
        hint = did_you_mean(name, known) or f"give {listing(dict.fromkeys(known), 'or')}"
        raise UsageError(f"there is no ruleset called {name}; {hint}")
    return programs.check(Source("", f"ruleset {name}"), Path() if library.is_shipped(folder) else here)


def shipped_crews(ruleset_folder: Path | None = None) -> dict[str, Path]:
    """Those of one ruleset, or of them all with the default ruleset's first."""
    names = sorted(library.rulesets(), key=lambda name: name != library.DEFAULT_RULESET)
    folders = [ruleset_folder] if ruleset_folder else [library.SHIPPED / "rules" / name for name in names]
    crews = {}
    for folder in folders:
        for path in sorted((folder / "crews").glob("*.yaml")):
            if not is_inside(path, fence_of(folder / "crews")):
                raise ContentError([link_error(path)])
            crews[path.stem] = path
    return crews


def resolve(wanted: str | Path, ruleset_folder: Path | None = None) -> Path:
    """A shipped crew's name becomes its file, unless there is a file or a folder of that name."""
    if disk.exists(path := archives.opened(Path(wanted))):
        return path
    return shipped_crews(ruleset_folder).get(as_id(str(wanted)), Path(wanted))


def locate(wanted: str | Path, ruleset_folder: Path | None = None) -> Path:
    """The file of a crew that a user names. Raises UsageError if there is none."""
    path = resolve(wanted, ruleset_folder)
    if not disk.exists(path) or path.is_dir():
        shipped = shipped_crews(ruleset_folder)
        hint = did_you_mean(str(wanted), shipped) or f"give {listing(['a file', *shipped], 'or')}"
        raise UsageError(f"there is no crew called {wanted}; {hint}")
    return path


def looks_like_a_crew(path: Path) -> bool:
    """Whether a file has a crew's keys. It is not parsed, so that a broken crew is still reported."""
    try:
        with path.open(encoding="ascii", errors="ignore") as file:
            text = file.read(limits.CREW_FILE_CHARACTERS)
    except OSError:
        return True
    return not is_campaign(text) and len(set(_TELLING_KEY.findall(text.replace("\0", "").casefold()))) >= 2
