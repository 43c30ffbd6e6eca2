"""Plays the games that a script's test asks for with `simulate`."""

from __future__ import annotations

from pathlib import Path

from ssz_lang.analysis import library, packs
from ssz_lang.analysis.checker import Program
from ssz_lang.analysis.scenarios import Trial
from ssz_lang.balance import simulation
from ssz_lang.balance.match import NO_CREW
from ssz_lang.balance.workers import Fixture, Workers
from ssz_lang.core.errors import RuleError
from ssz_lang.crews.finding import shipped_crews
from ssz_lang.diagnostics import UsageError, listing
from ssz_lang.interpreter.testing import SEED
from ssz_lang.loading import exists
from ssz_lang.studies.variants import seated

MOST_GAMES = 10_000  # In one test, so that a loop cannot make `ssz test` hang.


class Simulator:
    def __init__(self, program: Program, trial: Trial) -> None:
        self.program, self.trial = program, trial
        self.played = 0

    def __call__(self, games: int, crew: str | None, bot: str) -> int:

        trial, ruleset = self.trial, self.program.ruleset
        if trial.begun:
            raise RuleError("this test has no scenario to play", 'write `test "..." in SCENARIO:`', "test")
        self.played += games
        if games < 1 or self.played > MOST_GAMES:
            raise RuleError(f"a test may simulate from 1 to {MOST_GAMES:,} games", code="limit")
        known = {f"{ruleset.name}.{name}": param for name, param in ruleset.params.items()}
        known |= trial.scenario.rules.params
        params = {
            name: trial.params[param.slot] for name, param in known.items() if param.slot in trial.params
        }
        wanted = f"{trial.scenario.origin.source.name}#{trial.scenario.name}"
        try:
            players = max(trial.players, trial.scenario.players[0])
            match = seated(wanted, self._crew(crew), players, params, bot)
        except UsageError as problem:
            raise RuleError(str(problem), code="test") from None
        played = simulation.batches(Workers(), [[Fixture(match.program, match.recipe)]], games, SEED)
        return sum(batch.won.bit_count() for batch in played)

    def _crew(self, wanted: str | None) -> str | None:
        """A file is looked for beside the script, and never outside its folder or pack."""

        if wanted is None or wanted.casefold() == NO_CREW:
            return wanted
        script = Path(self.trial.span.source.name)
        shipped = shipped_crews(library.ruleset_folder(self.program.ruleset.name, script) or script.parent)
        if wanted.casefold() in shipped:
            return str(shipped[wanted.casefold()])
        file = script.parent / wanted
        if (
            wanted.isprintable()
            and packs.is_inside(file, packs.root_of(script) or script.parent)
            and exists(file)
        ):
            return str(file)
        choices = listing(["a file beside this script", NO_CREW, *shipped], "or")
        raise UsageError(f"there is no crew called {wanted}; give {choices}")
