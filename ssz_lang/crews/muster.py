"""Makes a crew from its file, finding each role, ship, Edge and item by its id or its title."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TypeVar

from ssz_lang.analysis.checker import Program
from ssz_lang.core.definitions import Crew, Definition, Member, Trait
from ssz_lang.crews.file import CrewFile
from ssz_lang.diagnostics import ContentError, Diagnostic, Span, did_you_mean, error, listing

D = TypeVar("D", bound=Definition)
COMMANDER = "commander"  # The key in the file, and the role that a ruleset gives to that model.


def spelling(text: str) -> str:
    """`Mini-Lab Kit` and `mini_lab_kit` are one word."""
    return re.sub(r"[\W_]+", "", text.casefold())


def choices(program: Program, *sorts: str) -> list[Trait]:
    return [
        symbol.meaning for scope in (program.scope, program.book) for symbol in scope.symbols(sorts=sorts)
    ]


class _Muster:
    def __init__(self, program: Program, file: CrewFile) -> None:
        self.program = program
        self.file = file
        self.faults: list[Diagnostic] = []

    def find(self, text: str, noun: str, known: Iterable[D], span: Span) -> list[D]:
        """The one that the text names, or none after reporting it."""
        known = list(known)
        found = [one for one in known if spelling(text) in (spelling(one.name), spelling(one.title))]
        if not found:
            names = [one.name for one in known]
            hint = did_you_mean(text.replace(" ", "_"), names) or f"the choices are {listing(names, most=30)}"
            self.faults.append(error(span, "unknown-name", f"there is no {noun} called {text}", hint))
        return found[:1]

    def trait(self, text: str, noun: str, *trail: str | int) -> list[Trait]:
        sorts = ("gear", "weapon") if noun == "gear" else (noun.casefold(),)
        known = (trait for trait in choices(self.program, *sorts) if trait.name != COMMANDER)
        return self.find(text, noun, known, self.file.span(*trail))

    def gear(self, names: list[str], *trail: str | int) -> list[Trait]:
        return [
            item
            for index, name in enumerate(names)
            for item in self.trait(name, "gear", *trail, "gear", index)
        ]

    def crew(self) -> Crew:
        roster, span, ruleset = self.file.roster, self.file.span, self.program.ruleset
        sizes = {trait.bonus: trait for trait in ruleset.traits if trait.sort == "crew"}
        if roster.size not in sizes:
            hint = f"the sizes are {listing(map(str, sizes))}, not counting the Commander" if sizes else ""
            self.faults.append(error(span("size"), "bad-value", f"there is no crew of {roster.size}", hint))
        kind = [sizes[roster.size]] if roster.size in sizes else []
        shared = self.trait(roster.ship, "ship", "ship") + self.trait(roster.edge, "Edge", "edge")
        leader = roster.commander
        points: dict[int, int] = {}
        for name, value in leader.points.items():
            spendable = (stat for stat in ruleset.stats if stat.default is None)
            for stat in self.find(name, "stat", spendable, span(COMMANDER, "points", name, key=True)):
                points[stat.index] = points.get(stat.index, 0) + value
        rank = [role for role in choices(self.program, "role") if role.name == COMMANDER][:1]
        members = [Member(leader.name, [*kind, *rank, *shared, *self.gear(leader.gear, COMMANDER)], points)]
        for index, mate in enumerate(roster.members):
            role = self.trait(mate.role, "role", "members", index, "role")
            members.append(
                Member(mate.name, [*kind, *role, *shared, *self.gear(mate.gear, "members", index)])
            )
        if self.faults:
            raise ContentError(sorted(self.faults, key=lambda fault: (fault.line, fault.column)))
        return Crew(roster.name, members)


def muster(program: Program, file: CrewFile) -> Crew:
    return _Muster(program, file).crew()
