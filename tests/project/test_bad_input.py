"""Files as editors really save them, files that ask too much, and files mangled at random."""

import faulthandler
import random
import re
import time
import unicodedata

import pytest
import test_growth
from support.paths import FORMATS, ROOT

import ssz_lang
from ssz_lang.cli import main
from ssz_lang.core import limits
from ssz_lang.diagnostics import ContentError, UsageError

PATIENCE = 10  # Seconds of processor time: far more than a refusal takes, far less than a runaway would.
PAWN = "ally pawn:\n    life 3, move 4, combat 1, reaction 1, intelligence 1\n"


@pytest.fixture(autouse=True)
def watchdog():
    """A hang ends the run with a traceback, instead of stalling it."""
    faulthandler.dump_traceback_later(120, exit=True, file=2)
    yield
    faulthandler.cancel_dump_traceback_later()


# Files as they are saved

CLEAN = '''\
challenge galley "Café":
    intro """
        The urn is still warm.
        Nobody is here.
    """
    param heat = 2 in 1-3
    map 30 x 22:
        start at (0, 4) size 7 x 14
        marker théière at (9, 11) radius 1
    ally cook "Cook":
        life 6, move 4, combat 1, reaction 3, intelligence 1
    setup:
        spawn cook at (6, 11)
    on crew activates if actor within 3 of théière:
        roll d12:
            1-6: say "Steam, {actor}!"
            7+: save reaction heat (6+)
    timer at end of turn 3:
        win "Tea."
# The end.
'''


def outside_quotes(change):
    return lambda text: "".join(
        part if part.startswith('"') else change(part) for part in re.split(r'("""[^"]*"""|"[^"]*")', text)
    )


def indented(unit):
    return lambda text: re.sub(r"(?m)^(    )+", lambda found: unit * (len(found[0]) // 4), text)


SAME = {
    "bom": lambda text: f"\ufeff{text}",
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "tabs": indented("\t"),
    "one space": indented(" "),
    "three spaces": indented("   "),
    "eight spaces": indented(" " * 8),
    "no-break indents": indented("\u00a0 \u00a0 "),
    "no-break spaces": outside_quotes(lambda text: text.replace(" ", "\u00a0")),
    "capitals": outside_quotes(str.upper),
    "title case": outside_quotes(str.title),
    "loose accents": lambda text: unicodedata.normalize("NFD", text),
    "curly quotes": lambda text: re.sub(r'(?<!")"([^"\n]+)"', "\u201c\\1\u201d", text),
    "curly long quotes": lambda text: text.replace('"""', "\u201c" * 3, 1).replace('"""', "\u201d" * 3),
    "inch marks": lambda text: re.sub(r"(within 3|radius 1|size 7|x 14)", r'\1"', text),
    "curly inch marks": lambda text: re.sub(r"(within 3|radius 1)", "\\1\u201d", text),
    "en dashes": lambda text: text.replace("-", "\u2013"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "blank lines": outside_quotes(lambda text: text.replace("\n", "\n  \n")),
    "no final newline": lambda text: text.rstrip("\n"),
    "no final newline after a rule": lambda text: text.removesuffix("\n# The end.\n"),
}
REFUSED = {
    "utf-16": (CLEAN.encode("utf-16"), "not UTF-8"),
    "utf-16 unmarked": (CLEAN.replace("é", "e").replace("è", "e").encode("utf-16-le"), "not UTF-8"),
    "windows-1252": (CLEAN.encode("cp1252"), "not UTF-8"),
    "tab among spaces": (CLEAN.replace("    setup", "\tsetup").encode(), "tabs and spaces"),
    "zero-width space": (CLEAN.replace("spawn ", "spawn \u200b").encode(), "zero width space"),
    "single quotes": (CLEAN.replace('"Tea."', "\u2018Tea.\u2019").encode(), "single quotation mark"),
}


def played(path, text):
    path.write_bytes(text.encode())
    assert ssz_lang.check(path) == []
    result = ssz_lang.run(path, seed=1, crews=["none"], bot="random")
    return result.title, result.outcome, result.turns, [line.text.casefold() for line in result.account]


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return played(tmp_path_factory.mktemp("clean") / "galley.ssz", CLEAN)


@pytest.mark.parametrize("variant", SAME)
@pytest.mark.one_in(2)
def test_a_variant_plays_the_same_game(tmp_path, clean, variant):
    text, path = SAME[variant](CLEAN), tmp_path / "galley.ssz"
    assert text != CLEAN
    assert clean[:3] == ("Café", "win", 3)
    assert played(path, text) == clean


@pytest.mark.parametrize("variant", REFUSED)
def test_an_unreadable_variant_gets_one_message_that_names_the_cause(tmp_path, variant):
    content, cause = REFUSED[variant]
    (tmp_path / "galley.ssz").write_bytes(content)
    [found] = ssz_lang.check(tmp_path / "galley.ssz")
    assert cause in found.message


# Limits


def lines(template, count):
    return "".join(f"{template}\n".format(n=n, next=n + 1) for n in range(count))


def trial(body):
    return 'test "t":\n' + "".join(f"    {line}\n" for line in body.splitlines())


def nested(header, depth):
    return "".join(f"{' ' * level}{header}\n" for level in range(depth)) + " " * depth + 'note "Deep."'


def room(body, features=""):
    start = "challenge room:\n    map 30 x 22:\n        start at (0, 0) size 4 x 4\n"
    return f"{start}{features}{body}\n    win when turn < 0\n"


# Each case: the script, and words that its one message must hold. A case's name starts with its limit.
TOO_MUCH = {
    "FILE_BYTES": ("#" * (limits.FILE_BYTES + 1), "larger than 500,000 bytes"),
    "LINE_TOKENS": (trial("let n = 1" + " + 1" * 20_000), "more than 2,000 words"),
    "BLOCK_DEPTH": (trial(nested("if true:", 300)), "nested more than 12 deep"),
    "EXPRESSION_DEPTH brackets": (trial(f"let n = {'(' * 900}1{')' * 900}"), "more than 40 parts"),
    "EXPRESSION_DEPTH sum": (trial("let n = 1" + " + 1" * 900), "more than 40 parts"),
    "EXPRESSION_DEPTH nots": (trial(f"expect {'not ' * 1800}true"), "more than 40 parts"),
    "EXPRESSION_DEPTH lists": (trial(f"let n = {'[' * 900}1{']' * 900}"), "more than 40 parts"),
    "BRANCHES if": (
        trial("if turn == 0: finish\n" + lines("elif turn == {n}: finish", 1200)),
        "100 branches",
    ),
    "BRANCHES table": (trial("roll d1000:\n" + lines("  {next}: finish", 1000)), "100 branches"),
    "BRANCHES menu": (trial("choose:\n" + lines('  "Door {n}": finish', 1000)), "100 branches"),
    "CALL_DEPTH": (lines("to p{n}: p{next}", 40) + "to p40: finish\n", "more than 30 deep"),
    "NUMBER written": (trial(f"let n = {'9' * 5000}"), "at most 1,000,000"),
    "NUMBER squared": ("counter n = 2\n" + trial("repeat 40 times: set n = n * n"), "limit of 1,000,000"),
    "NUMBER squared by let": (
        trial("let n0 = turn + 1\n" + lines("let n{next} = n{n} * n{n}", 40)),
        "limit of 1,000,000",
    ),
    "CORNERS": (
        f"challenge c:\n    map 60 x 9:\n        wall from {' to '.join(f'({n}, 3)' for n in range(60))}\n",
        "at most 50 points",
    ),
    "MAP_PARTS": (
        "challenge c:\n    map 90 x 90:\n" + lines("        wall from (1, {n}) to (70, 7{n})", 9),
        "at most 500 boxes",
    ),
    "THIRD_SIDES": (lines("side gang{n}", 60), "at most 50 sides"),
    "DICE written": (trial("let n = 201d6"), "1 to 200 dice"),
    "DICE from a stat": (
        PAWN.replace("life 3", "life 999999") + trial("spawn pawn at (3, 3)\nsave life 1 for crew"),
        "limit of 200",
    ),
    "DIE_SIDES": (trial("let n = d1001"), "1,000 sides"),
    "BOARD_INCHES": (room("").replace("30 x", "201 x"), "1 to 200 inches"),
    "MAP_FEATURES": (room("", lines("        marker m{n} at (9, 9)", 200)), "at most 200 features"),
    "CARDS": ('deck d:\n    card "x", 501 copies\n', "at most 500 cards"),
    "CAMPAIGN_GAMES": ("campaign long:\n    games 201\n    rooms the_lab\n", "1 to 200 games"),
    "MODELS": (
        PAWN
        + trial(
            lines("for each x in [1, 3, 5, 7, 9, 11, 13, 15, 17, 19, 21]: spawn pawn at (x, {next})", 20)
        ),
        "at most 200 models",
    ),
    "PLAYERS": (room("    players 1-9").replace("challenge", "skirmish"), "1 to 8 players"),
    "EFFECTS_PER_MODEL": (
        PAWN + lines("gear g{n}", 101) + trial("spawn pawn at (3, 3) as p\n" + lines("give g{n} to p", 101)),
        "at most 100 traits",
    ),
    "STEPS_PER_TURN loops": (trial(nested("repeat 1000000 times:", 10)), "50,000 steps a turn"),
    "STEPS_PER_TURN calls": (
        lines("to p{n}:\n    p{next}\n    p{next}\n    p{next}", 25) + 'to p25: note "Hm."\n' + trial("p0"),
        "50,000 steps a turn",
    ),
    "STEPS_PER_GAME": (
        "counter n = 0\non turn ends:\n    repeat 40000 times: set n = 1\n" + trial("end turn\n" * 20),
        "300,000 a game",
    ),
    "TRIGGER_DEPTH": (
        'event rings "A bell."\nevent turn echoes\non turn echoes: announce turn echoes\n'
        + trial("announce turn echoes"),
        "setting each other off",
    ),
}


@pytest.mark.parametrize("case", TOO_MUCH)
def test_too_much_is_refused_quickly_and_in_place(write, case):
    text, words = TOO_MUCH[case]
    path, start = write(text), time.process_time()
    failures = ssz_lang.run_tests(path).failures
    assert time.process_time() - start < PATIENCE
    assert len({(one.line, one.message) for one in failures}) == 1
    found = failures[0].diagnostic
    assert words in f"{found.message} {found.hint}"
    assert found.file == str(path)
    assert found.source_line or case == "FILE_BYTES"


def test_the_limit_on_messages(write):
    for line in ("counter {n} = 0", "on turn ends: set unheard_of_{n} = 1"):
        found = ssz_lang.check(write(lines(line, 100)))
        assert len(found) == limits.MESSAGES + 1
        assert "only the first 25" in found[-1].message


def test_the_limit_on_turns(write):
    path = write(PAWN + room("    setup: spawn pawn at (2, 2)"))
    result = ssz_lang.run(path, seed=1, crews=["none"], bot="random", params={"turn_limit": limits.TURNS})
    assert (result.outcome, result.turns) == ("stalemate", limits.TURNS)
    with pytest.raises(UsageError):
        ssz_lang.run(path, crews=["none"], params={"turn_limit": limits.TURNS + 1})


def test_the_limit_on_activations(write):
    path = write(
        f"{PAWN}    activations 1000000\n    tactics: stop\n" + room("    setup: spawn pawn at (2, 2)")
    )
    with pytest.raises(ContentError, match="at most 2,000 Activations"):
        ssz_lang.run(path, seed=1, crews=["none"], bot="random")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("name: " + "x" * limits.CREW_FILE_CHARACTERS, "at most 20,000 characters"),
        ("name: Mob\nmembers:\n" + "  - {}\n" * (limits.CREW_ENTRIES + 1), "50 entries"),
    ],
    ids=["characters", "entries"],
)
def test_the_limits_on_crew_files(write, text, words):
    assert any(words in one.message for one in ssz_lang.check(write(text, "crew.yaml")))


@pytest.mark.parametrize("is_pack", [True, False], ids=["pack", "use"])
@pytest.mark.parametrize(
    ("count", "size"), [(limits.PACK_FILES + 1, 0), (7, limits.PACK_BYTES // 7 + 1)], ids=["files", "bytes"]
)
def test_the_limits_on_packs(tmp_path, is_pack, count, size):
    for n in range(count):
        (tmp_path / f"{n}.ssz").write_text(f'use "{n + 1}"\n' * (n + 1 < count) + "#" * size, "utf-8")
    if is_pack:
        (tmp_path / "pack.yaml").write_bytes((FORMATS / "pack_1/pack.yaml").read_bytes())
    [found] = ssz_lang.check(tmp_path if is_pack else tmp_path / "0.ssz")
    assert found.code == "limit"
    assert re.search("2,000 files,? and 3,000,000 bytes", found.message)


def test_every_limit_is_tried():
    apart = {"MESSAGES", "TURNS", "ACTIVATIONS_PER_TURN", "CREW_FILE_CHARACTERS", "CREW_ENTRIES"}
    apart |= {"PACK_FILES", "PACK_BYTES"} | {limit for limit, _ in test_growth.LIMITS.values()}
    apart |= {"ARCHIVE_BYTES", "UNZIPPED_BYTES", "LINK_CHARACTERS"}  # In test_archives and test_service.
    assert {case.split()[0] for case in TOO_MUCH} | apart == set(filter(str.isupper, vars(limits)))


# Text stays text

PYTHON_NAMES = [
    "None",
    "class",
    "lambda",
    "import",
    "def",
    "return",
    "exec",
    "eval",
    "__import__",
    "__class__",
]
PYTHON_NAMES += ["__builtins__", "g", "len", "print", "ORIGINS", "v1", "_", "\u210c"]


@pytest.mark.parametrize(
    "template",
    [
        "counter {0} = 1\n" + trial("add 1 to {0}\nexpect {0} == 2"),
        "to {0}(n) gives number: result n + 1\n" + trial("expect {0}(1) == 2"),
        trial("let {0} = 2\nexpect {0} == 2"),
        "counter {0} = 2 per model\n" + trial("spawn pawn at (3, 3) as p\nexpect p.{0} == 2"),
    ],
    ids=["counter", "procedure", "local", "property"],
)
def test_pythons_words_are_ordinary_names(write, template):
    report = ssz_lang.run_tests(write(PAWN + "".join(template.format(name) for name in PYTHON_NAMES)))
    assert (report.passed, report.failures) == (len(PYTHON_NAMES), ())


@pytest.mark.parametrize("value", ["actor.__class__", "__builtins__", "len(crew)", "g", "actor.effects"])
def test_pythons_own_names_are_out_of_reach(write, value):
    found = ssz_lang.check(write(f'on crew activates:\n    let n = {value}\n    say "{{{value}}}"'))
    assert [(one.line, one.code) for one in found] == [(2, "unknown-name"), (3, "placeholder")]


def printed(capsys, *arguments):
    with pytest.raises(SystemExit):
        main([str(argument) for argument in arguments])
    return "".join(capsys.readouterr())


def saying(write, title, words):
    body = f'    setup:\n        spawn pawn at (2, 2)\n        say "{words}"\n        win'
    return write(PAWN + room(body).replace("room:", f'room "{title}":'))


@pytest.mark.parametrize(
    "text",
    ["'''", '" + str(1) + "', "%s %(n)d", "back\\slash\\", "[bold]x[/bold] [/oops]", "<b>&amp;", "# 1"],
)
def test_text_comes_out_as_it_went_in(write, capsys, text):
    written = text.replace("\\", "\\\\").replace('"', '\\"')
    path = saying(write, written, written)
    result = ssz_lang.run(path, seed=1, crews=["none"])
    assert result.title == text
    assert text in [line.text for line in result.account]
    assert printed(capsys, "run", path, "--crew", "none").count(text) >= 2


def test_braces_are_filled_in_what_is_said_but_not_in_a_title(write):
    result = ssz_lang.run(saying(write, "{0} {players} {", "{0} {players} {"), seed=1, crews=["none"])
    assert result.title == "{0} {players} {"
    assert "{0} 1 {" in [line.text for line in result.account]


@pytest.mark.parametrize(
    "command", [["run", "--crew", "none"], ["show"], ["check"], ["test"]], ids=lambda c: c[0]
)
def test_control_codes_never_reach_the_terminal(write, capsys, command):
    text = "Red\x1b[31m\x07\x08\x9b\u202e"
    path = saying(write, text, text)
    extra = {"check": f'oops "{text}"\n', "test": f'test "{text}":\n    say "{text}"\n    expect false\n'}
    path.write_text(path.read_text("utf-8") + extra.get(command[0], ""), "utf-8")
    output = printed(capsys, *command, path)
    assert "Red" in output
    assert not re.search("Red\x1b|[\x07\x08\x9b\u202e]", output)


# Mangled scripts

SCRIPTS = sorted([*(ROOT / "challenges").rglob("*.ssz"), *(ROOT / "examples").rglob("*.ssz")])
ODD = ["0", "-1", "0.5", "1000000", "nothing", "true", "d12", "1-3", "[]", '""', "(0, 0)", "crew", "actor"]
ODD += ["self", "here", "first(enemies)", ":", ",", ".", "(", ")", '"', '"""', "{", "\t", "\n", ""]


def mangled(seed):
    """Mostly swaps that keep the syntax whole, so that the checker and the game are reached."""
    chance = random.Random(seed)
    rows = chance.choice(SCRIPTS).read_text("utf-8").split("\n")
    rules = [index for index, row in enumerate(rows) if row.strip() and not row.lstrip().startswith("#")]
    for _ in range(chance.choice([1, 1, 2, 3])):
        index, other = chance.choice(rules), rows[chance.choice(rules)]
        row, how = rows[index], chance.randrange(6)
        pattern = r"\d+" if how == 2 else r"\w+|\S" if how == 3 else r"\w+"
        if how < 2:
            rows[index] = how * (row[: len(row) - len(row.lstrip())] + other.lstrip())
        elif words := list(re.finditer(pattern, row)):
            word = chance.choice(words)
            choices = ODD[:4] if how == 2 else ODD if how < 5 else re.findall(r"\w+", other) or ODD
            rows[index] = row[: word.start()] + chance.choice(choices) + row[word.end() :]
    return "\n".join(rows)


def exercise(path, seed):
    """How far the script got. Any other exception is a fault in ssz-lang."""
    found = ssz_lang.check(path)
    for one in found:
        assert min(one.line, one.column) >= 1
        assert f"{one.file}:{one.line}:{one.column}" in str(one)
    if any(one.severity == "error" for one in found):
        return "refused"
    ssz_lang.run_tests(path)
    try:
        ssz_lang.run(path, seed=seed, bot=("greedy", "random")[seed % 2], params={"turn_limit": 2})
    except (ContentError, UsageError):
        return "stopped"
    return "played"


@pytest.mark.slow
def test_no_mangled_script_gives_a_traceback_or_hangs(tmp_path, thorough):
    ends = set()
    for seed in range(48 if thorough else 12):
        path, start = tmp_path / f"mangled_{seed}.ssz", time.process_time()
        path.write_text(mangled(seed), "utf-8")
        ends.add(exercise(path, seed))
        assert time.process_time() - start < 3 * PATIENCE, path  # The bot may search in vain for a win.
    assert {"refused", "played"} <= ends
