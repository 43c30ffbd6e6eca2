"""Only our own page, with the token, reaches the local server's Python."""

import json
import socket
from http.client import HTTPConnection
from urllib.parse import parse_qs, urlsplit

import pytest
from support.workbench import local_server
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from ssz_lang.cli import main
from ssz_lang.content import starters
from ssz_lang.diagnostics import UsageError
from ssz_lang.workbench import page, server, site


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    """Its folder, its host and port, and its token."""
    (folder := tmp_path_factory.mktemp("served") / "inside").mkdir()
    (folder / "json.py").write_text("raise SystemExit('a file of the folder was imported')")
    with local_server(folder) as address:
        parts = urlsplit(address)
        yield folder, parts.netloc, parse_qs(parts.query)["token"][0]


def python(host, token, origin, named=None):
    link = socket.create_connection(tuple(host.split(":")))
    return connect(f"ws://{named or host}/python?token={token}", origin=origin, sock=link)


def ask(link, method, **params):
    link.send(json.dumps({"method": method, "params": params}))
    return json.loads(link.recv(60))


def test_it_answers_its_own_page_on_loopback(running):
    _, host, token = running
    assert host.startswith("127.0.0.1:") and len(token) >= 32
    with python(host, token, f"http://{host}") as link:
        assert ask(link, "files.listed")["result"]["name"] == "inside"
        link.send("{not JSON")
        assert "error" in json.loads(link.recv(60))
        assert ask(link, "files.read", path="a.ssz") == {"result": None}


@pytest.mark.parametrize(
    "wrong",
    [
        {"token": ""},
        {"token": "%C3%A9"},
        {"origin": "http://elsewhere.test"},
        {"origin": "http://127.0.0.1:1"},
        {"origin": None},
        {"origin": "http://elsewhere.test", "named": "elsewhere.test"},
    ],
    ids=str,
)
def test_a_wrong_token_origin_or_host_gets_no_python(running, wrong):
    _, host, token = running
    with pytest.raises(InvalidStatus):
        python(host, **{"token": token, "origin": f"http://{host}"} | wrong)


@pytest.mark.parametrize(
    ("path", "named", "status"),
    [("/", None, 200), ("/", "elsewhere.test", 400), ("/json.py", None, 404), ("/../server.py", None, 404)],
)
def test_only_the_page_is_served_and_it_holds_no_secret(running, path, named, status):
    folder, host, token = running
    connection = HTTPConnection(host)
    connection.request("GET", path, headers={"Host": named or host})
    response = connection.getresponse()
    text = response.read().decode()
    assert response.status == status and token not in text and str(folder) not in text


def test_a_log_cannot_lead_it_out_of_its_folder(running):
    folder, host, token = running
    outside = starters.write("scenario", folder.parent / "outside").place
    with pytest.raises(SystemExit):
        main(["run", str(outside), "--bot", "random", "--log", str(folder / "game.jsonl")])
    with python(host, token, f"http://{host}") as link:
        assert (
            "outside the workbench's folder"
            in ask(link, "reports.replay_log", path="game.jsonl")["error"]["message"]
        )


def test_a_port_that_is_taken_is_told(running, tmp_path):
    with pytest.raises(UsageError, match="is in use"):
        server.serve(server.Opening(tmp_path), int(running[1].split(":")[1]), print)


def test_a_room_of_a_pack_opens_the_whole_pack(tmp_path):
    pack = starters.write("pack", tmp_path.resolve() / "wreck").place
    assert server.Opening.of(pack / "rooms/hold.ssz") == (pack, "rooms/hold.ssz")


def test_without_its_page_it_says_what_it_needs(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(page, "BUILT", tmp_path)
    with pytest.raises(SystemExit, match="2"):
        main(["workbench", "--no-browser"])
    assert "install Node.js 20" in capsys.readouterr().err


def test_the_site_is_not_built_over_other_files(tmp_path):
    (tmp_path / "index.html").write_text("My own home page.")
    with pytest.raises(UsageError, match="is not a workbench"):
        site.build(tmp_path)
