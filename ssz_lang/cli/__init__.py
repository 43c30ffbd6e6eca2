"""The `ssz` command. Exit status: 0 done, 1 faults in the content or a failed test, 2 a wrong call."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Sequence
from itertools import pairwise
from typing import NoReturn

import click

from ssz_lang.cli import output
from ssz_lang.cli.commands import ssz
from ssz_lang.diagnostics import ContentError, UsageError, printable

FAULTS, WRONG_CALL, INTERRUPTED = 1, 2, 130


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    try:
        sys.exit(_status(sys.argv[1:] if arguments is None else arguments))
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or Python complains as it exits.
        sys.exit(FAULTS)


def _status(arguments: Sequence[str]) -> int:
    # Read here as well, because a wrong call must answer in JSON even when click cannot parse it.
    as_json = "--format=json" in arguments or ("--format", "json") in pairwise(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        status = ssz.main(list(arguments), prog_name="ssz", standalone_mode=False)
    except ContentError as problem:
        status = FAULTS
        if as_json:
            output.json({"error": problem.diagnostics[0].message, "diagnostics": problem.diagnostics})
        else:
            output.diagnostics(problem.diagnostics, err=True)
    except (UsageError, click.ClickException) as problem:
        status = WRONG_CALL
        message = problem.format_message() if isinstance(problem, click.ClickException) else str(problem)
        if as_json:
            output.json({"error": message, "diagnostics": []})
        elif isinstance(problem, click.ClickException):
            problem.show()
        else:
            click.echo(f"error: {printable(message)}", err=True)
    except click.Abort:
        status = INTERRUPTED
        if as_json:
            output.json({"error": "interrupted", "diagnostics": []})
    return int(status or 0)
