"""The crew builder. Each change is saved at once in the ordinary crew file, legal or not."""

from __future__ import annotations

from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from ssz_lang import api
from ssz_lang.checks.suppressions import comments_in
from ssz_lang.content import disk, gathering, library, programs
from ssz_lang.content.crews import finding, generator
from ssz_lang.content.crews.file import CrewFile
from ssz_lang.content.crews.final_stats import record
from ssz_lang.content.crews.legality import CrewJudge
from ssz_lang.content.fence import MANIFESTS
from ssz_lang.diagnostics import ContentError, Source, UsageError
from ssz_lang.workbench import folder
from ssz_lang.workbench.crew_form import CrewForm
from ssz_lang.workbench.methods import files
from ssz_lang.workbench.service import Json, method, sentence


def yaml_files() -> list[Path]:
    found = folder.files()
    return [one for one in found if one.suffix.lower() in disk.YAML_SUFFIXES and one.name not in MANIFESTS]


@method
def sort_of(path: str) -> str:
    """Whether a YAML file is a `crew`, a `campaign`, or just `text`."""
    file = folder.existing(path)
    if finding.is_campaign(disk.read_text(file)):
        return "campaign"
    return "crew" if finding.looks_like_a_crew(file) else "text"


def _entry(path: Path, name: str) -> Json:
    """A crew that does not parse goes by its file's name."""
    entry = {"id": name, "name": path.stem, "ruleset": library.DEFAULT_RULESET, "is_own": name != path.stem}
    with suppress(ContentError):
        source = disk.read_source(path)
        entry |= {"ruleset": finding.ruleset_name(source), "name": _name_in(source.text)}
    return entry


@lru_cache(maxsize=200)
def _name_in(text: str) -> str:
    return CrewFile(Source("", text)).roster.name


@method
def listed(near: str | None) -> Json:
    """The author's and the shipped crews. `ruleset` is that of the script that is `near`."""
    own = [_entry(path, path.as_posix()) for path in yaml_files() if finding.looks_like_a_crew(path)]
    shipped = [_entry(path, name) for name, path in finding.shipped_crews().items()]
    ruleset = None
    with suppress(ContentError, UsageError):
        ruleset = near and gathering.ruleset_named(library.parse(disk.read_source(folder.existing(near))))[0]
    ruleset = ruleset or library.DEFAULT_RULESET
    return {
        "crews": own + shipped,
        "ruleset": ruleset,
        "rulesets": list(dict.fromkeys([ruleset, *library.rulesets()])),
    }


@method
def create(ruleset: str, like: str | None, near: str | None) -> str:
    """A copy of a shipped crew, or else a legal one at random. It goes beside the room that is `near`."""
    home = folder.beside(near)
    if like:
        text = disk.read_text(finding.shipped_crews()[like])
    elif ruleset.isidentifier():
        program = programs.check(Source("", f"ruleset {ruleset}"), home / "crew.yaml")
        text = generator.written(program, generator.Generator(program).crew(api.chosen_seed(None), {}))
    else:
        raise UsageError(f"there is no ruleset called {ruleset}")
    return folder.create(folder.unused(home, folder.stem_for(_name_in(text)), ".yaml"), text.encode())


class Builder:
    """It keeps the crew's ruleset, checked and linked, from one change to the next."""

    current: Builder | None = None

    def __init__(self, path: Path) -> None:
        self.path, self.program = path, finding.ruleset_for(disk.read_source(path))
        self.judge, self.form = CrewJudge(self.program), CrewForm(self.program)
        Builder.current = self

    def shown(self) -> Json:
        text = disk.read_text(self.path)
        file = CrewFile(disk.read_source(self.path))
        form = self.form.shown(file.roster)
        try:
            crew = record(self.program, file, self.judge)
            faults, members = crew["diagnostics"], crew["members"]
        except ContentError as problem:
            faults, members = problem.diagnostics, []
        titles = {stat.name: stat.title for stat in self.program.ruleset.stats}
        for person, member in zip(form["people"], members, strict=False):
            person["figures"] = [(titles[name], str(value)) for name, value in member["stats"].items()]
        starts = [file.span(*trail, "name").line for trail in file.roster.trails]
        form["faults"] = [
            {
                "words": sentence("; ".join([one.message, *one.notes])),
                "person": max((at for at, line in enumerate(starts) if line <= one.line), default=None)
                if one.source_line[:1].isspace()
                else None,
            }
            for one in faults
        ]
        return form | {"path": self.path.as_posix(), "text": text}


@method
def read(path: str) -> Json:
    return Builder(folder.existing(path)).shown()


@method
def change(path: str, base: str, person: int | None, key: str, value: Any) -> Json:
    """`base` is the text that the page has seen. The file's comments are kept, at its top."""
    file, builder = folder.existing(path), Builder.current
    builder = builder if builder and builder.path == file else Builder(file)
    source = Source(path, base)
    roster = builder.form.changed(CrewFile(source).roster, person, key, value)
    text = "".join(f"{comment}\n" for comment in comments_in(source)) + generator.text_of(roster)
    CrewFile(Source(path, text))  # Never put a file that cannot be read in its place.
    if files.write(path, text, base)["saved"]:
        return builder.shown()
    return Builder(file).shown() | {"notice": "The file was changed elsewhere, so that was not done."}


@method
def card(path: str) -> str:
    from ssz_lang.render import roster_card

    return roster_card.page(folder.existing(path))[1]
