"""`ssz workbench`."""

from __future__ import annotations

import webbrowser
from pathlib import Path
from threading import Thread

import click

from ssz_lang.cli.play_options import FILE
from ssz_lang.cli.printing import output
from ssz_lang.diagnostics import UsageError, counted


@click.command()
@click.argument("path", required=False, type=FILE)
@click.option(
    "--port", type=click.IntRange(0, 65535), metavar="N", help="The port to use; 0 for any free one."
)
@click.option("--no-browser", is_flag=True, help="Print the address, but do not open it.")
@click.option("--site", type=FILE, metavar="FOLDER", help="Build the static site in this folder instead.")
def workbench(path: Path | None, port: int | None, no_browser: bool, site: Path | None) -> None:
    """Write, map and play rooms in your browser.

    PATH is a folder, a pack or a script; the current folder if left out.
    """
    if site:
        from ssz_lang.workbench.site import build

        if path or port is not None or no_browser:
            raise UsageError("--site builds a site that holds none of your files, so it takes nothing else")
        files = counted(len(build(site)), "file")
        return output.say(f"Wrote {files} to {site}. Put that folder on any host of plain files.")

    from ssz_lang.workbench import server

    opening = server.Opening.of(path or Path())

    def announce(address: str) -> None:
        output.say(f"The workbench for {opening.root} is at\n\n  {address}\n\nPress Ctrl-C to stop it.")
        if not no_browser:  # Some browsers keep their caller waiting.
            Thread(target=webbrowser.open, args=[address], daemon=True).start()

    return server.serve(opening, port, announce)
