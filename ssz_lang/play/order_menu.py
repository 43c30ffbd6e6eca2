"""The numbered orders that are open to the active model."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from itertools import zip_longest
from math import inf
from typing import Any, NamedTuple

from ssz_lang.bots.rules_in_play import RulesInPlay
from ssz_lang.core import groups, movement, orders, tasks
from ssz_lang.core.board.shapes import HAIR
from ssz_lang.core.definitions import Action
from ssz_lang.core.describe import position
from ssz_lang.core.entities import Effect, Job, Marker, Model, Thing
from ssz_lang.core.game import Game
from ssz_lang.diagnostics import counted, listing
from ssz_lang.play import order_odds
from ssz_lang.play.labels import Labels, markers

CANNOT_GET_NEARER = "it can get no nearer"
GROUND = ("terrain", "pit", "wall")


class Offer(NamedTuple):
    """`text` is worked out only if it is shown. `take` gives the reason if the order is refused.

    It is an `action` with its `values`, a move toward a `goal`, or an action whose values must be asked for.
    """

    text: Callable[[], str]
    take: Callable[[], str | None]
    words: str
    action: Action | None = None
    values: tuple[Any, ...] | None = None
    goal: Thing | None = None


def reach_of(g: Game, who: Model, goal: Thing) -> float:
    """How near is near enough: for a task there, else touching a zone or a point, else the game's reach."""
    there = (job for job in unfinished(g) if job.place is goal and tasks.is_open(g, job, who))
    touch = type(goal) is Thing or (isinstance(goal, Marker) and goal.is_zone)
    usual = 0.0 if touch else g.reach
    return min([usual, *(tasks.reach(g, job) for job in there)])


def approach(g: Game, who: Model, goal: Thing, contact: bool = False) -> str | None:
    if not movement.stride(g, who):
        return movement.NO_MOVE
    route = movement.route_toward(g, who, goal, reach_of(g, who, goal), contact)
    if route.cost <= HAIR:
        return "it is there already" if route.arrived else CANNOT_GET_NEARER
    return movement.take(g, who, route)


class Menu:
    def __init__(self, g: Game, who: Model, letters: Labels, rules: RulesInPlay) -> None:
        self.g, self.who, self.letters, self.rules = g, who, letters, rules

    def offers(self, room: int) -> list[Offer]:
        """The first `room` of them hold some of each sort, and stay together by sort."""
        sorts = [self._tasks(), *self._actions(), *self._moves()]
        dealt = [offer for round_ in zip_longest(*sorts) for offer in round_ if offer]
        first = set(dealt[:room])
        ordered = [offer for sort in sorts for offer in sort]
        return sorted(ordered, key=lambda offer: offer not in first) + self._other_places()

    def _order(self, words: str, action: Action, values: tuple[Any, ...]) -> Offer:
        def text() -> str:
            odds = order_odds.told(self.g, self.who, action, values)
            return f"{words}: {odds}" if odds else words

        return Offer(
            cache(text), partial(orders.order, self.g, self.who, action, values), words, action, values
        )

    def _tasks(self) -> list[Offer]:
        g, who, do = self.g, self.who, self.g.ruleset.do
        return [
            self._order(f"{self.letters.named(job)} [{needs(g, job, who)}]", do, (job,))
            for job in tasks.jobs_in_reach(g, who)
            if do
        ]

    def _actions(self) -> list[list[Offer]]:
        g, who = self.g, self.who
        sorts: dict[Action, list[Offer]] = {}
        for action, values in sorted(orders.legal(g, who), key=lambda order: self._rank(order[1])):
            if not order_odds.is_idle_cure(g, who, action, values, self.rules):
                words = in_words(self.letters, action, values)
                sorts.setdefault(action, []).append(self._order(words, action, values))
        for action in (*g.scenario.rules.actions, *who.actions):
            if None in action.candidates and orders.unavailable(g, who, action) is None:
                how = f"type `{action.name}` and then where or what"
                sorts[action] = [
                    Offer(partial(str, f"{action.title}: {how}"), partial(str, how), action.title, action)
                ]
        return list(sorts.values())

    def _rank(self, values: tuple[Any, ...]) -> tuple[int, float]:
        """Each target with the best weapon, the nearest first, before any with the next best."""
        bonus = sum(value.bonus for value in values if isinstance(value, Effect))
        return -bonus, groups.distance(self.who, [value for value in values if isinstance(value, Thing)])

    def _moves(self) -> list[list[Offer]]:
        g, who = self.g, self.who
        jobs = [job for job in unfinished(g) if job.place and tasks.is_open(g, job, who)]
        places = [marker for marker in markers(g) if marker.landmark in self.rules.goals]
        self.wanted: dict[Thing, Job | None] = dict.fromkeys(places)
        self.wanted |= {job.place: job for job in reversed(jobs) if job.place}
        return [
            self._toward(self.wanted),
            self._toward(foe for foe in who.side.foes if foe not in self.wanted),
        ]

    def _other_places(self) -> list[Offer]:
        g, who = self.g, self.who
        others = (one for one in g.models if one not in who.side.foes and one not in self.wanted)
        places = (m for m in markers(g) if m not in self.wanted and m.landmark.sort not in GROUND)
        return self._toward(places) + self._toward(one for one in others if one.side.team != who.side.team)

    def _toward(self, things: Iterable[Thing]) -> list[Offer]:
        g, who = self.g, self.who
        if not (g.ruleset.move and movement.stride(g, who)):
            return []
        far = (
            one for one in things if one.placed and not groups.reaches_one(g, who, reach_of(g, who, one), one)
        )
        return [
            Offer(
                cache(partial(self._trip, goal)), partial(approach, g, who, goal), self._way(goal), goal=goal
            )
            for goal in sorted(far, key=lambda goal: groups.distance(who, (goal,)))
        ]

    def _way(self, goal: Thing) -> str:
        name = self.letters.named(goal) if isinstance(goal, Model) else f"{goal.title} {position(goal)}"
        return f"Move toward {name}"

    def _trip(self, goal: Thing) -> str:
        g, who = self.g, self.who
        route = movement.route_toward(g, who, goal, reach_of(g, who, goal))
        facts = [f'{groups.distance(who, (goal,)):.1f}" off']
        notes = {
            "arrives": route.arrived,
            "climbs": route.climbs,
            "jumps": bool(route.jumps),
            "blocked": route.cost <= HAIR,
        }
        facts += [note for note, holds in notes.items() if holds]
        job = self.wanted.get(goal)
        return f"{self._way(goal)}: {', '.join(facts)}" + (f" [{job.title}]" if job else "")


def in_words(letters: Labels, action: Action, values: tuple[Any, ...]) -> str:
    def named(value: object) -> str:
        if isinstance(value, Effect):
            reach = value.trait.range
            return f"with {value.title}" + (f' ({reach:g}")' if reach < inf else "")
        if isinstance(value, Marker) and value.placed and value.carrier is None:
            return f"{value.title} {position(value)}"
        return letters.named(value)

    is_plain = " " not in action.title or not values or isinstance(values[0], Effect)
    return " ".join([action.title + ("" if is_plain else ":"), *map(named, values)])


def _ways(g: Game, who: Model, action: Action) -> list[tuple[Any, ...]]:
    """All that an action could be aimed at, legal or not, but for what cannot be seen."""
    found = orders.completions(g, who, action, who.actions.get(action), ())
    return [values for values in found if not any(isinstance(one, Model) and one.hidden for one in values)]


def _own_actions(g: Game, who: Model) -> list[Action]:
    shared = (one for one in g.scenario.rules.actions if tasks.is_in_force(g, one.obstacle))
    return [one for one in (*shared, *who.actions) if one not in (g.ruleset.move, g.ruleset.do)]


def refusals(g: Game, who: Model, letters: Labels, actions: Sequence[Action] = ()) -> list[str]:
    """Why each action that a model has cannot be taken now."""
    told = []
    for action in actions or _own_actions(g, who):
        reasons: list[str | None] = [orders.unavailable(g, who, action)]
        if reasons == [None] and None not in action.candidates:
            reasons = [orders.refusal(g, who, action, values) for values in _ways(g, who, action)]
        if None not in reasons:
            why = "; or ".join(dict.fromkeys(filter(None, reasons))) or "it has no target from here"
            told.append(f"{action.title} is not open to {letters.named(who)}: {why.rstrip('.')}.")
    return told


def prohibitions(g: Game, who: Model, letters: Labels) -> list[str]:
    """What a `forbid` is keeping off the menu, and its reason."""
    ways = [
        (action.title, action, values)
        for action in _own_actions(g, who)
        if action.name in g.bans and orders.unavailable(g, who, action) is None
        for values in _ways(g, who, action)
    ]
    if do := g.ruleset.do:
        ways += [(job.title, do, (job,)) for job in unfinished(g) if tasks.is_open(g, job, who)]
    aims: dict[tuple[str, str], dict[str, None]] = {}
    for title, action, values in ways if g.bans else ():
        reason = orders.forbidden(g, who, action, values)
        if reason and reason == orders.refusal(g, who, action, values):
            named = {letters.short(one): None for one in values[:1] if isinstance(one, (Model, Marker))}
            aims.setdefault((title, reason.rstrip(".")), {}).update(named)
    return [
        f"{title}{f' ({listing(named)})' if named else ''} is forbidden: {reason}."
        for (title, reason), named in aims.items()
    ]


def unfinished(g: Game) -> list[Job]:
    active = (task for task in tasks.in_force(g) if tasks.is_active(g, task))
    jobs = (job for task in active for job in tasks.jobs_of(g, task))
    return [job for job in jobs if not (job.done or job.barred) and (job.place is None or job.place.placed)]


def needs(g: Game, job: Job, who: Model) -> str:
    need, target = tasks.needs(g, job, who)
    if not job.task.stats:
        return f"{counted(need, 'Action')}, with no roll"
    stats = listing((stat.title for stat in job.task.stats), "or")
    return f"{stats} {need}" + (f" ({target}+)" if target else "")
