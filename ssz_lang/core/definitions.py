"""What a checked script declares. Definitions are shared by all games and never change during one."""

from __future__ import annotations

from math import inf
from typing import Any, Final, NamedTuple

from attrs import Factory, define

from ssz_lang.core import revisions
from ssz_lang.core.board.shapes import Shape, Terrain
from ssz_lang.core.code import Code as Code

# Tags are bits of one number. The core sets or reads these; rulesets and scripts add theirs.
SAVE: Final = 1
TASK: Final = 2
EXTENDED: Final = 4
HARMFUL: Final = 8
FLYING: Final = 16
HOSTILE: Final = 32
LASTING: Final = 64
LEGACY: Final = 128
HELPLESS: Final = 256
MINOR: Final = 512
MAJOR: Final = 1024
SURE_FOOTED: Final = 2048
GRADES: Final = {"major": MAJOR, "minor": MINOR}
DOOR: Final = "door"
OPEN: Final = "open"  # The states of a door.
CLOSED: Final = "closed"
LOCKED: Final = "locked"
BY_CREW: Final = "crew"  # Who chooses a trait of some sort.
BY_MEMBER: Final = "member"
ALLOWANCE: Final = 0  # The index of the one stat that every ruleset has: Activations a turn.


@define(eq=False, repr=False)
class Definition:
    name: str
    title: str
    tags: int = 0


@define(eq=False, repr=False, kw_only=True)
class Stat(Definition):
    index: int
    default: int | None


class PrintedTest(NamedTuple):
    """A Save or a Single Roll as a page would print it. A figure that varies or is absent is None."""

    source: str
    stats: tuple[Stat, ...]
    need: int | None
    target: int | None
    is_save: bool


@define(eq=False, repr=False, kw_only=True)
class Param(Definition):
    slot: int
    default: Any
    bounds: tuple[float, float] | None = None
    choices: tuple[Any, ...] | None = None
    replacement: Param | None = None  # A scenario's own of this name, whose value this one takes.


@define(eq=False, repr=False, kw_only=True)
class Counter(Definition):
    """A counter kept per model, marker, item or side has its starting value in `slot`.

    `kept` is "campaign" if it passes from game to game, and "forever" if it passes to the next campaign too.
    """

    slot: int
    per: str = ""
    kept: str = ""
    hidden: bool = False  # Players do not know its value, so bots may not look.
    shown: bool = False  # To players, since it has a title and is not hidden.
    initial: Code | None = None


@define(eq=False, repr=False, kw_only=True)
class Obstacle(Definition):
    """An obstacle, or a sealed entry: one with a story, that starts when it is revealed."""

    index: int
    dormant: bool
    sealed: bool = False
    story: str = ""
    on_reveal: list[Code] = Factory(list)


@define(eq=False, repr=False, kw_only=True)
class Card(Definition):
    body: Code | None = None


@define(eq=False, repr=False, kw_only=True)
class Deck(Definition):
    """`cards` is what it starts with, each as often as it has copies."""

    cards: list[Card] = Factory(list)
    discards: Deck | None = None


@define(eq=False, repr=False)
class Trigger:
    event: int
    code: Code
    obstacle: Obstacle | None
    crew_only: bool


@define(eq=False, repr=False)
class Timer:
    at_start: bool
    turn: Code
    body: Code
    obstacle: Obstacle | None


@define(eq=False, repr=False, kw_only=True)
class Task(Definition):
    obstacle: Obstacle | None
    carried: bool  # Comes with a trait, so there is one for each model that has the trait.
    places: Code | None = None
    reach: Code | None = None
    condition: Code | None = None
    stats: list[Stat] = Factory(list)  # With none it is not rolled for, and `need` counts Actions.
    need: Code | None = None
    target: Code | None = None
    single_roll: bool = False
    repeatable: bool = False
    on_success: list[Code] = Factory(list)
    on_failure: list[Code] = Factory(list)


@define(eq=False, repr=False, kw_only=True)
class Action(Definition):
    """`candidates` lists the legal values of each parameter; `refusal` says why an order is illegal."""

    obstacle: Obstacle | None
    carried: bool
    once_per: str | None
    refusal: Code
    body: Code
    candidates: list[Code | None] = Factory(list)
    replacement: Action | None = None  # A scenario's own of this name.
    aims_at_models: bool = False  # Whether its first value is one of a group of models.
    shared_values: int = 0  # How many of an order's first values the replacement takes.
    restricted: bool = Factory(
        lambda self: bool(self.carried or self.obstacle or self.once_per), takes_self=True
    )


@define(eq=False, repr=False)
class Ban:
    """A rule that forbids the actions of a name. Given so many `values`, its code gives a reason or None."""

    action: str
    values: int
    code: Code
    obstacle: Obstacle | None


@define(eq=False, repr=False, kw_only=True)
class ThirdSide(Definition):
    """A side that is neither a player's nor the enemy. `foes` gives those that it is hostile to at first."""

    index: int
    foes: Code | None = None


@define(eq=False, repr=False, kw_only=True)
class Sort(Definition):
    """A keyword for traits that a ruleset declares. A whole crew or each member may choose one of them."""

    chosen_by: str = ""
    optional: bool = False

    @property
    def noun(self) -> str:
        """The keyword, with the capitals that its title gives it."""
        return self.title if self.title.casefold() == self.name else self.name


@define(eq=False, repr=False, kw_only=True)
class Trait(Definition):
    """A kind of model, or anything that one can have: gear, a weapon, an ability, a condition."""

    sort: str
    index: int
    bonus: int = 0
    range: float = inf
    base: float = 0.0  # Its width, if that is not the ruleset's.
    height: float = 0.0
    is_neutral: bool = False  # Of an `enemy`: it arrives on the neutral side.
    help: str = ""
    changes: list[tuple[int, str, int | Code]] = Factory(list)
    includes: list[tuple[Trait, Code | None]] = Factory(list)
    own: list[Trigger] = Factory(list)
    watching: list[Trigger] = Factory(list)
    tasks: list[Task] = Factory(list)
    actions: list[Action] = Factory(list)
    bans: list[Ban] = Factory(list)
    on_gain: list[Code] = Factory(list)
    tactics: Code | None = None
    replacement: Trait | None = None  # A scenario's own of this name.
    chosen_by: str = ""  # As its sort has it.

    @property
    def is_kind(self) -> bool:
        return self.sort in ("enemy", "ally", "crew")

    @property
    def is_shared(self) -> bool:
        """A whole crew has one of these between them, and so one set of its uses."""
        return self.chosen_by == BY_CREW


@define(eq=False, repr=False, kw_only=True)
class Landmark(Definition):
    """A name on the map, and so the group of all the features that bear it."""

    sort: str
    count: int = 0


@define(eq=False, repr=False)
class Feature:
    """One that is neither a box nor a circle is made of `parts`, and `outline` is the first of them.

    It is drawn by its `points`: as a line of this `width`, or with none as a polygon. A stair's `landings`
    are where a way up it begins and ends.
    """

    landmark: Landmark
    title: str
    outline: Shape
    height: float | None
    hidden: bool
    origin: Any = None
    state: str = ""  # Of a door.
    parts: list[Terrain] = Factory(list)
    points: list[tuple[float, float]] = Factory(list)
    width: float = 0.0
    landings: list[Shape] = Factory(list)


@define(eq=False, repr=False)
class Exit:
    title: str
    to: str
    rolls: tuple[int, int] | None
    condition: Code | None
    origin: Any = None


@define(eq=False, repr=False)
class Rules:
    """Everything in force in one game, in the order written."""

    params: dict[str, Param] = Factory(dict)
    counters: list[Counter] = Factory(list)
    obstacles: list[Obstacle] = Factory(list)
    triggers: list[Trigger] = Factory(list)
    timers: list[Timer] = Factory(list)
    tasks: list[Task] = Factory(list)
    actions: list[Action] = Factory(list)
    tactics: dict[str, Code] = Factory(dict)
    bans: list[Ban] = Factory(list)

    def followed_by(self, later: Rules) -> Rules:
        return Rules(
            self.params | later.params,
            self.counters + later.counters,
            self.obstacles + later.obstacles,
            self.triggers + later.triggers,
            self.timers + later.timers,
            self.tasks + later.tasks,
            self.actions + later.actions,
            self.tactics | later.tactics,
            self.bans + later.bans,
        )


@define(eq=False, repr=False, kw_only=True)
class Scenario(Definition):
    ruleset: Ruleset
    origin: Any
    kind: str = "challenge"
    intro: str = ""
    players: tuple[int, int] = (1, 4)
    width: float = 30.0
    height: float = 22.0
    features: list[Feature] = Factory(list)
    random_terrain: bool = False
    rules: Rules = Factory(Rules)
    setup: Code | None = None
    rewards: Code | None = None
    wins: list[Code] = Factory(list)
    losses: list[Code] = Factory(list)  # Draws too.
    exits: list[Exit] = Factory(list)
    exit_die: tuple[int, int] | None = None
    exit_tags: list[str] = Factory(list)


@define(eq=False, repr=False)
class Points:
    """Points for a new crew's stats. With a `tag` or a `trait`, only the members that have it spend them."""

    count: int | None = None  # None for as many as `muster` allows.
    stats: list[Stat] = Factory(list)
    tag: int = 0
    trait: Trait | None = None

    def are_spent_by(self, traits: list[Trait]) -> bool:
        """Whether a member with these traits has them to spend."""
        if self.trait:
            return any(one.name == self.trait.name for one in traits)
        return not self.tag or any(one.tags & self.tag for one in traits)


@define(eq=False, repr=False)
class CrewOptions:
    """A ruleset's `crew:` block: what there is to choose. Its `muster` says which choices are legal."""

    leader: Trait | None = None
    members: tuple[int, int] = (1, 6)
    usual_members: int | None = None
    kinds: list[Trait] = Factory(list)
    points: Points | None = None
    picks: list[str] = Factory(list)


@define(eq=False, repr=False)
class Ruleset:
    """The game system as one file sees it, with that file's own traits and events numbered in."""

    name: str
    revision: int = revisions.CURRENT
    stats: list[Stat] = Factory(list)
    health: int = ALLOWANCE
    events: int = 0
    slots: int = 0
    obstacles: int = 0
    traits: list[Trait] = Factory(list)
    every_model: list[Trait] = Factory(list)
    third_sides: list[ThirdSide] = Factory(list)  # If there are any, the first is the neutral one.
    sorts: dict[str, Sort] = Factory(dict)
    sizes: dict[int, Trait] = Factory(dict)  # The kind that each `crew of` gives to its members.
    crew: CrewOptions | None = None
    hooks: dict[str, Code] = Factory(dict)
    move: Action | None = None
    do: Action | None = None
    params: dict[str, Param] = Factory(dict)
    is_linked: bool = False  # Whether its rules can be run in any game, and not just in one match's.


@define(eq=False, repr=False)
class Member:
    """A crew member before a game: its kind first among its traits, and points added to stats by index."""

    name: str
    traits: list[Trait]
    points: dict[int, int] = Factory(dict)
    counts: dict[int, Any] = Factory(dict)  # Its kept counters, by slot.


@define(eq=False, repr=False)
class Crew:
    name: str
    members: list[Member]
    counts: dict[int, Any] = Factory(dict)
    stash: list[Trait] = Factory(list)


@define(eq=False, repr=False)
class History:
    """What earlier games of a campaign bring to this one: kept counters by slot, and lasting entries."""

    values: dict[int, Any] = Factory(dict)
    entries: list[Obstacle] = Factory(list)


@define(eq=False, repr=False, kw_only=True)
class Campaign(Definition):
    """With an `entry`, rooms follow exits until one with none is won. Otherwise `games` rooms are played."""

    origin: Any
    intro: str = ""
    players: tuple[int, int] = (1, 4)
    entry: str | None = None
    rooms: list[str] = Factory(list)
    games: int | None = None
    params: dict[str, Any] = Factory(dict)
