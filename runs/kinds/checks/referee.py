"""Stored verdicts held against the scorer, each other, and what their family guarantees."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from common import Code, History, InputError
from common.seeds import derive_seed
from csp.instances.families import FAMILIES, PLANTED, generate, planted_secret
from runs.records import Key, Record, board_of
from runs.store.folders import Folder


class Ruling(NamedTuple):
    """Why a `check` of an `instance` is wrong. `fitting` is a code that refutes its denial."""

    check: Record
    instance: Key
    why: str
    fitting: Code | None = None


def instance_of(cell: Record) -> Key:
    """What seeds a cell's instances. All methods share it, and so do all families."""
    return "instance", str(board_of(cell)), cell["rows"]


def rulings(checks: Callable[[], Iterable[tuple[Folder, Record]]]) -> list[Ruling]:
    """One for each check whose verdict is refuted. The lab scored its own witnesses as it ran."""
    wrong: list[Ruling] = []
    denials: dict[Key, list[Record]] = defaultdict(list)
    claims: dict[Key, list[Record]] = defaultdict(list)
    for folder, check in checks():
        if check.get("misfit"):
            wrong.append(Ruling(check, identity(folder, check), str(check["misfit"])))
        elif check["verdict"] == "unsatisfiable":
            denials[identity(folder, check)].append(check)
    for folder, check in checks() if denials else ():
        claimed = check["verdict"] == "satisfiable" and not check.get("misfit")
        if claimed and (instance := identity(folder, check)) in denials:
            claims[instance].append(check)
    for instance, denied in denials.items():
        wrong += _settle(instance, denied, claims[instance])
    return wrong


def _settle(instance: Key, denied: list[Record], claims: list[Record]) -> list[Ruling]:
    """Where verdicts differ and no witness settles it, neither side is believed."""
    standing = [check for check in claims if not _misfits(check, instance)]
    wrong = [Ruling(c, instance, "its code does not fit") for c in claims if c not in standing]
    denial = "it claims that no code fits"
    if instance[0] in PLANTED:
        seed = instance[-1]
        secret = planted_secret(board_of(denied[0]), seed) if isinstance(seed, int) else None
        why = f"{denial}, but the planted secret does"
        return wrong + [Ruling(check, instance, why, secret) for check in denied]
    if witness := next((check for check in standing if check.get("code")), None):
        why = f"{denial}, but {witness['method']} found one"
        return wrong + [Ruling(check, instance, why, witness["code"]) for check in denied]
    why = "the verdicts differ, and no code settles it"
    return wrong + [Ruling(check, instance, why) for check in denied + standing if standing]


def identity(folder: Folder, check: Record) -> Key:
    """What is equal for checks of one history, in whichever folders. A family's name is first."""
    source, setting, study = check["source"], instance_of(check), folder.manifest
    if source in study.get("files", {}):
        return None, study["files"][source]
    if source not in FAMILIES:
        return None, folder.path, source, *setting, check["instance"]
    if "seed" in check:
        return source, *setting, check["seed"]
    if "seed" in study:
        return source, *setting, derive_seed(study["seed"], *setting, check["instance"])
    return source, *setting, check["instance"], folder.path


def made_again(check: Record, instance: Key) -> History | None:
    """The history of a check, if it is of a family and its seed is known."""
    source, *_, seed = instance
    if source in FAMILIES and isinstance(seed, int):
        return generate(source, board_of(check), check["rows"], seed)
    return None


def _misfits(check: Record, instance: Key) -> bool:
    """Whether its code is shown not to fit. On a planted instance the verdict is right anyway."""
    if instance[0] in PLANTED or not check.get("code"):
        return False
    if (history := made_again(check, instance)) is None:
        return False
    with suppress(InputError, TypeError):  # It may be no code of this board.
        return bool(history.wrong_rows(history.board.as_code(check["code"])))
    return True
