"""Whole games in a browser, by mouse, keyboard and touch. `--thorough` plays each game in each way."""

import json
import re
import subprocess
from itertools import product

import pytest
from playwright.sync_api import expect
from support.players import Finger, Keyboard, Mouse
from support.workbench import ssz
from test_table import ROOM as YARD
from test_table import SECRET

from ssz_lang.campaign import load_and_save
from ssz_lang.content import locating

pytestmark = pytest.mark.slow
STILL = {"reduced_motion": "reduce"}
TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True}
PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True}
USUAL = [("local", "challenge_3", Finger), ("local", "code_raiders", Keyboard), ("static", "helios_v", Mouse)]
EVERY = product(["local", "static"], ["challenge_3", "code_raiders", "helios_v"], [Mouse, Keyboard, Finger])
OTHERS = [one for one in EVERY if one not in USUAL]
GAMES = [one for at, usual in enumerate(USUAL) for one in (usual, *OTHERS[at::3])]  # Every sixth is usual.


def start(bench, seed=3, seats=None):
    bench.tab("Play")
    for label, choice in (seats or {}).items():
        bench.page.get_by_label(label, exact=True).select_option(choice)
    bench.page.get_by_label("Seed").fill(str(seed))
    bench.button("Start the game").click()


def command(*words):
    return json.loads(
        subprocess.run(ssz(*words, "--format", "json"), input=b"", capture_output=True, check=True).stdout
    )


def fetched(bench, name, folder):
    if bench.form == "local":
        return bench.folder / name
    bench.button("Files").click()
    path = bench.download(bench.button(f"Download {name}"), folder)
    bench.button("Close").click()
    return path


@pytest.mark.one_in(6)
@pytest.mark.parametrize(("form", "room", "hand"), GAMES)
def test_a_game_is_played_to_its_end_and_its_log_replays(open_bench, tmp_path, form, room, hand):
    script = {f"{room}.ssz": locating.locate(room)[0].read_text("utf-8")}
    bench = open_bench(form, script, **STILL, **TABLET if hand is Finger else {})
    start(bench, seats={"Seat 2 is played by": "bot"} if room == "code_raiders" else None)
    page, player = bench.page, hand(bench)
    assert player.play(8)

    def standing():
        seen = player.glance()
        return seen["step"], [one["at"] for one in seen["models"]], page.locator(".account").inner_text()

    before = standing()
    page.reload()
    assert standing() == before
    assert not player.play()
    assert player.moves or room == "helios_v"

    fetched(bench, f"{room}.ssz", tmp_path)
    replayed = command("replay", fetched(bench, f"{room}.jsonl", tmp_path))
    shown = page.locator(".account li").all_text_contents()
    assert replayed["outcome"] != "undecided" and replayed["changed"] == []
    assert shown == [line["text"] for line in replayed["account"]][-len(shown) :]


def test_an_activation_takes_four_clicks_and_goes_on_after_an_edit(open_bench):
    yard = re.sub(r".*action flare.*\n", "", YARD)
    bench = open_bench("local", {"yard.ssz": yard, "zz.ssz": SECRET})
    page = bench.page
    start(bench, 5, {"Player 1": "none"})
    mouse = Mouse(bench)
    while mouse.glance()["sort"] != "activate":
        mouse.turn()

    mouse.point((5, 2))
    page.mouse.move(*bench.pixel(8, 2))
    expect(page.locator(".move-preview")).to_contain_text("3.0\u2033 Smoke: Hand 1 makes Life Save 2")
    mouse.clicks = 0
    mouse.point((3, 10))
    expect(page.locator("[data-model='rat 1']")).to_have_class(re.compile("cover"))
    expect(page.locator("[data-model='rat 2']")).to_have_class(re.compile("hidden"))
    mouse.point((3, 8))
    expect(bench.button(re.compile("^Pull the lever"))).to_contain_text("finish ~")
    mouse.press(bench.button(re.compile("^Pull the lever")))
    face = page.locator("#prompt .dice button:not(:has(.hit))").first
    old = face.inner_text()
    mouse.press(face)
    expect(page.locator(".roll .die s")).to_have_text(old)
    expect(page.locator(".account")).to_contain_text("Initiative")
    assert mouse.clicks == 4

    bench.button("Show the script").click()
    bench.type_script(yard.replace('"Pull the lever"', '"Haul the lever"'))
    expect(page.locator("#prompt")).to_contain_text("choices were made again, and all fit")
    expect(page.locator(".account")).to_contain_text("Haul the lever: Hand 2")
    bench.button("Undo my last choice").click()
    bench.button("Ask the bot").click()
    expect(page.locator("#prompt")).to_contain_text("The bot would choose")

    # The terminal takes the same game up.
    assert command("play", "--resume", bench.folder / "yard.jsonl")["outcome"] == "undecided"

    bench.button("Leave").click()
    bench.button("Files").click()
    bench.button("zz.ssz").click()
    start(bench, 1, {"Player 1": "none", "Player 2": "none"})
    expect(page.locator(".curtain")).to_contain_text("For Player 2 only")
    assert "crate" not in page.locator(".panel").inner_text()
    bench.button("Nobody else is looking").click()
    bench.button(re.compile("^Blue crate")).click()
    expect(page.locator("#prompt")).to_contain_text("Ready?")


def test_a_crew_is_built_and_a_game_from_the_table_is_recorded_on_a_phone(open_bench):
    bench = open_bench("local", **PHONE)
    page = bench.page
    bench.button("Build a crew").tap()
    bench.button("The Iron Vigil").tap()
    bench.button("More Move").tap()
    expect(page.locator(".member").first).to_contain_text("3 points to spend, not 4")
    bench.button("Less Combat").tap()
    expect(page.locator("#legality")).to_have_text("A legal crew")
    bench.button("Roster card").tap()
    expect(page.frame_locator("iframe").locator("h1")).to_have_text("The Iron Vigil")
    bench.button("Close").tap()

    bench.tab("Campaign")
    bench.button("Begin the campaign").tap()
    bench.button("Record a game from the table").tap()
    bench.button(re.compile("^Won")).first.tap()
    page.get_by_label("Kovac").check()
    bench.button("Those").tap()
    bench.button("Those").wait_for(state="detached")
    page.reload()
    done, asking = (
        page.locator("[data-played='1']"),
        page.locator("#table-result[aria-busy=false] .options button"),
    )
    while done.or_(asking).first.wait_for() or not done.count():
        assert page.locator(".panel").evaluate("panel => panel.scrollWidth <= panel.clientWidth")
        asking.first.tap()
    progress = load_and_save.read(bench.folder / "the_iron_vigil_campaign.yaml").progress
    assert [(game.outcome, game.by) for game in progress.games] == [("win", "table")]
    assert progress.crews[0].leaders["commander"].points == {"life": 1, "move": 1, "combat": 1}
