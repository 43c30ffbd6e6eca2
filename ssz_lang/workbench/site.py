"""Builds the static site: the page, Pyodide, and this package with the libraries that it needs."""

from __future__ import annotations

import shutil
import subprocess
from collections.abc import Iterator
from hashlib import sha256
from importlib.metadata import distribution
from importlib.util import find_spec
from json import dumps
from pathlib import Path
from tempfile import TemporaryDirectory

import ssz_lang
from ssz_lang.content import disk, library
from ssz_lang.diagnostics import UsageError
from ssz_lang.render import page_files
from ssz_lang.workbench import page

# By the names that they are imported and installed under. Each is pure Python, or can do without its C.
LIBRARIES = {
    "attr": "attrs",
    "attrs": "attrs",
    "cattrs": "cattrs",
    "filelock": "filelock",
    "jinja2": "jinja2",
    "lark": "lark",
    "markdown_it": "markdown-it-py",
    "markupsafe": "markupsafe",
    "mdurl": "mdurl",
    "mypy_extensions": "mypy-extensions",
    "platformdirs": "platformdirs",
    "ruamel.yaml": "ruamel.yaml",
    "typing_extensions": "typing-extensions",
}
LEFT_OUT = shutil.ignore_patterns(
    "__pycache__", "*.so", "*.pyd", "*.pyi", "*.c", "web", "built", "cli", "shipped"
)
PREPARER, OFFLINE, NOTICES = "prepare.js", "offline.js", "licences.txt"


def build(folder: Path) -> list[Path]:
    """Gives the files written. The folder must be new, empty or an earlier site."""
    page.require_built()
    if not (node := shutil.which("node")):
        raise UsageError(
            "building the site needs Node.js 20 or later, to run Pyodide; install it, and try again"
        )
    _require_free(folder)
    with TemporaryDirectory() as scratch:
        sources, site = Path(scratch, "sources"), Path(scratch, "site")
        _gather(sources)
        shutil.copytree(page.BUILT, site, ignore=shutil.ignore_patterns(PREPARER, "package.json"))
        done = subprocess.run([node, page.BUILT / PREPARER, sources, site], capture_output=True, text=True)
        if done.returncode:
            raise UsageError(f"Pyodide could not prepare the site: {(done.stdout + done.stderr)[-2000:]}")
        (site / "index.html").write_text(page.text(None), "utf-8")
        with (site / NOTICES).open("a", encoding="utf-8") as notices:
            notices.writelines(_licences())
        _list_for_offline(site)
        try:
            shutil.copytree(site, folder, dirs_exist_ok=True)
        except OSError as problem:
            raise UsageError(
                f"{folder} cannot be written: {problem.strerror or 'a file is in the way'}"
            ) from None
        return [folder / path.relative_to(site) for path in _files(site)]


def _require_free(folder: Path) -> None:
    index = folder / "index.html"
    if index.is_file() and page_files.kind_of(index.read_text("utf-8", "replace")) == "workbench":
        return
    if disk.exists(folder) and not (folder.is_dir() and not any(folder.glob("[!.]*"))):
        raise UsageError(f"{folder} is there already and is not a workbench; choose a new or empty folder")


def _gather(sources: Path) -> None:
    shutil.copytree(Path(ssz_lang.__file__).parent, sources / "ssz_lang", ignore=LEFT_OUT)
    for name in ("rules", "challenges", "docs"):
        others = shutil.ignore_patterns("*.png", "*.svg", "*.js", "*.css", "*.py", "__pycache__")
        shutil.copytree(library.SHIPPED / name, sources / "ssz_lang/shipped" / name, ignore=others)
    for name in LIBRARIES:
        spec = find_spec(name)
        assert spec and spec.origin
        if spec.submodule_search_locations:
            shutil.copytree(Path(spec.origin).parent, sources.joinpath(*name.split(".")), ignore=LEFT_OUT)
        else:
            shutil.copy(spec.origin, sources)


def _licences() -> Iterator[str]:
    for name in dict.fromkeys(LIBRARIES.values()):
        found = distribution(name)
        texts = (one.read_text("utf-8") for one in found.files or () if one.name.upper().startswith("LICEN"))
        yield "\n\n".join(["", f"== {name} {found.version} ==", *texts])


def _files(site: Path) -> list[Path]:
    return sorted(path for path in site.rglob("*") if path.is_file())


def _list_for_offline(site: Path) -> None:
    """Any change to a file changes the service worker, which is how a browser learns of it."""
    files = [path for path in _files(site) if path.name != OFFLINE]
    version = sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]
    facts = {"version": version, "files": [path.relative_to(site).as_posix() for path in files]}
    (site / OFFLINE).write_text(
        f"const SITE = {dumps(facts)};\n{(site / OFFLINE).read_text('utf-8')}", "utf-8"
    )
