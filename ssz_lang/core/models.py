"""A model's life in a game: arriving, taking damage, healing, changing sides and leaving play."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ssz_lang.core import effects, events, limits, placing
from ssz_lang.core.definitions import ALLOWANCE, Definition, Member, Trait
from ssz_lang.core.errors import RuleError
from ssz_lang.core.pieces import Model, Side, Thing

if TYPE_CHECKING:
    from ssz_lang.core.game import Game

ARRIVALS = 0  # Counts all models, in the tally of arrivals by kind; no trait has this index.


def create(g: Game, member: Member, side: Side) -> Model:
    """Brings a model into play, not yet on the table."""
    if len(g.models) >= limits.MODELS:
        raise RuleError(f"a game may have at most {limits.MODELS} models in play", code="limit")
    g.steps -= 1
    kind, arrivals = member.traits[0], g.arrivals
    number = arrivals[ARRIVALS] = arrivals.get(ARRIVALS, 0) + 1
    serial = arrivals[kind.index] = arrivals.get(kind.index, 0) + 1
    who = Model(member.name or f"{kind.title} {serial}", number, kind, side, g.setting.core["base_size"] / 2)
    for trait in (*member.traits, *g.ruleset.every_model):
        effects.attach(g, who, trait)
    who.adjustments.update(member.points)
    effects.restat(g, who)
    who.health = who.stats[g.ruleset.health]
    for group in _groups(g, who):
        group.append(who)
    if who.stats[ALLOWANCE]:
        side.ready.append(who)
    return who


def _groups(g: Game, who: Model) -> list[list[Model]]:
    side = who.side
    groups = [g.models, g.kinds.setdefault(who.kind.index, []), side.models, side.friends]
    if side.is_player:
        groups.append(g.crew)
    for other in g.sides:
        if other.team != side.team and all(other.foes is not group for group in groups):
            groups.append(other.foes)
    return groups


def regroup(g: Game) -> None:
    """Works out every side's groups afresh, after teams or allegiances change."""
    g.crew[:] = [who for who in g.models if who.side.is_player]
    leaders: dict[int, Side] = {}
    for side in g.sides:
        side.models[:] = [who for who in g.models if who.side is side]
        leader = leaders.setdefault(side.team, side)
        if leader is side:
            side.friends = [who for who in g.models if who.side.team == side.team]
            side.foes = [who for who in g.models if who.side.team != side.team]
            side.ready = [who for who in side.friends if who.used < who.stats[ALLOWANCE]]
        else:
            side.friends, side.foes, side.ready = leader.friends, leader.foes, leader.ready


def welcome(g: Game, who: Model) -> None:
    effects.greet(g, who.effects[:])
    if g.listeners[events.ARRIVES] or events.ARRIVES in who.rules:
        events.fire(g, events.ARRIVES, who, [])


def spawn(
    g: Game, kind: Trait, count: int, places: Sequence[Thing], in_zones: bool, hidden: bool, side: Side | None
) -> list[Model]:
    """Deals models round the places in turn, so that extras go to the earlier ones."""
    if not kind.is_kind:
        raise RuleError(f"{kind.title} is not a kind of model, so it cannot be spawned")
    side = side or (g.enemy_side if kind.sort == "enemy" else g.crews[0])
    member, spawned = Member("", [kind]), []
    for index in range(count):
        who = create(g, member, side)
        who.hidden = hidden
        if places:
            who.entrance = places[index % len(places)], in_zones
            if not hidden:
                placing.enter(g, who)
        if g.log is not None:
            where = f" at {placing.position(who)}" if who.placed else ", Hidden" if hidden else ""
            g.note(f"{who.title} arrives{where}.")
        welcome(g, who)
        spawned.append(who)
    return spawned


def recruit(g: Game, kind: Trait, side: Side) -> None:
    """The recruit is kept for later games, like gear that is found."""
    if not kind.is_kind:
        raise RuleError(f"{kind.title} is not a kind of model, so it cannot be recruited")
    effects.stash(g, kind, side)


def reveal(g: Game, group: Sequence[Model]) -> None:
    for who in tuple(group):
        if who.hidden and who.in_play:
            who.hidden = False
            placing.enter(g, who)
            if g.log is not None:
                g.note(f"{who.title} appears at {placing.position(who)}.")
            events.fire(g, events.APPEARS, who, [])


def damage(g: Game, group: Sequence[Model], amount: int, tags: int, source: Definition) -> None:
    if amount > 0:
        for who in tuple(group):
            if who.in_play:
                g.hooks["damage"].run(g, who, source, who, amount, tags | source.tags)


def set_health(g: Game, who: Model, value: int) -> None:
    most = who.stats[g.ruleset.health]
    who.health = most if value > most else value if value > 0 else 0


def wounds(g: Game, who: Model) -> int:
    return who.stats[g.ruleset.health] - who.health


def set_used(g: Game, who: Model, used: int) -> None:
    who.used = max(0, used)
    regroup(g)


def heal(g: Game, group: Sequence[Model], amount: int) -> None:
    for who in group:
        before = who.health
        if who.in_play and amount > 0:
            set_health(g, who, before + amount)
        if who.health > before and g.log is not None:
            g.note(f"{who.title} heals {who.health - before}, up to {who.health}.")


def remove(g: Game, group: Sequence[Model], tags: int, culprit: Model | None = None) -> None:
    """Out of Action. The model's own rules still hear of it."""
    for who in tuple(group):
        if who.in_play:
            _leave(g, who, g.fallen, "is Out of Action")
            who.fate = tags
            g.casualty |= who.side.is_player
            if g.listeners[events.FALLS] or events.FALLS in who.rules:
                events.fire(g, events.FALLS, who, [tags, culprit])
            _silence(g, who)


def withdraw(g: Game, group: Sequence[Model]) -> None:
    for who in tuple(group):
        if who.in_play:
            _leave(g, who, g.escaped, "leaves the table")
            _silence(g, who)


def _leave(g: Game, who: Model, destination: list[Model], words: str) -> None:
    if g.log is not None:
        g.note(f"{who.title} {words}.", "casualty")
    for group in _groups(g, who):
        group.remove(who)
    if who in who.side.ready:
        who.side.ready.remove(who)
    if who.placed:
        g.board.bases.remove(who)
    who.in_play = who.placed = who.hidden = False
    destination.append(who)


def _silence(g: Game, who: Model) -> None:
    who.rules = {}
    for effect in who.effects:
        effects.silence(g, effect)


def set_side(g: Game, who: Model, side: Side) -> None:
    """Wounds and spent Activations go with the model."""
    if who.side is not side:
        who.side = side
        regroup(g)
        if g.log is not None:
            g.note(f"{who.title} changes sides: {side.title}.")


def set_team(g: Game, side: Side, team: int) -> None:
    side.team = team
    regroup(g)


def score(g: Game, side: Side, points: int) -> None:
    side.score += points
    if points and g.log is not None:
        g.note(f"{side.title} scores {points}, making {side.score}.")
