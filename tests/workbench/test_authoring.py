"""An author's work in a browser, in both forms of the workbench."""

import re

import pytest
from playwright.sync_api import expect
from support.paths import TESTS
from support.workbench import Bench, local_server

import ssz_lang
from ssz_lang.editor.lexer import SszLexer
from ssz_lang.workbench import guide

pytestmark = pytest.mark.slow
ROOM = guide.SCRIPT.read_text("utf-8")
GAMES = 50
COIN = """\
challenge coin "Coin Toss":
    param need = 9 in 1-13
    timer at end of turn 1:
        if d12 >= need: win "Heads."
        else: lose "Tails."
"""


def test_a_room_is_written_mapped_tuned_printed_and_shared(open_bench, form, tmp_path):
    bench = open_bench(form)
    page = bench.page
    if form == "local":
        bench.button(re.compile("Guided first room")).click()
    bench.tab("Playtest")
    page.get_by_label("Games").select_option(str(GAMES))

    bench.type_script(ROOM.replace("in ducts", "in dcuts"))
    expect(page.locator(".script .faults")).to_contain_text("this map has the zone ducts")
    expect(page.locator(".cm-lintRange-error")).to_have_text("dcuts")
    bench.type_script(ROOM)

    bench.tab("Map")
    moved = ["marker breach at (21, 11)"], ["marker breach at (12, 11)"]
    assert bench.edited(lambda: bench.drag((21, 11), (12.3, 11.2))) == moved
    bench.button("Wall").click()
    assert bench.edited(lambda: bench.drag((16, 14), (16, 20))) == ([], ["wall from (16, 14) to (16, 20)"])
    assert bench.edited(bench.button("Undo the last change").click) == (
        ["wall from (16, 14) to (16, 20)"],
        [],
    )
    gone, came = bench.edited(lambda: page.get_by_role("slider", name="air").fill("3"))
    assert came == [gone[0].replace("air = 4", "air = 3")]

    # One seed gives one result, here and on the command line.
    (script := tmp_path / "first_room.ssz").write_text(bench.script, "utf-8")
    simulated = ssz_lang.simulate(script, games=GAMES, seed=1)
    assert 0 < simulated.wins < GAMES and bench.win_rate() == (simulated.wins, GAMES)

    bench.tab("Playtest")
    bench.button("Watch a lost game").click()
    replay = page.frame_locator("iframe[title=Replay]")
    replay.get_by_role("button", name="The end").click()
    expect(page.locator(".cm-line.lit")).to_contain_text('lose "The air is gone."')
    told = ssz_lang.run(script, seed=simulated.examples["loss"]).account
    assert replay.locator("#account li").all_text_contents()[:-1] == [line.text for line in told]

    bench.tab("Sheet")
    sheet = page.frame_locator("iframe[title=Sheet]")
    expect(sheet.locator(".goals")).to_contain_text("end of turn 3")
    sheet.locator("body").evaluate("body => { window.print = () => body.dataset.printed = 'yes' }")
    bench.button("Print").click()
    expect(sheet.locator("body")).to_have_attribute("data-printed", "yes")
    words = sheet.locator("body").inner_text().split()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")  # As the browser's own Print does.
    assert page.locator("body").inner_text().split() == words
    page.evaluate("dispatchEvent(new Event('afterprint'))")

    bench.button("Share").click()
    expect(page.get_by_label("The link")).to_have_value(re.compile("#room="))
    link, shared = page.get_by_label("The link").input_value(), bench.script
    assert "token" not in link
    assert bench.download(bench.button("Save first_room.ssz"), tmp_path / "saved").read_text() == shared
    assert ssz_lang.check(bench.download(bench.button(re.compile("Save a zip")), tmp_path)) == []
    bench.button("Close").click()

    # The link does not replace a later draft, and the static site no longer needs its host.
    bench.type_script(COIN)
    bench.checked()
    if form == "static":
        assert bench.host.compressed_bytes() <= 12_000_000
        bench.host.stop()
    page.goto("about:blank")
    page.goto(link)
    if form == "local":
        bench.button("Add it").click()
    expect(page.locator(".file-name")).to_have_text("first_room_2.ssz")
    assert (bench.checked(), bench.script) == ("No faults", shared)
    bench.button("Files").click()
    bench.button("first_room.ssz").click()
    expect(page.locator(".cm-content")).to_contain_text("Coin Toss")


def test_the_map_is_edited_by_keyboard_and_measured(open_bench):
    bench = open_bench(
        "local", {"a.ssz": ROOM.replace("    setup:\n", "    setup:\n        place breach at (d12, 2)\n")}
    )
    page, keys = bench.page, bench.page.keyboard
    bench.button(re.compile("^Crates")).focus()
    _, came = bench.edited(lambda: keys.press("Shift+ArrowRight"))
    assert came == ["terrain crates at (13, 4) size 5 x 4 height 3"]
    assert bench.edited(lambda: bench.drag((13, 4), (11, 3)))[1] == [
        "terrain crates at (11, 3) size 7 x 5 height 3"
    ]
    assert bench.edited(lambda: bench.button("Zone").press("Enter"))[1] == [
        "zone zone_1 at (15, 11) size 4 x 4"
    ]
    assert bench.edited(lambda: keys.press("Delete")) == (["zone zone_1 at (15, 11) size 4 x 4"], [])
    assert bench.edited(lambda: keys.press("ControlOrMeta+z")) == ([], ["zone zone_1 at (15, 11) size 4 x 4"])

    page.locator(".feature.computed").wait_for()
    before = bench.script
    bench.drag((21, 11), (21, 18))
    expect(page.locator(".inspector")).to_contain_text("cannot be dragged")
    bench.button("Ruler").click()
    bench.drag((1, 1), (4, 5))
    expect(page.locator(".inspector")).to_have_text("5.0\u2033")
    bench.button("Sight").click()
    bench.drag((8, 5), (22, 5))
    expect(page.locator(".inspector")).to_contain_text("Out of sight")
    assert bench.script == before == (bench.folder / "a.ssz").read_text()


def test_the_editor_helps_as_the_language_server_does(open_bench):
    texts = '    say "a 6" gap" # Or "not".\n    say """two\n    lines""" + 2d6\n'
    texts += "    say \u201ccaf\u00e9\u201d and\u00e9.x\n"
    bench = open_bench("local", {"a.ssz": texts + ROOM.partition("    enemy")[0]})
    page, keys = bench.page, bench.page.keyboard
    bench.checked()
    spans = page.locator(".cm-line [class^=token-]").evaluate_all(
        "all => all.map(one => [one.className, one.textContent])"
    )
    coloured = [(name, letter) for name, text in spans for letter in text if not letter.isspace()]
    lexed = [
        (str(token).replace("Token", "token").replace(".", "-"), text)
        for token, text in SszLexer().get_tokens(bench.script)
    ]
    assert coloured == [
        (name, letter)
        for name, text in lexed
        for letter in text
        if not letter.isspace() and "Punct" not in name
    ]

    bench.type_script(ROOM + "    on crew activates:")
    keys.type("\nsave   rea", delay=30)
    page.get_by_role("option", name="reaction").click()
    keys.type(" 2")
    bench.checked()
    keys.press("F1")
    expect(page.locator(".cm-tooltip .assist")).to_contain_text("Reaction 2: 2")  # Both dice must be even.
    bench.button("Format").click()
    expect(page.locator(".cm-line").nth(25)).to_have_text("        save reaction 2", use_inner_text=False)
    bench.tab("Help")
    page.get_by_label("Search the manual").fill("escort")
    page.locator(".manual a").first.click()
    expect(page.get_by_label("Search the manual")).not_to_have_value("escort")


@pytest.mark.one_in(2)
def test_a_rating_is_made_and_its_edit_applied(open_bench, form):
    bench = open_bench(form, {"coin.ssz": COIN + 'test "a wrong one" in coin:\n    expect turn == 9\n'})
    bench.tab("Rating")
    bench.page.get_by_label("Effort").select_option("quick")
    bench.button("Rate this room").click()
    expect(bench.page.frame_locator("iframe").locator("#winnable")).to_contain_text("Yes")
    stale = bench.page.get_by_text("has changed since this rating")
    expect(stale).to_have_count(0)
    bench.type_script("# The line to edit has moved down.\n" + bench.script)
    expect(stale).to_be_visible()
    # A d12 shows 6 or more 58% of the time, and 60% is wanted.
    assert bench.edited(bench.button("Apply").first.click)[1][0] in (
        f"param need = {n} in 1-13" for n in (5, 6, 7)
    )
    if form == "local":
        bench.tab("Playtest")
        bench.button("Run the tests").click()
        expect(bench.page.locator(".card.bad")).to_contain_text("a wrong one")


def test_two_tabs_never_overwrite_each_other_unasked(open_bench):
    """The static form, where a save is the page's own work. Python need not have started."""
    one = open_bench("static", service_workers="block")
    one.page.context.route(
        "**/worker.js", lambda route: route.fulfill(body="", content_type="text/javascript")
    )
    expect(one.page.locator(".cm-content")).to_contain_text("Hull Breach")
    other = Bench(one.page.context, one.address)
    expect(other.page.locator(".cm-content")).to_contain_text("Hull Breach")
    other.page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")  # It stops looking.
    one.type_script("# First.\n")
    expect(one.page.locator("#saved")).to_contain_text("Saved")
    other.type_script("# Second.\n")
    other.button("Keep both").click()
    expect(other.page.locator(".file-name")).to_have_text("first_room_mine.ssz")
    for bench, text in ((one, "# First."), (other, "# Second.")):
        bench.page.reload()
        expect(bench.page.locator(".cm-content")).to_have_text(text)


def test_work_outlasts_a_stopped_server_and_a_change_on_disk(browser, tmp_path):
    (file := tmp_path / "coin.ssz").write_text(COIN)
    with browser.new_context() as context:
        with local_server(tmp_path) as address:
            bench = Bench(context, address)
            bench.checked()
            file.write_text(COIN + "# Theirs.\n")
            expect(bench.page.locator(".cm-content")).to_contain_text("Theirs")
        bench.type_script(COIN + "# Mine.\n")
        expect(bench.page.get_by_role("alert").first).to_contain_text("server has stopped")
        bench.page.close()
        file.write_text(COIN + "# Theirs again.\n")
        with local_server(tmp_path, re.search(r":(\d+)/", address)[1]) as address:
            bench = Bench(context, address)
            bench.button("Overwrite it with mine").wait_for()
            assert "Theirs again" in file.read_text() and bench.script == COIN + "# Mine.\n"
            bench.button("Overwrite it with mine").click()
            bench.checked()
            assert file.read_text() == COIN + "# Mine.\n"


def test_a_strangers_room_stays_text_and_cannot_hold_up_the_page(open_bench):
    trap = "<img src=x onerror=alert(1)></script></text>"
    room = (
        ROOM.replace("Hull Breach", trap)
        .replace("The air is gone.", trap)
        .replace("breach at (", f'breach "{trap}" at (')
    )
    bench = open_bench("local", {"a.ssz": room})
    page = bench.page
    page.on("dialog", lambda dialog: bench.faults.append(dialog.message))
    expect(page.locator("#map")).to_contain_text("<img")
    bench.tab("Sheet")
    expect(page.frame_locator("iframe").locator("h1")).to_have_text(trap)
    bench.tab("Playtest")
    expect(page.locator("tr.loss").first).to_contain_text(trap)
    assert not any(frame.locator("img").count() for frame in page.frames)

    # Games that take seconds each are dropped, and so is a line that a careless pattern would never finish.
    bench.type_script((TESTS / "benchmarks/speed_rooms/crowd.ssz").read_text("utf-8"))
    bench.checked()
    page.locator(".set-up, .win-rate").first.wait_for()
    bench.type_script(COIN + '    say "6" ' + "\\" * 200)
    expect(page.locator("#verdict")).to_contain_text("to look at")
    bench.type_script(COIN.replace("= 9", "= 13"))
    assert bench.win_rate() == (0, 200)

    bench.type_script(COIN + "    on turn starts:\n        repeat 1000000 times: score 1 for player(1)\n")
    expect(page.locator(".panel .card.bad")).to_contain_text("a.ssz")
