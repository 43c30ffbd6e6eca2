"""The win rate of the open room, a few games at a time. They are the games of `ssz sim` with that seed.

The page asks for `more` until it has them all, so stale work ends at its next `start` or `stop`.
"""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress

from ssz_lang.balance import breakdown, doubts, sentences, simulation
from ssz_lang.balance.batches import Batch, game_seed, play_batch
from ssz_lang.balance.intervals import paired
from ssz_lang.balance.workers import MatchToPlay, Processes
from ssz_lang.content import loading
from ssz_lang.content.crews import default_crew
from ssz_lang.core import turns
from ssz_lang.core.decisions import Player
from ssz_lang.core.errors import GameOver
from ssz_lang.diagnostics import UsageError, counted
from ssz_lang.interpreter import linking
from ssz_lang.play.match import Match
from ssz_lang.rating import verdicts
from ssz_lang.rating.trials import NO_GAMES, joined
from ssz_lang.render import map_pieces, maps, moments
from ssz_lang.results import Doubt
from ssz_lang.workbench import rooms
from ssz_lang.workbench.service import Json, Service, method

MOST_GAMES = 10_000
SECONDS = 0.15  # Of play for one answer, unless a single game takes longer.
FIRST_GAMES = 4  # Played here, since other processes would each have to study the room first.
FEWEST_TO_COMPARE = 20  # Games, before a change is shown.
MOST_HARMS = 5


class Run:
    """`before` is an earlier run's games with the same seed: a letter for each, `1` if it was won."""

    current: Run | None = None

    def __init__(self, match: Match, seed: int, games: int, before: str) -> None:
        self.match, self.seed, self.games, self.before = match, seed, games, before
        self.played, self.batches = NO_GAMES, self._batches()
        self.pool: Processes | None = None

    def _batches(self) -> Iterator[Batch]:
        jobs = Service.current.jobs
        here = min(self.games, FIRST_GAMES) if jobs > 1 else self.games
        for index in range(here):
            yield play_batch(self.match, self.seed, range(index, index + 1), index < simulation.WATCHED)
        if here < self.games:
            self.pool, group = Processes(jobs), [MatchToPlay(self.match.program, self.match.recipe)]
            yield from simulation.batches(self.pool, [group], self.games, self.seed, simulation.WATCHED, here)

    def advance(self) -> Json:
        began, is_first = time.monotonic(), not self.played.totals.games
        for batch in self.batches:
            self.played = joined(self.played, batch)
            games = self.played.totals.games
            if time.monotonic() - began > SECONDS or (is_first and games == FIRST_GAMES):
                break
        if self.played.totals.games < self.games:
            return self._summary(())
        self.close()
        return self._summary(doubts.doubts(self.match, self.seed, self.played.totals))

    def close(self) -> None:
        if self.pool:
            self.pool.pool.kill()

    def _summary(self, found: tuple[Doubt, ...]) -> Json:
        result = breakdown.result_of(self.match, self.seed, self.played.totals, found)
        won, why = f"{self.played.won:0{result.games}b}"[::-1], result.breakdown
        return {
            "games": result.games,
            "wins": result.wins,
            "done": result.games >= self.games,
            "won": won,
            "rate": result.win_rate,
            "interval": result.interval,
            "percent": sentences.whole_percent(result.win_rate),
            "caption": "for the first seat" if self.match.has_rivals else "won",
            "span": f"{verdicts.span({'interval': result.interval})} in {counted(result.games, 'game')}",
            "change": _change(self.before, won)
            if result.games >= min(self.games, FEWEST_TO_COMPARE)
            else None,
            "played": sentences.played(result),
            "notes": [
                f"Mean length: {result.mean_turns:.1f} turns.",
                *sentences.results(result.grades, result.mean_scores),
                *([sentences.seat_bias(why)] if why["seats"] else []),
            ],
            "doubts": [one.message for one in found],
            "endings": [
                {
                    "outcome": one["outcome"],
                    "words": sentences.ending(one),
                    "share": sentences.whole_percent(one["games"] / result.games),
                    "seed": str(one["seed"]),
                }
                for one in why["endings"]
            ],
            "tasks": why["tasks"],
            "harm": why["harm_to_crew"][:MOST_HARMS],
        }


def _change(before: str, now: str) -> Json | None:
    """On the games that both have played, which began with the same dice."""
    pairs = list(zip(before, now, strict=False))
    if not pairs:
        return None
    lost, gained = pairs.count(("1", "0")), pairs.count(("0", "1"))
    low, high = paired(lost, gained, len(pairs))
    way = "up" if low > 0 else "down" if high < 0 else "level"
    points = verdicts.points((gained - lost) / len(pairs))
    unit = "point" if points[1:] == "1" else "points"
    words = f"{points} {unit} from before{', which could be luck' if way == 'level' else ''}"
    return {"way": way, "words": words if lost or gained else "No change from before"}


def _set_up(match: Match, seed: int) -> Json:
    """Where one game's set-up puts things. `moved` are the lines of the map that it overrules."""
    g = match.game(game_seed(seed, 0), players=[Player()] * len(match.setting.crews))
    with linking.located(match.program, match.scenario.origin), suppress(GameOver):
        turns.lay_out(g)
        turns.begin(g)
    markers = [one for group in g.landmarks.values() for one in group if one.placed]
    written = {one: one.feature for one in markers if one.feature}
    moved = [one for one, at in written.items() if (one.x, one.y) != (at.outline.x, at.outline.y)]
    fixed = written.keys() - moved
    pieces = [one for one in map_pieces.of_game(g) if one.shape not in fixed]
    models = [who for who in g.models if who.placed]
    origins = [written[one].origin for one in moved]
    return {
        "svg": maps.draw(
            "one set-up", g.board.width, g.board.height, pieces, letters_across=maps.SCREEN_LETTERS_ACROSS
        )
        if pieces
        else "",
        "moved": [span.line for span in origins if span.source is match.scenario.origin.source],
        "models": [
            moments.standing(g, who)
            | {"title": who.title, "badge": badge, "colour": maps.side_colour(g, who.side)}
            for who, badge in zip(models, moments.badges(models), strict=True)
        ],
    }


@method
def start(path: str, room: str, crews: list[str], seed: int, games: int, before: str) -> Json:
    stop()
    if not 1 <= games <= MOST_GAMES:
        raise UsageError(f"a playtest has from 1 to {MOST_GAMES:,} games")
    match = rooms.match_of(path, room, crews)
    Run.current = Run(match, seed, games, before)
    usual = match.scenario.ruleset.params.get(default_crew.DEFAULT)
    seats = {
        "players": match.scenario.players,
        "usual_crew": usual.default if usual else default_crew.NO_CREW,
    }
    return {"set_up": _set_up(match, seed), "seats": seats}


@method
def more() -> Json:
    if Run.current is None:
        raise UsageError("no playtest is under way")
    return Run.current.advance()


@method
def stop() -> None:
    if Run.current:
        Run.current.close()
    Run.current = None


@method
def warm_up() -> None:
    """Reads the default ruleset, while the page is still finding a room to play."""
    loading.bare_ruleset()
