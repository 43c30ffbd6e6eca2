"""A crew as a form. What there is to choose comes from the ruleset, which alone says what is legal."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any, TypeVar

from attrs import evolve

from ssz_lang.analysis.program import Program
from ssz_lang.campaign import rosters
from ssz_lang.content.crews import catalogue, random_names
from ssz_lang.content.crews.catalogue import GEAR, KINDS, Unknown
from ssz_lang.content.crews.file import Leader, Person, Roster
from ssz_lang.core import limits
from ssz_lang.core.definitions import BY_CREW, BY_MEMBER, Definition, Sort, Stat, Trait
from ssz_lang.diagnostics import UsageError
from ssz_lang.render.english.terms import capital
from ssz_lang.workbench.service import Json

Part = TypeVar("Part", Roster, Person)


def _id(text: str | None, known: Sequence[Definition]) -> str:
    """A file may give a title in its place."""
    with suppress(Unknown):
        return catalogue.named(text or "", "", known).name
    return text or ""


def _listed(traits: Sequence[Trait]) -> list[Json]:
    return [{"id": one.name, "title": one.title, "text": one.help} for one in traits]


class CrewForm:
    def __init__(self, program: Program) -> None:
        self.program, self.offer = program, catalogue.crew_options(program)
        self.lists = {
            "gear": catalogue.options(program, *GEAR),
            "abilities": catalogue.options(program, *catalogue.ability_sorts(program)),
        }

    def _sorts(self, part: Roster | Person) -> list[Sort]:
        """A leader has one of its own trait's sort already."""
        rank = self.offer.leader if isinstance(part, Leader) else None
        sorts = catalogue.chosen_by(self.program, BY_CREW if isinstance(part, Roster) else BY_MEMBER)
        return [one for one in sorts if not (rank and rank.sort == one.name)]

    def _choices(self, part: Roster | Person) -> list[Json]:
        return [
            {"key": sort.name, "title": capital(sort.title), "optional": sort.optional}
            | {"value": _id(part.choices.get(sort.name), traits), "options": _listed(traits)}
            for sort in self._sorts(part)
            if (traits := catalogue.options(self.program, sort.name))
        ]

    def _stats(self, roster: Roster, who: Person) -> list[Stat]:
        """Those that it may put points in."""
        points, kind = self.offer.points, self._kind(who)
        if roster.veteran or not points:
            return [one for one in self.program.ruleset.stats if one.name in who.points]
        own = [_id(text, catalogue.options(self.program, sort)) for sort, text in who.choices.items()]
        held = [one for one in self.program.ruleset.traits if one.name in own or one is kind]
        held += [self.offer.leader] if self.offer.leader and isinstance(who, Leader) else []
        return points.stats if who.points or points.are_spent_by(held) else []

    def _kind(self, who: Person) -> Trait | None:
        kinds = catalogue.options(self.program, *KINDS)
        return next((one for one in kinds if one.name == _id(who.kind, kinds)), None)

    def _person(self, roster: Roster, who: Person) -> Json:
        choices, picks = self._choices(who), self.offer.picks
        if not self.program.ruleset.sizes:
            kinds = {"value": _id(who.kind, self.offer.kinds), "options": _listed(self.offer.kinds)}
            choices.insert(0, {"key": "kind", "title": "Kind", "optional": False} | kinds)
        stats = self.program.ruleset.stats
        spent = {_id(name, stats): count for name, count in who.points.items()}
        return {
            "name": who.name,
            "rank": self.offer.leader.title if self.offer.leader and isinstance(who, Leader) else "",
            "choices": choices,
            "points": [
                {"key": one.name, "title": one.title, "value": spent.get(one.name, 0)}
                for one in self._stats(roster, who)
            ],
            "lists": [
                {"key": key, "title": capital(key), "options": _listed(offered)}
                | {"value": [_id(text, known) for text in getattr(who, key)]}
                for key, known in self.lists.items()
                for offered in [[one for one in known if one.sort in picks or roster.veteran]]
                if offered or getattr(who, key)
            ],
        }

    def shown(self, roster: Roster) -> Json:
        sizes = catalogue.sizes(self.program)
        is_sized = bool(self.program.ruleset.sizes)
        return {
            "name": roster.name,
            "ruleset": self.program.ruleset.name,
            "choices": self._choices(roster),
            "sizes": sizes if is_sized and not roster.veteran else [],
            "size": roster.size,
            "can_add": not is_sized and len(roster.members) < max(sizes),
            "can_remove": not is_sized and len(roster.everyone) > 1,
            "people": [self._person(roster, who) for who in roster.everyone],
        }

    def changed(self, roster: Roster, person: int | None, key: str, value: Any) -> Roster:
        """`person` counts `everyone` from 0, and is None for a change to the whole crew."""
        if person is None:
            if key == "add":
                return self._resized(roster, len(roster.members) + 1)
            if key == "size":
                return evolve(self._resized(roster, value), size=value)
            return self._with(roster, key, value)
        people = roster.everyone
        if key == "remove":
            del people[person]
        elif key == "points":
            people[person] = evolve(people[person], points={stat: n for stat, n in value.items() if n})
        elif key in ("kind", *self.lists):
            people[person] = evolve(people[person], **{key: value})
        else:
            people[person] = self._with(people[person], key, value)
        return rosters.with_people(roster, people)

    def _with(self, part: Part, key: str, value: str) -> Part:
        if key == "name":
            return evolve(part, name=value)
        if key not in (sort.name for sort in self._sorts(part)):
            raise UsageError(f"there is no {key} to choose")
        return evolve(part, choices=part.choices | {key: value or None})

    def _resized(self, roster: Roster, size: int) -> Roster:
        """A newcomer starts as the last member did, with no gear. The last are the first to leave."""
        members = roster.members[:size]
        like = members[-1] if members else Person("", kind=next((one.name for one in self.offer.kinds), None))
        for name in random_names.for_members(
            Random(len(members)), min(size, limits.CREW_ENTRIES) - len(members)
        ):
            taken = [who.name for who in (*roster.everyone, *members)]
            members.append(evolve(like, name=rosters.unused_name(name, taken), gear=[], counters={}))
        return evolve(roster, members=members)
