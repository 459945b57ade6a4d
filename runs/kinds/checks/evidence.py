"""The instances on which a method was caught out, as files that `check` reads."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from common import History, InputError, OutOfTime
from common.notation import format_code, format_history
from common.seeds import derive_seed
from common.writing import write_text
from runs.kinds.checks.referee import Ruling, made_again
from runs.records import board_of

_FOLDER = "wrong"
_FILES_A_CELL = 10


def write_evidence(rulings: Iterable[Ruling], out: Path, files: Mapping[str, History]) -> list[str]:
    """Write the first of one cell's instances, and name them from `out`. No file is replaced."""
    names = []
    for ruling in sorted(rulings, key=lambda each: each.check["instance"])[:_FILES_A_CELL]:
        name = f"{_FOLDER}/{_stem(ruling)}.txt"
        if not (out / name).exists() and (history := _history(ruling, files)) is not None:
            (out / _FOLDER).mkdir(parents=True, exist_ok=True)
            write_text(out / name, _heading(ruling, history) + format_history(history))
        if (out / name).exists():
            names.append(name)
    return names


def _history(ruling: Ruling, files: Mapping[str, History]) -> History | None:
    with suppress(OutOfTime):  # A consistent instance takes a search.
        return files.get(ruling.check["source"], made_again(ruling.check, ruling.instance))
    return None


def _stem(ruling: Ruling) -> str:
    """It ends in a digest, since labels may differ only in what a file's name cannot hold."""
    check = ruling.check
    parts = check["method"], check["source"], check["board"], check["rows"], check["instance"]
    plain = "-".join(re.sub(r"\W+", "_", str(part), flags=re.ASCII)[:40] for part in parts)
    return f"{plain}-{derive_seed(str((parts, ruling.instance))) % 16**6:06x}"


def _heading(ruling: Ruling, history: History) -> str:
    check = ruling.check
    lines = [f"{check['method']} is wrong: {ruling.why}."]
    if ruling.fitting:
        with suppress(InputError, TypeError):  # Another program's record may hold anything.
            code = format_code(history.board.as_code(ruling.fitting), history.board)
            lines.append(f"This code fits: {code}")
    seed = f", seed {ruling.instance[-1]}" if ruling.instance[0] else ""
    lines.append(f"From {check['source']} on {board_of(check)}{seed}.")
    return "".join(f"# {' '.join(line.split())}\n" for line in lines)
