"""From what a user names (a path, an id, a number, a crew) to checked and runnable content."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from ssz_lang.analysis import checker, library
from ssz_lang.analysis.checker import Program
from ssz_lang.core.definitions import Obstacle, Scenario
from ssz_lang.diagnostics import Source, UsageError, did_you_mean, listing, read_source

CREW_SUFFIXES = (".yaml", ".yml")


def shipped_scenarios() -> list[tuple[str, str, str, str, Path]]:
    """The id, title, kind, ruleset and file of each."""
    return [
        (name, title, word, ruleset, path)
        for ruleset in library.rulesets()
        for word, name, title, path in library.headings(ruleset)
        if word in library.SCENARIO_WORDS
    ]


def exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # A name too long for the file system.
        return False


def locate(wanted: str | Path) -> tuple[Path, str]:
    """The file, and the id within it if one was given, as in `rooms.ssz#cellar`."""
    text = str(wanted)
    for path, name in ((text, ""), text.rpartition("#")[::2]):
        if path and exists(Path(path)) and not Path(path).is_dir():
            return Path(path), name.casefold()
    key = f"challenge_{text.lstrip('0')}" if text.isdigit() else text.casefold()
    shipped = {name: path for name, _, _, _, path in shipped_scenarios()}
    if key in shipped:
        return shipped[key], key
    if exists(Path(text)):
        raise UsageError(f"{text} is a folder; name one script in it")
    nearby = [path.name for path in Path().glob("*.ssz")]
    hint = did_you_mean(text, [*shipped, *nearby]) or "`ssz list` shows the shipped scenarios"
    raise UsageError(f"there is no file or scenario called {text}; {hint}")


def files_under(paths: Iterable[str | Path], suffixes: tuple[str, ...]) -> list[Path]:
    """Each file named, and those in each folder that have one of the suffixes."""
    files: list[Path] = []
    for path in map(Path, paths):
        if exists(path) and path.is_dir():
            found = (
                file for file in sorted(path.rglob("*")) if file.suffix.lower() in suffixes and file.is_file()
            )
            inside = [
                file
                for file in found
                if not any(part.startswith(".") for part in file.relative_to(path).parts)
            ]
            if not inside:
                raise UsageError(f"there is no {listing(suffixes, 'or')} file in {path}")
            files += inside
        else:
            files.append(locate(path)[0])
    return list(dict.fromkeys(files))


def check_script(path: Path) -> Program:
    return checker.check(read_source(path), path)


def bare_ruleset() -> Program:
    """The default ruleset alone, for checking a crew against."""
    return checker.check(Source("", ""), Path())


def subject(program: Program, path: Path, name: str) -> Scenario | Obstacle:
    """The scenario or sealed entry meant: the one named, the only one, or the one called like the file."""
    entries = [
        symbol.meaning for symbol in program.scope.tables["values"].values() if symbol.sort == "sealed entry"
    ]
    everything: list[Scenario | Obstacle] = [*program.scenarios, *entries]
    candidates = [one for one in everything if one.name == name] if name else program.scenarios or entries
    if len(candidates) > 1:
        candidates = [one for one in candidates if one.name == path.stem.casefold()]
    if len(candidates) == 1:
        return candidates[0]
    if not everything:
        raise UsageError(f"{path} has no challenge or skirmish in it; `ssz test` runs its tests")
    raise UsageError(f"say which scenario: {listing((f'{path}#{one.name}' for one in everything), 'or')}")
