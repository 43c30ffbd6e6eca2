"""Obstacles and their tasks: what is open to whom, and what an attempt achieves."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import TYPE_CHECKING

from ssz_lang.core import decisions, events, groups, orders, rolls
from ssz_lang.core.board.shapes import HAIR
from ssz_lang.core.definitions import EXTENDED, TASK, Obstacle, Stat, Task
from ssz_lang.core.entities import Effect, Job, Model, Side, Thing
from ssz_lang.core.game import ACTIVE, CLEARED
from ssz_lang.core.readings import Verdict

if TYPE_CHECKING:
    from ssz_lang.core.game import Game


def start(g: Game, obstacle: Obstacle) -> None:
    if g.log is not None and g.states[obstacle.index] != ACTIVE:
        g.note(f"{obstacle.title} is now active.")
    g.states[obstacle.index] = ACTIVE


def clear(g: Game, obstacle: Obstacle) -> None:
    if g.log is not None and g.states[obstacle.index] != CLEARED:
        g.note(f"{obstacle.title} is cleared.")
    g.states[obstacle.index] = CLEARED


def reveal(g: Game, entry: Obstacle, actor: Model | None) -> None:
    g.states[entry.index] = ACTIVE
    g.revealed.append(entry)
    if g.log is not None:
        g.note(f"{entry.title}\n{entry.story}", "story")
    for code in entry.on_reveal:
        events.run_rule(g, code, actor, None)


def jobs_of(g: Game, task: Task) -> list[Job]:
    """One job for each place that the task is at now."""
    found = []
    for effect in _holders(g, task) if task.carried else (None,):
        for place in task.places.run(g, effect and effect.owner, effect) if task.places else (None,):
            job = g.jobs.get((task, effect, place))
            if job is None:
                job = g.jobs[task, effect, place] = Job(task, effect, place)
            found.append(job)
    return found


def _holders(g: Game, task: Task) -> Sequence[Effect | None]:
    return [effect for carried, effect in g.carried_tasks if carried is task]


def is_done(g: Game, task: Task) -> bool:
    if task.places and not task.carried and task not in g.finished:
        return not task.places.run(g, None, None)  # Endings ask this all the time.
    for job in jobs_of(g, task):
        if not job.done:
            return False
    return True


def unfinished(g: Game, task: Task) -> list[Thing]:
    return [_where(g, job) for job in jobs_of(g, task) if not job.done]


def _where(g: Game, job: Job) -> Thing:
    return job.place or (job.effect.owner if job.effect else g.table)


def _pool(g: Game, side: Side) -> int:
    """Whose progress a side adds to. Crews work together in a Challenge, and never in a skirmish."""
    return g.sides.index(side) if g.scenario.kind == "skirmish" else side.team


def reset(g: Game, task: Task, places: Sequence[Thing] | None, side: Side | None = None) -> None:
    for job in jobs_of(g, task):
        if places is not None and _where(g, job) not in places:
            continue
        if side:
            job.progress.pop(_pool(g, side), None)
        else:
            job.progress, job.done, job.barred = {}, False, False


def in_force(g: Game) -> list[Task]:
    return list(dict.fromkeys((*g.scenario.rules.tasks, *(task for task, _ in g.carried_tasks))))


def is_active(g: Game, task: Task) -> bool:
    return is_in_force(g, task.obstacle)


def is_in_force(g: Game, obstacle: Obstacle | None) -> bool:
    """Whether the rules of an obstacle, or those outside any, apply now."""
    return obstacle is None or g.states[obstacle.index] == ACTIVE


def is_open(g: Game, job: Job, who: Model) -> bool:
    """Whether a model may try a job once it is near enough. Without a place, a trait's is its holder's."""
    if (
        job.done
        or job.barred
        or not (job.place.placed if job.place else not job.effect or job.effect.owner is who)
    ):
        return False
    condition = job.task.condition
    return condition is None or bool(condition.run(g, who, job.effect, _where(g, job)))


def reach(g: Game, job: Job) -> float:
    return job.task.reach.run(g, None, job.effect) if job.task.reach else g.reach


def distance(g: Game, job: Job, who: Model) -> float:
    """Endless through a wall, so that no reach is long enough."""
    if job.place is None:
        return 0.0
    return groups.distance(who, (job.place,)) if groups.has_clear_line(g, who, job.place) else inf


def jobs_in_reach(g: Game, who: Model) -> list[Job]:
    action = g.ruleset.do
    jobs = (job for task in in_force(g) if is_active(g, task) for job in jobs_of(g, task))
    return [
        job
        for job in jobs
        if action and is_open(g, job, who) and orders.refusal(g, who, action, (job,)) is None
    ]


def progress_of(g: Game, job: Job, side: Side) -> int:
    return job.progress.get(_pool(g, side), 0)


def needs(g: Game, job: Job, who: Model) -> tuple[int, int]:
    """The successes that the model's team still lacks, and the Target Number or 0."""
    task, here = job.task, _where(g, job)
    assert task.need
    need = task.need.run(g, who, job.effect, here) - progress_of(g, job, who.side)
    return max(1, need), task.target.run(g, who, job.effect, here) if task.target else 0


def roll_tags(task: Task) -> int:
    return TASK if task.single_roll else TASK | EXTENDED


def do(g: Game, who: Model, task: Task, places: Sequence[Thing] | None) -> str | None:
    if not who.side.is_player:
        return "only crew members do tasks"
    if task.obstacle and not is_active(g, task):
        return f"{task.obstacle.title} is not active"
    job, least = None, inf
    for candidate in jobs_of(g, task):
        if (places is None or candidate.place in places) and is_open(g, candidate, who):
            inches = distance(g, candidate, who)
            if job is None or inches < least - HAIR:
                job, least = candidate, inches
    if job is None or g.ruleset.do is None:
        return f'"{task.title}" is finished, or not open to it'
    return orders.order(g, who, g.ruleset.do, (job,))


def add_progress(g: Game, job: Job, side: Side, successes: int) -> None:
    team = _pool(g, side)
    job.progress[team] = job.progress.get(team, 0) + successes


def attempt(g: Game, who: Model, job: Job, stat: Stat | None = None) -> None:
    task, team = job.task, _pool(g, who.side)
    if stat is None and len(task.stats) > 1:
        best_first = sorted(task.stats, key=lambda stat: -who.stats[stat.index])
        stat = decisions.pick(g, who.side, best_first, "Test which stat?")
    need, target = needs(g, job, who)
    if task.stats:
        verdict = rolls.test(g, who, task, stat or task.stats[0], need, target, roll_tags(task))
    else:
        verdict = Verdict(need == 1, 1, need - 1, False, False)
        if g.log is not None:
            g.note(
                f"{task.title}: {who.title} {f'works on it; {need - 1} to go' if need > 1 else 'does it'}."
            )
    g.begun.add(task)
    if verdict.passed:
        job.done = True
        g.finished.add(task)
    elif task.single_roll:
        job.barred = not task.repeatable
    else:
        add_progress(g, job, who.side, verdict.successes)
    for code in task.on_success if verdict.passed else task.on_failure:
        events.run_rule(g, code, who, job.effect, (_where(g, job), verdict))
    if verdict.passed and task.repeatable:
        job.done = False
        job.progress.pop(team, None)
