"""The chances shown beside an order. They are estimates, from trying the order many times."""

from __future__ import annotations

from collections import Counter, defaultdict
from functools import partial
from random import Random
from typing import Any

from ssz_lang.bots.rules_in_play import RulesInPlay, heals
from ssz_lang.core import facts, orders
from ssz_lang.core.definitions import Action
from ssz_lang.core.dice import Dice
from ssz_lang.core.entities import Job, Model, Side
from ssz_lang.core.game import Game
from ssz_lang.core.trial import Trial

TRIALS = 400  # The standard error is then at most 2.5 points.
CURE_TRIALS = 60
NOTE = f"~ marks an estimate, from {TRIALS} trials with other dice than the game's."


class _EvenLuck:
    """Over the trials, each roll covers its whole range evenly, which steadies an estimate."""

    def __init__(self) -> None:
        self.chance = Random("rehearsal")
        self.slices: defaultdict[int, list[int]] = defaultdict(list)  # Those that each roll has yet to use.
        self.rolls = 0

    def next_dice(self) -> Dice:
        self.rolls = 0
        return Dice(self._random)

    def _random(self) -> float:
        self.rolls += 1
        left = self.slices[self.rolls]
        if not left:
            left += self.chance.sample(range(TRIALS), TRIALS)
        return (left.pop() + self.chance.random()) / TRIALS


def unseen_trial(g: Game, viewer: Side) -> Trial:
    """One that gives away no hidden counter."""
    face_down = [counter for counter in g.scenario.rules.counters if counter.hidden]
    return Trial(g, viewer if face_down else None, face_down)


class Estimate:
    """The chance to `finish` a task, or to `damage`, `kill` or `heal` the order's first model.

    It is made a trial at a time, so that a page can show it growing and still answer a click.
    """

    def __init__(self, g: Game, who: Model, action: Action, values: tuple[Any, ...]) -> None:
        self.g, self.who, self.action, self.values = g, who, action, values
        self.aim = next((value for value in values if isinstance(value, (Model, Job))), None)
        self.health = self.aim.health if isinstance(self.aim, Model) else 0
        self.tally: Counter[str] = Counter()
        self.trials, self.luck = 0, _EvenLuck()

    @property
    def is_done(self) -> bool:
        return self.aim is None or self.trials >= TRIALS

    def advance(self, trial: Trial) -> None:
        assert self.aim
        measure = partial(_achieved, self.g, self.aim, self.health)
        self.tally.update(trial.run(self.luck.next_dice(), self._act, measure))
        self.trials += 1
        if trial.fault:
            self.aim = None  # The game itself reports a faulty rule, if it comes to that.

    def _act(self) -> None:
        if isinstance(self.aim, Job):
            self.g.finished.discard(self.aim.task)  # A repeatable job does not stay done.
        orders.order(self.g, self.who, self.action, self.values)

    def chances(self) -> dict[str, float]:
        aim, tally = self.aim, self.tally
        if aim is None or not self.trials:
            return {}
        if isinstance(aim, Job):
            shown = ["finish"]
        elif tally["damage"] or (
            aim.side.team != self.who.side.team and self.action.body.does(facts.DAMAGE, facts.REMOVAL)
        ):
            shown = ["damage", "kill"]
        else:
            shown = ["heal"] if tally["heal"] else []
        return {what: tally[what] / self.trials for what in shown}


def estimate(g: Game, who: Model, action: Action, values: tuple[Any, ...]) -> dict[str, float]:
    found, trial = Estimate(g, who, action, values), unseen_trial(g, who.side)
    while not found.is_done:
        found.advance(trial)
    return found.chances()


def _achieved(g: Game, aim: Model | Job, health: int) -> dict[str, int]:
    if isinstance(aim, Job):
        return {"finish": int(aim.task in g.finished)}
    killed = aim in g.fallen
    return {
        "damage": int(killed or aim.health < health),
        "kill": int(killed),
        "heal": int(aim.health > health),
    }


def is_idle_cure(g: Game, who: Model, action: Action, values: tuple[Any, ...], rules: RulesInPlay) -> bool:
    """Whether an order would only heal a foe, or one who is unhurt. A script may make more of either."""
    if not (heals(action) and action.body.does(facts.HEALING)):
        return False
    patient = values[0]
    if patient not in who.side.foes and patient.health < patient.stats[g.ruleset.health]:
        return False

    def state() -> object:
        models = [
            (one, one.side, one.health < patient_health if one is patient else one.health, list(one.traits))
            for one in g.models
        ]
        kept = [(g.values[one.slot], patient.counts.get(one.slot)) for one in rules.counters]
        return models, kept, g.states[:], g.outcome, [side.score for side in g.sides]

    patient_health = patient.health
    before, trial, chance = state(), Trial(g), Random("rehearsal")
    act = partial(orders.order, g, who, action, values)
    return all(trial.run(Dice(chance.random), act, state) == before for _ in range(CURE_TRIALS))


def told(g: Game, who: Model, action: Action, values: tuple[Any, ...]) -> str:
    return in_words(estimate(g, who, action, values))


def in_words(chances: dict[str, float]) -> str:
    return ", ".join(f"{what} {_rough(chance)}" for what, chance in chances.items())


def _rough(chance: float) -> str:
    """To the nearest 5 points, but never as sure either way if a trial went the other."""
    points = 5 * round(20 * chance)
    return f"~{min(max(points, 1), 99) if 0 < chance < 1 else points}%"
