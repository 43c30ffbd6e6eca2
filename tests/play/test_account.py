"""What the account of a game tells, and what `look` shows."""

import re

import pytest

from ssz_lang.cli.terminal.look import TerminalLook
from ssz_lang.core import turns
from ssz_lang.core.dice import QueuedDice
from ssz_lang.hand_play.rulebook import Rulebook
from ssz_lang.play.labels import Labels
from ssz_lang.play.match import Match

ROOM = """
ally hand "Hand":
    life 3, move 4, combat 1, reaction 1, intelligence 1
    action bow "Bow": say "{self} bows."
enemy post "Post":
    life 9, move 0, combat 0, reaction 0, intelligence 0, activations 0
challenge room:
    map 10 x 10
    counter tokens "Tokens" = 2
    counter unseen = 7
    counter scars "Scars" = 0 per model
    counter fame "Fame" = 3 per side
    setup:
        spawn hand at (2, 2) as ada
        set ada.scars = 4
        spawn post at (3.5, 2)
    task dig "Dig":
        needs life 9
    action barricade "Barricade the door": add 1 to tokens
    action poke(target in foes) "Poke": damage target by 1
    action wave "Wave": greet
    action listen "Listen":
        if tokens > 5: note "{actor} hears something."
    action surrender "Surrender": lose "It is over."
    to greet: note "{actor} waves."
    action salute "Salute":
        say "{actor} salutes."
    tactics plan:
        if actor is hand:
            ORDER
    timer at end of turn 1: win
"""


def activation_of_hand(write, order):
    """The lines directly under its Activation."""
    match = Match.named(str(write(ROOM.replace("ORDER", order))), [], {}, "plan")
    log = match.play(1, narrate=True).log
    start = next(index for index, entry in enumerate(log) if entry.text.startswith("Hand 1 Activates")) + 1
    end = next((index for index in range(start, len(log)) if log[index].indent < 2), len(log))
    return [entry.text for entry in log[start:end] if entry.indent == 2]


@pytest.mark.parametrize(
    ("order", "told"),
    [
        ("barricade", "Hand 1 takes an action: Barricade the door."),
        ("surrender", "Hand 1 takes an action: Surrender."),
        ("listen", "Hand 1 takes an action: Listen."),
        ("salute", "Hand 1 salutes."),
        ("bow", "Hand 1 bows."),
        ("wave", "Hand 1 waves."),
        ("move to (2, 5)", 'Hand 1 moves 3" to (2, 5).'),
        ("stop", "Hand 1 takes no action."),
    ],
)
def test_an_activation_is_told_in_one_line(write, order, told):
    assert activation_of_hand(write, order) == [told]


def test_an_action_is_told_with_its_target_and_before_its_effects(write):
    first, second = activation_of_hand(write, "poke")
    assert first == "Hand 1 takes an action: Poke (Post 1)." and second.startswith("Post 1")


@pytest.mark.parametrize(
    ("order", "start"), [("do dig", "Dig: Hand 1 makes"), ("attack first(post)", "Hand 1 attacks")]
)
def test_tasks_and_attacks_tell_themselves(write, order, start):
    lines = activation_of_hand(write, order)
    assert lines[0].startswith(start) and not any("an action" in line for line in lines)


BARRICADE = """
challenge door:
    map 10 x 10:
        start at (0, 0) size 4 x 10
    counter tokens = 0
    action barricade "Barricade the door":
        costs 1 action
        add 1 to tokens
    win when tokens >= 1
"""


def test_the_bot_takes_an_action_that_wins_through_a_counter_and_it_is_told(write):
    g = Match.named(str(write(BARRICADE)), [], {}, "greedy").play(1, narrate=True)
    assert (g.outcome, g.turn) == ("win", 1)
    assert sum("takes an action: Barricade the door." in entry.text for entry in g.log) == 1


ROLLER = """
ruleset {ruleset}
ally roller: {stats}
challenge trial:
    map 9 x 9
    setup: spawn roller at (4, 4)
    timer at start of turn 1:
        {before}
        save {stat} {need} for roller
"""
FIGURE = "vitality 9, move 6, fight 0, shoot 0, armour 9, will 3"


@pytest.mark.parametrize(
    ("ruleset", "stats", "before", "test", "face", "told"),
    [
        ("lowth", FIGURE, "take poisoned from roller", "will 14", 4, "failed by 7"),
        ("lowth", FIGURE, "take poisoned from roller", "will 14", 10, "failed by 1"),
        ("dark_space", "hp 9, mind 2", "give headlamp to roller", "mind 12", 5, "failed by 5"),
        ("dark_space", "hp 9, mind 2", "take headlamp from roller", "mind 12", 5, "failed by 7"),
        ("dark_space", "hp 9, mind 20", "give headlamp to roller", "mind 12", 1, "failed"),
    ],
)
def test_a_failed_d20_is_told_by_its_margin_and_still_costs_1(
    write, ruleset, stats, before, test, face, told
):
    stat, need = test.split()
    script = write(ROLLER.format(ruleset=ruleset, stats=stats, before=before, stat=stat, need=need))
    g = Match.named(str(script), [], {"starting_luck": 0} if ruleset == "dark_space" else {}, "greedy").game(
        1, narrate=True
    )
    g.dice = QueuedDice()
    g.dice.add([face], None)
    turns.lay_out(g)
    turns.begin(g)
    assert [entry.text.rsplit(": ", 1)[1] for entry in g.log if " Save " in entry.text] == [f"{told}."]
    assert g.crew[-1].health == 8


def looks(match):
    """At the game and at the last of the crew, as the game begins."""
    g = match.game(1, narrate=True)
    turns.lay_out(g)
    turns.begin(g)
    letters = Labels()
    letters.update(g, g.crews[0])
    look = TerminalLook(g, g.crews[0], letters, Rulebook(match))
    return "\n".join(look.overview()), "\n".join(look.at(g.crew[-1].title.casefold()))


def test_look_shows_the_counters_that_have_titles(write):
    game, model = looks(Match.named(str(write(ROOM.replace("ORDER", "stop"))), [], {}, "greedy"))
    assert "Counters:\n  Tokens: 2\n  Fame: 3" in game and "Scars: 4, Fame: 3, Tokens: 2" in model
    assert "Unseen" not in game + model


def test_look_shows_the_survivor_without_the_stats_of_its_enemies():
    _, model = looks(Match.named("helios_v", [], {}, "greedy"))
    assert re.search(r"\n  HP (\d+)/\1, Mind 1, Body 2\n", model)
    assert all(words in model for words in ("Luck: 6", "XP: 0", "Level: 1", "Credits: "))
