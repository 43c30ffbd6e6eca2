"""Run once under Pyodide as the site is built, so that no visitor's browser has to compile or parse anything.

It reads `/sources`, and writes Python's library and ours to `/site` as archives of bytecode.
"""

from __future__ import annotations

import importlib
import io
import marshal
import os
import pkgutil
import shutil
import sys
import tarfile
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

HOME = Path("/ssz")  # Where a browser unpacks the package. `web/src/python/worker.ts` has the same.
SOURCES, SITE = Path("/sources"), Path("/site")
# Of Python's library, a browser has no use for these.
UNUSED = (
    "pydoc",
    "unittest",
    "xml",
    "_pyrepl",
    "wsgiref",
    "dbm",
    "sqlite3",
    "http",
    "doctest",
    "pdb",
    "tomllib",
)


def _bytecode(source: bytes, name: str) -> bytes:
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(source, name, "exec", dont_inherit=True))


def _pack_ours() -> None:
    """Compressed as a whole, it is a third smaller than a zip."""
    options: dict[str, Any] = {"mode": "w:zst", "level": 16}  # Pyodide's Python is 3.14, which has this.
    with tarfile.open(SITE / "ssz.tar.zst", format=tarfile.GNU_FORMAT, **options) as archive:
        for path in sorted(path for path in HOME.rglob("*") if path.is_file()):
            entry, content = tarfile.TarInfo(str(path.relative_to(HOME))), path.read_bytes()
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))


def _pack_stdlib() -> None:
    """Bytecode is the larger, so what has not been imported stays as text."""
    stdlib = next(path for path in sys.path if path.endswith(".zip"))
    imported = {getattr(module, "__file__", None) for module in sys.modules.values()}
    with ZipFile(stdlib) as old, ZipFile(SITE / "pyodide/python_stdlib.zip", "w") as new:
        for name in (name for name in old.namelist() if not name.startswith(UNUSED)):
            if f"{stdlib}/{name}" in imported:
                new.writestr(ZipInfo(f"{name}c"), _bytecode(old.read(name), name), ZIP_DEFLATED, 9)
            else:
                new.writestr(ZipInfo(name), old.read(name), ZIP_DEFLATED, 9)


def _use_everything() -> None:
    """Fills the cache of parsed scripts, and imports all that the service ever will."""
    from ssz_lang.content import library
    from ssz_lang.workbench import methods

    for module in pkgutil.iter_modules(methods.__path__):
        importlib.import_module(f"{methods.__name__}.{module.name}")
    importlib.import_module("ssz_lang.workbench.in_browser")
    for folder in ("rules", "challenges"):
        for path in sorted((library.SHIPPED / folder).rglob("*.ssz")):
            library.script_at(path)


def main() -> None:
    shutil.copytree(SOURCES, HOME)
    for path in sorted(HOME.rglob("*.py")):
        path.with_suffix(".pyc").write_bytes(_bytecode(path.read_bytes(), str(path)))
        path.unlink()
    sys.path.insert(0, str(HOME))
    os.environ["XDG_CACHE_HOME"] = str(HOME / "cache")
    _use_everything()
    _pack_ours()
    _pack_stdlib()


if __name__ == "__main__":
    main()
