"""A game's generations, as a table in a file or in a pandas frame."""

import csv
import json
import logging
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from common.writing import replacing
from runs.records import FORMAT, Record

NO_GENERATIONS = "No generations: the solver does not search, or won with its opening."
NO_TRACE = "No generations: they are kept only with trace=True, and by a solver that searches."


def generations(details: Iterable[Mapping[str, Any]]) -> list[Record]:
    """Every generation in a game's details, each with the `turn` that it belongs to."""
    moves = enumerate(details, 1)
    return [{"turn": turn, **each} for turn, move in moves for each in move.get("trace", ())]


def trace_frame(details: Iterable[Mapping[str, Any]]) -> Any:
    """A pandas frame with a row for each generation, and a column for each operator's credit."""
    return tidy([({}, details)])


def tidy(games: Iterable[tuple[Record, Iterable[Mapping[str, Any]]]]) -> Any:
    """As `trace_frame`, for the details of many games, each led by columns of its own."""
    import pandas as pd

    rows = [own | _flat(row) for own, details in games for row in generations(details)]
    if not rows:
        logging.getLogger("codebreaker").warning(NO_TRACE)
    return pd.DataFrame(rows)


def write_trace(details: Iterable[Mapping[str, Any]], path: str | Path) -> None:
    """Write the generations as `.csv`, as one `.json` object, or else as a JSON object a line."""
    rows, path = generations(details), Path(path)
    if not rows:
        logging.getLogger("codebreaker").warning(NO_GENERATIONS)
    with replacing(path) as file:
        if path.suffix.lower() == ".csv":
            flat = list(map(_flat, rows))
            columns = dict.fromkeys(key for row in flat for key in row)
            writer = csv.DictWriter(file, list(columns), restval=0)
            writer.writeheader()
            writer.writerows(flat)
        elif path.suffix.lower() == ".json":
            json.dump({"format": FORMAT, "generations": rows}, file)
        else:
            file.writelines(json.dumps(row) + "\n" for row in rows)


def _flat(generation: Record) -> Record:
    own = {key: value for key, value in generation.items() if key != "operators"}
    return own | dict(generation.get("operators", {}))
