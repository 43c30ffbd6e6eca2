"""A running process reuses work from check to check, and must find what a new process would."""

import gc
import shutil
from pathlib import Path

import pytest
from support.paths import EXAMPLES

import ssz_lang
from ssz_lang.checks import lint
from ssz_lang.checks.lint.idle_runs import IdleRuns
from ssz_lang.checks.lint.reachable_states import ReachableStates
from ssz_lang.content import library, loading, recent_trees
from ssz_lang.editor.drafts import Draft
from ssz_lang.syntax import parser

ROOM = """
challenge yard "Yard":
    map 30 x 22:
        start at (0, 4) size 7 x 14
    win when turn > 2
"""


def in_editor(path):
    draft = Draft(path)
    draft.read(path.read_text("utf-8"))
    return draft.check()


@pytest.fixture(params=[ssz_lang.check, in_editor], ids=["check", "editor"])
def errors(request):
    return lambda path: [one.message for one in request.param(path) if one.severity == "error"]


@pytest.fixture
def own_rules(tmp_path):
    """A copy of the default ruleset, called `mine`."""
    folder = shutil.copytree(library.SHIPPED / "rules/zero", tmp_path / "rules/mine")
    for path in folder.glob("*.ssz"):
        path.write_text(path.read_text("utf-8").replace("reveal sealed_1", 'note "Gone."'), "utf-8")
    return folder


def test_an_edit_of_the_same_length_is_seen(write, errors):
    assert not errors(write("counter aa = 0\nto f: add 1 to aa"))
    assert errors(write("counter bb = 0\nto f: add 1 to aa")) == ["nothing is called aa"]


@pytest.mark.parametrize("in_pack", [False, True])
def test_an_edit_to_a_used_file_is_seen(write, errors, in_pack):
    if in_pack:
        shutil.copy(EXAMPLES / "seed_vault/pack.yaml", write("").parent)
    used, main = write("counter aa = 0", "used.ssz"), write('use "used"\nto f: add 1 to aa')
    assert not errors(main)
    write("counter bb = 0", "used.ssz")
    assert errors(main) == ["nothing is called aa"]
    used.unlink()
    assert errors(main) == ["there is no file called used"]


def test_an_edit_to_the_ruleset_is_seen(write, errors, own_rules):
    main, extra = write("ruleset mine\nto f: add 1 to aa"), own_rules / "extra.ssz"
    assert errors(main) == ["nothing is called aa"]
    assert loading.check_script(write("ruleset mine", "bare.ssz"), playable=False).foundation
    extra.write_text("counter aa = 0")
    assert not errors(main)
    extra.write_text("counter aa = 0\nto g: add 1 to cc")
    assert errors(main) == ["nothing is called cc"]
    extra.unlink()
    assert errors(main) == ["nothing is called aa"]


@pytest.mark.parametrize("name", ["rules/zero/basics.ssz", "challenges/zero/sealed_1.ssz"])
def test_an_edit_to_a_shipped_file_is_seen(write, errors, monkeypatch, name):
    main, read = write(ROOM), Path.read_bytes
    assert not errors(main)
    edit = {library.SHIPPED / name: b"\nto g: add 1 to cc\n"}
    monkeypatch.setattr(Path, "read_bytes", lambda path: read(path) + edit.get(path, b""))
    assert errors(main) == ["nothing is called cc"]


def test_what_one_room_declares_does_not_reach_the_next(write, errors):
    assert errors(write("stat luck\nenemy rat like starving_mutant\nto f: finish", "first.ssz"))
    assert not errors(write("enemy bat: life 1, move 1, combat 1, reaction 1, intelligence 1"))
    assert errors(write("to g:\n    f\n    remove rat")) == [
        "there is no statement called f",
        "nothing is called rat",
    ]


def test_a_redefinition_does_not_reach_the_next_room(write):
    def meanings(path):
        program = loading.check_script(path, playable=False)
        program = program.for_scenario(program.scenarios[0])[0]
        base = next(scope for scope in program.scope.outwards() if scope.is_ruleset)
        return base.find("push", "verbs").span.source.name, base.find("reach").meaning.replacement

    plain = write(ROOM)
    before = meanings(plain)
    own = "param reach = 2.0\nto push(who: model, by inches: inches, toward anchor: thing): finish\n"
    other = write(own + ROOM, "other.ssz")
    where, reach = meanings(other)
    assert (where, reach.default) == (str(other), 2)
    assert meanings(plain) == before
    assert before[1] is None


def test_a_word_is_read_afresh_when_a_used_file_gives_it_a_meaning(write, errors):
    write("enemy rat like starving_mutant", "used.ssz")
    main = write('use "used"\nto f: spawn rat hidden at (1, 1)')
    assert not errors(main)
    write("counter rat = 2\nenemy hidden like starving_mutant", "used.ssz")
    assert not errors(main)


def test_a_script_that_names_a_counter_which_the_ruleset_borrows_is_checked_in_full(write):
    in_full = loading.check_script(write("to f: set actor.side.guardians = 1", "b.ssz"), playable=False)
    assert in_full.foundation is None


def test_only_the_edited_file_is_parsed_and_the_ruleset_is_not_checked_again(write, monkeypatch):
    write("counter aa = 0", "used.ssz")
    first = loading.check_script(write(f'use "used"\n{ROOM}'), playable=False)
    parsed, parse = [], parser.parse
    monkeypatch.setattr(
        parser, "parse", lambda source, *more: parsed.append(source.name) or parse(source, *more)
    )
    path = write(f'use "used"\n{ROOM}# Edited.')
    second = loading.check_script(path, playable=False)
    assert parsed == [str(path)]
    assert second.routines[0] is first.routines[0]
    assert loading.check_script(path).routines[0] is not first.routines[0]


def test_old_trees_are_let_go(write, monkeypatch):
    monkeypatch.setattr(recent_trees, "MOST_CHARACTERS", 20)
    first = write("counter aa = 0", "first.ssz")
    source = loading.check_script(first).source
    assert loading.check_script(first).source is source
    loading.check_script(write("counter bb = 0"))
    assert loading.check_script(first).source is not source


def test_the_collector_is_left_as_it_was(write):
    assert ssz_lang.check(write("to f: nonsense"))
    assert gc.isenabled()


@pytest.mark.parametrize("name", ["cold_ward", "orchard", "potting_shed"])
def test_the_lint_finds_the_same_states_for_the_same_effort_with_no_reuse(name, monkeypatch):
    def outcome(program):
        survey = lint.RuleIndex(program)
        found = ReachableStates(survey, program.scenarios[0])
        games = (found.ever, found.after, *found.played)
        states = [(list(one.state.values.values()), len(one.arrivals), len(one.asked)) for one in games]
        return states, survey.effort, sorted(survey.costs.values())

    path = EXAMPLES / f"seed_vault/rooms/{name}.ssz"
    reused = outcome(loading.check_script(path, playable=False))
    monkeypatch.setattr(IdleRuns, "follow", lambda _, runner, code: runner.call(code, []))
    assert outcome(loading.check_script(path)) == reused
