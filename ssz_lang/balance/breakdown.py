"""Turns the totals of a simulation into its result, with the account of why games went as they did."""

from __future__ import annotations

from collections import Counter
from math import ceil
from typing import Any

from ssz_lang.analysis.in_play import reachable
from ssz_lang.balance import doubts, practice, simulation
from ssz_lang.balance.damage_attribution import THE_ENDING
from ssz_lang.balance.intervals import Z_95, wilson
from ssz_lang.balance.totals import Harm, Totals
from ssz_lang.balance.workers import MatchToPlay
from ssz_lang.core.definitions import Task
from ssz_lang.play.match import Match
from ssz_lang.results import Doubt, Simulation

OUTCOMES = ("win", "loss", "draw", "stalemate")


def enough_for(precision: float) -> int:
    """The games that an even match needs, which is the most that any does."""
    return ceil((Z_95 / precision / 2) ** 2 / simulation.BATCH) * simulation.BATCH


def simulate(
    match: Match,
    games: int,
    seed: int,
    *,
    jobs: int = 1,
    scheduler: str | None = None,
    precision: float | None = None,
    progress: simulation.Progress = None,
) -> Simulation:
    """Raises Interrupted on Ctrl-C, if any game was over."""
    totals, to_play = Totals(), MatchToPlay(match.program, match.recipe)
    try:
        with simulation.hired(games, jobs, scheduler, bool(match.unpractised)) as workers:
            to_play = practice.ready(workers, to_play)
            for totals in simulation.running_totals(
                workers, to_play, games, seed, precision, simulation.WATCHED
            ):
                if progress:
                    progress(totals.games)
        ready = Match(match.written, to_play.recipe) if match.unpractised else match
        found = doubts.doubts(ready, seed, totals)
    except KeyboardInterrupt:
        if not totals.games:
            raise
        found = tuple(doubts.stalemates(totals))  # The others take time to look for.
        raise simulation.Interrupted(result_of(match, seed, totals, found)) from None
    return result_of(match, seed, totals, found)


def result_of(match: Match, seed: int, totals: Totals, found: tuple[Doubt, ...]) -> Simulation:
    played, games = match.scenario, totals.games
    wins, losses, draws, stalemates = map(totals.count, OUTCOMES)
    in_reach = [thing.title for thing in reachable(played, played)[0] if isinstance(thing, Task)]
    examples = {ending.outcome: example for ending, example in reversed(totals.examples.items())}
    return Simulation(
        scenario=played.name,
        title=played.title,
        games=games,
        wins=wins,
        losses=losses,
        draws=draws,
        stalemates=stalemates,
        win_rate=wins / games,
        interval=wilson(wins, games),
        mean_turns=totals.mean_turns,
        mean_activations=totals.activations / games,
        cpu_seconds=totals.seconds,
        seed=seed,
        bot=match.recipe.bot,
        rival_bot=match.recipe.rival_bot,
        crews=tuple(crew.name for crew in match.setting.crews if crew.members),
        params=match.params,
        examples=dict(sorted(examples.items())),
        grades=totals.graded(),
        mean_scores=totals.mean_scores(len(match.setting.crews)),
        untried=tuple(title for title in in_reach if not totals.tried[title]),
        breakdown={
            "endings": _endings(totals),
            "lengths": _lengths(totals),
            "tasks": [
                {"title": title, "tried": totals.tried[title], "finished": totals.finished[title]}
                for title in dict.fromkeys([*in_reach, *sorted(totals.tried)])
            ],
            **_seats(match, totals),
            "watched": totals.watched,
            "harm_to_crew": _harm(totals, to_crew=True),
            "harm_to_enemies": _harm(totals, to_crew=False),
            "falls": [
                {"crew": fall.of_crew, "x": fall.x, "y": fall.y, "models": count, "seat": fall.seat or None}
                for fall, count in sorted(totals.falls.items())
            ],
        },
        doubts=found,
    )


def _endings(totals: Totals) -> list[dict[str, Any]]:
    return [
        ending._asdict() | {"games": games, "seed": totals.examples[ending]}
        for wanted in OUTCOMES
        for ending, games in totals.endings.most_common()
        if ending.outcome == wanted
    ]


def _lengths(totals: Totals) -> list[dict[str, int]]:
    games: Counter[int] = Counter()
    for (_, turn), count in totals.lengths.items():
        games[turn] += count
    return [
        {"turns": turn, "games": games[turn], "wins": totals.lengths["win", turn]} for turn in sorted(games)
    ]


def _harm(totals: Totals, to_crew: bool) -> list[dict[str, Any]]:
    """The greatest killer first. The ending comes last, since it only takes what a lost game has left."""

    def rank(harm: Harm) -> tuple[bool, int, int, Harm]:
        return harm.source == THE_ENDING, -totals.casualties[harm], -totals.damage[harm], harm

    harms = (harm for harm in totals.damage | totals.casualties if harm.to_crew is to_crew)
    return [
        {
            "source": harm.source,
            "damage": totals.damage[harm] / totals.watched,
            "casualties": totals.casualties[harm] / totals.watched,
        }
        for harm in sorted(harms, key=rank)
    ]


def _seats(match: Match, totals: Totals) -> dict[str, Any]:
    """A seat is favoured only if all have the same crew, and it wins more than its share beyond luck."""
    crews = match.setting.crews if match.scenario.kind == "skirmish" else ()
    wins = [totals.seats[seat] for seat in range(1, len(crews) + 1)]
    mirrored = bool(crews) and len({source and source.text for source in match.recipe.crews}) == 1
    ahead = mirrored and any(wins) and wilson(max(wins), sum(wins))[0] > 1 / len(wins)
    return {
        "seats": [
            {"seat": seat, "crew": crew.name, "wins": won, "interval": wilson(won, totals.games)}
            for seat, (crew, won) in enumerate(zip(crews, wins, strict=True), 1)
        ],
        "same_crews": mirrored,
        "favoured_seat": wins.index(max(wins)) + 1 if ahead else None,
    }
