"""Study files: TOML that describes a study of any kind."""

import tomllib
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from typing import Any

from common.errors import InputError, unknown
from common.imports import also_from
from common.notation import read_text
from common.validation import at
from runs.study.kind import kind_named
from runs.study.plan import Study
from runs.study.toml import table, text

READY = Path(__file__).with_name("ready")
_CLASH = '. A key has one value; beside search = ..., quote a parameter: "search.rate" = ...'


def ready_studies() -> list[str]:
    """The names of the studies that come with the package."""
    return sorted(path.stem for path in READY.glob("*.toml"))


def load_study(
    source: str | Path, *, quick: bool = False, changes: dict[str, Any] | None = None
) -> Study:
    """The study in a file, or the ready one of that name.

    `quick` applies its `[quick]` table, and `changes` replaces keys of the file.
    """
    path = Path(source)
    if not path.is_file() and str(source) in ready_studies():
        path = READY / f"{source}.toml"
    elif not path.exists() and str(source) == path.stem != "-":
        raise unknown("study", str(source), ready_studies())
    content = read_text(source if source == "-" else path)
    # A user's own solver may be a module beside the study, and may read files there.
    with at(str(source)), also_from(Path.cwd(), path.parent), chdir(path.parent):
        return parse_study(content, quick=quick, changes=changes)


def parse_study(
    content: str, *, quick: bool = False, changes: dict[str, Any] | None = None
) -> Study:
    try:
        keys = table(tomllib.loads(content))
    except (ValueError, RecursionError) as error:
        fault = "it is nested too deeply" if isinstance(error, RecursionError) else error
        hint = _CLASH if "Cannot overwrite" in str(fault) or "Cannot mutate" in str(fault) else ""
        raise InputError(f"not valid TOML: {fault}{hint}") from None
    with at("quick"):
        smaller = table(keys.pop("quick")) if "quick" in keys else None
    with at("kind"):
        kind = kind_named(text(keys.pop("kind", "games"))).study
    if quick and smaller is None:
        raise InputError("the study has no [quick] table")
    replaced = table(changes or {})
    study = kind.from_file(kind.overlaid(keys, replaced))
    if "boards" not in replaced:
        study.proofread()
    if smaller is None:
        return study
    with at("quick"):  # Read even if it is not asked for, so that its mistakes show.
        quick_study = kind.from_file(kind.overlaid(kind.overlaid(keys, smaller), replaced))
    return replace(quick_study, quick=True) if quick else study
