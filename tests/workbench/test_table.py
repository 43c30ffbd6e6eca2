"""A game by pointing is the game that its log replays, whatever was looked at, tried or taken back."""

import json
from pathlib import Path
from random import Random

import pytest

from ssz_lang.content import locating
from ssz_lang.play import order_odds
from ssz_lang.play.log import replaying
from ssz_lang.workbench.methods.playing import Table

ROOM = """\
challenge yard "The Yard":
    ally hand "Hand":
        life 9, move 4, combat 3, reaction 3, intelligence 3
        weapon "Fists" [close] +0
        on self rolled: reroll up to 1 dice
        action flare(at spot: thing, power: number) "Flare": say "Flare {power} at {spot}."
    enemy rat "Rat":
        life 9, move 0, combat 1, reaction 1, intelligence 1
    map 30 x 22:
        zone fumes "Fumes" at (7, 0) size 3 x 4
        marker lever at (3, 9)
        terrain at (8, 8) size 1 x 6 height 1
        wall from (0, 16) to (14, 16)
    setup:
        spawn hand at (5, 2)
        spawn hand at (3, 10)
        spawn rat at (12, 10)
        spawn rat at (3, 20)
    obstacle smoke "Smoke":
        on crew moves if actor in fumes: save life 2
    task pull "Pull the lever" at lever:
        needs reaction 30
    win when pull.done
    timer at end of turn 3: lose "Too late."
"""


class Game:
    def __init__(self, call, path, room, **how):
        self.call = call
        self.view = call(
            "playing.start", path=path, room=room, **{"crews": [], "bot_seats": [], "seed": 5} | how
        )
        self.path = self.view["path"]

    def ask(self, method, **params):
        return self.call(f"playing.{method}", path=self.path, **params)

    def answer(self, *answers):
        self.view = self.ask("answer", step=self.view["step"], answers=answers)

    def undo(self):
        self.view = self.ask("undo", step=self.view["step"])

    def option(self, model):
        return {
            "option": next(one["option"] for one in self.view["prompt"]["options"] if one["model"] == model)
        }

    def offer(self, words):
        return next(one for one in self.view["prompt"]["offers"] if one["words"].startswith(words))

    def at(self, model):
        return next(one["at"][:2] for one in self.view["models"] if one["id"] == model)

    def replayed(self):
        """The account that the command line gives of its log."""
        return [entry.text for entry in replaying.replay(Path(self.path)).game.log]


@pytest.fixture
def yard(call):
    Path("yard.ssz").write_text(ROOM)
    return Game(call, "yard.ssz", "yard", crews=["none"])


def at_random(game, random):
    prompt = game.view["prompt"]
    placed = [one for one in game.view["models"] if one["at"]]
    if placed and random.random() < 0.2:
        game.ask("inspect", model=random.choice(placed)["id"])
    if (luck := random.random()) < 0.1:
        return game.undo()
    if luck < 0.2:
        return game.answer(game.ask("hint")["answer"])
    if luck < 0.3:
        return game.answer({"bot": "choice"})
    if prompt["sort"] != "orders":
        options = [
            one["option"] for one in (*prompt["options"], *prompt["dice"]) if one["option"] is not None
        ]
        return game.answer({"option": random.choice(options)})
    game.ask("odds")
    if prompt["can_move"] and luck < 0.6:
        to = [figure + random.uniform(-6, 6) for figure in game.at(prompt["model"])]
        game.ask("preview", model=prompt["model"], to=to)
        return game.answer({"move": to})
    return game.answer(
        random.choice([{"end": True}, *({"offer": one["offer"]} for one in prompt["offers"][:4])])
    )


@pytest.mark.slow
@pytest.mark.one_in(7)
@pytest.mark.parametrize("room", [row[0] for row in locating.shipped_scenarios() if row[2] != "sealed"])
def test_any_play_leaves_a_log_that_replays(call, room, brief_study):
    game, random = Game(call, call("starting.from_book", room=room), room), Random(room)
    for _ in range(40):
        if game.view["prompt"]:
            at_random(game, random)
            assert game.view["problem"] is None
    assert [entry.text for entry in Table.current.session.game.log] == game.replayed()
    resumed = game.ask("resume", script=None)
    assert (resumed["models"], resumed["step"]) == (game.view["models"], game.view["step"])


def test_a_model_shows_its_range_and_whom_it_sees(yard):
    seen = yard.ask("inspect", model="hand 2")
    assert seen["sight"] == {"hand 1": "clear", "rat 1": "cover", "rat 2": "hidden"}
    far = max(((x - 3) ** 2 + (y - 10) ** 2) ** 0.5 for x, y in seen["range"]["cells"])
    assert (seen["range"]["stride"], far) == ("4", pytest.approx(4))
    assert ["Life", "9/9"] in seen["figures"]


def test_a_move_shows_its_cost_and_its_save_first(yard):
    clear, smoky, far = (yard.ask("preview", model="hand 1", to=to) for to in ([2, 2], [8, 2], [5, 14]))
    assert (clear["cost"], clear["hazards"]) == ("3.0\u2033", [])
    assert smoky["hazards"] == ["Smoke: Hand 1 makes Life Save 2"]
    assert far["path"][-1] == pytest.approx([5, 6])
    assert yard.view["step"] == len(Table.current.session.recorder.steps)


def test_one_undo_takes_back_an_activation_with_its_first_move(yard):
    before = yard.view
    yard.answer(yard.option("hand 1"), {"move": [2, 2], "ends_at": [2, 2]})
    assert yard.at("hand 1") == [2, 2]
    yard.undo()
    assert [yard.view[key] for key in ("models", "prompt", "account")] == [
        before[key] for key in ("models", "prompt", "account")
    ]


def test_odds_are_the_terminals_and_a_die_is_picked_for_its_reroll(yard):
    yard.answer(yard.option("hand 2"))
    index = yard.offer("Pull the lever")["offer"]
    while not (odds := yard.ask("odds"))["done"]:
        pass
    _, who, offers = Table.current.session.person.wanted
    assert (
        odds["odds"][str(index)]
        == order_odds.told(Table.current.session.game, who, *offers[index][3:5])
        != ""
    )
    yard.answer({"offer": index})
    dice = yard.view["prompt"]["dice"]
    miss = next(one for one in dice if not one["hit"])
    assert len(dice) == 3 and miss["face"] % 2
    yard.answer({"option": miss["option"]})
    (rolled,) = (event for event in yard.view["events"] if event["dice"])
    assert f"{miss['face']}>" in rolled["text"]
    assert yard.view["tasks"][0]["progress"] == sum(one["hit"] for one in rolled["dice"])


def test_an_action_that_takes_a_point_asks_for_each_value(yard):
    yard.answer(yard.option("hand 1"))
    order = yard.offer("Flare")["order"]
    kinds = [yard.ask("next_value", order=order, given=given) for given in ([], [[6, 7]], [[6, 7], 3])]
    assert [one and one["type"] for one in kinds] == ["thing", "number", None]
    yard.answer({"order": order, "with": [[6, 7], 3]})
    assert "Flare 3 at (6, 7)." in yard.replayed()


def test_the_goal_the_timer_and_the_hazard_stay_in_view(yard):
    assert "Pull the lever" in " ".join(yard.view["goals"])
    assert [one["when"] for one in yard.view["timers"]] == ["Turn 3"]
    assert "Life Save 2" in " ".join(yard.view["hazards"][0]["rules"])
    yard.answer({"bot": "turn"})
    assert yard.view["turn"] == 2
    yard.answer({"bot": "game"})
    assert yard.view["prompt"] is None and yard.view["verdict"]


def test_a_hazard_that_has_woken_is_not_said_to_be_waiting(call):
    dormant = ROOM.replace('"Smoke":', '"Smoke" dormant:') + "    timer at start of turn 2: start smoke\n"
    Path("yard.ssz").write_text(dormant, "utf-8")
    game = Game(call, "yard.ssz", "yard", crews=["none"])
    assert game.view["hazards"] == []
    game.answer({"bot": "turn"})
    told = " ".join(game.view["hazards"][0]["rules"])
    assert "Life Save 2" in told and "not in force" not in told


def test_after_an_edit_the_choices_are_made_again_while_they_fit(yard):
    yard.answer(yard.option("hand 1"), {"move": [2, 2], "ends_at": [2, 2]})
    yard.answer({"move": [2, 5]})
    saved = Path(yard.path).read_text()

    def edited(old, new):
        Path("yard.ssz").write_text(ROOM.replace(old, new))
        yard.view = yard.ask("resume", script=None)
        return yard.view["notice"].rpartition("and ")[2], yard.at("hand 1")

    assert edited("life 9", "life 8") == ("all fit.", [2, 5])
    assert edited("hand at (5, 2)", "hand at (4, 4)") == ("all fit.", [2, 5])
    assert edited(
        "        wall from", "        terrain at (1, 4) size 2 x 9 height 9\n        wall from"
    ) == (
        "the first 1 of your 2 still fit.",
        [2, 2],
    )
    assert Path(yard.path).read_text() == saved, "nothing is dropped until play goes on"
    yard.answer({"end": True})
    assert replaying.replay(Path(yard.path)).changed == []


def test_a_game_that_went_on_elsewhere_is_not_overwritten(yard):
    stale, mine = yard.view, Table.current
    Table.current = None
    yard.answer(yard.option("hand 1"))
    saved, Table.current, yard.view = Path(yard.path).read_text(), mine, stale
    yard.answer(yard.option("hand 2"))
    assert "somewhere else" in yard.view["notice"] and Path(yard.path).read_text() == saved


SECRET = """\
skirmish cache:
    players 2
    counter hoard: secret
    map 30 x 22:
        marker crate "Red crate" at (5, 5)
        marker crate "Blue crate" at (9, 5)
    setup: set hoard = secretly(crate, "Where is it?", player(2))
    on turn starts:
        choose "Ready?" for player(1):
            "Yes": say "Go."
            "No": say "Wait."
    timer at end of turn 1: finish
"""


def test_a_secret_is_asked_in_private_and_never_shown(call):
    Path("cache.ssz").write_text(SECRET)
    game = Game(call, "cache.ssz", "cache", crews=["none", "none"])
    assert (game.view["prompt"]["side"], game.view["prompt"]["is_private"]) == ("Player 2", True)
    views = []
    for option in (0, 1):
        game.answer({"option": option})
        views.append(json.dumps(game.view))
        game.undo()
    assert views[0] == views[1] and '"side": "Player 1", "is_private": false' in views[0]
