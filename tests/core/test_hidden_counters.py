"""A trial guesses at a hidden counter as the script would deal it, and nothing of the true value gets in."""

import pytest

from ssz_lang import cli
from ssz_lang.cli.terminal.look import TerminalLook
from ssz_lang.core import placing, turns
from ssz_lang.core.decisions import Player
from ssz_lang.core.dice import seeded
from ssz_lang.core.entities import Thing
from ssz_lang.core.trial import Trial
from ssz_lang.hand_play.rulebook import Rulebook
from ssz_lang.play.labels import Labels
from ssz_lang.play.match import Match

ROOM = """
ally scout:
    life 5, move 4, combat 3, reaction 4, intelligence 4
challenge room:
    map 20 x 10:
        marker crate "A" at (4, 2)
        marker crate "B" at (8, 2)
        marker crate "C" at (12, 2)
        marker lamp at (12, 8)
    counter prize DECLARED hidden
    setup:
        spawn scout at (2, 2)
        spawn scout at (2, 6)
        DEALT
    timer at end of turn 4: lose
"""
IDLE = 'note "Nothing."'
A, B, C = (4, 2), (8, 2), (12, 2)
SCOUTS = [(2, 2), (2, 6)]


@pytest.fixture
def room(write):
    def match(declared, dealt, more=""):
        text = ROOM.replace("DECLARED", declared).replace("DEALT", dealt) + f"    {more}\n"
        return Match.named(write(text), ["none"], {}, "random")

    return match


def begun(match, seed):
    g = match.game(seed, players=[Player()])
    turns.lay_out(g)
    turns.begin(g)
    return g


def plain(value):
    if isinstance(value, (list, tuple)):
        return tuple(sorted(map(plain, value)))
    return (round(value.x), round(value.y)) if isinstance(value, Thing) else value


def prize(g):
    return next(counter for counter in g.scenario.rules.counters if counter.name == "prize")


def crates(g):
    return next(markers for landmark, markers in g.landmarks.items() if landmark.name == "crate")


def value(g):
    """For a counter per marker or per model, each one's."""
    counter = prize(g)
    start, holders = g.values[counter.slot], {"marker": crates(g), "model": g.models}.get(counter.per)
    return tuple(plain(one.counts.get(counter.slot, start)) for one in holders) if holders else plain(start)


def guesses(g):
    trial = Trial(g, g.crews[0], [prize(g)])
    return [trial.run(seeded(seed), bool, lambda: value(g)) for seed in range(60)]


@pytest.mark.parametrize(
    ("declared", "dealt", "possible"),
    [
        (": marker", "set prize = random(crate)", {A, B, C}),
        (": marker", "set prize = random(crate except nth(crate, 1))", {B, C}),
        (": marker", "set prize = random([nth(crate, 1), nth(lamp, 1)])", {A, (12, 8)}),
        (": markers", "set prize = crate except random(crate)", {(A, B), (A, C), (B, C)}),
        (": model", "set prize = random(scout)", set(SCOUTS)),
        ("= 0", "set prize = 10 * d4", {10, 20, 30, 40}),
        ("= d4", IDLE, {1, 2, 3, 4}),
        ("= false", "set prize = d6 > 3", {True, False}),
        ('= ""', 'set prize = random(["red", "blue"])', {"red", "blue"}),
        ("= 0 per marker", "set random(crate).prize = 7", {(7, 0, 0), (0, 7, 0), (0, 0, 7)}),
        ("= 0 per model", "for each one in scout: set one.prize = d2", {(1, 1), (1, 2), (2, 1), (2, 2)}),
        (": marker per model", "set nth(scout, 1).prize = random(crate)", {(A, None), (B, None), (C, None)}),
    ],
)
def test_guesses_are_what_the_set_up_can_deal_whatever_it_dealt(room, declared, dealt, possible):
    match = room(declared, dealt)
    games = {value(g): g for g in (begun(match, seed) for seed in range(8))}
    first, *others = (guesses(g) for g in games.values())
    assert others and all(other == first for other in others)
    assert set(first) == possible
    assert all(value(g) == truth for truth, g in games.items())


@pytest.mark.parametrize(
    ("declared", "dealt", "possible"),
    [
        (": marker", "set prize = nth(crate, 2)", {A, B, C}),
        (": marker", 'set prize = pick(crate, "Where?")', {A, B, C}),
        ("= 0 per marker", "set nth(crate, 2).prize = 7", {(7, 0, 0), (0, 7, 0), (0, 0, 7)}),
    ],
)
def test_a_place_that_is_fixed_or_picked_is_not_given_away(room, declared, dealt, possible):
    assert set(guesses(begun(room(declared, dealt), 1))) == possible


@pytest.mark.parametrize(
    ("declared", "dealt", "possible"),
    [
        (": marker", "set prize = random(crate)", {B, C}),
        ("= 0 per marker", "set random(crate).prize = 7", {(7, 0), (0, 7)}),
    ],
)
def test_no_guess_needs_a_marker_that_has_gone(room, declared, dealt, possible):
    g = begun(room(declared, dealt), 1)
    placing.remove_markers(g, crates(g)[:1])
    assert set(guesses(g)) == possible


def test_a_value_that_comes_with_time_is_guessed_from_then_on(room):
    g = begun(room("= 0", IDLE, "timer at end of turn 1: set prize = d2"), 1)
    assert set(guesses(g)) == {0}
    turns.end_turn(g)
    assert set(guesses(g)) == {1, 2}


def test_a_marker_that_a_deed_picked_may_be_any_that_it_names(room):
    g = begun(room(": marker", IDLE, "action stow: set prize = random(crate)"), 1)
    assert set(guesses(g)) == {None}
    g.values[prize(g).slot] = crates(g)[0]
    assert set(guesses(g)) == {A, B, C}


def test_a_player_is_not_shown_it(room):
    match = room('"Prize" = 3', IDLE, 'counter noise "Noise" = 2')
    g = begun(match, 1)
    labels = Labels()
    labels.update(g, g.crews[0])
    look = TerminalLook(g, g.crews[0], labels, Rulebook(match))
    shown = "\n".join([*look.overview(), *look.at("prize")])
    assert "Noise: 2" in shown and "Prize" not in shown


def test_hidden_is_still_free_as_a_name(room):
    more = "counter hidden = 4\n    counter open = hidden\n    counter shut = hidden hidden"
    g = begun(room("= 0", IDLE, more), 1)
    own = {one.name: (one.hidden, g.values[one.slot]) for one in g.scenario.rules.counters}
    assert [own[name] for name in ("hidden", "open", "shut")] == [(False, 4), (False, 4), (True, 4)]


def test_it_is_formatted_like_the_rest_of_its_line(write):
    path = write("counter  prize=0   per marker   HIDDEN\n")
    with pytest.raises(SystemExit):
        cli.main(["fmt", str(path)])
    assert path.read_text("utf-8").casefold() == "counter prize = 0 per marker hidden\n"
