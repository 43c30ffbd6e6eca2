"""A campaign, kept in the ordinary campaign file."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from attrs import evolve

from ssz_lang import api
from ssz_lang.campaign import creating, load_and_save, playing, rosters, sentences
from ssz_lang.campaign.progression import CampaignState
from ssz_lang.campaign.rooms import Rooms, shipped_campaigns
from ssz_lang.campaign.status import status
from ssz_lang.campaign.tabletop import recording
from ssz_lang.content import disk, gathering, library
from ssz_lang.content.crews import finding
from ssz_lang.core.game import AccountEntry, Game
from ssz_lang.diagnostics import ContentError, UsageError
from ssz_lang.play.log import file
from ssz_lang.play.match import Match
from ssz_lang.render import campaign_graph
from ssz_lang.syntax import tree
from ssz_lang.workbench import drafts, folder, rooms
from ssz_lang.workbench.methods import crews as crew_methods
from ssz_lang.workbench.methods import playing as table
from ssz_lang.workbench.service import Json, method
from ssz_lang.workbench.table.session import Session
from ssz_lang.workbench.table_result import PageAsker, Unanswered

MOST_LINES = 60  # Of the account of a game's aftermath.


class Opened:
    """The campaign that was read last, since reading one means checking its rooms."""

    current: Opened | None = None

    def __init__(self, path: Path, state: CampaignState) -> None:
        self.path, self.text, self.state = path, disk.read_text(path), state
        Opened.current = self


def _state(path: str) -> CampaignState:
    place, opened = folder.existing(path), Opened.current
    if not (opened and opened.path == place and opened.text == disk.read_text(place)):
        opened = Opened(place, load_and_save.read(place))
    return opened.state


@contextmanager
def _changing(path: str, played: int) -> Iterator[CampaignState]:
    """`played` is how many games the page has seen, so that none is entered twice."""
    with load_and_save.changing(folder.existing(path), _state(path).rooms) as state:
        if len(state.progress.games) != played:
            raise UsageError("the campaign has gone on somewhere else meanwhile; open it again")
        yield state
    Opened(Path(path), state)


def _declared() -> Iterator[Json]:
    """The campaigns that one can be begun in: the author's, and then the shipped ones."""
    scripts = {path: path.as_posix() for path in folder.files() if path.suffix.lower() == ".ssz"}
    for path, name in (scripts | dict.fromkeys(shipped_campaigns().values(), "")).items():
        with suppress(ContentError):
            if re.search(r"(?mi)^campaign\s", disk.read_text(path)):
                script = library.script_at(path)
                ruleset = gathering.ruleset_named(script)[0] or library.DEFAULT_RULESET
                for node in script.items:
                    if isinstance(node, tree.Container) and node.word == "campaign" and node.name:
                        key = f"{name}#{node.name.key}" if name else node.name.key
                        yield {"id": key, "title": node.title or node.name.text, "ruleset": ruleset}


@method
def listed() -> Json:
    begun = []
    for path in crew_methods.yaml_files():
        with suppress(ContentError):
            begun += [path.as_posix()] if finding.is_campaign(disk.read_text(path)) else []
    return {"files": begun, "campaigns": list(_declared())}


@method
def create(campaign: str, crews: list[str]) -> Json:
    script, mark, name = campaign.rpartition("#")
    declared = Rooms(folder.existing(script) if mark else shipped_campaigns()[name], name)
    state = creating.create(declared, rooms.crew_names(crews), {}, api.chosen_seed(None))
    path = folder.unused(Path(), folder.stem_for(f"{state.progress.crews[0].name} campaign"), ".yaml")
    load_and_save.create(path, state)
    return _shown(path.as_posix(), Opened(path, state).state)


@method
def read(path: str) -> Json:
    Opened.current = None  # Its rooms may have been edited.
    return _shown(path, _state(path))


def _drawn(state: CampaignState) -> dict[str, campaign_graph.Room]:
    nodes = {
        room: drafts.room_in(library.script_at(state.rooms.file(room)), room) for room in state.campaign.rooms
    }
    return {room: campaign_graph.Room.written(node) for room, node in nodes.items() if node}


def _shown(path: str, state: CampaignState, account: list[AccountEntry] | None = None) -> Json:
    page, drawn = status(state), _drawn(state)
    save = playing.default_save_path(Path(path), state)
    begun = playing.room_of_save(state, save)
    titles = {stat.name: stat.title for stat in state.program.ruleset.stats}
    return {
        "path": path,
        "title": page["title"],
        "played": page["games_played"],
        "words": sentences.games_played(page),
        "ending": sentences.ending(page) if page["state"] != "playing" else None,
        "graph": campaign_graph.draw(state.campaign, drawn),
        "cleared": [game.room for game in state.progress.games if game.cleared],
        "ways": [
            {"room": way["to"], "title": drawn[way["to"]].title, "door": way["title"]}
            for way in page["exits"]
        ],
        "begun": begun and {"room": begun, "log": save.as_posix(), "is_over": _is_over(save)},
        "route": [f"{drawn[game['room']].title}: {sentences.game_played(game)}" for game in page["games"]],
        "tallies": sentences.counters(page["counters"]),
        "entries": page["entries"],
        "crews": [
            {
                "name": crew["name"],
                "tallies": sentences.counters(crew["counters"]),
                "stash": crew["stash"],
                "members": [
                    _member(one, titles, who.gear)
                    for one, who in zip(crew["members"], roster.everyone, strict=True)
                ],
            }
            for crew, roster in zip(page["crews"], state.progress.crews, strict=True)
        ],
        "account": _lines(account or []),
    }


def _is_over(save: Path) -> bool:
    return file.is_over([step for _, step in file.read(save).steps])


def _member(member: Json, titles: dict[str, str], carried: list[str]) -> Json:
    """`gear` is what can be handed over, and `innate` is the rest."""
    items = {
        one["id"] or one["title"]: one for one in (*member["weapons"], *member["gear"], *member["abilities"])
    }
    return {
        "name": member["name"],
        "about": ", ".join(filter(None, [member["description"], sentences.counters(member["counters"])])),
        "figures": [(titles[name], str(value)) for name, value in member["stats"].items()],
        "gear": [one for name, one in items.items() if name in carried],
        "innate": [one["title"] for name, one in items.items() if name not in carried],
    }


def _lines(account: Sequence[AccountEntry]) -> list[Json]:
    """From the game's ending on."""
    ending = next((at for at, entry in enumerate(account) if entry.kind == "ending"), 0)
    return [
        {"kind": one.kind, "indent": min(one.indent, 1), "text": one.text}
        for one in account[ending:][-MOST_LINES:]
    ]


def _require_no_save(path: str, state: CampaignState) -> Path:
    if disk.exists(save := playing.default_save_path(folder.inside(path), state)):
        raise UsageError(f"this game was begun in {save}; go on with it, or delete that file")
    return folder.inside(save.as_posix())


@method
def begin(path: str, room: str) -> Json:
    """Gives the table, as `playing.start` does. The log is that of `ssz campaign next --by-hand`."""
    state = _state(path)
    save = _require_no_save(path, state)
    return table.begin(Match.rebuilt(state.recipe(state.chosen(room))), state.seed, save, [])


@method
def finish(path: str, played: int) -> Json:
    """Enters the result of the game that was begun."""
    with _changing(path, played) as state:
        save = playing.default_save_path(Path(path), state)

        def replay(match: Match) -> Game:
            session = Session(save, match)
            if not file.is_over(session.recorder.steps):
                raise UsageError("that game is not over yet")
            session.save()  # The room may have been edited since.
            return session.game

        if not (room := playing.room_of_save(state, save)):
            raise UsageError("no game has been begun")
        g = playing.by_hand(state, room, "greedy", save, replay)
    return _shown(path, state, g.log)


@method
def by_bot(path: str, played: int, room: str) -> Json:
    with _changing(path, played) as state:
        _require_no_save(path, state)
        g = playing.by_bot(state, state.chosen(room), "greedy", None)
    return _shown(path, state, g.log)


@method
def record(path: str, played: int, room: str, answers: list[Any]) -> Json:
    """Gives the next `question` about a game on a real table. After the last, it saves the `campaign`."""
    before, asker = _state(path), PageAsker(answers)
    after = CampaignState(before.rooms, before.progress, before.span)
    try:
        g = recording.record(after, after.chosen(room), recording.TableResult(), asker)
    except Unanswered as open_question:
        return {"question": open_question.question, "account": _lines(asker.account)}
    with _changing(path, played) as state:
        state.progress = after.progress
    return {"campaign": _shown(path, state, g.log)}


@method
def give(path: str, played: int, item: str, to: str, source: str) -> Json:
    with _changing(path, played) as state:
        _require_no_save(path, state)  # Its crew would no longer be the campaign's.
        crews, _ = rosters.give(state.program, state.progress.crews, item, to, source)
        state.progress = evolve(state.progress, crews=crews)
    return _shown(path, state)
