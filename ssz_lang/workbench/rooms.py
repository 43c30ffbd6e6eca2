"""A saved room with its crews, as the page names them."""

from __future__ import annotations

from collections.abc import Sequence

from ssz_lang.content.crews import finding
from ssz_lang.play.match import Match
from ssz_lang.workbench import folder


def address(path: str, room: str) -> str:
    """As the command line would have it."""
    return f"{folder.existing(path)}#{room}"


def crew_names(crews: Sequence[str]) -> list[str]:
    """Each is a shipped crew's name, or a file in the folder."""
    return [crew if finding.as_id(crew).isidentifier() else str(folder.existing(crew)) for crew in crews]


def match_of(
    path: str, room: str, crews: Sequence[str], bot: str = "greedy", rival: str | None = None
) -> Match:
    return Match.named(address(path, room), crew_names(crews), {}, bot, rival_bot=rival).judged()
