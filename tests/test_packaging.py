"""The wheel works away from the checkout. Nothing here needs the network."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
# One scenario of each ruleset, and a few with much in them.
GAMES = """
import sys
import ssz_lang as ssz
last = {one.ruleset: one.id for one in ssz.scenarios() if one.kind != "sealed"}
for index, name in enumerate([*last.values(), "6", "14", "16"]):
    print(*ssz.run(name, seed=index, params={"turn_limit": 5}).account, sep="\\n")
print(*(failure.message for failure in ssz.run_tests(sys.argv[1]).failures))
"""


def call(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def files_in(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder) for path in found}


def test_the_installed_wheel_works_from_another_folder_and_plays_the_same_games(tmp_path):
    """One test, since each process that ran a part of it would compile the core again."""
    build = "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path
    call(sys.executable, *build, cwd=ROOT, env=os.environ | {"SSZ_OPT_LEVEL": "0"})
    (wheel,), site = tmp_path.glob("*.whl"), tmp_path / "site"
    install = "-m", "pip", "install", "--no-deps", "--no-index", "--no-compile", "--target"
    call(sys.executable, *install, site, wheel)
    for folder in ("rules", "challenges"):
        assert files_in(site / "ssz_lang" / "shipped" / folder) == files_in(ROOT / folder)

    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
    content = call(
        sys.executable, "-c", "from ssz_lang.analysis.library import SHIPPED as s; print(s)", **away
    )
    assert Path(content.strip()).is_relative_to(site.resolve())
    sim = "sim", "3", "--games", "3", "--seed", "1", "--format", "json"
    result = json.loads(call(site / "bin" / "ssz", *sim, **away))
    assert (result["title"], result["games"]) == ("Repair Bay", 3)
    assert call(site / "bin" / "ssz", "--version", **away).split()[-1] == PROJECT["version"]

    assert list(site.glob("ssz_lang/core/game.*.so")) or not shutil.which("cc"), "the core was not compiled"
    games = sys.executable, "-c", GAMES, ROOT / "tests/mistakes/run_time_faults.ssz"
    assert call(*games, **away).splitlines() == call(*games, cwd=ROOT).splitlines()


def test_the_dependencies_are_exactly_what_the_package_imports():
    imported = set()
    for path in (ROOT / "ssz_lang").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.split(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module.split(".")[0])
    wanted = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["cluster"]
    declared = {re.match(r"[\w-]+", requirement)[0].replace("-", "_") for requirement in wanted}
    assert imported - sys.stdlib_module_names - {"ssz_lang"} == declared
