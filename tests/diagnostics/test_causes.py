"""Messages that must name the cause of a fault, where it lies away from what went wrong."""

import re
import shutil

import pytest
from support.paths import ROOT

import ssz_lang
from ssz_lang.cli import main

STATS = "life 2, move 4, combat 2, reaction 2, intelligence 1"


@pytest.fixture
def said(capsys):
    def said(*arguments):
        with pytest.raises(SystemExit) as ended:
            main([str(one) for one in arguments])
        return ended.value.code, "".join(capsys.readouterr())

    return said


@pytest.mark.parametrize("command", ["check", "run", "test", "sheet"])
def test_an_archive_that_is_not_a_zip_is_to_be_unpacked(tmp_path, said, command):
    (tmp_path / "pack.7z").write_bytes(b"7z\xbc\xaf\x27\x1c")
    status, text = said(command, tmp_path / "pack.7z")
    assert status and "unzip it" in text and "UTF-8" not in text


@pytest.mark.parametrize("dice", ["", "dice 3 3 3 3"])
def test_a_failed_cannot_says_that_the_order_was_possible(write, dice):
    script = write(f"""
        ally pawn: {STATS}
        test "t":
            spawn pawn at (5, 5) as ada
            spawn starving_mutant at (6, 5) as foe
            {dice}
            activate ada: cannot attack foe
        """)
    (failure,) = ssz_lang.run_tests(script).failures
    assert (failure.diagnostic.line, failure.diagnostic.message) == (6, "Pawn 1 was able to do this")


def test_too_involved_names_the_rule(write):
    script = write("""
        challenge cellar:
            on turn starts: score 1
            on turn ends:
                repeat 20 times: repeat 20 times: repeat 20 times: repeat 20 times: score 1
            timer at end of turn 4: win
        """)
    (found,) = ssz_lang.check(script)
    assert found.code == "too-involved"
    assert "script.ssz:3, `on turn ends:`" in found.hint


@pytest.mark.parametrize(("length", "last", "code"), [(40, "starving_mutant", "limit"), (3, "e0", "cycle")])
def test_a_long_chain_of_variants_is_no_cycle(write, length, last, code):
    chain = "".join(f"enemy e{n} like e{n + 1}\n" for n in range(length))
    assert [one.code for one in ssz_lang.check(write(f"{chain}enemy e{length} like {last}\n"))] == [code]


@pytest.mark.parametrize(
    ("rule", "figure"),
    [
        ("on crew activates: change move of actor by 900000", "has Move"),
        ("on crew activates: change combat of actor by 900", "has Combat"),
        ("on crew rolls: add 900 to dice", "changes `dice`"),
        ("condition giant: combat +900", "has Combat"),
    ],
)
def test_a_limit_met_in_the_ruleset_is_put_down_to_the_authors_line(write, said, rule, figure):
    script = write(f"""
        challenge c:
            {rule}
            enemy rat: life 200, move 4, combat 1, reaction 2, intelligence 1
            setup: spawn 2 rat at (12, 11)
            on crew activates:
                change reaction of actor by 1
                {"give giant to actor" if "giant" in rule else ""}
            win when no rat
        """)
    status, text = said("run", script, "--seed", "1")
    assert status and f"--> {script}:2:" in text
    assert figure in text and "it showed in the ruleset" in text


@pytest.fixture
def own_ruleset(tmp_path):
    folder = shutil.copytree(ROOT / "rules" / "ss113", tmp_path / "rules" / "mine")
    for path in (*folder.glob("*.ssz"), *folder.glob("crews/*.yaml")):
        path.write_text(re.sub(r"(?m)^(ruleset:? )ss113", r"\1mine", path.read_text("utf-8")), "utf-8")
    return folder


def test_a_crew_in_an_authors_ruleset_finds_that_ruleset(own_ruleset, monkeypatch):
    crew = min(own_ruleset.glob("crews/*.yaml"))
    assert "ruleset: mine" in crew.read_text("utf-8")
    assert ssz_lang.check(crew) == []
    monkeypatch.chdir(crew.parent)
    assert ssz_lang.check(crew.name) == []


def test_wording_of_the_wrong_shape_is_found_from_a_script(own_ruleset, write):
    script = write("ruleset mine\nchallenge c:\n    timer at end of turn 1: win\n")
    assert ssz_lang.check(script) == []
    wording = write("format: 1\nevents: [a, b]\n", "rules/mine/wording.yaml")
    assert [(one.file, one.line, one.code) for one in ssz_lang.check(script)] == [
        (str(wording), 2, "bad-wording")
    ]
