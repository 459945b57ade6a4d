"""Solvers and codemakers by name: `ga:population=300`, or `package.module.Class:key=value`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from common import Board, Codemaker, InputError, Solver
from common.errors import unknown
from common.game.solver import refusal
from common.imports import load
from common.options import Options, options_of, split_options
from common.seeds import derive_seed
from runs.records import Record

T = TypeVar("T", bound=Options)

SOLVERS = {
    "ga": "evo.Genetic",
    "ga-tuned": "evo.TunedGenetic",
    "cpsat": "csp.CpSat",
    "sampling": "common.Sampling",
    "knuth": "common.Knuth",
    "knuth-sampled": "common.SampledKnuth",
    "entropy": "common.Entropy",
    "expected-size": "common.ExpectedSize",
    "most-parts": "common.MostParts",
    "simple": "common.Simple",
    "random": "common.Random",
    "optimal": "common.Optimal",
    "tree": "common.StoredTree",
    "halving": "common.Halving",
    "bayes": "common.Bayes",
}

CODEMAKERS = {
    "honest": "common.Honest",
    "noisy": "common.game.imperfect.Noisy",
    "drifting": "common.game.imperfect.Drifting",
    "adversary": "common.game.imperfect.Adversary",
}


@dataclass(frozen=True, kw_only=True)
class ByBoard(Options):
    """What a label stands for if other solvers take the `usual` one's place `on` some sizes."""

    usual: Solver
    on: dict[str, Solver]


@dataclass(frozen=True)
class Listing:
    """`options` maps each key to its `default`, what it `accepts`, and a line of `help`."""

    name: str
    summary: str
    options: dict[str, Record]


def list_solvers(*names: str) -> list[Listing]:
    """The named solvers, or all that come with the lab."""
    return [_listing(name) for name in names or SOLVERS]


def _listing(name: str) -> Listing:
    solver = parse_solver(name)
    defaults = describe(solver)["options"]
    options = {
        each.key: {"default": defaults[each.key], "accepts": each.accepts, "help": each.help}
        for each in options_of(type(solver))
    }
    return Listing(name, (solver.__doc__ or "").strip().partition("\n")[0], options)


def parse_solver(text: str) -> Solver:
    """The solver that `text` names, with its options."""
    return _parse(text, "solver", SOLVERS, Solver)  # type: ignore[type-abstract]


def parse_codemaker(text: str) -> Codemaker:
    """The codemaker that `text` names, with its options."""
    return _parse(text, "codemaker", CODEMAKERS, Codemaker)  # type: ignore[type-abstract]


def default_solver(board: Board) -> str:
    """`knuth` where it answers at once, `ga-tuned` where it wins in time, else `halving`."""
    from common.strategies.lookahead.workload import is_quick

    if is_quick(board) and not refusal(parse_solver("knuth"), board):
        return "knuth"
    from evo import TunedGenetic

    # It wins within the default time limit up to n by n, and is trusted with no more codes.
    tuned = TunedGenetic()
    n = 64 if tuned.splits(board) else 32 if board.whites else 24
    in_reach = board.colours**board.pegs <= n**n and not refusal(tuned, board)
    return "ga-tuned" if in_reach else "halving"


def label_of(thing: Solver | Codemaker) -> str:
    """The text that names `thing`, with the options that differ from its defaults."""
    cls = type(thing)
    ours = (SOLVERS | CODEMAKERS).items()
    names = [name for name, path in ours if path.endswith(f".{cls.__name__}") and load(path) is cls]
    changed = [
        f"{declared.key}={spell(value)}"
        for declared in options_of(cls)
        if (value := getattr(thing, declared.name)) != declared.default
    ]
    name = names[0] if names else spell(cls)
    return f"{name}:{','.join(changed)}" if changed else name


def describe(thing: Options) -> Record:
    """The class of `thing` and all its options, as JSON values that every process agrees on."""
    if isinstance(thing, ByBoard):
        usual = describe(thing.usual)
        on = "; ".join(f"{size} {label_of(each)}" for size, each in sorted(thing.on.items()))
        return {"class": f"{usual['class']} by board", "options": usual["options"] | {"on": on}}
    options = {}
    for declared in options_of(type(thing)):
        value = getattr(thing, declared.name)
        plain = value is None or isinstance(value, int | float)
        options[declared.key] = value if plain else spell(value)
    return {"class": type(thing).__qualname__, "options": options}


def spell(value: object) -> str:
    """An option's value as the command line writes it."""
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    if isinstance(value, float):
        return repr(float(f"{value:.15g}"))  # Steps leave noise in the last digits.
    if isinstance(value, partial):
        keywords = (f"{key}={spell(each)}" for key, each in value.keywords.items())
        return f"{spell(value.func)}({' '.join([*map(spell, value.args), *keywords])})"
    if hasattr(value, "__qualname__"):
        return f"{value.__module__}.{value.__qualname__}"
    text = "-".join(map(spell, value)) if isinstance(value, tuple | list) else str(value)
    text = re.sub(r" at 0x[0-9a-fA-F]+", "", text)
    return text if len(text) <= 200 else f"#{derive_seed(text):x}"


def _parse(text: str, kind: str, names: dict[str, str], base: type[T]) -> T:
    name, settings = split_options(text)
    if name not in names and "." not in name:
        raise unknown(kind, name, names)
    cls = load(names.get(name, name))
    if not (isinstance(cls, type) and issubclass(cls, base)):
        raise InputError(f"{name} is not a {kind}: it must subclass common.{base.__name__}")
    if missing := getattr(cls, "__abstractmethods__", None):
        raise InputError(f"{name} does not define {', '.join(sorted(missing))}")
    try:
        return cls.from_keys(settings)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def with_options(text: str, options: Mapping[str, object]) -> str:
    """A solver's text with more options."""
    settings = ",".join(f"{key}={spell(value)}" for key, value in options.items())
    return text + ("," if ":" in text else ":") + settings if settings else text
