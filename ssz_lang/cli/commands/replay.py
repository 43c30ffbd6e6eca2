"""`ssz replay`."""

from __future__ import annotations

from pathlib import Path

import attrs
import click

from ssz_lang.cli import output, playing
from ssz_lang.cli.options import with_format


@click.command()
@click.argument("log", type=playing.FILE)
@playing.with_script
@with_format
def replay(log: Path, script: Path | None, as_json: bool) -> None:
    """Play a logged game again, and stop where it first differs."""
    from ssz_lang.journal import replaying

    replayed = replaying.replay(log, script)
    result = replayed.result
    if as_json:
        output.json(attrs.asdict(result) | {"changed": replayed.changed})
        return
    output.say(f"{result.title}, played by {result.bot} with seed {result.seed}", "heading")
    output.account(result.account)
    playing.verdict(result)
    though = f", though {replaying.advice(replayed.changed)}" * bool(replayed.changed)
    output.say(f"The game follows its log{though}.")
