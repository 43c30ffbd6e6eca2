"""Whole rules (triggers, timers, tasks, actions and endings) as the paragraphs of a rulebook."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby

from ssz_lang.analysis import plan_queries
from ssz_lang.core import facts
from ssz_lang.core.definitions import DOOR, Action, Ban, Card, Code, Counter, Obstacle, Rules, Task, Trait
from ssz_lang.core.facts import Activity, Change, Part
from ssz_lang.diagnostics import Span, listing
from ssz_lang.render.english import claims, clarity, pronouns
from ssz_lang.render.english.names import noun_of
from ssz_lang.render.english.procedures import OUTCOMES, Procedures
from ssz_lang.render.english.procedures import Rule as Rule
from ssz_lang.render.english.statements import SET_UP, guarded
from ssz_lang.render.english.terms import (
    Line,
    Term,
    a,
    bold,
    capital,
    clean,
    it,
    lead,
    plain,
    plural,
    quoted,
    spaced,
    the,
    touching,
)
from ssz_lang.syntax import tree
from ssz_lang.vocabulary import types

SUBJECTS = {
    "crew": "crew member",
    "enemy": "enemy",
    "enemies": "enemy",
    "model": "model",
    "neutral": "neutral model",
    "friend": "friendly model",
    "foe": "foe",
}
HOLDERS = {"side": "crew"}
# All that a rule may change, and still belong among the ways to win and lose.
VERDICTS = (Part.OUTCOME, Part.DRAW, Part.SCORE, Part.STORY, Part.ACCOUNT, Part.USES)
IN_A_PROCEDURE = 'move that part into a procedure that starts with `wording "..."`'


class Teller(Procedures):
    def rules_of(self, rules: Rules, obstacle: Obstacle | None) -> list[Rule]:
        """A scenario's own rules, but for its `goal_rules`, or one obstacle's."""

        def is_wanted(code: Code, owner: Obstacle | None) -> bool:
            is_own = owner is obstacle and self.reading.is_scripted(code)
            return is_own and bool(obstacle or not self._is_goal(code))

        triggers = [one.code for one in rules.triggers if is_wanted(one.code, one.obstacle)]
        timers = [one.body for one in rules.timers if is_wanted(one.body, one.obstacle)]
        scripted = self.reading.is_scripted
        tasks = [one for one in rules.tasks if one.obstacle is obstacle and one.need and scripted(one.need)]
        actions = [one for one in rules.actions if one.obstacle is obstacle and scripted(one.body)]
        with self.scope({"self": self.thing(obstacle)} if obstacle else {}, fresh=True):
            finder = it("the model that found it")
            told = [
                self.response(code, "at once", finder) for code in (obstacle.on_reveal if obstacle else ())
            ]
            told += [self.ban(one, "a model") for one in rules.bans if one.obstacle is obstacle]
            with self.given(*self._while(obstacle)):
                told += self._triggers(triggers)
            told += [*map(self.task, tasks), *map(self.action, filter(self._has_targets, actions))]
            with self.given(*self._while(obstacle)):
                return _kept([*told, *map(self.timer, timers)])

    def _while(self, obstacle: Obstacle | None) -> list[Term]:
        """That the obstacle is in force, unless it always is."""
        if not obstacle:
            return []
        waits = obstacle.dormant and obstacle not in self.reading.started
        ends = any(obstacle in code.things(facts.CLEARING) for code in self.reading.codes)
        claim = f"{self.thing(obstacle).text} is {'' if waits else 'still '}in force"
        return [Term(claim=claim)] if waits or ends else []

    def goal_rules(self) -> list[tuple[Code, Rule]]:
        """The scenario's triggers and timers that only settle the game, or whose wording says how they do."""
        rules = self.reading.scenario.rules
        codes = [(one.body, self.timer) for one in rules.timers if not one.obstacle]
        codes += [(one.code, self.trigger) for one in rules.triggers if not one.obstacle]
        with self.scope(fresh=True):
            return [
                (code, tell(code))
                for code, tell in codes
                if self.reading.is_scripted(code) and self._is_goal(code)
            ]

    def _is_goal(self, code: Code) -> bool:
        if not code.does(*OUTCOMES[: 4 if self.reading.is_scored else 3]):
            return False
        node = self.reading.find(code.origin, tree.Trigger) or self.reading.node(code.origin, tree.Timer)
        changes = {fact.part for fact, _ in code.facts if isinstance(fact, Change)}
        is_worded = self._is_whole(node.body.statements)
        return is_worded or (changes <= set(VERDICTS) and not code.does(Activity.SETS))

    def _has_targets(self, action: Action) -> bool:
        """Not if it is for doors, and the map has none."""
        groups = (self.reading.survey.formula(code) for code in action.candidates if code)
        uses = (use for group in groups if group for use in plan_queries.uses(group))
        has_doors = any(one.landmark.sort == DOOR for one in self.reading.scenario.features)
        return has_doors or not any(use.entry.form == "doors" for use in uses)

    def holder_names(self, trait: Trait, holder: str) -> dict[str, Term]:
        return {"self": it(holder), "actor": it(holder), "this": Term(the(clean(trait.title)))}

    def rules_of_trait(self, trait: Trait, holder: str) -> list[Rule]:
        scripted = self.reading.is_scripted
        told = [Rule("", [Line(self.book.phrases["neutral kind"])])] if trait.is_neutral else []
        with self.scope(self.holder_names(trait, holder), fresh=True):
            gained = "at the start" if trait.is_kind else f"when {pronouns.mention(holder)} gets this"
            told += [self.response(code, gained, it(holder)) for code in trait.on_gain if scripted(code)]
            told += self._triggers([one.code for one in (*trait.own, *trait.watching) if scripted(one.code)])
            told += [self.ban(one, holder) for one in trait.bans if scripted(one.code)]
            told += [self.action(one) for one in trait.actions if scripted(one.body)]
            if trait.tactics and scripted(trait.tactics):
                told.append(self._tactics(trait.tactics, trait, holder))
            told += [self.task(one) for one in trait.tasks if one.need and scripted(one.need)]
        return _kept(told)

    def judged(self, span: Span, title: str, tell: Callable[[], list[Line]], cure: str = "") -> list[Line]:
        """A rule's lines. If they are hard to follow, the rule is reported by its title or first line."""
        self.lets = 0
        with self.weighing() as doubts:
            lines = tell()
        title = title or f"`{span.source.lines[span.line - 1].strip().split(':')[0][:60]}`"
        return self.reported(span, title, doubts + clarity.of_steps(lines), lines, cure)

    def _is_whole(self, body: Sequence[tree.Node]) -> bool:
        """Whether a wording stands for the whole rule. One with a small first letter follows its occasion."""
        words = self.wording(body[0]) if body else None
        return bool(words and not clean(words.value)[:1].islower())

    def _whole(self, body: Sequence[tree.Node], *way: str | Term) -> list[Line]:
        """The `way` to the rule is for the goals, in case its wording does not say that it ends the game."""
        words = self.wording(body[0]) if self._is_whole(body) else None
        return [Line(self.worded(words, body[1:], way))] if words else []

    def _tactics(self, code: Code, trait: Trait, holder: str) -> Rule:
        body = self.reading.node(code.origin, tree.Procedure).body.statements

        def tell() -> list[Line]:
            head = f"when {pronouns.mention(holder)} Activates"
            with self.given(head):
                idle = [Line(f"{pronouns.mention(holder)} does nothing")]
                return self._whole(body) or [lead(head, self.block(body, last=True) or idle)]

        return Rule("Tactics", self.judged(code.origin, f"The tactics of {the(clean(trait.title))}", tell))

    def ban(self, ban: Ban, who: str) -> Rule:
        node = self.reading.node(ban.code.origin, tree.Ban)

        def tell() -> list[Line]:
            parts = _joined_by_and(node.condition) if node.condition else []
            is_for_crew = who == "a model" and any(map(_is_crew_test, parts))
            subject = "a crew member" if is_for_crew else who
            parts = [one for one in parts if not (is_for_crew and _is_crew_test(one))]
            with self.scope({"actor": it(f"that {subject[2:]}" if who == "a model" else who)}):
                test = claims.joined([self.condition(one) for one in parts], "and")
            self.doubts += [clarity.BRACKETS] * claims.is_bracketed(test)
            words = f"{pronouns.mention(subject)} {bold('cannot ' + self._deed(ban))}"
            words += "" if test.known is True else f" if {test.claim}"
            return [] if test.known is False else [Line(f"{words}: {clean(node.reason.value)}")]

        return Rule("", self.judged(node.span, "", tell, IN_A_PROCEDURE))

    def _deed(self, ban: Ban) -> str:
        traits = self.reading.program.ruleset.traits
        actions = (*self.reading.scenario.rules.actions, *(one for trait in traits for one in trait.actions))
        named = next((one for one in actions if one.name == ban.action and one.title != one.name), None)
        if named and spaced(named.name).casefold() != named.title.casefold():
            return f"use {quoted(named.title)}"
        return "attempt a task" if ban.action == "do" else spaced(ban.action)

    def _triggers(self, codes: Sequence[Code]) -> list[Rule]:
        """Neighbours that differ only in their event are one rule."""
        rules = []
        for _, run in groupby(codes, self._likeness):
            first, *others = run
            rules.append(self.trigger(first, others))
        return rules

    def _likeness(self, code: Code) -> object:
        node = self.reading.node(code.origin, tree.Trigger)
        if node.usage and node.usage.once_per:
            return code
        parts = [node.subject, node.condition, node.usage, node.body]
        return [_outline(one) for part in parts for one in (tree.walk(part) if part else [None])]

    def trigger(self, code: Code, alike: Sequence[Code] = ()) -> Rule:
        node = self.reading.node(code.origin, tree.Trigger)
        assert node.subject
        key, events = (
            node.subject.key,
            [self.reading.node(one.origin, tree.Trigger).event.key for one in (code, *alike)],
        )
        named = next(iter(code.things(Activity.CONCERNS)), None) if key not in (*SUBJECTS, "self") else None
        names: Mapping[str, Term] = {}
        if key == "self":
            who = self.names["self"]
        elif named or key in SUBJECTS:
            group = self.thing(named) if named else Term(noun=SUBJECTS[key])
            noun = group.noun or f"model of {group.text}"
            who = Term(group.form("a")) if group.qualifiers else it(a(noun))
            names = {"actor": it(f"that {noun}")}
        elif side := next((one for one in self.reading.program.ruleset.third_sides if one.name == key), None):
            who, names = Term(f"a model of {self.thing(side).text}"), {"actor": it("that model")}
        else:
            who, events = Term(), [f"{key} {event}" for event in events]
        head = ", or ".join(self.event(event, who) for event in events)
        if node.usage and node.usage.once_per:
            head = f"once per {_period(node.usage.once_per)}, {head}"
        with self.scope(names):
            return Rule("", self.judged(node.span, "", lambda: self._response(node, head)))

    def response(self, code: Code, head: str, actor: Term) -> Rule:
        node = self.reading.node(code.origin, tree.Trigger)
        with self.scope({"actor": actor}):
            return Rule("", self.judged(node.span, "", lambda: self._response(node, head)))

    def _response(self, node: tree.Trigger, head: str, occasion: str = "") -> list[Line]:
        body = node.body.statements
        if self._is_whole(body):
            test = self._aside(node.condition)
            return [] if test.known is False else self._whole(body, occasion or head, test)
        test = self.condition(node.condition) if node.condition else plain(True)
        if test.known is False:
            return []
        with self.given(occasion or head, test):
            steps = self.block(body, last=True)
        if steps and node.usage and node.usage.optional:
            steps = [lead("you may choose this", steps, ": ")]
        return [guarded(head, test, steps)] if steps else []

    def _aside(self, condition: tree.Expression | None) -> Term:
        """A condition that a wording stands for, so that nothing in it needs explaining."""
        mentioned, called = dict(self.reading.mentioned), dict(self.reading.called)
        with self.weighing():
            test = self.condition(condition) if condition else plain(True)
        self.reading.mentioned, self.reading.called = mentioned, called
        return test

    def timer(self, code: Code) -> Rule:
        node = self.reading.node(code.origin, tree.Timer)

        def tell() -> list[Line]:
            turn = self.term(node.turn)
            when = f"turn {turn.text}" if turn.is_figure else f"the turn whose number is {turn.form()}"
            head = bold(f"at the {'start' if node.at_start else 'end'} of {when}")
            if whole := self._whole(node.body.statements, head):
                return whole
            with self.given(head):
                steps = self.block(node.body.statements, last=True)
            return [lead(head, steps)] if steps else []

        return Rule("", self.judged(node.span, "", tell))

    def task(self, task: Task) -> Rule:
        node, title = self.reading.declaration(task, tree.Task), clean(task.title)
        with self.scope():
            lines = self.judged(node.span, title, lambda: self._terms_of(task, node), IN_A_PROCEDURE)
            failure = "on a failure" if task.single_roll else "after each roll that does not complete it"
            for item in node.items if lines else ():
                if isinstance(item, tree.Trigger):
                    head, occasion = (
                        "on a success",
                        f"when {pronouns.mention('a crew member')} completes {bold(title)}",
                    )
                    if item.event.key != "success":
                        head, occasion = failure, f"when a roll for {bold(title)} does not complete it"
                    elif not task.stats:
                        head = "when it is done"
                    lines += self.judged(item.span, title, lambda: self._response(item, head, occasion))  # noqa: B023
        return Rule(title, lines)

    def _terms_of(self, task: Task, node: tree.Task) -> list[Line]:
        """Who may try it, where, and what it takes. It names `actor` and `here` for the other lines."""
        who, here, each = pronouns.mention("a crew member"), Term("the place"), ""
        actor = it("that crew member")
        if node.at:
            places = self.group(node.at)
            reach = self.term(node.within) if node.within else plain(self.reading.core("reach"))
            who += touching(f" within {reach.form('inches')} of {places.form('a')}")
            each = (places.noun or "place") if places.is_group else ""
            here = Term(f"that {'other ' if each == 'crew member' else ''}{each}") if each else places
        elif task.carried:
            actor = self.names["self"]
            who = actor.text
        else:
            who += " anywhere on the table"
        self.names |= {"here": here, "actor": actor}
        test = self._listable(node.condition) if node.condition else plain(True)
        if test.known is False:
            return []
        needs = next(item for item in node.items if isinstance(item, (tree.Test, tree.Effort)))
        shared = "for each crew separately" if self.reading.scenario.kind == "skirmish" else "whoever tries"
        if task.stats and isinstance(needs, tree.Test):
            tags = self.reading.tag_names(task.tags)
            effort = self.test("single roll" if task.single_roll else "extended test", needs, tags)
            notes = [] if task.single_roll else [f"successes add up, {shared}"]
        else:
            count = needs.count if isinstance(needs, tree.Effort) else needs.stats[0]
            times = self.term(count) if count else plain(1)
            effort, notes = "this, with no roll", []
            if times.known != 1:
                total = f"{times.text} Actions" if times.is_figure else f"as many Actions as {times.form()}"
                notes.append(f"it takes {bold(total)} in all, {shared}")
        notes += [f"each {each} is a separate {'test' if task.stats else 'job'}"] if each else []
        if task.repeatable:
            notes.append(
                "it may be tried again " + ("after any roll" if task.single_roll else "after a success")
            )
        elif task.single_roll:
            notes.append("there is only one attempt")
        words, terms = f"{who} may spend an Action on {effort}", claims.as_list(test)
        if terms.steps:
            notes.append(f"this is allowed only if {terms.text}")
        elif test.known is not True:
            words += f", if {test.claim}"
        return [Line(". ".join([words, *map(capital, notes)]), terms.steps)]

    def _listable(self, condition: tree.Expression) -> Term:
        """A condition for which brackets are no fault, since a list will stand for them."""
        with self.weighing() as doubts:
            test = self.condition(condition)
        self.doubts += [one for one in doubts if one != clarity.BRACKETS]
        return test

    def action(self, action: Action) -> Rule:
        node, title = self.reading.node(action.body.origin, tree.Procedure), clean(action.title)
        with self.scope({} if action.carried else {"actor": it("that model")}):
            return Rule(title, self.judged(node.span, title, lambda: self._action(action, node)))

    def _action(self, action: Action, node: tree.Procedure) -> list[Line]:
        terms = [one for one in node.body.statements if isinstance(one, (tree.Costs, tree.OnlyIf))]
        body, title = node.body.statements[len(terms) :], bold(clean(action.title))
        conditions = [term.condition for term in terms if isinstance(term, tree.OnlyIf)]
        if self._is_whole(body):
            test = claims.joined([self._aside(one) for one in conditions], "and")
            with self.given(title):
                return [] if test.known is False else self._whole(body, test)
        who = self.names["self"].text if action.carried else pronouns.mention("a model")
        conditions = [part for whole in conditions for part in _joined_by_and(whole)]
        for_crew = [one for one in conditions if _is_crew_test(one)]
        if for_crew and not action.carried:
            who, self.names["actor"] = pronouns.mention("a crew member"), it("that crew member")
            conditions = [one for one in conditions if one not in for_crew]
        costs = [self._cost(term) for term in terms if isinstance(term, tree.Costs)]
        words = f"{who} may spend {listing(costs)} on this" if costs else f"{who} may do this at no cost"
        words += f", once per {_period(action.once_per)}" if action.once_per else ""
        for parameter in node.parameters:
            self.names.pop(parameter.name.key, None)
            among = self.group(parameter.among) if parameter.among else Term()
            if among.text and not among.is_group and not among.claim:
                self.names[parameter.name.key] = among
                continue
            chosen = self.names[parameter.name.key] = self.member(among, parameter.name)
            named = (
                f"{chosen.text}{': ' if parameter.among else ''}" if chosen.text.startswith("the “") else ""
            )
            words += f". Choose {named}{among.form('a')}"
        test = claims.joined([self._listable(one) for one in conditions], "and")
        if test.known is False:
            return []
        allowed = claims.as_list(test)
        words += "" if test.known is True else f". This is allowed only if {allowed.text}"
        with self.given(f"when {who} uses {title}", test):
            return [Line(words, allowed.steps), lead("then", self.block(body, last=True), " ")]

    def _cost(self, term: tree.Costs) -> str:
        amount, name = self.text(term.amount), term.counter.key
        if words := self.book.phrases.get(f"costs {amount} {name.removesuffix('s')}"):
            return words
        for key in (f"{name}s", name):
            own = tree.Name(term.counter.span, key, key)
            for node in (own, tree.Property(own.span, tree.Name(own.span, "actor", "actor"), own)):
                if self.reading.meaning(node):
                    return f"{amount} from {self.text(node)}"
        return f"{amount} {spaced(name)}"

    def steps(self, code: Code | None, occasion: str = SET_UP) -> list[Line]:
        """A scenario's `setup` or `rewards`."""
        if code is None:
            return []
        block = self.reading.node(code.origin, tree.Line).value
        assert isinstance(block, tree.Block)
        with self.scope(fresh=True), self.given(occasion):
            return self.judged(code.origin, "", lambda: self.block(block.statements, last=True))

    def alone(self, thing: Task | Action) -> Rule:
        """With no lines if it is the ruleset's own."""
        code = thing.need if isinstance(thing, Task) else thing.body
        if not (code and self.reading.is_scripted(code)):
            return Rule(clean(thing.title), [])
        names = {"self": self.thing(thing.obstacle)} if thing.obstacle else {}
        for trait in self.reading.program.ruleset.traits if thing.carried else ():
            if thing in (*trait.tasks, *trait.actions):
                names = self.holder_names(trait, the(clean(trait.title)) if trait.is_kind else "this model")
        with self.scope(names, fresh=True):
            return self.task(thing) if isinstance(thing, Task) else self.action(thing)

    def ending(self, code: Code) -> list[Line]:
        node = self.reading.node(code.origin, tree.Ending)

        def tell() -> list[Line]:
            test = self._listable(node.condition)
            terms = claims.as_list(test)
            result = "the game is a draw" if node.word == "draw" else f"the players {node.word}"
            words = self.ending_words(result, node.tags)
            words += " at once" if test.known is True else f" as soon as {terms.text}"
            words += f". Read out: {self.text(tree.Text(node.span, node.title))}" if node.title else ""
            words = self.tagged(words, node.tags)
            words += "." * bool(terms.steps and not words.endswith((terms.text, "”")))
            return [] if test.known is False else [Line(words, terms.steps)]

        with self.scope(fresh=True):
            return self.judged(node.span, "", tell, IN_A_PROCEDURE)

    def card(self, card: Card) -> list[Line]:
        body = card.body and self.reading.node(card.body.origin, tree.Card).body
        if not (card.body and body):
            return []
        title = clean(card.title)
        drawn = f"when the card {bold(title)} is drawn"
        with self.scope({"actor": it("the model that drew it")}, fresh=True), self.given(drawn):
            return self.judged(card.body.origin, title, lambda: self.block(body.statements, last=True))

    def tally(self, counter: Counter) -> Line:
        """What to keep a note of."""
        node = self.reading.declaration(counter, tree.Value)
        kind = self.reading.survey.symbols[counter].type
        words = bold(capital(self.reading.title_of(counter)))
        holder = HOLDERS.get(counter.per, counter.per)
        with self.scope(fresh=True), self.weighing():
            start = self.term(node.initial) if node.initial else None
        is_plain_mark = kind == types.TRUTH and (not start or isinstance(start.known, bool))
        words += f", for each {holder}" if holder and not is_plain_mark else ""
        if kind == types.TRUTH and start and not is_plain_mark:
            words += f": starts marked if {start.claim}"
        elif kind == types.TRUTH and holder:
            words += f": {'every' if start and start.known else 'no'} {holder} has this mark to begin with"
        elif kind == types.TRUTH:
            words += f": starts {'marked' if start and start.known else 'unmarked'}"
        elif start or kind in (types.NUMBER, types.INCHES):
            words += f": starts at {start.form() if start else 0}"
        elif kind and kind.element:
            words += f": a list of {plural(noun_of(kind) or 'thing')}, empty at first"
        elif kind:
            words += f": which {HOLDERS.get(kind.name, kind.name)} this is, once a rule names one"
        lasts = {"campaign": ". It lasts for the campaign", "forever": ". It lasts into later campaigns"}
        secrecy = ". Keep it from the players" if counter.hidden else ""
        return Line(words + lasts.get(counter.kept, "") + secrecy)


def _outline(node: tree.Node | None) -> object:
    """A node without its place, and without the nodes inside it."""
    fields = vars(node).items() if node else ()
    return type(node), [
        len(one) if isinstance(one, list) else isinstance(one, tree.Node) or one
        for key, one in fields
        if key != "span"
    ]


def _joined_by_and(node: tree.Expression) -> list[tree.Expression]:
    if isinstance(node, tree.Operation) and node.operator == "and":
        return [part for operand in node.operands for part in _joined_by_and(operand)]
    return [node]


def _is_crew_test(node: tree.Expression) -> bool:
    return bool(re.fullmatch(r"(?i)actor\s+(in|is)\s+crew", node.span.text))


def _period(word: str) -> str:
    return word.title() if word == "activation" else word


def _kept(rules: Iterable[Rule]) -> list[Rule]:
    """Without those that only keep the account of the game, or whose author's wording is empty."""
    trimmed = (Rule(rule.title, [line for line in rule.lines if line.text]) for rule in rules)
    return [rule for rule in trimmed if rule.lines]
