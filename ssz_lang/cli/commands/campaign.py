"""`ssz campaign`."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ssz_lang import api
from ssz_lang.cli.options import F, settings_of, with_format, with_jobs
from ssz_lang.cli.play_options import FILE, with_bot_seats, with_log
from ssz_lang.cli.printing import campaign as shown
from ssz_lang.cli.printing import game as game_output
from ssz_lang.cli.printing import output
from ssz_lang.cli.printing.progress import practice_bar, progress_bar
from ssz_lang.diagnostics import UsageError
from ssz_lang.results import AccountLine

if TYPE_CHECKING:
    from ssz_lang.campaign.progression import CampaignState
    from ssz_lang.cli.terminal.questions import Questions
    from ssz_lang.core.game import Game

with_file = click.argument("file", type=FILE)
with_bot = click.option(
    "--bot", default="greedy", show_default=True, help="Who plays: a bot, as for `ssz run`."
)
with_exit = click.option(
    "--exit", "way", metavar="ROOM", help="An open room: its id, its number or its door."
)


def with_start(command: F) -> F:
    for decorator in (
        with_format,
        click.option("--seed", type=int, help="The same seed and choices give the same dice."),
        click.option(
            "--after", type=FILE, metavar="FILE", help="An earlier campaign, to inherit what outlives a crew."
        ),
        click.option(
            "--set",
            "params",
            multiple=True,
            metavar="NAME=VALUE",
            callback=settings_of,
            help="Set a param for every game.",
        ),
        click.option(
            "--choose",
            "choices",
            multiple=True,
            metavar="SORT=NAME",
            help="One of an optional sort, or roll; once per crew.",
        ),
        click.option(
            "--agenda",
            "agendas",
            multiple=True,
            metavar="NAME",
            help="Short for --choose agenda=NAME.",
        ),
        click.option(
            "--crew",
            "crews",
            multiple=True,
            metavar="CREW",
            help="A crew file or a shipped crew; once per player.",
        ),
        click.option(
            "--campaign",
            "name",
            metavar="NAME",
            help="A shipped campaign, or a script that declares one. The book's if left out.",
        ),
    ):
        command = decorator(command)
    return command


def _by_sort(agendas: tuple[str, ...], choices: tuple[str, ...]) -> dict[str, list[str]]:
    found = {"agenda": list(agendas)}
    for sort, sign, name in (pair.partition("=") for pair in choices):
        if not sign:
            raise UsageError(f"--choose takes SORT=NAME, not {sort}")
        found.setdefault(sort.strip().casefold(), []).append(name.strip())
    return found


def _start(
    name: str | None, crews: tuple[str, ...], params: dict[str, str], after: Path | None, seed: int | None
) -> CampaignState:
    from ssz_lang.campaign import creating, load_and_save
    from ssz_lang.campaign.rooms import Rooms

    old = load_and_save.read(after) if after else None
    return creating.create(Rooms.named(name), crews, params, api.chosen_seed(seed), old)


def _status(campaign_state: CampaignState) -> dict[str, Any]:
    from ssz_lang.campaign.status import status

    return status(campaign_state)


def _room(campaign_state: CampaignState, way: str | None, questions: Questions | None) -> str:
    """People choose their own way; only a series has one rolled for them."""
    ways = campaign_state.ways()
    if way is not None or len(ways) < 2:
        return campaign_state.chosen(way)
    rooms = [one.to for one in ways]
    if not questions:
        if campaign_state.campaign.entry:
            raise UsageError(f"say which room with --exit: {' or '.join(rooms)}")
        return campaign_state.chosen(None)
    page = _status(campaign_state)
    doors = [shown.door(one, shown.last_cleared(page)) for one in page["exits"]]
    rolled = None if campaign_state.campaign.entry else rooms.index(page["location"])
    return rooms[questions.one("Which room?", doors, rolled)]


def _report(page: dict[str, Any], room: str, g: Game, as_json: bool, told: int = 0) -> None:
    account = [AccountLine(entry.kind, entry.indent, entry.text) for entry in g.log or ()]
    if as_json:
        output.json(page | {"room": room, "outcome": g.outcome, "account": account})
    else:
        game_output.account(account[told:])
        shown.after_game(page)


@click.group()
def campaign() -> None:
    """Keep a campaign in a file, or simulate many."""


@campaign.command()
@with_file
@with_start
def new(file: Path, as_json: bool, agendas: tuple[str, ...], choices: tuple[str, ...], **start: Any) -> None:
    """Start a campaign in a new .yaml file."""
    from ssz_lang.campaign import creating, load_and_save

    campaign_state = _start(**start)
    for sort, wanted in _by_sort(agendas, choices).items():
        creating.choose(campaign_state, sort, wanted)
    page = _status(campaign_state)
    load_and_save.create(file, campaign_state)
    if as_json:
        return output.json(page)
    shown.status(page)
    return output.say(f"\nWrote {file}. Go on with `ssz campaign next` or `ssz campaign record`.")


@campaign.command()
@with_file
@click.option("--entries", is_flag=True, help="Read out the sealed entries earned so far.")
@with_format
def status(file: Path, entries: bool, as_json: bool) -> None:
    """Give a campaign's roster, its route and its open exits."""
    from ssz_lang.campaign import load_and_save

    page = _status(load_and_save.read(file))
    if as_json:
        output.json(page)
    else:
        shown.status(page, entries)


@campaign.command("next")
@with_file
@with_exit
@with_bot
@click.option("--by-hand", is_flag=True, help="Play it yourself, as in `ssz play`, or go on with it.")
@with_bot_seats
@with_log
@with_jobs
@with_format
def next_game(
    file: Path,
    way: str | None,
    bot: str,
    by_hand: bool,
    bot_seats: tuple[int, ...],
    log: Path | None,
    jobs: int,
    as_json: bool,
) -> None:
    """Play a campaign's next game, and its post-game."""
    from ssz_lang.campaign import load_and_save, playing
    from ssz_lang.cli.terminal import session
    from ssz_lang.cli.terminal.console import Terminal
    from ssz_lang.cli.terminal.questions import Questions

    if bot_seats and not by_hand:
        raise UsageError("--bot-seat goes with --by-hand")
    with load_and_save.changing(file) as campaign_state, practice_bar():
        usual = playing.default_save_path(file, campaign_state)
        save = log or usual
        if by_hand:
            terminal = Terminal(err=as_json)
            room = _room(
                campaign_state, way or playing.room_of_save(campaign_state, save), Questions(err=as_json)
            )
            play = partial(
                session.by_hand, seed=campaign_state.seed, path=save, terminal=terminal, bot_seats=bot_seats
            )
            g = playing.by_hand(campaign_state, room, bot, save, play, jobs)
        elif log != usual and playing.room_of_save(campaign_state, usual):
            raise UsageError(f"this game was begun in {usual}; go on with --by-hand, or delete that file")
        else:
            room = campaign_state.chosen(way)
            g = playing.by_bot(campaign_state, room, bot, log, jobs)
        page = _status(campaign_state)
    if g.outcome == "undecided" and not as_json:
        return output.say("\nLeft, and saved. Give the same command to go on.", "heading")
    if not (as_json or by_hand):
        output.say(f"{g.scenario.title}, played by {bot}", "heading")
    return _report(page, room, g, as_json, len(g.log or ()) if by_hand else 0)


@campaign.command()
@with_file
@with_exit
@click.option(
    "--outcome",
    type=click.Choice(["win", "loss", "draw", "stalemate"], case_sensitive=False),
    help="How it ended for the first crew.",
)
@click.option("--ending", metavar="WORDS", help="Which ending: its number, or some of its words.")
@click.option(
    "--winner", "winners", multiple=True, metavar="CREW", help="Who won a skirmish; once for each of a team."
)
@click.option(
    "--out",
    multiple=True,
    metavar="NAME[:TAG]",
    help="Someone who went Out of Action, with any tag of their fate; once for each.",
)
@click.option(
    "--fact",
    "facts",
    multiple=True,
    metavar="NAME=VALUE",
    callback=settings_of,
    help="Something else that happened, such as a task finished.",
)
@click.option(
    "--dice",
    multiple=True,
    metavar="FACES",
    help="Your own rolls, in order. They are rolled for you if left out.",
)
@click.option(
    "--answer",
    "answers",
    multiple=True,
    metavar="CHOICE",
    help="Your next choice; once for each. The first option is taken if left out.",
)
@with_format
def record(file: Path, way: str | None, dice: tuple[str, ...], as_json: bool, **told: Any) -> None:
    """Enter a game played with miniatures, and do its post-game.

    With no --outcome, --ending or --winner, it asks you what happened.
    """
    from ssz_lang.campaign import load_and_save
    from ssz_lang.campaign.tabletop import recording
    from ssz_lang.campaign.tabletop.answers import faces_in
    from ssz_lang.cli.terminal.questions import Questions

    report = recording.TableResult(dice=faces_in(" ".join(dice)), **told)
    questions = None if report.is_complete else Questions(err=as_json)
    with load_and_save.changing(file) as campaign_state:
        room = _room(campaign_state, way, questions)
        heading = f"{campaign_state.rooms.scenario(room).title} ({room})"
        if questions:
            output.say(f"{heading}\nNothing is saved until the end. Ctrl-C stops.", err=as_json)
        g = recording.record(campaign_state, room, report, questions)
        page = _status(campaign_state)
    if not questions and not as_json:
        output.say(heading, "heading")
    _report(page, room, g, as_json, questions.told if questions else 0)


@campaign.command()
@with_file
@click.argument("item")
@click.argument("member")
@click.option("--from", "source", metavar="MEMBER", help="Whose it is, if several have one.")
@with_format
def give(file: Path, item: str, member: str, source: str | None, as_json: bool) -> None:
    """Move a weapon or an item to a crew member, or to `stash`."""
    from attrs import evolve

    from ssz_lang.campaign import load_and_save, rosters

    with load_and_save.changing(file) as campaign_state:
        crews, words = rosters.give(
            campaign_state.program, campaign_state.progress.crews, item, member, source
        )
        campaign_state.progress = evolve(campaign_state.progress, crews=crews)
        page = _status(campaign_state)
    if as_json:
        output.json(page)
    else:
        output.say(words)


@campaign.command()
@with_file
@click.option("--crew", "name", metavar="NAME", help="Which crew, if there are several.")
@click.option(
    "--output",
    "target",
    type=FILE,
    metavar="FILE",
    help="Write it to a new .yaml file instead of printing it.",
)
@with_format
def export(file: Path, name: str | None, target: Path | None, as_json: bool) -> None:
    """Copy a veteran crew out of a campaign, for --crew."""
    from ssz_lang.campaign import load_and_save, status
    from ssz_lang.cli.printing import crew

    text = status.export(load_and_save.read(file), name)
    if target:
        crew.save(text, target)
    if as_json:
        output.json({"file": target and str(target), "yaml": text})
    else:
        output.say(f"Wrote {target}. Give it to --crew." if target else text.rstrip())


@campaign.command()
@click.option(
    "--campaigns",
    "--games",
    "games",
    type=click.IntRange(min=1),
    default=100,
    show_default=True,
    help="How many campaigns to play.",
)
@with_bot
@with_jobs
@with_start
def sim(
    games: int,
    bot: str,
    jobs: int,
    agendas: tuple[str, ...],
    choices: tuple[str, ...],
    as_json: bool,
    **start: Any,
) -> None:
    """Play many whole campaigns, and say how far the crews get."""
    from ssz_lang.campaign.simulation import simulate

    campaign_state = _start(**start)
    with progress_bar(games) as progress:
        result = simulate(campaign_state, _by_sort(agendas, choices), bot, games, jobs, progress)
    (output.json if as_json else shown.simulation)(result)
