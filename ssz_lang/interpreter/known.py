"""What is known before a simulation starts, so that lowering can leave out what would do nothing."""

from __future__ import annotations

from typing import Any

import attrs

from ssz_lang.analysis import plan
from ssz_lang.core.definitions import Code, Ruleset, Trigger
from ssz_lang.core.game import Setting
from ssz_lang.vocabulary import forms, statements


class Known:
    """The params are fixed, nobody reads the account, and most events have no trigger in play."""

    def __init__(self, setting: Setting) -> None:
        self.params = setting.values
        self.heard = _heard(setting)

    def is_idle(self, step: plan.Step) -> bool:
        match step:
            case plan.If(branches=[(_, plan.Use(entry=forms.HEARD | forms.HEARD_BY, slots=slots), _)]):
                return isinstance(slots["0"], plan.Constant) and slots["0"].value not in self.heard
            case plan.Do(value=plan.Use(entry=entry)):
                return entry in statements.TELLING
        return False


def _heard(setting: Setting) -> set[int]:
    """A trait comes into play only with a crew, or through a rule that names it or asks for `all_gear`."""
    ruleset = setting.scenario.ruleset
    waiting: list[Any] = [
        setting.scenario,
        setting.crews,
        ruleset.hooks,
        ruleset.every_model,
        ruleset.move,
        ruleset.do,
    ]
    seen: dict[int, object] = {}
    while waiting:
        thing = waiting.pop()
        if id(thing) in seen or isinstance(thing, Ruleset):
            continue
        seen[id(thing)] = thing
        if isinstance(thing, Code):
            waiting += thing.things("reads")
            waiting += ruleset.traits if thing.does("all_gear") else ()
        elif isinstance(thing, dict):
            waiting += thing.values()
        elif isinstance(thing, (list, tuple)):
            waiting += thing
        elif attrs.has(type(thing)):
            waiting += attrs.astuple(thing, recurse=False)
    return {thing.event for thing in seen.values() if isinstance(thing, Trigger)}
