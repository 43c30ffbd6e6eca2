"""`ssz new`."""

from __future__ import annotations

from pathlib import Path

import click

from ssz_lang.cli.options import with_format
from ssz_lang.cli.printing import output
from ssz_lang.content import starters
from ssz_lang.content.starters import KINDS
from ssz_lang.diagnostics import shell


class New(click.Command):
    """`ssz new den` is short for `ssz new scenario den`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        is_short = len(args) == 1 and not args[0].startswith("-") and args[0].casefold() not in KINDS
        return super().parse_args(ctx, ["scenario", *args] if is_short else args)


@click.command(cls=New)
@click.argument("kind", type=click.Choice(KINDS, case_sensitive=False))
@click.argument("name", type=click.Path(path_type=Path))
@click.option("--title", help="What players will call it; made from NAME if left out.")
@click.option("--author", default=starters.NOBODY, help="For a pack's manifest.")
@with_format
def new(kind: str, name: Path, title: str | None, author: str, as_json: bool) -> None:
    """Start a scenario, a skirmish or a pack that already works.

    NAME is the file, or for a pack the folder, which must be new or empty.
    """
    made = starters.write(kind, name, title, author)
    if as_json:
        output.json({"id": made.id, "path": str(made.place), "files": [str(path) for path in made.files]})
        return
    output.say("\n".join(f"Wrote {path}." for path in made.files) + "\n\nNow try:")
    for command in ("check", "test", "run", "campaign sim --campaign" if kind == "pack" else "sim"):
        output.say(f"ssz {command} {shell.command(made.place.as_posix())}", indent=1)
