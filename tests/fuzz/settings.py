"""Fuzz the readers of study files and solver options: any text is read, or is bad input.

    pip install atheris
    mkdir corpus && python tests/fuzz/settings.py corpus runs/study/ready -max_total_time=120

Text that names an import path is passed over, since reading it would import whatever it names.
"""

import re
import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["common", "runs", "tomllib"]):
    from common import Board, InputError
    from common.game.solver import refusal
    from runs.registry import CODEMAKERS, SOLVERS, describe, parse_codemaker, parse_solver
    from runs.study.files import parse_study

NAMES = [*SOLVERS, *CODEMAKERS]
KEYS = {name: list(describe(parse_solver(name))["options"]) for name in SOLVERS}


def read(data):
    text = data.decode(errors="ignore")
    if re.search(r"[^\W\d]\w*\.[^\W\d]|weights|prior|folder|secrets *=", text):
        return
    with suppress(InputError):
        parse_study(text, quick=len(data) % 2).cells()
    if len(data) > 2:
        name = NAMES[data[0] % len(NAMES)]
        keys = KEYS.get(name, ["rate"])
        key, value = keys[data[1] % len(keys)], data[2:].decode(errors="ignore")
        with suppress(InputError):
            if name in CODEMAKERS:
                parse_codemaker(f"{name}:{key}={value}")
            elif key not in ("weights", "prior"):
                refusal(parse_solver(f"{name}:{key}={value}"), Board())


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
