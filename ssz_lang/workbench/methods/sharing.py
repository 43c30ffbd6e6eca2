"""Rooms and packs on their way in and out: as links, zip archives and single files.

A link's text is `1.`, and then in URL-safe base64 a zip archive whose first file is the room's.
"""

from __future__ import annotations

import base64
import binascii
from collections.abc import Mapping
from pathlib import Path, PurePosixPath

from ssz_lang.analysis.inputs import File
from ssz_lang.content import archives, disk, gathering, library, loading, locating
from ssz_lang.content.crews import default_crew, finding
from ssz_lang.content.fence import MANIFESTS, fence_of, pack_root
from ssz_lang.core import limits
from ssz_lang.diagnostics import ContentError, UsageError
from ssz_lang.play.log.file import MOST_BYTES
from ssz_lang.workbench import folder
from ssz_lang.workbench.service import Json, method

LINK_FORMAT = "1"
DAMAGED = "this link is damaged, or was cut short on its way; ask for it again, or for the file"


def _needed(script: Path) -> list[Path]:
    """The script first, then the rest of its pack, or else all that it leads to in its folder."""
    if root := pack_root(script):
        own = (one for one in folder.files(root) if one.suffix.lower() in disk.CONTENT_SUFFIXES)
        rest = (one for one in own if pack_root(one) == root and not finding.is_campaign(disk.read_text(one)))
        return list(dict.fromkeys([script, *rest]))
    found = [script]
    for path in found:
        if path.suffix.lower() == ".ssz" and "rules" not in path.relative_to(fence_of(script)).parts[:1]:
            found += [one for one in _named_by(path) if one not in found and not library.is_shipped(one)]
    return found


def _named_by(script: Path) -> list[Path]:
    try:
        program = loading.check_script(script, playable=False)
    except ContentError:  # A room may be shared to get help with its faults.
        read = gathering.gather(File(script, library.script_at(script)), None, whole=False).own.order
        return [disk.tidy(file.path) for file in read]
    rooms = locating.rooms_from(script, program.ruleset.name)
    ways = [way.to for one in program.scenarios for way in one.exits]
    ways += [room for one in program.campaigns for room in one.rooms]
    rules = library.ruleset_folder(program.ruleset.name, script)
    crews = (one.rules.params.get(default_crew.DEFAULT) for one in program.scenarios)
    named = [
        *(Path(source.name) for source in program.sources),
        *(rooms[room] for room in ways if room in rooms),
        *(folder.files(rules) if rules and not library.is_shipped(rules) else ()),
        *(path for crew in crews if crew and (path := script.parent / str(crew.default)).is_file()),
    ]
    return list(dict.fromkeys(map(disk.tidy, named)))


def _archive(script: Path, top: str = "") -> bytes:
    home = fence_of(script)
    files = {top + one.relative_to(home).as_posix(): disk.read_text(one).encode() for one in _needed(script)}
    return archives.packed(files)


@method
def link(path: str) -> str:
    data = base64.urlsafe_b64encode(_archive(folder.existing(path))).decode().rstrip("=")
    if len(data) + 2 > limits.LINK_CHARACTERS:
        raise UsageError("this is too large for a link; save it as a zip, and send that")
    return f"{LINK_FORMAT}.{data}"


@method
def zipped(path: str) -> Json:
    script = folder.existing(path)
    root = pack_root(script)
    stem = root.resolve().name if root else script.stem
    return {"name": stem + archives.SUFFIX, "data": base64.b64encode(_archive(script, f"{stem}/")).decode()}


def _linked(text: str) -> archives.Contents:
    if len(text) > limits.LINK_CHARACTERS:
        raise UsageError(f"a link may have at most {limits.LINK_CHARACTERS:,} characters")
    version, _, data = text.partition(".")
    if version != LINK_FORMAT:
        raise UsageError(
            "this link was made by a later ssz-lang" if version.isdecimal() and data else DAMAGED
        )
    try:
        return archives.unpacked(base64.urlsafe_b64decode(data + "=="), "the link")
    except (binascii.Error, ValueError):
        raise UsageError(DAMAGED) from None
    except ContentError as problem:
        if problem.diagnostics[0].code == "unreadable":
            raise UsageError(DAMAGED) from None
        raise


@method
def in_link(text: str) -> list[str]:
    """So that the author can be asked before anything is added."""
    return list(map(str, _linked(text).files))


@method
def take_link(text: str) -> Json:
    files = _linked(text).files
    return {"path": _add(files, next(iter(files)).stem, next(iter(files))), "left_out": []}


@method
def take_file(name: str, data: str, near: str | None) -> Json:
    """A crew, a campaign or a log goes beside the room that is open, since its paths start from there."""
    content, given = base64.b64decode(data), PurePosixPath(name)
    if given.suffix.lower() == archives.SUFFIX:
        files, others = archives.unpacked(content, name)
        return {"path": _add(files, given.stem, _first_room(files)), "left_out": others}
    if given.suffix.lower() not in folder.SUFFIXES:
        raise UsageError(
            f"{name} is not a .ssz script, a .zip pack, a .yaml crew or campaign, or a .jsonl log"
        )
    if len(content) > (most := MOST_BYTES if given.suffix.lower() == folder.LOG else limits.FILE_BYTES):
        raise UsageError(f"{name} is larger than {most:,} bytes")
    home = Path() if given.suffix.lower() == ".ssz" else folder.beside(near)
    return {"path": _add_one(home, PurePosixPath(given.name), content), "left_out": []}


def _first_room(files: Mapping[PurePosixPath, bytes]) -> PurePosixPath:
    openings = tuple(word.encode() for word in ("challenge ", "skirmish "))
    rooms = (one for one in files if any(line.startswith(openings) for line in files[one].splitlines()))
    return min(rooms, default=min(files))


def _add_one(home: Path, name: PurePosixPath, content: bytes) -> str:
    """The very same file, if it is there already, is not added again."""
    wanted = folder.inside((home / name).as_posix())
    if wanted.is_file() and wanted.read_bytes() == content:
        return wanted.as_posix()
    if name.name in MANIFESTS:
        raise UsageError("a pack is opened whole; zip its folder, and open that")
    return folder.create(folder.unused(home, name.stem, name.suffix), content)


def _add(files: Mapping[PurePosixPath, bytes], stem: str, first: PurePosixPath) -> str:
    """Several files get a new folder, so that none replaces another and their paths still hold."""
    if len(files) == 1:
        return _add_one(Path(), PurePosixPath(first.name), files[first])
    for name, content in files.items():  # All are added, or none.
        disk.decoded(content, str(name))
    home = folder.unused(Path(), folder.stem_for(stem))
    for name, content in files.items():
        folder.create(home / name, content)
    return (home / first).as_posix()
