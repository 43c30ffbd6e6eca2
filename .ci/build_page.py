"""Builds the workbench's page with Node.js as a wheel is built. Where that fails, the rest still installs.

The work is done in a copy, so that it never disturbs a checkout's own `node_modules`.
"""

import shutil
import subprocess
from pathlib import Path

SOURCES = ("ssz_lang/workbench/web", "ssz_lang/render/templates")
BUILT = "ssz_lang/workbench/built"
INSTALL = ("ci", "--omit=dev", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund")
PATIENCE = 600  # Seconds.


def build(root, scratch, is_editable, build_data):
    """Gives what went wrong, if anything did."""
    if problem := _bundle(root, scratch):
        return f"The workbench's page is left out: {problem[-2000:]}"
    if is_editable:
        shutil.copytree(scratch / BUILT, Path(root, BUILT), dirs_exist_ok=True)
    else:
        build_data["force_include"][str(scratch / BUILT)] = BUILT
    return None


def _bundle(root, scratch):
    if not (npm := shutil.which("npm")):
        return "Node.js is not installed."
    for name in SOURCES:
        shutil.copytree(Path(root, name), scratch / name, ignore=shutil.ignore_patterns("node_modules"))
    options = {"capture_output": True, "text": True, "errors": "replace", "timeout": PATIENCE}
    for words in (INSTALL, ("run", "build")):
        try:
            done = subprocess.run([npm, *words], cwd=scratch / SOURCES[0], **options)
        except (OSError, subprocess.TimeoutExpired) as problem:
            return str(problem)
        if done.returncode:
            return f"`npm {words[0]}` failed.\n{done.stdout}{done.stderr}"
    return None
