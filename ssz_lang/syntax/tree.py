"""A script as written. Nodes hold no meaning yet: the checker gives names and types."""

from __future__ import annotations

from attrs import define

from ssz_lang.diagnostics import Diagnostic, Source, Span


@define
class Node:
    span: Span


# Expressions


@define
class Name(Node):
    """`key` is the spelling with letter case removed."""

    text: str
    key: str


@define
class Literal(Node):
    value: int | float | bool | None


@define
class Text(Node):
    value: str


@define
class Die(Node):
    count: int
    sides: int


@define
class Bounds(Node):
    """`3`, `1-3` or `11+`, which has no `high`."""

    low: int
    high: int | None


@define
class Items(Node):
    """A list in square brackets, or a point or a call's values in round ones."""

    items: list[Expression]
    square: bool


@define
class Operation(Node):
    operator: str
    operands: list[Expression]


@define
class Property(Node):
    owner: Expression
    name: Name


@define
class Call(Node):
    name: Name
    arguments: list[Expression]


@define
class Test(Node):
    """The part shared by `save`, `passes` and `needs`."""

    stats: list[Name]
    need: Expression
    target: Expression | None
    tags: list[Name]
    who: Expression | None


Expression = Name | Literal | Text | Die | Bounds | Items | Operation | Property | Call | Test


# Statements


@define
class Phrase(Node):
    """A verb and what follows it. Commas and small words are `Name`s too."""

    verb: Name
    parts: list[Expression]


@define
class Branch(Node):
    """A block behind a condition, a row of a table or an option of a menu."""

    label: Bounds | Text | None
    condition: Expression | None
    body: Block


@define
class If(Node):
    branches: list[Branch]


@define
class Loop(Node):
    """`for each name in over`, or `repeat over times`."""

    name: Name | None
    over: Expression
    body: Block


@define
class Roll(Node):
    die: Expression
    times: Expression | None
    different: bool
    rows: list[Branch]


@define
class Choose(Node):
    prompt: Text | None
    side: Expression | None
    options: list[Branch]


@define
class Let(Node):
    name: Name
    value: Expression


@define
class Set(Node):
    place: Expression
    value: Expression


@define
class Save(Node):
    test: Test
    on_failure: Block | None = None
    instead: bool = False


@define
class Spawn(Node):
    count: Expression | None
    kind: Expression
    per_player: bool
    in_zones: bool
    places: list[Expression]
    hidden: bool
    side: Expression | None
    name: Name | None


@define
class OnlyIf(Node):
    condition: Expression
    reason: Text | None


@define
class Costs(Node):
    amount: Expression
    counter: Name


@define
class Result(Node):
    value: Expression


@define
class Announce(Node):
    subject: Name | None
    event: Name
    who: Expression | None


@define
class Tally(Node):
    name: Name
    condition: Expression


@define
class Dice(Node):
    faces: list[Literal]


@define
class Activate(Node):
    who: Expression
    orders: Block | None = None


@define
class Expect(Node):
    condition: Expression


@define
class Cannot(Node):
    order: Phrase


@define
class Block(Node):
    """`whole` is false if a line was left out because it could not be parsed."""

    statements: list[Node]
    whole: bool


# Declarations


@define
class Declaration(Node):
    """Anything that may have a name, a title and tags. `word` is its opening keyword."""

    word: str
    name: Name | None
    title: str | None
    tags: list[Name]


@define
class Container(Declaration):
    """A scenario, an obstacle or a sealed entry."""

    dormant: bool
    items: list[Node]
    whole: bool


@define
class Trait(Declaration):
    """An enemy, an ally, a weapon, an ability and the like."""

    like: Expression | None
    bonus: int | float
    items: list[Node]
    whole: bool


@define
class Task(Declaration):
    at: Expression | None
    within: Expression | None
    condition: Expression | None
    items: list[Node]
    whole: bool


@define
class Parameter(Node):
    word: Name | None
    name: Name
    type: Name | None
    among: Expression | None


@define
class Usage(Node):
    optional: bool
    once_per: str | None


@define
class Procedure(Declaration):
    """A procedure, an action, tactics or a reading."""

    parameters: list[Parameter]
    gives: Name | None
    usage: Usage | None
    die: Die | None
    body: Block


@define
class Event(Declaration):
    subject: Name | None
    fields: list[Parameter]


@define
class Value(Declaration):
    """A param, a counter, a stat or a tag. `per` is a counter's holder, or `health` for a stat."""

    initial: Expression | None
    allowed: Bounds | Items | None
    type: Name | None
    per: Name | None


@define
class Feature(Declaration):
    """Something on the map. `size` is empty, a radius, or a width and a depth."""

    at: tuple[float, float]
    size: tuple[float, ...]
    height: float | None
    hidden: bool


@define
class Ending(Declaration):
    condition: Expression


@define
class Line(Node):
    """A keyword with at most one value or block: `intro`, `players`, `setup`, `repeatable`..."""

    word: str
    value: Node | None


@define
class Map(Node):
    width: float
    height: float
    items: list[Node]


@define
class Exit(Node):
    label: Bounds | Text | None
    to: Name
    condition: Expression | None


@define
class Exits(Node):
    die: Die | None
    tags: list[Name]
    rows: list[Exit]


@define
class Trigger(Node):
    """`on crew moves`; without a subject, a response such as `on success`."""

    subject: Name | None
    event: Name
    condition: Expression | None
    usage: Usage | None
    body: Block


@define
class Timer(Node):
    at_start: bool
    turn: Expression
    body: Block


@define
class StatChange(Node):
    """`life 3` has no operator; `combat +1` has `+`; `move is 0` has `is`."""

    stat: Name
    operator: str
    value: Expression


@define
class Has(Node):
    traits: list[Expression]
    condition: Expression | None


@define
class TestCase(Node):
    title: str
    scenario: Name | None
    settings: list[Let]
    body: Block


@define
class Script:
    """`words` is every name used. `unread` is those on lines that failed to parse."""

    source: Source
    items: list[Node]
    diagnostics: list[Diagnostic]
    words: set[str]
    unread: set[str]
