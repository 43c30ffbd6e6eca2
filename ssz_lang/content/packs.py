"""Which files make up a pack, and what each declares at its left margin."""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ssz_lang.analysis.inputs import ROOMS
from ssz_lang.content import disk, library
from ssz_lang.content.fence import is_inside, is_ruleset_file, link_error, manifest_in, pack_root, walk_folder
from ssz_lang.content.used_files import Reader
from ssz_lang.core import limits
from ssz_lang.diagnostics import ContentError, Diagnostic, Source, Span, fault
from ssz_lang.vocabulary.sorts import DEFAULT_SORTS

# These are found by their ids from anywhere in a pack, as are traits of the ruleset's sorts.
UNIQUE = (*ROOMS, "campaign", "sealed", "gear")
# A crew or a campaign can bring these into any room, and again those of the ruleset's sorts.
TRAVELLING = {*UNIQUE, "weapon", "ability", "condition", "ally"} - {*ROOMS}
# Playing one room should not mean parsing them all. Long text is matched so that it is stepped over.
_HEADING = re.compile(
    r'#.*|(?:"""|[“”]{3})[\s\S]*?(?:"""|[“”]{3}|\Z)|"(?:[^"\\\n]|\\.)*"?|^(\w+)[^\S\n]+(\w+)', re.MULTILINE
)


class Heading(NamedTuple):
    """A declaration at the left margin."""

    word: str
    name: str
    path: Path


def require_script(path: Path, name: str, span: Span) -> None:
    """A log or a campaign file may be kept anywhere, so its path may lead anywhere, but only to a script.

    A file that is not named like one must declare `name`. Otherwise its lines would be shown as faults.
    """
    disk.require_in_bounds(path)
    if disk.real(path).suffix.lower() == ".ssz" or manifest_in(path):
        return
    with suppress(ContentError):
        found = _HEADING.findall(disk.read_source(path).text.casefold())
        if any(word in (*ROOMS, "campaign") and one == disk.folded(name) for word, one in found):
            return
    raise fault(
        span, "outside", f"this leads to {path}, which is not a script", "give the path of a .ssz file"
    )


class Pack:
    """A pack's scripts, less those of a ruleset, read once. `faults` are the links that lead outside."""

    def __init__(self, root: Path) -> None:
        disk.require_in_bounds(root)
        self.root = root
        self.reader = Reader(root)
        self.scripts: list[Path] = []
        self.faults: list[Diagnostic] = []
        self.headings: list[Heading] = []
        self.sorts = set(DEFAULT_SORTS)
        size = 0
        for count, path in enumerate(walk_folder(root), 1):
            if path.is_symlink() and not is_inside(path, root):
                self.faults.append(link_error(path))
            elif path.suffix.lower() == ".ssz" and path.is_file():
                size += min(path.stat().st_size, limits.FILE_BYTES)
                if not is_ruleset_file(path):
                    self.scripts.append(path)
            if count > limits.PACK_FILES or size > limits.PACK_BYTES:
                most = f"{limits.PACK_FILES:,} files, and {limits.PACK_BYTES:,} bytes of scripts"
                start = Source(str(manifest_in(root)), "").start
                raise fault(start, "limit", f"a pack may have at most {most}", "split it into several packs")
        self.scripts = list({disk.real(path): path for path in sorted(self.scripts, reverse=True)}.values())[
            ::-1
        ]
        by_ruleset: dict[str, Source] = {}
        for path in self.scripts:
            with suppress(ContentError):  # It is reported when the file is checked.
                source = disk.read_source(path)
                found = _HEADING.findall(source.text.casefold())
                self.headings += [Heading(word, name, path) for word, name in found if word]
                by_ruleset.setdefault(dict(found).get("ruleset", ""), source)
        self.sorts.update(*map(library.sorts_for, by_ruleset.values()))

    @classmethod
    def around(cls, path: Path) -> Pack | None:
        root = pack_root(path)
        return cls(root) if root else None

    def rooms(self) -> dict[str, Path]:
        return {name: path for word, name, path in reversed(self.headings) if word in ROOMS}

    def travelling(self) -> list[Path]:
        """The files that declare something which a crew or a campaign can bring into any room."""
        words = TRAVELLING | self.sorts
        return list(dict.fromkeys(path for word, _, path in self.headings if word in words))


def entry_of(root: Path) -> Path:
    """The script that a pack's manifest names as its entry."""
    from ssz_lang.content import manifest  # YAML is slow to import.

    return manifest.read(root)[1]


def escaping_links(folder: Path) -> list[Path]:
    """The scripts and crews in a folder that are links to somewhere outside it."""
    links = (path for path in walk_folder(folder) if path.suffix.lower() in disk.CONTENT_SUFFIXES)
    return [path for path in links if path.is_symlink() and not is_inside(path, folder)]
