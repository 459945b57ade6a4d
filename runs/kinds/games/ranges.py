"""The options that `tune` searches, and their ranges."""

import math
import warnings
from collections.abc import Iterable
from typing import Any, Literal, get_args, get_origin

from common import InputError
from common.errors import quote, unknown
from common.options import Option, options_of, split_options
from common.parts import parameter_of
from runs.registry import parse_solver

USUAL = {
    "ga": ("population=50..400", "eligible=20..300", "mutation=0..0.3", "permutation=0..0.3",
           "inversion=0..0.3", "tournament=1..8", "choose=expected-size/entropy/most-parts"),
    "ga-tuned": ("population=8..128", "eligible=500..16000", "walk=100..2000",
                 "temperature=0.25..0.6", "guess-generations=4..48", "lookahead=0..96"),
}  # fmt: skip


def search_space(solver: str, vary: Iterable[str]) -> dict[str, Any]:
    """Optuna's distributions for `key=low..high`, `key=a/b/c`, or a `key` with few values.

    A key may be a part's parameter, such as `search.rate`. With none given, a genetic solver has
    usual ones, less those that `solver` sets.
    """
    name, settings = split_options(solver)
    fixed = {key.replace("_", "-") for key in settings}
    parsed = parse_solver(solver)
    declared = {each.key: each for each in options_of(type(parsed))}
    usual = [each for each in USUAL.get(name, ()) if each.partition("=")[0] not in fixed]
    space = {}
    for text in list(vary) or usual:
        key, _, values = (part.strip() for part in text.partition("="))
        if "." in (key := key.replace("_", "-")):
            declared[key] = parameter_of(parsed, key)
        if key not in declared:
            raise unknown("option", key, declared)
        space[key] = _distribution(declared[key], values)
    for key in space:
        if "." in key and (part := key.partition(".")[0]) in space:
            raise InputError(f"{key} cannot be searched while {part} is")
    if not space:
        raise InputError(f"name the options of {name} to search, as in --vary KEY=LOW..HIGH")
    return space


def _distribution(option: Option, text: str) -> Any:
    try:
        from optuna import distributions
    except ImportError:
        raise InputError(
            "tune needs Optuna: install the tune extra, or run pip install optuna"
        ) from None

    if ".." not in text:
        choices = text.replace(",", "/").split("/") if text else _choices(option)
        for choice in choices:
            option.check(choice)
        return distributions.CategoricalDistribution(choices)
    low, high = (option.check(end) for end in text.split("..", 1))
    if not (isinstance(low, int | float) and isinstance(high, int | float) and low < high):
        raise InputError(f"{option.key}: {quote(text)} is not a range of numbers, low to high")
    if isinstance(low, int) and isinstance(high, int):
        return distributions.IntDistribution(low, high, log=low > 0)
    # Three figures are as many as games can tell apart, and keep the solver's string short.
    step = float(f"1e{math.floor(math.log10(high - low)) - 2}")
    # Optuna warns where it trims `high` to a whole number of steps.
    with warnings.catch_warnings(action="ignore"):
        return distributions.FloatDistribution(low, high, step=step)


def _choices(option: Option) -> list[str]:
    if bool in option.kinds and int not in option.kinds:
        return ["true", "false"]
    named = [
        name for kind in option.kinds if get_origin(kind) is Literal for name in get_args(kind)
    ]
    if not named:
        raise InputError(f"{option.key} needs a range, as in {option.key}=LOW..HIGH")
    return named
