"""Checks one file, with its ruleset and whatever it borrows from the shipped scenarios."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TypeGuard

from attrs import frozen

from ssz_lang.analysis import calls, campaigns, declarations, library, names, scenarios, settings
from ssz_lang.analysis.frame import BODIES, Checking
from ssz_lang.analysis.homes import Home
from ssz_lang.analysis.plan import Routine
from ssz_lang.analysis.scenarios import Trial
from ssz_lang.analysis.scopes import VALUES, Scope
from ssz_lang.core import limits
from ssz_lang.core.definitions import ALLOWANCE, Campaign, Definition, Rules, Ruleset, Scenario
from ssz_lang.diagnostics import ContentError, Diagnostic, Source, Span, error, fault
from ssz_lang.syntax import tree
from ssz_lang.syntax.parser import parse
from ssz_lang.vocabulary.ruleset import HOOKS

LANGUAGE = 1


@frozen
class Program:
    """A checked file. `bare` is its rules on an empty table, and `scope` the names that it can see."""

    source: Source
    ruleset: Ruleset
    scope: Scope
    book: Scope
    scenarios: list[Scenario]
    bare: Scenario
    trials: list[Trial]
    routines: list[Routine]
    warnings: list[Diagnostic]
    campaigns: list[Campaign]


def check(source: Source, path: Path, borrow: Iterable[str] = ()) -> Program:
    """Raises ContentError with every fault found. `borrow` adds names to look for in shipped scenarios."""
    script = parse(source)
    name, folder, span = _ruleset_of(script, path)
    checking = Checking(Ruleset(name), Scope(None, shipped=library.is_shipped(folder), is_ruleset=True))
    base = Home(checking, checking.ruleset_scope, Rules(), Definition(name, "The rules"))
    settings.declare_core(base)
    files = {file.resolve(): file for file in library.scripts_in(folder)}
    is_rules = path.resolve() in files
    revealed: set[str] = set()  # A ruleset may reveal a sealed entry, but borrows nothing else.
    for resolved, part in files.items():
        read = script if resolved == path.resolve() else library.script_at(part)
        _declare_file(base, read)
        revealed |= read.words & library.sealed_entries(name)
    checking.ruleset.params = dict(base.rules.params)
    _require_hooks(checking, span)

    file = base if is_rules else Home(checking, Scope(base.scope), Rules(), Definition("", path.stem))
    if not is_rules:
        _declare_file(file, script)
    borrowed = _borrow(base, file.scope, script.words | set(borrow), revealed, path)
    rooms = _rooms(name, script, path)
    declared = [campaigns.declare(file, node, rooms) for node in script.items if _is_campaign(node)]
    homes = _declare_scenarios(file, script, rooms)
    bare = Scenario("", "The test", ruleset=checking.ruleset, origin=source.start)
    bare_home = Home(checking, Scope(file.scope), Rules(), bare)
    trials: list[Trial] = []
    for node in script.items:
        if isinstance(node, tree.TestCase):
            checking.later(BODIES, lambda node=node: trials.append(scenarios.trial(node, homes, bare_home)))  # type: ignore[misc]
    checking.run_stages()
    calls.follow(checking)

    diagnostics = _in_order(checking.diagnostics, source)
    if any(diagnostic.severity == "error" for diagnostic in diagnostics):
        raise ContentError(diagnostics)
    common = base.rules.followed_by(borrowed).followed_by(Rules() if is_rules else file.rules)
    made = []
    for home in (*homes.values(), bare_home):
        assert isinstance(home.owner, Scenario)
        home.owner.rules = common.followed_by(home.rules)
        made.append(home.owner)
    return Program(
        source,
        checking.ruleset,
        file.scope,
        checking.book_scope,
        made[:-1],
        bare,
        trials,
        checking.routines,
        diagnostics,
        declared,
    )


def _ruleset_of(script: tree.Script, path: Path) -> tuple[str, Path, Span]:
    """A file that stands in `rules/NAME/` is part of that ruleset."""
    name, span = library.DEFAULT_RULESET, script.source.start
    named = False
    for line in script.items:
        match line:
            case tree.Line(word="language", value=tree.Literal(value=version)) if version != LANGUAGE:
                raise fault(
                    line.span,
                    "version",
                    f"this is ssz-lang for language {LANGUAGE}, not {version}",
                    "upgrade ssz-lang",
                )
            case tree.Line(word="ruleset", value=tree.Name() as word):
                if named:
                    raise fault(line.span, "duplicate", "a file has one ruleset")
                name, span, named = word.key, word.span, True
    home = path.resolve().parent
    if home.parent.name == "rules" and (
        home.name == name or not (named or any(map(_is_scenario, script.items)))
    ):
        return home.name, home, span
    folder = library.ruleset_folder(name, path)
    if folder is None:
        hint = names.suggest(name, library.rulesets(), "the shipped rulesets are")
        raise fault(
            span,
            "unknown-name",
            f"there is no ruleset called {name}",
            f"{hint}\nyour own goes in `rules/{name}/`, beside this file",
        )
    return name, folder, span


def _declare_file(home: Home, script: tree.Script, *, lent: bool = False) -> None:
    home.checking.diagnostics += script.diagnostics
    home.scope.unread |= script.unread
    for node in script.items:
        skipped = isinstance(node, (tree.Line, tree.TestCase)) or (lent and isinstance(node, tree.Trigger))
        if not skipped and not _is_scenario(node) and not _is_campaign(node):
            declarations.declare(home, node)


def _is_scenario(node: tree.Node) -> bool:
    return isinstance(node, tree.Container) and node.word in ("challenge", "skirmish")


def _is_campaign(node: tree.Node) -> TypeGuard[tree.Container]:
    return isinstance(node, tree.Container) and node.word == "campaign"


def _require_hooks(checking: Checking, span: Span) -> None:
    ruleset = checking.ruleset
    lacking = [f"`to {name}`" for name, hook in HOOKS.items() if hook.required and name not in ruleset.hooks]
    lacking += ["stat marked `as health`"] * (ruleset.health == ALLOWANCE)
    if lacking and not checking.diagnostics:
        raise fault(span, "missing", f"the ruleset {ruleset.name} has no {' and no '.join(lacking)}")


def _borrow(base: Home, own: Scope, words: set[str], revealed: set[str], path: Path) -> Rules:
    """Reads only those shipped files that declare a name which the script, or one of them, uses."""
    checking, rules = base.checking, Rules()
    lenders = library.lenders(checking.ruleset.name)
    qualified = checking.ruleset.name in words
    wanted = [lenders[word] for word in lenders if word in words and (qualified or not own.find(word))]
    wanted += [lenders[word] for word in sorted(revealed)]
    if path.resolve() in wanted:
        checking.book_scope.tables[VALUES].update(own.tables[VALUES])
    read = {path.resolve()}
    for file in wanted:
        if file not in read:
            read.add(file)
            script = library.script_at(file)
            home = Home(checking, Scope(base.scope), rules, Definition("", file.stem))
            _declare_file(home, script, lent=True)
            for table, symbols in home.scope.tables.items():
                checking.book_scope.tables[table].update(symbols)
            wanted += [lenders[word] for word in lenders if word in script.words]
    return rules


def _scenarios_in(script: tree.Script) -> list[tree.Container]:
    return [node for node in script.items if isinstance(node, tree.Container) and _is_scenario(node)]


def _rooms(ruleset: str, script: tree.Script, path: Path) -> set[str]:
    """Where an exit or a campaign may lead: the book, this file, and the files beside it."""
    rooms = {name for word, name, _, _ in library.headings(ruleset) if word in ("challenge", "skirmish")}
    rooms |= {node.name.key for node in _scenarios_in(script) if node.name}
    return rooms | {beside.stem.casefold() for beside in path.parent.glob("*.ssz")}


def _declare_scenarios(file: Home, script: tree.Script, destinations: set[str]) -> dict[str, Home]:
    homes: dict[str, Home] = {}
    for node in _scenarios_in(script):
        assert node.name
        if node.name.key in homes:
            file.checking.report(
                node.name.span, "duplicate", f"this file already has a scenario called {node.name.text}"
            )
        homes[node.name.key] = scenarios.declare(file, node, destinations)
    return homes


def _in_order(diagnostics: list[Diagnostic], source: Source) -> list[Diagnostic]:
    ordered = sorted(
        set(diagnostics), key=lambda d: (d.file != source.name, d.file, d.line, d.column, d.message)
    )
    if len(ordered) > limits.MESSAGES and any(d.severity == "error" for d in ordered):
        rest = error(
            source.start,
            "limit",
            f"only the first {limits.MESSAGES} faults are shown",
            "mend these, then check again",
        )
        return [*ordered[: limits.MESSAGES], rest]
    return ordered
