"""A study's settings, declared once. Flags, keys of study files and Python arguments follow.

This module and each kind's `settings.py` import little, since `--help` reads them.
"""

from collections.abc import Collection
from dataclasses import dataclass, field, fields
from typing import Any, NamedTuple, TypeVar

from common.deadline import require_time_limit
from common.limits import DEFAULT_TIME_LIMIT, MAX_SEED
from common.options import Option, options_of

T = TypeVar("T")


def setting(default: T, help: str, metavar: str = "N", *, free: bool = False, **range: int) -> T:
    """A field of a study, with a line of help and, for a number, its `least` and `most`.

    A folder of results keeps the value that it was begun with, unless the setting is `free`.
    """
    return field(default=default, metadata={"help": help, "metavar": metavar, "free": free} | range)


class Setting(NamedTuple):
    option: Option
    metavar: str
    free: bool


def settings_of(study: type["Settings"]) -> dict[str, Setting]:
    """By name, the fields that were declared with `setting`."""
    declared = {each.name: each.metadata for each in fields(study) if "free" in each.metadata}
    return {
        option.name: Setting(option, about["metavar"], about["free"])
        for option in options_of(study)
        if (about := declared.get(option.name))
    }


def fixed_settings(study: type["Settings"]) -> dict[str, Any]:
    """The defaults of the settings that all results in one folder share."""
    return {name: each.option.default for name, each in settings_of(study).items() if not each.free}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Those that every kind of study has."""

    seed: int | None = setting(
        None, "Fixes every random choice. [default: drawn]", least=0, most=MAX_SEED
    )
    time_limit: float = setting(DEFAULT_TIME_LIMIT, "CPU seconds for each game, run or check.", "S")
    baseline: str | None = setting(
        None, "What the others are held against. [default: knuth, or the first]", "LABEL", free=True
    )
    title: str | None = setting(None, "The report's heading.", "TEXT", free=True)
    shard: str | None = setting(None, "Do the I-th of N shares, to merge later.", "I/N", free=True)
    replay: str | Collection[str] = setting(
        (), "Set this label's stored results aside, and make them again.", "LABEL", free=True
    )
    harmless: str | Collection[str] = setting(
        (), "This label's code has changed, but not its results.", "LABEL", free=True
    )

    def __post_init__(self) -> None:
        require_time_limit(self.time_limit)
        for name, each in settings_of(type(self)).items():
            object.__setattr__(self, name, each.option.check(getattr(self, name), literally=True))
