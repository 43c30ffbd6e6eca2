"""A change to the map rewrites its own figures or its own line, however the script was typed."""

import re
from textwrap import dedent

import pytest

from ssz_lang.analysis.inputs import scenarios_in
from ssz_lang.content import library, locating
from ssz_lang.diagnostics import Source, UsageError
from ssz_lang.editor import map_edits, param_edits
from ssz_lang.syntax import tree


def parsed(text):
    script = library.parse(Source("room.ssz", dedent(text)))
    assert not script.diagnostics, script.diagnostics[0]
    return script, scenarios_in(script)[0]


@pytest.mark.parametrize(
    ("line", "figures", "wanted"),
    [
        ("zone E1 at (3, 4) size 7 x 6", [5, 4, 7, 8], "zone E1 at (5, 4) size 7 x 8"),
        (
            'ZONE e1 "Bay 3"  at (3",4") size 7x6  # 3',
            [1, 2, 7, 9],
            'ZONE e1 "Bay 3"  at (1",2") size 7x9  # 3',
        ),
        (
            "marker m2 at (1.50, -1) radius 2 height 3",
            [1.5, 2, 2, 4],
            "marker m2 at (1.50, 2) radius 2 height 4",
        ),
        ("wall from (1, 1) to (5, 1) width 1", [2, 1, 6, 1.25, 1], "wall from (2, 1) to (6, 1.25) width 1"),
        (
            "pit corners (1, 1), (5, 1), (3, 4) depth 2",
            [1, 1, 5, 1, 3, 9, 2],
            "pit corners (1, 1), (5, 1), (3, 9) depth 2",
        ),
        ("marker m at (\n      3,\n      4)", [3, 0.1 + 0.2], "marker m at (\n      3,\n      0.3)"),
    ],
)
def test_only_the_figures_that_change_are_rewritten(line, figures, wanted):
    room = "challenge c:\n  map 30 x 22:\n    {}\n    start at (0, 0) size 3 x 3\n"
    node = map_edits.feature_on(parsed(room.format(line))[1], 3)
    assert map_edits.with_figures(node, figures) == room.format(wanted)


NEW = "zone zone_1 at (2, 3) size 4 x 5"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "  map 9 x 9:\n    random terrain  # Some.\n",
            f"  map 9 x 9:\n    random terrain  # Some.\n    {NEW}\n",
        ),
        ("\tmap 9 x 9  # Small.\n", f"\tmap 9 x 9:  # Small.\n\t\t{NEW}\n"),
        ("  map 9 x 9: marker m at (1, 1)\n", f"  map 9 x 9:\n    marker m at (1, 1)\n    {NEW}\n"),
        ("    players 1\n", f"    map 30 x 22:\n        {NEW}\n    players 1\n"),
    ],
    ids=["a block", "a bare map", "one line", "no map"],
)
def test_a_feature_is_added_to_any_form_of_map(before, after):
    text, line = map_edits.added(*parsed(f"challenge c:\n{before}"), "zone", (6, 3), (2, 8))
    assert text == f"challenge c:\n{after}"
    assert map_edits.feature_on(parsed(text)[1], line).name.text == "zone_1"


@pytest.mark.parametrize(
    ("before", "line", "after"),
    [
        (
            "  map 9 x 9:\n    marker m at (1, 1)\n    random terrain\n",
            3,
            "  map 9 x 9:\n    random terrain\n",
        ),
        ("  map 9 x 9:  # Small.\n    marker m at (1, 1)\n", 3, "  map 9 x 9  # Small.\n"),
        ("  map 9 x 9: marker m at (1, 1)\n", 2, "  map 9 x 9\n"),
    ],
)
def test_a_map_still_parses_when_a_feature_is_removed(before, line, after):
    room = parsed(f"challenge c:\n{before}")[1]
    assert map_edits.removed(room, map_edits.feature_on(room, line)) == f"challenge c:\n{after}"


def test_a_name_is_one_word():
    room = parsed("challenge c:\n  map 9 x 9:\n    wall from (1, 1) to (2, 2)\n")[1]
    assert "wall blast_door from" in map_edits.renamed(map_edits.feature_on(room, 3), "blast door")
    with pytest.raises(UsageError, match="made of letters"):
        map_edits.renamed(map_edits.feature_on(room, 3), "a\nwin: x")
    with pytest.raises(UsageError, match="reserved word"):
        map_edits.renamed(map_edits.feature_on(room, 3), "at")


@pytest.mark.one_in(4)
@pytest.mark.parametrize(
    "path", [row[-1] for row in locating.shipped_scenarios() if row[2] != "sealed"], ids=str
)
def test_each_figure_of_a_shipped_map_is_found(path):
    table = map_edits.map_in(parsed(text := path.read_text("utf-8"))[1])
    for node in [one for one in table.items if isinstance(one, tree.Feature)][::5] if table else ():
        old = map_edits.figures_of(node)
        new = map_edits.with_figures(node, [one + 1 for one in old])
        (line,) = (now for was, now in zip(text.split("\n"), new.split("\n"), strict=True) if was != now)
        written = re.findall(r"(?<![\w.])[\d.]+", re.sub(r'"[^"]*"|#.*', "", line))
        assert list(map(float, written)) == pytest.approx([one + 1 for one in old])


PARAMS = """\
param mood = "calm" in ["calm", "wild"]
challenge c:
    param pace = 1.5  # Inches.
    param bias = -2 in -5-5
    obstacle fog:
        param thick = true
        param motto = "free text"
"""


def test_params_become_controls():
    found = {
        one.name: (one.low, one.high, one.step, one.choices) for one in param_edits.controls(*parsed(PARAMS))
    }
    assert found == {
        "pace": (0, 7.5, 0.1, None),
        "bias": (-5, 5, 1, None),
        "thick": (None, None, 1, None),
        "mood": (None, None, 1, ["calm", "wild"]),
    }


@pytest.mark.parametrize(
    ("line", "value", "old", "new"),
    [
        (1, "wild", '= "calm"', '= "wild"'),
        (3, 2, "1.5", "2.0"),
        (4, 3, "= -2", "= 3"),
        (6, False, "true", "false"),
    ],
)
def test_a_param_keeps_its_sort_and_the_rest_of_its_line(line, value, old, new):
    assert param_edits.with_value(*parsed(PARAMS), line, value) == PARAMS.replace(old, new)
