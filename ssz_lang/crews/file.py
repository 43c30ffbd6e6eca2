"""Reads a crew file strictly: a misspelt key or a value of the wrong kind is an error at its own line."""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from typing import Any, get_origin

import attrs
from attrs import Factory, frozen
from cattrs import Converter
from cattrs.cols import list_structure_factory
from cattrs.errors import BaseValidationError, ClassValidationError, ForbiddenExtraKeysError
from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.events import AliasEvent, CollectionEndEvent, CollectionStartEvent

from ssz_lang.core import limits
from ssz_lang.diagnostics import ContentError, Diagnostic, Source, Span, did_you_mean, error, fault, listing

Trail = tuple[str | int, ...]


@frozen
class Commander:
    name: str
    points: dict[str, int] = Factory(dict)
    gear: list[str] = Factory(list)
    abilities: list[str] = Factory(list)


@frozen
class Crewmate:
    name: str
    role: str
    gear: list[str] = Factory(list)
    abilities: list[str] = Factory(list)


@frozen
class Roster:
    name: str
    ship: str
    size: int
    edge: str
    commander: Commander
    members: list[Crewmate]
    agenda: str | None = None


class WrongKind(Exception):
    """Its argument says what was wanted."""


def _exactly(kind: type, wanted: str) -> Any:
    def hook(value: Any, _: Any) -> Any:
        if value is None:
            raise WrongKind("filled in")
        if not isinstance(value, kind) or isinstance(value, bool):
            raise WrongKind(wanted)
        if isinstance(value, int) and abs(value) > limits.NUMBER:
            raise WrongKind(f"a number up to {limits.NUMBER:,}")
        if isinstance(value, str) and not value.strip():
            raise WrongKind("filled in")
        return kind(value)

    return hook


def _converter() -> Converter:
    """By itself cattrs would read 2.9 as 2, and the word `knife` as a list of letters."""
    converter = Converter(forbid_extra_keys=True)
    converter.register_structure_hook(int, _exactly(int, "a whole number in digits, without quotes"))
    text = _exactly(str, "text; put it in quotes if it looks like a number")
    converter.register_structure_hook(str, text)

    def guarded(kind: Any) -> Any:
        shape: Any = get_origin(kind)
        needed: type
        if shape is list:
            inner, needed, wanted = list_structure_factory(kind, converter), list, "a list, such as `[a, b]`"
        elif shape is dict:
            inner, needed, wanted = converter.gen_structure_mapping(kind), dict, "lines of `name: value`"
        else:
            inner, needed, wanted = (
                converter.gen_structure_attrs_fromdict(kind),
                dict,
                "lines of `name: value`",
            )

        def hook(value: Any, _: Any) -> Any:
            if value is None and shape:
                return shape()
            if not isinstance(value, needed):
                raise WrongKind(wanted)
            if len(value) > limits.CREW_ENTRIES:
                raise WrongKind(f"no longer than {limits.CREW_ENTRIES} entries")
            return inner(value, kind)

        return hook

    converter.register_structure_hook_factory(
        lambda kind: attrs.has(kind) or get_origin(kind) is not None, guarded
    )
    converter.register_structure_hook_func(
        lambda kind: kind == str | None, lambda value, kind: None if value is None else text(value, kind)
    )
    return converter


def _limit_growth(source: Source, text: str) -> None:
    """Aliases of aliases can make a few lines stand for billions of values."""
    sizes: dict[str, int] = {}
    opened: list[tuple[str, int]] = []
    total = 0
    for event in YAML().parse(text):
        if isinstance(event, CollectionStartEvent):
            opened.append((event.anchor, total))
        elif isinstance(event, CollectionEndEvent):
            anchor, start = opened.pop()
            sizes[anchor] = total - start
        total += sizes.get(event.anchor, 1) if isinstance(event, AliasEvent) else 1
        if len(opened) > limits.BLOCK_DEPTH:
            raise fault(source.start, "limit", "this file is nested too deeply")
        if total > limits.CREW_FILE_CHARACTERS:
            raise fault(source.start, "limit", "the `*` aliases in this file make it too large")


class CrewFile:
    """A roster, and the place in the file of each thing in it."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.document = self._load()
        try:
            self.roster = _converter().structure(self.document, Roster)
        except (BaseValidationError, WrongKind) as problem:
            raise ContentError(sorted(self._faults(problem, ()), key=lambda d: (d.line, d.column))) from None

    def _load(self) -> Any:
        source = self.source
        if len(source.text) > limits.CREW_FILE_CHARACTERS:
            raise fault(
                source.start,
                "limit",
                f"a crew file may have at most {limits.CREW_FILE_CHARACTERS:,} characters",
            )
        try:
            with warnings.catch_warnings(action="ignore"):
                text = source.text.replace("\N{NO-BREAK SPACE}", " ")
                _limit_growth(source, text)
                return YAML().load(text)
        except MarkedYAMLError as problem:
            mark = problem.problem_mark
            if "flow" in (problem.context or "") or "quoted" in (problem.context or ""):
                mark = problem.context_mark
            span = Span(source, mark.line + 1, mark.column + 1, 1) if mark else source.start
            hint = "indent with spaces: YAML does not allow tabs" if "\\t" in (problem.problem or "") else ""
            hint = hint or "check the indentation and the brackets, and put a name that holds `:` in quotes"
            raise fault(
                span, "yaml", f"this is not valid YAML: {problem.problem or problem.context}", hint
            ) from None
        except RecursionError:
            raise fault(source.start, "limit", "this file is nested too deeply") from None
        # The loader lets Python's own errors through for odd tags, dates, escapes and merges.
        except (
            YAMLError,
            ValueError,
            TypeError,
            LookupError,
            AssertionError,
            AttributeError,
            ArithmeticError,
        ) as problem:
            raise fault(
                source.start, "yaml", f"this is not valid YAML: {str(problem).partition(chr(10))[0]}"
            ) from None

    def span(self, *trail: str | int, key: bool = False) -> Span:
        """Of the value at the end of a trail of keys and positions, or of as much of it as exists."""
        node, span = self.document, self.source.start
        for index, step in enumerate(trail):
            if not isinstance(node, (CommentedMap, CommentedSeq)) or step not in (node.lc.data or ()):
                break
            at_key = isinstance(node, CommentedMap) and (
                (key and index == len(trail) - 1) or not isinstance(node[step], (str, int, float))
            )
            line, column = (
                node.lc.data[step][:2] if at_key or isinstance(node, CommentedSeq) else node.lc.value(step)
            )
            node = node[step]
            shown = str(step) if at_key else str(node) if isinstance(node, (str, int, float)) else "-"
            span = Span(self.source, line + 1, column + 1, len(shown))
        return span

    def _faults(self, problem: BaseException, trail: Trail) -> Iterator[Diagnostic]:
        if isinstance(problem, ForbiddenExtraKeysError):
            known = [field.name for field in attrs.fields(problem.cl)]
            for extra in problem.extra_fields:
                hint = did_you_mean(str(extra), known) or f"the keys here are {listing(known)}"
                yield error(
                    self.span(*trail, extra, key=True), "unknown-name", f"`{extra}` means nothing here", hint
                )
        elif isinstance(problem, BaseValidationError):
            misspelt = [
                str(k)
                for p in problem.exceptions
                if isinstance(p, ForbiddenExtraKeysError)
                for k in p.extra_fields
            ]
            for part in problem.exceptions:
                note: Any = (getattr(part, "__notes__", None) or [None])[-1]
                step = getattr(note, "name" if isinstance(problem, ClassValidationError) else "index", None)
                if not isinstance(part, KeyError):
                    yield from self._faults(part, trail if step is None else (*trail, step))
                elif not did_you_mean(str(step), misspelt):
                    yield error(
                        self.span(*trail), "missing", f"`{step}` is missing here", f"add a line `{step}: ...`"
                    )
        else:
            name = next((f"`{step}`" for step in reversed(trail) if isinstance(step, str)), "a crew file")
            subject = f"each of {name}" if trail and isinstance(trail[-1], int) else name
            yield error(self.span(*trail), "wrong-type", f"{subject} must be {problem}")
