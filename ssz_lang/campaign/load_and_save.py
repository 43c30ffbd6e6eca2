"""Opens a campaign file, refusing one that names content that is gone, and saves it after a change."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from attrs import evolve

from ssz_lang.campaign import locking
from ssz_lang.campaign.file import CampaignFile, text_of
from ssz_lang.campaign.progression import DEFAULT_BOT, CampaignState
from ssz_lang.campaign.rooms import Rooms, shipped_campaigns
from ssz_lang.content import archives, disk, library, packs
from ssz_lang.content.crews import counters
from ssz_lang.content.crews.file import Person, Roster
from ssz_lang.content.disk import read_source
from ssz_lang.content.fence import manifest_in
from ssz_lang.content.strict_yaml import Plain
from ssz_lang.diagnostics import Source, Span, UsageError, counted, did_you_mean, fault

GONE = "if it was renamed, give its new name here"


def _require_file(path: Path) -> None:
    if not disk.exists(path) or path.is_dir():
        raise UsageError(f"there is no campaign file called {path}; `ssz campaign new` makes one")


def read(path: Path) -> CampaignState:
    _require_file(path)
    return _opened(CampaignFile(read_source(path)), path)


@contextmanager
def changing(path: Path, rooms: Rooms | None = None) -> Iterator[CampaignState]:
    """Saves whatever progress the block makes, unless it raises. `rooms` spares checking them again."""
    _require_file(path)
    with locking.locked(path):
        file = CampaignFile(read_source(path))
        campaign_state = _opened(file, path, rooms)
        yield campaign_state
        if campaign_state.progress is not file.progress:
            if read_source(path).text != file.source.text:
                raise UsageError(f"{path} was edited while this ran, so it is left as it is; try again")
            _save(path, campaign_state)


def create(path: Path, campaign_state: CampaignState) -> None:
    if path.suffix.lower() not in disk.YAML_SUFFIXES:
        raise UsageError(f"a campaign file's name ends in .yaml, and {path} does not")
    with locking.locked(path):
        if os.path.lexists(path):
            raise UsageError(f"{path} exists already; choose another name, or delete it first")
        if not library.is_shipped(script := campaign_state.rooms.path):
            campaign_state.progress = evolve(campaign_state.progress, script=_way_to(script, path))
        folders = [_way_to(one, path) for one in campaign_state.rooms.packs]
        campaign_state.progress = evolve(campaign_state.progress, packs=folders)
        _save(path, campaign_state)


def _way_to(place: Path, file: Path) -> str:
    return disk.relative(archives.origin(place).resolve(), file.resolve().parent).as_posix()


def _followed(way: str, file: Path) -> Path:
    return archives.opened(disk.relative(file.resolve().parent / way))


def _save(path: Path, campaign_state: CampaignState) -> None:
    text = text_of(campaign_state.progress)
    CampaignFile(Source(f"{path} (not saved)", text))  # Never put a file that cannot be read in its place.
    locking.replace(path, text)


def _rooms(file: CampaignFile, path: Path) -> Rooms:
    name, script = file.progress.campaign, file.progress.script
    shipped = shipped_campaigns()
    home = _followed(script, path) if script else shipped.get(name.casefold())
    if home is None:
        hint = did_you_mean(name, shipped) or "for one of your own, add the line `script: FILE.ssz`"
        raise fault(file.span("campaign"), "unknown-name", f"there is no campaign called {name}", hint)
    if not disk.exists(home):
        hint = "if it has moved, give its path from this file's folder"
        raise fault(file.span("script"), "unknown-name", f"there is no script at {home}", hint)
    if script:
        packs.require_script(home, name, file.span("script"))
    try:
        rooms = Rooms(home, name)
    except UsageError as problem:
        raise fault(file.span("campaign"), "unknown-name", *str(problem).rsplit("; ", 1)) from None
    for index, written in enumerate(file.progress.packs):
        if not manifest_in(folder := _followed(written, path)):
            hint = "if it has moved, give its path from this file's folder"
            raise fault(file.span("packs", index), "unknown-name", f"there is no pack at {folder}", hint)
        rooms.welcome([folder])
    return rooms


def _opened(file: CampaignFile, path: Path, rooms: Rooms | None = None) -> CampaignState:
    campaign_state = CampaignState(rooms or _rooms(file, path), file.progress, file.span)
    _check_games(campaign_state)
    _check_crews(campaign_state)
    progress, span = file.progress, file.span
    _check_counters(campaign_state, "", progress.counters, span)
    for key, names in (("read", progress.read), ("legacy", progress.legacy)):
        for index, name in enumerate(names):
            if not campaign_state.entry(name):
                raise fault(span(key, index), "unknown-name", f"there is no sealed entry called {name}", GONE)
    for name, value in progress.params.items():
        try:
            setting(campaign_state, name, value)
        except UsageError as problem:
            raise fault(span("params", name, key=True), "bad-value", *str(problem).rsplit("; ", 1)) from None
    return campaign_state


def setting(campaign_state: CampaignState, name: str, value: Plain) -> Plain:
    """The value, as the first room that has this param reads it."""
    rooms, key, known = campaign_state.rooms, name.casefold(), set[str]()
    for room in dict.fromkeys((*campaign_state.visited, *campaign_state.campaign.rooms)):
        known |= rooms.scenario(room).rules.params.keys()
        if key in known:
            found: Plain = rooms.match(room, {key: value}, DEFAULT_BOT, ()).params[key]
            return found
    hint = did_you_mean(name, sorted(known)) or "`ssz show` gives a room's params"
    raise UsageError(f"there is no param called {name}; {hint}")


def _check_games(campaign_state: CampaignState) -> None:
    def require(name: str, known: Iterable[str], noun: str, *trail: str | int) -> None:
        if name not in known:
            span, hint = campaign_state.span("games", *trail), did_you_mean(name, known) or GONE
            raise fault(span, "unknown-name", f"this campaign has no {noun} called {name}", hint)

    rooms, crews = campaign_state.campaign.rooms, [crew.name for crew in campaign_state.progress.crews]
    for index, game in enumerate(campaign_state.progress.games):
        require(game.room, rooms, "room", index, "room")
        for place, room in enumerate(game.exits):
            require(room, rooms, "room", index, "exits", place)
        for place, crew in enumerate(game.winners):
            require(crew, crews, "crew", index, "winners", place)


def _check_crews(campaign_state: CampaignState) -> None:
    crews, (fewest, most) = campaign_state.progress.crews, campaign_state.campaign.players
    if not fewest <= len(crews) <= most:
        message = f"this campaign is for {fewest} to {most} players, and has {counted(len(crews), 'crew')}"
        raise fault(campaign_state.span("crews"), "bad-value", message)
    if campaign_state.ways() and not campaign_state.seats:
        raise fault(
            campaign_state.span("state"), "bad-value", "nobody is left to play", "write `state: lost`"
        )
    names: set[tuple[str, str]] = set()
    for seat, crew in enumerate(crews):
        campaign_state.crew(campaign_state.program, seat)
        span = campaign_state.excerpt(seat).span
        places: list[Callable[..., Span]] = [partial(span, *trail) for trail in crew.trails]
        parts: list[Roster | Person] = [crew, *crew.everyone]
        for part, place in zip(parts, [span, *places], strict=True):
            per, noun = ("side", "crews") if part is crew else ("model", "models")
            _check_counters(campaign_state, per, part.counters, place)
            if (per, part.name) in names:
                raise fault(place("name"), "duplicate", f"two {noun} are called {part.name}")
            names.add((per, part.name))


def _check_counters(
    campaign_state: CampaignState, per: str, values: Mapping[str, Plain], span: Callable[..., Span]
) -> None:
    for name, value in values.items():
        known: list[str] = []
        for program in campaign_state.rooms.programs(campaign_state.visited):
            if counters.by_slot(program, per, {name: value}, partial(span, "counters")):
                break
            known += [counter.name for counter in counters.kept(program, per)]
        else:
            message = f"no counter called {name} is kept{f' per {per}' if per else ''}"
            hint = did_you_mean(name, known) or f"{GONE}, or else delete it"
            raise fault(span("counters", name, key=True), "unknown-name", message, hint)
