"""Opens a page in headless Chromium. Tests that call it skip where `chromium` is not on the PATH.

`load(path)` gives the DOM after the page's scripts have run, and fails if the page asked the network for
anything or a script threw. To press keys or to measure, pass `script`: it runs once the page has loaded,
and can leave its findings in the DOM. Each call starts a browser, which costs about a CPU second.
"""

import html
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-extensions",
    "--disable-sync",
    "--no-pings",
    "--no-proxy-server",
]
NO_HOSTS = "--host-resolver-rules=MAP * ~NOTFOUND"  # A request is logged, but goes nowhere.
FLAGS = ["--headless", *QUIET, NO_HOSTS, "--enable-logging=stderr"]


class Visit(NamedTuple):
    dom: str
    requests: list[str]
    errors: list[str]


def chromium(folder, *arguments):
    program = shutil.which("chromium")
    if program is None:
        pytest.skip("chromium is not installed, so pages are not tested in a browser")
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    command = [program, *FLAGS, *as_root, f"--user-data-dir={folder}/profile", *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, check=True)


def visit(path, *, script="", query="", fragment="", size=(1000, 800), patience=0):
    """Chromium makes no window narrower than 500 pixels; for a phone, have `script` narrow the page.

    `patience` is the milliseconds, by the page's own clock, that it is given after it has loaded.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path, log = Path(path).resolve(), Path(folder, "network.json")
        if script:
            driver = f"<script>addEventListener('load', () => {{{script}\n}})</script>"
            text, path = path.read_text("utf-8"), Path(folder, path.name)
            path.write_text(text + driver, "utf-8")
        address = path.as_uri() + query + (f"#{fragment}" if fragment else "")
        window = "--window-size={},{}".format(*size)
        waiting = [f"--virtual-time-budget={patience}"] if patience else []
        done = chromium(folder, window, *waiting, f"--log-net-log={log}", "--dump-dom", address)
        events = [event.get("params", {}) for event in json.loads(log.read_text("utf-8"))["events"]]
    # What the browser asks for on its own account has no origin behind it.
    asked = {one["url"] for one in events if one.get("initiator", "not an origin") != "not an origin"}
    return Visit(done.stdout, sorted(asked), re.findall(r':CONSOLE\b.*?"(Uncaught .*)', done.stderr))


def load(path, **options):
    dom, requests, errors = visit(path, **options)
    assert requests == [], "the page used the network"
    assert errors == [], "a script on the page failed"
    return dom


SCREENS = {"desk": (1280, 800), "phone": (390, 700)}
# Each screen is a frame, since Chromium makes no window as narrow as a phone.
IN_FRAMES = """
const found = {};
for (const [name, [width, height]] of Object.entries(SCREENS)) {
  const frame = document.body.appendChild(Object.assign(document.createElement("iframe"), {width, height}));
  const page = frame.contentDocument;
  page.write(PAGE);
  page.close();
  const all = selector => [...page.querySelectorAll(selector)];
  const box = selector => page.querySelector(selector).getBoundingClientRect();
  const fits = page.documentElement.scrollWidth <= page.documentElement.clientWidth;
  found[name] = (() => { SCRIPT })();
  frame.remove();
}
document.title = JSON.stringify(found);
"""


def measure(path, script):
    """What `script` returns on each screen. It is given `page`, `height`, `fits`, `all` and `box`."""
    page = json.dumps(Path(path).read_text("utf-8")).replace("<", "\\u003c")
    driver = IN_FRAMES.replace("SCREENS", json.dumps(SCREENS)).replace("SCRIPT", script)
    dom = load(path, script=driver.replace("PAGE", page))
    return json.loads(html.unescape(re.search("<title>(.*?)</title>", dom)[1]))
