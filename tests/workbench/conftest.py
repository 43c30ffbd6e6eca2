"""A test that takes `bench` runs in both forms of the workbench. Without Chromium it fails."""

import json
import os
from contextlib import ExitStack

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright
from support import workbench

from ssz_lang.workbench.service import Service

DESK = {"viewport": {"width": 1360, "height": 860}}


class Refused(Exception):
    pass


@pytest.fixture
def call(tmp_path, monkeypatch):
    """Calls the service in this process, in an empty folder."""
    (folder := tmp_path / "rooms").mkdir()
    monkeypatch.chdir(folder)
    replies = []
    service = Service(lambda line: replies.append(json.loads(line)))

    def call(method, **params):
        service.answer(json.dumps({"method": method, "params": params}))
        if "error" in replies[-1]:
            raise Refused(replies[-1]["error"]["message"])
        return replies[-1]["result"]

    call.Refused = Refused
    return call


@pytest.fixture(scope="module")
def browser():
    """Not for the session, since Playwright's event loop would get in the way of other tests' own."""
    with sync_playwright() as playwright:
        yield workbench.launch(playwright)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """It is built once, for all of pytest's processes."""
    top = tmp_path_factory.getbasetemp()
    folder = (top.parent if "PYTEST_XDIST_WORKER" in os.environ else top) / "host" / "some folder"
    folder.parent.mkdir(exist_ok=True)
    with FileLock(folder.parent / "lock"):
        if not (folder / "index.html").exists():
            workbench.build_site(folder)
    return folder


@pytest.fixture
def open_bench(request, browser, tmp_path):
    """Opens the workbench in a browser that has never seen it. The local form serves `bench.folder`."""
    benches = []
    with ExitStack() as stack:

        def open_bench(form, files=None, **screen):
            (folder := tmp_path / f"folder{len(benches)}").mkdir()
            host = None
            if form == "local":
                for name, text in (files or {}).items():
                    (folder / name).write_text(text, "utf-8")
                address = stack.enter_context(workbench.local_server(folder))
            else:
                host = workbench.FileHost(request.getfixturevalue("site"))
                stack.callback(host.stop)
                address = host.address
            context = stack.enter_context(browser.new_context(**DESK | screen))
            bench = workbench.Bench(context, address)
            bench.form, bench.folder, bench.host, bench.address = form, folder, host, address
            if form == "static" and files:
                bench.open_file(
                    *(
                        {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
                        for name, text in files.items()
                    )
                )
                bench.page.locator(".file-name", has_text=next(iter(files))).wait_for()
            benches.append(bench)
            return bench

        yield open_bench
        assert [fault for bench in benches for fault in bench.faults] == []


@pytest.fixture(params=["local", "static"])
def form(request):
    return request.param
