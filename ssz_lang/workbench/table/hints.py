"""What the bot would do in a person's place. Asking changes nothing."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from ssz_lang.core.board.routes import Route
from ssz_lang.core.decisions import Player
from ssz_lang.core.definitions import Action
from ssz_lang.core.describe import describe
from ssz_lang.core.dice import seeded
from ssz_lang.core.entities import Model
from ssz_lang.core.game import Game
from ssz_lang.core.trial import Trial
from ssz_lang.hand_play.questions import option_words
from ssz_lang.play import order_menu
from ssz_lang.play.log import ids, orders
from ssz_lang.workbench.service import Json
from ssz_lang.workbench.table import moves
from ssz_lang.workbench.table.person import Orders, Person, Question, Titles, advice


class _Heard(Exception):
    """Stops the bot before its first order takes effect."""


class _Listener(Player):
    order: tuple[Action, tuple[Any, ...]] | None = None

    def ordered(self, g: Game, who: Model, action: Action, values: tuple[Any, ...]) -> None:
        self.order = action, values
        raise _Heard


def hint(g: Game, person: Person, wanted: Question | Orders) -> Json:
    """`answer` does just what it says."""
    bot = person.new_bot(wanted.side)
    if isinstance(wanted, Question):
        decision = wanted.stakes.decision
        index = advice(bot, g, decision, wanted.zone)
        words = option_words(wanted.stakes, Titles(), decision.options[index])
        return {"words": f"The bot would choose: {words}.", "answer": {"option": index}, "move": None}
    who, listener = wanted.who, _Listener()

    def listen() -> None:
        g.log = []
        with suppress(_Heard):
            bot.command(g, who)

    Trial(g).run(seeded(0), listen, bool, [listener] * len(g.crews))
    if listener.order is None:
        return {"words": "The bot would end this Activation.", "answer": {"end": True}, "move": None}
    action, values = listener.order
    if values and isinstance(route := values[0], Route):
        words = f"The bot would move to {describe(route)}."
        return {"words": words, "answer": {"move": [route.x, route.y]}, "move": moves.preview(g, who, route)}
    program = person.recorder.match.program
    name = next(name for name, one in ids.actions_of(g, who).items() if one is action)
    answer = {"order": name, "with": orders.written(program, g, who, action, values)}
    words = order_menu.in_words(Titles(), action, values)
    return {"words": f"The bot would choose: {words}.", "answer": answer, "move": None}
