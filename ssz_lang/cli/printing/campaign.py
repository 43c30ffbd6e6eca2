"""What the campaign commands print."""

from __future__ import annotations

import textwrap
from typing import Any

from ssz_lang.balance import sentences
from ssz_lang.campaign.sentences import counters, ending, game_played, games_played
from ssz_lang.cli.printing.output import WIDTH, say
from ssz_lang.core import limits
from ssz_lang.diagnostics import counted, listing

BAR = 30


def _titles(things: list[dict[str, Any]]) -> str:
    return ", ".join(thing["title"] for thing in things)


def _crew(crew: dict[str, Any], series: bool) -> None:
    notes = [counted(crew["wins"], "win") if series else "", counters(crew["counters"])]
    notes += [f"{one['title']} {one['sort']}" for one in crew["choices"] if one["optional"]]
    about = "; ".join(filter(None, notes))
    say(f"\n{crew['name']}{f' ({about})' if about else ''}", "heading")
    for member in crew["members"]:
        kept = counters(member["counters"])
        say(f"{member['name']}, {member['description']}{f' ({kept})' if kept else ''}", indent=1)
        say(", ".join(f"{name.title()} {figure}" for name, figure in member["stats"].items()), indent=2)
        say(
            textwrap.fill(
                _titles(member["weapons"] + member["gear"] + member["abilities"]) or "No gear", WIDTH - 4
            ),
            indent=2,
        )
    if not crew["members"]:
        say("Nobody is left.", indent=1)
    if crew["stash"]:
        say(f"Stash: {_titles(crew['stash'])}", indent=1)


def _game(number: int, game: dict[str, Any]) -> str:
    return f"{number:>2}. {game['room']}: {game_played(game)}"


def status(page: dict[str, Any], entries: bool = False) -> None:
    series = page["games_in_series"]
    say(f"{page['title']}: {games_played(page)}", "heading")
    for heading, key in (("House rules", "params"), ("So far", "counters")):
        if page[key]:
            say(f"{heading}: {counters(page[key])}.")
    for crew in page["crews"]:
        _crew(crew, bool(series))
    if page["games"]:
        say("\nRoute", "heading")
    for number, game in enumerate(page["games"], 1):
        say(_game(number, game), indent=1)
    if page["entries"]:
        say("\nSealed entries earned" + (" (--entries reads them out)" if not entries else ""), "heading")
    for entry in page["entries"]:
        say(f"{entry['id']}: {entry['title']}", indent=1)
        if entries:
            say(entry["text"] + "\n", "story", 2)
    way_on(page)


def after_game(page: dict[str, Any]) -> None:
    say("\nSaved.", "heading")
    say(_game(page["games_played"], page["games"][-1]), indent=1)
    for crew in page["crews"]:
        left = listing((member["name"] for member in crew["members"]), most=40) or "nobody is left"
        say(f"{crew['name']}: {left}.", indent=1)
    way_on(page)


def door(way: dict[str, Any], last: str | None) -> str:
    back = f" (back in {way['from']})" if way["from"] not in (None, last) else ""
    return f"{way['to']}{': ' if way['title'] else ''}{way['title']}{back}"


def last_cleared(page: dict[str, Any]) -> str | None:
    return next((game["room"] for game in reversed(page["games"]) if game["exits"]), None)


def way_on(page: dict[str, Any]) -> None:
    if page["state"] != "playing":
        say(f"\n{ending(page)}", "heading")
    elif page["games_in_series"] or len(page["exits"]) == 1:
        say(f"\nNext: {page['location']}", "heading")
        if others := [way["to"] for way in page["exits"] if way["to"] != page["location"]]:
            say(f"Or agree on another with --exit: {listing(others, 'or', 40)}.", indent=1)
    else:
        say("\nOpen exits (choose one with --exit)", "heading")
        for way in page["exits"]:
            say(door(way, last_cleared(page)), indent=1)


def simulation(result: dict[str, Any]) -> None:
    count, (low, high) = result["campaigns"], result["interval"]
    played = f"{counted(count, 'campaign')} with {listing(result['crews'])}, played by {result['bot']}"
    say(f"{result['title']}: {played}, seed {result['seed']}")
    what = f"Series taken by {result['crews'][0]}:" if result["games_in_series"] else "Won"
    say(f"\n{what} {result['win_rate']:.1%} (95% interval {low:.1%} to {high:.1%})", "heading")
    if result["games_in_series"]:
        wins, games = (sum(room[key] for room in result["rooms"]) for key in ("wins", "games"))
        say(f"It won {wins:,} of its {counted(games, 'game')} ({wins / games:.1%}).")
        alone = len(result["crews"]) == 1
        say(f"A series goes to the living crew with the most wins{', so alone it needs only one' * alone}.")
        if games < count * result["games_in_series"]:
            say(f"Some series ended before their {result['games_in_series']} games were played.")
    for sentence in sentences.results(result["grades"], ()):
        say(sentence)
    say()
    for state, seed in result["examples"].items():
        example = "" if result["practised"] else f"   see one with `ssz campaign new` and --seed {seed}"
        say(f"{state:<6}{result[state]:>7,}{example}", indent=1)
    if result["practised"]:
        say("\nThe bot practised each room once, with the crews as they set out.")
    depth_is = "Games won by the first crew" if result["games_in_series"] else "Rooms cleared"
    say(f"\nMean length: {result['mean_games']:.1f} games. {depth_is}: {result['mean_cleared']:.1f}.")
    if result["out_of_time"]:
        say(f"{result['out_of_time']:,} of those lost ran into the limit of {limits.CAMPAIGN_GAMES} games.")
    say(f"\n{depth_is}, and in how many campaigns", "heading")
    for depth, times in enumerate(result["cleared"]):
        say(f"{depth:>3}{times:>8,}  {'#' * -(-BAR * times // max(result['cleared']))}", indent=1)
    width = max(len(room["id"]) for room in result["rooms"]) + 2
    say(f"\n{'Room':<{width}}  Reached    Games      Won   Deaths  Ended there", "heading")
    for room in result["rooms"]:
        rate = f"{room['wins'] / room['games']:.0%}" if room["games"] else "-"
        say(
            f"{room['id']:<{width}}{room['reached']:>9,}{room['games']:>9,}{rate:>9}{room['deaths']:>9,}{room['ended']:>13,}"
        )
    if unseen := [room["id"] for room in result["rooms"] if not room["reached"]]:
        say(
            "\n" + textwrap.fill(f"Never reached, so not tested: {listing(unseen, most=40)}.", WIDTH),
            "warning",
        )
