"""What a sheet calls the things that a script declares, and what it keeps track of while it tells a rule."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from attrs import evolve

from ssz_lang.analysis import figures
from ssz_lang.analysis.plan import Value
from ssz_lang.core.definitions import (
    BY_CREW,
    BY_MEMBER,
    Code,
    Counter,
    Definition,
    Landmark,
    Obstacle,
    Param,
    Stat,
    ThirdSide,
    Trait,
)
from ssz_lang.core.facts import Activity
from ssz_lang.diagnostics import Span, listing
from ssz_lang.render.english.source_index import SourceIndex, Unclear
from ssz_lang.render.english.terms import (
    Line,
    Term,
    a,
    bold,
    clean,
    common,
    fill,
    phrase,
    plain,
    quoted,
    spaced,
    the,
)
from ssz_lang.syntax import tree
from ssz_lang.vocabulary import types

NOUNS = {"side": "crew", "trait": "item", "thing": "", "text": "", "number": "", "inches": "", "truth": ""}
# A title that can follow "is".
_STATE = re.compile(r"[a-z]|\S+$|\w+(ed|ing|en) |(?:In|On|Off|Out|Under|Behind|At) ")


def noun_of(kind: types.Type) -> str:
    """What one member of a group of this type is called, if there is a word for it."""
    return NOUNS.get(kind.element.name, kind.element.name) if kind.element else ""


def listed(name: str, noun: str) -> Term:
    """A group that goes by a name."""
    return Term(name, noun, qualifiers=(f"among {name}",)) if noun else Term(name, many=True)


class Names:
    """`names` holds the phrases for `actor`, `self` and the other names of the rule being told.

    `doubts` gathers the reasons why that rule may be hard to follow.
    """

    def __init__(self, reading: SourceIndex) -> None:
        self.reading, self.book = reading, reading.book
        self.names: dict[str, Term] = {}
        self.doubts: list[str] = []
        rules = reading.program.ruleset
        self.stats = {stat.name: stat.title for stat in rules.stats}
        self.health = Term(rules.stats[rules.health].title)

    @contextmanager
    def scope(self, names: Mapping[str, Term] | None = None, *, fresh: bool = False) -> Iterator[None]:
        outer = self.names
        self.names = ({} if fresh else outer) | dict(names or {})
        try:
            yield
        finally:
            self.names = outer

    @contextmanager
    def weighing(self) -> Iterator[list[str]]:
        """The doubts of one rule, apart from its caller's."""
        outer, self.doubts = self.doubts, []
        try:
            yield self.doubts
        finally:
            self.doubts = outer

    def draft(self, span: Span, lines: Sequence[Line]) -> str:
        """The `wording` to start from: the rule's occasion, and the params that it can quote."""
        opening = re.match(r"(?:When|After|At|Once|Just|On an?) [^,:.]*", lines[0].plain) if lines else None
        words = f"{opening[0]}, ..." if opening else "..."
        named = set(re.findall(r"\w+", " ".join(figures.lines_of(span)).casefold()))
        params = (one.name for one in self.reading.survey.slots.values() if isinstance(one, Param))
        quotable = [f"{{{name}}}" for name in dict.fromkeys(params) if name.casefold() in named]
        advice = f", which can quote {listing(quotable)}" if quotable else ""
        return f'start it with `wording "{words}"`{advice}'

    def reported(
        self, span: Span, rule: str, doubts: list[str], lines: list[Line], cure: str = ""
    ) -> list[Line]:
        """A rule's lines, which are marked if there are doubts about it."""
        place = span.source.name, span.line
        if doubts and all(one[:2] != place for one in self.reading.unclear):
            self.reading.unclear.append(
                Unclear(*place, rule, f"it {doubts[0]}; {cure or self.draft(span, lines)}")
            )
        return [evolve(one, unclear_at="{}:{}".format(*place)) for one in lines] if doubts else lines

    def slots(self, own: Mapping[str, Term]) -> dict[str, Term]:
        return {"actor": self.names.get("actor", Term("the model")), "health": self.health, **own}

    def typed(self, template: str, slots: Mapping[str, Term], kind: types.Type) -> Term:
        return phrase(template, self.slots(slots), truth=kind == types.TRUTH, group=bool(kind.element))

    def local(self, name: tree.Name, value: Value | None, noun: str = "") -> Term:
        words, kind = quoted(spaced(name.text)), value.type if value else types.ANYTHING
        if kind == types.TRUTH:
            return phrase("{name} [holds|does not hold]", {"name": Term(words)}, truth=True)
        if kind.element:
            return listed(f"the {words}", noun or noun_of(kind))
        return Term(words if kind in (types.NUMBER, types.INCHES) else f"the {words}")

    def label(self, counter: Counter) -> str:
        """A counter is explained once, under this name."""
        if counter not in self.reading.standard:
            self.reading.mentioned[counter] = None
        elif not counter.shown:
            self.doubts.append(f"uses the ruleset's counter `{counter.name}`")
        return quoted(self.reading.title_of(counter))

    def counter(self, counter: Counter, kind: types.Type, owner: Term | None = None) -> Term:
        slots = {"owner": owner} if owner else {}
        if (template := self.book.names.get(counter.name)) and self.reading.is_rulesets(counter):
            return self.typed(template, slots | {"name": Term(quoted(spaced(counter.name)))}, kind)
        if (figure := self.reading.fixed(counter)) is not None:
            return plain(figure)
        slots["name"] = Term(self.label(counter))
        if kind == types.TRUTH:
            template = "{owner:each} [is|is not] marked {name}" if owner else "{name} [is|is not] marked"
            return self.typed(template, slots, kind)
        words = phrase("{owner:s} {name}" if owner else "the {name}", slots).text
        if kind.element:
            return listed(words, noun_of(kind))
        if kind in (types.NUMBER, types.INCHES):
            return phrase("{owner:s} {name} count" if owner else "the {name} count", slots)
        name = slots["name"].text
        if owner:
            holds = phrase(f"{{owner}} has [{a(name).split()[0]}|no] {{name}}", slots, truth=True)
            return evolve(holds, text=words)
        return Term(words, claim=f"there is {a(name)}", denial=f"there is no {name}")

    def thing(self, thing: Definition) -> Term:
        self.reading.mentioned[thing] = None
        title = self.reading.aliases.get(thing) or clean(thing.title)
        match thing:
            case Stat():
                return Term(title)
            case Landmark():
                return self._landmark(thing)
            case Trait(is_kind=True):
                return Term(a(title), noun=common(title))
            case Trait(sort="condition"):
                if not _STATE.match(title):
                    title = f"marked {quoted(title)}"
                return Term(title, noun="model", qualifiers=(f"that is {title}",))
            case Trait():
                named = title if thing.sort == "ability" else the(title)
                if thing.chosen_by == BY_MEMBER:
                    named = a(title)
                elif thing.chosen_by == BY_CREW:
                    named += f" {self.reading.program.ruleset.sorts[thing.sort].noun}"
                return Term(named, noun="model", qualifiers=(f"that has {named}",))
            case Obstacle(sealed=True):
                return Term(f"the sealed entry {quoted(title)}")
            case Obstacle():
                return Term(f"the {bold(common(title))} obstacle")
            case ThirdSide():
                return Term(f"the {common(title)} side")
        return Term(quoted(title))

    def effect(self, tag: str) -> str:
        """A tag's sentence, in which `{another}` stands for whatever has that other tag."""
        words = self.book.effects.get(tag, "")
        return fill(words, {other: self._bearers(other) for other in re.findall(r"\{(\w+)\}", words)})

    def _bearers(self, tag: str) -> Term:
        own, usual, reading = list[str](), list[str](), self.reading
        for trait in reading.program.ruleset.traits:
            if trait.tags and tag in reading.tag_names(trait.tags):
                title = reading.aliases.get(trait) or clean(trait.title)
                if trait.sort != "condition":
                    title = a(title) if trait.is_kind else f"one with {title}"
                (usual if trait in reading.standard else own).append(title)
        words, aside = (" or ".join(dict.fromkeys(titles)) for titles in (own, usual))
        if words and aside:
            return Term(f"{words} (or, by the rulebook, {aside})")
        return Term(words or aside or spaced(tag))

    def _landmark(self, landmark: Landmark) -> Term:
        titles = {clean(one.title) for one in self.reading.scenario.features if one.landmark is landmark}
        stems = titles if len(titles) == 1 else {re.sub(r" (\d+|[A-Z])$", "", title) for title in titles}
        noun = stems.pop() if len(stems) == 1 else clean(landmark.title)
        if landmark.sort == "start":
            noun = "start zone"
        elif landmark.count == 1 and re.fullmatch(r"[A-Z]+\d+|[A-Z]", noun):
            return Term(f"{landmark.sort} {noun}")
        elif landmark.sort == "zone" and landmark.count == 1 and not noun.casefold().endswith("zone"):
            noun += " zone"
        if landmark.count == 1 and landmark not in self.reading.dropped:
            return Term(the(noun))
        return Term(noun=f"set of {noun}" if re.fullmatch(r"\w+[^su]s", noun) else common(noun))

    def notice(self, code: Code) -> None:
        """What a rule brings into play is described even if its author's wording hides the rule."""
        things = (one for one in code.things(Activity.MENTIONS) if isinstance(one, Definition))
        own = (one for one in things if one not in self.reading.standard and not isinstance(one, Counter))
        self.reading.mentioned |= dict.fromkeys(sorted(own, key=lambda thing: (thing.name, thing.title)))
