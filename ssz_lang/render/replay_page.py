"""A logged game as a page to step through: the table, the dice and the script at each line of its account."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ssz_lang.balance import sentences
from ssz_lang.core.game import AccountEntry
from ssz_lang.diagnostics import Source, Span, printable
from ssz_lang.play.log import replaying
from ssz_lang.play.result import verdict
from ssz_lang.render import html, maps
from ssz_lang.render.moments import MomentRecorder, badges

CONTEXT = 2  # Lines of script on each side of the one that is running.


def _causes(trail: list[Span], own: list[Source]) -> list[Span]:
    """The author's line that set an event off, and the line that made it if that is in the ruleset."""
    authors = [span for span in trail if span.source in own]
    return list(dict.fromkeys(authors[:1] + trail[:1]))


def _excerpt(source: Source, line: int) -> dict[str, Any]:
    first = max(1, line - CONTEXT)
    lines = [printable(text.expandtabs(4)) for text in source.lines[first - 1 : line + CONTEXT]]
    return {"file": printable(Path(source.name).name), "line": line, "first": first, "lines": lines}


def _last_line(replayed: replaying.Replayed) -> str:
    if replayed.problem:
        return f"Stopped by an error: {replayed.problem.diagnostics[0].message}."
    result = replayed.result
    scores = ", ".join(f"{side.title} {side.score}" for side in replayed.game.crews)
    return verdict(result) + (f" Scores: {scores}." if any(result.scores) else "")


def _last_trail(replayed: replaying.Replayed) -> list[Span]:
    """The line that went wrong, or else the one that ended the game."""
    if replayed.problem:
        found = replayed.problem.diagnostics[0]
        sources = [one for one in replayed.match.program.sources if one.name == found.file]
        return [Span(source, found.line, found.column, found.length) for source in sources[:1]]
    line = replayed.game.ending_line
    return [line.span] if line else []


def page(log: Path, script: Path | None = None) -> tuple[replaying.Replayed, str]:
    recorder = MomentRecorder()
    replayed = replaying.as_far_as_it_goes(log, script, recorder)
    return replayed, of_game(replayed, recorder)


def of_game(replayed: replaying.Replayed, recorder: MomentRecorder) -> str:
    g, own = replayed.game, replayed.match.program.sources
    recorder.told(g, AccountEntry("ending", 0, _last_line(replayed)))
    if trail := _last_trail(replayed):
        recorder.moments[-1] = recorder.moments[-1]._replace(trail=trail)
    cited: dict[tuple[Source, int], int] = {}
    moments = [
        {
            **{key: getattr(one, key) for key in ("turn", "map", "active", "scores", "changes", "dice")},
            "causes": [cited.setdefault(span[:2], len(cited)) for span in _causes(one.trail, own)],
        }
        for one in recorder.moments
    ]
    placed = any(now["at"] for one in recorder.moments for now in one.changes.values())
    return html.render(
        "replay.html",
        title=g.scenario.title,
        result=replayed.result,
        params=sentences.params(g.scenario, replayed.match.params),
        warning=replaying.advice(replayed.changed) if replayed.changed else "",
        account=[one.entry for one in recorder.moments],
        maps=recorder.maps if placed or any(recorder.layouts) else [],
        film={
            "health": printable(g.ruleset.stats[g.ruleset.health].title),
            "sides": [
                {
                    "title": printable(side.title),
                    "enemy": not side.is_player,
                    "colour": maps.side_colour(g, side),
                }
                for side in g.sides
            ],
            "cast": [
                {"title": printable(who.title), "badge": printable(badge)}
                for who, badge in zip(recorder.cast, badges(recorder.cast), strict=True)
            ],
            "excerpts": [_excerpt(*place) for place in cited],
            "moments": moments,
        },
    )
