"""Hatch takes one custom hook, so this one runs each step that adds to a wheel."""

from pathlib import Path
from runpy import run_path
from tempfile import TemporaryDirectory

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

STEPS = ("build_page", "compile_core")


class Steps(BuildHookInterface):
    def initialize(self, version, build_data):
        self.scratch = TemporaryDirectory()
        for name in STEPS:
            build = run_path(str(Path(self.root, ".ci", f"{name}.py")))["build"]
            if problem := build(self.root, Path(self.scratch.name, name), version == "editable", build_data):
                self.app.display_warning(problem)

    def finalize(self, version, build_data, artifact_path):
        self.scratch.cleanup()
