"""Makes a legal crew at random. It knows no rule: it proposes, and keeps what the ruleset does not refuse."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from random import Random
from typing import TypeVar

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq

from ssz_lang.analysis.program import Program
from ssz_lang.content.crews import catalogue, random_names
from ssz_lang.content.crews.file import Leader, Person, Roster
from ssz_lang.content.crews.legality import CrewJudge
from ssz_lang.content.library import DEFAULT_RULESET
from ssz_lang.content.strict_yaml import as_plain, whole_number
from ssz_lang.core import limits
from ssz_lang.core.definitions import BY_CREW, BY_MEMBER, Crew, Member, Trait
from ssz_lang.diagnostics import UsageError, did_you_mean, listing

T = TypeVar("T")
P = TypeVar("P", bound=Person)
ADVICE = "crew_advice"  # The param with which a ruleset also refuses what is legal but pointless.
SIZE, KIND = "size", "kind"
FRESH_STARTS = 12
MOST_CHANGES = 5_000
MOST_CAREERS = 500


class Generator:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.offer = catalogue.crew_options(program)
        advice = program.ruleset.params.get(ADVICE)
        self.crew_judge = CrewJudge(program, {advice.slot: True} if advice else {})

    def crew(self, seed: int, choices: Mapping[str, str | int], name: str | None = None) -> Crew:
        """`choices` go by sort, `size` and `kind`. Whatever they leave out is picked at random."""
        size, fixed = self._fixed(choices)
        if name is not None and not (name.strip() and name.isprintable()):
            raise UsageError("a crew's name must be one line of text")
        if not (self.program.ruleset.sizes or self.offer.kinds or KIND in fixed):
            hint = "declare an `ally` in it, or sizes with `crew of`"
            raise UsageError(f"the ruleset {self.program.ruleset.name} has nobody for a crew; {hint}")
        random, refused, reason = Random(f"crew {seed}"), set(), ""
        for _ in range(FRESH_STARTS):
            shared, count = self._shared(random, fixed), self._size(random, size)
            if not (count or self.offer.leader):
                raise UsageError("a crew of 0 with no leader has nobody in it")
            if (count, *shared) in refused:
                continue
            any_name = random_names.for_crew(random)
            draft = _Draft(self, Crew(name or any_name, []), random)
            if draft.recruit(count, shared, fixed):
                draft.spend_spare_points()
                draft.equip()
                return draft.crew
            refused.add((count, *shared))
            reason = self.crew_judge.objections(draft.crew)[0][0]
        if not (self.program.ruleset.crew or self.program.ruleset.sizes):
            reason += "; a `crew:` block in the ruleset can say what there is to choose"
        raise UsageError(f"no legal crew was found for these options: {reason}")

    def _fixed(self, choices: Mapping[str, str | int]) -> tuple[int | None, dict[str, Trait]]:
        """The size that was asked for, and the traits."""
        program, size, fixed = self.program, None, {}
        known = choosable(program)
        for key, value in choices.items():
            if key not in known:
                hint = did_you_mean(key, known) or f"it chooses {listing(known)}"
                raise UsageError(f"a crew for {program.ruleset.name} has no {key} to choose; {hint}")
            if key == SIZE:
                size = whole_number(value)
                if size is None:
                    raise UsageError(f"a crew's size is a whole number, not {value}")
                catalogue.require_size(program, size, catalogue.sizes(program))
            else:
                noun = key if key == KIND else program.ruleset.sorts[key].noun
                fixed[key] = catalogue.named(str(value), noun, known[key])
        return size, fixed

    def _shared(self, random: Random, fixed: Mapping[str, Trait]) -> list[Trait]:
        """Each is drawn even if it is fixed, so that naming it changes nothing else."""
        required = catalogue.required(self.program, BY_CREW)
        chosen = {one.name: random.choice(catalogue.options(self.program, one.name)) for one in required}
        chosen.update(fixed)
        return [chosen[one.name] for one in catalogue.chosen_by(self.program, BY_CREW) if one.name in chosen]

    def _size(self, random: Random, size: int | None) -> int:
        drawn = random.choice(catalogue.sizes(self.program))
        return (self.offer.usual_members or drawn) if size is None else size


def choosable(program: Program) -> dict[str, list[Trait]]:
    """The keys that can be fixed for a new crew, with the traits on offer for each. `size` has none."""
    sorts = (sort.name for sort in program.ruleset.sorts.values() if sort.chosen_by)
    known = {name: traits for name in sorts if (traits := catalogue.options(program, name))}
    if not program.ruleset.sizes:
        known[KIND] = catalogue.crew_options(program).kinds
    return known | {SIZE: []}


class _Draft:
    """A crew in the making. Once it has its members, every step leaves it legal.

    A career is the traits that a member starts with: its kind, one of each sort, and its abilities.
    """

    def __init__(self, generator: Generator, crew: Crew, random: Random) -> None:
        self.crew_judge, self.program, self.offer = generator.crew_judge, generator.program, generator.offer
        self.crew, self.random = crew, random
        self.has_muster = "muster" in self.program.ruleset.hooks

    def _objections(self) -> int:
        return len(self.crew_judge.objections(self.crew))

    def _shuffled(self, items: Sequence[T]) -> list[T]:
        return self.random.sample(items, len(items))

    def _careers(
        self, size: int, shared: list[Trait], fixed: Mapping[str, Trait], rank: Trait | None
    ) -> list[list[Trait]]:
        sizes, required = self.program.ruleset.sizes, catalogue.required(self.program, BY_MEMBER)
        axes = [[sizes[size]] if sizes else [fixed[KIND]] if KIND in fixed else self.offer.kinds]
        if rank:
            axes.append([rank])
        for sort in catalogue.chosen_by(self.program, BY_MEMBER):
            if rank and sort.name == rank.sort:
                continue
            if sort.name in fixed:
                axes.append([fixed[sort.name]])
            elif sort in required:
                axes.append(catalogue.options(self.program, sort.name))
        if prod(map(len, axes)) > MOST_CAREERS:
            return [[*map(self.random.choice, axes), *shared] for _ in range(MOST_CAREERS)]
        return [[*career, *shared] for career in product(*axes)]

    def _with_abilities(self, traits: list[Trait]) -> list[Trait]:
        """Asks for every ability at once, and keeps those that are not refused."""
        if "ability" not in self.offer.picks:
            return traits
        abilities = self._shuffled(catalogue.options(self.program, "ability"))
        if not self.has_muster:
            return traits + abilities[:1]
        g = self.crew_judge.line_up(
            Crew(self.crew.name, [*self.crew.members, Member("", traits + abilities)])
        )
        refused = [culprit for _, culprit in self.crew_judge.run_muster(g)]
        kept = [item.trait for item in g.crew[-1].effects if not item.parent and item not in refused]
        return traits + [ability for ability in abilities if ability in kept]

    def _member(self, name: str, careers: list[list[Trait]]) -> Member:
        """One with any of the careers, and with its points spent if there is a set number of them."""
        career = self.random.choice(careers) if len(careers) > 1 else careers[0]
        member, points = Member(name, [*career]), self.offer.points
        if points and points.count and self._spends(member):
            for stat in self.random.choices(points.stats, k=points.count):
                member.points[stat.index] = member.points.get(stat.index, 0) + 1
        return member

    def _spends(self, member: Member) -> bool:
        return self.offer.points is not None and self.offer.points.are_spent_by(member.traits)

    def recruit(self, size: int, shared: list[Trait], fixed: Mapping[str, Trait]) -> bool:
        """Replaces one member at a time, keeping changes that draw no more objections. True once legal."""
        members, rank = self.crew.members, self.offer.leader
        names = random_names.for_members(self.random, size + 1 if rank else size)
        careers: list[list[list[Trait]]] = []  # For each seat.
        if rank:
            careers.append(self._careers(size, shared, fixed, rank))
            members.append(self._member(names[0], careers[0]))
        careers += [list(map(self._with_abilities, self._careers(size, shared, fixed, None)))] * size
        members += [self._member(names[seat], careers[seat]) for seat in range(len(members), len(names))]
        has_points = bool(self.offer.points and self.offer.points.count)
        seats = [seat for seat, some in enumerate(careers) if has_points or len(some) > 1]
        best = self._objections()
        for _ in range(MOST_CHANGES):
            if not (best and seats):
                break
            seat = self.random.choice(seats)
            before, members[seat] = members[seat], self._member(names[seat], careers[seat])
            if (now := self._objections()) <= best:
                best = now
            else:
                members[seat] = before
        return not best

    def spend_spare_points(self) -> None:
        """With no set number, each spender takes points until one is refused, or none if that never comes."""
        offered = self.offer.points
        if not offered or offered.count:
            return
        for member in filter(self._spends, self.crew.members):
            for _ in range(limits.CREW_ENTRIES):
                index = self.random.choice(offered.stats).index
                member.points[index] = member.points.get(index, 0) + 1
                if self._objections():
                    member.points[index] -= 1
                    break
            else:
                member.points.clear()

    def equip(self) -> None:
        """Plain weapons, gear until nobody may take more, then better weapons where they cost no pick."""
        weapons, gear = (
            catalogue.options(self.program, sort) if sort in self.offer.picks else []
            for sort in ("weapon", "gear")
        )
        for member in self.crew.members:
            self._give_one(member, sorted(self._shuffled(weapons), key=lambda weapon: weapon.bonus))
        first, *others = self.crew.members
        wanting = [first, *self._shuffled(others)]
        for _ in range(limits.CREW_ENTRIES - 1 if self.has_muster else 1):
            wanting = [member for member in wanting if self._give_one(member, self._rarest_first(gear))]
        for member in self.crew.members:
            member.traits = [trait for trait in member.traits if trait not in weapons]
            self._give_one(member, sorted(self._shuffled(weapons), key=lambda weapon: -weapon.bonus))

    def _rarest_first(self, gear: list[Trait]) -> list[Trait]:
        held = [trait for member in self.crew.members for trait in member.traits]
        return sorted(self._shuffled(gear), key=held.count)

    def _give_one(self, member: Member, items: list[Trait]) -> bool:
        for item in items:
            if item not in member.traits:
                member.traits.append(item)
                if not self._objections():
                    return True
                member.traits.pop()
        return False


def roster_of(program: Program, crew: Crew) -> Roster:
    """A new crew as its file holds it."""
    ruleset, rank = program.ruleset, catalogue.leader(program)

    def ids(member: Member, *sorts: str) -> list[str]:
        return [one.name for sort in sorts for one in member.traits if one.sort == sort and one is not rank]

    def choices(member: Member, chooser: str) -> dict[str, str | None]:
        return {
            sort.name: name
            for sort in catalogue.chosen_by(program, chooser)
            for name in ids(member, sort.name)
        }

    def person(member: Member, form: type[P]) -> P:
        return form(
            member.name,
            choices(member, BY_MEMBER),
            None if ruleset.sizes else member.traits[0].name,
            {stat.name: spent for stat in ruleset.stats if (spent := member.points.get(stat.index))},
            ids(member, "weapon", "gear"),
            ids(member, "ability"),
        )

    members = crew.members[1:] if rank else crew.members
    return Roster(
        ruleset=None if ruleset.name == DEFAULT_RULESET else ruleset.name,
        name=crew.name,
        choices=choices(crew.members[0], BY_CREW),
        size=len(members) if ruleset.sizes else None,
        leaders={rank.name: person(crew.members[0], Leader)} if rank else {},
        members=[person(member, Person) for member in members],
    )


def written(program: Program, crew: Crew) -> str:
    return text_of(roster_of(program, crew))


def text_of(roster: Roster) -> str:
    """A crew's file, with a member's points and lists each on one line."""
    document = as_plain(roster)
    for who in (*(document[key] for key in roster.leaders), *document["members"]):
        for key, form in (("points", CommentedMap), ("abilities", CommentedSeq), ("gear", CommentedSeq)):
            if key in who:
                who[key] = form(who.pop(key))
                who[key].fa.set_flow_style()
    yaml, text = YAML(), io.StringIO()
    yaml.indent(mapping=2, sequence=4, offset=2)
    yaml.width = limits.CREW_FILE_CHARACTERS
    yaml.dump(document, text)
    return text.getvalue()
