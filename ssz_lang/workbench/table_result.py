"""Asks about a game that was played on a real table, one question to a call."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from typing import Any

from ssz_lang.campaign.tabletop.answers import faces_of
from ssz_lang.campaign.tabletop.facts import parsed
from ssz_lang.content.strict_yaml import Plain
from ssz_lang.core.game import AccountEntry
from ssz_lang.diagnostics import UsageError
from ssz_lang.workbench.service import Json


class Unanswered(Exception):
    def __init__(self, question: Json) -> None:
        self.question = question


class PageAsker:
    """Gives the answers so far, in order, and raises the first question that has none."""

    def __init__(self, answers: Sequence[Any]) -> None:
        self.answers = deque(answers)
        self.account: Sequence[AccountEntry] = ()

    def tell(self, account: Sequence[AccountEntry]) -> None:
        self.account = account

    def _ask(self, sort: str, words: str, **more: object) -> Any:
        if not self.answers:
            raise Unanswered({"sort": sort, "words": words, **more})
        return self.answers.popleft()

    def one(self, question: str, options: Sequence[str], default: int | None = 0) -> int:
        return _place(self._ask("one", question, options=list(options)), options)

    def several(self, question: str, options: Sequence[str]) -> list[int]:
        return sorted({_place(one, options) for one in self._ask("several", question, options=list(options))})

    def value(self, question: str, default: Plain) -> Plain:
        if isinstance(default, bool):
            return not self.one(question, ["Yes", "No"])
        return parsed("this", str(self._ask("value", question, usual=default)), default)

    def faces(self, count: int, sides: int) -> Sequence[int]:
        words = f"Roll {count}d{sides}." if count > 1 else f"Roll a d{sides}."
        return faces_of(self._ask("dice", words), count, sides) if count else ()


def _place(index: object, options: Sequence[str]) -> int:
    if not (isinstance(index, int) and 0 <= index < len(options)):
        raise UsageError("that is not one of the choices; go back a step")
    return index
