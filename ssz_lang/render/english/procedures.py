"""Calls of procedures. A short one is told where it is called, and any other is explained once and named."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ssz_lang.analysis import figures
from ssz_lang.analysis.plan import Invoke
from ssz_lang.core import facts
from ssz_lang.core.definitions import Action, Code
from ssz_lang.core.facts import Activity
from ssz_lang.diagnostics import listing
from ssz_lang.render.english import claims, clarity
from ssz_lang.render.english.names import listed, noun_of
from ssz_lang.render.english.source_index import SourceIndex
from ssz_lang.render.english.statements import Statements
from ssz_lang.render.english.terms import (
    APOSTROPHE,
    UNKNOWN,
    Line,
    Term,
    bold,
    capital,
    clean,
    fill,
    it,
    lead,
    spaced,
)
from ssz_lang.syntax import tree
from ssz_lang.vocabulary import types

DEPTH = 4  # Of procedures told within procedures.
MOST_LINES, MOST_LINES_REPEATED = 9, 2  # In one that is told where it is called: once, or in several places.
MOST_WORDS_REPEATED = 28
OUTCOMES = (facts.WIN, facts.LOSS, facts.FINISH, facts.SCORING)


class Rule(NamedTuple):
    title: str
    lines: list[Line]


class Procedures(Statements):
    def __init__(self, reading: SourceIndex) -> None:
        super().__init__(reading)
        self._depth = 0

    @contextmanager
    def _inside(self, names: Mapping[str, Term]) -> Iterator[None]:
        self._depth += 1
        with self.scope(names, fresh=True):
            yield
        self._depth -= 1

    def _arguments(self, node: tree.Procedure, given: Sequence[tree.Expression]) -> dict[str, Term]:
        names = {"actor": self.names["actor"]} if "actor" in self.names else {}
        for parameter, one in zip(node.parameters, given, strict=False):
            kind = parameter.type and types.BY_NAME.get(parameter.type.key)
            names[parameter.name.key] = self.group(one) if kind and kind.element else self.term(one)
        return names

    def _given(self, declared: tree.Procedure, node: tree.Phrase) -> list[tree.Expression]:
        """A call's values, without the commas and small words between them."""
        first = node.parts[0] if len(node.parts) == 1 else None
        if isinstance(first, tree.Items) and not first.square and len(declared.parameters) > 1:
            return first.items
        start = bool(declared.parameters and declared.parameters[0].word)
        return node.parts[start::2]

    def order(self, action: Action, node: tree.Phrase) -> Line:
        declared = self.reading.node(action.body.origin, tree.Procedure)
        names = self._arguments(declared, self._given(declared, node))
        given = [names[p.name.key].form() for p in declared.parameters if p.name.key in names]
        if not self.reading.is_scripted(action.body):
            keys = f"{action.name}/{len(given)}", action.name
            if template := next(filter(None, map(self.book.procedures.get, keys)), None):
                return Line(fill(template, self.slots(names)))
        actor = self.slots({})["actor"].text
        return Line(f"{actor} uses {bold(clean(action.title))}" + (f" on {listing(given)}" if given else ""))

    def call(self, call: Invoke, node: tree.Phrase) -> list[Line]:
        declared = self.reading.node(call.code.origin, tree.Procedure)
        given, body = self._given(declared, node), declared.body.statements
        names = self._arguments(declared, given)
        if not self.reading.is_scripted(call.code):
            if node.verb.key in self.book.procedures:
                words = fill(self.book.procedures[node.verb.key], self.slots(names))
                return [Line(words)] if words else []
            return [Line(f"follow {self._of_rulebook(declared, names)}")]
        if self._depth < DEPTH or (self.in_brief and call.code.does(*OUTCOMES) and self._depth < 4 * DEPTH):
            stops, lets, lines = self.stops, self.lets, []
            with self._inside(names), self.weighing() as doubts:
                # A value that is worked out once must not be told as if it were worked out at each use.
                for parameter, value in zip(declared.parameters, given, strict=True):
                    if not self.wording(body[0]):
                        lines += self.let(
                            parameter.name, value, body, names[parameter.name.key], is_argument=True
                        )
                steps = self.block(body, last=True)
            is_fixed = bool(given) and all(
                names[one.name.key].known is not UNKNOWN for one in declared.parameters
            )
            takes_a_test = any(one.claim and not one.text for one in names.values())
            is_made_to_fit = takes_a_test or bool(given and self.wording(body[0]))
            is_once = is_fixed or is_made_to_fit or self.reading.calls[call.code] < 2
            if self.stops == stops and not doubts and _fits(steps, is_once=is_once):
                return lines + steps
            self.stops, self.lets = stops, lets
        return [Line(f"follow {self._reference(call.code, declared, names)}")]

    def function(self, call: Invoke, name: tree.Name, given: Sequence[tree.Expression]) -> Term:
        node = self.reading.node(call.code.origin, tree.Procedure)
        names, is_truth = self._arguments(node, given), call.type == types.TRUTH
        if not self.reading.is_scripted(call.code):
            if name.key in self.book.procedures:
                return claims.authored(self.typed(self.book.procedures[name.key], names, call.type))
            reference = f"the result of {self._of_rulebook(node, names)}"
        else:
            if self._depth < DEPTH and (term := self._in_place(call, node, names, given)):
                return term
            reference = self._reference(call.code, node, names)

        if is_truth:
            return Term(claim=f"{reference} holds", denial=f"{reference} does not hold")
        return listed(reference, noun_of(call.type)) if call.type.element else Term(reference)

    def _in_place(
        self, call: Invoke, node: tree.Procedure, names: Mapping[str, Term], given: Sequence[tree.Expression]
    ) -> Term | None:
        """A procedure's value as one phrase, if it is worded or is no more than a short formula."""
        *lets, end = body = node.body.statements
        with self._inside(names):
            if words := self.wording(body[0]):
                self.notice(call.code)
                return claims.authored(self.typed(self.worded(words, body[1:]), {}, call.type))
            named = [one for one in lets if isinstance(one, tree.Let) and self.reading.is_steady(one.value)]
            if len(named) < len(lets) or not isinstance(end, tree.Result):
                return None
            with self.weighing() as doubts:
                for one in named:
                    self.names[one.name.key] = self.term(one.value)
                term = self.term(end.value)
        words_in = len((term.claim or term.form()).split())
        is_repeated = self.reading.calls[call.code] > 1 and words_in > MOST_WORDS_REPEATED
        rolled_twice = len(lets) + len(given) and not all(map(self.reading.is_steady, given))
        return None if doubts or is_repeated or rolled_twice or clarity.of_phrase(term, 0) else term

    def _bound(self, node: tree.Procedure, names: Mapping[str, Term]) -> str:
        given = [one.name for one in node.parameters if one.name.key in names]
        told = [f"{names[name.key].form()} as the “{spaced(name.text)}”" for name in given]
        return f" (with {listing(told, most=len(told))})" if told else ""

    def _of_rulebook(self, node: tree.Procedure, names: Mapping[str, Term]) -> str:
        assert node.name
        if not node.title or len(node.parameters) > 2:
            self.doubts.append(f"calls the ruleset's `{node.name.text}`, which has no phrase for players")
        words = f"the rulebook{APOSTROPHE}s {bold(_title(node))} rule{self._bound(node, names)}"
        return f"{words} ({clean(node.title).removesuffix('.')})" if node.title else words

    def _reference(self, code: Code, node: tree.Procedure, names: Mapping[str, Term]) -> str:
        self.reading.called[code] = None
        whose = f" for {names['actor'].text}" if "actor" in names and _names_actor(node) else ""
        name = f"the {bold(_title(node))}" + ("" if node.gives and node.gives.key != "truth" else " rule")
        return name + whose + self._bound(node, names)

    def procedure(self, code: Code) -> Rule:
        """One that has been named. If its steps are hard to follow, a title that has its figures serves."""
        node = self.reading.node(code.origin, tree.Procedure)
        routine, self.lets = self.reading.survey.routines[code], 0
        own = zip(reversed(node.parameters), reversed(routine.parameters), strict=False)
        names = {one.name.key: self.local(one.name, value) for one, value in own}
        with self.scope(names | {"actor": it("the model")}, fresh=True), self.weighing() as doubts:
            steps = self.block(node.body.statements, last=True)
        doubts += clarity.of_steps(steps)
        if node.gives and code.does(Activity.ACTS) and not self.wording(node.body.statements[0]):
            doubts.append(clarity.WORKS_IN_STEPS)
        title = [Line(clean(node.title))] if node.title and not self.wording(node.body.statements[0]) else []
        if doubts and title:
            stated = {figure for _, figure in figures.in_text(title[0].text)} | {0, 1}
            if figures.in_rule(node.body) <= stated:
                return Rule(_title(node), title)
        told = lead("in order", steps, ": ") if steps[1:] else (steps or [Line("nothing happens")])[0]
        marked = self.reported(
            node.span, _title(node), doubts, [told], self.draft(node.span, []) if doubts else ""
        )
        return Rule(_title(node), [*title, *marked])


def _title(node: tree.Procedure) -> str:
    assert node.name
    return capital(spaced(node.name.text))


def _names_actor(node: tree.Procedure) -> bool:
    """Whether the rule is about a model, by name or by a test that the model makes."""
    return any(
        (isinstance(one, tree.Name) and one.key == "actor")
        or (isinstance(one, tree.Test) and not one.who)
        or (isinstance(one, tree.Text) and "{actor" in one.value)
        for one in tree.walk(node.body)
    )


def _fits(steps: Sequence[Line], *, is_once: bool) -> bool:
    if is_once:
        return clarity.size(steps) <= MOST_LINES
    words = sum(len(line.text.split()) for line in steps)
    return clarity.size(steps) <= MOST_LINES_REPEATED and words <= MOST_WORDS_REPEATED
