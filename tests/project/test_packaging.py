"""The wheel is whole and compiled, and is what `.ci/run` tests."""

import ast
import re
import runpy
import subprocess
import sys
import sysconfig
import tomllib
from importlib import import_module
from pathlib import Path

from support.paths import ROOT, package_files

import ssz_lang
from ssz_lang.content.library import SHIPPED

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PACKAGE = Path(ssz_lang.__file__).resolve().parent
LEFT_PURE = re.compile(r"LEFT_PURE = (\{.*?\})", re.DOTALL)


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes() for path in package_files(folder)}


def test_the_package_under_test_is_the_installed_one_with_its_core_compiled(checkout):
    assert PACKAGE.parent == Path(sysconfig.get_path("platlib")).resolve()
    assert not ROOT.resolve().is_relative_to(checkout.resolve())
    left_pure = ast.literal_eval(LEFT_PURE.search((checkout / ".ci/compile_core.py").read_text("utf-8"))[1])
    sources = [path for path in (checkout / "ssz_lang/core").rglob("*.py") if path.stem not in left_pure]
    assert checkout / "ssz_lang/core/game.py" in sources
    for path in sources:
        module = import_module(".".join(path.relative_to(checkout).with_suffix("").parts))
        assert module.__file__.endswith(sysconfig.get_config_var("EXT_SUFFIX"))


def test_the_wheel_holds_every_file_of_the_package(checkout):
    assert files_in(checkout / "ssz_lang").keys() <= files_in(PACKAGE).keys()


def test_the_wheel_holds_the_built_page_and_not_its_sources(checkout):
    assert (PACKAGE / "workbench/built/pyodide/pyodide.asm.wasm").is_file()
    assert not (PACKAGE / "workbench/web").exists()


def test_without_node_the_build_goes_on(checkout, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    added = {"force_include": {}}
    build = runpy.run_path(str(checkout / ".ci/build_page.py"))["build"]
    assert "Node.js is not installed" in build(checkout, tmp_path, False, added)
    assert added == {"force_include": {}}


def test_the_shipped_content_is_the_wheels_own_copy(checkout):
    assert SHIPPED.parent == PACKAGE
    for folder in ("rules", "challenges"):
        assert (ROOT / folder).resolve() == SHIPPED / folder
        assert files_in(SHIPPED / folder) == files_in(checkout / folder)
    pages = {path: text for path, text in files_in(checkout / "docs").items() if path.suffix == ".md"}
    assert files_in(SHIPPED / "docs") == pages


def test_the_installed_command_works_from_any_folder(tmp_path):
    def ssz(*arguments):
        command = Path(sysconfig.get_path("scripts"), "ssz")
        return subprocess.check_output([command, *arguments], cwd=tmp_path, text=True)

    assert ssz("--version").split()[-1] == PROJECT["version"]
    assert ssz("sim", "3", "--games", "3", "--seed", "1").startswith("Repair Bay: 3 games")
    assert "Example, from language#" in ssz("help", "spawn")


def test_the_dependencies_are_exactly_what_the_package_imports():
    imported = set()
    for path in package_files(ROOT / "ssz_lang", "*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.split(".")[0])
    wanted = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["cluster"]
    declared = {re.match(r"[\w-]+", requirement)[0].replace("-", "_") for requirement in wanted}
    imported = {{"markdown_it": "markdown_it_py"}.get(name, name) for name in imported}
    # uvicorn imports `websockets` for us, and has no WebSockets without it.
    assert imported - sys.stdlib_module_names - {"ssz_lang"} == declared - {"websockets"}
