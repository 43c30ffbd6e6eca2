"""Prints text and JSON. Every line passes through `say`, which makes authors' text safe to print."""

from __future__ import annotations

import json as json_module
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import attrs
import click

from ssz_lang.content.archives import as_named
from ssz_lang.diagnostics import Diagnostic, counted, inert

WIDTH = 88
STYLES: dict[str, dict[str, Any]] = {
    "heading": {"bold": True},
    "activation": {"fg": "cyan"},
    "say": {"italic": True},
    "story": {"italic": True},
    "casualty": {"fg": "red"},
    "ending": {"bold": True},
    "error": {"fg": "red", "bold": True},
    "warning": {"fg": "yellow", "bold": True},
}


def say(text: str = "", kind: str = "", indent: int = 0, err: bool = False) -> None:
    for line in as_named(text).split("\n"):
        shown = ("  " * indent + inert(line)).rstrip()
        click.secho(shown, err=err, **STYLES.get(kind, {}))


def json(result: object) -> None:
    text = as_named(json_module.dumps(result, default=attrs.asdict, indent=2))
    click.echo(re.sub(r"#(?=#\w*\[)", r"\\u0023", text))  # The same JSON, with no command for a CI runner.


def diagnostics(found: Iterable[Diagnostic], err: bool = False) -> None:
    for diagnostic in found:
        first, _, rest = str(diagnostic).partition("\n")
        say(first, diagnostic.severity, err=err)
        say(rest + "\n", err=err)


def totals(found: Sequence[Diagnostic]) -> str:
    if not found:
        return "No faults found."
    errors = sum(diagnostic.severity == "error" for diagnostic in found)
    return f"{counted(errors, 'error')}, {counted(len(found) - errors, 'warning')}."


def check(found: Sequence[Diagnostic]) -> None:
    diagnostics(found)
    say(totals(found))


def hanging(text: str, width: int) -> list[str]:
    """One line, wrapped so that the rest stands in from its start."""
    margin = " " * min(len(text) - len(text.lstrip(" ")), width // 2)
    wrapper = textwrap.TextWrapper(width, initial_indent=margin, subsequent_indent=margin + "  ")
    return wrapper.wrap(text.lstrip(" ")) or [""]
