"""Which questions are put to a person, and which are answered for them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable

from ssz_lang.core import decisions
from ssz_lang.core.decisions import Decision
from ssz_lang.core.definitions import Stat
from ssz_lang.core.describe import describe
from ssz_lang.core.game import Game
from ssz_lang.hand_play.stakes import Stakes

PATIENCE = 3  # Times running that a routine offer is turned down before it is put only when it is advised.


class Asking:
    """`offers_dice` has the person pick which die to reroll, where that costs no more than a click."""

    def __init__(self, offers_dice: bool = False) -> None:
        self.offers_dice = offers_dice
        self.level = "some"
        self.standing: dict[Hashable, str | None] = {}  # An option's name, or None for the bot's choice.
        self.declined: Counter[Hashable] = Counter()

    def set_level(self, level: str) -> None:
        self.level = level
        self.standing.clear()
        self.declined.clear()

    def answer(self, stakes: Stakes, default: Callable[[], int]) -> int | None:
        """None if the person is to be asked. The bot's choice, `default`, may take long to find."""
        decision, key = stakes.decision, _key(stakes.g, stakes.decision)
        if key in self.standing:
            names = [describe(option) for option in decision.options]
            if (name := self.standing[key]) is None:
                return default()
            if name in names:
                return names.index(name)
        if (moot := stakes.moot_answer) is not None:
            return moot
        is_unwanted = self.declined[key] >= PATIENCE and decision.options[default()] is False
        return default() if is_unwanted or self._is_minor(stakes) else None

    def always(self, stakes: Stakes, index: int | None) -> None:
        option = None if index is None else describe(stakes.decision.options[index])
        self.standing[_key(stakes.g, stakes.decision)] = option

    def tires(self, stakes: Stakes, index: int, default: int) -> bool:
        """Notes a person's answer. True if with it the question stops being put."""
        decision, key = stakes.decision, _key(stakes.g, stakes.decision)
        if not stakes.is_routine or self.level != "some" or key in self.standing:
            return False
        if index != default and decision.options[index]:
            self.declined[key] = 0
        elif not decision.options[index] and index == default:
            self.declined[key] += 1
            return self.declined[key] == PATIENCE
        return False

    def _is_minor(self, stakes: Stakes) -> bool:
        g, decision = stakes.g, stakes.decision
        if self.level == "all" or g.outcome != "undecided":
            return False
        if self.level == "few":
            return decision.topic not in (decisions.ACTIVATE, decisions.MENU, decisions.SECRET)
        to_test = g.active is not None and all(isinstance(option, Stat) for option in decision.options)
        return to_test or (stakes.picks_die and not (self.offers_dice and decision.options[0]))


def _key(g: Game, decision: Decision) -> Hashable:
    """What stays the same when a side is asked again, about another model or another roll."""
    if decision.topic in (decisions.ACTIVATE, decisions.DEPLOY):
        return decision.side.title, decision.topic
    prompt = decision.prompt.partition("?")[0]
    for title in sorted((who.title for side in g.sides for who in side.arrived), key=len, reverse=True):
        prompt = prompt.replace(title, "")
    return decision.side.title, re.sub(r"\d+( \w+)?", "", prompt) or tuple(map(describe, decision.options))
