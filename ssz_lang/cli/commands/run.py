"""`ssz run`."""

from __future__ import annotations

from typing import Any

import click

from ssz_lang import api
from ssz_lang.cli import output
from ssz_lang.cli.options import with_match


@click.command()
@with_match
def run(as_json: bool, **match: Any) -> None:
    """Play one game and tell it, die by die."""
    (output.json if as_json else output.game)(api.run(**match))
