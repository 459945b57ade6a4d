"""Commands: generate, decode and export."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from common.limits import DEFAULT_TIME_LIMIT
from runs.cli import flags

if TYPE_CHECKING:
    from csp import OneInThree, VertexCover


_REDUCTIONS = ("cover", "one-in-three", "consistent-one-in-three")
_NAMED = "cover, one-in-three or consistent-one-in-three"

Out = Annotated[
    Path | None, Option("--out", metavar="FILE", help="Where to write. [default: standard output]")
]
CoverSize = Annotated[
    int | None, Option("--size", help="For cover: the most vertices in the cover.")
]


def generate(
    family: Annotated[
        str,
        Argument(
            metavar="FAMILY",
            help=f"puzzle, planted, misscored, swapped, consistent, random, {_NAMED}.",
        ),
    ],
    file: Annotated[
        str | None,
        Argument(metavar="FILE", help="For cover, a DIMACS graph; for one-in-three, a DIMACS CNF."),
    ] = None,
    *,
    typed: flags.TypedBoard,
    rows: Annotated[int | None, Option(help="How many rows. [default: one for each peg]")] = None,
    seed: flags.Seed = None,
    size: CoverSize = None,
    time_limit: Annotated[
        float, Option(help="Seconds for finding a puzzle or consistent guesses.")
    ] = DEFAULT_TIME_LIMIT,
    out: Out = None,
    json: flags.Json = False,
) -> None:
    """Make a puzzle or a satisfiability instance.

    A puzzle has one solution and no row to spare. An instance is a random history, or the
    reduction of a DIMACS file.
    """
    import csp
    from common.deadline import require_time_limit
    from common.errors import unknown
    from common.seeds import seed_or_draw
    from runs.cli import output
    from runs.cli.views.instances import instance_json, instance_text

    require_time_limit(time_limit)
    grade: dict[str, object] = {}
    if family == "puzzle":
        _refuse(family, FILE=file, size=size, rows=rows)
        seed = seed_or_draw(seed)
        history = csp.generate_puzzle(typed.resolve(), seed, time_limit=time_limit)
        if difficulty := csp.puzzle_difficulty(history, time_limit=time_limit):
            grade = difficulty._asdict()
    elif family in _REDUCTIONS:
        _refuse(family, board=typed.size, rows=rows)
        _refuse(family, **vars(typed))
        history, seed = _problem(family, file, size).history, None  # Nothing is drawn.
    elif family in csp.FAMILIES:
        _refuse(family, FILE=file, size=size)
        made_on = typed.resolve()
        rows, seed = made_on.pegs if rows is None else rows, seed_or_draw(seed)
        history = csp.generate(family, made_on, rows, seed, time_limit=time_limit)
        if len(history) < rows:
            output.err.print(f"Stopped at {len(history)} rows: the next guess was the secret.")
    else:
        raise unknown("family", family, ["puzzle", *csp.FAMILIES, *_REDUCTIONS])
    about: dict[str, object] = {"family": family, "seed": seed, "size": size} | grade
    _write(instance_text(history, about), out, source=file, json=json)
    if json:
        secret = (
            None if seed is None or family == "random" else csp.planted_secret(history.board, seed)
        )
        output.print_json(instance_json(history, about | {"secret": secret}))


def decode(
    family: Annotated[str, Argument(metavar="FAMILY", help=f"{_NAMED}.")],
    file: Annotated[str, Argument(metavar="FILE", help="The DIMACS file that generate was given.")],
    size: CoverSize = None,
    code: Annotated[
        str | None, Option("--code", help="The witness, typed out.", metavar="CODE")
    ] = None,
    witness: Annotated[
        str | None,
        Option(
            metavar="FILE",
            help="A file with a code, the output of check --json, or a solver's model of an "
            "exported file. [default: standard input]",
        ),
    ] = None,
    json: flags.Json = False,
) -> None:
    """Turn a reduction's witness into a cover or an assignment."""
    from common import Contradiction, InputError, OutOfTime
    from common.errors import unknown
    from common.notation import read_text
    from csp import parse_witness
    from runs.cli import output

    if family not in _REDUCTIONS:
        raise unknown("reduction", family, _REDUCTIONS)
    if code is not None and witness is not None:
        raise InputError("give either --code or --witness")
    if code is None and file == (witness or "-") == "-":
        raise InputError("the DIMACS file and the witness cannot both be standard input")
    problem = _problem(family, file, size)
    text = read_text(witness or "-") if code is None else code
    key = "cover" if family == "cover" else "assignment"
    try:
        solution = problem.decode(parse_witness(text, problem.history.board))
    except (Contradiction, OutOfTime) as error:
        if json:
            output.print_json({key: None, "reason": str(error)})
        raise
    if json:
        output.print_json({key: solution})
    else:
        output.say(f"{key.title()}: {' '.join(map(str, solution)) or 'empty'}")


def export(
    file: flags.HistoryFile,
    format: Annotated[
        str | None, Option(help="opb, cnf or cpsat. [default: by the suffix of --out, else opb]")
    ] = None,
    encoding: Annotated[str, Option(help="unary, or for cpsat also textbook.")] = "unary",
    out: Out = None,
    *,
    typed: flags.TypedBoard,
    notation: flags.Notation,
    rules: flags.Rules = None,
    json: flags.Json = False,
) -> None:
    """Write a history as OPB, DIMACS CNF or a CP-SAT model."""
    from common.notation import Reading
    from csp.model import exports
    from runs.cli.output import print_json
    from runs.cli.views.reading import skipped_field, warn_of_skipped
    from runs.records import rules_field

    if format is None:
        format = exports.format_of(out) if out and _is_file(out) else "opb"
    reading = Reading.read(file, typed, rules=rules or (), **notation)
    warn_of_skipped(reading.skipped)
    history = reading.history
    text = exports.export(history, format, encoding=encoding)
    _write(text, out, source=file, json=json)
    if json:
        made: dict[str, object] = {
            "format": format,
            "encoding": encoding,
            "board": history.board.name,
        }
        made |= rules_field(history) | skipped_field(reading.skipped)
        print_json(made | {"text": None if out and _is_file(out) else text})


def _problem(family: str, file: str | None, size: int | None) -> "VertexCover | OneInThree":
    from common import InputError
    from csp import ConsistentOneInThree, OneInThree, VertexCover

    if file is None:
        raise InputError(f"{family} needs a DIMACS file, or - for standard input")
    if family != "cover":
        _refuse(family, size=size)
        return (OneInThree if family == "one-in-three" else ConsistentOneInThree).read(file)
    if size is None:
        raise InputError("cover needs --size, the most vertices that the cover may have")
    return VertexCover.read(file, size)


def _refuse(family: str, **settings: object) -> None:
    """Refuse settings that mean nothing for `family`, rather than ignore them."""
    from common import InputError

    for name, value in settings.items():
        if value is not None and value is not False:
            flag = name if name.isupper() else "--" + name.replace("_", "-")
            raise InputError(f"{family} takes no {flag}")


def _is_file(out: Path) -> bool:
    return str(out) != "-"


def _write(text: str, out: Path | None, source: str | None, json: bool) -> None:
    """To the file, or else to standard output unless that is kept for JSON."""
    from common import InputError
    from common.writing import write_text
    from runs.cli.output import print_file

    if not (out and _is_file(out)):
        print_file("" if json else text)
    elif source and Path(source).exists() and out.exists() and out.samefile(source):
        raise InputError(f"--out would overwrite the input, {source}")
    else:
        write_text(out, text)
