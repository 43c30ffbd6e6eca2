"""A decision as it is put to a person: its words, and the options that are worth listing."""

from __future__ import annotations

from ssz_lang.core import decisions
from ssz_lang.core.decisions import Decision
from ssz_lang.core.describe import position
from ssz_lang.core.dice import Die
from ssz_lang.core.entities import Marker, Thing
from ssz_lang.core.game import Game
from ssz_lang.hand_play.stakes import Stakes
from ssz_lang.hand_play.standing import counters
from ssz_lang.play.absent import is_absent
from ssz_lang.play.labels import Labels
from ssz_lang.render.plain_sheet import aside


def question_words(decision: Decision) -> str:
    words = decision.prompt or "Choose."
    return f"Use {words}?" if decision.topic == decisions.MAY and decision.about else words


def option_words(stakes: Stakes, letters: Labels, option: object) -> str:
    match option:
        case bool():
            return "Yes" if option else "No"
        case None:
            return "None"
        case Die():
            counts = stakes.pool and stakes.pool.scale.worth(option.face)[0]
            return f"the {option.face}{', a success' if counts else ''}"
        case Marker() if option.placed:
            return f"{option.title} {position(option)}"
        case Marker():
            return option.title + aside(counters(stakes.g, "marker", option))
        case Thing() if stakes.decision.topic == decisions.DEPLOY:
            return f"the middle {position(option)}"
    return letters.named(option)


def are_points(decision: Decision) -> bool:
    return all(type(one) is Thing for one in decision.options)


def worth_listing(g: Game, decision: Decision, default: int) -> list[int]:
    """The positions of the options, without a second die of one face or a landmark that is no help."""
    options = decision.options

    def is_needless(index: int, option: object) -> bool:
        if isinstance(option, Die):
            return any(isinstance(one, Die) and one.face == option.face for one in options[:index])
        if decision.topic == decisions.DEPLOY and isinstance(option, Marker):
            return option.landmark.sort == "wall" or is_absent(g, option)
        return False

    return [index for index, one in enumerate(options) if index == default or not is_needless(index, one)]
