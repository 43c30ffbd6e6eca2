"""The default bot. It works on the tasks that the script makes matter, and otherwise fights and heals."""

from __future__ import annotations

from collections.abc import Hashable
from math import inf

from ssz_lang.bots import duties, travel
from ssz_lang.bots.estimates import Estimates
from ssz_lang.bots.goals import GAINS, Goals
from ssz_lang.bots.options import Appraiser, Option
from ssz_lang.core import decisions, groups, movement, orders, tasks
from ssz_lang.core.decisions import Decision, Player
from ssz_lang.core.definitions import ALLOWANCE
from ssz_lang.core.game import ACTIVE, Game
from ssz_lang.core.pieces import Job, Marker, Model

MOST_ORDERS = 6


class GreedyBot(Player):
    chooses = True

    def __init__(self, goals: Goals, estimates: Estimates) -> None:
        self.goals = goals
        self.estimates = estimates
        self.duties: dict[Model, Job] = {}
        self.planned_for: Hashable = None

    def decide(self, g: Game, decision: Decision) -> int:
        options = decision.options
        if decision.topic == decisions.ACTIVATE:
            return next((index for index, who in enumerate(options) if who in self.duties), 0)
        if decision.topic == decisions.MENU:
            return max(range(len(options)), key=lambda i: options[i].does(*GAINS) - options[i].does("lose"))
        if decision.topic == decisions.DEPLOY:
            urgent = (j for j in duties.open_jobs(g, self.goals) if duties.deadline(g, self.goals, j) < inf)
            return next((options.index(job.place) for job in urgent if job.place in options), 0)
        return 0

    def command(self, g: Game, who: Model) -> None:
        quarry = self.quarry(g, who)
        job = self.duty(g, who, quarry)
        if quarry or job:
            self.prepare(g, who)
        place = None if job else travel.ground(g, who, self.goals)
        if job:
            self.work(g, who, job)
        elif place:
            travel.walk(g, who, place, 0.0)
        positioned = bool(job or place)
        for _ in range(MOST_ORDERS):
            if not who.in_play:
                return
            appraiser = Appraiser(g, who, [foe for foe in quarry if foe.placed], self.estimates)
            best = appraiser.best(may_end=job is None)
            if place and self.must_hurry(g, who, place, best) and travel.walk(g, who, place, 0.0):
                continue
            if not positioned and movement.stride(g, who):
                positioned = best is not None
                if self.reposition(g, appraiser, best):
                    continue
            if best is None or orders.order(g, who, best.action, best.values) is not None:
                return

    def prepare(self, g: Game, who: Model) -> None:
        """Whatever the model can give itself for free does most good before it moves or rolls."""
        for action in list(who.actions):
            if not action.candidates and action.body.does("give") and not action.body.does("costs"):
                orders.order(g, who, action, ())

    def quarry(self, g: Game, who: Model) -> list[Model]:
        """A foe that does nothing and need not die is best left alone, as is one behind walls."""
        goals = self.goals
        foes = (f for f in who.side.foes if f.stats[ALLOWANCE] or goals.kill_all or f.kind in goals.wanted)
        return [foe for foe in foes if foe.placed and not movement.walled_off(g, who, foe)]

    def duty(self, g: Game, who: Model, quarry: list[Model]) -> Job | None:
        jobs = duties.open_jobs(g, self.goals)
        if not jobs:
            self.duties = {}
            return None
        team = [
            m for m in who.side.friends if m.side.is_player and not orders.has_own_will(m) and not m.hidden
        ]
        situation = (g.turn, *jobs, len(team), bool(quarry))
        stale = who in self.duties and not tasks.is_open(g, self.duties[who], who)
        if situation != self.planned_for or stale:
            self.planned_for = situation
            punch = (
                sum(Appraiser(g, model, quarry, self.estimates).punch() for model in team) if quarry else 0.0
            )
            fight = sum(foe.health for foe in quarry) / max(punch, 0.1)
            self.duties = duties.assign(g, jobs, team, fight, self.goals, self.estimates)
        return self.duties.get(who)

    def work(self, g: Game, who: Model, job: Job) -> None:
        place = (job.place,) if job.place else None
        for _ in range(MOST_ORDERS):
            if job.done or not who.in_play:
                return
            refused = tasks.do(g, who, job.task, place) is not None
            if refused and not (job.place and travel.walk(g, who, job.place, tasks.reach(g, job))):
                return

    def must_hurry(self, g: Game, who: Model, place: Marker, best: Option | None) -> bool:
        """Whether to spend the Action on a second move: with nothing to hit, or if the ground is far."""
        inches = groups.distance(who, (place,))
        return best is None or (inches > travel.HOLDING and not self.goals.kill_all)

    def reposition(self, g: Game, appraiser: Appraiser, best: Option | None) -> bool:
        """Goes to a patient, closes in if there is nothing to do, or steps out of reach before shooting."""
        who, quarry = appraiser.who, appraiser.quarry
        safe = all(t.obstacle and g.states[t.obstacle.index] != ACTIVE for t in self.goals.move_hazards)
        if safe:
            radius = movement.stride(g, who) + g.reach if quarry else inf
            patient = appraiser.patient(best.worth if best else 0.0, radius)
            if patient and travel.walk(g, who, patient, g.reach):
                return True
        if best is None:
            target = groups.nearest(quarry, (who,))
            return target is not None and travel.walk(g, who, target, g.reach)
        return safe and best.target in quarry and self.step_back(g, appraiser, best)

    def step_back(self, g: Game, appraiser: Appraiser, best: Option) -> bool:
        """Only if the same order is better from there, and would still be legal."""
        who, target = appraiser.who, best.target
        if not (target and groups.near_one(who, g.reach, target)):
            return False
        if appraiser.worth(best.action, best.values, target, near=False) <= best.worth:
            return False
        route = movement.route_away(g, who, target, target)
        here = who.x, who.y, who.z
        who.stand(route.x, route.y, route.z)
        clear = not groups.near_one(who, g.reach, target)
        works = clear and orders.refusal(g, who, best.action, best.values) is None
        who.stand(*here)
        return works and movement.take(g, who, route) is None
