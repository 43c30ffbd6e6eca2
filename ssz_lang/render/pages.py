"""Makes the page for what a user names: a sheet, a booklet, a roster card or a map."""

from __future__ import annotations

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ssz_lang.campaign.rooms import Rooms, shipped_campaigns
from ssz_lang.content import disk, loading, locating
from ssz_lang.content.crews import finding
from ssz_lang.content.disk import read_source
from ssz_lang.content.packs import Pack
from ssz_lang.diagnostics import UsageError
from ssz_lang.render import booklets, html, room_sheets, roster_card
from ssz_lang.render.booklets import Booklet
from ssz_lang.render.english.source_index import Unclear
from ssz_lang.render.glossary import Part
from ssz_lang.render.room_sheets import Options


class Page(NamedTuple):
    """`kind` is `sheet`, `booklet`, `roster`, `map` or `graph`, and `name` is the default file name."""

    kind: str
    name: str
    title: str
    text: str
    scenarios: tuple[str, ...] = ()
    unclear: tuple[Unclear, ...] = ()


def sheet_page(
    wanted: str,
    *,
    spoilers: bool = True,
    params: Mapping[str, Any] | None = None,
    players: int | None = None,
    marked: bool = False,
) -> Page:
    """With `marked`, a room's unclear rules carry their places, for the workbench to point out."""
    options = Options(spoilers, params or {}, players)
    if not wanted.strip():
        raise UsageError("name a scenario, a pack, a campaign or a crew")
    if root := locating.pack_at(Path(wanted)):
        return _booklet(booklets.of_pack(root, options))
    if (crew := finding.resolve(wanted)).suffix.lower() in disk.YAML_SUFFIXES:
        if params or players:
            raise UsageError(f"{wanted} is a crew, and --set and --players are for a scenario")
        path = finding.locate(crew)
        return Page("roster", path.stem, *roster_card.page(path))
    if rooms := _campaign(wanted):
        return _booklet(booklets.of_campaign(rooms, options))
    room = room_sheets.room(*locating.locate(wanted), options)
    one = room.sheet
    text = html.render(
        "sheet.html", title=one.title, booklet=None, rooms=[room], sealed=one.sealed, marks_unclear=marked
    )
    return Page("sheet", one.id, one.title, text, (one.id,), tuple(one.unclear))


def map_page(wanted: str) -> Page:
    root = locating.pack_at(Path(wanted))
    has_campaign = root and any(heading.word == "campaign" for heading in Pack(root).headings)
    if rooms := Rooms.named(wanted) if has_campaign else _campaign(wanted):
        campaign = rooms.campaign
        return Page("graph", campaign.name, campaign.title, booklets.graph(rooms), tuple(campaign.rooms))
    one = room_sheets.room(*locating.locate(wanted), Options(False, {}, None)).sheet
    if one.map is None:
        raise UsageError(f"{one.title} is not played on a table of its own, so it has no map")
    return Page("map", one.id, one.title, one.large_map or one.map, (one.id,))


def _campaign(wanted: str) -> Rooms | None:
    """A shipped campaign's id, `FILE#ID` of a campaign, or a file with a campaign and no one room."""
    if not disk.exists(Path(wanted)) and wanted.casefold() in shipped_campaigns():
        return Rooms.named(wanted)
    path, name = locating.locate(wanted)
    if not re.search(r"(?mi)^campaign\s", read_source(path).text):
        return None
    program = loading.check_script(path)
    own = [one for one in program.scenarios if one.origin.source is program.source]
    is_meant = any(one.name == name for one in program.campaigns) if name else len(own) != 1
    return Rooms(path, name) if program.campaigns and is_meant else None


def _booklet(booklet: Booklet) -> Page:
    rooms, sheets = booklet.rooms, [one.sheet for one in booklet.rooms]
    text = html.render(
        "sheet.html", title=booklet.title, booklet=booklet, rooms=rooms, sealed=_sealed(booklet)
    )
    unclear = dict.fromkeys([*(rule for one in sheets for rule in one.unclear), *booklet.extras.unclear])
    names = dict.fromkeys(one.id for one in sheets)
    return Page("booklet", booklet.name, booklet.title, text, tuple(names), tuple(unclear))


def _sealed(booklet: Booklet) -> list[Part]:
    """An entry that several rooms reveal is printed once, unless they leave it different things to tell."""
    parts = [*booklet.extras.sealed, *(part for one in booklet.rooms for part in one.sheet.sealed)]
    return list({repr(part): part for part in parts}.values())
