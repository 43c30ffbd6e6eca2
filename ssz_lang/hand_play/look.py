"""Tells of a model, a task, a place, or the rules of anything that has a name."""

from __future__ import annotations

from math import inf

from ssz_lang.core import groups, tasks
from ssz_lang.core.definitions import ALLOWANCE, Action, Obstacle, Stat, Task
from ssz_lang.core.describe import describe, position
from ssz_lang.core.entities import Job, Marker, Model, Side
from ssz_lang.core.facts import Change, Direction, Part
from ssz_lang.core.game import ACTIVE, Game
from ssz_lang.hand_play.rulebook import Rulebook, Told, is_known
from ssz_lang.hand_play.standing import counters, extent, health, in_sight, stance
from ssz_lang.play.absent import obstacles_at
from ssz_lang.play.labels import Labels, markers, signs
from ssz_lang.play.order_menu import needs, refusals, unfinished
from ssz_lang.render.english.terms import quoted, spaced
from ssz_lang.render.plain_sheet import aside, indented

MOST_FOUND = 4
DOOR_WORK = [Change(Part.DOORS, way) for way in Direction]


def _applies(g: Game, who: Model, stat: Stat) -> bool:
    """Whether to show a stat. One that only enemies have is left out for a crew member, and the reverse."""
    if stat.index == ALLOWANCE:
        return who.stats[ALLOWANCE] != 1
    given = {trait.sort for trait in g.ruleset.traits for index, _, _ in trait.changes if index == stat.index}
    others = "ally" if who.kind.sort == "enemy" else "enemy"
    return given != {others} or who.stats[stat.index] != stat.default


class Look:
    def __init__(self, g: Game, viewer: Side, letters: Labels, book: Rulebook) -> None:
        self.g, self.viewer, self.letters, self.book = g, viewer, letters, book
        self.models = in_sight(g.models, viewer)
        self.who = g.active if g.active in viewer.friends else next(iter(viewer.models), None)

    def tallies(self) -> list[str]:
        return counters(self.g) + counters(self.g, "side", self.viewer) + self._in_goals()

    def _in_goals(self) -> list[str]:
        """The counters with no title that the goals name, which a player at a table would keep a note of."""
        g, goals, told = self.g, " ".join(self.book.goals()).casefold(), []
        for counter in g.scenario.rules.counters:
            name, value = quoted(spaced(counter.name)), g.values[counter.slot]
            if name.casefold() in goals and not (counter.shown or counter.hidden or counter.per):
                marked = "marked" if value else "not marked"
                told.append(f"{name}: {marked if isinstance(value, bool) else describe(value)}")
        return told

    def at(self, name: str) -> list[str]:
        g, find = self.g, self.letters.find
        signed = [marker for marker, sign in signs(g).items() if sign == name]
        found = signed or find(name, [*self.models, *markers(g), *self._known()])
        models = [one for one in found if isinstance(one, Model)]
        places = [one for one in found if isinstance(one, Marker)]
        jobs = [job for job in unfinished(g) if job.task in found or job.place in (*places, *models)]
        things: list[Told] = [one for one in found if not isinstance(one, (Model, Marker))]
        things += [job.task for job in jobs]
        pieces: list[Marker | Model] = [*places, *models]
        things += [one for there in pieces for one in self._obstacles_at(there)]
        if any(marker.state for marker in places):
            things += [one for one in self._known() if isinstance(one, Action) and one.body.does(*DOOR_WORK)]
        kinds = {effect.trait for who in models for effect in who.effects}
        things = [
            one
            for one in dict.fromkeys(things)
            if one not in kinds and not (isinstance(one, (Task, Action)) and one.obstacle in things)
        ][:MOST_FOUND]
        lines = self._profiles(models)
        lines += [self._place(marker).strip() for marker in places]
        lines += self.book.about(things) if things else []
        lines += [text for one in things for text in self._standing(one)] + [self.job(job) for job in jobs]
        kept = counters(g) + counters(g, "side", self.viewer)
        lines += [one for one in kept if name[1:] and f" {name}" in f" {one.partition(':')[0].casefold()}"]
        lines = lines or self.book.entry(name)
        return lines or [f"Nothing that you know of is called `{name}`. `look` alone lists what there is."]

    def _known(self) -> list[Told]:
        g = self.g
        rules = g.scenario.rules
        deeds: list[Task | Action] = [
            *tasks.in_force(g),
            *rules.actions,
            *(one for who in self.models for one in who.actions),
        ]
        traits = [effect.trait for who in self.models for effect in who.effects[1:]]
        known: list[Told] = [
            *(one for one in rules.obstacles if self._is_open(one)),
            *(one for one in deeds if self._is_open(one.obstacle)),
            *(trait for trait in traits if trait.sort != "every"),
        ]
        return list(dict.fromkeys(known))

    def _is_open(self, obstacle: Obstacle | None) -> bool:
        """One that only a sealed entry starts is as sealed as the entry."""
        if obstacle is None or self.g.states[obstacle.index] == ACTIVE:
            return True
        return is_known(self.g, obstacle) and (obstacle.sealed or self.book.is_printed(obstacle))

    def _obstacles_at(self, thing: Marker | Model) -> list[Obstacle]:
        return [one for one in obstacles_at(self.g, thing) if self.g.states[one.index] == ACTIVE]

    def _standing(self, thing: Told) -> list[str]:
        g = self.g
        if isinstance(thing, Obstacle):
            return [f"{thing.title} is {'' if g.states[thing.index] == ACTIVE else 'not '}in force now."]
        if isinstance(thing, Action) and g.active is not None and g.active is self.who:
            why = refusals(g, g.active, self.letters, [thing])
            return why or [f"{thing.title} is open to {self.letters.named(g.active)} now."]
        return []

    def job(self, job: Job) -> str:
        g, who = self.g, self.who
        name = self.letters.named(job)
        if isinstance(job.place, Marker):
            name += f" {position(job.place)}"
        if who is None:
            return name
        is_open = tasks.is_open(g, job, who)
        return f"{name}: needs {needs(g, job, who)}" if is_open else f"{name}: not open to {who.title} now"

    def _place(self, marker: Marker) -> str:
        g = self.g
        notes = [marker.state] if marker.state else []
        notes += [f"height {one.height:g}" for one in marker.pieces()[:1] if 0 < one.height < inf]
        notes += [f"carrying {describe(marker.cargo)}"] if marker.cargo else []
        notes += [f"for {side.title}" for side in g.crews if side.start is marker and len(g.crews) > 1]
        kept = counters(g, "zone" if marker.is_zone else "marker", marker)
        return f"{marker.title}: {', '.join([extent(marker), *notes])}{aside(kept)}"

    def _profiles(self, models: list[Model]) -> list[str]:
        """Models that have the same rules are listed together, above one telling of them."""
        alike: dict[tuple[str, ...], list[Model]] = {}
        for who in models:
            alike.setdefault(tuple(self.rules_of(who)), []).append(who)
        return [
            line
            for rules, some in alike.items()
            for line in (*(text for who in some for text in self._state_of(who)), *indented(rules))
        ]

    def figures(self, who: Model) -> list[tuple[str, str]]:
        """Each stat's title and value."""
        g = self.g
        return [
            (stat.title, health(g, who) if stat.index == g.ruleset.health else str(who.stats[stat.index]))
            for stat in g.ruleset.stats
            if _applies(g, who, stat)
        ]

    def _state_of(self, who: Model) -> list[str]:
        g, figures = self.g, map(" ".join, self.figures(who))
        where = f", at {position(who)}" if who.placed else ""
        if g.active and g.active is not who and (inches := groups.distance(g.active, (who,))) < inf:
            where += f', {inches:.1f}" from {g.active.title}'
        if who.carrier:
            where += f", {'inside' if who.is_inside else 'carried by'} {who.carrier.title}"
        where += f", carrying {describe(who.cargo)}" if who.cargo else ""
        kept = counters(g, "model", who)
        if who.side.is_player:
            kept += counters(g, "side", who.side) + counters(g)
        body = [", ".join(figures), *([", ".join(kept)] if kept else [])]
        side = who.side.title + stance(g, who.side, self.viewer)
        return [f"{self.letters.named(who)}, of {side}{where}", *indented(body)]

    def rules_of(self, who: Model) -> list[str]:
        book, keywords = self.book, ", ".join(self.book.keywords(who.kind))
        body = [keywords] * bool(keywords) + book.effects(who.kind)
        for effect in (one for one in who.effects[1:] if one.trait.sort != "every"):
            trait, name = effect.trait, effect.title
            name += f" {effect.bonus:+}" if effect in who.weapons else ""
            name += f', range {trait.range:g}"' if trait.range < inf else ""
            name += aside(book.keywords(trait) + counters(self.g, "item", effect))
            told = [] if trait.sort == "crew" else book.effects(trait)
            body += [f"{name}: {told[0]}", *indented(told[1:])] if told else [name]
        return body
