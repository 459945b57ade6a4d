"""Stored verdicts held against each other, and against what their family guarantees."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress

from common import InputError
from common.seeds import derive_seed
from runs.records import Key, Record, board_of
from runs.store.folders import Folder

_SATISFIABLE = ("planted", "consistent")
_SLIPPED = ("misscored", "swapped")


def instance_of(cell: Record) -> Key:
    """What seeds a cell's instances. All methods share it, and so do all families."""
    return "instance", str(board_of(cell)), cell["rows"]


def wrong_checks(checks: Callable[[], Iterable[tuple[Folder, Record]]]) -> list[Record]:
    """The checks whose verdict is refuted.

    Where verdicts differ and no witness settles it, neither side is believed.
    """
    denials: dict[Key, list[Record]] = defaultdict(list)
    claims: dict[Key, list[Record]] = defaultdict(list)
    for folder, check in checks():
        if check["verdict"] == "unsatisfiable":
            denials[_instance(folder, check)].append(check)
    for folder, check in checks() if denials else ():
        if check["verdict"] == "satisfiable" and (instance := _instance(folder, check)) in denials:
            claims[instance].append(check)

    wrong = []
    for instance, denied in denials.items():
        standing = [check for check in claims[instance] if not _misfits(check, instance)]
        wrong += [check for check in claims[instance] if check not in standing]
        if instance[0] in _SATISFIABLE or any(check.get("code") for check in standing):
            wrong += denied
        elif standing:
            wrong += denied + standing
    return wrong


def _instance(folder: Folder, check: Record) -> Key:
    """What is equal for checks of one history, in whichever folders. A family's name is first."""
    source, identity, study = check["source"], instance_of(check), folder.manifest
    if source in study.get("files", {}):
        return None, study["files"][source]
    if source not in _SATISFIABLE + _SLIPPED:
        return None, folder.path, source, *identity, check["instance"]
    if "seed" in check:
        return source, *identity, check["seed"]
    if "seed" in study:
        return source, *identity, derive_seed(study["seed"], *identity, check["instance"])
    return source, *identity, check["instance"], folder.path


def _misfits(check: Record, instance: Key) -> bool:
    """Whether its code is shown not to fit, which takes an instance that can be made again."""
    from csp import generate

    source, *_, seed = instance
    if not (source in _SLIPPED and isinstance(seed, int) and check.get("code")):
        return False
    history = generate(source, board_of(check), check["rows"], seed)
    with suppress(InputError, TypeError):  # It may be no code of this board.
        return bool(history.wrong_rows(history.board.as_code(check["code"])))
    return True
