"""A zipped pack gives what its folder gives, and a bad archive gets a message."""

import json
import shutil
import zipfile
from pathlib import Path

import pytest

from ssz_lang.cli import main
from ssz_lang.content import archives, starters
from ssz_lang.core import limits
from ssz_lang.diagnostics import ContentError


@pytest.fixture
def ssz(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(archives, "cache", lambda: tmp_path / ".cache")
    monkeypatch.setattr(archives, "_named", {})
    starters.write("pack", Path("wreck"))

    def call(line):
        with pytest.raises(SystemExit) as ended:
            main(line.split())
        return ended.value.code, "".join(capsys.readouterr())

    return call


def zip_up(spelt=lambda name: f"wreck/{name}", extras=()):
    with zipfile.ZipFile("wreck.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in sorted(Path("wreck").rglob("*.*")):
            archive.writestr(spelt(path.relative_to("wreck").as_posix()), path.read_bytes())
        for name in extras:
            archive.writestr(name, b"\0\xff")


@pytest.mark.parametrize(
    ("spelt", "extras"),
    [
        (str, []),
        ("wreck/{}".format, ["__MACOSX/wreck/._gear.ssz", "wreck/.DS_Store", "cover.png"]),
        (lambda name: "My packs\\wreck\\" + name.replace("/", "\\"), ["My packs\\wreck\\rooms\\"]),
    ],
    ids=["files", "macOS", "Windows"],
)
def test_a_zip_plays_as_its_folder_does(ssz, spelt, extras):
    zip_up(spelt, extras)
    assert ssz("check wreck.zip") == (0, "No faults found.\n")
    assert ssz("run wreck.zip#hold --seed 3 --bot random") == ssz("run wreck#hold --seed 3 --bot random")


def test_tests_and_sheets_come_from_a_zip(ssz):
    zip_up()
    assert ssz("test wreck.zip") == (0, "1 passed, 0 failed\n")
    assert ssz("sheet wreck.zip") == (0, "Wrote the booklet of Wreck to wreck.html.\n")
    status, said = ssz("rate wreck.zip#hold --win-rate 50% --seed 1 --apply 1")
    assert status == 2 and "wreck.zip/rooms/hold.ssz is in an archive" in said


@pytest.mark.parametrize("form", ["text", "json", "github", "sarif"])
def test_a_fault_is_placed_in_the_archive(ssz, form):
    Path("wreck/gear.ssz").write_text("gear\n")
    zip_up()
    status, said = ssz(f"check wreck.zip --format {form}")
    assert status == 1 and "wreck.zip/gear.ssz" in said and ".cache" not in said


def test_a_log_and_a_campaign_outlast_the_cache(ssz):
    zip_up()
    assert ssz("run wreck.zip#hold --seed 3 --bot random --log game.jsonl")[0] == 0
    assert ssz("campaign new game.yaml --campaign wreck.zip --seed 1")[0] == 0
    assert json.loads(Path("game.jsonl").read_text().split("\n")[0])["file"] == "wreck.zip/rooms/hold.ssz"
    assert "script: wreck.zip/campaign.ssz" in Path("game.yaml").read_text()
    for folder in (".cache", "wreck"):
        shutil.rmtree(folder)
    archives._copy.cache_clear()
    assert "The game follows its log." in ssz("replay game.jsonl")[1]
    assert ssz("campaign next game.yaml --bot random")[0] == 0


SCRIPT = archives.packed({"a.ssz": b"tag mine\n" * 50})
BAD = {
    "climbs out": (archives.packed({"../a.ssz": b""}), "outside itself"),
    "absolute": (archives.packed({"/tmp/a.ssz": b""}), "outside itself"),
    "a drive": (archives.packed({"C:\\a.ssz": b""}), "outside itself"),
    "two of a name": (archives.packed({"a.ssz": b"", "A.ssz": b""}), "twice"),
    "a file and a folder": (archives.packed({"a.ssz": b"", "a.ssz/b.ssz": b""}), "twice"),
    "bomb": (archives.packed({"a.ssz": bytes(limits.UNZIPPED_BYTES + 1)}), "unzipped, this is larger"),
    "many": (archives.packed({f"{n}.txt": b"" for n in range(limits.PACK_FILES + 1)}), "2,000 files"),
    "large": (bytes(limits.ARCHIVE_BYTES + 1), "larger than 10,000,000"),
    "no script": (archives.packed({"notes.txt": b""}), "no script"),
    "cut short": (SCRIPT[:-30], "damaged"),
    "garbled": (SCRIPT[:36] + b"\xff" * 6 + SCRIPT[42:], "damaged"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_archive_is_refused(name):
    data, words = BAD[name]
    with pytest.raises(ContentError, match=words):
        archives.unpacked(data, "pack.zip")
