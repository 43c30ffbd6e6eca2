"""Where the tests find the repository's files. Under `.ci/run`, ROOT is a copy that holds the wheel."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
RULES = (ROOT / "rules").resolve()  # In that copy it is a link, which content may not follow.
TESTS = ROOT / "tests"
EXAMPLES = ROOT / "examples"
FORMATS = TESTS / "support" / "formats"  # A file of each stored format, as its first version wrote it.
TOY_GAMES = TESTS / "support" / "toy_games"


def package_files(package, pattern="*"):
    """Less the page's sources, among which npm puts others' code, and what is built from them."""
    found = (path for path in package.rglob(pattern) if path.is_file())
    return sorted(
        path for path in found if not {"__pycache__", "web", "built"} & {*path.relative_to(package).parts}
    )
