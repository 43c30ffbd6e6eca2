"""Makes a crew from its file, finding each role, ship, Edge and item by its id or its title."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TypeVar

from ssz_lang.analysis.checker import Program
from ssz_lang.core.definitions import Crew, Definition, Member, Stat, Trait
from ssz_lang.crews.file import Commander, CrewFile, Crewmate
from ssz_lang.diagnostics import ContentError, Diagnostic, Span, did_you_mean, error, listing

D = TypeVar("D", bound=Definition)
COMMANDER = "commander"  # The key in the file, and the role that a ruleset gives to that model.
Placed = list[tuple[Trait, Span]]


class Unknown(Exception):
    """Its arguments are a message and a hint."""


def spelling(text: str) -> str:
    """`Long-Life Lamp` and `long_life_lamp` are one word."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def choices(program: Program, *sorts: str) -> list[Trait]:
    return [
        symbol.meaning for scope in (program.scope, program.book) for symbol in scope.symbols(sorts=sorts)
    ]


def options(program: Program, noun: str) -> list[Trait]:
    """What a crew file may name as its ship, an Edge, a role, gear and so on."""
    sorts = ("gear", "weapon") if noun == "gear" else (noun.casefold(),)
    return [trait for trait in choices(program, *sorts) if trait.name != COMMANDER]


def sizes(program: Program) -> dict[int, Trait]:
    return {trait.bonus: trait for trait in program.ruleset.traits if trait.sort == "crew"}


def spendable(program: Program) -> list[Stat]:
    return [stat for stat in program.ruleset.stats if stat.default is None]


def named(text: str, noun: str, known: Sequence[D]) -> D:
    """Raises Unknown."""
    for field in ("name", "title"):
        for one in known:
            if spelling(text) == spelling(getattr(one, field)):
                return one
    names = [one.name for one in known]
    hint = did_you_mean(text.replace(" ", "_"), names) or f"the choices are {listing(names, most=30)}"
    raise Unknown(f"there is no {noun} called {text}", hint)


def sized(program: Program, size: int) -> Trait:
    """Raises Unknown."""
    known = sizes(program)
    if size not in known:
        hint = f"the sizes are {listing(map(str, known))}, not counting the Commander" if known else ""
        raise Unknown(f"there is no crew of {size}", hint)
    return known[size]


class Muster:
    """A file's crew, with the place of each member and each of its traits. Raises ContentError."""

    def __init__(self, program: Program, file: CrewFile) -> None:
        self.program = program
        self.file = file
        self.faults: list[Diagnostic] = []
        self.places: list[dict[Trait | None, Span]] = []  # For each member; None is its name.
        self.crew = self._crew()
        if self.faults:
            raise ContentError(in_order(self.faults))

    def _find(self, text: str, noun: str, known: Sequence[D], span: Span) -> list[D]:
        """The one that the text names, or none after reporting it."""
        try:
            return [named(text, noun, known)]
        except Unknown as problem:
            self.faults.append(error(span, "unknown-name", *problem.args))
            return []

    def _trait(self, text: str, noun: str, *trail: str | int) -> Placed:
        span = self.file.span(*trail)
        return [(trait, span) for trait in self._find(text, noun, options(self.program, noun), span)]

    def _member(self, entry: Commander | Crewmate, given: Placed, *trail: str | int) -> Member:
        for key, noun, names in (("gear", "gear", entry.gear), ("abilities", "ability", entry.abilities)):
            for index, name in enumerate(names):
                given = given + self._trait(name, noun, *trail, key, index)
        places: dict[Trait | None, Span] = {None: self.file.span(*trail, "name")}
        for trait, span in given:
            if trait in places:
                hint = "copies on one model never stack: remove one, or give it to someone else"
                self.faults.append(error(span, "duplicate", f"{entry.name} has {trait.title} twice", hint))
            places.setdefault(trait, span)
        self.places.append(places)
        return Member(entry.name, [trait for trait in places if trait])

    def _crew(self) -> Crew:
        roster, span = self.file.roster, self.file.span
        kind: Placed = []
        try:
            kind = [(sized(self.program, roster.size), span("size"))]
        except Unknown as problem:
            self.faults.append(error(span("size"), "bad-value", *problem.args))
        shared = self._trait(roster.ship, "ship", "ship") + self._trait(roster.edge, "Edge", "edge")
        if roster.agenda:
            shared += self._trait(roster.agenda, "agenda", "agenda")
        held = [(role, span(COMMANDER)) for role in rank(self.program)]
        leader = self._member(roster.commander, kind + held + shared, COMMANDER)
        for name, value in roster.commander.points.items():
            place = span(COMMANDER, "points", name, key=True)
            for stat in self._find(name, "stat", spendable(self.program), place):
                leader.points[stat.index] = leader.points.get(stat.index, 0) + value
        members = [leader]
        for index, mate in enumerate(roster.members):
            role = self._trait(mate.role, "role", "members", index, "role")
            members.append(self._member(mate, kind + role + shared, "members", index))
        self._tell_apart(members)
        return Crew(roster.name, members)

    def _tell_apart(self, members: list[Member]) -> None:
        seen: dict[str, Span] = {}
        for member, places in zip(members, self.places, strict=True):
            key = member.name.strip().casefold()
            if key in seen:
                message = f"two models are called {member.name}"
                hint = f"the other is on line {seen[key].line}; the account of a game goes by names"
                self.faults.append(error(places[None], "duplicate", message, hint))
            seen.setdefault(key, places[None])


def rank(program: Program) -> list[Trait]:
    """The Commander's role, if the ruleset has one."""
    return [role for role in choices(program, "role") if role.name == COMMANDER][:1]


def in_order(faults: Iterable[Diagnostic]) -> list[Diagnostic]:
    return sorted(dict.fromkeys(faults), key=lambda fault: (fault.line, fault.column))


def muster(program: Program, file: CrewFile) -> Crew:
    return Muster(program, file).crew
