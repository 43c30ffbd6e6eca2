"""`ssz help`."""

from __future__ import annotations

import re
from collections.abc import Iterator

import click

from ssz_lang.cli.commands import every_command, ssz
from ssz_lang.cli.options import with_format
from ssz_lang.cli.printing import manual as manual_output
from ssz_lang.cli.printing import output
from ssz_lang.diagnostics import UsageError, explanations
from ssz_lang.render.manual import lookup, pages, words


@click.command("help", context_settings={"ignore_unknown_options": True})
@click.argument("typed", metavar="[WORD]...", nargs=-1)
@with_format
def help_with(typed: tuple[str, ...], as_json: bool) -> None:
    """Look up a word of the language, an idea, an enemy or a command.

    With no WORD, list the everyday words.
    """
    asked = lookup.tidied(" ".join(typed))
    if not asked:
        _overview(as_json)
        return
    names = [*ssz.list_commands(click.Context(ssz)), *explanations.codes()]
    found = _find(asked) or _find(lookup.respelt(asked, names) or "")
    if not found:
        raise UsageError(
            f"the manual has nothing on `{asked}`; `ssz help` lists the everyday words and the topics"
        )
    if as_json:
        output.json(manual_output.as_json(found))
        return
    if found.query != asked:
        output.say(f"The manual has nothing on `{asked}`. This is `{found.query}`.\n", "warning")
    manual_output.show(found)


def _overview(as_json: bool) -> None:
    topics = [section for section in pages.sections() if section.level == 1]
    if as_json:
        output.json({"everyday": words.everyday(), "topics": list(map(manual_output.topic, topics))})
    else:
        manual_output.overview(words.everyday(), topics)


def _find(query: str) -> manual_output.Found | None:
    explanation = explanations.named(query)
    command = query.casefold().removeprefix("ssz ")
    commands = dict(_commands(command))
    answer = lookup.look_up(query)
    if (commands or explanation) and not answer.words:
        quoted = command if command.startswith("--") else f"ssz {command}"
        answer = lookup.Answer([], [], None, [], lookup.quoting(quoted) if commands else [])
    found = manual_output.Found(query, answer, commands, explanation)
    return found if any(answer) or commands or explanation else None


def _commands(query: str) -> Iterator[tuple[str, str]]:
    """The `--help` of the command so named, or the line for an option from each command that has it."""
    if re.match(r"--\w", query):
        for name, command in every_command():
            for option in command.params:
                if query in option.opts and (record := option.get_help_record(click.Context(command))):
                    yield f"{name} {record[0]}", record[1]
        return
    context = click.Context(ssz, info_name="ssz")
    for word in query.split():
        group = context.command
        if not isinstance(group, click.Group) or word not in group.list_commands(context):
            return
        inner = group.get_command(context, word)
        assert inner
        context = click.Context(inner, context, word)
    if query:
        yield context.command_path, context.get_help()
