"""The service gives what the commands give, keeps to its folder, and replaces no file unasked."""

import base64
import unicodedata
from pathlib import Path

import pytest
from support.paths import FORMATS

import ssz_lang
from ssz_lang.content import archives, locating
from ssz_lang.core import limits
from ssz_lang.workbench import guide

ROOM = guide.SCRIPT.read_text("utf-8")


def played(call, path, room, games, before=""):
    call("playtest.start", path=path, room=room, crews=[], seed=7, games=games, before=before)
    while not (figures := call("playtest.more"))["done"]:
        pass
    return figures


def test_a_save_keeps_the_files_line_ends_and_never_replaces_an_unseen_text(call):
    Path("a.ssz").write_bytes(b"\xef\xbb\xbftag one\r\n")
    assert call("files.read", path="a.ssz") == "tag one\n"
    assert call("files.write", path="a.ssz", text="tag two\n", base="tag one\n") == {"saved": True}
    for base in ("tag one\n", None):
        assert call("files.write", path="a.ssz", text="x", base=base) == {
            "saved": False,
            "theirs": "tag two\n",
        }
    assert Path("a.ssz").read_bytes() == b"\xef\xbb\xbftag two\r\n"


@pytest.mark.parametrize(
    "path",
    [
        "../secret.ssz",
        "link.ssz",
        "out/secret.ssz",
        "ABSOLUTE",
        ".git/a.ssz",
        "a.py",
        "..\\secret.ssz",
        "a\0.ssz",
    ],
)
def test_no_path_leads_out_of_the_folder(call, tmp_path, path):
    (secret := tmp_path / "secret.ssz").write_text("tag secret\n")
    Path("link.ssz").symlink_to(secret)
    Path("out").symlink_to(tmp_path)
    path = path.replace("ABSOLUTE", str(secret))
    calls = {"files.read": {}, "files.remove": {}, "files.write": {"text": "", "base": "tag secret\n"}}
    for method, params in (calls | {"sharing.link": {}, "reports.tests": {}}).items():
        with pytest.raises(call.Refused, match="in the workbench's folder"):
            call(method, path=path, **params)
    assert secret.read_text() == "tag secret\n" and call("files.listed")["files"] == []


def test_only_marked_functions_can_be_called(call):
    with pytest.raises(call.Refused, match="no method called"):
        call("files.text_of", path="a.ssz")


def test_a_fault_is_placed_as_javascript_counts_and_the_map_is_still_drawn(call):
    text = ROOM.replace("in ducts", "in dcuts").replace("spawn", 'say "\U0001f680"\n        spawn')
    text = text.replace('"Patch the breach" at breach', '"\U0001f680" at brech')
    found = call("editing.check", path="a.ssz", text=text, room=None)
    # The rocket is one character, and two of JavaScript's units.
    assert [one["at"] for one in found["faults"]][1] == {"line": 20, "start": 23, "stop": 28}
    assert [one["name"] for one in found["map"]["features"]] == ["", "ducts", "breach", "crates"]


def test_a_drag_leaves_other_lines_as_they_were_typed(call):
    text = ROOM.replace("Hull Breach", unicodedata.normalize("NFD", "Brèche"))
    moved = call(
        "drawing.reshape",
        path="a.ssz",
        text=text,
        room="first_room",
        line=9,
        points=[[3, 4]],
        size=[],
        height=None,
    )
    assert moved["text"] == text.replace("(21, 11)", "(3, 4)")


def test_sight_is_the_boards(call):
    text = ROOM.replace("height 3", "height 3\n        terrain at (13, 16) size 1 x 4 height 1")
    call("editing.check", path="a.ssz", text=text, room=None)

    def state(y):
        return call(
            "drawing.sight_from", path="a.ssz", text=text, room="first_room", start=[9, y], end=[20, y]
        )

    # Tall crates lie across y = 6, and a low wall across y = 18. Bases are an inch wide.
    assert [state(y)["state"] for y in (6, 18)] == ["hidden", "cover"]
    assert state(11)["words"] == "In plain sight, 10\u2033 from base to base."


def test_the_guide_keeps_its_promises(call):
    text, wins, won = ROOM, [], ""
    for step in guide.STEPS[:4]:
        assert step.old in text
        Path("a.ssz").write_text(text := text.replace(step.old, step.new))
        assert ssz_lang.check("a.ssz") == []
        figures = played(call, "a.ssz", "first_room", 40, won)
        wins.append((figures["wins"], figures["change"] and figures["change"]["way"]))
        won = figures["won"]
    assert [way for _, way in wins[:3]] == [None, "up", "down"]
    assert wins[-1][0] == ssz_lang.simulate("a.ssz", games=40, seed=7).wins


@pytest.mark.one_in(6)
@pytest.mark.parametrize("room", [row[0] for row in locating.shipped_scenarios() if row[2] != "sealed"])
def test_a_copy_of_a_book_room_checks_and_is_set_up(call, room):
    path = call("starting.from_book", room=room)
    found = call("editing.check", path=path, text=call("files.read", path=path), room=room)
    assert (found["faults"], found["room"]) == ([], room)
    assert call("playtest.start", path=path, room=room, crews=[], seed=1, games=1, before="")["seats"]


def test_what_the_set_up_moves_is_told_apart(call):
    Path("a.ssz").write_text(ROOM.replace("    setup:\n", "    setup:\n        place breach at (d12, 2)\n"))
    set_up = call("playtest.start", path="a.ssz", room="first_room", crews=[], seed=1, games=1, before="")[
        "set_up"
    ]
    assert set_up["moved"] == [9] and len(set_up["models"]) == 5 + 4


def test_an_unclear_rule_is_marked_on_the_live_sheet_only(call):
    rule = "    on turn ends:\n        let n = 1\n        add turn to n\n        damage crew by n\n"
    Path("a.ssz").write_text(ROOM + rule)
    sheet = call("reports.sheet", path="a.ssz", room="first_room", spoilers=True, whole_pack=False)
    assert [one["line"] for one in sheet["unclear"]] == [25]
    assert 'data-unclear="a.ssz:25"' in sheet["html"]


@pytest.mark.parametrize("fault", ["", "    win when nonsense\n"])
def test_a_link_holds_what_the_room_uses_and_replaces_nothing(call, fault):
    Path("foes").mkdir()
    Path("foes/tags.ssz").write_text("tag sticky\n")
    Path("other.ssz").write_text("tag private\n")
    Path("a.ssz").write_text(text := f'use "foes/tags"\n{ROOM}{fault}')
    link = call("sharing.link", path="a.ssz")
    Path("a.ssz").write_text("# My draft.\n")
    assert call("sharing.in_link", text=link) == ["a.ssz", "foes/tags.ssz"]
    assert call("sharing.take_link", text=link)["path"] == "a/a.ssz"
    assert (Path("a/a.ssz").read_text(), Path("a.ssz").read_text()) == (text, "# My draft.\n")


def test_a_link_of_format_1_opens(call):
    path = call("sharing.take_link", text=(FORMATS / "link_1.txt").read_text().strip())["path"]
    assert Path(path).read_text() == 'challenge tiny "Tiny":\n    timer at end of turn 1: win\n'


def link_of(files):
    return "1." + base64.urlsafe_b64encode(archives.packed(files)).decode().rstrip("=")


BAD_LINKS = {
    "cut short": link_of({"a.ssz": ROOM.encode()})[:-40],
    "damaged": "1.\u00e9",
    "later ssz-lang": "2.AAAA",
    "at most 100,000": "1." + "A" * limits.LINK_CHARACTERS,
    "unzipped, this is larger": link_of({"a.ssz": b" " * (limits.UNZIPPED_BYTES + 1)}),
    "outside itself": link_of({"../a.ssz": b""}),
    "not UTF-8": link_of({"a.ssz": b"", "b.ssz": b"\xff"}),
}


@pytest.mark.parametrize("words", BAD_LINKS)
def test_a_bad_link_adds_nothing(call, words):
    with pytest.raises(call.Refused, match=f"(?i){words}"):
        call("sharing.take_link", text=BAD_LINKS[words])
    assert list(Path().iterdir()) == []


def test_a_pack_goes_out_as_a_zip_and_comes_back_beside_itself(call):
    room = call("starting.from_template", kind="pack", title="The Wreck", near=None)
    archive = call("sharing.zipped", path=room)
    back = call("sharing.take_file", **archive, near=None)["path"]
    assert (room, archive["name"], back) == (
        "the_wreck/rooms/hatch.ssz",
        "the_wreck.zip",
        "the_wreck_2/rooms/hatch.ssz",
    )
    texts = [
        {one.name: one.read_text() for one in Path(top).rglob("*.*")} for top in ("the_wreck", "the_wreck_2")
    ]
    assert texts[0] == texts[1] and len(texts[0]) == 6


def test_help_is_the_manuals_and_echoes_nothing(call):
    assert "heal WHO by AMOUNT" in call("manual.look_up", query="heal")
    assert "<h2>unknown-name</h2>" in call("manual.look_up", query="error[unknown-name]")
    assert "<img" not in call("manual.look_up", query="<img src=x onerror=alert(1)>")
