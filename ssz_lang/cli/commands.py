"""The commands and their options. Each is a thin shell over one public function."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from ssz_lang import api
from ssz_lang.cli import crew as crew_output
from ssz_lang.cli import output
from ssz_lang.cli.progress import progress_bar

F = TypeVar("F", bound=Callable[..., Any])

with_format = click.option(
    "--format",
    "as_json",
    type=click.Choice(["text", "json"]),
    default="text",
    callback=lambda _context, _option, value: value == "json",
    help="With json, standard output is one JSON object, on failure too.",
)


def _settings(_context: click.Context, _option: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    for pair in pairs:
        if "=" not in pair:
            raise click.BadParameter(f"write NAME=VALUE, not {pair!r}")
    return {name.strip(): value.strip() for name, _, value in (pair.partition("=") for pair in pairs)}


def with_match(command: F) -> F:
    for decorator in (
        with_format,
        click.option(
            "--set", "params", multiple=True, metavar="NAME=VALUE", callback=_settings, help="Set a param."
        ),
        click.option(
            "--crew",
            "crews",
            multiple=True,
            metavar="CREW",
            help="A crew file, a shipped crew or none; once per player.",
        ),
        click.option(
            "--bot",
            default="greedy",
            show_default=True,
            help="greedy, random, or the name of a script's tactics.",
        ),
        click.option(
            "--seed", type=int, help="The same seed gives the same result. Chosen at random if left out."
        ),
        click.argument("scenario"),
    ):
        command = decorator(command)
    return command


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="ssz-lang")
def ssz() -> None:
    """Check, test and play Space Station Zero scenarios written as scripts.

    A SCENARIO is a file, an id from `ssz list`, or a Challenge's number.
    """


@ssz.command()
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


@ssz.command()
@click.argument("paths", nargs=-1, required=True)
@with_format
def test(paths: tuple[str, ...], as_json: bool) -> int:
    """Run the `test` blocks of scripts and folders."""
    report = api.run_tests(*paths)
    (output.json if as_json else output.tests)(report)
    return report.failed > 0


@ssz.command()
@with_match
def run(as_json: bool, **match: Any) -> None:
    """Play one game and tell it, die by die."""
    (output.json if as_json else output.game)(api.run(**match))


@ssz.command()
@with_match
@click.option(
    "--games",
    type=click.IntRange(min=1),
    default=api.DEFAULT_GAMES,
    show_default=True,
    help="How many to play.",
)
@click.option(
    "--jobs",
    type=click.IntRange(1, api.MOST_JOBS),
    help="Processes to play in. One for each core if left out.",
)
def sim(as_json: bool, games: int, jobs: int | None, **match: Any) -> None:
    """Play many games and give the win rate."""
    with progress_bar(games) as progress:
        result = api.simulate(
            **match, games=games, jobs=jobs or min(os.cpu_count() or 1, api.MOST_JOBS), progress=progress
        )
    (output.json if as_json else output.simulation)(result)


@ssz.command("list")
@with_format
def list_scenarios(as_json: bool) -> None:
    """List the shipped scenarios and crews."""
    if as_json:
        output.json({"scenarios": api.scenarios(), "crews": api.shipped_crews()})
    else:
        output.listing(api.scenarios())
        crew_output.listing(api.shipped_crews())


@ssz.command()
@click.argument("scenario")
@click.option("--spoilers", is_flag=True, help="Show the text of sealed entries.")
@with_format
def show(scenario: str, spoilers: bool, as_json: bool) -> None:
    """Give a scenario's enemies, Saves, tasks and exits."""
    (output.json if as_json else output.summary)(api.show(scenario, spoilers=spoilers))


@ssz.group()
def crew() -> None:
    """Make a crew, or print its roster."""


@crew.command("new")
@click.option("--ship", help="A ship's id or title.")
@click.option("--size", type=int, help="How many members, not counting the Commander.")
@click.option("--edge", help="An Edge's id or title.")
@click.option("--name", help="The crew's name.")
@click.option("--seed", type=int, help="The same seed and options give the same crew.")
@click.option(
    "--output",
    "file",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write it to a new .yaml file instead of printing it.",
)
@with_format
def new_crew(seed: int | None, file: Path | None, as_json: bool, **wishes: Any) -> None:
    """Make a legal crew. Whatever you leave out is picked at random."""
    seed = api.chosen_seed(seed)
    text = api.new_crew(seed=seed, **wishes)
    if file:
        crew_output.save(text, file)
    if as_json:
        output.json({"seed": seed, "file": file and str(file), "yaml": text})
    else:
        output.say(f"Wrote {file}. See it with `ssz crew show`." if file else text.rstrip())


@crew.command("show")
@click.argument("name", metavar="CREW")
@with_format
def show_crew(name: str, as_json: bool) -> bool:
    """Give a crew's final stats, weapons, gear and abilities.

    A CREW is a file, or a name from `ssz list`.
    """
    roster = api.show_crew(name)
    (output.json if as_json else crew_output.roster)(roster)
    return bool(roster["diagnostics"])
