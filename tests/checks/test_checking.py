"""`ssz check` beyond the checker: playtests, allowances, the formats for CI, and watching."""

import json
import shlex
from pathlib import Path
from textwrap import dedent

import pytest
from support.paths import ROOT

from ssz_lang.checks import ci_formats, file_watch, suppressions
from ssz_lang.cli import main
from ssz_lang.diagnostics import Diagnostic, Source

SPARE = "challenge room:\n    counter spare = 0\n    timer at end of turn 1: win\n"
MANIFEST = "format: 1\nname: Cellars\nauthor: Ada\nlicence: CC0-1.0\nversion: '1.0'\nentry: hall.ssz\n"


@pytest.fixture
def ssz(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def call(line, form="json"):
        with pytest.raises(SystemExit) as stop:
            main([*shlex.split(line.removeprefix("ssz ")), "--format", form])
        printed = capsys.readouterr().out
        return stop.value.code, json.loads(printed) if form in ("json", "sarif") else printed

    return call


def places(found):
    return [(one["file"], one["line"], one["code"]) for one in found]


def test_a_rare_error_in_a_pack_is_shown_again_by_its_command(ssz, write, tmp_path):
    (tmp_path / "my pack").mkdir()
    write(MANIFEST, "my pack/pack.yaml")
    write("to share(among):\n    if 6 / among > 0: win\n", "my pack/common.ssz")
    hall = """
        use "common.ssz"
        challenge porch:
            players 1
            map 12 x 12:
                start at (0, 0) size 6 x 6
            on turn starts: win
        challenge hall:
            players 1-2
            on turn starts:
                share d3 + 1 - players
                win
        """
    write(hall, "my pack/hall.ssz")
    status, result = ssz("check 'my pack' --playtest 16 --jobs 1")
    (found,) = result["diagnostics"]
    assert (status, places([found])) == (1, [(str(Path("my pack/common.ssz")), 2, "run-time")])
    assert found["command"].count("--crew") == 2  # Only two players and a roll of 1 make it 0.
    status, again = ssz(found["command"])
    assert (status, places(again["diagnostics"])) == (1, places([found]))
    porch, hall = result["playtest"]["scenarios"]
    assert (porch["games"], porch["wins"], porch["bots"]) == (16, 16, ["greedy", "random"])
    assert hall["players"] == [1, 2] and 0 < hall["errors"] < hall["wins"]


def test_a_stalemate_is_shown_again_by_its_command(ssz, write):
    write(
        """
        challenge room:
            players 1
            on turn starts:
                if turn == 1 and d2 == 1: win
                withdraw crew
        """
    )
    _, result = ssz("check script.ssz --playtest 8 --jobs 1")
    (found,) = result["diagnostics"]
    assert found["code"] == "stalemate"
    assert ssz(found["command"])[1]["outcome"] == "stalemate"


def test_what_never_happens_is_reported_unless_it_waits_for_luck_or_a_switch(ssz, write):
    write(
        """
        challenge room:
            players 1
            param kind = false
            map 12 x 12:
                start at (0, 0) size 6 x 6
            on turn starts:
                if count(crew) > 50: win
                if kind: lose "Gently."
                if d100 + d100 + d100 == 3: lose "By bad luck."
                lose
            on crew moves: say "A step."
        """
    )
    _, result = ssz("check script.ssz --playtest 100 --jobs 1")
    unwon, unfired = found = result["diagnostics"]
    assert places(found) == [("script.ssz", 1, "never-won"), ("script.ssz", 11, "never-fired")]
    assert [one["line"] for one in result["playtest"]["untold"]] == [8, 9]
    assert ssz(unwon["command"])[1]["outcome"] == "loss"
    status, game = ssz(unfired["command"], "text")
    assert status == 0 and "Lost in turn 1" in game and "A step." not in game


def test_a_warning_fails_only_a_strict_check_and_an_allowed_one_never(ssz, write):
    write(SPARE)
    write(SPARE.replace("= 0", "= 0  # allow: never-used (for later)"), "allowed.ssz")
    status, result = ssz("check script.ssz")
    assert (status, [one["severity"] for one in result["diagnostics"]]) == (0, ["warning"])
    status, result = ssz("check . --strict")
    assert (status, [one["severity"] for one in result["diagnostics"]]) == (1, ["error"])
    assert places(result["allowed"]) == [("allowed.ssz", 2, "never-used")]


def test_the_lines_that_a_comment_covers():
    text = '''\
        # Allow: never-won, stalemate (a last stand)
        challenge room:
            intro """Long
        # allow: table-gap
        text."""

            say "# allow: odd-number"  # allow the crew to rest
        challenge other:  # allow never-used
        # allow in file: never-fired
        '''
    found = {one.name: one.lines for one in suppressions.written_in(Source("a.ssz", dedent(text)))}
    assert set(found.pop("never-fired")) >= set(range(1, 10))
    assert found == {"never-won": range(2, 8), "stalemate": range(2, 8), "never-used": range(8, 9)}


def test_an_error_cannot_be_allowed(ssz, write):
    write("challenge room:\n    win when no rats  # allow: unknown-name\n")
    status, result = ssz("check script.ssz")
    assert (status, [one["code"] for one in result["diagnostics"]]) == (1, ["unknown-name", "bad-allowance"])


def test_an_allowance_is_called_unused_only_when_every_check_was_made(ssz, write):
    write(MANIFEST, "pack.yaml")
    write("param spare = 1  # allow: never-used\n" + SPARE.replace("    counter spare = 0\n", ""), "hall.ssz")
    write("challenge attic:\n    on turn starts: win\n", "attic.ssz")
    assert ssz("check hall.ssz")[1] == {"diagnostics": []}
    assert places(ssz("check .")[1]["allowed"]) == [("hall.ssz", 1, "never-used")]


def test_a_veteran_crew_among_the_files_plays_and_an_illegal_one_does_not(ssz, write):
    crew = (ROOT / "rules/zero/crews/iron_vigil.yaml").read_text("utf-8")
    write(crew.replace("edge:", "edge: no_such  #"), "broken.yaml")
    write(crew + "veteran: true\nstash: [scatter_lasers]\n", "old hands.yaml")
    write("challenge room:\n    players 1\n    on turn starts: win\n")
    _, result = ssz("check . --playtest 2 --jobs 1")
    assert {one["file"] for one in result["diagnostics"]} == {"broken.yaml"}
    (played,) = result["playtest"]["scenarios"]
    assert (played["crews"], played["wins"]) == (["old hands.yaml"], 2)


def test_sarif_and_github_give_the_place_and_the_code(ssz, write):
    write(SPARE, "a room.ssz")
    log = ssz("check .", "sarif")[1]
    (run,) = log["runs"]
    (result,) = run["results"]
    place = result["locations"][0]["physicalLocation"]
    assert (log["version"], result["level"]) == ("2.1.0", "warning")
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == result["ruleId"] == "never-used"
    assert place["artifactLocation"]["uri"] == "a%20room.ssz"
    assert place["region"] == {"startLine": 2, "startColumn": 13, "endColumn": 18}
    assert ssz("check .", "github")[1].startswith(
        "::warning file=a room.ssz,line=2,col=13,endColumn=17,title=never-used::the counter `spare` is never"
    )


def test_an_annotation_is_one_line_whatever_it_quotes():
    one = Diagnostic("a,b.ssz", 1, 1, "error", "syntax", "100%", "first\n::error::second")
    assert ci_formats.annotation(one) == (
        "::error file=a%2Cb.ssz,line=1,col=1,endColumn=1,title=syntax::100%25%0Afirst%0A::error::second"
    )


def test_watching_checks_again_after_a_save_and_outlives_a_missing_file(ssz, write, monkeypatch):
    script, saves = write(SPARE), file_watch.saves
    mended = SPARE.replace("    counter spare = 0\n", "")

    def with_edits(paths):
        waiting = saves(paths)
        for edit in (lambda: None, script.unlink, lambda: write(mended, "new.tmp").replace(script)):
            edit()
            yield next(waiting)
        raise KeyboardInterrupt

    monkeypatch.setattr(file_watch, "saves", with_edits)
    status, printed = ssz("check script.ssz --watch", "text")
    first, second, third, _ = printed.split("Ctrl+C")
    assert "never-used" in first and "there is no file" in second and "No faults found." in third
    assert status == 130
    assert ssz("check script.ssz --watch")[0] == 2


def test_explain_takes_a_pasted_code_and_corrects_a_misspelt_one(ssz):
    assert ssz("explain 'warning[never-used]:'")[1]["code"] == "never-used"
    status, result = ssz("explain never-usd")
    assert status == 2 and "never-used" in result["error"]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("task gas at stove: needs life 3", "`marker stove at"),
        ("on crew activates if actor in stove: save life 2", "a zone on the map"),
    ],
)
def test_a_place_that_is_not_drawn_yet_is_asked_for_on_the_map(ssz, line, advice):
    Path("room.ssz").write_text(f"{SPARE}    {line}\n", "utf-8")
    assert advice in ssz("check room.ssz", "text")[1]
