"""The default bot. It works on the tasks that the script makes matter, and otherwise fights and heals."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, NamedTuple

from ssz_lang.bots import duties
from ssz_lang.bots.estimates import Estimates
from ssz_lang.bots.goals import GAINS, Goals
from ssz_lang.core import decisions, groups, models, movement, orders, tasks
from ssz_lang.core.decisions import Decision, Player
from ssz_lang.core.definitions import ALLOWANCE, Action
from ssz_lang.core.game import ACTIVE, Game
from ssz_lang.core.pieces import Job, Model, Thing

MOST_ORDERS = 6
KILL_WORTH = 2.0  # In points of damage: a dead foe stops hitting back.
HEALING_WORTH = 0.8
SMALLEST_WORTH = 0.02


class Option(NamedTuple):
    worth: float
    action: Action
    values: tuple[Any, ...]
    target: Model | None


class GreedyBot(Player):
    chooses = True

    def __init__(self, goals: Goals, estimates: Estimates) -> None:
        self.goals = goals
        self.estimates = estimates
        self.duties: dict[Model, Job] = {}
        self.settled: dict[Model, int] = {}  # The Activation in which each last chose where to stand.
        self.planned_for: Hashable = None

    def decide(self, g: Game, decision: Decision) -> int:
        options = decision.options
        if decision.topic == decisions.ACTIVATE:
            return next((index for index, who in enumerate(options) if who in self.duties), 0)
        if decision.topic == decisions.MENU:
            return max(range(len(options)), key=lambda i: options[i].does(*GAINS) - options[i].does("lose"))
        return 0

    def command(self, g: Game, who: Model) -> None:
        job = self.duty(g, who)
        if job:
            self.work(g, who, job)
        elif self.goals.places:
            self.take_ground(g, who)
        for _ in range(MOST_ORDERS):
            if not (who.in_play and self.fight(g, who, may_move=job is None)):
                return

    def quarry(self, who: Model) -> list[Model]:
        """A foe that does nothing and need not die is best left alone."""
        goals = self.goals
        return [
            f
            for f in who.side.foes
            if f.placed and (f.stats[ALLOWANCE] or goals.kill_all or f.kind in goals.wanted)
        ]

    def duty(self, g: Game, who: Model) -> Job | None:
        jobs = duties.open_jobs(g, self.goals)
        if not jobs:
            self.duties = {}
            return None
        team = [
            model
            for model in who.side.friends
            if model.side.is_player and not model.tactics and not model.hidden
        ]
        fighting = bool(self.quarry(who))
        situation = (g.turn, *jobs, len(team), fighting)
        if situation != self.planned_for:
            self.planned_for = situation
            self.duties = duties.assign(g, jobs, team, fighting, self.goals, self.estimates)
        return self.duties.get(who)

    def work(self, g: Game, who: Model, job: Job) -> None:
        place = (job.place,) if job.place else None
        for _ in range(MOST_ORDERS):
            if job.done or not who.in_play:
                return
            if tasks.do(g, who, job.task, place) is not None:
                reach = tasks.reach(g, job)
                if job.place is None or not self.walk(g, who, job.place, reach):
                    return

    def walk(self, g: Game, who: Model, goal: Thing, reach: float) -> bool:
        """Whether the model got any nearer."""
        if not goal.placed or groups.near(who, reach, (goal,)) or not movement.stride(g, who):
            return False
        route = movement.route_toward(g, who, goal, reach)
        return route.cost > 0.05 and movement.take(g, who, route) is None

    def take_ground(self, g: Game, who: Model) -> None:
        """Places that win or score are worth one move, or every move when there is nobody to fight."""
        spots = [marker for landmark in self.goals.places for marker in g.landmarks[landmark]]
        if goal := groups.nearest(spots, (who,)):
            for _ in range(MOST_ORDERS):
                if (
                    not who.in_play
                    or not self.walk(g, who, goal, 0.0 if goal.is_zone else g.reach)
                    or self.quarry(who)
                ):
                    return

    def fight(self, g: Game, who: Model, may_move: bool) -> bool:
        """Gives one order, and says whether it found one."""
        quarry = self.quarry(who)
        options = [self.option(g, who, action, values, quarry) for action, values in orders.legal(g, who)]
        best = max(options, key=lambda option: option.worth, default=None)
        worth = best.worth if best else 0.0
        if may_move and movement.stride(g, who) and self.improve_position(g, who, best, worth, quarry):
            return True
        return (
            best is not None
            and worth > SMALLEST_WORTH
            and orders.order(g, who, best.action, best.values) is None
        )

    def improve_position(
        self, g: Game, who: Model, best: Option | None, worth: float, quarry: list[Model]
    ) -> bool:
        """Once, before acting: go to a patient or step out of reach. With nothing to do, close in."""
        if who.activated == self.settled.get(who):
            return False
        safe = not any(
            t.obstacle is None or g.states[t.obstacle.index] == ACTIVE for t in self.goals.move_hazards
        )
        if worth > SMALLEST_WORTH:
            self.settled[who] = who.activated
        if safe and (patient := self.patient(g, who, worth, quarry)) and self.walk(g, who, patient, g.reach):
            self.settled[who] = who.activated
            return True
        if worth <= SMALLEST_WORTH:
            target = groups.nearest(quarry, (who,))
            return target is not None and self.walk(g, who, target, g.reach)
        assert best
        if safe and best.target in quarry and best.target and groups.near(who, g.reach, (best.target,)):
            return self.step_back(g, who, best)
        return False

    def patient(self, g: Game, who: Model, worth: float, quarry: list[Model]) -> Model | None:
        cures = [action for action in who.actions if action.body.does("heal") and len(action.candidates) == 1]
        if not cures:
            return None
        around = groups.within(who.side.friends, movement.stride(g, who) + g.reach, (who,))
        hurt = (friend for friend in around if models.wounds(g, friend))
        rated = [
            (self.worth(g, who, cure, (friend,), friend, True), friend) for friend in hurt for cure in cures
        ]
        gain, friend = max(rated, key=lambda pair: pair[0], default=(0.0, None))
        return friend if gain > max(worth, SMALLEST_WORTH) else None

    def step_back(self, g: Game, who: Model, best: Option) -> bool:
        """Only if the same order is better from there, and would still be legal."""
        target = best.target
        assert target
        if self.worth(g, who, best.action, best.values, target, near=False) <= best.worth:
            return False
        route = movement.route_away(g, who, target, target)
        here = who.x, who.y, who.z
        who.stand(route.x, route.y, route.z)
        works = (
            not groups.near(who, g.reach, (target,))
            and orders.refusal(g, who, best.action, best.values) is None
        )
        who.stand(*here)
        return works and movement.take(g, who, route) is None

    def option(
        self, g: Game, who: Model, action: Action, values: tuple[Any, ...], quarry: list[Model]
    ) -> Option:
        target = next((value for value in values if isinstance(value, Model)), None)
        if target is None:
            body = action.body
            useful = body.does(*GAINS) or (bool(quarry) and body.does("damage", "remove", "give"))
            return Option(1.0 if useful and not body.does("lose") else 0.0, action, values, None)
        if target.side.team != who.side.team and target not in quarry:
            return Option(0.0, action, values, target)
        return Option(
            self.worth(g, who, action, values, target, groups.near(who, g.reach, (target,))),
            action,
            values,
            target,
        )

    def worth(
        self, g: Game, who: Model, action: Action, values: tuple[Any, ...], target: Model, near: bool
    ) -> float:
        friendly = target.side.team == who.side.team
        wounds = models.wounds(g, target)
        if friendly and not wounds:
            return 0.0
        outlook = self.estimates.outlook(who, action, values, target, near)
        last = len(outlook.harm) - 1
        if friendly:
            peril = 1 + wounds / (wounds + target.health)
            return (
                HEALING_WORTH * peril * outlook.healing[min(wounds, last)] * (0.5 if wounds == 1 else 1)
                - outlook.backlash
            )
        health = min(target.health, last)
        gain = outlook.harm[health] + KILL_WORTH * outlook.kill[health]
        # A poor attack still beats standing idle while a foe that must die lives on.
        return max(gain - outlook.backlash, 2 * SMALLEST_WORTH + gain / 100) if gain else 0.0
