"""An edit that can matter changes the fingerprint, and one that cannot leaves it."""

import importlib
import os
import subprocess
import sys
from functools import partial
from types import ModuleType

import pytest
from deap import tools

from evo import Genetic
from runs.provenance.fingerprint import changed_parts, fingerprint
from runs.registry import parse_solver

MINE = '''
"""My operators."""
import functools, random
from dataclasses import dataclass

import kit.rates
from common import Solver
from kit import shift

LIMIT = 3
NAMES = {"a", "b", "c"}
TABLE = {}
TABLE["x"] = 10

@functools.cache
def helper(n):
    return n % LIMIT + TABLE["x"]

def mutate(child, step=1):
    """Moves a peg."""
    from kit.late import last
    # The first peg only.
    child[0] = helper(shift(child[0])) + kit.rates.RATE + len(NAMES) + last(step)
    return (child,)

def unrelated():
    return random.random() + 7

class Cooling:
    start = 0.25
    def __init__(self, speed=1):
        self.speed = speed
    def __call__(self, child):
        return mutate(child, self.speed * self.start)

def scaled(factor):
    return lambda child: mutate(child, factor)

@dataclass(frozen=True, kw_only=True)
class Mine(Solver):
    depth: int = 2
    def start(self, board, rng):
        return mutate([self.depth])
'''
KIT = {
    "__init__": "from .moves import *",
    "moves": "from . import rates\ndef shift(n): return n + rates.STEP\ndef other(): return 44",
    "rates": "RATE = 0.5\nSTEP = 6\nUNUSED = 55",
    "late": "def last(n): return n * 8",
}
USES = [
    "Genetic(mutator=mutate)",
    "Genetic(mutator=partial(mutate, step=2))",
    "Genetic(mutator=Cooling())",
    "Genetic(mutator=Cooling().__call__)",
    "Genetic(mutator=scaled(2))",
    "Mine()",
]
MATTERS = [
    ("child[0] =", "child[1] ="),
    ("step=1", "step=4"),
    ("n % LIMIT", "n // LIMIT"),
    ("LIMIT = 3", "LIMIT = 4"),
    ('TABLE["x"] = 10', 'TABLE["x"] = 11'),
    ('"c"}', '"c", "d"}'),
    ("RATE = 0.5", "RATE = 0.6"),
    ("STEP = 6", "STEP = 7"),
    ("n * 8", "n * 9"),
]
CANNOT_MATTER = [
    ("# The first peg only.", "# Another\n\n    # comment."),
    ("Moves a peg.", "Shifts a peg."),
    ("+ 7", "+ 77"),
    ("def unrelated", "def added(): ...\ndef renamed"),
    ("return (child,)", "return (\n        child,\n    )"),
    ("return 44", "return 45"),
    ("UNUSED = 55", "UNUSED = 56"),
]


@pytest.fixture(params=["file", "notebook"])
def taken(request, tmp_path, monkeypatch):
    """The fingerprint of an expression over MINE and KIT, after an edit to them."""
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "kit").mkdir()

    def forget():
        for name in [name for name in sys.modules if name.partition(".")[0] in ("mine", "kit")]:
            del sys.modules[name]

    def take(use, old="", new=""):
        forget()
        for name, text in KIT.items():
            (tmp_path / "kit" / f"{name}.py").write_text(text.replace(old, new))
        (tmp_path / "mine.py").write_text(source := MINE.replace(old, new))
        importlib.invalidate_caches()
        if request.param == "file":
            module = importlib.import_module("mine")
        else:
            monkeypatch.setitem(sys.modules, "__main__", module := ModuleType("__main__"))
            exec(source, vars(module))
        return fingerprint(eval(use, vars(module) | {"Genetic": Genetic, "partial": partial}))

    yield take
    forget()


@pytest.mark.parametrize("use", USES)
def test_only_an_edit_that_can_matter_shows(taken, use):
    before = taken(use).digest
    assert [edit for edit in MATTERS if taken(use, *edit).digest == before] == []
    assert [edit for edit in CANNOT_MATTER if taken(use, *edit).digest != before] == []


def test_arguments_and_state_count(taken):
    uses = [f"Genetic(mutator={made})" for made in ("Cooling({})", "scaled({})")]
    uses += ["Genetic(mutator=partial(mutate, step={}))"]
    uses += ["Genetic(mutator=functools.update_wrapper(partial(mutate, step={}), mutate))"]
    uses += ["Genetic(mutator=scaled(__import__('re').compile('{}')))"]
    assert len({taken(use.format(n)).digest for use in uses for n in (2, 3)}) == 10
    assert taken(USES[2]).digest != taken(USES[2], "start = 0.25", "start = 0.5").digest


def test_what_changed_is_named(taken):
    old, new = taken(USES[0]), taken(USES[0], "STEP = 6", "STEP = 7")
    assert "kit.rates.STEP" in changed_parts(old.parts, new.parts)
    assert old.imported.differences() == ["kit.rates.STEP"] and not new.imported.differences()


@pytest.mark.parametrize(
    "source",
    [
        "def low(): return 1\ndef mutate(child): return globals()['low']()",
        "ALL = []\n@ALL.append\ndef low(): return 1\ndef mutate(child): return ALL[0]()",
        "def up():\n global N\n N = lambda: 1\n return 1\nup()\ndef mutate(child): return N()",
    ],
)
def test_a_file_that_reaches_its_code_indirectly(taken, source, request):
    if request.node.callspec.params["taken"] == "notebook" and "low']" in source:
        pytest.skip("cloudpickle does not send what is only looked up by its name")
    edited = source.replace("return 1", "return 2").replace(": 1", ": 2")
    assert taken(USES[0], MINE, source).digest != taken(USES[0], MINE, edited).digest


def test_the_lab_and_libraries_have_none():
    assert not any(fingerprint(parse_solver(name)) for name in ("ga", "ga-tuned", "knuth"))
    assert fingerprint(Genetic(crossover=tools.cxTwoPoint)) is None


def test_every_process_agrees(tmp_path):
    (tmp_path / "kit").mkdir()
    for name, text in KIT.items():
        (tmp_path / "kit" / f"{name}.py").write_text(text)
    ending = "\nfrom evo import Genetic\nfrom functools import partial\n"
    ending += "from runs.provenance.fingerprint import fingerprint\n"
    ending += (
        "rng = random.Random()\nUSED = [" + ", ".join(USES) + ", Genetic(mutator=lambda c: rng)]"
    )
    script = MINE + ending + "\nprint([fingerprint(each).digest for each in USED])"
    printed = {
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "12"
    }
    assert len(printed) == 1
