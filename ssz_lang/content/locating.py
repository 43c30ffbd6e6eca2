"""Finds the file that a user means by a path, a pack, an id or a number."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from ssz_lang.analysis.inputs import ROOMS, File, scenarios_in
from ssz_lang.content import archives, disk, gathering, library, loading, packs
from ssz_lang.content.fence import (
    MANIFESTS,
    is_inside,
    is_ruleset_file,
    manifest_in,
    read_inside,
    walk_folder,
)
from ssz_lang.content.packs import Pack
from ssz_lang.diagnostics import (
    UsageError,
    did_you_mean,
    listing,
)


def shipped_scenarios() -> list[tuple[str, str, str, str, Path]]:
    """The id, title, kind, ruleset and file of each."""
    return [
        (name, title, word, ruleset, path)
        for ruleset in library.rulesets()
        for word, name, title, path in library.headings(ruleset)
        if word in library.SCENARIO_WORDS
    ]


def locate(wanted: str | Path) -> tuple[Path, str]:
    """The file, and the id within it if one was given, as in `rooms.ssz#cellar` or `my_pack#cellar`."""
    text = str(wanted)
    for typed, name in ((text, ""), text.rpartition("#")[::2]):
        path = archives.opened(Path(typed))
        if typed and (root := pack_at(path)):
            return _in_pack(Pack(root), disk.folded(name))
        if typed and disk.exists(path) and not path.is_dir():
            return path, disk.folded(name)
    key = f"challenge_{text.lstrip('0')}" if text.isdigit() else text.casefold()
    shipped = {name: path for name, _, _, _, path in shipped_scenarios()}
    if key in shipped:
        return shipped[key], key
    if disk.exists(archives.opened(Path(text))):
        raise UsageError(f"{text} is a folder with no pack.yaml; name one script in it")
    nearby = [path.name for path in Path().glob("*.ssz")]
    hint = did_you_mean(text, [*shipped, *nearby]) or "`ssz list` shows the shipped scenarios"
    raise UsageError(f"there is no file or scenario called {text}; {hint}")


def pack_at(path: Path) -> Path | None:
    """The folder, if this is a pack's folder, its manifest or its archive."""
    path = archives.opened(path)
    folder = path.parent if path.name in MANIFESTS else path
    return folder if manifest_in(folder) else None


def _in_pack(pack: Pack, name: str) -> tuple[Path, str]:
    """With no name: the entry's scenario, else the first room of the pack's campaign, else its only room."""
    entry, rooms = packs.entry_of(pack.root), pack.rooms()
    if not name and disk.tidy(entry) in map(disk.tidy, rooms.values()):
        return entry, ""
    if not name and (program := loading.check_script(entry)).campaigns:
        first = program.campaigns[0].entry or program.campaigns[0].rooms[0]
        return rooms_from(entry, program.ruleset.name)[first], first
    known = {one: path for word, one, path in pack.headings if word in ("sealed", "campaign")} | rooms
    name = name or (next(iter(rooms)) if len(rooms) == 1 else "")
    if name in known:
        return known[name], name
    choices = listing((f"{pack.root}#{one}" for one in sorted(rooms)), "or")
    if not rooms:
        raise UsageError(f"{pack.root} has no challenge or skirmish in it; `ssz test` runs its tests")
    if name:
        raise UsageError(
            f"this pack has no room called {name}; {did_you_mean(name, known) or 'try ' + choices}"
        )
    raise UsageError(f"say which scenario: {choices}")


def campaign_in(root: Path, name: str) -> Path:
    """The file of a pack's campaign: the one named, else its only one, else the entry's."""
    known = {one: path for word, one, path in Pack(root).headings if word == "campaign"}
    if not known:
        raise UsageError(f"{root} has no campaign in it")
    return known.get(disk.folded(name)) or (
        next(iter(known.values())) if len(known) == 1 else packs.entry_of(root)
    )


def rooms_from(script: Path, ruleset: str, pack: Pack | None = None) -> dict[str, Path]:
    """The file of each room that a script's exits and campaigns can name. The author's hide the book's."""
    book = {name: path for word, name, _, path in library.headings(ruleset) if word in ROOMS}
    if pack := pack or Pack.around(script):
        return book | pack.rooms()
    read = gathering.gather(File(script, library.parse(read_inside(script))), None, whole=False).own.order
    own = {node.name.key: file.path for file in read for node in scenarios_in(file.script) if node.name}
    return book | library.beside(script) | own


def files_under(paths: Iterable[str | Path], suffixes: tuple[str, ...]) -> list[Path]:
    """Each file named, and those in each folder that have one of the suffixes.

    A pack's folder stands for all its scripts, which `check_script` takes together. A plain folder is
    listed too if a link in it leads outside, so that `check_script` reports that.
    """
    found: list[Path] = []
    for path in map(archives.opened, map(Path, paths)):
        path = pack_at(path) or path
        if disk.exists(path) and path.is_dir():
            inside = _contents(path, suffixes)
            if not inside:
                raise UsageError(f"there is no {listing(suffixes, 'or')} file in {path}")
            found += inside
        else:
            found.append(locate(path)[0])
    return list(dict.fromkeys(found))


def _contents(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    is_pack, scripts = bool(manifest_in(folder)), ".ssz" in suffixes
    found = [folder] if scripts and (is_pack or packs.escaping_links(folder)) else []
    for path in sorted(walk_folder(folder)):
        suffix = path.suffix.lower()
        if not path.is_symlink() and path.is_dir():
            found += _contents(path, suffixes)
        elif suffix in suffixes and path.name not in MANIFESTS and is_inside(path, folder):
            is_packs_script = is_pack and suffix == ".ssz" and not is_ruleset_file(path)
            if path.is_file() and not is_packs_script:
                found.append(path)
    return found
