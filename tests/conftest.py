"""Finds the scenarios, so that a new file is tested without being listed anywhere.

A test that takes `shipped` runs for each shipped Challenge and skirmish; `playable` adds the examples.
One marked `one_in(N)` runs every Nth of its cases, to keep CI short. `pytest --thorough` runs them all.
One marked `slow` runs only then, and on the wheel. A wheel replays every log of `released/`.
"""

import gc
import re
import signal
from collections import Counter
from pathlib import Path
from textwrap import dedent

import pytest
from support.paths import ROOT, RULES

import ssz_lang
from ssz_lang.balance import practice, practice_cache
from ssz_lang.bots import further_searches, study
from ssz_lang.content.crews.finding import shipped_crews

SHIPPED = {one.id: one.id for one in ssz_lang.scenarios() if one.kind != "sealed"}
EXAMPLES = {
    f"{path.name}#{name}": f"{path}#{name}"
    for path in sorted((ROOT / "examples").rglob("*.ssz"))
    for name in re.findall(r"(?m)^(?:challenge|skirmish) (\w+)", path.read_text("utf-8"))
}

COIN = """
challenge coin "Coin Toss":
    param need = 7 in 1-13
    ally caller "Caller":
        life 1, move 1, combat 1, reaction 1, intelligence 1
    setup:
        spawn caller at (3, 3)
    timer at end of turn 1:
        if d12 >= need:
            win "Heads."
        else:
            lose "Tails."
"""


def pytest_addoption(parser):
    parser.addoption("--thorough", action="store_true", help="run the cases that CI only samples")
    parser.addoption("--built-from", type=Path, help="test an installed wheel, built from this checkout")


def pytest_configure():
    """A shell's background job ignores Ctrl-C, and would pass that on to the commands under test."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_modifyitems(config, items):
    seen, kept = Counter(), []
    thorough, on_wheel = config.getoption("thorough"), config.getoption("built_from")
    for item in items:
        is_slow = item.get_closest_marker("slow")
        # Naming a file is asking for all of it.
        if is_slow and not (thorough or on_wheel) and config.args_source is not config.ArgsSource.ARGS:
            continue
        tests_release = on_wheel and item.path.parent.name == "released" and not is_slow
        mark = None if thorough or tests_release else item.get_closest_marker("one_in")
        if not mark or seen[item.originalname] % mark.args[0] == 0:
            kept.append(item)
        seen[item.originalname] += 1
    # The longest tests go first, or one process would be left with them at the end.
    items[:] = sorted(kept, key=lambda item: item.path.parent.name != "workbench")


def pytest_collection_finish():
    """Checking makes many small objects, and each collection would walk all that pytest holds."""
    gc.freeze()
    gc.set_threshold(50_000)


def pytest_generate_tests(metafunc):
    for name, found in {"shipped": SHIPPED, "playable": SHIPPED | EXAMPLES}.items():
        if name in metafunc.fixturenames:
            metafunc.parametrize(name, found.values(), ids=found.keys())


@pytest.fixture(scope="session", autouse=True)
def brief_practice(tmp_path_factory):
    """`expert` practises for a moment, and keeps nothing in the user's cache."""
    folder = tmp_path_factory.mktemp("practice")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(practice, "BUDGET", 3000)
        patch.setattr(practice_cache, "folder", lambda: folder)
        yield


@pytest.fixture
def brief_study(monkeypatch, thorough):
    """For a test that needs some game by `greedy`, and not a good one. A long room takes long to study."""
    if not thorough:
        monkeypatch.setattr(study, "PLANNING", 1000)
        monkeypatch.setattr(study, "LOOKING", 200)
        monkeypatch.setattr(further_searches, "EFFORT", 100)


@pytest.fixture
def thorough(request):
    return request.config.getoption("thorough")


@pytest.fixture(scope="session")
def checkout(request):
    """The plain Python that the wheel under test was built from."""
    return request.config.getoption("built_from") or pytest.skip("needs an installed wheel; see .ci/run")


@pytest.fixture(scope="session")
def crews_for():
    """Gives the shipped crews that suit a scenario."""
    rulesets = {one.id: one.ruleset for one in ssz_lang.scenarios()}
    return lambda scenario: list(shipped_crews(RULES / rulesets.get(scenario, "zero")))


@pytest.fixture(scope="session")
def crew_names(crews_for):
    return crews_for("challenge_1")


@pytest.fixture
def write(tmp_path):
    """Saves a script in a scratch folder, and gives its path."""

    def write(text, name="script.ssz"):
        path = tmp_path / name
        path.write_text(dedent(text).lstrip("\n"), "utf-8")
        return path

    return write


@pytest.fixture
def coin(write):
    """A game of one turn and one Activation, won when a d12 shows `need` or more. It needs no crew."""
    return write(COIN, "coin.ssz")
