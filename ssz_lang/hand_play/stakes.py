"""What a question is about: the dice on the table, and the rules that are waiting for the answer."""

from __future__ import annotations

from ssz_lang.analysis import plan_queries
from ssz_lang.core.decisions import Decision
from ssz_lang.core.definitions import Code, Stat, Task
from ssz_lang.core.describe import describe
from ssz_lang.core.dice import Die, Pool
from ssz_lang.core.entities import Model
from ssz_lang.core.facts import Activity, Change, Direction, Part
from ssz_lang.core.game import Game
from ssz_lang.hand_play.rulebook import Rulebook
from ssz_lang.hand_play.standing import health as health_of
from ssz_lang.interpreter import linking
from ssz_lang.vocabulary import values

NEW_FACES = Change(Part.FACES, Direction.EITHER)
BEYOND_PASSING = (*values.PROPERTIES["successes"], *values.PROPERTIES["critical"])
LATELY = 6  # Lines of the account.


class Stakes:
    """It must be made while the question is being put, since it looks at the rules that are running."""

    def __init__(self, g: Game, decision: Decision, book: Rulebook) -> None:
        self.g, self.decision, self.book = g, decision, book
        self.running = linking.running_rules()
        self.codes = [one.line.rule for one in self.running]
        self.is_yes_or_no = all(isinstance(one, bool) for one in decision.options)
        self.picks_die = any(isinstance(one, Die) for one in decision.options)
        self.pool: Pool | None = None
        self.stat: Stat | None = None
        self.roller: Model | None = None
        for rule in self.running if self.is_yes_or_no or self.picks_die else ():
            if pools := [value for value in rule.values if isinstance(value, Pool)]:
                lately = " ".join(entry.text for entry in (g.log or [])[-LATELY:])
                if self.picks_die or decision.about is rule.line.rule or describe(pools[-1]) not in lately:
                    self._note_roll(pools[-1])
                break

    def _note_roll(self, pool: Pool) -> None:
        """A ruleset's procedure is told who rolls, and that need not be the actor: it may be defending."""
        first = [rule for rule in self.running if any(value is pool for value in rule.values)][-1]
        told = [] if self.book.guide.reading.is_scripted(first.line.rule) else first.values
        self.pool = pool
        self.roller = next((value for value in told if isinstance(value, Model)), first.actor)
        self.stat = next((value for value in first.values if isinstance(value, Stat)), None)

    @property
    def is_routine(self) -> bool:
        """Whether it is an offer that the ruleset makes in any scenario, such as to spend luck."""
        is_scripted = self.book.guide.reading.is_scripted
        return self.is_yes_or_no and bool(self.codes) and not is_scripted(self.codes[0])

    @property
    def interrupts(self) -> bool:
        """Whether it comes in the middle of a rule, where that rule is more help than the board."""
        about = self.decision.about
        return self.pool is not None or isinstance(about, Code) or (self.is_routine and about is None)

    @property
    def _is_test(self) -> bool:
        return self.g.hooks.get("test") in self.codes

    @property
    def moot_answer(self) -> int | None:
        """The option that leaves a test alone, if it has passed and no rule cares by how much."""
        decision, pool = self.decision, self.pool
        if not (pool and pool.verdict.passed and self._is_test and self.roller in decision.side.friends):
            return None
        if not (self.picks_die or (isinstance(decision.about, Code) and decision.about.does(NEW_FACES))):
            return None
        leave = next((at for at, one in enumerate(decision.options) if one is None or one is False), None)
        return None if leave is None or self._margin_counts() else leave

    def _margin_counts(self) -> bool:
        survey = self.book.guide.reading.survey
        readers = self.codes[self.codes.index(self.g.hooks["test"]) + 1 :]
        if task := self._task():
            readers += task.on_success
        testing = set(self.g.hooks["test"].things(Activity.ANNOUNCES))
        listeners = [one for trait in self.g.ruleset.traits for one in (*trait.own, *trait.watching)]
        listeners += self.g.scenario.rules.triggers
        readers += [one.code for one in listeners if one.event in testing and one.code in survey.scripted]
        bodies = (survey.body(code) for code in readers)
        return any(use.entry in BEYOND_PASSING for body in bodies for _, use in plan_queries.uses_in(body))

    def _task(self) -> Task | None:
        return next((one.owner for one in self.running if isinstance(one.owner, Task)), None)

    def dice(self) -> list[str]:
        pool, who = self.pool, self.roller
        if pool is None:
            return []
        roll = "The dice show"
        if who:
            health = f"{self.g.ruleset.stats[self.g.ruleset.health].title} {health_of(self.g, who)}"
            roll = f"{who.title} ({health}) has rolled" + (f" {self.stat.title}:" if self.stat else "")
        standing = ""
        if self._is_test:
            standing = ", which passes" if pool.verdict.passed else f", {pool.verdict.shortfall} short"
        return [f"{roll} {describe(pool)} = {describe(pool.verdict)}{standing}."]

    def rules(self) -> list[list[str]]:
        """Each that has a part in it, the outermost first."""
        task = self._task()
        told = [self.book.rule(self.g, code) for code in reversed(dict.fromkeys(self.codes))]
        return [texts for texts in (self.book.deed(task) if task else [], *told) if texts]
