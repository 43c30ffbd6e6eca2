"""The builder writes ordinary crew files, and the page's campaigns are those of `ssz campaign`."""

import json
import shutil
from pathlib import Path

import pytest

import ssz_lang
from ssz_lang.cli import main
from ssz_lang.content import library, starters


def changed(call, crew, person, key, value):
    return call("crews.change", path=crew["path"], base=crew["text"], person=person, key=key, value=value)


def ssz(capsys, line):
    with pytest.raises(SystemExit, match="0"):
        main([*line.split(), "--format", "json"])
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("ruleset", library.rulesets())
def test_every_game_has_a_builder_whose_choices_reach_the_file(call, ruleset):
    crew = call("crews.read", path=call("crews.create", ruleset=ruleset, like=None, near=None))
    assert (crew["ruleset"], crew["faults"]) == (ruleset, [])
    crew = changed(call, crew, 0, "name", "No: 1 # 'x'")
    choice = crew["people"][-1]["choices"][0]
    crew = changed(call, crew, len(crew["people"]) - 1, choice["key"], choice["options"][-1]["id"])
    shown = ssz_lang.show_crew(crew["path"])
    assert shown["members"][0]["name"] == "No: 1 # 'x'"
    assert choice["options"][-1]["title"] in shown["members"][-1]["description"]
    assert len(crew["faults"]) == len(shown["diagnostics"])
    assert "No: 1 # &#39;x&#39;" in call("crews.card", path=crew["path"])


def test_stats_and_broken_rules_follow_the_choices(call):
    crew = call("crews.read", path=call("crews.create", ruleset="zero", like="iron_vigil", near=None))
    leader = crew["people"][0]
    points = {one["key"]: one["value"] for one in leader["points"]}
    assert sum(points.values()) == 3 and not crew["people"][1]["points"]  # The book gives a leader three.
    crew = changed(call, crew, 0, "points", points | {"move": 1})
    assert int(dict(crew["people"][0]["figures"])["Move"]) == int(dict(leader["figures"])["Move"]) + 1
    assert [one["person"] for one in crew["faults"]] == [0]
    crew = changed(call, changed(call, crew, 0, "points", points), None, "size", 6)
    assert len({who["name"] for who in crew["people"]}) == 7
    assert crew["text"].startswith("# Five veterans in Power Armor.\n")


def test_a_crew_that_was_changed_elsewhere_is_left_alone(call):
    crew = call("crews.read", path=call("crews.create", ruleset="zero", like="iron_vigil", near=None))
    Path(crew["path"]).write_text(theirs := crew["text"].replace("Strand", "Stroud"))
    assert changed(call, crew, None, "name", "Mine")["people"][0]["name"] == "Stroud"
    assert Path(crew["path"]).read_text() == theirs


@pytest.fixture
def campaign(call, brief_study):
    """One in a pack of two rooms. `twin.yaml` is a copy of its file."""
    starters.write("pack", Path("wreck"))
    own = call("campaigns.listed")["campaigns"][0]
    made = call("campaigns.create", campaign=own["id"], crews=["long_odds"])
    shutil.copy(made["path"], "twin.yaml")
    return made


def test_a_game_by_pointing_enters_the_campaign_once(call, campaign, capsys):
    path, room = campaign["path"], campaign["ways"][0]["room"]
    table = call("campaigns.begin", path=path, room=room)
    with pytest.raises(call.Refused, match="not over yet"):
        call("campaigns.finish", path=path, played=0)
    with pytest.raises(call.Refused, match="was begun in"):
        call("campaigns.by_bot", path=path, played=0, room=room)
    call("playing.answer", path=table["path"], step=table["step"], answers=[{"bot": "game"}])
    after = call("campaigns.finish", path=path, played=0)
    with pytest.raises(call.Refused, match="gone on somewhere else"):
        call("campaigns.finish", path=path, played=0)
    status = ssz(capsys, f"campaign status {path}")
    assert [way["room"] for way in after["ways"]] == [way["to"] for way in status["exits"]]
    assert status["games"][0]["outcome"] == ssz(capsys, f"replay {table['path']}")["outcome"]


def test_a_game_on_a_real_table_is_recorded_as_the_command_records_it(call, campaign, capsys):
    stage, answers = {"path": campaign["path"], "played": 0, "room": campaign["ways"][0]["room"]}, []
    while question := call("campaigns.record", **stage, answers=answers).get("question"):
        assert Path(campaign["path"]).read_text() == Path("twin.yaml").read_text()
        if question["sort"] == "dice":
            with pytest.raises(call.Refused, match="from 1 to 12"):
                call("campaigns.record", **stage, answers=[*answers, "13"])
        answers.append({"one": 0, "several": [1], "dice": "", "value": "0"}[question["sort"]])
    assert "" in answers
    ssz(capsys, f"campaign record twin.yaml --outcome win --out {campaign['crews'][0]['members'][1]['name']}")
    assert Path(campaign["path"]).read_text() == Path("twin.yaml").read_text()


def test_gear_is_handed_over(call, campaign, capsys):
    giver = campaign["crews"][0]["members"][0]
    item = giver["gear"][0]["id"]
    call("campaigns.give", path=campaign["path"], played=0, item=item, to="stash", source=giver["name"])
    assert [one["id"] for one in ssz(capsys, f"campaign status {campaign['path']}")["crews"][0]["stash"]] == [
        item
    ]
