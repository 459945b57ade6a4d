"""What a study of games and a bench share: solvers by label, which may differ by board."""

import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any, NamedTuple, TypeAlias, TypeVar

from common import Board, Codemaker, InputError, Solver
from common.errors import quote, require_count, unknown
from common.limits import MAX_CELLS
from common.options import Options, split_options
from common.rules.board import as_board
from common.validation import at
from runs.records import Record
from runs.registry import ByBoard, label_of, parse_solver, with_options
from runs.study.plan import Study
from runs.study.toml import Readers, each, expand, read_table, require_keys, table, text

T = TypeVar("T", Solver, Codemaker)
Named: TypeAlias = str | T | Iterable[str | T] | Mapping[str, str | T]
"""One or several, as objects or as the command line names them, with labels or without."""

Boards: TypeAlias = Board | str | Iterable[Board | str]


@dataclass(frozen=True, kw_only=True)
class Contest(Study):
    """The `solvers` are held against the one labelled `baseline`.

    By a solver's label, `on` has the solvers that take its place on some sizes of board, such as
    "5x8", and `only` the sizes that it plays, if not all.
    """

    boards: Collection[Board]
    solvers: Mapping[str, Solver]
    on: Mapping[str, Mapping[str, Solver]] = field(default_factory=dict)
    only: Mapping[str, Collection[str]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("boards", "solvers"):
            if not getattr(self, name):
                raise InputError(f"there are no {name} to compare")
        require_count("boards times solvers", len(self.boards) * len(self.solvers), MAX_CELLS)
        if self.baseline is not None and self.baseline not in self.solvers:
            raise unknown("baseline", self.baseline, self.solvers)
        for label in (*self.on, *self.only):
            if label not in self.solvers:
                raise unknown("label", label, self.solvers)
        for label, solver in self.solvers.items():
            _require_opening(label, solver, self.boards)
            for size, variant in self.on.get(label, {}).items():
                _require_opening(label, variant, [Board.parse(size)])

    def players(self) -> Mapping[str, Mapping[str, Options]]:
        varied = {
            label: ByBoard(usual=self.solvers[label], on=dict(on)) for label, on in self.on.items()
        }
        return {"solvers": {**self.solvers, **varied}}

    def labels_on(self, board: Board) -> list[str]:
        """Those of the solvers that play `board`."""
        return [each for each in self.solvers if board.name in self.only.get(each, [board.name])]

    def solver_on(self, board: Board, label: str) -> Solver:
        return self.on.get(label, {}).get(board.name, self.solvers[label])

    @classmethod
    def arguments(cls, found: Record) -> Record:
        require_keys(found, "boards", "solvers")
        entrants: dict[str, _Entrant] = {}
        for label, entrant in found["solvers"]:
            if entrants.setdefault(label, entrant) != entrant:
                raise InputError(f"solvers: two have the label {quote(label)}")
        return found | {
            "solvers": {label: entrant.solver for label, entrant in entrants.items()},
            "on": {label: entrant.on for label, entrant in entrants.items() if entrant.on},
            "only": {label: entrant.only for label, entrant in entrants.items() if entrant.only},
        }

    def proofread(self) -> None:
        sizes = dict.fromkeys(board.name for board in self.boards)
        for label, named in (*self.on.items(), *self.only.items()):
            for size in named:
                if size not in sizes:
                    with at(f"solvers: {quote(label)}"):
                        raise unknown("board", size, sizes)


def as_boards(given: Boards) -> list[Board]:
    return list(map(as_board, [given] if isinstance(given, Board | str) else given))


def labelled(things: Named[T], base: Any, parse: Callable[[str], T]) -> dict[str, T]:
    """Solvers or codemakers, as the class `base` says, by label. Text is its own label."""
    listed = things if isinstance(things, Iterable) and not isinstance(things, str) else [things]
    pairs = listed.items() if isinstance(listed, Mapping) else [(None, each) for each in listed]
    found: dict[str, T] = {}
    for given, thing in pairs:
        made = parse(thing) if isinstance(thing, str) else thing
        if not isinstance(made, base):
            raise InputError(f"{quote(thing)} is not an instance of common.{base.__name__}")
        label = str(given) if given else thing if isinstance(thing, str) else label_of(made)
        if found.setdefault(label, made) != made:
            raise InputError(f"two entries would both be called {quote(label)}; give them labels")
    return found


def _require_opening(label: str, solver: Solver, boards: Iterable[Board]) -> None:
    """An opening that suits some boards skips the others. One that suits none is a mistake."""
    for board in boards:
        try:
            solver.opening_on(board)
        except InputError as error:
            unsuited = error
        else:
            return
    raise InputError(f"{quote(label)}: {unsuited}")


class _Entrant(NamedTuple):
    """A solver, what takes its place `on` some sizes of board, and the `only` ones to play."""

    solver: Solver
    on: dict[str, Solver]
    only: list[str]


@each
def read_solvers(entry: Any) -> Iterator[tuple[str, _Entrant]]:
    """A solver's text, or a table of its name and options, each list being one axis of a grid."""
    if not isinstance(entry, dict):
        yield text(entry), _Entrant(parse_solver(entry), {}, [])
        return
    keys = table(entry)
    given = {key: keys.pop(key) for key in _SOLVER_KEYS if key in keys}
    options = _dotted(keys)
    names = read_table(given, _SOLVER_KEYS, "name")
    axes = read_table(options, dict.fromkeys(options, each(expand)))
    require_count("the size of the grid", math.prod(map(len, axes.values())), MAX_CELLS)
    for values in product(*axes.values()):
        settings = dict(zip(options, values, strict=True))
        varied = {key: settings[key] for key in options if len(axes[key.replace("-", "_")]) > 1}
        typed = with_options(names["name"], settings)
        label = with_options(names["label"], varied) if "label" in names else typed
        solver, on = parse_solver(typed), {}
        for size, own in names.get("on", {}).items():
            with at(f"on: {size}"):
                name, usual = split_options(typed)
                on[size] = parse_solver(with_options(name, table(usual) | own))
        yield label, _Entrant(solver, on, names.get("boards", []))


def _dotted(options: Any) -> dict[str, Any]:
    """With `search.rate` as one key, which TOML reads as a table in a table. So is a range."""
    found: Record = {}
    for key, value in table(options).items():
        is_part = isinstance(value, dict) and value and not value.keys() & {"from", "to"}
        own = {f"{key}.{name}": v for name, v in table(value).items()} if is_part else {key: value}
        for twice in own.keys() & found.keys():
            raise InputError(f"the key {twice} is given twice")
        found |= own
    return found


def _size(value: Any) -> str:
    return Board.parse(text(value)).name


def _options_by_size(value: Any) -> dict[str, dict[str, Any]]:
    found = {}
    for size, options in table(value).items():
        with at(size):
            found[_size(size)] = _dotted(options)
    return found


def _label(value: Any) -> str:
    if not text(value).strip():
        raise InputError("the label is empty")
    return text(value)


_SOLVER_KEYS: Readers = {
    "name": text,
    "label": _label,
    "on": _options_by_size,
    "boards": each(lambda value: [_size(value)]),
}
