"""Starts the workbench in either form, and drives its page with Playwright."""

import functools
import gzip
import http.server
import os
import re
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote, urlsplit

from playwright.sync_api import expect

from support.browser import NO_HOSTS, QUIET

# Milliseconds, since two Pythons may be starting in a browser on a busy machine.
PATIENCE = int(os.environ.get("SSZ_TEST_PATIENCE", 90_000))
expect.set_options(timeout=PATIENCE)


def launch(playwright):
    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    assert program, "the workbench's tests need Chromium, on the PATH or named by CHROMIUM"
    return playwright.chromium.launch(
        executable_path=program, args=[*QUIET, f"{NO_HOSTS}, EXCLUDE 127.0.0.1"]
    )


def ssz(*words):
    return [sys.executable, "-P", "-m", "ssz_lang", *map(str, words)]


@contextmanager
def local_server(path, port=0):
    """Gives the address that `ssz workbench` prints."""
    command = ssz("workbench", path, "--no-browser", "--port", port)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(found[0] for line in server.stdout if (found := re.search(r"http://\S+", line)))
        finally:
            server.terminate()


def build_site(folder):
    subprocess.run(ssz("workbench", "--site", folder), check=True, capture_output=True)


@functools.cache
def _compressed_size(path):
    return len(gzip.compress(Path(path).read_bytes(), 6))


class FileHost(http.server.ThreadingHTTPServer):
    """A plain host, with the site in a folder below its top. `sent` has each file that it has sent whole."""

    def __init__(self, site):
        self.sent = sent = []

        class Handler(http.server.SimpleHTTPRequestHandler):
            def copyfile(self, source, output):
                sent.append(source.name)
                super().copyfile(source, output)

            def log_message(self, *_):
                pass

        super().__init__(("127.0.0.1", 0), functools.partial(Handler, directory=site.parent))
        self.address = f"http://127.0.0.1:{self.server_port}/{quote(site.name)}/"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def compressed_bytes(self):
        return sum(map(_compressed_size, self.sent))

    def stop(self):
        self.shutdown()
        self.server_close()


class Bench:
    """One tab. `faults` has each error of its scripts, and each request that it made of another host."""

    def __init__(self, context, address):
        self.page, self.faults = context.new_page(), []
        self.page.set_default_timeout(PATIENCE)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._logged)
        own = urlsplit(address).netloc
        context.on("request", lambda asked: own in asked.url or self.faults.append(asked.url))
        self.page.goto(address)

    def _logged(self, message):
        if "Content Security Policy" in message.text or "Traceback" in message.text:
            self.faults.append(message.text)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def tab(self, name):
        self.page.get_by_role("tab", name=name, exact=True).click()

    @property
    def script(self):
        """The editor draws only the lines that are in view, so its own record is read."""
        return self.page.locator(".cm-content").evaluate("node => node.cmTile.root.view.state.doc.toString()")

    def type_script(self, text):
        self.page.locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def checked(self):
        expect(self.page.locator("#verdict")).to_have_attribute("aria-busy", "false")
        expect(self.page.locator("#saved")).to_contain_text("Saved")
        return self.page.locator("#verdict").inner_text()

    def edited(self, change):
        """Makes a change through the page, and gives the lines that left the script and those that came."""
        self.checked()
        before = self.script
        change()
        changed = "old => document.querySelector('.cm-content').cmTile.root.view.state.doc.toString() !== old"
        self.wait_for(changed, before)
        self.checked()
        old, new = before.split("\n"), self.script.split("\n")
        return [one.strip() for one in old if one not in new], [one.strip() for one in new if one not in old]

    def wait_for(self, function, argument=None):
        """Playwright's own way would need `eval`, which the page's policy forbids."""
        for _ in range(PATIENCE // 50):
            if self.page.evaluate(function, argument):
                return
            self.page.wait_for_timeout(50)
        raise AssertionError(f"this never came true: {function}")

    def win_rate(self):
        """The wins and the games, once they have all been played."""
        figure = self.page.locator("#win-rate[data-state=done]")
        return int(figure.get_attribute("data-wins")), int(figure.get_attribute("data-games"))

    def pixel(self, x, y):
        """Where on the screen a point of the table is."""
        matrix = "(svg, [x, y]) => { const p = new DOMPoint(x, y).matrixTransform(svg.getScreenCTM());"
        return self.page.locator("svg.board").evaluate(f"{matrix} return [p.x, p.y] }}", [x, y])

    def drag(self, start, end, release=True):
        mouse = self.page.mouse
        mouse.move(*self.pixel(*start))
        mouse.down()
        mouse.move(*self.pixel(*end), steps=3)
        if release:
            mouse.up()

    def open_file(self, *paths):
        if not self.page.locator("input[type=file]").count():
            self.button("Files").click()
        self.page.locator("input[type=file]").set_input_files(paths)

    def download(self, button, folder):
        with self.page.expect_download() as started:
            button.click()
        started.value.save_as(path := Path(folder, started.value.suggested_filename))
        return path
