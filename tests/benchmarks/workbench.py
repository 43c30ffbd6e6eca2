"""Times the workbench in Chromium, in both forms, beside `ssz check` of the same room.

Each time runs from a key press or a click to the frame that shows its result, by the page's own clock.
"""

import argparse
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright
from support import workbench
from support.players import Mouse

from ssz_lang.content import locating

# Notes when each of these selectors starts to match, and when the last key or click came.
WATCH = """
window.seen = {}; window.clicks = [];
const MARKS = {
  editor: ".cm-content .cm-line", checked: "#verdict[aria-busy=false]",
  rate: "#win-rate:not([data-state=stale])", ready: "#prompt[aria-busy=false]",
};
const was = {};
let step = null;
for (const name of ["keydown", "pointerup"])
  addEventListener(name, () => window.began = performance.now(), true);
new MutationObserver(() => {
  for (const [name, selector] of Object.entries(MARKS)) {
    const is = !!document.querySelector(selector);
    if (is && !was[name]) requestAnimationFrame(() => {
      seen[name] = performance.now();
      const now = document.querySelector("#prompt")?.dataset.step;
      if (name === "ready" && step !== null && now !== step) clicks.push(seen.ready - began);
      if (name === "ready") step = now;
    });
    was[name] = is;
  }
}).observe(document, {subtree: true, childList: true, attributes: true});
"""
SCREEN = {"viewport": {"width": 1360, "height": 860}, "reduced_motion": "reduce"}


def when(bench, mark, after="0"):
    bench.wait_for(f"() => seen.{mark} > {after}")
    return bench.page.evaluate(f"() => seen.{mark} - {after}") / 1000


def edits(bench, rounds):
    """A line of the map is edited again and again, each time while the last edit's games are under way."""
    bench.page.locator(".feature").last.click(force=True)
    bench.page.locator(".cm-line.lit").click()
    bench.page.keyboard.press("End")
    for _ in range(rounds):
        bench.page.keyboard.press(" ")
        yield when(bench, "checked", "began"), when(bench, "rate", "began")


def clicks(bench):
    bench.tab("Play")
    bench.page.get_by_label("Seed").fill("3")
    bench.button("Start the game").click()
    player = Mouse(bench)
    while player.turn():
        bench.page.wait_for_timeout(150)  # Nobody clicks faster, and the odds are worked out meanwhile.
    return [one / 1000 for one in bench.page.evaluate("clicks")]


def seed_site(context, address, name, text):
    """Puts the room in the browser's store from a page that fetches nothing, so the start is still cold."""
    page = context.new_page()
    page.goto(address + "licences.txt")
    page.evaluate(
        """([name, text]) => new Promise(done => {
            const opening = indexedDB.open("ssz-workbench", 1);
            opening.onupgradeneeded = () => {
                opening.result.createObjectStore("texts").put(text, name);
                opening.result.createObjectStore("stamps").put(1, name);
            };
            opening.onsuccess = done;
        })""",
        [name, text],
    )
    page.close()


def measure(browser, form, script, rounds):
    found = {}
    with ExitStack() as stack:
        context = stack.enter_context(browser.new_context(**SCREEN))
        if form == "local":
            address = stack.enter_context(workbench.local_server(script))
        else:
            host = workbench.FileHost(script.parent.parent / "site")
            stack.callback(host.stop)
            seed_site(context, address := host.address, script.name, script.read_text("utf-8"))
            host.sent.clear()
        context.add_init_script(WATCH)
        bench = workbench.Bench(context, address)
        found["editor usable, from a cold start"] = [when(bench, "editor")]
        found["first win rate, from a cold start"] = [when(bench, "rate")]
        found["faults and map, after an edit"], found["first win rate, after an edit"] = zip(
            *edits(bench, rounds), strict=True
        )
        times = clicks(bench)
        third = len(times) // 3
        found["a click, first third of a game"], found["a click, last third"] = times[:third], times[-third:]
        if form == "static":
            print(f"static: {host.compressed_bytes() / 1e6:.1f} MB sent, as gzip would make it")
    return found


def check_seconds(script):
    began = time.perf_counter()
    subprocess.run(workbench.ssz("check", script), capture_output=True, check=True)
    return time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--room", default="challenge_3")
    parser.add_argument("--rounds", type=int, default=12)
    parser.add_argument("--form", choices=["local", "static"], action="append")
    options = parser.parse_args()
    forms = options.form or ["local", "static"]
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        (script := Path(scratch, "rooms", "room.ssz")).parent.mkdir()
        if "static" in forms:
            workbench.build_site(Path(scratch, "site"))
        browser = workbench.launch(playwright)
        for form in forms:
            script.write_text(locating.locate(options.room)[0].read_text("utf-8"), "utf-8")
            unit = median(check_seconds(script) for _ in range(3))
            print(f"{form}: `ssz check` takes {unit:.2f} s")
            for name, times in measure(browser, form, script, options.rounds).items():
                slow = (
                    f", 9 in 10 within {quantiles(times, method='inclusive', n=10)[-1]:.3f}"
                    if times[1:]
                    else ""
                )
                print(f"  {name:<36}{median(times):7.3f} s, {median(times) / unit:5.2f} times `check`{slow}")


if __name__ == "__main__":
    main()
