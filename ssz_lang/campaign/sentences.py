"""How a campaign stands, in the words that the terminal and the workbench share."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ssz_lang.core.describe import describe
from ssz_lang.diagnostics import counted, listing
from ssz_lang.play.result import outcome_words


def counters(values: Mapping[str, Any]) -> str:
    words = ((name.replace("_", " "), value) for name, value in values.items())
    return ", ".join(name if value is True else f"{name} {describe(value)}" for name, value in words)


def game_played(game: dict[str, Any]) -> str:
    verdict = outcome_words(game["outcome"], game["grade"], game["winners"])
    if game["scores"]:
        verdict += f", scoring {' to '.join(map(str, game['scores']))}"
    dead = f" Dead: {listing(game['dead'], most=40)}." if game["dead"] else ""
    return f"{verdict}.{dead}{' No Return.' if game['no_return'] else ''}"


def games_played(page: dict[str, Any]) -> str:
    series = page["games_in_series"]
    played = f"{page['games_played']} of {series} games" if series else counted(page["games_played"], "game")
    return f"{played} played"


def ending(page: dict[str, Any]) -> str:
    leaders = listing(page["leaders"]) or "nobody"
    over = f"over, and won by {leaders}" if page["games_in_series"] else page["state"]
    return f"The campaign is {over}."
