"""The compiled core and plain Python give the same results and the same errors, and never a traceback."""

import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from unittest.mock import patch

import every_word
import pytest
from support.paths import TESTS
from support.toy_table import command_line, edit  # noqa: F401

import ssz_lang
from ssz_lang.bots import further_searches, study

PARTS = 4
# Answers each line of JSON, a function of this file and its values, with a line of JSON.
SERVE = """
import json, sys, ssz_lang.core.game, test_builds
assert ssz_lang.core.game.__file__.endswith(".py")
for name, *values in map(json.loads, sys.stdin):
    print(json.dumps(getattr(test_builds, name)(*values)), flush=True)
"""


@cache
def words(part):
    return {
        case: outcome
        for word in list(every_word.WORDS)[part::PARTS]
        for case, outcome in every_word.outcomes(word).items()
    }


def games(scenario):
    """A told game, and a simulation's silent ones, whose rules are lowered in another way."""
    told = ssz_lang.run(scenario, seed=1, bot="random", params={"turn_limit": 6})
    return [*map(str, told.account), told.outcome, *silent_games(scenario, "random")]


def silent_games(scenario, bot):
    with patch.multiple(study, PLANNING=300, LOOKING=60), patch.object(further_searches, "EFFORT", 50):
        found = ssz_lang.simulate(scenario, games=1, seed=1, bot=bot, params={"turn_limit": 8})
    return [found.mean_activations, str(found.examples)]


def failures(script):
    report = ssz_lang.run_tests(TESTS / script)
    return [report.passed, *(f"{one.line}: {one.message}" for one in report.failures)]


@pytest.fixture(scope="module")
def plain(checkout):
    """Calls a function of this file in a process that has the checkout's plain Python."""
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (checkout, TESTS, Path(__file__).parent)))}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-P", "-c", SERVE], env=env, **pipes) as process:

        def call(function, *values):
            print(json.dumps([function.__name__, *values]), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield call


@pytest.mark.slow
@pytest.mark.parametrize("part", range(PARTS))
def test_no_value_in_any_slot_of_any_word_gives_a_traceback(part):
    outcomes = words(part)
    assert {case: outcome for case, outcome in outcomes.items() if outcome.startswith("TRACEBACK")} == {}
    assert {outcome.startswith("error") for outcome in outcomes.values()} == {True, False}


@pytest.mark.parametrize("part", range(PARTS))
def test_every_word_has_the_same_outcome_in_both_builds(plain, part):
    """Where only the compiled core stops at `nothing`, mark that parameter `Unchecked`."""
    ours, theirs = words(part), plain(words, part)
    assert {case: (ours[case], theirs[case]) for case in ours if ours[case] != theirs[case]} == {}


@pytest.mark.one_in(2)
def test_a_seed_plays_the_same_games_in_both_builds(plain, shipped):
    assert games(shipped) == plain(games, shipped)


@pytest.mark.one_in(6)
def test_greedy_plays_alike_in_both_builds(plain, shipped):
    assert silent_games(shipped, "greedy") == plain(silent_games, shipped, "greedy")


def test_faults_in_play_are_told_alike_in_both_builds(plain):
    found = failures("diagnostics/mistakes/run_time_faults.ssz")
    assert found[1:]
    assert found == plain(failures, "diagnostics/mistakes/run_time_faults.ssz")


def test_nothing_is_no_fault_while_it_goes_unused():
    assert failures("project/unused_nothing.ssz") == [3]


@pytest.mark.parametrize(
    "line",
    [
        "face runner toward first(crew)",
        "place runner at first(crew)",
        "heal runner by first([1] where it > 1)",
        "let n = round_down(first([1.5] where it > 2))",
        "let n = distance(first(crew), runner)",
    ],
)
def test_nothing_that_is_used_is_an_error_on_its_line(write, line):
    path = write(f'test "t":\n    spawn starving_mutant at (5, 5) as runner\n    {line}\n')
    (failure,) = ssz_lang.run_tests(path).failures
    assert (failure.line, failure.message) == (3, "this needs a model or the like, and got nothing")


@pytest.mark.parametrize(
    ("param", "wanted"),
    [
        ("blocking = 0", "true or false"),
        ('blocking = "no"', "true or false"),
        *((f'{name} = "far"', "a number") for name in ("reach", "base_size", "step_height", "climb_cost")),
        ('turn_limit = "never"', "a number"),
    ],
)
def test_a_param_that_the_core_reads_must_have_its_type(ssz, param, wanted):
    edit("rules/d20/d20.ssz", "# A game", f"param {param}\n# A game")
    (fault,) = ssz("check vault.ssz --format json", status=1)["diagnostics"]
    assert (Path(fault["file"]).name, fault["line"], fault["code"]) == ("d20.ssz", 1, "wrong-type")
    assert fault["message"] == f"the core reads `{param.split()[0]}`, so it must be {wanted}"


@pytest.mark.parametrize("param", ["reach = 2", "base_size = 0", "step_height = true", "turn_limit = 9.5"])
def test_any_kind_of_number_will_do_for_such_a_param(ssz, param):
    before = ssz("run vault.ssz --seed 1 --crew none")
    edit("rules/d20/d20.ssz", "# A game", f"param {param}\n# A game")
    assert ssz("run vault.ssz --seed 1 --crew none") == before


def test_a_scenarios_own_param_may_share_such_a_name(ssz):
    edit("vault.ssz", "    setup:", '    param blocking = "a door"\n    setup:')
    assert ssz("run vault.ssz --seed 1 --crew none --format json")["title"] == "The Vault"
