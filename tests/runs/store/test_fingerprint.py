"""An edit to a user's code changes its fingerprint, and one to its comments does not."""

import importlib
import sys
from functools import partial

import pytest
from deap import tools

from common.imports import load
from evo import Genetic
from runs.registry import parse_solver
from runs.store.fingerprint import changed_parts, fingerprint

FILES = {
    "own.py": '''
"""My operators."""
from kit import shift

def mutate(child, step=1):
    """Moves a peg."""
    import late
    # The first peg only.
    child[0] = shift(child[0]) + late.LAST
    return (child,)

class Cooling:
    def __call__(self, child):
        return mutate(child)

def scaled(factor):
    return lambda child: mutate(child, factor)
''',
    "kit/__init__.py": "from .moves import *",
    "kit/moves.py": "from . import rates\ndef shift(n): return n + rates.STEP",
    "kit/rates.py": "import scipy\nSTEP = 6",
    "late.py": "LAST = 8",
    "unused.py": "UNUSED = 55",
}
USES = {
    "function": lambda own: own.mutate,
    "partial": lambda own: partial(own.mutate, step=2),
    "instance": lambda own: own.Cooling(),
    "method": lambda own: own.Cooling().__call__,
    "closure": lambda own: own.scaled(2),
}


@pytest.fixture
def taken(tmp_path, monkeypatch):
    """The fingerprint of a GA with a mutator from FILES, after an edit to them."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "kit").mkdir()

    def forget():
        for name in [name for name in sys.modules if name.partition(".")[0] in ("own", "kit")]:
            del sys.modules[name]

    def take(use, old="", new=""):
        forget()
        for name, text in FILES.items():
            (tmp_path / name).write_text(text.replace(old, new))
        importlib.invalidate_caches()
        return fingerprint(Genetic(mutator=USES[use](load("own"))))

    yield take
    forget()


@pytest.mark.parametrize("use", USES)
def test_an_edit_shows_and_is_named(taken, use):
    before = taken(use)
    assert before.libraries >= {"scipy"}
    for old, new, named in [
        ("step=1", "step=4", ["own"]),
        ("STEP = 6", "STEP = 7", ["kit.rates"]),
        ("LAST = 8", "LAST = 9", ["late"]),
        ("# The first peg only.", "# Another\n\n    # comment.", []),
        ("Moves a peg.", "Shifts a peg.", []),
        ("return (child,)", "return (\n        child,\n    )", []),
        ("UNUSED = 55", "UNUSED = 56", []),
    ]:
        after = taken(use, old, new)
        assert changed_parts(before.parts, after.parts) == named
        assert (after.digest != before.digest) == bool(named)


def test_the_lab_and_libraries_have_none():
    assert not any(fingerprint(parse_solver(name)) for name in ("ga", "ga-tuned", "knuth"))
    assert fingerprint(Genetic(crossover=tools.cxTwoPoint)) is None
