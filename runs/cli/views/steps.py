"""The steps of a derivation, in sentences and as JSON."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass

from common import History, Rule
from csp import Answer, Case, Step
from runs.cli.output import say
from runs.cli.views.check_words import listed, numbered

_COUNT = re.compile(r"(at least|at most|exactly) (\d+) of (.+)")
_TIMES = {"1": "once", "2": "twice"}


def steps_fields(answer: Answer) -> dict[str, object]:
    if answer.steps is None:
        return {}
    return {"steps": _plain(answer.steps), "steps_complete": answer.steps_complete}


def _plain(value: object) -> object:
    if isinstance(value, Rule):
        return value.text
    if is_dataclass(value):
        return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}
    return list(map(_plain, value)) if isinstance(value, list) else value


def show_steps(answer: Answer, history: History) -> None:
    if answer.steps is None:
        return
    width = len(str(len(answer.steps)))
    for number, step in enumerate(answer.steps, 1):
        sources = ", with ".join(filter(None, [_clues(step, history), numbered("step", step.uses)]))
        conclusion = _facts(step.facts) or "no code is left"
        say(f"{number:>{width}}. {_capital(sources)}: {conclusion}.")
        for line in _reasons(step, history):
            say(" " * (width + 4) + line, style="dim")
    if not answer.steps_complete:
        say("Time ran out before the steps reached the end; raise --time-limit.", style="yellow")
    elif not answer.steps:
        say("Nothing follows about any one peg or colour.")
    say()


def _reasons(step: Step, history: History) -> Iterator[str]:
    if step.given:
        yield f"Known: {_facts(step.given)}."
    for case in step.cases:
        yield from _case(case, history)
    if len(step.rows) + len(step.rules) > 1 and not step.cases:
        yield "This step takes a search: no short argument was found."


def _case(case: Case, history: History) -> Iterator[str]:
    yield f"Suppose that {_facts([case.supposed])}."
    for step in case.steps:
        clues, given = _clues(step, history), _facts(step.given)
        if step.facts:
            line = f"{f'by {clues}, ' if clues else 'so '}{_facts(step.facts)}"
        else:
            line = f"{clues} cannot hold" if clues else "that is impossible"
        yield f"  {_capital(line)}" + (f" (as {given})." if given else ".")
    for inner in case.cases:
        yield from (f"  {line}" for line in _case(inner, history))


def _clues(step: Step, history: History) -> str:
    rules = [f"the rule '{history.rules[number - 1]}'" for number in step.rules]
    return " and ".join(filter(None, [numbered("row", step.rows), *rules]))


def _facts(rules: Sequence[Rule]) -> str:
    """Counts are put in words, since `at least 2 of 4` is hard to read where colours are digits."""
    phrases, alike = list[str](), dict[str, list[str]]()
    for rule in rules:
        if count := _COUNT.fullmatch(rule.text):
            bound, times, colour = count.groups()
            often = f" {bound} {_TIMES.get(times, f'{times} times')}"
            alike.setdefault("" if often == " at least once" else often, []).append(colour)
        else:
            text = listed(rule.text.split(" or "), "or")
            phrases.append(text if rule.peg else f"there is {text}")
    counts = [
        f"{listed(colours)} {'each occur' if colours[1:] else 'occurs'}{often}"
        for often, colours in alike.items()
    ]
    return "; ".join(counts + phrases)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
