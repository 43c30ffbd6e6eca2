"""Crews and campaign files as editors really save them."""

import re
import unicodedata
from pathlib import Path

import pytest

from ssz_lang.campaign.file import CampaignFile
from ssz_lang.crews.file import CrewFile
from ssz_lang.diagnostics import ContentError, read_source

ROOT = Path(__file__).parent.parent
SAMPLES = {
    "crew": (ROOT / "rules/zero/crews/long_odds.yaml", lambda source: CrewFile(source).roster),
    "campaign": (ROOT / "tests/formats/campaign_1.yaml", lambda source: CampaignFile(source).progress),
}


def tabbed(text):
    return re.sub(r"(?m)^(  )+", lambda found: "\t" * (len(found[0]) // 2), text)


SAME = {
    "bom and crlf": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "tabs": tabbed,
    "tabs everywhere": lambda text: tabbed(text).replace("- ", "-\t").replace(": ", ":\t"),
    "wide indents": lambda text: re.sub(
        r"(?m)^ *(- )?", lambda found: found[0].replace(" ", "  ") + " " * bool(found[1]), text
    ),
    "trailing tabs": lambda text: text.replace("\n", " \t\n"),
    "no final newline": str.rstrip,
    "capitals": lambda text: re.sub(r"(?m)^[ -]*\w+:", lambda found: found[0].title(), text),
    "loose accents": lambda text: unicodedata.normalize("NFD", text),
    "curly quotes": lambda text: text.replace("Zoë", "\u201cZoë\u201d"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
}


@pytest.fixture(params=SAMPLES)
def sample(request, tmp_path):
    original, reader = SAMPLES[request.param]

    def read(text, encoding="utf-8"):
        (tmp_path / "my file.yaml").write_bytes(text.encode(encoding))
        return reader(read_source(tmp_path / "my file.yaml"))

    return original.read_text("utf-8").replace("Okoro", "Zoë"), read


@pytest.mark.parametrize("variant", SAME)
def test_a_variant_reads_the_same(sample, variant):
    text, read = sample
    assert SAME[variant](text) != text
    assert read(SAME[variant](text)) == read(text)


def test_a_fault_after_tabs_is_marked_where_it_stands(sample):
    text, read = sample
    with pytest.raises(ContentError) as problem:
        read(tabbed(text).replace("role: soldier", "rol: soldier", 1))
    [found] = problem.value.diagnostics
    assert found.source_line[found.column - 1 :] == "rol: soldier"


@pytest.mark.parametrize(
    ("old", "new", "encoding", "cause"),
    [
        ("  points", "\tpoints", "utf-8", "tabs"),
        ("", "", "utf-16", "not UTF-8"),
        ("", "", "cp1252", "not UTF-8"),
    ],
)
def test_an_unreadable_variant_names_the_cause(sample, old, new, encoding, cause):
    text, read = sample
    with pytest.raises(ContentError, match=cause):
        read(text.replace(old, new, 1), encoding)
