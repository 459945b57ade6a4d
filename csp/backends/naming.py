"""From the name of a back end or an encoding, the lab's or a user's, to the function."""

from collections.abc import Mapping

from common import InputError
from common.errors import quote, unknown
from common.imports import load
from common.options import split_options
from common.parts import with_keywords
from common.plugins import Function, core_of

Method = str | Function
"""A function, a name of the lab's, or an import path. Text may end in `:key=value,key=value`."""

# None marks what is no single function: `cpsat` runs an encoding, and `auto` and `staged` each
# choose among several searches.
BACKENDS = {
    "auto": None,
    "cpsat": None,
    "constraint": "csp.backends.backtracking.Backtracking",
    "enumerate": "csp.backends.enumeration.Enumeration",
    "sat": "csp.backends.sat.Sat",
}
ENCODINGS = {
    "staged": None,
    "unary": "csp.model.encodings.unary",
    "textbook": "csp.model.encodings.textbook",
}


def resolved(given: Method, role: str, names: Mapping[str, str | None]) -> Method:
    """The function that `given` stands for, or else a name that stands for none."""
    if callable(given):
        return given
    if not isinstance(given, str):
        raise InputError(f"the {role} must be a name or a function, not {quote(given)}")
    name, options = split_options(given) if "=" in given else (given, {})
    if name not in names and "." not in name and ":" not in name:
        raise unknown(role, name, names)
    if name.partition(":")[0] in names.keys() - {name}:
        split_options(name)  # It says how an option is written.
    if (path := names.get(name, name)) is None:
        if options:
            raise InputError(f"the {role} {name} has no options")
        return name
    if not callable(function := load(path)):
        raise InputError(f"the {role} {name} is not a function")
    made: Function = with_keywords(role, function, options) if options else function
    return made


def is_shipped(function: Function) -> bool:
    """A user's wrapper is not, though `functools.wraps` gives it the module of the lab's."""
    core = core_of(function)
    in_lab = str(getattr(core, "__module__", "")).startswith("csp.")
    return in_lab and not hasattr(core, "__wrapped__")
