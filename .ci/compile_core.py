"""Compiles the core with mypyc as a wheel is built. Where that fails, the wheel is pure Python.

An editable install is never compiled, since its compiled core would go stale with the first edit.
"""

import os
import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

# Records that attrs makes, exceptions, and the classes that players and observers subclass gain nothing.
LEFT_PURE = {"__init__", "decisions", "definitions", "errors", "limits", "observer", "revisions"}
SETUP = """
import os, sys
from mypyc.build import mypycify
from setuptools import setup

level = os.environ.get("SSZ_OPT_LEVEL", "1")
modules = mypycify(sys.argv[1:], opt_level=level, debug_level="0", group_name="ssz_lang.core.compiled")
for module in modules if os.name != "nt" else ():
    # Fused arithmetic rounds differently, and a seed must give the same game on every install.
    module.extra_compile_args = [*module.extra_compile_args, "-ffp-contract=off", "-Wno-error"]
setup(name="core", packages=[], ext_modules=modules, script_args=["-q", "build_ext", "--inplace", "-j2"])
"""


def build(root, scratch, is_editable, build_data):
    """Gives what went wrong, if anything did."""
    if is_editable or os.environ.get("SSZ_PURE"):
        return None
    core = shutil.copytree(Path(root, "ssz_lang/core"), scratch / "ssz_lang/core")
    (scratch / "ssz_lang/__init__.py").touch()
    sources = [str(p.relative_to(scratch)) for p in sorted(core.rglob("*.py")) if p.stem not in LEFT_PURE]
    command = [sys.executable, "-c", SETUP, *sources]
    done = subprocess.run(command, cwd=scratch, capture_output=True, text=True, errors="replace")
    if done.returncode:
        return f"The core is left as Python:\n{(done.stdout + done.stderr)[-2000:]}"
    for path in core.rglob("*"):
        if path.name.endswith(tuple(EXTENSION_SUFFIXES)):
            build_data["force_include"][str(path)] = path.relative_to(scratch).as_posix()
    build_data.update(pure_python=False, infer_tag=True)
    return None
