"""What declared names stand for, and where each can be seen."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ssz_lang.analysis.plan import Value
from ssz_lang.core.definitions import Action, Code, Definition
from ssz_lang.diagnostics import Span
from ssz_lang.vocabulary.types import Type

VALUES, VERBS, EVENTS = "values", "verbs", "events"


class Parameter(NamedTuple):
    """`word` comes before the value in a call, or is `set` for a field that triggers may change."""

    word: str | None
    name: str
    type: Type


class Signature:
    """A procedure, an action, tactics, a reading or an event."""

    def __init__(self, code: Code | None = None, action: Action | None = None, number: int = 0) -> None:
        self.code = code
        self.action = action
        self.number = number
        self.parameters: list[Parameter] = []
        self.gives: Type | None = None
        self.required = 0


class Symbol:
    """`sort` is the keyword that declared it. `holder` is the type that a counter is kept per."""

    def __init__(
        self, name: str, sort: str, span: Span | None, meaning: Any, value: Value | None = None
    ) -> None:
        self.name = name
        self.sort = sort
        self.span = span
        self.meaning = meaning
        self.value = value
        self.help = ""
        self.holder: Type | None = None
        self.type: Type | None = None


class Scope:
    """A ruleset, a file or a scenario. Names, verbs and events do not collide with each other.

    `unread` holds the words on lines that did not parse: not finding one of those is no new fault.
    """

    def __init__(self, parent: Scope | None, *, shipped: bool = False, is_ruleset: bool = False) -> None:
        self.parent = parent
        self.shipped = shipped
        self.is_ruleset = is_ruleset
        self.tables: dict[str, dict[str, Symbol]] = {VALUES: {}, VERBS: {}, EVENTS: {}}
        self.inner: dict[Definition, Scope] = {}  # A file's scenarios.
        self.unread: set[str] = set(parent.unread) if parent else set()

    def outwards(self) -> Iterator[Scope]:
        scope: Scope | None = self
        while scope:
            yield scope
            scope = scope.parent

    def own(self, key: str, table: str) -> Symbol | None:
        return self.tables[table].get(key)

    def everything(self, table: str) -> Iterable[Symbol]:
        return self.tables[table].values()

    def find(self, key: str, table: str = VALUES, sorts: tuple[str, ...] = ()) -> Symbol | None:
        for scope in self.outwards():
            symbol = scope.own(key, table)
            if symbol and (not sorts or symbol.sort in sorts):
                return symbol
        return None

    def symbols(self, table: str = VALUES, sorts: tuple[str, ...] = ()) -> list[Symbol]:
        found = (symbol for scope in self.outwards() for symbol in scope.everything(table))
        return [symbol for symbol in found if not sorts or symbol.sort in sorts]
