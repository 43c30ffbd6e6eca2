"""`ssz fmt`."""

from __future__ import annotations

from pathlib import Path

import click

from ssz_lang.cli.options import with_format
from ssz_lang.cli.printing import output
from ssz_lang.content import disk, library
from ssz_lang.content.disk import read_source
from ssz_lang.content.fence import walk_folder
from ssz_lang.diagnostics import ContentError, Diagnostic, Source, UsageError, counted, fault
from ssz_lang.syntax import formatting


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--check", is_flag=True, help="Change nothing, and exit with 1 if a script would change.")
@with_format
def fmt(paths: tuple[Path, ...], check: bool, as_json: bool) -> bool:
    """Lay scripts out in the one style."""
    if others := [path for path in paths if not path.is_dir() and path.suffix.lower() != ".ssz"]:
        raise UsageError(f"{others[0]} is not a script: its name does not end in .ssz")
    changed, unchanged = [], 0
    faults: list[Diagnostic] = []
    for path in dict.fromkeys(script for given in paths for script in _scripts(given)):
        try:
            source = read_source(path)
            text = formatting.formatted(source, library.sorts_for(source))
            if text == source.text:
                unchanged += 1
                continue
            if not check:
                _save(path, source, text)
            changed.append(str(path))
        except ContentError as problem:
            faults += problem.diagnostics
    if as_json:
        output.json({"changed": changed, "unchanged": unchanged, "diagnostics": faults})
    else:
        output.diagnostics(faults)
        for name in changed:
            output.say(f"{'Would format' if check else 'Formatted'} {name}")
        output.say(f"{counted(unchanged, 'script')} already in style.")
    return bool(faults or (check and changed))


def _scripts(path: Path) -> list[Path]:
    """No link inside a folder is followed, since it could lead to somebody else's file."""
    if not path.is_dir():
        return [path]
    inside = (one for one in sorted(walk_folder(path)) if not one.is_symlink())
    wanted = (one for one in inside if one.is_dir() or one.suffix.lower() == ".ssz")
    return [script for one in wanted for script in _scripts(one)]


def _save(path: Path, source: Source, text: str) -> None:
    try:
        disk.rewrite(path, text)
    except OSError as problem:
        raise fault(source.start, "unreadable", f"this file cannot be written: {problem}") from None
