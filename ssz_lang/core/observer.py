"""`Observer`, which is told what happens in a game and why. Trials are not observed."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from ssz_lang.core.definitions import Action, Code, Definition
from ssz_lang.core.dice import Pool
from ssz_lang.core.entities import Model

if TYPE_CHECKING:
    from ssz_lang.core.game import AccountEntry, Game

LONGEST_QUOTE: Final = 70
QUOTES: Final = '"\u201c\u201d'


class ScriptLine(NamedTuple):
    """A place in a script, and the rule that it is part of."""

    span: Any
    rule: Code


def place(line: ScriptLine) -> str:
    file = line.span.source.name.replace("\\", "/").rpartition("/")[2]
    return f"{file}, line {line.span.line}"


def quoted(line: ScriptLine) -> str:
    """The line as its author typed it, and where it is. A lone word comes with the heading of its block."""
    lines = line.span.source.lines
    typed = lines[line.span.line - 1]
    text = _without_comment(typed)
    if " " not in text:
        for above in reversed(lines[: line.span.line - 1]):
            if _without_comment(above) and _margin(above) < _margin(typed):
                text = f"{_without_comment(above)} ... {text}"
                break
    shown = text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 3] + "..."
    return f"`{shown}` ({place(line)})"


def _without_comment(typed: str) -> str:
    in_text, before = False, ""
    for index, letter in enumerate(typed):
        if letter in QUOTES and before != "\\" and (in_text or not before.isdigit()):  # 6" is a length.
            in_text = not in_text
        elif letter == "#" and not in_text:
            typed = typed[:index]
            break
        before = letter
    return " ".join(typed.split())


def _margin(typed: str) -> int:
    return len(typed) - len(typed.lstrip())


class RunningLine(NamedTuple):
    """`pools` are the rolls that the line mentions."""

    line: ScriptLine
    pools: tuple[Pool | None, ...]


class Observer:
    """Set one as `Game.observer`. It must not change the game."""

    def __init__(self) -> None:
        self.source: Definition | None = None  # On whose behalf damage is being dealt just now.
        self.dealer: object = None  # What was blamed for the `damage` that is being dealt just now.
        self.blamed: object = None  # What a script's `blame` has named for the next damage.
        self.running: list[
            RunningLine
        ] = []  # The innermost last. Empty unless the rules are linked `traced`.

    def told(self, g: Game, entry: AccountEntry) -> None:
        """A line has been added to the account."""

    def ordered(self, g: Game, who: Model, action: Action) -> None:
        """A model is about to take an action."""

    def tests(self, g: Game, words: str) -> None:
        """In a narrated game, a Save or another test is about to be rolled."""

    def hurt(self, g: Game, who: Model, amount: int, line: ScriptLine | None) -> None:
        """A model has lost this much health."""

    def falls(self, g: Game, who: Model, culprit: Model | None, line: ScriptLine | None) -> None:
        """A model is about to be Out of Action."""


def traced(first: ScriptLine) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Gives a rule a place in `running` for as long as it runs."""

    def decorate(rule: Callable[..., Any]) -> Callable[..., Any]:
        def run(g: Game, *values: Any) -> Any:
            if g.observer is None:
                return rule(g, *values)
            running = g.observer.running
            running.append(RunningLine(first, ()))
            try:
                return rule(g, *values)
            finally:
                running.pop()

        return run

    return decorate


def blame(g: Game, cause: object) -> None:
    if g.observer is not None:
        g.observer.blamed = cause


def reach(g: Game, line: ScriptLine, *pools: Pool | None) -> None:
    if g.observer is not None:
        g.observer.running[-1] = RunningLine(line, pools)
