"""`ssz sim`."""

from __future__ import annotations

from typing import Any

import click

from ssz_lang import api
from ssz_lang.cli import output
from ssz_lang.cli.options import with_jobs, with_match
from ssz_lang.cli.progress import progress_bar


@click.command()
@with_match
@click.option(
    "--games",
    type=click.IntRange(min=1),
    default=api.DEFAULT_GAMES,
    show_default=True,
    help="How many to play.",
)
@with_jobs
def sim(as_json: bool, games: int, jobs: int, **match: Any) -> None:
    """Play many games and give the win rate."""
    with progress_bar(games) as progress:
        result = api.simulate(**match, games=games, jobs=jobs, progress=progress)
    (output.json if as_json else output.simulation)(result)
