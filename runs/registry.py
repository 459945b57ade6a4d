"""Solvers and codemakers by name: `ga:population=300`, or `package.module.Class:key=value`."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from common import Board, Codemaker, InputError, Solver
from common.errors import unknown
from common.game.solver import refusal
from common.imports import load
from common.options import Options, options_of, split_options
from common.parts import Configured, Shipped, apart, configured, parameters_of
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
    """The named solvers with their parts' parameters, or all that come with the lab."""
    return [_listing(name, with_parts=bool(names)) for name in names or SOLVERS]


def _listing(name: str, with_parts: bool) -> Listing:
    solver = parse_solver(name)
    declared = [replace(o, default=getattr(solver, o.name)) for o in options_of(type(solver))]
    declared += parameters_of(solver) if with_parts else ()  # It loads the parts, which is slow.
    options = {
        each.key: {"default": _plain(each.default), "accepts": each.accepts, "help": each.help}
        for each in declared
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
    wide = tuned.splits(board) and board.colours > 20 * board.pegs  # There `halving` is better.
    return "ga-tuned" if in_reach and not wide else "halving"


def label_of(thing: Solver | Codemaker) -> str:
    """The text that names `thing`, with the options that differ from its defaults."""
    cls = type(thing)
    ours = (SOLVERS | CODEMAKERS).items()
    names = [name for name, path in ours if path.endswith(f".{cls.__name__}") and load(path) is cls]
    changed = {}
    for declared in options_of(cls):
        if (value := getattr(thing, declared.name)) != declared.default:
            part, keywords = (
                apart(value) if isinstance(value, Configured | Shipped) else (value, {})
            )
            changed[declared.key] = part
            changed |= {f"{declared.key}.{k.replace('_', '-')}": v for k, v in keywords.items()}
    return with_options(names[0] if names else spell(cls), changed)


def describe(thing: Options) -> Record:
    """The class of `thing` and all its options, as JSON values that every process agrees on.

    An option spells out the keywords that its part was given. Where parts have parameters,
    `parameters` has each such part bare, and each `PART.NAME` with its value or default.
    """
    if isinstance(thing, ByBoard):
        usual = describe(thing.usual)
        on = "; ".join(f"{size} {label_of(each)}" for size, each in sorted(thing.on.items()))
        return {"class": f"{usual['class']} by board", "options": usual["options"] | {"on": on}}
    options = {each.key: _plain(getattr(thing, each.name)) for each in options_of(type(thing))}
    described: Record = {"class": type(thing).__qualname__, "options": options}
    return described | {"parameters": found} if (found := _parameters(thing)) else described


def _parameters(thing: Options) -> Record:
    found: Record = {}
    for each in parameters_of(thing):
        part, _ = apart(getattr(thing, each.name.partition(".")[0]))
        found |= {each.key.partition(".")[0]: spell(part), each.key: _plain(each.default)}
    return found


def _plain(value: object) -> object:
    is_json = isinstance(value, int) or (isinstance(value, float) and math.isfinite(value))
    return value if is_json or value is None else spell(value)


def spell(value: object) -> str:
    """An option's value as the command line writes it."""
    if isinstance(value, bool) or value is None:
        return str(value).lower()
    if isinstance(value, float):
        return repr(float(f"{value:.15g}"))  # Steps leave noise in the last digits.
    if isinstance(value, partial | Shipped):
        part, given = (value.func, value.args) if isinstance(value, partial) else (value.word, ())
        keywords = (f"{key}={spell(each)}" for key, each in value.keywords.items())
        return f"{spell(part)}({' '.join([*map(spell, given), *keywords])})"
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
        return cls.from_keys(configured(cls, settings))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def with_options(text: str, options: Mapping[str, object]) -> str:
    """A solver's text with more options."""
    settings = ",".join(f"{key}={spell(value)}" for key, value in options.items())
    return text + ("," if ":" in text else ":") + settings if settings else text
