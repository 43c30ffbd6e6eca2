"""Resolves names, and reports unknown ones with a suggestion."""

from __future__ import annotations

from collections.abc import Iterable

from ssz_lang.analysis.checker_state import Frame
from ssz_lang.analysis.scopes import VALUES, VERBS, Scope, Symbol
from ssz_lang.core.definitions import Ruleset, Scenario
from ssz_lang.diagnostics import ContentError, did_you_mean, fault, listing
from ssz_lang.syntax import tree
from ssz_lang.vocabulary import statements, types, values
from ssz_lang.vocabulary.sorts import BUILT_IN, KINDS
from ssz_lang.vocabulary.types import Type

MOST_LISTED = 50
# What to call a missing name, and which declarations to suggest, by the type that was wanted.
WANTED: dict[Type, tuple[str, tuple[str, ...]]] = {
    types.ZONE: ("zone", ("zone",)),
    types.KIND: ("enemy or ally", KINDS),
    types.STAT: ("stat", ("stat",)),
    types.TAGS: ("tag", ("tag",)),
    types.TASK: ("task", ("task",)),
    types.OBSTACLE: ("obstacle", ("obstacle",)),
}
ONLY_IN = {
    "actor": "`actor` is known where a model acts: in its triggers, tasks and tactics",
    "self": (
        "`self` is known in the triggers, actions and tasks of an enemy, an ally, gear, a condition or"
        " an obstacle\na line of stats holds only fixed figures"
    ),
    "here": "`here` is known inside a task",
    "shortfall": "`shortfall` is known after a Save's `else:` or `and if failed:`, and in `on failure`",
    "it": (
        "`it` is known after `where`, and inside `lowest`, `highest`, `ranked` and `total`\n"
        "`and` and `or` end a filter, so put a longer test in brackets: `where (it.a and it.b)`"
    ),
    "target": "`target` is known in triggers such as `on self hits`",
}
NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
# Words that authors reach for, and what the language has instead.
INSTEAD = {word: f"write `{figure}`" for figure, word in enumerate(NUMBER_WORDS, 1)} | {
    "yes": "write `true`",
    "none": "write `nothing` for no model, or `no GROUP` to ask whether a group is empty",
    "round": "write `turn`",
    "everyone": "write `crew` or `enemies`",
}
# Lines that pass for a stat and its figure.
NO_STATS = {
    "size": "for the width of its base in inches, write `base 2`",
    "tall": "write `height 3`",
    "side": "declare the `side` outside the kind, and spawn the kind `for` it",
    "forbid": 'a `forbid` needs its reason in quotes: `forbid move "it is rooted"`',
    "an": "for a task with no roll, write `needs no roll`",
}


def trait_sorts(ruleset: Ruleset) -> tuple[str, ...]:
    """The keywords of all traits but kinds."""
    return (*BUILT_IN, *ruleset.sorts)


def a(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def unknown(
    scope: Scope, name: tree.Name, message: str, hint: str, code: str = "unknown-name"
) -> ContentError:
    """Says nothing if the name may be declared on a line that did not parse."""
    return ContentError([]) if name.key in scope.unread else fault(name.span, code, message, hint)


def out_of_scope(
    scope: Scope, name: tree.Name, table: str = VALUES, sorts: tuple[str, ...] = ()
) -> ContentError | None:
    """The fault of a rule at the left margin that uses what a scenario of its file declares."""
    # A test that names no scenario has a scope of its own, which is no scenario's.
    around = scope.parent
    in_test = around is not None and not scope.inner and scope not in around.inner.values()
    homes = [
        (scenario, symbol.span)
        for scenario, inner in (around if around and in_test else scope).inner.items()
        if (symbol := inner.own(name.key, table)) and (not sorts or symbol.sort in sorts)
        if symbol.span and symbol.span.source is name.span.source
    ]
    if not homes:
        return None
    # The rule was most likely meant for the scenario just above it.
    scenario, span = next((home for home in reversed(homes) if home[1].line < name.span.line), homes[0])
    assert isinstance(scenario, Scenario)
    home = f"{scenario.kind} {scenario.name}"
    message = f"`{name.text}` is declared inside the {home}, and this block is outside it"
    hint = f"indent the whole block under `{home}`, which declares `{name.text}` on line {span.line}"
    if in_test:
        hint = f'say where the test is played: `test "..." in {scenario.name}:`'
    return fault(name.span, "unknown-name", message, hint)


def suggest(word: str, known: Iterable[str], lead: str) -> str:
    """A close match if there is one, else the whole list."""
    known = list(dict.fromkeys(known))
    return did_you_mean(word, known) or (f"{lead} {listing(known, most=MOST_LISTED)}" if known else "")


def declared(scope: Scope, name: tree.Name, noun: str, sorts: tuple[str, ...]) -> Symbol:
    """Looks among one sort of declaration only, so that a marker called `life` hides no stat."""
    if symbol := scope.find(name.key, VALUES, sorts):
        return symbol
    if problem := out_of_scope(scope, name, VALUES, sorts):
        raise problem
    known = [symbol.name for symbol in scope.symbols(VALUES, sorts)]
    if other := scope.find(name.key):
        message = f"`{name.text}` is {a(other.sort)}, not {a(noun)}"
        raise fault(name.span, "wrong-type", message, did_you_mean(name.text, known))
    if noun == "zone":
        plural = "s" if len(known) > 1 else ""
        hint = f"this map has the zone{plural} {listing(known)}" if known else "this map has no zones"
    else:
        hint = suggest(name.text, known, "the choices are")
    if noun == "stat":
        hint = NO_STATS.get(name.key, hint)
    if noun == "tag":
        hint += f"\nto make a tag of your own, add the line `tag {name.text}`"
    raise unknown(scope, name, f"there is no {noun} called {name.text}", hint)


def tag_bits(scope: Scope, tags: list[tree.Name]) -> int:
    bits = 0
    for name in tags:
        bits |= declared(scope, name, "tag", ("tag",)).meaning
    return bits


def missing(frame: Frame, name: tree.Name, wanted: Type | None) -> ContentError:
    scope = frame.scope
    if name.key in ONLY_IN:
        return fault(name.span, "unknown-name", f"`{name.text}` means nothing here", ONLY_IN[name.key])
    by_type = WANTED | {types.TRAIT: ("gear, ability or condition", trait_sorts(frame.checking.ruleset))}
    if wanted and (expected := by_type.get(wanted.element or wanted)):
        try:
            declared(scope, name, *expected)
        except ContentError as problem:
            return problem
    if outside := out_of_scope(scope, name):
        return outside
    if name.key in values.FUNCTIONS:
        hint = f"write `{values.FUNCTIONS[name.key][0].usage}`"
        return fault(name.span, "wrong-form", f"`{name.text}` needs values in brackets", hint)
    if name.key in statements.VERBS or scope.find(name.key, VERBS):
        return fault(name.span, "unknown-name", f"`{name.text}` starts a statement; it has no value here")
    known = [
        *(key for block in frame.blocks for key in block),
        *(s.name for s in scope.symbols()),
        *values.NAMES,
    ]
    hint = INSTEAD.get(name.key) or did_you_mean(name.text, known)
    hint = hint or f"check the spelling, or {_how_to_declare(name.text, wanted)}"
    return unknown(scope, name, f"nothing is called {name.text}", hint)


def _how_to_declare(name: str, wanted: Type | None) -> str:
    if wanted and (wanted.element or wanted) in (types.THING, types.MARKER):
        return f"put it on the map, as with `marker {name} at (5, 5)`"
    return f"declare it, as with `counter {name} = 0`" + ("" if wanted else ", or as a zone on the map")
