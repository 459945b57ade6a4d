"""A kind of study, as the harness sees it. Each is defined in a folder of `runs/kinds`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from common.errors import unknown
from common.limits import MAX_GAMES, MAX_SEED
from common.validation import converted
from runs.records import Key, Record
from runs.study.plan import Study
from runs.study.tally import Tally

if TYPE_CHECKING:
    from runs.report.findings import Findings

KINDS = {
    "games": "runs.kinds.games.kind:GAMES",
    "checks": "runs.kinds.checks.kind:CHECKS",
    "bench": "runs.kinds.bench.kind:BENCH",
    "proofs": "runs.kinds.proofs.kind:PROOFS",
}

Amount = Annotated[float, Meta(ge=0, le=1e300)]
Seed = Annotated[int, Meta(ge=0, le=MAX_SEED)]
TaskNumber = Annotated[int, Meta(ge=0, le=MAX_GAMES)]


class Stored(Struct, kw_only=True):
    """The keys of any record. Another program may have written it, with only the main ones."""

    board: str
    repeats: bool = True
    whites: bool = True
    guess_repeats: bool = False
    status: str
    reason: str | None = None
    seconds: Amount
    time_limit: Amount | None = None
    revision: int | None = None


@dataclass(frozen=True, kw_only=True)
class Kind:
    """What a kind of study runs, how its records are filed, and what sums them up."""

    study: type[Study]
    findings: "type[Findings]"
    record: type[Stored] = Stored
    tally: type[Tally] = Tally
    file: str = "runs.jsonl"

    names: tuple[str, ...]
    """The keys that name a cell, with the label of its solver or method last."""
    number: str = "run"
    """The key that counts a cell's tasks, which is also the word for one."""
    labelled: Mapping[str, str] = field(default_factory=dict)
    """For each name that is a label, the table of study.json that says what it stands for."""
    seeded_by: Callable[[Record], Key]
    """Of a cell. A task's seed derives from the study's, this, and the task's number."""
    repeatable: tuple[str, ...]
    """The keys of a record that the same code gives again."""
    difference: Callable[[Record, Record], str | None] = lambda stored, asked: None
    """In words, any input other than a setting that keeps two study.json files apart."""

    def key(self, fields: Record) -> Key:
        return tuple(fields[name] for name in self.names)

    def labels(self, fields: Record) -> set[str]:
        return {fields[name] for name in (*self.labelled, self.names[-1])}

    def players(self, manifest: Record) -> Record:
        """What a study.json says of each solver or method, by label."""
        described: Record = manifest.get(self.labelled.get(self.names[-1], ""), {})
        return described

    def complete(self, stored: Record) -> Record:
        """A record, checked, with defaults for the keys that it lacks."""
        checked = asdict(converted(stored, self.record))
        defaults = {key: value for key, value in checked.items() if value is not None}
        return stored | {"reason": None} | defaults | stored


def kind_named(name: str) -> Kind:
    if name not in KINDS:
        raise unknown("kind", name, KINDS)
    kind: Kind = resolve_name(KINDS[name])
    return kind
