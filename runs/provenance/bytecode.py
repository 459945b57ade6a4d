"""What compiled code does and which names it uses, whatever its lines and comments."""

import dis
from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile
from types import CodeType

Names = tuple[str, ...]
"""A name and the attributes that are taken of it, as in `helpers.rates.LOW`."""

_LAYOUT = {"NOP", "EXTENDED_ARG", "NOT_TAKEN"}


def steps_of(code: CodeType) -> list[object]:
    """The signature and the instructions, with values in place of offsets and indices."""
    instructions = _instructions(code)
    offsets = [each.offset for each in instructions]

    def operand(each: dis.Instruction) -> object:
        if each.opcode in dis.hasconst:
            return code.co_consts[each.arg or 0]
        return bisect_left(offsets, each.argval) if each.opcode in dis.hasjrel else each.argval

    handlers = [
        [bisect_left(offsets, offset) for offset in entry[:3]]
        for entry in dis.Bytecode(code).exception_entries  # type: ignore[attr-defined]
    ]
    signature = code.co_argcount, code.co_kwonlyargcount, code.co_varnames
    return [signature, handlers, *((each.opname, operand(each)) for each in instructions)]


def globals_read(code: CodeType) -> Iterator[Names]:
    for instructions in map(_instructions, _with_nested(code)):
        for at, each in enumerate(instructions):
            if each.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                after = (instructions[later] for later in range(at + 1, len(instructions)))
                dots = takewhile(lambda step: step.opname in ("LOAD_ATTR", "LOAD_METHOD"), after)
                yield each.argval, *(step.argval for step in dots)


def globals_bound(code: CodeType) -> set[str]:
    """The names that a module's top-level `code` gives a value."""
    return {each.argval for each in _instructions(code) if each.opname == "STORE_NAME"}


def imports_in(code: CodeType) -> Iterator[tuple[str, Names]]:
    """Each module, with the dots of a relative import, and the name taken from it if any."""
    for instructions in map(_instructions, _with_nested(code)):
        for at, each in enumerate(instructions):
            if each.opname == "IMPORT_NAME":
                level, taken = (step.argval for step in instructions[at - 2 : at])
                for name in taken or ["*"]:
                    yield "." * level + each.argval, () if name == "*" else (name,)


def _instructions(code: CodeType) -> list[dis.Instruction]:
    return [each for each in dis.get_instructions(code) if each.opname not in _LAYOUT]


def _with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_nested(constant)
