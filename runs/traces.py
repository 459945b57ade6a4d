"""A game's generations, written as a table."""

import csv
import json
import logging
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from common.writing import replacing
from runs.records import FORMAT, Record

NO_GENERATIONS = "No generations: the solver does not search, or won with its opening."


def generations(details: Iterable[Mapping[str, Any]]) -> list[Record]:
    """Every generation in a game's details, each with the `turn` that it belongs to."""
    moves = enumerate(details, 1)
    return [{"turn": turn, **each} for turn, move in moves for each in move.get("trace", ())]


def write_trace(details: Iterable[Mapping[str, Any]], path: str | Path) -> None:
    """Write the generations as `.csv`, as one `.json` object, or else as a JSON object a line."""
    rows, path = generations(details), Path(path)
    if not rows:
        logging.getLogger("codebreaker").warning(NO_GENERATIONS)
    with replacing(path) as file:
        if path.suffix.lower() == ".csv":
            flat = [row | row.get("operators", {}) for row in rows]
            columns = dict.fromkeys(key for row in flat for key in row if key != "operators")
            writer = csv.DictWriter(file, list(columns), restval=0, extrasaction="ignore")
            writer.writeheader()
            writer.writerows(flat)
        elif path.suffix.lower() == ".json":
            json.dump({"format": FORMAT, "generations": rows}, file)
        else:
            file.writelines(json.dumps(row) + "\n" for row in rows)
