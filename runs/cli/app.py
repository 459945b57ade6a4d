"""The commands gathered into one program, and errors turned into exit codes."""

import atexit
import gc
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from importlib import import_module
from typing import Annotated, Any, NoReturn

import typer

from common.errors import Contradiction, InputError, OutOfTime
from runs.cli.exits import Exit
from runs.cli.groups import expanded

_HELP: dict[str, Any] = {"help_option_names": ["-h", "--help"]}
_MODULES = {
    **dict.fromkeys(("score", "solve", "hint", "solvers"), "games"),
    **dict.fromkeys(("compare", "bench", "run", "merge", "report", "tune"), "studies"),
    "check": "checking",
    **dict.fromkeys(("generate", "decode", "export"), "instances"),
    **dict.fromkeys(("tree", "verify"), "trees"),
    "value": "value",
    **dict.fromkeys(("play", "assist"), "interactive"),
    "review": "reviewing",
}
"""Where each command is, in the order of the help."""


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"codebreaker-lab {version('codebreaker-lab')}")
        raise typer.Exit


def _lab(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """A Mastermind lab: run codebreakers, check guess histories and study how both scale."""


@cache
def program(*commands: str) -> Any:
    """The program with all its commands or, to start sooner, with only some."""
    app = typer.Typer(
        callback=_lab,
        no_args_is_help=True,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings=_HELP,
    )
    for name in commands or _MODULES:
        app.command()(expanded(getattr(import_module(f"runs.cli.{_MODULES[name]}"), name)))
    group: Any = typer.main.get_command(app)
    for command in (group, *group.commands.values()):
        for flag in command.get_params(typer.Context(command, **_HELP)):
            flag.get_runtime_param = _Conversion
    return group


class _Conversion:
    """Typer converts values with Pydantic, which is slow to import. Plain ones can do without."""

    def coerce(self, value: Any, param: Any, ctx: typer.Context) -> Any:
        declared = param.type_descriptor
        if value is None or value is param.default:
            return value
        if declared.annotation in (bool, int, float, str, list[str]) and not declared.is_ranged:
            with suppress(ValueError):  # Typer words the error, or accepts 1.0 as a whole number.
                return declared.annotation(value)
        return type(param).get_runtime_param(param).coerce(value, param, ctx)


def main(arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command line and exit."""
    _prepare()
    first = (sys.argv[1:] if arguments is None else arguments)[:1]
    try:
        try:
            program(*_MODULES.keys() & first)(arguments, prog_name="codebreaker")
        finally:
            sys.stdout.flush()
    except SystemExit as stop:
        # Typer and Rich answer a closed pipe with 1, which here would mean unsatisfiable.
        if isinstance(stop.__context__, BrokenPipeError):
            _leave_closed_pipe()
        raise
    except BrokenPipeError:
        _leave_closed_pipe()
    except InputError as error:
        _fail(f"Error: {error}", Exit.BAD_INPUT)
    except Contradiction as error:
        _fail(f"Impossible: {error}", Exit.UNSATISFIABLE)
    except OutOfTime as error:
        _fail(f"Out of time: {error}", Exit.OUT_OF_TIME)
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        _fail(f"Error: {where}{error.strerror or error}", Exit.BAD_INPUT)
    except MemoryError:
        _fail("Error: this request needs more memory than is available", Exit.BAD_INPUT)
    except Exception:
        import traceback

        _fail(f"{traceback.format_exc()}Internal error: please report it.", Exit.INTERNAL)
    sys.exit(Exit.DONE)


def _prepare() -> None:
    # The helper processes of libraries would otherwise import from the current folder.
    os.environ["PYTHONSAFEPATH"] = "1"
    # BLAS would start a thread for every core, whatever --jobs says.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Collecting Numba's objects on the way out would take a quarter of a second.
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    log = logging.getLogger("codebreaker")
    log.setLevel(logging.INFO)
    log.handlers = [logging.StreamHandler()]


def _leave_closed_pipe() -> NoReturn:
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes it once more.
    sys.exit(Exit.CLOSED_PIPE)


def _fail(message: str, code: Exit) -> NoReturn:
    sys.stderr.write(message + "\n")
    sys.exit(code)
