"""Imports run one way, the core does no I/O, and Python knows nothing of the game's content."""

import ast
import re

import pytest
from support.paths import ROOT, package_files

from ssz_lang.content import loading, locating
from ssz_lang.core.definitions import Trait

PACKAGE = ROOT / "ssz_lang"
MODULES = package_files(PACKAGE, "*.py")

# A part may import itself and those before it.
ORDER = "core diagnostics vocabulary syntax analysis interpreter bots content results play balance campaign"
ORDER += " checks rating render hand_play api __init__ editor workbench cli __main__"
RANK = {part: rank for rank, part in enumerate(ORDER.split())}
PURE_LIBRARIES = {"__future__", "attrs", "bisect", "collections", "contextlib", "enum", "functools", "heapq"}
PURE_LIBRARIES |= {"itertools", "math", "mypy_extensions", "operator", "random", "typing"}
IMPURE_BUILTINS = {"open", "print", "input", "exec", "eval", "breakpoint", "__import__"}

# Content whose whole name is a word that the Python needs for another reason.
PLAIN_WORDS = {
    "bar": "the progress bar",
    "commander": "a key of the crew file",
    "control": "control characters",
    "data": "an attribute in ruamel.yaml",
    "fly": "a way of moving that the board offers to any ruleset",
    "guard": "a trigger's condition",
    "recruit": "a statement, and a new member of any crew",
    "veteran": "a crew that has been on campaign",
    "weapons": "the plural of a keyword",
}


def part_of(path):
    return path.relative_to(PACKAGE).parts[0].removesuffix(".py")


def imports(text):
    """Dotted names, those inside functions and under TYPE_CHECKING too."""
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def wrong_way(part, text):
    used = {[*name.split("."), ""][1] for name in imports(text) if name.split(".")[0] == "ssz_lang"}
    used = {other if other in RANK else "__init__" for other in used}
    return sorted(other for other in used - {part} if RANK[other] >= RANK[part])


def impurities(text):
    libraries = {name.split(".")[0] for name in imports(text)} - PURE_LIBRARIES - {"ssz_lang"}
    names = {node.id for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)}
    return sorted(libraries | (names & IMPURE_BUILTINS))


def words(text):
    """`GasMask`, `gas_mask` and "Gas-mask" all come to `gas mask`. Other signs break a phrase."""
    return " ".join(re.findall(r"[a-z]+|\d+|[^\w\s-]", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()))


def mentions(names, text):
    text = f" {words(text)} "
    return sorted(name for name in names if f" {name} " in text)


@pytest.fixture(scope="module")
def content_names():
    things = list(loading.bare_ruleset().ruleset.traits)
    for name, _, _, _, path in locating.shipped_scenarios():
        program = loading.check_script(path)
        things += [loading.subject(program, path, name), *program.ruleset.traits]
    things = [
        thing
        for thing in things
        if not thing.name.startswith("test_") and not (isinstance(thing, Trait) and thing.sort == "every")
    ]
    return {words(text) for thing in things for text in (thing.name, thing.title)} - {""}


def test_every_part_has_a_place_in_the_order():
    assert {part_of(path) for path in MODULES} <= set(RANK)


def test_imports_run_one_way():
    found = {path: wrong_way(part_of(path), path.read_text("utf-8")) for path in MODULES}
    assert {path: parts for path, parts in found.items() if parts} == {}


def test_the_core_does_no_input_or_output():
    found = {path: impurities(path.read_text("utf-8")) for path in MODULES if part_of(path) == "core"}
    assert found
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.slow
def test_no_content_is_named_in_the_package(content_names):
    assert {"challenge 3", "repair bay", "starving mutant", "hyper scanner"} <= content_names
    names = content_names - set(PLAIN_WORDS)
    found = {path: mentions(names, path.read_text("utf-8")) for path in [*MODULES, *PACKAGE.rglob("*.lark")]}
    assert {path.relative_to(ROOT).as_posix(): names for path, names in found.items() if names} == {}
    assert set(PLAIN_WORDS) <= content_names, "an allowance is no longer needed"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("from ssz_lang import api", ["api"]),
        ("from ssz_lang import simulate", ["__init__"]),
        ("def late():\n    import ssz_lang.bots.greedy", ["bots"]),
        ("from ssz_lang.core import dice\nfrom ssz_lang.syntax import tree", []),
    ],
)
def test_an_import_from_above_is_caught(text, expected):
    assert wrong_way("syntax", text) == expected


def test_input_and_output_are_caught():
    assert impurities("import math, time\nfrom os import path\nprint(1)") == ["os", "print", "time"]


@pytest.mark.parametrize("text", ["class GasMask: ...", "HAS_GAS_MASK = 1", "# a gas-mask helps"])
def test_a_content_name_is_caught_however_it_is_spelled(text):
    assert mentions({"gas mask", "as"}, text) == ["gas mask"]
