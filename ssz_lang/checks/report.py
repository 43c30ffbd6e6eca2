"""Runs all of `ssz check`: the checker, the lint and the playtest, and then applies `# allow` comments."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from attrs import evolve, frozen

from ssz_lang.analysis import checker
from ssz_lang.checks import lint, suppressions
from ssz_lang.checks.playtest.records import DEFAULT_SEED, Playtest
from ssz_lang.content import collector, disk, loading, locating
from ssz_lang.content.crews import finding
from ssz_lang.content.disk import read_source
from ssz_lang.content.fence import pack_root
from ssz_lang.diagnostics import ContentError, Diagnostic, Source


@frozen
class Report:
    """`allowed` holds the warnings that a comment allows. `playtest` is None unless one was asked for."""

    diagnostics: list[Diagnostic]
    allowed: list[Diagnostic]
    playtest: Playtest | None


class CheckedFiles:
    """What is found without playing. `scenarios` holds the file and id of each that can be played."""

    def __init__(self, paths: Iterable[str | Path]) -> None:
        self.found: list[Diagnostic] = []
        self.scripts: list[Path] = []
        self.crews: list[Path] = []
        self.fully_checked: set[Path] = set()
        self.scenarios: list[tuple[Path, str]] = []
        self.crew_faults: Callable[[Source], Iterable[Diagnostic]] | None = None
        wanted = [finding.resolve(path) for path in paths]
        # `rooms.ssz#cellar` is checked whole, but only that scenario is played.
        self.named = [locating.locate(path) for path in wanted if not disk.exists(path)]
        for path in locating.files_under(wanted, disk.CONTENT_SUFFIXES):
            try:
                if path.suffix.lower() not in disk.YAML_SUFFIXES:
                    self.script(path)
                elif path in wanted or finding.looks_like_a_crew(path):
                    self.crew(path)
            except ContentError as problem:
                self.found += problem.diagnostics

    @collector.paused()
    def script(self, path: Path) -> None:
        """`path` may be a pack's folder."""
        is_pack = bool(locating.pack_at(path))
        if not is_pack:
            self.scripts.append(path)
        program = loading.check_script(path, playable=False)
        self.found += [*program.warnings, *lint.findings(program)]
        names = [name for file, name in self.named if file == path]
        for name in names:
            loading.subject(program, path, name)  # Refuses a name that the file lacks.
        if is_pack:
            self.scripts += [Path(source.name) for source in program.sources]
            self.fully_checked |= {Path(source.name).resolve() for source in program.sources}
        elif not pack_root(path):  # Some checks need the whole pack.
            self.fully_checked.add(path.resolve())
        for one in program.scenarios:
            if is_pack or (one.origin.source is program.source and (not names or one.name in names)):
                self.scenarios.append((Path(one.origin.source.name), one.name))

    def crew(self, path: Path) -> None:
        from ssz_lang.content.crews.legality import file_checker

        self.crews.append(path)
        self.crew_faults = self.crew_faults or file_checker()
        faults = list(self.crew_faults(read_source(path)))
        self.found += faults
        if not any(one.severity == "error" for one in faults):
            self.fully_checked.add(path.resolve())


def report(
    paths: Sequence[str | Path],
    *,
    playtest: int = 0,
    seed: int = DEFAULT_SEED,
    jobs: int = 1,
    strict: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> Report:
    """`progress` is told how many games are done, and how many there are in all."""
    checked = CheckedFiles(paths)
    found, played, near_misses = checked.found, None, {}
    if playtest:
        from ssz_lang.checks.playtest import games, verdicts

        scenarios = list(dict.fromkeys(checked.scenarios))
        playtests = games.play(scenarios, checked.scripts, checked.crews, playtest, seed, jobs, progress)
        judged = verdicts.Verdicts(playtests)
        # A static check has already given the reason.
        explained = {(one.file, one.line) for one in found if one.code.startswith("never-")}
        fresh = [
            one for one in judged.found if one.code != "never-fired" or (one.file, one.line) not in explained
        ]
        found, near_misses = [*found, *fresh], judged.near_misses
        played = Playtest(playtest, seed, [one.summary() for one in playtests], judged.untold)
    # A ruleset's file is met under two names if it is both given and used.
    once: dict[Diagnostic, Diagnostic] = {}
    for one in found:
        once.setdefault(evolve(one, file=str(Path(one.file).absolute())), one)
    kept, allowed = suppressions.apply(
        list(once.values()), [*checked.scripts, *checked.crews], checked.fully_checked, near_misses
    )
    files = {file: place for place, file in enumerate(dict.fromkeys(one.file for one in kept))}
    kept.sort(key=lambda one: (files[one.file], one.message == checker.MORE, one.line, one.column))
    return Report([evolve(one, severity="error") for one in kept] if strict else kept, allowed, played)
