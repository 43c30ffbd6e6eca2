"""Answers `ssz help` from the manual: by a word's name, by a topic's title, or by an idea."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple, TypeVar

from ssz_lang.diagnostics import closest
from ssz_lang.render.manual import examples, pages
from ssz_lang.render.manual.examples import Example
from ssz_lang.render.manual.pages import Section
from ssz_lang.render.manual.tables import rows_in
from ssz_lang.render.manual.words import Word, words

T = TypeVar("T")
MOST_EXAMPLES, MOST_RELATED, MOST_TOPICS = 3, 8, 5
LONGEST_QUERY = 100
FILLERS = {"a", "an", "the", "of", "to", "how", "do", "i", "can", "and", "with", "in", "is", "what", "my"}
# Words of these sorts explain little beside another of the same name.
LESSER_SORTS = ("type", "subject", "hook")


class Answer(NamedTuple):
    """`section` is to be read in full. `related` and `topics` are where to look next."""

    words: list[Word]
    examples: list[Example]
    section: Section | None
    related: list[Word]
    topics: list[Section]


class Idea(NamedTuple):
    phrases: list[str]
    forms: list[str]
    addresses: list[str]


def tidied(typed: str) -> str:
    return " ".join(typed.split())[:LONGEST_QUERY].strip("`")


def look_up(query: str) -> Answer:
    query = query.casefold()
    if section := _at(query):
        return Answer([], [], section, [], _inside(section))
    named, stems = _named(query), _stems(query)
    if not named and (section := _at(f"{query}.md") or _entry(stems)):
        return Answer([], [], section, [], _inside(section))
    ideas = _ideas_about(stems, is_exact=bool(named) or "_" in query)
    related = [word for idea in ideas for form in idea.forms for word in starting(form)[:1]]
    linked = [one for idea in ideas for address in idea.addresses if (one := _at(address))]
    titled = [one for one in _titled(stems) if not named or one.page in pages.FIRST_PAGES[:2]]
    topics = [*filter(None, [_at(f"{query}.md")]), *linked, *titled]
    if named:
        found = _examples([word for word in named if not word.for_rulesets] or named, topics)
        topics += [one for example in found if (one := _at(example.source))] or _mentioning(stems)
        related += _holding(query) if len(_holding(query)) <= MOST_EXAMPLES else []
        return Answer(named, found, None, _few(related, named, MOST_RELATED), _few(topics, [], MOST_TOPICS))
    if not (related or topics):
        return Answer([], [], None, _meaning(stems)[:MOST_RELATED], _mentioning(stems)[:MOST_TOPICS])
    # A recipe answers a question whole, and so does a section of that very name.
    section = next((one for one in topics if one.page == "cookbook" or _stems(one.title) == stems), None)
    found = [] if section else _examples(related[:1], topics)
    return Answer([], found, section, _few(related, [], MOST_RELATED), _few(topics, [section], MOST_TOPICS))


def quoting(text: str) -> list[Section]:
    """The sections that have these very words most often."""
    counts = ((len(re.findall(rf"{re.escape(text)}(?![\w-])", one.text)), one) for one in pages.sections())
    return [one for count, one in sorted(counts, key=lambda pair: -pair[0]) if count][:MOST_TOPICS]


def respelt(query: str, others: Iterable[str] = ()) -> str | None:
    """What was most likely meant. `others` are further names that the caller knows."""
    known = [*others, *(word.name for word in words()), *(one for idea in ideas() for one in idea.phrases)]
    known += [one.title.strip("`") for one in pages.sections() if one.page in pages.FIRST_PAGES]
    names = dict.fromkeys(name.casefold() for name in known)
    # Among so many short words, some other is often as like as the one whose letters were swapped.
    swapped = [name for name in names if sorted(name) == sorted(query.casefold())]
    return closest(query, swapped) or closest(query, names)


def starting(form: str) -> list[Word]:
    """The words whose forms start so, or else those of that name."""
    return [word for word in words() if f"{word.form} ".startswith(f"{form} ")] or _named(form)


@cache
def ideas() -> list[Idea]:
    rows = (row for one in pages.sections_of("reference") for row in rows_in(one.text) if "Idea" in row)
    return [
        Idea(
            row["Idea"].casefold().split(", "),
            re.findall(r"`(.*?)`", row["Words"]),
            re.findall(r"\]\((.*?)\)", row["Read"]),
        )
        for row in rows
    ]


@cache
def _stems(text: str) -> list[str]:
    """Rough, but the same for `patrol` and `patrols`, `carry` and `carrying`, `move` and `moving`."""
    parts = [part for part in re.findall(r"[^\W_]+", text.casefold()) if part not in FILLERS]
    stems = (re.sub(r"(?<=...)(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$", "", part) for part in parts)
    return [re.sub(r"(?<=..)(.)\1$", r"\1", stem) for stem in stems]


def _few(found: Iterable[T], but: Iterable[T | None], most: int) -> list[T]:
    kept, but = list[T](), list(but)
    for one in found:
        if one not in kept and one not in but:
            kept.append(one)
    return kept[:most]


def _at(address: str) -> Section | None:
    """A page's bare name may be a word too, so that is no address."""
    wanted = address.removeprefix("docs/").replace(".md", "")
    is_address = "#" in address or address != wanted
    return next((one for one in pages.sections() if is_address and one.address == wanted), None)


def _inside(section: Section) -> list[Section]:
    page = pages.sections_of(section.page)
    below = page[page.index(section) + 1 :]
    end = next((index for index, one in enumerate(below) if one.level <= section.level), len(below))
    return [one for one in below[:end] if one.level == section.level + 1]


def _named(query: str) -> list[Word]:
    typed = re.findall(r"\w+|[=!<>]=|[-+*/<>]", re.sub(r"^\w*\.(?=\w)", "", query))
    events = (typed[1:], typed[2:]) if typed[:1] == ["on"] else ()
    found = (
        [
            word
            for word in words()
            if typed and (word.spelling[: len(typed)] == typed or word.name == "_".join(typed))
        ]
        or [word for word in words() if word.sort == "event" and word.spelling in events]
        or [word for word in words() if word.details.get("title", "").casefold() == query != ""]
        or _holding(" ".join(typed))
        or [word for word in words() if _stems(word.name) == _stems(query) != []]
    )
    return [word for word in found if word.sort not in LESSER_SORTS] or found


def _holding(keywords: str) -> list[Word]:
    """The forms that have these keywords further on. A construct's lesser ones are in its meaning."""
    quoted = re.compile(rf"`(?:, )?(?:\w+ )?{re.escape(keywords)}(?: [A-Z]+)?`")
    return [
        word
        for word in (words() if keywords else [])
        if f" {keywords} " in f" {' '.join(word.spelling[1:])} "
        or (word.sort in ("declaration", "clause", "statement") and quoted.search(word.meaning))
    ]


def _ideas_about(stems: list[str], *, is_exact: bool) -> list[Idea]:
    """Those that the query names; or else, those that a part of it does."""
    phrases = [(idea, _stems(phrase)) for idea in ideas() for phrase in idea.phrases]
    exact = [idea for idea, phrase in phrases if phrase == stems]
    return exact if exact or is_exact else [idea for idea, phrase in phrases if set(phrase) <= set(stems)]


def _entry(stems: list[str]) -> Section | None:
    """The bestiary's entry with that id, or else with that title."""
    entries = [one for one in pages.sections_of("bestiary") if one.title.startswith("`")]
    titles = [(title, one) for one in entries for title in re.findall(r"^\*\*(.*?)\*\*", one.text)]
    return next(
        (one for name, one in [*((one.title, one) for one in entries), *titles] if _stems(name) == stems),
        None,
    )


def _titled(stems: list[str]) -> list[Section]:
    found = [one for one in _for_authors() if stems and set(stems) <= set(_stems(one.title))]
    return sorted(found, key=lambda one: _stems(one.title) != stems)


def _for_authors() -> Iterator[Section]:
    return (one for one in pages.sections() if one.page not in ("reference", "architecture"))


def _meaning(stems: list[str]) -> list[Word]:
    found = (word for word in words() if set(stems) <= set(_stems(f"{word.form} {word.meaning}")))
    return list({word.name: word for word in reversed(list(found))}.values())[::-1] if stems else []


def _mentioning(stems: list[str]) -> list[Section]:
    def mentions(section: Section) -> int:
        text = section.text.casefold()
        return min(map(_stems(text).count, stems)) if all(stem in text for stem in stems) else 0

    found = [(mentions(one), one) for one in _for_authors() if stems]
    found.sort(key=lambda pair: (pair[1].page not in pages.FIRST_PAGES, -pair[0]))
    return [one for count, one in found if count]


def _examples(named: list[Word], topics: list[Section]) -> list[Example]:
    """One for each sort of word, and then more for the forms that those do not show."""
    found: list[Example] = []
    firsts = list({word.sort: word for word in reversed(named)}.values())[::-1]
    for word in (*firsts, *named):
        if len(found) < MOST_EXAMPLES and not any(examples.shows(one, word) for one in found):
            found += filter(None, [examples.from_manual(word, topics)])
    return found or list(filter(None, map(examples.from_scripts, named)))[:1]
