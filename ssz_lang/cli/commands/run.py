"""`ssz run`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from ssz_lang import api
from ssz_lang.cli import output
from ssz_lang.cli.options import with_match
from ssz_lang.cli.playing import with_log


@click.command()
@with_match
@with_log
def run(as_json: bool, log: Path | None, scenario: str, seed: int | None, **setup: Any) -> None:
    """Play one game and tell it, die by die."""
    from ssz_lang.balance.match import Match
    from ssz_lang.journal import recording
    from ssz_lang.journal.result import result_of

    if log:
        seed = api.chosen_seed(seed)
        g = recording.record(Match.named(scenario, **setup).judged(), seed, log)
        result = result_of(g, seed, setup["bot"])
    else:
        result = api.run(scenario, seed=seed, **setup)
    (output.json if as_json else output.game)(result)
