"""What follows from who calls whom: no recursion, no missing actor, and each rule's full facts."""

from __future__ import annotations

from ssz_lang.analysis.frame import INHERITED_ACTOR, Checking
from ssz_lang.core import limits
from ssz_lang.core.definitions import Card, Code, Deck


def follow(checking: Checking) -> None:
    depths: dict[Code, int] = {}

    def visit(code: Code, chain: list[Code]) -> int:
        if code in depths:
            return depths[code]
        depth = 0
        for call in checking.calls.get(code, ()):
            callee = call.callee
            if callee in chain:
                loop = " calls ".join(step.title for step in [*chain[chain.index(callee) :], callee])
                checking.report(
                    call.span,
                    "cycle",
                    "a procedure may not lead back to itself",
                    f"{loop}\nuse `repeat 3 times:` instead",
                )
                continue
            below = limits.CALL_DEPTH if len(chain) > limits.CALL_DEPTH else visit(callee, [*chain, callee])
            if below >= limits.CALL_DEPTH:
                checking.report(
                    call.span, "limit", f"procedures call one another more than {limits.CALL_DEPTH} deep"
                )
                continue
            depth = max(depth, below + 1)
            code.facts |= callee.facts
            if callee in checking.needs_actor and call.actor is INHERITED_ACTOR:
                checking.needs_actor.add(code)
            elif callee in checking.needs_actor and call.actor is None:
                hint = "pick a model first, as in `for each actor in crew:`"
                checking.report(
                    call.span,
                    "no-actor",
                    f"`{callee.title}` needs an actor, and no model is acting here",
                    hint,
                )
        depths[code] = depth
        return depth

    for routine in checking.routines:
        visit(routine.code, [routine.code])
    _share_cards(checking)
    for code, span in checking.quiet:
        if code.does("chance", "acts"):
            hint = "do that in a trigger or in `setup`, and keep the result in a `counter`"
            checking.report(
                span,
                "not-steady",
                "this is looked at again and again, so it may not roll dice or change anything",
                hint,
            )


def _share_cards(checking: Checking) -> None:
    """A rule that draws may do whatever the cards do. Cards may draw again, so these are not calls."""
    for routine in checking.routines:
        code = routine.code
        seen: set[Card] = set()
        while code.does("resolves"):
            named = code.things("reads")
            cards = {card for deck in named if isinstance(deck, Deck) for card in deck.cards}
            fresh = (cards | {card for card in named if isinstance(card, Card)}) - seen
            if not fresh:
                break
            seen |= fresh
            code.facts.update(*(card.body.facts for card in fresh if card.body))
