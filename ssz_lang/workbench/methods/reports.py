"""What is worked out on request from a saved room: its sheet, its tests, a replay and its rating."""

from __future__ import annotations

from pathlib import Path

from ssz_lang import api
from ssz_lang.content.fence import pack_root
from ssz_lang.diagnostics import ContentError, Source, UsageError, counted
from ssz_lang.results import Rating
from ssz_lang.workbench import folder, rooms
from ssz_lang.workbench.service import Json, Service, fault, method


@method
def sheet(path: str, room: str, spoilers: bool, whole_pack: bool) -> Json:
    from ssz_lang.render import pages

    root = pack_root(folder.existing(path))
    wanted = str(root) if root and whole_pack else rooms.address(path, room)
    page = pages.sheet_page(wanted, spoilers=spoilers, marked=True)
    unclear = [
        one._asdict() | {"file": Path(one.file).as_posix(), "mark": f"{one.file}:{one.line}"}
        for one in page.unclear
    ]
    return {"html": page.text, "name": f"{page.name}.html", "unclear": unclear, "in_pack": bool(root)}


@method
def tests(path: str) -> Json:
    report = api.run_tests(folder.existing(path))
    failures = [
        {"test": one.test, "fault": fault(one.diagnostic), "account": [line.text for line in one.account]}
        for one in report.failures
    ]
    words = f"{counted(report.passed, 'test')} passed, and {report.failed or 'none'} failed."
    if not (report.passed or failures):
        words = "This file has no tests yet."
    return {"words": words, "failures": failures}


@method
def replay(path: str, room: str, crews: list[str], seed: str, bot: str, rival_bot: str | None) -> str:
    """The seed comes as text, since it may be too large for JavaScript."""
    from ssz_lang.balance.simulation import practised
    from ssz_lang.play.log import recording
    from ssz_lang.play.log.file import Log
    from ssz_lang.play.log.recording_player import RecordingPlayer
    from ssz_lang.play.log.replaying import Replayed
    from ssz_lang.render import moments, replay_page

    match = practised(rooms.match_of(path, room, crews, bot, rival_bot), Service.current.jobs)
    watcher, problem = moments.MomentRecorder(), None
    recorder = RecordingPlayer(match, int(seed), observer=watcher)
    recorder.players = match.bots(int(seed))
    try:
        recorder.play()
    except ContentError as stopped:
        problem = stopped
    log = Log(Source(path, ""), recording.header(match, int(seed), Path(path)), [])
    return replay_page.of_game(Replayed(match, log, recorder.game, [], problem), watcher)


@method
def replay_log(path: str) -> str:
    from ssz_lang.render import replay_page

    return replay_page.page(folder.existing(path))[1]


@method
def rate(path: str, room: str, crews: list[str], seed: int, effort: str, target: float | None) -> Json:
    from ssz_lang.rating import requests, verdicts
    from ssz_lang.rating.trials import Call
    from ssz_lang.render import rating_report

    if target is not None and not 0 <= target <= 1:
        raise UsageError("a win rate is from 0 to 100%")
    service = Service.current
    rating = requests.rate(
        Call(rooms.address(path, room), rooms.crew_names(crews), {}),
        seed,
        effort,
        target=target,
        jobs=service.jobs,
        progress=lambda doing, done, total: service.progress(doing=doing, done=done, total=total),
    )
    assert isinstance(rating, Rating)
    edits = [edit | {"confirmed": verdicts.confirmed(edit)} for edit in rating.edits or ()]
    return {"html": rating_report.page(rating), "edits": edits}
