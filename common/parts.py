"""The parameters of a part: `search.rate=0.1` is a keyword of whatever is in the option `search`.

A parameter is read as an option is: by its annotation, or else by the type of its default.
"""

import inspect
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, dataclass
from functools import partial
from inspect import Parameter
from types import NoneType
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

from common.errors import InputError, quote, unknown
from common.imports import load
from common.options import Option, Options, members, options_of
from common.plugins import Function, heading_of

_READABLE = (NoneType, bool, int, float, str, Literal, Callable)
_ANYTHING = (NoneType, int, float, bool, str)
_BY_DEFAULT: dict[type, tuple[Any, ...]] = {
    bool: (bool,),
    int: (NoneType, int, float),  # People write `rate=1` for a real number too.
    float: (NoneType, float),
    str: (str,),
}


class Within(NamedTuple):
    """The inclusive range of a parameter, as in `rate: Annotated[float, Within(0, 1)]`."""

    least: float = -math.inf
    most: float = math.inf


@dataclass(frozen=True)
class Shipped:
    """A part that comes with the lab and is named by a `word`, with keywords for it."""

    word: str
    given: tuple[tuple[str, object], ...] = ()

    @property
    def keywords(self) -> dict[str, object]:
        return dict(self.given)

    def __str__(self) -> str:
        return self.word


class Configured(partial[Any]):
    """A user's part with keywords. It equals its like, so that one text is one solver."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Configured) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self.func)

    @property
    def _key(self) -> tuple[object, ...]:
        return self.func, self.args, self.keywords


def configured(owner: type[Options], settings: Mapping[str, str]) -> dict[str, object]:
    """`settings` for `owner`, with each `PART.NAME` folded into its part."""
    plain: dict[str, object] = {}
    dotted: dict[str, dict[str, str]] = {}
    for given, text in settings.items():
        key, dot, name = given.replace("_", "-").partition(".")
        own, place = (dotted.setdefault(key, {}), name) if dot else (plain, key)
        if place in own:
            raise InputError(f"the option {given} is given twice")
        own[place] = text
    for key, texts in dotted.items():
        slot = _slot(owner, key)
        part = slot.check(plain.get(key, slot.default))
        keywords = {}
        for name, text in sorted(texts.items()):
            declared = _parameter(owner, slot, part, name)
            keywords[name.replace("-", "_")] = declared.check(text)
        if callable(part):
            plain[key] = Configured(part, **keywords)
        else:
            plain[key] = Shipped(str(part), tuple(keywords.items()))
    return plain


def with_keywords(role: str, function: Function, texts: Mapping[str, str]) -> Configured:
    """A part that is no option of a solver, such as a back end of `check`, with keywords."""
    slot, keywords = Option(role, (Callable,), function), {}
    for name, text in sorted(texts.items()):
        keywords[name.replace("-", "_")] = _parameter(Options, slot, function, name).check(text)
    return Configured(function, **keywords)


def parameter_of(options: Options, key: str) -> Option:
    """The parameter that `PART.NAME` stands for, given the part that `options` holds."""
    part, _, name = key.partition(".")
    slot = _slot(type(options), part)
    return _parameter(type(options), slot, getattr(options, slot.name), name)


def parameters_of(options: Options) -> Iterator[Option]:
    """Those parameters of its parts that have a value, which is their `default` here."""
    for slot in options_of(type(options)):
        part = getattr(options, slot.name)
        for each in _declared(type(options), slot, part):
            if each.kind is not each.VAR_KEYWORD and each.default is not each.empty:
                yield _as_option(slot, each.name, each)


def apart(part: object) -> tuple[object, Mapping[str, object]]:
    """A part without the keywords that were given to it, and those keywords."""
    if isinstance(part, Shipped):
        return part.word, part.keywords
    if isinstance(part, partial):
        return partial(part.func, *part.args) if part.args else part.func, part.keywords
    return part, {}


def _slot(owner: type[Options], key: str) -> Option:
    slots = {each.key: each for each in options_of(owner)}
    if key not in slots:
        raise unknown("option", key, slots)
    return slots[key]


def _parameter(owner: type[Options], slot: Option, part: object, name: str) -> Option:
    declared = {each.name: each for each in _declared(owner, slot, part)}
    others = next((each for each in declared.values() if each.kind is each.VAR_KEYWORD), None)
    keyword = name.replace("-", "_")
    if keyword.isidentifier() and (found := declared.get(keyword, others)):
        return _as_option(slot, keyword, found)
    fault = f"has no parameter {quote(name)}"
    if callable(part):
        raise InputError(f"{slot.key}: {heading_of(part)} {fault}")
    if declared:
        raise InputError(f"{slot.key}={part} {fault}; it has {', '.join(declared)}")
    raise InputError(
        f"{slot.key}={part} {fault}, nor any other; "
        "set one of the solver's own options, or name a part that has parameters"
    )


def _declared(owner: type[Options], slot: Option, part: object) -> list[Parameter]:
    """The parameters that a keyword can set. Of a shipped part, those with a plain default."""
    if callable(part):
        return _keywords_of(part)
    word, keywords = apart(part)
    paths = getattr(owner, "shipped_parts", {}).get(slot.name, {})
    if not (isinstance(word, str) and word in paths):
        return []
    found = _keywords_of(partial(load(paths[word]), **keywords))
    return [each for each in found if type(each.default) in _BY_DEFAULT]


def _keywords_of(function: Function) -> list[Parameter]:
    try:
        signature = inspect.signature(function, eval_str=True)
    except Exception:  # An annotation may name what only a type checker imports.
        try:
            signature = inspect.signature(function)
        except (TypeError, ValueError):  # Compiled code may have none.
            return []
    positional = Parameter.POSITIONAL_ONLY, Parameter.VAR_POSITIONAL
    named = [each for each in signature.parameters.values() if each.kind not in positional]
    given = function.keywords if isinstance(function, partial) else {}
    rest = [name for name in given if name not in signature.parameters]  # They go to **keywords.
    return named + [Parameter(name, Parameter.KEYWORD_ONLY, default=given[name]) for name in rest]


def _as_option(slot: Option, name: str, parameter: Parameter) -> Option:
    annotation, default, within = parameter.annotation, parameter.default, Within()
    if get_origin(annotation) is Annotated:
        annotation, *notes = get_args(annotation)
        within = next((note for note in notes if isinstance(note, Within)), within)
    default = MISSING if default is parameter.empty else default
    kinds = tuple(kind for kind in members(annotation) if (get_origin(kind) or kind) in _READABLE)
    if not set(kinds) - {NoneType}:
        kinds = (Callable,) if callable(default) else _BY_DEFAULT.get(type(default), _ANYTHING)
    return Option(f"{slot.name}.{name}", kinds, default, f"A parameter of {slot.key}", *within)
