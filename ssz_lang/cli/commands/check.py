"""`ssz check`."""

from __future__ import annotations

import click

from ssz_lang import api
from ssz_lang.cli import output
from ssz_lang.cli.options import with_format


@click.command()
@click.argument("paths", nargs=-1, required=True)
@with_format
def check(paths: tuple[str, ...], as_json: bool) -> int:
    """Find the mistakes in scripts, crews and folders."""
    found = api.check(*paths)
    if as_json:
        output.json({"diagnostics": found})
    else:
        output.check(found)
    return any(diagnostic.severity == "error" for diagnostic in found)
