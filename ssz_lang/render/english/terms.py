"""The grammar of the sheet's English: phrases that know their forms, templates, and nested lines."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from attrs import field, frozen
from markupsafe import Markup

from ssz_lang.render.english import pronouns
from ssz_lang.render.html import figure

# Marks that no author's text can hold, since `clean` takes control characters out.
MEMBER = "\x01"  # The `it` of a `where`, until its clause is made a relative one.
BOLD, UNBOLD = "\x02", "\x03"
APOSTROPHE, INCH = "\N{RIGHT SINGLE QUOTATION MARK}", "\N{DOUBLE PRIME}"

_SLOT = re.compile(r"\{([\w.()]+)(?::(\w+))?\}|\[([^][|]*)\|([^][|]*)\]")
_OPTIONAL = re.compile(r"<([^<>{]*\{(\w+)[^<>]*)>")
_AFTER_NOUN = re.compile(r" (?=(?:that|whose|within|in|on|of|with|where|carried) )")
_CLAUSE = re.compile(r"\(?(?:that|whose|where|which) ")
# A qualifier that ends in a narrowed group of its own, to which later words might seem to belong.
_NESTED = re.compile(
    r". (?:any|each|an?|the) .* (?:that (?:is|are|has|have|does|do)|whose|where|which|within|in|among) "
)
_PLURAL_VERBS = {"is": "are", "has": "have", "does": "do", "was": "were"}
_ARTICLE = re.compile(r"(?i)(the|an?) ")
UNKNOWN: Any = object()


@frozen
class Term:
    """One thing (`text`), a countable group (`noun`), or a condition (`claim` and `denial`).

    A group with no noun is `many`. `qualifiers` narrow a group, and `best` names one member of a group of
    ties. `known` is the value, if that is settled before the game. `parts` are what a list is made of, or
    what a condition joins by the word `joint`. A number may have `counted` a group, and one that is a
    `sum` needs brackets inside another. `roll` says a condition as an instruction to roll for it.
    """

    text: str = ""
    noun: str = ""
    many: bool = False
    qualifiers: tuple[str, ...] = ()
    claim: str = ""
    denial: str = ""
    best: str = ""
    known: Any = UNKNOWN
    parts: tuple[Term, ...] = ()
    joint: str = ""
    counted: Term | None = None
    sum: str = ""
    roll: str = ""

    @property
    def is_group(self) -> bool:
        return self.many or bool(self.noun)

    @property
    def is_number(self) -> bool:
        return isinstance(self.known, (int, float)) and not isinstance(self.known, bool)

    @property
    def is_figure(self) -> bool:
        return self.is_number or bool(re.fullmatch(r"\d+|\d*d\d+", self.text))

    @property
    def opposite(self) -> Term:
        if isinstance(self.known, bool):
            return plain(not self.known)
        joint = {"and": "or", "or": "and"}.get(self.joint, self.joint)
        parts = tuple(part.opposite for part in self.parts) if joint else ()
        return Term(claim=self.denial, denial=self.claim, joint=joint, parts=parts)

    def narrowed(self, qualifier: str) -> Term:
        return Term(self.text, self.noun, self.many, (*self.qualifiers, qualifier))

    def _tail(self, *, several: bool) -> str:
        """Filters can be told in any order, so those that end most plainly come first."""
        apart = [part for part in self.qualifiers if part.startswith("other than ")]
        rest = [part for part in self.qualifiers if part not in apart]
        rest.sort(key=lambda part: (bool(_NESTED.search(part)), bool(_CLAUSE.match(part))))
        tail, relative = "".join(f" ({part})" if rest else f" {part}" for part in apart), False
        for index, part in enumerate(rest):
            is_clause = bool(_CLAUSE.match(part))
            part = f"that is {part}" if relative and not is_clause else part
            if several:
                part = re.sub(
                    r"^(\(?that) (is|has|does|was)\b", lambda it: f"{it[1]} {_PLURAL_VERBS[it[2]]}", part
                )
            if _NESTED.search(part) and rest[index + 1 :] and not part.startswith("("):
                part = f"({part})"
            # "Of the crew" only says which things are meant, so no "and" follows it.
            joint = " and " if index and not rest[index - 1].startswith("of ") else " "
            if joint == " and " and is_clause and not relative:
                tail = tail.replace(
                    f" {rest[0]}",
                    f" that {'are' if several else 'is'} {rest[0]}",
                    not rest[0].startswith("of "),
                )
            tail, relative = f"{tail}{joint}{part}", relative or is_clause
        return tail

    def form(self, style: str = "") -> str:
        whole = self.text or self.claim
        if style == "waiting":
            who = self.form("each")
            return who if "waiting off the table" in who else f"{who}, if waiting off the table,"
        if (
            style == "each"
            and len(self.parts) == 2
            and self.many
            and self.parts[0].qualifiers
            and not self.qualifiers
        ):
            return f"{self.parts[0].form('each')}, and {self.parts[1].form('each')},"
        if self.is_group and not (self.noun and self.text and style in ("", "one")):
            one, several = self._tail(several=False), self._tail(several=True)
            whole = self.text + several if self.many else f"the {plural(self.noun)}{several}"
            if self.many:
                each = {"each": "each of", "any": "any of", "no": "none of", "nearest": "the nearest of"}
                start = (each | dict.fromkeys(("a", "one", "noun"), "one of")).get(style)
                if start:
                    return f"{start} {whole}"
                return whole + APOSTROPHE if style == "s" else whole
            starts = {"each": "each ", "any": "any ", "no": "no ", "nearest": "the nearest ", "noun": ""}
            if style in ("a", "one"):
                return a(self.noun) + one
            if style in starts:
                return starts[style] + self.noun + one
            if style == "plural":
                return plural(self.noun) + several
        match style:
            case "s":
                return f"{whole}{APOSTROPHE}s"
            case "die":
                return a(whole) if whole.startswith("d") else whole
            case "noun":
                return whole.removeprefix("the ")
            case "inches":
                return whole + INCH if self.is_figure else f"as many inches as {whole}"
            case "change" if self.is_number and self.known:
                return f"goes {'up' if self.known > 0 else 'down'} by {figure(abs(self.known))}"
            case "change":
                return f"changes by {whole}"
            case "damage":
                return f"{whole} damage" if self.is_figure else f"damage equal to {whole}"
            case "dice":
                return (
                    "1 die"
                    if whole == "1"
                    else f"{whole} dice"
                    if self.is_figure
                    else f"dice equal to {whole}"
                )
        return whole


def plain(value: object) -> Term:
    """A value that is known before the game."""
    if isinstance(value, bool):
        claims = "this always holds", "this never holds"
        return Term("yes" if value else "no", claim=claims[not value], denial=claims[value], known=value)
    if isinstance(value, (int, float)):
        return Term(figure(value), known=value)
    return Term("nothing", known=None) if value is None else Term(quoted(str(value)), known=clean(str(value)))


def it(name: str) -> Term:
    """A model that may be called "it"."""
    return Term(pronouns.mention(name))


def clean(text: str) -> str:
    """Authors' text on one line."""
    return " ".join(re.sub(r"[\x00-\x1f]", " ", text).split())


def spaced(name: str) -> str:
    return clean(name.replace("_", " "))


def capital(text: str) -> str:
    return re.sub(f"^[{BOLD}{pronouns.OPEN}(]*.", lambda first: first[0].upper(), text)


def quoted(text: str) -> str:
    return f"“{clean(re.sub(f'[{BOLD}{UNBOLD}]', '', pronouns.in_full(unmarked(text))))}”"


def bold(text: str) -> str:
    return f"{BOLD}{text}{UNBOLD}"


def emphasised(text: str) -> Markup:
    """As HTML, in which all but the marks of `bold` is text."""
    parts = re.split(f"{BOLD}([^{BOLD}{UNBOLD}]*){UNBOLD}", text)
    shapes = Markup("{}"), Markup("<b>{}</b>")
    return Markup().join(
        shapes[at % 2].format(re.sub(f"[{BOLD}{UNBOLD}]", "", part)) for at, part in enumerate(parts)
    )


def a(noun: str) -> str:
    if _ARTICLE.match(noun):
        return noun
    return f"{'an' if re.match(f'(?i)[{BOLD}“]?([aeio]|u(?!ni|s))', noun) else 'a'} {noun}"


def the(noun: str) -> str:
    return noun if _ARTICLE.match(noun) else f"the {noun}"


def common(title: str) -> str:
    """Without its article, so that another can go before it."""
    return title[found.end() :] if (found := _ARTICLE.match(title)) else title


def plural(noun: str) -> str:
    head, rest = re.fullmatch(r"(?s)(.*?)((?: of .*| \(.*)?)", noun).groups()  # type: ignore[union-attr]
    if re.search(r"(?i)(?<!hu)(?<!sha)(?<!talis)man$", head):
        return f"{head[:-2]}en{rest}"
    if head.casefold().endswith("person"):
        return f"{head[:-4]}ople{rest}"
    if re.search(r"[^aeiou]y$", head):
        return f"{head[:-1]}ies{rest}"
    return head + ("es" if re.search(r"(ss|us|x|ch|sh)$", head) else "" if head.endswith("s") else "s") + rest


def fill(template: str, slots: Mapping[str, Term], *, denied: bool = False) -> str:
    """Braces that name no slot stay. A part in angle brackets is left out if its slot is empty."""

    def optional(found: re.Match[str]) -> str:
        term = slots.get(found[2])
        return found[0] if term is None else "" if term.known in (0, None) else found[1]

    def piece(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[4 if denied else 3]
        return slots[found[1]].form(found[2] or "") if found[1] in slots else found[0]

    # "The side of the nearest crew member" is clearer than "the nearest crew member's side".
    owner = re.fullmatch(r"\{(\w+):s\} ([^[,]*)", template)
    if owner and owner[1] in slots and _owns_clumsily(slots[owner[1]]):
        template = f"the {owner[2]} of {{{owner[1]}:each}}"
    return touching(_SLOT.sub(piece, _OPTIONAL.sub(optional, template)))


def _owns_clumsily(owner: Term) -> bool:
    return owner.is_group or owner.text.count(" ") > 2 or owner.text.endswith("”")


def touching(text: str) -> str:
    return text.replace(f"within 0{INCH} of ", "touching ")


def phrase(template: str, slots: Mapping[str, Term], *, truth: bool = False, group: bool = False) -> Term:
    text = fill(template, slots)
    if truth:
        denial = fill(template, slots, denied=True)
        return Term(claim=text, denial=denial if denial != text else f"it is not so that {text}")
    if group and text.startswith("each "):
        noun, *rest = _AFTER_NOUN.split(text.removeprefix("each "), maxsplit=1)
        return Term(noun=noun, qualifiers=tuple(rest))
    return Term(text, many=group)


def unmarked(text: str) -> str:
    return text.replace(f"{MEMBER}{APOSTROPHE}s", "its").replace(MEMBER, "it")


@frozen
class Line:
    """A clause with no capital or full stop yet, and the steps under it."""

    text: str
    steps: Sequence[Line] = ()
    # A condition and what it governs, if that is all that the line is.
    guard: tuple[Term, Sequence[Line]] | None = field(default=None, eq=False)
    unclear_at: str = field(default="", eq=False, repr=False)  # `FILE:LINE`, if its rule is hard to follow.

    @property
    def sentence(self) -> str:
        ended = re.search(r"[.!?:]['\u2019]?[”)]?$", self.text) and not self.text.endswith(")")
        text = re.sub(r",(?=[,.:]( |$)|$)", "", self.text)  # An aside's closing comma gives way.
        return capital(pronouns.resolved(text)) + ("" if ended else ":" if self.steps else ".")

    @property
    def plain(self) -> str:
        """The sentence for a terminal or JSON, without its steps."""
        return re.sub(f"[{BOLD}{UNBOLD}]", "", self.sentence)

    def outline(self, indent: str = "  ") -> list[str]:
        """The plain sentence, and its steps indented below it."""
        return [self.plain, *(indent + text for step in self.steps for text in step.outline(indent))]

    @property
    def html(self) -> Markup:
        return emphasised(self.sentence)


def lead(head: str, lines: Sequence[Line], joint: str = ", ") -> Line:
    """One step joins its heading; several are listed, so that it is plain what the heading governs."""
    if len(lines) > 1:
        return Line(head, lines)
    only = lines[0] if lines else Line("nothing happens")
    return Line(f"{head}{joint}{only.text}", only.steps)
