"""Compiles a checked file, and traces a fault at run time back to the author's line."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from inspect import currentframe
from pkgutil import iter_modules
from traceback import walk_stack, walk_tb
from types import FrameType, SimpleNamespace
from typing import Any, NamedTuple

from ssz_lang import core
from ssz_lang.analysis import plan
from ssz_lang.analysis.program import Program
from ssz_lang.core import describe, game, readings
from ssz_lang.core.board import shapes
from ssz_lang.core.definitions import Code
from ssz_lang.core.errors import SCRIPT_FILE, RuleError, as_rule_error
from ssz_lang.core.observer import ScriptLine
from ssz_lang.diagnostics import Span, fault, listing
from ssz_lang.interpreter import test_runtime
from ssz_lang.interpreter.blame import blame
from ssz_lang.interpreter.code_generation import CodeGenerator
from ssz_lang.interpreter.inlining import Inliner
from ssz_lang.interpreter.specialise import Specialiser

_CORE = [import_module(f"{core.__name__}.{module.name}") for module in iter_modules(core.__path__)]
_FUNCTIONS: tuple[Any, ...] = (
    readings.Readings,
    readings.Scale,
    readings.Verdict,
    describe.describe,
    describe.joined,
    dict,
    filter,
    len,
    list,
    map,
    max,
    min,
    range,
    sorted,
    sum,
    tuple,
)
# All that the vocabulary's code may name. A script itself can name none of it.
RUNTIME: dict[str, Any] = {
    **{thing.__name__.rpartition(".")[2]: thing for thing in (*_CORE, test_runtime, *_FUNCTIONS)},
    "ACTIVE": game.ACTIVE,
    "CLEARED": game.CLEARED,
    "HAIR": shapes.HAIR,
    "NOBODY": SimpleNamespace(tags=0, item_tags=0, traits={}, trait=False),
    "__builtins__": {},
}


def link(program: Program, known: Specialiser | None = None, *, traced: bool = False) -> None:
    """Gives each Code of the program its `run`. `traced` rules are slower, and keep `Observer.running`."""
    generator = CodeGenerator(
        Inliner(program.routines, known).routines() if known else program.routines, known, traced
    )
    namespace: dict[str, Any] = RUNTIME | generator.constants | {"ORIGINS": generator.origins}
    with warnings.catch_warnings(action="ignore", category=SyntaxWarning):  # `nothing.health` is odd Python.
        exec(compile("\n".join(generator.lines), SCRIPT_FILE, "exec"), namespace)
    for code, name in generator.functions.items():
        code.run = namespace[name]
    program.ruleset.is_linked = known is None and program.foundation is None


CALLED_WITH = {f"v{number}" for number in (plan.GAME, plan.ACTOR, plan.OWNER)}


class RunningRule(NamedTuple):
    """`values` are those of its own variables, its parameters first."""

    line: ScriptLine
    actor: Any
    owner: Any
    values: list[Any]


def _rule_frames() -> list[tuple[FrameType, ScriptLine]]:
    return [
        (frame, ScriptLine(*frame.f_globals["ORIGINS"][line - 1]))
        for frame, line in walk_stack(currentframe())
        if "ORIGINS" in frame.f_globals
    ]


def running_rules() -> list[RunningRule]:
    """The rules that led to this call, the innermost first. They need not be `traced`."""
    return [
        RunningRule(
            line,
            frame.f_locals.get(f"v{plan.ACTOR}"),
            frame.f_locals.get(f"v{plan.OWNER}"),
            [value for name, value in frame.f_locals.items() if name not in CALLED_WITH],
        )
        for frame, line in _rule_frames()
    ]


def running_lines() -> list[ScriptLine]:
    """As `running_rules`, without the cost of reading their variables: a simulation asks at each wound."""
    return [line for _, line in _rule_frames()]


@contextmanager
def located(program: Program, fallback: Span, advice: str = "") -> Iterator[None]:
    """Turns what a script can cause into a ContentError at the innermost line of the author's own file."""
    try:
        yield
    except (RuleError, AttributeError, TypeError, RecursionError, NameError) as problem:
        frames = [pair for pair in walk_tb(problem.__traceback__) if "ORIGINS" in pair[0].f_globals]
        trail: list[tuple[Span, Code]] = [frame.f_globals["ORIGINS"][line - 1] for frame, line in frames]
        rule = as_rule_error(problem)
        if rule is None or (rule is not problem and not trail):
            raise
        own = [span for span, _ in trail if span.source in program.sources]
        span = own[-1] if own else trail[-1][0] if trail else fallback
        hints = [rule.hint, advice]
        if rule.code == "runaway":
            busiest = Counter(code for where, code in trail if where.source is span.source).most_common(4)
            rules = (f"{code.title} (line {code.origin.line})" for code, _ in busiest)
            hints.insert(0, f"running were: {listing(rules)}" if busiest else "")
        shipped = any(scope.shipped for scope in program.scope.outwards())
        if trail and not own and fallback.source.name and shipped:
            values = (value for frame, _ in frames for value in frame.f_locals.values())
            lines = [where for where, _ in trail]
            span, causes = blame(program, lines, values, fallback, too_large=rule.code == "limit")
            hints[:0] = causes
        raise fault(span, rule.code, rule.message, "\n".join(filter(None, hints))) from None
