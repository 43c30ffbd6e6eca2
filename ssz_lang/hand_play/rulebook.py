"""The rules of the game in hand, in the words of its sheet. Nothing sealed is told until it is revealed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property

from ssz_lang.core.definitions import Action, Code, Obstacle, Task, Trait
from ssz_lang.core.game import DORMANT, Game
from ssz_lang.diagnostics import ContentError
from ssz_lang.play.match import Match
from ssz_lang.render import plain_sheet, sheet
from ssz_lang.render.english.rules import Rule
from ssz_lang.render.english.source_index import SourceIndex
from ssz_lang.render.english.terms import spaced
from ssz_lang.render.profiles import Box

Told = Obstacle | Task | Action | Trait


def _or_why_not(tell: Callable[[], list[str]]) -> list[str]:
    """Rules that are too long for a sheet can still be played."""
    try:
        return tell()
    except ContentError as problem:
        return [plain_sheet.untold(problem)]


def is_known(g: Game, obstacle: Obstacle | None) -> bool:
    return obstacle is None or not obstacle.sealed or g.states[obstacle.index] != DORMANT


class Rulebook:
    def __init__(self, match: Match) -> None:
        self.match, self.players = match, (len(match.setting.crews),) * 2
        self.guide = sheet.Guide(SourceIndex(match.program, match.scenario, match.overrides, self.players))

    @cached_property
    def _sheet(self) -> sheet.Sheet:
        match = self.match
        return sheet.compose(
            match.program,
            match.scenario,
            lambda room: spaced(room).title(),
            params=match.overrides,
            players=self.players,
            spoilers=False,
        )

    def goals(self) -> list[str]:
        told = _or_why_not(lambda: plain_sheet.lines(self.guide.goals()))
        return [f"{plain_sheet.GOALS}:", *plain_sheet.indented(told)] if told else []

    def whole(self, g: Game) -> list[str]:
        def tell() -> list[str]:
            read = (one for one in g.scenario.rules.obstacles if one.sealed and is_known(g, one))
            sections = plain_sheet.sections(self._sheet)
            sections.pop(plain_sheet.TABLE, None)  # `look` has it as it stands now.
            sections["Sealed entries that have been read"] = plain_sheet.boxes(map(self.guide.about, read))
            return [
                text
                for heading, texts in sections.items()
                for text in ([f"{heading}:", *plain_sheet.indented(texts)] if texts else [])
            ]

        return _or_why_not(tell)

    def about(self, things: Iterable[Told]) -> list[str]:
        """With the conditions and named rules that they speak of."""

        def tell() -> list[str]:
            own = [self.guide.about(thing) for thing in things]
            told = plain_sheet.boxes(own)
            text, titles = " ".join(told).casefold(), {one.title for one in own}
            named = [one for one in self._entries() if one.title not in titles]
            return told + plain_sheet.boxes(one for one in named if one.title.casefold() in text)

        return _or_why_not(tell)

    def entry(self, name: str) -> list[str]:
        """What the sheet has under a name, though it may not have come into play yet."""

        def tell() -> list[str]:
            boxes = (*self._sheet.open.models, *self._entries())
            return plain_sheet.boxes(one for one in boxes if f" {name}" in f" {one.title.casefold()}")

        return _or_why_not(tell) if name[1:] else []

    def is_printed(self, obstacle: Obstacle) -> bool:
        return obstacle.title in _or_why_not(lambda: [one.title for one in self._sheet.open.obstacles])

    def _entries(self) -> list[Box]:
        """What the sheet explains once and then only names."""
        part = self._sheet.open
        return [*part.others, *(Box(one.title, rules=[Rule("", one.lines)]) for one in part.procedures)]

    def keywords(self, trait: Trait) -> list[str]:
        return _or_why_not(lambda: self.guide.about(trait).keywords)

    def effects(self, trait: Trait) -> list[str]:
        """All of a trait's box but its title, figures and parts, which a model in play has for itself."""

        def tell() -> list[str]:
            box = self.guide.about(trait)
            return plain_sheet.paragraphs(box.text) + plain_sheet.rules(box.rules)

        return _or_why_not(tell)

    def rule(self, g: Game, code: Code) -> list[str]:
        """The trigger, timer or action that this is the body of, if it is one that a sheet tells."""
        rules, teller = g.scenario.rules, self.guide.teller
        for trait in g.ruleset.traits:
            if any(one.code is code for one in (*trait.own, *trait.watching)):
                return _headed(trait.title, self.effects(trait))
        if not self.guide.reading.is_scripted(code):
            return []
        for action in (*rules.actions, *(one for trait in g.ruleset.traits for one in trait.actions)):
            if action.body is code:
                return self.deed(action)
        ways: list[tuple[Obstacle | None, Callable[[Code], Rule]]]
        ways = [(one.obstacle, teller.trigger) for one in rules.triggers if one.code is code]
        ways += [(one.obstacle, teller.timer) for one in rules.timers if one.body is code]
        for obstacle, tell in ways:
            with teller.scope({"self": teller.thing(obstacle)} if obstacle else {}, fresh=True):
                told = _or_why_not(lambda: plain_sheet.rules([tell(code)]))  # noqa: B023
            return _headed(obstacle.title, told) if obstacle else told
        return []

    def deed(self, deed: Task | Action) -> list[str]:
        return _headed(deed.title, _or_why_not(lambda: plain_sheet.rules(self.guide.about(deed).rules)))


def _headed(title: str, texts: list[str]) -> list[str]:
    return [f"{title}: {texts[0]}", *texts[1:]] if texts else []
