"""Where a campaign may go next, worked out from the games played."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from ssz_lang.campaign.file import Played


class Way(NamedTuple):
    """An open room, and the cleared one that it is reached from, if any."""

    to: str
    via: str | None


def open_ways(entry: str, games: Sequence[Played]) -> list[Way]:
    """The exits of the rooms cleared since the last No Return, newest first. No room is cleared twice."""
    cleared = [game for game in games if game.cleared]
    if not cleared:
        return [Way(entry, None)]
    done = {game.room for game in cleared}
    ways: dict[str, Way] = {}
    for game in reversed(cleared):
        for room in game.exits:
            if room not in done:
                ways.setdefault(room, Way(room, game.room))
        if game.no_return:
            break
    return list(ways.values())
