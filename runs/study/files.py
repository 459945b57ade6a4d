"""Study files: TOML that describes a study of games, of checks or of searches."""

import math
import tomllib
from collections.abc import Callable, Iterator
from contextlib import chdir
from dataclasses import replace
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from common import Board, History, InputError, Solver
from common.deadline import require_time_limit
from common.errors import quote, require_count, unknown
from common.imports import also_from
from common.limits import (
    MAX_CELLS,
    MAX_COLOURS,
    MAX_EVALUATIONS,
    MAX_GAMES,
    MAX_PEGS,
    MAX_ROWS,
    MAX_SAMPLE,
    MAX_SEED,
)
from common.notation import read_codes, read_history, read_text
from common.notation.palettes import Palette, parse_palette
from runs.registry import parse_codemaker, parse_solver, split_options, with_options
from runs.study.bench import BenchStudy
from runs.study.checks import CheckStudy
from runs.study.games import DEFAULT_GAMES, Games, GameStudy
from runs.study.toml import (
    Reader,
    at,
    count,
    counts,
    each,
    expand,
    read_table,
    table,
    text,
    texts,
    truth,
)

READY = Path(__file__).with_name("ready")


class _Entrant(NamedTuple):
    """A solver, what takes its place `on` some sizes of board, and the `only` ones to play."""

    solver: Solver
    on: dict[str, Solver]
    only: list[str]


def ready_studies() -> list[str]:
    """The names of the studies that come with the package."""
    return sorted(path.stem for path in READY.glob("*.toml"))


def load_study(
    source: str | Path, *, quick: bool = False, changes: dict[str, Any] | None = None
) -> GameStudy | CheckStudy | BenchStudy:
    """The study in a file, or the ready one of that name.

    `quick` applies its `[quick]` table, and `changes` replaces keys of the file.
    """
    path = Path(source)
    if not path.is_file() and str(source) in ready_studies():
        path = READY / f"{source}.toml"
    elif not path.exists() and str(source) == path.stem != "-":
        raise unknown("study", str(source), ready_studies())
    content = read_text(source if source == "-" else path)
    # A user's own solver may be a module beside the study.
    with at(str(source)), also_from(Path.cwd(), path.parent):
        return parse_study(content, path.parent, quick=quick, changes=changes)


def parse_study(
    content: str,
    folder: Path = Path(),
    *,
    quick: bool = False,
    changes: dict[str, Any] | None = None,
) -> GameStudy | CheckStudy | BenchStudy:
    """The study that the TOML in `content` describes. Paths in it start from `folder`."""
    try:
        keys = table(tomllib.loads(content))
    except (ValueError, RecursionError) as error:
        fault = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise InputError(f"not valid TOML: {fault}") from None
    with at("quick"):
        smaller = table(keys.pop("quick")) if "quick" in keys else None
    with at("kind"):
        kind = text(keys.pop("kind", "games"))
        if kind not in _KINDS:
            raise unknown("kind", kind, _KINDS)
    if quick and smaller is None:
        raise InputError("the study has no [quick] table")
    replaced = table(changes or {})
    study = _KINDS[kind](_overlaid(keys, replaced), folder)
    if isinstance(study, GameStudy) and "boards" not in replaced:
        _require_named_sizes(study)
    if smaller is None:
        return study
    with at("quick"):  # Read even if it is not asked for, so that its mistakes show.
        quick_study = _KINDS[kind](_overlaid(_overlaid(keys, smaller), replaced), folder)
    return replace(quick_study, quick=True) if quick else study


def _require_named_sizes(study: GameStudy) -> None:
    sizes = dict.fromkeys(board.name for board in study.boards)
    for label, named in (*study.on.items(), *study.only.items()):
        for size in named:
            if size not in sizes:
                with at(f"solvers: {quote(label)}"):
                    raise unknown("board", size, sizes)


def _overlaid(keys: dict[str, Any], layer: dict[str, Any]) -> dict[str, Any]:
    """`keys` with those of `layer`, less any that say the same thing in another way."""
    for rivals in ({"codemaker", "codemakers"}, {"games", "secrets"}):
        if rivals & layer.keys():
            keys = _without(keys, rivals)
    if {"games", "secrets"} & layer.keys() and "boards" in keys:
        boards = keys["boards"] if isinstance(keys["boards"], list) else [keys["boards"]]
        plain = [_without(each, {"games"}) if isinstance(each, dict) else each for each in boards]
        keys = keys | {"boards": plain}
    return keys | layer


def _without(keys: dict[str, Any], unwanted: set[str]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if key not in unwanted}


def _games_study(keys: dict[str, Any], folder: Path) -> GameStudy:
    with chdir(folder):  # A solver reads the files that its options name.
        found = read_table(keys, _GAME_KEYS, "boards", "solvers")
    if "codemaker" in found and "codemakers" in found:
        raise InputError("give either codemaker or codemakers, not both")
    if palette := found.pop("palette", None):
        with at("palette"):
            found["boards"] = [(replace(board, palette=palette), n) for board, n in found["boards"]]
    own = {board: games for board, games in found["boards"] if games}
    if own and "secrets" in found:
        raise InputError("give either a board's own games or secrets, not both")
    if "secrets" in found and found.get("games", "all") != "all":
        found["first"] = found["games"]
    games = found.pop("games", DEFAULT_GAMES)
    boards = {board: own.get(board, games) for board, _ in found.pop("boards")}
    found |= _contestants(found["solvers"])
    if codemakers := found.pop("codemaker", None) or found.pop("codemakers", None):
        found["codemakers"] = dict(codemakers)
    if "secrets" in found:
        with at("secrets"):
            found["secrets"] = read_codes(folder / found["secrets"], next(iter(boards)))
    return GameStudy(boards=boards, **found)


def _bench_study(keys: dict[str, Any], folder: Path) -> BenchStudy:
    with chdir(folder):
        found = read_table(keys, _BENCH_KEYS, "boards", "solvers")
    if any(games for _, games in found["boards"]):
        raise InputError("boards: a bench has positions, not games")
    boards = [board for board, _ in found.pop("boards")]
    return BenchStudy(boards=boards, **found | _contestants(found["solvers"]))


def _contestants(entries: list[tuple[str, _Entrant]]) -> dict[str, Any]:
    entrants: dict[str, _Entrant] = {}
    for label, entrant in entries:
        if entrants.setdefault(label, entrant) != entrant:
            raise InputError(f"solvers: two have the label {quote(label)}")
    return {
        "solvers": {label: entrant.solver for label, entrant in entrants.items()},
        "on": {label: entrant.on for label, entrant in entrants.items() if entrant.on},
        "only": {label: entrant.only for label, entrant in entrants.items() if entrant.only},
    }


def _checks_study(keys: dict[str, Any], folder: Path) -> CheckStudy:
    found = read_table(keys, _CHECK_KEYS)
    if any(games for _, games in found.get("boards", ())):
        raise InputError("boards: a study of checks has instances, not games")
    found["boards"] = [board for board, _ in found.get("boards", ())]
    if "folder" in found:
        with at("folder"):
            found["files"] = _histories(folder / found.pop("folder"), found.pop("pattern", "*.txt"))
    elif "pattern" in found:
        raise InputError("pattern: it picks files from a folder, and no folder is given")
    return CheckStudy(**found)


def _histories(folder: Path, pattern: str) -> dict[str, History]:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder")
    histories = {}
    for path in sorted(folder.iterdir()):
        if pattern and path.match(pattern):
            with at(path.name):
                histories[path.name] = read_history(path)
    if not histories:
        raise InputError(f"no file in {folder} matches {quote(pattern)}")
    return histories


def _boards(entry: Any) -> Iterator[tuple[Board, Games | None]]:
    if not isinstance(entry, dict):
        yield Board.parse(text(entry)), None
        return
    found = read_table(entry, _BOARD_KEYS, "pegs", "colours")
    require_count("the number of boards", len(found["pegs"]) * len(found["colours"]), MAX_CELLS)
    sizes = ((pegs, colours or pegs) for pegs, colours in product(found["pegs"], found["colours"]))
    rules = not found.get("no_repeats"), not found.get("black_only")
    for pegs, colours in sizes:
        guess_repeats = found.get("guess_repeats", False)
        yield Board(pegs, colours, *rules, guess_repeats=guess_repeats), found.get("games")


def _colours(value: Any) -> list[int] | list[None]:
    """None stands for as many colours as the board has pegs."""
    if isinstance(value, str) and value != "pegs":
        raise InputError(f'give numbers, or "pegs" for as many as the pegs, not {quote(value)}')
    return [None] if value == "pegs" else counts(MAX_COLOURS)(value)


def _solvers(entry: Any) -> Iterator[tuple[str, _Entrant]]:
    """A solver's text, or a table of its name and options, each list being one axis of a grid."""
    if not isinstance(entry, dict):
        yield text(entry), _Entrant(parse_solver(entry), {}, [])
        return
    options = table(entry)
    given = {key: options.pop(key) for key in _SOLVER_KEYS if key in options}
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


def _size(value: Any) -> str:
    return Board.parse(text(value)).name


def _options_by_size(value: Any) -> dict[str, dict[str, Any]]:
    found = {}
    for size, options in table(value).items():
        with at(size):
            found[_size(size)] = table(options)
    return found


def _palette(value: Any) -> Palette:
    return parse_palette(",".join(texts(value)))


def _label(value: Any) -> str:
    if not text(value).strip():
        raise InputError("the label is empty")
    return text(value)


def _games(value: Any) -> Games:
    return "all" if value == "all" else count(MAX_GAMES)(value)


def _seconds(value: Any) -> float:
    require_time_limit(value)
    return float(value)


_codemakers = each(lambda entry: [(text(entry), parse_codemaker(entry))])

_KINDS: dict[str, Callable[..., GameStudy | CheckStudy | BenchStudy]] = {
    "games": _games_study,
    "checks": _checks_study,
    "bench": _bench_study,
}
_BOARD_KEYS: dict[str, Reader[Any]] = {
    "pegs": counts(MAX_PEGS),
    "colours": _colours,
    "no-repeats": truth,
    "guess-repeats": truth,
    "black-only": truth,
    "games": _games,
}
_SOLVER_KEYS: dict[str, Reader[Any]] = {
    "name": text,
    "label": _label,
    "on": _options_by_size,
    "boards": each(lambda value: [_size(value)]),
}
_SHARED_KEYS: dict[str, Reader[Any]] = {
    "title": text,
    "seed": count(MAX_SEED, least=0),
    "time-limit": _seconds,
    "boards": each(_boards),
    "shard": text,
    "replay": texts,
    "harmless": texts,
}
_GAME_KEYS = _SHARED_KEYS | {
    "solvers": each(_solvers),
    "games": _games,
    "secrets": text,
    "palette": _palette,
    "runs": count(MAX_GAMES),
    "max-guesses": count(MAX_ROWS),
    "codemaker": _codemakers,
    "codemakers": _codemakers,
    "baseline": text,
    "trace": truth,
    "adjust": truth,
}
_BENCH_KEYS = _SHARED_KEYS | {
    "solvers": each(_solvers),
    "positions": count(MAX_GAMES),
    "target": count(MAX_SAMPLE),
    "budget": count(MAX_EVALUATIONS),
    "runs": count(MAX_GAMES),
    "common-streams": truth,
    "baseline": text,
}
_CHECK_KEYS = _SHARED_KEYS | {
    "rows": counts(MAX_ROWS, least=0),
    "families": texts,
    "instances": count(MAX_GAMES),
    "folder": text,
    "pattern": text,
    "backends": texts,
    "encodings": texts,
}
