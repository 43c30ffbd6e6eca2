"""Stat blocks, and the boxes for conditions, gear, decks and sealed entries."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from math import inf
from typing import NamedTuple

from attrs import Factory, define

from ssz_lang.analysis import plan_queries
from ssz_lang.core import limits, models, turns
from ssz_lang.core.decisions import Player
from ssz_lang.core.definitions import Card, Code, Crew, Deck, Obstacle, ThirdSide, Trait
from ssz_lang.core.game import Game, Setting
from ssz_lang.diagnostics import counted, fault, listing
from ssz_lang.interpreter import linking
from ssz_lang.render.english.rules import Rule, Teller
from ssz_lang.render.english.terms import INCH, Line, capital, clean, it, the
from ssz_lang.render.html import figure
from ssz_lang.syntax import tree
from ssz_lang.vocabulary.meaning import Operation


class Stats(NamedTuple):
    """`rows` has one line of figures for each range of players in which they differ."""

    titles: list[str]
    rows: list[tuple[str, list[int]]]

    def joins(self, other: Stats) -> bool:
        """Whether the two are for different numbers of players, and can be one table."""
        own, others = ([players for players, _ in one.rows] for one in (self, other))
        counts = re.findall(r"\d+", " ".join(own + others))
        return self.titles == other.titles and all(own + others) and len(set(counts)) == len(counts)


@define
class Box:
    title: str
    keywords: list[str] = Factory(list)
    text: str = ""
    stats: Stats | None = None
    rules: list[Rule] = Factory(list)
    parts: list[Box] = Factory(list)
    badge: str = ""  # A model's side, or a trait's sort.
    is_summed_up: bool = False  # Whether `rules` spell out what `text` says, and so do not add to it.


def _usual_side(kind: Trait) -> str:
    return "Neutral" if kind.is_neutral else "Enemy" if kind.sort == "enemy" else "Ally"


class Profiler:
    def __init__(self, teller: Teller) -> None:
        self.teller, self.reading = teller, teller.reading
        self.shown: set[Trait] = set()
        self._games: dict[int, Game] = {}

    def obstacle(self, obstacle: Obstacle) -> Box:
        rules = self.teller.rules_of(self.reading.scenario.rules, obstacle)
        tags = self.reading.tag_names(obstacle.tags)
        notes = [words for tag, words in LASTS.items() if tag in tags]
        waits = obstacle.dormant and not obstacle.sealed and obstacle not in self.reading.started
        if waits and not self.reading.is_rulesets(obstacle):
            notes.append(DORMANT)
        rules = [Rule("", [Line(note)]) for note in notes] + rules
        return Box(obstacle.title, self.teller.keywords(tags), obstacle.story, rules=rules)

    def deck(self, deck: Deck) -> Box:
        copies = Counter(deck.cards)
        rules = [
            Rule(
                clean(card.title) + (f" \N{MULTIPLICATION SIGN} {count}" if count > 1 else ""),
                self._card(card),
            )
            for card, count in copies.items()
        ]
        size = f"A deck of {counted(len(deck.cards), 'card')}" if deck.cards else "A pile, empty at first"
        return Box(deck.title, [size], rules=rules)

    def _card(self, card: Card) -> list[Line]:
        """Players have to make a ruleset's cards too, so one with a plain `wording` is told."""
        if card.body is None:
            return []
        if self.reading.is_scripted(card.body):
            return self.teller.card(card)
        for node, value in self.reading.survey.routines[card.body].meanings.items():
            if isinstance(node, tree.Phrase) and plan_queries.operation(value) is Operation.WORDING:
                text = node.parts[0]
                return (
                    [Line(clean(text.value))] if isinstance(text, tree.Text) and "{" not in text.value else []
                )
        return []

    def trait(
        self,
        trait: Trait,
        seats: Sequence[int] = (),
        holder: str = "",
        depth: int = 0,
        sides: Sequence[ThirdSide | None] = (None,),
    ) -> Box:
        """The ruleset's own are in its rulebook, so they get only their line of text.

        `sides` are the third sides for which a kind arrives, with None for its usual one.
        """
        if depth > limits.EFFECTS_PER_MODEL:
            symbol = self.reading.program.scope.find(trait.name)
            message = f"a sheet can show a chain of `has` only {limits.EFFECTS_PER_MODEL} long"
            raise fault((symbol and symbol.span) or self.reading.scenario.origin, "limit", message)
        self.shown.add(trait)
        holder = holder or (the(clean(trait.title)) if trait.is_kind else "this model")
        tags = self.reading.tag_names(trait.tags)
        box = Box(capital(trait.title), self.teller.keywords(tags), trait.help)
        if declared := self.reading.program.ruleset.sorts.get(trait.sort):
            box.badge = capital(declared.noun)
        if trait.sort == "weapon" and trait.bonus:
            box.title += f" {trait.bonus:+}"
        if trait.range < inf:
            box.title += f", range {figure(trait.range)}{INCH}"
        box.keywords += [f"{figure(trait.base)}{INCH} base"] if trait.base else []
        box.keywords += [f"{figure(trait.height)}{INCH} tall"] if trait.height else []
        if trait.is_kind:
            badge = " or ".join(f"Side: {side.title}" if side else _usual_side(trait) for side in sides)
            box.badge = "" if badge == "Enemy" else badge
            box.stats = self._stats(trait, seats)
        effects = [self.teller.effect(tag) for tag in tags if tag in self.reading.book.effects]
        if "flying" in tags and not trait.help:
            effects.append("it flies over models and terrain")
        lines = [Line(words) for words in (*self._changes(trait), *effects)]
        box.rules = [Rule("", [line]) for line in lines] + self.teller.rules_of_trait(trait, holder)
        box.is_summed_up = bool(box.text and box.rules)
        for part, condition in trait.includes:
            if trait.is_kind or part not in self.shown:
                box.parts.append(self.trait(part, holder=holder, depth=depth + 1))
                box.parts[-1].rules[:0] = self._only_if(condition, holder)
        return box

    def _only_if(self, condition: Code | None, holder: str) -> list[Rule]:
        node = (
            condition
            and self.reading.is_scripted(condition)
            and self.reading.node(condition.origin, tree.Has)
        )
        if not (node and node.condition):
            return []
        with self.teller.scope({"self": it(holder), "actor": it(holder)}, fresh=True):
            return [Rule("", [Line(f"it has this only if {self.teller.condition(node.condition).claim}")])]

    def _changes(self, trait: Trait) -> list[str]:
        told = []
        for index, how, amount in () if trait.is_kind else trait.changes:
            stat = self.reading.program.ruleset.stats[index]
            title = stat.title
            if isinstance(amount, Code):
                if not self.reading.is_scripted(amount):
                    continue
                with self.teller.scope(fresh=True):
                    shown = self.teller.text(self.reading.node(amount.origin, tree.StatChange).value)
            else:
                shown = str(amount)
            signed = shown if shown.startswith("-") else f"+{shown}"
            ways = {"+": f"{signed} {title}", "is": f"its {title} is {shown}"}
            own = self.reading.book.phrases.get(f"{stat.name} {how} {shown}")
            told.append(own or ways.get(how, f"its {title} is at least {shown}"))
        return [listing(told)] if told else []

    def _stats(self, kind: Trait, seats: Sequence[int]) -> Stats:
        figures = {count: self._figures(kind, count) for count in seats}
        activations, *stats = self.reading.program.ruleset.stats
        # Nobody needs telling of one Activation, or of a stat that most models lack.
        unsaid = {stat: 0 if stat.default == 0 else None for stat in stats} | {
            activations: activations.default
        }
        shown = [s for s, usual in unsaid.items() if any(row[s.index] != usual for row in figures.values())]
        groups: dict[tuple[int, ...], list[int]] = {}
        for count, row in figures.items():
            groups.setdefault(tuple(row[stat.index] for stat in shown), []).append(count)
        low, high = self.reading.seats[0], self.reading.seats[-1]
        rows = [
            ("" if len(counts) > high - low else listing(map(str, counts), "or"), list(row))
            for row, counts in groups.items()
        ]
        return Stats([stat.title for stat in shown], rows)

    def _figures(self, kind: Trait, players: int) -> Mapping[int, int]:
        program, scenario = self.reading.program, self.reading.scenario
        if not (self._games or program.ruleset.is_linked):  # Linking again would stop a game's tracing.
            linking.link(program)
        with linking.located(program, scenario.origin):
            if players not in self._games:
                setting = Setting(scenario, self.reading.params, [Crew("", [])] * players)
                self._games[players] = Game(setting, [Player()] * players, 0)
                turns.lay_out(self._games[players])
            g = self._games[players]
            who = models.create(g, (kind,), g.enemy_side)
            models.withdraw(g, (who,))
        return dict(enumerate(who.stats))


DORMANT = "this is not in force until a rule says so"
LASTS = {
    "lasting": "once read, this is in force for the rest of the campaign",
    "legacy": "once read, this is in force in all later campaigns",
}
