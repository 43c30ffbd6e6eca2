"""`ssz check`."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from typing import Any

import click

from ssz_lang.checks.playtest import records
from ssz_lang.checks.report import Report
from ssz_lang.checks.report import report as check_paths
from ssz_lang.cli.options import with_jobs
from ssz_lang.cli.printing import output
from ssz_lang.cli.printing.progress import progress_bar
from ssz_lang.content.archives import as_named
from ssz_lang.diagnostics import UsageError, counted, listing


@click.command()
@click.argument("paths", nargs=-1, required=True)
@click.option(
    "--playtest",
    type=click.IntRange(1, records.MOST_GAMES),
    metavar="N",
    help=f"Also play each scenario N times with bots. Use {records.ENOUGH_GAMES} or more.",
)
@click.option(
    "--seed", type=int, default=records.DEFAULT_SEED, show_default=True, help="The playtest's seed."
)
@with_jobs
@click.option("--strict", is_flag=True, help="Treat warnings as errors.")
@click.option("--watch", is_flag=True, help="Check again each time that a file is saved.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "sarif", "github"]),
    default="text",
    help="With json, standard output is one JSON object, on failure too. sarif and github are for CI.",
)
def check(paths: tuple[str, ...], watch: bool, form: str, **options: Any) -> int:
    """Find the mistakes in scripts, crews, packs and folders."""
    if not watch:
        return _once(paths, form, **options)
    if form != "text":
        raise UsageError(f"--watch prints text; leave out --format {form}")
    from ssz_lang.checks import file_watch

    for _ in file_watch.saves(paths):
        click.clear()
        try:
            _once(paths, form, **options)
        except UsageError as problem:  # A file may be gone for only a moment.
            output.say(f"error: {problem}", "error")
        output.say(
            f"\nChecked at {time.strftime('%X')}. Save a file to check again, or press Ctrl+C to stop."
        )
    return 0


def _once(paths: tuple[str, ...], form: str, playtest: int | None, **options: Any) -> int:
    with ExitStack() as stack:
        bars: list[Callable[[int], object] | None] = []

        def progress(done: int, games: int) -> None:
            if not bars:  # Only now is the number of games known.
                bars.append(stack.enter_context(progress_bar(games)))
            if bars[0]:
                bars[0](done)

        report = check_paths(paths, playtest=playtest or 0, progress=progress, **options)
    if form == "json":
        extras = {"allowed": report.allowed, "playtest": report.playtest}
        output.json({"diagnostics": report.diagnostics} | {key: one for key, one in extras.items() if one})
    elif form == "text":
        output.diagnostics(report.diagnostics)
        output.say("\n".join(_summary(report)))
    else:
        from ssz_lang.checks import ci_formats

        if form == "sarif":
            output.json(ci_formats.sarif(report.diagnostics))
        else:
            # Not through `say`, which would make these inert too.
            click.echo(as_named("\n".join(map(ci_formats.annotation, report.diagnostics))))
            click.echo(ci_formats.notice("\n".join(_summary(report))))
    return any(diagnostic.severity == "error" for diagnostic in report.diagnostics)


def _summary(report: Report) -> Iterator[str]:
    found = report.diagnostics
    if report.playtest:
        yield from _playtest(report.playtest)
        yield ""
    allowed = f" {counted(len(report.allowed), 'warning')} allowed." if report.allowed else ""
    if found:
        yield f"To learn more, try `ssz explain {found[0].code}`."
    yield output.totals(found) + allowed


def _playtest(playtest: records.Playtest) -> Iterator[str]:
    scenarios = playtest.scenarios
    if not scenarios:
        yield "Nothing was played: that needs a challenge or a skirmish in a file that can be read."
        return
    bots = listing(dict.fromkeys(bot for one in scenarios for bot in one.bots))
    crews = listing(dict.fromkeys(crew for one in scenarios for crew in one.crews))
    yield f"Played by {bots}, with seed {playtest.seed}."
    yield f"Crews: {crews}."
    width = max(len("Scenario"), *(len(one.scenario) for one in scenarios))
    yield f"  {'Scenario':<{width}}  Players   Games     Won  Stalemates  Errors"
    for one in scenarios:
        players = "-".join(dict.fromkeys(map(str, (one.players[0], one.players[-1]))))
        figures = f"{one.games:>7,} {one.wins:>7,} {one.stalemates:>11,} {one.errors:>7,}"
        yield f"  {one.scenario:<{width}}  {players:>7} {figures}"
    if any(one.errors for one in scenarios):
        yield "A scenario with errors is not played to the end. Mend them, then playtest again."
    if playtest.games < records.ENOUGH_GAMES:
        yield f"It takes {records.ENOUGH_GAMES} games to tell that a game is never won or a rule never fires."
    elif playtest.untold:
        places = listing((f"{one.file}:{one.line}" for one in playtest.untold), most=6)
        yield f"{counted(len(playtest.untold), 'rule')} had too little chance to fire to be judged: {places}."
